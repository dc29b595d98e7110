"""A block that is being read: its columns, its rows, and what is assumed on the way."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import attrs

from eventcore import quoted
from eventcore_tables import inline
from eventcore_tables.layouts import cells
from eventcore_tables.layouts.account import EMPTY, Cell, distinct, remade
from eventcore_tables.layouts.cells import Range, Role
from eventcore_tables.layouts.grid import Block, Grid
from eventcore_tables.layouts.stated import settle_dice
from eventcore_tables.model import Remark, RollTable, few
from eventcore_tables.names import slug
from eventcore_tables.options import Settings
from eventcore_tables.phrases import dice_in

CONTINUED = "Rows without a number were read as the rest of the row above"
BLANK = "Rows without text give no event (write a dash if that is meant)"

_RUNS_ON = re.compile(r"^[a-z]|[.!?]$")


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
        used = [it for it, row in zip(column, rows, strict=True) if row and it.is_used]
        numbers, role = sum(it.is_number for it in used), cells.role(header)
        if role == "weights" and 2 * sum(map(_is_span, used)) >= len(used) > 0:
            role = "rolls"  # Ranges such as 01-10 under "%" or "Chance".
        is_numeric = 2 * numbers > len(used) or (numbers > 0 and role in cells.NUMBERS)
        return cls(inline.plain(header), list(column), role, is_numeric, title)

    @cached_property
    def ranges(self) -> list[Range]:
        """The ranges in its cells, from the top."""
        return [it for cell in self.cells for it in cell.ranges]

    @cached_property
    def has_amounts(self) -> bool:
        """Whether each cell starts with a number, as "2d6 (7)" does."""
        return all(it[0].isdecimal() for it in self.cells if it.is_used)

    @cached_property
    def counts_rows(self) -> bool:
        """Whether it only counts 1, 2, 3, and no header says that those are rolls."""
        counts = self.ranges and all(it == (n, n) for n, it in enumerate(self.ranges, 1))
        return self.is_numeric and self.role in ("index", "", "text") and bool(counts)

    @cached_property
    def looks_like_totals(self) -> bool:
        """Whether it has ranges or dates, or numbers that mostly count up or down by one."""
        numbers, ranges = [it for it in self.cells if it.is_number], self.ranges
        if any(_is_span(it) or cells.date_ranges(it) for it in numbers):
            return True
        steps = sum(b[0] == a[1] + 1 for a, b in pairwise(sorted(set(ranges))))
        if len(ranges) < 0.8 * len(numbers):
            return False
        if ranges == sorted(ranges):
            return steps >= 0.6 * (len(ranges) - 1) and bool(steps or ranges == [(1, 1)])
        return steps >= len(ranges) - 1 - len(ranges) // 10


def _is_span(cell: Cell) -> bool:
    return bool(cell.ranges) and cell.ranges[0][0] != cell.ranges[0][1] and "," not in cell


class Entry(NamedTuple):
    """What may be a row: its line's number, the cell of its roll or weight, and its results."""

    number: int
    key: Cell
    texts: list[Cell]
    columns: list[Column]

    def is_merged_with(self, other: "Entry") -> bool:
        """Return whether both lines are one row: merged cells hold its number and its title."""
        return self.key is other.key and self.texts[0] is other.texts[0] is not EMPTY


