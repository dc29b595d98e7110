"""Event 11. Stability starts at FRA +2, ENG +1, HOL +2, RUS +1, SPA 0."""

import pytest

from eventcore_eu_period6 import (
    Movement,
    Power,
    casus_belli,
    diplomacy_bonus,
    effects,
    modifiers,
    reinforcements,
    signals,
    would_accept,
)

EVENT = "seven-years-war"


@pytest.fixture
def t(t):
    """Friedrich is in play. HOL has Saxony, and ENG will play Prussia."""
    t.world.leaders["Friedrich II"] = "Prussia"
    t.align("Saxony", "HOL")
    return t


def start(t, *attackers):
    t.trigger(EVENT)
    t.advance("diplomacy")
    for attacker in attackers:
        t.war(attacker, "Prussia", ally_of="Saxony")
    return t


def end(t, margin, **given):
    sides = ("Prussia", " ".join(t.enemies_of("Prussia")))
    t.peace(*(sides if margin >= 0 else reversed(sides)), abs(margin), **given)
    assert not t.facts(11).running


def test_e11_condition_1_it_waits_for_friedrich(t):
    t.world.leaders.clear()
    t.assert_passed_over(11, marked_off=False, rerolled=True)


def test_e11_condition_2_it_waits_for_an_inactive_prussia(t):
    t.war("Sweden", "Prussia")
    t.assert_passed_over(11, marked_off=False, rerolled=True)


def test_e11_condition_2_it_needs_a_prussia(t):
    t.world.change_country("Prussia", removed=True)
    t.assert_passed_over(11, marked_off=False, rerolled=True)


@pytest.mark.parametrize(
    ("answer", "vp", "enemies"), [("yes", {"RUS": 50}, set()), ("no", {}, {"Prussia"})]
)
def test_e11_monarchs_1_a_new_tsar_may_leave_the_war(t, answer, vp, enemies):
    start(t, "RUS").advance("monarchs")
    t.notify(signals.MonarchDied(Power.RUS), answers=[answer])
    assert (t.vp, t.enemies_of("RUS"), t.facts(11).running) == (vp, enemies, True)


def test_e11_monarchs_1_only_a_russian_death_during_its_war(t):
    start(t, "FRA")
    for power in (Power.RUS, Power.FRA):
        t.notify(signals.MonarchDied(power))
        assert t.effects == []


def test_e11_events_1_saxony_seeks_peace_elsewhere_and_is_attacked(t):
    t.war("Saxony", "Sweden")
    t.war("Saxony", "TUR")
    t.trigger(EVENT, answers=["no"])
    assert effects.DeclareWar("Prussia", "Saxony", call_allies=True) in t.effects
    assert t.enemies_of("Saxony") == {"Prussia", "TUR"}


@pytest.mark.parametrize(("given_up", "kept"), [("Prussia", "Saxony"), ("Saxony", "Prussia")])
def test_e11_events_1_one_player_makes_prussia_or_saxony_neutral(t, given_up, kept):
    t.align("Prussia", "HOL")
    t.trigger(EVENT, answers=[given_up])
    assert (t.world.status(given_up), t.position_of(kept)) == ("neutral", ("MA", "HOL"))
    assert t.world.controller(given_up) not in ("HOL", None)


def test_e11_events_2_austria_declares_war_even_if_active(t):
    t.ordinary_austria()
    t.war("TUR", "Austria")
    assert start(t).enemies_of("Austria") == {"Prussia", "TUR"}
    assert t.in_force(modifiers.Cooperation) == [modifiers.Cooperation("Austria", "Saxony")]


def test_e11_events_2_one_player_makes_prussia_or_austria_neutral(t):
    t.ordinary_austria()
    t.align("Prussia", "RUS")
    t.align("Austria", "RUS")
    t.trigger(EVENT, answers=["Austria"])
    assert t.position_of("Austria") == ("neutral", "SPA")


@pytest.mark.parametrize(("vienna", "power"), [("Austria", "SPA"), ("AUT", "AUT")])
def test_e11_events_3_vienna_may_join_and_takes_saxony_into_eg(t, vienna, power):
    if vienna == "AUT":
        t.major_austria()
    t.trigger(EVENT)
    assert casus_belli(t, vienna) == [modifiers.CasusBelli(vienna, "Prussia", ally_of="Saxony")]
    t.war(vienna, "Prussia", ally_of="Saxony")
    t.advance("income")
    assert t.position_of("Saxony") == ("EG", power)


@pytest.mark.parametrize("attackers", [[], ["Austria", "HOL"]])
def test_e11_events_3_saxony_stays_if_its_controller_fights_or_vienna_does_not(t, attackers):
    start(t, *attackers).advance("income")
    assert t.position_of("Saxony") == ("MA", "HOL")


@pytest.mark.parametrize(
    ("enemy", "power", "alone"), [("Austria", "HOL", False), ("TUR", "SPA", True)]
)
def test_e11_events_3_saxony_in_another_war(t, enemy, power, alone):
    start(t, "Austria").war(enemy, "Saxony")
    t.advance("income")
    assert (t.world.controller("Saxony"), t.world.countries["Saxony"].non_aligned) == (power, alone)


