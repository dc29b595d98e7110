"""XLSX and ODS workbooks. Formulas are never computed: the values that were saved are read.

Their XML is streamed, and counted as it comes. The libraries for these formats build a whole row
before it can be refused, and spell out a cell that is repeated or merged 10⁹ times.
"""

import io
import re
import zipfile
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element

import attrs
from defusedxml.ElementTree import iterparse

from eventcore import InputError
from eventcore_tables import limits
from eventcore_tables.files import Source
from eventcore_tables.formats.sheets import Rows, Sheet
from eventcore_tables.layouts.grid import Grid
from eventcore_tables.model import Unclear

NOT_SAVED = (
    "a formula has no saved value. Open the file in a spreadsheet, recalculate it and save it."
)

_UNNAMED = re.compile(r"(sheet|tabelle|feuille?|hoja|foglio|taulukko|blad) ?\d*", re.IGNORECASE)
_ABOUT = re.compile(
    r"instructions?|read ?me|about|notes?|credits|licen[cs]e|how to.*|help|info", re.I
)
_MOST_IN_ONE = 100_000  # A row of Excel has 16,384 cells.
_MOST_SHEETS = 5_000


class Tab(NamedTuple):
    """One sheet of a workbook. Its rows must be read before the next sheet is asked for."""

    name: str
    is_hidden: bool
    sheet: Sheet
    rows: Rows


@attrs.frozen
class Book:
    """An open workbook."""

    archive: zipfile.ZipFile
    budget: limits.Budget

    def sheet(self, name: str) -> Sheet:
        """Return what a sheet is read into."""
        return Sheet(f"{self.budget.place}, sheet {name}", self.budget)

    def elements(self, member: str, whole: set[str], opening: str = "") -> Iterator[Element]:
        """Return the `whole` elements of a part, and each `opening` one before its content.

        Tags and attributes lose their namespaces. Nothing else is kept in memory.
        """
        with self.archive.open(member) as file:
            parents: list[Element] = []
            held, size = None, 0
            for count, (event, element) in enumerate(iterparse(file, events=("start", "end"))):
                if count % 2000 == 1999:
                    self.budget.spend(elements=1000)
                if event == "start":
                    element.tag = element.tag.rpartition("}")[2]
                    if "}" in "".join(element.keys()):
                        element.attrib = {k.rpartition("}")[2]: it for k, it in element.items()}
                    if held is not None:
                        size += 1
                        if size > _MOST_IN_ONE:
                            limits.check(size, limits.MAX_COLUMNS, "columns", self.budget.place)
                    elif element.tag in whole:
                        held, size = element, 0
                    elif element.tag == opening:
                        yield element
                    parents.append(element)
                    continue
                parents.pop()
                if held is not None and element is held:
                    yield held
                    held = None
                if held is None and parents:
                    del parents[-1][0]


def shown(number: float, *, is_percent: bool) -> str:
    """Return a number as a cell shows it."""
    return f"{number * 100:.15g}%" if is_percent else f"{number:.15g}"


def read(source: Source) -> list[Grid | Unclear]:
    """Return a grid for each sheet, or why it cannot be read."""
    from eventcore_tables.formats import ods, xlsx

    if not source.data.startswith(b"PK"):
        raise InputError(
            f"{source.name} is not an XLSX or ODS workbook. If it is in Excel's old format or has "
            "a password, save it again as XLSX."
        )
    try:
        with zipfile.ZipFile(io.BytesIO(source.data)) as archive:
            # zipfile never unpacks more than the size that a member states.
            size = sum(it.file_size for it in archive.infolist())
            limits.check(size, limits.MAX_UNPACKED_BYTES, "bytes unpacked", source.name)
            reader = ods if "content.xml" in archive.namelist() else xlsx
            return _grids(source, reader.tabs(Book(archive, limits.Budget(source.name))))
    except InputError:
        raise
    except Exception as error:  # A damaged file gives errors of a dozen kinds.
        cause = error.__cause__ or error
        raise InputError(f"{source.name} is a damaged workbook: {cause!r:.200}.") from error


def _grids(source: Source, tabs: Iterator[Tab]) -> list[Grid | Unclear]:
    grids, problems = list[Grid](), list[Unclear]()
    for count, (name, is_hidden, sheet, rows) in enumerate(tabs, 1):
        limits.check(count, _MOST_SHEETS, "sheets", source.name)
        try:
            lines = sheet.lines(rows, has_markup=True)
        except Unclear as problem:
            problems.append(Unclear(f"{sheet.place}, {problem}"))
            continue
        if lines or sheet.remarks:
            is_first = all(it.is_hidden for it in grids) and not is_hidden
            is_untitled = is_first and bool(_UNNAMED.fullmatch(name))
            name = source.stem if is_untitled else name  # noqa: PLW2901
            grids.append(
                Grid(
                    name,
                    sheet.place,
                    lines,
                    aliases=(name,),
                    is_hidden=is_hidden,
                    remarks=sheet.remarks,
                    is_untitled=is_untitled,
                )
            )
    if grids[1:]:
        grids = [
            attrs.evolve(it, has_siblings=True, in_document=bool(_ABOUT.fullmatch(it.name)))
            for it in grids
        ]
    return [*grids, *problems]
