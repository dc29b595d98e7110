"""Drawing templates. Every value is escaped, so text from plugins and players stays text."""

import re
from collections.abc import Mapping, MutableMapping
from fractions import Fraction
from functools import lru_cache
from typing import Any
from urllib.parse import urlencode

import jinja2

import eventcore
from eventcore.forms import in_words
from eventcore_web.story import latest_event, row_of
from eventcore_web.wording import without_code


def draw(template: str, **values: Any) -> str:
    """Return a template filled with values."""
    html = _TEMPLATES.get_template(template).render(values)
    # A JSON file can hold half of a surrogate pair, which UTF-8 cannot.
    return html.encode(errors="replace").decode()


def with_query(path: str, *queries: Mapping[str, object]) -> str:
    """Return an address with a query string. Empty values are left out."""
    merged = {name: it for query in queries for name, it in query.items() if it not in (None, "")}
    return f"{path}?{urlencode(merged, doseq=True)}" if merged else path


def percent(chance: Fraction | float) -> str:
    """Return a chance such as "16.7%". It is never rounded to impossible or to certain."""
    share = float(chance)
    if 0 < share < 0.0005:
        return "<0.1%"
    return ">99.9%" if 0.9995 <= share < 1 else f"{share:.1%}".replace(".0%", "%")


def figure(number: Fraction | float, sign: str = "") -> str:
    """Return a number with about three digits that matter. `sign="+"` shows a plus too."""
    size = abs(float(number))
    decimals = 0 if size >= 100 else 1 if size >= 10 else 2
    return re.sub(r"^[+-](?=[0.]+$)", "", f"{float(number):{sign},.{decimals}f}")


def who(player: str) -> str:
    """Return a decision's player as it stands in a sentence."""
    return f"the {player}" if player in ("table", "referee") else player


class _Templates(jinja2.Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        # Jinja's own is a ChainMap, which each import in each page would walk through.
        return {**self.globals, **(d or {})}


_TEMPLATES = _Templates(
    loader=jinja2.PackageLoader("eventcore_web"),
    autoescape=True,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters.update(
    figure=figure,
    in_words=lru_cache(maxsize=1000)(in_words),
    listed=eventcore.listed,
    percent=percent,
    who=who,
    without_code=without_code,
)
_TEMPLATES.globals.update(latest_event=latest_event, row_of=row_of, with_query=with_query)
