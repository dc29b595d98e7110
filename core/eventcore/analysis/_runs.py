"""Playing a batch of runs, here or in a worker."""

from __future__ import annotations

import pickle
import threading
import time
from collections.abc import Callable
from functools import lru_cache
from typing import Any

import attrs

from eventcore import (
    Decider,
    EventcoreError,
    Game,
    InputError,
    ReferenceWorld,
    Session,
    random_decider,
)
from eventcore.analysis._executors import check_wanted
from eventcore.analysis._pairing import Follower, Leader
from eventcore.analysis._tally import Run, Tally

_TURNS_BETWEEN_CHECKS = 200
_unpacking = threading.Lock()
"""A Dask worker has several threads, and none may see a plugin that is half imported."""


@attrs.frozen
class Plan:
    """What all runs share. The games are first, so their classes exist for the unpickled world."""

    games: tuple[Game, ...]
    """The game, and in a comparison also the one that it is compared with."""
    turns: int
    seed: str
    world: ReferenceWorld | Callable[[], object] | None
    make_decider: Callable[[str], Decider]
    players: tuple[str, ...] | None

    def start(self, game: Game, **arguments: Any) -> tuple[Session, Run]:
        """Return a session on a new starting position, and the run that counts what happens."""
        given = self.world or game.cached(_demo)
        world = given.copy() if isinstance(given, ReferenceWorld) else given and given()
        session = Session(game, world=world, players=self.players, log=False, **arguments)
        run = Run()
        session.listener = run.count
        return session, run


def _demo(game: Game) -> ReferenceWorld | None:
    return game.info.reference_world.demo() if game.info.reference_world else None


class Parcel:
    """A plan on its way to workers. It is pickled at most once, and only workers unpack it.

    So threads need nothing picklable, and a Dask scheduler need not have the game.
    """

    def __init__(self, content: Plan | bytes) -> None:
        self._content = content
        self._packed = content if isinstance(content, bytes) else None

    def open(self) -> Plan:
        """Return the plan."""
        if isinstance(self._content, Plan):
            return self._content
        with _unpacking:
            return _unpack(self._content)

    def __reduce__(self) -> tuple[Any, ...]:
        if self._packed is None:
            try:
                self._packed = pickle.dumps(self._content)
            except Exception as error:
                raise InputError(
                    "Workers need a game, a world and a make_decider that can be pickled, "
                    f"which lambdas and local classes cannot: {error}"
                ) from error
        return Parcel, (self._packed,)


# A pickled game holds the fingerprint of its rules, so edited ones never hit this cache.
_unpack: Callable[[bytes], Plan] = lru_cache(maxsize=1)(pickle.loads)


def play_batch(parcel: Parcel, numbers: range) -> tuple[list[Tally], float]:
    """Play the runs with those numbers. Return each game's tally, and the seconds that it took."""
    plan = parcel.open()
    batch = [Tally(numbers.start) for _ in plan.games]
    started = time.perf_counter()
    for number in numbers:
        seed = f"{plan.seed}/{number}"
        try:
            runs = _play(plan, seed)
        except EventcoreError as error:
            raise _placed(error, f"Run {number}, with the seed {seed}") from error
        for tally, run in zip(batch, runs, strict=True):
            tally.add(run)
    return batch, time.perf_counter() - started


def _play(plan: Plan, seed: str) -> list[Run]:
    """Play one run. In a comparison, the other game plays each turn too, with the same luck."""
    decider = plan.make_decider(seed)
    if len(plan.games) == 1:
        session, run = plan.start(plan.games[0], seed=seed, decider=decider)
        for turn in range(plan.turns):
            _play_turn(session, turn)
        return [run]
    leader = Leader(seed, decider)
    follower = Follower(seed, leader.notes)
    # Only random answers can be copied. A strategy must see the game that it plays.
    decider = follower.decide if plan.make_decider is random_decider else plan.make_decider(seed)
    first, one = plan.start(plan.games[0], seed=seed, dice=leader, decider=leader.decide)
    second, other = plan.start(plan.games[1], seed=seed, dice=follower, decider=decider)
    for turn in range(plan.turns):
        _play_turn(first, turn)
        try:
            _play_turn(second, turn)
        except EventcoreError as error:
            raise _placed(error, "In the game that it is compared with") from error
        leader.notes.clear()
    one.compare(other)
    return [one, other]


def _play_turn(session: Session, turn: int) -> None:
    if turn % _TURNS_BETWEEN_CHECKS == 0:
        check_wanted()
    session.play_turn()
    for decision in session.pending:
        raise InputError(f"The decider did not answer {decision.player}: {decision.prompt}")


def _placed(error: EventcoreError, where: str) -> EventcoreError:
    return type(error)(f"{where}: {error.problem}", remedy=error.remedy, plugin=error.plugin)
