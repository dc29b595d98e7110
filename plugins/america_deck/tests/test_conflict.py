"""Conflict: the search for a foe, invasions, and attacks on and from colonies."""

import pytest

from eventcore_america_deck import conflict_sides

COLONY = {"unrest": 0}


def strong(strength, overlord=None, **more):
    return {"strength": strength, "overlord": overlord, **more}


# The search


@pytest.mark.parametrize(("symbol", "foe"), [("circle", "B"), ("square", "C"), ("triangle", "D")])
def test_the_symbol_names_the_defender(board, symbol, foe):
    game = board("AB AC AD", A=strong(1))
    game.play(f"conflict-{symbol}", "A")
    assert game.overlords() == {foe: "A"}
    assert f"A faces {foe} across its {symbol} border." in game.text


def test_the_search_goes_clockwise_past_the_same_empire_and_round_the_end(board):
    game = board("AB AC AD AE", A=strong(1), D=strong(0, "A"), E=strong(0, "A"))
    game.play("conflict-triangle", "A")
    assert game.overlords() == {"B": "A", "D": "A", "E": "A"}
    assert "A passes over friendly D and E and comes to B" in game.text


def test_two_subjects_of_one_capital_are_friendly(board):
    game = board("AB AC AD", A=strong(1, "D"), B=strong(0, "D"))
    game.play("conflict-circle", "A")
    assert game.overlords() == {"A": "D", "B": "D", "C": "D"}


def test_colonies_are_friendly(board):
    game = board("AB AC", A=COLONY, B=COLONY)
    game.play("conflict-circle", "A")
    assert game.strengths() == {"C": 1}


def test_with_only_friends_the_symbols_neighbour_attacks_instead(board):
    game = board("AB AC CD CE BF", A=COLONY, B=COLONY, C=COLONY)
    assert conflict_sides(game, "a", "square") == ("C", "D")
    game.play("conflict-square", "A")
    assert game.strengths() == {"D": 1, "E": 0, "F": 0}
    assert game.closed() == {"C": "w"}
    assert "moves across its square border to C" in game.text


@pytest.mark.parametrize(
    "regions",
    [dict.fromkeys("ABC", COLONY), {"A": strong(3), "B": strong(1, "A"), "C": strong(1, "A")}],
)
def test_nothing_happens_when_every_region_is_friendly(board, regions):
    game = board("AB BC CA", **regions)
    assert conflict_sides(game, "A", "square") is None
    game.play("conflict-square", "A")
    assert game.effects == []
    assert "come back to a region that it tried before" in game.text


def test_the_search_can_circle_without_reaching_a_distant_foe(board):
    game = board("AB BC CD", A=COLONY, B=COLONY, C=COLONY)
    game.play("conflict-circle", "A")
    assert game.effects == []


def test_an_island_attacks_nobody(board):
    game = board("", A=strong(3))
    game.play("conflict-circle", "A")
    assert game.effects == []
    assert "A has no neighbour" in game.text


# Invasions


def test_a_stronger_region_dominates_its_neighbour(board):
    game = board("AB", A=strong(3), B=strong(2))
    game.play("conflict-circle", "A")
    assert (game.overlords(), game.strengths()) == ({"B": "A"}, {"A": 3, "B": 2})
    assert game.closed() == {}


@pytest.mark.parametrize("defence", [2, 3])
def test_a_tie_or_worse_costs_the_attacker_one_strength(board, defence):
    game = board("AB", A=strong(2), B=strong(defence))
    game.play("conflict-circle", "A")
    assert (game.overlords(), game.strengths()) == ({}, {"A": 1, "B": defence})
    assert ("a tie goes to the defender" in game.text) == (defence == 2)


def test_strength_never_falls_below_zero(board):
    game = board("AB")
    game.play("conflict-circle", "A")
    assert game.effects == []
    assert "A has no strength to lose." in game.text


def test_whole_empires_fight_and_a_subject_conquers_for_its_capital(board):
    game = board("AB AC BD", A=strong(1, "C"), C=strong(5), B=strong(3, "D"), D=strong(2))
    game.play("conflict-circle", "A")
    assert game.overlords() == {"A": "C", "B": "C"}
    assert "A invades B with 6 (C 5 + A 1)." in game.text
    assert "succeeds: 6 against 5 (D 2 + B 3)." in game.text


def test_a_beaten_subject_loses_the_strength_itself(board):
    game = board("AB AC BD", A=strong(2, "C"), C=strong(2), B=strong(1, "D"), D=strong(3))
    game.play("conflict-circle", "A")
    assert game.strengths() == {"A": 1, "B": 1, "C": 2, "D": 3}
    assert game.overlords() == {"A": "C", "B": "D"}


def test_a_conquered_capitals_empire_dissolves(board):
    game = board("AB BC BD", A=strong(4), B=strong(1), C=strong(1, "B"), D=strong(1, "B"))
    game.play("conflict-circle", "A")
    assert game.overlords() == {"B": "A"}


THREE_EMPIRES = {"Q": "P", "R": "P", "T": "S", "V": "U"}


