"""What the formats hand to the layouts, and the blocks that the layouts find in it."""

from collections.abc import Sequence

import attrs

from eventcore_tables.layouts.account import EMPTY, Cell, Line
from eventcore_tables.model import Remark


@attrs.frozen
class Grid:
    """A sheet, or a table or list in a page.

    Attributes:
        name: The name of its table, unless a title stands above the header.
        place: Where it is, for messages.
        lines: Its rows that are not empty, all of one length.
        gaps: The columns that have an empty one to their left.
        is_untitled: Its name is only that of its file.
        former_name: Its name in version 1.1, if that may have been another.
        title: Its own title, in a page.
        notes: What else stands right above it.
        hints: Dice that are named near it.
        headings: The names that stand above its own in a page, nearest first.
        aliases: The names that links use for it.
        block_id: The id by which Obsidian rolls on it.
        in_document: It stands among other text, so it need not be a roll table.
        is_list: Each row is an item of a list, so none is a title.
        has_header: Whether its first row is a header, if the format tells.
        has_siblings: It is one of several sheets.
        is_hidden: It is a hidden sheet.
        remarks: What the format has left out, such as struck text.
    """

    name: str
    place: str
    lines: list[Line]
    gaps: Sequence[int] = ()
    title: str = ""
    notes: tuple[str, ...] = ()
    hints: tuple[str, ...] = ()
    headings: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()
    block_id: str = ""
    in_document: bool = False
    is_list: bool = False
    has_header: bool | None = None
    has_siblings: bool = False
    is_hidden: bool = False
    remarks: tuple[Remark, ...] = ()
    is_untitled: bool = False
    former_name: str = ""

    def name_of_part(self, name: str, part: str) -> str:
        """Return the name of a table that is one column of `name`, such as "Weather: Spring"."""
        is_whole_file = not (self.in_document or self.has_siblings)
        stands_alone = name == self.name and is_whole_file and not part.isdecimal()
        return part if part and stands_alone else f"{name}: {part}" if part else name


@attrs.define
class Block:
    """The rows under one header. Each of their cells must be placed.

    Attributes:
        is_list: The rows have no numbers, and so are equally likely.
        titles: For tables that stand side by side, the cell above each header.
        notes: The last lines of text above it.
        guess: The row above that was taken for a title or a header, although nothing says so.
    """

    title: Cell
    header: list[Cell]
    lines: list[Line]
    is_list: bool = False
    titles: list[Cell] = attrs.Factory(list)
    guess: Cell = EMPTY
    notes: Sequence[str] = ()
