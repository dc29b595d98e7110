"""Boards that do not answer every question: `missing="skip"` and `missing="ask"`."""

import inspect
import json
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from types import NoneType
from typing import Any, get_args

from eventcore._engine.data.convert import to_data
from eventcore._engine.definitions.world import protocol_methods
from eventcore._engine.errors import InputError, WorldError
from eventcore._engine.loading.game import Game
from eventcore._engine.playing.draft import Unanswered
from eventcore._engine.playing.engine import Engine
from eventcore._engine.playing.worlds import has_empty_body
from eventcore._questions import Question, question_of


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
        question = engine.game.cached(question_named, name)
        if engine.missing is None:
            if question.returns is NoneType or NoneType in get_args(question.returns):
                return None
            raise self._only_inherited(name)
        if named or len(given) != len(question.parameters):
            bound = inspect.signature(method).bind(self, *given, **named)
            bound.apply_defaults()
            given = (*bound.arguments.values(),)[1:]
        key, known = key_of(name, given), engine.state.board
        if key in known.latest and (question.constant or key in known.current):
            with suppress(InputError):  # An upgrade may have changed the type of the answer.
                return engine.game.from_data(known.latest[key], question.returns)
        return self._unanswered(question, key)

    def _unanswered(self, question: Question, key: str) -> Any:
        raise Unanswered(question.name, key)

    def _only_inherited(self, name: str) -> WorldError:
        return WorldError(
            f"The world {type(self._engine.world).__name__} was asked {name}, which it only "
            "inherits from its protocol.",
            remedy="missing",
        )


def key_of(name: str, arguments: Iterable[object]) -> str:
    """Return the text that stands for a question with its arguments: '["money", "Spain"]'."""
    values = [it if isinstance(it, str) else to_data(it) for it in arguments]
    return json.dumps([name, *values], default=str, sort_keys=True)


def question_named(game: Game[Any], name: str) -> Question:
    """Return one question of the game's World."""
    return question_of(name, protocol_methods(game.info.world)[name])
