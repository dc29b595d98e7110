"""The four games, and the manual's web page, under Pyodide.

It installs from npm and takes a minute, so only `scripts/test-matrix` runs it.
"""

import functools
import http.server
import json
import os
import re
import shutil
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

import eventcore as ec
from browsing import program

ROOT = Path(__file__).parents[2]
GAMES = ["eia", "global40", "america_deck", "eu_period6"]
PLAY = """
import json
import eventcore as ec

def play(name, save):
    players = ec.random_decider(1)
    if save:
        session = ec.Session.loads(save, decider=players)
    else:
        session = ec.Session(ec.load_game(name), seed=1, decider=players)
        for event in sorted(session.game.events.keys() - session.game.unlisted):
            session.trigger(event)
    for _ in range(12):
        session.play_turn()
    ec.verify(session.dumps())
    return session.dumps()

def play_all(jobs):
    return json.dumps([play(*job) for job in json.loads(jobs)])
"""
NODE = """
import { readFileSync, writeFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const python = await loadPyodide();
python.unpackArchive(new Uint8Array(readFileSync("python.zip")), "zip");
python.runPython(process.argv[1]);
writeFileSync("saves.json", python.globals.get("play_all")(readFileSync("jobs.json", "utf8")));
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """What the manual's commands make, with the other three games added."""
    source = tmp_path_factory.mktemp("source")
    for name in ("core", "plugins", "docs"):
        shutil.copytree(ROOT / name, source / name)
    for name in ("pyproject.toml", "hatch_build.py", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    [commands] = re.findall(
        r"```sh\n(.*?)```", (ROOT / "docs/guides/web-page.md").read_text(), re.S
    )
    commands = commands.replace("./plugins/eia", " ".join(f"./plugins/{it}" for it in GAMES))
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    subprocess.run(
        ["sh", "-ec", commands], cwd=source, env={**os.environ, "PATH": path}, check=True
    )
    return source / "page"


def test_each_game_gives_the_same_saves_and_goes_on_from_ours(folder):
    exec(PLAY, here := {})
    first = [here["play"](name, None) for name in GAMES]
    second = [here["play"](name, save) for name, save in zip(GAMES, first, strict=True)]
    jobs = [*([name, None] for name in GAMES), *zip(GAMES, first, strict=True)]
    (folder / "jobs.json").write_text(json.dumps(jobs))
    subprocess.run(["node", "--input-type=module", "--eval", NODE, PLAY], cwd=folder, check=True)
    assert json.loads((folder / "saves.json").read_text()) == first + second


def test_the_page_plays_and_goes_on_after_a_reload(folder):
    files = functools.partial(http.server.SimpleHTTPRequestHandler, directory=folder)
    auction = ec.Session(ec.load_game("eia"), seed=1)
    auction.trigger("usa-sells-ships")
    with (
        http.server.ThreadingHTTPServer(("127.0.0.1", 0), files) as server,
        sync_playwright() as it,
    ):
        threading.Thread(target=server.serve_forever, daemon=True).start()
        quiet = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
        page = it.chromium.launch(executable_path=program("chromium"), args=quiet).new_page()
        page.goto(f"http://127.0.0.1:{server.server_port}")
        expect(page.locator("#prompt")).to_have_text(f"Play {auction.date}?", timeout=120_000)

        page.evaluate("save => localStorage.save = save", auction.dumps())
        page.reload()
        while auction.turn < 4:
            asked = auction.pending[0] if auction.pending else None
            prompt = asked.prompt if asked else auction.date
            expect(page.locator("#prompt")).to_contain_text(prompt, timeout=120_000)
            page.select_option("select", str(asked.options[-1] if asked else "yes"))
            page.click("button")
            auction.answer(asked.id, asked.options[-1]) if asked else auction.play_turn()
        assert page.evaluate("localStorage.save") == auction.dumps()
        expect(page.locator("li").last).to_have_text(auction.view().log[-1].text)
        server.shutdown()
