"""What the pages add to the scenes of `eventcore.chronicle`: turns as chapters, and rows."""

from collections.abc import Iterable
from itertools import groupby
from typing import Any

import attrs

from eventcore import Game, RollOn
from eventcore.chronicle import Line, Scene, scenes
from eventcore.records import Record, Rolled


@attrs.frozen
class Chapter:
    """The scenes of one turn, without its own heading."""

    date: str
    scenes: list[Scene]

    @property
    def headlines(self) -> list[str]:
        """The titles of its events and rulings."""
        headings = (it.heading for it in self.scenes if it.kind in ("event", "ruling"))
        return [it.text for it in headings if it]


def tell(game: Game[Any], log: Iterable[Record]) -> list[Chapter]:
    """Return the story of some records. Give it a view's records, so that it tells no secret."""
    told = (it for it in scenes(game, log) if it.kind != "turn")
    return [Chapter(game.date(turn), [*its]) for turn, its in groupby(told, lambda it: it.turn)]


def row_of(game: Game[Any], cause: Line, event: str | None) -> str:
    """Return the totals of the row that a cause has rolled, or "" if they are not known."""
    roll = cause.records[0]
    if not (isinstance(roll, Rolled) and roll.table and roll.table in game.tables):
        return ""
    row = game.tables[roll.table].row_for(roll.result)
    # After a change to the table, today's row may not be the one that was rolled.
    if row and any(it == event or isinstance(it, RollOn) for it in row.results):
        return totals_of(row.low, row.high)
    return ""


def totals_of(low: int, high: int) -> str:
    """Return a row's range of totals, such as "58–60"."""
    return str(low) if low == high else f"{low}–{high}"
