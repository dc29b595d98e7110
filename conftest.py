import os

import pytest


def pytest_runtest_setup(item):
    if os.name == "nt" and item.get_closest_marker("posix"):
        pytest.skip("Windows lacks what this test needs.")
