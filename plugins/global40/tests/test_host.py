"""The host in the manual, which has a board of its own."""

import runpy
from pathlib import Path

import pytest

from eventcore import Session, random_decider

EXAMPLE = Path(__file__).parents[3] / "docs/examples/host_global40.py"


@pytest.fixture(scope="module")
def host():
    return runpy.run_path(str(EXAMPLE))


def test_a_round_on_the_hosts_own_board(global40, host):
    board = host["new_board"]()
    session = Session(global40, world=board, rolls=[12, 10], decider=random_decider(0))
    host["play_round"](session, board)
    # Germany buys 3 at 2 IPC out of 7, and takes Eastern Poland. The USSR is sent 10.
    assert board.units["Germany", "Germany", "infantry"] == 3
    assert board.cash == {"Germany": 1 + 8, "USSR": 0 + 5 + 10}
    assert (session.turn, session.phase) == (2, None)


def test_a_ban_stops_the_hosts_attack(global40, host):
    board = host["new_board"]()
    host["play_round"](Session(global40, world=board, rolls=[2, 6, 7]), board)
    assert board.controller("Eastern Poland") == "USSR"
