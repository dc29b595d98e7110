"""A deep copy that shares whatever its annotations show to be immutable."""

import copy
from collections.abc import Callable, Collection, Mapping, Sequence, Set
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

import attrs

from eventcore._engine.definitions.values import is_frozen

V = TypeVar("V")
Copier = Callable[[Any], Any]

_ATOMS = (str, int, float, bool, bytes, range, NoneType, Ellipsis)
_IMMUTABLE = (tuple, frozenset, Union, UnionType)
_READ_ONLY = (*_IMMUTABLE, Mapping, Sequence, Set, Collection)


def copy_of(value: V) -> V:
    """Return an independent copy of an attrs instance, without calling its `__init__`."""
    kind: type = type(value)
    twin: V = _instance_copier(kind)(value)
    return twin


@cache
def _instance_copier(kind: type) -> Copier:
    hints = _field_types(kind)
    # Attributes that are not fields, and so have no annotation to go by, need a real deep copy.
    is_plain = attrs.has(kind) and not kind.__dictoffset__ and not hasattr(kind, "__deepcopy__")
    if hints is None or not is_plain:
        return copy.deepcopy
    # A slot's own `__set__` is quick, and works in a frozen class too.
    fields = [(it, getattr(kind, it).__set__, _copier(hint)) for it, hint in hints.items()]
    new = object.__new__

    def copy_instance(value: object) -> object:
        twin: object = new(kind)
        for name, assign, copier in fields:
            item = getattr(value, name)
            assign(twin, copier(item) if copier else item)
        return twin

    return copy_instance


def _copier(hint: Any) -> Copier | None:
    """Return the function that copies a value of this type; `None` if it can be shared."""
    if _is_immutable(hint, _IMMUTABLE):
        return None
    origin, members = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType) and len(members) == 2 and NoneType in members:
        inner = _copier(members[members[0] is NoneType])
        return inner and (lambda it: None if it is None else inner(it))
    if not members or origin not in (dict, Mapping, list, set, Sequence, Set, Collection):
        return copy_of
    each = _copier(members[-1])
    if each is None:
        return copy.copy
    if origin in (dict, Mapping):
        return lambda it: (
            {key: each(item) for key, item in it.items()} if type(it) is dict else copy.deepcopy(it)
        )
    return lambda it: [*map(each, it)] if type(it) is list else copy.deepcopy(it)


def _is_immutable(hint: Any, containers: tuple[Any, ...], seen: tuple[type, ...] = ()) -> bool:
    hint = getattr(hint, "__supertype__", hint)
    origin, members = get_origin(hint), get_args(hint)
    if hint in _ATOMS or hint in seen or origin is Literal:
        return True
    if origin:
        inside = (_is_immutable(it, containers, seen) for it in members)
        return origin in containers and bool(members) and all(inside)
    if not isinstance(hint, type):
        return False
    if issubclass(hint, Enum):
        return True
    fields = _field_types(hint) if is_frozen(hint) or issubclass(hint, tuple) else None
    return fields is not None and all(
        _is_immutable(it, _READ_ONLY, (*seen, hint)) for it in fields.values()
    )


def _field_types(kind: type) -> dict[str, Any] | None:
    """Return the type of each field of an attrs class or a named tuple, if they can be known."""
    names = attrs.fields_dict(kind) if attrs.has(kind) else getattr(kind, "_fields", None)
    try:
        hints = get_type_hints(kind)
    except NameError:
        return None
    return None if names is None else {name: hints.get(name, Any) for name in names}
