"""The shape of a value: all that decides whether a save can hold it.

Saving a value and reading it back takes as long as a whole turn. Its shape takes a hundredth.
"""

from collections.abc import Callable, Iterable, Mapping
from enum import Enum
from functools import cache
from math import isfinite
from operator import attrgetter
from types import NoneType
from typing import Any

import attrs

MAX_NUMBER = 10**15
"""Larger numbers do not survive the JSON readers of other languages, so they are saved as text."""

_ALWAYS_FIT: set[type] = {str, bool, NoneType}


def shape_of(value: Any) -> object:
    """Return something that is equal only for values that can both be saved, or neither."""
    kind: Any = type(value)
    if (parts := _parts_of(kind)) is None:
        return (
            (kind, isfinite(value) and abs(value) <= MAX_NUMBER) if kind is float else repr(value)
        )
    return kind, *[
        its
        if (its := type(it)) in _ALWAYS_FIT or (its is int and -MAX_NUMBER <= it <= MAX_NUMBER)
        else shape_of(it)
        for it in parts(value)
    ]


@cache
def _parts_of(kind: type) -> Callable[[Any], Iterable[Any]] | None:
    """Return the function that gives a value's parts. `None` if the value itself matters."""
    if issubclass(kind, Enum | str):
        _ALWAYS_FIT.add(kind)
        return lambda _: ()
    if issubclass(kind, tuple | list | set | frozenset):
        return iter
    if issubclass(kind, Mapping):
        return lambda it: it.items()
    if not attrs.has(kind) or "Literal[" in repr(_hints(kind)):
        return None
    names = [*attrs.fields_dict(kind)]
    return attrgetter(*names) if len(names) > 1 else lambda it: [getattr(it, n) for n in names]


def _hints(kind: type) -> object:
    try:
        return [it.type for it in attrs.fields(attrs.resolve_types(kind))]
    except NameError:
        return None
