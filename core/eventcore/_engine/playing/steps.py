"""The steps that the engine itself puts on the agenda. `performing.py` carries them out."""

from __future__ import annotations

from collections.abc import Iterable

import attrs

from eventcore._engine.definitions.deck import DrawFrom
from eventcore._engine.definitions.event import EventRef
from eventcore._engine.definitions.table import RollOn
from eventcore._engine.definitions.values import Signal, Step
from eventcore._engine.errors import InputError
from eventcore._engine.loading.game import Game
from eventcore._engine.names import find_name, quoted
from eventcore._engine.playing.state import Entry, Task


@attrs.frozen
class Deal(Step):
    """Set up the decks that are not in play yet."""

    saved_as = "core:deal"


@attrs.frozen
class MatchDeck(Step):
    """Take cards out of a deck and add others, because the rules have changed."""

    saved_as = "core:match-deck"
    deck: str
    lost: tuple[str, ...]
    added: tuple[str, ...]
    is_new: bool = False


@attrs.frozen
class Offer(Step):
    """Play an event, unless it is marked off or skipped."""

    saved_as = "core:offer"
    event: str


@attrs.frozen
class Happen(Step):
    """Execute the task's event, which the log has announced. `played_by` has held its card."""

    saved_as = "core:happen"
    played_by: str | None = None


@attrs.frozen
class Announce(Step):
    """Log a signal, and pass it to the lasting values that listen for it.

    With `check`, the signal is checked first, because it has had to wait.
    """

    saved_as = "core:announce"
    signal: Signal
    check: bool = False


@attrs.frozen
class Forget(Step):
    """Forget what the table has said about its board, as far as its news outdates that."""

    saved_as = "core:forget"
    signal: Signal


@attrs.frozen
class Hear(Step):
    """Make a reported signal happen on the reference world."""

    saved_as = "core:hear"
    signal: Signal


@attrs.define(unsafe_hash=True)
class Handle(Step):
    """Run a lasting value's `nth` method for a signal, or else for the present boundary.

    Like a `Task`, it never changes.
    """

    saved_as = "core:handle"
    entry: int
    nth: int
    signal: Signal | None = None


@attrs.frozen
class Expire(Step):
    """Remove a lasting value, then call its `expire()`."""

    saved_as = "core:expire"
    entry: int


ONLY_DEALING = (Task(Deal()),)
"""The agenda with which a game that has decks starts."""

CORE_STEPS = (
    RollOn,
    DrawFrom,
    Deal,
    MatchDeck,
    Offer,
    Happen,
    Announce,
    Forget,
    Hear,
    Handle,
    Expire,
)


def checked_step(game: Game, given: Step | EventRef) -> Step:
    """Return a step or an event as a step for the agenda, with its names checked and respelt."""
    match given:
        case RollOn(table=name):
            table = game.tables.get(name) or game.tables[find_name(name, game.tables, "table")]
            if given.modifiers and table.dice is None:
                raise InputError(f"The table {table.id} has weights, so it takes no modifiers.")
            if name == table.id and given.subject is None:
                return given
            return attrs.evolve(given, table=table.id, subject=checked_subject(given.subject))
        case DrawFrom(deck=name):
            if name in game.decks and given.subject is None:
                return given
            return DrawFrom(
                find_name(name, game.decks, "deck"), subject=checked_subject(given.subject)
            )
        case Step() if type(given) not in game.types:
            raise InputError(
                f"{quoted(given)} is no step of {game.name}. A plugin gives the class of such a "
                "step, or its module, in the hook eventcore_types."
            )
    return given if isinstance(given, Step) else Offer(game.event(given).id)


def checked_subject(subject: object) -> str | None:
    """Return a subject as the plain text that a save gives back."""
    if not isinstance(subject, str | None):
        raise InputError(f"A subject is a name, not {quoted(subject)}.")
    return None if subject is None else str(subject)


def starts_anew(task: Task) -> bool:
    """Return True if a task starts another event, or comes from the host."""
    if task.depth == 0:
        return not isinstance(task.step, Handle | Expire)
    return isinstance(task.step, RollOn | DrawFrom | Offer)


def overdue(ledger: Iterable[Entry], now: int) -> tuple[Task, ...]:
    """Return the tasks that end the values whose time has passed, the earliest first."""
    past = [it for it in ledger if it.ends_at is not None and it.ends_at <= now]
    return tuple(
        Task(Expire(it.id), it.event) for it in sorted(past, key=lambda it: it.ends_at or 0)
    )
