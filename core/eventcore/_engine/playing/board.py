"""Boards that do not answer every question: `missing="skip"` and `missing="ask"`."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from types import NoneType
from typing import TYPE_CHECKING, Any, get_args

import attrs

from eventcore._engine.data.convert import to_data
from eventcore._engine.definitions.questions import Question, question_of, wording
from eventcore._engine.definitions.values import Effect
from eventcore._engine.definitions.world import ReferenceWorld, protocol_methods
from eventcore._engine.errors import AnswerError, InputError, WorldError
from eventcore._engine.loading.game import Game
from eventcore._engine.playing.decisions import TABLE, Decision
from eventcore._engine.playing.state import BoardAnswers, State
from eventcore._engine.playing.worlds import has_empty_body

if TYPE_CHECKING:
    from eventcore._engine.playing.engine import Engine


class Unanswered(BaseException):
    """Unwinds a step that has asked the board something that nobody has answered."""

    def __init__(self, question: Question, arguments: Mapping[str, Any]) -> None:
        self.question = question
        self.arguments = arguments
        self.subjects = tuple(sorted(set(_names_in(list(arguments.values())))))

    def as_decision(self, game: Game[Any], known: BoardAnswers, event: str | None) -> Decision:
        """Return the question for the people at the table. It has no id yet."""
        prompt, name = wording(self.question, self.arguments), self.question.name
        default = known.latest.get(_key(name, prompt))
        if default is None and self.question.constant:
            default = self._answer_of_demo(game)
        return Decision(0, TABLE, prompt, (), event, kind="board", default=default, question=name)

    def _answer_of_demo(self, game: Game[Any]) -> object:
        try:
            method = getattr(game.cached(_demo), self.question.name)
            return _as_data(method(*self.arguments.values()))
        except Exception:  # There is no demo, or it does not know a place of the real board.
            return None


class PartialBoard:
    """What steps see as `ctx.world` when the host's board has absent methods."""

    def __init__(self, engine: Engine, absent: frozenset[str]) -> None:
        self._engine = engine
        for name, method in protocol_methods(engine.game.info.world).items():
            own = getattr(getattr(engine.world, name, None), "__func__", None)
            if name in absent and (has_empty_body(method) or name == "apply"):
                setattr(self, name, partial(self._answer, name, method))
            elif name in absent or own is method:
                # A default method may call absent ones.
                setattr(self, name, partial(method, self))

    def __getattr__(self, name: str) -> Any:
        if name == "apply" and not hasattr(self._engine.world, name):
            return lambda effect: None
        return getattr(self._engine.world, name)

    def _answer(self, name: str, method: Callable[..., Any], /, *given: Any, **named: Any) -> Any:
        engine = self._engine
        if name == "apply" and engine.missing:
            return None  # People read the effect in the log.
        if name == "apply":
            raise self._only_inherited(name)
        question = engine.game.cached(_question, name)
        if engine.missing is None:
            if question.returns is NoneType or NoneType in get_args(question.returns):
                return None
            raise self._only_inherited(name)
        bound = inspect.signature(method).bind(self, *given, **named)
        bound.apply_defaults()
        arguments = dict([*bound.arguments.items()][1:])
        key, known = _key(name, wording(question, arguments)), engine.state.board
        if key in known.current or (question.constant and key in known.latest):
            return engine.game.from_data(known.latest[key], question.returns)
        raise Unanswered(question, arguments)

    def _only_inherited(self, name: str) -> WorldError:
        return WorldError(
            f"The world {type(self._engine.world).__name__} was asked {name}, which it only "
            "inherits from its protocol.",
            remedy="missing",
        )


def keep_answer(
    game: Game[Any], state: State, decision: Decision, given: object, subjects: tuple[str, ...]
) -> None:
    """Check an answer about the board, given as a value or as JSON data, and keep it."""
    question = game.cached(_question, decision.question)
    try:
        value = game.from_data(_as_data(given), question.returns, question.name)
    except InputError as problem:
        raise AnswerError(f"That does not answer decision {decision.id}: {problem}") from None
    key, known = _key(question.name, decision.prompt), state.board
    state.board = BoardAnswers(
        {**known.latest, key: _as_data(value)}, {**known.current, key: subjects}
    )


def after_effect(known: BoardAnswers, effect: Effect) -> BoardAnswers:
    """Return the answers without those about something that `effect` names."""
    touched = set(_names_in(effect))
    current = {key: names for key, names in known.current.items() if touched.isdisjoint(names)}
    return BoardAnswers(known.latest, current)


def _key(name: str, prompt: str) -> str:
    return f"{name}: {prompt}"


def _question(game: Game[Any], name: str) -> Question:
    return question_of(name, protocol_methods(game.info.world)[name])


def _demo(game: Game[Any]) -> ReferenceWorld | None:
    return game.info.reference_world and game.info.reference_world.demo()  # type: ignore[return-value]


def _as_data(value: object) -> object:
    """Return any answer of a World as JSON data, be it a view of a dict or a generator."""
    if isinstance(value, Mapping):
        return to_data(dict(value))
    if isinstance(value, Iterable) and not isinstance(value, str | tuple | set | frozenset | range):
        return to_data(list(value))
    return to_data(value)


def _names_in(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield str(value)
    elif attrs.has(type(value)):
        yield from _names_in(attrs.astuple(value, recurse=False))
    elif isinstance(value, Mapping):
        yield from _names_in([*value.items()])
    elif isinstance(value, tuple | list | set | frozenset):
        for item in value:
            yield from _names_in(item)
