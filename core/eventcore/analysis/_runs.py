"""Playing a batch of runs, here or in a worker."""

from __future__ import annotations

import pickle
import threading
import time
from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

import attrs

from eventcore import (
    Decider,
    EventcoreError,
    Game,
    InputError,
    PluginError,
    ReferenceWorld,
    Session,
    random_decider,
)
from eventcore.analysis._executors import check_wanted
from eventcore.analysis._pairing import Follower, Leader
from eventcore.analysis._tally import Run, Tally, differences

_TURNS_BETWEEN_CHECKS = 200
_unpacking = threading.Lock()
"""A Dask worker has several threads, and none may see a plugin that is half imported."""


@attrs.frozen
class Plan:
    """What all runs share. The games are first, so their classes exist for the unpickled world."""

    game: Game
    against: Game | None
    turns: int
    seed: str
    world: ReferenceWorld | Callable[[], object] | None
    make_decider: Callable[[str], Decider]

    def source_of_worlds(self) -> Callable[[], object]:
        """Return a function that gives each run its own starting position."""
        if self.world is not None:
            return self.world.copy if isinstance(self.world, ReferenceWorld) else self.world
        reference = self.game.info.reference_world
        return reference.demo().copy if reference else lambda: None


class Batch(NamedTuple):
    """The tally of some runs. In a comparison, also of the other game and of the differences."""

    tally: Tally
    baseline: Tally
    differences: Tally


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
                self._packed = pickle.dumps((self._content, _outline(self.open())))
            except Exception as error:
                raise InputError(
                    "Workers need a game, a world and a make_decider that can be pickled, "
                    f"which lambdas and local classes cannot: {error}"
                ) from error
        return Parcel, (self._packed,)


# A pickled game holds the fingerprint of its source, so edited rules never hit this cache.
@lru_cache(maxsize=1)
def _unpack(packed: bytes) -> Plan:
    content: tuple[Plan, dict[str, list[object]]] = pickle.loads(packed)
    plan, callers = content
    for name, own in _outline(plan).items():
        if callers.get(name) != own:
            raise PluginError(
                f"A worker has other {name} than its caller. If a plugin reads them from a file "
                "that has changed, start the workers again, and load the game again."
            )
    return plan


def _outline(plan: Plan) -> dict[str, list[object]]:
    """Return the parts of the rules that are data. The same source may read them from a file."""

    def fixed(value: object) -> object:
        return None if callable(value) else value

    games = [it for it in (plan.game, plan.against) if it is not None]
    tables = [it for game in games for it in game.tables.values()]
    return {
        "events": [sorted(game.events) for game in games],
        "dice": [str(it.dice) for it in tables],
        "modifiers": [[*map(fixed, it.modifiers)] for it in tables],
        "rows": [
            [(it.low, it.high, it.results, fixed(it.weight)) for it in t.rows] for t in tables
        ],
        "cards": [it.cards for game in games for it in game.decks.values()],
    }


def play_batch(parcel: Parcel, numbers: range) -> tuple[Batch, float]:
    """Play the runs with those numbers. Return their tallies and the seconds that they took."""
    plan = parcel.open()
    batch = Batch(Tally(numbers.start), Tally(numbers.start), Tally(numbers.start))
    new_world, started = plan.source_of_worlds(), time.perf_counter()
    for number in numbers:
        seed = f"{plan.seed}/{number}"
        try:
            runs = _play(plan, seed, new_world)
        except EventcoreError as error:
            raise type(error)(f"Run {number}, with the seed {seed}: {error}") from error
        figures = [run.figures() for run in runs]
        for tally, its_figures, run in zip(batch, figures, runs, strict=False):
            tally.add(its_figures, run)
        if plan.against:
            batch.differences.add(differences(*figures))
    return batch, time.perf_counter() - started


def start(game: Game, **arguments: Any) -> tuple[Session, Run]:
    """Return a session without a log, and the run that counts what happens in it."""
    session, run = Session(game, log=False, **arguments), Run()
    session.listener = run.count
    return session, run


def _play(plan: Plan, seed: str, new_world: Callable[[], object]) -> list[Run]:
    """Play one run. In a comparison, the other game plays each turn too, with the same luck."""
    decider = plan.make_decider(seed)
    if plan.against is None:
        session, run = start(plan.game, seed=seed, world=new_world(), decider=decider)
        for turn in range(plan.turns):
            _play_turn(session, turn)
        return [run]
    leader = Leader(seed, decider)
    follower = Follower(seed, leader.notes)
    # Only random answers can be copied. A strategy must see the game that it plays.
    decider = follower.decide if plan.make_decider is random_decider else plan.make_decider(seed)
    first, one = start(plan.game, seed=seed, world=new_world(), dice=leader, decider=leader.decide)
    second, other = start(
        plan.against, seed=seed, world=new_world(), dice=follower, decider=decider
    )
    for turn in range(plan.turns):
        _play_turn(first, turn)
        try:
            _play_turn(second, turn)
        except EventcoreError as error:
            raise type(error)(f"In the game that it is compared with: {error}") from error
        leader.notes.clear()
    return [one, other]


def _play_turn(session: Session, turn: int) -> None:
    if turn % _TURNS_BETWEEN_CHECKS == 0:
        check_wanted()
    session.play_turn()
    for decision in session.pending:
        raise InputError(f"The decider did not answer {decision.player}: {decision.prompt}")
