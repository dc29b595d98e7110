import pytest

from eventcore_eia import Zone


def test_6_instability_costs_one_city(game):
    game.set("nations", "Spain", zone=Zone.INSTABILITY)
    game.row(6, picks=["Spain", "Cadiz"])
    assert game.world.plundered == ["Cadiz"]


def test_6_fiasco_costs_them_all(game):
    game.set("nations", "Spain", zone=Zone.FIASCO)
    game.row(6, picks=["Spain"])
    assert game.world.plundered == ["Cadiz", "Madrid", "Seville"]


@pytest.mark.parametrize("zone", [Zone.NEUTRAL, Zone.DOMINANT])
def test_6_spares_a_stable_power(game, zone):
    game.set("nations", "Spain", zone=zone)
    game.row(6, picks=["Spain"])
    assert game.nothing_happened("Spain has no political crisis")


def test_retarget_picks_only_among_powers_with_a_target(start):
    game = start(retarget=True)
    game.set("nations", "Prussia", zone=Zone.FIASCO)
    game.row(6)
    assert game.world.plundered == ["Berlin", "Königsberg"]
    game.set("nations", "Prussia", zone=Zone.NEUTRAL)
    game.row(6)
    assert game.nothing_happened("there is no major power with")


def test_14_a_city_burns(game):
    game.set("provinces", "Malta", cities=())
    game.row(14, picks=["Malta", "Provence", "Toulon"])
    assert game.world.burned == ["Toulon"]


def test_disaster_95_picks_a_province_for_each_city(game):
    game.disaster(95, 3, picks=["Provence", "Toulon", "Ireland", "Provence"])
    assert game.world.burned == ["Dublin", "Marseille", "Toulon"]


def test_disaster_95_ends_when_every_city_has_burned(game):
    game.world.provinces = {"Ireland": game.world.provinces["Ireland"]}
    game.disaster(95, 10)
    assert game.world.burned == ["Dublin"]


def test_69_an_empty_conquest_revolts(game):
    game.row(69, picks=["France", "Lombardy"])
    assert "Lombardy" in game.world.neutral_minors()
    assert game.world.conquered_minors_of("France") == ["Papacy", "Egypt"]


def test_69_a_corps_prevents_it_but_a_garrison_does_not(game):
    game.row(70, picks=["Austria"])
    assert game.nothing_happened("there is a corps in Venetia")
    game.set("forces", "Austrian II Corps", kind="garrison")
    game.row(70, picks=["Austria"])
    assert "Venetia" in game.world.neutral_minors()


def test_91_guerillas_vanish_after_the_attack(game):
    game.row(91, 7, picks=["France"])
    assert [*game.world.depots] == ["Lyon depot", "Cadiz depot", "Varna depot"]
    assert game.world.forces == game.before.forces


def test_91_a_strong_garrison_holds(game):
    game.row(91, 2, picks=["France"])
    assert game.world.depots["Innsbruck depot"].garrison == 3 - 2


def test_91_in_spain_they_stay(game):
    game.row(92, 7, picks=["Great Britain"])
    assert "Cadiz depot" not in game.world.depots
    assert game.world.factors("Guerillas of Andalusia", "guerilla") == 6 + 7 - 2
