"""How records are grouped into scenes."""

from collections import Counter
from random import Random

import attrs
import pytest

import eventcore as ec
import eventcore_eia as eia
import harbour
from eventcore import records
from eventcore.chronicle import scenes

GIFT = eia.signals.MoneyGiven(eia.Power.FRANCE, eia.Power.SPAIN, 3)


def outline(session, since=0):
    """Each scene other than a heading, as its kind and the kinds of its causes and lines."""
    return [
        (scene.kind, *(line.kind for line in (*scene.causes, *scene.lines)))
        for scene in scenes(session.game, session.view(since=since).log)
        if scene.kind not in ("turn", "phase")
    ]


@pytest.fixture
def bandits():
    session = ec.Session(eia.load(), seed=1, stand_in=False)
    session.trigger("bandits")
    return session


def test_an_event_has_its_roll_its_rule_and_what_followed(game):
    session = ec.Session(game, seed=1, rolls=[1, 4])
    session.advance("dawn")
    *_, phase, windfall = scenes(game, session.log)
    assert (phase.kind, phase.heading.text) == ("phase", "Dawn phase")
    assert (windfall.kind, windfall.event, windfall.turn) == ("event", "windfall", 1)
    assert windfall.rule == "A random trader gains 1d6 coins."
    assert [str(it) for it in windfall.causes] == ["News: 1d8 = 1"]
    assert [it.kind for it in windfall.lines] == ["pick", "roll", "effect"]


def test_a_card_comes_before_the_back_that_it_uncovered(game):
    session = ec.Session(game, seed=1)
    with session.ruling("A test") as ruling:
        ruling.next_picks("cargo-2")
    session.proceed()
    start = len(session.log)
    session.trigger(ec.DrawFrom("cargo"))
    assert outline(session, start) == [("event", "draw", "back", "effect")]


def test_blank_rolls_in_a_row_share_a_scene(game):
    session = ec.Session(game, seed=1, rolls=[6, 7, 8])
    session.advance("dawn")
    assert outline(session)[-2:] == [("event", "roll"), ("blank", "roll", "roll")]


def test_a_roll_of_version_1_0_is_known_by_its_title(game):
    log = [records.Rolled(1, "1d8", 5, "News", "seeded"), records.Happened(1, "tolls", "Tolls")]
    [scene] = scenes(game, log)
    assert scene.causes[0].records == (log[0],)


def test_what_a_ruling_ends_in_the_same_turn_is_told(bandits):
    with bandits.ruling("Agreed") as ruling:
        ruling.end(*bandits.in_force(ec.Lasting))
    assert outline(bandits) == [("event", "began"), ("ruling", "ended")]


@pytest.mark.parametrize("kind", ["note", "effect"])
def test_a_gift_after_a_ruling_is_no_part_of_it(bandits, kind):
    with bandits.ruling("Agreed") as ruling:
        if kind == "note":
            ruling.note("We go on.")
        else:
            ruling.emit(eia.effects.ChangeMoney(eia.Power.SPAIN, 1))
    bandits.report(GIFT)
    assert outline(bandits)[1:] == [
        ("ruling", kind),
        ("other", "effect"),
        ("news", "roll", "effect"),
    ]


def test_an_event_that_waited_goes_on_outside_the_ruling(game):
    session = ec.Session(game, seed=1, rolls=[3])
    session.play_turn()
    start = len(session.log)
    with session.ruling("Agreed") as ruling:
        ruling.note("Hurry up.")
    session.answer(session.pending[0].id, "yes")
    assert outline(session, start)[:2] == [
        ("ruling", "note"),
        ("other", "pick", "decision", "effect", "began"),
    ]


def test_sixty_rolls_take_one_line_that_shows_them_all(bandits):
    totals = [1, 2, 3, 4, 5, 6] * 10
    with bandits.ruling("A test") as ruling:
        ruling.next_rolls(*totals)
    bandits.notify(attrs.evolve(GIFT, amount=60))
    rolls, _ = scenes(bandits.game, bandits.log)[-1].lines
    assert str(rolls) == f"A dollar is lost on 1: 1d6 = {', '.join(map(str, totals))}"


