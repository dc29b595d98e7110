"""Saves that versions 1.0.0 and 1.1.0 wrote in the middle of wars. Never write them again."""

import json
from pathlib import Path

import pytest

import eventcore
from eventcore_eu_period6 import event_facts, event_wars, signals

SAVES = {path.stem: path for path in sorted(Path(__file__).parent.glob("saves-of-*/*.json"))}


def load(name):
    return eventcore.Session.loads(SAVES[name].read_bytes())


def points(session):
    return {name: it.vp for name, it in session.world.countries.items() if it.vp}


@pytest.mark.parametrize("path", SAVES.values(), ids=SAVES)
def test_it_loads_whole_plays_on_and_verifies(path):
    stored, session = json.loads(path.read_bytes()), load(path.stem)
    assert len(session.in_force(eventcore.Lasting)) == len(stored["state"]["ledger"])
    assert event_wars(session)
    session.decider = eventcore.random_decider(1)
    for _ in range(3):
        session.play_turn()
    text = session.dumps()
    assert json.loads(text)["log"][: len(stored["log"])] == stored["log"]
    eventcore.verify(text, commitment=stored["commitment"])


def test_the_handlers_that_waited_behind_the_truce_still_run():
    session = load("northern-war-at-the-truce")
    session.answer(session.pending[0].id, "yes")
    # Poland's surrender is the next clause. Its list starts with these two.
    assert [session.world.owner(it) for it in ("Courlande", "Danzig")] == ["Sweden", "Sweden"]
    assert session.world.enemies_of("Sweden") == ["RUS"]


def test_a_cb_that_names_no_event_still_starts_the_spanish_war():
    session = load("spanish-cb-and-turkish-war")
    session.report(signals.WarDeclared("ENG", "FRA"))
    session.report(signals.PeaceMade(("TUR",), ("Austria",), 2))
    assert [(it.event, it.side, it.opponents) for it in event_wars(session)] == [
        ("3:VI", ("SPA", "FRA"), ("ENG",))
    ]


def test_an_old_conquest_still_counts():
    session = load("polish-war-with-lorraine-taken")
    session.advance("peace")
    session.report(signals.PeaceMade(("RUS", "Saxony"), ("Poland", "FRA"), 1))
    assert (session.world.owner("Lorraine"), points(session)) == ("FRA", {"FRA": -15, "RUS": 30})


def test_a_surrender_from_an_earlier_turn_decides_the_seven_years_war():
    session = load("seven-years-war-and-austrian-war")
    session.report(signals.PeaceMade(("Prussia",), ("Austria",)))
    assert points(session) == {"FRA": 50, "ENG": -75}
    assert event_facts(session, "9:VI").running


def test_the_tsars_peace_in_an_old_save_does_not_outweigh_a_later_surrender():
    session = load("seven-years-war-after-the-tsars-peace")
    session.report(signals.PeaceMade(("Saxony", "Austria"), ("Prussia",), 5, enforced=True))
    assert points(session) == {"RUS": 50, "ENG": -75}


def test_the_handlers_that_waited_behind_a_choice_of_sides_still_run():
    session = load("polish-war-in-the-middle-of-a-declaration")
    session.answer(session.pending[0].id, "Venice")
    assert [it.opponents for it in event_wars(session)] == [("RUS", "Saxony", "Austria")]


def test_an_old_war_of_england_with_its_vassal_can_be_ended_but_not_begun_again():
    session = load("hanover-and-austrian-war")
    session.report(signals.PeaceMade(("ENG",), ("Hannover",)))
    with pytest.raises(eventcore.InputError, match="ENG plays both"):
        session.report(signals.WarDeclared("ENG", "Hannover"))
