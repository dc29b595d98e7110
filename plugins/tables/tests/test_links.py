"""The names of tables, and the links that find them."""

import pytest

import eventcore as ec
from commands import succeed

NAMES = "| Coast | Hill |\n|-|-|\n| Ana | Bor |\n| Cel | Dun |\n^names\n"


def table(first="A", second="B", header="Result"):
    return f"| d2 | {header} |\n|-|-|\n| 1 | {first} |\n| 2 | {second} |\n\n"


def titles(found):
    return {id: it.title for id, it in found.game.tables.items()}


def test_tables_that_share_a_title_get_the_headings_in_which_they_differ(read):
    places = [("North", "Spring"), ("North", "Fall"), ("South", "Spring")]
    page = "# Year\n" + "".join(f"## {a}\n### {b}\n#### Weather\n{table()}" for a, b in places)
    assert titles(read(page, "t.md")) == {
        "north-spring-weather": "North: Spring: Weather",
        "fall-weather": "Fall: Weather",
        "south-spring-weather": "South: Spring: Weather",
    }


def test_tables_under_one_heading_get_their_header_or_their_block_id(read):
    page = f"# Inn\n{table(header='Guest')}{table(header='Dish')}# Road\n{table()}^a\n\n{table()}^b"
    assert list(titles(read(page, "t.md")).values()) == [
        "Inn: Guest",
        "Inn: Dish",
        "Road: a",
        "Road: b",
    ]


def test_tables_of_two_files_get_the_files_names(read):
    found = read({"hill.md": f"# Foes\n{table()}", "bog.md": f"# Foes\n{table()}"})
    assert titles(found) == {"bog-foes": "bog: Foes", "hill-foes": "hill: Foes"}


@pytest.mark.parametrize(
    "above",
    ["## d2", "**1d2**", "## Roll 1d2", "## d2 Table", "### (1W2)", "**Omens**\n\n**Roll a d2:**"],
)
def test_a_table_is_not_named_after_its_dice(read, above):
    assert titles(read(f"# Omens\n\n{above}\n\n{table()}", "t.md")) == {"omens": "Omens"}


@pytest.mark.parametrize(("one", "other"), [("मेला", "माली"), ("ข้าว", "ข่าว"), ("कम", "काम")])
def test_names_keep_their_vowel_signs_and_tone_marks(read, one, other):
    found = read(
        f"# {one}\n{table(f'[[{other}]]', one)}# {other}\n{table(one, other)}", f"{one}.md"
    )
    assert found.tables == {one: f"1d2 | 1 >{other} | 2 {one}", other: f"1d2 | 1 {one} | 2 {other}"}
    out = succeed("roll", f"{one}.md", other, "--rolls", 2).out
    assert (out.count(other), out.count(one)) == (2, 0)
    session = ec.Session(found.game, seed=1)
    session.play_turn()
    assert ec.Session.loads(session.dumps(), plugins=[f"{one}.md"]).log == session.log


@pytest.mark.parametrize(
    "link",
    [
        "`dice: [[Marsh^table]]`",
        "`dice: [[Marsh#^table]]|nodice`",
        "`dice: [[lands/Marsh.md#^table|the marsh]]\\|render`",
        "`dice: [](lands/Marsh.md#^table)`",
        "`dice: [x](lands/Marsh.md#%5Etable)`",
        "`dice-mod: 1d[[marsh#^Table]]`",
        "`dice: [[Marsh]]`",
        "[[Marsh#^table|a d2 roll]]",
        "![[Marsh#^table]]",
        "[[Marsh#Foes]]",
        "[[Marsh#Wet#Foes]]",
        "[[lands/Marsh]]",
        "[Foes](lands/Marsh.md#foes)",
    ],
)
def test_a_link_finds_its_own_note_or_none(read, link):
    road = {"vault/Road.md": f"# Foes\n{table(link)}^table\n\n# Marsh table\n{table()}"}
    found = read(road)
    assert ">" not in found.table("foes")
    assert "missing" in found.said or link.startswith("[Foes]")  # That may be an ordinary page.
    found = read({**road, "vault/lands/Marsh.md": f"# Wet\n## Foes\n{table('Eel')}^table"})
    assert found.table("road-foes") == "1d2 | 1 >marsh-foes | 2 B"


def test_a_folder_in_a_link_picks_one_of_two_notes(read):
    notes = {f"vault/{it}/Foes.md": f"{table(it)}^t" for it in ("hill", "bog")}
    links = table("`dice: [[hill/Foes^t]]`", "`dice: [[sea/Foes^t]]`")
    found = read({**notes, "vault/Road.md": links})
    assert (found.play(1, 1, table="road"), found.play(2, table="road")) == (["hill"], ["t"])


@pytest.mark.parametrize("link", ["[[#^t]]", "`dice: [[^t]]`", "[[#Sea]]", "[Sea](#sea)"])
def test_a_link_without_a_note_stays_in_its_own(read, link):
    files = {"a.md": f"# Top\n{table(link)}", "b.md": f"# Sea\n{table()}^t"}
    assert ">" not in read(files).table("top")
    assert read({"a.md": files["a.md"] + files["b.md"]}).table("top") == "1d2 | 1 >sea | 2 B"


@pytest.mark.parametrize(
    ("after", "rolled"),
    [
        ("\\|Hill", "1d2 | 1 Bor | 2 Dun"),
        ("|coast|nodice", "1d2 | 1 Ana | 2 Cel"),
        ("|xy", "1d2 | 1 Bor | 2 Dun"),
        ("", "1d2 | 1 Ana: Hill: Bor | 2 Cel: Hill: Dun"),
    ],
)
def test_a_link_picks_a_column(read, after, rolled):
    found = read(f"# Top\n{table(f'`dice: [[t#^names]]{after}`')}# Folk\n{NAMES}", "t.md")
    assert found.table(found.game.tables["top"].rows[0].table) == rolled
    assert found.game.phases[0].steps == (ec.RollOn("top"),)


def test_a_link_to_a_missing_column_is_reported(read):
    found = read(f"# Top\n{table('`dice: [[t#^names]]|Bog`')}# Folk\n{NAMES}", "t.md")
    assert found.table("top") == "1d2 | 1 names: Bog | 2 B"
    assert "names: Bog in Top" in found.said


def test_a_link_picks_a_column_of_a_sheet(read):
    found = read({"a.csv": "d1,Result\n1,[[b#Night]]", "b.csv": "d1,Day,Night\n1,A,B"})
    assert found.table("a") == "1d1 | 1 >night"


def test_a_note_of_that_name_wins_over_a_table_of_another_note(read):
    notes = {"v/Road.md": table("[[Loot]]"), "v/Sea.md": f"# Loot\n{table()}"}
    assert read(notes).table("road") == "1d2 | 1 >loot | 2 B"
    assert read({**notes, "v/Loot.md": "Only words."}).table("road") == "1d2 | 1 Loot | 2 B"
    assert read({**notes, "v/Loot.md": f"# Gems\n{table()}"}).table("road") == "1d2 | 1 >gems | 2 B"


def test_dice_roller_never_finds_a_table_of_another_note(read):
    links = table("`dice: [[Loot]]`", "[[Bog#Loot]]")
    found = read({"Road.md": links, "Sea.md": f"# Loot\n{table()}"})
    assert found.table("road") == "1d2 | 1 Loot | 2 Loot"
    assert "Loot in Road; Loot in Road (of the note Bog)" in found.said
