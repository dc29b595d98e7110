"""Games that are under way: one that joins through a ruling, and one saved by version 1.0."""

from pathlib import Path

import eventcore
import eventcore_global40 as global40
from eventcore import Session, random_decider
from eventcore_global40 import Power, modifiers, signals


def joined(**board):
    """Round 6: India is in revolt, Spain's event is over, and the UK is about to roll a 4."""
    session = Session(global40.load(), seed=1, **board)
    with session.ruling("We join in round 6") as ruling:
        ruling.skip_to(turn=6)
        ruling.mark_off("germany-spain-joins")
        ruling.mark_off("uk-india-revolts")
        ruling.begin(modifiers.TerritoryValue("India", 1))
        ruling.next_rolls(11, 7, 7, 7, 7, 4, 7, 7)
    return Session.loads(session.dumps(), **board)


def test_a_group_joins_on_the_games_own_board():
    session = joined()
    assert global40.territory_value(session, "India") == 1
    session.play_turn()
    assert (global40.territory_value(session, "India"), session.world.holder("Spain")) == (
        3,
        "Neutral",
    )
    assert session.world.at_war("Japan", "USA"), "the timeline has caught up"
    eventcore.verify(session.dumps())


def test_a_group_joins_with_its_board_on_the_table():
    session = joined(missing="ask")
    session.play_turn()
    asked = []
    while session.pending:
        question = session.pending[0]
        asked.append(question.question)
        session.answer(question.id, "UK Pacific" if question.default is None else question.default)
        session = Session.loads(session.dumps(), missing="ask")
    assert asked == ["powers", "controller", "printed_value"]
    assert (session.turn, session.in_force(modifiers.TerritoryValue)) == (7, [])


class Powers:
    def powers(self):
        return list(Power)

    def apply(self, effect):
        pass


def test_a_group_joins_with_a_board_that_knows_only_the_powers():
    session = joined(world=Powers(), missing="skip")
    session.play_turn()
    assert "controller" in "".join(it.text for it in session.log)
    assert session.in_force(modifiers.TerritoryValue) == [modifiers.TerritoryValue("India", 1)]
    session.decider = random_decider(1)
    for _ in range(20):
        session.play_turn()
    assert session.in_force(modifiers.TerritoryValue)
    eventcore.verify(session.dumps())


def test_a_save_of_1_0_plays_on_while_the_railways_are_cut():
    # Germany's turn in round 1: Spain has joined, and Belarus is German.
    text = Path(__file__).with_name("saved_by_1_0.json").read_text(encoding="utf-8")
    session = Session.loads(text, decider=random_decider(1))
    assert not global40.may_move(session, "Germany", "tank", ["Belarus", "Smolensk"])
    session.report(signals.TerritoryCaptured("Smolensk", Power.GERMANY))
    assert global40.may_move(session, "Germany", "tank", ["Belarus", "Smolensk"])
    session.play_turn()
    assert (session.turn, session.world.money("Germany")) == (2, 30 + 2 + 1 + 1)


def forced(position, *events):
    session = Session(global40.load(), seed=1, world=position)
    with session.ruling("By agreement") as ruling:
        for event in events:
            ruling.force(event)
    return session


def test_a_forced_levy_needs_land_of_its_own_side(mid_war):
    mid_war.capture("Novosibirsk", "Japan")
    mid_war.capture("Ethiopia", "Germany")
    board = forced(mid_war, "ussr-eastern-reinforcements", "italy-ethiopian-recruits").world
    assert board.forces("Novosibirsk") == {}
    assert board.forces("Ethiopia")["Italy"]["infantry"] == 2 + 2


def test_one_mobilization_ends_a_revolt_that_was_forced_twice(mid_war):
    session = forced(mid_war, "uk-india-revolts", "uk-india-revolts", "uk-india-mobilizes")
    assert global40.territory_value(session, "India") == 3
