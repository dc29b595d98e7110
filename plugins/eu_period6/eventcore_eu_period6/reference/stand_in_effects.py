"""Effects for the reference world only: from its stand-in host, or for reported news."""

from typing import TypeAlias

import attrs

from eventcore import Effect
from eventcore_eu_period6.vocabulary import Power, Rebels


@attrs.frozen
class Occupy(Effect):
    """A province falls to a siege."""

    province: str
    country: str

    def __str__(self) -> str:
        return self.say("{country} besieges {province}, which falls.")


@attrs.frozen
class MoveUnit(Effect):
    """A country's army or detachment moves to a province. One is added if the board has none."""

    province: str
    country: str
    army: bool

    def __str__(self) -> str:
        return self.say(
            "An army of {country} now stands in {province}."
            if self.army
            else "A detachment of {country} now stands in {province}."
        )


@attrs.frozen
class EndReign(Effect):
    """A power's monarch is replaced by an unnamed successor."""

    power: Power

    def __str__(self) -> str:
        return self.say("{power} needs a new monarch.")


@attrs.frozen
class CrushRevolt(Effect):
    """The rebels' revolts and units in one province leave the map."""

    province: str
    rebels: Rebels

    def __str__(self) -> str:
        return self.say(
            "The rising of {rebels} in {province} is put down.", rebels=self.rebels.named
        )


@attrs.frozen
class LeaderArrives(Effect):
    """A leader comes into play."""

    leader: str
    country: str

    def __str__(self) -> str:
        return self.say("{leader} comes into play for {country}.")


@attrs.frozen
class AllowTechnology(Effect):
    """The time limit of a technology has passed."""

    technology: str

    def __str__(self) -> str:
        return self.say("The {technology} technology can now be reached.")


@attrs.frozen
class EndTurn(Effect):
    """Wars grow older, and neutrals that are at peace lose their controllers."""

    def __str__(self) -> str:
        return "Five years have passed."


StandInEffect: TypeAlias = (
    Occupy | MoveUnit | EndReign | CrushRevolt | LeaderArrives | AllowTechnology | EndTurn
)
