"""Errors at the command line say what to type, not which Python function to call."""

import pytest

from commands import fail, succeed

GAME = """
from typing import Protocol
import attrs
import eventcore as ec

class World(Protocol):
    def depth(self) -> int: ...

@attrs.frozen
class Flood(ec.Effect): ...

@attrs.define
class Dyke(ec.ReferenceWorld):
    def depth(self): return 1
    def apply(self, effect): raise ValueError("it is dry")

@ec.event
class Rain(ec.Event):
    def happen(self, ctx): ctx.emit(Flood())

@ec.hookimpl
def eventcore_games(): return ec.GameInfo("dyke", world=World, reference_world=Dyke)

@ec.hookimpl
def eventcore_tables(): return ec.Table("sky", "1d1", {1: Rain})
"""


def test_the_advice_for_a_failing_effect_works(tmp_path, save):
    (game := tmp_path / "dyke.py").write_text(GAME)
    assert "The ruling drop-failure gets past it" in fail("play", game, "--save", save)
    assert "with --plugin FILE" in fail("resume", save)
    assert "it is dry" in fail("resume", save, "--plugin", game)
    succeed("rule", save, "--plugin", game, "--why", "A bug", "drop-failure")
    succeed("resume", save, "--plugin", game, "--turns", 0)
    assert "could not carry out" in succeed("view", save, "--plugin", game).out


def test_the_advice_for_a_game_without_a_demo_position_works(tmp_path):
    (game := tmp_path / "dyke.py").write_text(GAME.replace(", reference_world=Dyke", ""))
    for command in ("play", "roll"):
        assert "`eventcore play --world ask`" in fail(command, game)
    succeed("play", game, "--world", "ask", "--turns", 1)


@pytest.mark.parametrize("command", ["simulate", "odds"])
def test_a_command_that_cannot_ask_the_table_does_not_advise_it(tmp_path, command):
    (game := tmp_path / "dyke.py").write_text(GAME)
    (host := tmp_path / "bare_board.py").write_text("class Bare:\n    def apply(self, effect): ...")
    assert fail(command, game, "--host", f"{host}:Bare").endswith("depth. Add what it lacks.\n")


def test_the_advice_for_an_event_that_has_changed_works(tmp_path, save):
    asks = GAME.replace("ctx.emit(Flood())", "ctx.roll('1d6'); ctx.ask('Ada', 'Go?', ['a', 'b'])")
    (game := tmp_path / "dyke.py").write_text(asks)
    succeed("play", game, "--save", save)
    game.write_text(asks.replace("1d6", "1d8"))
    resume = ("resume", save, "--plugin", game)
    assert "at a terminal or with --auto" in fail(*resume, "--answer", "1=a")
    assert "starts over" in succeed(*resume, "--auto").out


def test_a_save_is_not_taken_for_a_position_nor_an_empty_name_for_a_folder(toy, save):
    succeed("play", toy, "--turns", 0, "--save", save)
    assert "it is a save, not a position" in fail("play", toy, "--world", save)
    assert "Cannot read ''" in fail("play", toy, "--world", "")
    assert "name of a plugin file is empty" in fail("play", toy, "--plugin", "")
