"""XLSX and ODS, in files that LibreOffice saves during the test."""

import io
import os
import re
import shutil
import subprocess
import zipfile

import pytest
from openpyxl import Workbook
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font

import eventcore as ec
from commands import succeed
from eventcore_tables.choosing import NOT_ROLLED
from eventcore_tables.layouts.results import AS_TABLES

SHEETS = {
    "Instructions": [["Roll the die that each sheet names."], ["Then read the row aloud."]],
    "Weather": [
        ["Weather at sea"],
        [],
        [None, "#", "d6", "Result"],
        [None, 1, "1-2", "Rain  and\nwind"],
        [None, 2, 3, "Roll on [[Loot]]"],
        [],
        [None, 3, "4-5", '=CONCATENATE("S", "un")'],
        [None, 4, "=2*3", "[[1d4]] gulls"],
    ],
    "Loot": [["Item", "Chance"], ["Rope", 0.25, '=IF(1=1,"","x")'], ["Map", 0.75], ["Air", "=1-1"]],
    "Prices": [["d2", "Summer", "Winter"], [1, 0.1, 0.07], [2, 0.5, 1]],
    "Cards": [["Card", "Copies"], ["Ace", 2], ["Fool", 1]],
}
UNSAVED = '<table:table-row><table:table-cell table:formula="of:=1+1"/></table:table-row>'
HOSTILE = ["=1+1", "+1+1", "-1+1", "@SUM(1)", "a;=1+1", "a\n=1+1"]


def styled():
    """A workbook with merged cells, struck text, a hidden row and hidden sheets."""
    book = Workbook()
    book.remove(book.active)
    gain = CellRichText("Gain ", TextBlock(InlineFont(strike=True), "5"), " 2")
    sheets = {
        "Draft": [["d1", "Result"], [1, "Old"]],
        "Sea": [
            ["At sea"],
            ["d4", "Summer", "Winter"],
            [1, "Fog"],
            [2, gain, "Ice"],
            [3, "[[Gems]]"],
            [4, "Sun", "Snow"],
            [5, "Hail"],
        ],
        "Gems": [["Weight", "Result"], [2, "Ruby"], [None, "Opal"]],
    }
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "visible" if name == "Sea" else "hidden"
        for row in rows:
            sheet.append(row)
    book.active = sea = book["Sea"]
    for cells in ("A1:C1", "B3:C3", "C4:C5"):
        sea.merge_cells(cells)
    book["Gems"].merge_cells("A2:A3")
    sea["A7"].font = sea["B7"].font = Font(strike=True)
    sea.row_dimensions[6].hidden = True
    return book


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    """A folder with each input as LibreOffice saves it, in both formats."""
    if not shutil.which("soffice"):
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("LibreOffice is missing.")
    folder = tmp_path_factory.mktemp("workbooks")
    book = Workbook()
    book.remove(book.active)
    for name, rows in SHEETS.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    for cell in (*book["Loot"]["B"][1:], *book["Prices"]["B"][1:], *book["Prices"]["C"][1:]):
        cell.number_format = "0%"
    book.save(folder / "book.xlsx")
    styled().save(folder / "styled.xlsx")
    # LibreOffice turns these into dates by itself, as it does when they are typed.
    (folder / "dates.csv").write_text("d100,Result\n2024-01-02,A\n2024-03-12,B\n13-99,C\n00,D\n")
    rows = "".join(f'{n},"{it}"\n' for n, it in enumerate(HOSTILE, 1))
    (folder / "source.csv").write_text(f"d6,Result\n{rows}")
    succeed("export", folder / "source.csv", "--to", folder / "formulas.csv")
    succeed("export", "eia", "--to", folder / "exported.csv")
    names = ("book.xlsx", "styled.xlsx", "dates.csv", "formulas.csv", "exported.csv")
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    for suffix in ("xlsx", "ods"):
        command = ["soffice", profile, "--headless", "--convert-to", suffix, "--outdir", "out"]
        subprocess.run([*command, *names], cwd=folder, capture_output=True, check=True, timeout=300)
    return folder / "out"


@pytest.mark.parametrize("suffix", ["xlsx", "ods"])
def test_what_libreoffice_saves(saved, read, suffix):
    found = read(saved / f"book.{suffix}")
    assert {id: " ".join(it.split()) for id, it in found.tables.items()} == {
        "weather": "1d6 | 1-2 Rain and wind | 3 Roll on Loot + >loot | 4-5 Sun | 6 1d4 gulls",
        "loot": "1d100 | 1-25 Rope | 26-100 Map",
        "prices-summer": "1d2 | 1 10% | 2 50%",
        "prices-winter": "1d2 | 1 7% | 2 100%",
    }
    assert [found.words(it) for it in found.game.decks["cards"].cards] == ["Ace", "Ace", "Fool"]
    assert found.said.splitlines() == [
        f"{NOT_ROLLED}: Instructions.",
        f"{AS_TABLES}: Prices. For one table alone: columns=prices:joined",
    ]

    found = read(saved / f"dates.{suffix}")
    assert found.table() == "1d100 | 1-2 A | 3-12 B | 13-99 C | 100 D"
    assert "row 3, 2024-03-12 as 3-12" in found.said

    events = read(saved / f"formulas.{suffix}").game.events.values()
    assert [it.summary for it in events] == HOSTILE

    tables = read(saved / f"exported.{suffix}").game.tables
    for id, table in ec.load_game("eia").tables.items():
        assert [(it.low, it.high) for it in tables[id].rows] == [
            (it.low, it.high) for it in table.rows
        ]


