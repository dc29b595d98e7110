"""A block that is being read, with what is assumed on the way."""

from collections.abc import Sequence

import attrs

from eventcore_tables.layouts import results
from eventcore_tables.layouts.account import Cell
from eventcore_tables.layouts.grid import Block, Grid
from eventcore_tables.layouts.keys import Column
from eventcore_tables.layouts.rows import Entry, whole_rows
from eventcore_tables.model import Remark, RollTable, few
from eventcore_tables.names import slug
from eventcore_tables.options import Settings

AS_TABLES = "Each column was read as a table (or give --option columns=joined)"
AS_ONE = "Columns were joined into one result (or give --option columns=tables)"
CONTINUED = "Rows without a number were read as the rest of the row above"
BLANK = "Rows without text give no event (write a dash if that is meant)"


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
        self, entries: list[Entry], has_number: list[bool], room: list[bool], what: str
    ) -> dict[int, Entry]:
        """Return the whole rows by index, and remark on those that go on below."""
        rows, added = whole_rows(entries, has_number, room, what)
        self.say_rows(CONTINUED, added)
        return rows

    def are_tables(self, texts: list[Column], *, are_ragged: bool = False) -> bool:
        """Return whether columns are a table each. Unless their headers tell, a remark says so."""
        if len(texts) < 2 or self.settings.columns in ("tables", "joined"):
            return len(texts) > 1 and self.settings.columns == "tables"
        if results.are_one_result(texts):
            return False
        if are_ragged or results.look_like_tables(texts):
            self.say(AS_TABLES, option="columns=joined")
            return True
        self.say(AS_ONE, option="columns=tables")
        return False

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
