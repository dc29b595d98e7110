"""The steps in which lasting values hear a signal, act and run out."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import attrs

from eventcore import records
from eventcore._engine.definitions.values import Signal, Step
from eventcore._engine.playing.state import Entry, Task

if TYPE_CHECKING:
    from eventcore._engine.playing.context import Context


@attrs.frozen
class Announce(Step):
    """Log a signal, and pass it to the lasting values that listen for it.

    With `check`, the signal is checked first, because it has had to wait.
    """

    saved_as = "core:announce"
    signal: Signal
    check: bool = False

    def happen(self, ctx: Context[Any]) -> None:
        draft, signal = ctx._draft, self.signal
        if self.check:
            signal.check(ctx)
        draft.log(records.Notified, signal)
        kind, depth = type(signal), draft.task.depth + 1
        listeners, names = draft.rules.listeners(kind)
        for it in draft.ledger:
            if methods := listeners[type(it.value)]:
                for nth in range(len(methods)):
                    draft.then += (Task(Handle(it.id, nth, signal), it.event, depth),)
            if it.ends_on_type in names or (type(it.ends_on) is kind and it.ends_on == signal):
                draft.then += (Task(Expire(it.id), it.event, depth),)


@attrs.define(unsafe_hash=True)
class Handle(Step):
    """Run a lasting value's `nth` method for a signal, or else for the present boundary.

    Like a `Task`, it never changes.
    """

    saved_as = "core:handle"
    entry: int
    nth: int
    signal: Signal | None = None

    def happen(self, ctx: Context[Any]) -> None:
        draft, signal = ctx._draft, self.signal
        if (entry := draft.entry_with_id(self.entry)) is None:
            return
        rules, kind = draft.rules, type(entry.value)
        if signal is None:
            methods = rules.handlers[kind].get(rules.timeline.boundary(draft.now), ())
        else:
            methods = rules.listeners(type(signal))[0].get(kind, ())
        # An earlier handler may have replaced the value with one of another class.
        if self.nth < len(methods):
            method = getattr(entry.value, methods[self.nth])
            method(ctx) if signal is None else method(ctx, signal)


@attrs.frozen
class Expire(Step):
    """Remove a lasting value, then call its `expire()`."""

    saved_as = "core:expire"
    entry: int

    def happen(self, ctx: Context[Any]) -> None:
        draft = ctx._draft
        if (entry := draft.entry_with_id(self.entry)) is None:
            return
        now, first_new = draft.now, draft.next_entry
        # After `skip_to`, what the value begins counts from the time at which it ran out.
        draft.now = min(now, entry.ends_at or now)
        draft.remove(entry)
        entry.value.expire(ctx)
        if draft.now < now:
            draft.then += overdue([it for it in draft.ledger if it.id >= first_new], now)


def overdue(ledger: Iterable[Entry], now: int) -> tuple[Task, ...]:
    """Return the tasks that end the values whose time has passed, the earliest first."""
    past = [it for it in ledger if it.ends_at is not None and it.ends_at <= now]
    return tuple(
        Task(Expire(it.id), it.event) for it in sorted(past, key=lambda it: it.ends_at or 0)
    )
