"""The one rule of the layouts: each cell ends up in a row, a title or a header, or is named.

A layout may look at any cell, but only `Cell.place` puts one to use. What was never placed is
found here. So a layout that does not understand a cell can simply leave it alone.
"""

from collections.abc import Iterable, Iterator
from typing import Literal, Self

from eventcore import quoted
from eventcore_tables.layouts import cells
from eventcore_tables.model import Remark, few

OUTSIDE = "Text that is in no row, title or header was left out"


class Cell(str):
    """The text of a cell or a line. A merged cell is one object in all the places that it covers.

    Attributes:
        row: Its row in the file.
        ranges: The totals that it names.
        is_number: It could be a row's totals or weight.
        is_used: It holds more than a dash. The other cells need no place.
        fate: An "aside" stands in a table, but cannot be part of a row.
        problem: Why it cannot be placed, if a layout can tell.
        heirs: The cells that a layout has split it into, or joined it into.
    """

    __slots__ = ("fate", "heirs", "is_number", "is_used", "problem", "ranges", "row")
    row: int
    ranges: tuple[cells.Range, ...]
    is_number: bool
    is_used: bool
    fate: Literal["open", "placed", "aside"]
    problem: str
    heirs: "list[Cell] | None"

    def __new__(cls, text: str = "", row: int = 0) -> Self:
        cell = super().__new__(cls, text)
        cell.row, cell.fate, cell.problem, cell.heirs = row, "open", "", None
        cell.ranges, cell.is_used = cells.ranges(text), not cells.is_unused(text)
        cell.is_number = bool(cell.ranges) or cells.is_number(text)
        return cell

    def place(self) -> str:
        """Return the text for use in a row, a title or a header."""
        self.fate = "open" if self.problem else "placed"
        return str(self)

    def refuse(self, problem: str) -> None:
        """Say what is wrong with it. The first reason stands."""
        if self:
            self.fate, self.problem = "open", self.problem or problem


EMPTY = Cell()


def remade(text: str, *cells: Cell) -> Cell:
    """Return a cell that is a part of another, or stands for several. It is accounted for too."""
    heir = Cell(text.strip(), max(it.row for it in cells))
    for cell in filter(None, cells):
        cell.heirs = cell.heirs or []
        cell.heirs.append(heir)
    return heir


class Line:
    """One row of cells, and those that are `filled`. A leap in the numbers is an empty row."""

    __slots__ = ("cells", "filled", "has_number", "number")

    def __init__(self, number: int, cells: list[Cell]) -> None:
        self.number, self.cells, self.filled = number, cells, distinct(cells)
        self.has_number = any(it.is_number for it in self.filled)


def distinct(cells: Iterable[Cell]) -> list[Cell]:
    """Return the cells that are not empty, and a merged one only once."""
    return list({id(it): it for it in cells if it}.values())


def _unplaced(cells: Iterable[Cell]) -> Iterator[Cell]:
    for cell in cells:
        if cell.heirs and not cell.problem:
            yield from _unplaced(cell.heirs)
        elif cell.fate != "placed" and (cell.problem or cell.is_used):
            yield cell


def named(cells: Iterable[Cell]) -> None:
    """Close the account of cells that a message names together, or that only repeat others."""
    for cell in _unplaced(cells):
        cell.fate = "placed"


def mistakes_in(cells: Iterable[Cell], place: str) -> list[str]:
    """Return a sentence for each row of a table in which a cell has not been placed."""
    wrong = [it for it in _unplaced(cells) if it.fate != "aside"]
    by_row: dict[int, str] = {}
    for cell in sorted(wrong, key=lambda it: (it.row, not it.problem)):
        by_row.setdefault(cell.row, cell.problem or f"{quoted(cell)} belongs to no row")
    named(wrong)
    return [f"{place}, row {row}: {problem}" for row, problem in by_row.items()]


def left_over(lines: Iterable[Line], place: str) -> list[Remark]:
    """Return a remark on the cells that are in no table, if there are any."""
    left = distinct(_unplaced(it for line in lines for it in line.filled))
    rows = [f"row {it.row} {quoted(it)}" for it in left]
    return [Remark(OUTSIDE, f"{place}, {few(rows)}")] if rows else []
