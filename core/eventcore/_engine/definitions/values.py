"""The four kinds of value that a plugin defines and a save can hold."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from inspect import signature
from typing import TYPE_CHECKING, Any, ClassVar, TypeAlias, TypeVar

import attrs

from eventcore._engine.definitions.timing import Boundary
from eventcore._engine.messages import joined, said, say
from eventcore._engine.names import class_id, in_words

if TYPE_CHECKING:
    from eventcore._engine.definitions.table import Modifiers
    from eventcore._engine.definitions.world import Situation
    from eventcore._engine.loading.tables import LoadedTable
    from eventcore._engine.playing.context import Context
    from eventcore._questions import Change

Trigger: TypeAlias = "Boundary | type[Signal]"
Handlers: TypeAlias = "Mapping[Trigger, tuple[str, ...]]"
_Method = TypeVar("_Method", bound=Callable[..., None])
_TRIGGERS = "eventcore_triggers"

OPTIONAL = {"optional": True}
"""The metadata of a field that is left out of JSON while it has its default."""
SecretTo: TypeAlias = str | Iterable[str] | None
SeenBy: TypeAlias = tuple[str, ...] | None
"""The players who may see a secret, sorted. `None` means that it is no secret."""


def is_seen(seen_by: SeenBy, player: str | None) -> bool:
    """Return True if `player` may see something. `None` stands for an onlooker."""
    return seen_by is None or player in seen_by


def known_to_both(one: SeenBy, other: SeenBy) -> SeenBy:
    """Return the players who know both of two secrets."""
    if one is None or other is None:
        return other if one is None else one
    return tuple(player for player in one if player in other)


def known_to_either(one: SeenBy, other: SeenBy) -> SeenBy:
    """Return the players who know one of two secrets, or both."""
    return None if one is None or other is None else tuple(sorted({*one, *other}))


class Logged:
    """The base of `records.Record`, by which the codec knows to tag a value with its `kind`."""

    __slots__ = ()
    kind: ClassVar[str]


class Saved:
    """A frozen attrs value that saves name by `saved_as`.

    That id defaults to the class name in kebab case. Set it to the old id when you rename
    a class, and old saves keep loading.
    """

    __slots__ = ()
    saved_as: ClassVar[str]

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "saved_as" not in vars(cls):
            cls.saved_as = class_id(cls.__name__)

    def __str__(self) -> str:
        fields = attrs.fields(type(self)) if attrs.has(type(self)) else ()  # type: ignore[arg-type]
        return _in_brief(self.saved_as, {it.name: getattr(self, it.name) for it in fields})

    def say(self, template: str, /, **arguments: object) -> str:
        """Like `eventcore.say`. A placeholder may also name an attribute of this value."""
        return said(template, arguments, self)

    def say_n(self, one: str, several: str, count: int, /, **arguments: object) -> str:
        """Like `eventcore.say_n`. A placeholder may also name an attribute of this value."""
        return said(one if count == 1 else several, {"n": count, **arguments}, self, (one, count))


def _in_brief(id: str, fields: Mapping[str, object]) -> str:
    details = joined(joined([name, str(value)], " ") for name, value in fields.items())
    return say("{what}: {detail}", what=in_words(id), detail=details) if details else in_words(id)


class Effect(Saved):
    """A change to the board, which `world.apply` carries out. `__str__` is its English line."""

    __slots__ = ()

    def gains(self) -> Iterable[tuple[str, str, int]]:
        """Return what this gives or costs, as (player, measure, amount), for balance reports.

        A stand-in host's effect, such as income, reports only the part that is due to events.
        """
        return ()

    def changed_answers(self) -> Iterable[Change] | None:
        """Return the answers of the World that this changes, so that a real board keeps the rest.

        `None` means that it may change any, apart from the constant ones.
        """
        return None


class Signal(Saved):
    """News from the board, which a host sends with `Session.notify`."""

    __slots__ = ()
    during: ClassVar[tuple[str, ...]] = ()
    """The ids of the phases in which this news can arise. By default it can in any."""
    internal: ClassVar[bool] = False
    """Set it on a signal that only events send, so that people are not asked to report it."""

    def check(self, now: Situation[Any]) -> None:
        """Raise `InputError` if a host's signal makes no sense, before it enters the game."""

    def changed_answers(self) -> Iterable[Change] | None:
        """Return the answers of the World that this news outdates. A real table gives them anew.

        `None` means that it may outdate any, apart from the constant ones.
        """
        return None


