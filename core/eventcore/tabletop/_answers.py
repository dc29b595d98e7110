"""What the table has said about its board: putting a question, keeping and changing answers."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

import attrs

from eventcore._engine.data.convert import to_data
from eventcore._engine.definitions.values import Effect, Signal
from eventcore._engine.errors import AnswerError, InputError, WorldError
from eventcore._engine.loading.game import Game
from eventcore._engine.messages import say
from eventcore._engine.playing.decisions import TABLE, Decision
from eventcore._engine.playing.engine import Engine
from eventcore._engine.playing.news import Forget
from eventcore._engine.playing.state import FIRST_BOARD_ID, BoardAnswers, State
from eventcore._questions import UNKNOWN, Change, NameOf, wording
from eventcore.tabletop._board import key_of, question_named
from eventcore.tabletop._names import Source, checked, parts_of, plugins_names


def decision_for(game: Game[Any], known: BoardAnswers, key: str, event: str | None) -> Decision:
    """Return a question as the table reads it. Its id is 0 unless it has been put."""
    question, arguments = parts_of(game, key)
    shown = {}
    for name, data in arguments.items():
        titles = plugins_names(game, question.limits.get(name))
        shown[name] = titles.get(data, data) if isinstance(data, str) else data
        if isinstance(data, dict):
            with suppress(InputError):
                shown[name] = game.from_data(data, question.parameters[name])
    default = known.latest[key] if key in known.latest else printed_answer(game, key)
    return Decision(
        *(known.ids.get(key, 0), TABLE, wording(question, shown), (), event),
        kind="board",
        default=None if default is UNKNOWN else default,
        has_default=default is not UNKNOWN,
        question=question.name,
        arguments=arguments,
    )


def put(known: BoardAnswers, keys: Iterable[str]) -> BoardAnswers:
    """Return the answers with an id for each of those questions."""
    new = [key for key in keys if key not in known.ids]
    ids = {key: id for id, key in enumerate(new, FIRST_BOARD_ID + known.asked)}
    return attrs.evolve(known, ids={**known.ids, **ids}, asked=known.asked + len(new))


def printed_answer(game: Game[Any], key: str) -> Any:
    """Return what the printed game says, as JSON data, or `UNKNOWN`."""
    question, arguments = parts_of(game, key)
    # The demo would say "no" about a real place that it lacks.
    is_about_known_names = all(
        arguments.get(name) in plugins_names(game, limit)
        for name, limit in question.limits.items()
        if name != "return" and isinstance(limit, NameOf)
    )
    if question.printed and is_about_known_names:
        return answer_of(game, game.cached(demo_of), key)
    return UNKNOWN


def demo_of(game: Game[Any]) -> object:
    """Return the game's demo position, if it has one."""
    return game.info.reference_world and game.info.reference_world.demo()


def answer_of(game: Game[Any], position: object, key: str) -> Any:
    """Return a position's answer as JSON data, or `UNKNOWN` if it has none."""
    question, arguments = parts_of(game, key)
    try:
        values = [game.from_data(it, question.parameters[name]) for name, it in arguments.items()]
        return as_data(getattr(position, question.name)(*values))
    except Exception:  # It may not know a place that the question names.
        return UNKNOWN


def keep_answer(engine: Engine, id: int, given: object, source: Source = "host") -> None:
    """Keep the answer to a question that was put. One that has been withdrawn changes nothing."""
    take_in_news(engine)
    known = engine.state.board
    for key in (key for key, its_id in known.ids.items() if its_id == id):
        try:
            engine.state.board = with_answer(engine.game, known, key, given, source)
        except InputError as error:
            prompt = decision_for(engine.game, known, key, None).prompt
            problem = say('That does not answer "{prompt}" {why}', prompt=prompt, why=error)
            raise AnswerError(problem) from None


def with_answer(
    game: Game[Any], known: BoardAnswers, key: str, given: object, source: Source
) -> BoardAnswers:
    """Return the answers with one more. Raises `InputError` if it cannot be true."""
    question, arguments = parts_of(game, key)
    if question.returns is int and isinstance(given, str):
        with suppress(ValueError):
            given = int(given)
    data = as_data(game.from_data(as_data(given), question.returns, question.name))
    try:
        data = checked(game, known, question, arguments, data, source)
    except WorldError as problem:
        raise InputError(str(problem)) from None
    # The referee corrects one answer at a time, so the others may still contradict it.
    _refuse_contradictions(game, BoardAnswers() if source == "referee" else known, key, data)
    ids = {it: id for it, id in known.ids.items() if it != key}
    latest, current = {**known.latest, key: data}, known.current | {key}
    return attrs.evolve(known, latest=latest, current=current, ids=ids)


