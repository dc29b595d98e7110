"""CSV, TSV and plain text."""

import contextlib
import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import TypeAlias

from eventcore import InputError
from eventcore_tables import limits
from eventcore_tables.files import Source
from eventcore_tables.formats.sheets import Sheet
from eventcore_tables.layouts import cells, pasted
from eventcore_tables.layouts.account import OUTSIDE
from eventcore_tables.layouts.grid import Grid
from eventcore_tables.options import SEPARATORS

Rows: TypeAlias = Iterator[tuple[int, list[str]]]

_RULER = re.compile(r"^ *[+=-]{3}[ +=-]*$", re.MULTILINE)
_BOX_LINE = re.compile(r"^ *[\u2500-\u257f]+ *$", re.MULTILINE)
_FENCE = re.compile(r"\A\s*```\w*$|^```\s*\Z", re.MULTILINE)
_CLOSES_CELL = re.compile(r'[^"]*[^"\d]"')
_NO_DELIMITER = "\x1f"
_SAMPLE = 200


def read(source: Source, text: str, separator: str) -> Grid:
    """Return the grid of a file. Text without a separator has one column."""
    stated = re.match(r"sep=(.)\n", text)
    if stated:
        text = text[stated.end() - 1 :]
    text = _FENCE.sub("", text)
    if source.suffix == ".txt":
        text = _RULER.sub("", re.sub("[│┃║]", "|", _BOX_LINE.sub("", text)))
    if separator != "auto":
        delimiter = SEPARATORS.get(separator)
    else:
        delimiter = stated[1] if stated and stated[1] in ",;|\t" else _delimiter(source, text)
    sheet = Sheet(source.name, limits.Budget(source.name))
    is_quoted = source.suffix == ".csv" and separator != "none"
    if delimiter or (is_quoted and re.search(r'^"', text, re.MULTILINE)):
        rows = _without_overflow(_rows(sheet, text, delimiter or _NO_DELIMITER), delimiter)
    else:
        rows = enumerate(([it] for it in pasted.folded(text.split("\n"))), 1)
    lines = sheet.lines(((n, dict(enumerate(row))) for n, row in rows), has_markup=True)
    return Grid(
        source.stem,
        source.name,
        lines,
        sheet.gaps,
        aliases=(source.stem,),
        remarks=sheet.remarks,
        is_untitled=True,
    )


def _reader(text: str, delimiter: str, *, quotes: bool = True) -> Iterator[list[str]]:
    quote = '"' if quotes else "\0"
    return csv.reader(
        io.StringIO(text), delimiter=delimiter, skipinitialspace=True, quotechar=quote
    )


def _widths(text: str, delimiter: str) -> set[int]:
    """Return the lengths of the rows, or none if the text is not valid CSV."""
    rows = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        return {len(it) for it in rows if it}
    except csv.Error:
        return set()


def _with_quoting(text: str, delimiter: str) -> tuple[str, bool]:
    """Return the text to read, and whether quotation marks enclose its cells."""
    mended = _with_dittos_quoted(text, delimiter)
    # Two ditto marks also make valid CSV, in which they enclose one cell.
    widths = {it: len(_widths(it, delimiter)) for it in dict.fromkeys((mended, text))}
    if valid := [it for it in widths if widths[it]]:
        return min(valid, key=lambda it: widths[it] > 1), True
    # Hand-written lines such as: 1<tab>"Halt!" cries a guard. Their quotes are text.
    if re.search(rf'(?:^|{re.escape(delimiter)}) ?"[^"\n]*" *[^"\s{delimiter}]', text, re.M):
        return text, False
    return mended, True


def _rows(sheet: Sheet, text: str, delimiter: str) -> Rows:
    number, (text, quotes) = 0, _with_quoting(text, delimiter)
    try:
        for number, row in enumerate(_reader(f"{text}\n\1", delimiter, quotes=quotes), 1):
            if row and row[-1].endswith("\n\1"):
                raise InputError(f"{sheet.place}, row {number}: a quotation mark is never closed.")
            if row and row[0].startswith(("# ", "//")) and not row[1:]:
                sheet.note(OUTSIDE, number, row[0])
            elif row != ["\1"]:
                yield number, row
    except csv.Error as error:
        raise InputError(f"{sheet.place}, row {number + 1} is not CSV: {error}.") from error


def _with_dittos_quoted(text: str, delimiter: str) -> str:
    """Quote each cell that is a lone quotation mark, unless those open or close real cells."""
    edge = f"[^{delimiter}\n]"
    mended, count = re.subn(rf'(?<!{edge}) ?" ?(?!{edge})', '""""', text)
    above: list[str] = []
    reader = csv.reader(io.StringIO(mended), delimiter=delimiter, skipinitialspace=True)
    with contextlib.suppress(csv.Error):
        for row in reader if count else ():
            is_misplaced = len(row) > len(above) or not (row[1:] or delimiter == _NO_DELIMITER)
            if ('"' in row and is_misplaced) or any(map(_CLOSES_CELL.fullmatch, row)):
                return text
            count, above = count - row.count('"'), row
    return text if count > 0 else mended


def _without_overflow(rows: Rows, delimiter: str | None) -> Rows:
    """Keep a text whole whose commas were typed without quotes, and so go past the header."""
    width = 0
    for number, row in rows:
        if row[1:] and not cells.ranges(row[0]) and cells.role(row[0]) in cells.NUMBERS:
            width = len(row) if cells.role(row[-1]) == "text" else 0
        if delimiter in (",", ";") and 0 < width < len(row) and cells.is_number(row[0]):
            row[width - 1 :] = [f"{delimiter} ".join(filter(None, row[width - 1 :]))]
        elif not any(row):
            width = 0
        yield number, row


def _delimiter(source: Source, text: str) -> str | None:
    """Return the separator that gives a column of numbers, or else rows of equal length.

    `csv.Sniffer` takes letters and spaces for separators in files such as these.
    """
    scores = {}
    for delimiter in "\t|;,":
        try:
            rows = list(islice(filter(any, _reader(text, delimiter)), _SAMPLE))
        except csv.Error:
            continue
        split = [[it.strip() for it in row] for row in rows if len(row) > 1]
        if not split:
            continue
        numbered = sum(any(map(cells.is_number, it)) for it in split)
        headed = any(sum(map(bool, map(cells.role, it))) > 1 for it in split[:5])
        even = Counter(map(len, split)).most_common(1)[0][1]
        is_table = 2 * numbered >= len(rows) or (headed and 2 * len(split) >= len(rows))
        is_even = even >= max(len(rows) - 2, 0.7 * len(rows))
        # Rows may lack their last cells. In a list of sentences, a space follows each comma.
        is_tight = 2 * text.count(f"{delimiter} ", 0, 20_000) < text.count(delimiter, 0, 20_000)
        is_headed = any(len(it) == max(map(len, split)) for it in rows[:2])
        is_even = is_even or (is_headed and len(split) > 1 and (is_tight or headed))
        if is_table or (is_even and (source.suffix != ".txt" or delimiter == "\t")):
            scores[delimiter] = (is_table, delimiter == "\t" or headed, numbered, even)
    return max(scores, key=scores.__getitem__, default=None)
