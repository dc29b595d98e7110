"""Python functions as methods of the protocol.

A function's annotations are the only description of its method. Requests are read by them,
replies are written by them, and the schema is made from them, so the three cannot disagree.
"""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from types import GenericAlias, NoneType, SimpleNamespace
from typing import Any, get_origin, get_type_hints

import attrs

from eventcore import Game, InForce, InputError, PluginError, forms, quoted, to_data, verbs
from eventcore._bridge.errors import InvalidParams
from eventcore.records import Record

SESSION = "session"
WITH_TEXT = (Record, InForce)
"""The classes that are sent with their line of English, as `text`."""


@attrs.frozen
class Procedure:
    """A method of the protocol.

    Attributes:
        name: The `method` of its requests.
        function: What it runs. The first parameter (`self`, `now`) is not among `params`.
        per_session: Whether a `session` among its params says what that first parameter is.
        params: For each member of `params`, its parameter, with the type to read as annotation.
    """

    name: str
    function: Callable[..., Any]
    per_session: bool
    params: Mapping[str, inspect.Parameter]
    result: Any
    game: Game

    @classmethod
    def of(
        cls, name: str, function: Callable[..., Any], game: Game, *, per_session: bool = True
    ) -> Procedure:
        """Describe a function. Raises `PluginError` if its annotations name something unknown."""
        signature = inspect.signature(function)
        try:
            params = {
                _member(it.name, per_session): it.replace(annotation=_kind_of(it, function, game))
                for it in list(signature.parameters.values())[1:]
            }
            result = _resolved(signature.return_annotation, function, game)
        except (NameError, AttributeError, TypeError) as error:
            raise PluginError(
                f"Plugin {game.name}: cannot read the annotations of {name}: {error}."
            ) from error
        return cls(name, function, per_session, params, result, game)

    @property
    def optional(self) -> list[str]:
        """The members that `params` may leave out."""
        return [
            name
            for name, it in self.params.items()
            if it.default is not it.empty or it.kind in (it.VAR_POSITIONAL, it.VAR_KEYWORD)
        ]

    def read_session(self, data: object) -> int:
        """Return the id of the session that a request's `params` name."""
        return int(self._read(self.game, self._members(data)[SESSION], int, SESSION))

    def read_params(self, data: object, game: Game) -> inspect.BoundArguments:
        """Return the function's arguments after the first. `game` has the classes they may name."""
        given, bound = self._members(data), self._signature().bind_partial()
        for name, param in self.params.items():
            if name in given:
                bound.arguments[param.name] = self._read(game, given[name], param.annotation, name)
        bound.apply_defaults()
        return bound

    def write_params(self, session: int, /, *args: object, **kwargs: object) -> dict[str, Any]:
        """Return the `params` of a call with these arguments. Defaults are filled in."""
        bound = self._signature().bind(*args, **kwargs)
        bound.apply_defaults()
        return {SESSION: session} | {
            name: _written(bound.arguments[param.name], param.annotation)
            for name, param in self.params.items()
        }

    def read_result(self, data: object) -> Any:
        """Return a client's `result` as the function would. Raises `InputError`."""
        if self.result is NoneType:
            return None
        return self.game.from_data(data, self.result, "result", exact=True)

    def write_result(self, value: object) -> Any:
        """Return what the function returned as a `result`."""
        return None if self.result is NoneType else _written(value, self.result)

    def _members(self, data: object) -> dict[str, object]:
        given = {} if data is None or data == [] else data
        if not isinstance(given, dict):
            raise self._refusal("params: expected an object, with each parameter by name.")
        known = [SESSION] * self.per_session + [*self.params]
        for name in given:
            if name not in known:
                raise self._refusal(
                    f"params: unknown parameter {quoted(name)} "
                    f"(the parameters are: {', '.join(known) or 'none'})."
                )
        for name in known:
            if name not in given and name not in self.optional:
                raise self._refusal(f"params.{name}: this parameter is missing.")
        return given

    def _read(self, game: Game, data: object, kind: Any, name: str) -> Any:
        try:
            if kind == tuple[verbs.Verb, ...]:
                items = game.from_data(data, list[Any], f"params.{name}", exact=True)
                return tuple(verbs.read(game, it) for it in items)
            return game.from_data(data, kind, f"params.{name}", exact=True)
        except InputError as problem:
            raise self._refusal(str(problem)) from None

    def _refusal(self, problem: str) -> InvalidParams:
        return InvalidParams(f"Cannot call {self.name}: {problem}")

    def _signature(self) -> inspect.Signature:
        return inspect.Signature([*self.params.values()])


def _written(value: Any, kind: Any = None) -> Any:
    """Return a value as JSON data, be it a view of a dict or a generator."""
    if isinstance(value, Record):
        return value.to_data()
    if isinstance(value, InForce):
        return {**to_data(value), "text": value.text}
    if isinstance(value, Mapping):
        return {to_data(key): _written(item) for key, item in value.items()}
    is_own_kind = isinstance(value, str | set | frozenset) or hasattr(value, "_fields")
    if isinstance(value, range):
        is_own_kind = get_origin(kind) not in (tuple, Sequence)
    if isinstance(value, Iterable) and not is_own_kind and not attrs.has(type(value)):
        return [_written(item) for item in value]
    return to_data(value)


def _member(parameter: str, per_session: bool) -> str:
    """A plugin's own parameter called `session` makes way for the protocol's."""
    return f"{SESSION}_" if per_session and parameter == SESSION else parameter


def _kind_of(parameter: inspect.Parameter, function: Callable[..., Any], game: Game) -> Any:
    kind = _resolved(parameter.annotation, function, game)
    if parameter.kind is parameter.VAR_POSITIONAL:
        return GenericAlias(tuple, (kind, ...))
    return GenericAlias(dict, (str, kind)) if parameter.kind is parameter.VAR_KEYWORD else kind


def _resolved(annotation: object, function: Callable[..., Any], game: Game) -> Any:
    """One annotation on its own, since that of `now` may be importable only to type checkers."""
    if annotation in (inspect.Signature.empty, object, "object"):
        return Any
    names = getattr(inspect.unwrap(function), "__globals__", {})
    holder = SimpleNamespace(__annotations__={"it": annotation})
    return forms.describe(game, get_type_hints(holder, names)["it"]).annotation
