"""Deciding which columns of a block hold the rolls, the weights or the counts of cards."""

import math
from itertools import pairwise
from typing import NamedTuple

from eventcore_tables.layouts import cells
from eventcore_tables.layouts.keys import Column
from eventcore_tables.options import Settings


class Numbers(NamedTuple):
    """The columns that give the odds, and what they hold.

    `meaning` is "rolls", "weights" or "cards", or "" if nothing in the file decides.
    """

    meaning: str
    columns: list[Column]
    is_guess: bool = False


def find_numbers(columns: list[Column], settings: Settings, *, has_dice: bool) -> Numbers:
    """Return the columns of numbers. At least one column must be numeric."""
    wanted = settings.numbers
    numeric = [it for it in columns if it.is_numeric]
    named = {role: [it for it in numeric if it.role == role] for role in ("weights", "cards")}
    uncounted = [it for it in numeric if not it.counts_rows]
    if wanted in named:
        others = [*named["weights"], *named["cards"], *uncounted, *numeric]
        return Numbers(wanted, named[wanted] or others[:1])
    rolls = [it for it in numeric if it.role == "rolls"]
    rolls = rolls or [it for it in uncounted if it.role not in named and it.looks_like_totals]
    if wanted == "auto" and not (rolls and (rolls[0].role == "rolls" or rolls[0] is columns[0])):
        for meaning, found in named.items():
            if found:
                return Numbers(meaning, found)
    if columns[0].counts_rows and not (
        rolls and (rolls[0].role == "rolls" or rolls[0] in columns[:2])
    ):
        rolls = [columns[0]]
    rolls = rolls or [it for it in numeric if it.looks_like_totals]
    first = (rolls or numeric)[0]
    later = columns[columns.index(first) + 1 :]
    keys = [first, *(it for it in later if _is_more_totals(it, first, columns))]
    is_last = all(it.is_numeric for it in later)
    is_told = wanted == "rolls" or first.role == "rolls" or cells.header_dice(first.header)
    if is_told or has_dice or (settings.is_expansion and not is_last):
        return Numbers("rolls", keys)
    are_single = all(low == high for low, high in first.ranges)
    is_short = is_last and are_single and len(first.cells) < 6
    if is_last and (not rolls or (is_short and first.ranges != sorted(first.ranges))):
        return Numbers("weights", [first], is_guess=True)
    is_odd = is_last or not columns[0].is_numeric or bool(first.header and not first.role)
    return Numbers("rolls" if rolls and not is_short else "", keys, are_single and is_odd)


def _is_more_totals(column: Column, first: Column, columns: list[Column]) -> bool:
    """Whether a later column holds totals too. In "d20, Monster, 1d4" the last is a result."""
    is_result = column.role == "text" and (first.role or not first.header)
    if not column.is_numeric or is_result or column.role in ("weights", "cards"):
        return False
    ranges, index = column.ranges, columns.index(column)
    ranges = ranges[::-1] if cells.count_down(ranges) and cells.count_down(first.ranges) else ranges
    in_order = all(b[0] > a[0] or b[0] == 0 for a, b in pairwise(ranges))
    if all(it.is_numeric for it in columns[columns.index(first) : index]):
        has_ranges = any(low != high for low, high in ranges)
        overlaps = sum(0 < b[0] <= a[1] for a, b in pairwise(ranges))
        return has_ranges and in_order and 3 * overlaps < len(ranges) and not first.counts_rows
    is_alike = column.header == first.header or column.role == "rolls"
    has_results = not all(it.is_numeric for it in columns[index:]) or not columns[0].is_numeric
    is_plain = column.looks_like_totals or len(ranges) < 3 or column.role == "rolls"
    return is_alike and has_results and in_order and is_plain


def is_repetition(column: Column, columns: list[Column], numbers: Numbers) -> bool:
    """Whether a column only numbers the rows, or spells out the chances of their rolls."""
    key, index = numbers.columns[0], columns.index(column)
    if not column.is_numeric or column in numbers.columns:
        return False
    if column.role == "index":  # After the text, "No." may be a number of monsters.
        is_id = column.header.lower() in ("id", "index", "row") or column.counts_rows
        return is_id or all(it.is_numeric for it in columns[:index])
    if column.role == "weights" and numbers.meaning == "rolls":  # "Weight" may be a load.
        widths = [sum(b - a + 1 for a, b in cells.ranges(it)) for it in key.cells]
        weights = [cells.weight(it) or 0 for it in column.cells]
        is_whole = any(math.isclose(sum(weights), it, rel_tol=0.05) for it in (1, 100))
        return weights in (widths, [1] * len(widths)) or (
            is_whole and column.header.lower() != "weight"
        )
    return column.counts_rows and index < columns.index(key)
