"""Revolts, partisans and broken supply lines."""

import pytest

from eventcore import InputError, Lasting
from eventcore.testing import Scenario
from eventcore_global40 import Power, income, may_attack, may_buy, may_move, territory_value
from eventcore_global40.modifiers import RailwaysCut
from eventcore_global40.signals import TerritoryCaptured

THREE = ["Belarus", "Eastern Poland", "Western Ukraine"]


def conquer(game, power, *territories):
    for territory in territories:
        game.world.capture(territory, power)


def test_france_is_worth_1_whenever_germany_holds_it(war):
    war.roll_on("germany", rolls=[3])
    values = []
    for holder in ("Germany", "France", "Italy", "Germany"):
        war.play_turn()
        war.world.capture("France", holder)
        values.append(territory_value(war, "France"))
    assert values == [1, 4, 4, 1]


def test_the_french_revolt_waits_for_the_occupation(game):
    game.roll_on("germany", rolls=[3])
    conquer(game, "Germany", "France")
    assert income(game, "Germany") == 34
    game.roll_on("germany", rolls=[3])
    assert income(game, "Germany") == 31


def test_india_is_worth_1_until_it_mobilizes_and_revolts_only_once(game):
    game.roll_on("uk", rolls=[3])
    game.play_turn(2)
    assert (income(game, "UK Pacific"), income(game, "UK")) == (15, 28)
    game.roll_on("uk", rolls=[4])
    assert (income(game, "UK Pacific"), game.effects) == (17, [])
    game.roll_on("uk", rolls=[3])
    assert income(game, "UK Pacific") == 17


def test_infantry_placed_in_india_is_british_though_uk_pacific_collects_its_income(game):
    before = game.world.forces("India")["UK"]["infantry"]
    game.roll_on("uk", rolls=[4])
    assert game.world.forces("India") == {"UK": {"infantry": before + 4}}
    assert game.world.controller("India") == "UK Pacific"


@pytest.mark.parametrize("total", [3, 4])
def test_a_lost_india_neither_revolts_nor_mobilizes(game, total):
    conquer(game, "Japan", "India")
    game.roll_on("uk", rolls=[total])
    assert (game.effects, game.in_force(Lasting)) == ([], [])
    assert "UK does not hold India" in game.text


def test_soviet_partisans_leave_germany_three_territories_of_its_choice(war):
    war.roll_on("ussr", rolls=[4, 4], answers=THREE)
    assert {it.player for it in war.asked} == {"Germany"}
    assert [len(it.options) for it in war.asked] == [5, 4, 3]
    war.advance("Germany")
    assert may_move(war, "Germany", "tank", ["Poland", "Eastern Poland", "Belarus"])
    closed = ["Poland", "Baltic States", "Belarus"]
    assert not may_move(war, "Germany", "tank", closed)
    assert may_move(war, "Germany", "fighter", closed)
    assert may_move(war, "Italy", "tank", closed)
    assert may_attack(war, "Germany", "tank", ["Baltic States", "Novgorod"])
    war.advance()
    assert may_move(war, "Germany", "tank", closed)


def test_germany_may_pick_land_that_an_ally_holds(game):
    conquer(game, "Germany", "Belarus")
    conquer(game, "Italy", "Bessarabia")
    game.roll_on("ussr", rolls=[4, 6])
    assert game.in_force(RailwaysCut) == [RailwaysCut(("Belarus", "Bessarabia"))]


def test_germany_may_swap_in_land_that_it_captures_this_turn(war):
    war.roll_on("ussr", rolls=[4, 6], answers=THREE)
    war.advance("Germany")
    conquer(war, "Germany", "Smolensk", "Greece")
    war.notify(TerritoryCaptured("Greece", Power.GERMANY))
    war.notify(TerritoryCaptured("Smolensk", Power.GERMANY), answers=["Western Ukraine"])
    assert may_move(war, "Germany", "tank", ["Belarus", "Smolensk"])
    assert not may_move(war, "Germany", "tank", ["Eastern Poland", "Western Ukraine"])


def test_a_capture_fills_a_spare_place_without_a_question(game):
    conquer(game, "Germany", "Belarus")
    game.roll_on("ussr", rolls=[4, 6])
    conquer(game, "Germany", "Smolensk")
    game.notify(TerritoryCaptured("Smolensk", Power.GERMANY))
    assert may_move(game, "Germany", "tank", ["Belarus", "Smolensk"])


