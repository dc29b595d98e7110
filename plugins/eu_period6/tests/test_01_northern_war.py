"""Event 1. A test's name gives the event, the phase and the clause."""

import pytest

from eventcore import InputError
from eventcore_eu_period6 import (
    EventFacts,
    Movement,
    Rebels,
    Status,
    effects,
    event_wars,
    is_fought,
    may_declare_war,
    modifiers,
    passage,
    reinforcements,
    signals,
)
from eventcore_eu_period6.reference.stand_in_effects import CrushRevolt

EVENT = "great-northern-war"
COALITION = "Poland Saxony Denmark RUS"


def start(t):
    """The war, with RUS in it. FRA plays Sweden, HOL Denmark, and SPA Poland and Saxony."""
    t.align("Denmark", "HOL")
    t.trigger(EVENT)
    t.advance("diplomacy")
    t.war("RUS", "Sweden")
    return t


@pytest.fixture
def war(t):
    return start(t)


def add_cossacks(t):
    t.world.change_country("Cossacks", capital="Zaporozhia")
    t.world.change_place("Zaporozhia", owner="Cossacks")


def test_e01_condition_1_poland_in_another_war_is_a_reroll(t):
    t.war("TUR", "Poland")
    t.assert_passed_over(1, marked_off=False, rerolled=True)


def test_e01_condition_1_a_war_with_sweden_becomes_this_war(t):
    t.war("Sweden", "Poland")
    t.trigger(EVENT)
    assert effects.DeclareWar("Poland", "Sweden") not in t.effects
    t.peace("Sweden", "Saxony Denmark")
    assert t.facts(1).running
    t.peace("Sweden", "Poland")
    assert t.facts(1) == EventFacts(marked_off=True, took_effect=True)


def test_e01_events_1_poland_and_saxony_declare_war_and_may_call_allies(t):
    t.trigger(EVENT)
    assert effects.DeclareWar("Poland", "Sweden", call_allies=True) in t.effects
    assert effects.DeclareWar("Saxony", "Sweden", "Poland", call_allies=True) in t.effects


def test_e01_events_1_saxony_stays_out_without_its_king_in_poland(t):
    t.world.apply(effects.CancelEvent("16:V"))
    t.trigger(EVENT)
    assert t.enemies_of("Sweden") == {"Poland", "Denmark"}


@pytest.mark.parametrize(
    ("given_up", "poland", "sweden"), [("Poland", "SPA", "HOL"), ("Sweden", "HOL", "FRA")]
)
def test_e01_events_1_one_player_gives_up_a_side(t, given_up, poland, sweden):
    t.align("Poland", "HOL")
    t.align("Sweden", "HOL")
    t.trigger(EVENT, answers=[given_up])
    assert t.asked[0].player == "HOL"
    assert (t.world.controller("Poland"), t.world.controller("Sweden")) == (poland, sweden)


def test_e01_events_1_a_side_that_is_given_up_does_not_come_back(t):
    t.align("Sweden", "SPA")
    t.trigger(EVENT, answers=["Poland and Saxony"])
    assert t.world.controller("Sweden") == "SPA"
    assert {t.world.controller("Poland"), t.world.controller("Saxony")}.isdisjoint({"SPA", None})


def test_e01_events_2_neutrals_go_to_spa_and_fra(t):
    t.trigger(EVENT)
    assert t.position_of("Poland") == t.position_of("Saxony") == ("neutral", "SPA")
    assert t.position_of("Sweden") == ("neutral", "FRA")


def test_e01_events_3_denmark_joins_and_leaves_swedens_controller(t):
    t.align("Denmark", "FRA")
    t.trigger(EVENT)
    assert effects.DeclareWar("Denmark", "Sweden", "Poland", call_allies=True) in t.effects
    assert t.position_of("Denmark") == ("neutral", "SPA")


def test_e01_events_3_an_active_denmark_stays_out(t):
    t.war("HOL", "Denmark")
    t.trigger(EVENT)
    assert t.enemies_of("Denmark") == {"HOL"}


def test_e01_events_4_neutral_denmark_cooperates_under_polands_controller(t):
    t.align("Poland", "ENG")
    t.trigger(EVENT)
    assert t.world.controller("Denmark") == "ENG"
    assert t.in_force(modifiers.Cooperation) == [modifiers.Cooperation("Poland", "Denmark")]


