"""Finding the game that a save was played with, from the arguments of `Session.loads`."""

from collections.abc import Iterable, Mapping
from typing import Any

import attrs

from eventcore._engine.data.files import Unreadable
from eventcore._engine.errors import InputError, PluginError
from eventcore._engine.loading.game import Game
from eventcore._engine.loading.given import open_given
from eventcore._engine.loading.load import load_rules
from eventcore._engine.loading.plugin import Plugin, open_plugin
from eventcore._engine.messages import listed
from eventcore._engine.names import quoted
from eventcore._engine.saving.layout import Header


class SavedGame:
    """The game of a save.

    Attributes:
        game: It has the save's plugins. It has its options too, unless those no longer fit.
    """

    def __init__(self, header: Header, game: Game | None, plugins: Iterable[object]) -> None:
        self._header, self._hosts_game = header, game
        try:
            self._plugins = open_given(game.plugins if game else plugins)
            self._has_the_files = self._find_files()
            try:
                self.game = self._load(header.options)
            except (InputError, PluginError, Unreadable):  # A migration may yet mend the options.
                self.game = self._load({})
        except (InputError, PluginError) as error:
            needs = " and ".join(map(quoted, header.rules))
            raise Unreadable(f"{error} The save needs {needs}", remedy="plugin") from error

    def with_options(self, options: Mapping[str, Any]) -> Game:
        """Return the game with those options."""
        try:
            return self.game if self.game.options == options else self._load(options)
        except (InputError, PluginError) as error:
            raise self._header.explained(error) from error

    def check_files(self) -> None:
        """Refuse data files that have changed since the save."""
        now = {plugin.name: plugin.info.fingerprint for plugin in self.game.plugins}
        changed = [
            name for name, it in self._header.fingerprints.items() if now.get(name, it) != it
        ]
        if changed and not self._has_the_files:
            problem = f"the files of {listed(changed)} have changed since it was saved"
            raise Unreadable(problem, remedy="accept_changes")

    def _load(self, options: Mapping[str, Any]) -> Game:
        header, game = self._header, self._hosts_game
        if game is None:
            return load_rules(
                self._plugins, header.game, options, header.expansions, header.retired
            )
        is_same = game.expansions == header.expansions and options.items() <= game.options.items()
        # Only a ruling can have given the save other settings than those of the host's game.
        if game.name != header.game or not (is_same or header.rules_changed):
            raise Unreadable(f"it is not a save of {game!r} with these options and expansions")
        if is_same and (game.retired == header.retired or not header.rules_changed):
            return game
        return game.cached(_related, tuple(options.items()), header.expansions, header.retired)

    def _find_files(self) -> bool:
        """Reopen the plugins of data files as the save knows them. Return True if all are found."""
        left = {key.rpartition(".")[2]: it for key, it in self._header.fingerprints.items()}
        given = {index: it for index, it in enumerate(self._plugins) if isinstance(it, Plugin)}
        names = {it.info.name for it in given.values()}
        for index, plugin in given.items():
            for name in [plugin.info.name] if plugin.info.name in left else left.keys() - names:
                if found := reopened(plugin, name, left[name]):
                    self._plugins[index] = found
                    del left[name]
                    break
        return not left


def reopened(plugin: Plugin, name: str, fingerprint: str) -> Plugin | None:
    """Return the plugin as a save knows it, if it has the files of that fingerprint."""
    if (plugin.info.name, plugin.info.fingerprint) == (name, fingerprint):
        return plugin
    module = plugin.info.reopen and plugin.info.reopen(name, fingerprint)
    if module and isinstance(other := open_plugin(module, name), Plugin):
        return attrs.evolve(plugin, module=module, info=other.info)
    return None


def _related(game: Game, options: Any, on: tuple[str, ...], retired: tuple[str, ...]) -> Game:
    return load_rules(game.given, game.name, dict(options), on, retired)
