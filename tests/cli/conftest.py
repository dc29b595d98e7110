import pytest

import harbour


@pytest.fixture
def toy():
    return harbour.__file__


@pytest.fixture
def save(tmp_path):
    return tmp_path / "game.json"
