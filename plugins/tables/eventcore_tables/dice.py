"""Choosing a table's dice, and sharing their totals out among its rows."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from eventcore import quoted
from eventcore_tables import limits
from eventcore_tables.model import OPEN, Remark, RollTable, Row, Unclear
from eventcore_tables.notation import standard_dice, totals_of

Ranges: TypeAlias = Sequence[tuple[int, int]]

INFERRED = "The dice were inferred from the rows (or give --option dice=2d6, for example)"
CONSTANT = "The formula is a constant, so every roll gives the same rows"

_USUAL_SIDES = (3, 4, 6, 8, 10, 12, 20, 100)


class Stretch(NamedTuple):
    """Totals that all give the same rows: none in a gap, and several in an overlap."""

    low: int
    high: int
    rows: list[Row]


def choose_dice(table: RollTable, option: str, remarks: list[Remark]) -> str:
    """Return the dice of a table. A single die may have more sides than the engine's."""
    ranges = [(it.low, it.high) for it in table.rows]
    low, high = min(ranges)[0], max(it[1] for it in ranges)
    if table.weighted:
        return f"1d{high}"
    if re.fullmatch(r"\d{1,6}", table.dice):
        remarks.append(Remark(CONSTANT, f"{table.name} (formula {table.dice})"))
        return f"1d1{int(table.dice) - 1:+}".removesuffix("+0")
    if re.fullmatch(r"1d[1-9]\d{4,8}", table.dice):
        return table.dice
    if stated := standard_dice(table.dice) or standard_dice(option):
        return stated if table.is_exact else as_meant(stated, ranges)
    if table.dice:
        raise Unclear(
            f"{table.place}: the formula {quoted(table.dice)} cannot be rolled. "
            "Give other dice, as in --option dice=2d6.",
            "dice=2d6",
        )
    for hint in table.hints:
        if ends_fit(table, hint):
            return as_meant(hint, ranges)
    if OPEN in (-low, high):
        raise Unclear(
            f"{table.place}: a range has an open end, so the rows do not tell the dice. "
            "Name them in the header, or give them as in --option dice=2d6.",
            "dice=2d6",
        )
    dice = inferred(ranges)
    remarks.append(Remark(INFERRED, f"{table.name} ({dice})", "dice=2d6"))
    return dice


def misfit(table: RollTable, dice: str) -> str:
    """Return why the rows most likely mean other dice, or "".

    They do if the dice fall short of them at one end and pass them at the other. No modifier and
    no missing row explains that alone.
    """
    low, high = min(it.low for it in table.rows), max(it.high for it in table.rows)
    first, last = totals_of(dice)[0], totals_of(dice)[-1]
    if OPEN not in (-low, high) and (low - first) * (high - last) > 0:
        return f"the rows go from {low} to {high}, but {dice} goes from {first} to {last}"
    return table.misfit


def ends_fit(table: RollTable, dice: str) -> bool:
    """Return whether the dice can show each row, and the rows reach both of their ends."""
    rows = [(it.low, it.high) for it in table.rows]
    totals = totals_of(standard_dice(as_meant(dice, rows)) or dice)
    are_shown = all(low <= totals[-1] and high >= totals[0] for low, high in rows)
    low, high = min(rows)[0], max(it[1] for it in rows)
    return low in (totals[0], -OPEN) and high in (totals[-1], OPEN) and are_shown


def fitting_dice(table: RollTable) -> str:
    """Return dice that fit the rows, or "" if an open end hides them."""
    rows = [(it.low, it.high) for it in table.rows]
    return "" if any(OPEN in map(abs, it) for it in rows) else standard_dice(inferred(rows)) or ""


def is_usual(dice: str) -> bool:
    """Return whether people own these dice, and nothing is added to them."""
    return bool(re.fullmatch(r"\d*d(?:[23468]|10|12|20|100|666?)|1d(?:10|100)-1", dice))


def as_meant(dice: str, rows: Ranges) -> str:
    """A d10 may be numbered from 0, a d66 may be two dice or one, and two dice may be digits."""
    low, high = min(rows)[0], max(it[1] for it in rows)
    if (two := re.fullmatch("1d([468])([468])", dice)) and dice != "1d66":
        digits = f"[1-{two[1]}][1-{two[2]}]"
        if all(re.fullmatch(digits, str(end)) for it in rows for end in it):
            return f"1d{two[1]}*10+1d{two[2]}"
    if dice == "2d6" and (low, high) == (11, 66) and _are_digits(rows, 2):
        return "d66"
    if dice == "2d10" and (low, high) == (1, 100):
        return "1d100"
    if dice == f"1d{high + 1}" and low == 0 and high in (9, 99, 999):
        return f"{dice}-1"
    if dice in ("d66", "d666") and 0 < low < totals_of(dice)[0]:
        return f"1{dice}"
    in_one_ten = all(a // 10 == b // 10 for a, b in rows)
    return "d66" if dice == "1d66" and in_one_ten and _are_digits(rows, 2) else dice


def _are_digits(rows: Ranges, count: int) -> bool:
    return all(re.fullmatch("[1-6]" * count, str(end)) for it in rows for end in it)


def inferred(rows: Ranges) -> str:
    """Return the usual dice for the totals of these rows."""
    low, high = min(rows)[0], max(it[1] for it in rows)
    if (low, high) in ((11, 66), (111, 666)) and _are_digits(rows, len(str(low))):
        return f"d{high}"
    if 1 < low <= 6 and high % low == 0 and high // low in _USUAL_SIDES:
        return f"{low}d{high // low}"
    return f"1d{high - low + 1}{low - 1:+}".removesuffix("+0")


def usual_dice(ranges: Ranges) -> str:
    """Return the dice for these ranges, if they are so usual that no row is missing at an end."""
    dice = "" if any(OPEN in map(abs, it) for it in ranges) else inferred(ranges)
    is_plain = all(a == b for a, b in ranges) and re.fullmatch(r"1d(6|8|12|\d+0)", dice)
    return dice if is_plain or dice in ("2d6", "3d6", "d66", "1d100", "1d100-1") else ""


def stretches(rows: Sequence[Row], totals: Sequence[int], place: str) -> Iterator[Stretch]:
    """Return the stretches that cover `totals`, which are sorted. Rows keep the file's order."""
    starting: dict[int, list[int]] = {}
    ending: dict[int, list[int]] = {}
    first, end = totals[0], totals[-1] + 1
    lows, ends = [*(it.low for it in rows), end], [first, *(it.high + 1 for it in rows)]
    if lows == ends and len(totals) == end - first:  # The usual table: each row follows the last.
        yield from (Stretch(it.low, it.high, [it]) for it in rows)
        return
    for index, row in enumerate(rows):
        if row.low < end and row.high >= first:
            starting.setdefault(max(row.low, first), []).append(index)
            ending.setdefault(min(row.high + 1, end), []).append(index)
    current, size = set[int](), 0
    for low, after in pairwise(sorted({first, end, *starting, *ending})):
        current.difference_update(ending.get(low, ()))
        current.update(starting.get(low, ()))
        size += len(current)
        limits.check(size, 2 * limits.MAX_ROWS, "results in overlapping rows", place)
        shown = totals[bisect_left(totals, low)], totals[bisect_left(totals, after) - 1]
        if shown[0] < after:
            yield Stretch(*shown, [rows[it] for it in sorted(current)])
