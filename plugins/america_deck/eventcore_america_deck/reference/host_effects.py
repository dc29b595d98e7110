"""Effects that only the stand-in host emits. A real host never receives them."""

from collections.abc import Iterable
from typing import TypeAlias

import attrs

from eventcore import Effect, listed
from eventcore_america_deck.effects import TROPHIES
from eventcore_america_deck.vocabulary import Office


@attrs.frozen
class RefreshArmy(Effect):
    """Exhausted pieces become ready, and bought alliances go back on offer."""

    def __str__(self) -> str:
        return "The army is ready again, and any allies go home."


@attrs.frozen
class GrantFunds(Effect):
    """The Colonial Secretary has more to spend."""

    amount: int

    def __str__(self) -> str:
        return f"The Colonial Secretary is granted £{self.amount}."


@attrs.frozen
class ReturnTrophies(Effect):
    """Counts what dismissed Commanders have lost, for reports. Only the board knows the number."""

    count: int

    def __str__(self) -> str:
        return f"Forfeited trophies go back to the supply: {self.count}."

    def gains(self) -> Iterable[tuple[str, str, int]]:
        return [(Office.COMMANDER.value, TROPHIES, -self.count)]


@attrs.frozen
class Appoint(Effect):
    """A player takes a vacant office."""

    office: Office
    player: str

    def __str__(self) -> str:
        return f"{self.player} becomes {self.office}."


@attrs.frozen
class Colonize(Effect):
    """A region that is in no empire becomes a colony."""

    region: str

    def __str__(self) -> str:
        return f"{self.region} is colonized."


@attrs.frozen
class PlaceCollector(Effect):
    """A player puts a collector on an open order."""

    region: str
    order: str
    player: str

    def __str__(self) -> str:
        return f"{self.player} puts a collector on {self.order} in {self.region}."


@attrs.frozen
class PassAct(Effect):
    """A new Colonial Act becomes the latest."""

    name: str
    regions: tuple[str, ...]

    def __str__(self) -> str:
        return f"The {self.name} is passed, and names {listed(self.regions)}."


AnyHostEffect: TypeAlias = (
    RefreshArmy | GrantFunds | ReturnTrophies | Appoint | Colonize | PlaceCollector | PassAct
)
