import pytest

import eventcore_eia as eia
from eventcore_eia import Chit
from eventcore_eia.modifiers import BattleHardening, BayonetsOnly
from eventcore_eia.signals import BattleWon, ChitsChosen

THIS_TURN = ("Jan time-record", "Feb events")


def troops(game, force):
    return game.world.forces[force].troops


def test_5_artillery_does_its_worst(game):
    game.row(5)
    assert game.lasts(lambda: eia.artillery_damage(game, rolled=1, maximum=4) == 4) == THIS_TURN


@pytest.mark.parametrize(("roll", "most"), [(4, 4), (10, 6)])
def test_11_spain_converts_guerillas(game, roll, most):
    game.row(11, roll, answers=[3])
    assert (game.asked[0].player, game.asked[0].options) == ("Spain", range(most + 1))
    assert troops(game, "Guerillas of Andalusia") == {"guerilla": 3, "militia": 3}


def test_17_feudal_morale(game):
    game.row(17)
    assert game.lasts(lambda: eia.feudal_morale(game, 2.2) == 2.3) == THIS_TURN


def test_18_a_feudal_corps_is_restored_even_from_an_occupied_province(game):
    game.set("provinces", "Rumelia", controller="Russia")
    game.row(18, answers=["decline"])
    assert game.world == game.before
    game.row(18, answers=["Rumelian Feudal Corps"])
    assert troops(game, "Rumelian Feudal Corps") == {"feudal infantry": 9, "feudal cavalry": 6}


def test_18_only_turkish_corps_are_offered(game):
    game.set("forces", "Rumelian Feudal Corps", owner="Russia")
    game.row(18)
    assert game.nothing_happened("no feudal corps is depleted")


def test_21_one_roll_covers_all_corps_of_a_battle(game):
    game.row(21)
    battle = BattleWon("France", {"French I Corps": 4, "French II Corps": 5})
    game.notify(battle, rolls=[6], answers=[4, 1])
    assert [it.options for it in game.asked] == [range(5), range(3)]
    assert troops(game, "French I Corps") == {"infantry": 20, "cavalry": 3}
    assert troops(game, "French II Corps") == {"infantry": 15, "militia": 4, "cavalry": 2}
    game.notify(BattleWon("Spain", {"Spanish I Corps": 1}), rolls=[9], answers=[1])
    assert troops(game, "Spanish I Corps")["militia"] == 3
    assert game.lasts(lambda: game.in_force(BattleHardening)) == THIS_TURN


def test_64_the_owner_chooses_the_deserters(game):
    answers = [*["militia of Paris garrison"] * 3, "cavalry of French I Corps"]
    game.row(64, 4, picks=["France"], answers=answers)
    assert "militia of Paris garrison" not in game.asked[-1].options
    assert troops(game, "Paris garrison") == {}
    assert troops(game, "French I Corps") == {"infantry": 16, "militia": 4, "cavalry": 2}


def test_64_takes_no_more_than_there_is(game):
    game.set("forces", "Spanish I Corps", troops={})
    game.row(64, 10, picks=["Spain"])
    assert troops(game, "Guerillas of Andalusia") == {}


def test_64_spares_a_power_at_peace(game):
    game.row(64, picks=["Prussia"])
    assert game.nothing_happened("Prussia has no army at war")


def test_disaster_88_cautious_chits_cost_points(game):
    game.disaster(88)
    game.notify(ChitsChosen("France", Chit.PROBE, "Austria", Chit.CORDON))
    game.notify(ChitsChosen("France", Chit.ASSAULT, "Russia", Chit.ESCALATED_COUNTER_ATTACK))
    game.notify(ChitsChosen("Spain", Chit.ESCALATED_ASSAULT, None, Chit.DEFEND))
    assert game.points == {"France": -2, "Austria": -1}
    assert game.lasts(lambda: game.in_force(BayonetsOnly)) == ("Dec economic", "Dec time-record")
    assert game.turn == 12


def test_disaster_88_ends_when_the_escalated_chits_meet(game):
    game.disaster(88)
    game.notify(ChitsChosen("France", Chit.ESCALATED_ASSAULT, None, Chit.ESCALATED_COUNTER_ATTACK))
    game.notify(ChitsChosen("France", Chit.PROBE, "Austria", Chit.CORDON))
    assert game.points == {}


@pytest.mark.parametrize(("phase", "turn"), [("land", 1), ("time-record", 13)])
def test_disaster_88_in_december(start, phase, turn):
    game = start("December")
    game.advance(phase)
    game.disaster(88)
    assert game.lasts(lambda: game.in_force(BayonetsOnly)) == ("Dec economic", "Dec time-record")
    assert game.turn == turn


def test_disaster_98_copies_a_corps_or_a_fleet(game):
    game.disaster(98, picks=["Spain", "Spanish I Corps"])
    game.disaster(98, picks=["Spain", "Cadiz Fleet"])
    assert game.world.corps_of("Spain") == ["Spanish I Corps", "Spanish I Corps no. 2"]
    assert game.world.fleets_of("Spain") == ["Cadiz Fleet", "Cadiz Fleet no. 2"]
    assert troops(game, "Spanish I Corps no. 2") == {}
