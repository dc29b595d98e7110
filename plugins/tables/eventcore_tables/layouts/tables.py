"""From a block to its tables: rolled, weighted, or a plain list."""

import re
from collections.abc import Iterator

from eventcore import quoted
from eventcore_tables.layouts import cells, keys, results, totals
from eventcore_tables.layouts.account import EMPTY, Line, named
from eventcore_tables.layouts.columns import Numbers, find_numbers, is_repetition
from eventcore_tables.layouts.keys import Column
from eventcore_tables.layouts.reading import BLANK, Reading
from eventcore_tables.layouts.rolled import rolled
from eventcore_tables.model import Result, RollTable, Row, Unclear, rows_by_weight
from eventcore_tables.notation import first_dice, standard_dice, totals_of

AS_WEIGHTS = "Numbers were read as weights (or give --option numbers=cards, or numbers=rolls)"
AS_ROLLS = "Numbers were read as rolls (or give --option numbers=weights, or numbers=cards)"
AS_END = "Each number was read as the {} end of a range (or give --option gaps=blank)"
NO_HEADER = "The first row was read as a result (if it is a header, give --option header=yes)"
HEADER = "The first row was read as a header (if it is a result, give --option header=no)"
TITLE = "The first line was read as a title, since an empty line follows it"
NOT_100 = "The percentages do not add up to 100, so they were read as proportions"

_NO_RESULTS = "there are numbers, but no column of results."
_SUM = re.compile(r"(grand )?(totals?|sum):?", re.IGNORECASE)
_PROSE = 80


def tables_of(reading: Reading) -> list[RollTable]:
    """Return a block's tables, or raise `Unclear`. Each cell that is understood gets placed."""
    block = reading.block
    if block.lines[1:] and _is_sum(block.lines[-1]):
        named([block.lines.pop()])
    rows = [block.is_list or any(map(cells.is_number, it.cells)) for it in block.lines]
    down = zip(*(it.cells for it in block.lines), strict=True)
    each = zip(block.header, down, block.titles or [EMPTY] * len(block.header), strict=False)
    columns = [Column.of(*it, rows) for it in each if any(it[1])]
    if block.guess and (block.is_list or block.guess is not block.title):
        _say_guess(reading)
    if block.is_list or all(map(_holds_results, columns)):
        tables = list(_listed(reading, columns)) if columns else []
    else:
        tables = _numbered(reading, _with_both_ends(reading, keys.with_plain_keys(columns)))
    for cell in (block.title, *block.header):
        cell.place()
    for table in tables:
        table.remarks += reading.remarks
    return tables


def _is_sum(line: Line) -> bool:
    words = [it for it in line.filled if not cells.is_number(it)]
    return len(words) == 1 and bool(_SUM.fullmatch(words[0])) and not cells.ranges(line.filled[0])


def _holds_results(column: Column) -> bool:
    """Under a header such as "Effect", some results may be numbers."""
    is_mixed = column.role == "text" and not all(map(cells.is_number, column.cells))
    return not column.is_numeric or (is_mixed and not column.looks_like_totals)


def _say_guess(reading: Reading) -> None:
    block = reading.block
    if any(block.header):
        words = quoted(", ".join(filter(None, block.header)))
        reading.say(HEADER, f"{reading.name}, {words}", "header=no")
    elif block.guess is block.title:
        reading.say(TITLE)
    else:
        reading.say(NO_HEADER, f"{reading.name}, {quoted(block.guess)}", "header=yes")


def _with_both_ends(reading: Reading, columns: list[Column]) -> list[Column]:
    """Replace a column that has only the upper or only the lower ends by whole ranges."""
    settings, rolls = reading.settings, [it for it in columns if it.role == "rolls"]
    if rolls[1:] or settings.numbers in ("weights", "cards"):
        return columns
    key = (rolls or [it for it in columns if keys.stated_end(it)] or columns)[0]
    dice = standard_dice(cells.header_dice(key.header) or reading.dice or settings.dice)
    side = keys.stated_end(key)
    may_guess = not side and settings.gaps == "reroll" and not settings.is_expansion
    if may_guess and (side := keys.likely_end(key, dice, reading.place)):
        reading.say(AS_END.format("upper" if side == "to" else "lower"), option="gaps=blank")
    return [keys.with_both_ends(it, side, dice) if side and it is key else it for it in columns]


