"""What the formats with rows and columns share: making cells, and merging them."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple, TypeAlias
from unicodedata import normalize

import attrs

from eventcore import quoted
from eventcore_tables import limits
from eventcore_tables.layouts import dittos
from eventcore_tables.layouts.account import EMPTY, Cell, Line
from eventcore_tables.model import Remark, few

Rows: TypeAlias = Iterator[tuple[int, dict[int, str]]]
"""Each row's number, and its texts by column."""

STRUCK = "Text that is struck out was left out"
HIDDEN_ROWS = "Hidden rows were read like the others (delete those that should not come up)"
FAILED_FORMULA = "A spreadsheet's formula has failed, and its error stands as text"

_ERRORS = {"#REF!", "#N/A", "#NAME?", "#VALUE!", "#DIV/0!", "#NUM!", "#NULL!", "#ERROR!", "#SPILL!"}
_HTML = re.compile(
    r"</?(?:a|b|i|u|s|p|br|em|del|strike|strong|sup|span|div|ul|ol|li)(?:\s[^<>]{0,500})?/?>"
    r"|&#?\w{2,8};",
    re.IGNORECASE,
)
_EMPHASIS = re.compile(r"\*\*(?=\S)([^*\n]{1,500})\*\*")
_NO_FORMULA = re.compile(r"((?:^|[;\t\n]) {0,9})'(?=[=+\-@])")


class Span(NamedTuple):
    """The rows and columns that a merged cell covers."""

    top: int
    left: int
    bottom: int
    right: int


@attrs.define
class Sheet:
    """One sheet or table as it is read. Its reader notes here what it meets beside the texts."""

    place: str
    budget: limits.Budget
    merged: list[Span] = attrs.Factory(list)
    gaps: list[int] = attrs.Factory(list)
    _noted: dict[str, list[str]] = attrs.Factory(dict)

    def note(self, topic: str, row: int | None, text: str = "") -> None:
        """Remember a row, or a text in it or between the rows, for a remark."""
        place = "between its cells" if row is None else f"row {row}"
        self._noted.setdefault(topic, []).append(f"{place} {quoted(text) * bool(text)}".strip())

    def strike(self, row: int, texts: Iterable[str]) -> None:
        """Remember the texts that are struck out in a row."""
        for text in filter(None, map(str.strip, texts)):
            self.note(STRUCK, row, text)

    @property
    def remarks(self) -> tuple[Remark, ...]:
        """What was noted."""
        return tuple(Remark(topic, f"{self.place}, {few(it)}") for topic, it in self._noted.items())

    def lines(self, rows: Rows, *, has_markup: bool = False) -> list[Line]:
        """Return the rows, without the empty rows and columns. Stop reading at a limit."""
        kept, used, size = dict[int, dict[int, Cell]](), set[int](), 0
        for number, row in rows:
            characters = sum(map(len, row.values()))
            for text in row.values() if characters > limits.MAX_TEXT else ():
                place = f"{self.place}, row {number}"
                limits.check(len(text), limits.MAX_TEXT, "characters in a cell", place)
            texts = ((n, self._plain(it, number) if has_markup else it) for n, it in row.items())
            if filled := {n: Cell(_usual(text), number) for n, it in texts if (text := it.strip())}:
                above = kept.get(number - 1, {})
                if len(filled) == 1 and (n := min(filled)) in above:
                    wrapped = (kept.get(number - it, {}).get(n, "") for it in (3, 2, 1))
                    if dittos.closes_quote(filled[n], wrapped):
                        above[n] = Cell(above[n] + filled[n], above[n].row)
                        continue
                for n in (
                    n for n in above.keys() & filled.keys() if dittos.MARK.fullmatch(filled[n])
                ):
                    self.budget.spend(characters=len(above[n]))
                    filled[n] = Cell(above[n], number)
                for error in sorted(_ERRORS.intersection(filled.values())):
                    self.note(FAILED_FORMULA, number, error)
                kept[number] = filled
                used.update(filled)
                limits.check(len(kept), limits.MAX_ROWS, "rows", self.place)
                limits.check(len(used), limits.MAX_COLUMNS, "columns", self.place)
            self.budget.spend(cells=len(kept) * len(used) - size, characters=characters)
            size = len(kept) * len(used)
        columns = sorted(used)
        self._merge(kept, columns)
        covered = {it.right for it in self.merged}
        self.gaps = [
            n for n, (a, b) in enumerate(pairwise(columns), 1) if b > a + 1 and b - 1 not in covered
        ]
        return [Line(n, [row.get(it, EMPTY) for it in columns]) for n, row in kept.items()]

    def _merge(self, kept: dict[int, dict[int, Cell]], columns: list[int]) -> None:
        """Put a merged cell into each row and column that it shares with other cells."""
        numbers = sorted(kept)
        for top, left, bottom, right in self.merged:
            if cell := kept.get(top, {}).get(left):
                down = numbers[bisect_left(numbers, top) : bisect_right(numbers, bottom)]
                across = columns[bisect_left(columns, left) : bisect_right(columns, right)]
                self.budget.spend(characters=len(cell) * len(down) * len(across))
                for number in down:
                    kept[number].update(dict.fromkeys(across, cell))

    def _plain(self, text: str, row: int) -> str:
        """Return a text without HTML, or the quote that keeps it from being a formula."""
        if _HTML.search(text):
            from eventcore_tables.markup import parse_html, text_of

            struck: list[str] = []
            text = text_of(parse_html(text.replace("\n", "<br>"), self.place), struck)
            self.strike(row, struck)
        text = _EMPHASIS.sub(r"\1", text) if "**" in text else text
        return _NO_FORMULA.sub(r"\1", text) if "'" in text else text


def _usual(cell: str) -> str:
    """Text that looks the same should be the same, wherever it was typed."""
    return cell if cell.isascii() else normalize("NFC", cell).replace("\N{NO-BREAK SPACE}", " ")
