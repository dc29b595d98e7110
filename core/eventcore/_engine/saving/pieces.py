"""Reading back only what is new, since most of a board is the same from one save to the next."""

from copy import copy
from typing import Any, TypeAlias

import attrs

from eventcore._engine.definitions.values import is_frozen

Pieces: TypeAlias = dict[str, dict[Any, Any]]
"""The dicts in the fields of a reference world, as they were when it was last known to load."""


def pieces_of(world: Any) -> Pieces:
    """Return what a reference world holds now."""
    names = attrs.fields_dict(type(world)) if attrs.has(type(world)) else ()
    return {name: it.copy() for name in names if type(it := getattr(world, name)) is dict}


def new_part(world: Any, known: Pieces) -> Any:
    """Return a reference world without the frozen pieces that are `known`."""
    part = copy(world)
    for name, now in pieces_of(world).items():
        old = known.get(name, {})
        new = {
            key: it for key, it in now.items() if it is not old.get(key) or not is_frozen(type(it))
        }
        object.__setattr__(part, name, new)
    return part
