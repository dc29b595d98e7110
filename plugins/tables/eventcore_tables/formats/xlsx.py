"""The sheets of an XLSX workbook. openpyxl knows its number formats, dates and escapes."""

import posixpath
from collections.abc import Iterator
from typing import NamedTuple, TypeAlias
from xml.etree.ElementTree import Element

import attrs
from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format
from openpyxl.utils.cell import column_index_from_string, get_column_letter, range_boundaries
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel
from openpyxl.utils.escape import unescape

from eventcore_tables.formats.book import NOT_SAVED, Book, Tab, shown
from eventcore_tables.formats.sheets import HIDDEN_ROWS, Rows, Sheet, Span
from eventcore_tables.model import Unclear

Runs: TypeAlias = list[tuple[str, bool | None]]
"""The pieces of a text, each with whether it is struck out. `None` leaves that to the cell."""

_TRUE = ("1", "true")


class _Style(NamedTuple):
    is_struck: bool = False
    is_date: bool = False
    is_percent: bool = False


def tabs(book: Book) -> Iterator[Tab]:
    """Return the worksheets, in order."""
    paths = _related(book, "").values()
    main = next((path for kind, path in paths if kind == "officeDocument"), "xl/workbook.xml")
    parts = _related(book, main)
    by_kind = dict(parts.values())
    found = list(book.elements(main, {"sheet", "workbookPr", "calcPr"}))
    flags = {key for it in found for key, value in it.items() if value in _TRUE}
    strings = book.elements(by_kind["sharedStrings"], {"si"}) if "sharedStrings" in by_kind else ()
    reader = _Reader(
        book,
        list(map(_runs, strings)),
        _styles(book, by_kind["styles"]) if "styles" in by_kind else [],
        is_from_mac="date1904" in flags,
        is_stale="fullCalcOnLoad" in flags,
    )
    for element in found:
        kind, path = parts[element.attrib["id"]] if element.tag == "sheet" else ("", "")
        if kind == "worksheet":
            name, is_hidden = element.get("name", ""), element.get("state", "visible") != "visible"
            yield Tab(name, is_hidden, sheet := book.sheet(name), reader.rows(path, sheet))


def _related(book: Book, part: str) -> dict[str, tuple[str, str]]:
    """Return the kind and the path of each part that `part` refers to, by id."""
    folder, name = posixpath.split(part)
    member = posixpath.join(folder, "_rels", f"{name}.rels")
    found = book.elements(member, {"Relationship"}) if member in book.archive.namelist() else ()
    return {
        it.attrib["Id"]: (
            it.attrib["Type"].rpartition("/")[2],
            posixpath.normpath(posixpath.join("/", folder, it.attrib["Target"])).lstrip("/"),
        )
        for it in found
    }


def _styles(book: Book, member: str) -> list[_Style]:
    formats, fonts, styles = dict(BUILTIN_FORMATS), list[bool](), list[_Style]()
    for part in book.elements(member, {"numFmts", "fonts", "cellXfs"}):
        for element in part:
            number = int(element.get("numFmtId", 0))
            if element.tag == "numFmt":
                formats[number] = element.get("formatCode", "")[:255]
            elif element.tag == "font":
                fonts.append(_is_struck(element))
            elif element.tag == "xf":
                code, font = formats.get(number, ""), int(element.get("fontId", 0))
                is_date = is_date_format(code) or 27 <= number <= 36 or 50 <= number <= 58  # Asian.
                styles.append(_Style(any(fonts[font : font + 1]), is_date, code.endswith("%")))
    return styles


def _is_struck(font: Element) -> bool:
    return any(it.get("val", "1") in _TRUE for it in font.findall("strike"))


def _runs(text: Element) -> Runs:
    fonts = ((it, it.find("rPr")) for it in (text, *text.findall("r")))
    return [
        (it.findtext("t", ""), None if font is None else _is_struck(font)) for it, font in fonts
    ]


@attrs.frozen
class _Reader:
    """`is_stale`: XlsxWriter saves 0 for each formula, and asks that all be computed."""

    book: Book
    strings: list[Runs]
    styles: list[_Style]
    is_from_mac: bool
    is_stale: bool

    def rows(self, member: str, sheet: Sheet) -> Rows:
        number = 0
        for element in self.book.elements(member, {"row", "mergeCell"}):
            if element.tag == "mergeCell":
                left, top, right, bottom = (
                    it or 0 for it in range_boundaries(element.attrib["ref"])
                )
                sheet.merged.append(Span(top, left, bottom, right))
                continue
            number, column, row = int(element.get("r", number + 1)), 0, {}
            for cell in element.findall("c"):
                letters = cell.get("r", "").rstrip("0123456789")
                column = column_index_from_string(letters) if letters else column + 1
                if len(cell):
                    row[column] = self._text(cell, sheet, number, column)
            if element.get("hidden") in _TRUE and any(row.values()):
                sheet.note(HIDDEN_ROWS, number)
            yield number, row

    def _text(self, cell: Element, sheet: Sheet, row: int, column: int) -> str:
        kind, value, index = cell.get("t", "n"), cell.findtext("v", ""), int(cell.get("s", 0))
        style = self.styles[index] if index < len(self.styles) else _Style()
        # A formula that gave an empty text has the kind "str".
        is_unsaved = kind == "n" and (not value or (value == "0" and self.is_stale))
        if is_unsaved and cell.find("f") is not None:
            raise Unclear(f"cell {get_column_letter(column)}{row}: {NOT_SAVED}")
        if kind == "s" and value:
            runs = self.strings[int(value)]
        elif (inline := cell.find("is")) is not None:
            runs = _runs(inline)
        else:
            runs = [(self._value(kind, value, style), None)]
        sheet.budget.spend(elements=max(len(runs) - 2, 0))
        marked = [(text, style.is_struck if own is None else own) for text, own in runs]
        sheet.strike(row, (text for text, is_struck in marked if is_struck))
        text = "".join(text for text, is_struck in marked if not is_struck)
        if any(is_struck for _, is_struck in marked):
            text = text.replace("  ", " ")
        return unescape(text).encode(errors="replace").decode() if "_x" in text else text

    def _value(self, kind: str, value: str, style: _Style) -> str:
        if kind == "n" and value and style.is_date and 1 <= float(value) < 2_000_000:
            epoch = MAC_EPOCH if self.is_from_mac else WINDOWS_EPOCH
            return str(from_excel(float(value), epoch))[:10]
        if kind == "n" and value:
            return shown(float(value), is_percent=style.is_percent)
        return {"b": str(value in _TRUE), "d": value[:10]}.get(kind, value)
