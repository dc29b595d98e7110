"""The map: the constant questions, and the referee's ways to answer them."""

from collections.abc import Iterator, Mapping
from enum import Enum
from itertools import islice
from typing import Any

import attrs

from eventcore._engine.errors import InputError
from eventcore._engine.loading.game import Game
from eventcore._engine.messages import say
from eventcore._engine.names import find_name, quoted
from eventcore._engine.playing.engine import Engine
from eventcore._engine.playing.state import BoardAnswers
from eventcore._positions.checks import Names
from eventcore._questions import UNKNOWN, NameOf, Question, in_english, questions
from eventcore.tabletop._answers import (
    allow_a_new_start,
    answer_of,
    as_data,
    decision_for,
    printed_answer,
    with_answer,
)
from eventcore.tabletop._board import key_of
from eventcore.tabletop._names import names_of

_MOST_CASES = 5_000
"""For how many combinations of its arguments one question is listed."""


def asked_of_the_table(engine: Engine) -> dict[str, Question]:
    """Return the questions that the program's board does not answer."""
    found = engine.game.cached(all_questions).items() if engine.missing == "ask" else ()
    return {name: it for name, it in found if name in engine.absent}


def all_questions(game: Game[Any]) -> dict[str, Question]:
    """Return the questions of the game's World."""
    return questions(game.info.world)


def keys_of(game: Game[Any], known: BoardAnswers, question: Question) -> list[str]:
    """Return a question's key for all arguments that are known so far."""

    def cases(given: dict[str, Any], left: list[str]) -> Iterator[str]:
        if not left:
            yield key_of(question.name, given.values())
            return
        limit, kind, values = question.limits.get(left[0]), question.parameters[left[0]], []
        if isinstance(limit, NameOf):
            values = names_of(game, known, limit, given)[0]
        elif isinstance(limit, range) or (isinstance(kind, type) and issubclass(kind, Enum)):
            values = as_data([*islice(limit or kind, _MOST_CASES)])
        for value in values:
            yield from cases({**given, left[0]: value}, left[1:])

    return [*islice(cases({}, [*question.parameters]), _MOST_CASES)]


def set_answer(engine: Engine, name: str, given: Mapping[str, object], answer: object) -> str:
    """Keep the referee's answer, and return the line for the log."""
    game, state, asked = engine.game, engine.state, asked_of_the_table(engine)
    question = asked[find_name(name, asked, "question for the table")]
    if {*given} != {*question.parameters}:
        wanted = ", ".join(question.parameters) or "nothing"
        raise InputError(f"{question.name} takes {wanted}, not {quoted([*given])}.")
    values: dict[str, Any] = {}
    for place, kind in question.parameters.items():
        values[place] = game.from_data(as_data(given[place]), kind, place)
        if isinstance(limit := question.limits.get(place), NameOf):
            known, are_all = names_of(game, state.board, limit, values)
            values[place] = Names(known, key=limit.key).spell(values[place])
            if are_all:
                find_name(values[place], known, limit.what)
    key = key_of(question.name, values.values())
    _correct(engine, with_answer(game, state.board, key, answer, "referee"))
    decision = decision_for(game, state.board, key, None)
    shown = game.from_data(decision.default, question.returns)
    return say(
        "{question} The referee answers: {answer}",
        question=decision.prompt,
        answer=in_english(shown),
    )


def read_map(engine: Engine, position: object) -> None:
    """Replace the answers to the constant questions with those of a position."""
    game, known, asked = engine.game, engine.state.board, asked_of_the_table(engine).values()
    if not any(it.constant for it in asked):
        raise InputError(say("This game asks the table nothing about a map."))
    # Any answer may bring names, about which there are further questions.
    found: dict[str, Any] = {}
    naming = [it for it in asked if it.constant or isinstance(it.limits.get("return"), NameOf)]
    while True:
        so_far = BoardAnswers({key: it for key, it in found.items() if it is not UNKNOWN})
        keys = [key for it in naming for key in keys_of(game, so_far, it) if key not in found]
        if not keys:
            break
        found |= {key: answer_of(game, position, key) for key in keys}
    constant = tuple(key_of(it.name, ())[:-1] for it in asked if it.constant)
    latest = {key: it for key, it in known.latest.items() if not key.startswith(constant)}
    for key, answer in so_far.latest.items():
        # What is printed need not be stored, if it is about one place of many.
        if key.startswith(constant) and ("," not in key or answer != printed_answer(game, key)):
            latest[key] = answer
    _correct(engine, attrs.evolve(known, latest=latest, current=known.current & {*latest}))


def _correct(engine: Engine, known: BoardAnswers) -> None:
    state = engine.state
    state.board = known if state.waiting else known.unconfirmed()
    allow_a_new_start(state)
