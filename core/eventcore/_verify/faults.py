"""What the checks of `verify` have in common."""

from typing import Any, TypeAlias

from eventcore._engine.errors import Remedy

Data: TypeAlias = dict[str, Any]
"""A record or another part of a save, as JSON data."""


class Forged(Exception):
    """The record at `index` is wrong. An index at the log's length means its end."""

    def __init__(self, index: int, how: str, remedy: Remedy | None = None) -> None:
        self.index, self.how, self.remedy = index, how, remedy