def test_e01_events_4_no_cooperation_under_two_players(war):
    assert war.world.controller("Denmark") == "HOL"
    assert war.in_force(modifiers.Cooperation) == []


def test_e01_diplomacy_1_russia_has_a_free_cb_for_this_turn(t):
    t.trigger(EVENT)
    t.war("ENG", "Sweden", ally_of="Denmark")
    t.advance("events")
    assert t.cbs("RUS") == {}
    t.advance("diplomacy")
    assert t.cbs("RUS") == {"Sweden": True}
    t.advance("interphase")
    assert t.cbs("RUS") == {"Sweden": True}
    t.advance("diplomacy")
    assert t.facts(1).running
    assert t.cbs("RUS") == {}


def test_e01_diplomacy_1_no_cb_for_a_russia_at_war_with_sweden(t):
    t.war("RUS", "Sweden")
    t.trigger(EVENT)
    t.advance("diplomacy")
    assert t.in_force(modifiers.CasusBelli) == []


@pytest.mark.parametrize("old_war", [False, True])
def test_e01_diplomacy_2_turkey_has_a_cb_while_the_cossacks_fight_russia(war, old_war):
    add_cossacks(war)
    if old_war:
        war.war("RUS", "Cossacks")
    assert war.cbs("TUR") == {}
    war.notify(signals.ProvinceEntered("Zaporozhia", "Sweden"), answers=["yes"])
    war.play_turn(2)
    assert war.cbs("TUR") == {"RUS": True}
    war.peace("RUS", "Cossacks")
    assert war.cbs("TUR") == {}


def test_e01_diplomacy_2_turkey_has_a_cb_while_mazeppa_is_in_revolt(war):
    war.notify(signals.ProvinceEntered("Ukraine", "Sweden"))
    war.play_turn(2)
    assert war.cbs("TUR") == {"RUS": True}
    war.world.apply(CrushRevolt("Ukraine", Rebels.MAZEPPA))
    war.notify(signals.RevoltEnded("Ukraine", Rebels.MAZEPPA))
    assert war.cbs("TUR") == {}


def test_e01_diplomacy_3_a_war_of_minors_is_not_conducted_until_a_major_joins(t):
    t.trigger(EVENT)
    t.advance("administration")
    assert not is_fought(t, "Sweden", "Poland")
    assert t.rolls("Sweden") is None
    t.war("FRA", "Poland", ally_of="Sweden")
    assert is_fought(t, "Sweden", "Poland")


def test_e01_administration_1_swedish_reinforcements_by_turn_of_the_war(t):
    t.play_turn()  # The war's odd turns are the session's even ones.
    start(t)
    for rolls in (
        ["offensive", "offensive", "naval"],
        ["defensive"],
        ["defensive", "naval"],
        ["defensive"],
        ["defensive", "naval"],
    ):
        t.advance("administration")
        assert t.rolls("Sweden") == rolls
        assert reinforcements(t, "Sweden").movement is Movement.FREE


def test_e01_administration_2_denmark_has_normal_reinforcements(war):
    war.advance("administration")
    assert war.rolls("Denmark") == ["chosen"]


def test_e01_administration_3_russia_has_a_free_general_while_at_war(war):
    for _ in range(2):
        war.advance("administration")
        assert war.in_force(modifiers.FreeMercenary) == [modifiers.FreeMercenary("RUS")]
    war.peace("RUS", "Sweden")
    war.advance("administration")
    assert war.in_force(modifiers.FreeMercenary) == []


def test_e01_administration_4_saxony_is_defensive_and_at_home_in_poland(war):
    war.advance("administration")
    assert war.rolls("Saxony") == ["defensive"]
    friendly = set(reinforcements(war, "Saxony").friendly)
    assert friendly == war.provinces_of("Poland") | {"Courlande", "Livonia", "Estonia"}


def test_e01_administration_5_poland_gets_nothing_under_the_saxon_king(war):
    war.advance("administration")
    assert war.rolls("Poland") == []


def test_e01_administration_5_unless_it_has_another_war(war):
    war.war("TUR", "Poland")
    war.advance("administration")
    assert war.rolls("Poland") == ["defensive"]


