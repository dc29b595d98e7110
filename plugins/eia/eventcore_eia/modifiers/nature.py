"""Weather and disease that are in force."""

import attrs

from eventcore import Lasting
from eventcore_eia.phases import ECONOMIC, LAND, NAVAL


@attrs.frozen
class Muddy(Lasting):
    """Entering an area of this province costs 1 more movement point."""

    during = (LAND,)
    province: str

    def __str__(self) -> str:
        return self.say("Mud in {province} makes each area cost 1 more movement point to enter.")


@attrs.frozen
class Starving(Lasting):
    """A province yields no money, and its forage value is 0."""

    during = (LAND, ECONOMIC)
    province: str

    def __str__(self) -> str:
        return self.say("Famine leaves {province} with no money and a forage value of 0.")


@attrs.frozen
class Plagued(Lasting):
    """A province yields no manpower, and every unit in it must forage, garrisons too."""

    during = (LAND, ECONOMIC)
    province: str

    def __str__(self) -> str:
        return self.say(
            "Plague leaves {province} with no manpower, "
            "and all units there must forage every turn, garrisons too."
        )


@attrs.frozen
class Heat(Lasting):
    """Every corps has 1 movement point less."""

    during = (LAND,)

    def __str__(self) -> str:
        return "Every corps has 1 movement point less."


@attrs.frozen
class BavarianFeast(Lasting):
    """Foraging in Bavaria always succeeds."""

    during = (LAND,)

    def __str__(self) -> str:
        return "Foraging in Bavaria always succeeds."


@attrs.frozen
class Storms(Lasting):
    """Fleets between Gibraltar and Copenhagen have 2 movement points less."""

    during = (NAVAL,)

    def __str__(self) -> str:
        return "Fleets between Gibraltar and Copenhagen have 2 movement points less."


@attrs.frozen
class Frost(Lasting):
    """The Baltic is frozen, and foraging in the winter zone is 1 worse."""

    during = (NAVAL, LAND)

    def __str__(self) -> str:
        return (
            "All Baltic ports are frozen, Copenhagen and Christiania too, and so is every sea area "
            "that touches the blockade box of one. Forage rolls in the winter zone are 1 worse."
        )


@attrs.frozen
class IceCrossings(Lasting):
    """Two crossing arrows lead over the ice."""

    during = (LAND,)

    def __str__(self) -> str:
        return "Crossing arrows lead over the ice from Åbo to Sweden and from Sveaborg to Narva."
