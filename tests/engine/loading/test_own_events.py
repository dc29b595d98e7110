"""An expansion's event is its own, unless `eventcore_events` lists it."""

import json
from pathlib import Path

import pytest

import eventcore as ec
from commands import succeed

ROOT = Path(__file__).parents[3]
HOUSE = """
import eventcore as ec

HAIL = ec.Text("Hail")


@ec.event(once=True)
class Tax(ec.Event):
    def happen(self, ctx):
        held = [it.event for it in ctx.deck("news").hand("Ada")]
        ctx.note(f"Own tax. Marked: {ctx.is_marked_off(Tax)}. Hail: {HAIL in held}.")


@ec.hookimpl
def eventcore_games():
    return ec.ExpansionInfo("house", expands="town")


@ec.hookimpl
def eventcore_tables():
    return ec.Table("road", "1d6", {(5, 6): Tax})


@ec.hookimpl
def eventcore_decks():
    return ec.Deck("news", {HAIL: 1, "fog": 1})
"""
LISTED = "\n@ec.hookimpl\ndef eventcore_events():\n    return [Tax]\n"


@pytest.fixture
def house(tmp_path):
    (tmp_path / "house.py").write_text(HOUSE)
    return tmp_path / "house.py"


def start(town, house):
    return ec.Session(ec.load_game("town", expansions=["house"], plugins=[town.path, house]))


def roll(session, total):
    with session.ruling("A roll") as ruling:
        ruling.next_rolls(total)
    session.trigger(ec.RollOn("road"))
    return session.log[-1].text


def test_the_games_event_of_the_same_name_stays(release, house):
    session = start(release(), house)
    assert roll(session, 5).startswith("Own tax. Marked: True.")
    assert roll(session, 1).startswith("The toll is 4")
    assert session.view().marked_off == ("house-tax",)


def test_a_listed_event_replaces_the_games_and_show_says_so(release, house):
    town = release()
    show = "show", town.path, "--plugin", house, "--expansion", "house"
    rows, card = "rows 5-6 of table road", "the card fog of deck news"
    assert f"house replaces {rows} and {card}." in " ".join(succeed(*show).out.split())
    house.write_text(HOUSE + LISTED)
    assert roll(start(town, house), 1).startswith("Own tax.")
    assert [it["what"] for it in succeed(*show, "--json").json["replaced"]] == [
        "the event tax",
        rows,
        card,
    ]


def test_show_names_a_wrapper():
    wrapper = ROOT / "docs" / "examples" / "kit_wrapper.py"
    shown = succeed("show", "eia", "--plugin", wrapper, "--expansion", "second_chance").out
    assert "second_chance replaces what its wrapper of eventcore_tables changes" in shown


def test_it_stays_its_own_when_the_game_takes_its_name_and_gives_it_up(release, house):
    towns = [release(), release({"CALM: 1": 'CALM: 1, ec.Text("Ice", id="hail"): 1'})]
    session = start(towns[0], house)
    with session.ruling("A card") as ruling:
        ruling.deck("news").give("hail", to="Ada")
    for town, id in ((towns[1], "house-hail"), (towns[0], "hail")):
        view = session.view("Ada").to_data()
        session = ec.Session.loads(session.dumps(), plugins=[town.path, house])
        assert session.view("Ada").decks["news"].hands == {"Ada": (id,)}
        assert roll(session.fork(), 5).endswith("Hail: True.")
        ec.verify(session.dumps(), view=view, plugins=[town.path, house])


@pytest.fixture
def hard_times(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "examples" / "eia_hard_times")
    from eventcore_eia_hard_times import plugin

    return plugin


@pytest.mark.parametrize(
    ("format", "path"), [(2, "at-the-question"), (2, "marked-off"), (3, "at-the-question")]
)
def test_a_save_with_hard_times_of_1_1_goes_on_with_its_own_mutiny(hard_times, format, path):
    """In 1.1 that mutiny took the place of the game's. Spain has $10, and was asked for $5."""
    text = (
        ROOT / "tests" / "saves" / f"format-{format}" / "hard-times" / f"{path}.json"
    ).read_text()
    session = ec.Session.loads(text, plugins=[hard_times], decider=lambda _: "yes")
    session.proceed()
    assert session.world.money("Spain") == 10 - 5
    assert {it.event for it in session.log if it.kind == "event"} == {"hard-times-mutiny"}
    assert session.view().marked_off == (("hard-times-mutiny",) if path == "marked-off" else ())
    session.trigger("mutiny")
    assert [it.event for it in session.log if it.kind == "event"][-1] == "mutiny"
    assert type(session.game.event("mutiny")).__module__.startswith("eventcore_eia.")
    proof = ec.verify(session.dumps(), plugins=[hard_times])
    assert proof.commitment == json.loads(text)["commitment"]
