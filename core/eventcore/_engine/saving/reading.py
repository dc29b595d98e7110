"""Reading a save back, with every field checked."""

import json
from collections.abc import Iterable
from typing import Any

import attrs

from eventcore._engine.data.files import MAX_SAVE_BYTES, Unreadable, parse_json
from eventcore._engine.definitions.world import NoWorld
from eventcore._engine.errors import InputError, SaveError, WorldError
from eventcore._engine.loading.game import Game
from eventcore._engine.messages import with_outline
from eventcore._engine.playing.chance import SessionChance
from eventcore._engine.playing.engine import Engine, Missing, Origin
from eventcore._engine.playing.log import LogStore
from eventcore._engine.playing.rules import Rules
from eventcore._engine.playing.state import State
from eventcore._engine.saving import layout, seals
from eventcore._engine.saving.codecs import codec_of
from eventcore._engine.saving.consistency import check_state
from eventcore._engine.saving.layout import Header
from eventcore._engine.saving.pieces import pieces_of
from eventcore._engine.saving.saved_game import SavedGame
from eventcore._upgrading.formats import migrate_format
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
        return _restore(*open_save(text), given)
    except Unreadable as problem:
        raise problem.as_error(SaveError, "Cannot load the save: ") from problem


def open_save(text: str | bytes) -> tuple[dict[str, Any], Header]:
    """Return a save's JSON data in the present format, and its header. Raises `Unreadable`."""
    if not isinstance(text, str | bytes):
        raise Unreadable(f"a save is text, not {type(text).__name__}")
    if len(text) > MAX_SAVE_BYTES:
        raise Unreadable(f"it is over the limit of {MAX_SAVE_BYTES // 2**20} MiB")
    data = parse_json(text)
    if not isinstance(data, dict) or "eventcore" not in data:
        raise Unreadable("it is not an eventcore save")
    migrate_format(data)
    return data, layout.read_header(data)


def _restore(data: dict[str, Any], header: Header, given: LoadOptions) -> Engine:
    is_edited = header.save_seal not in (None, seals.seal_of_save(data))
    header = attrs.evolve(header, broken_seal=True) if is_edited else header
    data = with_outline(data, data.get("said"))
    saved = SavedGame(header, given.game, given.plugins)
    if not given.accept_changes:
        saved.check_files()
    is_current = is_edited  # An edited save of an old format cannot be told from one of old rules.
    if header.outline:
        is_current = header.outline.digest == layout.outline_of(saved.game, {}).digest
    if is_current and header.rules == layout.versions_of(saved.game):
        engine = _engine(data, header, saved.with_options(header.options), given)
    else:
        from eventcore._upgrading.upgrade import Upgrade

        upgrade = Upgrade(data, header, saved)
        engine = _engine(data, upgrade.new_header, upgrade.game, given)
        upgrade.finish(engine)
    check_state(engine.rules, engine.state)
    engine.loadable = pieces_of(engine.world) if given.world is None else {}
    if engine.state.board.latest or engine.state.board.ids or engine.missing == "ask":
        from eventcore.tabletop._stored import fit_answers

        fit_answers(engine)
    return engine


def _engine(data: dict[str, Any], header: Header, game: Game[Any], given: LoadOptions) -> Engine:
    try:
        state = codec_of(game).read(data["state"], State, "$.state")
        world = _restore_world(game, header, data["world"], given)
    except Unreadable as problem:
        if problem.remedy:
            raise
        raise header.explained(problem) from problem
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
        try:
            records = codec_of(game, keeps_unknown=True).read(written, list[Record], "$.log")
        except Unreadable as problem:
            raise header.explained(problem) from problem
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
