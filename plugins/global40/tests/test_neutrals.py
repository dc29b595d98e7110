"""Spain and Mongolia."""

import pytest

from eventcore.testing import Scenario
from eventcore_global40 import Facility, income
from eventcore_global40.effects import ChangeControl, RemoveUnits

SPANISH_ARMY = {"infantry": 4, "tank": 1, "mechanized infantry": 1, "artillery": 1, "fighter": 1}


def test_spain_joins_with_an_army_bases_and_italian_ships(game):
    game.roll_on("germany", rolls=[11])
    world = game.world
    assert (world.controller("Spain"), income(game, "Germany")) == ("Germany", 32)
    assert world.forces("Spain") == {"Germany": SPANISH_ARMY}
    assert set(world.facilities("Spain")) == {"naval base", "air base", "minor factory"}
    assert world.forces("92 Sea Zone") == {"Italy": {"transport": 1, "destroyer": 1}}
    assert game.effects[:2] == [RemoveUnits("Spain", "neutral"), ChangeControl("Spain", "Germany")]
    assert world.controller("Morocco") == "France"
    assert "Italy" not in world.forces("Morocco")


@pytest.mark.parametrize("take", [False, True])
def test_an_axis_morocco_gets_the_infantry_and_keeps_its_holder(take):
    game = Scenario("global40", options={"take_morocco": take})
    game.world.capture("Morocco", "Germany")
    game.roll_on("germany", rolls=[11])
    assert game.world.forces("Morocco")["Italy"] == {"infantry": 1}
    assert game.world.controller("Morocco") == "Germany"


def test_the_option_to_take_morocco():
    game = Scenario("global40", options={"take_morocco": True})
    game.roll_on("germany", rolls=[11])
    assert game.world.forces("Morocco") == {"Italy": {"infantry": 1}}
    assert RemoveUnits("Morocco", "Allies") in game.effects
    assert income(game, "Italy") == 11


def test_the_option_that_the_spanish_army_joins():
    game = Scenario("global40", options={"spanish_army_joins": True})
    game.roll_on("germany", rolls=[11])
    assert game.world.forces("Spain") == {"Germany": {**SPANISH_ARMY, "infantry": 4 + 6}}


def test_spain_gets_no_second_factory_or_base(game):
    game.world.capture("Spain", "Germany")
    game.world.built["Spain"] = {Facility.MAJOR_FACTORY: 0, Facility.AIR_BASE: 2}
    game.roll_on("germany", rolls=[11])
    assert game.world.built["Spain"] == {"major factory": 0, "air base": 2, "naval base": 0}


@pytest.mark.parametrize("by_force", [False, True])
def test_spain_is_negated_and_spent_if_the_allies_ever_held_it(game, by_force):
    game.world.capture("Spain", "USA", by_force=by_force)
    game.world.capture("Spain", "Italy")
    game.roll_on("germany", rolls=[11])
    assert game.effects == []
    assert game.is_marked_off("germany-spain-joins")


def test_each_mongolian_army_joins_japan_on_2_or_less(game):
    # Buyant-Uhaa, Dzavhan, Olgiy, Ulaanbaatar
    game.roll_on("ussr", rolls=[3, 2, 1, 3, 6])
    assert game.effects[0] == RemoveUnits("Buyant-Uhaa", "neutral")
    assert game.world.controllers == {"Buyant-Uhaa": "Japan", "Dzavhan": "Japan"}
    assert game.world.units == {
        "Buyant-Uhaa": {"Japan": {"infantry": 2}},
        "Dzavhan": {"Japan": {"infantry": 1}},
    }


def test_only_standing_armies_roll_and_they_join_at_their_printed_strength(game):
    game.world.units = {"Buyant-Uhaa": {}, "Dzavhan": {}, "Olgiy": {"Neutral": {"infantry": 1}}}
    game.roll_on("ussr", rolls=[3, 1, 1])
    assert game.world.forces("Olgiy") == {"Japan": {"infantry": 2}}
    assert game.world.forces("Ulaanbaatar") == {"Japan": {"infantry": 1}}


def test_the_uprising_is_negated_and_spent_if_the_allies_ever_seized_any_part(game):
    game.world.capture("Tsagaan Olom", "USSR")
    game.world.capture("Tsagaan Olom", "Japan")
    game.roll_on("ussr", rolls=[3])
    assert game.effects == []
    assert game.is_marked_off("ussr-mongolian-uprising")


def test_a_part_that_joined_the_ussr_in_peace_does_not_negate_it(game):
    game.world.capture("Buyant-Uhaa", "USSR", by_force=False)
    game.world.units["Buyant-Uhaa"] = {"USSR": {"infantry": 2}}
    game.roll_on("ussr", rolls=[3, 6, 1, 6])
    assert game.world.controllers == {"Buyant-Uhaa": "USSR", "Olgiy": "Japan"}
