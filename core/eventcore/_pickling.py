"""Pickling and copying. A game travels as the arguments that load it, and a session as its save."""

from __future__ import annotations

import sys
from copy import deepcopy
from functools import lru_cache
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import TYPE_CHECKING, Any, NamedTuple

from eventcore._engine.definitions.world import NoWorld
from eventcore._engine.errors import PluginError
from eventcore._engine.loading.game import Game
from eventcore._engine.loading.given import open_file
from eventcore._engine.loading.load import load_rules
from eventcore._engine.loading.plugin import Plugin, Tool
from eventcore._engine.loading.source import FILE_PREFIX
from eventcore._engine.playing.chance import digest
from eventcore._engine.playing.engine import Engine
from eventcore._engine.playing.worlds import is_reference
from eventcore._engine.saving.layout import outline_of
from eventcore._engine.saving.reading import LoadOptions, load
from eventcore._engine.saving.saved_game import reopened
from eventcore._tools import read_game

if TYPE_CHECKING:
    from eventcore._engine.playing.session import Session

Address = tuple[Any, ...]
"""A function and its arguments, which give a plugin in another process."""


class Recipe(NamedTuple):
    """What another process needs to load the same rules. Tools stay behind."""

    name: str
    options: tuple[tuple[str, object], ...]
    expansions: tuple[str, ...]
    retired: tuple[str, ...]
    plugins: tuple[Address, ...]
    hashes: tuple[tuple[tuple[str, str], str], ...]

    @classmethod
    def of(cls, game: Game[Any]) -> Recipe:
        """Return the recipe of a game."""
        plugins = tuple(_address(it) for it in game.given if isinstance(it, Plugin))
        settings = game.name, tuple(game.options.items()), game.expansions, game.retired
        return cls(*settings, plugins, tuple(game.cached(_hashes).items()))

    def load(self) -> Game[Any]:
        """Return the game. Refuse if this process has other rules than the recipe's."""
        try:
            hash(self)
        except TypeError:  # A plugin that is a mutable object cannot be a key of the cache.
            return _load.__wrapped__(self)
        return _load(self)


@lru_cache(maxsize=8)
def _load(recipe: Recipe) -> Game[Any]:
    plugins = [function(*arguments) for function, *arguments in recipe.plugins]
    game = load_rules(plugins, recipe.name, dict(recipe.options), recipe.expansions, recipe.retired)
    here = _hashes(game)
    for (plugin, part), hash in recipe.hashes:
        if here.get((plugin, part), hash) != hash:
            raise PluginError(
                f"Plugin {plugin} is not the same in both processes: {part} has changed. "
                "Start the workers again, and load the game again."
            )
    return game


def _hashes(game: Game[Any]) -> dict[tuple[str, str], str]:
    """Return the hash of each part of the rules, by its plugin and its name."""
    hashes = {
        (plugin.name, part): hash
        for plugin in game.plugins
        for part, hash in {**plugin.hashes, "its content": plugin.info.fingerprint}.items()
    }
    # The same source may read its tables from a file.
    numbers = [
        [
            None if callable(it) else it
            for it in (*table.modifiers, *(it.weight for it in table.rows))
        ]
        for table in game.tables.values()
    ]
    outline = outline_of(game, {}).digest + digest(repr(numbers), b"").hex()
    return {**hashes, (game.name, "the list of its events, rows or cards"): outline}


def _address(plugin: Plugin | Tool) -> Address:
    module = plugin.module
    if isinstance(plugin, Plugin) and plugin.reader:
        known_as = plugin.info.name, plugin.info.fingerprint
        return _read_again, plugin.sources, _address(plugin.reader), known_as
    if not isinstance(module, ModuleType):
        return _same, module
    name = module.__name__
    if name.startswith(FILE_PREFIX):
        return open_file, module.__file__, name
    if not plugin.sources and name != "__main__":
        raise TypeError(
            f"the plugin {plugin.name} must be in a file for another process to load it"
        )
    is_imported = module.__spec__ and sys.modules.get(name) is module
    return _import, name if is_imported or name == "__main__" else None, plugin.sources


def _same(plugin: object) -> object:
    return plugin


def _import(name: str | None, sources: tuple[str, ...]) -> object:
    """Import a module by its name, or else run its file if this process cannot."""
    module = sys.modules.get(name or "")
    if name == "__main__":
        if not sources or getattr(module, "__file__", None) == sources[0]:
            return module
    elif name and (
        module or (package := name.partition(".")[0]) in sys.modules or find_spec(package)
    ):
        return import_module(name)
    return sources[0]


def _read_again(paths: tuple[str, ...], reader: Address, known_as: tuple[str, str]) -> Plugin:
    plugin = read_game(paths, plugins=[reader[0](*reader[1:])])
    return reopened(plugin, *known_as) or plugin


def deep_copy(session: Session[Any], memo: dict[int, Any]) -> Session[Any]:
    """Return a fork whose board, decider and dice belong to the copy of the host's state."""
    engine = session._engine
    twin = memo[id(session)] = session.fork(world=engine.world)
    copied = twin._engine
    copied.use_world(deepcopy(engine.world, memo))
    copied.decider, copied.dice.host_dice = deepcopy((engine.decider, engine.dice.host_dice), memo)
    return twin


class _Rules(NamedTuple):
    """Comes out of a pickle as a game, whatever has changed. The save is then upgraded."""

    recipe: Recipe

    def __reduce__(self) -> tuple[Any, ...]:
        return self.recipe._replace(hashes=()).load, ()


def state_of(session: Session[Any]) -> tuple[Any, ...]:
    """Return what a pickle keeps of a session. The rules come first, as the rest needs classes."""
    engine = session._engine
    saved = _Rules(Recipe.of(engine.game)), session.dumps(), engine.origin.detached
    return *saved, engine.world, engine.absent, engine.logs, engine.decider, engine.dice.host_dice


class _Whole:
    """Stands for a board that holds its session, and so is still being unpickled itself."""

    def __getattr__(self, name: str) -> Any:
        return object


def engine_from(game: Game[Any], save: str, detached: bool, world: Any, *more: Any) -> Engine:
    """Return the engine of a session that comes out of a pickle."""
    is_hosts = not (is_reference(game, world) or isinstance(world, NoWorld))
    given = LoadOptions(_Whole() if is_hosts else None, (), game, "skip" if detached else None)
    engine = load(save, given)
    engine.absent, engine.logs, engine.decider, engine.dice.host_dice = more
    # The host may hold the game's own board too. But an upgrade has made a new one.
    engine.use_world(world if is_hosts or not engine.log.unlogged else engine.world)
    return engine