def test_e01_administration_5_poland_alone_is_defensive(t):
    t.world.apply(effects.CancelEvent("16:V"))
    start(t).advance("administration")
    assert t.rolls("Poland") == ["defensive"]
    assert set(reinforcements(t, "Poland").friendly) == {"Courlande", "Livonia", "Estonia"}


@pytest.mark.parametrize(("before", "after"), [({"Poniatowski": "Poland"}, "Sweden"), ({}, None)])
def test_e01_administration_6_poniatowski_joins_the_swedes_if_in_play(war, before, after):
    war.world.leaders = dict(before)
    war.advance("administration")
    assert war.world.leader_side("Poniatowski") == after


def test_e01_military_1_sweden_claims_the_cossacks_and_they_share_their_enemies(war):
    add_cossacks(war)
    war.war("FRA", "Poland", ally_of="Sweden")
    for enemy in ("Sweden", "FRA", "TUR"):
        war.war("Cossacks", enemy)
    war.notify(signals.ProvinceEntered("Zaporozhia", "Sweden"), answers=["yes"])
    assert war.world.controller("Cossacks") == "FRA"
    assert war.enemies_of("Cossacks") == war.enemies_of("Sweden") == {*COALITION.split(), "TUR"}
    declarations = [it for it in war.effects if isinstance(it, effects.DeclareWar)]
    assert [it.call_allies for it in declarations] == [False] * 5
    war.peace("Sweden", COALITION)
    assert war.facts(1).running  # TUR is still in it.


def test_e01_military_1_sweden_may_enter_the_land_of_the_cossacks(t):
    add_cossacks(t)
    start(t)
    assert [bool(passage(t, it, "Cossacks")) for it in ("Sweden", "Poland")] == [True, False]


def test_e01_military_1_it_takes_an_army_and_is_a_choice(war):
    add_cossacks(war)
    war.notify(signals.ProvinceEntered("Zaporozhia", "Sweden", army=False))
    war.notify(signals.ProvinceEntered("Zaporozhia", "Sweden"), answers=["no"])
    assert war.enemies_of("Cossacks") == set()


def test_e01_military_2_mazeppa_revolts_once(war):
    war.notify(signals.ProvinceEntered("Ukraine", "Sweden"))
    assert war.effects == [
        effects.PlaceRevolt("Ukraine", "+", Rebels.MAZEPPA, "FRA", takes_fortress=True),
        effects.PlaceRebels("Ukraine", "LDet", Rebels.MAZEPPA, "FRA"),
    ]
    assert war.world.holder("Ukraine") == Rebels.MAZEPPA
    assert war.in_force(modifiers.NoCossackRule)
    war.world.apply(CrushRevolt("Ukraine", Rebels.MAZEPPA))
    war.notify(signals.RevoltEnded("Ukraine", Rebels.MAZEPPA))
    assert not war.in_force(modifiers.NoCossackRule)
    war.notify(signals.ProvinceEntered("Ukraine", "Sweden"))
    assert war.effects == []


@pytest.mark.parametrize("why", ["Cossacks exist", "no army", "no enemy", "not Sweden"])
def test_e01_military_2_no_revolt(war, why):
    if why == "Cossacks exist":
        add_cossacks(war)
    if why == "no enemy":
        war.peace("Sweden", "RUS")
    by = "TUR" if why == "not Sweden" else "Sweden"
    war.notify(signals.ProvinceEntered("Ukraine", by, army=why != "no army"))
    assert war.effects == []


def test_e01_military_3_swedes_and_saxons_cross_the_empire_during_the_event(war):
    war.advance("military")
    for country in ("Sweden", "Saxony"):
        right = passage(war, country, "HRE")
        assert (right.route, right.counts_for_supply) == (("Poland", "Saxony"), False)
    assert passage(war, "Poland", "HRE") is None
    war.peace("Sweden", COALITION)
    assert passage(war, "Sweden", "HRE") is None


