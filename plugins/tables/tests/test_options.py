"""Options for one table, and what becomes of a table with a mistake."""

import re

import pytest

import eventcore as ec

SHEET = "Loot\nGold,1\nIron,2\nSalt,3\nTin,4\n\nSea\nRoll,Result\n2-6,Rain\n8-12,Sun\n"
SEASONS = "| d2 | Day | Night |\n|-|-|-|\n| 1 | A | B |\n| 2 | C | D |\n"
MISTAKE = "Sea\nd2,Result\n1,A\n2,B\n\nLand\nWeight,Event\n3,C\ntwo,D\n1,E\n"


def hinted(text):
    return dict([re.search(r"alone: (\w+)=([\w:-]+)", text).groups()])


def test_an_option_for_one_table_leaves_the_others_alone(read):
    found = read(SHEET, numbers="Loot: weights", dice="sea:1d12", gaps="blank")
    assert found.tables == {
        "loot": "1d10 | 1 Gold | 2-3 Iron | 4-6 Salt | 7-10 Tin",
        "sea": "1d12 | 1 | 2-6 Rain | 7 | 8-12 Sun",
    }


def test_a_value_for_one_table_goes_before_that_for_all(read):
    found = read(SHEET, numbers="cards,sea:rolls", gaps="blank,sea:reroll")
    assert (list(found.game.decks), found.table()) == (
        ["loot"],
        "2d6 | 2-6 Rain | 7 >sea | 8-12 Sun",
    )


def test_the_option_that_a_problem_names_settles_it(read):
    said = read(SHEET).said.splitlines()[0]
    assert hinted(said) == {"numbers": "loot:weights"}
    assert list(read(SHEET, **hinted(said)).tables) == ["loot", "sea"]


def test_the_option_that_a_warning_names_picks_one_of_two_namesakes(read):
    page = f"# Hill\n## Foes\n{SEASONS}\n# Bog\n## Foes\n{SEASONS}"
    found = read(page, "t.md", **hinted(read(page, "t.md").said))
    assert list(found.tables) == ["foes", "foes-day", "foes-night"]
    assert found.table("foes") == "1d2 | 1 A: Night: B | 2 C: Night: D"


def test_dice_for_one_table_replace_those_of_the_file(read):
    assert read("d6,Result\n1-3,A\n4,B", dice="t:d4").table() == "1d4 | 1-3 A | 4 B"


def test_naming_a_table_in_an_option_makes_it_count(read):
    page = f"# Foes\n{SEASONS}\n# Ranks\n| Level | Rank |\n|-|-|\n| 1 | Page |\n| 2 | Squire |"
    assert read(page, "t.md", numbers="ranks:rolls").table("ranks") == "1d2 | 1 Page | 2 Squire"


def test_a_separator_and_an_encoding_are_given_for_one_file(read):
    files = {"a.csv": b"d1,Result\n1,Caf\xe9", "b.csv": "Event\nThé;x\nB;y"}
    found = read(files, encoding="a:cp1252", separator="b:none")
    assert found.tables == {"a": "1d1 | 1 Café", "b": "1d2 | 1 Thé;x | 2 B;y"}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"gaps": "see:blank"}, "Did you mean 'sea'"),
        ({"gaps": "sea:blanc"}, "Did you mean 'blank'"),
        ({"numbers": "wieghts"}, "Did you mean 'weights'"),
        ({"dice": "sea:many"}, "takes dice such as 2d6, not 'many'"),
        ({"attributes": "luck:high"}, "names and whole numbers"),
    ],
)
def test_a_wrong_option_is_named(read, options, message):
    with pytest.raises(ec.InputError, match=message):
        read("Sea\nd2,Result\n1,A\n2,B\n\nLand\nd1,Result\n1,C", **options)


def test_a_mistake_stops_a_file_although_it_has_other_tables(read):
    with pytest.raises(
        ec.InputError, match=r"t.csv, row 9: 'two' is not a number\..*mistakes=skip"
    ):
        read(MISTAKE)


@pytest.mark.parametrize("value", ["skip", "land:skip"])
def test_only_the_row_with_the_mistake_is_skipped(read, value):
    found = read(MISTAKE, mistakes=value)
    assert found.table("land") == "1d4 | 1-3 C | 4 E"
    assert "left out: t.csv, row 9: 'two'" in found.said


def test_in_a_folder_the_table_with_the_mistake_is_left_out_whole(read):
    found = read({"vault/t.csv": MISTAKE})
    assert list(found.tables) == ["sea"]
    assert "row 9: 'two'" in found.said
