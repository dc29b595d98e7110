"""Finding the classes and the events in a plugin's modules, so that it need not list them."""

import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from types import ModuleType

import attrs

from eventcore._engine.definitions.event import Event
from eventcore._engine.definitions.phase import Phase
from eventcore._engine.definitions.timing import Boundary
from eventcore._engine.definitions.values import (
    Effect,
    Lasting,
    Signal,
    Step,
    handlers_of,
    is_frozen,
)
from eventcore._engine.loading.plugin import Plugin
from eventcore._engine.loading.source import is_part_of

KINDS = (Effect, Signal, Lasting, Step)
"""Each kind has its own ids, so an effect and a lasting value may share a name."""
ValueClass = type[Effect | Signal | Lasting | Step]


def module_of(thing: object) -> ModuleType | None:
    """Return the module that defines a class, a function or an instance's class."""
    if isinstance(thing, ModuleType):
        return thing
    return sys.modules.get(str(getattr(thing, "__module__", "")))


def events_in(plugin: Plugin, places: Iterable[object]) -> Iterator[Event]:
    """Give the events in `places`, and in the plugin's other modules that those import from.

    An event class counts if it needs no arguments. Instances may be in lists and dicts.
    """
    waiting = [*{id(it): it for it in places}.values()]
    seen = {*map(id, waiting)}
    for it in waiting:
        inside: Iterable[object] = ()
        # Looking at a stranger's objects can raise anything, and must not fail the load.
        with suppress(Exception):
            if isinstance(it, dict | list | tuple):
                inside = [*it, *it.values()] if isinstance(it, dict) else it
            elif isinstance(it, ModuleType) or it is plugin.module:
                inside = [value for name, value in vars(it).items() if name[:2] != "__"]
                inside = [it for it in inside if not isinstance(it, ModuleType)] + [
                    it for it in map(module_of, inside) if is_part_of(it, plugin.module)
                ]
            elif isinstance(it, Event):
                yield it
            elif isinstance(it, type) and issubclass(it, Event):
                yield it()
        for found in inside:
            if id(found) not in seen and not isinstance(found, str | int):
                seen.add(id(found))
                waiting.append(found)


def types_in(places: Iterable[object]) -> Iterator[ValueClass]:
    """The value classes among `places`, and in those of them that are modules or namespaces."""
    for place in places:
        for it in (place, *getattr(place, "__dict__", {}).values()):
            if isinstance(it, type) and issubclass(it, KINDS) and it not in KINDS:
                yield it


def saved_name(cls: ValueClass) -> tuple[type, str]:
    """Return what tells a class from all others in a save: its kind and its id."""
    return next(kind for kind in KINDS if issubclass(cls, kind)), cls.saved_as


def check_types(types: Mapping[ValueClass, Plugin], phases: Iterable[Phase]) -> None:
    """Refuse classes that name an unknown phase, or that a save could not hold or tell apart."""
    known = {None, *(phase.id for phase in phases)}
    seen: dict[tuple[type, str], type] = {}
    for cls in sorted(types, key=lambda it: (it.__module__, it.__qualname__)):
        plugin, name = types[cls], cls.__name__
        for trigger in handlers_of(cls) if issubclass(cls, Lasting) else ():
            if isinstance(trigger, Boundary) and trigger.phase not in known:
                raise plugin.error(f"{name} names the unknown phase {trigger.phase!r}")
        if "__attrs_attrs__" not in vars(cls):
            if cls.__subclasses__():
                continue
            raise plugin.error(f"{name} must be decorated with @attrs.frozen")
        if not is_frozen(cls):
            raise plugin.error(f"{name} must be frozen, because forks share it: use @attrs.frozen")
        if "type" in attrs.fields_dict(cls):  # type: ignore[arg-type]
            raise plugin.error(f"{name} has a field named type, which saves use for the class")
        other = seen.setdefault(saved_name(cls), cls)
        if other is not cls:
            raise plugin.error(
                f"{name} and {other.__name__} of {other.__module__} are both saved as "
                f"{cls.saved_as!r}; set saved_as on one"
            )
