"""The names that the reference world makes up for new leaders and counters."""

from collections.abc import Container
from functools import lru_cache
from itertools import count

from eventcore import say

GENERAL = "General of {country}"
RESERVE = "Reserve of {country}"
FLEET = "Fleet of {country}"
DEPOT = "Field depot of {country}"
GUERILLAS = "Guerillas of {country}"
_NUMBERED = "{stem} no. {number}"


def unused(stem: str, taken: Container[str], first: int = 1) -> str:
    """Return the stem with the lowest number that is not taken."""
    return next(
        it for n in count(first) if (it := say(_NUMBERED, stem=stem, number=n)) not in taken
    )


@lru_cache(1024)
def translatable(name: str) -> str:
    """Return a name with its template, if it is a made-up one. A saved board has only the text."""
    stem, _, number = name.rpartition(" no. ")  # no translation
    if stem and number.isdigit():
        return say(_NUMBERED, stem=translatable(stem), number=number)
    for template in GENERAL, RESERVE, FLEET, DEPOT, GUERILLAS:
        if (country := name.removeprefix(template.partition("{")[0])) != name:
            return say(template, country=country)
    return name
