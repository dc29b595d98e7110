"""A session is deep-copied and pickled with the host's state that holds it."""

import copy
import pickle
import subprocess
import sys
from pathlib import Path

import pytest

import eventcore as ec
import harbour
from async_harbour import Books, blocking_host, last_option


def pickled(it):
    return pickle.loads(pickle.dumps(it))


every_copier = pytest.mark.parametrize("copier", [copy.deepcopy, pickled])


class Table(Books):
    """A host's state that is the board, the decider and the dice at once."""

    source = "the host"

    def __init__(self, game):
        super().__init__()
        self.rolls, self.asked = 0, 0
        self.session = ec.Session(game, seed=1, world=self, decider=self.decide, dice=self)

    def decide(self, decision):
        self.asked += 1
        return last_option(decision)

    def roll(self, dice, avoid, why):
        self.rolls += 1
        return [*dice.weights][self.rolls % 5]

    def pick(self, labels, weights, why):
        return self.rolls % len(labels)


@every_copier
@pytest.mark.parametrize("starts_at_the_session", [False, True])
def test_the_copy_plays_the_same_game_on_the_copy_of_the_host(game, copier, starts_at_the_session):
    table = Table(game)
    table.session.play_turn()
    before = table.session.dumps(), [*table.effects], table.rolls, table.asked
    twin = copier(table.session).world if starts_at_the_session else copier(table)
    assert twin.session.world is twin.session.dice is twin.session.decider.__self__ is twin
    for _ in range(6):
        twin.session.play_turn()
    assert (table.session.dumps(), table.effects, table.rolls, table.asked) == before
    for _ in range(6):
        table.session.play_turn()
    assert (twin.session.dumps(), twin.effects) == (table.session.dumps(), table.effects)
    assert twin.asked == table.asked > before[-1]


@every_copier
@pytest.mark.parametrize("name", ["eia", "global40", "america_deck", "eu_period6"])
def test_a_host_that_also_holds_the_games_own_board_keeps_one_board(copier, name):
    session = ec.Session(ec.load_game(name), seed=1, decider=ec.random_decider(1))
    session.play_turn()
    board, twin, again = copier((session.world, session, session))
    assert (twin.world is board, twin is again, board is session.world) == (True, True, False)
    for it in (twin, session) * 3:
        it.play_turn()
    assert twin.dumps() == session.dumps()


@every_copier
@pytest.mark.parametrize(
    "settings",
    [
        {"players": ["Cy", "Ada", "Bo"], "rolls": [4, 3]},
        {"missing": "ask"},
        {"missing": "skip"},
        {"dice": "physical"},
        {"log": False, "stand_in": False, "rolls": [4]},
    ],
    ids=lambda it: next(iter(it)),
)
def test_its_settings_and_open_questions_go_along(game, copier, settings):
    session = ec.Session(game.with_rules(options={"double": True}), seed=1, **settings)
    session.play_turn()
    twin = copier(session)
    assert twin.view(secrets=True) == session.view(secrets=True)
    for it in (twin, session):
        it.decider = ec.random_decider(1)
        it.proceed()
    assert twin.dumps() == session.dumps()


@every_copier
def test_a_decider_can_copy_the_state_to_try_an_answer(game, copier):
    board, session = blocking_host(game, decider=None)
    session.decider = Trying(board, copier)
    session.trigger("offer")
    assert (session.decider.tried, len(board.effects)) == ({"yes": 35, "no": 30}, 1)


class Trying:
    def __init__(self, board, copier):
        self.board, self.copier, self.tried = board, copier, {}

    def __call__(self, decision):
        for option in decision.options:
            twin = self.copier(self.board)
            twin.session.answer(decision.id, option)
            self.tried[option] = sum(twin.purses.values())
        return "yes"


class Delegating:
    """A state whose methods exist only once all of it is there."""

    def __init__(self, game):
        books = Books()
        self.traders, self.coins, self.apply = books.traders, books.coins, books.book
        self.session = ec.Session(game, seed=1, world=self)


@every_copier
def test_a_board_whose_methods_are_attributes(game, copier):
    twin = copier(Delegating(game))
    twin.session.trigger("windfall")
    assert sum(map(twin.coins, twin.traders())) > 30


def test_another_process_goes_on_from_a_pickle_also_after_the_plugin_is_edited(tmp_path):
    file = tmp_path / "port.py"
    file.write_text(Path(harbour.__file__).read_text())
    session = ec.Session(ec.load_game(plugins=[file]), seed=1, decider=ec.random_decider(1))
    session.play_turn()
    state = pickle.dumps({"session": session})
    file.write_text(file.read_text() + "# An edit that changes no rule.\n")
    code = "import pickle, sys; it = pickle.load(sys.stdin.buffer)['session']; it.play_turn()"
    save = subprocess.check_output(
        [sys.executable, "-c", f"{code}; print(it.dumps())"], input=state
    )
    session.play_turn()
    assert save.decode().strip() == session.dumps().strip()


def test_a_shallow_copy_is_a_fork():
    session = ec.Session(ec.load_game("eia"), seed=1, decider=ec.random_decider(1))
    twin = copy.copy(session)
    twin.play_turn()
    assert (session.turn, twin.turn) == (1, 2)


@pytest.mark.parametrize("copied", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_seeded_dice_of_the_host_are_copied_along(copied):
    how = {"dice": ec.seeded_dice(1), "decider": ec.random_decider(1)}
    session = ec.Session(ec.load_game("eia"), **how)
    session.play_turn()
    twin = copied(session)
    for it in (session, twin) * 3:
        it.play_turn()
    assert twin.log == session.log
