"""Event 4."""

import pytest

from eventcore_eu_period6 import (
    Power,
    Religion,
    Status,
    effects,
    may_have_status,
    modifiers,
    passage,
    separate_peace_modifier,
)

EVENT = "polish-succession"


def start(t, *attackers, france=False):
    t.trigger(EVENT)
    t.advance("diplomacy")
    for attacker in attackers:
        t.war(attacker, "Poland")
    if france:
        t.war("FRA", attackers[0], ally_of="Poland")
    return t


def end(t, margin, **given):
    sides = ("Poland FRA", " ".join(t.enemies_of("Poland")))
    t.peace(*(sides if margin >= 0 else reversed(sides)), abs(margin), **given)
    assert not t.facts(4).running


def who_may_cross(t):
    countries = ("RUS", "Austria", "Prussia", "Bavaria", "Sweden", "FRA")
    return [country for country in countries if passage(t, country, "Poland")]


def test_e04_events_1_the_saxon_king_gives_way(t):
    t.trigger(EVENT)
    facts = t.world.earlier_event("16:V")
    assert (facts.took_effect, facts.running, facts.cancelled) == (True, False, True)
    assert "father-in-law" in t.world.countries["Poland"].monarch


def test_e04_events_1_france_accepts_a_white_peace(t):
    t.war("FRA", "Poland")
    t.trigger(EVENT, answers=["yes"])
    assert (t.enemies_of("Poland"), t.position_of("Poland")) == (set(), ("EG", "FRA"))


def test_e04_events_1_a_refusal_brings_the_terms_of_peace_3_and_no_peace(t):
    t.war("FRA", "Poland")
    t.trigger(EVENT, answers=["no"])
    assert (t.enemies_of("Poland"), t.world.status("Poland")) == ({"FRA"}, "neutral")
    assert not may_have_status(t, "Poland", Status.MA, Power.FRA)
    assert who_may_cross(t) == ["RUS", "Austria", "Prussia", "Bavaria"]
    t.advance("diplomacy")
    assert (t.vp, t.cbs("RUS"), t.facts(4).running) == ({"FRA": -15}, {}, False)


def test_e04_events_2_poland_goes_to_france_from_anywhere(t):
    t.align("Poland", "RUS", "VA")
    t.trigger(EVENT)
    assert t.position_of("Poland") == ("EG", "FRA")
    assert not t.world.countries["Poland"].non_aligned


def test_e04_events_3_an_active_poland_fights_on_non_aligned(t):
    t.align("Poland", "RUS")
    t.war("TUR", "Poland")
    t.trigger(EVENT)
    assert t.world.countries["Poland"].non_aligned
    assert (t.enemies_of("Poland"), t.position_of("Poland")) == ({"TUR"}, ("EG", "FRA"))


def test_e04_diplomacy_1_russia_has_a_free_cb_for_one_turn(t):
    start(t, "Austria").advance("interphase")
    assert t.cbs("RUS") == {"Poland": True}
    t.advance("diplomacy")
    assert t.cbs("RUS") == {}


@pytest.mark.parametrize(
    ("form", "name", "cbs"),
    [
        (None, "Austria", {"Poland": True}),
        ("major_austria", "AUT", {"Poland": True}),
        ("ordinary_austria", "Austria", {}),
    ],
)
def test_e04_diplomacy_2_aut_or_the_habsburgs_have_one_too(t, form, name, cbs):
    if form:
        getattr(t, form)()
    assert start(t).cbs(name) == cbs
    t.advance("diplomacy")
    assert t.cbs(name) == {}


@pytest.mark.parametrize(
    ("ally", "attackers", "joins"),
    [
        (None, ["RUS"], "RUS"),
        (None, ["AUT", "RUS"], "AUT"),
        ("ENG", ["RUS", "AUT"], "RUS"),
        ("AUT", ["RUS", "AUT"], "AUT"),
        ("AUT", ["RUS"], "RUS"),
    ],
)
def test_e04_diplomacy_3_saxony_joins_the_aggressor(t, ally, attackers, joins):
    t.major_austria()
    if ally:
        t.align("Saxony", ally)
    start(t, *attackers)
    assert (t.position_of("Saxony"), t.enemies_of("Saxony")) == (("EG", joins), {"Poland"})


