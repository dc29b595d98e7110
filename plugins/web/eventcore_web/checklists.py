"""What a group has yet to change on its real board. A line stays until somebody ticks it.

A ticked line can be unticked until the next move, and is then gone for good.
"""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from sqlite3 import Connection
from typing import Literal, NamedTuple

from eventcore import records
from eventcore_web import stored_texts
from eventcore_web.database import Database

MOST_SHOWN = 300
"""How many lines a page shows. The later ones follow as these are ticked."""

_ADD = "INSERT INTO changes (campaign, record, kind, text, seen_by) VALUES (?, ?, ?, ?, ?)"
_DROP_TICKED = "DELETE FROM changes WHERE campaign = ? AND ticked"


class Line(NamedTuple):
    """One change. It is to be taken "back" after an undo, or "maybe back" if it was not ticked."""

    id: int
    kind: Literal["make", "back", "maybe back"]
    text: str
    seen_by: Sequence[str] | None
    is_ticked: bool

    @property
    def is_undone(self) -> bool:
        """Whether the change is to be taken back."""
        return self.kind != "make"


class Checklists:
    """Reads and ticks the lists. Moves and undos add to them in their own transactions."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def lines(self, campaign: int) -> list[Line]:
        """Return a campaign's list, in the order in which to carry it out."""
        query = """SELECT id, kind, text, seen_by, ticked FROM changes
                   WHERE campaign = ? ORDER BY id LIMIT ?"""
        rows = self._database.read(query, campaign, MOST_SHOWN)
        return [
            Line(id, kind, stored_texts.loads(text), json.loads(who), bool(it))
            for id, kind, text, who, it in rows
        ]

    def tick(self, campaign: int, ids: Iterable[int], *, done: bool) -> None:
        """Tick lines, or untick them."""
        with self._database.transaction() as sql:
            query = "UPDATE changes SET ticked = ? WHERE campaign = ? AND id = ?"
            sql.executemany(query, [(done, campaign, id) for id in ids])


def add_changes(sql: Connection, campaign: int, new: Sequence[records.Record], start: int) -> None:
    """List the effects among a move's records, of which the first has the index `start`."""
    sql.execute(_DROP_TICKED, (campaign,))
    effects = (pair for pair in enumerate(new, start) if isinstance(pair[1], records.Emitted))
    rows = [
        (campaign, at, "make", stored_texts.dumps(it.text), json.dumps(it.seen_by))
        for at, it in effects
    ]
    sql.executemany(_ADD, rows)


def take_back(
    sql: Connection, campaign: int, start: int, changes: Iterable[tuple[str, object]]
) -> None:
    """List the changes that an undo has taken out of the log from `start` on, latest first."""
    sql.execute(_DROP_TICKED, (campaign,))
    query = "DELETE FROM changes WHERE campaign = ? AND record >= ? RETURNING text"
    rows = sql.execute(query, (campaign, start)).fetchall()
    unticked = Counter(stored_texts.loads(text) for (text,) in rows)
    for text, seen_by in changes:
        unticked[text] -= 1
        kind = "back" if unticked[text] < 0 else "maybe back"
        sql.execute(_ADD, (campaign, None, kind, stored_texts.dumps(text), json.dumps(seen_by)))
