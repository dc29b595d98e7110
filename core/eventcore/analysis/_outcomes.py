"""What the runs of an event did, apart from the dice, picks and answers that led there."""

import copy
import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from enum import Enum
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any, TypeAlias, TypeVar

import attrs

from eventcore import records
from eventcore.analysis._intervals import Estimate, Sums, proportion, within
from eventcore.analysis._odds import EstimatedOdds, EventOdds, FieldValue, Outcome
from eventcore.analysis._tally import Gain, gains_of
from eventcore.analysis._totals import OpenTotal

K = TypeVar("K")
V = TypeVar("V")
Indexes: TypeAlias = tuple[int, ...]
"""An outcome, as the number of each of its records."""

_HOW = {records.Rolled, records.Picked, records.Decided, records.Drew, records.Back}
_NOT_CONSEQUENCES = _HOW | {records.Shuffled, records.Revealed}
_CHANGES = {records.Emitted, records.Began, records.Changed, records.Ended}
_OR_NOTES = _NOT_CONSEQUENCES | {records.Note}


class Outcomes:
    """Numbers the different records of many runs, and adds up the outcomes that have them."""

    def __init__(self) -> None:
        self._known: list[records.Record] = []
        self._numbers: dict[Hashable, int] = {}

    def of(self, entries: Sequence[Any]) -> tuple[int, ...]:
        """Return the outcome of a run, from the entries that the session's listener got.

        Notes count only if nothing changed: they then say why.
        """
        left_out = _NOT_CONSEQUENCES if _CHANGES.isdisjoint(it[0] for it in entries) else _OR_NOTES
        kept = [
            kind(turn, *fields, **keywords)
            for kind, turn, fields, keywords in entries
            if kind not in left_out
        ]
        for index, record in enumerate(kept):
            if type(record) in (records.Happened, records.Skipped):
                # The event's own announcement says nothing, but its being skipped does.
                del kept[index : index + (type(record) is records.Happened)]
                break
        return tuple(map(self._number, kept))

    def _number(self, record: records.Record) -> int:
        number = self._numbers.setdefault(_key(record), len(self._known))
        if number == len(self._known):
            # A deep copy turns open totals into plain numbers.
            self._known.append(copy.deepcopy(record))
        return number

    def odds(
        self, event: str, chances: Mapping[Indexes, Fraction], samples: Mapping[Indexes, int]
    ) -> EventOdds:
        """Return the odds, from the explored outcomes and from samples of the other branches."""
        # Whole numbers over one denominator add up many times faster than fractions.
        scale = math.lcm(*{it.denominator for it in chances.values()})
        weights = {key: it.numerator * (scale // it.denominator) for key, it in chances.items()}
        lines, fields, gains = self._add_up(weights)
        exact = EventOdds(
            event,
            tuple(
                Outcome(self._records(outcome), chances[outcome])
                for outcome in sorted(weights, key=weights.__getitem__, reverse=True)
            ),
            Fraction(scale - sum(weights.values()), scale),
            {text: Fraction(weight, scale) for text, weight in lines.most_common()},
            _by_name({key: Fraction(weight, scale) for key, weight in fields.items()}),
            {key: Fraction(gains[key].total, scale) for key in sorted(gains)},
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

        lines, values, gains = self._add_up(samples)
        fields = {(name, it): p for name, each in exact.fields.items() for it, p in each.items()}
        return EstimatedOdds(
            count,
            tuple((self._records(key), it) for key, it in merged(chances, samples).items()),
            merged(exact.lines, lines),
            _by_name(merged(fields, values)),
            {
                key: added(exact.gains.get(key, 0), gains[key].mean(count))
                for key in sorted({*exact.gains, *gains})
            },
        )

    def _add_up(
        self, weights: Mapping[Indexes, int]
    ) -> tuple[Counter[str], Counter[Any], Mapping[tuple[str, str], Sums]]:
        """Return the weight of each line and of each field's value, and the sums of the gains."""
        lines, fields, sums = Counter[str](), Counter[Any](), defaultdict[Any, Sums](Sums)
        for outcome, weight in weights.items():
            figures, gains = [self._figures[index] for index in outcome], defaultdict[Any, Any](int)
            for text in dict.fromkeys([it[0] for it in figures]):
                lines[text] += weight
            for field in set().union(*[it[1] for it in figures]):
                fields[field] += weight
            for player, measure, amount in (gain for it in figures for gain in it[2]):
                gains[player, measure] += amount
            for key, it in gains.items():
                sums[key] = sums[key].plus(Sums(weight * it, weight * it * it, weight * abs(it)))
        return lines, fields, sums

    @cached_property
    def _figures(self) -> list[tuple[str, set[Any], list[Gain]]]:
        """The line, the values of the fields, and the gains of each record, after the last run."""
        return [(it.text, set(_values_in(it)), _gains_in(it)) for it in self._known]

    def _records(self, outcome: Indexes) -> tuple[records.Record, ...]:
        return tuple(self._known[index] for index in outcome)


@lru_cache(maxsize=256)
def _compared_fields(kind: type) -> tuple[str, ...] | None:
    return tuple(it.name for it in attrs.fields(kind) if it.eq) if attrs.has(kind) else None


def _key(value: Any) -> Any:
    """A hashable equal of `value`, which may hold lists, dicts and open totals."""
    kind: type = type(value)
    if kind is str or kind is int or value is None:
        return value
    if kind is OpenTotal:
        return value.settle()
    if (names := _compared_fields(kind)) is not None:
        return kind, *[_key(getattr(value, name)) for name in names]
    if isinstance(value, tuple | list):
        return tuple(map(_key, value))
    if isinstance(value, dict):
        return frozenset(map(_key, value.items()))
    return frozenset(map(_key, value)) if isinstance(value, set | frozenset) else value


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


def _gains_in(record: records.Record) -> list[Gain]:
    return gains_of(record.effect) if isinstance(record, records.Emitted) else []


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
