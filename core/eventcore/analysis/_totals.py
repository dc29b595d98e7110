"""Totals that stay open until the event looks at them.

`ctx.roll("1d6") == 6` has two futures, not six. So under exact odds a roll returns a stand-in
for every total that is still possible. Arithmetic on it is done for all of them at once, a
comparison splits them in two, and any other use settles the value. An event with six such
rolls then has thousands of branches in place of hundreds of thousands.

The stand-in is no subclass of `int`, because C code could read one without being noticed.
"""

from __future__ import annotations

import math
import operator
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import Any, NamedTuple, TypeAlias

import attrs

from eventcore import Dice

_NUMBERS = {int, float, bool}
_FREE_TOTALS = 100
_TOTALS_PER_UNIT = 20
"""Beyond the free ones, a calculation on this many totals costs one unit of the budget."""


class Ways(NamedTuple):
    """The ways on from a fork that have a weight above 0, likeliest first.

    Attributes:
        order: For each rank, the index of its weight among those that were given.
        before: For each rank, the sum of the weights before it. The last item is the whole sum.
    """

    order: Sequence[int]
    before: Sequence[int]

    @classmethod
    def of(cls, weights: Sequence[int]) -> Ways:
        """Return the ways with those weights."""
        possible = [index for index, weight in enumerate(weights) if weight]
        order = sorted(possible, key=weights.__getitem__, reverse=True)
        return cls(order, [0, *accumulate(map(weights.__getitem__, order))])


Choose: TypeAlias = Callable[[Ways], int]
"""Given two or more ways, the index of the one to follow."""


class _ByTotal(dict[int, Any]):
    """A weight or a value for each total. It never changes, so its identity can be a key."""

    __slots__ = ()
    __hash__ = object.__hash__  # type: ignore[assignment]
    __eq__ = object.__eq__


class Calculator:
    """Does the arithmetic of open totals, and remembers it for all the runs of one event.

    Otherwise each of the 10,000 runs for a die of 10,000 sides would go through all its totals.

    Attributes:
        lazy: Without it, rolls give plain totals.
        work: What the calculations have cost, in the units of the budget.
    """

    def __init__(self, *, lazy: bool) -> None:
        self.lazy, self.work = lazy, 0
        self._remembered = lru_cache(maxsize=512, typed=True)(self._calculate)

    def roll(self, dice: Dice, avoid: tuple[int, ...], choose: Choose) -> Any:
        """Return the total of a roll. It calls `choose` when the event tells totals apart."""
        possible, values = self._remembered(_totals_of, dice, avoid)
        total = OpenTotal(_Roll(possible, choose, self), values)
        return total if self.lazy else total.settle()

    def call(self, function: Callable[..., Any], possible: _ByTotal, *others: Any) -> Any:
        """Return `function(possible, *others)`."""
        if len(possible) == 1:  # These are many, and would push the costly ones out of the cache.
            return function(possible, *others)
        return self._remembered(function, possible, *others)

    def _calculate(self, function: Callable[..., Any], totals: Any, *others: Any) -> Any:
        count = len(totals.weights if isinstance(totals, Dice) else totals)
        self.work += max(count - _FREE_TOTALS, 0) // _TOTALS_PER_UNIT
        return function(totals, *others)


def _totals_of(dice: Dice, avoid: tuple[int, ...]) -> tuple[_ByTotal, _ByTotal]:
    avoided = set(avoid)
    possible = _ByTotal(it for it in dice.weights.items() if it[0] not in avoided)
    return possible, _ByTotal(zip(possible, possible, strict=True))


def _grouped(possible: _ByTotal, values: _ByTotal) -> tuple[list[tuple[Any, _ByTotal]], Ways]:
    """Return each different value with the totals that give it, and the fork between those."""
    groups: defaultdict[Any, _ByTotal] = defaultdict(_ByTotal)
    for total, weight in possible.items():
        groups[values[total]][total] = weight
    return [*groups.items()], Ways.of([sum(it.values()) for it in groups.values()])


