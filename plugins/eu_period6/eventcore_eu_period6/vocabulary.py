"""The game's terms."""

from enum import StrEnum

import attrs

WHITE_PEACE = 0
SURRENDER = 5
"""The level of an unconditional surrender."""
LOWEST_STABILITY = -3


class Power(StrEnum):
    """A major power. You can pass it wherever a country is a `str`."""

    FRA = "FRA"
    ENG = "ENG"
    SPA = "SPA"
    HOL = "HOL"
    RUS = "RUS"
    TUR = "TUR"
    AUT = "AUT"


POWERS = tuple(Power)
"""All major powers. Looping over a tuple is several times faster than over the enum."""


class Status(StrEnum):
    """A minor country's box on a major power's diplomatic track, from the lowest to the highest."""

    NEUTRAL = "neutral"
    RM = "RM"
    SU = "SU"
    MA = "MA"
    EC = "EC"
    EG = "EG"
    VA = "VA"
    AN = "AN"


class Religion(StrEnum):
    """A country's religion. The counter-reformation counts as catholic."""

    CATHOLIC = "catholic"
    COUNTER_REFORM = "counter-reform"
    PROTESTANT = "protestant"
    OTHER = "other"

    @property
    def is_catholic(self) -> bool:
        """True for catholic and for counter-reform."""
        return self in (Religion.CATHOLIC, Religion.COUNTER_REFORM)


class Stance(StrEnum):
    """The status in which a minor country rolls for reinforcements."""

    OFFENSIVE = "offensive"
    DEFENSIVE = "defensive"
    NAVAL = "naval"
    CHOSEN = "a freely chosen"


class Movement(StrEnum):
    """How a minor country's reinforcement status limits its moves."""

    AS_ROLLED = "as rolled"
    OFFENSIVE = "as in offensive status"
    EITHER = "as in either status"
    FREE = "without restriction"


class Rebels(StrEnum):
    """The rebels that a revolt counter belongs to."""

    JACOBITES = "Jacobites"
    MAZEPPA = "Mazeppa's Cossacks"
    SLAVES = "slaves"
    ENGLISH = "English rebels"

    @property
    def named(self) -> str:
        """The name as it stands in a sentence."""
        return _REBELS_NAMED[self]


REBELS = tuple(Rebels)
_REBELS_NAMED = {
    Rebels.JACOBITES: "the Jacobites",
    Rebels.MAZEPPA: "Mazeppa's Cossacks",
    Rebels.SLAVES: "the slaves",
    Rebels.ENGLISH: "the English rebels",
}


class Lot(StrEnum):
    """A share of the Spanish inheritance."""

    LOW_COUNTRIES = "the Low Countries"
    SOUTH_ITALY = "South Italy"
    NORTH_ITALY = "North Italy and the French borders"
    NORTH_AFRICA = "North Africa"
    CONCESSIONS = "the Mediterranean concessions"
    OVERSEAS = "the Portuguese alliance, the Asiento and two colonies"


class Plan(StrEnum):
    """What the heir means to do with Spain."""

    KEEP = "keep Spain whole"
    SEIZE = "seize lots"
    DIVIDE = "divide the lots"


class Privilege(StrEnum):
    """A Spanish right, such as the Asiento, that can be given away like a province."""

    ASIENTO = "the Asiento"
    CONCESSIONS = "the Mediterranean concessions"
    PORTUGUESE_ALLIANCE = "the Portuguese alliance"


@attrs.frozen
class RulerValues:
    """The three values of a monarch or a minister."""

    administration: int
    diplomacy: int
    military: int

    def __str__(self) -> str:
        return f"{self.administration}/{self.diplomacy}/{self.military}"


@attrs.frozen
class Cession:
    """A province that changes hands in a peace."""

    province: str
    giver: str
    taker: str


@attrs.frozen
class EventFacts:
    """What has become of an event.

    Attributes:
        marked_off: It cannot be drawn again.
        took_effect: It was played. An event can be marked off without that.
        running: It is still in effect. A permanent event runs until it is cancelled.
        cancelled: Another event has undone it.
    """

    marked_off: bool = False
    took_effect: bool = False
    running: bool = False
    cancelled: bool = False
