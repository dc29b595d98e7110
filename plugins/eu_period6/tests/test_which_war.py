"""Which event a declaration, a conquest or a peace counts for, and who plays a minor."""

from itertools import permutations

import pytest

import eventcore
from eventcore_eu_period6 import Cession, casus_belli, effects, event_wars, signals

SEIZE_FLANDERS = ["seize lots", "yes", "no", "no", "no", "no"]


def sides(t):
    return {war.event: (war.side, war.opponents) for war in event_wars(t)}


def seven_years_war(t):
    """FRA and an ordinary Austria fight Prussia beside Saxony, and ENG fights FRA."""
    t.ordinary_austria()
    t.world.leaders["Friedrich II"] = "Prussia"
    t.trigger("seven-years-war")
    t.advance("diplomacy")
    t.war("FRA", "Prussia")
    t.war("ENG", "FRA")
    return t


def spanish_cb_beside_the_jacobites(t):
    t.trigger("spanish-succession", answers=["FRA", "yes"])
    t.trigger("jacobite-rebellion", rolls=[4, 3], answers=["Lowlands"])
    t.advance("diplomacy", answers=SEIZE_FLANDERS)
    return t


def tell(t, effect, signal, **given):
    t.world.apply(effect)
    t.notify(signal, **given)


# Every pair of wars


WARS = {
    "great-northern-war": ("1:VI", "Sweden", "Poland Saxony Denmark RUS", ("RUS", "Sweden")),
    "spanish-succession": ("3:VI", "SPA Portugal", "HOL", ("HOL", "SPA")),
    "polish-succession": ("4:VI", "Poland", "RUS Saxony", ("RUS", "Poland")),
    "austrian-succession": ("9:VI", "AUT", "Prussia Bavaria", None),
    "seven-years-war": ("11:VI", "Prussia", "Saxony FRA", None),
    "war-against-turkey": ("13:VI", "TUR", "AUT", ("AUT", "TUR")),
}
"""Each event's number, its two sides, and the declaration that the host reports for it."""
CANNOT_FOLLOW = {
    ("spanish-succession", "austrian-succession"),
    ("austrian-succession", "seven-years-war"),
}
"""Event 9 waits for the Spanish war to end, and event 11 for a Prussia at peace."""


def agreeable(decision):
    """Choose Portugal as heir, refuse white peaces, and otherwise take the first option."""
    if "white peace" in decision.prompt:
        return "no"
    return "Portugal" if "Portugal" in decision.options else decision.options[0]


@pytest.mark.parametrize(("first", "second"), [*permutations(WARS, 2)])
@pytest.mark.parametrize("ended", [0, 1])
def test_a_peace_ends_and_scores_only_its_own_event(t, first, second, ended):
    t.major_austria()
    t.world.leaders["Friedrich II"] = "Prussia"
    game = eventcore.load_game("eu_period6", options={"events_per_turn": 0})
    session = eventcore.Session(game, seed=1, world=t.world, stand_in=False, decider=agreeable)
    for event in (first, second):
        session.trigger(event)
        if event == "seven-years-war" and "11:VI" in sides(session):
            session.report(signals.WarDeclared("FRA", "Prussia"))
    if (first, second) in CANNOT_FOLLOW:
        assert [*sides(session)] in ([], [WARS[first][0]])
        assert not session.is_marked_off(second)
        return
    session.advance("diplomacy")
    for event in (first, second):
        if declaration := WARS[event][3]:
            session.report(signals.WarDeclared(*declaration))
    over, other = (first, second) if ended == 0 else (second, first)
    before, start = sides(session), len(session.log)
    number, centre, enemies, _ = WARS[over]
    assert before[number][0] == tuple(centre.split())
    assert {*before[number][1]} <= {*enemies.split()}

    session.report(signals.PeaceMade(before[number][1], before[number][0], level=5, enforced=True))
    assert sides(session) == {WARS[other][0]: before[WARS[other][0]]}
    assert other not in {it.event for it in session.log[start:] if it.kind == "effect"}


# Declarations


def test_the_heirs_own_war_is_not_the_spanish_war(t):
    spanish_cb_beside_the_jacobites(t).war("FRA", "ENG")
    t.advance()
    assert (t.world.owner("Flanders"), t.facts(3).running) == ("FRA", False)


