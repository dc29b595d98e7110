"""Game time as one integer.

A turn has a slot before its first phase, a slot for the start and the end of each phase, and a
slot for its own end. A tick counts slots from the start of turn 1.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NewType

from eventcore._engine.definitions.phase import Phase
from eventcore._engine.definitions.timing import Boundary
from eventcore._engine.errors import InputError
from eventcore._engine.names import find_name

Tick = NewType("Tick", int)

_FURTHEST_PHASE = 1000
"""How many turns to look ahead for a phase that only some turns have."""


def boundaries_of(phases: Iterable[str]) -> tuple[Boundary, ...]:
    """Return the boundary at each slot of a turn that has those phases."""
    edges = [Boundary(phase, edge) for phase in phases for edge in ("start", "end")]
    return Boundary(None, "start"), *edges, Boundary(None, "end")


class Timeline:
    """The arithmetic of ticks for one game's phases."""

    def __init__(self, phases: Sequence[Phase]) -> None:
        self.boundaries = boundaries_of(phase.id for phase in phases)
        self.phases = (None, *(phase for phase in phases for _ in range(2)), None)
        self.length = len(self.boundaries)
        self.occurs = lru_cache(4096)(self._occurs)
        self._slots = {(it.phase, it.edge): slot for slot, it in enumerate(self.boundaries)}

    def turn(self, tick: int) -> int:
        """The turn in which `tick` lies."""
        return tick // self.length + 1

    def phase(self, tick: int) -> str | None:
        """The phase in which `tick` lies, if any."""
        return self.boundaries[tick % self.length].phase

    def boundary(self, tick: int) -> Boundary:
        """The boundary that is crossed at `tick`."""
        return self.boundaries[tick % self.length]

    def slot(self, boundary: Boundary) -> int:
        """The place of a boundary within any turn."""
        slot = self._slots.get((boundary.phase, boundary.edge))
        if slot is None:
            name = find_name(boundary.phase, {it.id for it in self.phases if it}, "phase")
            return self._slots[name, boundary.edge]
        return slot

    def nearest(self, old: Sequence[Boundary], slot: int, *, or_earlier: bool) -> Boundary:
        """The boundary at a slot of other rules. If its phase is gone, the nearest that is left."""
        return next(it for it in old[slot :: -1 if or_earlier else 1] if it in self.boundaries)

    def _occurs(self, tick: int) -> bool:
        """Whether the turn of `tick` has the phase of `tick`."""
        phase = self.phases[tick % self.length]
        return phase is None or phase.when is None or phase.when(tick // self.length + 1)

    def next(self, boundary: Boundary, now: int) -> Tick:
        """The first tick after `now` at which `boundary` is crossed."""
        tick = (now // self.length + boundary.turns_ahead) * self.length + self.slot(boundary)
        for _ in range(_FURTHEST_PHASE):
            if tick > now and self.occurs(tick):
                return Tick(tick)
            tick += self.length
        raise InputError(f"No {boundary.phase} phase comes in the next {_FURTHEST_PHASE} turns.")

    def next_phase(self, now: int) -> Tick:
        """The first tick after `now` at which any phase starts."""
        for tick in range(now + 1, now + _FURTHEST_PHASE * self.length):
            boundary = self.boundaries[tick % self.length]
            if boundary.phase and boundary.edge == "start" and self.occurs(tick):
                return Tick(tick)
        raise InputError(f"No phase comes in the next {_FURTHEST_PHASE} turns.")

    def following_phase(self, now: int) -> str | None:
        """The next phase that starts in the turn of `now`, if there is one."""
        starts = range(now + 1, self.next_turn(now))
        ticks = (it for it in starts if self.boundary(it).edge == "start" and self.occurs(it))
        return next(map(self.phase, ticks), None)

    def next_turn(self, now: int) -> Tick:
        """The tick at which the turn of `now` is over and the next has no phase yet."""
        return Tick((now // self.length + 1) * self.length)