@pytest.mark.parametrize(
    ("danish", "gains"),
    [
        ([], {"Courlande", "Bergen", "Danzig"}),
        (["Malmö", "Västergötaland"], {"Västergötaland", "Malmö", "Courlande"}),
    ],
)
def test_e01_peace_1_sweden_beats_minors_in_one_turn(t, danish, gains):
    for province in danish:
        t.world.apply(effects.Annex(province, "Denmark"))
    before = t.provinces_of("Sweden")
    t.trigger(EVENT)
    t.advance("interphase")
    assert t.provinces_of("Sweden") - before == gains
    assert t.enemies_of("Sweden") == set()
    assert not t.facts(1).running


def test_e01_peace_1_not_with_a_major_in_the_war_nor_in_a_later_turn(war):
    war.play_turn()
    war.peace("Sweden", "RUS")
    war.play_turn()
    assert war.enemies_of("Sweden") == {"Poland", "Saxony", "Denmark"}


def make_truce(t):
    t.take("Bergen", "Sweden")
    t.take("Malmö", "Denmark")
    t.world.change_place("Copenhagen", occupier="Sweden")
    t.notify(signals.CapitalCaptured("Denmark", "Sweden"))
    t.advance("peace", answers=["yes"])


def test_e01_peace_2_the_truce_returns_the_capital_and_holds_three_turns(war):
    make_truce(war)
    assert war.asked[0].player == "FRA"
    assert war.enemies_of("Denmark") == set()
    assert [war.world.holder(it) for it in ("Copenhagen", "Bergen")] == ["Denmark", "Sweden"]
    for _ in range(3):
        war.advance("diplomacy")
        assert not may_declare_war(war, "Denmark", "Sweden")
    with pytest.raises(InputError, match="Denmark may not declare war on Sweden"):
        war.notify(signals.WarDeclared("Denmark", "Sweden"))
    war.advance("diplomacy")
    assert may_declare_war(war, "Denmark", "Sweden")


def test_e01_peace_2_sweden_need_not_offer_it(war):
    war.take("Copenhagen", "Sweden")
    war.advance("peace", answers=["no"])
    assert war.enemies_of("Denmark") == {"Sweden"}


def test_e01_peace_2_not_once_the_capital_is_retaken(war):
    war.take("Copenhagen", "Sweden")
    war.take("Copenhagen", "Denmark")
    war.advance("peace")
    assert war.asked == []


def test_e01_peace_2_both_annex_what_they_hold_if_the_war_ends(war):
    make_truce(war)
    war.peace("Sweden", "Poland Saxony RUS")
    owners = [war.world.owner(it) for it in ("Bergen", "Malmö", "Copenhagen")]
    assert owners == ["Sweden", "Denmark", "Denmark"]
    assert war.world.truces == ()
    war.advance("interphase")
    assert war.vp == {"FRA": 40 + 10, "HOL": 20, "SPA": 20}


def test_e01_peace_2_nothing_is_annexed_once_denmark_is_back(war):
    make_truce(war)
    war.play_turn(4)
    war.war("Denmark", "Sweden")
    war.peace("Sweden", "Poland Saxony RUS")
    assert war.facts(1).running
    war.peace("Sweden", "Denmark")
    assert [war.world.owner(it) for it in ("Bergen", "Malmö")] == ["Denmark", "Sweden"]


def conquer_poland(t, **given):
    before = t.provinces_of("Poland")
    t.take("Dresden", "Sweden")
    t.take("Warsaw", "Sweden")
    t.advance("peace", **given)
    return before - t.provinces_of("Poland")


def test_e01_peace_3_poland_surrenders_courlande_danzig_and_a_border_province(war):
    assert conquer_poland(war) == {"Courlande", "Danzig", "Lithuania"}
    assert effects.MakePeace(("Sweden",), ("Poland", "Saxony"), 5) in war.effects
    assert war.enemies_of("Sweden") == {"Denmark", "RUS"}


def test_e01_peace_3_formerly_swedish_provinces_come_first(war):
    for province in ("Finland", "West Pommern"):
        war.world.apply(effects.Annex(province, "Poland"))
    assert conquer_poland(war) == {"Finland", "West Pommern", "Courlande"}


def test_e01_peace_3_sweden_chooses_among_too_many(war):
    for province in ("Finland", "West Pommern", "Estonia", "Livonia"):
        war.world.apply(effects.Annex(province, "Poland"))
    chosen = ["Livonia", "Finland", "West Pommern"]
    assert conquer_poland(war, answers=chosen) == set(chosen)
    assert {decision.player for decision in war.asked} == {"FRA"}


