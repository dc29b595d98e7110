"""Prints eventcore's speed as ratios, each measured within this one run.

    python tests/benchmarks/run.py

The two sides of a ratio take turns, and the median over the rounds is reported, so that a busy
machine slows both alike.
"""

import platform
import statistics
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable

import d20

import eventcore
from eventcore.analysis import simulate

ROUNDS = 15


def seconds(action: Callable[[], object], times: int = 1) -> float:
    start = time.perf_counter()
    for _ in range(times):
        action()
    return (time.perf_counter() - start) / times


def ratio(one: Callable[[], float], other: Callable[[], float], rounds: int = ROUNDS) -> float:
    return statistics.median(one() / other() for _ in range(rounds))


def a_roll() -> float:
    return seconds(lambda: d20.roll("1d100"), 5000)


def session_after(game: eventcore.Game, turns: int, seed: int = 1) -> eventcore.Session:
    session = eventcore.Session(game, seed=seed, decider=eventcore.random_decider(seed))
    for _ in range(turns):
        session.play_turn()
    return session


def a_turn(game: eventcore.Game, turns: int = 1200) -> Callable[[], float]:
    """Turns of games of the usual length, from their start."""

    def measure() -> float:
        sessions = [session_after(game, 0, seed) for seed in range(turns // game.info.turns)]
        return statistics.mean(seconds(it.play_turn, game.info.turns) for it in sessions)

    return measure


def a_turn_after(session: eventcore.Session) -> Callable[[], float]:
    """The session's next thousand turns, again and again."""
    return lambda: seconds(session.fork().play_turn, 1000)


def a_fork(session: eventcore.Session) -> Callable[[], float]:
    world = session.world.copy()
    return lambda: seconds(lambda: session.fork(world=world), 2000)


def an_import(modules: str) -> Callable[[], float]:
    code = f"import time; t = time.perf_counter(); import {modules}; print(time.perf_counter() - t)"
    return lambda: float(subprocess.check_output([sys.executable, "-c", code]))


def a_simulation(jobs: int) -> Callable[[], float]:
    command = [sys.executable, "-m", "eventcore", "simulate", "eia", "--seed", "1", "--json"]
    command += ["--runs", "4000", "--turns", "120", "--jobs", str(jobs)]
    return lambda: seconds(lambda: subprocess.check_output(command))


def profile(game: eventcore.Game) -> Counter[str]:
    """The seconds that each kind of work takes over 300 games of 120 turns."""
    spent: Counter[str] = Counter()
    for seed in range(300):
        engine = session_after(game, 0, seed)._engine
        state = engine.state
        state.goal = 120 * engine.timeline.length
        while state.outbox or state.agenda or state.now < state.goal:
            work = kind_of_work(state)
            spent[work] += seconds(engine.step)
    return spent


def kind_of_work(state) -> str:
    if state.outbox:
        return "`world.apply`"
    if not state.agenda:
        return "Finding what is due next"
    step, event, _ = state.agenda[0]
    if isinstance(step, eventcore.RollOn):
        return "Rolling on a table, with the log's headings"
    if step.saved_as in ("core:expire", "core:handle", "core:announce"):
        return "Lasting values acting and expiring"
    return "The events' own picks, rolls, questions and effects" if event else "The stand-in host"


def report(measure: str, value: float, target: str = "") -> None:
    print(f"| {measure} | {value:.3g} | {target} |", flush=True)


def main() -> None:
    eia = eventcore.load_game("eia")
    young, grown, old = (session_after(eia, turns) for turns in (10, 1000, 10_000))

    def a_simulated_turn() -> float:
        return seconds(lambda: simulate(eia, runs=20, turns=120, seed=1)) / (20 * 120)

    a_roll()  # The first call builds d20's parser.
    print(f"Python {platform.python_version()}; d20.roll takes {a_roll() * 1e6:.1f} µs\n")
    print("| Measure | Ratio | Target |\n|---|---|---|")
    report("`eia` turns per `d20.roll`", ratio(a_roll, a_turn(eia)), "at least 0.25")
    report("The same inside `simulate`", ratio(a_roll, a_simulated_turn), "at least 0.5")
    report("`fork()` after 10 turns, in rolls", ratio(a_fork(young), a_roll), "at most 5")
    report("`fork()` after 10,000 turns, in rolls", ratio(a_fork(old), a_roll), "the same")
    slowdown = ratio(a_turn_after(old), a_turn_after(grown))
    report("A turn at 10,000 against one at 1,000", slowdown, "at most 1.2")
    imports = ratio(an_import("eventcore"), an_import("pluggy, attrs, cattrs"))
    report("`import eventcore` against pluggy, attrs and cattrs", imports, "at most 1.5")
    speedup = ratio(a_simulation(1), a_simulation(2), rounds=3)
    report("`simulate --jobs 2` against `--jobs 1`", speedup, "at least 1.7")
    for name in ("global40", "america_deck", "eu_period6"):
        report(
            f"`{name}` turns per `d20.roll`",
            ratio(a_roll, a_turn(eventcore.load_game(name), 240), 5),
        )
    spent = profile(eia)
    print("\n| Work in an `eia` turn | Share |\n|---|---|")
    for work, amount in spent.most_common():
        print(f"| {work} | {amount / spent.total():.0%} |")


if __name__ == "__main__":
    main()
