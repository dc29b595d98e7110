"""Event 3. Its body is the reconstruction, whose five steps the test names give."""

import pytest

from eventcore_eu_period6 import (
    EventFacts,
    Lot,
    Privilege,
    Religion,
    casus_belli,
    effects,
    event_wars,
    modifiers,
)

EVENT = "spanish-succession"
SEIZE_THE_NORTH = ["seize lots", "yes", "no", "yes", "no", "no"]
"""FRA plans to take the Low Countries and North Italy."""


def start(t, plan=SEIZE_THE_NORTH):
    t.trigger(EVENT, answers=["FRA", "yes"])
    t.advance("diplomacy", answers=plan)
    return t


@pytest.fixture
def war(t):
    start(t).war("ENG", "SPA")
    t.war("HOL", "FRA")
    return t


def lots(t):
    """The owners of the Low Countries, South Italy, North Italy and North Africa."""
    return [t.world.owner(it) for it in ("Flanders", "Naples", "Milan", "Oran")]


def test_e03_condition_1_once_only_with_event_7_of_period_v(t):
    t.world.events["7:V"] = EventFacts(True, True)
    t.assert_passed_over(3, marked_off=True, rerolled=True)


def test_e03_step_1_the_crown_is_for_catholics(t):
    t.major_austria()
    t.world.change_country("FRA", religion=Religion.PROTESTANT)
    t.trigger(EVENT, answers=["Bavaria"])
    assert t.asked[0].options == ("AUT", "Bavaria", "Lorraine", "Poland", "Portugal", "Venice")


def test_e03_step_1_who_declines_stays_out_and_spain_speaks_for_a_minor(t):
    t.trigger(EVENT, answers=["FRA", "no", "Bavaria"])
    assert "FRA" not in t.asked[2].options
    t.advance("diplomacy", answers=["keep Spain whole"])
    assert t.asked[0].player == "SPA"
    assert (t.cbs("FRA"), t.cbs("ENG")) == ({}, {"SPA": True})


@pytest.mark.parametrize(("heir", "bond"), [("Austria", True), ("Bavaria", False)])
def test_e03_step_1_only_an_austrian_heir_keeps_the_habsburg_bond(t, heir, bond):
    t.trigger(EVENT, answers=[heir])
    assert t.world.habsburgs_in_play() == bond


def test_e03_step_1_an_austria_at_war_gets_a_new_controller(t):
    t.war("TUR", "Austria")
    t.trigger(EVENT, answers=["Bavaria"])
    assert t.position_of("Austria") == ("neutral", "SPA")


def test_e03_step_2_who_may_take_each_lot(t):
    t.major_austria()
    start(t, ["divide the lots", *["SPA"] * 6])
    assert [" ".join(it.options) for it in t.asked[1:]] == [
        "SPA FRA ENG AUT HOL",
        "SPA FRA ENG AUT",
        "SPA FRA AUT",
        "SPA FRA ENG",
        "SPA ENG HOL",
        "SPA FRA ENG HOL",
    ]


def test_e03_step_3_keep_costs_two_provinces_and_a_gift(t):
    start(t, ["keep Spain whole"]).advance(answers=["the Asiento", "Oran", "Sicily"])
    assert {decision.player for decision in t.asked} == {"SPA"}
    assert t.provinces_of("FRA") == {"Paris", "Picardie", "Alsace", "Oran", "Sicily"}
    assert t.world.privileges == {Privilege.ASIENTO: "FRA"}


def test_e03_step_3_keep_may_give_north_italy(t):
    start(t, ["keep Spain whole"])
    t.advance(answers=["North Italy and the French borders", "Oran", "Naples"])
    assert lots(t) == ["SPA", "FRA", "FRA", "FRA"]


def test_e03_step_3_seize_takes_any_open_lots(t):
    start(t, ["seize lots", *["yes"] * 5]).advance(answers=["Peru", "Havana"])
    assert lots(t) == ["FRA"] * 4
    assert t.world.colonies_of("SPA") == ["Mexico"]
    assert t.world.privileges == {Privilege.ASIENTO: "FRA", Privilege.PORTUGUESE_ALLIANCE: "FRA"}


def test_e03_step_3_divide_has_a_limit_and_a_price(t):
    # With two lots FRA is full, so North Italy is not asked about.
    start(t, ["divide the lots", "FRA", "FRA", "ENG", "HOL", "SPA"])
    assert (t.vp, t.world.stability("FRA")) == ({"FRA": -2 * 15}, 2 - 1 - 2)
    t.advance()
    assert lots(t) == ["FRA", "FRA", "SPA", "ENG"]
    assert t.world.privileges == {Privilege.CONCESSIONS: "HOL"}


