"""A block's columns, and the ways in which one roll is spread over several cells or rows."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate, pairwise, product

import attrs

from eventcore_tables import inline
from eventcore_tables.layouts import cells
from eventcore_tables.layouts.account import EMPTY, Cell, remade
from eventcore_tables.layouts.cells import Range, Role
from eventcore_tables.model import OPEN, Unclear
from eventcore_tables.names import without_dice
from eventcore_tables.notation import totals_of

_TWO_FACES = re.compile(r"([1-6]) ?[-–.,:/ ] ?([1-6])")
_D66 = {a + b for a, b in product("123456", repeat=2)}


@attrs.frozen(eq=False, slots=False)
class Column:
    """A column of a block.

    Attributes:
        is_numeric: Judged only by the rows that have some number.
        title: The cell above its header.
        has_one_end: The file gives one end of each range, so a lost row leaves no gap.
    """

    header: str
    cells: list[Cell]
    role: Role = "rolls"
    is_numeric: bool = True
    title: Cell = EMPTY
    has_one_end: bool = False

    @classmethod
    def of(cls, header: Cell, column: Sequence[Cell], title: Cell, rows: list[bool]) -> "Column":
        """Return the column, with what its header and cells say about it."""
        used = [it for it, row in zip(column, rows, strict=True) if row and not cells.is_unused(it)]
        numbers, role = sum(map(cells.is_number, used)), cells.role(header)
        spans = (it for cell in used if "," not in cell for it in cells.ranges(cell))
        if role == "weights" and 2 * sum(low < high for low, high in spans) >= len(used) > 0:
            role = "rolls"  # Ranges such as 01-10 under "%" or "Chance".
        is_numeric = 2 * numbers > len(used) or (numbers > 0 and role in cells.NUMBERS)
        return cls(inline.plain(header), list(column), role, is_numeric, title)

    @cached_property
    def ranges(self) -> list[Range]:
        """The ranges in its cells, from the top."""
        return [it for cell in self.cells for it in cells.ranges(cell)]

    @cached_property
    def has_amounts(self) -> bool:
        """Whether each cell starts with a number, as "2d6 (7)" does."""
        return all(it[0].isdecimal() for it in self.cells if not cells.is_unused(it))

    @cached_property
    def counts_rows(self) -> bool:
        """Whether it only counts 1, 2, 3, and no header says that those are rolls."""
        counted = [(n, n) for n in range(1, len(self.ranges) + 1)]
        return (
            self.is_numeric and self.role in ("index", "", "text") and self.ranges == counted != []
        )

    @cached_property
    def looks_like_totals(self) -> bool:
        """Whether it has ranges or dates, or numbers that mostly count up or down by one."""
        ranges = self.ranges
        has_ranges = any("," not in it and len(set(*cells.ranges(it)[:1])) > 1 for it in self.cells)
        if has_ranges or any(map(cells.date_ranges, self.cells)):
            return True
        steps = sum(b[0] == a[1] + 1 for a, b in pairwise(sorted(set(ranges))))
        if len(ranges) < 0.8 * sum(map(cells.is_number, self.cells)):
            return False
        if ranges == sorted(ranges):
            return steps >= 0.6 * (len(ranges) - 1) and bool(steps or ranges == [(1, 1)])
        return steps >= len(ranges) - 1 - len(ranges) // 10


def with_plain_keys(columns: list[Column]) -> list[Column]:
    """Return the columns, with each roll in one cell and in a form that `totals` reads."""
    return _with_dice_joined(_with_ranges_joined([_as_d66(it) for it in columns]))


def _as_d66(column: Column) -> Column:
    """Turn "1-1" to "6-6" into 11 to 66. No table has ranges such as "2-1" and "3-1"."""
    if not 30 < len(column.cells) < 80:
        return column
    digits = [_TWO_FACES.sub(r"\1\2", it) for it in column.cells]
    if len(_D66 & {*digits} - {*column.cells}) <= 30:
        return column
    return Column("d66", [remade(*it) for it in zip(digits, column.cells, strict=True)])


def _with_dice_joined(columns: list[Column]) -> list[Column]:
    """Make one column of two that each have a die, where the first groups the rows."""
    dice = [it for it in columns if it.is_numeric and cells.header_dice(it.header)]
    if len(dice) != 2 or dice[0] is not columns[0] or dice[1] is columns[-1]:
        return columns
    first, second = dice
    between = columns[1 : columns.index(second)]
    starts = list(accumulate((n if it else 0 for n, it in enumerate(first.cells)), max))
    groups = [first.cells[n] for n in starts]
    is_below = len(set(second.ranges)) < len(second.ranges) or cells.is_unused(second.cells[0])
    if len(set(groups)) == len(groups) or (between and not is_below):
        return columns
    keys = [
        remade(a if cells.is_unused(b) else f"{a};{b}", a, b) if b or own else EMPTY
        for a, b, own in zip(groups, second.cells, first.cells, strict=True)
    ]
    filled = [
        attrs.evolve(
            it, cells=[cell or it.cells[n] for cell, n in zip(it.cells, starts, strict=True)]
        )
        for it in between
    ]
    header = ";".join(cells.header_dice(it.header) for it in dice)
    return [Column(header, keys), *filled, *columns[len(between) + 2 :]]


def _with_ranges_joined(columns: list[Column]) -> list[Column]:
    """Make one column of two such as "From" and "To"."""
    for index, (low, high) in enumerate(pairwise(columns)):
        pairs = list(zip(low.cells, high.cells, strict=True))
        rows = [cells.ranges(f"{a} to {b}") if (a + b).isdecimal() else () for a, b in pairs]
        steps = [b[0][0] == a[0][1] + 1 > a[0][0] for a, b in pairwise(rows) if a and b]
        are_alike = low.role == high.role and (not low.role or low.header == high.header)
        follow = are_alike and low.is_numeric and high.is_numeric and any(steps) and all(steps)
        if follow or (_side(low), _side(high)) == ("from", "to"):
            # A single total needs no second cell, if no totals are missing after it.
            dice, lows = cells.header_dice(low.header), [it for it, _ in low.ranges]
            singles = {str(it - 1) for it in lows} | {
                str(max(totals_of(dice) if dice else [0, *lows]))
            }
            both = [
                remade(a if not b and (a in singles or not a.isdecimal()) else f"{a} to {b}", a, b)
                for a, b in pairs
            ]
            return [*columns[:index], Column(low.header, both), *columns[index + 2 :]]
    return columns


def _side(column: Column) -> Role:
    return cells.role(without_dice(column.header))


def _ends(column: Column) -> list[int]:
    """Return the one number in each cell, lowest first, if they rise or fall. 00 is 100."""
    ends = [_end(it, column) for it in column.cells if cells.ranges(it)]
    are_single = all(b in (a, OPEN) or a == -OPEN for a, b in column.ranges)
    in_order = sorted(set(ends)) in (ends, ends[::-1]) and len(ends) == len(column.ranges) > 1
    return sorted(ends) if are_single and in_order else []


def _end(cell: Cell, column: Column) -> int:
    low, high = cells.ranges(cell)[0]
    is_top = cell == "00" and (cell is column.cells[-1]) != cells.count_down(column.ranges)
    return 100 if is_top else high if low == -OPEN else low


def stated_end(column: Column) -> str:
    """Return "to" or "from" if a header such as "Max", or a sign in each cell, tells the end."""
    if all(low == -OPEN for low, _ in column.ranges):
        return "to" * bool(_ends(column))
    side = "from" if all(it[1] == OPEN for it in column.ranges) else _side(column)
    return side if side in ("from", "to") and _ends(column) else ""


def likely_end(column: Column, dice: str | None, place: str) -> str:
    """Return "to" or "from" if plain numbers lie far apart and reach that end of the dice."""
    is_rolled = column.role == "rolls" or (dice and not column.role)
    ends = _ends(column) if is_rolled and all(a == b for a, b in column.ranges) else []
    first, last = (totals_of(dice)[0], totals_of(dice)[-1]) if dice else (1, 100)
    leaps = sum(b - a > 2 for a, b in pairwise([first - 1, *ends]))
    if leaps < 2 or 2 * len(ends) > last - first + 1 or ends[-1] > last or dice in ("d66", "d666"):
        return ""
    is_upper, is_lower = ends[-1] == last, dice and ends[0] in (0, first)
    if is_upper and is_lower:
        raise Unclear(
            f"{place}: the numbers may be the upper or the lower ends of ranges. Write the ranges, "
            f"or head the column Max ({dice}) or Min ({dice}). If the other totals give nothing, "
            "give --option gaps=blank.",
            "gaps=blank",
        )
    return "to" if is_upper else "from" if is_lower else ""


def with_both_ends(column: Column, side: str, dice: str | None) -> Column:
    """Turn the upper ends 10, 35, 100, or the lower ends 1, 11, 36, into ranges."""
    ends, totals = _ends(column), totals_of(dice) if dice else (1,)
    if side == "to":
        keys = {b: f"{a + 1} to {b}" for a, b in pairwise([min(totals[0], ends[0]) - 1, *ends])}
    else:
        top = totals[-1] - (ends[0] == 0 < totals[0])  # A d100 that starts at 0 ends at 99.
        keys = {a: f"{a} to {b - 1}" for a, b in pairwise(ends)}
        keys[ends[-1]] = f"{ends[-1]} to {top}" if dice and ends[-1] <= top else f"{ends[-1]}+"
    whole = [remade(keys[_end(it, column)], it) if cells.ranges(it) else it for it in column.cells]
    return Column(column.header, whole, has_one_end=True)