def test_a_later_attack_on_the_heir_alone_is_not_the_spanish_war(t):
    spanish_cb_beside_the_jacobites(t).war("HOL", "SPA")
    t.advance("diplomacy")
    t.war("ENG", "FRA")
    assert sides(t) == {"3:VI": (("SPA", "FRA"), ("HOL",))}


def test_a_rival_that_answers_a_call_against_the_heir_does_not_attack_spain(t):
    t.war("FRA", "Venice")
    spanish_cb_beside_the_jacobites(t).war("ENG", "FRA", ally_of="Venice")
    assert (sides(t), t.enemies_of("SPA")) == ({}, set())


def test_the_cb_says_which_of_two_inviting_wars_is_joined(t):
    t.trigger("polish-succession")
    t.trigger("austrian-succession")
    t.advance("diplomacy")
    t.war("Austria", "Poland")
    assert [it.events for it in casus_belli(t, "FRA")] == [("9:VI",)]
    t.war("FRA", "Austria")
    assert sides(t) == {
        "4:VI": (("Poland",), ("Austria",)),
        "9:VI": (("Austria",), ("Prussia", "Bavaria", "FRA")),
    }


def test_england_has_no_cb_if_france_attacks_austria_for_poland(t):
    t.trigger("polish-succession")
    t.trigger("austrian-succession")
    t.advance("diplomacy")
    t.war("Austria", "Poland")
    t.war("FRA", "Austria", ally_of="Poland")
    assert (sides(t)["4:VI"][0], t.cbs("ENG")) == (("Poland", "FRA"), {})


def test_a_cb_that_two_events_give_names_both(t):
    t.world.leaders["Friedrich II"] = "Prussia"
    t.trigger("seven-years-war")
    t.war("FRA", "Prussia")
    t.trigger("austrian-succession", answers=["no", "no"])
    t.advance("diplomacy")
    t.war("FRA", "Austria")
    assert [it.events for it in casus_belli(t, "ENG")] == [("11:VI", "9:VI")]


def test_one_events_declaration_is_not_the_other_events(t):
    t.world.leaders["Friedrich II"] = "Prussia"
    t.trigger("seven-years-war")
    t.war("FRA", "Prussia")
    t.trigger("austrian-succession", answers=["no", "no"])
    assert sides(t)["11:VI"] == (("Prussia",), ("Saxony", "FRA"))


@pytest.mark.parametrize(
    ("attacker", "events", "joined"),
    [("RUS", None, True), ("RUS", (), False), ("TUR", None, False), ("TUR", ("1:VI",), True)],
)
def test_the_host_can_say_which_war_a_declaration_joins(t, attacker, events, joined):
    t.trigger("great-northern-war")
    news = signals.WarDeclared(attacker, "Sweden", events=events)
    tell(t, effects.DeclareWar(attacker, "Sweden"), news)
    assert (attacker in sides(t)["1:VI"][1]) == joined


def test_a_declaration_that_fits_no_side_is_noted(t):
    t.trigger("great-northern-war")
    tell(t, effects.DeclareWar("TUR", "HOL"), signals.WarDeclared("TUR", "HOL", events=("1:VI",)))
    assert "cannot count it" in t.text
    assert sides(t) == {"1:VI": (("Sweden",), ("Poland", "Saxony", "Denmark"))}


def test_an_unknown_event_is_refused(t):
    with pytest.raises(eventcore.InputError, match="event of period VI"):
        t.notify(signals.WarDeclared("RUS", "Sweden", events=("19:VI",)))


# Peaces


@pytest.mark.parametrize(("events", "fined"), [(None, True), (("9:VI",), False)])
def test_a_shared_front_has_one_peace_whose_result_the_host_can_assign(t, events, fined):
    seven_years_war(t).trigger("austrian-succession", answers=["no", "no"])
    peace = signals.PeaceMade(("Prussia",), ("Austria",), 5, events=events)
    tell(t, effects.MakePeace(("Prussia",), ("Austria",), 5), peace)
    assert sides(t) == {
        "11:VI": (("Prussia", "ENG"), ("Saxony", "FRA")),
        "9:VI": (("Austria",), ("Bavaria",)),
    }
    assert (t.world.emperor(), t.vp) == ("Bavaria", {"FRA": -30, "SPA": -30} if fined else {})


