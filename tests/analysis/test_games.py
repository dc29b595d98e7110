"""The four games against their rulings, against icepool, and against simulation."""

import math
from fractions import Fraction
from functools import cache

import attrs
import icepool
import pytest

import eventcore as ec
from eventcore.analysis import deck_odds, event_odds, simulate, table_odds
from eventcore.analysis._events import WorldOnDemand, _explore
from eventcore.analysis._totals import Calculator

GAMES = ["eia", "global40", "america_deck", "eu_period6"]


@cache
def start(game):
    return ec.Session(ec.load_game(game), seed=0)


def exactly(die):
    return {outcome: die.probability(outcome) for outcome in die.outcomes()}


def test_the_talented_general():
    odds = event_odds(start("eia"), "talented-general")
    assert odds.unexplored == 0
    low = {1: Fraction(1, 3), 2: Fraction(1, 3), 3: Fraction(11, 36), 4: Fraction(5, 216)}
    for rating in ("strategic", "tactical"):
        assert odds.fields[f"add-leader.{rating}"] == {**low, 5: Fraction(1, 216)}
    third = {**low, 5: Fraction(5, 1296), 6: Fraction(1, 1296)}
    assert odds.fields["add-leader.tactical_maximum"] == third

    def upgrades(most):
        return icepool.d6.explode(depth=most).map(lambda total: max(total // 6 - 1, 0))

    ranks = (upgrades(2) + upgrades(2) + upgrades(3)).map(lambda steps: "DCBA"[min(steps, 3)])
    assert odds.fields["add-leader.rank"] == exactly(ranks)


def test_colonial_trade():
    odds = event_odds(start("eia"), "colonial-trade")
    [swing] = [values for values in odds.fields.values() if len(values) > 1]
    assert swing[0] == Fraction(249, 8000)
    assert swing == exactly(4 @ (icepool.d10 * icepool.Die([-1, 1])))


def test_a_round_of_global_1940():
    session = start("global40")
    chances = {
        table: sum(row.probability for row in table_odds(session, table) if row.event)
        for table in session.game.tables
    }
    assert chances.pop("china") == Fraction(1, 6)
    assert list(chances.values()) == [Fraction(1, 3)] * 7


def test_the_first_card_in_america():
    odds = {row.event: row.probability for row in deck_odds(start("america_deck"), "america")}
    assert (odds["liberty"], odds["dispute"]) == (Fraction(5, 20), Fraction(4, 20))
    assert sum(odds.values()) == 1


@pytest.mark.parametrize("game", GAMES)
def test_every_event_has_the_same_odds_with_open_totals_as_face_by_face(game):
    session, exact = start(game), 0
    world = WorldOnDemand(session.world, lambda it: it.copy())
    fork = session.fork(world=world, log=False)
    for event in session.game.events:
        # Asking the explorer itself rules out the fallback from open totals to plain ones.
        lazy, plain = (
            _explore(fork, event, None, 2000, Calculator(lazy=lazy)) for lazy in (True, False)
        )
        for line in {*lazy.lines, *plain.lines}:
            difference = lazy.lines.get(line, 0) - plain.lines.get(line, 0)
            assert -lazy.unexplored <= difference <= plain.unexplored, (event, line)
        exact += lazy.unexplored == plain.unexplored == 0
    assert exact > len(session.game.events) / 3


def assert_mostly_held(pairs):
    """About 95% of intervals hold their true figure, and none misses it by far."""
    held = sum(estimate.low <= truth <= estimate.high for estimate, truth in pairs)
    assert len(pairs) >= 20
    assert held >= 0.95 * len(pairs) - 3 * math.sqrt(0.05 * 0.95 * len(pairs))
    for estimate, truth in pairs:
        assert abs(estimate.value - truth) <= estimate.high - estimate.low


def test_a_simulated_month_of_empires_in_arms_agrees_with_the_odds():
    session = start("eia")
    report = simulate(session.game, runs=12_000, turns=1, seed=0)
    rates = {it.event: it.probability * Fraction(50, 49) for it in table_odds(session, "events")}
    assert_mostly_held([(report.events[event].came_up, it) for event, it in rates.items()])

    gains = []
    for event, rate in rates.items():
        odds = event_odds(session, event, budget=1000)
        plain = all(it.kind in ("effect", "note") for each in odds.outcomes for it in each.records)
        if plain and not odds.unexplored:
            gains += [
                (report.gains[key].by_event[event], rate * it) for key, it in odds.gains.items()
            ]
    assert_mostly_held(gains)


def test_a_simulated_round_of_global_1940_agrees_with_the_odds():
    session = start("global40")
    report = simulate(session.game, runs=1500, turns=1, seed=0)
    assert_mostly_held(
        [
            (report.events[row.event].share_of_runs, row.probability)
            for table in session.game.tables
            for row in table_odds(session, table)
            if row.event and report.events[row.event].first_turn
        ]
    )


@pytest.mark.parametrize("name", GAMES)
def test_a_game_without_a_log_ends_in_the_same_position(name):
    game = start(name).game
    for seed in range(200):
        logged = ec.Session(game, seed=seed, decider=ec.random_decider(seed))
        silent = logged.fork(log=False)
        for session in logged, silent:
            for _ in range(game.info.turns):
                session.play_turn()
        assert len(silent.log) == 0 < len(logged.log)
        assert silent.world == logged.world
        one, other = (attrs.evolve(it.view(secrets=True), log=()) for it in (logged, silent))
        assert one == other


def test_an_event_that_moves_a_minor_has_a_price_since_its_income_is_counted():
    report = simulate(ec.load_game("eia"), runs=300, seed=1)
    assert report.events["diplomatic-victory"].changed.value > 0
    assert "diplomatic-victory" not in report.unpriced
    assert "talented-general" in report.unpriced
