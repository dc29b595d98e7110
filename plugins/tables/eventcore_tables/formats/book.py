"""What the readers of XLSX and ODS share: an open workbook, and its sheets.

Their XML is streamed, and counted as it comes. The libraries for these formats build a whole row
before it can be refused, and spell out a cell that is repeated or merged 10⁹ times.
"""

import zipfile
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element

import attrs
from defusedxml.ElementTree import iterparse

from eventcore_tables import limits
from eventcore_tables.formats.sheets import Rows, Sheet

NOT_SAVED = (
    "a formula has no saved value. Open the file in a spreadsheet, recalculate it and save it."
)

_MOST_IN_ONE = 100_000  # A row of Excel has 16,384 cells.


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