@pytest.mark.parametrize(("events", "vp"), [(None, 0), (("1:VI",), 10)])
def test_the_host_can_count_the_peace_of_an_older_war(t, events, vp):
    t.war("TUR", "Sweden")
    t.trigger("great-northern-war")
    t.world.apply(effects.Annex("Azov", "Sweden"))
    azov = (Cession("Azov", "TUR", "Sweden"),)
    for _ in range(2):
        peace = signals.PeaceMade(("Sweden",), ("TUR",), 2, azov, events=events)
        tell(t, effects.MakePeace(("Sweden",), ("TUR",)), peace)
    t.peace("Sweden", "Poland Saxony Denmark")
    t.advance("interphase")
    assert t.vp["FRA"] == 5 * 10 + vp


def test_the_host_can_keep_a_surrender_from_the_jacobites(t):
    t.trigger("jacobite-rebellion", rolls=[4, 3], answers=["Lowlands"])
    t.war("FRA", "ENG")
    peace = signals.PeaceMade(("FRA",), ("ENG",), 5, events=("3:VI",))
    tell(t, effects.MakePeace(("FRA",), ("ENG",), 5), peace)
    assert (t.facts(10).running, t.vp) == (True, {})


def test_a_later_white_peace_with_a_minor_does_not_erase_a_surrender(t):
    seven_years_war(t).peace("FRA Austria", "Prussia ENG", 5, enforced=True)
    t.advance("peace")
    t.advance("peace")
    t.peace("Prussia", "Saxony")
    assert (t.vp, t.world.stability("ENG")) == ({"FRA": 50, "ENG": -75}, 1 - 3)


def test_a_later_white_peace_with_a_power_does_not_erase_a_surrender_to_minors(t):
    seven_years_war(t).peace("Austria Saxony", "Prussia", 5, enforced=True)
    t.advance("peace")
    t.peace("Prussia ENG", "FRA")
    assert t.vp == {"FRA": 50, "ENG": -75}


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    ("with_russia", "with_saxony", "result"),
    [(0, -4, -4), (0, 3, 3), (1, -4, 1), (-1, 5, -1), (4, -5, -5), (5, -5, -5), (3, 0, 3)],
)
def test_a_surrender_counts_first_a_white_peace_last_and_else_a_power_before_a_minor(
    t, order, with_russia, with_saxony, result
):
    t.trigger("polish-succession")
    t.war("RUS", "Poland")
    for enemy, margin in [("RUS", with_russia), ("Saxony", with_saxony)][::order]:
        t.peace(*("Poland", enemy)[:: 1 if margin >= 0 else -1], abs(margin))
    routed, other = {"FRA": -15, "RUS": 50}, {"FRA": -15, "RUS": 30}
    assert t.vp == ({"FRA": 50} if result >= 3 else routed if result <= -3 else other)


def test_a_new_tsars_peace_does_not_outweigh_prussias_surrender_to_minors(t):
    t.ordinary_austria()
    t.world.leaders["Friedrich II"] = "Prussia"
    t.trigger("seven-years-war")
    t.war("RUS", "Prussia", ally_of="Saxony")
    t.notify(signals.MonarchDied("RUS"), answers=["yes"])
    t.peace("Saxony Austria", "Prussia", 5, enforced=True)
    assert t.vp == {"RUS": 50, "ENG": -75}


@pytest.mark.parametrize(
    ("event", "power", "centre"),
    [
        ("great-northern-war", "RUS", "Sweden"),
        ("great-northern-war", "Denmark", "Sweden"),
        ("austrian-succession", "FRA", "Austria"),
        ("austrian-succession", "HOL", "Austria"),
    ],
)
def test_an_older_war_is_not_the_events_until_the_host_says_so(t, event, power, centre):
    t.war(power, centre)
    t.trigger(event)
    [(_, opponents)] = sides(t).values()
    assert power not in opponents
    t.war(power, centre, ally_of=opponents[0])
    assert [it[1] for it in sides(t).values()] == [(*opponents, power)]


def test_the_surrender_in_an_older_war_does_not_cost_austria_the_crown(t):
    t.war("FRA", "Austria")
    t.trigger("austrian-succession")
    t.peace("FRA", "Austria", 5)
    assert t.world.emperor() == "Austria"


