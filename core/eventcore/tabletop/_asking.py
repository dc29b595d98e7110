"""What the engine calls when a step needs the people at the table."""

import attrs

from eventcore._engine.messages import say
from eventcore._engine.playing.decisions import TABLE
from eventcore._engine.playing.draft import Draft, Unanswered
from eventcore._engine.playing.engine import Engine
from eventcore._engine.playing.news import Forget
from eventcore._engine.playing.state import State
from eventcore.tabletop._answers import (
    decision_for,
    keep_answer,
    put,
    take_in,
    take_in_news,
)
from eventcore.tabletop._board import PartialBoard
from eventcore.tabletop._foresight import questions_ahead, starts_anew

__all__ = ["PartialBoard", "ask", "end_event", "take_ahead", "take_in"]


def ask(engine: Engine, draft: Draft, asked: Unanswered) -> bool:
    """Put a step's question, with those that can be foreseen. Return True if play can go on."""
    state, event, key = engine.state, draft.task.event, asked.key
    state.waiting, state.next_decision = draft.as_waiting(()), draft.next_decision
    if engine.missing == "skip":
        reason = say("the board does not answer {question}", question=asked.question)
        engine.drop(state.waiting, reason)
        return True
    take_in_news(engine)
    state.board = put(state.board, [key])
    first = decision_for(engine.game, state.board, key, event)
    state.waiting = waiting = attrs.evolve(state.waiting, pending=(first,))
    given = engine.ask_decider(first, waiting, draft.next_decision) if engine.decider else None
    if given is None:
        keys = [*dict.fromkeys([key, *questions_ahead(engine, waiting)])]
        state.board = put(state.board, keys)
        pending = tuple(decision_for(engine.game, state.board, it, event) for it in keys)
        state.waiting = attrs.evolve(waiting, pending=pending)
    else:
        keep_answer(engine, first.id, given)
    return given is not None


def end_event(state: State) -> None:
    """If an event is over or news waits, have the answers confirmed before they are used again."""
    if any(isinstance(it.step, Forget) for it in state.agenda[1:]):
        state.board = attrs.evolve(state.board, current=frozenset())
    if not (state.outbox or state.waiting) and (not state.agenda or starts_anew(state.agenda[0])):
        state.board = state.board.unconfirmed(keeps_rolls=bool(state.agenda))


def take_ahead(state: State) -> bool:
    """Answer the roll or card that a step has just asked for, if the table has given it already."""
    waiting, ahead = state.waiting, state.board.ahead
    assert waiting is not None
    asked = waiting.pending[0]
    for at, given in enumerate(ahead if asked.player == TABLE else ()):
        # The prompt may go on to say which totals are rolled again.
        if asked.kind == given.decision.kind and asked.prompt.startswith(given.decision.prompt):
            state.board = attrs.evolve(state.board, ahead=ahead[:at] + ahead[at + 1 :])
            if given.answer in asked.options:
                answers = (*waiting.answers, given._replace(decision=asked))
                state.waiting = attrs.evolve(waiting, pending=(), answers=answers)
            return given.answer in asked.options
    return False
