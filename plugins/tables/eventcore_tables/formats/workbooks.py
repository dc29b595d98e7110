"""XLSX and ODS workbooks. Formulas are never computed: the values that were saved are read."""

import io
import re
import zipfile
from collections.abc import Iterator

import attrs

from eventcore import InputError
from eventcore_tables import limits
from eventcore_tables.files import Source
from eventcore_tables.formats import ods, xlsx
from eventcore_tables.formats.book import Book, Tab
from eventcore_tables.layouts.grid import Grid
from eventcore_tables.model import Unclear

_UNNAMED = re.compile(r"(sheet|tabelle|feuille?|hoja|foglio|taulukko|blad) ?\d*", re.IGNORECASE)
_ABOUT = re.compile(
    r"instructions?|read ?me|about|notes?|credits|licen[cs]e|how to.*|help|info", re.I
)
_MOST_SHEETS = 5_000


def read(source: Source) -> list[Grid | Unclear]:
    """Return a grid for each sheet, or why it cannot be read."""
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
                    sheet.gaps,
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
