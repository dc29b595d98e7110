import json
import os
import re
import signal
import socket
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pexpect
import pytest

import eventcore as ec
import harbour
from commands import EVENTCORE, fail, succeed
from eventcore.analysis import _executors, simulate
from terminal import hear_ctrl_c

HARBOUR = harbour.__file__


def on_a_terminal(*arguments):
    environment = {**os.environ, "TERM": "xterm", "PYTHONUTF8": "1"}
    words = [*EVENTCORE[1:], *map(str, arguments)]
    return pexpect.spawn(
        EVENTCORE[0], words, env=environment, encoding="utf-8", timeout=120, preexec_fn=hear_ctrl_c
    )


def test_odds_of_tables_and_decks_as_json():
    data = succeed("odds", HARBOUR, "--json").json
    [table], [deck] = data["tables"], data["decks"]
    assert table["id"] == "news"
    assert table["outcomes"][0] == {"event": "windfall", "table": None, "probability": "1/4"}
    assert table["outcomes"][-1] == {"event": None, "table": None, "probability": "1/4"}
    assert [it["probability"] for it in deck["outcomes"]] == ["3/7", "2/7", "2/7"]


@pytest.mark.posix
def test_odds_have_bars_on_a_terminal_only():
    assert re.search(r"\n +1/4 +25.00% +Windfall", succeed("odds", HARBOUR).out)
    screen = on_a_terminal("odds", HARBOUR).read()
    assert re.search(r"1/4 +25.00% +█{16} +Windfall", screen)
    assert re.search(r"1/8 +12.50% +█{8} +Offer", screen)


def test_odds_of_an_event_in_a_given_position(tmp_path):
    (tmp_path / "world.json").write_text('{"purses": {"Bo": 0}}')
    arguments = ["Windfall", "--world", tmp_path / "world.json", "--option", "double=on"]
    data = succeed("odds", HARBOUR, *arguments, "--json").json
    assert data["unexplored"] == "0/1"
    assert data["outcomes"][0] == {"lines": ["Bo gets 2 coins."], "probability": "1/6"}
    assert data["gains"] == [{"player": "Bo", "measure": "coins", "expected": "7/1"}]


def test_odds_say_how_decisions_are_answered_and_what_is_left_out():
    arguments = ("odds", HARBOUR, "auction", "--budget", 900)
    text, data = succeed(*arguments).out, succeed(*arguments, "--json").json
    assert "every option counts as equally likely" in text
    assert f"{float(Fraction(data['unexplored'])):.2%}" in re.search("Unexplored.*", text)[0]
    assert "and 6 more" in succeed("odds", HARBOUR, "windfall").out
    assert succeed("odds", HARBOUR, "windfall", "--all").out.count(" gets ") == 18


def test_a_game_without_a_demo_world_has_odds_for_its_tables(tmp_path):
    with open(HARBOUR, encoding="utf-8") as file:
        (tmp_path / "bare.py").write_text(file.read().replace("reference_world=Harbour,", ""))
    assert "Windfall" in succeed("odds", tmp_path / "bare.py").out
    assert "--host" in fail("odds", tmp_path / "bare.py", "windfall")


@pytest.mark.parametrize(
    "command", [["odds"], ["odds", "odd"], ["simulate", "--runs=9", "--seed=1"]]
)
@pytest.mark.posix
def test_a_plugins_text_stays_text_in_a_pipe_and_on_a_terminal(hostile, command):
    text = succeed(command[0], hostile, *command[1:]).out
    assert "\x1b" not in text
    assert "[red]\\x1b[2J" in text
    screen = on_a_terminal(command[0], hostile, *command[1:]).read()
    assert "\x1b[2J" not in screen
    assert screen.count("[red]") == text.count("[red]")


def test_jobs_do_not_change_the_output(tmp_path):
    (tmp_path / "world.json").write_text('{"purses": {"Ada": 1, "Bo": 90, "Cy": 5}}')
    arguments = ("--runs", 50, "--seed", 0, "--world", tmp_path / "world.json", "--json")
    alone = succeed("simulate", HARBOUR, *arguments)
    assert (alone.json["runs"], alone.json["turns"], alone.json["seed"]) == (50, 10, "0")
    # In its own process: this one has pytest's threads, and Python warns of a fork beside them.
    command = [*EVENTCORE, "simulate", HARBOUR, *map(str, arguments), "--jobs", "3"]
    shared = subprocess.run(command, capture_output=True, text=True, check=True)
    assert (shared.stdout, shared.stderr) == (alone.out, "")


SLOW_PLUGIN = """
import pathlib, time
import eventcore as ec
time.sleep(0.05)
STORMS = int(pathlib.Path(__file__).with_suffix(".txt").read_text())
@ec.hookimpl
def eventcore_tables():
    return ec.Table("sky", weights={ec.Text("Storm"): STORMS, None: 5})
"""


