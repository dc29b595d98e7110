"""Every table's 2."""

import pytest

from eventcore import Lasting
from eventcore_global40 import TURN_ORDER, income, may_attack, may_move, territory_value

POWERS = ["Germany", "USSR", "Japan", "USA", "China", "UK", "Italy", "ANZAC"]
ROUTE = ["Egypt", "Alexandria"]


def banned(game):
    return [power for power in TURN_ORDER if not may_attack(game, power, "fighter", ROUTE)]


@pytest.mark.parametrize("power", POWERS)
def test_a_failed_save_bans_combat_until_that_powers_turn_is_over(war, power):
    war.roll_on(power, rolls=[2, 4])
    war.advance(power)
    assert banned(war) == [power]
    assert may_move(war, power, "infantry", ROUTE)
    war.advance()
    assert banned(war) == []


@pytest.mark.parametrize("power", POWERS)
def test_a_save_allows_combat_and_spends_the_event(war, power):
    war.roll_on(power, rolls=[2, 3])
    assert banned(war) == []
    war.roll_on(power, rolls=[2])
    assert war.events == []


@pytest.mark.parametrize("save", [1, 6])
@pytest.mark.parametrize(
    ("power", "capital", "value"), [("Germany", "Germany", 10), ("USSR", "Russia", 8)]
)
def test_the_capital_gains_5_for_good_whatever_the_save(war, power, capital, value, save):
    before = income(war, power)
    war.roll_on(power, rolls=[2, save])
    assert war.effects == []
    war.play_turn(3)
    assert (territory_value(war, capital), income(war, power)) == (value, before + 5)


def test_a_ussr_at_peace_gets_the_rise_with_no_roll_and_no_ban(game):
    game.roll_on("ussr", rolls=[2])
    assert (income(game, "USSR"), banned(game)) == (42, [])
    assert game.is_marked_off("ussr-leader-dies")


def test_a_lost_capital_does_not_rise(war):
    war.world.capture("Russia", "Germany")
    war.roll_on("ussr", rolls=[2, 5])
    assert (territory_value(war, "Russia"), banned(war)) == (3, ["USSR"])
    assert "USSR does not hold Russia" in war.text


@pytest.mark.parametrize("enemy", ["USA", "UK", "UK Pacific", "Netherlands", "France", "ANZAC"])
def test_japans_story_at_war_with_the_west(game, enemy):
    game.world.declare_war(enemy, "Japan")
    game.roll_on("japan", rolls=[2, 1])
    assert "Forced labour" in game.text


@pytest.mark.parametrize(("save", "bans"), [(3, []), (4, ["Japan"])])
def test_japan_at_war_with_china_alone_has_the_same_ban_and_save(game, save, bans):
    game.roll_on("japan", rolls=[2, save])
    assert banned(game) == bans
    assert ("embargo" in game.text) == (not bans)


def test_a_usa_at_peace_keeps_its_crisis_for_later(game):
    game.roll_on("usa", rolls=[2])
    assert game.in_force(Lasting) == []
    game.world.declare_war("Japan", "USA")
    game.roll_on("usa", rolls=[2, 6])
    assert banned(game) == ["USA"]


def test_the_british_ban_covers_both_treasuries(game):
    game.roll_on("uk", rolls=[2, 6])
    assert not may_attack(game, "UK Pacific", "infantry", ["Burma", "Yunnan"])