def _mapped(
    possible: _ByTotal, values: _ByTotal, operation: Callable[..., Any], *others: Any
) -> Any:
    """Return the operation's result for each total, or just the result if it is always the same."""
    results = [operation(values[total], *others) for total in possible]
    return _ByTotal(zip(possible, results, strict=True)) if len(set(results)) > 1 else results[0]


@attrs.define
class _Roll:
    """The weights of the totals that one roll may still have shown, on this branch."""

    possible: _ByTotal
    choose: Choose
    calculator: Calculator


class OpenTotal:
    """A number that depends on one roll: `values` has it for each total."""

    __slots__ = ("_roll", "_values")

    def __init__(self, roll: _Roll, values: _ByTotal) -> None:
        self._roll = roll
        self._values = values

    def settle(self) -> Any:
        """Return the plain number, and rule out the totals that give another."""
        roll = self._roll
        if len(roll.possible) == 1:
            return self._values[next(iter(roll.possible))]
        groups, ways = roll.calculator.call(_grouped, roll.possible, self._values)
        if len(groups) == 1:
            return groups[0][0]
        value, roll.possible = groups[roll.choose(ways)]
        return value

    def _map(self, operation: Callable[..., Any], *others: Any) -> Any:
        roll = self._roll
        try:
            found = roll.calculator.call(_mapped, roll.possible, self._values, operation, *others)
        except (ArithmeticError, ValueError):
            # Only the branches on which this really fails may see the error.
            return operation(self.settle(), *others)
        return OpenTotal(roll, found) if type(found) is _ByTotal else found

    def __bool__(self) -> bool:
        return bool(settled(self._map(bool)))

    def __getattr__(self, name: str) -> Any:
        return getattr(self.settle(), name)

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        """What `isinstance` and `match` go by."""
        return type(self.settle())

    def __deepcopy__(self, memo: object) -> Any:
        return self.settle()


def settled(value: Any) -> Any:
    """`value`, or its plain number if it is an open total."""
    return value.settle() if type(value) is OpenTotal else value


def _open(operation: Callable[..., Any]) -> Callable[..., Any]:
    """Return a method that leaves the total open, if its other operands are plain numbers."""

    def method(self: OpenTotal, *others: Any) -> Any:
        others = tuple(map(settled, others))
        if _NUMBERS.issuperset(map(type, others)):
            return self._map(operation, *others)
        return operation(self.settle(), *others)

    return method


def _reflected(operation: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    return lambda value, other: operation(other, value)


def _comparison(operation: Callable[[Any, Any], Any]) -> Callable[[OpenTotal, Any], Any]:
    compare = _open(operation)
    return lambda self, other: settled(compare(self, other))


def _settling(operation: Callable[..., Any]) -> Callable[..., Any]:
    return lambda self, *others: operation(self.settle(), *map(settled, others))


def _teach_operators() -> None:
    arithmetic = ("add", "sub", "mul", "truediv", "floordiv", "mod", "pow")
    methods: dict[str, Callable[..., Any]] = {}
    it: Callable[..., Any]
    for name in (*arithmetic, "and", "or", "xor", "lshift", "rshift"):
        operation = getattr(operator, f"__{name}__")
        methods[name], methods[f"r{name}"] = _open(operation), _open(_reflected(operation))
    for name in ("eq", "ne", "lt", "le", "gt", "ge"):
        methods[name] = _comparison(getattr(operator, name))
    for it in (operator.neg, operator.pos, operator.invert, abs, round, math.ceil, math.floor):
        methods[it.__name__] = _open(it)
    for it in (int, float, hash, str, repr, format, divmod, operator.index, math.trunc):
        methods[it.__name__] = _settling(it)
    methods["rdivmod"] = _settling(_reflected(divmod))
    for name, method in methods.items():
        setattr(OpenTotal, f"__{name}__", method)


_teach_operators()
