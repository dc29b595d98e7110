"""Programs that were written against the released versions, unchanged from their commits."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
RELEASES = {"1.0": "2f57592", "1.1": "ca79594"}
GAMES = ["eia", "global40", "america_deck", "eu_period6"]
PLAY = """
import importlib, sys, eventcore
plugin = importlib.import_module(f"eventcore_{sys.argv[1]}.plugin")
for seed in range(6):
    game = eventcore.load_game(plugins=[plugin])
    session = eventcore.Session(game, seed=seed, decider=eventcore.random_decider(seed))
    for _ in range(min(game.info.turns, 40)):
        session.play_turn()
    print(*session.log, session.world.dumps(), sep="\\n")
"""


@pytest.fixture(scope="module", params=RELEASES)
def release(request, tmp_path_factory):
    folder, commit = tmp_path_factory.mktemp("release"), RELEASES[request.param]
    command = ["git", "archive", "--output", folder / "release.zip", commit]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    if done.returncode and not os.environ.get("CI"):
        pytest.skip(f"this checkout lacks the commit {commit}")
    assert done.returncode == 0, done.stderr
    shutil.unpack_archive(folder / "release.zip", folder)
    return folder


def python(*arguments, cwd, path=()):
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(map(str, path)), "PYTHONUTF8": "1"}
    command = [sys.executable, *map(str, arguments)]
    done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, check=False)
    assert done.returncode == 0, (arguments, done.stdout[-2000:], done.stderr[-2000:])
    return done.stdout.decode()


def test_its_examples_run(release, tmp_path):
    examples = sorted(release.glob("docs/examples/**/*.py"))
    assert len(examples) >= 17
    # The changelog's upgrade step for America's hosts.
    host, case = release / "docs/examples/host_america_deck.py", "case effects.Disgrace("
    added = "case effects.DismissCommander(): del self.offices[Office.COMMANDER]\n" + " " * 12
    host.write_text(host.read_text("utf-8").replace(case, added + case), "utf-8")
    # And for hosts that ask the table: several questions may wait, and no map is invented.
    for campaign in release.glob("docs/examples/campaign.py"):
        text = campaign.read_text("utf-8").replace("question.default", '["Castile"]')
        text = text.replace("[question] = session.pending", "question = session.pending[0]")
        campaign.write_text(text, "utf-8")
    for example in examples:
        python(example, cwd=tmp_path)


def test_its_example_plugin_passes_its_own_tests(release, tmp_path):
    example = release / "examples" / "eia_hard_times"
    (tmp_path / "hard_times-1.0.dist-info").mkdir()
    for name, text in {
        "METADATA": "Metadata-Version: 2.1\nName: hard-times\nRequires-Dist: eventcore>=1.0\n",
        "entry_points.txt": "[eventcore]\neia.hard_times = eventcore_eia_hard_times.plugin\n",
    }.items():
        (tmp_path / "hard_times-1.0.dist-info" / name).write_text(text)
    assert " passed" in python("-m", "pytest", "-q", "tests", cwd=example, path=[example, tmp_path])


@pytest.mark.parametrize("game", GAMES)
def test_its_games_play_the_same_for_a_seed_on_this_core_as_on_its_own(release, game, tmp_path):
    plugin = release / "plugins" / game
    now = python("-c", PLAY, game, cwd=tmp_path, path=[plugin])
    then = python("-c", PLAY, game, cwd=tmp_path, path=[plugin, release / "core"])
    assert now.splitlines() == then.splitlines()
