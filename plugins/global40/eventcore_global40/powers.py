"""The powers and their sides."""

from enum import StrEnum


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

    @property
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
