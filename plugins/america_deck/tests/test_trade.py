"""Dispute, the cascade, and Peace."""

import pytest

from eventcore_america_deck.effects import CloseOrder, ReturnCollector

SHUT = {"closed": "wme"}


@pytest.mark.parametrize(
    ("region", "closed"),
    [
        ({"unrest": 0}, "w"),
        ({"unrest": 0, "closed": "w"}, "wm"),
        ({}, "e"),
        ({"closed": "e"}, "me"),
        ({"overlord": "B"}, "e"),
    ],
)
def test_a_dispute_closes_a_colony_from_the_west_and_others_from_the_east(board, region, closed):
    game = board("AB", "Am-Bm", A=region)
    game.play("dispute", "A")
    assert game.closed() == {"A": closed}


def test_only_the_closed_orders_collector_goes_home(board):
    game = board("AB", A={"collectors": {"m": "Red", "e": "Green"}})
    game.play("dispute", "A")
    assert game.effects == [ReturnCollector("A", "e", "Green"), CloseOrder("A", "e")]
    assert [game.world.collector("A", order) for order in "wme"] == [None, "Red", None]


def test_a_cascade_closes_the_linked_order_of_each_linked_neighbour(board):
    game = board("AB AC AD", "Aw-Bm Ae-Cw", A=SHUT, B={"collectors": {"m": "Blue"}})
    game.play("dispute", "A")
    assert game.closed() == {"A": "wme", "B": "m", "C": "w"}
    assert ReturnCollector("B", "m", "Blue") in game.effects


def test_past_a_closed_link_each_neighbour_closes_from_its_own_end(board):
    game = board("AB AC", "Aw-Bm Ae-Cm", A=SHUT, B={"closed": "m"}, C={"closed": "m", "unrest": 0})
    game.play("dispute", "A")
    assert game.closed() == {"A": "wme", "B": "me", "C": "wm"}


def test_two_links_across_one_border_close_one_order(board):
    game = board("AB", "Aw-Bw Ae-Bm", A=SHUT)
    game.play("dispute", "A")
    assert game.closed() == {"A": "wme", "B": "m"}


def test_a_cascade_passes_through_closed_regions_and_the_log_has_its_path(board):
    game = board("AB BC CD", "Ae-Bw Be-Cw Ce-Dw", A=SHUT, B=SHUT, C=SHUT)
    game.play("dispute", "A")
    assert game.effects == [CloseOrder("D", "w")]
    assert "Cascade A > B > C > D: w is the open order of D linked to C." in game.text


RING = ("AB BC CD DA", "Ae-Bw Be-Cw Ce-Dw De-Aw")


def test_a_cascade_round_a_closed_ring_ends_and_each_region_cascades_once(board):
    game = board(*RING, **dict.fromkeys("ABCD", SHUT))
    game.play("dispute", "A")
    assert game.effects == []
    assert [game.text.count(f"{it} has no open order") for it in "ABCD"] == [1] * 4


def test_a_region_that_both_arms_of_a_ring_reach_closes_twice(board):
    game = board(*RING, **dict.fromkeys("ABD", SHUT))
    game.play("dispute", "A")
    assert game.closed()["C"] == "we"


def test_a_region_whose_last_order_this_cascade_closed_cascades_when_reached_again(board):
    borders, links = RING
    game = board(f"{borders} CE", f"{links} Cm-Em", A=SHUT, B=SHUT, D=SHUT, C={"closed": "we"})
    game.play("dispute", "A")
    assert game.effects == [CloseOrder("C", "m"), CloseOrder("E", "m")]


def test_a_region_may_cascade_again_in_the_next_event(board):
    game = board("AB", "Aw-Bw", A=SHUT)
    game.play("dispute", "A")
    game.play("dispute", "A")
    assert game.closed()["B"] == "we"


def test_without_links_a_cascade_goes_nowhere(board):
    game = board("AB", A=SHUT)
    game.play("dispute", "A")
    assert game.effects == []
    assert "no link to cascade along" in game.text


@pytest.mark.parametrize(("symbol", "other"), [("circle", "B"), ("square", "C"), ("triangle", "D")])
def test_peace_opens_both_ends_of_the_symbols_border(board, symbol, other):
    game = board("AB AC AD", "Aw-Bm Am-Cm Ae-Dm", **dict.fromkeys("ABCD", SHUT))
    game.play(f"peace-{symbol}", "A")
    near = {"B": "me", "C": "we", "D": "wm"}[other]
    assert game.closed() == {**dict.fromkeys("BCD", "wme"), "A": near, other: "we"}
    assert game.strengths() == {**dict.fromkeys("BCD", 0), "A": 1, other: 1}


def test_peace_opens_every_link_of_the_border_and_leaves_collectors(board):
    game = board("AB", "Aw-Bw Ae-Be", A=SHUT, B={"closed": "me", "collectors": {"w": "Red"}})
    game.play("peace-circle", "A")
    assert game.closed() == {"A": "m", "B": "m"}
    assert game.world.collector("B", "w") == "Red"


@pytest.mark.parametrize("back", "AB")
def test_peace_calms_a_colony_and_strengthens_any_other_region(board, back):
    game = board("AB BC", A={"unrest": 2}, B={"strength": 1, "overlord": "C"})
    game.play("peace-circle", back)
    assert (game.colonies(), game.strengths()) == ({"A": 1}, {"B": 2, "C": 0})


def test_peace_takes_no_unrest_below_zero(board):
    game = board("AB", A={"unrest": 0}, B={"unrest": 1})
    game.play("peace-circle", "A")
    assert game.colonies() == {"A": 0, "B": 0}
    assert "No closed order is linked across that border." in game.text


def test_peace_on_an_island_strengthens_only_the_island(board):
    game = board("BC", A={"closed": "w"})
    game.play("peace-circle", "A")
    assert (game.strengths(), game.closed()) == ({"A": 1, "B": 0, "C": 0}, {"A": "w"})
