"""A deck as one player sees it."""

from collections.abc import Mapping
from typing import Any

import attrs

from eventcore._engine.decks.deck_state import DeckState, Place
from eventcore._engine.definitions.deck import HAND, Zone
from eventcore._engine.definitions.values import OPTIONAL, is_seen


@attrs.frozen
class ZoneView:
    """A zone as one player sees it.

    Attributes:
        id: The zone's name.
        player: Whose it is, if each player has one.
        cards: The event id of each card, or `None` for each if the viewer may not see them.
    """

    id: str
    player: str | None
    cards: tuple[str | None, ...]


@attrs.frozen
class DeckView:
    """A deck as one player sees it. Each card is given by its event's id.

    Attributes:
        cards: The number of cards in the draw pile.
        top_back: The back of the top card, if the deck has backs.
        discards: The discards, oldest first.
        hands: The hands that the viewer may see: the player's own, or for the referee all.
        hand_sizes: How many cards each player holds, if any.
        seen: The cards on top of the pile that the viewer has seen, from the top down. One
            that only others have seen is `None`.
        removed: The cards that are out of the game.
        zones: The other zones that hold a card.
    """

    cards: int
    top_back: str | None
    discards: tuple[str, ...]
    hands: Mapping[str, tuple[str, ...]] = attrs.field(factory=dict, metadata=OPTIONAL, hash=False)
    hand_sizes: Mapping[str, int] = attrs.field(factory=dict, metadata=OPTIONAL, hash=False)
    seen: tuple[str | None, ...] = attrs.field(default=(), metadata=OPTIONAL)
    removed: tuple[str, ...] = attrs.field(default=(), metadata=OPTIONAL)
    zones: tuple[ZoneView, ...] = attrs.field(default=(), metadata=OPTIONAL)


def view_of_deck(
    deck: DeckState, zones: Mapping[str, Zone], player: str | None, secrets: bool = False
) -> DeckView:
    """Return what a player sees, or with `secrets` the referee."""

    def view_of_zone(place: Place) -> ZoneView:
        events = [card.event for card in deck.cards_in(place)]
        seen_by = zones[place.name].seen_by(place.player) if place.name in zones else ()
        if not (secrets or is_seen(seen_by, player)):
            return ZoneView(*place, (None,) * len(events))
        return ZoneView(*place, tuple(events if seen_by is None else sorted(events)))

    pile, views = deck.pile, [*map(view_of_zone, deck.places)]
    hands: dict[Any, Any] = {it.player: it.cards for it in views if it.id == HAND.id}
    return DeckView(
        cards=pile.size,
        top_back=pile.top_back,
        discards=tuple(card.event for card in deck.discards),
        hands={holder: it for holder, it in hands.items() if it[0]},
        hand_sizes={holder: len(it) for holder, it in hands.items()},
        seen=tuple(
            card.event if secrets or is_seen(seen_by, player) else None
            for card, seen_by in zip(pile.settled(len(pile.seen))[0], pile.seen, strict=True)
        ),
        removed=tuple(card.event for card in deck.removed),
        zones=tuple(it for it in views if it.id != HAND.id),
    )