class Step(Saved):
    """Work that an event leaves for later with `ctx.then`, or that a phase runs."""

    __slots__ = ()

    def happen(self, ctx: Context[Any]) -> None:
        """Do the work. It commits as a whole when this returns."""
        raise NotImplementedError(f"{type(self).__name__} has no happen(ctx) method")


class Lasting(Saved):
    """A value that stays in force after its event, such as a modifier. `ctx.begin` starts it.

    Methods marked with `on` run in phases and on signals while it is in force.
    """

    __slots__ = ()
    quiet: ClassVar[bool] = False
    """Set it to True to keep a value out of the log and the views, such as a counter."""
    during: ClassVar[tuple[str, ...]] = ()
    """The ids of the phases in which players must apply this value, so that they are reminded."""

    def expire(self, ctx: Context[Any]) -> None:
        """Act when the `until` of `ctx.begin` comes, or on `Session.use`.

        The value is out of force by then. `ctx.end` does not call this.
        """

    def roll_modifiers(self, now: Situation[Any], table: LoadedTable) -> Modifiers | None:
        """Return what this value adds to a roll on `table`, such as `{"winter": 2}`.

        It is called before every roll on a table with dice, so test `table.id`.
        """
        return None


@attrs.frozen
class Unknown(Saved):
    """Stands in an old record for a value whose class its plugin no longer has."""

    id: str
    fields: Mapping[str, Any] = attrs.field(hash=False)

    def __str__(self) -> str:
        return _in_brief(self.id, self.fields)


def unknown(base: type, id: str, fields: Mapping[str, Any]) -> Unknown:
    """Return an `Unknown` that is an effect, a signal, a lasting value or a step, as `base` is."""
    return next(kind for kind in _UNKNOWN if issubclass(base, kind.__bases__[1]))(id, fields)


_UNKNOWN: list[type[Unknown]] = [
    type("Unknown", (Unknown, kind), {"__slots__": ()}) for kind in (Effect, Signal, Lasting, Step)
]


def handlers_of(kind: type[Lasting]) -> Handlers:
    """Return the names of the methods that `on` has marked, for each trigger."""
    members = {name: it for base in reversed(kind.__mro__) for name, it in vars(base).items()}
    handlers: dict[Trigger, tuple[str, ...]] = {}
    for name, member in members.items():
        for trigger in getattr(member, _TRIGGERS, ()):
            handlers[trigger] = (*handlers.get(trigger, ()), name)
    return handlers


def on(*triggers: str | Boundary | type[Signal]) -> Callable[[_Method], _Method]:
    """Have a method of a `Lasting` value run, as a step of its own, while it is in force.

    With a phase's id or `end_of(phase)` the method takes `(self, ctx)`. With a signal class
    it takes `(self, ctx, signal)`. Methods with one trigger run from top to bottom.
    """

    for it in triggers:
        is_edge = isinstance(it, Boundary) and not it.turns_ahead
        if not (
            is_edge or isinstance(it, str) or (isinstance(it, type) and issubclass(it, Signal))
        ):
            raise TypeError(f"@on takes a phase's id, end_of(phase) or a signal class, not {it!r}")

    def mark(method: _Method) -> _Method:
        given = [Boundary(it, "start") if isinstance(it, str) else it for it in triggers]
        for it in given:
            arguments = ("self", "ctx") if isinstance(it, Boundary) else ("self", "ctx", "signal")
            try:
                signature(method).bind(*arguments)
            except TypeError:
                raise TypeError(f"{method.__name__} must take ({', '.join(arguments)})") from None
        setattr(method, _TRIGGERS, (*getattr(method, _TRIGGERS, ()), *given))
        return method

    return mark


def is_frozen(kind: type) -> bool:
    """Return True for a frozen attrs class."""
    return kind.__setattr__ is _Frozen.__setattr__  # type: ignore[comparison-overlap]


@attrs.frozen
class _Frozen:
    """All frozen attrs classes share this one's `__setattr__`."""
