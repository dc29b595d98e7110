"""Saves that users hold. Every later version must load these files and play on."""

import json
import shutil
from itertools import product
from pathlib import Path

import pytest

import eventcore as ec
from commands import succeed
from eventcore import tabletop

SAVES = sorted(Path(__file__).parent.glob("*/*.json"))
FORMAT_2 = Path(__file__).parent / "format-2"


def name(path):
    return f"{path.parent.name}/{path.stem}"


def test_every_game_has_a_save_between_turns_and_one_at_a_decision():
    saves = [json.loads(path.read_text()) for path in SAVES]
    games = [game["name"] for game in succeed("games", "--json").json["games"]]
    found = {(it["eventcore"], it["game"], it["state"]["waiting"] is not None) for it in saves}
    formats = 1, 2, 3
    assert found == set(product(formats, games, (False, True)))


@pytest.mark.parametrize("path", SAVES, ids=name)
def test_it_loads_whole_and_plays_on(path):
    stored = json.loads(path.read_text())
    session = ec.Session.loads(path.read_text(), decider=ec.random_decider(1))
    assert [it.kind for it in session.log] == [it["kind"] for it in stored["log"]]
    assert len(session.in_force(ec.Lasting)) == len(stored["state"]["ledger"])
    waiting = stored["state"]["waiting"] or {"pending": []}
    assert [it.prompt for it in session.pending] == [it["prompt"] for it in waiting["pending"]]
    for _ in range(6):
        session.play_turn()
    assert session.turn == stored["state"]["now"]["turn"] + 6


@pytest.mark.parametrize("path", SAVES, ids=name)
def test_its_dice_are_still_proved_after_playing_on(path, tmp_path):
    save = shutil.copy(path, tmp_path)
    succeed("resume", save, "--auto", "--turns", 2)
    succeed("verify", save, "--commitment", json.loads(path.read_text())["commitment"])


def test_hands_and_seen_cards_stay_with_their_players():
    session = ec.Session.loads((FORMAT_2 / "america_deck-between-turns.json").read_text())
    mine, theirs = (session.view(it).decks["america"] for it in session.game.info.players[:2])
    assert mine.hand_sizes == {"Commander": 2, "Colonial Secretary": 1}
    assert (list(mine.hands), mine.seen) == (["Commander"], (None, None))
    assert len(theirs.seen) == 2
    assert session.card_chances("america", "Colonial Secretary") == {theirs.seen[0]: 1}


def test_rulings_and_a_secret_value_are_kept():
    text = (FORMAT_2 / "eia-between-turns.json").read_text()
    assert [it.why for it in ec.verify(text).rulings.values()] == ["We join late", "By agreement"]
    session = ec.Session.loads(text)
    assert session.game.options["stack"] is True
    assert len(session.view("Spain").in_force) == len(session.view().in_force) + 1


def test_seats_a_secret_effect_and_what_can_be_translated_are_kept():
    session = ec.Session.loads(
        (FORMAT_2.with_name("format-3") / "eia-between-turns.json").read_text()
    )
    assert session.players == ("France", "Great Britain", "Russia")
    mine, theirs = ([it.kind for it in session.view(who).log] for who in session.players[:2])
    assert [it[mine.index("ruling") + 1] for it in (mine, theirs)] == ["effect", "hidden"]
    [first, *_] = (it for it in session.log if it.kind == "effect")
    assert session.translator("de")(first) != first.text


def test_a_question_about_the_board_waits_and_earlier_answers_hold():
    session = ec.Session.loads((FORMAT_2 / "asking" / "eia-at-a-question.json").read_text())
    [asked] = session.pending
    assert (asked.question, asked.event, asked.has_default) == ("all_provinces", "famine", False)
    session.answer(asked.id, ["Castile"])
    with session.ruling("To see which powers there are") as ruling:
        assert sorted(ruling.world.powers()) == ["France", "Spain"]


def asking(name):
    return ec.Session.loads((FORMAT_2 / "asking" / f"{name}.json").read_text())


def test_answers_that_an_effect_has_made_false_are_dropped_even_in_their_own_event():
    session = asking("eia-after-a-minor-is-won")
    kept = {it.question: it.default for it in tabletop.remembered(session)}
    assert kept == {"powers": ["Spain"], "can_have_troops": True}
    session.answer(session.pending[0].id, "win over Bavaria")
    assert session.pending[0].question == "neutral_minors"
    session.answer(session.pending[0].id, ["Saxony"])
    assert session.pending[0].options == ("decline", "win over Saxony")


def test_a_waiting_question_gets_its_arguments_and_its_events_answers_still_hold():
    session = asking("eu_period6-at-a-question")
    [asked] = session.pending
    assert (asked.question, asked.arguments) == ("earlier_event", {"event": "16:V"})
    session.answer(asked.id, {})
    assert {"country": "Poland"} not in [it.arguments for it in session.pending]
    ec.verify(session.dumps())


def test_a_save_that_asks_which_copy_a_card_is_goes_on():
    session = asking("america_deck-at-which-copy")
    session.answer(session.pending[0].id, "one that was shuffled in")
    assert session.pending[0].event == "revolt"
    ec.verify(session.dumps())


def test_a_state_joins_its_lines_and_an_old_view_verifies():
    state, lines, view = (
        (FORMAT_2 / "apart" / it).read_text() for it in ("state.json", "lines.txt", "view.json")
    )
    session = ec.Session.loads(state, decider=ec.random_decider(1))
    session.play_turn()
    save = ec.join_save(session.dumps(log=False), [*lines.splitlines(), *session.sealed_lines()])
    assert ec.verify(save, view=json.loads(view)).records == len(session.log)
