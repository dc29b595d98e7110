"""Foreign Invasion. The first roll is the storm die, and then each target has one."""

import pytest

from eventcore_america_deck.pieces import Pieces

ALL_SEAS, WEST, EAST, SOUTH, CALM = 1, 2, 3, 4, 5
CARD = "foreign-invasion"


@pytest.mark.parametrize(
    ("face", "targets"), [(1, "ABCD"), (2, "A"), (3, "BD"), (4, "CD"), (5, "E"), (6, "E")]
)
def test_the_storm_die_names_the_coast_and_a_calm_the_back(board, face, targets):
    coasts = {"A": "west", "B": "east", "C": "south", "D": "east south", "E": "", "F": ""}
    game = board("", **{name: {"coasts": seas} for name, seas in coasts.items()})
    game.play(CARD, "E", rolls=[face] + [4] * len(targets))
    assert game.strengths() == {name: 2 if name in targets else 0 for name in coasts}
    assert game.world.storm == ()


def test_a_sea_without_a_coast_brings_no_invaders(board):
    game = board("AB")
    game.play(CARD, "A", rolls=[WEST])
    assert game.effects == []
    assert "no region has such a coast" in game.text


@pytest.mark.parametrize(("die", "strength"), [(3, 4), (4, 4), (5, 2), (6, 3)])
def test_a_region_holds_on_a_tie_or_takes_half_the_die(board, die, strength):
    game = board("AB", A={"strength": 4})
    game.play(CARD, "A", rolls=[CALM, die])
    assert (game.strengths(), game.closed()) == ({"A": strength, "B": 0}, {})


def test_the_strongest_sovereign_neighbour_beats_a_low_die_but_the_die_sets_the_strength(board):
    game = board("AB AC", A={"strength": 4}, B={"strength": 2}, C={"strength": 5})
    game.play(CARD, "A", rolls=[CALM, 1])
    assert game.strengths() == {"A": 0, "B": 2, "C": 5}
    assert "The invaders have 5: the greater of the die's 1 and the 5 of C" in game.text


def test_subjects_colonies_and_distant_regions_lend_the_invaders_nothing(board):
    game = board(
        "AB AC AD DE",
        A={"strength": 3},
        B={"strength": 9, "overlord": "D"},
        C={"unrest": 9},
        D={"strength": 3},
        E={"strength": 9},
    )
    game.play(CARD, "A", rolls=[CALM, 2])
    assert game.effects == []
    assert "fails: 3 against 3" in game.text


@pytest.mark.parametrize(
    ("target", "die", "overlords", "strength"),
    [("B", 3, {"B": "A", "C": "A"}, 1), ("B", 4, {"C": "A"}, 2), ("A", 4, {}, 2)],
)
def test_an_empire_defends_together_and_loses_what_falls(board, target, die, overlords, strength):
    subject = {"strength": 1, "overlord": "A"}
    game = board("AB AC", A={"strength": 1}, B=subject, C=subject)
    game.play(CARD, target, rolls=[CALM, die])
    assert (game.overlords(), game.strengths()[target]) == (overlords, strength)


def test_a_colony_holds_if_the_army_matches_the_die_and_the_unrest(board):
    game = board("AB", A={"unrest": 2})
    game.play(CARD, "A", rolls=[CALM, 3])
    assert (game.colonies(), game.trophies(), game.closed()) == ({"A": 0}, {"Red": 1}, {})


@pytest.mark.parametrize(("die", "strength"), [(1, 0), (5, 2), (6, 3)])
def test_a_fallen_colony_closes_its_orders_and_takes_half_the_die(board, die, strength):
    game = board("AB", A={"unrest": 2, "collectors": {"m": "Red"}}, B={"strength": 7}, militia=8)
    game.play(CARD, "A", rolls=[CALM, die])
    assert (game.strengths(), game.closed()) == ({"A": strength, "B": 7}, {"A": "wme"})
    assert (game.overlords(), game.world.holder("Commander")) == ({}, "Red")
    assert "Red takes back the collector" in game.text


def test_one_army_must_last_through_every_landing(board):
    shore = {"unrest": 0, "coasts": "east"}
    game = board("AB", A=shore, B=shore)
    game.play(CARD, "A", rolls=[EAST, 6, 5])
    assert (game.colonies(), game.world.army) == ({"A": 0}, {"Militia": Pieces(1, 0, 10)})


def test_a_colony_that_has_just_fallen_is_a_sovereign_neighbour_for_the_next_landing(board):
    shore = {"unrest": 0, "coasts": "south"}
    game = board("AB", A=shore, B=shore, militia=0)
    game.play(CARD, "A", rolls=[SOUTH, 6, 1])
    assert "The attack on the colony B is 3 (invaders 3 + unrest in B 0)." in game.text


def test_a_region_cascades_only_once_over_all_the_landings(board):
    shore = {"unrest": 0, "coasts": "west", "closed": "wme"}
    game = board("AB BC", "Ae-Bw Be-Cw", A=shore, B=shore, militia=0)
    game.play(CARD, "A", rolls=[ALL_SEAS, 1, 1])
    assert (game.colonies(), game.closed()["C"]) == ({}, "w")


def test_every_region_of_the_largest_map_can_be_invaded(board):
    game = board("", **{f"R{number}": {"coasts": "west"} for number in range(64)})
    game.play(CARD, "R0", rolls=[WEST] + [2] * 64)
    assert set(game.strengths().values()) == {1}