def test_a_power_without_the_events_cb_or_an_ally_fights_a_war_of_its_own(t):
    t.world.leaders["Friedrich II"] = "Prussia"
    t.trigger("seven-years-war")
    t.war("RUS", "Prussia")
    assert sides(t) == {"11:VI": (("Prussia",), ("Saxony",))}
    assert "RUS uses no CB of event 11:VI and names no ally" in t.text


def both_prussian_wars(t):
    """Prussia fights an ordinary Austria, which SPA plays, in events 11 and 9."""
    t.ordinary_austria()
    t.align("Austria", "SPA")
    t.world.leaders["Friedrich II"] = "Prussia"
    t.trigger("seven-years-war")
    t.trigger("austrian-succession", answers=["yes"])
    return t


def points_from_event_11(t):
    effects_ = [it.effect for it in t.session.log if it.kind == "effect" and "seven" in it.event]
    return {it.power: it.amount for it in effects_ if isinstance(it, effects.ChangeVP)}


@pytest.mark.parametrize(("ally_of", "fine"), [("Bavaria", {}), ("Prussia", {"FRA": -30})])
def test_france_is_not_fined_for_a_surrender_that_it_imposed_in_event_9_only(t, ally_of, fine):
    both_prussian_wars(t).war("FRA", "Austria", ally_of)
    t.peace("Prussia Bavaria FRA", "Austria", 5)
    assert points_from_event_11(t) == {"SPA": -30, **fine}


@pytest.mark.parametrize(("events", "fine"), [(("9:VI",), {}), (("11:VI",), {"ENG": -25})])
def test_england_is_not_fined_for_a_defeat_that_it_imposed_in_event_9_only(t, events, fine):
    both_prussian_wars(t)
    news = signals.WarDeclared("ENG", "Prussia", "Austria", events)
    tell(t, effects.DeclareWar("ENG", "Prussia"), news)
    t.peace("Austria ENG", "Prussia", 2)
    assert (t.facts(11).running, points_from_event_11(t)) == (False, fine)


def test_a_later_white_peace_does_not_erase_polands_victory(t):
    t.trigger("polish-succession")
    t.war("RUS", "Poland")
    t.peace("Poland", "RUS", 4)
    t.advance("peace")
    t.peace("Poland", "Saxony")
    assert t.vp == {"FRA": 50}


def test_silesia_is_not_automatic_once_a_major_power_has_fought(t):
    t.trigger("austrian-succession")
    t.war("FRA", "Austria")
    t.peace("Austria", "FRA", 5)
    t.play_turn()
    assert (t.world.owner("Silesia"), t.facts(9).running) == ("Austria", True)


def test_silesia_is_not_automatic_while_a_major_power_fights_the_same_war_in_event_11(t):
    seven_years_war(t).trigger("austrian-succession", answers=["no", "no"])
    t.play_turn()
    assert (t.world.owner("Silesia"), "Austria" in t.enemies_of("Prussia")) == ("Austria", True)


def test_an_events_own_peace_leaves_other_wars_of_its_countries_alone(t):
    t.trigger("austrian-succession")
    t.war("Saxony", "Prussia", ally_of="Austria")
    t.world.apply(effects.DeclareWar("Saxony", "Bavaria"))
    t.play_turn()
    assert [(it.attacker, it.target) for it in t.world.wars] == [("Saxony", "Bavaria")]


def test_denmark_signs_only_once_when_it_joins_the_last_peace_under_a_truce(t):
    t.trigger("great-northern-war")
    t.war("RUS", "Sweden")
    t.take("Copenhagen", "Sweden")
    t.advance("peace", answers=["yes"])
    t.peace("Poland Saxony Denmark RUS", "Sweden", 1)
    assert not any(isinstance(it, effects.MakePeace) for it in t.effects)
    assert not t.facts(1).running


# Conquests and changes of owner


def polish_war_with_france(t):
    t.trigger("polish-succession")
    t.war("RUS", "Poland")
    t.war("FRA", "RUS", ally_of="Poland")
    return t


@pytest.mark.parametrize(("events", "owner"), [(None, "FRA"), ((), "Lorraine")])
def test_the_host_can_say_that_a_conquest_is_another_wars(t, events, owner):
    polish_war_with_france(t).world.change_place("Lorraine", occupier="FRA")
    t.notify(signals.ProvinceCaptured("Lorraine", "FRA", events))
    t.advance("peace")
    t.peace("RUS Saxony", "Poland FRA", 1)
    assert t.world.owner("Lorraine") == owner


