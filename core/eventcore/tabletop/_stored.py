"""Fitting a save's answers about the board to the game that has loaded it."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

import attrs

from eventcore import records
from eventcore._engine.errors import InputError
from eventcore._engine.loading.game import Game
from eventcore._engine.playing.engine import Engine
from eventcore._engine.playing.state import BoardAnswers
from eventcore._questions import Question, wording
from eventcore.tabletop._answers import after_effect, decision_for
from eventcore.tabletop._board import key_of
from eventcore.tabletop._map import all_questions


def fit_answers(engine: Engine) -> None:
    """Drop the answers to questions that the game no longer has, and read those of format 2."""
    state, game, known = engine.state, engine.game, engine.state.board
    asked = game.cached(all_questions)
    latest = {key: it for key, it in known.latest.items() if _is_key(key, asked)}
    ids = {key: it for key, it in known.ids.items() if _is_key(key, asked)}
    latest |= (old := dict(_still_true(engine, asked, whole_log=True)))
    running = dict(_still_true(engine, asked, whole_log=False)) if old != known.latest else {}
    latest |= running
    current = frozenset({*running, *known.current} & {*latest})
    state.board = attrs.evolve(known, latest=latest, current=current, ids=ids)
    first = state.waiting.pending[0] if state.waiting and state.waiting.pending else None
    if state.waiting and first and first.question and not state.board.has_put(first.id):
        question = asked[first.question]
        key = _key_in(game, question, first.prompt) or key_of(question.name, ())
        state.board = attrs.evolve(state.board, ids={key: first.id})
        new = attrs.evolve(decision_for(game, state.board, key, first.event), prompt=first.prompt)
        state.waiting = attrs.evolve(state.waiting, pending=(new,))


def _is_key(key: str, asked: Mapping[str, Question]) -> bool:
    with suppress(ValueError, TypeError, KeyError, RecursionError):
        name, *arguments = json.loads(key)
        return len(asked[name].parameters) >= len(arguments)
    return False


def _still_true(
    engine: Engine, asked: Mapping[str, Question], *, whole_log: bool
) -> Iterator[tuple[str, Any]]:
    """Yield the answers of format 2 that no effect can have changed.

    That format does not say when one was given: in the running event if it is current, or else
    at any time.
    """
    game, known, log, found = engine.game, engine.state.board, engine.log, {}
    for old, answer in known.latest.items():
        name, _, prompt = old.partition(": ")
        is_wanted = name in asked and (whole_log or old in known.current)
        if is_wanted and (key := _key_in(game, asked[name], prompt)):
            found[key] = answer
    left, is_all_known = BoardAnswers(found), not (log.start or engine.origin.has_gaps)
    for record in reversed(log.records(log.start, len(log))) if found else ():
        if isinstance(record, records.Emitted):
            after = after_effect(game, left, record.effect).latest.items()
            left = BoardAnswers(dict(it for it in left.latest.items() if it in after))
        elif not whole_log and isinstance(record, records.Happened | records.NewPhase):
            is_all_known = True
            break
    yield from (left if is_all_known else after_effect(game, left, None)).latest.items()


def _key_in(game: Game[Any], question: Question, prompt: str) -> str | None:
    """Return the key of a question from its English, which is how format 2 has stored it."""
    marks = {name: f"\0{at}\0" for at, name in enumerate(question.parameters)}
    parts = wording(question, marks).split("\0")
    pattern = "(.+)".join(map(re.escape, parts[::2]))
    if not (match := re.fullmatch(pattern, prompt[:1000])):
        return None
    texts, values = dict(zip(parts[1::2], match.groups(), strict=True)), []
    for at, kind in enumerate(question.parameters.values()):
        try:
            text = texts[str(at)]
            values.append(game.from_data(int(text) if kind is int else text, kind))
        except (InputError, ValueError):
            return None
    return key_of(question.name, values)
