"""Texts in the database, as JSON. They are English, and can still be translated when read."""

import json
from typing import Any

from eventcore import Message, say

_OLD_LABEL = say("The table answers")
"""Campaigns of version 1.1 hold it, so the catalogues must keep it."""


def dumps(value: object) -> str:
    """Return a text, or lists that hold texts. What `say` has made becomes an object."""
    return json.dumps(_as_data(value))


def loads(stored: str) -> Any:
    """Return what was given to `dumps`, with lists for tuples."""
    return json.loads(stored, object_hook=_as_message)


def _as_data(value: object) -> object:
    if isinstance(value, Message):
        arguments = _as_data([*value.arguments.items()])
        return {"text": value, "said": [value.template, arguments, value.plural]}
    return [*map(_as_data, value)] if isinstance(value, list | tuple) else value


def _as_message(data: dict[str, Any]) -> Message:
    message = Message(data["text"])
    message.template, arguments, plural = data["said"]
    message.arguments, message.plural = dict(arguments), plural and tuple(plural)
    return message