def test_a_dask_cluster_plays_exactly_the_callers_rules(tmp_path):
    from distributed import LocalCluster

    file = tmp_path / "harbour.py"
    file.write_text(source := Path(HARBOUR).read_text("utf-8"), "utf-8")
    arguments = (
        "simulate",
        file,
        "--runs=50",
        "--seed=0",
        "--option=double=on",
        "--compare",
        "--json",
    )
    with LocalCluster(
        n_workers=2,
        threads_per_worker=2,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
        local_directory=tmp_path,
    ) as cluster:
        spread = succeed(*arguments, "--scheduler", cluster.scheduler_address)
        assert cluster.scheduler.n_tasks > 1
        assert spread.out == succeed(*arguments).out

        file.write_text(source.replace('roll("1d6"', 'roll("1d4"'), "utf-8")
        loaded = ec.load_game(plugins=[file])
        file.write_text(source.replace('roll("1d6"', 'roll("1d8"'), "utf-8")
        edited = succeed(*arguments, "--scheduler", cluster.scheduler_address)
        assert spread.out != edited.out == succeed(*arguments).out
        # The workers can read only the edited file, which is not the caller's game.
        with cluster.get_client() as client, pytest.raises(ec.PluginError, match="harbour"):
            simulate(loaded, runs=5, executor=client.get_executor(pure=False))

        # A worker's second thread must wait while the first one imports the plugin.
        sky = tmp_path / "sky.py"
        sky.write_text(SLOW_PLUGIN, "utf-8")
        sky.with_suffix(".txt").write_text("1", "utf-8")
        arguments = ("simulate", sky, "--runs=9", "--seed=0")
        remote = ("--scheduler", cluster.scheduler_address)
        assert succeed(*arguments, *remote).out == succeed(*arguments).out

        # The same source now gives other rows. A worker that has the old ones must refuse.
        sky.with_suffix(".txt").write_text("2", "utf-8")
        game = ec.load_game(plugins=[sky])
        sky.with_suffix(".txt").write_text("1", "utf-8")
        with cluster.get_client() as client, pytest.raises(ec.PluginError, match="rows or cards"):
            simulate(game, runs=5, executor=client.get_executor(pure=False))


def test_a_dask_scheduler_that_does_not_answer_is_named(monkeypatch):
    monkeypatch.setattr(_executors, "_CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        assert address in fail("simulate", HARBOUR, "--scheduler", address)


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.posix
def test_ctrl_c_at_the_progress_bar_gives_the_runs_so_far(jobs):
    child = on_a_terminal("simulate", HARBOUR, "--runs", 10**9, "--jobs", jobs, "--json")
    child.expect(r"[1-9]\d*/1000000000")
    os.killpg(child.pid, signal.SIGINT)
    screen = child.read()
    assert child.wait() == 130
    assert "Traceback" not in screen
    report, _ = json.JSONDecoder().raw_decode(screen[screen.index("{") :])
    assert f"stopped after {report['runs']:,} of" in screen


def test_html_is_written_beside_the_usual_output(tmp_path):
    result = succeed("simulate", HARBOUR, "--runs", 5, "--seed", 1, "--html", tmp_path / "r.html")
    assert "5 runs of 10 turns, seed 1." in result.out
    assert "5 runs of 10 turns, seed 1." in (tmp_path / "r.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("module", "flag", "extra"),
    [("matplotlib", "--html", "plots"), ("distributed", "--scheduler", "dask")],
)
def test_a_missing_extra_is_named_before_any_run(monkeypatch, tmp_path, module, flag, extra):
    monkeypatch.setitem(sys.modules, module, None)
    message = fail("simulate", HARBOUR, "--runs", 10**9, flag, tmp_path / "unused")
    assert f'pip install ".[{extra}]"' in message
    assert not [*tmp_path.iterdir()]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["odds", "windfal"], "Did you mean 'windfall'"),
        (["odds", "--budget=0"], "--budget"),
        (["odds", "--world=missing.json"], "missing.json"),
        (["simulate", "--runs=0"], "--runs"),
        (["simulate", "--jobs=100000"], "--jobs"),
        (["simulate", "--jobs=2", "--scheduler=x"], "not both"),
        (["simulate", "--scheduler= "], "empty"),
        (["simulate", "--runs=1000000000", "--html=."], "it is a folder"),
        (["simulate", "--runs=1000000000", "--html=no/such/page.html"], "no folder"),
    ],
)
def test_bad_input_gets_one_line(arguments, cause):
    assert cause in fail(arguments[0], HARBOUR, *arguments[1:])


def test_odds_give_overall_chances_through_sub_tables(tmp_path):
    (tmp_path / "sea.py").write_text(
        "from eventcore import *\n"
        "@hookimpl\n"
        "def eventcore_tables(): return [\n"
        "    Table('sea', '1d6', {1: RollOn('deep'), (2, 6): [Text('Fog'), Text('Ice')]}),\n"
        "    Table('deep', weights={Text('Kraken'): 1, None: 5})]\n"
    )
    assert re.search(
        r"overall chance\n(.*\n)* +1/36 +2.78% +Kraken", succeed("odds", tmp_path / "sea.py").out
    )
    sea = succeed("odds", tmp_path / "sea.py", "--json").json["tables"][0]
    assert {"event": "kraken", "probability": "1/36"} in sea["overall"]
    assert [it["event"] for it in sea["outcomes"][1]["results"]] == ["fog", "ice"]


def test_estimates_are_marked():
    arguments = ("odds", HARBOUR, "auction", "--budget", 900)
    assert re.search(r"~[\d.]+% +\([\d.]+ to [\d.]+\)", succeed(*arguments).out)
    [gain, *_] = succeed(*arguments, "--json").json["estimates"]["gains"]
    assert gain["expected"]["low"] < gain["expected"]["value"] < gain["expected"]["high"]