def test_e04_diplomacy_3_an_active_saxony_does_not(t):
    t.war("Bavaria", "Saxony")
    assert start(t, "RUS").enemies_of("Poland") == {"RUS"}


def test_e04_diplomacy_4_the_austrian_minor_joins_russia(t):
    t.ordinary_austria()
    t.align("Austria", "ENG", "VA")
    start(t, "RUS")
    assert (t.position_of("Austria"), t.enemies_of("Austria")) == (("EG", "RUS"), {"Poland"})


def test_e04_diplomacy_4_the_habsburgs_do_not(t):
    assert start(t, "RUS").enemies_of("Austria") == set()


def test_e04_diplomacy_without_a_declaration_the_event_ends(t):
    start(t).advance("income")
    assert (t.facts(4).running, t.position_of("Poland"), t.vp) == (False, ("EG", "FRA"), {})


def test_e04_peace_1_a_separate_peace_with_austria_is_at_minus_4(t):
    t.ordinary_austria()
    start(t, "RUS").advance("peace")
    assert [separate_peace_modifier(t, it) for it in ("Austria", "Saxony")] == [-4, 0]


@pytest.mark.parametrize(("answer", "owner"), [("yes", "FRA"), ("no", "Lorraine")])
def test_e04_peace_2a_france_may_annex_a_conquered_lorraine(t, answer, owner):
    start(t, "RUS", france=True).take("Lorraine", "FRA")
    t.world.change_place("Lorraine", occupier=None)  # The host clears the board at the peace.
    end(t, 3, answers=[answer])
    assert t.world.owner("Lorraine") == owner


@pytest.mark.parametrize("margin", [3, 0], ids=["2a", "4a"])
@pytest.mark.parametrize("why", ["not conquered", "no part", "not Lorrainean"])
def test_e04_peace_2a_4a_otherwise_lorraine_stays(t, margin, why):
    start(t, "RUS", france=why != "no part")
    if why == "not Lorrainean":
        t.world.apply(effects.Annex("Lorraine", "Austria"))
    if why != "not conquered":
        t.take("Lorraine", "FRA")
    end(t, margin)
    assert t.world.owner("Lorraine") != "FRA"


@pytest.mark.parametrize(
    ("as_written", "religion", "took_part", "vassal"),
    [
        (False, "catholic", True, True),
        (False, "catholic", False, False),
        (False, "protestant", True, False),
        (True, "protestant", True, True),
        (True, "catholic", True, False),
        (True, "protestant", False, False),
    ],
)
def test_e04_peace_2b_poland_becomes_a_vassal(table_with, as_written, religion, took_part, vassal):
    t = table_with(polish_vassal_as_written=as_written)
    t.world.change_country("FRA", religion=Religion(religion))
    end(start(t, "RUS", france=took_part), 3)
    assert t.position_of("Poland") == ("VA" if vassal else "EG", "FRA")
    assert may_have_status(t, "Poland", Status.NEUTRAL) != vassal


@pytest.mark.parametrize("margin", [3, 5])
def test_e04_peace_2c_france_gains_50_without_taking_part(t, margin):
    end(start(t, "RUS"), margin)
    assert (t.vp, who_may_cross(t)) == ({"FRA": 50}, [])


def test_e04_peace_3a_poland_is_neutral_and_never_beyond_su(t):
    end(start(t, "RUS"), -3)
    assert t.position_of("Poland") == ("neutral", None)
    allowed = [it for it in Status if may_have_status(t, "Poland", it, Power.FRA)]
    assert allowed == ["neutral", "RM", "SU"]


def test_e04_peace_3b_france_loses_15(t):
    end(start(t, "RUS"), -4)
    assert t.vp["FRA"] == -15


def test_e04_peace_3c_free_passage_for_good(t):
    end(start(t, "RUS"), -3)
    t.play_turn(12)
    assert who_may_cross(t) == ["RUS", "Austria", "Prussia", "Bavaria"]


