"""No power is ever at war with a minor that it controls."""

import re
from pathlib import Path

import pytest

import eventcore
import eventcore_eu_period6 as eu
from eventcore_eu_period6 import Power, Status, event_wars, may_declare_war, must_answer_call


def test_one_place_starts_a_war_and_one_changes_control():
    package = Path(eu.__file__).parent
    emitted = {
        (effect, path.name)
        for path in package.rglob("*.py")
        for effect in re.findall(
            r"(?<!class )(?<!effects\.)\b(DeclareWar|SetStatus|GiveControl)\(",
            path.read_text("utf-8"),
        )
    }
    assert emitted == {
        ("DeclareWar", "declarations.py"),
        ("SetStatus", "control.py"),
        ("GiveControl", "control.py"),
    }


def ready_for_hanover(t):
    t.trigger("act-of-union")
    t.trigger("act-of-establishment")


def polish_vassal(t):
    t.trigger("polish-succession")
    t.war("RUS", "Poland")
    t.war("FRA", "RUS", ally_of="Poland")
    t.peace("Poland FRA", "RUS Saxony", 3)


def test_a_declined_peace_puts_off_hanovers_vassalage_until_the_war_is_over(t):
    ready_for_hanover(t)
    t.align("Hannover", "HOL")
    t.war("ENG", "Hannover")
    t.trigger("hanover-vassal", answers=["no"])
    t.play_turn()
    assert t.position_of("Hannover") == ("MA", "HOL")
    assert not must_answer_call(t, "Hannover", Power.ENG)
    t.peace("ENG", "Hannover", 2)
    assert t.position_of("Hannover") == ("VA", "ENG")
    assert must_answer_call(t, "Hannover", Power.ENG)
    assert not eu.may_have_status(t, "Hannover", Status.NEUTRAL)


def test_a_new_vassal_leaves_a_war_against_its_masters_side(t):
    ready_for_hanover(t)
    t.align("Hannover", "HOL")
    t.trigger("war-against-turkey")
    t.war("ENG", "Austria", ally_of="TUR")
    t.war("Hannover", "TUR", ally_of="Austria")
    t.trigger("hanover-vassal")
    assert (t.position_of("Hannover"), t.enemies_of("Hannover")) == (("VA", "ENG"), set())
    assert event_wars(t) == [eu.EventWar("13:VI", 1, ("TUR", "ENG"), ("Austria",))]


def test_poland_becomes_a_vassal_with_a_white_peace_in_its_other_war_with_france(t):
    t.trigger("polish-succession")
    t.war("RUS", "Poland")
    t.war("FRA", "RUS", ally_of="Poland")
    t.war("FRA", "Poland")
    assert t.world.controller("Poland") != "FRA"
    t.peace("Poland FRA", "RUS Saxony", 3)
    assert (t.position_of("Poland"), t.enemies_of("FRA")) == (("VA", "FRA"), set())


def test_france_has_no_cb_against_a_spanish_heir_that_is_its_vassal(t):
    polish_vassal(t)
    t.trigger("spanish-succession", answers=["Poland"])
    t.advance("diplomacy", answers=["keep Spain whole"])
    assert (t.cbs("FRA"), t.cbs("HOL")) == ({}, {"SPA": True})
    t.war("FRA", "SPA")
    assert (t.enemies_of("Poland"), event_wars(t)) == (set(), [])


@pytest.mark.parametrize("pair", [("FRA", "Poland"), ("Poland", "FRA"), ("SPA", "Austria")])
def test_a_hosts_war_between_a_power_and_its_permanent_vassal_is_refused(t, pair):
    polish_vassal(t)
    assert not may_declare_war(t, *pair)
    with pytest.raises(eventcore.InputError, match="can give up neither"):
        t.notify(eu.signals.WarDeclared(*pair))


