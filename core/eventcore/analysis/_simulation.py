"""`simulate`: handing out runs in batches, and adding up what comes back."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import closing
from secrets import token_hex
from typing import TypeVar

from eventcore import (
    Decider,
    EventcoreError,
    Game,
    InputError,
    ReferenceWorld,
    Session,
    quoted,
    random_decider,
)
from eventcore.analysis._executors import ctrl_c_held_back
from eventcore.analysis._report import Report
from eventcore.analysis._requirements import check_count
from eventcore.analysis._runs import Parcel, Plan, play_batch
from eventcore.analysis._statistics import report_of
from eventcore.analysis._tally import Tally

V = TypeVar("V")

DEFAULT_RUNS = 1000
MAX_RUNS = 1_000_000_000
MAX_TURNS = 1_000_000
MAX_WORKERS = 100_000

_LONGEST_SEED = 200 - len(f"/{MAX_RUNS}")
"""A session's seed has up to 200 characters, and each run adds its number."""
_POLL_SECONDS = 0.1
_BATCH_SECONDS = 0.25
"""Long enough to dwarf the cost of sending a batch, short enough for a progress bar."""


class Interrupted(KeyboardInterrupt):
    """Raised by `simulate` on Ctrl-C. `report` is the report on the runs that had finished."""

    def __init__(self, report: Report) -> None:
        super().__init__(report)
        self.report = report

    def __str__(self) -> str:
        return f"after {self.report.runs} runs"


def simulate(
    game: Game,
    *,
    against: Game | None = None,
    runs: int = DEFAULT_RUNS,
    turns: int | None = None,
    seed: int | str | None = None,
    world: ReferenceWorld | Callable[[], object] | None = None,
    players: Iterable[str] | None = None,
    make_decider: Callable[[str], Decider] = random_decider,
    executor: Executor | None = None,
    workers: int | None = None,
    progress: Callable[[int], object] | None = None,
) -> Report:
    """Play a game many times, and report what its events did.

    The report is the same with any executor, and memory does not grow with `runs`.

    Args:
        game: From `load_game`.
        against: The same game under other rules, such as
            `game.with_rules(options={}, expansions=[])`. Each run is then played under both
            with the same rolls, and the report has their `differences`.
        runs: How many games to play.
        turns: The length of each. By default, the game's usual length.
        seed: Run N, from 1, has the seed "SEED/N". Without one, the report names a random one.
        world: A reference world that each run gets a copy of, or a function that returns a
            new world. By default, the demo position.
        players: Who plays, as for a `Session`.
        make_decider: Given a run's seed, returns the decider for that run.
        executor: Where to play. By default, in this thread. It is left open.
        workers: How many tasks the executor runs at once. Twice as many are submitted at a
            time. By default, the number of processors of this machine.
        progress: Called a few times a second with the number of finished runs. To cancel,
            raise from it.

    Raises:
        Interrupted: Ctrl-C came after at least one run.
        PluginError: An event raised. The message has the run's seed.
    """
    games = (game,) if against is None else (game, against)
    for given in games:
        if not isinstance(given, Game):
            raise InputError(f"A simulation needs a game from load_game(), not {quoted(given)}.")
    if against is not None and against.name != game.name:
        raise InputError(f"{game.name} can be compared only with itself, not with {against.name}.")
    if not (world is None or isinstance(world, ReferenceWorld) or callable(world)):
        raise InputError("Each run needs its own world: pass a function that makes one as world=.")
    turns = game.info.turns if turns is None else turns
    workers = (os.cpu_count() or 1) if workers is None else workers
    check_count("runs", runs, MAX_RUNS)
    check_count("turns", turns, MAX_TURNS)
    check_count("workers", workers, MAX_WORKERS)
    seated = None if players is None else Session(game, missing="skip", players=players).players
    plan = Plan(games, turns, _read_seed(seed), world, make_decider, seated)
    parcel, done = Parcel(plan), [Tally() for _ in games]
    batches = _farm_out(parcel, runs, executor, workers) if executor else _play_here(parcel, runs)
    try:
        with closing(batches):
            for batch in batches:
                # New tallies take the old ones' place at once, so Ctrl-C finds none half added.
                done = [Tally().extend(a).extend(b) for a, b in zip(done, batch, strict=True)]
                if progress:
                    progress(done[0].runs)
    except KeyboardInterrupt:
        if done[0].runs:
            raise Interrupted(report_of(plan, done)) from None
        raise
    except BrokenExecutor as error:
        raise EventcoreError(f"A worker died after {done[0].runs} runs: {error}") from error
    return report_of(plan, done)


def _read_seed(given: int | str | None) -> str:
    if given is None:
        return token_hex(6)
    readable = isinstance(given, str) or (type(given) is int and given.bit_length() <= 600)
    if not readable or not 0 < len(seed := str(given)) <= _LONGEST_SEED:
        raise InputError(
            f"A simulation's seed is an integer or text of 1 to {_LONGEST_SEED} characters."
        )
    return seed


def _next_size(runs: int, seconds: float) -> int:
    """Return how many runs fill a batch, judged by the last one but not trusting a tiny one far."""
    return max(1, min(int(runs * _BATCH_SECONDS / max(seconds, 1e-6)), runs * 16))


def _play_here(parcel: Parcel, runs: int) -> Generator[list[Tally], None, None]:
    left, size = range(1, runs + 1), 1
    while left:
        batch, seconds = play_batch(parcel, left[:size])
        left, size = left[size:], _next_size(size, seconds)
        yield batch


def _farm_out(
    parcel: Parcel, runs: int, executor: Executor, workers: int
) -> Generator[list[Tally], None, None]:
    """Yield batches in the order of their runs, so that a part or a first error repeats."""
    left, size = range(1, runs + 1), 1
    flying: deque[Future[tuple[list[Tally], float]]] = deque()
    with ctrl_c_held_back() as let_through:
        try:
            while left or flying:
                while left and len(flying) < 2 * workers:
                    # Batches shrink towards the end, so that the workers finish together.
                    share = min(size, max(len(left) // (2 * workers), size // 16, 1))
                    flying.append(executor.submit(play_batch, parcel, left[:share]))
                    left = left[share:]
                batch, seconds = _await(flying[0], let_through)
                flying.popleft()
                size = _next_size(batch[0].runs, seconds)
                yield batch
        finally:
            for future in flying:
                future.cancel()


def _await(future: Future[V], let_through: Callable[[], None]) -> V:
    while True:
        let_through()
        try:
            return future.result(_POLL_SECONDS)
        except TimeoutError:
            if future.done():
                return future.result()
