import pytest

import eventcore_eia as eia
from eventcore_eia import Forage

THREE_MONTHS = ("Mar time-record", "Apr events")
AUSTRIA = {"Tyrol": 4, "Hungary": 9}


def test_19_hot_summer(start):
    for month in "June", "July", "August":
        game = start(month)
        game.row(19)
        last, first = game.lasts(lambda game=game: eia.corps_movement(game, 4) == 3)
        assert (last, first[4:]) == (f"{month[:3]} time-record", "events")


@pytest.mark.parametrize(
    ("rolls", "month"),
    [
        ([19], "May"),
        ([19], "September"),
        ([23], "September"),
        ([23], "November"),
        ([99], "November"),
        ([99], "March"),
        ([1, 90], "March"),
    ],
)
def test_weather_out_of_season_does_nothing(start, rolls, month):
    game = start(month)
    game.row(*rolls)
    assert game.nothing_happened("it is not")


def test_23_oktoberfest(start):
    game = start("October")
    game.row(23)
    assert eia.forage(game, "Tyrol", 3) == Forage(3)
    span = game.lasts(lambda: eia.forage(game, "Bavaria", 3).automatic)
    assert span == ("Oct time-record", "Nov events")


def test_29_mud(game):
    game.row(29, 2, picks=["Tyrol", "Saxony"])
    assert (eia.entry_cost(game, "Saxony"), eia.entry_cost(game, "Hungary")) == (2, 1)
    assert game.lasts(lambda: eia.entry_cost(game, "Tyrol", 2) == 3) == THREE_MONTHS


def test_29_a_province_that_is_hit_again_keeps_the_later_expiry(game):
    game.row(30, 1, picks=["Tyrol"])
    game.next_month()
    game.row(31, 1, picks=["Tyrol"])
    assert game.lasts(lambda: eia.entry_cost(game, "Tyrol") == 2) == (
        "Apr time-record",
        "May events",
    )


def test_51_famine(game):
    game.row(100, 51, 1, 58, 1, picks=["Tyrol", "Tyrol"])
    assert eia.forage(game, "Tyrol", 3) == Forage(0)
    assert eia.manpower_income(game, "Austria", AUSTRIA) == 13
    assert game.lasts(lambda: eia.income(game, "Austria", AUSTRIA, 2) == 11) == THREE_MONTHS


def test_51_the_provinces_differ(game):
    game.row(51, 3, picks=["Tyrol", "Hungary", "Malta"])
    picks = [it.among for it in game.records if it.kind == "pick"]
    assert not {"Tyrol", "Hungary"} & {*picks[2]}


def test_59_plague(game):
    game.row(59, 1, picks=["Tyrol"])
    assert eia.forage(game, "Tyrol", 3) == Forage(3, compulsory=True)
    assert eia.tax_income(game, "Austria", AUSTRIA) == 13
    assert game.lasts(lambda: eia.manpower_income(game, "Austria", AUSTRIA) == 9) == THREE_MONTHS


def test_disaster_87_super_plague(game):
    def plagued():
        return {it for it in game.world.provinces if eia.forage(game, it, 1).compulsory}

    ten = [*game.world.provinces][:10]
    game.disaster(87, 10, picks=ten)
    assert game.lasts(lambda: plagued() == {*ten}) == THREE_MONTHS
    assert not plagued()


def test_98_storms(game):
    game.row(98)
    assert eia.fleet_movement(game, "Toulon Fleet", 7) == 7
    span = game.lasts(lambda: eia.fleet_movement(game, "Brest Fleet", 7) == 5)
    assert span == ("Jan time-record", "Feb events")


@pytest.mark.parametrize("month", ["December", "January", "February"])
def test_99_cold_winter(start, month):
    game = start(month)
    game.world.baltic = ["Stockholm", "Baltic Sea"]
    game.row(99)
    assert all(eia.is_frozen(game, it) for it in ("Copenhagen", "Christiania", "Baltic Sea"))
    assert not eia.is_frozen(game, "Toulon")
    assert (eia.forage(game, "Muscovy", 3).penalty, eia.forage(game, "Egypt", 3).penalty) == (1, 0)
    assert eia.ice_crossings(game) == ()
    assert game.lasts(lambda: eia.is_frozen(game, "Stockholm")) == ("Feb time-record", "Mar events")
    assert eia.forage(game, "Muscovy", 3) == Forage(3)


def test_disaster_90_very_cold_winter(start):
    game = start("December")
    game.disaster(90)
    assert eia.ice_crossings(game) == (("Åbo", "Sweden"), ("Sveaborg", "Narva"))
    span = game.lasts(lambda: eia.ice_crossings(game) and eia.is_frozen(game, "Narva"))
    assert span == ("Feb time-record", "Mar events")
    assert not eia.ice_crossings(game)
    assert not eia.is_frozen(game, "Narva")


def test_99_forced_out_of_season_lasts_that_month(start):
    game = start("April")
    with game.session.ruling("A late frost") as ruling:
        ruling.force("very-cold-winter")
    assert game.lasts(lambda: eia.ice_crossings(game)) == ("Apr time-record", "May events")
