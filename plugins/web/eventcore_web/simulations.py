"""Simulations. Each runs in a process of its own, so games go on and cancelling is certain."""

import itertools
import threading
from collections.abc import Mapping
from concurrent.futures import Future
from functools import partial
from typing import Any, Literal

import attrs

from eventcore import Game, InputError, ReferenceWorld, analysis
from eventcore_web.errors import NotFound
from eventcore_web.source import Fault
from eventcore_web.updates import EVERYTHING, Updates
from eventcore_web.workers import Job, Progress, Workers

MAX_RUNS = 1_000_000
MAX_TURNS = 10_000
MAX_RUNNING = 2
MAX_KEPT = 20
_MAX_SECONDS = 7 * 24 * 3600


@attrs.frozen
class Plan:
    """What to play. With `without`, each run is played in both games, and they are compared."""

    game: Game[Any]
    without: Game[Any] | None
    world: ReferenceWorld | None
    runs: int
    turns: int
    seed: str | None


@attrs.define
class Simulation:
    """A plan and how far it has come.

    Attributes:
        id: Its number in addresses.
        plan: What is played.
        origin: The address of its form, below the link.
        form: What that form held.
        runs_done: How many games have been played.
        outcome: Is done with the report or the error, or with `None` once it is cancelled.
    """

    id: int
    plan: Plan
    origin: str
    form: Mapping[str, list[str]]
    runs_done: int = 0
    outcome: Future[analysis.Report | Fault | None] = attrs.Factory(Future)

    @property
    def status(self) -> Literal["running", "done", "cancelled", "failed"]:
        """How it stands."""
        if not self.outcome.done():
            return "running"
        if (outcome := self.outcome.result()) is None:
            return "cancelled"
        return "failed" if isinstance(outcome, Fault) else "done"


class Simulations:
    """The latest simulations. They are kept in memory only, as each can be run again."""

    def __init__(self, workers: Workers, updates: Updates) -> None:
        self._workers = workers
        self._updates = updates
        self._ids = itertools.count(1)
        self._lock = threading.Lock()
        self._kept: dict[int, Simulation] = {}

    def latest(self) -> list[Simulation]:
        """Return the simulations, newest first."""
        return [*self._kept.values()][::-1]

    def find(self, id: int) -> Simulation:
        """Return a simulation by its id."""
        if id not in self._kept:
            raise NotFound("simulation")
        return self._kept[id]

    def start(self, plan: Plan, origin: str, form: Mapping[str, list[str]]) -> Simulation:
        """Start a simulation, and return at once."""
        with self._lock:
            if sum(it.status == "running" for it in self.latest()) >= MAX_RUNNING:
                raise InputError(f"{MAX_RUNNING} simulations are running. Wait, or cancel one.")
            simulation = Simulation(next(self._ids), plan, origin, form)
            self._kept[simulation.id] = simulation
            for old in self.latest()[MAX_KEPT:]:
                if old.status != "running":
                    del self._kept[old.id]
        threading.Thread(target=self._run, args=[simulation], daemon=True).start()
        self._updates.announce(EVERYTHING)
        return simulation

    def cancel(self, id: int) -> None:
        """Stop a simulation, if it is still running."""
        self._end(self.find(id), None)

    def close(self) -> None:
        """Stop all simulations."""
        for simulation in self.latest():
            self._end(simulation, None)

    def _run(self, simulation: Simulation) -> None:
        def progress(runs_done: int) -> None:
            simulation.runs_done = runs_done
            self._updates.announce(("simulation", str(simulation.id)))

        plan = simulation.plan
        job = Job(plan.game, partial(_simulate, plan), _MAX_SECONDS, is_background=True)
        try:
            outcome = self._workers.run(job, progress=progress, stop=simulation.outcome)
        except Exception as error:
            outcome = Fault(str(error))
        self._end(simulation, outcome)

    def _end(self, simulation: Simulation, outcome: analysis.Report | Fault | None) -> None:
        with self._lock:
            if simulation.status != "running":
                return
            simulation.outcome.set_result(outcome)
        self._updates.announce(EVERYTHING)  # Each list of runs shows it too.


def _simulate(plan: Plan, game: Game[Any], progress: Progress) -> analysis.Report:
    return analysis.simulate(
        game,
        against=plan.without,
        world=plan.world,
        runs=plan.runs,
        turns=plan.turns,
        seed=plan.seed,
        progress=progress,
    )
