"""Effects that only the stand-in host emits. A real host never receives them."""

from collections.abc import Iterable
from typing import TypeAlias

import attrs

from eventcore import Effect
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
        return self.say("The Colonial Secretary is granted £{amount}.")


@attrs.frozen
class ReturnTrophies(Effect):
    """Counts what dismissed Commanders have lost, for reports. Only the board knows the number."""

    count: int

    def __str__(self) -> str:
        return self.say("Forfeited trophies go back to the supply: {count}.")

    def gains(self) -> Iterable[tuple[str, str, int]]:
        return [(Office.COMMANDER.value, TROPHIES, -self.count)]


@attrs.frozen
class Appoint(Effect):
    """A player takes a vacant office."""

    office: Office
    player: str

    def __str__(self) -> str:
        return self.say("{player} becomes {office}.")


@attrs.frozen
class Colonize(Effect):
    """A region that is in no empire becomes a colony."""

    region: str

    def __str__(self) -> str:
        return self.say("{region} is colonized.")


@attrs.frozen
class PlaceCollector(Effect):
    """A player puts a collector on an open order."""

    region: str
    order: str
    player: str

    def __str__(self) -> str:
        return self.say("{player} puts a collector on {order} in {region}.")


@attrs.frozen
class PassAct(Effect):
    """A new Colonial Act becomes the latest."""

    name: str
    regions: tuple[str, ...]

    def __str__(self) -> str:
        return self.say("The {name} is passed, and names {regions}.")


AnyHostEffect: TypeAlias = (
    RefreshArmy | GrantFunds | ReturnTrophies | Appoint | Colonize | PlaceCollector | PassAct
)
