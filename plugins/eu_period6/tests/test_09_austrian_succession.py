"""Event 9."""

import pytest

from eventcore_eu_period6 import EventFacts, Movement, effects, reinforcements

EVENT = "austrian-succession"


@pytest.fixture
def war(t):
    """HOL plays Prussia and RUS Bavaria. SPA has joined the Habsburgs."""
    t.align("Prussia", "HOL")
    t.align("Bavaria", "RUS")
    t.trigger(EVENT, answers=["yes", "yes"])
    t.war("SPA", "Prussia", ally_of="Austria")
    return t


def test_e09_condition_1_a_german_empire_marks_it_off(t):
    t.world.empire_united = True
    t.assert_passed_over(9, marked_off=True, rerolled=False)


def test_e09_condition_2_it_waits_for_event_7_of_period_v(t):
    t.world.events["7:V"] = EventFacts(True, True, running=True)
    t.assert_passed_over(9, marked_off=False, rerolled=True)


def test_e09_condition_2_it_waits_for_event_3(t):
    t.trigger("spanish-succession", answers=["FRA", "yes"])
    t.assert_passed_over(9, marked_off=False, rerolled=True)
    t.advance("income", answers=["seize lots", *["no"] * 5])
    t.trigger(EVENT)
    assert t.facts(9).running


@pytest.mark.parametrize("power", ["SPA", "AUT"])
def test_e09_events_1_vienna_loses_prussia_and_bavaria(t, power):
    if power == "AUT":
        t.major_austria()
    t.align("Prussia", power)
    t.align("Bavaria", power, "VA")
    t.trigger(EVENT)
    assert t.position_of("Prussia") == t.position_of("Bavaria") == ("neutral", "FRA")


@pytest.mark.parametrize(("answer", "left"), [("yes", set()), ("no", {"RUS"})])
def test_e09_events_1_they_offer_white_peace_which_the_non_aligned_accept(t, answer, left):
    t.war("Prussia", "Sweden")
    t.war("Prussia", "RUS")
    t.trigger(EVENT, answers=[answer])
    assert t.asked[0].player == "RUS"
    assert t.enemies_of("Prussia") == {"Austria"} | left


def test_e09_events_1_an_aligned_minor_leaves_it_to_its_power(t):
    t.align("Denmark", "RUS")
    t.war("Denmark", "Bavaria")
    t.war("RUS", "Bavaria")
    t.trigger(EVENT, answers=["no", "no"])
    assert t.enemies_of("Bavaria") == {"Austria", "Denmark", "RUS"}


def test_e09_events_2_both_declare_war_and_call_allies(t):
    t.trigger(EVENT)
    declarations = [it for it in t.effects if isinstance(it, effects.DeclareWar)]
    assert declarations == [
        effects.DeclareWar(minor, "Austria", call_allies=True) for minor in ("Prussia", "Bavaria")
    ]


def test_e09_events_3_france_plays_those_that_are_neutral_or_declined(t):
    t.align("Prussia", "HOL")
    t.trigger(EVENT, answers=["no"])
    assert t.position_of("Prussia") == t.position_of("Bavaria") == ("neutral", "FRA")


def test_e09_events_3_a_controller_may_keep_them(war):
    assert war.position_of("Prussia") == ("MA", "HOL")


def test_e09_events_3_priorities_decide_if_france_is_at_war_with_them(t):
    t.war("FRA", "Prussia")
    t.trigger(EVENT, answers=["no"])
    assert t.world.controller("Prussia") == "ENG"


def test_e09_events_4_england_plays_a_neutral_or_declined_austria(t):
    t.ordinary_austria()
    t.align("Austria", "RUS")
    t.trigger(EVENT, answers=["no"])
    assert t.position_of("Austria") == ("neutral", "ENG")


def test_e09_events_4_priorities_decide_if_england_is_at_war_with_it(t):
    t.ordinary_austria()
    t.war("ENG", "Austria")
    t.trigger(EVENT)
    assert t.world.controller("Austria") == "SPA"


def test_e09_diplomacy_1_france_has_a_cb_in_each_turn_that_it_plays_one(war):
    war.advance("diplomacy")
    assert war.cbs("FRA") == {}
    war.align("Bavaria", "FRA")
    for _ in range(2):
        war.advance("diplomacy")
        assert war.cbs("FRA") == {"Austria": True}
    war.align("Bavaria", "RUS")
    war.advance("diplomacy")
    assert war.cbs("FRA") == {}


