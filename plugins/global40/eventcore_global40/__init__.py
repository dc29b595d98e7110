"""Random events for Axis & Allies Global 1940. Play them with `load_game("global40")`.

Only the names in `__all__`, and those in the `__all__` of `effects`, `signals` and `modifiers`,
are public.
"""

from eventcore_global40 import effects, modifiers, signals
from eventcore_global40.effects import AnyEffect
from eventcore_global40.pieces import Facility, Unit
from eventcore_global40.powers import TURN_ORDER, Power, Side
from eventcore_global40.queries import (
    burma_road_open,
    income,
    may_attack,
    may_buy,
    may_move,
    territory_income,
    territory_value,
    unit_price,
)
from eventcore_global40.reference.board import Place
from eventcore_global40.reference.position import Position, load_triplea
from eventcore_global40.signals import AnySignal
from eventcore_global40.world import World

__all__ = [
    "TURN_ORDER",
    "AnyEffect",
    "AnySignal",
    "Facility",
    "Place",
    "Position",
    "Power",
    "Side",
    "Unit",
    "World",
    "burma_road_open",
    "effects",
    "income",
    "load_triplea",
    "may_attack",
    "may_buy",
    "may_move",
    "modifiers",
    "signals",
    "territory_income",
    "territory_value",
    "unit_price",
]
