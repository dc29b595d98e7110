"""The stand-in's timeline and accounts, and conquests that a person reports."""

import pytest

from commands import succeed
from eventcore import InputError, WorldError
from eventcore.testing import Scenario
from eventcore_global40 import Position, may_move
from eventcore_global40.signals import TerritoryCaptured
from reporting import report_at_prompt


@pytest.fixture
def game(global40):
    return Scenario(global40, stand_in=True, phase="events")


def gains(game):
    return [it for effect in game.effects for it in effect.gains()]


def test_a_simulation_shows_all_46_events():
    report = succeed("simulate", "global40", "--runs", 60, "--seed", 1, "--jobs", 1, "--json").json
    assert len([it for it in report["events"] if it["per_run"]["value"] > 0]) == 46


def test_the_timeline_is_labelled_and_acts_when_a_round_ends(game):
    game.advance("France")
    assert game.world.controller("France") == "France"
    game.play_turn()
    assert "Stand-in timeline, 1940: Germany takes France" in game.text
    assert not game.world.at_war_with_anyone("USSR")
    game.play_turn()
    assert (game.world.at_war("USSR", "Germany"), game.world.controller("Belarus")) == (
        True,
        "Germany",
    )
    assert not game.world.at_war_with_anyone("USA")
    game.play_turn()
    assert game.world.at_war("USA", "Japan")
    assert gains(game) == []


def test_a_power_that_may_not_attack_conquers_a_round_later(game):
    game.roll_on("germany", rolls=[2, 6])
    game.play_turn()
    assert game.world.controller("France") == "France"
    game.play_turn()
    assert game.world.controller("France") == "Germany"


def test_the_timeline_leaves_land_that_has_changed_hands(global40):
    game = Scenario(global40, Position(controllers={"France": "UK"}), stand_in=True)
    game.play_turn(2)
    assert (game.world.controller("France"), game.world.controller("Belarus")) == ("UK", "Germany")


def test_the_income_of_spain_is_credited_to_events_while_germany_holds_it(game):
    game.roll_on("germany", rolls=[11])
    for _ in range(2):
        game.play_turn()
        assert gains(game) == [("Germany", "IPC", 2)]
    game.world.capture("Spain", "UK")
    game.play_turn()
    assert gains(game) == []


def test_what_an_event_takes_from_one_power_counts_for_both():
    game = Scenario("global40", options={"take_morocco": True}, stand_in=True, phase="events")
    game.roll_on("germany", rolls=[11])
    game.play_turn()
    assert gains(game) == [("Germany", "IPC", 2), ("Italy", "IPC", 1), ("France", "IPC", -1)]


def test_a_conquest_reported_at_the_prompt_is_on_the_board(game):
    game.advance("Germany")
    session, _ = report_at_prompt(game.session, "Territory captured", "Belarus", "Germany")
    world = session.world
    assert (world.controller("Belarus"), world.forces("Belarus")) == ("Germany", {})
    assert (world.at_war("Germany", "USSR"), world.money("Germany")) == (True, 30 + 1)


def test_a_reported_conquest_ends_the_timeline(game):
    game.advance("Japan")
    game.session.report(TerritoryCaptured("Hunan", "Japan"))
    game.play_turn(4)
    assert game.world.controllers == {"Hunan": "Japan"}


def test_a_reported_invasion_of_mongolia_negates_its_uprising(game):
    game.session.report(TerritoryCaptured("Olgiy", "USSR"))
    game.roll_on("ussr", rolls=[3])
    assert (game.effects, game.is_marked_off("ussr-mongolian-uprising")) == ([], True)


def test_a_reported_conquest_opens_the_railways_there(global40):
    game = Scenario(global40, Position(controllers={"Belarus": "Germany"}), phase="events")
    game.roll_on("ussr", rolls=[4, 6])
    game.session.report(TerritoryCaptured("Smolensk", "Germany"))
    assert may_move(game, "Germany", "tank", ["Belarus", "Smolensk"])


@pytest.mark.parametrize(
    ("territory", "by", "message"),
    [
        ("Frnace", "Germany", "Did you mean 'France'"),
        ("92 Sea Zone", "Germany", "no territory that can be captured"),
        ("Himalayas", "Japan", "no territory that can be captured"),
        ("Siam", "Netherlands", "Unknown power"),
    ],
)
def test_a_conquest_that_cannot_be_is_refused(game, territory, by, message):
    with pytest.raises(InputError, match=message):
        game.session.report(TerritoryCaptured(territory, by))
    assert game.world == Position()


def test_a_hosts_own_signal_still_needs_the_board_to_show_it(game):
    with pytest.raises(InputError, match="does not show"):
        game.notify(TerritoryCaptured("France", "Germany"))


@pytest.mark.parametrize(
    ("table", "rolls", "given", "clauses"),
    [
        (
            "ussr",
            [4, 6],
            {"answers": ["Belarus", "Ukraine", "Eastern Poland"]},
            ["land", "Air units"],
        ),
        ("japan", [3, 6], {}, ["air units", "Non-combat moves are allowed"]),
        ("china", [3], {}, ["6 IPC", "artillery", "still move and fight"]),
        ("uk", [3], {}, ["worth 1 IPC", "until the UK rolls a 4"]),
        ("uk", [12], {}, ["Europe and Pacific"]),
        ("italy", [3], {}, ["rounded up", "Rome", "islands"]),
        ("italy", [4], {}, ["Damage stays"]),
        ("italy", [11], {}, ["5 extra IPC with its income"]),
    ],
)
def test_the_lines_of_an_event_hold_its_clauses(war, table, rolls, given, clauses):
    war.roll_on(table, rolls=rolls, **given)
    assert [it for it in clauses if it not in war.text] == []


@pytest.mark.parametrize(
    ("name", "text"), [("empty.toml", ""), ("empty.json", " "), ("no-map.json", '{"map": {}}')]
)
def test_an_empty_or_useless_world_file_is_refused(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    with pytest.raises(WorldError, match=r"empty|no places"):
        Position.load(tmp_path / name)


def test_news_of_a_misspelt_territory_gets_the_near_name(game):
    with pytest.raises(InputError, match="Did you mean 'Novosibirsk'"):
        game.session.notify(TerritoryCaptured("Novosibrsk", "Japan"))
