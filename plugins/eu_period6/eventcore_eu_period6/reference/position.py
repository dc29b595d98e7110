"""A position: the data, and its answers to the questions of `World`."""

import os
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, Self, TypeVar, cast

import attrs

from eventcore import Context, ReferenceWorld, Signal, WorldError
from eventcore_eu_period6.countries import as_power
from eventcore_eu_period6.effects import AnyEffect
from eventcore_eu_period6.pieces import Country, Front, Place, Revolt, Unit
from eventcore_eu_period6.reference import answers, applying, checks, hearing
from eventcore_eu_period6.reference.stand_in_effects import StandInEffect
from eventcore_eu_period6.vocabulary import (
    POWERS,
    EventFacts,
    Lot,
    Power,
    Privilege,
    Rebels,
    Religion,
    Status,
)

_NEW_COUNTRY = Country()
_NO_COUNTRY = Country(removed=True)
_NO_PLACE = Place()
_NO_FACTS = EventFacts()
_Piece = TypeVar("_Piece", Country, Place)


@attrs.define(kw_only=True)
class Position(ReferenceWorld):
    """The board in memory. It implements `World`, and `Position()` is an empty one.

    Attributes:
        countries: Major powers and minor countries, by name.
        places: Provinces, COLs and TPs, by name.
        habsburgs: Whether Austria is bound to SPA.
        imperial_crown: The emperor's country.
        empire_united: Whether there is a German Empire.
        wars: Each pair of countries at war.
        truces: Each pair of countries under a truce.
        revolt_counters: The revolts on the map.
        units: The land units on the map.
        leaders: The country of each leader in play.
        privileges: Who has each Spanish right that SPA has given away.
        technologies: Those that the time limits allow.
        latin_boxes_below_gd: How far the Latin minors' marker is from the GD technology.
        revolt_table: Regions that replace those of England's revolt table, by total.
        events: Events of earlier periods, such as "16:V".
        lost_to_jacobites: Whether ENG was defeated in event 12:V.
    """

    countries: dict[str, Country] = attrs.field(factory=dict)
    places: dict[str, Place] = attrs.field(factory=dict)
    habsburgs: bool = False
    imperial_crown: str | None = None
    empire_united: bool = False
    wars: tuple[Front, ...] = ()
    truces: tuple[tuple[str, str], ...] = ()
    revolt_counters: tuple[Revolt, ...] = ()
    units: tuple[Unit, ...] = ()
    leaders: dict[str, str] = attrs.field(factory=dict)
    privileges: dict[Privilege, str] = attrs.field(factory=dict)
    technologies: tuple[str, ...] = ()
    latin_boxes_below_gd: int = 6
    revolt_table: dict[int, str] = attrs.field(factory=dict)
    events: dict[str, EventFacts] = attrs.field(factory=dict)
    lost_to_jacobites: bool = False

    @classmethod
    def demo(cls) -> Self:
        """Return the position of 1700."""
        return cast("Self", _in_1700().copy())  # no translation

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        """Read a position from a JSON or TOML file, in which names may be in any letter case."""
        position = super().load(path)
        if not position.countries:
            raise WorldError(f"Cannot use {os.fspath(path)}: it lists no countries.")
        return position

    def check(self) -> None:
        """Correct the spelling of names, and raise `WorldError` if the position is not legal."""
        checks.check(self)

    @staticmethod
    def contradictions(given: answers.Answers) -> Iterator[str]:
        """Yield each reason why the answers about a real board cannot all be true."""
        return answers.contradictions(given)

    def apply(self, effect: AnyEffect | StandInEffect) -> None:
        """Carry out an effect."""
        applying.apply(self, effect)

    def hear(self, ctx: Context[Any], signal: Signal) -> None:
        """Make news that a person reports happen on this board."""
        hearing.hear(ctx, signal)

    def change_country(self, name: str, **fields: Any) -> None:
        """Set some fields of a country, which is added if it is new."""
        self.countries[str(name)] = _changed(self.countries.get(name, _NEW_COUNTRY), fields)

    def change_place(self, name: str, **fields: Any) -> None:
        """Set some fields of a place, which is added if it is new."""
        self.places[name] = _changed(self.places.get(name, _NO_PLACE), fields)

    # The questions of World

    def powers(self) -> list[Power]:
        return [power for power in POWERS if power in self.countries]

    def exists(self, country: str) -> bool:
        return not self._country(country).removed

    def religion(self, country: str) -> Religion:
        return self._country(country).religion

    def stability(self, power: Power) -> int:
        return self._country(power).stability

    def enemies_of(self, country: str) -> list[str]:
        return [
            war.target if war.attacker == country else war.attacker
            for war in self.wars
            if war.attacker == country or war.target == country
        ]

    def status(self, minor: str) -> Status:
        return self._country(minor).status

    def controller(self, minor: str) -> Power | None:
        return self._country(minor).controller

    def priorities(self, minor: str) -> tuple[Power, ...]:
        return self._country(minor).priorities

    def catholic_minors(self) -> list[str]:
        return [name for name, it in self._minors() if it.religion.is_catholic]

    def habsburgs_in_play(self) -> bool:
        return self.habsburgs

    def emperor(self) -> str | None:
        return self.imperial_crown

    def german_empire(self) -> bool:
        return self.empire_united

    def hre_minors(self) -> list[str]:
        return [name for name, it in self._minors() if it.hre]

    def on_map(self, province: str) -> bool:
        return province in self.places

    def owner(self, place: str) -> str | None:
        return self.places.get(place, _NO_PLACE).owner

    def holder(self, province: str) -> str | None:
        place = self.places.get(province, _NO_PLACE)
        return place.occupier or place.owner

    def capital(self, country: str) -> str | None:
        return self._country(country).capital

    def provinces_of(self, country: str) -> list[str]:
        return self._owned(country, "province")

    def original_provinces_of(self, country: str) -> list[str]:
        return [name for name, it in self.places.items() if it.original_owner == country]

    def lost_provinces_of(self, country: str) -> list[str]:
        places = self.places.items()
        return [name for name, it in places if country in it.former_owners and it.owner != country]

    def border_provinces(self, country: str, neighbour: str) -> list[str]:
        theirs = set(self.provinces_of(neighbour))
        return [it for it in self.provinces_of(country) if theirs.intersection(self.neighbours(it))]

    def neighbours(self, province: str) -> list[str]:
        """Return the adjacent places. A border counts if either of the two places lists it."""
        listed = self.places.get(province, _NO_PLACE).neighbours
        return [
            name for name, it in self.places.items() if name in listed or province in it.neighbours
        ]

    def spanish_lot(self, lot: Lot) -> list[str]:
        return [it for it in self.provinces_of(Power.SPA) if self.places[it].lot == lot]

    def colonies_of(self, country: str) -> list[str]:
        return self._owned(country, "COL")

    def colonies_in(self, area: str) -> list[str]:
        return [name for name, it in self.places.items() if it.area == area and it.kind == "COL"]

    def trading_posts_of(self, country: str) -> list[str]:
        return self._owned(country, "TP")

    def trade_zones_of(self, country: str) -> set[str]:
        outposts = (*self.colonies_of(country), *self.trading_posts_of(country))
        return {zone for it in outposts if (zone := self.places[it].trade_zone)}

    def knows_trade_zone(self, power: Power, zone: str) -> bool:
        return zone in self._country(power).known_trade_zones

    def leader_side(self, leader: str) -> str | None:
        return self.leaders.get(leader)

    def land_units_of(self, side: str) -> set[str]:
        return {unit.province for unit in self.units if unit.side == side}

    def revolts_of(self, rebels: Rebels) -> set[str]:
        return {revolt.province for revolt in self.revolt_counters if revolt.rebels == rebels}

    def unbesieged_enemy(self, province: str, rebels: Rebels) -> bool:
        """Look for units of the province's owner, or of the power that plays it."""
        owner = self.owner(province) or ""
        hostile = (owner, self.controller(owner))
        return any(
            it.province == province and it.side in hostile and not it.besieged for it in self.units
        )

    def revolt_region(self, total: int) -> str | None:
        return self.revolt_table.get(total)

    def revolt_places(self, region: str) -> list[str]:
        """Return the region's places that ENG or one of its vassals owns."""
        vassals = [name for name, it in self._minors() if (it.status, it.controller) == _ENGLISH]
        return [
            name
            for name, it in self.places.items()
            if region in it.revolt_regions and it.owner in (Power.ENG, *vassals)
        ]

    def technology_allowed(self, technology: str) -> bool:
        return technology in self.technologies

    def has_technology(self, country: str, technology: str) -> bool:
        return technology in self._country(country).technologies

    def earlier_event(self, event: str) -> EventFacts:
        return self.events.get(event, _NO_FACTS)

    def lost_earlier_jacobite_rebellion(self) -> bool:
        return self.lost_to_jacobites

    def _country(self, name: str) -> Country:
        return self.countries.get(name, _NO_COUNTRY)

    def _minors(self) -> list[tuple[str, Country]]:
        return [
            (name, it) for name, it in self.countries.items() if not (it.removed or as_power(name))
        ]

    def _owned(self, country: str, kind: str) -> list[str]:
        return [name for name, it in self.places.items() if it.owner == country and it.kind == kind]


_ENGLISH = (Status.VA, Power.ENG)


def _changed(piece: _Piece, fields: dict[str, Any]) -> _Piece:
    """Return what `attrs.evolve` does, in under half the time. The piece must have no slots."""
    return type(piece)(**vars(piece) | fields)


@cache
def _in_1700() -> Position:
    return Position.load(Path(__file__).with_name("1700.toml"))
