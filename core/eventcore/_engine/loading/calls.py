"""Calling the hooks of several plugins through one manager, and knowing whose each result is."""

import warnings
from collections.abc import Callable, Iterator, Sequence
from traceback import walk_tb
from typing import Any

import attrs

from eventcore._engine.definitions.deck import Deck
from eventcore._engine.definitions.event import Skip
from eventcore._engine.definitions.table import Table, modifier_pairs
from eventcore._engine.errors import EventcoreError, InputError, PluginError
from eventcore._engine.loading.plugin import HOOKS, TOOL_HOOKS, Plugin, Tool, new_manager
from eventcore.hookspecs import flatten

Owned = list[tuple[Any, Any]]
"""Results of a hook, each after the plugin that it belongs to."""


class Hooks:
    """One plugin manager, whose errors name the plugin at fault.

    Attributes:
        wrappers: For each hook, the wrappers with their plugins, the outermost last.
    """

    def __init__(self, plugins: Sequence[Plugin | Tool]) -> None:
        self.manager = new_manager()
        self.wrappers: dict[str, Owned] = {hook: [] for hook in HOOKS}
        self._owned: Owned | None = None
        for plugin in plugins:
            name = plugin.name
            self.manager.register(plugin.module, name + "+" * self.manager.has_plugin(name))
        owners = {id(plugin.module): plugin for plugin in plugins}
        for hook in HOOKS:
            for it in getattr(self.manager.hook, hook).get_hookimpls():
                if it.wrapper or it.hookwrapper:
                    self.wrappers[hook].append((owners[id(it.plugin)], it.function))
                else:
                    it.function = self._guarded(owners[id(it.plugin)], hook, it.function)

    def call(self, hook: str, **arguments: object) -> Any:
        """Call a hook, and return what pluggy returns."""
        try:
            return getattr(self.manager.hook, hook)(**arguments)
        except (Exception, SystemExit) as error:
            if not self.wrappers[hook] or (isinstance(error, EventcoreError) and error.plugin):
                raise
            passed = [frame.f_code for frame, _ in walk_tb(error.__traceback__)]
            inside = (it for it, wrapper in self.wrappers[hook] if wrapper.__code__ in passed)
            return _report(next(inside, self.wrappers[hook][-1][0]), hook, error)

    def collect(self, hook: str, **arguments: object) -> Owned:
        """Call a hook, and return everything that it gives, each after its plugin.

        What a wrapper puts in the place of a definition of the same id keeps that one's plugin,
        so it is merged as the original would have been.
        """
        owned: Owned = []
        self._owned = owned
        try:
            results = self.call(hook, **arguments)
        finally:
            self._owned = None
        if not self.wrappers[hook]:
            return owned
        wrapper = self.wrappers[hook][-1][0]
        if results is None and hook not in TOOL_HOOKS:
            raise wrapper.error(f"{hook} gave None, but a wrapper must return the results")
        return _with_owners(flatten([results]), owned, wrapper)

    def _guarded(self, plugin: Plugin | Tool, hook: str, function: Callable[..., Any]) -> Any:
        def guarded(*arguments: object) -> object:
            try:
                result = _checked(hook, function(*arguments))
                if self._owned is not None:
                    result = _copied(result) if self.wrappers[hook] else result
                    self._owned += [(plugin, it) for it in flatten([result])]
            except (Exception, SystemExit) as error:
                return _report(plugin, hook, error)
            return result

        return guarded


def _report(plugin: Plugin | Tool, hook: str, error: BaseException) -> Any:
    """Raise an error that names the plugin, or only warn if the hook is a tool's."""
    cause = error if isinstance(error, _WrongResult) else f"raised {type(error).__name__}: {error}"
    named = PluginError(f"{hook} {str(cause).rstrip('.')}.", plugin=plugin.name)
    is_input = isinstance(error, InputError)
    if hook in TOOL_HOOKS and not (is_input and hook == "eventcore_read_game"):
        return warnings.warn(str(named), RuntimeWarning, stacklevel=2)
    # In play, an InputError comes from a verb of ctx that the plugin has misused.
    in_play = hook in ("eventcore_skip", "eventcore_modifiers")
    if isinstance(error, EventcoreError) and not (in_play and is_input):
        raise error
    raise named from error


class _WrongResult(Exception):
    """A hook gave something of the wrong type."""


def _checked(hook: str, result: Any) -> Any:
    """Return one function's result in a form that can be read again, or refuse it."""
    if hook == "eventcore_skip" and not isinstance(result, Skip | None):
        raise _WrongResult(f"gave {result!r}, which is no Skip")
    # Even False would keep the other readers from being asked.
    if hook == "eventcore_read_game" and isinstance(result, int | str | dict | list | tuple):
        raise _WrongResult(f"gave {result!r}, which is no plugin")
    if hook == "eventcore_modifiers":
        return result and list(modifier_pairs(result))
    return list(result) if isinstance(result, Iterator) else result


def _copied(result: Any) -> Any:
    """Copy a list, and the dicts of its tables and decks, since a wrapper may change them."""
    if isinstance(result, Table):
        weights = dict(result.weights) if isinstance(result.weights, dict) else result.weights
        return attrs.evolve(result, rows=dict(result.rows), weights=weights)
    if isinstance(result, Deck):
        return attrs.evolve(result, cards=dict(result.cards))
    return [*map(_copied, result)] if isinstance(result, list) else result


def _with_owners(items: list[Any], before: Owned, wrapper: Plugin | Tool) -> Owned:
    """Give each of a wrapper's items the plugin of the item that it is, or that it replaces."""
    owners = {id(item): plugin for plugin, item in before}
    kept = {*map(id, items)}
    replaced: dict[object, list[Any]] = {}
    for plugin, item in before:
        if id(item) not in kept:
            replaced.setdefault(_name_of(item), []).append(plugin)
    return [
        (owners.get(id(it)) or (replaced.get(_name_of(it)) or [wrapper]).pop(0), it) for it in items
    ]


def _name_of(item: object) -> object:
    name = getattr(item, "id", None) or getattr(item, "name", None)
    return name if isinstance(name, str) else id(item)
