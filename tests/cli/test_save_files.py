import errno
import json
import os
import random
import signal
import stat
import subprocess
import sys
import time

import pytest

from commands import EVENTCORE, fail, succeed
from eventcore.cli import _savefile as savefile

# On a slow disk, one command can hold a save for longer than another would wait.
PATIENT = [
    sys.executable,
    "-c",
    "from eventcore.cli import main, _savefile; _savefile.LOCK_WAIT_SECONDS = 300; main()",
]


def turn_of(save):
    return json.loads(save.read_text())["state"]["now"]["turn"]


def records_in(save):
    return len(json.loads(save.read_text())["log"])


@pytest.mark.parametrize("game", ["eia", "global40", "america_deck", "eu_period6"])
def test_a_resumed_game_equals_an_unbroken_one(game, tmp_path, save):
    play = ("play", game, "--seed", 4, "--json")
    whole = succeed(*play, "--turns", 12, "--auto", "--save", tmp_path / "whole.json").lines
    lines = succeed(*play, "--turns", 7, "--save", save).lines
    lines += succeed("resume", save, "--turns", 13 - turn_of(save), "--auto", "--json").lines
    assert lines == whole
    assert save.read_text() == (tmp_path / "whole.json").read_text()


def test_without_a_terminal_play_stops_at_a_decision_and_says_how_to_go_on(toy, save):
    out = succeed("play", toy, "--seed", 1, "--rolls", "4,7", "--save", save).out
    assert f"eventcore resume {save} --plugin {toy}" in out
    before = save.read_text()
    assert "Only Bo" in fail("resume", save, "--plugin", toy, "--answer", "1=2", "--answer", "2=11")
    assert save.read_text() == before
    answers = [word for n in (1, 2, 3) for word in ("--answer", f"{n}={n}")]
    assert "Cy gets 4 coins" in succeed("resume", save, "--plugin", toy, *answers).out
    assert turn_of(save) == 2


def test_a_view_shows_one_players_side(toy, save):
    succeed("play", toy, "--seed", "kept-secret", "--rolls", 4, "--save", save)
    view = succeed("view", save, "bo", "--plugin", toy, "--json")
    assert [it["player"] for it in view.json["pending"]] == ["Bo"]
    text = succeed("view", save, "bo", "--plugin", toy).out
    assert "waits for Bo" in text
    assert "kept-secret" not in text + view.out


def test_words_are_added_between_the_commitment_and_play(toy, save):
    out = succeed("play", toy, "--turns", 0, "--save", save).out
    succeed("resume", save, "--plugin", toy, "--word", "ada=kraken")
    data = json.loads(save.read_text())
    assert data["commitment"] in out
    assert (data["dice"]["words"], turn_of(save)) == (["kraken"], 1)


def test_play_overwrites_only_with_force(toy, save):
    save.write_text("my game")
    assert "--force" in fail("play", toy, "--auto", "--save", save)
    assert "cannot show" in fail("play", toy, "--rolls", 9, "--save", save, "--force")
    assert save.read_text() == "my game"
    succeed("play", toy, "--auto", "--turns", 2, "--save", save, "--force")
    assert turn_of(save) == 3


@pytest.mark.posix
def test_a_new_save_is_private_and_a_link_stays_a_link(toy, save, tmp_path):
    succeed("play", toy, "--auto", "--turns", 1, "--save", save)
    assert stat.S_IMODE(save.stat().st_mode) == 0o600
    save.chmod(0o640)
    (link := tmp_path / "link.json").symlink_to(save)
    succeed("resume", link, "--plugin", toy, "--auto")
    assert (link.is_symlink(), turn_of(save), stat.S_IMODE(save.stat().st_mode)) == (True, 3, 0o640)


def test_a_full_disk_leaves_the_last_good_save(toy, save, monkeypatch):
    succeed("play", toy, "--auto", "--turns", 2, "--save", save)
    before = save.read_text()

    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", full)
    assert "No space left" in fail("resume", save, "--plugin", toy, "--auto")
    assert save.read_text() == before
    assert list(save.parent.glob(".*.tmp")) == []


