"""What the people at a real board can say about it."""

import pytest

import eventcore
import eventcore_eu_period6 as eu
from eventcore_eu_period6 import Position, Rebels, signals

POWERS = ("powers", ["FRA", "ENG", "SPA", "RUS"])
WITH_AUT = ("powers", ["FRA", "SPA", "AUT"])
HABSBURGS = ("habsburgs_in_play", True)


def table_with_questions(*answers):
    """Return a session whose one event asks these questions, in this order."""

    @eventcore.event
    class Inquiry(eventcore.Event):
        """Asks the table."""

        def happen(self, ctx):
            for name, *arguments, _ in answers:
                getattr(ctx.world, name)(*arguments)

    class Plugin:
        @eventcore.hookimpl
        def eventcore_games(self):
            return eventcore.ExpansionInfo("inquiry", expands="eu_period6")

        @eventcore.hookimpl
        def eventcore_events(self):
            return [Inquiry]

    game = eu.load(plugins=[Plugin()], expansions=["inquiry"])
    session = eventcore.Session(game, missing="ask", seed=1)
    session.trigger("inquiry")
    return session


def say(session, *answers):
    for name, *_, answer in answers:
        assert session.pending[0].question == name
        session.answer(session.pending[0].id, answer)


@pytest.mark.parametrize(
    ("answers", "problem"),
    [
        ([("enemies_of", "Poland", ["Sweden", "poland"])], "Poland cannot be at war with itself"),
        ([("neighbours", "Berg", ["Berg"])], "Berg cannot border on itself"),
        ([("catholic_minors", ["Poland", "FRA"])], "FRA is no minor"),
        ([("hre_minors", ["AUT"])], "AUT is no minor"),
        ([("emperor", "Jacobites")], "no rebels"),
        ([("enemies_of", "ENG", ["Jacobites"])], "no rebels"),
        ([("earlier_event", "16:V", {"running": True, "cancelled": True})], "no longer running"),
        ([POWERS, ("controller", "Poland", "HOL")], "HOL is not in the game"),
        ([("owner", "Berg", "HOL"), POWERS], "HOL is not in the game"),
        ([("exists", "Venice", False), ("enemies_of", "TUR", ["Venice"])], "Venice is not in"),
        ([HABSBURGS, ("powers", ["FRA"])], "SPA is not in the game"),
        ([WITH_AUT, HABSBURGS], "no Austrian minor"),
        ([WITH_AUT, ("exists", "Austria", True)], "no Austrian minor"),
        ([HABSBURGS, ("enemies_of", "SPA", ["Austria"])], "its own Habsburgs"),
        ([("status", "Poland", "EG"), ("controller", "Poland", None)], "that power plays it"),
        ([("enemies_of", "RUS", ["Sweden"]), ("enemies_of", "Sweden", [])], "at war with RUS too"),
        ([("enemies_of", "Sweden", []), ("enemies_of", "RUS", ["Sweden"])], "at war with RUS too"),
        ([("provinces_of", "RUS", ["Memel"]), ("owner", "Memel", "Poland")], "who owns Memel"),
        ([("owner", "Memel", None), ("provinces_of", "RUS", ["Memel"])], "who owns Memel"),
        ([("colonies_of", "ENG", ["Goa"]), ("trading_posts_of", "HOL", ["Goa"])], "who owns Goa"),
        ([("owner", "Memel", "RUS"), ("lost_provinces_of", "RUS", ["Memel"])], "who owns Memel"),
    ],
)
def test_an_answer_that_cannot_be_is_refused(answers, problem):
    session = table_with_questions(*answers)
    say(session, *answers[:-1])
    before = session.dumps()
    with pytest.raises(eventcore.AnswerError, match=problem):
        say(session, answers[-1])
    assert session.dumps() == before


def test_an_earlier_events_answer_contradicts_nothing():
    session = table_with_questions(*(peace := [("enemies_of", it, []) for it in ("RUS", "TUR")]))
    say(session, *peace)
    session.trigger("inquiry")
    say(session, ("enemies_of", ["TUR"]), ("enemies_of", ["RUS"]))
    assert not session.pending


def test_the_referee_corrects_one_answer_at_a_time_but_gives_no_impossible_one():
    peace = [("enemies_of", it, []) for it in ("RUS", "TUR", "FRA")]
    session = table_with_questions(*peace)
    say(session, *peace[:2])
    with pytest.raises(eventcore.InputError, match="itself"), session.ruling("Oops") as ruling:
        ruling.set_answer("enemies_of", {"country": "RUS"}, ["RUS"])
    with session.ruling("They are at war") as ruling:
        ruling.set_answer("enemies_of", {"country": "RUS"}, ["TUR"])
    say(session, peace[2])
    assert not session.pending


def test_an_army_that_enters_a_province_has_left_another():
    answers = [
        ("land_units_of", "ENG", ["London"]),
        ("unbesieged_enemy", "London", Rebels.JACOBITES, True),
    ]
    session = table_with_questions(*answers)
    say(session, *answers)
    session.notify(signals.ProvinceEntered("Highlands", "ENG"))
    while session.pending:
        say(
            session,
            *[it for it in (POWERS, ("on_map", True)) if it[0] == session.pending[0].question],
        )
    session.trigger("inquiry")
    assert [it.has_default for it in session.pending] == [False, False]


def test_a_war_with_portugal_that_is_reported_in_time_stops_the_treaty_of_methuen():
    session = eventcore.Session(eu.load(), missing="ask", seed=1, rolls=[17])
    session.trigger("treaty-of-methuen")
    [enemies] = [it for it in session.pending if it.question == "enemies_of"]
    session.answer(enemies.id, [])
    session.notify(signals.WarDeclared("ENG", "Portugal"))
    board = Position.demo()
    board.apply(eu.effects.DeclareWar("ENG", "Portugal"))
    while session.pending:
        asked = session.pending[0]
        session.answer(asked.id, getattr(board, asked.question)(*asked.arguments.values()))
    assert not eu.event_facts(session, "7:VI").marked_off
