"""The columns of results: whether they are a table each, and how they are joined into one."""

import re
from collections.abc import Sequence

from eventcore_tables import inline
from eventcore_tables.layouts import cells
from eventcore_tables.layouts.account import Cell
from eventcore_tables.layouts.keys import Column
from eventcore_tables.model import Result

_SITUATIONS = re.compile(
    r"\b(spring|summer|autumn|fall|winter|day(time)?|night(time)?|dawn|dusk|clear|plains?|town"
    r"|(grass|farm|waste|wet|bad|high)lands?|forests?|woods|jungle|hills?|mountains?|desert|swamp"
    r"|marsh|river|lake|coast|sea|ocean|arctic|tundra|city|urban|rural|village|road|ruins|caves?)\b",
    re.IGNORECASE,
)
_DETAILS = re.compile(r"(effect|description|detail|note|text|rule|comment)s?", re.IGNORECASE)
_MARK = re.compile(r"[x×✓✔✗✘☑☒✅•●*+y]\ufe0f?|yes", re.IGNORECASE)


def are_marks(texts: Sequence[Column]) -> bool:
    """Return whether columns only mark some rows, so that an empty cell means "no"."""
    return all(_MARK.fullmatch(cell) or cells.is_unused(cell) for it in texts for cell in it.cells)


def are_one_result(texts: Sequence[Column]) -> bool:
    """Return whether the headers say that columns belong together, as "Name, Effect" does."""
    is_led = texts[0].header.lower() in ("result", "event")
    is_merged = len({it.header for it in texts}) == 1 and bool(texts[0].header)
    return is_led or is_merged or any(it.role == "text" for it in texts[1:])


def look_like_tables(texts: Sequence[Column]) -> bool:
    """Return whether columns hold the same kind of thing, each for its own situation."""
    if all(it.header.isdecimal() for it in texts) or are_marks(texts):
        return True
    if not texts[0].is_numeric and all(it.is_numeric for it in texts[1:]):
        return False
    values = [{it for it in text.cells if not cells.is_unused(it)} for text in texts]
    shared = sum(map(len, values)) - len(set().union(*values))
    named = sum(bool(_SITUATIONS.search(it.header)) for it in texts)
    are_named = named > 1 and texts[0].role != "text"
    return are_named or 4 * shared >= sum(map(len, values)) or sum(map(_ends_early, texts[1:])) > 1


def _ends_early(column: Column) -> bool:
    """Whether several results are followed only by unused cells, as in a shorter table."""
    unused = [cells.is_unused(it) for it in column.cells]
    return unused.count(False) > 2 and unused[-1] and unused == sorted(unused)


def joined(texts: Sequence[Column], row: Sequence[Cell]) -> Result:
    """Place the cells of one row in its result. The first of several is its title."""
    placed = {id(cell): (it, cell.place()) for it, cell in zip(texts[::-1], row[::-1], strict=True)}
    used = [it for it in reversed(placed.values()) if not cells.is_unused(it[1])]
    # Figures such as a year or a price make poor titles.
    used.sort(
        key=lambda it: (
            it[0].is_numeric and it[0].role != "text",
            bool(_DETAILS.fullmatch(it[0].header)),
        )
    )
    if used and texts[1:] and all(it.has_amounts and it.header and not it.role for it in texts):
        # Under "Copper, Silver, Gold", an amount says nothing without its header.
        return inline.read("\n".join(f"{it.header}: {cell}" for it, cell in used))
    if len(used) == 1 and "###" in used[0][1]:
        title, _, text = used[0][1].partition("###")
        return inline.read(text.strip(), title=inline.plain(title))
    first = inline.read(used[0][1]) if used else Result()
    if len(used) < 2:
        return first
    rest = "\n".join(
        f"{it.header}: {cell}"
        if it.header not in ("", used[0][0].header) and it.role != "text"
        else cell
        for it, cell in used[1:]
    )
    if first != Result((first.text,)) or "\n" in first.text:
        result = inline.read(rest)
        pieces, links = (*first.pieces, "\n", *result.pieces), first.links + result.links
        return Result(pieces, links, unrolled=first.unrolled + result.unrolled)
    return inline.read(rest, title=first.text)


def are_ragged(texts: Sequence[Column]) -> bool:
    """Return whether columns without a role end at different rows, as separate lists do."""
    filled = [list(map(bool, it.cells)) for it in texts]
    are_lists = all(it == sorted(it, reverse=True) for it in filled)
    return are_lists and len(set(map(sum, filled))) > 1 and not any(it.role for it in texts)
