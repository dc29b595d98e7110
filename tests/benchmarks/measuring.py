"""Ratios of CPU time within one run.

The two sides of a ratio take turns, and the median over the rounds is reported, so that a busy
machine slows both alike.
"""

import gc
import statistics
import time
from collections.abc import Callable

import d20

import eventcore

ROUNDS = 11
Measure = Callable[[], float]


def seconds(action: Callable[[], object], times: int = 1) -> float:
    """Return the CPU time of one call."""
    gc.collect()  # Neither side pays for the other's garbage.
    start = time.process_time()
    for _ in range(times):
        action()
    return (time.process_time() - start) / times


def ratio(one: Measure, other: Measure, rounds: int = ROUNDS) -> float:
    one(), other()  # First calls build parsers and fill caches.
    return statistics.median(one() / other() for _ in range(rounds))


def a_roll() -> float:
    return seconds(lambda: d20.roll("1d100"), 5000)


def session_after(game: eventcore.Game, turns: int, seed: int = 1, **how) -> eventcore.Session:
    session = eventcore.Session(game, seed=seed, decider=eventcore.random_decider(seed), **how)
    for _ in range(turns):
        session.play_turn()
    return session


def heading(*columns: str) -> None:
    print(f"\n| {' | '.join(columns)} |\n{'|---' * len(columns)}|")


def report(measure: str, value: float, *, most: float = 0, least: float = 0) -> None:
    target = f"at most {most}" if most else f"at least {least}" if least else ""
    met = ("yes" if least <= value <= (most or value) else "**no**") if target else ""
    print(f"| {measure} | {value:.3g} | {target} | {met} |", flush=True)
