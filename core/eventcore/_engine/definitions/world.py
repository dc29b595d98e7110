"""What the core knows of worlds: protocols, reference worlds, and the situation of a game."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Generic, Protocol, Self, TypeVar

from eventcore._engine.data.convert import to_data
from eventcore._engine.definitions.event import EventRef
from eventcore._engine.definitions.option import Option, T
from eventcore._engine.definitions.values import Lasting, Signal
from eventcore._engine.errors import WorldError

if TYPE_CHECKING:
    from eventcore._engine.playing.context import Context

W_co = TypeVar("W_co", covariant=True)
L = TypeVar("L", bound=Lasting)
_Method = TypeVar("_Method", bound=Callable[..., Any])
CONSTANT, PRINTED = "eventcore_constant", "eventcore_printed"


class Situation(Protocol[W_co]):
    """A read-only look at a game in progress. A `Session` is one, and so is an event's `ctx`.

    A plugin's helper functions, such as one that works out an income, take it as an argument.
    """

    @property
    def world(self) -> W_co:
        """The board."""

    @property
    def turn(self) -> int:
        """The turn in progress or about to start, from 1."""

    @property
    def phase(self) -> str | None:
        """The phase in progress; `None` between turns."""

    def option(self, option: Option[T]) -> T:
        """Return the value of one of the game's options."""

    def in_force(self, kind: type[L]) -> list[L]:
        """Return the lasting values of that class, oldest first."""

    def is_marked_off(self, event: EventRef) -> bool:
        """Return True if the event is marked off, so that it cannot happen again."""


class ReferenceWorld:
    """The base of a plugin's own world: an attrs class that is saved and forked with a session."""

    __slots__ = ()

    @classmethod
    def demo(cls) -> Self:
        """Return a new copy of the position that a session starts from by default."""
        return cls()

    @classmethod
    def variants(cls) -> Sequence[Self]:
        """Return more positions for `eventcore check`, for events that the demo never allows."""
        return ()

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        """Read a position from a JSON or TOML file. Raises `WorldError`, naming the place."""
        from eventcore._positions.files import read_position

        return read_position(cls, path)

    def dumps(self) -> str:
        """Return this position as JSON, which `load` reads."""
        return json.dumps(to_data(self), indent=2, ensure_ascii=False)

    def check(self) -> None:
        """Raise `WorldError` if a position that came from a file or a save is not legal.

        It may also correct the spelling of the position's names. See `Names` and `check_number`.
        """

    def check_value(self, value: Lasting) -> None:
        """Raise `InputError` if a lasting value that a referee begins does not fit this board."""

    def hear(self, ctx: Context[Any], signal: Signal) -> None:
        """Make the news that a person reports happen on this board, by emitting effects.

        `Session.report` runs this as a step, before the lasting values get the signal.
        Raise `InputError` if it cannot have happened.
        """

    def copy(self) -> Self:
        """Return an independent copy.

        It shares what the annotations show to be immutable: text, numbers, tuples, and frozen
        classes with no `list`, `set` or `dict` field (write `Sequence`, `Set` or `Mapping`).
        """
        from eventcore._positions.copying import copy_of

        return copy_of(self)


def constant(question: _Method) -> _Method:
    """Mark a method of a World whose answer never changes, such as the list of all provinces.

    With `missing="ask"`, the people at the table are asked for it only once.
    """
    setattr(question, CONSTANT, True)
    return question


def printed(question: _Method) -> _Method:
    """Mark a `constant` method that the demo position answers as the printed game does.

    That answer is the default for the people at the table. Never mark what the demo has invented.
    """
    setattr(question, PRINTED, True)
    return constant(question)


class NoWorld:
    """The world of a game that declares none. Its effects are only logged."""

    def apply(self, effect: object) -> None:
        """Leave the effect to whoever reads the log."""

    def __getattr__(self, name: str) -> Any:
        raise NoBoardError(f"This session has no board in the program, so nothing answers {name}.")


class NoBoardError(WorldError, AttributeError):
    """A game's own function has asked `NoWorld` a question."""


def protocol_methods(protocol: type | None) -> dict[str, Callable[..., Any]]:
    """The public methods of a World protocol, by name, in the order of their definition."""
    bases = [] if protocol is None else reversed(protocol.__mro__)
    return {
        name: member
        for base in bases
        if base not in (object, Protocol, Generic)
        for name, member in vars(base).items()
        if callable(member) and not name.startswith("_")
    }
