"""The layout of a save: a header that needs no game, then the state, the world and the log."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, Literal

import attrs
from attrs.validators import ge

from eventcore._engine.data.codec import Codec
from eventcore._engine.data.files import MAX_SAVE_BYTES, Unreadable, decode, parse_json

FORMAT = 3
_BODY = ("state", "world", "log")
_CODEC = Codec()


@attrs.frozen
class SavedDice:
    """The arguments of `SessionChance`."""

    seed: str
    words: tuple[str, ...]
    position: int = attrs.field(validator=ge(0))
    script: tuple[int, ...]
    physical: bool
    picks: tuple[str, ...]


@attrs.frozen
class OldRecords:
    """The records before index `before` lived elsewhere when the save left these rules behind."""

    before: int
    rules: dict[str, int]
    options: dict[str, bool | int | str]


@attrs.frozen
class Header:
    """The part of a save that can be read before its game is loaded.

    docs/reference/save-format.md describes each field.
    """

    eventcore: int
    game: str
    options: dict[str, bool | int | str]
    expansions: tuple[str, ...]
    retired: tuple[str, ...]
    rules_changed: bool
    rules: dict[str, int]
    fingerprints: dict[str, str]
    commitment: str
    dice: SavedDice
    stand_in: bool
    missing: Literal["skip", "ask"] | None
    has_board: bool
    log_start: int = attrs.field(validator=ge(0))
    log_length: int
    has_gaps: bool
    old_records: tuple[OldRecords, ...]
    seal: str
    broken_seal: bool
    save_seal: str | None


def parse(text: str | bytes) -> dict[str, Any]:
    """Return a save's JSON data, as it was written. Raises `Unreadable`."""
    if not isinstance(text, str | bytes):
        raise Unreadable(f"a save is text, not {type(text).__name__}")
    if len(text) > MAX_SAVE_BYTES:
        raise Unreadable(f"it is over the limit of {MAX_SAVE_BYTES // 2**20} MiB")
    data = parse_json(decode(text) if isinstance(text, bytes) else text)
    if not isinstance(data, dict) or "eventcore" not in data:
        raise Unreadable("it is not an eventcore save")
    return data


def check_body(data: Mapping[str, Any]) -> None:
    """Refuse a save that lacks its state, its world or its log."""
    for key in _BODY:
        if key not in data:
            raise Unreadable(f"$.{key}: this field is missing")


def read_header(data: Mapping[str, Any]) -> Header:
    """Return the header of a save of the present format."""
    return _CODEC.read({key: it for key, it in data.items() if key not in _BODY}, Header)


def header_data(header: Header) -> dict[str, Any]:
    """Return a header as JSON data."""
    return dict(_CODEC.write(header))


def as_text(data: Mapping[str, Any], lines: Sequence[str]) -> str:
    """Return a save with one field on each line, and then one record on each line."""
    fields = [
        f'"{key}": {json.dumps(it, allow_nan=False)}' for key, it in data.items() if key != "log"
    ]
    return "{\n" + ",\n".join(fields) + ',\n"log": [\n' + ",\n".join(lines) + "\n]}\n"
