"""What the runs of an event did, apart from the dice, picks and answers that led there."""

import copy
import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from enum import Enum
from fractions import Fraction
from functools import lru_cache
from typing import Any, TypeAlias, TypeVar

import attrs

from eventcore import records
from eventcore.analysis._intervals import Estimate, Sums, proportion, within
from eventcore.analysis._odds import EstimatedOdds, EventOdds, FieldValue, Outcome
from eventcore.analysis._tally import gains_of
from eventcore.analysis._totals import OpenTotal

V = TypeVar("V")
Result: TypeAlias = tuple["_Line", ...]
"""An outcome, as its lines of the log."""

_HOW = {records.Rolled, records.Picked, records.Decided, records.Drew, records.Back}
_NOT_CONSEQUENCES = _HOW | {records.Shuffled, records.Revealed}
_CHANGES = {records.Emitted, records.Began, records.Changed, records.Ended}
_OR_NOTES = _NOT_CONSEQUENCES | {records.Note}


class _Line:
    """A record with its figures. All the runs that have an equal record share one."""

    def __init__(self, record: Any) -> None:
        # A deep copy turns open totals into plain numbers.
        self.record = record = copy.deepcopy(record)
        effect = record.effect if isinstance(record, records.Emitted) else None
        value = record.value if isinstance(record, records.Began) else effect
        self.text: str = record.text
        self.fields = [] if value is None else [*_flattened(value.saved_as, value)]
        self.gains = [] if effect is None else gains_of(effect)


class _Summary:
    """The weight of each outcome, line and field's value, and the sums of the gains."""

    def __init__(self, weights: Mapping[Result, int]) -> None:
        self.outcomes, self.lines, self.fields = Counter(weights), Counter[str](), Counter[Any]()
        self.gains = defaultdict[tuple[str, str], Sums](Sums)
        for outcome, weight in weights.items():
            for text in dict.fromkeys([line.text for line in outcome]):
                self.lines[text] += weight
            for field in {it for line in outcome for it in line.fields}:
                self.fields[field] += weight
            nets = defaultdict[tuple[str, str], Any](int)
            for player, measure, amount in (it for line in outcome for it in line.gains):
                nets[player, measure] += amount
            for key, net in nets.items():
                self.gains[key] = self.gains[key].plus(Sums.of(net, weight))


class Outcomes:
    """The chance of each outcome on the explored branches, and its count among the samples."""

    def __init__(self) -> None:
        self.explored = defaultdict[Result, Fraction](Fraction)
        self.sampled = Counter[Result]()
        self._lines: dict[Hashable, _Line] = {}

    def of(self, entries: Sequence[Any]) -> Result:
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
        return tuple(map(self._line, kept))

    def _line(self, record: records.Record) -> _Line:
        key = _key(record)
        return self._lines.get(key) or self._lines.setdefault(key, _Line(record))

    def odds(self, event: str) -> EventOdds:
        """Return the odds, with estimates if there are samples."""
        # Whole numbers over one denominator add up many times faster than fractions.
        scale = math.lcm(*{it.denominator for it in self.explored.values()})
        exact = _Summary(
            {key: it.numerator * (scale // it.denominator) for key, it in self.explored.items()}
        )
        outcomes = exact.outcomes.most_common()
        return EventOdds(
            event,
            tuple(Outcome(_records(it), self.explored[it]) for it, _ in outcomes),
            Fraction(scale - exact.outcomes.total(), scale),
            {text: Fraction(weight, scale) for text, weight in exact.lines.most_common()},
            _by_name({key: Fraction(weight, scale) for key, weight in exact.fields.items()}),
            {key: Fraction(exact.gains[key].total, scale) for key in sorted(exact.gains)},
            _estimates(exact, scale, _Summary(self.sampled)) if self.sampled else None,
        )


def _estimates(exact: _Summary, scale: int, sample: _Summary) -> EstimatedOdds:
    """Add a sample of the unexplored branches to the explored ones, which count in 1/`scale`."""
    count, rest = sample.outcomes.total(), (scale - exact.outcomes.total()) / scale

    def added(explored: int, sampled: Estimate) -> Estimate:
        """Only the unexplored part is uncertain, so only it widens the interval."""
        base, ends = float(explored / scale), (sampled.low, sampled.high)
        low, high = (None if end is None else base + rest * end for end in ends)
        return Estimate(base + rest * sampled.value, low, high)

    def chances(explored: Counter[V], hits: Counter[V]) -> dict[V, Estimate]:
        found = {
            key: within(added(explored[key], proportion(hits[key], count)), 0, 1)
            for key in explored | hits
        }
        return dict(sorted(found.items(), key=lambda it: -it[1].value))

    outcomes = chances(exact.outcomes, sample.outcomes)
    return EstimatedOdds(
        count,
        tuple((_records(it), chance) for it, chance in outcomes.items()),
        chances(exact.lines, sample.lines),
        _by_name(chances(exact.fields, sample.fields)),
        {
            key: added(exact.gains[key].total, sample.gains[key].mean(count))
            for key in sorted(exact.gains | sample.gains)
        },
    )


def _records(outcome: Result) -> tuple[records.Record, ...]:
    return tuple(line.record for line in outcome)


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
