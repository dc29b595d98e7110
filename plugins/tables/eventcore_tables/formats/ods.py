"""The sheets of an ODS workbook."""

from collections.abc import Iterator
from itertools import groupby
from xml.etree.ElementTree import Element

import attrs

from eventcore_tables import limits
from eventcore_tables.formats.book import NOT_SAVED, Book, Tab, shown
from eventcore_tables.formats.sheets import HIDDEN_ROWS, Rows, Sheet, Span
from eventcore_tables.model import Unclear

_LINE_THROUGH = ("text-line-through-style", "text-line-through-type")
_SPACES = {"s": " ", "tab": " ", "line-break": "\n"}


def tabs(book: Book) -> Iterator[Tab]:
    """Return the sheets, in order."""
    reader = _Reader()
    if "styles.xml" in book.archive.namelist():
        for style in book.elements("styles.xml", {"style"}):
            reader.learn(style)
    table = None

    def table_of(element: Element) -> Element | None:
        nonlocal table
        table = element if element.tag == "table" else table
        return table

    found = book.elements("content.xml", {"style", "table-column", "table-row"}, "table")
    for opening, elements in groupby(found, table_of):
        if opening is None:
            for style in elements:
                reader.learn(style)
        else:
            name, is_hidden = opening.get("name", ""), opening.get("style-name") in reader.hidden
            yield Tab(name, is_hidden, sheet := book.sheet(name), reader.rows(elements, sheet))


@attrs.define
class _Reader:
    """Knows the styles that hide a sheet, and those that say whether a text is struck out."""

    hidden: set[str] = attrs.Factory(set)
    struck: dict[str | None, bool] = attrs.Factory(dict)

    def learn(self, style: Element) -> None:
        name = style.get("name", "")
        properties = {key: value for it in style for key, value in it.items()}
        if properties.get("display") == "false":
            self.hidden.add(name)
        if lines := [properties[it] for it in _LINE_THROUGH if it in properties]:
            self.struck[name] = "none" not in lines
        elif self.struck.get(style.get("parent-style-name")):
            self.struck[name] = True

    def rows(self, elements: Iterator[Element], sheet: Sheet) -> Rows:
        number, width, struck_columns = 1, 0, set[int]()
        for element in elements:
            if element.tag == "table-column":
                start, width = width, width + _count(element, "number-columns-repeated")
                if self.struck.get(element.get("default-cell-style-name")):
                    struck_columns.update(range(start, min(width, limits.MAX_COLUMNS)))
            elif element.tag == "table-row":
                times = _count(element, "number-rows-repeated")
                if row := self._row(element, number, sheet, struck_columns):
                    limits.check(times, limits.MAX_ROWS, "rows", sheet.place)
                    sheet.budget.spend(elements=times * len(row))
                    if element.get("visibility", "visible") != "visible":
                        sheet.note(HIDDEN_ROWS, number)
                    yield from ((number + it, row) for it in range(times))
                number += times

    def _row(
        self, element: Element, number: int, sheet: Sheet, struck_columns: set[int]
    ) -> dict[int, str]:
        row, column = dict[int, str](), 0
        for cell in element:
            times, style = _count(cell, "number-columns-repeated"), cell.get("style-name")
            is_struck = self.struck.get(style, False) if style else column in struck_columns
            struck: list[str] = []
            text = self._cell(cell, is_struck, struck) if cell.tag == "table-cell" else ""
            sheet.strike(number, struck)
            if cell.get("formula") and not (text or struck or len(cell)):
                raise Unclear(f"row {number}: {NOT_SAVED}")
            if text:
                limits.check(len(row) + times, limits.MAX_COLUMNS, "columns", sheet.place)
                row.update(dict.fromkeys(range(column, column + times), text))
                down, across = (_count(cell, f"number-{it}-spanned") for it in ("rows", "columns"))
                for left in range(column, column + times) if down * across > 1 else ():
                    sheet.merged.append(Span(number, left, number + down - 1, left + across - 1))
            column += times
        return row

    def _cell(self, cell: Element, is_struck: bool, struck: list[str]) -> str:
        value = cell.get("date-value", "")[:10]
        if number := cell.get("value"):
            value = shown(float(number), is_percent=cell.get("value-type") == "percentage")
        if not value and len(cell):
            text = "\n".join(self._text(it, is_struck, struck) for it in cell.findall("p")).strip()
            return text.replace("  ", " ") if struck else text
        return _kept(value or cell.get("string-value", "").strip(), is_struck, struck)

    def _text(self, element: Element, is_struck: bool, struck: list[str]) -> str:
        is_struck = self.struck.get(element.get("style-name"), is_struck)
        parts = [_kept(element.text, is_struck, struck)]
        for child in element:
            parts += [self._text(child, is_struck, struck), _kept(child.tail, is_struck, struck)]
        return _SPACES.get(element.tag) or "".join(parts)


def _kept(text: str | None, is_struck: bool, struck: list[str]) -> str:
    if text and is_struck:
        struck.append(text)
    return "" if is_struck else text or ""


def _count(element: Element, name: str) -> int:
    return max(int(element.get(name, 1)), 1)
