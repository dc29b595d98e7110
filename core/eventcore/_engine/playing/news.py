"""Signals from the host: checking them before they enter the game."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING, Any

import attrs

from eventcore._engine.definitions.values import Signal, Step
from eventcore._engine.definitions.world import Situation
from eventcore._engine.playing.context import Context
from eventcore._engine.playing.draft import Draft, Stopped, Unanswered
from eventcore._engine.playing.lasting import Announce
from eventcore._engine.playing.state import State, Task

if TYPE_CHECKING:
    from eventcore._engine.playing.engine import Engine


@attrs.frozen
class Forget(Step):
    """Forget what the table has said about its board, as far as its news outdates that."""

    saved_as = "core:forget"
    signal: Signal

    def happen(self, ctx: Context[Any]) -> None:
        from eventcore.tabletop._answers import take_in

        take_in(ctx._draft.engine, self.signal)


@attrs.frozen
class Hear(Step):
    """Make a reported signal happen on the reference world."""

    saved_as = "core:hear"
    signal: Signal

    def happen(self, ctx: Context[Any]) -> None:
        """Raises `InputError` if the board or the signal's own check refuses the news."""
        draft = ctx._draft
        with suppress(Stopped):
            draft.world.hear(ctx, self.signal)
        draft.world = draft.world.copy()
        for effect in draft.effects:
            draft.world.apply(effect)
        self.signal.check(ctx)


def tasks_to_notify(engine: Engine, now: Situation[Any], signal: Signal) -> tuple[Task, ...]:
    """Check a signal, and return the tasks that announce it."""
    forget = (Task(Forget(signal)),) if engine.missing == "ask" else ()
    if forget and engine.state.board.current:  # Those answers are from before the news.
        return *forget, Task(Announce(signal, check=True))
    try:
        signal.check(Context(Draft(engine, Task(Announce(signal)))) if engine.absent else now)
    except Unanswered:
        # As a step, the check can ask the table. With "skip", nobody can know better.
        return (*forget, Task(Announce(signal, check=bool(forget))))
    return (*forget, Task(Announce(signal, check=engine.state.waiting is not None)))


def tasks_to_report(trial: Engine, signal: Signal) -> tuple[Task, ...]:
    """Try reported news on a copy of the game, and return the tasks that make it happen."""
    Hear(signal).happen(Context(Draft(trial, Task(Hear(signal)))))
    return Task(Hear(signal)), Task(Announce(signal))


def waiting_news(state: State) -> tuple[Signal, ...]:
    """Return the host's signals that wait for their turn."""
    tasks = (it for it in state.agenda if it.event is None and it.seen_by is None)
    return tuple(it.step.signal for it in tasks if isinstance(it.step, Announce))


def awaited(engine: Engine) -> list[type[Signal]]:
    """Return the host's signal classes that a value in force listens for or ends on."""
    found = []
    entries = [entry for entry in engine.state.ledger if entry.seen_by is None]
    for kind in (kind for kind in engine.game.types if issubclass(kind, Signal)):
        methods, names = engine.rules.listeners(kind)
        if kind.internal is not True and any(
            methods[type(it.value)] or it.ends_on_type in names or type(it.ends_on) is kind
            for it in entries
        ):
            found.append(kind)
    return sorted(found, key=lambda kind: kind.saved_as)
