"""Reading a save back, with every field checked."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any

import attrs

from eventcore._engine.data.files import Unreadable
from eventcore._engine.definitions.world import NoWorld
from eventcore._engine.errors import InputError, PluginError, SaveError, WorldError
from eventcore._engine.loading.game import Game
from eventcore._engine.loading.given import open_given
from eventcore._engine.loading.load import load_rules
from eventcore._engine.messages import listed, with_outline
from eventcore._engine.names import quoted
from eventcore._engine.playing.chance import SessionChance
from eventcore._engine.playing.engine import Engine, Missing, Origin
from eventcore._engine.playing.log import LogStore
from eventcore._engine.playing.rules import Rules
from eventcore._engine.playing.state import State
from eventcore._engine.saving import layout, seals
from eventcore._engine.saving.codecs import codec_of
from eventcore._engine.saving.consistency import check_shapes, check_state
from eventcore._engine.saving.data_files import find_files
from eventcore._engine.saving.layout import Header
from eventcore._engine.saving.pieces import pieces_of
from eventcore._upgrading.formats import migrate_format
from eventcore.records import Record

_ADVICE = (
    "The plugins have changed since it was saved. Its plugin must raise rules_version and add a "
    "migration: save.values(CLASS) edits values, save.drop_values(ID) ends them, and save.world "
    "and save.options hold the rest. A renamed class needs only its old id as saved_as"
)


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
    is_edited = header.save_seal not in (None, seals.seal_of_save(data))
    header = attrs.evolve(header, broken_seal=True) if is_edited else header
    data = with_outline(data, data.get("said"))
    game = _game_before_migrations(header, given)
    same_versions = header.rules == layout.versions_of(game)
    if header.outline and same_versions:
        with suppress(Unreadable):  # An upgrade may yet remove an option.
            game = _saved_game(header, header.options, game, given)
    is_current = header.outline and header.outline.digest == layout.outline_of(game, {}).digest
    # An edited save of an old format cannot be told from one of older rules.
    if same_versions and (is_current or (is_edited and not header.outline)):
        engine = _engine(data, header, _saved_game(header, header.options, game, given), given)
    else:
        engine = _upgraded(data, header, game, given)
    check_state(engine.rules, engine.state)
    engine.loadable = pieces_of(engine.world) if given.world is None else {}
    if engine.state.board.latest or engine.state.board.ids or engine.missing == "ask":
        from eventcore.tabletop._stored import fit_answers

        fit_answers(engine)
    return engine


def _upgraded(data: dict[str, Any], header: Header, game: Game[Any], given: LoadOptions) -> Engine:
    from eventcore._upgrading.upgrade import Upgrade

    try:
        upgrade = Upgrade(data, header, game)
        game = _saved_game(header, data["options"], game, given)
        history = upgrade.fit_data(game)
    except (TypeError, LookupError, AttributeError) as error:
        codec_of(game).read(data["state"], State, "$.state")  # This names the damaged place.
        raise Unreadable(f"$.state: {error!r}") from error
    engine = _engine(data, attrs.evolve(header, old_records=history), game, given)
    check_shapes(engine.state)
    try:
        upgrade.finish(engine)
    except InputError as error:  # A deck would pass its limit.
        raise Unreadable(error) from error
    return engine


@contextmanager
def _written_by_the_plugins(header: Header) -> Iterator[None]:
    """Around reading the plugins' own data. If that is not edited and fails, they have changed."""
    try:
        yield
    except Unreadable as problem:
        if problem.remedy or header.broken_seal:
            raise
        raise Unreadable(f"{problem.problem.rstrip('.')}. {_ADVICE}") from problem


def _engine(data: dict[str, Any], header: Header, game: Game[Any], given: LoadOptions) -> Engine:
    if not given.accept_changes:
        _check_fingerprints(header, game)
    with _written_by_the_plugins(header):
        state = codec_of(game).read(data["state"], State, "$.state")
        world = _restore_world(game, header, data["world"], given)
    detached = header.has_board and isinstance(world, NoWorld) and given.missing == "skip"
    origin = Origin(
        header.commitment,
        header.stand_in,
        header.missing if detached else given.missing or header.missing,
        detached,
        header.broken_seal,
        header.rules_changed,
        header.old_records,
        header.has_gaps,
        header.players,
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


def _saved_game(
    header: Header, saved: Mapping[str, Any], game: Game[Any], given: LoadOptions
) -> Game[Any]:
    options, may_differ = {**game.options, **saved}, not given.game or header.rules_changed
    if (game.name, game.expansions, game.options) == (header.game, header.expansions, options):
        return game
    if not may_differ or game.name != header.game:
        raise Unreadable(f"it is not a save of {game!r} with these options and expansions")
    with _written_by_the_plugins(header):
        return game.cached(_related, game.name, game.expansions, game.retired, (*options.items(),))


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
        return load_rules(plugins, name, dict(options), on, retired)
    except (InputError, PluginError) as error:
        raise Unreadable(error) from error


def _check_fingerprints(header: Header, game: Game[Any]) -> None:
    now = {plugin.name: plugin.info.fingerprint for plugin in game.plugins}
    if changed := [name for name, it in header.fingerprints.items() if now.get(name, it) != it]:
        problem = f"the files of {listed(changed)} have changed since it was saved"
        raise Unreadable(problem, remedy="accept_changes")


def _restore_log(game: Game[Any], header: Header, log: Any) -> LogStore:
    written = seals.unsealed(log)
    if header.old_records:
        from eventcore._upgrading.migrations import as_read_now

        written = as_read_now(written, header.log_start, header.old_records, game)
    try:
        records = codec_of(game).read(written, list[Record], "$.log")
    except Unreadable:
        if seals.first_broken(log, None, header.seal) is not None:
            raise
        with _written_by_the_plugins(header):
            records = codec_of(game, keeps_unknown=True).read(written, list[Record], "$.log")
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