def test_two_resumes_lose_no_turns(toy, save):
    succeed("play", toy, "--auto", "--turns", 0, "--save", save)
    command = [*PATIENT, "resume", save, "--plugin", toy, "--auto", "--turns", "40"]
    children = [subprocess.Popen(command, stdout=subprocess.DEVNULL) for _ in range(2)]
    assert [child.wait() for child in children] == [0, 0]
    assert turn_of(save) == 81


def test_a_save_in_use_is_refused(toy, save, monkeypatch):
    succeed("play", toy, "--auto", "--turns", 1, "--save", save)
    monkeypatch.setattr(savefile, "LOCK_WAIT_SECONDS", 0)
    with savefile.SaveFile(str(save)).locked():
        assert "in use" in fail("resume", save, "--plugin", toy)


def test_fifty_kills_lose_nothing(save, tmp_path):
    chance = random.Random(8)
    succeed("play", "eia", "--seed", 8, "--turns", 0, "--save", save)
    command = [*EVENTCORE, "resume", save, "--auto", "--turns", "100000", "--json"]
    for _ in range(50):
        before = records_in(save)
        # A small pipe keeps the game from running far ahead while this process waits for a core.
        with subprocess.Popen(command, stdout=subprocess.PIPE, pipesize=4096) as child:
            child.stdout.readline()  # It is playing and saving now.
            time.sleep(chance.uniform(0, 0.008))
            child.kill()
            printed = 1 + len(child.stdout.readlines())
        assert child.returncode == (1 if os.name == "nt" else -signal.SIGKILL)
        # However far it got, every record that it printed is in the save.
        assert records_in(save) >= before + printed
        succeed("resume", save, "--turns", 0, "--json")
    succeed("resume", save, "--turns", 3, "--auto")
    whole, turns = tmp_path / "whole.json", turn_of(save) - 1
    succeed("play", "eia", "--seed", 8, "--turns", turns, "--auto", "--save", whole)
    assert save.read_text() == whole.read_text()


def test_a_save_that_another_program_holds_for_a_moment_is_written(toy, save, monkeypatch):
    refusals, replace = [PermissionError(13, "Access denied")] * 3, os.replace

    def as_on_windows(new, old):
        if refusals:
            raise refusals.pop()
        replace(new, old)

    monkeypatch.setattr("eventcore.cli._files._PAUSES", [0] * 3)
    monkeypatch.setattr(os, "replace", as_on_windows)
    succeed("play", toy, "--seed", 1, "--auto", "--turns", 2, "--save", save)
    assert (refusals, turn_of(save)) == ([], 3)


def test_the_printed_command_goes_on_in_this_systems_shell(tmp_path):
    save = tmp_path / "a b & 'c'.json"
    command = [*EVENTCORE, "play", "eia", "--seed", "1", "--turns", "30", "--save", save]
    said = subprocess.run(command, input="", capture_output=True, text=True, check=False).stdout
    hint, before = said.partition("To go on: ")[2].splitlines()[0], turn_of(save)
    subprocess.run(
        f'"{sys.executable}" -m {hint} --auto --turns 1', shell=True, check=True, input=b""
    )
    assert turn_of(save) > before


def test_a_wrong_roll_in_a_save_can_be_replaced(toy, save):
    assert "cannot show 99" in fail("play", toy, "--rolls", "7,99", "--save", save)
    assert "1d8 = 8" in succeed("resume", save, "--plugin", toy, "--rolls", 8).out


def test_automatic_play_writes_in_proportion_to_the_game(toy, save, monkeypatch):
    written, replace = [], os.replace
    monkeypatch.setattr(
        os, "replace", lambda new, old: (written.append(new.stat().st_size), replace(new, old))
    )
    succeed("play", toy, "--seed", 1, "--auto", "--turns", 300, "--save", save)
    assert turn_of(save) == 301
    assert sum(written) < 4 * save.stat().st_size


def test_an_error_keeps_the_turns_before_it(toy, save):
    fail("play", toy, "--rolls", "7,7,7,99", "--save", save)
    assert turn_of(save) == 4


def test_a_read_only_save_is_not_replaced(toy, save):
    succeed("play", toy, "--turns", 0, "--save", save)
    save.chmod(0o400)
    assert "read-only" in fail("resume", save, "--plugin", toy, "--auto")
    assert turn_of(save) == 1
