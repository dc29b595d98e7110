"""What is due when, so that time can jump over the phases in which nothing is."""

from __future__ import annotations

import sys
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from eventcore._engine.definitions.timing import Boundary
from eventcore._engine.definitions.values import Handlers, Lasting, Step
from eventcore._engine.loading.game import Game
from eventcore._engine.loading.timeline import Tick, Timeline
from eventcore._engine.playing.lasting import Expire, Handle
from eventcore._engine.playing.offering import Offer
from eventcore._engine.playing.state import State, Task


class Schedule:
    """A game's own steps for each slot of the turn. A set of slots is the bits of an integer."""

    def __init__(
        self,
        game: Game,
        timeline: Timeline,
        handlers: Mapping[type[Lasting], Handlers],
        *,
        stand_in: bool,
    ) -> None:
        self._timeline = timeline
        self._handlers = handlers
        self._handled = {
            kind: sum({1 << timeline.slot(it) for it in triggers if isinstance(it, Boundary)})
            for kind, triggers in handlers.items()
        }
        self._tasks: list[tuple[Task, ...]] = [()] * timeline.length
        for index, phase in enumerate(game.phases):
            steps = (*phase.steps, *(phase.stand_in if stand_in else ()))
            self._tasks[2 * index + 1] = tuple(
                Task(it if isinstance(it, Step) else Offer(game.event(it).id)) for it in steps
            )
        self._gaps = lru_cache(256)(self._gaps_between_tasks)

    def _gaps_between_tasks(self, handled: int) -> list[int]:
        """Return for each slot how far off the next one is that has steps, or is `handled`."""
        length = self._timeline.length
        busy = [it for it, tasks in enumerate(self._tasks) if tasks or handled >> it & 1]
        return [
            min(((it - slot - 1) % length + 1 for it in busy), default=sys.maxsize)
            for slot in range(length)
        ]

    def next(self, state: State) -> tuple[Tick, tuple[Task, ...]]:
        """Return the next tick at which something is due, or else the goal, and its tasks."""
        length, handled, first_end = self._timeline.length, 0, state.goal + 1
        for entry in state.ledger:
            handled |= self._handled[type(entry.value)]
            if entry.ends_at is not None and entry.ends_at < first_end:
                first_end = entry.ends_at
        tick: Any = state.now
        gaps, stop = self._gaps(handled), state.goal if state.goal < first_end else first_end
        while (tick := tick + gaps[tick % length]) < stop:
            if self._timeline.occurs(tick):
                slot = tick % length
                break
        else:
            tick = stop if stop > state.now else state.now + 1
            if (slot := tick % length) and not self._timeline.occurs(tick):
                slot = 0
        if tick < first_end and not handled >> slot & 1:
            return tick, self._tasks[slot]
        expiries = [
            Task(Expire(entry.id), entry.event)
            for entry in state.ledger
            if entry.ends_at is not None and entry.ends_at <= tick
        ]
        boundary = self._timeline.boundaries[slot]
        handlers = [
            Task(Handle(entry.id, nth), entry.event)
            for entry in (state.ledger if handled >> slot & 1 else ())
            if self._handled[type(entry.value)] >> slot & 1
            for nth in range(len(self._handlers[type(entry.value)][boundary]))
        ]
        # A value that lasts to the end of a phase still acts there; one that lasts to its
        # start does not.
        if boundary.edge == "end":
            return tick, (*handlers, *expiries)
        return tick, (*expiries, *handlers, *self._tasks[slot])