@attrs.define
class Reading:
    """`name` and `dice` are those of the block's title, or else of its grid."""

    grid: Grid
    block: Block
    settings: Settings
    name: str
    dice: str
    remarks: list[Remark] = attrs.Factory(list)

    @property
    def place(self) -> str:
        """Where the block starts, for messages."""
        return f"{self.grid.place}, row {self.block.lines[0].filled[0].row}"

    def say(self, topic: str, detail: str = "", option: str = "") -> None:
        """Remark on the block. `option` chooses the other reading."""
        self.remarks.append(Remark(topic, detail or self.name, option))

    def say_rows(self, topic: str, cells: Sequence[Cell]) -> None:
        """Remark on the rows of these cells, if there are any."""
        if cells:
            self.say(topic, f"{self.grid.place}, row {few([str(it.row) for it in cells])}")

    def entries(self, key: Column, texts: list[Column]) -> list[Entry]:
        """Return each line's cells in a column of numbers and in its columns of results."""
        rows = zip(self.block.lines, key.cells, *(it.cells for it in texts), strict=True)
        return [Entry(line.number, cell, others, texts) for line, cell, *others in rows]

    def rows(
        self, entries: list[Entry], has_number: list[bool], has_room: list[bool], what: str
    ) -> dict[int, Entry]:
        """Return the entries that have a number, by index, with the number placed.

        Where there is room for a row, an entry without a number would change the odds, and is
        refused. Elsewhere it is the rest of the row above, or an aside.
        """
        runs, run = dict[int, list[Entry]](), list[Entry]()
        last = max((n for n, it in enumerate(has_number) if it), default=0)
        for index, entry in enumerate(entries):
            number, key, texts, columns = entry
            if run and key and run[0].is_merged_with(entry):
                pairs = zip(texts, run[0].texts, strict=True)
                run.append(entry._replace(texts=[EMPTY if a is b else a for a, b in pairs]))
                continue
            if has_number[index]:
                run = runs[index] = [entry]
                key.place()
                continue
            run = run if run and run[0].columns is columns else []  # Another pair of columns.
            filled, is_below = distinct([key, *texts]), run and number == run[-1].number + 1
            is_lone, is_merged = key and len(filled) == 1, any(it is key for it in texts)
            is_note = is_lone and not key[0].isdecimal() and (index > last or is_merged)
            is_keyed = not is_lone and key.is_used
            is_mistyped = is_keyed and (index < last or any(map(str.isdecimal, key)))
            may_be_row = bool(has_room[index] and not is_note) or not (run or key)
            # Totals beside an empty key are those of a second die.
            may_be_row |= (
                bool(not key and texts[1:] and texts[0].ranges) and columns[0].looks_like_totals
            )
            if is_below and not key and not any(run[-1].texts):  # Its number stands a line higher.
                run[-1] = run[-1]._replace(texts=texts, number=number)
            elif filled and (is_mistyped or key.is_number or may_be_row):
                filled[0].refuse(f"{quoted(filled[0])} {'is not' if key else 'lacks'} {what}")
            elif is_below and (not key or (is_lone and not is_note and _RUNS_ON.search(key))):
                # A browser copies a cell's second paragraph as a line of its own.
                run.append(entry._replace(texts=[*texts[:-1], key or texts[-1]]))
            else:
                for cell in filled:
                    cell.fate = "aside"
        added = (entry for run in runs.values() for entry in run[1:])
        self.say_rows(CONTINUED, [it for entry in added for it in distinct(entry.texts)[:1]])
        return {n: _as_one(it) if it[1:] else it[0] for n, it in runs.items()}

    def settle_dice(self, table: RollTable, header: str) -> None:
        """Give a table that has its rows the dice that its header and the text above it state."""
        own = inline.plain(self.block.title)
        title = own if dice_in(own) or not self.grid.title else self.grid.title
        settle_dice(table, header, title, (own, *self.grid.notes, *self.block.notes))

    def table(self, part: str) -> RollTable:
        """Return a table without rows. `part` is its header, if it is one column of several."""
        grid = self.grid
        return RollTable(
            grid.name_of_part(self.name, part),
            grid.place,
            [],
            hints=grid.hints,
            headings=grid.headings,
            part=slug(part),
            aliases=(part, self.name, *grid.aliases * grid.in_document) if part else grid.aliases,
            block_id=grid.block_id,
            sheet="" if grid.in_document else grid.name,
            is_hidden=grid.is_hidden,
        )


def _as_one(run: list[Entry]) -> Entry:
    columns = zip(*(it.texts for it in run), strict=True)
    return run[0]._replace(texts=[remade("\n".join(distinct(it)), *it) for it in columns])
