"""What the checks of `verify` have in common."""

from typing import Any, NamedTuple, TypeAlias

from eventcore._engine.errors import Remedy, SaveError
from eventcore._engine.names import quoted

Data: TypeAlias = dict[str, Any]
"""A record or another part of a save, as JSON data."""


class Fault(NamedTuple):
    """The record at `at` is wrong. An index at the log's length means its end."""

    at: int
    how: str
    remedy: Remedy | None = None


class Forged(SaveError):
    """Says what is wrong with the record that is being checked."""


def compare(computed: object, logged: object) -> None:
    """Raise `Forged` unless a record has the outcome that the seed gives."""
    if computed != logged:
        raise Forged(
            f"says {quoted(logged)} where the seed gives {quoted(computed)}: "
            "it was changed, or an outcome before it removed"
        )