def _refuse_contradictions(game: Game[Any], known: BoardAnswers, key: str, data: Any) -> None:
    """Raise `InputError` for a new answer that the game finds impossible beside the known ones."""
    if find := getattr(game.info.reference_world, "contradictions", None):
        rows: dict[str, list[tuple[Any, ...]]] = defaultdict(list)
        for other, answer in known.latest.items():
            question, arguments = parts_of(game, other)
            if other != key and (question.constant or other in known.current):
                rows[question.name].append((*arguments.values(), answer))
        before, (question, arguments) = {*find(rows)}, parts_of(game, key)
        rows[question.name].append((*arguments.values(), data))
        for problem in (it for it in find(rows) if it not in before):
            raise InputError(problem)


def take_in(engine: Engine, effect: Effect | Signal) -> None:
    """Bring the answers up to date with an effect that has reached the board, or with news."""
    state = engine.state
    # Which answers a secret effect has changed would give it away.
    shown = effect if state.board_seen_by is None else None
    try:
        state.board = after_effect(engine.game, state.board, shown)
    except Exception:  # Asking again is always right. `eventcore check` names the plugin's fault.
        state.board = after_effect(engine.game, state.board, None)


def take_in_news(engine: Engine) -> None:
    """Forget what the waiting news outdates. It has happened on the board already."""
    state, known = engine.state, engine.state.board
    for task in state.agenda[1:]:
        if not isinstance(task.step, Forget):
            continue
        take_in(engine, task.step.signal)
        state.agenda = tuple(it for it in state.agenda if it is not task)
        # An open question is withdrawn only if it has offered a default that may be false now.
        ids = {key: id for key, id in known.ids.items() if key not in known.latest}
        state.board = attrs.evolve(state.board, ids={**ids, **state.board.ids})
        allow_a_new_start(state)


def allow_a_new_start(state: State) -> None:
    """As after an upgrade, have the waiting step start over if it cannot repeat its outcomes."""
    if state.waiting and state.waiting.renamed is None:
        state.waiting = attrs.evolve(state.waiting, renamed={})


def after_effect(
    game: Game[Any], known: BoardAnswers, effect: Effect | Signal | None
) -> BoardAnswers:
    """Return the answers that are still true after an effect or news. `None` stands for any."""
    changes = effect.changed_answers() if effect else None
    if changes and isinstance(effect, Signal):  # An answer may show the news already.
        changes = [Change(it.question, *it.arguments) for it in changes]
    latest, current, ids = dict(known.latest), set(known.current), dict(known.ids)
    keys = [*{**latest, **ids}]
    if changes is None:
        names = {json.loads(key)[0] for key in keys}
        changes = [Change(it) for it in names if not game.cached(question_named, it).constant]
    for change in changes:
        whole = key_of(change.question, change.arguments)
        question = game.cached(question_named, change.question)
        if change.to is not UNKNOWN and len(change.arguments) == len(question.parameters):
            keys.append(whole)
            current.add(whole)
        for key in (it for it in keys if it == whole or it.startswith(f"{whole[:-1]},")):
            ids.pop(key, None)  # An answer that is on its way may be from before the effect.
            latest[key] = _changed(latest.get(key, UNKNOWN), change, question.limits.get("return"))
    latest = {key: it for key, it in latest.items() if it is not UNKNOWN}
    return attrs.evolve(known, latest=latest, current=frozenset(current & {*latest}), ids=ids)


def _changed(old: Any, change: Change, limit: object) -> Any:
    if change.to is not UNKNOWN:
        return as_data(change.to)
    if isinstance(old, list) and (change.plus, change.minus) != (None, None):
        more, left = as_data(change.plus or ()), [*old]
        for it in (it for it in as_data(change.minus or ()) if it in left):
            left.remove(it)
        # A hand would hold the item twice, and a set once.
        return UNKNOWN if any(it in left for it in more) else left + more
    if type(old) is int and (change.plus, change.minus) != (None, None):
        new = old + (change.plus or 0) - (change.minus or 0)
        return UNKNOWN if isinstance(limit, range) and new not in limit else new
    return UNKNOWN


def as_data(value: object) -> Any:
    """Return any answer of a World as JSON data, be it a view of a dict or a generator."""
    if isinstance(value, Mapping):
        value = dict(value)
    elif isinstance(value, Iterable) and not isinstance(
        value, str | tuple | set | frozenset | range
    ):
        value = list(value)
    return json.loads(json.dumps(to_data(value), default=str))
