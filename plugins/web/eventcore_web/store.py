"""Campaigns in the database: the state after each move, and the records of the log.

A state's size does not grow with the game, and a move only appends. So a late move costs as
much as an early one, and undo is deleting the last row.
"""

import json
import zlib
from collections.abc import Mapping, Sequence
from functools import lru_cache
from sqlite3 import Connection
from typing import Any

import attrs

from eventcore import say
from eventcore.records import Record
from eventcore_web import checklists, stored_texts
from eventcore_web.database import Database
from eventcore_web.errors import NotFound, Stale
from eventcore_web.receipts import Receipt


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
        played_in: The name of the turn that the move was a part of.
        plays_on: Whether Play on has been interrupted, and goes on after the answer.
        receipts: For the players' answers in the step that waits.
    """

    number: int
    label: str
    date: str
    rules: str
    first_shown: int
    records: int
    state: str = attrs.field(repr=False)
    played_in: str = ""
    plays_on: bool = False
    receipts: Sequence[Receipt] = attrs.field(default=(), repr=False)

    @property
    def has_a_list(self) -> bool:
        """Whether people carry out the effects, since the program has no board."""
        return _board_of(self.state)[0]


@lru_cache(maxsize=100)
def _board_of(state: str) -> tuple[bool, bool]:
    data = json.loads(state)
    return data["world"] is None, data.get("missing") == "ask"


@attrs.frozen
class Undo:
    """The trace of moves that were taken back. They have left none in the log.

    Attributes:
        version: The campaign's version afterwards.
        place: The index of the first record that was written after it.
        date: The name of the turn that play went back to.
        moves: The labels of the moves, in the order in which they were made.
        headlines: The titles of the events, rulings and news that went with them.
        changes: The changes to the board, latest first, each with the players who may see it.
    """

    version: int
    place: int
    date: str
    moves: Sequence[str]
    headlines: Sequence[str]
    changes: Sequence[tuple[str, Sequence[str] | None]]


@attrs.frozen
class Campaign:
    """A game that a group plays.

    Attributes:
        id: Its number in addresses.
        name: What the referee called it.
        title: The title of its game.
        version: Grows with every change. The referee's forms carry it.
        epoch: Grows with every undo, after which decisions have their old ids again. Forms for
            answers carry it, so that players can answer whatever else happens meanwhile.
        last: The latest move.
    """

    id: int
    name: str
    title: str
    version: int
    epoch: int
    last: Move

    @property
    def is_on_real_board(self) -> bool:
        """Whether the table is asked about its board."""
        return _board_of(self.last.state)[1]


_MOVE = ", ".join(attrs.fields_dict(Move))
"""The columns of the table `moves` are called as the fields are."""
_TEXTS = ("label", "date", "played_in")
_CAMPAIGNS = f"""
    SELECT id, name, title, version, epoch, {_MOVE} FROM campaigns CROSS JOIN moves
    WHERE campaign = id AND number = (SELECT max(number) FROM moves WHERE campaign = id)"""


class Store:
    """Reads and writes campaigns. Each method is one query or one transaction."""

    def __init__(self, database: Database) -> None:
        self._read = database.read
        self._transaction = database.transaction

    def campaigns(self) -> list[Campaign]:
        """Return all campaigns, newest first."""
        return [_campaign_of(*row) for row in self._read(f"{_CAMPAIGNS} ORDER BY id DESC")]

    def campaign(self, id: int) -> Campaign:
        """Return a campaign as it is now."""
        for row in self._read(f"{_CAMPAIGNS} AND id = ?", id):
            return _campaign_of(*row)
        raise NotFound(say("campaign"))

    def move(self, campaign: int, number: int) -> Move:
        """Return one move of a campaign."""
        query = f"SELECT {_MOVE} FROM moves WHERE campaign = ? AND number = ?"
        for row in self._read(query, campaign, number):
            return _move_of(*row)
        raise NotFound(say("move"))

    def labels_after(self, campaign: int, number: int) -> list[str]:
        """Return the labels of the moves that follow one."""
        query = "SELECT label FROM moves WHERE campaign = ? AND number > ? ORDER BY number"
        return [stored_texts.loads(label) for (label,) in self._read(query, campaign, number)]

    def move_before_turn(self, campaign: Campaign) -> int:
        """Return the number of the last move before the turn of the latest one."""
        # By the English, since a date from version 1.1 is plain text.
        query = """SELECT number FROM moves WHERE campaign = ?
                   AND ? NOT IN (SELECT atom FROM json_each(played_in) WHERE atom NOT NULL)
                   ORDER BY number DESC LIMIT 1"""
        return next((it for (it,) in self._read(query, campaign.id, campaign.last.played_in)), 0)

    def undos(self, campaign: int, start: int, stop: int) -> list[Undo]:
        """Return the undos whose place is from `start` up to `stop`, oldest first."""
        query = """SELECT version, place, date, moves, headlines, changes FROM undos
                   WHERE campaign = ? AND place >= ? AND place < ? ORDER BY place, version"""
        rows = self._read(query, campaign, start, stop)
        return [Undo(*row[:2], *map(stored_texts.loads, row[2:])) for row in rows]

    def lines(self, campaign: int, start: int, stop: int) -> list[str]:
        """Return the sealed records from `start` up to `stop`."""
        query = """SELECT line FROM records
                   WHERE campaign = ? AND number >= ? AND number < ? ORDER BY number"""
        return [line for (line,) in self._read(query, campaign, start, stop)]

    def uploads(self, campaign: int) -> dict[str, bytes]:
        """Return the table files that a campaign was started from, by name."""
        query = "SELECT name, content FROM uploads WHERE campaign = ? ORDER BY name"
        return dict(self._read(query, campaign))

    def upload_names(self, campaign: int) -> list[str]:
        """Return the names of those files."""
        query = "SELECT name FROM uploads WHERE campaign = ? ORDER BY name"
        return [name for (name,) in self._read(query, campaign)]

    def create(
        self,
        name: str,
        title: str,
        start: Move,
        lines: Sequence[str],
        uploads: Mapping[str, bytes],
    ) -> int:
        """Add a campaign and return its id."""
        with self._transaction() as sql:
            query = "INSERT INTO campaigns (name, title) VALUES (?, ?) RETURNING id"
            id: int = sql.execute(query, (name, title)).fetchone()[0]
            sql.executemany(
                "INSERT INTO uploads VALUES (?, ?, ?)", [(id, *file) for file in uploads.items()]
            )
            _append(sql, id, start, lines)
            return id

    def add_move(
        self, campaign: Campaign, move: Move, lines: Sequence[str], new: Sequence[Record]
    ) -> None:
        """Append a move and its new records, which are given as lines too."""
        with self._transaction() as sql:
            _count_change(sql, campaign, new_epoch=False)
            _append(sql, campaign.id, move, lines)
            if move.has_a_list:
                checklists.add_changes(sql, campaign.id, new, campaign.last.records)

    def go_back(self, campaign: Campaign, move: Move, undo: Undo) -> None:
        """Forget everything after `move`, except that it was undone."""
        id = campaign.id
        date, *lists = map(
            stored_texts.dumps, (undo.date, undo.moves, undo.headlines, undo.changes)
        )
        with self._transaction() as sql:
            _count_change(sql, campaign, new_epoch=True)
            sql.execute("DELETE FROM moves WHERE campaign = ? AND number > ?", (id, move.number))
            sql.execute("DELETE FROM records WHERE campaign = ? AND number >= ?", (id, undo.place))
            sql.execute(
                """UPDATE undos SET place = :place, date = :date
                   WHERE campaign = :id AND place > :place""",
                {"id": id, "place": undo.place, "date": date},
            )
            sql.execute(
                "INSERT INTO undos VALUES (?, ?, ?, ?, ?, ?, ?)",
                (id, undo.version, undo.place, date, *lists),
            )
            if move.has_a_list:
                checklists.take_back(sql, id, undo.place, undo.changes)

    def delete(self, campaign: int) -> None:
        """Delete a campaign with its moves, files and links."""
        with self._transaction() as sql:
            sql.execute("DELETE FROM campaigns WHERE id = ?", (campaign,))


def _campaign_of(id: int, name: str, title: str, version: int, epoch: int, *move: Any) -> Campaign:
    return Campaign(id, name, title, version, epoch, _move_of(*move))


@lru_cache(maxsize=100)  # Each open page reads the latest move.
def _move_of(*row: Any) -> Move:
    values = dict(zip(attrs.fields_dict(Move), row, strict=True))
    values["state"] = zlib.decompress(values["state"]).decode()
    values["receipts"] = [Receipt(*it) for it in stored_texts.loads(values["receipts"])]
    values |= {it: stored_texts.loads(values[it]) for it in _TEXTS}
    return Move(**values)


def _count_change(sql: Connection, campaign: Campaign, *, new_epoch: bool) -> None:
    changed = sql.execute(
        """UPDATE campaigns SET version = version + 1, epoch = epoch + ?
           WHERE id = ? AND version = ?""",
        (new_epoch, campaign.id, campaign.version),
    )
    if not changed.rowcount:
        raise Stale


def _append(sql: Connection, campaign: int, move: Move, lines: Sequence[str]) -> None:
    row = attrs.asdict(move, recurse=False) | {
        "state": zlib.compress(move.state.encode(), level=1),
        "receipts": stored_texts.dumps([attrs.astuple(it) for it in move.receipts]),
        **{it: stored_texts.dumps(getattr(move, it)) for it in _TEXTS},
    }
    values = ", ".join("?" * len(row))
    sql.execute(
        f"INSERT INTO moves (campaign, {_MOVE}) VALUES (?, {values})", (campaign, *row.values())
    )
    numbered = enumerate(lines, move.records - len(lines))
    sql.executemany("INSERT INTO records VALUES (?, ?, ?)", [(campaign, *it) for it in numbered])
