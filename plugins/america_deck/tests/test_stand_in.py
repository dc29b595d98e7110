"""The invented host that plays the rest of the turn."""

from eventcore import Session, random_decider
from eventcore.testing import Scenario
from eventcore_america_deck import Office, effects, load
from eventcore_america_deck.pieces import Pieces, Score


def test_a_disgraced_secretary_gives_way_to_another_player():
    game = Scenario("america_deck", stand_in=True)
    holders = []
    for _ in range(4):
        game.world.apply(effects.Disgrace(game.world.holder(Office.COLONIAL_SECRETARY)))
        game.play_turn()
        holders.append(game.world.holder(Office.COLONIAL_SECRETARY))
    assert holders == ["Green", "Blue", "Green", "Blue"]


def test_a_lone_player_fills_every_vacant_office_at_once():
    game = Scenario("america_deck", stand_in=True)
    game.world.players, game.world.offices = {"Ann": Score()}, {}
    game.play_turn()
    assert game.world.offices == dict.fromkeys(Office, "Ann")


def test_the_trophies_that_reports_count_are_those_on_the_board():
    session = Session(load(), seed=1, decider=random_decider(1))
    session.world.army = {"Militia": Pieces(1, 3)}
    for _ in range(40):
        session.play_turn()
    emitted = [it.effect for it in session.log if it.kind == "effect"]
    counted = [amount for it in emitted for _, what, amount in it.gains() if what == "trophies"]
    assert min(counted) < 0
    assert sum(counted) == sum(it.trophies for it in session.world.players.values())
