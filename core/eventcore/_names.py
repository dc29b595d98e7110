"""Ids made from names, and names as people type them."""

import re
from collections.abc import Iterable

from eventcore._errors import EventcoreError, InputError

_WORD_START = re.compile(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")
_SEPARATORS = re.compile(r"[\W_]+")
_MOST_LISTED = 70
_LONGEST_QUOTE = 60


def slug(text: str) -> str:
    """Reduce "Great Britain" or "great_britain" to "great-britain"."""
    return _SEPARATORS.sub("-", text.casefold()).strip("-")


def class_id(name: str) -> str:
    """Turn "BadHarvest" into "bad-harvest"."""
    return slug(_WORD_START.sub("-", name))


def in_words(identifier: str) -> str:
    """Turn "bad-harvest" into "Bad harvest"."""
    words = _SEPARATORS.sub(" ", identifier)
    return words[:1].upper() + words[1:]


def quoted(value: object) -> str:
    """Quote a user's value for a message: on one line, short, with no control characters."""
    try:
        text = repr(value)
    except ValueError:  # Python refuses to print an integer of thousands of digits.
        return "a huge number"
    return text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}..."


def find_name(
    name: object, known: Iterable[str], what: str, *, error: type[EventcoreError] = InputError
) -> str:
    """Return the one of `known` that `name` means, whatever its case, spaces or hyphens.

    Otherwise raise `error`, with the nearest name and those that exist. `what` says
    what kind of name it is, such as "event" or "region".
    """
    names = list(known)
    if isinstance(name, str) and name in names:
        return name
    by_slug = {slug(each): each for each in names}
    wanted = slug(name[:200]) if isinstance(name, str) else ""
    if wanted and wanted in by_slug:
        return by_slug[wanted]

    from difflib import get_close_matches

    message = f"Unknown {what} {quoted(name)}."
    for nearest in get_close_matches(wanted, by_slug, n=1):
        message += f" Did you mean {by_slug[nearest]!r}?"
    if not names:
        raise error(f"{message} There are none.")
    more = ", ..." if len(names) > _MOST_LISTED else "."
    raise error(f"{message} Choose from: {', '.join(sorted(names)[:_MOST_LISTED])}{more}")
