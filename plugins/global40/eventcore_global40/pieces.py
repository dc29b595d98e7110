"""What stands on the board, and what it costs."""

from collections.abc import Mapping
from enum import StrEnum


class Unit(StrEnum):
    """A piece that moves."""

    INFANTRY = "infantry"
    ARTILLERY = "artillery"
    MECHANIZED_INFANTRY = "mechanized infantry"
    TANK = "tank"
    ANTIAIRCRAFT_GUN = "antiaircraft gun"
    FIGHTER = "fighter"
    TACTICAL_BOMBER = "tactical bomber"
    STRATEGIC_BOMBER = "strategic bomber"
    SUBMARINE = "submarine"
    TRANSPORT = "transport"
    DESTROYER = "destroyer"
    CRUISER = "cruiser"
    CARRIER = "carrier"
    BATTLESHIP = "battleship"


class Facility(StrEnum):
    """A piece that is built in a territory, and belongs to whoever holds that."""

    MINOR_FACTORY = "minor factory"
    MAJOR_FACTORY = "major factory"
    AIR_BASE = "air base"
    NAVAL_BASE = "naval base"


LAND_UNITS = (
    Unit.INFANTRY,
    Unit.ARTILLERY,
    Unit.MECHANIZED_INFANTRY,
    Unit.TANK,
    Unit.ANTIAIRCRAFT_GUN,
)

PRICES: Mapping[str, int] = {
    Unit.INFANTRY: 3,
    Unit.ARTILLERY: 4,
    Unit.MECHANIZED_INFANTRY: 4,
    Unit.TANK: 6,
    Unit.ANTIAIRCRAFT_GUN: 5,
    Unit.FIGHTER: 10,
    Unit.TACTICAL_BOMBER: 11,
    Unit.STRATEGIC_BOMBER: 12,
    Unit.SUBMARINE: 6,
    Unit.TRANSPORT: 7,
    Unit.DESTROYER: 8,
    Unit.CRUISER: 12,
    Unit.CARRIER: 16,
    Unit.BATTLESHIP: 20,
    Facility.MINOR_FACTORY: 12,
    Facility.MAJOR_FACTORY: 30,
    Facility.AIR_BASE: 15,
    Facility.NAVAL_BASE: 15,
}
UPGRADE_PRICE = 20

PRODUCTION_LIMITS = {Facility.MINOR_FACTORY: 3, Facility.MAJOR_FACTORY: 10}
"""How many units an undamaged factory builds in a turn."""

MOST_DAMAGE = {
    Facility.MINOR_FACTORY: 6,
    Facility.MAJOR_FACTORY: 20,
    Facility.AIR_BASE: 6,
    Facility.NAVAL_BASE: 6,
}
