import pytest

import eventcore
import eventcore_eia as eia
from eventcore_eia.signals import WarDeclared

COUPLE = ["Russia", "Prussia"]


def test_3_both_accept(game):
    game.row(3, picks=[*COUPLE, "Russia"], answers=["accept", "accept"])
    assert (game.points, game.money) == ({"Russia": 1, "Prussia": 1}, {})
    assert game.lasts(lambda: not game.money) == ("Mar economic", "Mar time-record")
    assert game.money == {"Russia": -15}


@pytest.mark.parametrize("war", [COUPLE, COUPLE[::-1]])
def test_3_the_next_war_between_the_two_costs_more(game, war):
    game.row(3, picks=[*COUPLE, "Russia"], answers=["accept", "accept"])
    game.play_turn(30)
    assert eia.war_cost(game, "Russia", "Austria") == 3
    game.notify(WarDeclared("Russia", "Austria"))
    assert eia.war_cost(game, *war) == 4
    game.notify(WarDeclared(*war))
    assert eia.war_cost(game, *war) == eia.war_cost(game, *war[::-1]) == 3


@pytest.mark.parametrize(
    ("answers", "jilted", "refuser"),
    [(["accept", "refuse"], "Prussia", "Russia"), (["refuse", "accept"], "Russia", "Prussia")],
)
def test_3_one_refuses(game, answers, jilted, refuser):
    game.row(3, picks=COUPLE, answers=answers)
    assert game.points == {jilted: -2, refuser: 1}
    assert eia.war_cost(game, *COUPLE) == 3
    assert game.lasts(lambda: not game.money) == ("Mar economic", "Mar time-record")
    assert game.money == {refuser: -5}


def test_3_both_refuse(game):
    game.row(3, picks=COUPLE, answers=["refuse", "refuse"])
    game.play_turn(3)
    assert (game.points, game.money) == ({"Russia": -1, "Prussia": -1}, {})


def test_3_the_first_choice_shows_in_no_other_view():
    views = []
    for answer in "accept", "refuse":
        session = eventcore.Session(eventcore.load_game("eia"), seed=1)
        session.trigger("royal-marriage")
        first, second = session.pending
        session.answer(first.id, answer)
        views.append((session.view(second.player.lower()), session.view()))
    assert views[0] == views[1]


def test_46_the_pope_charges_each_aggressor_once(game):
    game.row(100, 46, 47)
    assert eia.war_cost(game, "Turkey", "Austria") == 3
    assert eia.war_cost(game, "Prussia", "Saxony", base=1) == 1 + 2
    game.notify(WarDeclared("Prussia", "Saxony"))
    assert eia.war_cost(game, "Prussia", "Austria") == 3
    span = game.lasts(lambda: eia.war_cost(game, "Russia", "Austria") == 5)
    assert span == ("Jan time-record", "Feb events")


@pytest.mark.parametrize(("row", "points", "money"), [(48, 2, 0), (66, -1, 0), (88, -1, -5)])
def test_48_66_and_88_act_at_once(game, row, points, money):
    game.row(row, picks=["Austria"])
    assert game.points == {"Austria": points}
    assert game.money == ({"Austria": money} if money else {})


def test_88_takes_no_more_than_there_is(game):
    game.set("nations", "Austria", money=2)
    game.row(88, picks=["Austria"])
    assert (game.points, game.money) == ({"Austria": -1}, {"Austria": -2})


def test_89_spain_as_an_ally_of_france(game):
    game.row(89)
    assert game.points == {"Spain": -2}


def test_89_spain_as_an_enemy_of_france(game):
    def infantry():
        return sum(game.world.factors(it, "infantry") for it in game.world.forces_of("Spain"))

    game.world.alliances, game.world.wars = [], [("France", "Spain")]
    game.row(89)
    assert game.lasts(lambda: infantry() == 10) == ("Jan political", "Jan reinforcement")
    game.play_turn(2)
    assert (infantry(), game.points) == (15, {})


def test_89_spain_as_neither(game):
    game.world.alliances = []
    game.row(89)
    assert game.nothing_happened("neither an ally nor an enemy")


def test_93_the_holder_of_the_papacy_gains(game):
    game.row(93)
    assert game.points == {"France": 2}
    game.set("provinces", "Papacy", controller=None)
    game.row(93)
    assert game.nothing_happened("no major power controls the Papacy")
