"""Events 6, 7, 8, 16 and 17. The clauses that need a rebellion are with event 10."""

import pytest

from eventcore_eu_period6 import (
    EventFacts,
    Power,
    Religion,
    Status,
    can_be_converted,
    can_suffer_dynastic_crisis,
    diplomacy_bonus,
    effects,
    extra_trade_zones,
    may_have_status,
    may_serve_overseas,
    must_answer_call,
)

SCOTTISH = {"Hebrides", "Highlands", "Lowlands"}


def hanover(t, **given):
    t.trigger("act-of-union")
    t.trigger("act-of-establishment")
    t.trigger("hanover-vassal", **given)
    return t


def test_e06_condition_1_a_catholic_england_marks_it_off(t):
    t.world.change_country("ENG", religion=Religion.CATHOLIC)
    t.assert_passed_over(6, marked_off=True, rerolled=False)


@pytest.mark.parametrize("only", ["act-of-union", "act-of-establishment"])
def test_e06_condition_2_it_waits_for_both_acts(t, only):
    t.trigger(only)
    t.assert_passed_over(6, marked_off=False, rerolled=True)


@pytest.mark.parametrize("marks_only", [False, True])
def test_e06_condition_2_a_union_that_was_only_marked_off(table_with, marks_only):
    t = table_with(hanover_needs_marks_only=marks_only)
    t.align("Scotland", "FRA")
    assert hanover(t).facts(8) == EventFacts(marked_off=True)
    assert t.facts(6).took_effect == marks_only


@pytest.mark.parametrize(("answer", "enemies"), [("yes", set()), ("no", {"ENG"})])
def test_e06_events_1_hannover_offers_england_a_white_peace(t, answer, enemies):
    t.war("ENG", "Hannover")
    assert hanover(t, answers=[answer]).enemies_of("Hannover") == enemies


def test_e06_events_2_hannover_is_a_vassal_for_good(t):
    t.align("Hannover", "FRA")
    assert hanover(t).position_of("Hannover") == ("VA", "ENG")
    assert may_have_status(t, "Hannover", Status.VA, Power.ENG)
    assert not may_have_status(t, "Hannover", Status.VA, Power.FRA)
    assert not may_have_status(t, "Hannover", Status.EG, Power.ENG)


def test_e06_diplomacy_1_hannover_answers_every_english_call(t):
    assert not must_answer_call(t, "Hannover", Power.ENG)
    hanover(t).advance("diplomacy")
    assert must_answer_call(t, "Hannover", Power.ENG)
    assert not must_answer_call(t, "Hannover", Power.FRA)


def test_e06_administration_1_hannoverians_serve_overseas_in_a_war(t):
    hanover(t).advance("administration")
    assert not may_serve_overseas(t, "Hannover")
    t.war("Hannover", "Bavaria")
    assert [may_serve_overseas(t, it) for it in ("Hannover", "Bavaria")] == [True, False]


def test_e07_condition_1_an_annexed_portugal_marks_it_off(t):
    t.world.events["7:III"] = EventFacts(True, True, running=True)
    t.assert_passed_over(7, marked_off=True, rerolled=False)


def test_e07_condition_2_a_war_with_england_is_a_reroll(t):
    t.war("Portugal", "ENG")
    t.assert_passed_over(7, marked_off=False, rerolled=True)


def test_e07_diplomacy_1_england_has_plus_5_on_portugal_for_this_turn(t):
    t.trigger("treaty-of-methuen")
    for bonus in (5, 0):
        t.advance("diplomacy")
        assert diplomacy_bonus(t, Power.ENG, "Portugal") == bonus
        assert diplomacy_bonus(t, Power.FRA, "Portugal") == 0


def test_e07_administration_1_england_trades_in_the_portuguese_zones_that_it_knows(t):
    assert extra_trade_zones(t, Power.ENG) == []
    t.trigger("treaty-of-methuen")
    t.play_turn(3)
    assert extra_trade_zones(t, Power.ENG) == ["Brazil"]
    t.world.change_country("ENG", known_trade_zones=("Brazil", "East Africa", "Caribbean"))
    assert extra_trade_zones(t, Power.ENG) == ["Brazil", "East Africa"]


@pytest.mark.parametrize(("power", "status"), [("ENG", "EG"), ("FRA", "VA")])
def test_e08_condition_1_without_a_vassal_scotland_it_is_marked_off(t, power, status):
    t.align("Scotland", power, status)
    t.assert_passed_over(8, marked_off=True, rerolled=False)


def test_e08_condition_2_a_defeat_in_period_v_marks_it_off(t):
    t.world.lost_to_jacobites = True
    t.assert_passed_over(8, marked_off=True, rerolled=False)


def test_e08_condition_3_it_waits_for_the_rebellion_of_period_v(t):
    t.world.events["12:V"] = EventFacts(True, True, running=True)
    t.assert_passed_over(8, marked_off=False, rerolled=True)


def test_e08_events_1_scottish_provinces_become_national_whoever_owns_them(t):
    t.world.apply(effects.Annex("Hebrides", "Denmark"))
    t.trigger("act-of-union")
    assert {name for name, it in t.world.places.items() if it.national_of == "ENG"} == SCOTTISH
    assert t.world.owner("Hebrides") == "Denmark"


def test_e08_events_2_scotland_is_annexed_and_removed(t):
    t.world.apply(effects.Annex("Bergen", "Scotland"))
    t.war("Scotland", "Denmark")
    before = t.provinces_of("ENG")
    t.trigger("act-of-union")
    assert t.provinces_of("ENG") - before == SCOTTISH | {"Bergen"}
    assert not t.world.exists("Scotland")
    assert t.world.land_units_of("Scotland") == t.enemies_of("Denmark") == set()


def test_e16_events_1_the_reign_table_brings_england_no_crisis(t):
    assert can_suffer_dynastic_crisis(t, Power.ENG)
    t.trigger("act-of-establishment")
    assert not can_suffer_dynastic_crisis(t, Power.ENG)
    assert can_suffer_dynastic_crisis(t, Power.FRA)


def test_e16_events_2_events_do(t):
    t.trigger("act-of-establishment")
    assert can_suffer_dynastic_crisis(t, Power.ENG, by_event=True)


def test_e17_events_1_conquest_does_not_convert_england(t):
    assert can_be_converted(t, Power.ENG)
    t.trigger("bill-of-test")
    assert [can_be_converted(t, it) for it in (Power.ENG, Power.HOL)] == [False, True]


def test_e17_events_2_the_jacobites_do(t):
    t.trigger("bill-of-test")
    assert can_be_converted(t, Power.ENG, by_jacobites=True)
