"""The ways in which one roll is spread over several cells or rows, or only half written."""

import re
from itertools import accumulate, pairwise, product

import attrs

from eventcore_tables.dice import as_meant, inferred, is_usual
from eventcore_tables.layouts import cells
from eventcore_tables.layouts.account import EMPTY, named, remade
from eventcore_tables.layouts.reading import Column, Reading
from eventcore_tables.model import OPEN, Unclear
from eventcore_tables.notation import standard_dice, totals_of

AS_END = "Each number was read as the {} end of a range (or give --option gaps=blank)"

_TWO_FACES = re.compile(r"([1-6]) ?[-–.,:/ ] ?([1-6])")
_D66 = {a + b for a, b in product("123456", repeat=2)}


def with_plain_keys(reading: Reading, columns: list[Column]) -> list[Column]:
    """Return the columns, with each roll in one cell and in a form that `totals` reads."""
    if reading.settings.numbers != "rolls":
        columns = _with_amounts_as_text(columns)
    columns = _with_dice_joined(_with_ranges_joined(reading, [_as_d66(it) for it in columns]))
    rolls = [it for it in columns if it.role == "rolls"]
    if rolls[1:] or reading.settings.numbers in ("weights", "cards"):
        return columns
    key = (rolls or [it for it in columns if _stated_end(it) and _ends(it)] or columns)[0]
    return [_with_both_ends(reading, it) if it is key else it for it in columns]


def _with_amounts_as_text(columns: list[Column]) -> list[Column]:
    """Beside weights, "Min" and "Max" belong to the result, unless they follow on as ranges do."""
    if not any(it.role == "weights" and it.is_numeric for it in columns):
        return columns
    for low, high in pairwise(columns):
        if re.fullmatch(r"min(?:imum|\.)? max(?:imum|\.)?", f"{low.header} {high.header}".lower()):
            rows = sorted(zip(low.ranges, high.ranges, strict=False))
            steps = [start[0] == end[1] + 1 for (_, end), (start, _) in pairwise(rows)]
            if 2 * sum(steps) <= len(steps):
                # They go last, since the first column of text is the title.
                amounts = (attrs.evolve(it, role="", is_numeric=False) for it in (low, high))
                return [*(it for it in columns if it not in (low, high)), *amounts]
    return columns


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
    if not dice[1:]:
        dice = [it for it in columns[:2] if it.is_numeric and it.role == "rolls"]
    if len(dice) != 2 or dice[0] is not columns[0] or dice[1] is columns[-1]:
        return columns
    first, second = dice
    between = columns[1 : columns.index(second)]
    starts = list(accumulate((n if it else 0 for n, it in enumerate(first.cells)), max))
    groups = [first.cells[n] for n in starts]
    is_below = len(dict(second.ranges)) < len(second.ranges) or not second.cells[0].is_used
    if len(set(groups)) == len(groups) or (between and not is_below):
        return columns
    keys = [
        remade(f"{a};{b}" if b.is_used else a, a, b) if b or own else EMPTY
        for a, b, own in zip(groups, second.cells, first.cells, strict=True)
    ]
    filled = [
        attrs.evolve(
            it, cells=[cell or it.cells[n] for cell, n in zip(it.cells, starts, strict=True)]
        )
        for it in between
    ]
    header = ";".join(cells.header_dice(it.header) or f"1d{_top(it)}" for it in dice)
    return [Column(header, keys), *filled, *columns[len(between) + 2 :]]


def _with_ranges_joined(reading: Reading, columns: list[Column]) -> list[Column]:
    """Make one column of each two such as "From" and "To", also with "to" between them."""
    joined, has_odds = list[Column](), any(it.role in cells.NUMBERS for it in columns)
    is_first = True
    for high in columns:
        is_linked = len(joined) > 1 and _are_linked(joined[-2], joined[-1], high)
        low = joined[-1 - is_linked] if joined else high
        is_stated = is_first and (_stated_end(low), _stated_end(high)) == ("from", "to")
        is_pair = low in columns and low is not high and _are_ends(low, high, has_odds=has_odds)
        if is_linked or is_stated or is_pair:
            named(joined.pop().cells if is_linked else ())
            joined[-1], is_first = _as_ranges(reading, low, high), False
        else:
            joined.append(high)
    return joined


def _are_linked(low: Column, between: Column, high: Column) -> bool:
    """Whether a column without a header only says "to" or "-" between the ends of ranges."""
    if between.header or not (low.is_numeric and high.is_numeric):
        return False
    # A dash may also stand for nothing, between a roll and a number that is a result.
    rise = all(a < b for a, b in zip(high.ranges, low.ranges[1:], strict=False))
    links = (it for it in between.cells if it)
    return all(cells.ranges(f"1 {it} 2") == ((1, 2),) and (it.is_used or rise) for it in links)


