"""A position in memory, which answers every question of `World`."""

import os
from collections.abc import Collection, Sequence
from functools import cache
from typing import Any, Self

import attrs

from eventcore import Context, Lasting, ReferenceWorld, Signal, WorldError
from eventcore_eia.effects import AnyEffect
from eventcore_eia.names import IMPERIAL_GUARD
from eventcore_eia.reference.applying import apply
from eventcore_eia.reference.board import Board
from eventcore_eia.reference.checks import check, folded
from eventcore_eia.reference.demo import set_up_1798, set_up_crisis
from eventcore_eia.reference.host_effects import HostEffect
from eventcore_eia.reference.naming import translatable
from eventcore_eia.reference.reports import hear
from eventcore_eia.reference.values import check_value
from eventcore_eia.vocabulary import Power, Ratings, Ship, Troop, Zone
from eventcore_eia.world import World


@attrs.define
class Position(Board, ReferenceWorld):
    """The reference world. `Position()` is an empty board, and `Position.demo()` is 1798."""

    @classmethod
    def demo(cls) -> Self:
        return cls(**_demo_fields()).copy()

    @classmethod
    def variants(cls) -> Sequence[Self]:
        return [cls(**attrs.asdict(set_up_crisis(), recurse=False))]

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        position = super().load(path)
        if not position.nations:
            raise WorldError(f"Cannot use {os.fspath(path)}: it has no major power under nations.")
        return position

    def check(self) -> None:
        check(self)

    def check_value(self, value: Lasting) -> None:
        check_value(self, value)

    def apply(self, effect: AnyEffect | HostEffect) -> None:
        """Carry out an effect."""
        apply(self, effect)

    def hear(self, ctx: Context[World], signal: Signal) -> None:
        hear(ctx, self, signal)

    # Politics

    def powers(self) -> Collection[Power]:
        return [*self.nations]

    def money(self, power: Power) -> int:
        return self.nations[power].money

    def zone(self, power: Power) -> Zone:
        return self.nations[power].zone

    def allies_of(self, power: Power) -> Collection[Power]:
        return _partners(self.alliances, power)

    def enemies_of(self, power: Power) -> Collection[Power]:
        return _partners(self.wars, power)

    def at_war_with_usa(self, power: Power) -> bool:
        return self.nations[power].at_war_with_usa

    def in_first_era(self) -> bool:
        return self.first_era

    def targets_of(self, war: str) -> Collection[Power]:
        return [it for it in self.minor_war_targets.get(war, ()) if it in self.nations]

    def pirate_base(self) -> str | None:
        return self.pirates_sail_from

    # The map

    def all_provinces(self) -> Collection[str]:
        return [*self.provinces]

    def cities_in(self, province: str) -> Collection[str]:
        return self.provinces[province].cities

    def cities_of(self, power: Power) -> Collection[str]:
        return [
            city for it in self.provinces.values() if it.controller == power for city in it.cities
        ]

    def controller(self, place: str) -> Power | None:
        if place in self.provinces:
            return self.provinces[place].controller
        return next((it.controller for it in self.provinces.values() if place in it.cities), None)

    def holds_african_or_turkish_land(self, power: Power) -> bool:
        held = (it for it in self.provinces.values() if it.controller == power)
        return any(it.african or it.home == Power.TURKEY for it in held)

    def in_winter_zone(self, province: str) -> bool:
        return province in self.provinces and self.provinces[province].winter_zone

    def on_the_baltic(self, place: str) -> bool:
        return folded(place) in map(folded, self.baltic)

    # Minor countries

    def neutral_minors(self) -> Collection[str]:
        return [name for name, it in self.provinces.items() if not (it.controller or it.home)]

    def free_states_of(self, power: Power) -> Collection[str]:
        return [
            name for name, it in self.provinces.items() if it.free_state and it.controller == power
        ]

    def conquered_minors_of(self, power: Power) -> Collection[str]:
        return [
            name
            for name, it in self.provinces.items()
            if it.controller == power and not (it.home or it.free_state)
        ]

    def can_have_troops(self, minor: str) -> bool:
        return self.provinces[minor].can_have_troops

    def has_corps_in(self, minor: str) -> bool:
        return any(it.province == minor and it.kind != "garrison" for it in self.forces.values())

    def national_modifier(self, power: Power, minor: str) -> int:
        return self.provinces[minor].national_modifiers.get(power, 0)

    # Leaders

    def leaders_of(self, power: Power | None) -> Collection[str]:
        return [
            translatable(name)
            for name, it in self.leaders.items()
            if it.owner == power and it.state == "active"
        ]

    def minor_leaders(self) -> Collection[str]:
        return self.leaders_of(None)

    def exiled_leaders(self) -> Collection[str]:
        return [translatable(name) for name, it in self.leaders.items() if it.state == "exiled"]

    def dead_leaders(self) -> Collection[str]:
        return [translatable(name) for name, it in self.leaders.items() if it.state == "dead"]

    def ratings(self, leader: str) -> Ratings:
        return self.leaders[leader].ratings

    # Armies

    def corps_of(self, power: Power) -> Collection[str]:
        return [
            translatable(name)
            for name, it in self.forces.items()
            if it.owner == power and it.kind != "garrison"
        ]

    def forces_of(self, power: Power) -> Collection[str]:
        return [translatable(name) for name, it in self.forces.items() if it.owner == power]

    def troops_in(self, force: str) -> Collection[Troop]:
        return [troop for troop, count in self.forces[force].troops.items() if count]

    def factors(self, force: str, troop: Troop) -> int:
        return self.forces[force].troops.get(troop, 0)

    def commander(self, corps: str) -> str | None:
        # Ranks sort from A, the most senior.
        present = [
            (it.ratings.rank, name)
            for name, it in self.leaders.items()
            if it.corps == corps and it.state == "active"
        ]
        return translatable(min(present)[1]) if present else None

    def lost_factors_last_turn(self, corps: str) -> bool:
        return self.forces[corps].lost_factors_last_turn

    def depleted_feudal_corps(self) -> Collection[str]:
        return [
            translatable(name)
            for name, it in self.forces.items()
            if (it.owner, it.kind) == (Power.TURKEY, "feudal corps")
            and sum(it.troops.values()) < sum(it.full.values())
        ]

    def room_in_imperial_guard(self) -> int:
        guard = self.forces.get(IMPERIAL_GUARD)
        if guard is None:
            return 0
        return max(guard.full.get(Troop.GUARD, 0) - guard.troops.get(Troop.GUARD, 0), 0)

    def depots_in_enemy_land(self, power: Power) -> Collection[str]:
        enemies = self.enemies_of(power)
        return [
            translatable(name)
            for name, it in self.depots.items()
            if it.owner == power and self.provinces[it.province].controller in enemies
        ]

    def is_in_spain(self, depot: str) -> bool:
        return self.provinces[self.depots[depot].province].home == Power.SPAIN

    # Navies

    def fleets_of(self, power: Power) -> Collection[str]:
        return [translatable(name) for name, it in self.fleets.items() if it.owner == power]

    def ships(self, fleet: str, ship: Ship) -> int:
        return self.fleets[fleet].ships.get(ship, 0)

    def between_gibraltar_and_copenhagen(self, fleet: str) -> bool:
        return fleet in self.fleets and self.fleets[fleet].atlantic


@cache
def _demo_fields() -> dict[str, Any]:
    return attrs.asdict(set_up_1798(), recurse=False)


def _partners(pairs: list[tuple[Power, Power]], power: Power) -> list[Power]:
    return [other if one == power else one for one, other in pairs if power in (one, other)]