def test_e11_events_4_france_has_a_cb_for_this_turn(t):
    t.trigger(EVENT)
    t.advance("interphase")
    assert t.cbs("FRA") == {"Prussia": False}
    t.advance()
    assert t.cbs("FRA") == {}


def test_e11_events_4_england_may_retaliate(t):
    assert start(t).cbs("ENG") == {}
    t.war("FRA", "Prussia")
    assert t.cbs("ENG") == {"FRA": True}


def test_e11_diplomacy_1_saxonys_controller_rallies_the_empire(t):
    def bonuses():
        return [diplomacy_bonus(t, Power.HOL, it) for it in ("Hannover", "Bavaria", "Denmark")]

    start(t)
    assert bonuses() == [0, 0, 0]
    t.war("HOL", "Prussia", ally_of="Saxony")
    assert bonuses() == [5, 0, 0]
    t.advance("diplomacy")
    assert bonuses() == [5, 0, 0]
    end(t, 0)
    assert bonuses() == [0, 0, 0]


def test_e11_diplomacy_2_russia_has_a_free_cb_in_the_second_turn(t):
    assert start(t).cbs("RUS") == {}
    for cbs in ({"Prussia": True}, {}):
        t.advance("diplomacy")
        assert t.cbs("RUS") == cbs


def test_e11_administration_1_prussia_gains_gd_and_the_latin_minors_follow(t):
    start(t).play_turn()
    t.world.technologies = ("GD",)
    t.advance("administration")
    assert not t.world.has_technology("Prussia", "GD")
    t.advance()
    assert (t.world.has_technology("Prussia", "GD"), t.world.latin_boxes_below_gd) == (True, 1)
    end(t, 0)
    for _ in range(2):
        t.advance("military")
        assert t.world.latin_boxes_below_gd == 0


def test_e11_administration_2_prussia_rolls_twice_and_moves_either_way(t):
    start(t)
    for _ in range(2):
        t.advance("administration")
        assert t.rolls("Prussia") == ["offensive", "defensive"]
        assert reinforcements(t, "Prussia").movement is Movement.EITHER


def test_e11_administration_3_the_empire_is_defensive_then_offensive(t):
    minors = ("Austria", "Saxony", "Bavaria", "Sweden")
    start(t, "Austria", "Sweden").advance("administration")
    assert [*map(t.rolls, minors)] == [["defensive"], ["defensive"], None, None]
    t.war("Bavaria", "Prussia", ally_of="Austria")
    t.advance("administration")
    assert [*map(t.rolls, minors)] == [["offensive"], ["offensive"], ["offensive"], None]


@pytest.mark.parametrize(
    ("level", "enforced", "accepts"),
    [(0, False, True), (1, False, False), (4, True, False), (5, False, False), (5, True, True)],
)
def test_e11_peace_1_friedrich_accepts_no_defeat(t, level, enforced, accepts):
    peace = signals.PeaceMade(("Saxony",), ("Prussia",), level, enforced=enforced)
    assert would_accept(t, "Prussia", peace)
    assert would_accept(start(t), "Prussia", peace) == accepts
    t.world.leaders.clear()
    assert would_accept(t, "Prussia", peace)


@pytest.mark.parametrize(
    ("attackers", "margin", "vp"),
    [
        (["FRA", "AUT"], -1, {"FRA": 50, "AUT": 50, "ENG": -25}),
        (["AUT"], -1, {"AUT": 50, "ENG": -25}),
        ([], -1, {"ENG": -25}),
        (["FRA", "AUT"], 0, {}),
        (["FRA", "AUT"], 4, {}),
    ],
)
def test_e11_peace_2_fra_and_aut_score_a_prussian_defeat(t, attackers, margin, vp):
    t.major_austria()
    end(start(t, *attackers), margin)
    assert t.vp == vp


@pytest.mark.parametrize(("answer", "annexes"), [("yes", True), ("no", False)])
def test_e11_peace_3_russia_in_brandenburg_scores_and_may_annex(t, answer, annexes):
    t.world.change_place("Preussen", neighbours=("Novgorod",))
    before = t.provinces_of("RUS")
    start(t, "RUS").notify(signals.CapitalCaptured("Prussia", "RUS"))
    end(t, -5, enforced=True, answers=[answer])
    assert t.vp["RUS"] == 50
    assert t.provinces_of("RUS") - before == (
        {"Preussen", "Lithuania", "Podolia"} if annexes else set()
    )


@pytest.mark.parametrize(
    ("conqueror", "margin", "enforced"), [("FRA", -5, True), ("RUS", -5, False), ("RUS", -4, True)]
)
def test_e11_peace_3_otherwise_nothing_for_russia(t, conqueror, margin, enforced):
    start(t, "RUS", "FRA").take("Brandenburg", conqueror)
    end(t, margin, enforced=enforced)
    assert "RUS" not in t.vp