def test_equal_effects_keep_a_line_each(game):
    pay = records.Emitted(1, harbour.Pay("Ada", 1), None)
    assert len(scenes(game, [pay, pay])[0].lines) == 2


def test_an_event_keeps_a_change_to_anothers_value_only_if_it_goes_on_afterwards(game):
    start = [records.Happened(1, "windfall", "Windfall"), records.Ended(1, harbour.Toll(), "tolls")]
    own = records.Emitted(1, harbour.Pay("Ada", 1), "windfall")
    assert [len(it.lines) for it in scenes(game, start)] == [0, 1]
    assert [len(it.lines) for it in scenes(game, [*start, own])] == [2]


def test_an_unknown_kind_of_record_is_told_and_its_text_stays_whole(game):
    class Message(str):
        pass

    @attrs.frozen
    class Eclipse(records.Record):
        kind = "eclipse"
        text = Message("The sun goes dark.")

    event, other = scenes(game, [records.Happened(1, "tolls", "Tolls"), Eclipse(1)])
    assert (event.lines, other.kind) == ((), "other")
    assert other.lines[0].text is Eclipse.text


@pytest.mark.parametrize("name", ["eia", "global40", "america_deck", "eu_period6"])
def test_no_record_of_any_slice_is_lost_or_told_twice(name):
    session = ec.Session(ec.load_game(name), seed=2, decider=ec.random_decider(2))
    for _ in range(8):
        session.play_turn()
    log, random = session.view().log, Random(2)
    for _ in range(60):
        start, stop = sorted(random.sample(range(len(log) + 1), 2))
        told = Counter()
        for scene in scenes(session.game, log[start:stop]):
            told.update(id(it) for line in (*scene.causes, *scene.lines) for it in line.records)
            told.update([id(scene.heading)] if scene.heading else [])
        given = Counter(map(id, log[start:stop]))
        assert not told - given
        # Blank rolls in a row share one of their equal notes.
        assert {it.text for it in log[start:stop] if id(it) in given - told} <= {"No event."}


def test_a_ruling_has_exactly_the_records_that_it_counts(game):
    note, roll = records.Note(1, "Agreed."), records.Rolled(1, "1d6", 3, "Luck", "seeded")
    for size, own in ((0, 0), (1, 1), (None, 2)):
        ruling, *_ = scenes(game, [records.Ruling(1, "Why", size=size), note, roll])
        assert len(ruling.lines) == own


def test_options_and_errors_are_not_called_as_in_the_code(game):
    log = [
        records.RulesChanged(1, {"long_war": 2}, ("hard_times",), {"long_war": 1}, ()),
        records.Dropped(1, "tolls", "it raised InputError"),
    ]
    assert [it.text for it in scenes(game, log)[0].lines] == [
        "The rules change: long war is now 2, hard times is on",
        "A step of Tolls is dropped: it raised an error",
    ]


def test_the_roll_for_an_event_that_waits_is_no_part_of_the_event_before(game):
    session = ec.Session(game, seed=1, rolls=[1, 4])
    session.advance("dawn")
    log = [*session.log]
    roll = next(it for it in log if it.kind == "roll" and it.table)
    *_, windfall, rest = scenes(game, [*log, roll])
    assert (windfall.event, rest.kind, rest.lines[0].records) == ("windfall", "other", (roll,))


def test_a_weighted_pick_whose_event_waits_names_that_event_by_its_title():
    class Sea:
        @ec.hookimpl
        def eventcore_tables(self):
            return ec.Table("sea", weights={ec.Text("No wind.", id="calm", title="Dead calm"): 1})

    session = ec.Session(ec.load_game(plugins=[Sea()]), seed=1)
    session.play_turn()
    [scene] = scenes(session.game, [it for it in session.log if it.kind == "pick"])
    assert scene.lines[0].text == "Random Sea: Dead calm (weight 1 of 1)"
