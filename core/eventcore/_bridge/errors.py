"""The errors of the protocol: JSON-RPC's own, and one code for each of eventcore's."""

from typing import Any

from eventcore import EventcoreError

CODES = {
    "ParseError": -32700,
    "InvalidRequest": -32600,
    "MethodNotFound": -32601,
    "InvalidParams": -32602,
    "InternalError": -32603,
    "EventcoreError": 1,
    "InputError": 2,
    "AnswerError": 3,
    "PluginError": 4,
    "WorldError": 5,
    "WorldChangedError": 6,
    "SaveError": 7,
}
"""By the name of the class. Clients rely on these numbers, so none may ever change."""


class ParseError(EventcoreError):
    """A line is too long, or is not JSON."""


class InvalidRequest(EventcoreError):
    """A line is JSON, but no JSON-RPC 2.0 message."""


class MethodNotFound(EventcoreError):
    """A request names no method of this game."""


class InvalidParams(EventcoreError):
    """A parameter is missing, unknown, or of the wrong type."""


_OF_A_MESSAGE = ParseError, InvalidRequest, MethodNotFound, InvalidParams


def error_object(error: Exception) -> dict[str, Any]:
    """The `error` of a reply."""
    if isinstance(error, EventcoreError):
        name = next(it.__name__ for it in type(error).__mro__ if it.__name__ in CODES)
        message = str(error)
    else:
        name, message = "InternalError", f"{type(error).__name__}: {error}"
    seen_by = error.seen_by if isinstance(error, EventcoreError) else ()
    secrecy = (
        {"seen_by": seen_by} if seen_by is not None and not isinstance(error, _OF_A_MESSAGE) else {}
    )
    return {"code": CODES[name], "message": message, "data": {"type": name, **secrecy}}
