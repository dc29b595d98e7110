"""The parts of a position. They are frozen, so that copies of a position can share them."""

from typing import Literal

import attrs

from eventcore_eu_period6.vocabulary import Lot, Power, Rebels, Religion, RulerValues, Status

__all__ = ["Country", "Front", "Place", "Revolt", "Unit"]


@attrs.frozen(kw_only=True, slots=False)
class Country:
    """A major power, if its name is that of a `Power`, or else a minor country."""

    religion: Religion = Religion.OTHER
    capital: str | None = None
    stability: int = 0
    vp: int = 0
    status: Status = Status.NEUTRAL
    controller: Power | None = None
    priorities: tuple[Power, ...] = ()
    hre: bool = False
    kingdom: bool = False
    non_aligned: bool = False
    monarch: str | None = None
    successor_from: RulerValues | None = None
    dynastic_crises: int = 0
    dynastic_allies: tuple[Power, ...] = ()
    basic_force: tuple[int, int, int] | None = None
    technologies: tuple[str, ...] = ()
    known_trade_zones: tuple[str, ...] = ()
    removed: bool = False


@attrs.frozen(kw_only=True, slots=False)
class Place:
    """A province, COL or TP."""

    owner: str | None = None
    kind: Literal["province", "COL", "TP"] = "province"
    occupier: str | None = None
    original_owner: str | None = None
    national_of: str | None = None
    former_owners: tuple[str, ...] = ()
    neighbours: tuple[str, ...] = ()
    area: str | None = None
    trade_zone: str | None = None
    lot: Lot | None = None
    revolt_regions: tuple[str, ...] = ()
    natives_active: bool = False


@attrs.frozen
class Front:
    """Two countries at war. `age` counts the turns that have ended since it began."""

    attacker: str
    target: str
    age: int = 0
    call_allies: bool = True

    def joins(self, country: str, other: str) -> bool:
        """Return True if this is the war between these two countries."""
        return {country, other} == {self.attacker, self.target}


@attrs.frozen
class Revolt:
    """A revolt counter."""

    province: str
    rebels: Rebels
    size: Literal["+", "-"] = "-"
    controller: Power | None = None


@attrs.frozen
class Unit:
    """A land unit of a country or of rebels."""

    province: str
    side: str
    counter: str = "A+"
    leader: bool = False
    besieged: bool = False
