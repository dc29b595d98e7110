"""Writing a session as a save, or as a state and sealed lines."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from eventcore._engine.data.codec import Written
from eventcore._engine.data.files import (
    MAX_KEYS,
    MAX_SAVE_BYTES,
    Unreadable,
    check_limits,
    parse_json,
)
from eventcore._engine.definitions.world import NoWorld
from eventcore._engine.errors import InputError, SaveError, WorldError
from eventcore._engine.names import quoted
from eventcore._engine.playing.engine import Engine
from eventcore._engine.playing.log import LogStore, check_index
from eventcore._engine.playing.state import State
from eventcore._engine.playing.worlds import is_reference
from eventcore._engine.saving import layout, seals
from eventcore._engine.saving.codecs import CORE_CODEC, UNSAVABLE, VALUE_FIELDS, codec_of
from eventcore._engine.saving.pieces import new_part, pieces_of
from eventcore._engine.saving.reading import open_save
from eventcore.records import Record


def dump(engine: Engine, *, with_log: bool = True) -> str:
    """Return the session as a save."""
    game, dice, origin, log = engine.game, engine.dice, engine.origin, engine.log
    log.catch_up()
    start = log.start if with_log else len(log)
    lines = sealed_lines(engine, start)
    header = layout.Header(
        eventcore=layout.FORMAT,
        game=game.name,
        options=dict(game.options),
        expansions=game.expansions,
        retired=game.retired,
        rules_changed=origin.rules_changed,
        rules=layout.versions_of(game),
        fingerprints={it.name: it.info.fingerprint for it in game.plugins if it.info.fingerprint},
        outline=layout.outline_of(game, engine.state.piles),
        players=origin.players,
        commitment=origin.commitment,
        dice=layout.SavedDice(
            dice.seed, dice.words, dice.position, dice.script, dice.physical, dice.picks
        ),
        stand_in=engine.stand_in,
        missing=origin.missing,
        has_board=origin.detached or not isinstance(engine.world, NoWorld),
        log_start=start,
        log_length=len(log),
        has_gaps=origin.has_gaps or not engine.logs,
        old_records=origin.old_records,
        seal=last_seal(log) if len(log) else origin.commitment,
        broken_seal=origin.broken_seal,
        save_seal=None,
    )
    codec, data = codec_of(game), CORE_CODEC.write(header)
    with _blaming_the_plugin(engine):
        state = codec.round_trip(engine.state, State, "$.state")
        world = _board_as_json(engine) if is_reference(game, engine.world) else codec.as_json(None)
        data |= {"said": {"state": state.said, "world": world.said}}
        data |= {"state": state.data, "world": world.data}
        data["save_seal"] = seals.seal_of_save(data)
        text = layout.as_text(data, lines, state=state.text, world=world.text)
    _refuse_unloadable(text, data, engine)
    return text


def _board_as_json(engine: Engine) -> Written:
    codec, world = codec_of(engine.game), engine.world
    try:
        codec.round_trip(new_part(world, engine.loadable), type(world), "$.world")
    except Exception:  # A part may be refused for being a part.
        codec.round_trip(world, type(world), "$.world")
    engine.loadable = pieces_of(world)
    return codec.as_json(world)


def _refuse_unloadable(text: str, data: dict[str, Any], engine: Engine) -> None:
    """Make the checks of loading now, before this save takes the place of a good one."""
    try:
        if len(text) > MAX_SAVE_BYTES:
            raise Unreadable(f"it is over the limit of {MAX_SAVE_BYTES // 2**20} MiB")
        if len(text) > MAX_KEYS:  # Less cannot have too many values, and no part is too deep.
            check_limits(text)
        layout.read_header(data)
        if data["world"] is not None:
            engine.world.copy().check()
    except (Unreadable, WorldError, InputError) as problem:
        raise Unreadable(problem).as_error(
            SaveError, "The save would not load again: "
        ) from problem


def sealed_lines(engine: Engine, since: int) -> list[str]:
    """Return the records from index `since` on as lines of a save. Each is encoded only once."""
    log, since = engine.log, check_index(since)
    log.catch_up()
    done, seal, new = log.start + len(log.lines), last_seal(log), []
    codec = codec_of(engine.game, keeps_unknown=True)
    with _blaming_the_plugin(engine):
        for index, record in enumerate(log.records(done, len(log)), done):
            _, data, said, _ = codec.round_trip(record, Record, f"$.log[{index}]")
            said.pop("among", None)  # The candidates of a pick are never shown.
            if value_in(record) is not None:
                data["words"] = seals.words_of(record.text)
            if said:
                data["said"] = said
            seal = seals.seal_of(seal, data)
            new.append(json.dumps({**data, "seal": seal}, allow_nan=False))
    log.lines.extend(new)
    return [chunk[at] for chunk, at in log.lines.places(since - log.start, len(log))]


def value_in(record: Record) -> object:
    """Return the plugin's effect, lasting value or signal in a record, if it has one."""
    return next((getattr(record, it) for it in VALUE_FIELDS if hasattr(record, it)), None)


def last_seal(log: LogStore) -> str:
    """Return the seal of the last record that has its line."""
    for chunk, at in log.lines.places(len(log.lines) - 1, len(log.lines)):
        return str(json.loads(chunk[at])["seal"])
    return log.seal


def join(state: str | bytes, lines: Iterable[str], start: int) -> str:
    """Return a save from a state and the sealed lines from index `start` on."""
    given = list(lines)
    for line in (it for it in given if not isinstance(it, str)):
        raise InputError(f"Each line is text from sealed_lines, not {quoted(line)}.")
    try:
        data, header = open_save(state)
        given = [line.strip() for line in given]
        log = [parse_json(line) for line in given]
        seals.unsealed(log)
    except Unreadable as problem:
        raise problem.as_error(SaveError, "Cannot join the save: ") from problem
    if type(start) is not int or start < 0 or start + len(log) != header.log_length:
        raise SaveError(
            f"Cannot join the save: its state follows {header.log_length} records, but "
            f"{len(log)} lines from index {quoted(start)} on were given."
        )
    broken = seals.first_broken(log, None if start else header.commitment, header.seal)
    if broken is not None:
        raise SaveError(
            f"Cannot join the save: the seals break at line {start + broken}. "
            "The lines are out of order or changed, or belong to another state."
        )
    return layout.as_text({**data, "log_start": start}, given)


@contextmanager
def _blaming_the_plugin(engine: Engine) -> Iterator[None]:
    try:
        yield
    except UNSAVABLE as error:
        raise SaveError(f"A value of plugin {engine.game.name} cannot be saved: {error}") from error
