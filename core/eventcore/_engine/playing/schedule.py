"""What is due when, so that time can jump over the phases in which nothing is."""

from __future__ import annotations

from collections.abc import Mapping

from eventcore._engine.definitions.timing import Boundary
from eventcore._engine.definitions.values import Handlers, Lasting, Step
from eventcore._engine.loading.game import Game
from eventcore._engine.loading.timeline import Tick, Timeline
from eventcore._engine.playing.state import State, Task
from eventcore._engine.playing.steps import Expire, Handle, Offer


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
        self._busy = sum(1 << slot for slot, tasks in enumerate(self._tasks) if tasks)

    def next(self, state: State) -> tuple[Tick, tuple[Task, ...]]:
        """Return the next tick at which something is due, or else the goal, and its tasks."""
        length, handled, first_end = self._timeline.length, 0, state.goal + 1
        for entry in state.ledger:
            handled |= self._handled[type(entry.value)]
            if entry.ends_at is not None and entry.ends_at < first_end:
                first_end = entry.ends_at
        tick, busy, stop = int(state.now), self._busy | handled, min(first_end, state.goal)
        while True:
            # The lowest bit that is set says how far off the next busy slot is.
            ahead = (busy | busy << length) >> (tick % length + 1)
            tick = max(min(tick + (ahead & -ahead).bit_length(), stop) if busy else stop, tick + 1)
            if (occurs := self._timeline.occurs(tick)) or tick >= stop:
                break
        slot = tick % length if occurs else 0
        if tick < first_end and not handled >> slot & 1:
            return Tick(tick), self._tasks[slot]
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
            return Tick(tick), (*handlers, *expiries)
        return Tick(tick), (*expiries, *handlers, *self._tasks[slot])
