"""Reference worlds in users' files."""

from __future__ import annotations

import os
import re
import tomllib
from typing import Any, TypeVar

from eventcore._engine.data.convert import to_data, typeless_codec
from eventcore._engine.data.files import MAX_NESTING, TOO_DEEP, Unreadable, parse_json, read_text
from eventcore._engine.definitions.world import ReferenceWorld
from eventcore._engine.errors import InputError, WorldError

R = TypeVar("R", bound=ReferenceWorld)

MAX_TOML_MARKS = 300_000
_TOML_KEY_PART = r"""\.[ \t]*+(?:[\w-]++|'[^'\n]*+'|"(?:[^"\\\n]++|\\.)*+")[ \t]*+"""


def read_position(kind: type[R], path: str | os.PathLike[str]) -> R:
    """Return the checked position in a JSON file, or in a TOML file by its suffix."""
    text, name = read_text(path), os.fspath(path)
    try:
        data = _parse_toml(text) if name.lower().endswith(".toml") else parse_json(text)
        if isinstance(data, dict) and data.keys() >= {"eventcore", "game", "log"}:
            raise Unreadable("it is a save, not a position")
        world = typeless_codec().read(data, kind)
        # Where every field has a default, `{}` may be the game's usual start, or an empty board.
        if not data and to_data(world) != to_data(kind.demo()):
            raise Unreadable("it is empty")
        world.check()
    except (Unreadable, WorldError, InputError) as problem:
        raise Unreadable(problem).as_error(WorldError, f"Cannot use {name}: ") from problem
    return world


def _parse_toml(text: str) -> Any:
    """Return the data of TOML that is within the limits and not empty."""
    # tomllib needs about 1 KB for each table, and the square of a dotted key's length.
    if re.search(f"(?:{_TOML_KEY_PART}){{{MAX_NESTING}}}", text):
        raise Unreadable(TOO_DEEP)
    if sum(map(text.count, "[{.,=")) > MAX_TOML_MARKS:
        raise Unreadable(f"it has more than the limit of {MAX_TOML_MARKS:,} values and tables")
    try:
        data = tomllib.loads(text)
    except RecursionError:
        raise Unreadable(TOO_DEEP) from None
    except tomllib.TOMLDecodeError as problem:
        raise Unreadable(f"it is not TOML: {problem}") from problem
    except ValueError as problem:
        raise Unreadable("it holds a number that is too long") from problem
    if not data:
        raise Unreadable("it is empty")
    return data
