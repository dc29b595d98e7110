"""The manual's host, and the helpers that hosts call."""

import runpy
from pathlib import Path

import pytest

from eventcore import InputError
from eventcore.testing import Scenario, check_world
from eventcore_america_deck import conflict_sides, empire_of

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
