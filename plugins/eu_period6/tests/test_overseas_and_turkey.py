"""Events 2, 12, 13 and 14."""

import pytest

from eventcore_eu_period6 import EventFacts, Rebels, effects, modifiers, signals

TURKEY = "war-against-turkey"
RAIDED = {"Mozambica", "Sofala", "Kilwa"}


def test_e02_events_1_the_mogols_are_gone(t):
    t.trigger("mogol-empire-falls")
    assert [t.world.owner(it) for it in ("Delhi", "Bengal")] == [None, None]
    assert (t.world.exists("Mogols"), t.world.land_units_of("Mogols")) == (False, set())


def test_e12_events_1_each_country_rolls_once_and_suffers_on_7_or_more(t):
    t.world.change_place("Tobago", owner="Denmark", kind="COL", area="Antilles")
    t.world.change_place("Curaçao", owner="HOL", kind="TP", area="Antilles")
    # Denmark, ENG, FRA and SPA roll, in that order.
    t.trigger("slave-revolts", rolls=[10, 6, 1, 7], picks=["Mexico"])
    assert t.effects == [effects.PlaceRevolt(it, "-", Rebels.SLAVES) for it in ("Tobago", "Mexico")]


def test_e12_events_1_an_option_keeps_the_revolt_in_the_west_indies(table_with):
    t = table_with(slave_revolts_in_west_indies=True)
    t.trigger("slave-revolts", rolls=[7, 1, 7])
    assert t.world.revolts_of(Rebels.SLAVES) == {"Jamaica", "Havana"}


def test_e12_duration_as_long_as_the_revolts_last(t):
    t.trigger("slave-revolts", rolls=[1, 7, 1], picks=["Martinique"])
    t.play_turn(2)
    assert t.facts(12).running
    t.world.revolt_counters = ()
    t.notify(signals.RevoltEnded("Martinique", Rebels.SLAVES))
    assert t.facts(12) == EventFacts(took_effect=True)


@pytest.mark.parametrize("once", [False, True])
@pytest.mark.parametrize(("event", "rolls"), [("slave-revolts", [1, 1, 1]), ("bantu-raids", [])])
def test_e12_e14_can_come_again_in_a_later_turn(table_with, once, event, rolls):
    t = table_with(starred_events_once=once)
    t.trigger(event, rolls=rolls)
    t.trigger(event)
    assert t.events == []
    t.play_turn()
    t.trigger(event, rolls=[] if once else rolls)
    assert t.events == ([] if once else [event])


def test_e13_events_1a_aut_has_a_free_cb_for_this_turn(t):
    t.major_austria()
    t.trigger(TURKEY, answers=["yes"])
    t.advance("interphase")
    assert (t.cbs("AUT"), t.enemies_of("TUR")) == ({"TUR": True}, set())
    t.advance()
    assert (t.cbs("AUT"), t.facts(13).running) == ({}, False)


def test_e13_events_1a_it_may_decline(t):
    t.major_austria()
    t.trigger(TURKEY, answers=["no"])
    assert (t.cbs("AUT"), t.enemies_of("TUR")) == ({}, {"Venice"})


@pytest.mark.parametrize("habsburgs", [True, False])
def test_e13_events_1b_an_inactive_austria_attacks_and_the_event_ends_with_the_war(t, habsburgs):
    t.world.habsburgs = habsburgs
    t.trigger(TURKEY)
    t.play_turn(2)
    assert (t.enemies_of("TUR"), t.facts(13).running) == ({"Austria"}, True)
    t.peace("TUR", "Austria", 1)
    assert not t.facts(13).running


def test_e13_events_1c_or_else_venice(t):
    t.war("FRA", "Austria")
    t.trigger(TURKEY)
    assert (t.enemies_of("TUR"), t.world.controller("Venice")) == ({"Venice"}, "SPA")


def test_e13_events_1_if_nothing_applies_it_is_still_marked_off(t):
    t.war("Venice", "Austria")
    t.trigger(TURKEY)
    assert (t.effects, t.facts(13)) == ([], EventFacts(marked_off=True))


def test_e14_events_1_the_natives_are_active_for_this_turn(t):
    t.trigger("bantu-raids")
    t.advance("interphase")
    assert {name for name, it in t.world.places.items() if it.natives_active} == RAIDED
    t.advance()
    assert not any(it.natives_active for it in t.world.places.values())


def test_e14_administration_1_they_have_a_strength_of_100(t):
    t.trigger("bantu-raids")
    t.advance("administration")
    (force,) = t.in_force(modifiers.NativeForce)
    assert (set(force.provinces), force.strength) == (RAIDED, 100)
    t.advance("administration")
    assert t.in_force(modifiers.NativeForce) == []
