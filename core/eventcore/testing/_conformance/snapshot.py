"""Noticing and undoing changes to whatever can be reached from some modules or objects."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from types import CellType, FunctionType, ModuleType, SimpleNamespace
from typing import Any

_ABSENT = object()


class _Container:
    """A list, set, deque or dict, and what it held."""

    def __init__(self, path: str, items: Any) -> None:
        self.path, self.items, self.saved = path, items, items.copy()

    def restore(self) -> list[str]:
        if self.items == self.saved:
            return []
        self.items.clear()
        (self.items.update if isinstance(self.items, dict | set) else self.items.extend)(self.saved)
        return [self.path]


class _Attributes:
    """A module, class, instance or closure cell, and what its names were bound to."""

    def __init__(self, path: str, owner: object) -> None:
        self.path, self.owner = path, owner
        self.slots = ["cell_contents"] if isinstance(owner, CellType) else _slots(type(owner))
        self.saved = dict(self._read())

    def _read(self) -> Mapping[str, Any]:
        names: Mapping[str, Any] = getattr(self.owner, "__dict__", {})
        if not self.slots:
            return names
        slots = {}
        for name in self.slots:
            with suppress(AttributeError, ValueError):
                slots[name] = object.__getattribute__(self.owner, name)
        return {**names, **slots}

    def restore(self) -> list[str]:
        now = self._read()
        if now == self.saved:
            return []
        rebound = [
            name
            for name in {**self.saved, **now}
            if now.get(name, _ABSENT) is not self.saved.get(name, _ABSENT)
            and not name.startswith("__")
            # A late import binds a submodule in its package.
            and not isinstance(now.get(name), ModuleType)
        ]
        # Frozen classes refuse the ordinary setattr.
        base: Any = type if isinstance(self.owner, type) else object
        for name in rebound:
            if name in self.saved:
                base.__setattr__(self.owner, name, self.saved[name])
            else:
                base.__delattr__(self.owner, name)
        return [f"{self.path}.{name}".removesuffix(".cell_contents") for name in rebound]


def _slots(kind: type) -> list[str]:
    return [it for base in kind.__mro__ for it in vars(base).get("__slots__", ()) if it[:2] != "__"]


class Snapshot:
    """The mutable things that can be reached from `roots`, as they are now.

    Args:
        roots: Modules or objects, by the names that messages give them.
        follows: Given a module's name, whether to look into its classes, functions and instances.
    """

    def __init__(self, roots: Mapping[str, object], follows: Callable[[str], bool]) -> None:
        self._follows = follows
        self._parts: list[_Container | _Attributes] = []
        seen: dict[int, object] = {}
        queue = deque(roots.items())
        while queue:
            path, thing = queue.popleft()
            if id(thing) not in seen:
                seen[id(thing)] = thing
                queue.extend(self._open(path, thing))

    def _open(self, path: str, thing: Any) -> Iterable[tuple[str, object]]:
        """Remember one thing, and give what it holds."""
        if isinstance(thing, dict | list | set | deque):
            self._parts.append(_Container(path, thing))
        if isinstance(thing, dict | list | tuple | deque):
            return [(path, it) for it in (thing.values() if isinstance(thing, dict) else thing)]
        if isinstance(thing, str | int | float) or not self._is_ours(thing):
            return ()
        attributes = _Attributes(path, thing)
        self._parts.append(attributes)
        held = [(f"{path}.{name}", it) for name, it in attributes.saved.items() if name[:2] != "__"]
        if isinstance(thing, FunctionType):
            cells = zip(thing.__code__.co_freevars, thing.__closure__ or (), strict=True)
            held += [(f"{path}.{name}", cell) for name, cell in cells]
            held += [(f"{path}.__defaults__", (thing.__defaults__, thing.__kwdefaults__))]
        return held

    def _is_ours(self, thing: object) -> bool:
        if isinstance(thing, ModuleType):
            return self._follows(thing.__name__)
        source = thing if isinstance(thing, type | FunctionType) else type(thing)
        return isinstance(thing, SimpleNamespace | CellType) or self._follows(source.__module__)

    def restore(self) -> list[str]:
        """Put everything back, and give the names of what had changed."""
        return [name for part in self._parts for name in part.restore()]
