"""The server outlasts whatever an author writes, and says where the mistake is."""

import os
import re
import sys
import time
import zlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from functools import partial
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect
from starlette.testclient import TestClient

from commands import fail
from eventcore_web import App, event_page, library, watchdog
from serving import Campaign, Server, text_of

GAME = '''\
import os, sys, time
import eventcore as ec

@ec.event
class Fine(ec.Event):
    """All is well."""
    def happen(self, ctx):
        ctx.note(ctx.pick(["Oslo", "Rome"], "city") + " is fine.")

@ec.event
class Broken(ec.Event):
    """All is not well."""
    def happen(self, ctx):
        pass

@ec.hookimpl
def eventcore_games():
    return ec.GameInfo("draft")

@ec.hookimpl
def eventcore_tables():
    return [
        ec.Table("calm", "1d2", {1: Fine, 2: Fine}),
        ec.Table("storm", "1d4", {(1, 3): ec.RollOn("calm"), 4: Broken}),
    ]
'''
BROKEN = GAME.splitlines().index("        pass") + 1
STOPPED, ENDED = "ran for too long and was stopped", "tried to end the program"


def until(look, words):
    """Return a page's text once it holds some words."""
    deadline = time.monotonic() + 60
    while not re.search(words, text := text_of(look())):
        assert time.monotonic() < deadline, text
        time.sleep(0.05)
    return text


class Author:
    """A one-file game, and a server that follows it."""

    def __init__(self, folder, source):
        self.file = folder / "draft.py"
        self.file.write_text(source)
        self.app = App(folder / "web.sqlite", plugins=[self.file], reload=True)
        self.client, self.link = (
            TestClient(self.app),
            f"http://127.0.0.1{self.app.referee_path[:-1]}",
        )

    def page(self, path="/"):
        return self.client.get(self.link + path).text

    def sees(self, words, path="/"):
        return until(lambda: self.page(path), words)

    def campaign(self):
        return Campaign.start(self.client, self.link, "draft")

    def simulate(self):
        started = self.client.post(
            f"{self.link}/games/draft/simulations", data={"runs": 9, "turns": 9}
        )
        return str(started.url).removeprefix(self.link)


@pytest.fixture
def author(tmp_path, monkeypatch):
    monkeypatch.setattr(library, "_POLL_SECONDS", 0.05)
    monkeypatch.setattr("eventcore_web.guards.REQUESTS_AT_ONCE", 10_000)
    modules = {*sys.modules}
    with ExitStack() as apps:

        def author(source=GAME):
            found = Author(tmp_path, source)
            apps.enter_context(closing(found.app))
            return found

        yield author
    for name in {*sys.modules} - modules:
        if str(tmp_path) in str(getattr(sys.modules[name], "__file__", "")):
            del sys.modules[name]


def test_no_trial_can_harm_the_server(author, monkeypatch):
    monkeypatch.setattr(event_page, "TRIAL_SECONDS", 0.3)
    ways = {
        "while True: pass": f"{STOPPED}.*line {BROKEN}",
        "sys.exit()": f"{ENDED}.*line {BROKEN}.*Random way",
        "os._exit(1)": "ended the process",
        "sum(range(10**15))": STOPPED,
    }
    game = author(GAME.replace("pass", f'exec(ctx.pick({[*ways]}, "way"))'))
    asked = f"q{zlib.crc32(b'Random way'):x}-1"
    for way, outcome in ways.items():
        if outcome == STOPPED:  # It never lets go of the interpreter, so its process is killed.
            monkeypatch.setattr(event_page, "DRAWING_SECONDS", 0)
        page = game.page(f"/games/draft/events/broken?{urlencode({'asked': asked, asked: way})}")
        assert re.search(outcome, text_of(page))
    assert "is fine." in game.campaign().rule("force", event="fine")


@pytest.mark.parametrize(
    ("code", "outcome"),
    [
        ("while True: pass", STOPPED),
        ("time.sleep(600)", STOPPED),
        ("sys.exit()", ENDED),
        ("raise KeyboardInterrupt", ENDED),
    ],
)
def test_no_move_can_harm_the_server_or_its_campaign(author, monkeypatch, code, outcome):
    game = author(GAME.replace("pass", code)).campaign()
    game.rule("next_rolls", totals=4)
    before = game.save()
    with monkeypatch.context() as patch:
        patch.setattr(watchdog, "MOVE_SECONDS", 0.5)
        assert re.search(f"{outcome}.*draft.py , line {BROKEN}", text_of(game.post("/play").text))
    assert game.save() == before
    assert "is fine." in game.rule("force", event="fine")


