"""Liberty and Revolt."""

import pytest

from eventcore_america_deck import Office, Position, rebel_strength
from eventcore_america_deck.effects import Correspondence
from eventcore_america_deck.pieces import Act, Alliance, Pieces


def colony(unrest, **more):
    return {"unrest": unrest, **more}


def test_liberty_stirs_only_the_colonies_on_the_latest_act(board):
    game = board("AB BC CD", A=colony(0), B=colony(2), C=colony(0))
    game.world.act = Act("Salt Act", ("A", "B", "D"))
    game.play("liberty", "D")
    assert (game.colonies(), game.strengths()) == ({"A": 1, "B": 3, "C": 0}, {"D": 0})


def test_liberty_does_nothing_without_an_act_or_a_colony_on_the_back(board):
    game = board("AB", A=colony(0))
    game.play("liberty", "B")
    assert game.effects == []
    assert "No Colonial Act has been passed." in game.text
    assert "B, on the deck's back, is not colonized" in game.text


@pytest.mark.parametrize(("act", "unrest"), [(None, 1), (Act("Salt Act", ("A",)), 2)])
def test_the_secretary_may_add_a_cube_to_the_colony_on_the_back(board, act, unrest):
    game = board("AB", A=colony(0), B=colony(0))
    game.world.act = act
    game.play("liberty", "A", answers=["unrest"])
    assert [it.player for it in game.asked] == ["Colonial Secretary"]
    assert game.colonies() == {"A": unrest, "B": 0}


def test_correspondence_reaches_the_neighbour_with_least_unrest_after_the_act(board):
    game = board("AE AB AC AD", A=colony(0), B=colony(1), C=colony(1), D=colony(1), F=colony(0))
    game.world.act = Act("Salt Act", ("B",))
    game.play("liberty", "A", answers=["correspondence"])
    assert game.effects[-1] == Correspondence("A")
    assert game.colonies() == {"A": 0, "B": 2, "C": 2, "D": 1, "F": 0}
    assert "The correspondence takes unrest from 1 to 2 in C." in game.text


def test_correspondence_from_a_lone_colony_changes_nothing(board):
    game = board("AB", A=colony(1))
    game.play("liberty", "A", answers=["correspondence"])
    assert game.colonies() == {"A": 1}


def test_the_log_makes_no_claim_about_correspondence_that_it_cannot_see(board, monkeypatch):
    """People at a table carry it out on their own board, and are not asked about it again."""
    game = board("AB", A=colony(1), B=colony(0))
    monkeypatch.setattr(Position, "apply", lambda *_: None)
    game.play("liberty", "A", answers=["correspondence"])
    assert game.records[-1].text == "Correspondence is performed from A."


def test_without_a_secretary_the_cube_is_added(board):
    game = board("AB", A=colony(0))
    del game.world.offices[Office.COLONIAL_SECRETARY]
    game.play("liberty", "A")
    assert game.colonies() == {"A": 1}


@pytest.fixture
def rising(board):
    """A and B rebel, with (1 + 1) + (5 + 1) = 8."""

    def lay(**options):
        return board(
            "AB BC CD",
            options=options,
            A=colony(1, closed="we", collectors={"m": "Green"}),
            B=colony(5, closed="m"),
            C=colony(0, closed="w"),
        )

    return lay


def deck(game):
    pile = game.session.view().decks["america"]
    return pile.cards, pile.discards


def test_without_unrest_a_revolt_is_discarded(board):
    game = board("AB", A=colony(0))
    assert rebel_strength(game) == 0
    game.play("revolt", "A")
    assert (game.effects, deck(game)) == ([], (19, ("revolt",)))
    assert "no colony has unrest" in game.text


def test_the_loyalists_win_a_tie(rising):
    game = rising()
    assert rebel_strength(game) == 8
    game.play("revolt", "D")
    assert (game.colonies(), game.closed()) == ({"A": 0, "B": 4, "C": 0}, {"C": "w"})
    assert (game.trophies(), game.world.collector("A", "m")) == ({"Red": 2}, "Green")
    assert game.world.holder(Office.COLONIAL_SECRETARY) == "Blue"
    assert deck(game) == (20, ())
    assert "with 8 (unrest in A 1 + unrest in B 5 + revolt bonus 2)" in game.text


def test_the_rebels_win_by_one(rising):
    game = rising()
    game.world.army["Militia"].ready = 7
    game.play("revolt", "D")
    assert game.world.holder(Office.COMMANDER) == "Red"
    assert (game.colonies(), game.strengths()) == ({"C": 0}, {"A": 1, "B": 2, "D": 0})
    assert game.closed() == {"A": "wme", "B": "wme", "C": "w"}
    assert "Green takes back the collector" in game.text
    assert game.world.holder(Office.COLONIAL_SECRETARY) is None
    assert [it.victory_points for it in game.world.players.values()] == [0, -1, 0]
    assert (game.trophies(), deck(game)) == ({}, (19, ("revolt",)))


def test_the_option_adds_one_only_once(rising):
    game = rising(revolt_bonus="once")
    assert rebel_strength(game) == 7
    game.play("revolt", "D")
    assert game.trophies() == {"Red": 2}


def test_the_check_for_rebels_adds_to_their_strength(rising):
    game = rising()
    game.world.hidden_rebels = 3
    game.play("revolt", "D")
    assert "fails: 10 against an attack of 11" in game.text


def test_a_rebel_region_with_nothing_open_cascades(board):
    game = board("AB AC", "Aw-Bm Ae-Cm", A=colony(1, closed="wme"), B=colony(1), militia=0)
    game.play("revolt", "C")
    assert game.closed() == {"A": "wme", "B": "wme", "C": "m"}


ALLIANCES = {"Hills": Alliance(strength=3, price=4), "Lakes": Alliance(strength=2, price=2)}


def test_bought_alliances_are_paid_for_and_fight_as_pieces(rising):
    game = rising()
    game.world.alliances, game.world.treasury = ALLIANCES, 6
    game.play("revolt", "D", answers=["buy Lakes", "buy Hills", 1, 1])
    assert [it.player for it in game.asked] == ["Colonial Secretary"] * 2 + ["Commander"] * 2
    assert (game.world.treasury, game.trophies()) == (0, {"Red": 2})
    assert game.world.army["Hills"] == Pieces(3, ready=0, exhausted=1)
    assert game.world.alliances_on_offer() == []


@pytest.mark.parametrize(
    ("funds", "answers", "menu", "left"),
    [
        (5, ["done"], ("buy Hills", "buy Lakes", "done"), 5),
        (5, ["buy Hills", 0], ("buy Hills", "buy Lakes", "done"), 1),
        (3, ["done"], ("buy Lakes", "done"), 3),
        (1, [], None, 1),
    ],
)
def test_the_secretary_is_offered_only_what_the_funds_cover(rising, funds, answers, menu, left):
    game = rising()
    game.world.alliances, game.world.treasury = ALLIANCES, funds
    game.play("revolt", "D", answers=answers)
    assert (game.asked[0].options if game.asked else None, game.world.treasury) == (menu, left)


def test_a_fired_secretary_buys_nothing_and_is_not_disgraced_twice(rising):
    game = rising()
    game.world.army.clear()
    game.play("revolt", "D")
    game.world.alliances, game.world.treasury, game.world.map["C"].unrest = ALLIANCES, 9, 1
    game.play("revolt", "D")
    assert game.colonies() == {}
    assert [it.victory_points for it in game.world.players.values()] == [0, -1, 0]
