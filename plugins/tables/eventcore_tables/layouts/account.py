"""The one rule of the layouts: each cell ends up in a row, a title or a header, or is named.

A layout may look at any cell, but only `Cell.place` puts one to use. What was never placed is
found here. So a layout that does not understand a cell can simply leave it alone.
"""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple, Self

from eventcore import quoted
from eventcore_tables.layouts.cells import is_unused
from eventcore_tables.model import Remark, few

OUTSIDE = "Text that is in no row, title or header was left out"


class Cell(str):
    """The text of a cell or a line. A merged cell is one object in all the places that it covers.

    Attributes:
        row: Its row in the file.
        fate: A dash needs no place. An "aside" stands in a table, but cannot be part of a row.
        problem: Why it could not be placed, if a layout can tell.
        heirs: The cells that a layout has split it into, or joined it into.
    """

    __slots__ = ("fate", "heirs", "problem", "row")
    row: int
    fate: Literal["open", "placed", "refused", "aside"]
    problem: str
    heirs: "list[Cell] | None"

    def __new__(cls, text: str = "", row: int = 0) -> Self:
        cell = super().__new__(cls, text)
        cell.row, cell.fate, cell.problem, cell.heirs = row, "open", "", None
        return cell

    def place(self) -> str:
        """Return the text for use in a row, a title or a header."""
        self.fate = "refused" if self.fate == "refused" else "placed"
        return str(self)

    def refuse(self, problem: str) -> None:
        """Say what is wrong with it. The first reason stands."""
        if self:
            self.fate, self.problem = "refused", self.problem or problem


EMPTY = Cell()


def remade(text: str, *cells: Cell) -> Cell:
    """Return a cell that is a part of another, or stands for several. It is accounted for too."""
    heir = Cell(text.strip(), max(it.row for it in cells))
    for cell in filter(None, cells):
        cell.heirs = cell.heirs or []
        cell.heirs.append(heir)
    return heir


class Line(NamedTuple):
    """One row of cells. A leap in the numbers is an empty row."""

    number: int
    cells: list[Cell]

    @property
    def filled(self) -> list[Cell]:
        """The cells that are not empty."""
        return distinct(self.cells)


def distinct(cells: Iterable[Cell]) -> list[Cell]:
    """Return the cells that are not empty, and a merged one only once."""
    return list({id(it): it for it in cells if it}.values())


def _unplaced(cells: Iterable[Cell]) -> Iterator[Cell]:
    for cell in cells:
        if cell.heirs and not cell.problem:
            yield from _unplaced(cell.heirs)
        elif cell.fate != "placed" and (cell.problem or not is_unused(cell)):
            yield cell


def mistakes_in(lines: Iterable[Line], place: str) -> list[str]:
    """Return a sentence for each row of a table in which a cell has not been placed."""
    wrong = [it for line in lines for it in _unplaced(line.cells) if it.fate != "aside"]
    by_row: dict[int, str] = {}
    for cell in sorted(wrong, key=lambda it: (it.row, not it.problem)):
        by_row.setdefault(cell.row, cell.problem or f"{quoted(cell)} belongs to no row")
        cell.fate = "placed"
    return [f"{place}, row {row}: {problem}" for row, problem in by_row.items()]


def named(lines: Iterable[Line]) -> None:
    """Close the account of rows that a message names together."""
    for cell in _unplaced(it for line in lines for it in line.cells):
        cell.fate = "placed"


def left_over(lines: Iterable[Line], place: str) -> list[Remark]:
    """Return a remark on the cells that are in no table, if there are any."""
    firsts = (next(_unplaced(it.cells), None) for it in lines)
    rows = [f"row {it.row} {quoted(it)}" for it in firsts if it]
    return [Remark(OUTSIDE, f"{place}, {few(rows)}")] if rows else []
