"""The Commander's choice of pieces."""

import pytest

from eventcore import DrawFrom
from eventcore_america_deck import Office
from eventcore_america_deck.pieces import Pieces


@pytest.fixture
def siege(board):
    def lay(attack, **army):
        game = board("AB", A={"strength": attack}, B={"unrest": 0})
        game.world.army = army
        return game

    return lay


def test_the_commander_chooses_a_number_of_each_kind_strongest_first(siege):
    game = siege(5, Militia=Pieces(1, 4), Regulars=Pieces(2, 2, exhausted=1))
    game.play("conflict-circle", "A", answers=[1])
    assert [(it.player, it.options, it.prompt) for it in game.asked] == [
        (
            "Commander",
            range(1, 3),
            "Defending B, you have 0 of the 5 needed. Other pieces can add 4 afterwards. "
            "How many of 2 × Regulars (strength 2) do you exhaust?",
        )
    ]
    assert game.world.army == {"Militia": Pieces(1, 1, 3), "Regulars": Pieces(2, 1, 2)}
    assert "The defence of B holds: 5 against an attack of 5." in game.text


def test_a_huge_army_is_still_one_short_question(siege):
    game = siege(5, Militia=Pieces(1, 10**9), Regulars=Pieces(2, 10**9))
    game.play("conflict-circle", "A", answers=[3])
    assert [it.options for it in game.asked] == [range(4)]
    assert game.trophies() == {"Red": 1}


def test_the_commander_cannot_spare_the_army(siege):
    game = siege(1, Militia=Pieces(1, 4))
    game.play("conflict-circle", "A")
    assert (game.colonies(), game.world.army) == ({"B": 0}, {"Militia": Pieces(1, 3, 1)})


def test_a_hopeless_defence_exhausts_every_piece(siege):
    game = siege(5, Militia=Pieces(1, 2))
    game.play("conflict-circle", "A")
    assert (game.colonies(), game.world.army) == ({}, {"Militia": Pieces(1, 0, 2)})


def test_exhausted_and_powerless_pieces_are_not_offered(siege):
    game = siege(1, Militia=Pieces(1, 0, 4), Drummers=Pieces(0, 3))
    game.play("conflict-circle", "A")
    assert game.colonies() == {}
    assert "no piece ready" in game.text


def test_an_attack_of_nothing_is_matched_by_nothing(siege):
    game = siege(0, Militia=Pieces(1, 4))
    game.play("conflict-circle", "A")
    assert (game.colonies(), game.trophies()) == ({"B": 0}, {"Red": 1})


@pytest.mark.parametrize(("attack", "colonies"), [(0, {"B": 0}), (1, {})])
def test_without_a_commander_nobody_fights_or_gains_a_trophy(siege, attack, colonies):
    game = siege(attack, Militia=Pieces(1, 4))
    del game.world.offices[Office.COMMANDER]
    game.play("conflict-circle", "A")
    assert (game.colonies(), game.trophies()) == (colonies, {})


@pytest.mark.parametrize("attack", range(14))
def test_whatever_the_commander_chooses_the_army_holds_if_it_can(siege, attack):
    army = {"Guards": (3, 1), "Regulars": (2, 3), "Militia": (1, 2)}
    for choice in (min, max):
        game = siege(attack, **{kind: Pieces(*it) for kind, it in army.items()})
        game.stack("america", "conflict-circle", ("liberty", "A"))
        game.session.decider = lambda decision, choice=choice: choice(decision.options)
        game.session.trigger(DrawFrom("america"))
        spent = [it.strength for it in game.world.army.values() for _ in range(it.exhausted)]
        assert ("B" in game.colonies()) == (attack <= 11)
        assert min(attack, 11) <= sum(spent) < attack + min(spent, default=1)
