"""An event has come up: it is played, or the log says why not."""

from __future__ import annotations

from collections.abc import Callable
from types import CoroutineType, GeneratorType
from typing import TYPE_CHECKING, Any

import attrs

from eventcore import records
from eventcore._engine.definitions.event import Event, Skip
from eventcore._engine.definitions.values import Effect, Step
from eventcore._engine.messages import say
from eventcore._engine.playing.state import Task

if TYPE_CHECKING:
    from eventcore._engine.playing.context import Context
    from eventcore._engine.playing.draft import Draft


@attrs.frozen
class Offer(Step):
    """Play an event, unless it is marked off or skipped."""

    saved_as = "core:offer"
    event: str

    def happen(self, ctx: Context[Any]) -> None:
        offer(ctx._draft, ctx, self.event)


@attrs.frozen
class Happen(Step):
    """Execute the task's event, which the log has announced. `played_by` has held its card."""

    saved_as = "core:happen"
    played_by: str | None = None

    def happen(self, ctx: Context[Any]) -> None:
        draft = ctx._draft
        happen: Callable[[Context[Any]], object] = draft.game.events[draft.task.event or ""].happen
        result = happen(ctx)
        if result is not None and isinstance(result, Effect | Skip | GeneratorType | CoroutineType):
            raise TypeError(
                "happen must be a plain method that calls ctx.emit or ctx.stop, and return nothing"
            )


_HAPPEN = Happen()


def offer(draft: Draft, ctx: Context[Any], id: str, played_by: str | None = None) -> bool:
    """Schedule an event, unless it is marked off or skipped. Return True to have it replaced."""
    if id in draft.marked:
        draft.log(records.Skipped, id, draft.rules.titles[id], say("it is marked off"))
        return False
    event = draft.game.events[id]
    can_be_skipped = draft.rules.veto or type(event).skip is not Event.skip
    if can_be_skipped and (skip := _skip(draft, ctx, event, id, played_by)):
        draft.log(records.Skipped, id, draft.rules.titles[id], str(skip.reason))
        if skip.mark_off:
            draft.mark_off(id)
        return skip.reroll
    force(draft, id, played_by)
    return False


def force(draft: Draft, id: str, played_by: str | None = None) -> None:
    """Announce an event and schedule it, whatever its conditions."""
    task = draft.task
    draft.log(records.Happened, id, draft.rules.titles[id], task.subject)
    if draft.game.events[id].once:
        draft.mark_off(id)
    step = _HAPPEN if played_by is None else Happen(played_by)
    draft.then += (Task(step, id, task.depth + 1, None, task.subject),)


def _skip(
    draft: Draft, ctx: Context[Any], event: Event, id: str, played_by: str | None
) -> Skip | None:
    # While its conditions are tested, errors and questions belong to the event.
    task = draft.task
    draft.task = Task(Happen(played_by), id, task.depth, task.seen_by, task.subject)
    veto = draft.rules.veto
    skip = veto(ctx=ctx, event=event) if veto else None
    if skip is None:
        skip = event.skip(ctx)
    if skip is not None and not isinstance(skip, Skip):
        raise TypeError(f"skip must return a Skip or None, not {skip!r}")
    draft.task = task
    return skip
