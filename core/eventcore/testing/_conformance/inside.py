"""The only module of the checks that looks inside the engine.

A check must stop a game between any two steps, which no host needs to do.
"""

from __future__ import annotations

import sys
from collections.abc import Iterable, Mapping
from typing import Any

import attrs

from eventcore import Decider, DrawFrom, Effect, Game, RollOn, Session, Signal, Step, to_data
from eventcore._engine.decks.dealing import Deal
from eventcore._engine.definitions.values import Saved, Unknown
from eventcore._engine.definitions.world import protocol_methods
from eventcore._engine.loading.finding import types_in
from eventcore._engine.loading.source import import_file, is_part_of
from eventcore._engine.loading.timeline import Tick
from eventcore._engine.playing.decisions import TABLE
from eventcore._engine.playing.engine import Engine
from eventcore._engine.playing.lasting import Announce
from eventcore._engine.playing.offering import Happen, Offer
from eventcore._engine.playing.rules import Rules
from eventcore._engine.playing.state import BoardAnswers, Task
from eventcore._engine.playing.tables import SECRET_REASON
from eventcore._engine.playing.worlds import has_empty_body
from eventcore._engine.saving.codecs import as_saved
from eventcore._engine.saving.reading import open_save
from eventcore._engine.saving.writing import value_in
from eventcore._questions import UNKNOWN
from eventcore._upgrading.migrations import changed_ids, migrate
from eventcore.tabletop._answers import after_effect, answer_of
from eventcore.tabletop._board import key_of

__all__ = [
    "SECRET_REASON",
    "TABLE",
    "UNKNOWN",
    "Saved",
    "answer_of",
    "as_saved",
    "has_empty_body",
    "import_file",
    "key_of",
    "protocol_methods",
    "value_in",
]

_STEPS_ON_ANY_BOARD = (RollOn, DrawFrom, Deal, Offer, Happen, Announce)


class SteppedGame:
    """A session that can be played one step at a time.

    Attributes:
        proxy: If it is set, the steps that would run on a host's board get it as their world.
    """

    def __init__(self, session: Session[Any]) -> None:
        self.session = session
        self.proxy: object = None
        self._has_work = False

    @property
    def is_moving(self) -> bool:
        """Whether the move that has started needs another step."""
        return self._has_work or bool(self.session.pending)

    @property
    def next_step(self) -> Step | None:
        """What runs next. `None` if an effect is delivered next, or time moves on."""
        return self._task.step if self._task else None

    @property
    def due_steps(self) -> list[Step]:
        """All that is on the agenda."""
        return [task.step for task in self._engine.state.agenda]

    @property
    def next_effect(self) -> Effect | None:
        """The effect that is delivered next, if one is."""
        return next(iter(self._engine.state.outbox), None)

    @property
    def next_author(self) -> str:
        """Whose code runs next, as in "The ... raised"."""
        engine, task = self._engine, self._task
        if task is None:
            outbox = engine.state.outbox
            return f"world's apply({outbox[0]!r})" if outbox else f"plugin {engine.game.name}"
        if isinstance(task.step, Offer):
            task = attrs.evolve(task, event=task.step.event)
        return engine.rules.describe(task)

    @property
    def have_answered(self) -> set[str]:
        """The players who have answered a question of the step that waits."""
        waiting = self._engine.state.waiting
        return {it.decision.player for it in waiting.answers} if waiting else set()

    def start(self, move: int | str | Signal) -> None:
        """Queue a move: go on to a moment, play the event with an id, or send a signal."""
        state, self._engine.steps, self._has_work = self._engine.state, 0, True
        if isinstance(move, int):
            state.goal, state.moving = Tick(move), True
        else:
            state.agenda += (Task(Offer(move) if isinstance(move, str) else Announce(move)),)

    def _work(self, decider: Decider) -> None:
        """Do the smallest piece of work, if there is any that need not wait."""
        engine, board = self._engine, self._engine.board
        engine.decider = decider
        if self.proxy is not None and self._runs_on_any_board():
            engine.board = self.proxy
        try:
            self._has_work = engine.work(once=True)
        finally:
            engine.decider, engine.board = None, board

    def _runs_on_any_board(self) -> bool:
        """Whether the next step runs on a host's board too. A stand-in's step does not."""
        if (task := self._task) is None:
            return False
        # A lasting value or a further step with no event behind it may be the stand-in's.
        of_phases = {type(step) for phase in self._engine.game.phases for step in phase.steps}
        return bool(task.event) or type(task.step) in (*of_phases, *_STEPS_ON_ANY_BOARD)

    def state_data(self) -> dict[str, Any]:
        """Return what later play depends on, apart from the world, as JSON data."""
        state = self._engine.state
        return {
            "in_force": [to_data(entry.value) for entry in state.ledger],
            "marked_off": sorted(state.marked),
            "dice_used": self._engine.dice.position,
        }

    @property
    def _engine(self) -> Engine:
        return self.session._engine

    @property
    def _task(self) -> Task | None:
        state = self._engine.state
        return state.agenda[0] if state.agenda and not state.outbox else None


def moments_of_turn(game: Game[Any], turn: int) -> tuple[list[int], int]:
    """Return the moments at which the phases of a turn start, and the one at which it ends."""
    timeline = game.cached(Rules).timeline
    start, end = (turn - 1) * timeline.length, turn * timeline.length
    return [tick for tick in range(start + 1, end - 1, 2) if timeline.occurs(tick)], end


def unknown_values(session: Session[Any]) -> list[tuple[type, str, set[str]]]:
    """Return the kind, the id and the fields of each logged value whose class is not found."""
    found = (it for it in map(value_in, session.log) if isinstance(it, Unknown))
    return [(type(it).__bases__[1], it.id, {*it.fields}) for it in found]


def classes_in_files(game: Game[Any]) -> set[type[Saved]]:
    """Return a game's classes of values, and those in its plugins' files that it has not found."""
    modules = sys.modules.copy().values()
    own = [it for it in modules if any(is_part_of(it, each.module) for each in game.plugins)]
    return {*game.types, *types_in(own)}


def given_up(game: Game[Any], save: str, events: Iterable[str]) -> set[str | None]:
    """Return the ids that an upgrade of a save renames or gives up. `None` stands for any card."""
    data, header = open_save(save)
    old = migrate({**data, "log": []}, header.rules, game)
    ids = {id: old._renamed.get(id, id) for id in events}
    known = {*game.events, *changed_ids(header, game, {*ids.values()}), *old._removed_cards}
    renamed = {id for id, it in ids.items() if it in known and (it != id or id not in game.events)}
    return {*renamed, *old._dropped, *old._removed_cards}


def answers_after(game: Game[Any], answers: dict[str, Any], effect: Effect) -> Mapping[str, Any]:
    """Return the answers that a real board would keep after an effect, by their keys."""
    known = {key: it for key, it in answers.items() if it is not UNKNOWN}
    return after_effect(game, BoardAnswers(known), effect).latest