def test_e01_peace_3_fewer_if_fewer_apply(war):
    for province in ("Courlande", "Lithuania"):
        war.world.apply(effects.Annex(province, "RUS"))
    assert conquer_poland(war) == {"Danzig"}


@pytest.mark.parametrize("capital", ["Warsaw", "Dresden"])
def test_e01_peace_3_one_capital_is_not_enough(war, capital):
    war.take(capital, "Sweden")
    war.advance("peace")
    assert war.enemies_of("Poland") == {"Sweden"}


def test_e01_interphase_1_russia_scores_baltic_provinces_in_the_interphase(war):
    war.peace(COALITION, "Sweden", 4, dict.fromkeys(["Estonia", "Livonia", "Finland"], "RUS"))
    assert war.vp == {}
    war.play_turn(2)
    assert war.vp["RUS"] == 2 * 20


def test_e01_interphase_1_a_separate_peace_counts_at_the_end(war):
    war.play_turn()
    war.peace("RUS", "Sweden", 2, {"Estonia": "RUS"})
    war.play_turn()
    assert war.vp == {}
    war.peace("Sweden", "Poland Saxony Denmark")
    war.play_turn()
    assert war.vp["RUS"] == 20


def test_e01_interphase_2_sweden_scores_what_it_keeps_and_takes_with_doubles(t):
    t.world.apply(effects.Annex("Livonia", "Poland"))
    start(t).peace("Sweden", COALITION, 3, {"Livonia": "Sweden", "Novgorod": "Sweden"})
    t.advance("interphase")
    assert t.vp["FRA"] == 5 * 10 + 2 * 10


def test_e01_interphase_2_malmo_counts_only_with_denmark_in_the_war(t):
    t.war("ENG", "Denmark")
    start(t).peace("Sweden", "Poland Saxony RUS")
    t.advance("interphase")
    assert t.vp["FRA"] == 4 * 10


@pytest.mark.parametrize(
    ("cede", "vp"),
    [
        ({}, 20),
        ({"Livonia": "Poland", "West Pommern": "Saxony"}, 20 + 2 * 20),
        ({"Danzig": "Sweden"}, 20 - 10),
        ({"Courlande": "Sweden", "Danzig": "Sweden", "Lausitz": "Sweden"}, -3 * 10),
    ],
)
def test_e01_interphase_3_poland_and_saxony(war, cede, vp):
    war.peace(COALITION, "Sweden", 1, cede)
    war.advance("interphase")
    assert war.vp["SPA"] == vp


def test_e01_interphase_3_the_points_go_to_who_played_poland_in_the_war(war):
    war.peace("Poland Saxony", "Sweden")
    war.align("Poland", "TUR")
    war.peace("Denmark RUS", "Sweden")
    war.advance("interphase")
    assert (war.vp["SPA"], war.vp.get("TUR")) == (20, None)


def test_e01_interphase_4_denmark_scores_two_provinces(war):
    gains = dict.fromkeys(["Malmö", "Västergötaland", "West Pommern"], "Denmark")
    war.peace(COALITION, "Sweden", 5, gains)
    war.advance("interphase")
    assert war.vp["HOL"] == 2 * 20


def test_e01_condition_1_an_older_war_brings_the_powers_that_fight_in_it(t):
    t.align("Poland", "ENG")
    t.war("Poland", "Sweden")
    t.war("ENG", "Sweden", ally_of="Poland")
    t.trigger(EVENT)
    t.play_turn()
    assert is_fought(t, "Sweden", "Poland")
    assert (t.facts(1).running, t.world.owner("Courlande")) == (True, "Poland")


def test_e01_events_4_cooperation_covers_saxony_and_needs_one_player(t):
    t.trigger(EVENT)
    t.war("RUS", "Sweden")
    t.advance("military")
    assert {it.country for it in t.in_force(modifiers.Cooperation)} == {"Poland", "Saxony"}
    t.align("Poland", "ENG")
    t.advance("military")
    assert t.in_force(modifiers.Cooperation) == [modifiers.Cooperation("Saxony", "Denmark")]


