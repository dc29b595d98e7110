"""Prints eventcore's speed as ratios, each measured within this one run.

python tests/benchmarks/run.py
"""

import os
import platform
import subprocess
import sys
import time
import types
from itertools import count
from pathlib import Path

import catan
from measuring import Measure, a_roll, heading, ratio, report, seconds, session_after

import eventcore
from eventcore.analysis import simulate

HANDS = Path(__file__).parents[2] / "docs" / "examples" / "recipes" / "hidden_hands.py"


def a_turn(
    game: eventcore.Game, games: int, turns: int = 0, *, read: bool = False, **how
) -> Measure:
    """A turn of whole games, by default of the usual length, each from a new session."""
    turns = turns or game.info.turns

    def play(session: eventcore.Session) -> None:
        for _ in range(turns):
            session.play_turn()
        if read:
            list(session.log)

    def measure() -> float:
        sessions = [session_after(game, 0, seed, **how) for seed in range(games)]
        return seconds(lambda: [*map(play, sessions)]) / (games * turns)

    return measure


def a_simulated_turn(game: eventcore.Game, runs: int = 1000) -> Measure:
    return lambda: seconds(lambda: simulate(game, runs=runs, seed=1)) / (runs * game.info.turns)


def a_turn_after(session: eventcore.Session) -> Measure:
    """The session's next thousand turns, again and again."""
    return lambda: seconds(session.fork().play_turn, 1000)


def a_fork(session: eventcore.Session, *, with_world: bool) -> Measure:
    world = None if with_world else session.world.copy()
    return lambda: seconds(lambda: session.fork(world=world), 1000)


def a_request(game: eventcore.Game, turns: int) -> Measure:
    """What a server does for one answer: load the state, answer, and save what is new.

    Positions differ in size, so this is the mean over ten games.
    """
    states = []
    for seed in range(10):
        session = session_after(game, turns, seed)
        session.decider = None
        while not session.pending:
            session.play_turn()
        states.append(session.dumps(log=False))

    def serve() -> None:
        for state in states:
            session = eventcore.Session.loads(state, game=game)
            session.answer(session.pending[0].id, session.pending[0].options[0])
            session.dumps(log=False), session.sealed_lines()

    return lambda: seconds(serve) / len(states)


def a_stored_move(game: eventcore.Game) -> Measure:
    state = session_after(game, 6).dumps(log=False)
    return lambda: seconds(lambda: eventcore.Session.loads(state, game=game).dumps(log=False), 20)


def a_players_fork(session: eventcore.Session) -> Measure:
    """A search forks each position many times. The first fork also reads the new records."""
    seeds = count()
    return lambda: seconds(lambda: session.fork(as_player="Ada", seed=next(seeds), log=False), 300)


def a_game_of_one_deck(cards: int) -> eventcore.Game:
    deck = eventcore.Deck("deck", {eventcore.Text(f"Card {it}"): 1 for it in range(cards)})
    plugin = types.SimpleNamespace(eventcore_decks=eventcore.hookimpl(lambda: deck))
    return eventcore.load_game(plugins=[plugin])


def a_game_of_one_table() -> eventcore.Game:
    table = eventcore.Table("table", "1d100", {(1, 100): eventcore.Text("Rain")})
    plugin = types.SimpleNamespace(eventcore_tables=eventcore.hookimpl(lambda: table))
    return eventcore.load_game(plugins=[plugin])


def an_import(modules: str) -> Measure:
    code = f"import time; t = time.perf_counter(); import {modules}; print(time.perf_counter() - t)"
    # An installed package has its bytecode cached, so the first call must be allowed to write it.
    environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": ""}
    return lambda: float(subprocess.check_output([sys.executable, "-c", code], env=environment))


def a_simulation(jobs: int) -> Measure:
    """Time on the clock, since the work is in other processes."""
    command = [sys.executable, "-m", "eventcore", "simulate", "eia", "--seed", "1", "--json"]
    command += ["--runs", "1500", "--turns", "120", "--jobs", str(jobs)]

    def measure() -> float:
        start = time.perf_counter()
        subprocess.check_output(command)
        return time.perf_counter() - start

    return measure


