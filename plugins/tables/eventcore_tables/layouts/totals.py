"""Reading a whole column of totals or weights, where a cell's meaning depends on the others.

A cell that cannot be read is refused, and gives nothing.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate, pairwise, product
from math import lcm, prod
from operator import mul
from typing import TypeAlias

from eventcore import Dice, quoted
from eventcore_tables.dice import usual_dice
from eventcore_tables.layouts import cells
from eventcore_tables.layouts.account import Cell
from eventcore_tables.layouts.cells import Range
from eventcore_tables.model import OPEN, Remark
from eventcore_tables.notation import standard_dice, totals_of
from eventcore_tables.phrases import dice_in

Totals: TypeAlias = tuple[Range, ...]

DATES = "A spreadsheet had turned ranges into dates, which were read back"
A_TOTAL = "a total or a range such as 7, 3-5 or 11+"

_RETYPE = "Format the column as text, and type the range again"
_DAYS_SINCE_1900 = range(36_526, 60_000)
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(,\d{3}|\.\d\d0)")
_MOST_SIDES = 10_000


def read_totals(column: Sequence[Cell], place: str, remarks: list[Remark]) -> list[Totals]:
    """Return each cell's ranges, with "00" at the top as 100 and dates turned back."""
    found = [it.ranges for it in column]
    every = [it for ranges in found for it in ranges]
    highest = max((end for it in every for end in it if end < _DAYS_SINCE_1900[0]), default=0)
    order = [n for n, it in enumerate(column) if found[n] or cells.date_ranges(it)]
    if cells.count_down(every):
        order.reverse()
        if all(low >= high or not low for low, high in every):  # As in 20-18, 17-10.
            found = [tuple((b, a) for a, b in it) for it in found]
    before = None
    for index, following in zip(order, [*order[1:], None], strict=False):
        cell, after = column[index], found[following] if following is not None else ()
        if not found[index]:
            found[index] = _from_date(cell, before, after[0][0] if after else None)
            remarks += [
                Remark(DATES, f"{place}, row {cell.row}, {cell} as {a}-{b}")
                for a, b in found[index]
            ]
            before = found[index][0][1] if found[index] else None
            continue
        *others, (low, high) = found[index]
        zeros = len(cell) - len(cell.rstrip("0"))
        top = max(10**zeros, 10 ** len(str(highest)))
        if high == 0 and (low > 0 or (low == 0 and before in (9, 99, 999, top - 1))):
            low, high = low or top, top
        elif low == high == 0 and zeros > 1 and index != order[0] and 0 not in every[0]:
            low = high = top
        if low in _DAYS_SINCE_1900 and low == high and highest < 1000:
            cell.refuse(f"{cell} looks like a date's serial number. {_RETYPE}")
        elif low > high:
            cell.refuse(f"the range {quoted(cell)} ends before it starts")
        found[index], before = () if cell.problem else (*others, (low, high)), high
    return found


def _from_date(cell: Cell, before: int | None, after: int | None) -> Totals:
    """Return the one reading of a date that fits between the rows around it."""
    fitting = [
        (low, high)
        for low, high in sorted(cells.date_ranges(cell))
        if low < high and before in (None, low - 1) and after in (None, high + 1)
    ]
    # In the last row it is a day and a month, whose year is only the year of typing.
    if len(fitting) == 1 or (fitting and after is None):
        return (fitting[0],)
    cell.refuse(f"a spreadsheet has turned a range into the date {cell}. {_RETYPE}")
    return ()


def room_among(found: Sequence[Totals], dice: str) -> list[bool]:
    """Return for each entry whether totals are missing between it and the row above."""
    rows = [it[0] for it in found if it]
    every = sorted(it for ranges in found for it in ranges) or [(1, 1)]
    reach = list(accumulate((high for _, high in every), max))
    known = standard_dice(dice) or standard_dice(usual_dice(every))
    totals = totals_of(known) if known else range(1, max(reach[-1], 0) + 2)
    # A d10 that starts at 0 ends at 9.
    end = totals[-1] + (every[0][0] != 0 or not known)
    steps = zip([-OPEN, *reach], [*(low for low, _ in every), end], strict=True)
    late = {low for high, low in steps if bisect_right(totals, high) < bisect_left(totals, low)}
    if rows not in (sorted(rows), sorted(rows, reverse=True)) or not rows:
        return [bool(late)] * len(found)
    between = [max(a[0], b[0]) in late for a, b in pairwise(rows)]
    room = [every[0][0] in late, end in late][:: -1 if cells.count_down(rows) else 1]
    room[1:1] = between
    return [room[count] for count in accumulate(map(bool, found[:-1]), initial=0)]


def read_separate_dice(column: Sequence[Cell], header: str) -> tuple[list[Totals], str]:
    """Return ranges and one die for keys such as "3-6;1-2" under "1d6;1d6".

    A die that a key leaves out may show anything.
    """
    dice = [Dice(it).weights for it in dice_in(header)]
    sides = [sum(it.values()) for it in dice]
    keys = [cells.separate_ranges(it) or list(it.ranges[:1]) for it in column]
    if prod(sides) > _MOST_SIDES:
        dice, sides = [], []
    faces = [[total for total, ways in it.items() for _ in range(ways)] for it in dice]
    units = [prod(sides[n + 1 :]) for n in range(len(sides))]
    found, taken, work = list[Totals]([()] * len(column)), set[int](), 0
    for index in sorted(range(len(column)), key=lambda it: -len(keys[it])):
        totals = set[int]()
        if 0 < len(keys[index]) <= len(sides) and work < 10 * _MOST_SIDES:
            asked = zip(faces, [*keys[index], *[(-OPEN, OPEN)] * len(faces)], strict=False)
            spans = (range(bisect_left(it, a), bisect_right(it, b)) for it, (a, b) in asked)
            totals = {1 + sum(map(mul, it, units)) for it in product(*spans)}
            work += len(totals)
        if index and column[index] is column[index - 1]:  # One merged cell.
            found[index] = found[index - 1]
        elif totals and taken.isdisjoint(totals):
            taken |= totals
            lows, highs = (sorted(it for it in totals if it + n not in totals) for n in (-1, 1))
            found[index] = tuple(zip(lows, highs, strict=True))
        elif keys[index]:
            column[index].refuse(f"{quoted(column[index])} does not fit {header}, or overlaps")
    return found, f"1d{prod(sides)}"


def read_weights(column: Sequence[Cell], *, whole: bool) -> list[int | None]:
    """Return whole numbers in the proportion of the cells. Counts of cards must be `whole`."""
    weights: dict[str, Fraction] = {}
    for cell in column:
        if cell in weights or cell.problem:
            continue
        weight = Fraction(0) if cell and not cell.is_used else cells.weight(cell)
        if _THOUSANDS.fullmatch(cell):
            cell.refuse(f"{cell} may be thousands or a fraction. Write it another way")
        elif weight is None or (whole and weight.denominator > 1):
            what = "a number of cards" if whole else "a weight, which is a number from 0 up"
            cell.refuse(f"{quoted(cell)} is not {what if cell.is_number else 'a number'}")
        else:
            weights[cell] = weight.limit_denominator(10**9)
    scale = 1
    for weight in weights.values():
        scale = min(lcm(scale, weight.denominator), OPEN)
    return list(map({cell: round(it * scale) for cell, it in weights.items()}.get, column))
