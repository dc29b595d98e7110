"""Events in America: the event deck of a fan variant of John Company, resolved on a map.

Only the names in `__all__` are public. The game has no lasting values, so it needs no signals.
"""

from eventcore_america_deck import effects
from eventcore_america_deck.effects import AnyEffect
from eventcore_america_deck.queries import conflict_sides, empire_of, empires, rebel_strength
from eventcore_america_deck.reference.position import Position
from eventcore_america_deck.terms import Office, Sea, Symbol
from eventcore_america_deck.world import World

__all__ = [
    "AnyEffect",
    "Office",
    "Position",
    "Sea",
    "Symbol",
    "World",
    "conflict_sides",
    "effects",
    "empire_of",
    "empires",
    "rebel_strength",
]
