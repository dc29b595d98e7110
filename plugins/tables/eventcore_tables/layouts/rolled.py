"""The tables of a block whose numbers are totals of dice."""

from collections.abc import Iterator
from itertools import pairwise

from eventcore import quoted
from eventcore_tables.dice import inferred
from eventcore_tables.layouts import cells, results, totals
from eventcore_tables.layouts.account import EMPTY
from eventcore_tables.layouts.keys import Column
from eventcore_tables.layouts.reading import BLANK, Reading
from eventcore_tables.layouts.rows import Entry, room_among
from eventcore_tables.model import OPEN, Result, RollTable, Row
from eventcore_tables.notation import first_dice

IN_CELLS = "The cells hold the ranges, so each line of ranges was read as a table"
SEPARATE_DICE = "Dice that are read separately are rolled as one die with the same chances"

_NAME_DICE = ". If no row is missing, name the dice in the header, or as in --option dice=1d20"


def rolled(reading: Reading, keys: list[Column], columns: list[Column]) -> Iterator[RollTable]:
    """Share the columns of results out among the columns of totals."""
    starts = [columns.index(it) for it in keys]
    groups = [columns[a + 1 : b] for a, b in pairwise([*starts, len(columns)])]
    if keys[1:] and not any(groups[:-1]):
        yield from _sharing_results(reading, keys, [it for it in columns if it not in keys])
        return
    if starts[0] and not groups[-1]:
        groups = [columns[a + 1 : b] for a, b in pairwise([-1, *starts])]
    else:
        groups[0] = [*columns[: starts[0]], *groups[0]]
    pairs = [it for it in zip(keys, groups, strict=True) if it[1]]
    lows = [low for key in keys for low in {it[0] for it in key.ranges}]
    if pairs[1:] and len(set(lows)) == len(lows):
        yield _table(reading, "", keys[0], [it for pair in pairs for it in reading.entries(*pair)])
        return
    for number, (key, texts) in enumerate(pairs, 1):
        if reading.are_tables(texts):
            for count, text in enumerate(texts, 1):
                entries = reading.entries(key, [text])
                yield _table(reading, text.header or str(count), key, entries, is_column=True)
        elif pairs[1:]:
            title = (key.title or texts[0].title).place() or texts[0].header * (not texts[0].role)
            yield _table(reading, title or str(number), key, reading.entries(key, texts))
        else:
            yield _table(reading, "", key, reading.entries(key, texts))


def _sharing_results(
    reading: Reading, keys: list[Column], texts: list[Column]
) -> Iterator[RollTable]:
    """Return a table for each column of totals, as in "Result, Likely, Unlikely"."""
    reading.say(IN_CELLS)
    dice = f"1d{max((high for key in keys for _, high in key.ranges), default=1)}"
    for number, key in enumerate(keys, 1):
        room = room_among([cells.ranges(it) for it in key.cells], dice)
        # An empty cell is a result that cannot come up, unless totals are missing there.
        pairs = zip(reading.entries(key, texts), room, strict=True)
        used = [
            it for it, has_room in pairs if not cells.is_unused(it.key) or (has_room and not it.key)
        ]
        yield _table(reading, key.header or str(number), key, used)


def _table(
    reading: Reading, part: str, key: Column, entries: list[Entry], *, is_column: bool = False
) -> RollTable:
    table, texts = reading.table(part), entries[0].columns
    table.subject = next((it.header for it in texts if not it.role), "")
    table.dice = cells.header_dice(key.header) or reading.dice
    column = [it.key for it in entries]
    if any(map(cells.separate_ranges, column)):
        ranges, table.dice = totals.read_separate_dice(column, key.header)
        reading.say(SEPARATE_DICE, f"{table.name} ({table.dice})")
    else:
        ranges = totals.read_totals(column, reading.grid.place, reading.remarks)
    room = room_among(ranges, table.dice or reading.settings.dice)
    if room[0] and (table.dice or not cells.count_down(key.ranges)):
        _doubt_heading(reading, table.dice)
    room = [it or key.has_one_end for it in room]
    # Without dice, nothing shows that the last row is the last.
    what = totals.A_TOTAL + _NAME_DICE * (room[-1] and not (table.dice or ranges[-1]))
    rows = reading.rows(entries, list(map(bool, ranges)), room, what)
    has_gaps = is_column and not results.are_marks(texts)
    for index, entry in rows.items():
        if (result := entry.placed()) != Result() or not has_gaps:
            table.rows += [Row(low, high, result) for low, high in ranges[index]]
    reading.say_rows(BLANK, [it.key for it in rows.values() if not (is_column or any(it.texts))])
    if has_gaps and not (table.dice or reading.settings.dice):
        # A shorter column may have a smaller die, but several dice are those of all columns.
        every = [Row(*it, Result()) for own in ranges for it in own if OPEN not in map(abs, it)]
        if len(table.rows) < len(every) and not inferred(every).startswith("1d"):
            table.dice = inferred(every)
    is_other = bool(key.header) and key.role not in ("rolls", "index", "text")
    is_named = key.role == "rolls" or (table.dice and not is_other)
    table.is_aside = reading.grid.in_document and not is_named
    table.doubtful = reading.grid.in_document and is_other and not (table.dice or part)
    return table


def _doubt_heading(reading: Reading, dice: str) -> None:
    """The first totals have no row, so what was taken for a heading may be that row, mistyped."""
    block, settings = reading.block, reading.settings
    guess = block.guess
    if reading.dice not in ("", dice):
        guess = guess or next(filter(None, block.header), EMPTY)
    is_title = guess[:1].isalpha() and first_dice(guess)
    if guess and not (is_title or settings.header == "yes" or settings.is_expansion):
        block.guess = guess
        advice = "If it is a header or a title, give --option header=yes"
        guess.refuse(f"{quoted(guess)} is not {totals.A_TOTAL}. {advice}")
