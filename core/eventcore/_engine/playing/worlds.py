"""Which world a session plays on, and which of its game's questions that world cannot answer."""

import warnings
from collections.abc import Callable, Iterable
from dis import get_instructions
from functools import lru_cache
from inspect import isasyncgenfunction, isawaitable, iscoroutinefunction
from typing import Any

from eventcore._engine.definitions.world import NoWorld, ReferenceWorld, protocol_methods
from eventcore._engine.errors import EventcoreError, PluginError, WorldError
from eventcore._engine.loading.game import Game
from eventcore._engine.playing.blame import explain

_USE_ASYNC = "Use eventcore.aio.AsyncSession, which awaits it"


def is_reference(game: Game[Any], world: object) -> bool:
    """Return True if `world` is the plugin's own, which is saved and forked with the session."""
    return type(world) is game.info.reference_world


def default_world(game: Game[Any]) -> object:
    """Return a new copy of the game's demo position, or no board if the game needs none."""
    reference = game.info.reference_world
    if reference is None and game.info.world is not None:
        raise WorldError(f"The game {game.name} has no demo world.", remedy="world")
    try:
        return reference.demo() if reference else NoWorld()
    except Exception as error:
        raise PluginError(f"its demo() raised {explain(error)}", plugin=game.name) from error


def copy_of_world(world: object) -> object:
    """Return the world of a fork, if the plugin can copy it."""
    if isinstance(world, ReferenceWorld):
        return world.copy()
    if isinstance(world, NoWorld):
        return world
    raise WorldError("eventcore cannot copy a host's own world. Pass a copy: fork(world=...).")


def absent_methods(game: Game[Any], world: object, *, allowed: bool) -> frozenset[str]:
    """Return the protocol's methods that `world` lacks, or only inherits with an empty body.

    Unless that is `allowed`, lacking one is an error.
    """
    if isinstance(world, type):
        raise WorldError(f"A world is an instance, not the class {world.__name__}.")
    complete = game.cached(_complete_classes)
    if type(world) in complete:
        return frozenset()
    methods = {"apply": None, **protocol_methods(game.info.world)}
    lacking = {name for name in methods if not callable(getattr(world, name, None))}
    if lacking and not allowed:
        raise WorldError(
            f"The world {type(world).__name__} lacks methods that {game.name} needs: "
            f"{', '.join(sorted(lacking))}.",
            remedy="missing",
        )
    empty = {
        name
        for name, method in methods.items()
        if method and getattr(getattr(world, name, None), "__func__", None) is method
        if has_empty_body(method)
    }
    refuse_coroutines(world, methods, WorldError)
    if not empty and all(callable(getattr(type(world), name, None)) for name in methods):
        complete.add(type(world))
    return frozenset(lacking | empty)


def refuse_coroutines(thing: object, names: Iterable[str], error: type[EventcoreError]) -> None:
    """Refuse a function, or methods of `thing`, that would never run without being awaited."""
    for method in (thing, *(getattr(thing, name, None) for name in names)):
        if iscoroutinefunction(method) or isasyncgenfunction(method):
            raise error(f"{getattr(method, '__qualname__', method)} is async. {_USE_ASYNC}.")


def refuse_awaitable(result: object) -> None:
    """Refuse what a plain method has returned, if it only starts its work."""
    if isawaitable(result):
        getattr(result, "close", int)()
        raise TypeError(f"it returned something to await. {_USE_ASYNC}")


def warn_of_empty_methods(world: object, names: frozenset[str]) -> None:
    """Warn the host that its board only inherits those methods."""
    warnings.warn(
        f"The world {type(world).__name__} only inherits these methods from its protocol, where "
        f"they are empty: {', '.join(sorted(names))}. Write them, or pass missing=.",
        RuntimeWarning,
        stacklevel=3,
    )


@lru_cache(maxsize=1024)
def has_empty_body(method: Any) -> bool:
    """Return True if the body is only a docstring, `...` or `pass`."""
    return hasattr(method, "__code__") and _instructions(method) == _instructions(_empty)


def _empty() -> None: ...


def _instructions(function: Callable[..., Any]) -> list[tuple[str, object]]:
    return [(it.opname, it.argval) for it in get_instructions(function) if it.opname != "NOP"]


def _complete_classes(game: Game[Any]) -> set[type]:
    """The classes that have passed the check, which a fork need not repeat."""
    return set()
