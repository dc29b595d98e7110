"""The region that a card acts on."""

from eventcore import Context
from eventcore_america_deck.vocabulary import DECK
from eventcore_america_deck.world import World

_QUESTION = "Which region is on the back of the card that is now on top of the pile?"


def region_on_the_back(ctx: Context[World]) -> str:
    """Return the region on the top card's back. If only the real card shows it, ask the table."""
    deck = ctx.deck(DECK)
    return deck.top_back or deck.read_back(ctx.world.regions(), _QUESTION)
