"""Carrying out one step: the engine's own steps here, a plugin's by its `happen`."""

from collections.abc import Callable
from contextlib import suppress
from types import CoroutineType, GeneratorType
from typing import Any

import attrs

from eventcore import records
from eventcore._engine.decks import dealing
from eventcore._engine.definitions.table import RollOn
from eventcore._engine.definitions.values import Effect, Step
from eventcore._engine.playing import tables
from eventcore._engine.playing.context import Context
from eventcore._engine.playing.draft import Draft, Stopped
from eventcore._engine.playing.offering import offer
from eventcore._engine.playing.state import Task
from eventcore._engine.playing.steps import (
    Announce,
    Deal,
    Expire,
    Forget,
    Handle,
    Happen,
    Hear,
    MatchDeck,
    Offer,
    overdue,
)


def perform(step: Step, draft: Draft) -> None:
    """Run a step. What it does stays in the draft."""
    if own := _OWN_STEPS.get(type(step)):
        own(step, draft, Context(draft))
    else:
        step.happen(Context(draft))


def _deal(step: Deal, draft: Draft, ctx: Context[Any]) -> None:
    dice = draft.engine.dice
    # Picks that a ruling fixed before play are meant for its events, not for the set-up.
    fixed, dice.picks = dice.picks, ()
    try:
        dealing.set_up(draft, ctx)
        for deck in draft.game.decks:
            dealing.show_back(draft, deck)
    finally:
        dice.picks = fixed


def _match_deck(step: MatchDeck, draft: Draft, ctx: Context[Any]) -> None:
    dealing.change_cards(draft, step.deck, step.lost, step.added)
    if step.is_new and (setup := draft.game.decks[step.deck].setup):
        setup(ctx)


def _roll_on(step: RollOn, draft: Draft, ctx: Context[Any]) -> None:
    if step.subject is not None:
        draft.task = attrs.evolve(draft.task, subject=str(step.subject))
    tables.roll_on(draft, ctx, step)


def _offer(step: Offer, draft: Draft, ctx: Context[Any]) -> None:
    offer(draft, ctx, step.event)


def _happen(step: Happen, draft: Draft, ctx: Context[Any]) -> None:
    happen: Callable[[Context[Any]], object] = draft.game.events[draft.task.event or ""].happen
    result = happen(ctx)
    if result is not None and isinstance(result, Effect | GeneratorType | CoroutineType):
        raise TypeError("happen must be a plain method that calls ctx.emit, and return nothing")


def _forget(step: Forget, draft: Draft, ctx: Context[Any]) -> None:
    draft.engine.take_in(step.signal)


def _hear(step: Hear, draft: Draft, ctx: Context[Any]) -> None:
    """Raises `InputError` if the board or the signal's own check refuses the news."""
    with suppress(Stopped):
        draft.world.hear(ctx, step.signal)
    draft.world = draft.world.copy()
    for effect in draft.effects:
        draft.world.apply(effect)
    step.signal.check(ctx)


def _announce(step: Announce, draft: Draft, ctx: Context[Any]) -> None:
    signal, depth = step.signal, draft.task.depth + 1
    if step.check:
        signal.check(ctx)
    draft.log(records.Notified, signal)
    listeners, names = draft.rules.listeners(kind := type(signal))
    for entry in draft.ledger:
        if methods := listeners.get(type(entry.value)):
            for nth in range(len(methods)):
                draft.then += (Task(Handle(entry.id, nth, signal), entry.event, depth),)
        if entry.ends_on_type in names or (type(entry.ends_on) is kind and entry.ends_on == signal):
            draft.then += (Task(Expire(entry.id), entry.event, depth),)


def _handle(step: Handle, draft: Draft, ctx: Context[Any]) -> None:
    entry = draft.entry_with_id(step.entry)
    if entry is None:
        return
    rules, kind = draft.rules, type(entry.value)
    if step.signal is None:
        methods = rules.handlers[kind].get(rules.timeline.boundary(draft.now), ())
    else:
        methods = rules.listeners(type(step.signal))[0].get(kind, ())
    # An earlier handler may have replaced the value with one of another class.
    for name in methods[step.nth : step.nth + 1]:
        method = getattr(entry.value, name)
        method(ctx) if step.signal is None else method(ctx, step.signal)


def _expire(step: Expire, draft: Draft, ctx: Context[Any]) -> None:
    if not (entry := draft.entry_with_id(step.entry)):
        return
    now, first_new = draft.now, draft.next_entry
    # After `skip_to`, what the value begins counts from the time at which it ran out.
    draft.now = min(now, entry.ends_at or now)
    draft.remove(entry)
    entry.value.expire(ctx)
    if draft.now < now:
        draft.then += overdue([it for it in draft.ledger if it.id >= first_new], now)


_OWN_STEPS: dict[type, Callable[[Any, Draft, Context[Any]], None]] = {
    Deal: _deal,
    RollOn: _roll_on,
    Offer: _offer,
    Happen: _happen,
    Forget: _forget,
    Hear: _hear,
    MatchDeck: _match_deck,
    Announce: _announce,
    Handle: _handle,
    Expire: _expire,
}
