"""What becomes of a row without a number: a mistake, the rest of the row above, or an aside."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from eventcore import quoted
from eventcore_tables.dice import usual_dice
from eventcore_tables.layouts import cells
from eventcore_tables.layouts.account import Cell, distinct, remade
from eventcore_tables.layouts.keys import Column
from eventcore_tables.layouts.results import joined
from eventcore_tables.layouts.totals import Totals
from eventcore_tables.model import OPEN, Result
from eventcore_tables.notation import standard_dice, totals_of

_RUNS_ON = re.compile(r"^[a-z]|[.!?]$")


class Entry(NamedTuple):
    """What may be a row: its line's number, the cell of its roll or weight, and its results."""

    number: int
    key: Cell
    texts: list[Cell]
    columns: list[Column]

    def placed(self) -> Result:
        """Place its cells, and return its result."""
        self.key.place()
        return joined(self.columns, self.texts)


def whole_rows(
    entries: Sequence[Entry], has_number: Sequence[bool], has_room: Sequence[bool], what: str
) -> tuple[dict[int, Entry], list[Cell]]:
    """Return the entries that have a number, by index, and the cells that were added to them.

    Where there is room for a row, one that lacks its number would change the odds, and is refused.
    """
    runs, run = dict[int, list[Entry]](), list[Entry]()
    last = max((n for n, it in enumerate(has_number) if it), default=0)
    for index, entry in enumerate(entries):
        number, key, texts, columns = entry
        run = run if run and run[0].columns is columns else []  # Another pair of columns begins.
        filled, is_below = distinct([key, *texts]), run and number == run[-1].number + 1
        is_lone, is_merged = key and len(filled) == 1, any(it is key for it in texts)
        is_note = is_lone and not key[0].isdecimal() and (index > last or is_merged)
        is_keyed = not is_lone and not cells.is_unused(key)
        is_mistyped = is_keyed and (index < last or any(map(str.isdecimal, key)))
        may_be_row = (has_room[index] and not is_note) or not (run or key)
        if has_number[index]:
            run = runs[index] = [entry]
        elif is_below and not key and not any(run[-1].texts):  # Its number stands a line higher.
            run[-1] = run[-1]._replace(texts=texts, number=number)
        elif filled and (is_mistyped or cells.is_number(key) or may_be_row):
            filled[0].refuse(f"{quoted(filled[0])} {'is not' if key else 'lacks'} {what}")
        elif is_below and (not key or (is_lone and not is_note and _RUNS_ON.search(key))):
            # A browser copies a cell's second paragraph as a line of its own.
            run.append(entry._replace(texts=[*texts[:-1], key or texts[-1]]))
        else:
            for cell in filled:
                cell.fate = "aside"
    added = [it for run in runs.values() for entry in run[1:] for it in distinct(entry.texts)[:1]]
    return {n: _as_one(it) if it[1:] else it[0] for n, it in runs.items()}, added


def _as_one(run: list[Entry]) -> Entry:
    columns = zip(*(it.texts for it in run), strict=True)
    return run[0]._replace(texts=[remade("\n".join(distinct(it)), *it) for it in columns])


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
