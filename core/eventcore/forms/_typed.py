"""Values and names as people type and read them."""

import os
import re
import shlex
from collections.abc import Iterable

from eventcore import InputError, joined, quoted, say

NOTHING = ("none", "nobody", "-")
_YES_OR_NO = {"yes": True, "y": True, "true": True, "no": False, "n": False, "false": False}
_DIGITS = 15
# A phone's keyboard types curly quotation marks.
_ITEM = re.compile(r'[ \t]*["“„]((?:[^"“”„]|"")*)["”“][ \t]*(?![^,;\r\n])|([^,;\r\n]+)')


def whole_number(text: str) -> int:
    """Return the number in "3", "+3" or "3.0". Raises `InputError` for anything else."""
    # "3.000" is three thousand in many countries, so it is refused.
    found = re.fullmatch(r"([+-]?\d+)(\.00?)?", text.strip().replace("\N{MINUS SIGN}", "-"))
    if not found:
        raise InputError(say("{given} is not a whole number.", given=quoted(text)))
    if len(found[1].lstrip("+-")) > _DIGITS:
        raise InputError(say("{given} is too large.", given=quoted(text)))
    return int(found[1])


def number(text: str) -> float:
    """Return the number in "2.5". Raises `InputError` for anything else."""
    try:
        if abs(found := float(text)) <= 10**_DIGITS:
            return found
    except ValueError:
        pass
    raise InputError(say("{given} is not a number.", given=quoted(text)))


def yes_or_no(text: str) -> bool:
    """Return what "yes", "n" or "false" means. Raises `InputError` for anything else."""
    if text.lower() not in _YES_OR_NO:
        raise InputError(say("Type yes or no, not {given}.", given=quoted(text)))
    return _YES_OR_NO[text.lower()]


def items_in(text: str) -> list[str]:
    """Return the items between commas, semicolons and line ends. One in quotes stays whole."""
    if text.strip().lower() in NOTHING:
        return []
    found = (inside.replace('""', '"') or bare.strip() for inside, bare in _ITEM.findall(text))
    if not (items := [it for it in found if it]):
        raise InputError(say('Type a list with commas, or "none".'))
    return items


def as_typed(data: object, between: str = ", ") -> str:
    """Return JSON data as people would type it. `between` separates the items of a list."""
    if isinstance(data, bool):
        return say("yes") if data else say("no")
    if isinstance(data, list):
        return joined(map(_as_item, data), between) or say("none")
    if isinstance(data, dict):
        return joined(
            (joined([in_words(key), as_typed(it)], ": ") for key, it in data.items()), "; "
        )
    return say("none") if data is None else str(data)


def _as_item(data: object) -> str:
    needs_quotes = isinstance(data, str) and (
        data.lower() in NOTHING or re.search(r'^"|[,;\r\n]', data)
    )
    return '"' + str(data).replace('"', '""') + '"' if needs_quotes else as_typed(data)


def in_words(name: str) -> str:
    """Return an id, a field's name or a class name as a label, such as "Money given"."""
    words = re.sub(r"(?<=[a-z])[A-Z](?=[a-z])", lambda it: f" {it[0].lower()}", name)
    words = re.sub(r"[_-]+", " ", words).strip()
    return words[:1].upper() + words[1:]


def as_command(words: Iterable[str]) -> str:
    """Return a command line that can be pasted into this system's shell."""
    if os.name != "nt":
        return shlex.join(words)
    # cmd.exe knows only double quotes. Backslashes before a quote count half.
    escaped = (re.sub(r'(\\*)("|$)', lambda it: it[1] * 2 + it[2] * 2, it) for it in words)
    return " ".join(it if re.fullmatch(r"[\w+=:./\\-]+", it) else f'"{it}"' for it in escaped)
