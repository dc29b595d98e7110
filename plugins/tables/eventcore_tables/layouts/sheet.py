"""From a grid to its tables, with an account of every cell."""

from collections.abc import Iterator
from itertools import pairwise

import attrs

from eventcore import quoted
from eventcore_tables import inline
from eventcore_tables.layouts import account, cells, dittos, pasted, shapes
from eventcore_tables.layouts.grid import Block, Grid
from eventcore_tables.layouts.lists import listed
from eventcore_tables.layouts.numbered import numbered, take_off_sums
from eventcore_tables.layouts.reading import Column, Reading
from eventcore_tables.model import Found, RollTable, Row, Unclear
from eventcore_tables.names import name_in, without_dice
from eventcore_tables.notation import totals_of
from eventcore_tables.options import Settings, for_one
from eventcore_tables.phrases import title_dice

NO_HEADER = "The first row was read as a result (if it is a header, give --option header=yes)"
HEADER = "The first row was read as a header (if it is a result, give --option header=no)"
TITLE = "The first line was read as a title, since an empty line follows it"


def read_sheet(grid: Grid, settings: Settings, stem: str) -> list[Found]:
    """Return the tables of a grid. One that is only one column is read like pasted text."""
    if not grid.lines:
        return list(grid.remarks)
    own = settings.for_table(_names(grid, grid.name, stem), ("numbers", "columns", "header"))
    is_text = len(grid.lines[0].cells) == 1 and not grid.has_header
    parts = list(pasted.split(grid, own)) if is_text else shapes.blocks(grid, own)
    found = [
        it for part in parts for it in _read(grid, part, settings, stem, is_alone=len(parts) == 1)
    ]
    tables = [it for it in found if isinstance(it, RollTable)]
    for table in tables if is_text and grid.in_document and not grid.block_id else ():
        table.doubtful = table.doubtful or table.weighted or not _counts_through(table)
    sure = [it for it in tables if not it.doubtful]
    if len(sure) == 1 and not grid.in_document:
        # Adding a title to a file must not change the id that saves and commands use.
        sure[0].id = grid.name
        sure[0].aliases += grid.aliases
    return [*found, *grid.remarks, *account.left_over(grid.lines, grid.place)]


def _names(grid: Grid, name: str, stem: str) -> tuple[str, ...]:
    """Return what an option may call a table of this grid, most exact first."""
    below = (f"{heading} {name}" for heading in (*grid.headings, stem))
    return (grid.block_id, *below, name, grid.name, stem)


def _read(
    grid: Grid, block: Block, settings: Settings, stem: str, *, is_alone: bool
) -> Iterator[Found]:
    title = inline.plain(block.title)
    name, dice = name_in(title) or grid.name, title_dice(title, grid.title)
    names = _names(grid, name, stem)
    own = settings.for_table(
        [*(it for cell in block.header for it in (f"{name} {cell}", cell)), *names]
    )
    start = f"from {quoted(block.lines[0].filled[0])}" if block.lines else ""
    reading = Reading(grid, block, own, name, dice, dittos.repeat_cells(block, grid.place))
    if block.lines:
        take_off_sums(reading)
    inside = [it for line in block.lines for it in line.filled]
    try:
        tables = _tables(reading)
    except Unclear as problem:
        account.named([block.title, *block.header, *inside])
        is_aside = grid.in_document or (len(block.lines) < 4 and not is_alone)
        is_named = dice or cells.NUMBERS & set(map(cells.role, block.header))
        if is_named or not is_aside or own.all_tables:
            yield Unclear(str(problem), for_one(problem.option, name))
        else:
            yield RollTable(name, grid.place, [], start=start, doubtful=True)
        return
    account.named(it for it in (block.title, *block.header) if not it.problem)
    mistakes = account.mistakes_in([block.guess] * bool(block.guess.problem) + inside, grid.place)
    former = without_dice(title) or grid.former_name or grid.name
    for table in tables:
        table.remarks += reading.remarks
        table.own_name = name_in(title) or grid.name * (not grid.is_untitled)
        table.former_name = table.name.replace(name, former, 1)
        table.mistakes, table.option_names, table.start = mistakes, names, start
        table.doubtful = table.doubtful and not {"numbers", "dice", "columns"} & own.chosen
    if grid.block_id:
        _add_views(reading, tables)
    yield from tables


def _tables(reading: Reading) -> list[RollTable]:
    """Return a block's tables, or raise `Unclear`. Each cell that is understood gets placed."""
    block = reading.block
    rows = [block.is_list or line.has_number for line in block.lines]
    down = zip(*(it.cells for it in block.lines), strict=True)
    each = zip(
        block.header, down, block.titles or [account.EMPTY] * len(block.header), strict=False
    )
    columns = [Column.of(*it, rows) for it in each if any(it[1])]
    if block.guess and any(block.header) and block.guess is not block.title:
        words = quoted(", ".join(filter(None, block.header)))
        reading.say(HEADER, f"{reading.name}, {words}", "header=no")
    elif block.guess and block.guess is not block.title:
        reading.say(NO_HEADER, f"{reading.name}, {quoted(block.guess)}", "header=yes")
    elif block.guess and block.is_list:
        reading.say(TITLE)
    read = listed if block.is_list or all(map(_holds_results, columns)) else numbered
    return list(read(reading, columns)) if columns else []


def _holds_results(column: Column) -> bool:
    """Under a header such as "Effect", some results may be numbers."""
    is_mixed = column.role == "text" and not all(it.is_number for it in column.cells)
    return not column.is_numeric or (is_mixed and not column.looks_like_totals)


def _add_views(reading: Reading, tables: list[RollTable]) -> None:
    """Obsidian's links roll on whole rows, on one column, or with "xy" on all but the first."""
    views = {it.part: it for it in tables}
    for columns in ("joined", "tables") if len(reading.block.header) > 1 else ():
        settings = attrs.evolve(reading.settings, columns=columns)
        other = attrs.evolve(reading, settings=settings, remarks=[])
        views = {it.part: attrs.evolve(it, remarks=other.remarks) for it in _tables(other)} | views
    rows = [it for part, table in views.items() if part for it in table.rows]
    if reading.block.is_list and rows:
        skipped = len(next(it for part, it in views.items() if part).rows)
        cross = [Row(n, n, it.result) for n, it in enumerate(rows[skipped:], 1)]
        views.setdefault(
            "xy",
            attrs.evolve(views[""], name=f"{reading.name}: xy", rows=cross, dice="", weighted=True),
        )
    for table in views.values():
        table.views = views


def _counts_through(table: RollTable) -> bool:
    """Whether numbered lines are a whole table. The items of any list may start with numbers."""
    rows = sorted(table.rows, key=lambda it: it.low)
    firsts = [totals_of(it)[0] for it in filter(None, (table.dice, *table.hints))]
    steps = [b.low == a.high + 1 for a, b in pairwise(rows)]
    starts_right = bool(rows) and (rows[0].low <= 1 or rows[0].low in firsts)
    are_steps = sum(steps) >= max(0.8 * len(steps), 1 if table.dice else 2)
    return (starts_right and are_steps) or bool(table.dice and table.mistakes)