@pytest.mark.parametrize("name", ["styled.xlsx", "styled.ods", "../styled.xlsx"])
def test_merged_cells_struck_text_and_hidden_sheets(saved, read, name):
    found = read(saved / name)
    assert found.tables == {
        "at-sea-summer": "1d4 | 1 Fog | 2 Gain 2 | 3 >gems | 4 Sun",
        "at-sea-winter": "1d4 | 1 Fog | 2 Ice | 3 Ice | 4 Snow",
        "gems": "1d4 | 1-2 Ruby | 3-4 Opal",
    }
    assert [it.table for it in found.game.phases[0].steps] == ["at-sea-summer", "at-sea-winter"]
    assert "sheet Sea, row 4 '5', row 7 '5', row 7 'Hail'." in found.said
    assert re.search(r"Hidden rows.*sheet Sea, row 6\.", found.said)
    assert re.search(r"hidden sheet.*sheet Draft", found.said)
    assert "draft" in read(saved / name, all_tables=True).tables


def ods(rows, prologue=""):
    names = " ".join(
        f'xmlns:{it}="urn:oasis:names:tc:opendocument:xmlns:{it}:1.0"' for it in ("table", "text")
    )
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("content.xml", f"{prologue}<table:table {names}>{rows}</table:table>")
    return packed.getvalue()


def row(text, rows=1, columns=1):
    return (
        f'<table:table-row table:number-rows-repeated="{rows}">'
        f'<table:table-cell table:number-columns-repeated="{columns}"><text:p>{text}</text:p>'
        "</table:table-cell></table:table-row>"
    )


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: ods(row("A", rows=10**9)), "limit of 100,000 rows"),
        (lambda: ods(row("A", columns=10**9)), "limit of 1,000 columns"),
        (lambda: ods(row("A" * 30_000, rows=1000)), "limit of 20,000,000 characters"),
        (lambda: ods(row("A", rows=90_000, columns=900)), "limit of 5,000,000 XML elements"),
        (lambda: with_sheet(f"<row>{'<c/>' * 10**6}</row>"), "limit of 1,000 columns"),
        (lambda: ods(" " * 65 * 2**20), "limit of 64 MiB unpacked"),
        (lambda: ods(row("&a;"), '<!DOCTYPE t [<!ENTITY a SYSTEM "t.txt">]>'), "EntitiesForbidden"),
        (lambda: ods(row("A"))[:-30], "damaged workbook"),
        (lambda: b"\xd0\xcf\x11\xe0", "old format"),
    ],
)
def test_a_workbook_past_a_limit_is_refused(read, make, message):
    with pytest.raises(ec.InputError, match=message):
        read(make(), "t.ods")


def with_sheet(xml):
    book, packed, changed = Workbook(), io.BytesIO(), io.BytesIO()
    book.save(packed)
    with zipfile.ZipFile(packed) as old, zipfile.ZipFile(changed, "w") as new:
        for name in old.namelist():
            new.writestr(
                name, f"<worksheet>{xml}</worksheet>" if "sheet1" in name else old.read(name)
            )
    return changed.getvalue()


def test_a_cell_that_is_merged_over_a_whole_sheet_costs_little(read):
    rows = (
        f"<row><c><v>{n}</v></c><c t='str'><v>{it}</v></c></row>" for n, it in ((1, "A"), (2, ""))
    )
    content = with_sheet(f"{''.join(rows)}<mergeCell ref='B1:XFD1048576'/>")
    assert read(content, "t.xlsx").table() == "1d2 | 1 A | 2 A"


def xlsx(formula_value=None):
    book, packed, changed = Workbook(), io.BytesIO(), io.BytesIO()
    for cells in (["d2", "Result"], [1, "A"], [2, "=B2"]):
        book.active.append(cells)
    book.save(packed)
    with zipfile.ZipFile(packed) as old, zipfile.ZipFile(changed, "w") as new:
        for name in old.namelist():
            xml = old.read(name).decode()
            new.writestr(name, re.sub("<v ?/>|<v></v>", f"<v>{formula_value or ''}</v>", xml))
    return changed.getvalue()


@pytest.mark.parametrize(
    ("name", "make", "place"),
    [
        ("t.xlsx", xlsx, "sheet Sheet, cell B3"),
        ("t.xlsx", lambda: xlsx("0"), "sheet Sheet, cell B3"),
        ("t.ods", lambda: ods(row("A") + UNSAVED), "row 2"),
    ],
)
def test_a_formula_without_a_saved_value_is_refused(read, name, make, place):
    with pytest.raises(ec.InputError, match=f"{place}: a formula has no saved value. Open"):
        read(make(), name)


@pytest.mark.parametrize("blank", ["", " ", "\xa0", "<text:s/>"])
def test_a_billion_empty_cells_cost_nothing(read, blank):
    content = ods(row("A") + row(blank, 10**12, 10**9) + row("B"))
    assert read(content, "t.ods").table() == "1d2 | 1 A | 2 B"


def test_a_cell_in_the_last_corner_of_a_sheet_costs_little(read):
    book, packed = Workbook(), io.BytesIO()
    for cells in (["d2", "Result"], [1, "A"], [2, "B"]):
        book.active.append(cells)
    book.active["XFD100000"] = "A stray note"
    book.save(packed)
    assert read(packed.getvalue(), "t.xlsx").tables == {"t": "1d2 | 1 A | 2 B"}
