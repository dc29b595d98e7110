"""The game's terms, and the figures printed for its pieces."""

from collections.abc import Mapping
from enum import StrEnum
from functools import cached_property


class Side(StrEnum):
    """An alliance. The USA and the USSR count as Allies while they are still at peace."""

    AXIS = "Axis"
    ALLIES = "Allies"
    NEUTRAL = "neutral"


class Power(StrEnum):
    """A holder of territories.

    The UK has two treasuries: `UK` is the European one, and `UK_PACIFIC` holds India and the
    East. All their units are the `UK`'s. The `NETHERLANDS` holds land and takes no turn.
    """

    GERMANY = "Germany"
    USSR = "USSR"
    JAPAN = "Japan"
    USA = "USA"
    CHINA = "China"
    UK = "UK"
    UK_PACIFIC = "UK Pacific"
    ITALY = "Italy"
    ANZAC = "ANZAC"
    FRANCE = "France"
    NETHERLANDS = "Netherlands"

    @property
    def player(self) -> "Power":
        """Who plays it and owns its units: itself, or the UK for UK Pacific."""
        return Power.UK if self is Power.UK_PACIFIC else self

    @cached_property
    def treasuries(self) -> tuple["Power", ...]:
        """The treasuries that its player has: one, or the UK's two."""
        return (Power.UK, Power.UK_PACIFIC) if self.player is Power.UK else (self,)

    @property
    def side(self) -> Side:
        """Its alliance."""
        return Side.AXIS if self in AXIS else Side.ALLIES


AXIS = (Power.GERMANY, Power.JAPAN, Power.ITALY)

TURN_ORDER = (
    Power.GERMANY,
    Power.USSR,
    Power.JAPAN,
    Power.USA,
    Power.CHINA,
    Power.UK,
    Power.ITALY,
    Power.ANZAC,
    Power.FRANCE,
)
"""The players, in the order of a round. Each one's name is also the id of its phase."""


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
