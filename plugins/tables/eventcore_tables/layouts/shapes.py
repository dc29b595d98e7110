"""Grids of other shapes, laid out again with a row for each result."""

import re
from collections.abc import Sequence
from itertools import pairwise

import attrs

from eventcore_tables.layouts import cells
from eventcore_tables.layouts.account import EMPTY, Cell, Line, distinct, named, remade
from eventcore_tables.layouts.blocks import blocks_of
from eventcore_tables.layouts.grid import Block, Grid
from eventcore_tables.notation import standard_dice
from eventcore_tables.options import Settings
from eventcore_tables.phrases import dice_in, title_dice

_PACKED = re.compile(r"(?:^|\s*[|\n;]\s*)(\d{1,4}(?:[-–]\d{1,4})?)\s?[:.)]\s")
_NUMBERED = re.compile(r"(\d{1,4}(?:[-–]\d{1,4})?)([.:)]?)\s+(.+)", re.DOTALL)
_MOST_SIDES = 20


def blocks(grid: Grid, settings: Settings) -> list[Block]:
    """Return the blocks of a grid of any shape."""
    return [it for side in _sides(grid) for it in _blocks(side, settings)]


def _sides(grid: Grid) -> list[Grid]:
    """Cut a grid at an empty column, if tables of different kinds or heights stand beside it."""
    for gap in grid.gaps if len(grid.gaps) < _MOST_SIDES else ():
        left, right = (
            [Line(it.number, it.cells[part]) for it in grid.lines if any(it.cells[part])]
            for part in (slice(gap), slice(gap, None))
        )
        a, b = _number_headers(left), _number_headers(right)
        is_own = not right[0].filled[1:] or {it.number for it in right} - {it.number for it in left}
        if a and b and (a.keys() != b.keys() or (a != b and is_own)):
            rest = attrs.evolve(grid, lines=right, gaps=[it - gap for it in grid.gaps if it > gap])
            return [attrs.evolve(grid, lines=left), *_sides(rest)]
    return [grid]


def _number_headers(lines: list[Line]) -> dict[int, set[cells.Role]]:
    """Return what the headers say that the numbers are, by row, if there are results too."""
    wide = [it for it in lines if it.filled[1:]]
    has_results = 2 * sum(all(c.is_number for c in it.filled) for it in wide) < len(wide) - 1
    headers = (it for it in wide if has_results and not it.has_number)
    return {
        it.number: own for it in headers if (own := cells.NUMBERS & {*map(cells.role, it.filled)})
    }


def _blocks(grid: Grid, settings: Settings) -> list[Block]:
    start = next((n for n, it in enumerate(grid.lines) if it.filled[1:]), 0)
    titles, lines = grid.lines[:start], grid.lines[start:]
    rows = _numbered_cells(lines) or _crossed(lines, titles, grid, settings) or _turned(lines)
    if not rows:
        return _packed(grid) or blocks_of(grid, grid.lines, settings)
    rows[:0] = [[it.filled[0], *[EMPTY] * (len(rows[0]) - 1)] for it in titles]
    return blocks_of(grid, [Line(*it) for it in enumerate(filter(any, rows))], settings)


def _numbered_cells(lines: list[Line]) -> list[list[Cell]]:
    """Return a row for each cell, if they are like "7. Rain" and no number comes twice."""
    found = [(it, _NUMBERED.fullmatch(it)) for line in lines for it in line.filled]
    keys = sorted((it[1] for _, it in found if it), key=cells.ranges)
    # Without the full stop, "2 wolves" is a row only among numbers that count up.
    counted = [str(n + 1) for n in range(len(found))]
    is_marked = all(it[2] for _, it in found if it) or keys == counted
    if not (is_marked and len(set(keys)) == len(keys) >= max(len(lines) + 1, 0.75 * len(found))):
        return []
    rows = [
        [remade(it[1], cell), remade(it[3], cell)] if it else [cell, Cell("-")]
        for cell, it in found
    ]
    return [[Cell("Roll"), EMPTY], *sorted(rows, key=lambda it: it[0].ranges)]


