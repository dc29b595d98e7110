"""The public conversions between values and JSON data. They import cattrs on first use."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING, Any

from eventcore._engine.data.files import Unreadable, parse_json
from eventcore._engine.errors import InputError

if TYPE_CHECKING:
    from eventcore._engine.data.codec import Codec


def to_data(value: object) -> Any:
    """Return a record, a decision or a plugin's value as JSON data: dicts, lists, text, numbers.

    `Game.from_data` reads it back.
    """
    return typeless_codec().write(value)


def read_json(text: str | bytes, name: str = "the text") -> Any:
    """Return the data of JSON from outside, within eventcore's limits on nesting and size.

    Raises `InputError`, with `name` and the cause, also for NaN and for a key given twice.
    """
    try:
        return parse_json(text)
    except Unreadable as problem:
        raise problem.as_error(InputError, f"Cannot read {name}: ") from problem


@cache
def typeless_codec() -> Codec:
    """Return the codec that needs no game: it writes any value, and reads positions."""
    from eventcore._engine.data.codec import Codec

    return Codec(forgiving=True)
