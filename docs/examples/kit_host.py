from eventcore_eia import AnyEffect, Power
from eventcore_eia.effects import ChangeMoney


class Board:
    """The beginnings of a host's world for Empires in Arms."""

    def __init__(self) -> None:
        self.treasuries = dict.fromkeys(Power, 20)

    def money(self, power: Power) -> int:
        return self.treasuries[power]

    def apply(self, effect: AnyEffect) -> None:
        match effect:
            case ChangeMoney(power, amount):
                self.treasuries[power] += amount
