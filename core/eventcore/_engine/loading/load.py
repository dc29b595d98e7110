"""`load_game`: choosing the plugins and settling the options."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from types import MappingProxyType
from typing import Any, cast

import attrs

from eventcore._engine.definitions.manifest import ExpansionInfo, GameInfo, Manifest
from eventcore._engine.definitions.option import Option, T, read_option
from eventcore._engine.errors import InputError, PluginError
from eventcore._engine.loading.assembly import assemble
from eventcore._engine.loading.calls import Hooks
from eventcore._engine.loading.discovery import GAMES, Installed, explain_absence, plugin_key
from eventcore._engine.loading.finding import ValueClass, saved_name
from eventcore._engine.loading.game import Game
from eventcore._engine.loading.given import open_given
from eventcore._engine.loading.plugin import Plugin, Tool, at_fault
from eventcore._engine.names import find_name, quoted


def load_game(
    name: str | None = None,
    *,
    options: Mapping[str, object] | None = None,
    expansions: Iterable[str] = (),
    plugins: Iterable[object] = (),
) -> Game[Any]:
    """Import one game, run its hooks and check the result.

    Args:
        name: The game, in any letter case. It may be left out if `plugins` holds one game.
        options: Values for the game's options, typed or as text.
        expansions: The expansions to switch on. Their order does not matter.
        plugins: Plugins to use beside the installed ones: modules, paths of Python files, paths
            of data files that a tool plugin reads, or names of installed tool plugins that
            should observe the game. One takes the place of an installed plugin of the same
            name. Data files that are given with another game become an expansion that is on.

    Raises:
        InputError: The game, an expansion or an option is unknown.
        PluginError: A plugin fails to import, or its definitions do not fit together.
    """
    available = _Available(name, open_given(plugins))
    on = [expansions] if isinstance(expansions, str) else expansions
    return _load(available, options or {}, [*on, *available.made_expansions], ())


def load_rules(
    plugins: Iterable[object],
    name: str,
    options: Mapping[str, object],
    expansions: Iterable[str],
    retired: Iterable[str] = (),
) -> Game[Any]:
    """Load a game with exactly these expansions on, as a save or a ruling names them."""
    return _load(_Available(name, open_given(plugins)), options, expansions, retired)


@attrs.frozen
class Settings:
    """A game's name and options, as its hooks see them."""

    name: str
    values: Mapping[str, bool | int | str]

    def option(self, option: Option[T]) -> T:
        return cast("T", self.values[option.name])


class _Available:
    """A game and the expansions that it could have: the given ones, and the installed ones."""

    def __init__(self, name: str | None, opened: Sequence[Plugin | Tool]) -> None:
        self.opened = opened
        self.given: dict[str, Plugin] = {}
        self.made_expansions: list[str] = []
        plugins = [it for it in opened if isinstance(it, Plugin)]
        for plugin in plugins:
            if self.given.setdefault(plugin_key(plugin.name), plugin) is not plugin:
                raise PluginError(f"Two of the given plugins claim the name {plugin.name}.")
        self.base = self._find(_only_game(plugins) if name is None else name, "", "game")
        if isinstance(self.base.info, ExpansionInfo):
            game = self.base.info.expands
            raise InputError(f"{self.base.name} is an expansion. Load {game} with it on.")
        for plugin in plugins:
            if plugin.reader and isinstance(plugin.info, GameInfo) and plugin is not self.base:
                fields = {it: getattr(plugin.info, it) for it in attrs.fields_dict(Manifest)}
                made = attrs.evolve(plugin, info=ExpansionInfo(**fields, expands=self.base.name))
                self.given[plugin_key(made.name)] = made
                self.made_expansions.append(made.info.name)

    def expansions(self, names: Iterable[str]) -> list[Plugin]:
        """Return those expansions in order of name, each once."""
        prefix, what = f"{plugin_key(self.base.name)}.", f"expansion of {self.base.name}"
        found = {it.name: it for it in (self._find(name, prefix, what) for name in names)}
        return [found[name] for name in sorted(found)]

    @cached_property
    def _installed(self) -> Installed:
        return Installed(GAMES)

    def _find(self, wanted: object, prefix: str, what: str) -> Plugin:
        key = prefix + plugin_key(str(wanted)).removeprefix(prefix)
        if key not in self.given and key not in self._installed.points:
            explain_absence(key)
            keys = [*self.given, *self._installed.points]
            known = {it.removeprefix(prefix) for it in keys if it.startswith(prefix)}
            try:
                key = prefix + find_name(wanted, {it for it in known if "." not in it}, what)
            except InputError as error:
                causes = map(str, (error, *self._installed.damaged.values()))
                raise InputError(" ".join(causes)) from None
        plugin = self.given.get(key) or self._installed.open(key)
        assert isinstance(plugin, Plugin)
        return plugin


