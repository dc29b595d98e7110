"""The tables of a block whose rows have totals of dice, weights or counts of cards."""

import math
import re
from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from eventcore import quoted
from eventcore_tables.dice import inferred
from eventcore_tables.layouts import cells, results, totals
from eventcore_tables.layouts.account import EMPTY, Line, named
from eventcore_tables.layouts.columns import AS_WEIGHTS, find_numbers, is_repetition
from eventcore_tables.layouts.keys import with_plain_keys
from eventcore_tables.layouts.reading import BLANK, Column, Entry, Reading
from eventcore_tables.model import OPEN, Result, RollTable, Row, Unclear, rows_by_weight
from eventcore_tables.phrases import dice_in

IN_CELLS = "The cells hold the ranges, so each line of ranges was read as a table"
SEPARATE_DICE = "Dice that are read separately are rolled as one die with the same chances"
NOT_100 = "The chances do not add up to 100%, so they were read as proportions"

_NAME_DICE = ". If no row is missing, name the dice in the header, or as in --option dice=1d20"
_SUM = re.compile(
    r"(?:grand |sub-?)?(?:total[es]?|totaal|sum|summ[ae]|somme|suma|gesamt|razem|итого|всего|合計)"
    r"(?: (?:cards|copies|count|weights?|chances?))?:?",
    re.IGNORECASE,
)


def take_off_sums(reading: Reading) -> None:
    """Take out the rows that sum the weights. Each is named, unless it says so and is right."""
    block, roles = reading.block, list(map(cells.role, reading.block.header))
    last, are_weights = block.lines[-1], {"weights", "cards"} & {*roles}
    roll = last.cells[roles.index("rolls")] if "rolls" in roles else last.filled[0]
    may_be_sums = (
        block.lines if are_weights and "rolls" not in roles else [last] * (not roll.ranges)
    )
    called = {it for it in may_be_sums if it.has_number and _SUM.fullmatch(_label(it))}
    sums = called or ({last} if are_weights and block.lines[2:] and not _label(last) else set())
    rows = [it for it in block.lines if it not in sums]
    if not (rows and sums):
        return
    totals = [
        sum(cells.weight(it) or 0 for it in column)
        for column in zip(*(it.cells for it in rows), strict=True)
    ]
    for line in sums:
        figures = [it for it in zip(line.cells, totals, strict=True) if it[0].is_number]
        if all(math.isclose(cells.weight(it) or 0, total, rel_tol=0.02) for it, total in figures):
            named(it for it in line.filled if called and (it.is_number or it is _label(line)))
        elif not called:
            return
    block.lines = rows


def _label(line: Line) -> str:
    return next((it for it in line.filled if not it.is_number), "")


def numbered(reading: Reading, columns: list[Column]) -> Iterator[RollTable]:
    """Share the columns of results out among the columns of numbers."""
    columns = with_plain_keys(reading, columns)
    meaning, keys = find_numbers(reading, columns)
    repeated = [it for it in columns if is_repetition(it, columns, keys[0], meaning)]
    named(cell for it in repeated for cell in it.cells if cell.is_number)
    columns, keys = ([it for it in each if it not in repeated] for each in (columns, keys))
    if len(keys) == len(columns):
        raise Unclear(f"{reading.place}: there are numbers, but no column of results.")
    are_rolls, starts = meaning == "rolls", [columns.index(it) for it in keys]
    table = partial(_rolled if are_rolls else partial(_weighted, meaning == "cards"), reading)
    groups = [columns[a + 1 : b] for a, b in pairwise([*starts, len(columns)])]
    if keys[1:] and not any(groups[:-1]):  # As in "Result, Likely, Unlikely".
        texts = [it for it in columns if it not in keys]
        dice = f"1d{max((high for key in keys for _, high in key.ranges), default=1)}"
        if are_rolls:
            reading.say(IN_CELLS)
        for number, key in enumerate(keys, 1):
            # An empty cell is a result that cannot come up, unless totals are missing there.
            room = totals.room_among([it.ranges for it in key.cells], dice)
            used = [
                it
                for it, has_room in zip(reading.entries(key, texts), room, strict=True)
                if it.key.is_used or (are_rolls and has_room and not it.key)
            ]
            yield table(key.header or str(number), key, used)
        return
    if starts[0] and not groups[-1]:
        groups = [columns[a + 1 : b] for a, b in pairwise([-1, *starts])]
    else:
        groups[0] = [*columns[: starts[0]], *groups[0]]
    pairs = [it for it in zip(keys, groups, strict=True) if it[1]]
    lows = [low for key in keys for low in {it[0] for it in key.ranges}]
    is_one = len(set(lows)) == len(lows) if are_rolls else reading.settings.columns == "joined"
    if pairs[1:] and not are_rolls and reading.settings.columns == "auto":
        reading.say(results.AS_TABLES, option="columns=joined")
    if pairs[1:] and is_one:
        yield table("", keys[0], [it for pair in pairs for it in reading.entries(*pair)])
        return
    for number, (key, texts) in enumerate(pairs, 1):
        if are_rolls and results.are_tables(reading, texts):
            for count, text in enumerate(texts, 1):
                entries = reading.entries(key, [text])
                yield _rolled(reading, text.header or str(count), key, entries, is_column=True)
        elif pairs[1:]:
            title = (key.title or texts[0].title).place() or texts[0].header * (not texts[0].role)
            yield table(title or str(number), key, reading.entries(key, texts))
        else:
            yield table("", key, reading.entries(key, texts))


