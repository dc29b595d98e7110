"""The saves that `eventcore check --record` wrote at each release."""

from pathlib import Path

from eventcore.testing import check_saves


def test_they_load_verify_and_play_on():
    check_saves("eu_period6", Path(__file__).with_name("saves"))
