"""The shape of a value: all that decides whether a save can hold it.

Saving a value and reading it back takes as long as a whole turn. Its shape takes a hundredth.
"""

from collections.abc import Callable, Mapping
from enum import Enum
from functools import cache, lru_cache
from operator import attrgetter
from typing import Any

import attrs

MAX_NUMBER = 10**15
"""Larger numbers do not survive the JSON readers of other languages, so they are saved as text."""


def shape_of(value: Any, known: Any = None) -> object:
    """Return something that is equal only for values that can both be saved, or neither.

    What it has in common with a `known` one, which can be saved, is not looked into.
    """
    kind: Any = type(value)
    if (parts_of := _parts_of(kind)) is None:
        return (kind, abs(value) <= MAX_NUMBER) if kind is float else repr(value)
    parts = parts_of(value)
    shape: tuple[Any, ...] = (kind, *map(type, parts))
    for at in _unsettled(shape):
        it = parts[at]
        if type(it) is int and -MAX_NUMBER <= it <= MAX_NUMBER:
            continue
        if type(known) is not kind or it is not parts_of(known)[at]:
            shape += (at, shape_of(it))
    return shape


@lru_cache(4096)
def _unsettled(shape: tuple[type, ...]) -> list[int]:
    """Return the index of each part whose type alone does not show that it can be saved."""
    return [at for at, it in enumerate(shape[1:]) if not issubclass(it, str | bool | Enum | None)]


@cache
def _parts_of(kind: type) -> Callable[[Any], tuple[Any, ...]] | None:
    """Return the function that gives a value's parts. `None` if the value itself matters."""
    if issubclass(kind, tuple | list | set | frozenset):
        return tuple
    if issubclass(kind, Mapping):
        return lambda it: (*it, *it.values())
    if not attrs.has(kind) or "Literal[" in repr(_hints(kind)):
        return None
    # The getter gives a tuple only for two names or more.
    names = [*attrs.fields_dict(kind)]
    return attrgetter(*names, *["__doc__"] * (2 - len(names)))


def _hints(kind: type) -> object:
    try:
        return [it.type for it in attrs.fields(attrs.resolve_types(kind))]
    except NameError:
        return None
