"""What events do to the board. `World.apply` receives these."""

from collections.abc import Iterable
from typing import TypeAlias

import attrs

from eventcore import Change, Effect
from eventcore_global40.vocabulary import PRICES, UPGRADE_PRICE, Facility, Power, Side, Unit
from eventcore_global40.wording import units

__all__ = [
    "AnyEffect",
    "BuildFacility",
    "ChangeControl",
    "ChangeMoney",
    "DamageFacility",
    "PlaceUnits",
    "RemoveUnits",
    "UpgradeFactory",
]

MONEY = "IPC"
FREE_PIECES = "IPC in free pieces"

_Gains: TypeAlias = Iterable[tuple[str, str, int]]


@attrs.frozen
class ChangeMoney(Effect):
    """Add `amount` IPC to a treasury. A loss is negative, and never more than it holds."""

    power: Power
    amount: int

    def __str__(self) -> str:
        if self.amount < 0:
            return self.say("{power} returns {amount} IPC to the bank.", amount=-self.amount)
        return self.say("{power} takes {amount} IPC from the bank.")

    def gains(self) -> _Gains:
        return [(self.power.player, MONEY, self.amount)]

    def changed_answers(self) -> Iterable[Change]:
        return [Change("money", self.power, plus=self.amount)]


@attrs.frozen
class PlaceUnits(Effect):
    """Put new units of `power` in a territory or sea zone."""

    power: Power
    unit: Unit
    count: int
    place: str

    def __str__(self) -> str:
        return self.say("Place {units} in {place}.", units=units(self.count, self.power, self.unit))

    def gains(self) -> _Gains:
        return [(self.power, FREE_PIECES, self.count * PRICES[self.unit])]

    def changed_answers(self) -> Iterable[Change]:
        if self.unit is Unit.INFANTRY:
            yield Change("garrisons_of", self.power, plus=[self.place])


@attrs.frozen
class RemoveUnits(Effect):
    """Take all of one side's units out of a territory. Facilities stay."""

    territory: str
    side: Side

    def __str__(self) -> str:
        if self.side == Side.ALLIES:
            return self.say("Remove all Allied units from {territory}.")
        if self.side == Side.AXIS:
            return self.say("Remove all Axis units from {territory}.")
        return self.say("Remove all neutral units from {territory}.")

    def changed_answers(self) -> Iterable[Change]:
        if self.side is Side.NEUTRAL:
            yield Change("neutral_infantry", self.territory, to=0)
        for power in (it for it in Power if it.side is self.side):
            yield Change("garrisons_of", power, minus=[self.territory])


@attrs.frozen
class ChangeControl(Effect):
    """Give a territory, with its facilities, to `power`."""

    territory: str
    power: Power

    def __str__(self) -> str:
        return self.say("{power} takes control of {territory}.")

    def changed_answers(self) -> Iterable[Change]:
        here = self.territory
        yield Change("controller", here, to=self.power)
        yield Change("side", here, to=self.power.side)
        yield Change("territories_of", minus=[here])
        yield Change("territories_of", self.power, plus=[here])
        yield Change("sites_of", minus=[here])
        yield Change("sites_of", self.power)
        yield Change("neutral_infantry", here)
        for power in (it for it in Power if it.side is not self.power.side):
            yield Change("garrisons_of", power, minus=[here])
        if self.power.side is Side.ALLIES:
            yield Change("allies_ever_held", here, to=True)


@attrs.frozen
class BuildFacility(Effect):
    """Put a free, undamaged facility of `power` in a territory that has none of that kind."""

    power: Power
    facility: Facility
    territory: str

    def __str__(self) -> str:
        return self.say("Place 1 {facility} in {territory}.")

    def gains(self) -> _Gains:
        return [(self.power, FREE_PIECES, PRICES[self.facility])]

    def changed_answers(self) -> Iterable[Change]:
        yield Change("facilities", self.territory, plus=[self.facility])
        yield Change("damage", self.territory, self.facility, to=0)
        # The territory may be an ally's.
        yield from (Change("sites_of", power, self.facility) for power in Power)


@attrs.frozen
class UpgradeFactory(Effect):
    """Turn the minor factory of `power` in a territory into a major one. Its damage stays."""

    power: Power
    territory: str

    def __str__(self) -> str:
        return self.say(
            "Replace the minor factory in {territory} with a major factory. Damage stays."
        )

    def gains(self) -> _Gains:
        return [(self.power, FREE_PIECES, UPGRADE_PRICE)]

    def changed_answers(self) -> Iterable[Change]:
        minor, major, here = Facility.MINOR_FACTORY, Facility.MAJOR_FACTORY, self.territory
        yield Change("facilities", here, plus=[major], minus=[minor])
        yield Change("sites_of", self.power, minor, minus=[here])
        yield Change("sites_of", self.power, major, plus=[here])
        yield Change("damage", here, minor)
        yield Change("damage", here, major)


@attrs.frozen
class DamageFacility(Effect):
    """Add `amount` damage to a facility of `power`. The total is never above its limit."""

    power: Power
    facility: Facility
    territory: str
    amount: int

    def __str__(self) -> str:
        return self.say("Put {amount} damage on the {facility} in {territory}.")

    def gains(self) -> _Gains:
        # A point of damage costs 1 IPC to repair.
        return [(self.power, MONEY, -self.amount)]

    def changed_answers(self) -> Iterable[Change]:
        return [Change("damage", self.territory, self.facility, plus=self.amount)]


AnyEffect: TypeAlias = (
    ChangeMoney
    | PlaceUnits
    | RemoveUnits
    | ChangeControl
    | BuildFacility
    | UpgradeFactory
    | DamageFacility
)
