"""The columns of results: whether they are a table each, and how they are joined into one."""

import re
from collections.abc import Sequence

from eventcore_tables import inline
from eventcore_tables.layouts import cells
from eventcore_tables.layouts.account import Cell
from eventcore_tables.layouts.reading import Column, Reading
from eventcore_tables.model import Result

AS_TABLES = "Each column was read as a table (or give --option columns=joined)"
AS_NO_DIE = (
    "Each column was read as a table (if a second die picks one, give --option columns=dice)"
)
AS_ONE = "Columns were joined into one result (or give --option columns=tables)"

_SITUATIONS = re.compile(
    r"\b(spring|summer|autumn|fall|winter|day(time)?|night(time)?|dawn|dusk|clear|plains?|town"
    r"|(grass|farm|waste|wet|bad|high)lands?|forests?|woods|jungle|hills?|mountains?|desert|swamp"
    r"|marsh|river|lake|coast|sea|ocean|arctic|tundra|city|urban|rural|village|road|ruins|caves?)\b",
    re.IGNORECASE,
)
_DETAILS = re.compile(r"(effect|description|detail|note|text|rule|comment)s?", re.IGNORECASE)
_MARK = re.compile(r"[x×✓✔✗✘☑☒✅•●*+y]\ufe0f?|yes", re.IGNORECASE)


def are_tables(reading: Reading, texts: list[Column], *, are_ragged: bool = False) -> bool:
    """Return whether columns are a table each. Unless their headers tell, a remark says so."""
    if len(texts) < 2 or reading.settings.columns in ("tables", "joined"):
        return len(texts) > 1 and reading.settings.columns == "tables"
    is_merged = len({it.header for it in texts}) == 1 and bool(texts[0].header)
    if is_led(texts) or is_merged or any(it.role == "text" for it in texts[1:]):
        return False  # They belong together, as "Name, Effect" do.
    if all(cells.ranges(it.header) for it in texts):
        reading.say(AS_NO_DIE, option="columns=dice")
    elif are_ragged or are_marks(texts) or _are_alike(texts):
        reading.say(AS_TABLES, option="columns=joined")
    else:
        reading.say(AS_ONE, option="columns=tables")
        return False
    return True


def is_led(texts: Sequence[Column]) -> bool:
    """Return whether the first column is called the result."""
    return texts[0].header.lower() in ("result", "event")


def are_marks(texts: Sequence[Column]) -> bool:
    """Return whether columns only mark some rows, so that an empty cell means "no"."""
    return all(_MARK.fullmatch(cell) for it in texts for cell in it.cells if cell.is_used)


def name_situations(columns: Sequence[Column]) -> bool:
    """Return whether several headers are seasons, terrains or times of day."""
    return sum(bool(_SITUATIONS.search(it.header)) for it in columns) > 1


def _are_alike(texts: Sequence[Column]) -> bool:
    """Whether columns hold the same kind of thing, each for its own situation."""
    if not texts[0].is_numeric and all(it.is_numeric for it in texts[1:]):
        return False
    values = [{it for it in text.cells if it.is_used} for text in texts]
    shared = sum(map(len, values)) - len(set().union(*values))
    are_named = name_situations(texts) and texts[0].role != "text"
    return are_named or 4 * shared >= sum(map(len, values)) or sum(map(_ends_early, texts[1:])) > 1


def _ends_early(column: Column) -> bool:
    """Whether several results are followed only by unused cells, as in a shorter table."""
    unused = [not it.is_used for it in column.cells]
    return unused.count(False) > 2 and unused[-1] and unused == sorted(unused)


def joined(texts: Sequence[Column], row: Sequence[Cell]) -> Result:
    """Place the cells of one row in its result. The first of several is its title."""
    if len(row) == 1 and "###" not in row[0]:
        return inline.read(row[0].place() * row[0].is_used)
    placed = {id(cell): (it, cell) for it, cell in zip(texts[::-1], row[::-1], strict=True)}
    used = [(it, cell.place()) for it, cell in reversed(placed.values()) if cell.is_used]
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
