"""The tables of a block whose rows have no numbers, and so are equally likely."""

import re
from collections.abc import Iterator

from eventcore import quoted
from eventcore_tables.layouts import cells, results
from eventcore_tables.layouts.reading import Column, Reading
from eventcore_tables.model import Remark, Result, RollTable, Row, Unclear
from eventcore_tables.notation import totals_of

AS_WORDS = (
    "The numbers in a list were read as words, so its rows are equally likely "
    "(if they are rolls, weights or counts of cards, give them a column of their own)"
)

_PROSE = 80
_NUMBER_AT_AN_END = re.compile(r"^\W{0,3}\d+(?!\d|d\d)|(?<![\dd])\d+x?\W{0,3}$", re.IGNORECASE)


def listed(reading: Reading, columns: list[Column]) -> Iterator[RollTable]:
    """Return one table, or one for each column."""
    grid = reading.grid
    if columns[0].role in ("weights", "cards") and columns[0].is_numeric and not columns[1:]:
        raise Unclear(f"{reading.place}: there are numbers, but no column of results.")
    headed = [it for it in columns if it.role in cells.NUMBERS]
    # On a page, "Weight" may be a load, and each of several dice may head a list.
    is_rolled = len(headed) == 1 and cells.header_dice(headed[0].header)
    is_asked = reading.settings.columns != "auto" or reading.settings.mistakes == "allow"
    if headed and columns[1:] and not is_asked and (is_rolled or not grid.in_document):
        cell = next(filter(None, headed[0].cells))
        raise Unclear(
            f"{grid.place}, row {cell.row}: the column {headed[0].header} should hold numbers, "
            f"not {quoted(cell)}. To read it as text, give --option columns=joined.",
            "columns=joined",
        )
    # Separate lists end at different rows.
    filled = [list(map(bool, it.cells)) for it in columns]
    are_ragged = (
        all(it == sorted(it, reverse=True) for it in filled) and len({*map(sum, filled)}) > 1
    )
    are_ragged = are_ragged and not any(it.role for it in columns)
    separate = results.are_tables(reading, columns, are_ragged=are_ragged)
    for group in [[it] for it in columns] if separate else [columns]:
        rows = zip(*(it.cells for it in group), strict=True)
        used = [it for row in rows if (it := results.joined(group, row)) != Result()]
        table = reading.table(group[0].header if separate else "")
        table.is_list, table.rows = True, [Row(n, n, it) for n, it in enumerate(used, 1)]
        reading.settle_dice(table, group[0].header)
        faces = totals_of(table.dice) if table.dice else ()
        sides = faces if len(faces) == len(used) else range(1, len(used) + 1)
        table.rows = [Row(n, n, it) for n, it in zip(sides, used, strict=True)]
        fits = faces and (not grid.in_document or len(used) >= 0.8 * len(faces))
        is_prose = sum(len(it.text) for it in used) > _PROSE * len(used) or len(used) < 2
        numbered = sum(bool(_NUMBER_AT_AN_END.search(it)) for it in group[0].cells)
        if not (fits or group[1:] or group[0].is_numeric) and 2 * numbered > len(used):
            table.remarks.append(Remark(AS_WORDS, table.name))
        table.weighted = not faces
        table.is_aside = grid.in_document and not faces
        table.doubtful = not (fits or grid.block_id) and (grid.in_document or is_prose)
        yield table
