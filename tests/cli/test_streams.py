"""A standard stream that is closed or full is named as the cause, and costs no game."""

import json
import subprocess

import pytest

from commands import EVENTCORE, succeed

TALKER = """
import warnings
import eventcore as ec

@ec.event
class Speech(ec.Event):
    '''It is long.'''

    def happen(self, ctx):
        warnings.warn("the speech\\nis long")
        print("word " * 5000, flush=True)

@ec.hookimpl
def eventcore_tables():
    return ec.Table("day", "1d2", {(1, 2): Speech})
"""


pytestmark = pytest.mark.posix


@pytest.fixture
def talker(tmp_path):
    (tmp_path / "talker.py").write_text(TALKER)
    return tmp_path / "talker.py"


def shell(redirection, *arguments):
    command = ["sh", "-c", f'exec "$@" {redirection}', "sh", *EVENTCORE, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=False)


@pytest.mark.parametrize("redirection", [">/dev/full", ">&-"])
@pytest.mark.parametrize("command", [["odds", "speech"], ["show", "--json"]], ids=str)
def test_a_failing_standard_output_is_not_the_plugins_fault(talker, redirection, command):
    result = shell(redirection, command[0], talker, *command[1:])
    assert result.returncode == 1
    assert result.stderr.splitlines()[-1].startswith("eventcore: Cannot write to standard output")
    assert "Traceback" not in result.stderr


@pytest.mark.parametrize("redirection", ["2>/dev/full", "2>&-", "<&-"])
def test_data_and_the_save_survive_the_loss_of_the_other_streams(talker, save, redirection):
    result = shell(redirection, "play", talker, "--turns", 2, "--json", "--save", save)
    assert result.returncode == 0
    kinds = [json.loads(line)["kind"] for line in result.stdout.splitlines()]
    assert kinds.count("event") == 2
    succeed("verify", save)


def test_a_closed_standard_error_does_not_change_the_exit_status(talker):
    talker.write_text(f"print('Hello'){TALKER}")
    result = shell("2>&-", "show", talker)
    assert (result.returncode, "Speech" in result.stdout) == (0, True)


def test_a_closed_standard_input_ends_a_question(toy, save):
    result = shell("<&-", "play", toy, "--world", "ask", "--save", save)
    assert (result.returncode, result.stderr) == (0, "")
    assert "The game is saved" in result.stdout


def test_a_warning_is_one_plain_line(talker):
    result = shell("", "play", talker, "--turns", 3)
    assert result.stderr == "eventcore: warning: the speech\\nis long\n"
