"""A deck as one player sees it."""

from collections.abc import Mapping

import attrs

from eventcore._engine.decks.deck_state import DeckState
from eventcore._engine.definitions.values import OPTIONAL, is_seen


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
    """

    cards: int
    top_back: str | None
    discards: tuple[str, ...]
    hands: Mapping[str, tuple[str, ...]] = attrs.field(factory=dict, metadata=OPTIONAL, hash=False)
    hand_sizes: Mapping[str, int] = attrs.field(factory=dict, metadata=OPTIONAL, hash=False)
    seen: tuple[str | None, ...] = attrs.field(default=(), metadata=OPTIONAL)
    removed: tuple[str, ...] = attrs.field(default=(), metadata=OPTIONAL)


def view_of_deck(deck: DeckState, player: str | None, secrets: bool = False) -> DeckView:
    """Return what a player sees, or with `secrets` the referee."""
    pile = deck.pile
    hands = {it.player or "": sorted(c.event for c in deck.cards_in(it)) for it in deck.places}
    return DeckView(
        cards=pile.size,
        top_back=pile.top_back,
        discards=tuple(card.event for card in deck.discards),
        hands={holder: tuple(it) for holder, it in hands.items() if secrets or holder == player},
        hand_sizes={holder: len(it) for holder, it in hands.items()},
        seen=tuple(
            card.event if secrets or is_seen(seen_by, player) else None
            for card, seen_by in zip(pile.settled(len(pile.seen))[0], pile.seen, strict=True)
        ),
        removed=tuple(card.event for card in deck.removed),
    )