def test_a_conquest_that_a_peace_has_undone_does_not_return_with_a_new_war(t):
    polish_war_with_france(t).war("FRA", "Lorraine")
    t.take("Lorraine", "FRA")
    t.advance("peace")
    t.peace("FRA", "Lorraine")
    t.advance("diplomacy")
    t.war("FRA", "Lorraine")
    t.advance("peace")
    t.peace("RUS Saxony", "Poland FRA", 1)
    assert t.world.owner("Lorraine") == "Lorraine"


def test_lorraine_conquered_in_the_spanish_war_is_no_prize_of_the_polish_one(t):
    polish_war_with_france(t).trigger("spanish-succession", answers=["Lorraine"])
    t.advance("diplomacy", answers=["keep Spain whole"])
    t.war("FRA", "SPA")
    t.take("Lorraine", "FRA")
    t.peace("RUS Saxony", "Poland FRA", 1)
    assert t.world.owner("Lorraine") == "Lorraine"


def test_a_minor_that_loses_its_last_province_leaves_the_game_and_its_wars(t):
    polish_war_with_france(t).war("FRA", "Lorraine")
    t.take("Lorraine", "FRA")
    t.peace("RUS Saxony", "Poland FRA", 1)
    assert (t.world.exists("Lorraine"), t.enemies_of("FRA")) == (False, set())


@pytest.mark.parametrize(("enemy", "holder"), [("ENG", "FRA"), ("Scotland", "ENG")])
def test_the_union_drives_out_only_those_who_make_peace_with_it(t, enemy, holder):
    t.war("FRA", enemy)
    t.take("Lowlands", "FRA")
    t.trigger("act-of-union")
    assert (t.world.owner("Lowlands"), t.world.holder("Lowlands")) == ("ENG", holder)
    assert "FRA goes on occupying Lowlands until it makes peace" in t.text


def test_an_enemy_of_the_old_owner_goes_on_occupying_memel_until_its_peace(t):
    t.war("RUS", "Poland")
    t.take("Memel", "RUS")
    t.trigger("kingdom-of-prussia", answers=["yes"])
    assert (t.world.owner("Memel"), t.world.holder("Memel")) == ("Prussia", "RUS")
    t.peace("RUS", "Poland")
    assert t.world.holder("Memel") == "Prussia"


def test_the_heir_gets_a_lot_with_its_occupier(t):
    t.war("TUR", "SPA")
    t.take("Flanders", "TUR")
    spanish_cb_beside_the_jacobites(t).advance()
    assert (t.world.owner("Flanders"), t.world.holder("Flanders")) == ("FRA", "TUR")


# Who plays a minor


def test_a_power_on_the_enemys_side_is_passed_over(t):
    seven_years_war(t).trigger("austrian-succession", answers=["yes", "yes"])
    players = [t.world.controller(it) for it in ("Prussia", "Austria", "Bavaria")]
    # FRA fights beside Austria and ENG beside Prussia, and SPA plays Austria.
    assert players == ["ENG", "SPA", "HOL"]


def test_a_power_that_joins_a_war_gives_up_its_minor_on_the_other_side(t):
    t.trigger("great-northern-war")
    t.war("SPA", "Poland", ally_of="Sweden")
    assert "SPA" not in [t.world.controller(it) for it in ("Poland", "Saxony", "Denmark")]


def test_a_player_with_minors_on_both_sides_chooses_even_if_they_are_not_enemies(t):
    t.trigger("great-northern-war")
    t.align("Venice", "FRA")
    t.align("Hannover", "HOL")
    t.war("Hannover", "Poland", ally_of="Sweden")
    t.war("Venice", "Hannover", ally_of="Poland", answers=["Venice"])
    assert t.asked[0].options == ("Venice", "Sweden")
    assert t.position_of("Venice") == ("neutral", "SPA")


def test_spain_chooses_a_side_when_it_gets_an_heir_that_fights_its_other_minor(t):
    t.align("Venice", "SPA")
    t.war("Venice", "Bavaria")
    t.trigger("spanish-succession", answers=["Bavaria"])
    t.advance("diplomacy", answers=["keep Spain whole"])
    t.war("ENG", "SPA", answers=["Venice"])
    assert (t.world.controller("Bavaria"), t.world.controller("Venice")) == ("SPA", "FRA")
