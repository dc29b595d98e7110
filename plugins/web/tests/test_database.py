"""The data file's version, migrations and protection, other programs, and a full disk."""

import errno
import shutil
import sqlite3
import stat
import tempfile
from contextlib import closing

import pytest

from eventcore import SaveError
from eventcore_web import database
from eventcore_web.database import Database
from eventcore_web.links import Links
from serving import text_of


def query(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement).fetchall()


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "new folder" / "web.sqlite"
    with closing(Database(path)) as first:
        Links(first).referee()
    return path


@pytest.mark.posix
def test_it_is_one_file_that_only_its_owner_can_read(path):
    assert [*path.parent.iterdir()] == [path]
    assert stat.S_IMODE(path.stat().st_mode) == 0o600


def test_a_migration_runs_once_and_keeps_the_data(path, monkeypatch):
    links, versions = query(path, "SELECT secret FROM links"), len(database.MIGRATIONS)
    later = [*database.MIGRATIONS, "ALTER TABLE links ADD COLUMN colour TEXT DEFAULT 'red'"]
    monkeypatch.setattr(database, "MIGRATIONS", later)
    for _ in range(2):
        Database(path).close()
    assert query(path, "SELECT secret, colour FROM links") == [(*links[0], "red")]
    assert query(path, "PRAGMA user_version") == [(versions + 1,)]


def test_a_migration_that_fails_leaves_the_file_as_it_was(path, monkeypatch):
    before = path.read_bytes()
    monkeypatch.setattr(database, "MIGRATIONS", [*database.MIGRATIONS, "DROP TABLE links; OOPS"])
    with pytest.raises(SaveError, match="OOPS"):
        Database(path)
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("statement", "cause"),
    [("PRAGMA user_version = 999", "later version"), ("PRAGMA application_id = 0", "another")],
)
def test_a_file_that_is_too_new_or_not_ours_is_left_alone(path, statement, cause):
    query(path, statement)
    before = path.read_bytes()
    with pytest.raises(SaveError, match=cause):
        Database(path)
    assert path.read_bytes() == before


@pytest.mark.parametrize("content", [b"x", b"My notes on the campaign. " * 100])
def test_a_file_that_is_no_database_is_left_alone(tmp_path, content):
    (tmp_path / "notes").write_bytes(content)
    with pytest.raises(SaveError, match="not a database"):
        Database(tmp_path / "notes")
    assert (tmp_path / "notes").read_bytes() == content


def test_play_goes_on_while_a_backup_reads_the_file(start, tmp_path):
    game = start()
    with closing(sqlite3.connect(tmp_path / "web.sqlite", isolation_level=None)) as backup:
        backup.execute("BEGIN")
        assert backup.execute("SELECT count(*) FROM moves").fetchone() == (1,)
        assert "<h1>Turn 2</h1>" in game.do("/play")
        assert "Ada" in game.links()


def test_a_copy_of_the_one_file_has_the_latest_move(start, tmp_path):
    start().do("/play")
    copy = shutil.copy(tmp_path / "web.sqlite", tmp_path / "copy.sqlite")
    assert query(copy, "SELECT count(*) FROM moves") == [(2,)]


def test_pages_open_while_another_program_writes_and_a_move_says_why_not(app, start, tmp_path):
    game = start()
    app._database._connection.execute("PRAGMA busy_timeout = 0")
    with closing(sqlite3.connect(tmp_path / "web.sqlite", isolation_level=None)) as editor:
        editor.execute("BEGIN IMMEDIATE")
        refused = game.post("/play")
        assert (refused.status_code, "Another program is writing" in refused.text) == (503, True)
    assert "<h1>Turn 2</h1>" in game.do("/play")


def test_a_full_disk_is_named_and_loses_nothing(app, client, link, start, monkeypatch):
    game = start()
    with app._database.transaction() as sql:
        sql.execute("PRAGMA max_page_count = 1")  # It becomes the present size.
    turn = 1
    while (response := game.post("/play")).is_success:
        turn += 1
    assert "disk is full, so nothing was changed" in text_of(response.text)
    assert f"<h1>Turn {turn}</h1>" in game.page()
    with app._database.transaction() as sql:
        sql.execute("PRAGMA max_page_count = 100000")
    assert f"<h1>Turn {turn + 1}</h1>" in game.do("/play")

    def no_room(*arguments, **named):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("pathlib.Path.write_bytes", no_room)
    monkeypatch.setattr(tempfile, "TemporaryFile", no_room)
    for size in (1, 500_000):  # A large upload goes to the disk as it arrives.
        files = {"tables": ("weather.csv", b"Rain\n" * size)}
        assert "disk is full" in client.post(f"{link}/from-tables", files=files).text
