"""Dividing a grid into blocks that each have one title and one header."""

from collections.abc import Iterator
from itertools import pairwise

import attrs

from eventcore_tables.layouts import cells
from eventcore_tables.layouts.account import EMPTY, Cell, Line, named, remade
from eventcore_tables.layouts.grid import Block, Grid
from eventcore_tables.options import Settings


def blocks_of(grid: Grid, lines: list[Line], settings: Settings) -> list[Block]:
    """Return the tables that have numbers, or else one list."""
    step = min((b.number - a.number for a, b in pairwise(lines)), default=1)
    if step > 1:  # An empty row after every row sets nothing apart.
        lines = [Line(it.number // step, it.cells) for it in lines]
    wide = [it.has_number for it in lines if it.filled[1:] and not _is_header(it)]
    wanted = {"rolls"} if grid.in_document else cells.NUMBERS
    are_most = 2 * sum(wide) >= max(len(wide) - 1, len(lines) / 2 - 3)
    if any(wide) and (are_most or any(wanted & _roles(it) and _is_header(it) for it in lines)):
        return [part for it in _numbered(grid, lines, settings) for part in _by_name(it, grid)]
    return [as_list(grid, lines, settings)]


def _roles(line: Line) -> set[cells.Role]:
    return set(map(cells.role, line.filled))


def _is_header(line: Line) -> bool:
    """A header may have numbers in it, as "d6, 1, 2, 3" has. "1d6, 5" is a result and a weight."""
    first, *others = line.filled
    if line.has_number and (first.ranges or (len(others) == 1 and others[0].is_number)):
        return False
    if others and cells.role(first) == "rolls":
        return True
    is_wide = others or not line.cells[0] or cells.role(first) in cells.NUMBERS
    is_named = (cells.role(it) and not it[0].isdecimal() for it in line.filled)
    return bool(is_wide) and not line.has_number and any(is_named)


def _numbered(grid: Grid, lines: list[Line], settings: Settings) -> Iterator[Block]:
    """What stands between a block's rows, or right below them, is in the block."""
    block: Block | None = None
    words: list[Line] = []
    for line in lines:
        if _is_header(line) or not line.has_number:
            words.append(line)
            continue
        if block and not _starts_anew(block, words, line, settings):
            named(c for it in words if it.cells == block.header for c in it.filled)  # A new page.
            block.lines += [it for it in words if it.cells != block.header]
        else:
            if block:
                tail = _right_below(block, words)
                if words and tail == words:  # No empty row ends the table, but a heading does.
                    tail = tail[: -2 if words[-1].filled[1:] else -1]
                block.lines += tail
                words = words[len(tail) :]
                yield block
            block = _headed(grid, words, line, settings)
        block.lines.append(line)
        words = []
    assert block
    block.lines += _right_below(block, words)
    yield block


def _right_below(block: Block, words: list[Line]) -> list[Line]:
    return [it for n, it in enumerate(words, 1) if it.number <= block.lines[-1].number + n]


def _starts_anew(block: Block, words: list[Line], line: Line, settings: Settings) -> bool:
    """Whether a row begins another table: after a title or header, or where totals start again."""
    above = block.lines[-1]
    is_apart = line.number > above.number + len(words) + 1
    if not (words or is_apart):
        return False
    roles = [cells.role(it) for it in block.header]
    headers = [it for it in words if _is_header(it) and it.filled[1:]]
    is_titled = bool(words) and (is_apart or not words[0].filled[1:])
    is_sure = any(
        cells.NUMBERS & _roles(it) and all(_roles(it)) and it.cells != block.header
        for it in headers
    )
    key = roles.index("rolls") if "rolls" in roles else above.cells.index(above.filled[0])
    are_weights = cells.NUMBERS & {*roles} or settings.numbers in ("weights", "cards")
    before, now = above.cells[key].ranges, line.cells[key].ranges
    if not (before and now) or (are_weights and "rolls" not in roles) or roles[0] == "table":
        # "1d6" may be a mistyped weight, but "d6" is hardly one.
        has_dice = any(c[0].isalpha() and cells.header_dice(c) for it in headers for c in it.filled)
        is_headed = bool(headers) and (is_titled or is_sure or has_dice)
        return is_headed or (not any(roles) and bool(headers or (words and is_apart)))
    lows = (it[0] for row in block.lines for it in row.cells[key].ranges)
    first, last, low = next(lows), before[0][0], now[0][0] or 100 * (before[-1][1] == 99)
    if not words:
        return low == first != last
    if low != first and (low == before[-1][1] + 1 or (first >= last == now[-1][1] + 1)):
        return is_sure or (is_titled and any(it.cells != block.header for it in headers))
    is_again = low == first or (low - last) * (last - first) < 0
    if headers:
        return is_titled or is_sure or (is_again and (low == first or low in lows))
    return is_again and (
        not any(roles) or (is_titled and (is_apart or low == first or low in lows))
    )


def _headed(grid: Grid, words: list[Line], first_row: Line, settings: Settings) -> Block:
    """Start a block with the title and the header that stand above its first row."""
    block = Block(EMPTY, [EMPTY] * len(first_row.cells), [])
    headers = [
        n for n, it in enumerate(words) if _is_header(it) and (it.filled[1:] or it is words[-1])
    ]
    # The first that names the numbers wins, since a mistyped first row may look like another.
    sure = [n for n in headers if cells.NUMBERS & _roles(words[n])]
    at = (sure[:1] or headers[-1:] or [len(words) - 1])[0]
    while not headers and at > 0 and words[at - 1].number + 1 == words[at].number:
        if not len(words[at - 1].filled) >= len(words[at].filled) > 1:
            break
        at -= 1
    is_told = bool(headers or (grid.has_header and not at) or settings.header == "yes")
    if words and words[at].filled[1:] and not is_told and settings.header == "no":
        words, block.lines = words[:at], words[at:]
    elif headers or (words and words[at].filled[1:]):
        words, block.header, block.lines = words[:at], words[at].cells, words[at + 1 :]
        block.guess = EMPTY if is_told else next(filter(None, block.header))
        if block.lines and _divides(block.lines[0], block.header):
            lower = block.lines.pop(0).cells
            named(block.header)
            block.header = [_below(*it) for it in zip(block.header, lower, strict=True)]
        if words and words[-1].filled[1:]:
            block.titles = words.pop().cells
    titles = [it for it in words if not it.filled[1:]]
    block.notes = [it.filled[0] for it in titles[-3:]]
    # An empty row separates the title from a note that belongs to nothing.
    firsts = [*titles[:1], *(b for a, b in pairwise(titles) if b.number > a.number + 1)]
    for line in firsts[-1:]:
        block.title = line.filled[0]
        if not any(block.header) and line.number + len(titles) > first_row.number - 1:
            block.guess = titles[-1].filled[0]
    return block


def _divides(lower: Line, header: list[Cell]) -> bool:
    """Whether a row is a header's second level, as "Spring, Summer" is below a wide "Season"."""
    pairs = zip(lower.cells[1:], header[1:], header, strict=False)
    is_wide = any(it and (not above or above is left) for it, above, left in pairs)
    is_header = lower.cells[0] in ("", header[0]) or cells.role(lower.cells[0]) == "from"
    return is_wide and len(lower.filled) > 1 and is_header


def _below(upper: Cell, lower: Cell) -> Cell:
    """Return a column's header, of two levels. "From" and "To" keep the words above them."""
    is_end = upper and upper != lower and cells.role(lower) in ("from", "to")
    return remade(f"{lower} ({upper})", lower) if is_end else lower or upper


def as_list(grid: Grid, lines: list[Line], settings: Settings) -> Block:
    """Return the block of rows that have no numbers."""
    is_merged = len(lines[0].filled) == 1 < sum(map(bool, lines[0].cells))
    count = _title_rows(lines) if grid.has_header is None or is_merged else 0
    title, first, guess = lines[0].filled[0] if count else EMPTY, lines[count], EMPTY
    has_header = settings.header == "yes" if settings.header != "auto" else grid.has_header
    if has_header is None:
        is_named = any(_roles(first)) or first.cells[0].lower() == (title or grid.name).lower()
        has_header = is_named or len(first.cells) > 1
        guess = EMPTY if is_named else first.filled[0] if has_header or not title else title
    header = first.cells if has_header else [EMPTY] * len(first.cells)
    return Block(title, header, lines[count + has_header :], is_list=True, guess=guess)


def _title_rows(lines: list[Line]) -> int:
    """Count the rows above a list's header, or a first row that an empty one sets apart."""
    for count, line in enumerate(lines[:5]):
        if len(line.filled) > 1 or cells.role(line.filled[0]) == "text":
            return count if len(line.filled) > 1 or count < min(3, len(lines) - 2) else 0
    numbers = [it.number for it in lines[:3]]
    return int(len(numbers) == 3 and numbers[0] + 1 < numbers[1] == numbers[2] - 1)


def _by_name(block: Block, grid: Grid) -> list[Block]:
    """Split a block whose first column says which table each row is in."""
    is_named = cells.role(block.header[0]) == "table"
    if len(block.header) < 3 or not (is_named or _groups_rows(block)):
        return [block]
    parts: dict[str, Block] = {}
    heading, title = block.header[0].place(), block.title
    for line in block.lines:
        first, *others = line.cells
        if first and is_named:
            title = first
        elif first:
            part = f"{heading} {first}" if first.is_number else first
            title = remade(grid.name_of_part(block.title.place() or grid.name, part), first)
        empty = attrs.evolve(block, title=title, header=block.header[1:], lines=[], titles=[])
        parts.setdefault(title.place(), empty).lines += [Line(line.number, others)] * any(others)
    return [it for it in parts.values() if it.lines]


def _groups_rows(block: Block) -> bool:
    """Whether the rolls in the second column start again wherever the first column changes."""
    if cells.role(block.header[0]) or cells.role(block.header[1]) != "rolls":
        return False
    groups: list[tuple[str, list[int]]] = []
    for name, key, *_ in (it.cells for it in block.lines):
        if not groups or name not in ("", groups[-1][0]):
            groups.append((name, []))
        groups[-1][1].extend(low for low, _ in key.ranges[:1])
    return len(block.lines) > len(groups) > 1 == len({it[0] for _, it in groups if it})