@pytest.mark.parametrize(
    ("plan", "later", "offensive", "turns"),
    [
        (["keep Spain whole"], ["the Asiento", "Oran", "Sicily"], True, 5),
        (SEIZE_THE_NORTH, [], True, 3),
        (["divide the lots", *["SPA"] * 6], [], False, 3),
    ],
)
def test_e03_step_3_the_alliance(t, plan, later, offensive, turns):
    start(t, plan).advance(answers=later)
    t.play_turn(turns - 1)
    t.advance("interphase")
    assert t.in_force(modifiers.Alliance) == [modifiers.Alliance("FRA", "SPA", offensive)]
    t.advance()
    assert t.in_force(modifiers.Alliance) == []


def test_e03_step_4_the_rivals_have_a_cb_and_if_unused_the_plan_stands(t):
    t.major_austria()
    start(t)
    for rival in ("HOL", "AUT", "ENG"):
        assert casus_belli(t, rival) == [modifiers.CasusBelli(rival, "SPA", together_with="FRA")]
    assert lots(t) == ["SPA"] * 4
    t.advance()
    assert (lots(t), t.cbs("ENG")) == (["FRA", "SPA", "FRA", "SPA"], {})
    assert not t.facts(3).running


def test_e03_step_4_a_war_on_one_is_a_war_on_both(war):
    war.play_turn()
    assert war.enemies_of("ENG") == war.enemies_of("HOL") == {"SPA", "FRA"}
    assert lots(war) == ["SPA"] * 4


@pytest.mark.parametrize(
    ("margin", "chooser", "answers", "owners"),
    [
        (3, None, [], "FRA SPA FRA SPA"),
        (2, "FRA", ["North Africa to ENG"], "FRA SPA FRA ENG"),
        (1, "FRA", ["the Low Countries to HOL"], "HOL SPA FRA SPA"),
        (0, "FRA", ["North Africa to ENG", "South Italy to ENG"], "FRA ENG FRA ENG"),
        (-1, "ENG", ["the Low Countries to HOL", "South Italy to ENG"], "HOL ENG FRA SPA"),
        (-2, "ENG", ["ENG", "ENG", "SPA", "FRA", "SPA", "SPA"], "ENG ENG SPA FRA"),
        (-3, "ENG", ["ENG", "ENG", "SPA", "ENG", "ENG", "SPA"], "ENG ENG SPA ENG"),
    ],
)
def test_e03_step_5_the_peace(war, margin, chooser, answers, owners):
    sides = ("FRA SPA", "ENG HOL")
    war.peace(*(sides if margin >= 0 else reversed(sides)), abs(margin), answers=answers)
    assert {decision.player for decision in war.asked} == {chooser} - {None}
    assert (lots(war), war.vp, war.facts(3).running) == (owners.split(), {}, False)
    if margin == -2:
        assert war.asked[3].options == ("SPA", "FRA")


def test_e03_step_5_a_spanish_surrender_costs_the_heir_30_and_the_alliance(war):
    war.peace("ENG HOL", "SPA", 5)
    assert (war.vp, war.in_force(modifiers.Alliance)) == ({"FRA": -30}, [])
    war.peace("FRA", "ENG HOL", 3)
    assert (war.vp, lots(war)) == ({"FRA": -30}, ["FRA", "SPA", "FRA", "SPA"])


def test_e03_step_4_a_rival_at_war_with_spain_may_still_attack_the_heir(t):
    t.war("ENG", "SPA")
    assert start(t).cbs("ENG") == {"SPA": True}
    t.war("ENG", "FRA")
    assert [(it.side, it.opponents) for it in event_wars(t)] == [(("SPA", "FRA"), ("ENG",))]
    assert t.cbs("ENG") == {}


def test_e03_step_4_a_stuart_king_cannot_attack_a_french_heir(t):
    t.trigger("jacobite-rebellion", rolls=[4, 3], answers=["Lowlands"])
    t.war("FRA", "ENG")
    t.peace("FRA", "ENG", 5, answers=["Madras"])
    assert start(t).cbs("ENG") == {}
    t.war("ENG", "SPA")
    assert t.enemies_of("ENG") == {"SPA"}


def test_e03_step_5_a_rival_that_was_beaten_before_is_no_winner(war):
    war.peace("FRA SPA", "ENG", 1)
    war.advance("peace")
    war.peace(
        "HOL", "FRA SPA", 1, answers=["the Low Countries to HOL", f"{Lot.CONCESSIONS} to HOL"]
    )
    assert {decision.player for decision in war.asked} == {"HOL"}
    assert not any("ENG" in option for option in war.asked[0].options)


def test_e03_step_5_an_heir_that_has_left_the_game_gets_nothing(t):
    t.trigger(EVENT, answers=["Lorraine"])
    t.advance("diplomacy", answers=["keep Spain whole"])
    t.war("ENG", "SPA")
    t.peace("Lorraine", "ENG", 3)
    t.war("TUR", "Lorraine")
    t.peace("TUR", "Lorraine", 5, {"Lorraine": "TUR"})
    t.world.apply(effects.RemoveCountry("Lorraine"))
    t.peace("SPA", "ENG", 3)
    assert (t.provinces_of("Lorraine"), t.world.privileges) == (set(), {})
    assert not t.facts(3).running
