"""The manual's host, and the helpers that hosts call."""

import runpy
from pathlib import Path

import pytest

from eventcore import EventcoreError, InputError
from eventcore.testing import Scenario, check_world
from eventcore_america_deck import Position, conflict_sides, empire_of

EXAMPLE = Path(__file__).parents[3] / "docs" / "examples" / "host_america_deck.py"


def test_the_example_host_fits_the_game():
    example = runpy.run_path(str(EXAMPLE))
    assert any(record.kind == "decision" for record in example["session"].log)
    check_world("america_deck", example["Board"])


def test_an_empire_is_listed_from_its_capital_and_a_colony_has_none():
    demo = Scenario("america_deck")
    assert list(empire_of(demo, "reedmarsh").items()) == [("Midvale", 2), ("Reedmarsh", 1)]
    assert empire_of(demo, "Redcliff") == {"Redcliff": 2}
    assert empire_of(demo, "Tidemark") == {}


def test_helpers_name_what_they_do_not_know():
    demo = Scenario("america_deck")
    with pytest.raises(InputError, match="Did you mean 'Midvale'"):
        empire_of(demo, "Midval")
    with pytest.raises(InputError, match="Unknown symbol 'star'"):
        conflict_sides(demo, "Midvale", "star")


@pytest.mark.parametrize(
    ("question", "slip", "card", "message"),
    [
        ("open_orders", ["x"], "dispute", "open order of A: 'x'"),
        ("linked_orders", ["x"], "peace-circle", "linked order of A: 'x'"),
        ("neighbour_at", "X", "peace-circle", "circle neighbour of A: 'X'"),
        ("neighbour_at", None, "peace-circle", "circle neighbour of A: None"),
        ("neighbour_at", "X", "conflict-circle", "circle neighbour of A: 'X'"),
        ("neighbours", ["B", "X"], "conflict-circle", "region next to A: 'X'"),
        ("overlord", "X", "conflict-circle", "capital over A: 'X'"),
        ("regions_on_act", ["X"], "liberty", "region on the Salt Act: 'X'"),
        ("coast", ["X"], "foreign-invasion", "region on the west coast: 'X'"),
    ],
)
def test_a_name_that_is_not_on_the_map_is_refused_before_anything_changes(
    board, monkeypatch, question, slip, card, message
):
    game = board("AB", "Aw-Bw", A={"closed": "w"})
    monkeypatch.setattr(Position, "latest_act", lambda *_: "Salt Act")
    monkeypatch.setattr(Position, question, lambda *_: slip)
    before = game.world.copy()
    with pytest.raises(EventcoreError, match=f"Unknown {message}"):
        game.play(card, "A", rolls=[2] * (question == "coast"))
    assert game.world == before

    monkeypatch.undo()
    game.session.proceed()
    game.world.check()
