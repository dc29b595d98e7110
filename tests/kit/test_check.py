"""The ways to run the suite: the command, `check_game`, and the pytest plugin."""

import subprocess
import sys

import pytest

import eventcore as ec
import harbour
from commands import fail, run, succeed
from eventcore.testing import ConformanceError, check_game
from eventcore.testing._conformance.plan import Plan

RANDOM = "ctx.note(str(random.random()))"


def python(*arguments, cwd):
    return subprocess.run(
        [sys.executable, *arguments], cwd=cwd, capture_output=True, text=True, check=False
    )


def test_a_sound_game_passes_every_check():
    lines = succeed("check", harbour.__file__, "--runs", 2).out.splitlines()
    assert {line.split()[0] for line in lines[:-1]} == {"ok"}
    assert lines[-1] == f"harbour passes {len(lines) - 1} checks."


def test_a_failure_has_its_cause_its_seed_and_a_command(market):
    path = market(RANDOM)
    with pytest.raises(ConformanceError) as failure:
        check_game(ec.load_game(plugins=[path]), seed=40, only="chance")
    assert "random module" in str(failure.value)
    assert str(failure.value).endswith(
        f"Seed 40. To reproduce:\n    eventcore check market --plugin {path} "
        "--only chance --turns 4 --runs 1 --seed 40"
    )


def test_the_command_names_the_files_that_a_game_was_read_from(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "weather.csv").write_text("1d6,Event\n1-3,Rain\n4-6,Sun\n")
    command = Plan(ec.load_game(plugins=["weather.csv"])).failure("play", 0, "").command
    assert command.startswith("eventcore check weather --plugin weather.csv --only play")
    succeed(*command.split()[1:])


def test_the_games_are_played_on_the_given_position(market, tmp_path):
    path, position = market('assert "Zed" not in ctx.world.traders()'), tmp_path / "zed.json"
    position.write_text('{"purses": {"Zed": 1}}')
    succeed("check", path, "--only", "play")
    result = run("check", path, "--only", "play", "--world", position)
    assert result.status == 1
    assert f"--world {position}" in result.out


def test_what_a_plugin_prints_or_raises_stays_text(market):
    path = market(r'print("noise"); raise ValueError("\x1b[2J")')
    out = run("check", path, "--only", "play").out
    assert r"ValueError: \x1b[2J" in out
    assert "\x1b" not in out
    assert not out.startswith("noise")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("--only", "safes"), "Did you mean 'saves'"),
        (("--excuse", "windfal"), "Did you mean 'windfall'"),
        (("--runs", 0), "runs is a whole number from 1"),
        (("--turns", 10**9), "turns is a whole number from 1 to 10,000"),
        (("--seed", -1), "seed is a whole number"),
        (("--time-limit", "nan"), "time limit"),
        (("--host", "a.py:B", "--world", "b.json"), "not both"),
    ],
)
def test_bad_arguments(arguments, cause):
    assert cause in fail("check", harbour.__file__, *arguments)


def test_games_that_the_suite_cannot_play_are_refused(plugin, game):
    with pytest.raises(ec.InputError, match="no reference world to play"):
        check_game(ec.load_game(plugins=[plugin(ec.GameInfo("toy", world=harbour.World))]))
    with pytest.raises(ec.InputError, match="must be in a file"):
        check_game(ec.load_game(plugins=[plugin()]))
    with pytest.raises(ec.InputError, match="function or class that makes one"):
        check_game(game, world=object())


CHECKS_ITSELF = """
import sys
sys.modules["pytest"] = None
from eventcore.testing import check_game
if {guard}:
    check_game(ec.load_game(plugins=[sys.modules[__name__]]), only="play")
"""


def test_a_script_checks_itself_without_pytest(market, tmp_path):
    path = market()
    source = path.read_text()
    path.write_text(source + CHECKS_ITSELF.format(guard='__name__ == "__main__"'))
    assert python(path, cwd=tmp_path).returncode == 0
    path.write_text(source + CHECKS_ITSELF.format(guard=True))
    assert 'Put that under if __name__ == "__main__"' in python(path, cwd=tmp_path).stderr


TESTS = """
import eventcore
from eventcore.testing import Scenario

GAME = eventcore.load_game(plugins=["market.py"])

def test_conformance(conformance):
    conformance(GAME, only=["saves"])

def test_scenario():
    game = Scenario(GAME)
    game.roll_on("news", rolls=[6])
    assert game.effects
"""


def test_the_pytest_plugin(market, tmp_path):
    market(RANDOM)
    (tmp_path / "test_market.py").write_text(TESTS)
    out = python("-m", "pytest", "-v", "--eventcore-seed=12", cwd=tmp_path).stdout
    for line in ("[play] PASSED", "[chance] FAILED", "[saves] SKIPPED", "--seed 12"):
        assert line in out
    assert "News: 1d6 = 6" in out.partition("- Scenario log -")[2]
