"""Reading a save back, with every field checked."""

from __future__ import annotations

import json
from collections.abc import Iterable
from typing import Any

import attrs

from eventcore._engine.data.files import Unreadable
from eventcore._engine.definitions.world import NoWorld
from eventcore._engine.errors import InputError, PluginError, SaveError, WorldError
from eventcore._engine.loading.game import Game
from eventcore._engine.loading.given import open_given
from eventcore._engine.loading.load import load_rules
from eventcore._engine.names import listed, quoted
from eventcore._engine.playing.chance import SessionChance
from eventcore._engine.playing.engine import Engine, Missing, Origin
from eventcore._engine.playing.log import LogStore
from eventcore._engine.playing.rules import Rules
from eventcore._engine.playing.state import State
from eventcore._engine.saving import layout, seals
from eventcore._engine.saving.codecs import codec_of
from eventcore._engine.saving.consistency import check_state
from eventcore._engine.saving.data_files import find_files
from eventcore._engine.saving.layout import Header
from eventcore._upgrading.migrations import migrate_format, migrate_rules
from eventcore.records import Record


@attrs.frozen
class LoadOptions:
    """The arguments of `Session.loads`."""

    world: object = None
    plugins: Iterable[object] = ()
    game: Game[Any] | None = None
    missing: Missing = None
    accept_changes: bool = False


def load(text: str | bytes, given: LoadOptions) -> Engine:
    """Return the engine of a saved session."""
    try:
        return _restore(layout.parse(text), given)
    except Unreadable as problem:
        raise problem.as_error(SaveError, "Cannot load the save: ") from problem


def _restore(data: dict[str, Any], given: LoadOptions) -> Engine:
    migrate_format(data)
    header = layout.read_header(data)
    given = _with_its_files(header, given) if header.fingerprints else given
    broken = header.broken_seal or header.save_seal not in (None, seals.seal_of_save(data))
    game = _game_before_migrations(header, given)
    if migrate_rules(data, header, game):
        header = layout.read_header(data)
    game = _saved_game(header, game, may_differ=not given.game or header.rules_changed)
    if not given.accept_changes:
        _check_fingerprints(header, game)

    state = codec_of(game).read(data["state"], State, "$.state")
    check_state(game.cached(Rules), state)
    world = _restore_world(game, header, data["world"], given)
    detached = header.has_board and isinstance(world, NoWorld) and given.missing == "skip"
    origin = Origin(
        header.commitment,
        header.stand_in,
        header.missing if detached else given.missing or header.missing,
        detached,
        broken,
        header.rules_changed,
        header.old_records,
        header.has_gaps,
    )
    dice = SessionChance(**attrs.asdict(header.dice, recurse=False))
    log = _restore_log(game, header, data["log"])
    return Engine(game.cached(Rules), world, state, log, dice, origin, None)


def _game_before_migrations(header: Header, given: LoadOptions) -> Game[Any]:
    """Return a game with the save's plugins. A migration may yet rename the saved options."""
    game, names = given.game, (header.game, header.expansions, header.retired)
    can_differ = game and header.rules_changed and game.name == header.game
    if game and not (can_differ and (game.name, game.expansions, game.retired) != names):
        return game
    plugins, failure = game.given if game else [*given.plugins], None
    # A game that cannot do without an option, as some table files cannot, gets the saved ones.
    for options in ((), tuple(header.options.items())):
        try:
            return (
                game.cached(_related, *names, options) if game else _load(plugins, *names, options)
            )
        except Unreadable as problem:
            failure = problem
    needs = " and ".join(map(quoted, header.rules))
    raise Unreadable(f"{failure} The save needs {needs}", remedy="plugin") from failure


def _saved_game(header: Header, game: Game[Any], *, may_differ: bool) -> Game[Any]:
    options = {**game.options, **header.options}
    if (game.name, game.expansions, game.options) == (header.game, header.expansions, options):
        return game
    if not may_differ or game.name != header.game:
        raise Unreadable(f"it is not a save of {game!r} with these options and expansions")
    return game.cached(_related, game.name, game.expansions, game.retired, tuple(options.items()))


def _with_its_files(header: Header, given: LoadOptions) -> LoadOptions:
    try:
        opened = given.game.plugins if given.game else open_given(given.plugins)
    except (InputError, PluginError) as error:
        raise Unreadable(error) from error
    plugins, are_found = find_files(header.fingerprints, opened)
    return attrs.evolve(given, plugins=plugins, accept_changes=given.accept_changes or are_found)


def _related(game: Game[Any], *settings: Any) -> Game[Any]:
    return _load(game.given, *settings)


def _load(plugins: Iterable[object], name: str, on: Any, retired: Any, options: Any) -> Game[Any]:
    try:
        return load_rules(
            name, options=dict(options), expansions=on, plugins=plugins, retired=retired
        )
    except (InputError, PluginError) as error:
        raise Unreadable(error) from error


def _check_fingerprints(header: Header, game: Game[Any]) -> None:
    now = {plugin.name: plugin.info.fingerprint for plugin in game.plugins}
    if changed := [name for name, it in header.fingerprints.items() if now.get(name, it) != it]:
        problem = f"the files of {listed(changed)} have changed since it was saved"
        raise Unreadable(problem, remedy="accept_changes")


def _restore_log(game: Game[Any], header: Header, log: Any) -> LogStore:
    records = codec_of(game).read(seals.unsealed(log), list[Record], "$.log")
    empty = header.seal if header.log_start else header.commitment
    if (log[-1]["seal"] if log else empty) != header.seal:
        raise Unreadable("$.log: its end does not match $.seal, so records are missing or changed")
    store = LogStore(empty, header.log_start)
    store.entries.extend(records)
    store.lines.extend(map(json.dumps, log))
    return store


def _restore_world(game: Game[Any], header: Header, saved: object, given: LoadOptions) -> object:
    reference = game.info.reference_world
    if given.world is not None:
        return given.world
    needs_none = game.info.world is None and reference is None
    if saved is None and (needs_none or given.missing or (header.missing and not header.has_board)):
        return NoWorld()
    if saved is None or reference is None:
        raise Unreadable("it was played on a host's own world", remedy="world")
    world = codec_of(game).read(saved, reference, "$.world")
    try:
        world.check()
    except (WorldError, InputError) as problem:
        raise Unreadable(f"$.world: {problem}") from problem
    return world
