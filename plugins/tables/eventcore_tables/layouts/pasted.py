"""Lines of text, as pasted from a web page: titles, and rows that start with their totals."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

import attrs

from eventcore_tables.layouts import cells, shapes
from eventcore_tables.layouts.account import EMPTY, Cell, Line, remade
from eventcore_tables.layouts.blocks import as_list
from eventcore_tables.layouts.grid import Block, Grid
from eventcore_tables.layouts.totals import room_among
from eventcore_tables.names import names_dice
from eventcore_tables.notation import totals_of
from eventcore_tables.options import Settings
from eventcore_tables.phrases import title_dice

_DASH = "[-\u2010-\u2015\u2212\u301c\uff5e]"
_TOTAL = r"[-\u2212]?\d{1,6}"
_ROW = re.compile(
    rf"(?:[-*•] )?(?P<key>[<>≤≥]?{_TOTAL}(?: ?{_DASH} ?{_TOTAL}(?![^\s.:)—\uff1a])"
    rf"|(?:(?:, ?| & )\d{{1,6}})+(?=[\s.:)])| to {_TOTAL}(?=[\s.:)])"
    r"|\+| or (?:less|lower|more|higher))?)"
    rf"(?:(?: ?\.){{4,}} *|[.:)]?(?:\s+(?:(?:{_DASH}|[:|=])\s+)?|$)"
    rf"|\uff1a|[.:)](?=[^\d.])|{_DASH}(?=[A-Z]))(?P<text>.*)",
    re.DOTALL,
)
# Other ways to write a row's totals: "(1-3)", "[1-3]", "On a 1-3:" and "01-30%".
_WRAPPED = re.compile(
    rf"(?:[(\[]|on an? (?:roll of )?|(?=\d+{_DASH}\d+%))"
    rf"(?P<key>\d{{1,4}}(?: ?{_DASH} ?\d{{1,4}})?)[)\]:%]:? (?P<text>.*)",
    re.IGNORECASE | re.DOTALL,
)
_DASHED = re.compile(rf"(?P<key>\d{{1,4}}) {_DASH} (?!\d+(?: {_DASH}|[.:)]) )(?P<text>.+)")
_PERCENT = r"\d{1,3}(?:\.\d+)? ?%"
_SHARES = (
    re.compile(rf"(?:[-*•] )?(?P<key>{_PERCENT}|\d{{1,3}} ?[x×]):? +(?:[-–] )?(?P<text>.+)"),
    re.compile(rf"(?:[-*•] )?(?P<text>.{{0,200}}\S)(?: \(| [-–] |: )(?P<key>{_PERCENT})\)?"),
)
_BULLET = re.compile(r"^[-*•]\s+")
# Two spaces end a cell, unless they follow a sentence.
_CELL = re.compile(r"\S+(?: \S+|(?<=[.!?])  \S+)*")
_LATER_KEY = re.compile(rf"\s(?P<key>\d{{1,6}}(?:{_DASH}\d{{1,6}})?)[.:)]?\s")
_MOST_COLUMNS = 20


def split(grid: Grid, settings: Settings) -> Iterator[Block]:
    """Return the blocks of a grid of one column."""
    lines = [it for line in grid.lines for it in line.cells if it[:3] != "###" or names_dice(it)]
    dice = title_dice(*lines[:2], grid.title)
    found = _rows_in(lines)
    runs = _runs(lines, found, dice)
    for form in _SHARES[: 1 if runs else 2]:
        shares = [form.fullmatch(it) for it in lines]
        if dice in ("", "1d100") and 2 * sum(map(bool, shares)) >= max(len(lines), 4):
            yield _shares(lines, shares)
            return
    aligned = _in_columns(lines)
    roles = {cells.role(cell) for it in aligned[:3] for cell in it}
    if aligned and (not runs or (roles & {"weights", "cards"} and "rolls" not in roles)):
        rows = [Line(it.row, _cut(it, row)) for it, row in zip(lines, aligned, strict=True)]
        yield from shapes.blocks(attrs.evolve(grid, lines=rows), settings)
        return
    end = 0
    for run, following in zip(runs, [*runs[1:], None], strict=False):
        above = lines[end : min(run)]
        # The lines right below the last row still belong to it, but not the next table's title.
        end, limit = max(run) + 1, min(following) - 1 if following else len(lines)
        while end < limit and _adjoin(lines, end):
            if names_dice(lines[end]) and _adjoin(lines, end + 1):
                break
            end += 1
        keyed = [(lines[n], found[n] if n in run else None) for n in range(min(run), end)]
        block = _numbered(grid, above, keyed)
        yield from _lists(grid, above, settings, titled_only=True)
        yield block
    yield from _lists(grid, lines[end:], settings, titled_only=bool(runs))


def with_sub_tables(lines: list[str]) -> Iterator[list[str]]:
    """Return each line alone, or with the indented table below it if it is a row that has one."""
    found = [_ROW.fullmatch(it.strip()) for it in lines]
    keys = [*(it and next(iter(cells.ranges(it["key"])), None) for it in found), None, None]
    depths = [len(it.expandtabs()) - len(it.expandtabs().lstrip()) for it in lines]
    index, last = 0, None
    while index < len(lines):
        end, key = index + 1, keys[index]
        # Its totals start again. Those of a column that is aligned to the right go on.
        if key and (first := keys[end]) and first[0] <= max(key[1], 2):
            while end < len(lines) and lines[end].strip() and depths[end] > depths[index] + 1:
                end += 1
        inner = [*filter(None, keys[index + 1 : end])]
        pairs = ((last, key), (key, keys[end] or keys[end + 1]))
        is_row = any(a and b and b[0] == a[1] + 1 for a, b in pairs)  # Unlike "100 names".
        if is_row and inner[1:] and inner[0] < inner[1]:
            yield lines[index:end]
        else:
            yield from ([it] for it in lines[index:end])
        index, last = end, key or last


def folded(lines: list[str]) -> Iterator[str]:
    """Return the lines. An indented table becomes the text of its row, as in a nested list."""
    return ("\n".join(map(str.strip, it)) for it in with_sub_tables(lines))


def _rows_in(lines: list[Cell]) -> list[re.Match[str] | None]:
    """Return the totals and the text of each line that may start a row."""
    is_wrapped = 2 * sum(bool(_WRAPPED.match(it)) for it in lines) >= len(lines) - 1
    found = [(is_wrapped and _WRAPPED.match(it)) or _ROW.fullmatch(it) for it in lines]
    # Among "1 - Rain" and "3 - Fog", the line "2 - 4 wolves" has no range.
    dashed = [it and _DASHED.fullmatch(it.string) for it in found]
    keys = [int(it["key"]) for it in dashed if it]
    count_up = len(keys) == sum(map(bool, found)) and all(
        b in (a + 1, 1) for a, b in pairwise(keys)
    )
    return dashed if count_up and keys[2:] else found


def _cut(line: Cell, texts: Sequence[str]) -> list[Cell]:
    return [remade(it, line) for it in texts]


def _shares(lines: list[Cell], found: list[re.Match[str] | None]) -> Block:
    """Return the block of lines like "25% Rain" or "3x Raid"."""
    pairs = zip(lines, found, strict=True)
    rows = [
        Line(line.row, _cut(line, it.group("key", "text") if it else ["", line]))
        for line, it in pairs
    ]
    is_chance = next(filter(None, found))["key"].endswith("%")
    title = EMPTY if found[0] else rows.pop(0).cells[1]
    return Block(title, [Cell("Chance" if is_chance else "Cards"), EMPTY], rows)


def _numbered(
    grid: Grid, above: list[Cell], lines: list[tuple[Cell, re.Match[str] | None]]
) -> Block:
    """Return the block of one run of rows. Its title and header are taken from `above`."""
    rows = [it for _, it in lines if it]
    spaced = [it["text"].rjust(it.end()) for it in rows]
    if above[1:] and above[-1].row + 1 == lines[0][0].row and not _is_heading(above[-1]):
        top = max(cells.ranges(it["key"])[-1][1] for it in rows)
        dice = title_dice(above[-2], grid.title, f"d{top}")
        if room_among([cells.ranges(it["key"]) for it in rows], dice)[0]:
            lines = [(above.pop(), None), *lines]  # It may be a mistyped first row.
    word, _, rest = above[-1].partition(" ") if above else ("", "", "")
    headed = _in_columns([rest.rjust(len(above[-1])), *spaced]) if cells.role(word) else []
    header = [Cell("Roll")]
    if headed and all(headed[0]) and _in_columns(spaced):
        header, texts = _cut(above.pop(), [word, *headed[0]]), headed[1:]
    else:
        if above[1:] and cells.role(word) and (cells.role(rest) or not rest):
            header = _cut(above.pop(), [word, rest])  # Such as "d20 Result", below a title.
        texts = _unfolded(rows, title_dice(header[0], *above[:-3:-1], grid.title))
        header = [header[0], EMPTY] * (len(texts[0]) // 2 + 1) if texts else header
        texts = texts or _in_columns(spaced) or [[it] for it in spaced]
    parts, blank = iter(texts), [""] * len(texts[0])
    cut = (_cut(line, [it["key"], *next(parts)] if it else [*blank, line]) for line, it in lines)
    is_further = above[1:] and names_dice(above[-2]) and not names_dice(above[-1])
    title = above.pop(-2 if is_further else -1) if above else EMPTY
    return Block(
        title,
        [*header, *[EMPTY] * len(blank)][: len(blank) + 1],
        [Line(*it) for it in enumerate(cut)],
        guess=title if title.row + 1 == lines[0][0].row else EMPTY,
        notes=above[-2:],
    )


def _is_heading(line: str) -> bool:
    return line[0].isalpha() and bool(names_dice(line) or cells.role(line.split()[0]))


def _unfolded(rows: list[re.Match[str]], dice: str) -> list[list[str]]:
    """Return more cells for each row if the table goes on to the right, as in "1 Al   3 Cy"."""
    texts, top = [[it["text"]] for it in rows], totals_of(dice)[-1] if dice else 0
    high = cells.ranges(rows[-1]["key"])[-1][1]
    while True:
        split = []
        for *_, text in texts:
            # After a single space the number may be part of the text, unless the dice need it.
            found = (
                it
                for it in _LATER_KEY.finditer(text)
                if (cells.ranges(it["key"])[0][0] or 100) == high + 1
                and (high < top or text[it.start() - 1] == " ")
            )
            if not (later := next(found, None)):
                break
            high = cells.ranges(later["key"])[0][1]
            split.append([text[: later.start()], later["key"], text[later.end() :]])
        if len(split) < 2 or (high not in (0, top) and len(split) < len(rows) - 1):
            return texts if texts[0][1:] else []
        texts = [
            [*it[:-1], *split[n]] if n < len(split) else [*it, "", ""] for n, it in enumerate(texts)
        ]


def _in_columns(lines: Sequence[str]) -> list[list[str]]:
    """Split lines into columns if most are aligned with spaces. Otherwise return none."""
    found = [list(_CELL.finditer(it)) for it in lines]
    wide = [it for it in found if it[1:]]
    starts = [it.start() for it in max(wide, key=len, default=[])]
    is_odd = len(starts) > _MOST_COLUMNS or any("\n" in it for it in lines)
    if is_odd or len(wide) < max(2, 0.6 * len(lines)):
        return []
    rows, has_keys = [], 2 * sum(cells.is_number(it[0][0]) for it in wide) > len(wide)
    for parts in found:
        # A line has lost its indentation, but words do not belong in a column of numbers.
        is_late = has_keys and 0 < len(parts) < len(starts) and not cells.is_number(parts[0][0])
        row, column = [""] * len(starts), -1 + is_late
        for count, part in enumerate(parts):
            # A row with fewer cells has each in the nearest column that leaves room for the rest.
            free = range(column + 1, len(starts) - len(parts) + count + 1)
            column = min((abs(starts[it] - part.start()), it) for it in free)[1]
            row[column] = part[0]
        rows.append(row)
    return rows


def _adjoin(lines: list[Cell], index: int) -> bool:
    return 0 < index < len(lines) and lines[index].row == lines[index - 1].row + 1


def _runs(
    lines: list[Cell], found: list[re.Match[str] | None], dice: str
) -> list[dict[int, cells.Range]]:
    """Return for each table the totals of the lines that start its rows, by index."""
    keys = ((n, cells.ranges(it["key"])) for n, it in enumerate(found) if it)
    numbered = [(n, (it[0][0], it[-1][1])) for n, it in keys if it]
    runs = [numbered[:1]]
    for (index, (low, high)), following in zip(numbered[1:], [*numbered[2:], None], strict=False):
        (_, (first, _)), (last_index, (last_low, last_high)) = runs[-1][0], runs[-1][-1]
        after = following[1][0] if following else None
        is_within = last_low <= low <= last_high and index == last_index + 1
        if after == last_high + 1 and low not in (after, last_high) and not is_within:
            continue  # A row's second line that happens to start with a number.
        is_apart = index > last_index + 1 or not _adjoin(lines, index)
        starts_to_fall = last_low == first > high and (
            after is None or after < low or first == high + 1
        )
        if 0 < last_low < first or starts_to_fall:
            starts_again = low >= last_low and is_apart
        else:
            is_top = low == 0 and last_high in (9, 99, 999)
            starts_again = low < last_low and (is_apart or low <= first) and not is_top
        if starts_again:
            runs.append([])
        runs[-1].append((index, (low, high)))
    tables = [dict(it) for it in runs if _is_table([totals for _, totals in it], dice, len(lines))]
    are_rare = 5 * sum(map(len, tables)) < len(lines) and all(len(it) < 6 for it in tables)
    return [] if are_rare else tables


def _is_table(run: list[cells.Range], dice: str, lines: int) -> bool:
    """In a plain list, some lines start with a number too, but those do not count up."""
    totals, has_ranges = totals_of(dice) if dice else (), any(a != b for a, b in run)
    is_whole = has_ranges and run[0][0] == 1 and all(b[0] == a[1] + 1 for a, b in pairwise(run))
    is_list = len(totals) in (lines, lines - 1) and 2 * len(run) < len(totals) + (not has_ranges)
    if not run or (is_list and not (is_whole and run[1:])):
        return False
    steps = sum(abs(b[0] - a[1]) <= 1 or b[1] == a[0] - 1 for a, b in pairwise(run))
    if totals and len(run) >= lines - 2:
        reach = min(run)[0] == totals[0] or max(run)[1] == totals[-1]
        return has_ranges or steps > 0 or (reach and (len(run) < 3 or dice == "1d100"))
    return len(run) > 1 and (has_ranges or 2 * steps >= len(run))


def _lists(
    grid: Grid, lines: list[Cell], settings: Settings, *, titled_only: bool
) -> Iterator[Block]:
    """Return the lists without numbers. Each starts at a title such as "d10 This place is"."""
    items = [Line(it.row, [remade(it[2:], it) if _BULLET.match(it) else it]) for it in lines]
    starts, full = [], 0
    for index, line in enumerate([] if grid.is_list else lines[:-1]):
        if index < full or not (names_dice(line) and title_dice(line)):
            continue
        end = index + 1 + len(totals_of(title_dice(line)))
        is_last = end == len(lines) or (_adjoin(lines, end - 1) and not _adjoin(lines, end))
        fits = is_last or any(map(names_dice, lines[end : end + 1]))
        is_apart, start = index == full or not _adjoin(lines, index), line.lstrip("#* ")[0]
        # "1d6 wolves" is a result, unless it stands apart and six lines follow it.
        if (fits and (is_apart or not start.isdecimal())) or (is_apart and start in "dD"):
            starts.append(index)
            full = end if fits else index + 2
    if not starts and 2 * sum(bool(_BULLET.match(it)) for it in lines) > len(lines):
        plain = [n for n, it in enumerate(lines) if not _BULLET.match(it)]
        starts = plain * all(
            not _adjoin(lines, n) and _BULLET.match("".join(lines[n + 1 : n + 2])) for n in plain
        )
    untitled = items[: starts[0]] if starts else items
    if untitled and not titled_only and (len(untitled) > 3 or not starts):
        yield as_list(grid, untitled, settings)
    for first, end in pairwise([*starts, len(lines)]):
        yield Block(items[first].cells[0], [EMPTY], items[first + 1 : end], is_list=True)