def test_e09_diplomacy_2_england_may_answer_the_french_declaration_at_once(war):
    war.advance("diplomacy")
    assert war.cbs("ENG") == {}
    war.war("FRA", "Austria")
    assert war.cbs("ENG") == {"FRA": True}
    war.advance()
    assert war.cbs("ENG") == {}


def test_e09_administration_1_prussia_rolls_twice_and_moves_as_offensive(war):
    for _ in range(2):
        war.advance("administration")
        assert war.rolls("Prussia") == ["offensive", "defensive"]
        assert reinforcements(war, "Prussia").movement is Movement.OFFENSIVE


def test_e09_administration_2_austria_is_twice_defensive_at_first(war):
    war.advance("administration")
    assert war.rolls("Austria") == ["defensive", "defensive"]


def test_e09_administration_3_then_once_offensive(war):
    war.play_turn()
    for _ in range(2):
        war.advance("administration")
        assert war.rolls("Austria") == ["offensive"]


@pytest.mark.parametrize(("level", "emperor"), [(5, "Bavaria"), (4, "Austria")])
def test_e09_peace_1_a_surrender_costs_the_imperial_crown(war, level, emperor):
    war.peace("Prussia Bavaria", "Austria SPA", level)
    assert war.world.emperor() == emperor


SPOILS = {
    "nothing": {},
    "Prussia two": {"Silesia": "Prussia", "Bohemia": "Prussia"},
    "Bavaria two": {"Hungary": "Bavaria", "Bohemia": "Bavaria"},
    "not Austrian": {"Milan": "Prussia"},
}


def score(t, spoils):
    t.peace("Prussia Bavaria", "Austria SPA", 3, SPOILS[spoils])
    return t.vp


@pytest.mark.parametrize(
    ("spoils", "vp"), [("Prussia two", 2 * 25), ("nothing", -10), ("not Austrian", -10)]
)
def test_e09_peace_2a_prussias_controller(war, spoils, vp):
    assert score(war, spoils)["HOL"] == vp


@pytest.mark.parametrize(("spoils", "vp"), [("Prussia two", -2 * 20 + 15), ("nothing", 15 + 15)])
def test_e09_peace_2b_austrias_controller_against_prussia(war, spoils, vp):
    assert score(war, spoils)["SPA"] == vp


@pytest.mark.parametrize(("spoils", "vp"), [("Bavaria two", 2 * 30), ("Prussia two", -10)])
def test_e09_peace_2c_bavarias_controller(war, spoils, vp):
    assert score(war, spoils)["RUS"] == vp


def test_e09_peace_2d_austrias_controller_against_bavaria(war):
    assert score(war, "Bavaria two")["SPA"] == 15 - 2 * 30


def test_e09_peace_2_a_separate_peace_is_scored_once_at_the_end(war):
    war.peace("Prussia", "Austria SPA", 2, {"Silesia": "Prussia"})
    assert war.vp == {}
    war.peace("Austria", "Bavaria", 2)
    war.play_turn(2)
    assert war.vp == {"HOL": 25, "RUS": -10, "SPA": -20 + 15}


def test_e09_peace_3_among_minors_prussia_has_silesia_after_one_turn(t):
    t.trigger(EVENT)
    t.play_turn()
    assert (t.world.owner("Silesia"), t.enemies_of("Austria")) == ("Prussia", set())
    assert t.vp == {"FRA": 25 - 10, "SPA": -20 + 15}


def test_e09_peace_3_only_an_austrian_silesia(t):
    t.world.apply(effects.Annex("Silesia", "Poland"))
    t.trigger(EVENT)
    t.play_turn()
    assert (t.world.owner("Silesia"), t.facts(9).running) == ("Poland", False)


def test_e09_peace_3_not_with_a_major_in_the_war(war):
    war.play_turn()
    assert (war.world.owner("Silesia"), war.facts(9).running) == ("Austria", True)


def test_e09_peace_1_prussia_is_crowned_by_the_emperor_whom_it_deposes(war):
    war.trigger("kingdom-of-prussia", answers=["yes"])
    war.peace("Prussia Bavaria", "Austria SPA", 5)
    assert (war.world.emperor(), war.world.countries["Prussia"].kingdom) == ("Bavaria", True)
    assert war.world.stability("SPA") == -1


def test_e09_peace_3_the_war_ends_for_austrias_minor_allies_too(t):
    t.trigger(EVENT)
    t.war("Saxony", "Prussia", ally_of="Austria")
    t.play_turn()
    assert t.world.wars == ()
