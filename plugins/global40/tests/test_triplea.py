"""TripleA game files: the real one where it is at hand, and variants of a small invented one."""

import re
from pathlib import Path

import pytest

from commands import fail, succeed
from eventcore import Session, WorldError, records
from eventcore.testing import Scenario
from eventcore_global40 import Position, Power, income, load_triplea, territory_income

PACIFIC = Path(__file__).with_name("pacific.xml")
TEXT = PACIFIC.read_text("utf-8")
INCOMES = {
    "Germany": 30,
    "USSR": 37,
    "Japan": 26,
    "USA": 52,
    "China": 12,
    "UK": 28,
    "UK Pacific": 17,
    "Italy": 10,
    "ANZAC": 10,
    "France": 19,
}


@pytest.fixture(scope="module")
def real(real_file):
    return load_triplea(real_file)


@pytest.fixture
def load(tmp_path):
    def load(content, name="variant.xml"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return Position.load(path)

    return load


def incomes(game):
    return {power: territory_income(game, power) for power in INCOMES}


def test_the_built_in_position_has_the_ten_incomes(game):
    assert incomes(game) == game.world.treasuries == INCOMES


def test_the_real_file_has_its_counts_and_the_ten_incomes(global40, real):
    places = real.places.values()
    assert (len(places), sum(not place.sea for place in places)) == (332, 204)
    assert sum(len(place.neighbours) for place in places) == 2 * 829
    assert incomes(Scenario(global40, real)) == real.treasuries == INCOMES


def test_the_built_in_position_answers_as_the_real_file_does(real):
    built_in = Position()
    assert built_in.places.keys() == real.places.keys()
    questions = ["controller", "side", "printed_value", "land_neighbours", "sea_zones"]
    for name in (name for name, place in real.places.items() if not place.sea):
        assert real.places[name].facilities == built_in.places[name].facilities
        # The file gives the Himalayas to China, to have a capital that nobody can take.
        for question in [*questions, "neutral_infantry"] if name != "Himalayas" else []:
            assert getattr(real, question)(name) == getattr(built_in, question)(name), name
    for power in Power:
        assert set(real.garrisons(power)) == set(built_in.garrisons(power))
    assert set(map(frozenset, real.wars)) == set(map(frozenset, built_in.wars))


def test_ten_rounds_on_the_real_file_equal_those_on_the_built_in_position(real_file):
    command = ["play", "global40", "--seed", 1, "--turns", 10, "--auto", "--json"]
    assert succeed(*command, "--world", real_file).lines == succeed(*command).lines


def test_a_small_map():
    position = load_triplea(PACIFIC)
    assert set(position.powers()) == {"Japan", "UK"}
    assert position.treasuries == {"Japan": 20, "UK": 0, "Canadians": 9}
    assert position.wars == {("Canadians", "Japan")}
    assert (position.territories("Japan"), position.printed_value("Japan")) == (["Japan"], 7)
    assert position.land_neighbours("India") == ["Olgiy"]
    assert position.sea_zones("Japan") == ["6 Sea Zone"]
    assert position.forces("Japan") == {"Japan": {"tank": 3}}
    assert position.damage("Japan", "major factory") == 4
    assert position.forces("Québec") == {"Canadians": {"mountie": 5}}
    assert (position.controller("Québec"), position.side("Québec")) == (None, "Allies")
    assert position.neutral_infantry("Olgiy") == 3


def test_missing_powers_do_not_roll_and_an_extra_one_only_collects(global40):
    game = Scenario(global40, load_triplea(PACIFIC), phase_steps=True, stand_in=True)
    game.play_turn(rolls=[7, 7])
    assert [it.why for it in game.records if isinstance(it, records.Rolled)] == ["Japan", "UK"]
    assert game.world.treasuries == {"Japan": 7, "UK": 4, "Canadians": 2}
    assert Session.loads(game.session.dumps(), game=global40).world == game.world


def test_with_one_theatre_the_uk_has_one_treasury(global40):
    game = Scenario(global40, load_triplea(PACIFIC))
    game.roll_on("uk", rolls=[11])
    assert "United Kingdom is not on the map" in game.text
    game.roll_on("uk", rolls=[10])
    assert income(game, "UK") == 4 + 5
    game.roll_on("uk", rolls=[4])
    assert game.world.forces("India") == {"UK": {"infantry": 4}}


def test_mongolia_cannot_join_a_japan_that_the_file_lacks(global40, load):
    game = Scenario(global40, load(TEXT.replace("Japanese", "Russians")))
    game.roll_on("ussr", rolls=[3])
    assert (game.effects, "Japan is not in the game" in game.text) == ([], True)


@pytest.mark.parametrize(
    ("other", "notes"),
    [("British", ["Italy is not in the game"]), ("Italians", ["92 Sea Zone is", "Morocco is"])],
)
def test_spain_joins_without_the_parts_that_the_file_lacks(global40, load, other, notes):
    text = TEXT.replace("Japanese", "Germans").replace("Olgiy", "Spain").replace("British", other)
    game = Scenario(global40, load(text))
    game.roll_on("germany", rolls=[11])
    assert {effect.power for effect in game.effects if hasattr(effect, "power")} == {"Germany"}
    assert all(note in game.text for note in notes)


def test_without_relationships_the_sides_are_at_war(load):
    position = load(re.sub("<relationship .*", "", TEXT))
    assert position.wars == {("Japan", "UK"), ("Japan", "Canadians")}


def test_an_extra_power_without_an_alliance_is_on_the_side_of_its_ally(load):
    text = re.sub('<alliance player="Canadians".*', "", TEXT).replace('"War"', '"Allied"')
    position = load(text)
    assert (position.side("Québec"), position.side("Olgiy")) == ("Axis", "neutral")


SAME = {
    "old spellings": TEXT.replace("attach", "attatch").replace("Impassable", "Impassible"),
    "byte order mark and CRLF": "\ufeff" + TEXT.replace("\n", "\r\n"),
    "UTF-16 that still declares UTF-8": TEXT.encode("utf-16"),
    "declared Latin-1": TEXT.replace("UTF-8", "ISO-8859-1").encode("latin-1"),
    "blank lines first": "\n\n  " + TEXT,
    "letter case": TEXT.replace("India", "INDIA").replace("playerList", "playerlist"),
    "stray spaces": TEXT.replace('"Japan"', '" Japan "').replace('"7"', '"7 "'),
}


@pytest.mark.parametrize("how", SAME)
def test_a_file_reads_the_same_however_it_was_saved(load, how):
    assert load(SAME[how]) == load_triplea(PACIFIC)


def test_xml_is_recognised_under_any_name(load):
    assert load(TEXT, "variant.txt") == load_triplea(PACIFIC)


BAD = {
    "it is empty": "",
    "is not XML": "Germany: 30",
    "cut short at line": TEXT[:900],
    "no TripleA game: it starts with <html>": "<html></html>",
    "no TripleA game: it lists no territory": "<game/>",
    "none of its powers": TEXT.replace("Japanese", "Elves").replace("British", "Orcs"),
    "declares the entity 'a'": '<!DOCTYPE game [<!ENTITY a "b">]><game>&a;</game>',
    "declares the entity 'p'": '<!DOCTYPE game [<!ENTITY % p SYSTEM "game.dtd">%p;]><game/>',
    "limit of 8 MiB": " " * (8 * 2**20 + 1),
    "deeper than the limit of 40": "<a>" * 41,
    "limit of 200,000 elements": "<game>" + "<a/>" * 200_000,
    "not UTF-8": TEXT.replace("UTF-8", "no-such").encode("latin-1"),
    "Unknown place 'Indai'. Did you mean 'India'": TEXT.replace('t1="India"', 't1="Indai"'),
    "Unknown player 'Thais'": TEXT.replace('owner="British"', 'owner="Thais"'),
    "territory 'India' twice": TEXT.replace('name="Olgiy"', 'name="India"'),
    "two players for UK": TEXT.replace("Canadians", "UK_Europe"),
    "value of 'Japan'.*not 'seven'": TEXT.replace('"7"', '"seven"'),
    "<connection> has no t2": TEXT.replace('t2="Olgiy"', ""),
}


@pytest.mark.parametrize("message", BAD)
def test_a_bad_file_is_refused_with_its_cause(load, message):
    with pytest.raises(WorldError, match=f"variant.xml.*{message}"):
        load(BAD[message])


def test_the_dtd_is_never_read(load, tmp_path):
    (tmp_path / "game.dtd").write_text('<!ATTLIST territory water CDATA "true"> <broken')
    position = load(TEXT.replace("game.dtd", (tmp_path / "game.dtd").as_uri()))
    assert position.territories("Japan") == ["Japan"]


def test_the_command_line_names_a_missing_file(tmp_path):
    assert "gone.xml" in fail("play", "global40", "--world", tmp_path / "gone.xml")
