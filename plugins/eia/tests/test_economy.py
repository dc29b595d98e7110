import pytest

import eventcore_eia as eia
from eventcore_eia import Troop
from eventcore_eia.signals import IncomeCollected, MoneyGiven

THIS_TURN = ("Jan time-record", "Feb events")
NEXT_ECONOMY = ("Mar economic", "Mar time-record")
BRITAIN = "Great Britain"


def taxes(game, power, base):
    return eia.tax_income(game, power, {"anywhere": base})


def manpower(game, country, base=10):
    return eia.manpower_income(game, country, {"anywhere": base})


def robbed(game):
    return bool(game.in_force(eia.modifiers.BanditsAbroad))


def test_2_bandits_roll_for_each_dollar(game):
    game.row(2)
    game.notify(MoneyGiven("France", "Spain", 5), rolls=[1, 6, 2, 1, 3])
    assert game.money == {"Spain": -2}
    assert (game.effects[0].arrives, game.effects[0].lost) == (3, 2)
    assert game.lasts(lambda: robbed(game)) == THIS_TURN
    game.notify(MoneyGiven("France", "Spain", 5))
    assert game.effects == []


def test_2_bandits_can_stay_longer_and_never_rob_twice(start):
    game = start(long_bandits=True)
    game.row(100, 2, 2)
    game.notify(MoneyGiven("France", "Spain", 1), rolls=[1])
    assert game.money == {"Spain": -1}
    assert game.lasts(lambda: robbed(game)) == NEXT_ECONOMY


def test_7_cairo_pays_its_controller(game):
    game.row(7)
    assert game.money == {"France": 5}
    game.set("provinces", "Egypt", controller=None)
    game.row(7)
    assert game.nothing_happened("no major power controls Cairo")


def test_8_britain_must_trade_with_a_power_at_peace(game):
    game.row(8, picks=["Russia"])
    [among] = [it.among for it in game.records if it.kind == "pick"]
    assert among == ("Austria", "Prussia", "Russia", "Turkey")
    assert eia.britain_may_deny_trade(game, "Prussia")
    assert game.lasts(lambda: not eia.britain_may_deny_trade(game, "Russia")) == NEXT_ECONOMY


def test_8_a_war_frees_britain(game):
    game.row(8, picks=["Russia"])
    game.world.wars.append((BRITAIN, "Russia"))
    assert eia.britain_may_deny_trade(game, "Russia")


def test_13_blockade_hits_whoever_is_at_war_with_france_by_then(game):
    game.row(13)
    assert eia.trade_income(game, "Prussia", 10, american=4) == 14
    game.world.wars.append(("Prussia", "France"))
    assert (
        game.lasts(lambda: eia.trade_income(game, "Prussia", 10, american=4) == 10) == NEXT_ECONOMY
    )


@pytest.mark.parametrize(("swing", "income"), [(12, 47), (-7, 28), (-40, 5)])
def test_15_colonial_trade_swings(game, swing, income):
    game.row(15, swing)
    assert eia.trade_income(game, "Spain", 5, colonial=30) == 35
    assert (
        game.lasts(lambda: eia.trade_income(game, BRITAIN, 5, colonial=30) == income)
        == NEXT_ECONOMY
    )


def test_20_no_cavalry(game):
    game.row(20, picks=["Russia"])
    assert eia.unit_price(game, "Russia", Troop.INFANTRY, 3) == 3
    assert eia.unit_price(game, "France", Troop.CAVALRY, 15) == 15
    assert (
        game.lasts(lambda: eia.unit_price(game, "Russia", Troop.CAVALRY, 15) is None)
        == NEXT_ECONOMY
    )


def test_24_grand_party_is_paid_at_the_end_of_the_economic_phase(game):
    game.row(24, picks=["Spain"])
    assert (game.points, game.money) == ({"Spain": 1}, {})
    assert game.lasts(lambda: eia.payments_due(game, "Spain") == 30) == NEXT_ECONOMY
    assert game.money == {"Spain": -30}


def test_68_party_is_paid_once_when_the_income_is_in(game):
    game.row(68, picks=["Russia"])
    assert eia.payments_due(game, "France") == 0
    game.advance("economic")
    assert game.money == {}
    game.notify(IncomeCollected())
    assert game.money == {"Russia": -15}
    game.play_turn(4)
    assert game.money == {"Russia": -15}


