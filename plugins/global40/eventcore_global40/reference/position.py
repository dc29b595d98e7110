"""`Position`: a board in memory that answers every question and applies every effect."""

import os
from collections.abc import Collection, Mapping, Sequence
from typing import Self, TypeAlias, assert_never

import attrs

from eventcore import Context, InputError, Lasting, ReferenceWorld, Signal, WorldError, find_name
from eventcore_global40 import effects
from eventcore_global40.geography import MONGOLIA
from eventcore_global40.pieces import Forces
from eventcore_global40.reference import checks, set_up, values
from eventcore_global40.reference.board import Board, land_of
from eventcore_global40.reference.host_effects import (
    AnyHostEffect,
    Conquer,
    FollowTimeline,
    IncomesCollected,
)
from eventcore_global40.reference.reports import hear_of_capture
from eventcore_global40.reference.triplea import game_file, xml_files
from eventcore_global40.signals import TerritoryCaptured
from eventcore_global40.vocabulary import Facility, Power, Side, Unit
from eventcore_global40.world import World

_Units: TypeAlias = Mapping[str, Mapping[str, int]]
_POWERS = {power.value: power for power in Power}


@attrs.define(kw_only=True)
class Position(Board, ReferenceWorld):
    """The reference world: a whole board in memory. `Position()` is the start of 1940.

    The constructor takes names in any letter case, and raises `WorldError` for unknown ones.
    """

    def __attrs_post_init__(self) -> None:
        checks.respell(self)

    @classmethod
    def variants(cls) -> Sequence[Self]:
        """Return a position in the middle of the war, where every event can happen."""
        wars = {("Germany", "USSR"), ("Japan", "USA"), ("Japan", "UK Pacific")}
        east = ["Baltic States", "Belarus", "Eastern Poland", "Ukraine", "Western Ukraine"]
        conquests = {**dict.fromkeys(["France", *east], "Germany"), "Morocco": "Italy"}
        return [cls(wars=set_up.wars_of_1940() | wars, controllers=conquests)]

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        """Read a position from a JSON or TOML file, or from a TripleA game file."""
        if xml_files.is_xml(path):
            return game_file.read(cls, path)
        position = super().load(path)
        if not position.powers() or not position.places:
            raise WorldError(
                f"Cannot use {os.fspath(path)}: "
                + ("no power takes turns in it." if position.places else "its map has no places.")
            )
        return position

    def check(self) -> None:
        checks.check(self)

    def check_value(self, value: Lasting) -> None:
        values.check_value(self, value)

    def hear(self, ctx: Context[World], signal: Signal) -> None:
        if isinstance(signal, TerritoryCaptured):
            hear_of_capture(ctx, self, signal)

    # Looking and editing

    def holder(self, territory: str) -> str | None:
        """Return who holds a territory: a power, a neutral or a variant's extra power."""
        place = self.places.get(territory)
        return self.controllers.get(territory, place.owner) if place else None

    def forces(self, place: str) -> Forces:
        """Return a copy of the units in a place: for each owner, how many it has of each."""
        return {owner: dict(units) for owner, units in self._forces(place).items()}

    def capture(self, territory: str, by: str, *, by_force: bool = True) -> None:
        """Give a territory to `by`, and remove the units of the other sides from it."""
        if territory not in self.places:
            territory = find_name(territory, self.places, "territory")
        by = self._nation(by)
        if self.side(territory) is Side.ALLIES:
            self.once_allied.add(territory)
        self.controllers[territory] = by
        self.holders_before_events.pop(territory, None)
        self.units[territory] = self._of_side(self.forces(territory), self.sides[by])
        if by_force and self.sides[by] is Side.ALLIES:
            self.seized_by_allies.add(territory)

    def declare_war(self, a: str, b: str) -> None:
        """Put two powers at war."""
        a, b = self._nation(a), self._nation(b)
        if a == b:
            raise InputError(f"{a} cannot be at war with itself.")  # no translation
        self.wars.add((a, b))

    # The World protocol

    def powers(self) -> Collection[Power]:
        return [power for name, power in _POWERS.items() if name in self.treasuries]

    def money(self, power: str) -> int:
        return self.treasuries.get(power, 0)

    def at_war(self, a: str, b: str) -> bool:
        return (a, b) in self.wars or (b, a) in self.wars

    def at_war_with_anyone(self, power: str) -> bool:
        return any(power in war for war in self.wars)

    def on_map(self, place: str) -> bool:
        return place in self.places

    def controller(self, territory: str) -> Power | None:
        return _POWERS.get(self.holder(territory) or "")

    def side(self, territory: str) -> Side:
        return self._side_of(self.holder(territory))

    def territories_of(self, power: str) -> Collection[str]:
        return list(land_of(self, power))

    def printed_value(self, territory: str) -> int:
        return self.places[territory].value

    def land_neighbours(self, territory: str) -> Collection[str]:
        places = self.places
        neighbours = () if places[territory].impassable else places[territory].neighbours
        return [it for it in neighbours if not (places[it].sea or places[it].impassable)]

    def sea_zones(self, territory: str) -> Collection[str]:
        return [it for it in self.places[territory].neighbours if self.places[it].sea]

    def garrisons_of(self, power: str) -> Collection[str]:
        return [
            name
            for name, place in self.places.items()
            if power in self.units.get(name, place.units)
            and not place.sea
            and self._forces(name).get(power, {}).get(Unit.INFANTRY)
        ]

    def neutral_infantry(self, territory: str) -> int:
        return self._neutrals_among(self._forces(territory)) if self.on_map(territory) else 0

    def printed_infantry(self, territory: str) -> int:
        return self._neutrals_among(self.places[territory].units)

    def facilities(self, territory: str) -> Collection[Facility]:
        return list(self._built(territory))

    def sites_of(self, power: str, facility: Facility) -> Collection[str]:
        return [it for it in self.territories_of(power) if facility in self._built(it)]

    def damage(self, territory: str, facility: Facility) -> int:
        return self._built(territory).get(facility, 0)

    def allies_ever_held(self, territory: str) -> bool:
        if territory in self.once_allied or territory in self.seized_by_allies:
            return True
        first_owner = self.places[territory].owner if self.on_map(territory) else None
        return Side.ALLIES in (self._side_of(first_owner), self.side(territory))

    def allies_ever_invaded_mongolia(self) -> bool:
        return not self.seized_by_allies.isdisjoint(MONGOLIA)

    def apply(self, effect: effects.AnyEffect | AnyHostEffect) -> None:
        match effect:
            case IncomesCollected(incomes):
                for income in incomes:
                    self.treasuries[income.power] = income.amount
            case effects.ChangeMoney(power, amount):
                self._pay(power, amount)
            case effects.PlaceUnits(power, unit, count, place):
                self.units[place] = forces = self.forces(place)
                own = forces.setdefault(power.value, {})
                own[unit.value] = own.get(unit, 0) + count
            case effects.RemoveUnits(territory, side):
                forces = self.forces(territory)
                self.units[territory] = {
                    owner: own for owner, own in forces.items() if self._side_of(owner) != side
                }
            case effects.ChangeControl(territory, power):
                before = self.holders_before_events.get(territory) or self.holder(territory)
                self.capture(territory, power, by_force=False)
                self.holders_before_events[territory] = before or set_up.NEUTRAL
            case Conquer(power, territory):
                self._conquer(power, territory)
                self.timeline = False
            case FollowTimeline(_, power, enemies, territories):
                self.wars.update((power.value, enemy.value) for enemy in enemies)
                for territory in territories:
                    self._conquer(power, territory)
            case effects.BuildFacility(_, facility, territory):
                self._rebuild(territory)[facility] = 0
            case effects.UpgradeFactory(_, territory):
                built = self._rebuild(territory)
                built[Facility.MAJOR_FACTORY] = built.pop(Facility.MINOR_FACTORY)
            case effects.DamageFacility(_, facility, territory, amount):
                self._rebuild(territory)[facility] += amount
            case _:
                assert_never(effect)

    def _conquer(self, power: Power, territory: str) -> None:
        loser = self.holder(territory)
        if loser and self.side(territory) is not Side.NEUTRAL and not self.at_war(power, loser):
            self.declare_war(power, loser)
        self.capture(territory, power)

    def _nation(self, name: str) -> str:
        return str(find_name(name, self.sides, "power"))

    def _side_of(self, nation: str | None) -> Side:
        return self.sides.get(nation or "") or Side.NEUTRAL

    def _pay(self, power: str, amount: int) -> None:
        if power in self.treasuries:
            self.treasuries[power] += amount

    def _forces(self, place: str) -> _Units:
        if place in self.units:
            return self.units[place]
        printed = self.places[place].units
        # A file that only says who holds a territory does not mean that its defenders live on.
        return self._of_side(printed, self.side(place)) if place in self.controllers else printed

    def _of_side(self, forces: _Units, side: Side) -> Forces:
        return {owner: dict(own) for owner, own in forces.items() if self._side_of(owner) == side}

    def _neutrals_among(self, forces: _Units) -> int:
        neutrals = self._of_side(forces, Side.NEUTRAL).values()
        return sum(own.get(Unit.INFANTRY, 0) for own in neutrals)

    def _built(self, territory: str) -> Mapping[Facility, int]:
        return self.built.get(territory, self.places[territory].facilities)

    def _rebuild(self, territory: str) -> dict[Facility, int]:
        """Return a territory's facilities in a dict that this position may change."""
        return self.built.setdefault(territory, dict(self._built(territory)))
