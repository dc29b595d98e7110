"""What the pages add to the scenes of `eventcore.chronicle`: turns as chapters, undos and rows."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any

import attrs

from eventcore import Game, RollOn, View
from eventcore.chronicle import Line, Scene, scenes
from eventcore.records import Happened, Notified, Record, Rolled, Ruling, Upgraded
from eventcore_web.store import Undo


@attrs.frozen
class Chapter:
    """The scenes of one turn, without its own heading, and the undos between them."""

    date: str
    scenes: list[Scene | Undo]


def tell(
    game: Game[Any], log: Sequence[Record], undos: Sequence[Undo] = (), start: int = 0
) -> list[Chapter]:
    """Return the story of some records, the first of which has the index `start`.

    Give it a view's records, so that it tells no secret.
    """
    places = {id(record): at for at, record in enumerate(log, start)} if undos else {}
    told, left = list[tuple[str, Scene | Undo]](), [*reversed(undos)]
    for turn, of_turn in groupby(scenes(game, log), lambda it: it.turn):
        date = game.date(turn)
        for scene in of_turn:
            while left and left[-1].place <= places[id(_first_record(scene))]:
                told.append((left[-1].date, left.pop()))
            told += [(date, scene)] * (scene.kind != "turn")
    told += [(it.date, it) for it in reversed(left)]
    return [Chapter(date, [it for _, it in its]) for date, its in groupby(told, lambda it: it[0])]


def _first_record(scene: Scene) -> Record:
    if scene.causes:
        return scene.causes[0].records[0]
    return scene.heading or scene.lines[0].records[0]


def headlines(log: Iterable[Record]) -> list[Record]:
    """Return the records that are the titles of events, rulings and news."""
    return [it for it in log if isinstance(it, Happened | Ruling | Upgraded | Notified)]


def waiting_rulings(view: View) -> list[Ruling]:
    """Return the rulings that have shown nothing yet, as their steps follow an open question."""
    found, end = list[Ruling](), len(view.log) if view.waiting_for else -1
    for at, it in reversed([*enumerate(view.log)]):
        if isinstance(it, Ruling) and it.size == end - at - 1:
            found, end = found if it.size else [it, *found], at
    return found


def latest_event(view: View) -> str | None:
    """Return the id of the last event that a view has begun to tell."""
    told = reversed((*view.log, *view.draft))
    return next((it.event for it in told if isinstance(it, Happened)), None)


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
