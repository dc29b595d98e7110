"""Carrying a state over to other options and expansions."""

from collections import Counter
from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

import attrs

from eventcore._engine.decks import dealing, moves
from eventcore._engine.decks.deck_state import Place
from eventcore._engine.definitions.deck import DrawFrom
from eventcore._engine.definitions.table import RollOn
from eventcore._engine.definitions.values import Saved
from eventcore._engine.errors import InputError
from eventcore._engine.loading.game import Game
from eventcore._engine.loading.load import load_rules
from eventcore._engine.loading.timeline import Tick
from eventcore._engine.names import listed
from eventcore._engine.playing.context import Context
from eventcore._engine.playing.draft import Draft
from eventcore._engine.playing.rules import Rules
from eventcore._engine.playing.state import State
from eventcore._engine.playing.steps import Offer


def state_for(state: State, old: Rules, new: Rules) -> State:
    """Return the same state under other rules, whose turn may have other phases."""
    if left := sorted(set(_left_behind(state, old.game, new.game))):
        raise InputError(f"The new rules have no place for {listed(left)}. End or drop them first.")

    def moved(tick: Tick, *, or_earlier: bool = False) -> Tick:
        """A moment in a phase that is gone moves to the nearest moment that is left."""
        while old.timeline.boundary(tick) not in new.timeline.boundaries:
            tick = Tick(tick - 1 if or_earlier else tick + 1)
        slot = new.timeline.slot(old.timeline.boundary(tick))
        return Tick((old.timeline.turn(tick) - 1) * new.timeline.length + slot)

    now = moved(state.now, or_earlier=True)
    return attrs.evolve(
        state,
        now=now,
        goal=now if state.goal == state.now else moved(state.goal),
        heading=state.heading and moved(state.heading, or_earlier=True),
        ledger=tuple(it._replace(ends_at=it.ends_at and moved(it.ends_at)) for it in state.ledger),
    )


def _left_behind(state: State, old: Game[Any], new: Game[Any]) -> Iterator[str]:
    """Name what is in play and belongs to rules that are being switched off."""

    def is_gone(value: Saved | None, event: str | None = None) -> bool:
        if event is not None and event not in new.events:
            return True
        return type(value) in old.types and type(value) not in active

    active = load_rules(
        new.name, options=new.options, expansions=new.expansions, plugins=new.given, retired=()
    ).types
    for entry in state.ledger:
        if is_gone(entry.value, entry.event):
            yield f"the value {entry.value.saved_as} ({str(entry.value).rstrip('.')})"
    for effect in state.outbox:
        if is_gone(effect):
            yield f"the effect {effect.saved_as}"
    for step, event, *_ in state.agenda:
        match step:
            case Offer(id) if id not in new.events:
                yield f"the event {id}"
            case RollOn(table) if table not in new.tables:
                yield f"a roll on the table {table}"
            case DrawFrom(deck) if deck not in new.decks:
                yield f"a draw from the deck {deck}"
            case _ if is_gone(step, event) or is_gone(getattr(step, "signal", None)):
                yield f"a step of {event}" if event else f"the step {step.saved_as}"


def change_decks(draft: Draft, ctx: Context[Any], old: Game) -> None:
    """Bring the decks in line with `draft.game`, which has just taken the place of `old`."""
    game = draft.game
    held = (card.event for deck in draft.piles.values() for card in deck.in_play)
    if unknown := sorted({event for event in held if event not in game.events}):
        raise InputError(
            f"These cards are still in play, and the new rules do not have them: "
            f"{', '.join(unknown)}. Remove them first."
        )
    for id, deck in draft.piles.items():
        before, after = (
            Counter(it.decks[id].cards if id in it.decks else ()) for it in (old, game)
        )
        if before == after:
            continue
        draft.piles = {**draft.piles, id: attrs.evolve(deck, first=deck.first_cards)}
        lost = before - after - Counter(card.event for card in deck.removed)
        lost = lost if after else Counter(card.event for card in deck.in_play)
        for place in (moves.DISCARDS, moves.PILE, *deck.places):
            found = lost & Counter(card.event for _, card, _ in moves.candidates(deck, place))
            if named := [(event, None) for event in sorted(found.elements())]:
                dealing.move(draft, id, named, place, moves.REMOVED)
                lost -= found
        if added := [*(after - before).elements()]:
            has_backs = dealing.has_backs(draft, game.decks[id])
            backs = dealing.backs_for(draft, game.decks[id], added) if has_backs else ()
            dealing.move(draft, id, [*zip_longest(added, backs)], Place("new"), Place("anywhere"))
            if not before and (setup := game.decks[id].setup):
                setup(ctx)
    if draft.piles or not old.decks:  # Otherwise the first step of the game has yet to do it.
        dealing.set_up(draft, ctx)