def test_a_page_that_would_never_be_drawn_shows_why(author, monkeypatch):
    game = author()
    campaign = game.campaign()
    dated = GAME.replace('"draft"', '"draft", title="Dated", date=date')
    game.file.write_text(
        f"def date(game, turn):\n    while turn > 1: pass\n    return 'May'\n{dated}"
    )
    game.sees("Dated")
    monkeypatch.setattr(watchdog, "PAGE_SECONDS", 0.5)
    game.sees(f"{STOPPED}.*draft.py , line 2 ", "/games/draft/new")
    monkeypatch.setattr(watchdog, "PAGE_SECONDS", 30)
    assert "<h1>May</h1>" in campaign.page()


def test_an_endless_step_can_be_ruled_past(author, monkeypatch):
    game = author(GAME.replace("pass", "while True: pass")).campaign()
    game.rule("next_rolls", totals=4)
    game.rule("drop_failure")
    monkeypatch.setattr(watchdog, "MOVE_SECONDS", 0.5)
    assert "<h1>Turn 2</h1>" in game.do("/play")


def test_the_server_stops_while_rules_are_in_endless_loops(tmp_path, http):
    looping = "open(f'{__file__}.{os.getpid()}', 'w').close()\n        while True: pass"
    (file := tmp_path / "draft.py").write_text(GAME.replace("pass", looping))
    with Server(tmp_path / "web.sqlite", file) as server:
        game = Campaign.start(http, server.link, "draft")
        game.rule("next_rolls", totals=4)
        with ThreadPoolExecutor() as pool:
            pool.submit(http.get, f"{game.url}/events/broken")
            pool.submit(game.post, "/play")
            until(lambda: str(len([*tmp_path.glob("draft.py.*")])), "2")
            server.stop()
        assert (server.process.returncode, server.errors) == (0, "")
    for marker in tmp_path.glob("draft.py.*"):
        with pytest.raises(ProcessLookupError):
            os.kill(int(marker.suffix[1:]), 0)


@pytest.mark.parametrize(
    ("old", "new", "line_of"),
    [
        ("(1, 3): ", "(1, 2): ", '"storm"'),
        ("{1: Fine, 2: Fine}", "{1: Fine, 2: 'fnie'}", '"calm", "1d2"'),
        ('"1d2"', '"1x2"', '"1x2"'),
        ("def eventcore_tables", "def eventcore_tabels", "def eventcore_tabels"),
        ("@ec.hookimpl\ndef eventcore_tables", "def eventcore_tables", "def eventcore_tables"),
        ("eventcore_tables()", "eventcore_tables(gmae)", "def eventcore_tables"),
        ("    return [\n", "    return [1 / 0,\n", "1 / 0"),
        ("    return [\n", "    return [7,\n", "def eventcore_tables"),
    ],
    ids=lambda it: it.split()[-1],
)
def test_a_mistake_in_a_table_or_a_hook_has_its_file_and_line(author, old, new, line_of):
    game, source = author(), GAME.replace(old, new)
    line = next(at for at, it in enumerate(source.splitlines(), 1) if line_of in it)
    game.file.write_text(source)
    assert f"draft.py , line {line} " in game.sees("cannot be reloaded")
    web = ("web", game.file, "--no-browser", "--port", 0, "--data", game.file.parent / "new.sqlite")
    assert f"draft.py, line {line}." in fail(*web)


def test_an_endless_import_is_stopped_and_the_next_save_is_loaded(author, monkeypatch):
    game = author()
    with monkeypatch.context() as patch:
        patch.setattr(library, "RELOAD_SECONDS", 0.5)
        game.file.write_text(f"while True: pass\n{GAME}")
        game.sees(f"{STOPPED}.*line 1 ")
    game.file.write_text(GAME.replace('"draft"', '"draft", title="Mended"'))
    assert "cannot be reloaded" not in game.sees("Mended")


