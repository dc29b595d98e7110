"""Event 5. Its body is the reconstruction."""

import pytest

from eventcore_eu_period6 import EventFacts, effects, passage

EVENT = "kingdom-of-prussia"


@pytest.fixture
def claim(t):
    t.trigger(EVENT, answers=["yes"])
    return t


def crowned(t):
    return t.world.countries["Prussia"].kingdom, t.world.stability("SPA")


def test_e05_condition_1_once_only_with_event_4_of_period_v(t):
    t.world.events["4:V"] = EventFacts(True, True)
    t.assert_passed_over(5, marked_off=True, rerolled=True)


def test_e05_events_prussia_annexes_berg_and_what_poland_holds(t):
    t.world.apply(effects.Annex("Preussen", "Poland"))
    t.world.apply(effects.Annex("Ost Pommern", "Sweden"))
    t.trigger(EVENT, answers=["yes"])
    assert t.provinces_of("Prussia") == {"Brandenburg", "Berg", "Memel", "Preussen"}
    assert t.cbs("Poland") == {"Prussia": True}


def test_e05_events_no_cb_for_a_poland_that_lost_nothing(t):
    t.world.apply(effects.Annex("Memel", "RUS"))
    t.trigger(EVENT, answers=["yes"])
    assert (t.cbs("Poland"), t.world.owner("Memel")) == ({}, "RUS")


def test_e05_events_an_owner_who_keeps_berg_has_a_war(t):
    t.world.apply(effects.Annex("Berg", "FRA"))
    t.trigger(EVENT, answers=["no"])
    assert (t.asked[0].player, t.world.owner("Berg"), t.enemies_of("Prussia")) == (
        "FRA",
        "FRA",
        {"FRA"},
    )


def test_e05_events_a_larger_army_that_may_cross_the_empire(claim):
    assert claim.world.countries["Prussia"].basic_force == (2, 1, 3)
    assert passage(claim, "Prussia", "HRE").route is None


def test_e05_crown_the_emperor_grants_it(claim):
    claim.advance("diplomacy", answers=["no"])
    assert crowned(claim) == (False, 0)
    claim.advance("diplomacy", answers=["yes"])
    claim.play_turn(2)
    assert (crowned(claim), claim.position_of("Prussia")) == ((True, -1), ("EC", "SPA"))


@pytest.mark.parametrize(
    ("winner", "level", "won", "cbs"),
    [
        ("Prussia", 0, False, {}),
        ("Prussia", 1, True, {}),
        ("Prussia", 3, True, {}),
        ("TUR", 2, False, {}),
        ("TUR", 3, True, {"Prussia": True}),
    ],
)
def test_e05_crown_the_emperor_loses_a_peace(claim, winner, level, won, cbs):
    claim.advance("events")
    claim.war(winner, "Austria")
    claim.peace(winner, "Austria", level)
    assert (crowned(claim), claim.cbs("Austria")) == ((won, -won), {})
    claim.advance("events", answers=[] if won else ["no"])
    assert claim.cbs("Austria") == cbs


def test_e05_crown_the_emperors_cb_lasts_one_turn(claim):
    claim.advance("events")
    claim.peace("TUR", "Austria", 4)
    claim.play_turn(2)
    assert claim.cbs("Austria") == {}