@pytest.mark.parametrize("place", ["Atlantis", "Russia", "6 Sea Zone"])
def test_a_capture_that_the_board_does_not_show_is_refused(game, place):
    with pytest.raises(InputError, match=place):
        game.notify(TerritoryCaptured(place, Power.GERMANY))


def test_soviet_partisans_need_germans_in_russia(game):
    game.roll_on("ussr", rolls=[4])
    assert game.in_force(Lasting) == []
    assert not game.is_marked_off("ussr-partisans")


def test_chinese_partisans_stop_only_japanese_land_attacks_in_china(game):
    game.roll_on("japan", rolls=[3, 4])
    game.advance("Japan")
    assert not may_attack(game, "Japan", "infantry", ["Kiangsu", "Anhwe"])
    assert not may_attack(game, "Japan", "tank", ["Kwangsi", "French Indo China"])
    assert may_attack(game, "Japan", "fighter", ["Kiangsu", "Anhwe"])
    assert may_attack(game, "Japan", "infantry", ["Korea", "Amur"])
    assert may_attack(game, "China", "infantry", ["Anhwe", "Kiangsu"])
    assert may_move(game, "Japan", "infantry", ["Kiangsu", "Shantung"])
    game.advance()
    assert may_attack(game, "Japan", "infantry", ["Kiangsu", "Anhwe"])


@pytest.mark.parametrize(("table", "total"), [("ussr", 4), ("japan", 3)])
@pytest.mark.parametrize(
    ("exact", "save", "for_good"),
    [(False, 1, True), (False, 3, True), (True, 2, False), (True, 3, True)],
)
def test_a_save_cancels_partisans(mid_war, table, total, exact, save, for_good):
    game = Scenario("global40", mid_war, options={"quell_on_exact_three": exact})
    game.roll_on(table, rolls=[total, save])
    assert game.in_force(Lasting) == []
    game.roll_on(table, rolls=[total] if for_good else [total, 1])
    assert bool(game.events) != for_good


def test_landslides_close_the_burma_road_for_chinas_turn(game):
    game.roll_on("china", rolls=[3])
    game.advance("China")
    assert (income(game, "China"), may_buy(game, "China", "artillery")) == (12, False)
    assert may_buy(game, "China", "infantry")
    assert may_attack(game, "China", "infantry", ["Szechwan", "Yunnan"])
    game.advance()
    assert (income(game, "China"), may_buy(game, "China", "artillery")) == (18, True)


def lost_to_sabotage(game):
    usual = income(game, "Italy")
    game.roll_on("italy", rolls=[3])
    game.advance("Italy")
    lost = usual - income(game, "Italy")
    game.advance()
    assert income(game, "Italy") == usual
    return lost


@pytest.mark.parametrize(
    ("italian", "german", "lost"),
    [
        # Africa 2 becomes 1. Albania's 1 is cut off, and rounds back up.
        ([], [], 1),
        # Africa 2 + 1 becomes 2.
        (["Tunisia"], [], 1),
        # Albania and Greece, 3, become 2. The sums are halved apart, or Italy would lose 3.
        (["Tunisia", "Greece"], [], 2),
        (["Greece"], ["Yugoslavia"], 1),
        # Islands: Albania 1, Scotland 2 and the United Kingdom 6 become 5.
        (["Scotland", "United Kingdom"], [], 1 + 4),
        # Asia is untouched.
        (["Iraq", "Persia"], [], 1),
        # Africa is halved even with a land route.
        (["Yugoslavia", "Greece", "Turkey", "Syria", "Trans-Jordan", "Egypt"], [], 2),
    ],
)
def test_sabotage_halves_africa_and_europe_without_a_route(game, italian, german, lost):
    conquer(game, "Italy", *italian)
    conquer(game, "Germany", *german)
    assert lost_to_sabotage(game) == lost


def test_without_rome_nothing_has_a_route(game):
    conquer(game, "USA", "Southern Italy")
    assert lost_to_sabotage(game) == 1 + (4 + 1) // 2


@pytest.mark.parametrize(("link", "lost"), [(["Himalayas"], 2), (["Burma", "Yunnan"], 1)])
def test_no_land_route_passes_through_the_himalayas(game, link, lost):
    to_india = ["Yugoslavia", "Greece", "Turkey", "Iraq", "Persia", "Eastern Persia", "West India"]
    conquer(game, "Germany", *to_india, "India")
    conquer(game, "Japan", *link, "Szechwan", "Sikang", "Kazakhstan")
    conquer(game, "Italy", "Volgograd")
    assert lost_to_sabotage(game) == lost
