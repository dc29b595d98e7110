"""Effects that only the stand-in host emits. A real host never receives them."""

from typing import TypeAlias

import attrs

from eventcore import Effect
from eventcore_eu_period6.vocabulary import Rebels


@attrs.frozen
class Occupy(Effect):
    """A province falls to a siege."""

    province: str
    country: str

    def __str__(self) -> str:
        return f"{self.country} besieges {self.province}, which falls."


@attrs.frozen
class CrushRevolt(Effect):
    """The rebels' revolts and units in one province leave the map."""

    province: str
    rebels: Rebels

    def __str__(self) -> str:
        return f"The {self.rebels} in {self.province} are put down."


@attrs.frozen
class LeaderArrives(Effect):
    """A leader comes into play."""

    leader: str
    country: str

    def __str__(self) -> str:
        return f"{self.leader} comes into play for {self.country}."


@attrs.frozen
class AllowTechnology(Effect):
    """The time limit of a technology has passed."""

    technology: str

    def __str__(self) -> str:
        return f"The {self.technology} technology can now be reached."


@attrs.frozen
class EndTurn(Effect):
    """Wars grow older, and neutrals that are at peace lose their controllers."""

    def __str__(self) -> str:
        return "Five years have passed."


Chore: TypeAlias = Occupy | CrushRevolt | LeaderArrives | AllowTechnology | EndTurn
