"""Campaigns in the database: the state after each move, and the records of the log.

A state's size does not grow with the game, and a move only appends. So a late move costs as
much as an early one, and undo is deleting the last row.
"""

import json
import zlib
from collections.abc import Mapping, Sequence

import attrs

from eventcore_web.database import Database
from eventcore_web.errors import NotFound, Stale


@attrs.frozen
class Move:
    """One change to a game, and the game after it.

    Attributes:
        number: Counts from 0, which is the start of the campaign.
        label: What was done, such as "Spain answers". It tells no secret.
        date: The name of the turn afterwards.
        rules: The same text for all states that have the same game, options and expansions.
        first_shown: The first record that the game page shows as what just happened.
        records: The length of the log afterwards.
        state: The session without its log.
    """

    number: int
    label: str
    date: str
    rules: str
    first_shown: int
    records: int
    state: str = attrs.field(repr=False)


@attrs.frozen
class Campaign:
    """A game that a group plays.

    Attributes:
        id: Its number in addresses.
        name: What the referee called it.
        title: The title of its game.
        remarks: What the reader of its uploaded tables had to guess, one on each line.
        version: Grows with every change. The referee's forms carry it.
        epoch: Grows with every change but an answer. Forms for answers carry it, so that
            players can answer at the same time, but not across an undo.
        taken_back: Right after an undo, the changes that the table must take off its board.
        last: The latest move.
    """

    id: int
    name: str
    title: str
    remarks: str
    version: int
    epoch: int
    taken_back: Sequence[str] | None
    last: Move


class Store:
    """Reads and writes campaigns. Each method is one transaction."""

    def __init__(self, database: Database) -> None:
        self._transaction = database.transaction

    def campaigns(self) -> list[Campaign]:
        """Return all campaigns, newest first."""
        with self._transaction() as sql:
            ids = sql.execute("SELECT id FROM campaigns ORDER BY id DESC").fetchall()
            return [self.campaign(id) for (id,) in ids]

    def campaign(self, id: int) -> Campaign:
        """Return a campaign as it is now."""
        with self._transaction() as sql:
            row = sql.execute(
                """SELECT name, title, remarks, version, epoch, taken_back,
                          (SELECT max(number) FROM moves WHERE campaign = id)
                   FROM campaigns WHERE id = ?""",
                (id,),
            ).fetchone()
            if row is None:
                raise NotFound("campaign")
            name, title, remarks, version, epoch, taken_back, last = row
            taken_back = taken_back and json.loads(taken_back)
            return Campaign(
                id, name, title, remarks, version, epoch, taken_back, self.move(id, last)
            )

    def move(self, campaign: int, number: int) -> Move:
        """Return one move of a campaign."""
        with self._transaction() as sql:
            row = sql.execute(
                """SELECT label, date, rules, first_shown, records, state
                   FROM moves WHERE campaign = ? AND number = ?""",
                (campaign, number),
            ).fetchone()
        if row is None:
            raise NotFound("move")
        label, date, rules, first_shown, records, packed = row
        state = zlib.decompress(packed).decode()
        return Move(number, label, date, rules, first_shown, records, state)

    def lines(self, campaign: int, start: int, stop: int) -> list[str]:
        """Return the sealed records from `start` up to `stop`."""
        with self._transaction() as sql:
            rows = sql.execute(
                """SELECT line FROM records
                   WHERE campaign = ? AND number >= ? AND number < ? ORDER BY number""",
                (campaign, start, stop),
            )
            return [line for (line,) in rows]

    def uploads(self, campaign: int) -> dict[str, bytes]:
        """Return the table files that a campaign was started from, by name."""
        with self._transaction() as sql:
            query = "SELECT name, content FROM uploads WHERE campaign = ? ORDER BY name"
            return dict(sql.execute(query, (campaign,)))

    def upload_names(self, campaign: int) -> list[str]:
        """Return the names of those files."""
        with self._transaction() as sql:
            query = "SELECT name FROM uploads WHERE campaign = ? ORDER BY name"
            return [name for (name,) in sql.execute(query, (campaign,))]

    def create(
        self,
        name: str,
        title: str,
        remarks: str,
        start: Move,
        lines: Sequence[str],
        uploads: Mapping[str, bytes],
    ) -> int:
        """Add a campaign and return its id."""
        with self._transaction(writes=True) as sql:
            query = "INSERT INTO campaigns (name, title, remarks) VALUES (?, ?, ?) RETURNING id"
            id: int = sql.execute(query, (name, title, remarks)).fetchone()[0]
            sql.executemany(
                "INSERT INTO uploads VALUES (?, ?, ?)", [(id, *file) for file in uploads.items()]
            )
            self._append(id, start, lines)
            return id

    def add_move(
        self, campaign: Campaign, move: Move, lines: Sequence[str], *, is_answer: bool
    ) -> None:
        """Append a move and its new records."""
        with self._transaction(writes=True):
            self._count_change(campaign, new_epoch=not is_answer)
            self._append(campaign.id, move, lines)

    def go_back(self, campaign: Campaign, move: Move, taken_back: Sequence[str]) -> None:
        """Forget everything after `move`."""
        with self._transaction(writes=True) as sql:
            self._count_change(campaign, new_epoch=True, taken_back=json.dumps(taken_back))
            sql.execute(
                "DELETE FROM moves WHERE campaign = ? AND number > ?", (campaign.id, move.number)
            )
            sql.execute(
                "DELETE FROM records WHERE campaign = ? AND number >= ?",
                (campaign.id, move.records),
            )

    def delete(self, campaign: int) -> None:
        """Delete a campaign with its moves, files and links."""
        with self._transaction(writes=True) as sql:
            sql.execute("DELETE FROM campaigns WHERE id = ?", (campaign,))

    def _count_change(
        self, campaign: Campaign, *, new_epoch: bool, taken_back: str | None = None
    ) -> None:
        with self._transaction(writes=True) as sql:
            changed = sql.execute(
                """UPDATE campaigns SET version = version + 1, epoch = epoch + ?, taken_back = ?
                   WHERE id = ? AND version = ?""",
                (new_epoch, taken_back, campaign.id, campaign.version),
            )
            if not changed.rowcount:
                raise Stale

    def _append(self, campaign: int, move: Move, lines: Sequence[str]) -> None:
        *fields, state = attrs.astuple(move)
        numbered = enumerate(lines, move.records - len(lines))
        with self._transaction(writes=True) as sql:
            sql.execute(
                "INSERT INTO moves VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                (campaign, *fields, zlib.compress(state.encode())),
            )
            sql.executemany(
                "INSERT INTO records VALUES (?, ?, ?)", [(campaign, *it) for it in numbered]
            )
