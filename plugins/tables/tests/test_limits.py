"""Damaged files, files past a limit, and big files within the limits."""

import contextlib
import cProfile
import gzip
import io
import random
import re
import tracemalloc
import zipfile

import pytest
from openpyxl import Workbook

import eventcore as ec

LAUGHS = "a0: &a0 {k: [x, x]}\n" + "".join(
    f"a{n}: &a{n} {{<<: [{', '.join([f'*a{n - 1}'] * 9)}]}}\n" for n in range(1, 12)
)

PAST_A_LIMIT = [
    ("t.csv", lambda: b"a\n" * (8 * 2**20 + 1), "16 MiB"),
    ("t.csv", lambda: "1,a\n" * 100_001, "100,000 rows"),
    ("t.csv", lambda: "1" + ",a" * 1000, "1,000 columns"),
    ("t.txt", lambda: "a" * 40_000, "32,767 characters"),
    ("t.csv", lambda: "Event,Cards\nA,999999999", "1,000 cards"),
    ("t.csv", lambda: "d1,Result\n1,[[999t[t]]]", "100 rolls"),
    ("t.md", lambda: "a" * (4 * 2**20 + 1), "4 MiB of Markdown"),
    ("t.html", lambda: "<div>" * 1000, "HTML parser"),
    ("t.json", lambda: "[" * 41 + "]" * 41, "40 levels"),
    ("t.json", lambda: "[" * 100_000, "40 levels"),
    ("t.yaml", lambda: "[" * 1000, "40 levels"),
    ("t.yaml", lambda: "&a [*a]", "40 levels"),
    ("t.yaml", lambda: LAUGHS, "2,000,000 values"),
    ("t.tgz", lambda: gzip.compress(bytes(65 * 2**20), 1), "64 MiB unpacked"),
]


@pytest.mark.parametrize(("name", "make", "limit"), PAST_A_LIMIT)
def test_a_file_past_a_limit_is_refused(read, name, make, limit):
    with pytest.raises(ec.InputError, match=f"limit.* {limit}"):
        read(make(), name)


def test_yaml_runs_no_code(read, tmp_path):
    with pytest.raises(ec.InputError, match="not YAML"):
        read("!!python/object/apply:os.mkdir [made]", "t.yaml")
    assert not (tmp_path / "made").exists()


@pytest.mark.parametrize("rows", ["1,[[b]]", "1,[[a]]\n1,[[a]]"])
def test_links_that_never_end_give_an_error_in_play(read, rows):
    found = read({"a.csv": f"d1,Result\n{rows}", "b.csv": "d1,Result\n1,[[a]]"})
    with pytest.raises(ec.PluginError):
        found.play(table="a")


def workbook(rows):
    book, packed = Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet()
    for row in rows:
        sheet.append(row)
    book.save(packed)
    return packed.getvalue()


def test_calls_and_memory_grow_linearly_from_1000_rows_to_10000(read):
    def cost(count):
        content = "".join(f"{n},Row {n}\n" for n in range(1, count + 1))
        with cProfile.Profile() as profile:
            assert len(read(content).game.tables["t"].rows) == count
        tracemalloc.start()
        read(content)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return sum(it.callcount for it in profile.getstats()), peak

    cost(10)  # This imports the readers.
    for small, large in zip(cost(1_000), cost(10_000), strict=True):
        assert large < 13 * small