def _numbered(reading: Reading, columns: list[Column]) -> list[RollTable]:
    settings = reading.settings
    numbers = find_numbers(columns, settings, has_dice=bool(reading.dice or settings.dice))
    key = numbers.columns[0]
    under = f" under {quoted(key.header)}" * bool(key.header)
    # A cell that is no number at all is the first thing to correct.
    if not numbers.meaning and all(map(cells.is_number, key.cells)):
        raise Unclear(
            f"{reading.place}: the numbers{under} may be rolls, weights or counts of cards. Head "
            "their column Roll, Weight or Cards, or give --option numbers=rolls, numbers=weights "
            "or numbers=cards.",
            "numbers=weights",
        )
    if numbers.is_guess or not numbers.meaning:
        topic = AS_WEIGHTS if numbers.meaning == "weights" else AS_ROLLS
        reading.say(topic, reading.name + under, "numbers=cards")
    repeated = [it for it in columns if is_repetition(it, columns, numbers)]
    named(Line(0, list(filter(cells.is_number, it.cells))) for it in repeated)
    columns = [it for it in columns if it not in repeated]
    texts = [it for it in columns if it not in numbers.columns]
    if not texts:
        raise Unclear(f"{reading.place}: {_NO_RESULTS}")
    if numbers.meaning in ("weights", "cards"):
        return [_weighted(reading, it, texts, numbers) for it in numbers.columns]
    return list(rolled(reading, numbers.columns, columns))


def _weighted(reading: Reading, key: Column, texts: list[Column], numbers: Numbers) -> RollTable:
    is_deck, is_one = numbers.meaning == "cards", len(numbers.columns) == 1
    # Where each column of weights is a table, a row need only be in one of them.
    entries = [it for it in reading.entries(key, texts) if is_one or it.key]
    weights = totals.read_weights([it.key for it in entries], whole=is_deck)
    room = [bool(it.key or it.texts[0]) for it in entries]
    what = "a number of cards" if is_deck else "a weight"
    rows = reading.rows(entries, [it is not None for it in weights], room, what)
    table = reading.table("" if is_one else key.header)
    table.rows = rows_by_weight([(it.placed(), weights[n] or 0) for n, it in rows.items()])
    table.weighted, table.deck = True, is_deck
    reading.say_rows(BLANK, [it.key for n, it in rows.items() if weights[n] and not any(it.texts)])
    header, is_auto = key.header.lower(), reading.settings.numbers == "auto"
    if header == "weight" and is_auto and any(it.is_numeric for it in texts):
        reading.say(AS_WEIGHTS, f"{reading.name}, column {key.header}", "numbers=cards")
    if all(it.key.endswith("%") or cells.is_unused(it.key) for it in rows.values()):
        whole = sum(float(cells.weight(it.key) or 0) for it in rows.values())
        if abs(whole - 100) > 1:
            reading.say(NOT_100, f"{table.name} ({whole:g}%)")
    # A page may list goods with their loads.
    is_led = texts[0].header.lower() in ("result", "event")
    table.is_aside = (
        reading.grid.in_document and header in ("weight", "quantity", "qty") and not is_led
    )
    table.doubtful = numbers.is_guess or (table.is_aside and len(texts) > 2)
    return table


def _listed(reading: Reading, columns: list[Column]) -> Iterator[RollTable]:
    """Return tables whose rows have no numbers, and so are equally likely."""
    grid = reading.grid
    if columns[0].role in ("weights", "cards") and columns[0].is_numeric and not columns[1:]:
        raise Unclear(f"{reading.place}: {_NO_RESULTS}")
    for column in columns if columns[1:] and reading.settings.columns == "auto" else ():
        if column.role in cells.NUMBERS and not grid.in_document:
            cell = next(filter(None, column.cells))
            raise Unclear(
                f"{grid.place}, row {cell.row}: the column {column.header} should hold numbers, "
                f"not {quoted(cell)}. To read it as text, give --option columns=joined.",
                "columns=joined",
            )
    separate = reading.are_tables(columns, are_ragged=results.are_ragged(columns))
    for group in [[it] for it in columns] if separate else [columns]:
        rows = zip(*(it.cells for it in group), strict=True)
        used = [it for row in rows if (it := results.joined(group, row)) != Result()]
        table = reading.table(group[0].header if separate else "")
        table.dice = first_dice(group[0].header) or reading.dice
        faces = totals_of(table.dice) if table.dice else ()
        sides = faces if len(faces) == len(used) else range(1, len(used) + 1)
        table.rows = [Row(n, n, it) for n, it in zip(sides, used, strict=True)]
        fits = faces and (not grid.in_document or len(used) >= 0.8 * len(faces))
        is_prose = sum(len(it.text) for it in used) > _PROSE * len(used) or len(used) < 2
        table.weighted, table.is_list, table.is_aside = (
            not faces,
            True,
            grid.in_document and not faces,
        )
        table.doubtful = not (fits or grid.block_id) and (grid.in_document or is_prose)
        yield table
