"""Ministers, laws and treaties of trade."""

import attrs

from eventcore import Lasting
from eventcore_eu_period6.phases import ADMINISTRATION, DIPLOMACY, MILITARY, MONARCHS, PEACE
from eventcore_eu_period6.vocabulary import Power, RulerValues


@attrs.frozen
class Minister(Lasting):
    """An excellent minister, whose values are used in place of the monarch's."""

    during = (MONARCHS, DIPLOMACY, ADMINISTRATION, MILITARY)
    name: str
    power: Power
    values: RulerValues

    def __str__(self) -> str:
        return self.say("{name} governs {power} with the values {values}.")


@attrs.frozen
class NoReignCrisis(Lasting):
    """A roll on the Monarch Reign table gives a power no dynastic crisis. An event still can."""

    during = (MONARCHS,)
    power: Power

    def __str__(self) -> str:
        return self.say(
            "The Monarch Reign table cannot give {power} a dynastic crisis. Events can."
        )


@attrs.frozen
class NoForcedConversion(Lasting):
    """Foreign conquest cannot change a power's religion. A Jacobite rebellion still can."""

    during = (PEACE,)
    power: Power

    def __str__(self) -> str:
        return self.say(
            "Foreign conquest cannot change the religion of {power}. The Jacobites can."
        )


@attrs.frozen
class TradeAccess(Lasting):
    """A power may place commercial fleets in the STZs by a minor's COLs and TPs that it knows."""

    during = (ADMINISTRATION,)
    power: Power
    minor: str

    def __str__(self) -> str:
        return self.say(
            "{power} may place commercial fleets in any STZ by a COL or TP of {minor}, "
            "even where it could not otherwise, if it knows at least one sea zone of that STZ."
        )
