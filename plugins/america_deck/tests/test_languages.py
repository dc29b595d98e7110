"""The grammar of the German. tests/languages shows that nothing is left out."""

import pytest

import eventcore
import eventcore_america_deck as america
from eventcore_america_deck import Sea, effects

GAME = america.load()
GERMAN = GAME.translator("de")


@pytest.mark.parametrize(
    ("effect", "german"),
    [
        (effects.ReportStorm((Sea.WEST,)), "Ein Sturm tobt auf dem Meer im Westen."),
        (
            effects.ReportStorm(tuple(Sea)),
            "Ein Sturm tobt auf den Meeren im Westen, Osten und Süden.",
        ),
        (effects.GainTrophies("Red", 1), "Rot erhält als Befehlshaber eine Trophäe."),
        (effects.GainTrophies("Ada", 2), "Ada erhält als Befehlshaber 2 Trophäen."),
        (effects.ChangeUnrest("Midvale", -2), "Midvale verliert 2 Unruhe."),
    ],
)
def test_plurals_and_lists(effect, german):
    assert GERMAN(effect) == german


def test_a_sum_and_a_waiting_question_translate_from_the_save_alone():
    session = eventcore.Session(GAME, seed=1)
    with session.ruling("A revolt") as ruling:
        ruling.force("revolt")
    session = eventcore.Session.loads(session.dumps())
    [question] = session.pending
    assert [*map(GERMAN, question.options)] == ["Hügelbund kaufen", "Flussstädte kaufen", "fertig"]
    session.answer(question.id, "done")
    session = eventcore.Session.loads(session.dumps())
    assert (
        "In Northcape und Palmreach bricht ein Aufstand aus, mit der Stärke 5 "
        "(Unruhe in Northcape 1 + Unruhe in Palmreach 2 + Aufstandsbonus 2)."
    ) in map(GERMAN, session.log)


def test_an_act_of_the_stand_in_translates_after_a_load():
    session = eventcore.Session(GAME, seed=1, decider=eventcore.random_decider(1))
    for _ in range(3):
        session.play_turn()
    session = eventcore.Session.loads(session.dumps())
    assert GERMAN(session.world.latest_act()) == "Gesetz aus Runde 3"
