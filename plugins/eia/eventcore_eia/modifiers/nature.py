"""Weather and disease that are in force."""

import attrs

from eventcore import Lasting


@attrs.frozen
class Muddy(Lasting):
    """Entering an area of this province costs 1 more movement point."""

    province: str

    def __str__(self) -> str:
        return f"Mud in {self.province} makes each area cost 1 more movement point."


@attrs.frozen
class Starving(Lasting):
    """A province yields no money, and its forage value is 0."""

    province: str

    def __str__(self) -> str:
        return f"Famine leaves {self.province} with no money and no forage."


@attrs.frozen
class Plagued(Lasting):
    """A province yields no manpower, and every unit in it must forage, garrisons too."""

    province: str

    def __str__(self) -> str:
        return f"Plague leaves {self.province} with no manpower, and all units there must forage."


@attrs.frozen
class Heat(Lasting):
    """Every corps has 1 movement point less."""

    def __str__(self) -> str:
        return "Every corps has 1 movement point less."


@attrs.frozen
class BavarianFeast(Lasting):
    """Foraging in Bavaria always succeeds."""

    def __str__(self) -> str:
        return "Foraging in Bavaria always succeeds."


@attrs.frozen
class Storms(Lasting):
    """Fleets between Gibraltar and Copenhagen have 2 movement points less."""

    def __str__(self) -> str:
        return "Fleets between Gibraltar and Copenhagen have 2 movement points less."


@attrs.frozen
class Frost(Lasting):
    """The Baltic is frozen, and foraging in the winter zone is 1 worse."""

    def __str__(self) -> str:
        return "The Baltic is frozen, and foraging in the winter zone is 1 worse."


@attrs.frozen
class IceCrossings(Lasting):
    """Two crossing arrows lead over the ice."""

    def __str__(self) -> str:
        return "Armies can cross the ice from Åbo to Sweden and from Sveaborg to Narva."
