"""The SQLite file: its tables, its migrations and its transactions."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any

from eventcore import SaveError
from eventcore_web.errors import StorageFailed

APPLICATION_ID = int.from_bytes(b"evco")
"""Marks a file as ours, so that we never add tables to another program's database."""

_WAIT_SECONDS = 2
"""How long a move waits for another program that writes to the file."""

MIGRATIONS = [
    """
    CREATE TABLE campaigns (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        name TEXT NOT NULL,
        title TEXT NOT NULL,
        remarks TEXT NOT NULL,
        version INTEGER NOT NULL DEFAULT 0,
        epoch INTEGER NOT NULL DEFAULT 0,
        taken_back TEXT
    );
    CREATE TABLE moves (
        campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
        number INTEGER NOT NULL,
        label TEXT NOT NULL,
        date TEXT NOT NULL,
        rules TEXT NOT NULL,
        first_shown INTEGER NOT NULL,
        records INTEGER NOT NULL,
        state BLOB NOT NULL,
        PRIMARY KEY (campaign, number)
    );
    CREATE TABLE records (
        campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
        number INTEGER NOT NULL,
        line TEXT NOT NULL,
        PRIMARY KEY (campaign, number)
    ) WITHOUT ROWID;
    CREATE TABLE uploads (
        campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
        name TEXT NOT NULL,
        content BLOB NOT NULL,
        PRIMARY KEY (campaign, name)
    );
    CREATE TABLE links (
        id INTEGER PRIMARY KEY,
        secret TEXT NOT NULL,
        digest BLOB NOT NULL UNIQUE,
        campaign INTEGER REFERENCES campaigns ON DELETE CASCADE,
        player TEXT
    );
    CREATE INDEX links_of_campaign ON links (campaign)
    """,
    """
    ALTER TABLE moves ADD COLUMN played_in TEXT NOT NULL DEFAULT '""';
    ALTER TABLE moves ADD COLUMN plays_on INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE moves ADD COLUMN receipts TEXT NOT NULL DEFAULT '[]';
    UPDATE moves SET label = json_quote(label), date = json_quote(date);
    UPDATE moves SET played_in = (
        SELECT date FROM moves AS earlier
        WHERE earlier.campaign = moves.campaign AND earlier.number = moves.number - 1
    ) WHERE number > 0;
    CREATE TABLE undos (
        campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
        version INTEGER NOT NULL,
        place INTEGER NOT NULL,
        date TEXT NOT NULL,
        moves TEXT NOT NULL,
        headlines TEXT NOT NULL,
        changes TEXT NOT NULL,
        PRIMARY KEY (campaign, place, version)
    ) WITHOUT ROWID;
    INSERT INTO undos
        SELECT id, version, records, date, '[]', '[]',
               (SELECT json_group_array(json_array(value, NULL)) FROM json_each(taken_back))
        FROM campaigns JOIN moves ON campaign = id
        WHERE taken_back NOT NULL AND number = (SELECT max(number) FROM moves WHERE campaign = id);
    CREATE TABLE changes (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
        record INTEGER,
        kind TEXT NOT NULL,
        text TEXT NOT NULL,
        seen_by TEXT NOT NULL,
        ticked INTEGER NOT NULL DEFAULT 0
    );
    CREATE INDEX changes_of_campaign ON changes (campaign, id);
    CREATE INDEX ticked_changes ON changes (campaign) WHERE ticked;
    INSERT INTO changes (campaign, kind, text, seen_by)
        SELECT campaigns.id, 'back', json_quote(value), 'null'
        FROM campaigns, json_each(taken_back);
    ALTER TABLE campaigns DROP COLUMN taken_back;
    ALTER TABLE campaigns DROP COLUMN remarks
    """,
]
"""Script N brings a file from version N to N + 1. Add new ones; never edit a released one.

Labels, dates and the texts of changes are the JSON of `stored_texts`.
"""


class Database:
    """One connection that writes and one that reads. The server's threads take turns at each.

    Raises:
        SaveError: The file cannot be opened, is not ours, or is from a later version.
    """

    def __init__(self, path: Path) -> None:
        self._lock, self._readers_lock = threading.Lock(), threading.Lock()
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            # The file holds every seed and every link, so only its owner may read it.
            path.touch(mode=0o600)
            if path.stat().st_size == 1:  # SQLite would take it for empty, and write over it.
                raise sqlite3.DatabaseError("file is not a database")
            with ExitStack() as on_error:
                self._connection = on_error.enter_context(closing(_connect(path)))
                self._prepare()
                self._reader = _connect(path)
                on_error.pop_all()
        except (OSError, sqlite3.Error) as error:
            raise SaveError(f"Cannot keep campaigns in {path}: {error}.") from error

    def read(self, query: str, *values: object) -> list[Any]:
        """Return the rows of one query. No writer holds it up, here or in another program."""
        with self._readers_lock:
            try:
                return self._reader.execute(query, values).fetchall()
            except sqlite3.OperationalError as error:
                raise StorageFailed(error) from error

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """Run a block that writes as one transaction.

        Raises:
            StorageFailed: The disk is full, or another program is writing.
        """
        with self._lock:
            try:
                self._connection.execute("BEGIN IMMEDIATE")
                with self._connection:
                    yield self._connection
            except sqlite3.OperationalError as error:
                raise StorageFailed(error) from error

    def close(self) -> None:
        """Close the file."""
        with self._lock, self._readers_lock:
            self._reader.close()
            self._connection.close()

    def _prepare(self) -> None:
        with self._connection as sql:
            sql.execute("PRAGMA foreign_keys = ON")
            sql.execute("BEGIN")
            _migrate(sql)
        # With a write-ahead log, a program that reads the file never holds up a move.
        sql.execute("PRAGMA journal_mode = WAL")
        # Each move is copied from that log at once, so that a copy of the one file is whole.
        sql.execute("PRAGMA wal_autocheckpoint = 1")


def _connect(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(
        path, timeout=_WAIT_SECONDS, check_same_thread=False, isolation_level=None
    )


def _migrate(sql: sqlite3.Connection) -> None:
    [owner] = sql.execute("PRAGMA application_id").fetchone()
    [version] = sql.execute("PRAGMA user_version").fetchone()
    if owner != APPLICATION_ID and sql.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise sqlite3.DatabaseError("it is another program's database")
    if version > len(MIGRATIONS):
        raise sqlite3.DatabaseError("a later version of eventcore-web wrote it")
    for number, script in enumerate(MIGRATIONS[version:], version + 1):
        # executescript() would commit first, and a failure would leave half a migration.
        for statement in script.split(";"):
            sql.execute(statement)
        sql.execute(f"PRAGMA user_version = {number}")
        sql.execute(f"PRAGMA application_id = {APPLICATION_ID}")
