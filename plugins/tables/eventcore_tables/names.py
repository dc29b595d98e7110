"""The names and ids of tables."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from unicodedata import category, normalize

import attrs

from eventcore_tables.model import RollTable
from eventcore_tables.notation import in_english

_DICE_FIRST = re.compile(r"[#* ]*\d{0,2}d(?:\d{1,5}|%)(?:[\s:.*-]+|$)", re.IGNORECASE)
_DICE_LAST = re.compile(
    r"[(\[](?:roll )?\d{0,2}d(?:\d{1,5}|%)(?:[+-]\d{1,4})?[)\]]:?$", re.IGNORECASE
)
_SAYS_NOTHING = re.compile(
    r"\b(?:\d*d(?:\d+|%)(?:[+-]\d+)?|roll|an?|on|the|this|following|table|below|die|dice|results?)"
    r"(?!\w)|[\W_]",
    re.IGNORECASE,
)
_NO_LETTERS = re.compile(r"[\W_]+")
_LONGEST_TITLE = 120


def slug(text: str) -> str:
    """Reduce "Bag of Beans!" to "bag-of-beans". The vowel signs of Hindi or Thai are kept."""
    text = normalize("NFC", text[:200]).casefold()
    return _NO_LETTERS.sub("-" if text.isascii() else _between_words, text).strip("-")


def _between_words(found: re.Match[str]) -> str:
    signs = found[0] if found.start() else "-"
    # The marks from U+FE00 up only choose the look of an emoji.
    others = (n for n, it in enumerate(signs) if category(it)[0] != "M" or it >= "\ufe00")
    count = next(others, len(signs))
    return signs[:count] + "-" * (count < len(signs))


def without_marks(id: str) -> str:
    """Return an id as the engine spells those of games and events."""
    return _NO_LETTERS.sub("-", id).strip("-")


@attrs.define
class UniqueNames:
    """Hands out names that differ, by numbering those that are taken."""

    separator: str = "-"
    _taken: Counter[str] = attrs.Factory(Counter)

    def take(self, wanted: str) -> str:
        """Return `wanted`, or the first free name made from it."""
        name = wanted
        while name in self._taken:
            self._taken[wanted] += 1
            name = f"{wanted}{self.separator}{self._taken[wanted]}"
        self._taken[name] = 1
        return name


def names_dice(title: str) -> bool:
    """Return whether a line is like "d20 Weather" or "Weather (d20)"."""
    return len(title) < _LONGEST_TITLE and without_dice(title) != title.strip("#*: ")


def without_dice(title: str) -> str:
    """Turn "d20 Weather" or "Weather (d20)" into "Weather"."""
    english = in_english(title)
    if first := _DICE_FIRST.match(english):
        title = title[first.end() :]
    elif last := _DICE_LAST.search(english):
        title = title[: last.start()]
    return title.strip("#*: ")


def name_in(title: str) -> str:
    """Return the name in a title, or "" if it only says something like "Roll 1d6"."""
    is_name = len(title) < _LONGEST_TITLE and _SAYS_NOTHING.sub("", in_english(title))
    return without_dice(title) if is_name else ""


def tell_apart(tables: Iterable[RollTable], stem: str) -> None:
    """Lengthen the names that a file's tables share: by the headings above, then by a header."""
    for group in _sharing_a_name(tables):
        name = group[0].name
        for level in range(max(len(it.headings) for it in group)):
            _lengthen(group, lambda it, n=level: "".join(it.headings[n : n + 1]), "{1}: {0}")  # type: ignore[misc]
        _lengthen(group, lambda it: it.subject, "{1}" if name == stem else "{0}: {1}")
        _lengthen(group, lambda it: it.block_id, "{0}: {1}")


def _lengthen(tables: list[RollTable], part: Callable[[RollTable], str], form: str) -> None:
    for group in _sharing_a_name(tables):
        for table in group if len(set(map(part, group))) > 1 else ():
            if part(table) and slug(part(table)) != slug(table.name):
                table.aliases += (table.name,)
                table.name = form.format(table.name, part(table))


def _sharing_a_name(tables: Iterable[RollTable]) -> list[list[RollTable]]:
    groups: dict[str, list[RollTable]] = {}
    for table in tables:
        groups.setdefault(slug(table.name), []).append(table)
    return [it for it in groups.values() if len(it) > 1]
