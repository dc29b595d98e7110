import pytest

import eventcore_eia as eia

# In the order in which secret answers are given.
POWERS = ["Austria", "France", "Great Britain", "Prussia", "Russia", "Spain", "Turkey"]


def bids(bidders=POWERS, **amounts):
    return [amounts.get(power, 0) for power in bidders]


@pytest.mark.parametrize(
    ("first_era", "ships"), [(True, {"frigate": 4 + 2}), (False, {"heavy ship": 15 + 1})]
)
def test_12_the_highest_sealed_bid_wins(game, first_era, ships):
    game.world.first_era = first_era
    game.row(12, answers=bids(Russia=21, Spain=20))
    assert all(it.secret for it in game.asked)
    assert game.asked[4].options == range(40 + 1)
    assert game.money == {"Russia": -21}
    assert "The highest bid is $21, from Russia." in game.text
    assert "pick" not in {it.kind for it in game.records}
    usual = game.before.fleets["Kronstadt Fleet"].ships
    assert game.world.fleets["Kronstadt Fleet"].ships == usual | ships


def test_12_a_tie_is_settled_at_random(game):
    game.row(12, answers=bids(Prussia=9, Spain=9), picks=["Prussia"])
    assert game.money == {"Prussia": -9}
    [fleet] = game.world.fleets_of("Prussia")
    assert game.world.ships(fleet, "frigate") == 2


def test_12_nobody_wins_with_nothing(game):
    game.row(12, answers=bids())
    assert game.nothing_happened("nobody bids")


def test_12_enemies_of_the_usa_bid_only_if_they_surrender(game):
    game.set("nations", "France", at_war_with_usa=True)
    game.set("nations", "Spain", at_war_with_usa=True)
    bidders = [it for it in POWERS if it != "Spain"]
    game.row(12, answers=["yes", "no", *bids(bidders, France=1)])
    assert [it.player for it in game.asked] == ["France", "Spain", *bidders]
    assert [it for it in POWERS if game.world.at_war_with_usa(it)] == ["Spain"]
    assert game.money == {"France": -1}


def test_25_every_ship_is_as_likely_to_sink(game):
    game.row(25, picks=["France", "Toulon Fleet", "frigate 3"])
    assert len([it for it in game.records if it.kind == "pick"][-1].among) == 13 + 4 + 6
    assert game.world.fleets["Toulon Fleet"].ships == {
        "heavy ship": 13,
        "frigate": 3,
        "transport": 6,
    }


def test_25_spares_a_power_without_a_fleet(game):
    game.row(25, picks=["Prussia"])
    assert game.nothing_happened("Prussia has no fleet")


def test_94_mutiny(game):
    game.row(94, picks=["France", "Toulon Fleet"])
    assert eia.may_sail(game, "Brest Fleet")
    assert eia.may_sail(game, "Toulon Fleet", forced=True)
    assert eia.fleet_movement(game, "Toulon Fleet", 7) == 0
    span = game.lasts(lambda: not eia.may_sail(game, "Toulon Fleet"))
    assert span == ("Jan time-record", "Feb events")