def test_68_party_lasts_until_it_is_paid_and_leaves_no_debt(game):
    game.set("nations", "Turkey", money=4)
    game.row(68, picks=["Turkey"])
    assert game.lasts(lambda: eia.payments_due(game, "Turkey") == 15) == NEXT_ECONOMY
    assert game.world.money("Turkey") == 0


def test_32_good_harvest_rounds_up(game):
    game.row(32, picks=["Austria"])
    assert taxes(game, "France", 31) == 31
    assert game.lasts(lambda: taxes(game, "Austria", 31) == 38) == NEXT_ECONOMY


def test_32_a_second_good_harvest_goes_to_another_power(game):
    game.world.nations = {it: game.world.nations[it] for it in ("France", "Spain")}
    game.row(33, picks=["Spain"])
    game.row(34)
    assert (taxes(game, "Spain", 10), taxes(game, "France", 10)) == (12, 12)
    game.row(32)
    assert "there is no power without a good harvest" in game.text


def test_86_bad_harvest_rounds_the_loss_up(game):
    game.row(86, picks=["Austria"])
    assert game.lasts(lambda: taxes(game, "Austria", 31) == 24) == NEXT_ECONOMY


def test_percentages_are_each_taken_from_the_base(game):
    game.row(100, 87, 32, picks=["Austria", "Austria"])
    assert taxes(game, "Austria", 31) == 31
    for _ in range(6):
        game.row(86, picks=["Austria"])
    assert taxes(game, "Austria", 31) == 0


def test_the_next_economic_phase_includes_this_months(start):
    game = start("June")
    game.row(32, picks=["Austria"])
    assert game.lasts(lambda: taxes(game, "Austria", 10) == 12) == (
        "Jun economic",
        "Jun time-record",
    )


@pytest.mark.parametrize(("row", "collected"), [(35, 15), (65, 5)])
def test_35_and_65_change_manpower(game, row, collected):
    game.row(row, picks=["Prussia"])
    assert manpower(game, "France") == 10
    assert game.lasts(lambda: manpower(game, "Prussia") == collected) == NEXT_ECONOMY


def test_65_manpower_is_never_negative(game):
    game.row(65, picks=["Prussia"])
    assert manpower(game, "Prussia", 3) == 0


def trade(game, power="Spain"):
    return eia.trade_income(game, power, 6, colonial=3, american=2)


def upkeep(game, power="Spain"):
    return eia.upkeep(game, power, 11)


@pytest.mark.parametrize(
    ("row", "amount", "once", "twice"),
    [(39, trade, 22, 44), (71, trade, 5, 2), (67, upkeep, 22, 44)],
)
@pytest.mark.parametrize("stack", [False, True])
def test_39_67_and_71_scale_and_stack_only_by_option(start, row, amount, once, twice, stack):
    game = start(stack=stack)
    game.row(row, picks=["Spain"])
    assert (amount(game), amount(game, "France")) == (once, 11)
    game.row(row, picks=["Spain"])
    assert game.lasts(lambda: amount(game) == (twice if stack else once)) == NEXT_ECONOMY
    assert amount(game) == 11


def test_trade_is_doubled_before_it_is_halved(game):
    game.row(100, 71, 39, picks=["Spain", "Spain"])
    assert trade(game) == 11


@pytest.mark.parametrize(("saved", "lost"), [(60, 18), (15, 5), (1, 1)])
def test_72_nobles_take_30_percent_rounded_up(game, saved, lost):
    game.set("nations", "Spain", money=saved)
    game.row(72, picks=["Spain"])
    assert game.money == {"Spain": -lost}


def test_disaster_85_every_country_gains_manpower(game):
    game.disaster(85)
    assert manpower(game, "Holland") == 15
    assert game.lasts(lambda: all(manpower(game, it) == 15 for it in eia.Power)) == NEXT_ECONOMY


@pytest.mark.parametrize(("long", "span"), [(False, THIS_TURN), (True, NEXT_ECONOMY)])
def test_disaster_86_cheap_cavalry(start, long, span):
    game = start(long_extra_horses=long)
    game.disaster(86)
    assert eia.unit_price(game, "France", Troop.INFANTRY, 3) == 3
    assert game.lasts(lambda: eia.unit_price(game, "France", Troop.CAVALRY, 15) == 13) == span
