from types import SimpleNamespace

import attrs
import pytest

import eventcore
import eventcore_eia as eia
from eventcore.testing import Scenario
from eventcore_eia.modifiers import AmericansAshore, MinorWarRaging
from eventcore_eia.signals import InvasionEnded, MinorWarEnded

PERSIANS, GUSTAV, PIRATES = 1, 6, 10
WARS = [
    *["Persian invasion"] * 4,
    "Confederation of the Rhine",
    "Gustav of Sweden",
    "Baltic Sound toll",
    "Colonial war",
    "Hungarian insurrection",
    "Mediterranean pirates",
    "Polish revolt",
    "Wahhabi revolt",
]


def running(game):
    return {it.war: it.targets for it in game.in_force(MinorWarRaging)}


@pytest.mark.parametrize(("roll", "war"), list(enumerate(WARS, 1)))
def test_75_a_minor_war_runs_until_the_host_ends_it(game, roll, war):
    game.row(75, roll)
    game.play_turn(30)
    assert game.world.minor_wars == running(game)
    assert {*running(game)[war]} == {*game.world.targets_of(war)}
    game.notify(MinorWarEnded(war))
    assert game.world.minor_wars == running(game) == {}


def test_75_a_war_may_target_no_major_power(game):
    game.world.minor_war_targets = {}
    game.row(75, GUSTAV)
    assert running(game) == {"Gustav of Sweden": ()}
    assert "against" not in game.text


def test_75_wars_run_side_by_side_but_not_twice(game):
    for roll in PERSIANS, GUSTAV, PERSIANS:
        game.row(79, roll)
    assert len(game.in_force(MinorWarRaging)) == 2
    game.notify(MinorWarEnded("Persian invasion"))
    assert [*running(game)] == ["Gustav of Sweden"]


@pytest.mark.parametrize("fell", [True, False])
def test_16_the_invasion_costs_the_controller_if_the_capital_falls(game, fell):
    game.row(16, picks=["Tunisia"])
    assert game.effects == [eia.effects.LandAmericans("Tunisia", 6, 3, 1, 8)]
    assert len(next(it for it in game.records if it.kind == "pick").among) == 8
    assert game.lasts(lambda: game.world.invaded_by_america == ["Tunisia"]) == "for good"
    game.notify(InvasionEnded("Tunisia", capital_fell=fell))
    assert (game.money, game.points) == (({"Turkey": -2}, {"Turkey": -3}) if fell else ({}, {}))
    assert game.world.invaded_by_america == game.in_force(AmericansAshore) == []


def test_16_nobody_pays_for_a_neutral(game):
    game.row(16, picks=["Morocco"])
    game.notify(InvasionEnded("Morocco", capital_fell=True))
    assert game.world == game.before


def test_16_cancels_the_pirates_instead(game):
    game.row(75, PIRATES)
    game.row(16)
    assert (game.money, game.points) == ({"Turkey": -2}, {"Turkey": -3})
    assert game.world.minor_wars == running(game) == {}
    assert game.world.invaded_by_america == []


def test_16_leaves_the_knights_of_malta_alone(game):
    game.world.pirates_sail_from = "Malta"
    game.row(75, PIRATES)
    game.row(16, picks=["Egypt"])
    assert [*running(game)] == ["Mediterranean pirates"]
    assert (game.world.invaded_by_america, game.points) == (["Egypt"], {})


def test_82_a_bribe_wins_the_war_for_the_payer(game):
    game.row(75, PERSIANS)
    game.row(82, answers=["yes", "no"])
    assert game.money == {"Russia": -10}
    assert game.world.minor_wars == running(game) == {"Persian invasion": ("Turkey",)}
    game.row(85, answers=["yes"])
    assert game.money == {"Turkey": -10}
    assert game.world.minor_wars == running(game) == {}


def test_82_the_same_money_does_not_pay_twice(game):
    game.set("nations", "Russia", money=19)
    game.set("nations", "Turkey", money=9)
    game.row(100, 75, GUSTAV, 75, PERSIANS)
    game.row(82, answers=["yes"])
    assert game.money == {"Russia": -10}
    assert running(game) == {"Persian invasion": ("Russia", "Turkey")}


def test_82_needs_a_war(game):
    game.row(82)
    assert game.nothing_happened("no minor war")


@attrs.frozen
class Toll(MinorWarRaging):
    @eventcore.on("naval")
    def collect(self, ctx):
        ctx.emit(*(eia.effects.ChangeMoney(power, -1) for power in self.targets))


@eventcore.event(id="baltic-sound-toll")
class SoundToll(eventcore.Event):
    """Russia pays $1 a month."""

    def happen(self, ctx):
        ctx.begin(Toll("Baltic Sound toll", (eia.Power.RUSSIA,)))


def test_an_expansion_gives_a_war_rules_and_bribes_still_end_it():
    hook = eventcore.hookimpl
    expansion = SimpleNamespace(
        eventcore_games=hook(lambda: eventcore.ExpansionInfo("tolls", expands="eia")),
        eventcore_events=hook(lambda: [SoundToll]),
        eventcore_types=hook(lambda: [Toll]),
    )
    game = Scenario(eventcore.load_game("eia", expansions=["tolls"], plugins=[expansion]))
    game.roll_on("events", rolls=[75, 7])
    game.play_turn(2)
    game.roll_on("events", rolls=[82], answers=["yes"])
    game.play_turn(2)
    assert game.world.money("Russia") == 40 - 2 - 10
