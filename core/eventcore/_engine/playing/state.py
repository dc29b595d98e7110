"""The state of a session, as plain data."""

from __future__ import annotations

from collections.abc import Mapping
from operator import attrgetter
from typing import Any, NamedTuple

import attrs

from eventcore._engine.decks.deck_state import DeckState
from eventcore._engine.definitions.values import Effect, Lasting, SeenBy, Signal, Step
from eventcore._engine.loading.timeline import Tick
from eventcore._engine.playing.chance import SessionChance
from eventcore._engine.playing.decisions import Decision
from eventcore.records import Record

_START = Tick(0)


class Task(NamedTuple):
    """A step on the agenda.

    `event` is the event that it belongs to, and `depth` counts the steps that led to it.
    `seen_by` is set if the step may carry a secret, and `subject` is whom or what it is about.
    """

    step: Step
    event: str | None = None
    depth: int = 0
    seen_by: SeenBy = None
    subject: str | None = None


class Entry(NamedTuple):
    """A lasting value in force, and what ends it. `until` says that in words."""

    id: int
    value: Lasting
    event: str | None
    until: str
    ends_at: Tick | None = None
    ends_on: Signal | None = None
    ends_on_type: str | None = None
    one_use: bool = False
    seen_by: SeenBy = None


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
        subjects: The names in the arguments of a pending question about the board.
        forgotten: In a player's fork, the pending decisions that the others had answered.
        renamed: If the plugins were upgraded meanwhile, the new id of each renamed event.
    """

    pending: tuple[Decision, ...]
    answers: tuple[Answered, ...]
    outcomes: tuple[Outcome, ...]
    records: tuple[Record, ...]
    position: int
    script: tuple[int, ...]
    picks: tuple[str, ...] = ()
    piles: Mapping[str, DeckState] | None = None
    subjects: tuple[str, ...] = ()
    forgotten: tuple[int, ...] = ()
    renamed: Mapping[str, str] | None = None

    def rewind(self, dice: SessionChance) -> None:
        """Put the dice back to where they were before the step."""
        dice.position, dice.script, dice.picks = self.position, self.script, self.picks


@attrs.frozen
class BoardAnswers:
    """What people have said about their board.

    Attributes:
        latest: The latest answer to each question, as JSON data.
        current: The questions whose answer still holds, each with the names in its arguments.
    """

    latest: Mapping[str, Any] = attrs.field(factory=dict)
    current: Mapping[str, tuple[str, ...]] = attrs.field(factory=dict)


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
    board: BoardAnswers = BoardAnswers()
    drops_failure: bool = False
    board_seen_by: SeenBy = None

    @property
    def shown_piles(self) -> Mapping[str, DeckState]:
        """The decks as players see them: with the moves of a step that waits."""
        moved = self.waiting and self.waiting.piles
        return self.piles if moved is None else moved  # type: ignore[return-value]

    def copy(self) -> State:
        """Return an independent state."""
        return State(*_values_of(self))


_values_of = attrgetter(*attrs.fields_dict(State))
