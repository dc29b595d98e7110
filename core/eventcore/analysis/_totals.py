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
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias

Choose: TypeAlias = Callable[[Sequence[int]], int]
"""Given the weights of two or more branches, the index of the one to follow."""


class Roll:
    """The weights of the totals that one roll may still have shown, on this branch."""

    __slots__ = ("_choose", "possible")

    def __init__(self, weights: Mapping[int, int], choose: Choose) -> None:
        self.possible = weights
        self._choose = choose

    def settle(self, values: Mapping[int, Any]) -> Any:
        """One of `values`, which are keyed by total. Totals that give another are ruled out."""
        weights: dict[Any, int] = {}
        for total, weight in self.possible.items():
            value = values[total]
            weights[value] = weights.get(value, 0) + weight
        if len(weights) > 1:
            value = [*weights][self._choose([*weights.values()])]
            self.possible = {it: ways for it, ways in self.possible.items() if values[it] == value}
        return value


class OpenTotal:
    """A number that depends on one roll: `values` has it for each total."""

    __slots__ = ("_roll", "_values")

    def __init__(self, roll: Roll, values: Mapping[int, Any]) -> None:
        self._roll = roll
        self._values = values

    def settle(self) -> Any:
        """The plain number."""
        return self._roll.settle(self._values)

    def _map(self, function: Callable[[Any], Any]) -> Any:
        try:
            values = {total: function(self._values[total]) for total in self._roll.possible}
        except (ArithmeticError, ValueError):
            # Only the branches on which this really fails may see the error.
            return function(self.settle())
        distinct = set(values.values())
        return OpenTotal(self._roll, values) if len(distinct) > 1 else distinct.pop()

    def __bool__(self) -> bool:
        return bool(settled(self._map(bool)))

    def __hash__(self) -> int:
        return hash(self.settle())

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


def _binary(operation: Callable[[Any, Any], Any]) -> Callable[[OpenTotal, Any], Any]:
    def method(self: OpenTotal, other: Any) -> Any:
        other = settled(other)
        if type(other) in (int, float, bool):
            return self._map(lambda value: operation(value, other))
        return operation(self.settle(), other)

    return method


def _reflected(operation: Callable[[Any, Any], Any]) -> Callable[[OpenTotal, Any], Any]:
    return _binary(lambda value, other: operation(other, value))


def _comparison(operation: Callable[[Any, Any], Any]) -> Callable[[OpenTotal, Any], Any]:
    compare = _binary(operation)
    return lambda self, other: settled(compare(self, other))


def _unary(operation: Callable[..., Any]) -> Callable[..., Any]:
    return lambda self, *others: self._map(lambda value: operation(value, *others))


def _settling(operation: Callable[..., Any]) -> Callable[..., Any]:
    return lambda self, *others: operation(self.settle(), *map(settled, others))


def _teach_operators() -> None:
    arithmetic = ("add", "sub", "mul", "truediv", "floordiv", "mod", "pow")
    methods: dict[str, Callable[..., Any]] = {}
    it: Callable[..., Any]
    for name in (*arithmetic, "and", "or", "xor", "lshift", "rshift"):
        operation = getattr(operator, f"__{name}__")
        methods[name], methods[f"r{name}"] = _binary(operation), _reflected(operation)
    for name in ("eq", "ne", "lt", "le", "gt", "ge"):
        methods[name] = _comparison(getattr(operator, name))
    for it in (operator.neg, operator.pos, operator.invert, abs, round, math.ceil, math.floor):
        methods[it.__name__] = _unary(it)
    for it in (int, float, str, repr, format, divmod, operator.index, math.trunc):
        methods[it.__name__] = _settling(it)
    methods["rdivmod"] = _settling(lambda value, other: divmod(other, value))
    for name, method in methods.items():
        setattr(OpenTotal, f"__{name}__", method)


_teach_operators()