def test_simulations_and_trials_use_the_last_working_version(author):
    game = author()
    game.file.write_text(f"{GAME}def (\n")
    game.sees("last working version")
    game.sees("How often events happen", game.simulate())
    assert "is fine." in game.page("/games/draft/events/fine")


def test_a_simulation_that_fails_shows_the_line(author):
    game = author(GAME.replace("pass", "ctx.nothing()"))
    game.sees(f"nothing.*draft.py , line {BROKEN}", game.simulate())


def test_a_one_file_game_imports_and_follows_the_module_beside_it(author, tmp_path):
    (words := tmp_path / "draft_words.py").write_text("VERDICT = ' is calm.'")
    game = author("from draft_words import VERDICT\n" + GAME.replace('" is fine."', "VERDICT"))
    campaign, trial = game.campaign(), "/games/draft/events/fine"
    assert "is calm." in game.page(trial)
    words.write_text("VERDICT = ")
    game.sees("draft_words.py , line 1 ")
    words.write_text("VERDICT = ' is wild.'")
    game.sees("is wild.", trial)
    assert "is wild." in campaign.rule("force", event="fine")


def test_a_package_that_is_installed_meanwhile_is_offered_and_blocks_nothing(tmp_path, http):
    (packages := tmp_path / "site-packages").mkdir()
    (project := tmp_path / "project" / "late_game").mkdir(parents=True)
    (project / "__init__.py").write_text(GAME.replace('"draft"', '"late", title="Latecomer"'))
    (file := tmp_path / "draft.py").write_text(GAME)
    environment = {**os.environ, "PYTHONPATH": str(packages)}

    def install(name):
        (info := tmp_path / f"{name}-1.dist-info").mkdir()
        (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: 1\n")
        (info / "entry_points.txt").write_text(f"[eventcore]\n{name} = {name}_game\n")
        info.rename(packages / info.name)

    with Server(tmp_path / "web.sqlite", file, env=environment) as server:
        sees = partial(until, lambda: http.get(f"{server.link}/").text)
        (packages / "late.pth").write_text(f"{project.parent}\n")
        install("late")
        install("absent")
        sees("absent.*Latecomer")
        file.write_text(GAME.replace('"draft"', '"draft", title="Second draft"'))
        assert "cannot be reloaded" not in sees("Second draft")
        (project / "__init__.py").write_text(GAME.replace('"draft"', '"late", title="Straggler"'))
        sees("Straggler")


def test_a_save_keeps_the_chosen_pick(tmp_path, visit):
    (file := tmp_path / "draft.py").write_text(GAME)
    with Server(tmp_path / "web.sqlite", file) as server:
        page = visit(f"{server.link}/games/draft/events/fine")
        page.get_by_label("Rome").check()
        page.get_by_role("button", name="Try it").click()
        page.wait_for_url("**/*Rome*")
        page.get_by_label("Oslo").check()  # Chosen, but not tried yet
        cities = '"Bern", "Graz", "Oslo", "Rome", "Turin"'
        file.write_text(GAME.replace('"Oslo", "Rome"', cities).replace("fine.", "grand."))
        expect(page.locator("#outcome")).to_contain_text("Rome is grand.")
        expect(page.get_by_label("Oslo")).to_be_checked()
        file.write_text(GAME.replace(', "Rome"', ', "Pisa"'))
        expect(page.locator("#choices")).to_contain_text("Your choice does not fit")


def test_a_campaign_goes_on_when_its_event_is_taken_out_of_the_game(author):
    game = author()
    campaign = game.campaign()
    campaign.rule("force", event="fine")
    written = campaign.save()["log"]
    game.file.write_text(GAME.replace("Fine", "Fair").replace("fine.", "fair."))
    until(campaign.page, "The rules are updated")
    assert "/events/fine" not in campaign.page()
    campaign.rule("force", event="fair")
    assert campaign.save()["log"][: len(written)] == written
    for path in ("", "/chronicle"):
        assert re.search(
            "is fine.*rules are updated.*is fair", page := text_of(campaign.page(path))
        )
        assert page.count("rules are updated") == 1
    assert "is fine." in campaign.page("/chronicle", before=len(written))
    assert "is fine." in campaign.do("/undo")
