"""For front ends of a game that is played at a real table, with its own board, dice or cards.

Each function takes a `Session`. With an `AsyncSession`, give the function to its `run`.

To have impossible answers refused, a game's `ReferenceWorld` defines the static method
`contradictions(answers)`, which yields the reasons. `answers[question]` lists the answers that hold
now, each as a tuple of JSON data: the question's arguments, and then the answer.
"""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import attrs

from eventcore import records
from eventcore._engine.errors import AnswerError
from eventcore._engine.loading.game import Game
from eventcore._engine.messages import say
from eventcore._engine.names import quoted
from eventcore._engine.playing.decisions import TABLE, Decision, read_answer
from eventcore._engine.playing.session import Session
from eventcore._engine.playing.state import Answered, State
from eventcore._questions import NameOf
from eventcore.tabletop import _answers, _foresight, _map, _names

__all__ = ["answer_together", "names_for", "open_on_the_map", "remembered", "titles", "together"]


def together(session: Session[Any]) -> list[Decision]:
    """Return what the table can answer on one form. Play needs only the first of them now.

    That is the pending questions about the board, or the pending roll or card, and then the real
    dice and cards that do not depend on them. A roll that is repeated says "2 of 12".
    """
    found, given = _together(session), session._engine.state.board.ahead
    made = [it for it in session.draft if isinstance(it, records.Rolled) and it.seen_by is None]
    for prompt in {it.prompt for it in found if it.kind == "roll"}:
        places = [at for at, it in enumerate(found) if it.prompt == prompt]
        done = sum(f"{it.dice} ({it.why})" in prompt for it in made)
        total = done + len(places) + sum(it.decision.prompt == prompt for it in given)
        for nth, at in enumerate(places if total > 1 else (), done + 1):
            found[at] = attrs.evolve(
                found[at], prompt=say("{roll} {nth} of {total}.", roll=prompt, nth=nth, total=total)
            )
    return found


def _together(session: Session[Any]) -> list[Decision]:
    engine, found = session._engine, [it for it in session.pending if it.player == TABLE]
    has_real_dice = engine.dice.physical and not engine.dice.host_dice
    is_open = found and (has_real_dice if found[0].kind == "board" else found[0].kind != "pick")
    if is_open and engine.state.waiting:
        ahead = _foresight.outcomes_ahead(engine, engine.state.waiting)
        for given in engine.state.board.ahead:
            with suppress(ValueError):
                ahead.remove(attrs.evolve(given.decision, id=0, event=None))
        found += [
            attrs.evolve(it, id=id) for id, it in enumerate(ahead, engine.state.next_decision)
        ]
    return found


def answer_together(session: Session[Any], answers: Mapping[int, object]) -> None:
    """Answer any of the decisions that `together` gives, by their ids, and play on.

    Raises:
        AnswerError: One of the answers is impossible. Then none of them counts.
    """
    engine, asked = session._engine, {it.id: it for it in _together(session)}
    if unknown := answers.keys() - asked.keys():
        raise AnswerError(f"Decision {quoted(unknown.pop())} is not one of the table's.")

    def keep(state: State) -> None:
        # A question that lists names comes before those whose answers must be among them.
        for id in sorted(answers, key=lambda it: _lists_no_names(session, asked[it])):
            if asked[id].kind == "board":
                _answers.keep_answer(engine, id, answers[id], "form")
        rolled = [it for id, it in asked.items() if id in answers and it.kind != "board"]
        given = [Answered(it, read_answer(it, answers[it.id])) for it in rolled]
        if given and state.waiting and given[0].decision in state.waiting.pending:
            answered = (*state.waiting.answers, given.pop(0))
            state.waiting = attrs.evolve(state.waiting, pending=(), answers=answered)
        state.board = attrs.evolve(state.board, ahead=(*state.board.ahead, *given))

    session._run(keep)


def _lists_no_names(session: Session[Any], decision: Decision) -> bool:
    asked = session.game.cached(_map.all_questions).values()
    limits = (limit for it in asked for limit in it.limits.values())
    return all(getattr(it, "listed_by", "") != decision.question for it in limits)


def titles(game: Game[Any], decision: Decision) -> dict[Any, str]:
    """Return the title of each card or event that real cards or a real pick can show."""
    ids = [it for it in decision.options if it in game.events] if decision.kind != "roll" else []
    found = {id: game.events[str(id)].title for id in ids}
    counts = Counter(found.values())
    return {
        id: it if counts[it] == 1 else say("{what} ({detail})", what=it, detail=id)
        for id, it in found.items()
    }


def names_for(session: Session[Any], decision: Decision) -> tuple[list[str], bool]:
    """Return the names to offer for a question about the board, and whether there are no others."""
    question = session.game.cached(_map.all_questions)[decision.question or ""]
    if not isinstance(limit := question.limits.get("return"), NameOf):
        return [], False
    return _names.names_of(session.game, session._engine.state.board, limit, decision.arguments)


def remembered(session: Session[Any]) -> list[Decision]:
    """Return each question about the board whose answer is remembered, with that as its default.

    `Ruling.set_answer` corrects one.
    """
    game, known = session.game, session._engine.state.board
    found = [_answers.decision_for(game, known, key, None) for key in sorted(known.latest)]
    asked = _map.asked_of_the_table(session._engine)
    return [it for name in asked for it in found if it.question == name]


def open_on_the_map(session: Session[Any]) -> list[Decision]:
    """Return the constant questions that have no answer yet, about the names known so far.

    Of those that the printed game answers, only the ones without arguments are listed.
    """
    game, known = session.game, session._engine.state.board
    return [
        _answers.decision_for(game, known, key, None)
        for it in _map.asked_of_the_table(session._engine).values()
        if it.constant and not (it.printed and it.parameters)
        for key in _map.keys_of(game, known, it)
        if key not in known.latest
    ]