def test_e11_peace_3_a_dispute_gives_russia_one_free_cb_for_good(t):
    start(t, "RUS", "FRA").take("Brandenburg", "RUS")
    end(t, -5, enforced=True, answers=["yes"])
    t.notify(signals.AnnexationDisputed(Power.FRA))
    t.play_turn(10)
    assert t.cbs("RUS") == {"FRA": True}
    t.session.use(*casus_belli(t, "RUS"))
    assert t.cbs("RUS") == {}


@pytest.mark.parametrize(
    ("margin", "before", "vp", "after"), [(-1, 1, -25, 0), (-5, 1, -75, -2), (-5, -2, -75, -3)]
)
def test_e11_peace_4_england_pays_for_a_prussian_defeat(t, margin, before, vp, after):
    t.world.change_country("ENG", stability=before)
    end(start(t), margin)
    assert t.vp == {"ENG": vp}
    assert effects.LoseStability("ENG", before - after) in t.effects


def test_e11_peace_5_saxonys_controller_pays_for_its_surrender_once(t):
    start(t, "FRA").peace("Prussia", "Saxony", 5)
    end(t, 5)
    assert (t.vp, t.world.stability("HOL")) == ({"HOL": -10}, 1)


@pytest.mark.parametrize(("controller", "losers"), [("RUS", ["RUS", "FRA"]), ("FRA", ["FRA"])])
def test_e11_peace_6_austrias_controller_and_france_pay(t, controller, losers):
    t.ordinary_austria()
    t.align("Austria", controller)
    start(t).peace("Prussia", "Austria", 5)
    assert t.vp == dict.fromkeys(losers, -30)
    assert [it for it in t.effects if isinstance(it, effects.LoseStability)] == [
        effects.LoseStability(power, 2) for power in losers
    ]


def test_e11_peace_7_spain_pays_for_the_habsburgs(t):
    start(t, "Austria").peace("Prussia", "Austria", 5)
    assert (t.vp, t.world.stability("SPA")) == ({"SPA": -30}, -2)


def test_e11_peace_5_and_7_together_stop_at_the_lowest_stability(t):
    t.world.change_country("SPA", stability=-1)
    start(t, "Austria").advance("peace")
    end(t, 5)
    lost = sum(it.levels for it in t.effects if isinstance(it, effects.LoseStability))
    assert (t.vp, lost) == ({"SPA": -10 - 30}, 2)


def test_e11_monarchs_1_any_russian_war_with_prussia_will_do(t):
    start(t).war("RUS", "Prussia", ally_of="Poland")
    t.notify(signals.MonarchDied(Power.RUS), answers=["yes"])
    assert (t.vp, t.enemies_of("RUS")) == ({"RUS": 50}, set())


def test_e11_events_3_viennas_cb_is_not_temporary_but_serves_once(t):
    start(t).advance("diplomacy")
    assert t.cbs("Austria") == {"Prussia": True}
    t.war("Austria", "Prussia", ally_of="Saxony")
    t.advance("income")
    assert t.position_of("Saxony") == ("EG", "SPA")
    t.peace("Austria", "Prussia")
    t.advance("diplomacy")
    assert t.cbs("Austria") == {}


def test_e11_events_3_the_cb_lapses_when_saxony_is_out(t):
    start(t, "FRA").peace("Prussia", "Saxony", 1)
    t.advance("diplomacy")
    assert t.cbs("Austria") == {}


def test_e11_events_3_saxony_goes_to_eg_even_if_aut_has_it_already(t):
    t.major_austria()
    t.align("Saxony", "AUT", "RM")
    start(t, "AUT").advance("income")
    assert t.position_of("Saxony") == ("EG", "AUT")


def test_e11_events_4_englands_cb_outlasts_the_same_one_of_event_9(t):
    t.trigger("austrian-succession")
    t.peace("Prussia", "Austria")
    start(t).war("FRA", "Austria")
    t.war("FRA", "Prussia")
    t.advance("interphase")
    assert t.cbs("ENG") == {"FRA": True}


def test_e11_peace_3_the_border_is_the_one_before_this_peace(t):
    t.world.change_place("Preussen", neighbours=("Novgorod",))
    before = t.provinces_of("RUS")
    start(t, "RUS").take("Brandenburg", "RUS")
    end(t, -5, cede={"Preussen": "RUS"}, enforced=True, answers=["yes"])
    assert t.provinces_of("RUS") - before == {"Preussen", "Lithuania", "Podolia"}


@pytest.mark.parametrize("order", [1, -1])
def test_e11_peace_2_4_a_saxon_surrender_does_not_hide_a_defeat_by_france(t, order):
    start(t, "FRA").advance("peace")
    for peace in [("FRA", "Prussia", 2), ("Prussia", "Saxony", 5)][::order]:
        t.peace(*peace)
    assert t.vp == {"HOL": -10, "FRA": 50, "ENG": -25}
