"""Where each card of a deck is: in the pile, the discards, a zone, or out of the game."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

import attrs

from eventcore._engine.decks.pile import Card, Pile, in_order
from eventcore._engine.definitions.values import OPTIONAL


class Place(NamedTuple):
    """Where cards can be, such as the "top" of the pile or the "hand" of a player."""

    name: str
    player: str | None = None


class Held(NamedTuple):
    """A card in a zone, such as a player's hand."""

    place: Place
    card: Card


@attrs.define(unsafe_hash=True)
class DeckState:
    """A deck in play. Like a `Pile`, it never changes.

    Attributes:
        pile: The draw pile.
        discards: Face up, oldest first.
        held: The cards in hands and other zones, oldest first.
        removed: The cards that are out of the game, face up.
        first: The cards at the start of play. `None` while no card has joined or left the deck.
        secrets: Whether a card was ever moved that some player did not see.
        surplus: The events of copies that a lower count has yet to take out of a secret zone.
    """

    pile: Pile
    discards: tuple[Card, ...] = ()
    held: tuple[Held, ...] = attrs.field(default=(), metadata=OPTIONAL)
    removed: tuple[Card, ...] = attrs.field(default=(), metadata=OPTIONAL)
    first: tuple[Card, ...] | None = attrs.field(default=None, metadata=OPTIONAL)
    secrets: bool = attrs.field(default=False, metadata=OPTIONAL)
    surplus: tuple[str, ...] = attrs.field(default=(), metadata=OPTIONAL)

    @property
    def in_play(self) -> list[Card]:
        """The cards in the pile, the discards and the zones."""
        return [*self.pile.cards, *self.discards, *[it.card for it in self.held]]

    @property
    def first_cards(self) -> tuple[Card, ...]:
        """The cards at the start of play, sorted."""
        return in_order([*self.in_play, *self.removed] if self.first is None else self.first)

    @property
    def places(self) -> list[Place]:
        """The zones that hold a card, sorted."""
        return sorted({it.place for it in self.held}, key=lambda it: (it.name, it.player or ""))

    def cards_in(self, place: Place) -> list[Card]:
        """Return the cards in a zone, oldest first."""
        return [card for at, card in self.held if at == place]

    def renamed(self, ids: Mapping[str, str]) -> DeckState:
        """Return the deck with the new ids of renamed events."""

        def new(card: Card) -> Card:
            return card._replace(event=ids.get(card.event, card.event))

        clues = tuple(attrs.evolve(it, card=it.card and new(it.card)) for it in self.pile.clues)
        return DeckState(
            attrs.evolve(self.pile, loose=in_order(map(new, self.pile.loose)), clues=clues),
            tuple(map(new, self.discards)),
            tuple(Held(place, new(card)) for place, card in self.held),
            tuple(map(new, self.removed)),
            self.first and in_order(map(new, self.first)),
            self.secrets,
            tuple(ids.get(it, it) for it in self.surplus),
        )

    def with_cards(
        self,
        pile: Pile,
        discards: tuple[Card, ...] | None = None,
        held: tuple[Held, ...] | None = None,
    ) -> DeckState:
        """Return the deck with another pile, and with the other cards that are given."""
        discards = self.discards if discards is None else discards
        held = self.held if held is None else held
        return DeckState(pile, discards, held, self.removed, self.first, self.secrets, self.surplus)
