"""Effects on treasuries, political status, treaties and minor countries."""

from collections.abc import Iterable

import attrs

from eventcore import Change, Effect
from eventcore_eia.measures import MONEY, POINTS, Gains
from eventcore_eia.names import CAIRO
from eventcore_eia.vocabulary import Power
from eventcore_eia.wording import points

_COMES_WITH_A_MINOR = (
    *("cities_of", "holds_african_or_turkish_land"),
    *("corps_of", "forces_of", "fleets_of", "leaders_of"),
)


@attrs.frozen
class ChangeMoney(Effect):
    """Add `amount` to a treasury. A loss is never more than the power has."""

    power: Power
    amount: int

    def __str__(self) -> str:
        if self.amount < 0:
            return self.say("{power} loses ${amount}.", amount=-self.amount)
        return self.say("{power} gains ${amount}.")

    def gains(self) -> Gains:
        return [(self.power, MONEY, self.amount)]

    def changed_answers(self) -> Iterable[Change]:
        return [Change("money", self.power, plus=self.amount)]


@attrs.frozen
class ChangePoints(Effect):
    """Move a power's political status by `amount`."""

    power: Power
    amount: int

    def __str__(self) -> str:
        change = points(abs(self.amount))
        if self.amount < 0:
            return self.say("{power} loses {points}.", points=change)
        return self.say("{power} gains {points}.", points=change)

    def gains(self) -> Gains:
        return [(self.power, POINTS, self.amount)]

    def changed_answers(self) -> Iterable[Change]:
        return [Change("zone", self.power)]


@attrs.frozen
class RobTransfer(Effect):
    """Take `lost` from the receiver of a gift that the host has moved in full."""

    giver: Power
    receiver: Power
    arrives: int
    lost: int

    def __str__(self) -> str:
        return self.say(
            "Bandits take ${lost} of the gift from {giver}, and ${arrives} reaches {receiver}."
        )

    def gains(self) -> Gains:
        return [(self.receiver, MONEY, -self.lost)]

    def changed_answers(self) -> Iterable[Change]:
        return [Change("money", self.receiver)]


@attrs.frozen
class CancelPeaceCondition(Effect):
    """Cancel one of the conditions that `PeaceMade` reported."""

    winner: Power
    loser: Power
    condition: str

    def __str__(self) -> str:
        return self.say('The condition "{condition}" of {winner} on {loser} is cancelled.')

    def changed_answers(self) -> Iterable[Change]:
        return ()


@attrs.frozen
class SurrenderToUsa(Effect):
    """End a power's war with the USA by its surrender."""

    power: Power

    def __str__(self) -> str:
        return self.say("{power} surrenders to the USA.")

    def changed_answers(self) -> Iterable[Change]:
        return [Change("at_war_with_usa", self.power, to=False)]


@attrs.frozen
class NeutralizeMinor(Effect):
    """Make a minor country neutral. Its own forces leave the map and keep their strength."""

    minor: str

    def __str__(self) -> str:
        return self.say(
            "{minor} becomes neutral. Its own forces leave the map and keep their strength."
        )

    def changed_answers(self) -> Iterable[Change]:
        yield Change("neutral_minors", plus=[self.minor])
        yield Change("free_states_of", minus=[self.minor])
        yield Change("conquered_minors_of", minus=[self.minor])
        yield from _changes_hands(self.minor, None)


@attrs.frozen
class GainMinor(Effect):
    """Give a power a neutral minor country, as a free state or else as a conquest."""

    power: Power
    minor: str
    free_state: bool

    def __str__(self) -> str:
        if self.free_state:
            return self.say("{power} gains control of {minor} as a free state.")
        return self.say("{power} gains control of {minor}.")

    def changed_answers(self) -> Iterable[Change]:
        yield Change("neutral_minors", minus=[self.minor])
        held = "free_states_of" if self.free_state else "conquered_minors_of"
        yield Change(held, self.power, plus=[self.minor])
        yield from _changes_hands(self.minor, self.power)


@attrs.frozen
class PlunderCity(Effect):
    """Mark a city as plundered."""

    city: str

    def __str__(self) -> str:
        return self.say("{city} is plundered.")

    def changed_answers(self) -> Iterable[Change]:
        return ()


@attrs.frozen
class BurnCity(Effect):
    """Mark a city as burned."""

    city: str

    def __str__(self) -> str:
        return self.say("{city} is burned.")

    def changed_answers(self) -> Iterable[Change]:
        return ()


def _changes_hands(minor: str, power: Power | None) -> Iterable[Change]:
    """A minor country takes its cities, its land and its own forces with it."""
    yield Change("controller", CAIRO)
    yield Change("controller", minor, to=power)
    yield Change("has_corps_in", minor)
    yield Change("minor_leaders")
    yield from map(Change, ("depots_in_enemy_land", "depleted_feudal_corps"))
    whose = () if power is None else (power,)
    yield from (Change(it, *whose) for it in _COMES_WITH_A_MINOR)
