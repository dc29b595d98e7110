"""Plugins in files: loading them again, in workers, with unlisted events, and as data."""

import gc
import pickle
import subprocess
import sys
import types

import pytest

import eventcore as ec
from commands import succeed

FROST = """from __future__ import annotations
import enum, attrs, eventcore as ec
class Sea(enum.Enum):
    NORTH = "north"
@attrs.frozen
class Ice(ec.Lasting):
    sea: Sea
@ec.event
class Frost(ec.Event):
    def happen(self, ctx): ctx.begin(Ice(Sea.NORTH), until=ec.turns(2))
@ec.hookimpl
def eventcore_tables(): return ec.Table("weather", "1d1", {1: Frost})
"""


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
        return tmp_path / name

    return write


def test_earlier_sessions_outlive_later_loads_edits_and_failures(write):
    file = write("frost.py", FROST)
    sessions = [ec.Session(ec.load_game(plugins=[file]), seed=1) for _ in range(2)]
    write("frost.py", FROST.replace("north", "south"))
    sessions.append(ec.Session(ec.load_game(plugins=[file]), seed=1))
    gc.collect()
    with pytest.raises(ec.PluginError, match="SyntaxError"):
        ec.load_game(plugins=[write("frost.py", "def (")])
    for session, sea in zip(sessions, ["north", "north", "south"], strict=True):
        session.play_turn()
        assert f'"sea": "{sea}"' in session.dumps()


