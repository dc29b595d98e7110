from pathlib import Path

import pytest

import eventcore
from eventcore.testing import Scenario
from eventcore_global40 import Position

REAL_FILE = Path(__file__).parents[3] / "../shared/data/triplea/ww2global40_2nd_edition.xml"


@pytest.fixture(scope="session")
def global40():
    return eventcore.load_game("global40")


@pytest.fixture
def game(global40):
    """The events phase of round 1, on the 1940 position, with nothing rolled yet."""
    return Scenario(global40, phase="events")


@pytest.fixture
def mid_war():
    """A position in which every event can happen."""
    [position] = Position.variants()
    return position


@pytest.fixture
def war(global40, mid_war):
    """Like `game`, in the middle of the war."""
    return Scenario(global40, mid_war, phase="events")


@pytest.fixture(scope="session")
def real_file():
    if not REAL_FILE.exists():
        pytest.skip("TripleA's Global 1940 file has no licence, so the project does not ship it")
    return REAL_FILE