@pytest.mark.parametrize(("margin", "vp"), [(-3, 50), (-2, 30)], ids=["3d", "4e"])
@pytest.mark.parametrize(
    ("form", "attackers", "scorers"),
    [
        (None, ["RUS"], ["RUS"]),
        (None, ["Austria"], ["SPA"]),
        ("major_austria", ["RUS", "AUT"], ["RUS", "AUT"]),
        ("ordinary_austria", ["RUS"], ["RUS"]),
    ],
)
def test_e04_peace_3d_4e_those_involved_score(t, margin, vp, form, attackers, scorers):
    if form:
        getattr(t, form)()
    end(start(t, *attackers), margin)
    assert t.vp == {"FRA": -15, **dict.fromkeys(scorers, vp)}


@pytest.mark.parametrize(("margin", "owner"), [(2, "FRA"), (-2, "FRA"), (-3, "Lorraine")])
def test_e04_peace_4a_france_annexes_a_conquered_lorraine(t, margin, owner):
    start(t, "RUS", france=True).take("Lorraine", "FRA")
    end(t, margin)
    assert t.world.owner("Lorraine") == owner


@pytest.mark.parametrize("margin", [-2, 0, 2])
def test_e04_peace_4b_france_loses_15(t, margin):
    end(start(t, "RUS"), margin)
    assert t.vp == {"FRA": -15, "RUS": 30}


def test_e04_peace_4c_poland_is_neutral_with_no_limit(t):
    end(start(t, "RUS"), 0)
    assert t.position_of("Poland") == ("neutral", None)
    assert t.in_force(modifiers.StatusLimit) == []


def test_e04_peace_4d_free_passage(t):
    end(start(t, "RUS"), 2)
    assert who_may_cross(t) == ["RUS", "Austria", "Prussia", "Bavaria"]


def test_e04_peace_the_terms_wait_for_polands_last_peace(t):
    start(t, "RUS", "Austria").peace("Austria", "Poland", 4)
    assert t.vp == {}
    end(t, 0)
    assert t.vp == {"FRA": -15, "RUS": 50, "SPA": 50}


def test_e04_diplomacy_3_the_habsburgs_do_not_bring_saxony(t):
    assert start(t, "Austria").enemies_of("Poland") == {"Austria"}


def test_e04_diplomacy_3_4_nor_does_a_russia_that_joins_another_war(t):
    t.ordinary_austria()
    t.war("Sweden", "Poland")
    start(t).war("RUS", "Poland", ally_of="Sweden")
    assert t.enemies_of("Poland") == {"Sweden", "RUS"}


def test_e04_diplomacy_an_older_war_is_no_declaration(t):
    t.war("RUS", "Poland")
    start(t).advance("income")
    t.peace("RUS", "Poland", 3)
    assert (t.vp, t.position_of("Poland")) == ({}, ("EG", "FRA"))


def test_e04_peace_3d_an_older_war_does_not_count(t):
    t.war("RUS", "Poland")
    end(start(t, "Austria"), -3)
    assert t.vp == {"FRA": -15, "SPA": 50}


def test_e04_events_1_a_refusal_pays_nobody_for_an_older_war(t):
    t.war("RUS", "Poland")
    t.war("FRA", "Poland")
    t.trigger(EVENT, answers=["no"])
    assert t.vp == {"FRA": -15}


@pytest.mark.parametrize("order", [1, -1])
def test_e04_peace_3_the_order_of_one_phases_peaces_does_not_matter(t, order):
    start(t, "RUS").advance("peace")
    for winner, level in [("RUS", 4), ("Saxony", 0)][::order]:
        t.peace(winner, "Poland", level)
    assert t.vp == {"FRA": -15, "RUS": 50}


@pytest.mark.parametrize(("turns_later", "owner"), [(0, "FRA"), (1, "Lorraine")])
def test_e04_peace_4a_a_lorraine_that_signs_first_is_safe_from_the_next_turn(t, turns_later, owner):
    start(t, "RUS", france=True).war("Lorraine", "FRA", ally_of="RUS")
    t.take("Lorraine", "FRA")
    t.advance("peace")
    t.peace("FRA", "Lorraine")
    if turns_later:
        t.advance("peace")
    end(t, 0)
    assert t.world.owner("Lorraine") == owner


def test_e04_peace_3d_spain_scores_for_habsburgs_that_it_has_lost_since(t):
    start(t, "Austria").trigger("spanish-succession", answers=["Bavaria"])
    end(t, -3)
    assert t.vp == {"FRA": -15, "SPA": 50}
