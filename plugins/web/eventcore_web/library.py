"""The games that the server offers, and loading them again when their files change."""

import json
import sys
import threading
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from typing import Any, TypeVar

import attrs

import eventcore
from eventcore import EventcoreError, ExpansionInfo, Game, GameInfo, Plugin, PluginError, Tool, say
from eventcore_web import remarks, source
from eventcore_web.errors import NotFound
from eventcore_web.plugin_files import PluginFiles
from eventcore_web.watchdog import Watchdog

RELOAD_SECONDS = 15.0
_POLL_SECONDS = 0.4
_MOST_GAMES_KEPT = 100
_Loaded = TypeVar("_Loaded")


@attrs.frozen
class Offer:
    """A game with its default settings. `plugins` are its own and all its expansions'."""

    game: Game[Any]
    plugins: Sequence[Plugin]

    @property
    def expansions(self) -> Sequence[ExpansionInfo]:
        """The expansions among its plugins."""
        return [it.info for it in self.plugins if isinstance(it.info, ExpansionInfo)]


@attrs.frozen
class _Shelf:
    """What was loaded from one version of the files. A reload replaces it as a whole."""

    given: Sequence[Plugin | Tool]
    offers: Mapping[str, Offer]
    installed: Set[str]
    failures: Mapping[str, EventcoreError]
    games: dict[str, Game[Any]] = attrs.field(factory=dict)


class Library:
    """All installed games, and the one that `name` and `plugins` give, as for `load_game`.

    Attributes:
        fault: Why the last reload failed, if it did. The games from before it stay in use.
        reloads: How many have succeeded.
        watchdog: For running the plugins' code.
    """

    def __init__(self, name: str | None, plugins: Iterable[object]) -> None:
        self._name, self._plugins = name, [*plugins]
        self._files = PluginFiles(self._plugins)
        self._closed = threading.Event()
        self.fault: source.Fault | None = None
        self.reloads = 0
        self.watchdog = Watchdog()
        try:
            self._shelf = self._load()
        except EventcoreError as error:
            self.close()
            if isinstance(error, PluginError) and (fault := self.locate(error)).file:
                error.problem += f" See {fault.file}, line {fault.line}."
            raise
        self._files.have_changed()
        self._files.mark_loaded()

    @property
    def sources(self) -> source.Sources:
        """Where the plugins' files are."""
        return self._files.sources

    @property
    def given(self) -> Sequence[Plugin | Tool]:
        """The plugins that are not installed, for `plugins=`."""
        return self._shelf.given

    @property
    def offers(self) -> Iterable[Offer]:
        """The games that a campaign can start from."""
        return self._shelf.offers.values()

    @property
    def failures(self) -> list[source.Fault]:
        """Why installed plugins did not load."""
        return [self.locate(error) for error in self._shelf.failures.values()]

    def offer(self, name: str) -> Offer:
        """Return the game with exactly that name. A request never reaches `load_game` unchecked."""
        if name not in self._shelf.offers:
            raise NotFound(say("game"))
        return self._shelf.offers[name]

    def expansions_of(self, game: Game[Any]) -> Sequence[ExpansionInfo]:
        """Return the expansions that can be switched on for a game."""
        offer = self._shelf.offers.get(game.name)
        return offer.expansions if offer else ()

    def plugins_of(self, game: Game[Any]) -> Sequence[Plugin]:
        """Return the plugins of the offered game of that name, and of all its expansions."""
        offer = self._shelf.offers.get(game.name)
        return offer.plugins if offer else ()

    def load(self, offer: Offer, options: Mapping[str, object], expansions: list[str]) -> Game[Any]:
        """Return an offered game with those settings."""
        return self.remembered(
            json.dumps([offer.game.name, options, expansions]),
            lambda: self.guarded(
                lambda: offer.game.with_rules(options=options, expansions=expansions)
            ),
        )

    def guarded(self, load: Callable[[], _Loaded], seconds: float | None = None) -> _Loaded:
        """Run something that loads a game, within a time limit. Pages show its remarks."""
        with remarks.caught():
            return self.watchdog.run(load, seconds)

    def remembered(self, key: str, load: Callable[[], Game[Any]]) -> Game[Any]:
        """Return the game that `load` gives, which is called once for each key and reload."""
        games = self._shelf.games
        game = games.get(key) or load()
        if len(games) > _MOST_GAMES_KEPT:
            games.clear()
        games[key] = game
        return game

    def locate(self, error: BaseException) -> source.Fault:
        """Return an error with its file and line, if a plugin raised it."""
        return self.sources.locate(error)

    def watch(self, on_reload: Callable[[], None]) -> None:
        """From now on, reload whenever a plugin's file changes."""

        def poll() -> None:
            while not self._closed.wait(_POLL_SECONDS):
                if self._files.have_changed():
                    self._reload()
                    on_reload()

        threading.Thread(target=poll, name="eventcore-reload", daemon=True).start()

    def close(self) -> None:
        """Stop watching, and stop any plugin's code that still runs."""
        self._closed.set()
        self.watchdog.close()
        self._files.close()

    def _reload(self) -> None:
        before = self._files.forget_modules()
        try:
            shelf = self.watchdog.run(self._load, RELOAD_SECONDS)
            # A plugin that has never worked is only listed among the failures.
            for name in shelf.failures.keys() & self._shelf.installed:
                raise shelf.failures[name]
        except Exception as error:
            # The old games find their own classes through sys.modules.
            sys.modules.update(before)
            self.fault = self.locate(error)
        else:
            self._files.mark_loaded()
            self._shelf, self.fault = shelf, None
            self.reloads += 1

    def _load(self) -> _Shelf:
        try:
            games = [self._load_first()] if self._name or self._plugins else []
            installed = eventcore.installed_plugins()
        finally:
            self._files.look_again()
        plugins = {it.name: it for game in games for it in game.plugins}
        failures = {}
        for name, plugin in installed:
            try:
                if isinstance(plugin, EventcoreError):
                    raise plugin
                if isinstance(plugin, Tool):
                    continue
                if isinstance(plugin.info, GameInfo) and plugin.name not in plugins:
                    games.append(eventcore.load_game(name))
                plugins.setdefault(plugin.name, plugin)
            except EventcoreError as error:
                failures[name] = error
        base = {it: getattr(it.info, "expands", it.info.name) for it in plugins.values()}
        offers = {
            game.name: Offer(game, [it for it in base if base[it] == game.name]) for game in games
        }
        given, working = (
            [it for game in games for it in game.given],
            {*dict(installed)} - {*failures},
        )
        return _Shelf(given, offers, working, failures)

    def _load_first(self) -> Game[Any]:
        """Return the game that was named, with the given expansions on."""
        game = eventcore.load_game(self._name, plugins=self._plugins)
        infos = [it.info for it in game.given if isinstance(it, Plugin)]
        given = [it.name for it in infos if isinstance(it, ExpansionInfo)]
        return game.with_rules(options={}, expansions=[*game.expansions, *given])