def _only_game(given: Sequence[Plugin]) -> str:
    written = [it for it in given if not it.reader]
    games = {plugin_key(it.name).partition(".")[0] for it in written or given}
    if len(games) != 1:
        raise InputError("Name the game to load, or give the plugins of exactly one.")
    return games.pop()


def _load(
    available: _Available,
    options: Mapping[str, object],
    expansions: Iterable[str],
    retired: Iterable[str],
) -> Game[Any]:
    plugins = [available.base, *available.expansions(expansions)]
    tools = sorted((it for it in available.opened if isinstance(it, Tool)), key=lambda it: it.name)
    hooks = Hooks([*plugins, *tools])
    info = _game_info(plugins, hooks)
    values = _settle([attrs.evolve(plugins[0], info=info), *plugins[1:]], options)
    settings = Settings(info.name, values)
    merged = assemble(plugins, hooks, settings)
    on = {plugin.name for plugin in plugins}
    off = [it for it in available.expansions(retired) if it.name not in on]
    types = {saved_name(it): it for plugin in off for it in _types(plugins[0], plugin, settings)}
    types = {name: it for name, it in types.items() if name not in map(saved_name, merged.types)}
    game: Game[Any] = Game(
        info=info,
        options=MappingProxyType(values),
        expansions=tuple(plugin.info.name for plugin in plugins[1:]),
        retired_plugins=tuple(off),
        events=MappingProxyType(merged.catalog.events),
        unlisted=merged.unlisted,
        tables=MappingProxyType(merged.tables),
        decks=MappingProxyType(merged.decks),
        phases=tuple(merged.phases),
        plugins=tuple(plugins),
        given=tuple(available.opened),
        own_events=merged.catalog.own_events,
        replaced=tuple(merged.catalog.replaced),
        renamed=tuple(merged.catalog.renamed),
        hooks=hooks,
        authors=MappingProxyType({id: it.name for id, it in merged.catalog.authors.items()}),
        types=frozenset({*merged.types, *types.values()}),
        load=load_rules,
    )
    with at_fault(plugins[0]):
        if not isinstance(game.date(1), str):
            raise plugins[0].error("a date is not text")
    return game


def _game_info(plugins: Sequence[Plugin], hooks: Hooks) -> GameInfo:
    """Return the game's description, as the expansions' wrappers leave it."""
    info = plugins[0].info
    wrappers = [it for it, _ in hooks.wrappers["eventcore_games"] if it is not plugins[0]]
    if wrappers and "eventcore_games" in plugins[0].hooks:
        infos = [it for owner, it in hooks.collect("eventcore_games") if owner is plugins[0]]
        if len(infos) != 1 or not isinstance(infos[0], GameInfo):
            raise wrappers[-1].error(
                "its wrapper must keep the game's GameInfo, with the same name"
            )
        info = infos[0]
    assert isinstance(info, GameInfo)
    return info


def _types(base: Plugin, expansion: Plugin, settings: Settings) -> Iterable[ValueClass]:
    """Return the classes that a game had with an expansion that is now off."""
    values = {option.name: option.default for option in expansion.info.options}
    setup = Settings(settings.name, {**values, **settings.values})
    return assemble([base, expansion], Hooks([base, expansion]), setup).types


def _settle(plugins: Iterable[Plugin], given: Mapping[str, object]) -> dict[str, bool | int | str]:
    declared: dict[str, Option[Any]] = {}
    for plugin in plugins:
        for option in plugin.info.options:
            if declared.setdefault(option.name, option) is not option:
                raise plugin.error(f"there is an option {option.name} already")
    if not isinstance(given, Mapping):
        raise InputError(f"Options are a mapping from names to values, not {quoted(given)}.")
    values = {name: option.default for name, option in declared.items()}
    for key, value in given.items():
        name = find_name(key, declared, "option")
        values[name] = read_option(declared[name], value)
    return values