def _are_ends(low: Column, high: Column, *, has_odds: bool) -> bool:
    """Whether two columns are headed alike, and each row starts where the one above it ends."""
    (side, rest), (_, other) = cells.end_in(low.header), cells.end_in(high.header)
    is_merged = bool(low.header) and high.header in (low.header, "")
    are_alike = is_merged or not (low.role or high.role) or (side == "from" and rest == other)
    # Beside a column of odds, "Min level" and "Max level" belong to the result.
    is_other = has_odds and side and not _stated_end(low)
    if is_other or not (are_alike and low.is_numeric and high.is_numeric):
        return False
    rows = [
        cells.ranges(f"{a} to {b or a * is_merged}") if (a + b).isdecimal() else ()
        for a, b in zip(low.cells, high.cells, strict=True)
    ]
    steps = [b[0][0] == a[0][1] + 1 > a[0][0] for a, b in pairwise(rows) if a and b]
    return bool(steps) and all(steps)


def _as_ranges(reading: Reading, low: Column, high: Column) -> Column:
    """Join two columns. A single total needs no second cell, if no totals are missing after it."""
    header, lows = cells.end_in(low.header)[1] or low.header, [it for it, _ in low.ranges] or [1]
    dice = cells.header_dice(header) or reading.dice or reading.settings.dice
    dice = standard_dice(dice) or ""
    singles = {str(it - 1) for it in lows}
    if dice or is_usual(inferred([(min(lows), max(lows))])):
        singles.add(str(totals_of(dice)[-1] if dice else max(lows)))
    both = [
        remade(a if not b.is_used and (a in singles or not a.isdecimal()) else f"{a} to {b}", a, b)
        for a, b in zip(low.cells, high.cells, strict=True)
    ]
    return Column(header, both)


def _top(column: Column) -> int:
    return max((it for ends in column.ranges for it in ends if it < OPEN), default=1)


def _stated_end(column: Column) -> str:
    """Return "to" or "from" if a sign in each cell, or a header such as "Max", tells the end."""
    if not (column.role or column.is_numeric):
        return ""
    if column.ranges and all(low == -OPEN for low, _ in column.ranges):
        return "to"
    if column.ranges and all(high == OPEN for _, high in column.ranges):
        return "from"
    side, rest = cells.end_in(column.header)
    return side if not rest or cells.role(rest) == "rolls" or cells.header_dice(rest) else ""


def _ends(column: Column) -> dict[str, int]:
    """Return the one number in each cell, if they all rise or fall. At the top, 00 is 100."""
    if not all(b in (a, OPEN) or a == -OPEN for a, b in column.ranges):
        return {}
    firsts = ((str(it), *it.ranges[0]) for it in column.cells if it.ranges)
    found = {cell: high if low == -OPEN else low for cell, low, high in firsts}
    if "00" in found and (column.cells[-1] == "00") != cells.count_down(column.ranges):
        found["00"] = 100
    ends = list(found.values())
    is_whole = sorted(set(ends)) in (ends, ends[::-1]) and len(ends) == len(column.ranges) > 1
    return found if is_whole else {}


def _with_both_ends(reading: Reading, column: Column) -> Column:
    """Turn the upper ends 10, 35, 100, or the lower ends 1, 11, 36, into ranges."""
    dice = standard_dice(cells.header_dice(column.header) or reading.dice or reading.settings.dice)
    end_of = _ends(column)
    ends, totals = sorted(end_of.values()), totals_of(dice) if dice else (1,)
    side = ends and (_stated_end(column) or _likely_end(reading, column, ends, dice))
    if not side:
        return column
    if side == "to":
        keys = {b: f"{a + 1} to {b}" for a, b in pairwise([min(totals[0], ends[0]) - 1, *ends])}
    else:
        top = totals[-1] - (ends[0] == 0 < totals[0])  # A d100 that starts at 0 ends at 99.
        keys = {a: f"{a} to {b - 1}" for a, b in pairwise(ends)}
        keys[ends[-1]] = f"{ends[-1]} to {top}" if dice and ends[-1] <= top else f"{ends[-1]}+"
    whole = [remade(keys[end_of[it]], it) if it.ranges else it for it in column.cells]
    return Column(column.header, whole, has_one_end=True)


def _is_digits(dice: str | None, column: Column) -> bool:
    return dice in ("d66", "d666") or "*10+" in as_meant(dice or "", column.ranges)


def _likely_end(reading: Reading, column: Column, ends: list[int], dice: str | None) -> str:
    """Return "to" or "from" if plain numbers lie far apart and reach that end of the dice."""
    first, last = (totals_of(dice)[0], totals_of(dice)[-1]) if dice else (1, 100)
    leaps = sum(b - a > 2 for a, b in pairwise([first - 1, *ends]))
    are_far = leaps > 1 and 2 * len(ends) <= last - first + 1 and ends[-1] <= last
    is_rolled = column.role == "rolls" or (dice and not column.role)
    are_plain = all(a == b for a, b in column.ranges) and not _is_digits(dice, column)
    may_guess = reading.settings.gaps == "reroll" and not reading.settings.is_expansion
    is_upper, is_lower = ends[-1] == last, dice and ends[0] in (0, first)
    if not (are_far and is_rolled and are_plain and may_guess and (is_upper or is_lower)):
        return ""
    if is_upper and is_lower:
        raise Unclear(
            f"{reading.place}: the numbers may be the upper or the lower ends of ranges. Write the "
            f"ranges, or head the column Max ({dice}) or Min ({dice}). If the other totals give "
            "nothing, give --option gaps=blank.",
            "gaps=blank",
        )
    reading.say(AS_END.format("upper" if is_upper else "lower"), option="gaps=blank")
    return "to" if is_upper else "from"
