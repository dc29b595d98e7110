"""Tables as a file states them, whatever its format."""

from collections.abc import Sequence
from typing import TypeAlias

import attrs

from eventcore import InputError

OPEN = 10**12
"""Stands for the missing end of a range such as "11+". The lower end is `-OPEN`."""

MOST_NAMED = 12

HERE = "#"
"""Stands for the file that a link is in."""


@attrs.frozen
class Roll:
    """Dice in a text. Their total replaces them, or follows `label` if there is one."""

    dice: str
    label: str = ""

    def __str__(self) -> str:
        return self.label or self.dice


@attrs.frozen
class Link:
    """A further roll on a table.

    Attributes:
        label: The table's name for people.
        names: Ids and names under which to look for it, best first. With none it is this table.
        times: How often it is rolled: a number, or dice.
        different: A result that came up in these rolls already is rolled again.
        optional: The link may well lead to something other than a table.
        note: The path of the file that it must be in, or "" for any. `HERE` is the link's own.
        column: The header of the one column that is rolled.
        names_note: A bare name is a note's, or that of a table in the link's own file.
    """

    label: str
    names: tuple[str, ...] = ()
    times: int | str = 1
    different: bool = False
    optional: bool = False
    note: str = ""
    column: str = ""
    names_note: bool = False


@attrs.frozen
class Result:
    """What a row gives: a text, perhaps with a title, and then rolls on other tables.

    `unrolled` has the formulas that the text asks to roll, but that the engine cannot.
    """

    pieces: tuple[str | Roll, ...] = ()
    links: tuple[Link, ...] = ()
    title: str = ""
    unrolled: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        """The text, with its dice not yet rolled."""
        return "".join(map(str, self.pieces))


@attrs.frozen
class Row:
    """The totals from `low` to `high` and their result.

    `drawn` marks a row that is used up, and `is_extra` one that is meant to add to another.
    """

    low: int
    high: int
    result: Result
    drawn: bool = False
    is_extra: bool = False


@attrs.frozen
class Remark:
    """Something that the user should hear once. Remarks with one `topic` share a line.

    `option` chooses the other reading for this table alone, as "columns=weather:joined" does.
    """

    topic: str
    detail: str
    option: str = ""


@attrs.define(eq=False)
class RollTable:
    """One table or deck. Its rows may have gaps and overlaps, and its dice may be missing.

    Attributes:
        name: Its title.
        place: Where it is, for messages.
        own_name: Its name as the file has it, which is "" if only the file's name gives one.
        former_name: Its name in version 1.1, if that may have been another.
        start: Its first words, for messages.
        rows: In the file's order. A weight or a count of cards is the width of a row's range.
        dice: As the file states them.
        doubt: Why its words may mean other dice than those.
        misfit: Why its rows may, unless each roll gets a modifier.
        is_exact: A program rolls `dice` as they stand, so they are no shorthand for others.
        hints: Dice that are named near the table. They count only if they fit the rows.
        id: What its id is made from, if not its name.
        subject: The header of its results, which tells it from tables of the same name.
        part: If it is one column of several, that column's header as an id.
        headings: The names that stand above its own, nearest first. They tell it apart too.
        aliases: The other names that links use for it.
        block_id: Obsidian's id for it.
        sheet: The name of its sheet, which a link may give in place of a note's.
        views: By the header of a column, the table that a link to that column rolls on.
        replaces: Patterns for the aliases of the tables whose place it takes.
        option_names: What an option for one table may call it, most exact first.
        weighted: The file gives weights instead of totals.
        deck: It is a deck of cards.
        once: Each row comes up only once.
        doubtful: It may be a table that is looked up and never rolled.
        is_aside: It stands among other text and names no dice, so it may be no roll table at all.
        is_list: Its rows have no numbers.
        is_hidden: It is on a hidden sheet.
        remarks: What was assumed in reading it.
        mistakes: For each row that could not be placed, where it is and what is wrong.
    """

    name: str
    place: str
    rows: list[Row]
    start: str = ""
    own_name: str = attrs.Factory(lambda self: self.name, takes_self=True)
    former_name: str = ""
    dice: str = ""
    doubt: str = ""
    misfit: str = ""
    is_exact: bool = False
    hints: tuple[str, ...] = ()
    id: str = ""
    subject: str = ""
    part: str = ""
    headings: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()
    block_id: str = ""
    sheet: str = ""
    views: "dict[str, RollTable]" = attrs.field(factory=dict, repr=False)
    replaces: tuple[str, ...] = ()
    option_names: tuple[str, ...] = ()
    weighted: bool = False
    deck: bool = False
    once: bool = False
    doubtful: bool = False
    is_aside: bool = False
    is_list: bool = False
    is_hidden: bool = False
    remarks: list[Remark] = attrs.Factory(list)
    mistakes: list[str] = attrs.Factory(list)


class Unclear(InputError):
    """One table cannot be read. If there are others, it is left out with a remark."""

    def __init__(self, message: str, option: str = "") -> None:
        super().__init__(message)
        self.option = option


Found: TypeAlias = RollTable | Unclear | Remark


def rows_by_weight(weighted: list[tuple[Result, int]]) -> list[Row]:
    """Return rows from 1 up, each as wide as its weight. A weight of 0 gets no row."""
    rows, total = [], 0
    for result, weight in weighted:
        if weight:
            rows.append(Row(total + 1, total + weight, result))
            total += weight
    return rows


def few(labels: Sequence[str], between: str = ", ") -> str:
    """Return the first labels of what may be thousands, and how many more there are."""
    more = f" and {len(labels) - MOST_NAMED} more" * (len(labels) > MOST_NAMED)
    return between.join(labels[:MOST_NAMED]) + more
