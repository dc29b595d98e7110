"""Law 5: a table that answers truthfully gets the game of a full board.

For the long run, give the number of games of each:

    EVENTCORE_BOARD_GAMES=200 scripts/test tests/laws/test_real_board.py
"""

import os
from contextlib import suppress
from random import Random

import pytest

import eventcore as ec
import random_games
from eventcore import tabletop
from real_table import GAMES, FullBoard, RealBoard, are_same, invented_names, other_board, truth

SEEDS = range(int(os.environ.get("EVENTCORE_BOARD_GAMES", "2")))
TURNS = {"eia": 40, "global40": 10, "america_deck": 6, "eu_period6": 4}


def first(session, answer):
    session.answer(session.pending[0].id, answer(session.pending[0]))


def in_a_loop(session, answer):
    """All answers are looked up first, so some are out of date by the time that they are given."""
    for id, given in {it.id: answer(it) for it in session.pending}.items():
        session.answer(id, given)


def on_one_form(session, answer):
    questions = [it for it in tabletop.together(session) if it.kind == "board"]
    tabletop.answer_together(session, {it.id: answer(it) for it in questions})


def board_of(game, seed):
    """Return the renamed demo, one of its variants, or what some turns have made of one."""
    reference = game.info.reference_world
    start = Random(seed).choice([reference.demo(), *reference.variants()])
    session = ec.Session(game, seed=f"before {seed}", world=start, decider=ec.random_decider(seed))
    for _ in range((seed + 1) % 3):
        session.play_turn()
    return other_board(game, session.world)


@pytest.mark.parametrize("name", GAMES)
def test_a_truthful_table_gets_the_full_boards_game_and_no_false_default(name):
    game, defaults = ec.load_game(name), 0
    for seed in SEEDS:
        real, decider, random = board_of(game, seed), ec.random_decider(seed), Random(seed)
        full = ec.Session(game, seed=seed, world=FullBoard(real.copy()), decider=decider)
        table = ec.Session(game, seed=seed, world=RealBoard(real), missing="ask", decider=decider)
        for _ in range(TURNS[name]):
            full.play_turn()
            table.play_turn()
            while table.pending:
                for it in table.pending:
                    shown = [*it.arguments.values(), *tabletop.names_for(table, it)[0]]
                    assert invented_names(name).isdisjoint(shown), (seed, it)
                    if it.has_default:
                        assert are_same(it.default, truth(game, real, it)), (seed, it)
                        defaults += 1
                way = random.choice([first, in_a_loop, on_one_form, on_one_form])
                way(table, lambda it: truth(game, real, it))  # noqa: B023
        # Not the sealed lines: a name that an event has made up comes back as plain text.
        assert [it.to_data() for it in table.log] == [it.to_data() for it in full.log], seed
        assert real == full.world.position, seed
    assert defaults


class Twins:
    """One generated game on a full board and at a table. The same calls go to both."""

    def __init__(self, seed):
        self.random, self.questions = Random(seed), 0
        self.game = ec.load_game(plugins=[random_games.plugin_of(random_games.design(seed))])
        self.real, more = random_games.Purses(), {"seed": seed, "players": random_games.PLAYERS}
        self.full = ec.Session(self.game, world=FullBoard(self.real.copy()), **more)
        self.table = ec.Session(self.game, world=RealBoard(self.real), missing="ask", **more)

    def move(self):
        random, full = self.random, self.full
        if full.pending:
            decision = random.choice(full.pending)
            return self.call("answer", decision.id, random.choice(decision.options))
        if random.random() < 0.3:  # The players change the board by their own play.
            player, coins = random.choice(random_games.PLAYERS), random.randrange(9)
            self.real.purses[player] = full.world.purses[player] = coins
        if random.random() < 0.2:
            full.dice = self.table.dice = random.choice(["seeded", "physical"])
        news = random_games.Spent("Ada", 1)
        event = random.choice(sorted(self.game.events))
        return self.call(
            *random.choice([["play_turn"], ["advance"], ["notify", news], ["trigger", event]])
        )

    def call(self, method, *arguments):
        for session in (self.full, self.table):
            getattr(session, method)(*arguments)
        while self.table.pending and self.table.pending[0].kind == "board":
            self.questions += 1
            self.check_forks()
            self.table = ec.Session.loads(
                self.table.dumps(), game=self.game, world=self.table.world
            )
            way = self.random.choice([first, in_a_loop, on_one_form])
            way(self.table, lambda it: truth(self.game, self.real, it))
        assert self.table.pending == self.full.pending
        assert self.table.sealed_lines() == self.full.sealed_lines()

    def check_forks(self):
        """Law 7: what is foreseen is the same, whatever the secrets that a player cannot know."""
        with suppress(ec.InputError):
            fork = self.table.fork(as_player="Bo", world=self.table.world)
            fork.proceed()
            if fork.pending[0] == self.table.pending[0]:
                assert fork.pending == self.table.pending


def test_generated_games_too():
    questions = 0
    for seed in range(15 * len(SEEDS)):
        twins = Twins(seed)
        for _ in range(25):
            twins.move()
        ec.verify(twins.table.dumps())
        questions += twins.questions
    assert questions > 50
