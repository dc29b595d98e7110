"""Deciding which columns of a block hold the rolls, the weights or the counts of cards."""

import math
from itertools import pairwise

from eventcore import quoted
from eventcore_tables.layouts import cells, results
from eventcore_tables.layouts.cells import Role
from eventcore_tables.layouts.reading import Column, Reading
from eventcore_tables.model import Unclear

AS_WEIGHTS = "Numbers were read as weights (or give --option numbers=cards, or numbers=rolls)"
AS_ROLLS = "Numbers were read as rolls (or give --option numbers=weights, or numbers=cards)"


def find_numbers(reading: Reading, columns: list[Column]) -> tuple[Role, list[Column]]:
    """Return what the numbers that give the odds are, and their columns. There must be some."""
    settings, numeric = reading.settings, [it for it in columns if it.is_numeric]
    uncounted = [it for it in numeric if not it.counts_rows]
    named: dict[Role, list[Column]] = {"weights": [], "cards": []}
    for column in numeric:
        named.get(column.role, []).append(column)
    rolls = [it for it in numeric if it.role == "rolls"]
    rolls = rolls or [it for it in uncounted if it.role not in named and it.looks_like_totals]
    are_named = rolls and rolls[0].role == "rolls"
    are_first = are_named or (rolls and rolls[0] is columns[0])
    for meaning, found in named.items():
        if settings.numbers == meaning or (settings.numbers == "auto" and found and not are_first):
            others = [*named["weights"], *named["cards"], *uncounted, *numeric]
            return meaning, found or _with_its_like(others[0], numeric)
    if columns[0].counts_rows and not (are_named or (rolls and rolls[0] in columns[:2])):
        rolls = [columns[0]]
    rolls = rolls or [it for it in numeric if it.looks_like_totals]
    first = (rolls or numeric)[0]
    later = columns[columns.index(first) + 1 :]
    keys = [first, *(it for it in later if _is_more_totals(it, first, columns))]
    is_last = all(it.is_numeric for it in later)
    is_told = settings.numbers == "rolls" or are_named or cells.header_dice(first.header)
    if is_told or reading.dice or settings.dice or (settings.is_expansion and not is_last):
        return "rolls", keys
    are_single = all(low == high for low, high in first.ranges)
    is_short = is_last and are_single and len(first.cells) < 6
    under = f" under {quoted(first.header)}" * bool(first.header)
    if is_last and (not rolls or (is_short and first.ranges != sorted(first.ranges))):
        reading.say(AS_WEIGHTS, reading.name + under, "numbers=cards")
        return "weights", _with_its_like(first, numeric)
    # A cell that is no number at all is the first thing to correct.
    if (is_open := is_short or not rolls) and all(it.is_number for it in first.cells):
        raise Unclear(
            f"{reading.place}: the numbers{under} may be rolls, weights or counts of cards. Head "
            "their column Roll, Weight or Cards, or give --option numbers=rolls, numbers=weights "
            "or numbers=cards.",
            "numbers=weights",
        )
    is_odd = is_last or not columns[0].is_numeric or bool(first.header and not first.role)
    if is_open or (are_single and is_odd):
        reading.say(AS_ROLLS, reading.name + under, "numbers=cards")
    return "rolls", keys


def _with_its_like(first: Column, numeric: list[Column]) -> list[Column]:
    """Return a column of weights, and those after it if they are for other seasons or terrains."""
    later = numeric[numeric.index(first) :]
    return later if results.name_situations(later) else [first]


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


def is_repetition(column: Column, columns: list[Column], key: Column, meaning: Role) -> bool:
    """Whether a column only numbers the rows, or spells out the chances that `key` gives."""
    index = columns.index(column)
    if not column.is_numeric or column is key:
        return False
    if column.role == "index":  # After the text, "No." may be a number of monsters.
        is_id = column.header.lower() in ("id", "index", "row") or column.counts_rows
        return is_id or all(it.is_numeric for it in columns[:index])
    if column.role != "weights" or meaning == "cards" or column.header == key.header:
        return column.counts_rows and index < columns.index(key)
    weights, own = ([float(cells.weight(c) or 0) for c in it.cells] for it in (column, key))
    if meaning == "weights":
        a, b = sum(own), sum(weights)
        return all(abs(x * b - y * a) <= a * b / 100 for x, y in zip(own, weights, strict=True))
    widths = [sum(b - a + 1 for a, b in it.ranges) for it in key.cells]
    is_whole = any(math.isclose(sum(weights), it, rel_tol=0.05) for it in (1, 100))
    may_be_load = column.header.lower() == "weight"
    return weights in (widths, [1] * len(widths)) or (is_whole and not may_be_load)
