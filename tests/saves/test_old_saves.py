"""Saves that users hold. Every later version must load these files and play on."""

import json
import shutil
from pathlib import Path

import pytest

import eventcore as ec
from commands import succeed

SAVES = sorted(Path(__file__).parent.glob("*/*.json"))


def name(path):
    return f"{path.parent.name}/{path.stem}"


def test_every_game_has_a_save_between_turns_and_one_at_a_decision():
    saves = [json.loads(path.read_text()) for path in SAVES]
    games = [game["name"] for game in succeed("games", "--json").json["games"]]
    found = {(save["game"], save["state"]["waiting"] is not None) for save in saves}
    assert found == {(game, waiting) for game in games for waiting in (False, True)}


@pytest.mark.parametrize("path", SAVES, ids=name)
def test_it_loads_whole_and_plays_on(path):
    stored = json.loads(path.read_text())
    session = ec.Session.loads(path.read_text(), decider=ec.random_decider(1))
    assert [it.kind for it in session.log] == [it["kind"] for it in stored["log"]]
    assert len(session.in_force(ec.Lasting)) == len(stored["state"]["ledger"])
    waiting = stored["state"]["waiting"] or {"pending": []}
    assert [it.prompt for it in session.pending] == [it["prompt"] for it in waiting["pending"]]
    for _ in range(6):
        session.play_turn()
    assert session.turn == stored["state"]["now"]["turn"] + 6


@pytest.mark.parametrize("path", SAVES, ids=name)
def test_its_dice_are_still_proved_after_playing_on(path, tmp_path):
    save = shutil.copy(path, tmp_path)
    succeed("resume", save, "--auto", "--turns", 2)
    succeed("verify", save, "--commitment", json.loads(path.read_text())["commitment"])
