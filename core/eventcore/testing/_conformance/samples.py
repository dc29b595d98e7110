"""Effects, signals and lasting values: those that play produced, and made-up ones."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from random import Random
from typing import Any

import attrs

from eventcore import Game, forms
from eventcore.testing._conformance.inside import Saved
from eventcore.testing._conformance.playthrough import CheckRun

_DEEPEST = 6
_TRIES = 20


class NoSample(Exception):
    """A class refuses the values that were made up for it, or its annotations say too little."""


class ForeignType(NoSample):
    """A field's annotation is none of the types that a save can hold."""


def classes_of(game: Game, *kinds: type) -> list[type[Saved]]:
    """The game's classes of those kinds in order of name, leaving out those with subclasses."""
    found = [it for it in game.types if issubclass(it, kinds)]
    leaves = [it for it in found if not any(it in other.__mro__[1:] for other in found)]
    return sorted(leaves, key=lambda it: (it.__name__, it.__module__))


class Sampler:
    """Makes up values. Text comes from like-named fields of `seen`, or else names a player."""

    def __init__(self, run: CheckRun, seen: Iterable[Saved]) -> None:
        self._game, self._players = run.game, run.plan.players or run.game.info.players
        self._random = Random(run.seed)
        self._words: dict[str, set[str]] = defaultdict(set)
        self._seen: dict[type, Saved] = {}
        for value in seen:
            self._seen.setdefault(type(value), value)
            for name, it in attrs.asdict(value, recurse=False).items():  # type: ignore[arg-type]
                if type(it) is str:
                    self._words[name].add(it)

    def make(self, kind: type[Saved]) -> Any:
        """An instance of one of the game's classes."""
        member = forms.family(self._game, kind).members.get(kind.saved_as)
        return self._value(member or forms.Form(Any, "Any"), "", 0)

    def one_of_each(self, kinds: list[type[Saved]]) -> dict[type, Any]:
        """Return a value of each class for which one was seen or can be made up."""
        found = {**self._seen}
        for kind in kinds * _TRIES:
            if kind not in found:
                with suppress(NoSample):
                    found[kind] = self.make(kind)
        return {it: found[it] for it in kinds if it in found}

    def _instance(self, form: forms.Fields, depth: int) -> Any:
        try:
            fields, values = form.fields, {}
        except NameError as error:
            raise ForeignType(
                f"its annotations name what only a type checker sees: {error}"
            ) from None
        aliases = {it.name: it.alias for it in getattr(form.cls, "__attrs_attrs__", ())}
        for it in fields:
            try:
                values[aliases.get(it.name, it.name)] = self._value(it.form, it.name, depth)
            except ForeignType as error:
                raise ForeignType(f"field {it.name}: {error}") from None
        try:
            return range(1, 4) if form.cls is range else form.cls(**values)
        except Exception as error:
            raise NoSample from error

    def _value(self, form: forms.Form, name: str, depth: int) -> Any:
        choose = self._random.choice
        if form.annotation is Any or depth > _DEEPEST:
            raise NoSample

        def part(member: forms.Form) -> Any:
            return self._value(member, name, depth + 1)

        match form:
            case forms.Plain() if form.annotation is str:
                return choose(sorted(self._words[name]) or self._players or [name])
            case forms.Plain(examples=values) | forms.Choice(members=values):
                return choose(values)
            case forms.Optional(parts=(given,)):
                return part(given) if choose((True, False)) else None
            case forms.OneOf():
                return part(choose(form.parts))
            case forms.TupleOf():
                return tuple(map(part, form.parts))
            case forms.ListOf(parts=(item,)):
                count = 0 if item.annotation is Any else choose((1, 2))
                return form.build(part(item) for _ in range(count))
            case forms.MapOf(parts=(key, value)):
                return {} if value.annotation is Any else {part(key): part(value)}
            case forms.Family():
                return part(choose([*form.members.values()] or [forms.Form(Any, "Any")]))
            case forms.Fields():
                return self._instance(form, depth)
        raise ForeignType(f"a save cannot hold a {form.name}")
