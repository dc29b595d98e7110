"""Counting what happens in runs. The sums are exact, so the order of adding them is irrelevant."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from fractions import Fraction
from typing import Any, TypeAlias

import attrs

from eventcore import Effect, Lasting, PluginError, records, to_data
from eventcore.analysis._intervals import Estimate, Sums

Amount: TypeAlias = int | Fraction
Gain: TypeAlias = tuple[str, str, Amount]
Figure: TypeAlias = tuple[str, ...]
"""A number that each run has. It is 0 in a run that does not mention it. One of:

("came up" | "skipped" | "played" | "changed", event)
("first turn", event), in which it was played
("acted", event), which is 1 if the event did more than lead to other events
("gained" | "lost" | "net", player, measure)
("from", player, measure, event)
("more net", ...) and ("more from", ...), which in a comparison are minus the other game's figure
"""

NO_SOURCE = ""
"""In place of the event, for a gain that arrives through the stand-in host."""

_NO_CHANGE = {records.Rolled, records.Picked, records.Note, records.Decided, records.Revealed}
_MOST_EXAMPLES = 4
_EXACT_BELOW = 10_000


def gains_of(effect: Effect) -> list[Gain]:
    """Return the effect's `gains`, with plain names, and amounts that add up exactly."""
    if type(effect).gains is Effect.gains:
        return []
    try:
        return [
            (str(player), str(measure), amount if type(amount) is int else Fraction(amount))
            for player, measure, amount in effect.gains()
        ]
    except Exception as error:
        kind = type(effect)
        raise PluginError(
            f"{kind.__module__}.{kind.__name__}.gains() must give (player, measure, amount) "
            f"triples: {type(error).__name__}: {error}"
        ) from error


class Run:
    """The figures of one run. Its `count` is the session's listener.

    Attributes:
        figures: Every figure that the run mentions.
        examples: For each (event, Lasting), the latest value that it has begun. For each
            (event, Effect), its latest effect that has no gains.
    """

    def __init__(self) -> None:
        self.figures: defaultdict[Figure, Amount] = defaultdict(int)
        self.examples: dict[tuple[str, type], Lasting | Effect] = {}
        self._unchanged: list[str] = []
        """The events of the present chain of steps that have changed nothing so far."""

    def count(self, event: str | None, depth: int, entries: Sequence[Any]) -> None:
        """Count one step."""
        unchanged, counts = self._unchanged, self.figures
        if not depth:
            unchanged.clear()
        watched, acts, leads_on = event in unchanged, False, False
        for kind, turn, fields, _ in entries:
            if kind in _NO_CHANGE or (kind is records.MarkedOff and fields[0] == event):
                continue
            if kind is records.Happened:
                counts["came up", fields[0]] += 1
                counts["played", fields[0]] += 1
                counts.setdefault(("first turn", fields[0]), turn)
                unchanged.append(fields[0])
                leads_on = True
            elif kind is records.Skipped:
                counts["came up", fields[0]] += 1
                counts["skipped", fields[0]] += 1
            else:
                acts = True
                if kind is records.Emitted:
                    if not (gains := gains_of(fields[0])) and event:
                        self.examples[event, Effect] = fields[0]
                    for player, measure, amount in gains:
                        if amount:
                            counts["gained" if amount > 0 else "lost", player, measure] += amount
                            counts["net", player, measure] += amount
                            counts["from", player, measure, event or NO_SOURCE] += amount
                elif kind is records.Began and event:
                    self.examples[event, Lasting] = fields[0]
        if event and acts:
            counts["acted", event] = 1
        if event and watched and (acts or leads_on):
            unchanged.remove(event)
            counts["changed", event] += 1

    def compare(self, other: Run) -> None:
        """Add how much more each player nets in this run than in the `other`, and from what."""
        ours, theirs = self.figures, other.figures
        for it in ours.keys() | theirs.keys():
            if it[0] in ("net", "from") and (more := ours.get(it, 0) - theirs.get(it, 0)):
                ours[f"more {it[0]}", *it[1:]] = more


@attrs.define
class Tally:
    """What some runs in a row add up to.

    Attributes:
        first_run: The number of the first run.
        sums: For each figure the sum of its values, of their squares, and of their sizes.
        spreads: For each "net", "first turn" and "came up", the runs that have each value.
            Runs with a net of 0 are left out.
        worst: For each net, its lowest value and the first run that has it.
        examples: Those of the first few runs that have one, as JSON data.
    """

    first_run: int = 1
    runs: int = 0
    sums: defaultdict[Figure, Sums] = attrs.Factory(lambda: defaultdict(Sums))
    spreads: defaultdict[Figure, Counter[Any]] = attrs.Factory(lambda: defaultdict(Counter))
    worst: dict[Figure, tuple[Amount, int]] = attrs.Factory(dict)
    examples: dict[tuple[str, type], list[Any]] = attrs.Factory(dict)

    def add(self, run: Run) -> None:
        """Take in the next run."""
        later = Tally(self.first_run + self.runs, 1)
        for figure, value in run.figures.items():
            later.sums[figure] = Sums.of(value)
            if figure[0] == "net" and value:
                self.spreads[figure][_rounded(value)] += 1
                later.worst[figure] = value, later.first_run
            elif figure[0] in ("came up", "first turn"):
                self.spreads[figure][value] += 1
        later.examples = {source: [it] for source, it in run.examples.items()}
        self.extend(later)

    def extend(self, later: Tally) -> Tally:
        """Take in the runs that follow, and return this tally."""
        for net in self.worst | later.worst:
            lowest = later.worst_of(net)
            self.worst[net] = min(self.worst_of(net), lowest) if self.runs else lowest
        self.runs += later.runs
        for figure, more in later.sums.items():
            self.sums[figure] = self.sums[figure].plus(more)
        for figure, runs in later.spreads.items():
            self.spreads[figure].update(runs)
        for source, values in later.examples.items():
            examples = self.examples.setdefault(source, [])
            examples += map(to_data, values[: _MOST_EXAMPLES - len(examples)])
        return self

    def mean(self, *figure: str) -> Estimate:
        """Return a figure's mean in a run."""
        return self.sums[figure].mean(self.runs)

    def worst_of(self, net: Figure) -> tuple[Amount, int]:
        """Return the lowest value of a net, and the first run that has it."""
        return self.worst.get(net, (0, self.first_run))


def _rounded(net: Amount) -> float:
    """Keep four digits, so that the number of different nets does not grow with the runs."""
    if type(net) is int and abs(net) < _EXACT_BELOW:
        return net
    rounded = float(f"{float(net):.4g}")
    return int(rounded) if rounded.is_integer() else rounded
