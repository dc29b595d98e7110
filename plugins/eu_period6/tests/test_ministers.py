"""Events 15 and 18."""

import pytest

from eventcore_eu_period6 import EventFacts, Power, RulerValues, modifiers, ruler_values, signals

KING = RulerValues(4, 5, 6)
MINISTERS = {
    "e15": ("william-pitt", 15, Power.ENG, RulerValues(9, 8, 8)),
    "e18": ("heinsius-kaunitz", 18, Power.HOL, RulerValues(9, 8, 7)),
}
both = pytest.mark.parametrize(
    ("event", "number", "power", "values"), MINISTERS.values(), ids=MINISTERS
)


@both
def test_e15_e18_condition_1_a_refusal_marks_it_off(t, event, number, power, values):
    t.trigger(event, answers=["no"])
    assert t.asked[0].player == power
    assert (t.facts(number), ruler_values(t, power, KING)) == (EventFacts(marked_off=True), KING)


def test_e18_condition_1_aut_is_asked_after_hol(t):
    t.major_austria()
    t.trigger("heinsius-kaunitz", answers=["no", "no"])
    assert [decision.player for decision in t.asked] == ["HOL", "AUT"]
    assert t.facts(18) == EventFacts(marked_off=True)


def test_e18_condition_2_the_recipient_cannot_change(t):
    t.major_austria()
    t.trigger("heinsius-kaunitz", answers=["no", "yes"], rolls=[4])
    assert [ruler_values(t, it, KING) for it in ("HOL", "AUT")] == [KING, RulerValues(9, 8, 7)]
    t.play_turn(2, answers=["no"])
    t.trigger("heinsius-kaunitz")
    assert (t.asked, t.in_force(modifiers.Minister)) == ([], [])


@both
def test_e15_e18_monarchs_1_dismissal_at_the_end_of_a_later_phase(t, event, number, power, values):
    t.trigger(event, answers=["yes"], rolls=[6])
    t.play_turn()
    t.advance("monarchs")
    assert ruler_values(t, power, KING) == values
    t.advance(answers=["no"])
    assert (ruler_values(t, power, KING), t.facts(number).running) == (KING, False)


@both
@pytest.mark.parametrize(("roll", "turns"), [(1, 1), (3, 3), (6, 6), (10, 6)])
def test_e15_e18_events_1_the_term(t, event, number, power, values, roll, turns):
    t.advance("events")
    t.trigger(event, answers=["yes"], rolls=[roll])
    for turn in range(turns):
        t.advance("interphase", answers=["yes"] if turn else [])
        assert ruler_values(t, power, KING) == values
    t.advance()
    assert (ruler_values(t, power, KING), t.facts(number).running) == (KING, False)


@both
def test_e15_e18_events_2_a_successor_is_rolled_from_the_minister(t, event, number, power, values):
    t.trigger(event, answers=["yes"], rolls=[1])
    t.notify(signals.MonarchDied(Power.FRA))
    assert t.effects == []
    t.notify(signals.MonarchDied(power))
    assert t.world.countries[power].successor_from == ruler_values(t, power, KING) == values
    t.play_turn()
    t.notify(signals.MonarchDied(power))
    assert t.effects == []


def test_e15_administration_1_more_forces_in_each_turn_of_war_under_pitt(t):
    t.trigger("william-pitt", answers=["yes"], rolls=[2])
    t.advance("administration")
    assert t.in_force(modifiers.ExtraBasicForce) == []
    t.war("ENG", "FRA")
    t.advance("administration", answers=["yes"])
    assert t.in_force(modifiers.ExtraBasicForce) == [modifiers.ExtraBasicForce("ENG", ("F-", "A+"))]
    t.advance("administration")
    assert t.in_force(modifiers.ExtraBasicForce) == []


@pytest.mark.parametrize("ends_by", ["use", "the end of his term"])
def test_e18_diplomacy_1_hol_may_ignore_one_call(t, ends_by):
    t.trigger("heinsius-kaunitz", answers=["yes"], rolls=[1])
    t.advance("diplomacy")
    assert t.in_force(modifiers.MayIgnoreCall) == [modifiers.MayIgnoreCall("HOL")]
    if ends_by == "use":
        t.session.use(modifiers.MayIgnoreCall(Power.HOL))
    else:
        t.play_turn()
    assert t.in_force(modifiers.MayIgnoreCall) == []


def test_e18_diplomacy_1_aut_may_not(t):
    t.major_austria()
    t.trigger("heinsius-kaunitz", answers=["no", "yes"], rolls=[1])
    assert t.in_force(modifiers.MayIgnoreCall) == []


def test_the_log_says_when_the_term_ends(t):
    t.advance("events")
    t.trigger("william-pitt", answers=["yes"], rolls=[3])
    assert "9/8/8 (until the end of 1710-1714)" in t.text
