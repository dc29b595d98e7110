"""Effects on armies and navies."""

from collections.abc import Iterable

import attrs

from eventcore import Change, Effect, joined
from eventcore_eia.measures import SHIPS, TROOPS, Gains
from eventcore_eia.names import IMPERIAL_GUARD
from eventcore_eia.vocabulary import Power, Ship, Troop
from eventcore_eia.wording import factors, ships

_STRENGTHS = ("factors", "troops_in", "depleted_feudal_corps", "room_in_imperial_guard")
_ATLANTIC = "between_gibraltar_and_copenhagen"


@attrs.frozen
class GainTroops(Effect):
    """Give a power factors, to be placed like any reinforcements."""

    power: Power
    troop: Troop
    count: int

    def __str__(self) -> str:
        return self.say("{power} gains {factors}.", factors=factors(self.count, self.troop))

    def gains(self) -> Gains:
        return [(self.power, TROOPS, self.count)]

    def changed_answers(self) -> Iterable[Change]:
        yield Change("forces_of", self.power)
        yield Change("corps_of", self.power)
        yield from map(Change, ("has_corps_in", *_STRENGTHS))


@attrs.frozen
class LoseTroops(Effect):
    """Remove factors from one of a power's forces."""

    power: Power
    force: str
    troop: Troop
    count: int

    def __str__(self) -> str:
        return self.say("{force} loses {factors}.", factors=factors(self.count, self.troop))

    def gains(self) -> Gains:
        return [(self.power, TROOPS, -self.count)]

    def changed_answers(self) -> Iterable[Change]:
        yield Change("factors", self.force, self.troop)
        yield Change("troops_in", self.force)
        yield from _after_losses(self.power)


@attrs.frozen
class ConvertTroops(Effect):
    """Turn factors of one kind into another, where they stand."""

    force: str
    old: Troop
    new: Troop
    count: int

    def __str__(self) -> str:
        return self.say("{force} converts {old} to {new}.", old=factors(self.count, self.old))

    def changed_answers(self) -> Iterable[Change]:
        yield Change("factors", self.force)
        yield Change("troops_in", self.force)
        yield Change("room_in_imperial_guard")


@attrs.frozen
class JoinImperialGuard(Effect):
    """Move guard factors from a corps to the French Imperial Guard, for good."""

    corps: str
    count: int

    def __str__(self) -> str:
        return self.say(
            "{corps} sends {guards} to the Imperial Guard, where they stay guards.",
            guards=factors(self.count, Troop.GUARD),
        )

    def changed_answers(self) -> Iterable[Change]:
        for force in (self.corps, IMPERIAL_GUARD):
            yield Change("factors", force, Troop.GUARD)
            yield Change("troops_in", force)
        yield Change("room_in_imperial_guard")
        yield from _after_losses(Power.FRANCE)


@attrs.frozen
class RestoreFeudalCorps(Effect):
    """Bring a feudal corps to full strength where it stands."""

    corps: str

    def __str__(self) -> str:
        return self.say("{corps} is back at full strength, wherever it is.")

    def changed_answers(self) -> Iterable[Change]:
        yield Change("factors", self.corps)
        yield Change("troops_in", self.corps)
        yield Change("depleted_feudal_corps", minus=[self.corps])


@attrs.frozen
class AttackDepot(Effect):
    """Fight a trivial combat for a depot. Then remove the guerillas, unless they `stay`."""

    power: Power
    depot: str
    guerillas: int
    stay: bool

    def __str__(self) -> str:
        attack = self.say_n(
            "{depot} is attacked by {n} guerilla in a trivial combat.",
            "{depot} is attacked by {n} guerillas in a trivial combat.",
            self.guerillas,
        )
        end = "Afterwards they stay on the map." if self.stay else "Afterwards they leave the map."
        return joined([attack, end], " ")

    def changed_answers(self) -> Iterable[Change]:
        yield Change("depots_in_enemy_land", self.power)
        yield from map(Change, ("forces_of", *_STRENGTHS))


@attrs.frozen
class GainShips(Effect):
    """Give a power ships, to be placed like newly built ones."""

    power: Power
    ship: Ship
    count: int

    def __str__(self) -> str:
        return self.say("{power} gains {ships}.", ships=ships(self.count, self.ship))

    def gains(self) -> Gains:
        return [(self.power, SHIPS, self.count)]

    def changed_answers(self) -> Iterable[Change]:
        return [Change("fleets_of", self.power), Change("ships"), Change(_ATLANTIC)]


@attrs.frozen
class LoseShip(Effect):
    """Remove one ship from a power's fleet."""

    power: Power
    fleet: str
    ship: Ship

    def __str__(self) -> str:
        if self.ship == Ship.HEAVY:
            return self.say("{fleet} loses a heavy ship.")
        if self.ship == Ship.FRIGATE:
            return self.say("{fleet} loses a frigate.")
        return self.say("{fleet} loses a transport.")

    def gains(self) -> Gains:
        return [(self.power, SHIPS, -1)]

    def changed_answers(self) -> Iterable[Change]:
        return [Change("ships", self.fleet, self.ship, minus=1), Change("fleets_of", self.power)]


@attrs.frozen
class CopyCounter(Effect):
    """Give a power one more counter like this corps or fleet. It starts empty."""

    power: Power
    counter: str

    def __str__(self) -> str:
        return self.say("{power} gains a second counter like {counter}. It starts empty.")

    def changed_answers(self) -> Iterable[Change]:
        for question in ("corps_of", "forces_of", "fleets_of"):
            yield Change(question, self.power)
        yield from map(Change, ("depleted_feudal_corps", _ATLANTIC))


def _after_losses(power: Power) -> Iterable[Change]:
    """A counter that has lost its last factor leaves the map."""
    yield from (Change(it, power) for it in ("forces_of", "corps_of"))
    yield from map(Change, ("has_corps_in", "depleted_feudal_corps", "room_in_imperial_guard"))
