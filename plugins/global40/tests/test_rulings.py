"""A referee forces events, and begins the values of those that are running."""

import pytest

from eventcore import InputError, Lasting
from eventcore.testing import Scenario
from eventcore_global40 import Position, Power, Unit, may_move, modifiers


def force(game, event, *rolls, answers=()):
    left = iter(answers)
    game.session.decider = lambda _: next(left)
    with game.session.ruling("By agreement") as ruling:
        ruling.next_rolls(*rolls)
        ruling.force(event)


@pytest.mark.parametrize(
    "event",
    [
        "italy-leader-toppled",
        "germany-total-war",
        "japan-chinese-partisans",
        "china-burma-road-closed",
        "italy-ports-sabotaged",
    ],
)
def test_what_does_not_add_up_is_in_force_once(game, event):
    force(game, event, 6)
    force(game, event, 6)
    assert len(game.in_force(Lasting)) == 1


def test_germany_keeps_three_railways_when_the_partisans_strike_twice(war):
    first = ["Baltic States", "Belarus", "Eastern Poland"]
    second = ["Belarus", "Ukraine", "Western Ukraine"]
    force(war, "ussr-partisans", 6, answers=first)
    force(war, "ussr-partisans", 6, answers=second)
    held = sorted({*first, *second})
    assert [it for it in held if may_move(war.session, Power.GERMANY, Unit.TANK, [it])] == second


def test_partisans_before_any_conquest_leave_germany_what_it_captures(game):
    force(game, "ussr-partisans", 6)
    [cut] = game.in_force(Lasting)
    assert "in only 3 Russian territories: any that it captures." in str(cut)


def test_british_production_never_pays_the_enemy(global40):
    world = Position(controllers={"India": "Japan"})
    del world.treasuries["UK Pacific"]
    game = Scenario(global40, world, phase="events")
    force(game, "uk-pacific-war-production")
    assert game.in_force(Lasting) == []


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        (modifiers.TerritoryValue("india", 1), "as 'India'"),
        (modifiers.TerritoryValue("India", -1), "less than 0"),
        (modifiers.RailwaysCut(("Bellarus",)), "mean 'Belarus'"),
        (modifiers.RailwaysCut(("Amur", "Belarus", "Russia", "Urals")), "At most 3"),
    ],
)
def test_a_value_that_no_event_gives_is_refused_when_one_is_joined(game, value, cause):
    with pytest.raises(InputError, match=cause), game.session.ruling("We join") as ruling:
        ruling.begin(value)
    assert game.in_force(Lasting) == []