def test_e01_diplomacy_1_no_cb_without_a_russia(t):
    del t.world.countries["RUS"]
    t.trigger(EVENT)
    t.advance("diplomacy")
    assert t.in_force(modifiers.CasusBelli) == []


def test_e01_administration_3_any_russian_war_with_sweden_will_do(t):
    t.trigger(EVENT)
    t.war("RUS", "Sweden", ally_of="Prussia")
    t.advance("administration")
    assert t.in_force(modifiers.FreeMercenary) == [modifiers.FreeMercenary("RUS")]


def test_e01_military_1_the_cossacks_do_not_break_the_danish_truce(war):
    add_cossacks(war)
    war.war("Denmark", "Cossacks")
    make_truce(war)
    war.notify(signals.ProvinceEntered("Zaporozhia", "Sweden"), answers=["yes"])
    assert "Denmark" not in war.enemies_of("Sweden")
    assert "Denmark" not in event_wars(war)[0].opponents


def test_e01_peace_1_swedens_minor_allies_win_with_it(t):
    t.trigger(EVENT)
    t.war("Hannover", "Denmark", ally_of="Sweden")
    t.play_turn()
    assert t.world.wars == ()


def test_e01_peace_2_what_denmark_gets_in_the_last_peace_is_scored(war):
    make_truce(war)
    war.peace(COALITION, "Sweden", 3, {"Malmö": "Denmark", "Västergötaland": "Denmark"})
    war.advance("interphase")
    assert (war.vp["HOL"], war.world.owner("Bergen")) == (2 * 20, "Sweden")


def test_e01_peace_2_a_separate_peace_replaces_the_truce(war):
    make_truce(war)
    war.peace("Denmark", "Sweden", 1, {"Västergötaland": "Denmark"})
    assert may_declare_war(war, "Denmark", "Sweden")
    war.peace("Sweden", "Poland Saxony RUS")
    war.advance("interphase")
    assert [war.world.owner(it) for it in ("Bergen", "Malmö")] == ["Denmark", "Sweden"]
    assert war.vp["HOL"] == 20


def test_e01_peace_3_poland_surrenders_to_swedens_allies_too(war):
    war.war("FRA", "Poland", ally_of="Sweden")
    conquer_poland(war)
    assert war.enemies_of("Poland") == set()


def test_e01_peace_3_not_a_dresden_that_another_peace_gave_back(t):
    t.world.apply(effects.CancelEvent("16:V"))
    start(t).war("Sweden", "Saxony")
    t.take("Dresden", "Sweden")
    t.peace("Sweden", "Saxony", 1)
    t.take("Warsaw", "Sweden")
    t.advance("peace")
    assert t.enemies_of("Poland") == {"Sweden"}


@pytest.mark.parametrize("after", [("neutral", None), ("MA", "RUS")])
def test_e01_interphase_2_the_points_go_to_who_played_sweden_into_the_peace_phase(war, after):
    war.align("Sweden", "ENG")
    war.advance("peace")
    war.world.change_country("Sweden", status=Status(after[0]), controller=after[1])
    war.peace("Sweden", COALITION)
    war.advance("interphase")
    assert war.vp == {"ENG": 5 * 10, "SPA": 20}


def test_e01_military_1_cossacks_who_fought_for_russia_change_sides(war):
    add_cossacks(war)
    war.war("Cossacks", "Sweden", ally_of="RUS")
    war.notify(signals.ProvinceEntered("Zaporozhia", "Sweden"), answers=["yes"])
    (running,) = event_wars(war)
    assert (running.side, running.opponents) == (("Sweden", "Cossacks"), (*COALITION.split(),))


def test_e01_peace_2_a_denmark_that_has_left_the_game_annexes_nothing(war):
    make_truce(war)
    war.war("TUR", "Denmark")
    war.peace("TUR", "Denmark", 5, dict.fromkeys(war.provinces_of("Denmark"), "TUR"))
    war.world.apply(effects.RemoveCountry("Denmark"))
    war.peace("Sweden", "Poland Saxony RUS")
    assert (war.world.owner("Malmö"), war.world.holder("Malmö")) == ("Sweden", "Sweden")
