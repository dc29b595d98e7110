"""Carrying a state over to other options and expansions."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

import attrs

from eventcore._engine.decks import dealing
from eventcore._engine.decks.dealing import MatchDeck
from eventcore._engine.decks.deck_state import DeckState
from eventcore._engine.decks.moves import Decks
from eventcore._engine.definitions.deck import DrawFrom
from eventcore._engine.definitions.table import RollOn
from eventcore._engine.definitions.values import Saved
from eventcore._engine.errors import InputError
from eventcore._engine.loading.game import Game
from eventcore._engine.loading.load import load_rules
from eventcore._engine.loading.timeline import Tick
from eventcore._engine.messages import joined, say, without_stop
from eventcore._engine.playing.context import Context
from eventcore._engine.playing.draft import Draft
from eventcore._engine.playing.offering import Offer
from eventcore._engine.playing.rules import Rules
from eventcore._engine.playing.state import State


def state_for(state: State, old: Rules, new: Rules) -> State:
    """Return the same state under other rules, whose turn may have other phases."""
    for name, own in old.game.own_events.items():
        now_own = new.game.own_events.get(name, own)
        if shared := sorted(it for it, id in own.items() if now_own.get(it, id) != id):
            raise InputError(
                f"Two expansions have an event {shared[0]}, so neither can be switched in play."
            )
    if left := sorted(set(_left_behind(state, old.game, new.game))):
        raise InputError(
            say("The new rules have no place for {things}. End or drop them first.", things=left)
        )

    def moved(tick: Tick, *, or_earlier: bool = False) -> Tick:
        turn, slot = divmod(tick, old.timeline.length)
        boundary = new.timeline.nearest(old.timeline.boundaries, slot, or_earlier=or_earlier)
        return Tick(turn * new.timeline.length + new.timeline.slot(boundary))

    now = moved(state.now, or_earlier=True)
    return attrs.evolve(
        state,
        now=now,
        goal=now if state.goal == state.now else moved(state.goal),
        heading=state.heading and moved(state.heading, or_earlier=True),
        ledger=tuple(
            attrs.evolve(it, ends_at=it.ends_at and moved(it.ends_at)) for it in state.ledger
        ),
    )


def _left_behind(state: State, old: Game[Any], new: Game[Any]) -> Iterator[str]:
    """Name what is in play and belongs to rules that are being switched off."""

    def is_gone(value: Saved | None, event: str | None = None) -> bool:
        if event is not None and event not in new.events:
            return True
        return type(value) in old.types and type(value) not in active

    active = load_rules(new.given, new.name, new.options, new.expansions).types
    for entry in state.ledger:
        if is_gone(entry.value, entry.event):
            yield say(
                "the value {id!s} ({text})",
                id=entry.value.saved_as,
                text=without_stop(str(entry.value)),
            )
    for effect in state.outbox:
        if is_gone(effect):
            yield say("the effect {id!s}", id=effect.saved_as)
    for step, event in ((it.step, it.event) for it in state.agenda):
        match step:
            case Offer(id) if id not in new.events:
                yield say("the event {event}", event=id)
            case RollOn(table) if table not in new.tables:
                yield say("a roll on the table {table}", table=table)
            case DrawFrom(deck) if deck not in new.decks:
                yield say("a draw from the deck {deck}", deck=deck)
            case _ if is_gone(step, event) or is_gone(getattr(step, "signal", None)):
                yield (
                    say("a step of {event}", event=event)
                    if event
                    else say("the step {id!s}", id=step.saved_as)
                )


def change_decks(draft: Draft, ctx: Context[Any], old: Game) -> None:
    """Bring the decks in line with `draft.game`, which has just taken the place of `old`."""
    game = draft.game
    held = (card.event for deck in draft.piles.values() for card in deck.in_play)
    if unknown := sorted({event for event in held if event not in game.events}):
        raise InputError(
            say(
                "These cards are still in play, and the new rules do not have them: "
                "{cards}. Remove them first.",
                cards=joined(unknown),
            )
        )
    dealing.match_zones(draft, dealing.viewers_of_zones(old.decks.values()))
    for id, deck in draft.piles.items():
        before = old.decks[id].cards if id in old.decks else ()
        if step := match_deck(game, id, deck, Counter(before)):
            draft.piles = with_first(draft.piles, id)
            step.happen(ctx)
    if draft.piles or not old.decks:  # Otherwise the first step of the game has yet to do it.
        dealing.set_up(draft, ctx)


def match_deck(game: Game, id: str, deck: DeckState, before: Counter[str]) -> MatchDeck | None:
    """Return the step that takes a deck from the counts `before` to those of `game`, if any."""
    after = Counter(game.decks[id].cards if id in game.decks else ())
    lost = before - after
    lost |= Counter(it.event for it in deck.in_play if not after or it.event not in game.events)
    if before == after and not lost:
        return None
    return MatchDeck(
        id, (*lost.elements(),), (*(after - before).elements(),), bool(after) > bool(before)
    )


def with_first(decks: Decks, id: str) -> Decks:
    """Return the decks, with one of them noting its first cards because they are to change."""
    return {**decks, id: attrs.evolve(decks[id], first=decks[id].first_cards)}
