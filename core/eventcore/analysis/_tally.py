"""Sums over runs. They are exact, so no order of adding them changes the result."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any, TypeAlias

import attrs

from eventcore import records
from eventcore.analysis._gains import gains_of

Figure: TypeAlias = tuple[str, ...]
"""A number that each run has: ("times", event), ("gained" | "lost" | "net", player, measure),
or ("from", player, measure, event). It is 0 in a run that does not mention it."""

NO_SOURCE = ""
"""In place of the event, for a gain that arrives through the stand-in host."""


class Run:
    """The figures of one run, read from its log piece by piece."""

    __slots__ = ("first_turns", "gains", "times")

    def __init__(self) -> None:
        self.times: dict[str, int] = {}
        self.first_turns: list[tuple[str, int]] = []
        self.gains: dict[tuple[str, str, str, bool], int | Fraction] = {}

    def read(self, log: Iterable[Any]) -> None:
        """Count the events and the gains."""
        times, gains, happened, emitted = self.times, self.gains, records.Happened, records.Emitted
        for record in log:
            kind = type(record)
            if kind is happened:
                if record.event in times:
                    times[record.event] += 1
                else:
                    times[record.event] = 1
                    self.first_turns.append((record.event, record.turn))
            elif kind is emitted:
                for player, measure, amount in gains_of(record.effect):
                    if amount:
                        key = (player, measure, record.event or NO_SOURCE, amount > 0)
                        gains[key] = gains.get(key, 0) + amount

    def figures(self) -> dict[Figure, int | Fraction]:
        """Every figure that the run mentions."""
        found: dict[Figure, int | Fraction] = {("times", it): n for it, n in self.times.items()}
        for (player, measure, event, gained), amount in self.gains.items():
            for figure in (
                ("gained" if gained else "lost", player, measure),
                ("net", player, measure),
                ("from", player, measure, event),
            ):
                found[figure] = found.get(figure, 0) + amount
        return found


@attrs.define
class Tally:
    """For each figure its sum and its sum of squares; for each (event, turn), the first times."""

    runs: int = 0
    sums: dict[Figure, Any] = attrs.field(factory=dict)
    squares: dict[Figure, Any] = attrs.field(factory=dict)
    first_turns: dict[tuple[str, int], int] = attrs.field(factory=dict)

    def add(self, run: Run) -> None:
        """Take in one more run."""
        sums, squares, first_turns = self.sums, self.squares, self.first_turns
        self.runs += 1
        for figure, value in run.figures().items():
            sums[figure] = sums.get(figure, 0) + value
            squares[figure] = squares.get(figure, 0) + value * value
        for first in run.first_turns:
            first_turns[first] = first_turns.get(first, 0) + 1

    def __add__(self, other: Tally) -> Tally:
        return Tally(
            self.runs + other.runs,
            _added(self.sums, other.sums),
            _added(self.squares, other.squares),
            _added(self.first_turns, other.first_turns),
        )

    def moments(self, *figure: str) -> tuple[Any, Any, int]:
        """A figure's sum, its sum of squares, and the number of runs."""
        return self.sums.get(figure, 0), self.squares.get(figure, 0), self.runs


def _added(one: dict[Any, Any], other: Mapping[Any, Any]) -> dict[Any, Any]:
    both = one.copy()
    for key, value in other.items():
        both[key] = both.get(key, 0) + value
    return both