def _weighted(
    is_deck: bool, reading: Reading, part: str, key: Column, entries: list[Entry]
) -> RollTable:
    table, texts = reading.table(part), entries[0].columns
    _check_chances(reading, table.name, key.header, entries)
    weights = totals.read_weights([it.key for it in entries], whole=is_deck)
    room = [bool(it.key or it.texts[0]) for it in entries]
    what = "a number of cards" if is_deck else "a weight"
    rows = reading.rows(entries, [it is not None for it in weights], room, what)
    table.rows = rows_by_weight(
        [(results.joined(it.columns, it.texts), weights[n] or 0) for n, it in rows.items()]
    )
    table.weighted, table.deck = True, is_deck
    reading.say_rows(BLANK, [it.key for n, it in rows.items() if weights[n] and not any(it.texts)])
    header, is_auto = key.header.lower(), reading.settings.numbers == "auto"
    if header == "weight" and is_auto and any(it.is_numeric or it.has_amounts for it in texts):
        reading.say(AS_WEIGHTS, f"{reading.name}, column {key.header}", "numbers=cards")
    # A page may list goods with their loads.
    may_be_load = header in ("weight", "quantity", "qty") and not results.is_led(texts)
    table.is_aside = reading.grid.in_document and may_be_load
    is_guess = is_auto and key.role not in cells.NUMBERS
    table.doubtful = is_guess or (table.is_aside and len(texts) > 2)
    return table


def _check_chances(reading: Reading, name: str, header: str, entries: list[Entry]) -> None:
    """Remark on chances, such as 20%, 0.2 or 1 in 5, that do not add up to certainty."""
    column = [entries[0].key, *(b.key for a, b in pairwise(entries) if not a.is_merged_with(b))]
    figures = [float(cells.weight(it) or 0) for it in column]
    percents = [it for it in column if it.endswith("%")]
    are_parts = not percents and 0 < max(figures) < 1 and not header.lower().startswith("weight")
    whole = sum(figures) * (100 if are_parts else 1)
    if abs(whole - 100) > 1 and (percents or are_parts or re.search("(?i)%|percent", header)):
        reading.say(NOT_100, f"{name} ({whole:g}%)")
        others = [it for it in column if cells.weight(it) and it[-1] != "%"]
        for cell in min(others, percents, key=len):
            cell.refuse(
                f"{quoted(cell)} does not fit: its column has percentages and other numbers"
            )


def _rolled(
    reading: Reading, part: str, key: Column, entries: list[Entry], *, is_column: bool = False
) -> RollTable:
    table, texts = reading.table(part), entries[0].columns
    table.subject = next((it.header for it in texts if not it.role), "")
    table.dice = cells.header_dice(key.header) or reading.dice
    column = [it.key for it in entries]
    if are_separate := any(";" in it and cells.separate_ranges(it) for it in column):
        ranges, table.dice = totals.read_separate_dice(column, key.header)
        reading.say(SEPARATE_DICE, f"{table.name} ({table.dice})")
    else:
        ranges = totals.read_totals(column, reading.grid.place, reading.remarks)
    room = totals.room_among(ranges, table.dice or reading.settings.dice)
    if room[0] and (table.dice or not cells.count_down(key.ranges)):
        _doubt_heading(reading, table.dice)
    room = [it or key.has_one_end for it in room]
    # Without dice, nothing shows that the last row is the last.
    what = totals.A_TOTAL + _NAME_DICE * (room[-1] and not (table.dice or ranges[-1]))
    rows = reading.rows(entries, list(map(bool, ranges)), room, what)
    has_gaps = is_column and not results.are_marks(texts)
    for index, entry in rows.items():
        result = results.joined(entry.columns, entry.texts)
        if not has_gaps or result != Result():
            table.rows += [Row(low, high, result) for low, high in ranges[index]]
    reading.say_rows(BLANK, [it.key for it in rows.values() if not (is_column or any(it.texts))])
    is_told = bool(table.dice)
    if is_column:
        table.hints = (*dice_in(part), *table.hints)
    if not are_separate:
        reading.settle_dice(table, key.header)
    if has_gaps and not (table.dice or reading.settings.dice):
        # A shorter column may have a smaller die, but several dice are those of all columns.
        every = [it for own in ranges for it in own if OPEN not in map(abs, it)]
        if len(table.rows) < len(every) and not inferred(every).startswith("1d"):
            table.dice = inferred(every)
    is_other = bool(key.header) and key.role not in ("rolls", "index", "text")
    is_named = key.role == "rolls" or ((is_told or table.dice) and not is_other)
    table.is_aside = reading.grid.in_document and not is_named
    table.doubtful = reading.grid.in_document and is_other and not (table.dice or part)
    return table


def _doubt_heading(reading: Reading, dice: str) -> None:
    """The first totals have no row, so what was taken for a heading may be that row, mistyped."""
    block, settings = reading.block, reading.settings
    guess = block.guess
    if reading.dice not in ("", dice):
        guess = guess or next(filter(None, block.header), EMPTY)
    is_title = guess[:1].isalpha() and dice_in(guess)
    if guess and not (is_title or settings.header == "yes" or settings.is_expansion):
        advice = "If it is a header or a title, give --option header=yes"
        guess.refuse(f"{quoted(guess)} is not {totals.A_TOTAL}. {advice}")
        block.guess = guess
