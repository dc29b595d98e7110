"""Saves that versions 1.0.0 and 1.1.0 wrote in the middle of a card. Never write them again."""

from pathlib import Path

import pytest

import eventcore


def load(version, name):
    path = Path(__file__).with_name(f"saves-of-{version}") / f"{name}.json"
    return eventcore.Session.loads(path.read_bytes())


def answer(session, given):
    session.answer(session.pending[0].id, given)


@pytest.mark.parametrize("version", ["1.0", "1.1"])
def test_a_waiting_invasion_ends_by_the_standard_rules(version):
    session = load(version, "lakeland-invades-northcape")
    answer(session, 1)
    world = session.world
    assert (world.strength("Lakeland"), world.unrest("Northcape"), session.turn) == (0, 0, 2)
    eventcore.verify(session.dumps())


def test_a_commander_who_had_spared_too_many_pieces_is_asked_again():
    session = load("1.1", "landing-after-sparing-the-regulars")
    answer(session, 4)
    # The attack is the die's 6 and 1 unrest, and the Militia can add only 4.
    assert session.pending[0].options == range(2, 4)
    session.decider = eventcore.random_decider(1)
    session.proceed()
    assert session.world.is_colonized("Northcape")
    eventcore.verify(session.dumps())


def test_real_cards_lose_their_invented_backs_after_the_draw_that_was_waiting():
    session = load("1.1", "real-cards")
    assert len(session.pending[0].options) < 4
    answer(session, session.pending[0].options[0])
    while session.pending[0].prompt != "Which card is it?":
        answer(session, session.pending[0].options[0])
    assert len(session.pending[0].options) >= 9
    eventcore.verify(session.dumps())