@pytest.mark.parametrize(
    ("attacker", "defender", "overlords"),
    [
        pytest.param("A", "B", THREE_EMPIRES, id="no fourth"),
        pytest.param("A", "Q", THREE_EMPIRES, id="no fourth from part of another"),
        pytest.param("A", "P", {"P": "A", "T": "S", "V": "U"}, id="a fallen capital makes room"),
        pytest.param("A", "T", {**THREE_EMPIRES, "T": "A"}, id="a last subject makes room"),
        pytest.param("S", "B", {**THREE_EMPIRES, "B": "S"}, id="one of the three grows"),
    ],
)
def test_the_limit_of_three_empires(board, attacker, defender, overlords):
    regions = {name: strong(0, THREE_EMPIRES.get(name)) for name in "ABPQRSTUV"}
    game = board(attacker + defender, **{**regions, attacker: strong(1)})
    game.play("conflict-circle", attacker)
    assert game.overlords() == overlords
    assert game.strengths()[attacker] == 1
    assert ("cannot found a fourth empire" in game.text) == (overlords == THREE_EMPIRES)


def test_a_third_empire_can_be_founded(board):
    game = board("AB PQ ST", A=strong(1), Q=strong(0, "P"), T=strong(0, "S"))
    game.play("conflict-circle", "A")
    assert game.overlords() == {"B": "A", "Q": "P", "T": "S"}


# Attacks on a colony


def test_a_colony_that_holds_loses_its_unrest_and_the_invader_a_strength(board):
    game = board("AB AC", A=strong(2), C=strong(1, "A"), B={"unrest": 2}, militia=5)
    game.play("conflict-circle", "A")
    assert (game.colonies(), game.strengths()) == ({"B": 0}, {"A": 1, "C": 1})
    assert game.trophies() == {"Red": 1}
    assert "The attack on the colony B is 5 (A 2 + C 1 + unrest in B 2)." in game.text


def test_one_short_loses_the_colony_to_the_invader(board):
    colony = {"unrest": 2, "closed": "w", "collectors": {"e": "Green"}}
    game = board("AB", A=strong(3), B=colony, militia=4)
    game.play("conflict-circle", "A")
    assert (game.strengths(), game.overlords()) == ({"A": 3, "B": 1}, {"B": "A"})
    assert (game.closed(), game.trophies()) == ({"B": "wme"}, {})
    assert "Green takes back the collector on e in B." in game.text


@pytest.mark.parametrize(("before", "after"), [(0, 0), (1, 0), (4, 2), (5, 2)])
def test_a_beaten_commander_loses_the_post_and_half_the_trophies(board, before, after):
    game = board("AB", A=strong(1), B=COLONY, militia=0)
    game.world.players["Red"].trophies = before
    game.play("conflict-circle", "A")
    assert (game.world.players["Red"].trophies, game.world.holder("Commander")) == (after, None)


def test_a_subject_conquers_a_colony_for_its_capital(board):
    game = board("AB AC", A=strong(1, "C"), B=COLONY, militia=0)
    game.play("conflict-circle", "A")
    assert game.overlords() == {"A": "C", "B": "C"}


def test_a_fallen_colony_founds_no_fourth_empire(board):
    subjects = {name: strong(0, capital) for name, capital in THREE_EMPIRES.items()}
    game = board("AB PS SU", A=strong(1), B=COLONY, militia=0, **subjects)
    game.play("conflict-circle", "A")
    assert (game.overlords(), game.colonies(), game.strengths()["B"]) == (THREE_EMPIRES, {}, 1)


def test_a_lost_colony_with_nothing_open_cascades(board):
    game = board("AB", "Am-Bw", A=strong(1), B={"unrest": 0, "closed": "wme"}, militia=0)
    game.play("conflict-circle", "A")
    assert game.closed() == {"A": "m", "B": "wme"}


# Attacks from a colony


@pytest.mark.parametrize(
    ("links", "before", "after"),
    [
        pytest.param("Ae-Bw", "wme", "me", id="the linked order"),
        pytest.param("Ae-Be", "wm", "w", id="the linked one is open"),
        pytest.param("", "wme", "wm", id="no link"),
        pytest.param("Ae-Bw Am-Bm", "wme", "we", id="the eastern of two links"),
        pytest.param("Ae-Bw", "", "", id="nothing closed"),
    ],
)
def test_a_victorious_colony_opens_an_order_beyond_the_border(board, links, before, after):
    game = board("AB", links, A={"unrest": 3, "closed": "e"}, B=strong(2, closed=before))
    game.play("conflict-circle", "A")
    assert game.closed() == {"A": "e"} | ({"B": after} if after else {})
    assert (game.colonies(), game.strengths()) == ({"A": 3}, {"B": 3})


@pytest.mark.parametrize("unrest", [1, 2])
@pytest.mark.parametrize(
    ("links", "before", "after"),
    [
        pytest.param("Ae-Bm", "", {"A": "e"}, id="the linked order"),
        pytest.param("Aw-Bm", "w", {"A": "wm"}, id="the linked one is closed"),
        pytest.param("", "", {"A": "w"}, id="no link"),
        pytest.param("Ae-Bm Am-Bw", "", {"A": "m"}, id="the western of two links"),
        pytest.param("Ae-Bm", "wme", {"A": "wme", "B": "m"}, id="a cascade"),
    ],
)
def test_a_colony_that_ties_or_loses_closes_an_order(board, unrest, links, before, after):
    game = board("AB", links, A={"unrest": unrest, "closed": before}, B=strong(2))
    game.play("conflict-circle", "A")
    assert game.closed() == after
    assert (game.colonies(), game.strengths()) == ({"A": unrest}, {"B": 3})


def test_a_colony_fights_the_defender_without_its_empire(board):
    game = board("AB BC", A={"unrest": 2}, B=strong(1, "C", closed="m"), C=strong(9))
    game.play("conflict-circle", "A")
    assert (game.closed(), game.strengths()) == ({}, {"B": 2, "C": 9})
    assert "unrest 2 against strength 1" in game.text
