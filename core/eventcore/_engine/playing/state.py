"""The state of a session, as plain data."""

from __future__ import annotations

from collections.abc import Mapping
from operator import attrgetter
from typing import Any, NamedTuple

import attrs

from eventcore._engine.decks.deck_state import DeckState
from eventcore._engine.definitions.values import OPTIONAL, Effect, Lasting, SeenBy, Signal, Step
from eventcore._engine.errors import InputError
from eventcore._engine.loading.timeline import Tick
from eventcore._engine.names import quoted
from eventcore._engine.playing.chance import SessionChance
from eventcore._engine.playing.decisions import Decision
from eventcore.records import Record

_START = Tick(0)
FIRST_BOARD_ID = 1_000_001
"""Questions about the board are numbered apart, so other decisions have a full board's ids."""


@attrs.define(unsafe_hash=True)
class Task:
    """A step on the agenda.

    `event` is the event that it belongs to, and `depth` counts the steps that led to it.
    `seen_by` is set if the step may carry a secret, and `subject` is whom or what it is about.
    """

    step: Step
    event: str | None = None
    depth: int = 0
    seen_by: SeenBy = None
    subject: str | None = None


def checked_subject(subject: object) -> str | None:
    """Return a subject as the plain text that a save gives back."""
    if not isinstance(subject, str | None):
        raise InputError(f"A subject is a name, not {quoted(subject)}.")
    return None if subject is None else str(subject)


@attrs.define(unsafe_hash=True)
class Entry:
    """A lasting value in force, and what ends it. `until` says that in words.

    Like a `Task`, it never changes. A frozen class or a named tuple would be slower.
    """

    id: int
    value: Lasting
    event: str | None
    until: str
    ends_at: Tick | None = None
    ends_on: Signal | None = None
    ends_on_type: str | None = None
    one_use: bool = False
    seen_by: SeenBy = None

    def with_value(self, value: Lasting) -> Entry:
        """Return this entry with another value."""
        ends = self.until, self.ends_at, self.ends_on, self.ends_on_type, self.one_use
        return Entry(self.id, value, self.event, *ends, self.seen_by)


class Outcome(NamedTuple):
    """What chance gave a step. `asked` holds the dice, or the labels to pick from."""

    asked: tuple[str, ...]
    result: int
    source: str
    avoid: tuple[int, ...] | None = None


class Answered(NamedTuple):
    """A decision and its answer. `by` names who answered in the player's place."""

    decision: Decision
    answer: int | str
    by: str | None = None


@attrs.frozen
class Waiting:
    """What the first task of the agenda did before it stopped at a question.

    The step runs again from its first line, and gets the same outcomes and answers.

    Attributes:
        position: The position of the dice before the step, for a restart.
        script: The fixed rolls before the step.
        picks: The fixed picks before the step.
        piles: The decks as the step has left them, if it has changed any.
        forgotten: In a player's fork, the pending decisions that the others had answered.
        renamed: If the plugins were upgraded meanwhile, the new id of each renamed event.
        reworded: Whether the step has yet to run since then, so that options may have new words.
        postponed: Open decisions that keep their ids while the table is asked about its board.
    """

    pending: tuple[Decision, ...]
    answers: tuple[Answered, ...]
    outcomes: tuple[Outcome, ...]
    records: tuple[Record, ...]
    position: int
    script: tuple[int, ...]
    picks: tuple[str, ...] = ()
    piles: Mapping[str, DeckState] | None = None
    forgotten: tuple[int, ...] = ()
    renamed: Mapping[str, str] | None = None
    reworded: bool = False
    postponed: tuple[Decision, ...] = attrs.field(default=(), metadata=OPTIONAL)

    def rewind(self, dice: SessionChance) -> None:
        """Put the dice back to where they were before the step."""
        dice.position, dice.script, dice.picks = self.position, self.script, self.picks


@attrs.frozen
class BoardAnswers:
    """What the people at the table have said. A key stands for a question with its arguments.

    Attributes:
        latest: The answers that no effect has made false, as JSON data.
        current: Those that hold for the running event, so that nobody need confirm them.
        ids: The id of each question that this event has put, until it is answered or withdrawn.
        asked: How many ids have been given out.
        ahead: Real dice and cards that were given before their step asked for them.
    """

    latest: Mapping[str, Any] = attrs.field(factory=dict)
    current: frozenset[str] = frozenset()
    ids: Mapping[str, int] = attrs.field(factory=dict)
    asked: int = attrs.field(default=0, validator=attrs.validators.ge(0))
    ahead: tuple[Answered, ...] = ()

    @property
    def is_for_one_event(self) -> bool:
        """Whether any of this ends with the running event."""
        return bool(self.current or self.ids or self.ahead)

    def has_put(self, id: object) -> bool:
        """Return True for the id of a question about the board, even of a withdrawn one."""
        return type(id) is int and (
            0 <= id - FIRST_BOARD_ID < self.asked or id in self.ids.values()
        )

    def unconfirmed(self, *, keeps_rolls: bool = True) -> BoardAnswers:
        """Return what is left when an event is over: the table may change its board meanwhile."""
        ahead = tuple(it for it in self.ahead if keeps_rolls and it.decision.kind == "roll")
        return BoardAnswers(self.latest, asked=self.asked, ahead=ahead)


NO_ANSWERS = BoardAnswers()


@attrs.define
class State:
    """Its fields are immutable values, so a copy costs the same however long the game is.

    Attributes:
        now: Where play is.
        goal: Where play is going.
        heading: When the log last got the heading of a turn or a phase.
        agenda: The steps that are due, in order.
        outbox: The effects that have not reached the world yet.
        ledger: The lasting values in force, oldest first.
        marked: The ids of the events that are marked off.
        moving: Whether an `advance` or a `play_turn` has yet to finish.
        started: Whether play has begun. Rulings and words may come before that.
        players: Everyone who has been asked to decide, for a game that lists no players.
        words_from: The players who have added a word to the dice.
        drops_failure: Whether a ruling has said to drop the next step that fails.
        board_seen_by: Who has seen all the secret effects so far, and so may see the board.
        cut_short: Whether the latest call has failed, and yet some of its work stands.
    """

    now: Tick = _START
    goal: Tick = _START
    heading: Tick | None = None
    agenda: tuple[Task, ...] = ()
    outbox: tuple[Effect, ...] = ()
    ledger: tuple[Entry, ...] = ()
    marked: frozenset[str] = frozenset()
    piles: Mapping[str, DeckState] = attrs.field(factory=dict)
    next_entry: int = 1
    next_decision: int = 1
    waiting: Waiting | None = None
    moving: bool = False
    started: bool = False
    players: frozenset[str] = frozenset()
    words_from: tuple[str, ...] = ()
    board: BoardAnswers = NO_ANSWERS
    drops_failure: bool = False
    board_seen_by: SeenBy = None
    cut_short: bool = attrs.field(default=False, metadata=OPTIONAL)

    @property
    def shown_piles(self) -> Mapping[str, DeckState]:
        """The decks as players see them: with the moves of a step that waits."""
        moved = self.waiting and self.waiting.piles
        return self.piles if moved is None else moved  # type: ignore[return-value]

    def copy(self) -> State:
        """Return an independent state."""
        return State(*values_of(self))


values_of = attrgetter(*attrs.fields_dict(State))