def _crossed(
    lines: list[Line], titles: list[Line], grid: Grid, settings: Settings
) -> list[list[Cell]]:
    """Return a row for each cell of a grid in which one die picks the row and one the column."""
    # "First d6" and "Second d6" may stand above the numbers, or the first to their left.
    labels = distinct(it.cells[0] for it in lines)
    if len(labels) == 1 < len(lines) and dice_in(labels[0]) and not lines[0].cells[0]:
        lines = [Line(it.number, it.cells[1:]) for it in lines]
    elif len(lines[0].filled) == 2 < len(lines[0].cells) and lines[1:]:
        labels, lines = lines[0].filled, lines[1:]
    else:
        labels = []
    (corner, *across), *body = (it.cells for it in lines if it.filled[1:] or it is lines[0])
    downs = [it for row in body for it in row[0].ranges]
    overs = [it for cell in across for it in cell.ranges]
    are_dice = len(downs) > 1 and 2 * len(overs) >= len(across) > 1 and not corner.is_number
    if not are_dice or settings.columns in ("tables", "joined"):
        return []
    above, titled = distinct([*labels, corner]), [it.filled[0] for it in titles]
    dice = dice_in(" ".join(above + titled * (len(labels) == 1)))
    dice = dice or dice_in(" ".join([*titled, title_dice(grid.title)]))
    sides = [f"1d{max(max(it))}" for it in (downs, overs)]
    are_tens = all(high < 10 or (low == high and not low % 10) for low, high in downs)
    is_digits = are_tens and (dice == ["d66"] or (dice == ["1d100"] and len(across) == 10))
    is_bare = not (dice or corner or grid.in_document) and min(downs)[0] == min(overs)[0] == 1
    is_pair = dice == [f"2{sides[0][1:]}"] and sides[0] == sides[1]
    if not (is_digits or dice[1:] or is_pair or is_bare or settings.columns == "dice"):
        return []
    header = dice[0] if is_digits else ";".join(dice[:2] if dice[1:] else sides)
    rows = [[remade("d66" if header == "1d6;1d6" else header, corner, *above), Cell("Result")]]
    for down, *texts in body:
        for over, text in zip(across, texts, strict=True):
            odd = [it for it in (down, over) if len(it.ranges) != 1]
            rows.append([odd[0] if odd else _both(down, over, rows[0][0]), text])
    return rows


def _both(down: Cell, over: Cell, dice: str) -> Cell:
    """Return a cell's totals. With digits, its row gives the tens, as 3 or 30."""
    ((first, last),), ((low, high),) = down.ranges, over.ranges
    tens = [first] if first > 9 else range(10 * max(first, 0), 10 * min(last, 9) + 1, 10)
    digits = ", ".join(f"{it + low}-{it + high}" for it in tens)
    return remade(f"{down};{over}" if ";" in dice else digits, down, over)


def _turned(lines: list[Line]) -> list[list[Cell]]:
    """Return the grid with rows and columns swapped, if its totals run from left to right."""
    rows = [it.cells for it in lines if it.filled[1:]]
    roles = [cells.role(it) for it in filter(None, rows[0])] if rows else []
    if not rows or {"from", "weights", "cards"} & {*roles} or "text" in roles[1:]:
        return []
    steps = list(map(_steps, rows))
    # In a few rows of figures, one may follow another by chance.
    across = sum(steps) if any(steps[:2]) or 2 * sum(map(bool, steps)) >= len(rows) - 1 else 0
    if roles[:1] == ["rolls"] and rows[0][0] and rows[1:]:  # The totals follow their dice.
        below = 2 * sum(it[0].is_number for it in rows) >= len(rows) - 1
        beside = 2 * sum(it.is_number for it in rows[0]) >= len(rows[0]) - 1
        across = 0 if below else across + beside
    if not across:
        return []
    columns = [list(it) for it in zip(*rows, strict=True)]
    if len(rows) > 2 and len(rows) % 2 == 0 and all(map(_steps, rows[::2])):
        # A long table that is wrapped: totals, results, more totals, more results.
        if not any(map(_steps, rows[1::2])):
            return [it[n : n + 2] for n in range(0, len(rows), 2) for it in columns]
    elif sum(map(_steps, columns)) >= min(across, len(rows) - 2 or 1):
        return []
    return columns


def _steps(row: Sequence[Cell]) -> int:
    """Count the cells whose range starts right after that of the cell before, or the reverse."""
    found = [it.ranges for it in row if it.is_used]
    pairs = [(a[0], b[0]) for a, b in pairwise(found) if a and b]
    falls = sum(b[1] == a[0] - 1 for a, b in pairs) if len(pairs) > 1 else 0
    return max(sum(b[0] == a[1] + 1 for a, b in pairs), falls if falls == len(pairs) else 0)


def _packed(grid: Grid) -> list[Block]:
    """Return a block for each row, if they have a name and a cell like "1-2: rain | 3: sun"."""
    rows = [it.cells for it in grid.lines[1:]]
    if not rows or any(it.filled[0].is_number for it in grid.lines):
        return []
    for column in range(1, len(rows[0])):
        parts = [_PACKED.split(it[column]) for it in rows]
        if 2 * sum(len(it) > 3 and not it[0] for it in parts) >= len(rows):
            named(grid.lines[0].filled)
            return [_unpacked(row, row[column], it) for row, it in zip(rows, parts, strict=True)]
    return []


def _unpacked(row: list[Cell], cell: Cell, parts: list[str]) -> Block:
    rows = []
    for key, texts in zip(["", *parts[1::2]], parts[::2], strict=True):
        first, *unkeyed = texts.split(" | ")
        rows += [(key, first), *(("", it) for it in unkeyed)]
    lines = [Line(n, [remade(it, cell) for it in pair]) for n, pair in enumerate(filter(any, rows))]
    return Block(row[0], [next(filter(standard_dice, row), Cell("Roll")), EMPTY], lines)
