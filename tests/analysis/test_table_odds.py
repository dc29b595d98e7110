import types
from collections import Counter
from fractions import Fraction

import icepool
import pytest

import eventcore as ec
import harbour
from eventcore.analysis import RowOdds, deck_odds, table_odds
from eventcore.testing import Scenario


def by_event(rows):
    return {row.event: row.probability for row in rows}


def session_with(*tables):
    plugin = types.SimpleNamespace(
        eventcore_games=ec.hookimpl(lambda: ec.GameInfo("tables")),
        eventcore_tables=ec.hookimpl(lambda: tables),
        eventcore_phases=ec.hookimpl(lambda: [ec.Phase("audit")]),
        eventcore_types=ec.hookimpl(lambda: [harbour.Toll]),
    )
    return ec.Session(ec.load_game(plugins=[plugin]))


@ec.event(once=True)
class Comet(ec.Event):
    def happen(self, ctx):
        ctx.note("A comet.")


def test_rows_are_weighed_by_the_dice():
    rows = {(3, 5): Comet, (6, 15): None, (16, 17): ec.RollOn("sub"), 18: Comet}
    session = session_with(ec.Table("main", "3d6", rows), ec.Table("sub", "1d2", {(1, 2): None}))
    dice = 3 @ icepool.d6
    assert table_odds(session, "Main") == [
        RowOdds("comet", None, dice.probability("<=", 5) + dice.probability(18)),
        RowOdds(None, None, dice.probability("<=", 15) - dice.probability("<=", 5)),
        RowOdds(None, "sub", dice.probability(16) + dice.probability(17)),
    ]


def test_a_marked_off_event_is_no_event(port):
    session = ec.Session(port)
    session.trigger("tolls")
    odds = by_event(table_odds(session, "news"))
    assert "tolls" not in odds
    assert odds[None] == Fraction(3, 8)


def test_a_table_may_roll_again_past_marked_off_events():
    rows = {(1, 3): Comet, 4: ec.RollOn("only"), (5, 6): None}
    session = session_with(
        ec.Table("main", "1d6", rows, reroll_marked=True),
        ec.Table("only", "1d2", {(1, 2): Comet}, reroll_marked=True),
    )
    session.trigger(Comet)
    assert [it.probability for it in table_odds(session, "main")] == [
        Fraction(1, 3),
        Fraction(2, 3),
    ]
    assert table_odds(session, "only") == [RowOdds(None, None, 1)]


def test_a_deck_loses_its_discards_and_is_narrowed_by_the_back_that_shows(port):
    scenario = Scenario(port)
    # The backs go round the table: Ada has cargo-1, cargo-2 and rats; Bo cargo-1 and cargo-2.
    scenario.stack("cargo", ("cargo-2", "Ada"))
    assert by_event(deck_odds(scenario.session, "cargo")) == {"cargo-2": 1}
    scenario.run(ec.DrawFrom("cargo"), picks=["Ada"])
    odds = by_event(deck_odds(scenario.session, "cargo"))
    assert odds == {"cargo-1": Fraction(1, 2), "rats": Fraction(1, 2)}


def test_deck_odds_do_not_know_what_the_seed_will_draw(port):
    session = ec.Session(port, seed=3, decider=ec.random_decider(3))
    for _ in range(2):
        session.play_turn()
    odds, drawn = by_event(deck_odds(session, "cargo")), Counter()
    assert len(odds) > 1
    for seed in range(600):
        fork = session.fork(seed=seed)
        assert by_event(deck_odds(fork, "cargo")) == odds
        fork.play_turn()
        drawn[[it.event for it in fork.log if it.kind == "draw"][2]] += 1 / 600
    assert drawn == pytest.approx({event: float(it) for event, it in odds.items()}, abs=0.07)


def test_unknown_names_are_refused(port):
    with pytest.raises(ec.InputError, match="Did you mean 'news'"):
        table_odds(ec.Session(port), "new")
    with pytest.raises(ec.InputError, match="Unknown deck"):
        deck_odds(ec.Session(port), "news")
