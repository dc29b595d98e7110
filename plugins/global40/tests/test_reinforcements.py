"""Free units and facilities."""

import pytest

from eventcore.testing import Scenario
from eventcore_global40 import Facility

MINOR, MAJOR, AIR_BASE = Facility.MINOR_FACTORY, Facility.MAJOR_FACTORY, Facility.AIR_BASE


def choices(game):
    [decision] = game.asked
    return decision.player, set(decision.options)


def zones(*numbers):
    return {f"{number} Sea Zone" for number in numbers}


@pytest.mark.parametrize(
    ("power", "total", "territory", "count"),
    [("USSR", 11, "Novosibirsk", 4), ("Italy", 10, "Ethiopia", 2)],
)
def test_recruits_come_while_the_territory_is_held(game, power, total, territory, count):
    game.world.units[territory] = {}
    game.roll_on(power, rolls=[total])
    assert game.world.forces(territory) == {power: {"infantry": count}}
    game.world.capture(territory, "Japan")
    game.roll_on(power, rolls=[total])
    assert game.effects == []
    assert f"does not hold {territory}" in game.text


def test_germany_places_a_submarine_next_to_a_factory(game):
    game.roll_on("germany", rolls=[4], answers=["114 Sea Zone"])
    assert choices(game) == ("Germany", zones(112, 113, 114))
    assert game.world.forces("114 Sea Zone") == {"Germany": {"submarine": 1}}


@pytest.mark.parametrize(
    ("major", "minor", "legal"), [(9, 3, zones(112, 113, 114)), (10, 2, zones(93, 112, 113))]
)
def test_a_factory_works_while_its_damage_is_below_its_limit(game, major, minor, legal):
    game.world.capture("Southern France", "Germany")
    game.world.built = {"Germany": {MAJOR: major}, "Southern France": {MINOR: minor}}
    game.roll_on("germany", rolls=[4], answers=["113 Sea Zone"])
    assert choices(game) == ("Germany", legal)


def test_the_submarine_waits_for_a_working_factory(game):
    game.world.built = {"Germany": {MAJOR: 10}, "Western Germany": {MAJOR: 20}}
    game.roll_on("germany", rolls=[4])
    assert game.effects == []
    assert not game.is_marked_off("germany-free-submarine")


def test_the_option_that_the_submarine_repeats():
    game = Scenario("global40", options={"submarine_repeats": True})
    for _ in range(2):
        game.roll_on("germany", rolls=[4], answers=["112 Sea Zone"])
    assert game.world.forces("112 Sea Zone") == {"Germany": {"submarine": 2}}


def test_japans_destroyer_needs_no_choice_and_no_working_factory(game):
    game.world.built["Japan"] = {MAJOR: 20}
    game.roll_on("japan", rolls=[10])
    assert game.world.forces("6 Sea Zone") == {"Japan": {"destroyer": 1}}


def test_the_usa_places_its_destroyer_on_either_coast(game):
    game.roll_on("usa", rolls=[10], answers=["101 Sea Zone"])
    assert choices(game) == ("USA", zones(10, 101))
    assert game.world.forces("101 Sea Zone") == {"USA": {"destroyer": 1}}


def test_there_is_no_destroyer_without_a_coastal_factory(game):
    game.world.capture("Japan", "USA")
    game.roll_on("japan", rolls=[10])
    assert game.effects == []
    assert "no coastal factory" in game.text


def test_japan_builds_an_air_base_where_it_has_infantry_and_none(game):
    game.world.units["6 Sea Zone"] = {"Japan": {"infantry": 2}}
    game.world.units["Formosa"] = {"Japan": {"fighter": 1}}
    game.roll_on("japan", rolls=[4], answers=["Korea"])
    player, options = choices(game)
    assert player == "Japan"
    assert options.isdisjoint({"Japan", "Caroline Islands", "Formosa", "6 Sea Zone", "Yunnan"})
    assert game.world.built == {"Korea": {"air base": 0}}


def test_china_splits_three_infantry(game):
    game.roll_on("china", rolls=[11], answers=["Kansu", "Sikang", "Kansu"])
    assert set(game.asked[0].options) == {"Kansu", "Tsinghai", "Sikang"}
    assert game.world.units == {
        "Kansu": {"China": {"infantry": 2}},
        "Sikang": {"China": {"infantry": 1}},
    }


def test_soviet_aid_goes_only_to_allied_land(game):
    game.world.controllers = {"Kansu": "Japan", "Sikang": "Japan", "Tsinghai": "USSR"}
    game.roll_on("china", rolls=[11])
    assert game.world.units == {"Tsinghai": {"China": {"infantry": 3}}}
    game.world.capture("Tsinghai", "Japan")
    game.roll_on("china", rolls=[11])
    assert game.effects == []


def test_the_flying_tigers_join_chinese_infantry_anywhere(game):
    game.world.units["Burma"] = {"China": {"infantry": 1}}
    game.roll_on("china", rolls=[12], answers=["Burma"])
    assert "Kansu" not in choices(game)[1]
    assert game.world.forces("Burma") == {"China": {"infantry": 1, "fighter": 1}}


def test_anzac_places_one_fighter_on_any_of_its_air_bases(game):
    game.world.capture("Caroline Islands", "ANZAC")
    game.roll_on("anzac", rolls=[10], answers=["Caroline Islands"])
    assert choices(game) == ("ANZAC", {"Queensland", "New Zealand", "Caroline Islands"})
    assert game.world.forces("Caroline Islands")["ANZAC"] == {"fighter": 1}
    assert len(game.effects) == 1


def test_one_point_of_damage_rules_an_air_base_out(game):
    game.world.built["New Zealand"] = {AIR_BASE: 1}
    game.roll_on("anzac", rolls=[10])
    assert game.world.forces("Queensland")["ANZAC"]["fighter"] == 1
    game.world.built["Queensland"] = {AIR_BASE: 1}
    game.roll_on("anzac", rolls=[10])
    assert game.effects == []


def test_romes_factory_becomes_major_and_keeps_its_damage(game):
    game.world.built["Southern Italy"] = {MINOR: 2}
    game.roll_on("italy", rolls=[4])
    assert game.world.built["Southern Italy"] == {"major factory": 2}
    assert game.world.money("Italy") == 10


@pytest.mark.parametrize(("holder", "factory"), [("Italy", MAJOR), ("USA", MINOR)])
def test_there_is_no_upgrade_unless_italy_holds_a_minor_factory(game, holder, factory):
    game.world.capture("Southern Italy", holder)
    game.world.built["Southern Italy"] = {factory: 0}
    game.roll_on("italy", rolls=[4])
    assert game.effects == []
