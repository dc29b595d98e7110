"""Adding up the outcomes of an event: by line of the log, by field, and by gain."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from enum import Enum
from fractions import Fraction
from typing import Any, TypeAlias, TypeVar

import attrs

from eventcore import records
from eventcore.analysis._intervals import Estimate, Sums, proportion, within
from eventcore.analysis._odds import EstimatedOdds, EventOdds, FieldValue, Outcome
from eventcore.analysis._tally import gains_of

K = TypeVar("K")
V = TypeVar("V")
Indexes: TypeAlias = tuple[int, ...]


class Summariser:
    """Adds up outcomes that are given as indexes into `known`."""

    def __init__(self, known: Sequence[records.Record]) -> None:
        self._known = known
        self._texts = [record.text for record in known]
        self._values = [set(_values_in(record)) for record in known]
        self._gains = [
            gains_of(it.effect) if isinstance(it, records.Emitted) else [] for it in known
        ]

    def odds(
        self, event: str, chances: Mapping[Indexes, Fraction], samples: Mapping[Indexes, int]
    ) -> EventOdds:
        """Return the odds, from the explored outcomes and from samples of the other branches."""
        # Whole numbers over one denominator add up many times faster than fractions.
        scale = math.lcm(*{it.denominator for it in chances.values()})
        weights = {key: it.numerator * (scale // it.denominator) for key, it in chances.items()}
        lines, fields = self._weigh(weights)
        gains: defaultdict[tuple[str, str], int | Fraction] = defaultdict(int)
        for outcome, weight in weights.items():
            for key, amount in self._gains_in(outcome).items():
                gains[key] += amount * weight
        exact = EventOdds(
            event,
            tuple(
                Outcome(self._records(outcome), chances[outcome])
                for outcome in sorted(weights, key=weights.__getitem__, reverse=True)
            ),
            Fraction(scale - sum(weights.values()), scale),
            {text: Fraction(weight, scale) for text, weight in lines.most_common()},
            _by_name({key: Fraction(weight, scale) for key, weight in fields.items()}),
            {key: Fraction(gains[key], scale) for key in sorted(gains)},
        )
        if not samples:
            return exact
        return attrs.evolve(exact, estimates=self._estimates(exact, chances, samples))

    def _estimates(
        self, exact: EventOdds, chances: Mapping[Indexes, Fraction], samples: Mapping[Indexes, int]
    ) -> EstimatedOdds:
        count, rest = sum(samples.values()), float(exact.unexplored)

        def added(explored: Fraction | int, sampled: Estimate) -> Estimate:
            """Only the unexplored part is uncertain, so only it widens the interval."""
            base, ends = float(explored), (sampled.low, sampled.high)
            low, high = (None if end is None else base + rest * end for end in ends)
            return Estimate(base + rest * sampled.value, low, high)

        def merged(explored: Mapping[K, Fraction], hits: Mapping[K, int]) -> dict[K, Estimate]:
            found = {
                key: within(added(explored.get(key, 0), proportion(hits.get(key, 0), count)), 0, 1)
                for key in {**explored, **hits}
            }
            return dict(sorted(found.items(), key=lambda it: -it[1].value))

        totals = defaultdict[tuple[str, str], Sums](Sums)
        for outcome, times in samples.items():
            for key, it in self._gains_in(outcome).items():
                totals[key] = totals[key].plus(Sums(times * it, times * it * it, times * abs(it)))
        gains = {
            key: added(exact.gains.get(key, 0), totals[key].mean(count))
            for key in sorted({*exact.gains, *totals})
        }
        lines, values = self._weigh(samples)
        fields = {(name, it): p for name, each in exact.fields.items() for it, p in each.items()}
        return EstimatedOdds(
            count,
            tuple((self._records(key), it) for key, it in merged(chances, samples).items()),
            merged(exact.lines, lines),
            _by_name(merged(fields, values)),
            gains,
        )

    def _weigh(self, weights: Mapping[Indexes, int]) -> tuple[Counter[str], Counter[Any]]:
        """Return the weight of the outcomes that have each line, and each field's value."""
        lines, fields = Counter[str](), Counter[Any]()
        for outcome, weight in weights.items():
            for text in dict.fromkeys([self._texts[index] for index in outcome]):
                lines[text] += weight
            for field in set().union(*[self._values[index] for index in outcome]):
                fields[field] += weight
        return lines, fields

    def _gains_in(self, outcome: Indexes) -> dict[tuple[str, str], Any]:
        gains: defaultdict[tuple[str, str], int | Fraction] = defaultdict(int)
        for index in outcome:
            for player, measure, amount in self._gains[index]:
                gains[player, measure] += amount
        return gains

    def _records(self, outcome: Indexes) -> tuple[records.Record, ...]:
        return tuple(self._known[index] for index in outcome)


def _by_name(fields: Mapping[tuple[str, FieldValue], V]) -> dict[str, dict[FieldValue, V]]:
    by_name: defaultdict[str, dict[FieldValue, V]] = defaultdict(dict)
    for name, value in sorted(fields, key=_field_order):
        by_name[name][value] = fields[name, value]
    return dict(by_name)


def _field_order(field: tuple[str, FieldValue]) -> tuple[str, bool, float, str]:
    name, value = field
    return (
        (name, False, value, "") if isinstance(value, int | float) else (name, True, 0, str(value))
    )


def _values_in(record: records.Record) -> Iterator[tuple[str, FieldValue]]:
    if isinstance(record, records.Emitted):
        yield from _flattened(record.effect.saved_as, record.effect)
    elif isinstance(record, records.Began):
        yield from _flattened(record.value.saved_as, record.value)


def _flattened(name: str, value: Any) -> Iterator[tuple[str, FieldValue]]:
    """The plain values inside `value`, each under its dotted name."""
    if isinstance(value, Enum):
        yield from _flattened(name, value.value)
    elif isinstance(value, int | float | str | None):
        yield name, value
    elif attrs.has(type(value)):
        yield from _flattened(name, attrs.asdict(value, recurse=False))
    elif isinstance(value, Mapping):
        for key, item in value.items():
            yield from _flattened(f"{name}.{key}", item)
    elif isinstance(value, tuple | list) and all(isinstance(it, int | float) for it in value):
        # A number in a row of numbers means something only in its place.
        yield from _flattened(name, dict(enumerate(value)))
    elif isinstance(value, tuple | list | set | frozenset):
        for item in value:
            yield from _flattened(name, item)
