"""The conformance suite on the four games, and the core's own promises on their dice and events."""

import math
from collections import Counter
from importlib import import_module
from typing import get_args

import pytest

import eventcore as ec
from eventcore import records
from eventcore.testing import ConformanceError, check_game, check_world

GAMES = ["eia", "global40", "america_deck", "eu_period6"]
pytestmark = pytest.mark.parametrize("name", GAMES)


def played(name, seed, turns):
    session = ec.Session(ec.load_game(name), seed=seed, decider=ec.random_decider(seed))
    for _ in range(turns):
        session.play_turn()
    return session


def tally(playing, dice, times):
    session = playing(lambda ctx: [ctx.roll(dice) for _ in range(times)])
    session.trigger("it")
    return Counter(it.total for it in session.log if isinstance(it, records.Rolled))


def test_conformance(name):
    # Two games on each position: one as it comes, and one with every event triggered.
    positions = 1 + len(ec.load_game(name).info.reference_world.variants())
    check_game(name, runs=2 * positions)


def test_the_host_check_finds_the_one_effect_that_a_world_drops(name):
    game = ec.load_game(name)
    *handled, dropped = get_args(import_module(f"eventcore_{name}").AnyEffect)

    class Own:
        kinds = (*handled, dropped)

        def __init__(self):
            self.board = game.info.reference_world.demo()

        def __getattr__(self, name):
            return getattr(self.board, name)

        def apply(self, effect):
            if isinstance(effect, self.kinds):
                self.board.apply(effect)

    check_world(game, Own, runs=2)
    Own.kinds = tuple(handled)
    with pytest.raises(ConformanceError) as failure:
        check_world(game, Own)
    assert str(failure.value).splitlines()[1:] == [
        f"  apply does not handle {dropped.__name__}: it ignores it."
    ]


def test_seed_0_is_a_seed(name):
    assert played(name, 0, 6).log == played(name, 0, 6).log != played(name, 1, 6).log


def test_an_answer_that_is_sent_twice_is_refused(name):
    session, refused = ec.Session(ec.load_game(name), seed=3), 0
    for event in session.game.events:
        session.trigger(event)
        while session.pending:
            decision = session.pending[0]
            session.answer(decision.id, decision.options[0])
            before = (session.pending, len(session.log))
            with pytest.raises(ec.AnswerError, match="not pending"):
                session.answer(decision.id, decision.options[0])
            assert (session.pending, len(session.log)) == before
            refused += 1
    assert refused


def test_every_die_in_use_shows_every_face_equally_often(name, playing):
    session = played(name, 0, 12)
    for event in session.game.events:
        session.trigger(event)
    notations = {it.dice for it in session.log if isinstance(it, records.Rolled)}
    dice = {it.partition("d")[2].replace("-", "+").partition("+")[0] for it in notations} - {"1"}
    assert dice
    for die in sorted(dice):
        sides = int(die.lstrip("±"))
        faces = {*range(1, sides + 1), *(range(-sides, 0) if "±" in die else ())}
        each = 50
        counts = tally(playing, f"1d{die}", each * len(faces))
        assert counts.keys() == faces
        chi_squared = sum((count - each) ** 2 / each for count in counts.values())
        # Wilson and Hilferty's approximation of the 99.99th percentile.
        freedom = len(faces) - 1
        spread = 2 / (9 * freedom)
        assert chi_squared < freedom * (1 - spread + 3.719 * math.sqrt(spread)) ** 3, die