def main() -> None:
    eia = eventcore.load_game("eia")
    a_roll()
    print(f"Python {platform.python_version()}; d20.roll takes {a_roll() * 1e6:.1f} µs")

    heading("A turn", "Rolls", "Target", "Met")
    report("`eia`, logged, with the stand-in", ratio(a_turn(eia, 100), a_roll), most=13)
    for name, target in {"global40": 55, "america_deck": 40, "eu_period6": 170}.items():
        turn = a_turn(eventcore.load_game(name), 30)
        report(f"`{name}`, the same", ratio(turn, a_roll), most=target)
    rollout = a_turn(eia, 100, log=False, stand_in=False)
    report("`eia`, with `log=False` and no stand-in", ratio(rollout, a_roll))
    report("`eia` inside `simulate`", ratio(a_simulated_turn(eia), a_roll, 5), most=11)
    report("`eia`, logged, and every record read", ratio(a_turn(eia, 100, read=True), a_roll))
    report("One table with a text event, logged", ratio(a_turn(a_game_of_one_table(), 200), a_roll))
    for cards, target in {36: 3, 360: 5}.items():
        turn = a_turn(a_game_of_one_deck(cards), 3, 720)
        report(
            f"One card with no rule, of {cards} different ones", ratio(turn, a_roll), most=target
        )
    hands = eventcore.load_game(plugins=[HANDS])
    report("The recipe `hidden_hands`", ratio(a_turn(hands, 10, 30), a_roll), most=18)

    heading("A copy", "Rolls", "Target", "Met")
    young, grown, old = (session_after(eia, turns) for turns in (10, 1000, 10_000))
    fork = a_fork(young, with_world=True)
    report("`fork()` of `eia` with its world, after 10 turns", ratio(fork, a_roll))
    for name, session in {"10": young, "10,000": old}.items():
        bare = a_fork(session, with_world=False)
        report(f"`fork()` without its world, after {name} turns", ratio(bare, a_roll), most=5)
    for turn in (20, 200):
        fork_as = a_players_fork(session_after(hands, turn))
        report(
            f"`fork(as_player=, log=False)` of `hidden_hands` at turn {turn}",
            ratio(fork_as, a_roll),
            most=18,
        )
    for name, target in {"eia": 300, "eu_period6": 550}.items():
        move = a_stored_move(eventcore.load_game(name))
        report(
            f"`loads` and `dumps(log=False)` of `{name}` with its board",
            ratio(move, a_roll),
            most=target,
        )

    heading("Beside catanatron, and inside it", "Ratio", "Target", "Met")
    its_turn, its_copy = catan.a_turn, catan.a_copy(with_events=False)
    report("Its turn, in rolls", ratio(its_turn, a_roll, 5))
    report("Its copy, in rolls", ratio(its_copy, a_roll))
    report("Our logged `eia` turn against its turn", ratio(a_turn(eia, 100), its_turn, 5), most=0.5)
    report("Our fork with its world against its copy", ratio(fork, its_copy), most=0.5)
    report(
        "Its turn with a card, against one without",
        ratio(catan.cost_of_cards, lambda: 1, 5),
        most=1.5,
    )
    report(
        "Its copy with a player's fork, against one without",
        ratio(catan.a_copy(), its_copy),
        most=3,
    )

    heading("Age and start-up", "Ratio", "Target", "Met")
    slowdown = ratio(a_turn_after(old), a_turn_after(grown))
    report("A turn at 10,000 against one at 1,000", slowdown, most=1.2)
    slowdown = ratio(a_request(eia, 1000), a_request(eia, 10))
    report("Load, answer and save without the log: turn 1,000 against 10", slowdown, most=1.2)
    imports = ratio(an_import("eventcore"), an_import("pluggy, attrs, cattrs"))
    report("`import eventcore` against pluggy, attrs and cattrs", imports, most=1.5)
    report(
        "`simulate --jobs 1` against `--jobs 2`", a_simulation(1)() / a_simulation(2)(), least=1.7
    )


if __name__ == "__main__":
    main()
