"""The invented host that plays the rest of the turn."""

from eventcore.testing import Scenario
from eventcore_america_deck import Office, effects
from eventcore_america_deck.pieces import Score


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
