"""The twenty cards, their backs, and the storm die's table."""

from collections import Counter
from collections.abc import Sequence

from eventcore import Deck, Event, Table, WorldError, find_name
from eventcore_america_deck.events.conflict import Conflict
from eventcore_america_deck.events.foreign_invasion import ForeignInvasion
from eventcore_america_deck.events.liberty import Liberty
from eventcore_america_deck.events.revolt import Revolt
from eventcore_america_deck.events.storm import STORM_DIE
from eventcore_america_deck.events.trade import Dispute, Peace
from eventcore_america_deck.vocabulary import DECK, Symbol
from eventcore_america_deck.world import World

CARDS: dict[Event, int] = {
    Conflict(Symbol.CIRCLE): 2,
    Conflict(Symbol.SQUARE): 2,
    Conflict(Symbol.TRIANGLE): 1,
    Dispute(): 4,
    ForeignInvasion(): 1,
    Liberty(): 5,
    Peace(Symbol.CIRCLE): 1,
    Peace(Symbol.SQUARE): 1,
    Peace(Symbol.TRIANGLE): 1,
    Revolt(): 2,
}


def deal_backs(world: World, cards: Sequence[str]) -> list[str]:
    """Give each card the back that the map assigns, or else the region that has fewest so far."""
    regions = sorted(world.regions())
    if not regions:
        return [""] * len(cards)
    backs = _assigned_backs(world, cards) if world.assigns_backs() else [""] * len(cards)
    dealt = Counter(backs)
    for index, back in enumerate(backs):
        if not back:
            backs[index] = min(regions, key=dealt.__getitem__)
            dealt[backs[index]] += 1
    return backs


def invents_backs(world: World) -> bool:
    """Return True unless the map says which back each card has."""
    has_backs = world.regions() and world.assigns_backs()
    return not (has_backs and all(world.card_backs(card.id) for card in CARDS))


def _assigned_backs(world: World, cards: Sequence[str]) -> list[str]:
    regions = world.regions()
    assigned = {card: iter(world.card_backs(card)) for card in dict.fromkeys(cards)}
    backs = [next(assigned[card], "") for card in cards]
    return [it and find_name(it, regions, "region on a back:", error=WorldError) for it in backs]


EVENT_DECK = Deck(
    DECK, CARDS, title="Events in America", backs=deal_backs, invents_backs=invents_backs
)
STORM_TABLE = Table("storm", "1d6", STORM_DIE, title="Storm die")