def test_a_file_that_is_named_twice_counts_once(write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    game = ec.load_game(plugins=[write("frost.py", FROST), "./frost.py"])
    assert [it.name for it in game.given] == ["frost"]


def test_the_modules_of_games_that_are_gone_are_freed(write):
    file = write("frost.py", FROST)
    for _ in range(5):
        ec.Session(ec.load_game(plugins=[file])).dumps()
        gc.collect()
    assert sum(vars(it).get("__file__") == str(file) for it in [*sys.modules.values()] if it) == 1


def in_a_worker(pickled, folder):
    code = "import pickle, sys; print(pickle.load(sys.stdin.buffer))"
    command = [sys.executable, "-B", "-c", code]
    done = subprocess.run(command, input=pickled, cwd=folder, capture_output=True, check=False)
    return (done.stdout + done.stderr).decode()


def test_a_worker_loads_a_files_game_and_values_unless_the_file_has_changed(write, tmp_path):
    file = write("frost.py", FROST)
    _, game = (ec.load_game(plugins=[file]) for _ in range(2))
    pickled = pickle.dumps((game, game.events["frost"]))
    assert in_a_worker(pickled, tmp_path) == "(<Game frost>, Frost())\n"
    write("frost.py", FROST.replace("turns(2)", "turns(3)"))
    assert "frost.py has changed" in in_a_worker(pickled, tmp_path)


def test_a_worker_refuses_a_package_of_which_any_module_has_changed(write, tmp_path, monkeypatch):
    write("cold/__init__.py", "")
    write("cold/prices.py", "COAL = 1")
    write("cold/plugin.py", FROST + "from cold.prices import COAL")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    from cold import plugin

    pickled = pickle.dumps(ec.load_game(plugins=[plugin]))
    assert in_a_worker(pickled, tmp_path) == "<Game plugin>\n"
    write("cold/prices.py", "COAL = 2")
    assert "cold.prices has changed" in in_a_worker(pickled, tmp_path)
    # This process still plays the old price, however often it loads the game.
    assert "has changed" in in_a_worker(pickle.dumps(ec.load_game(plugins=[plugin])), tmp_path)


def test_an_observer_stays_behind_when_a_game_is_pickled(write):
    observer = types.SimpleNamespace(eventcore_recorded=ec.hookimpl(lambda: None))
    game = ec.load_game(plugins=[write("frost.py", FROST), observer])
    assert [it.name for it in pickle.loads(pickle.dumps(game)).given] == ["frost"]


CHAIN = """import attrs, eventcore as ec
@ec.event
class Flood(ec.Event):
    def happen(self, ctx): ctx.then(Mud)
@ec.event
class Mud(ec.Event):
    def happen(self, ctx): ctx.note("Mud everywhere")
@ec.event
class Unused(ec.Event):
    def happen(self, ctx): pass
{more}
@ec.event
class Storm(ec.Event):
    def happen(self, ctx): {body}
@ec.hookimpl
def eventcore_tables(): return ec.Table("t", "1d1", {{1: Storm}})
"""


@pytest.mark.parametrize(
    ("more", "body"),
    [
        ("", "ctx.then(Flood)"),
        ("", "[ctx.then(Flood()) for _ in 'x']"),
        ("def rain(ctx): ctx.then(Flood)", "rain(ctx)"),
        ("NEXT = {1: [Flood]}", "ctx.then(*NEXT[1])"),
        (
            "@attrs.frozen\nclass Rain(ec.Step):\n def happen(self, ctx): ctx.then(Flood)",
            "ctx.then(Rain())",
        ),
    ],
)
def test_an_event_that_only_code_names_is_found(write, more, body):
    file = write("g.py", CHAIN.format(more=more, body=body))
    session = ec.Session(ec.load_game(plugins=[file]))
    session.play_turn()
    assert list(session.game.events) == ["storm", "flood", "mud", "unused"]
    assert ec.Session.loads(session.dumps(), plugins=[file]).log[-1].text == "Mud everywhere"


@pytest.mark.parametrize(
    "odd",
    [
        "class Odd(ec.Event): pass",
        "@ec.event\nclass Odd(Mud):\n depth: int",
        "@ec.event(title='{missing}')\nclass Odd(Mud):\n depth: int = 1",
        "@ec.event(id='storm')\nclass Odd(Mud): pass",
    ],
)
def test_a_find_neither_fails_a_load_nor_replaces_a_listed_event(write, odd):
    game = ec.load_game(plugins=[write("g.py", CHAIN.format(more=odd, body="Odd"))])
    assert "Odd" not in [type(it).__name__ for it in game.events.values()]


def test_a_find_does_not_switch_on_an_expansions_replacement(write):
    expansion = """import eventcore as ec
@ec.event(id="flood")
class Deluge(ec.Event):
    def happen(self, ctx): pass
@ec.event
class Thaw(ec.Event):
    def happen(self, ctx): ctx.then(Deluge)
@ec.hookimpl
def eventcore_games(): return ec.ExpansionInfo("x", expands="g")
@ec.hookimpl
def eventcore_events(): return Thaw"""
    files = [write("g.py", CHAIN.format(more="", body="ctx.then(Flood)")), write("x.py", expansion)]
    assert ec.load_game(plugins=files, expansions=["x"]).events["flood"].title == "Flood"


def test_an_instance_that_cannot_be_found_says_how_to_list_it(write):
    more = "@ec.event\nclass Wave(Mud):\n height: int"
    game = ec.load_game(plugins=[write("g.py", CHAIN.format(more=more, body="ctx.then(Wave(3))"))])
    with pytest.raises(ec.PluginError, match=r"wave-3.*eventcore_events"):
        ec.Session(game).play_turn()


BOOBY_TRAP = "open(__file__ + '.ran', 'w').close()\n" + FROST.partition("\n")[2]


@pytest.mark.parametrize(
    "name", ["a.csv", "a.CSV", "a.json", "a.md", "a.xlsx", "a.py.yaml", ".txt"]
)
def test_a_data_file_is_never_run(write, name, tmp_path, monkeypatch):
    monkeypatch.setattr("importlib.metadata.distributions", list)
    with pytest.raises(ec.InputError, match=r'No tool plugin reads .* pip install "\.\[tables\]"'):
        ec.load_game(plugins=[write(name, BOOBY_TRAP)])
    assert not list(tmp_path.glob("*.ran"))


@pytest.mark.parametrize("name", ["a.py", "a.rules", "a"])
def test_another_file_is_run_unless_it_is_an_upload(write, name, tmp_path):
    with pytest.raises(ec.InputError):
        ec.read_game([write(name, BOOBY_TRAP)])
    assert not list(tmp_path.glob("*.ran"))
    assert "frost" in ec.load_game(plugins=[tmp_path / name]).events


READER = """import eventcore as ec
class Lines:
    def __init__(self, text): self.text = text
    @ec.hookimpl
    def eventcore_games(self): return ec.GameInfo("lines", fingerprint=self.text)
    @ec.hookimpl
    def eventcore_tables(self): return ec.Table("weather", "1d1", {1: ec.Text(self.text)})
@ec.hookimpl
def eventcore_read_game(paths):
    if all(it.suffix == ".lines" for it in paths):
        return Lines(" ".join(it.read_text() for it in paths))
"""


def test_a_reader_gets_all_files_and_a_save_and_a_worker_notice_a_change(write, tmp_path):
    files = [write("reader.py", READER), write("a.lines", "Thick"), write("b.lines", "fog")]
    game = ec.load_game(plugins=files)
    assert [it.title for it in game.events.values()] == ["Thick fog"]
    save, pickled = ec.Session(game).dumps(), pickle.dumps(game)
    assert ec.Session.loads(save, plugins=files).game.name == "lines"
    assert in_a_worker(pickled, tmp_path) == "<Game lines>\n"
    write("b.lines", "smoke")
    with pytest.raises(ec.SaveError, match="changed"):
        ec.Session.loads(save, plugins=files)
    assert "has changed" in in_a_worker(pickled, tmp_path)


def test_a_data_file_beside_a_game_is_an_expansion_that_a_ruling_can_switch_off(write):
    files = [write("frost.py", FROST), write("reader.py", READER), write("a.lines", "Fog")]
    session = ec.Session(ec.load_game(plugins=files))
    assert (repr(session.game), session.game.tables["weather"].rows[0].event) == (
        "<Game frost+lines>",
        "fog",
    )
    with session.ruling("Back to the book") as ruling:
        ruling.change_rules(expansions=[])
    assert ec.Session.loads(session.dumps(), plugins=files).game.expansions == ()


@pytest.mark.parametrize(
    ("read", "fault"),
    [
        (lambda: 1 / 0, "raised Zero"),
        (lambda: False, "gave False"),
        (lambda paths: paths.clear(), "raised AttributeError"),
    ],
)
def test_a_faulty_reader_is_named_and_the_next_one_reads(write, read, fault):
    broken = types.SimpleNamespace(__name__="broken", eventcore_read_game=ec.hookimpl(read))
    with pytest.warns(RuntimeWarning, match=f"Plugin broken: eventcore_read_game {fault}"):
        plugin = ec.read_game(
            [write("a.lines", "Fog")], plugins=[broken, write("reader.py", READER)]
        )
    assert plugin.reader.name == "reader"


def test_check_does_not_play_on_its_own_an_event_that_is_only_named(write):
    more = "@ec.event\nclass Sequel(Mud):\n def happen(self, ctx): 1 / 0"
    file = write("g.py", CHAIN.format(more=more, body="ctx.turn < 0 and ctx.then(Sequel)"))
    assert "sequel" in ec.load_game(plugins=[file]).unlisted
    assert "passes" in succeed("check", file, "--runs", 1, "--turns", 2).out