def test_saxony_does_not_go_to_a_spain_that_is_fighting_it(t):
    t.world.leaders["Friedrich II"] = "Prussia"
    t.trigger("seven-years-war")
    t.advance("diplomacy")
    t.war("SPA", "Saxony")
    t.war("Austria", "Prussia", ally_of="Saxony")
    t.advance()
    assert t.world.controller("Saxony") == "FRA"


def test_a_player_who_uses_polands_cb_on_its_own_prussia_gives_one_up(t):
    t.align("Poland", "HOL")
    t.align("Prussia", "HOL")
    t.trigger("kingdom-of-prussia", answers=["yes"])
    t.war("Poland", "Prussia", answers=["Prussia"])
    assert [t.world.controller(it) for it in ("Poland", "Prussia")] == ["HOL", "ENG"]


def test_no_minor_may_move_to_the_track_of_a_power_that_it_is_fighting(t):
    t.war("FRA", "Venice")
    assert not eu.may_have_status(t, "Venice", Status.EG, Power.FRA)
    assert eu.may_have_status(t, "Venice", Status.EG, Power.HOL)
    assert eu.may_have_status(t, "Venice", Status.NEUTRAL)


@pytest.mark.parametrize("turn", [1, 5])
def test_a_power_that_starts_at_war_with_its_own_minor_loses_it_before_any_event(turn):
    board = eu.Position.demo()
    board.apply(eu.effects.SetStatus("Venice", Status.VA, Power.SPA))
    board.apply(eu.effects.DeclareWar("SPA", "Venice"))
    session = eventcore.Session(eu.load(), world=board, stand_in=False, rolls=[16, 17])
    if turn > 1:
        with session.ruling("We join") as ruling:
            ruling.skip_to(turn)
    session.advance("events")
    # Venice's list of priorities starts with SPA and FRA.
    assert (board.status("Venice"), board.controller("Venice")) == ("neutral", "FRA")
    assert board.enemies_of("SPA") == ["Venice"]


def test_so_it_does_when_a_group_joins(t):
    t.align("Venice", "SPA")
    t.world.apply(eu.effects.DeclareWar("Venice", "SPA"))
    with t.session.ruling("We join") as ruling:
        ruling.skip_to(5)
        eu.join(ruling, eu.UnderWay("16:VI", since=1), eu.UnderWay("17:VI", since=2))
    assert t.position_of("Venice") == ("neutral", "FRA")


def test_a_world_file_with_a_war_of_spain_and_its_habsburgs_opens_and_they_make_peace(tmp_path):
    board = eu.Position.demo()
    board.apply(eu.effects.DeclareWar("SPA", "Austria"))
    (tmp_path / "world.json").write_text(board.dumps(), "utf-8")
    loaded = eu.Position.load(tmp_path / "world.json")
    assert loaded == board
    eventcore.Session(eu.load(), world=loaded, stand_in=False, rolls=[16, 17]).advance("events")
    assert (loaded.wars, loaded.habsburgs) == ((), True)


def wipe_out_the_habsburgs(t, enemy):
    land = tuple(eu.Cession(it, "Austria", enemy) for it in t.world.provinces_of("Austria"))
    t.session.report(eu.signals.PeaceMade((enemy,), ("Austria",), 5, land))
    assert not t.world.exists("Austria")


def test_only_spain_pays_for_habsburgs_that_surrender_all_their_land_and_the_game_is_saved(t):
    t.world.leaders["Friedrich II"] = "Prussia"
    t.trigger("seven-years-war")
    t.war("Austria", "Prussia", ally_of="Saxony")
    wipe_out_the_habsburgs(t, "Prussia")
    assert t.vp == {"SPA": -30}
    assert eventcore.Session.loads(t.session.dumps()).world == t.world


def test_an_emperor_who_has_left_the_game_grants_no_crown(t):
    t.war("TUR", "Austria")
    wipe_out_the_habsburgs(t, "TUR")
    t.trigger("kingdom-of-prussia", answers=["yes"])
    t.advance("diplomacy")
    assert not t.world.countries["Prussia"].kingdom
