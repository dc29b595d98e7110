"""Telling at a glance that a value can be saved, because its fields hold the usual things.

Saving a value and reading it back takes as long as a whole turn, and this takes a hundredth. It
never refuses anything: what it does not know is left to the codec.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from enum import Enum, Flag
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

import attrs

from eventcore._engine.definitions.deck import DeckCard
from eventcore._engine.definitions.values import Saved

MAX_NUMBER = 10**15
"""Larger numbers do not survive the JSON readers of other languages, so they are saved as text."""
_DEEPEST = 4
"""So many values inside values, each with so many lists inside lists, stay within JSON's limit."""


class UsualValues(dict[type, Callable[[Any, int], bool]]):
    """For each class, a test of a value and of how deep it lies. It is compiled on first use."""

    def __init__(self, types: Collection[type]) -> None:
        self._types = types
        self._names: dict[str, object] = {"tests": self}

    def __missing__(self, kind: type) -> Callable[[Any, int], bool]:
        tests = ["False"]
        is_known = kind in self._types or not issubclass(kind, Saved)
        if is_known and attrs.has(kind) and not hasattr(kind, "__attrs_init__"):
            try:
                tests = [*map(self._test_of_field, attrs.fields(attrs.resolve_types(kind)))]
            except Exception:  # The codec names what is wrong with an annotation.
                tests = ["False"]
        source = " and ".join([f"lambda it, depth: depth < {_DEEPEST}", *tests])
        self[kind] = eval(source, self._names)  # It holds nothing of a plugin's but field names.
        return self[kind]

    def _test_of_field(self, field: "attrs.Attribute[Any]") -> str:
        it = f"it.{field.name}"
        test = self._test(field.type, it, 0) if field.init else "False"
        if field.converter is None:
            return test
        is_plain = not isinstance(field.converter, attrs.Converter)
        return f"{test} and {self._name(field.converter)}({it}) == {it}" if is_plain else "False"

    def _test(self, kind: Any, it: str, level: int) -> str:
        """Return the Python expression that tests the expression `it` for a type."""
        origin, members, item = get_origin(kind), get_args(kind), f"item{level}"
        is_a = f"type({it}) is {self._name(origin or kind)}"
        if kind is str:
            return f"isinstance({it}, str)"
        if kind in (int, float):
            return f"{is_a} and -{MAX_NUMBER} <= {it} <= {MAX_NUMBER}"
        if kind in (bool, NoneType, DeckCard) or _is_plain_enum(kind):
            return is_a
        if origin is Literal and all(type(member) is str for member in members):
            return f"type({it}) is str and {it} in {self._name(members)}"
        if origin in (Union, UnionType) and _is_unmistakable({*members} - {NoneType}):
            return f"({' or '.join(self._test(member, it, level) for member in members)})"
        if origin is None and isinstance(kind, type):
            is_a = f"isinstance({it}, {self._name(kind)})" if issubclass(kind, Saved) else is_a
            return f"{is_a} and tests[type({it})]({it}, depth + 1)"
        if level == _DEEPEST or not members:
            return "False"
        if origin is tuple and members[-1] is not ...:
            each = [self._test(one, f"{it}[{n}]", level + 1) for n, one in enumerate(members)]
            return " and ".join([is_a, f"len({it}) == {len(members)}", *each])
        if origin in (tuple, list, frozenset, set, Sequence):
            is_a = f"type({it}) in (tuple, list)" if origin is Sequence else is_a
            return f"{is_a} and all([{self._test(members[0], item, level + 1)} for {item} in {it}])"
        if origin in (dict, Mapping) and (members[0] is str or _is_plain_enum(members[0])):
            key = self._test(members[0], f"key{level}", level + 1)
            both = f"{key} and {self._test(members[1], item, level + 1)}"
            return f"type({it}) is dict and all([{both} for key{level}, {item} in {it}.items()])"
        return "False"

    def _name(self, thing: object) -> str:
        self._names[name := f"_{id(thing)}"] = thing
        return name


def _is_plain_enum(kind: Any) -> bool:
    if not isinstance(kind, type) or not issubclass(kind, Enum) or issubclass(kind, Flag):
        return False
    values = [it.value for it in kind]
    return all(type(it) is str for it in values) or all(type(it) is int for it in values)


def _is_unmistakable(members: set[Any]) -> bool:
    """Return True if JSON shows which of a union's types a value has, or if that is no matter."""
    return len(members) == 1 or members <= {str, int, bool}
