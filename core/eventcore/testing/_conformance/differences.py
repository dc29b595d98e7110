"""Finding the first difference between two games that should be equal."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

from eventcore import quoted


class Fault(BaseException):
    """What a check has found wrong with a plugin. No handler in the plugin can swallow it."""


class Line(NamedTuple):
    """A record as JSON data and who wrote it; or, with no author, what follows the last."""

    author: str | None
    data: dict[str, Any]


def first_difference(one: Any, other: Any, path: str = "") -> str:
    """The first place at which unequal JSON data differs, and its two values."""
    if isinstance(one, dict) and isinstance(other, dict):
        for key in (*one, *other):
            if one.get(key) != other.get(key):
                return first_difference(one.get(key), other.get(key), f"{path}.{key}")
    if isinstance(one, list) and isinstance(other, list):
        for index, pair in enumerate(zip_longest(one, other)):
            if pair[0] != pair[1]:
                return first_difference(*pair, f"{path}[{index}]")
    return f"{path.lstrip('.')}: {quoted(one)}, then {quoted(other)}"


def parting(one: Sequence[Line], other: Sequence[Line], index: int) -> tuple[str, str, str]:
    """Return who wrote the records at which two games part, and the text of each."""
    first, second = one[index], other[index]
    text, other_text = (it.data.get("text", "(nothing more)") for it in (first, second))
    if text == other_text:
        other_text += f" ({first_difference(first.data, second.data)})"
    # Where one step wrote fewer records, the other line already belongs to the next step.
    before = one[max(index - 1, 0)].author
    authors = [it.author for it in (first, second) if it.author]
    return before if before in authors else authors[0], text, other_text


def require_same(usual: Sequence[Line], other: Sequence[Line], when: str, cause: str) -> None:
    """Fail unless two transcripts are equal. `when` says how the other game was played."""
    for index, (one, two) in enumerate(zip(usual, other, strict=False)):
        if one.data == two.data:
            continue
        if not (one.author or two.author):
            where = first_difference(one.data, two.data)
            raise Fault(f"The game ends in another position {when}.\n  {where}\n{cause}")
        author, before, now = parting(usual, other, index)
        turn = (one if one.author else two).data["turn"]
        raise Fault(
            f"The {author} plays differently {when}, in turn {turn}.\n"
            f"  before: {before}\n  now:    {now}\n{cause}"
        )