SAMPLES = {
    "a.csv": 'Sea\nd6,Name,Effect\n1-2,Rain,"Mud, [[1d4]]"\n3,Sun,'
    "\n4+,[[a]],\n\nCard,Count\nA,2\nB,1",
    "b.csv": "From;To;Spring;Fall;1d6;Loot\n1;2;A;B;2-Jan;C\n3;00;-;D;3-6;E",
    "c.tsv": "Rain\t96.5%\nSun\t3\nFog\t1/2\nTotal\t100",
    "d.txt": "d6 Sea\n1-2 Rain\nmore\n3-6 Sun\n\nd2 Sky\n- A\n- B\n\nLast\n1. C\n2. D",
    "e.md": "# Sea (2d6)\n|||\n|-|-|\n|2-6|7+|\n|A|[b](#b)|\n^a\n\n**b**\n\n<table><tr><th>1d6;1d6"
    '<th colspan=2>R<tr><td rowspan="2">1;1-6<td>`dice: [[e^a]]`<tr><td>B</table>\n\n1. A\n2. B',
    "f.json": '{"name": "T", "formula": "1d4", "replacement": false, "_id": "T", "results": ['
    '{"range": [1, 2], "text": "<p>[[/r 1d4]]{a}</p>", "drawn": false, "weight": 1}, '
    '{"range": [2, 3], "type": 1, "collection": "RollTable", "resultId": "T", "text": "T"}]}',
    "g.yaml": "datasworn_version: 0.1.0"
    "\n_id: p\noracles:\n  o:\n    name: O\n    dice: 1d2\n    rows:"
    "\n    - &a {roll: {min: 1, max: 1}, text: A, template: {text: '{{text:p/o}}'}}"
    "\n    - {<<: *a, oracle_rolls: [{auto: true, number_of_rolls: 2}]}",
    "h.txt": "!import-table-item --T --[[1t[U]]] --1 --\n!import-table-item --U --B --20 --",
}
PIECES = [
    *"\n\t,;|\"'[]{}<>-–+0*&#^:\\\0²٣é",
    *("", "00", "9" * 30, "-1", "1e999", "null", "[]", "{}", "true", "d0", "d66", "0d6", "\n\n"),
    *("Weight", "Cards", "Table", "From", "d99999", "[[", "]]", "<td>", "1-1000000", "Jan"),
]


def damaged(text, chance):
    parts = re.findall(r"\w+|\W", text)
    for _ in range(chance.randint(1, 3)):
        start = chance.randrange(len(parts) + 1)
        new = chance.choice(
            [[chance.choice(PIECES)], parts[chance.randrange(len(parts) + 1) :][:9]]
        )
        parts[start : start + chance.choice([0, 1, 1, 1, 5, 40])] = new
    return "".join(parts)


def load_and_play(read, content, name, **options):
    """Loading may refuse the file. Play may end in an error only if the links never do."""
    with contextlib.suppress(ec.InputError):
        game = read(content, name, **options).game
        try:
            ec.Session(game, seed=1).play_turn()
        except ec.PluginError as error:
            if "raised" in str(error):
                raise


OPTIONS = [{}] * 5 + [
    {"numbers": "cards"},
    {"numbers": "rolls"},
    {"columns": "tables"},
    {"header": "yes"},
    {"all_tables": True},
]


@pytest.mark.parametrize("name", SAMPLES)
def test_a_damaged_file_gives_only_an_input_error(read, name):
    assert read(SAMPLES[name], name).game.events
    chance = random.Random(name)
    for _ in range(60):
        load_and_play(read, damaged(SAMPLES[name], chance), name, **chance.choice(OPTIONS))


def test_a_damaged_workbook_gives_only_an_input_error(read):
    whole, chance = workbook([(1, "A"), (2, "B"), (3, "C")]), random.Random(1)
    with zipfile.ZipFile(io.BytesIO(whole)) as archive:
        members = {it: archive.read(it).decode() for it in archive.namelist()}
    assert len(read(whole, "t.xlsx").game.events) == 3
    for _ in range(20):
        packed, victim = io.BytesIO(), chance.choice(sorted(members))
        with zipfile.ZipFile(packed, "w") as archive:
            for name, text in members.items():
                archive.writestr(name, damaged(text, chance) if name == victim else text)
        load_and_play(read, packed.getvalue(), "t.xlsx")
        start = chance.randrange(len(whole))
        load_and_play(read, whole[:start] + b"\xff" + whole[start + 1 :], "t.xlsx")
