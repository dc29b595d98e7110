"""Ids made from names, and names as people type them."""

import re
from collections.abc import Iterable
from enum import StrEnum
from typing import TypeVar
from unicodedata import normalize

from eventcore._engine.errors import EventcoreError, InputError
from eventcore._engine.messages import joined, say

N = TypeVar("N", bound=str)

_WORD_START = re.compile(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")
_SEPARATORS = re.compile(r"[\W_]+")
_MOST_LISTED = 70
_LONGEST_QUOTE = 60


def slug(text: str) -> str:
    """Reduce "Great Britain" or "great_britain" to "great-britain"."""
    return _SEPARATORS.sub("-", text.casefold()).strip("-")


def letters(text: str) -> str:
    """Reduce "St. Petersburg" to "stpetersburg", whichever way its accents are encoded."""
    return _SEPARATORS.sub("", normalize("NFKC", text.casefold()))


def class_id(name: str) -> str:
    """Turn "BadHarvest" into "bad-harvest"."""
    return slug(_WORD_START.sub("-", name))


def in_words(identifier: str) -> str:
    """Turn "bad-harvest" into "Bad harvest"."""
    words = _SEPARATORS.sub(" ", identifier)
    return words[:1].upper() + words[1:]


def spaced(identifier: str) -> str:
    """Turn "time-record" into "time record", for the middle of a sentence."""
    return identifier.replace("-", " ").replace("_", " ")


def the_deck(id: str) -> str:
    """Return "the event deck". `eventcore translate` offers this and the next two as a whole."""
    return say("the {name} deck", name=spaced(id))


def the_phase(id: str) -> str:
    """Return "the time record phase"."""
    return say("the {name} phase", name=spaced(id))


def the_place(name: str) -> str:
    """Return a zone or a part of a pile, such as "the hand"."""
    return say("the {name}", name=spaced(name))


def quoted(value: object) -> str:
    """Return a user's value in quotes, for a message: one short line, no control characters."""
    try:
        text = repr(value.value if isinstance(value, StrEnum) else value)
    except ValueError:  # Python refuses to print an integer of thousands of digits.
        return "a huge number"
    return text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}..."


def find_name(
    name: object,
    known: Iterable[N],
    what: str,
    *,
    exact: bool = False,
    where: str = "",
    error: type[EventcoreError] = InputError,
) -> N:
    """Return the one of `known` that `name` means, whatever its case, spaces or hyphens.

    Otherwise raise `error`, with the nearest name and those that exist.

    Args:
        name: What somebody typed.
        known: The right names. Give a `StrEnum` to get its member back.
        what: The kind of name, such as "event" or "region".
        exact: Refuse another spelling too, and give the right one. This suits `Signal.check`,
            which cannot correct its signal.
        where: The place of the name in a file. The message starts with it.
        error: The class of the error.
    """
    names = list(known)
    if isinstance(name, str) and name in names:
        return names[names.index(name)]
    slugs = {each: slug(normalize("NFC", each)) for each in names}
    by_slug = {spelled: each for each, spelled in slugs.items()}
    wanted = slug(normalize("NFC", name[:200])) if isinstance(name, str) else ""
    words = {"what": what, "name": quoted(name)}
    if wanted and wanted in by_slug:
        if len(alike := [repr(str(it)) for it in slugs if slugs[it] == wanted]) > 1:
            either = say("{others} or {last}", others=joined(alike[:-1]), last=alike[-1])
            lines = [say("The {what} {name} could be {either}.", **words, either=either)]
        elif exact:
            lines = [
                say("Write the {what} {name} as {right!r}.", **words, right=str(by_slug[wanted]))
            ]
        else:
            return by_slug[wanted]
    else:
        from difflib import get_close_matches

        lines = [say("Unknown {what} {name}.", **words)]
        for nearest in get_close_matches(wanted, by_slug, n=1):
            lines.append(say("Did you mean {name!r}?", name=str(by_slug[nearest])))
        shown = ", ".join(sorted(names)[:_MOST_LISTED]) + ", .." * (len(names) > _MOST_LISTED)
        lines.append(
            say("Choose from: {names!s}.", names=shown) if names else say("There are none.")
        )
    raise error(joined([f"{where}:", *lines] if where else lines, " "))
