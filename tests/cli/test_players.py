"""`--players`, and the commands that then know those players."""

import pytest

import harbour
import tavern
from commands import fail, succeed
from terminal import Terminal


@pytest.fixture
def save(tmp_path):
    path, names = tmp_path / "game.json", 'Alice; Bo, "Smith, Jr."'
    arguments = ("--players", names, "--auto", "--rolls=3", "--save", path)
    printed = succeed("play", tavern.__file__, *arguments).out
    assert "ducats: Alice 0, Bo 0, Smith, Jr. 0" in printed, "The totals tell no secret either."
    return path, "--plugin", tavern.__file__


def test_each_seated_player_has_a_view(save):
    assert "Bo is slipped 73 ducats." in succeed("view", *save, "alice").out
    assert "slipped" not in succeed("view", *save, "smith jr").out
    assert succeed("view", *save, "--json").json["players"] == ["Alice", "Bo", "Smith, Jr."]
    assert "Alice" in fail("view", *save, "Cy")


def test_a_ruling_takes_their_names_in_any_spelling(save):
    succeed("rule", *save, "--why", "A gift", "emit", "tip ALICE 5", "secret-to=alice")
    assert "Alice is slipped 5 ducats." in succeed("view", *save, "Alice").out
    assert "5 ducats" not in succeed("view", *save, "Bo").out
    assert "Alice" in fail("rule", *save, "--why", "A hint", "note", "psst", "secret-to=Cy")


def test_the_prompt_offers_only_them():
    terminal = Terminal("play", harbour.__file__, "--players", "Cy,Ada", "--dice=physical")
    screen = terminal.type("rule note psst secret-to=bo", "A hint")
    assert "Choose from: Ada, Cy." in screen
    terminal.type("quit")


def test_names_that_cannot_be_seated_are_refused():
    assert "Ada" in fail("play", harbour.__file__, "--players", "Alice")
    assert "taken" in fail("roll", harbour.__file__, "news", "--players", "Ada,ada")
    assert "list" in fail("simulate", harbour.__file__, "--players", ",")
    assert "--players" in fail("play", tavern.__file__)
