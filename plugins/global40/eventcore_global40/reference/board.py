"""Maps, and the built-in one with the set-up of 1940."""

from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files
from typing import TypeAlias

import attrs

from eventcore_global40.pieces import Facility, Unit
from eventcore_global40.powers import Power, Side

NEUTRAL = "Neutral"
"""The owner of neutral land and armies."""

Forces: TypeAlias = dict[str, dict[str, int]]
"""For each owner, how many it has of each unit."""

_SEA_ZONES = range(1, 129)
_IMPASSABLE = "Impassable"
_FACILITIES = {
    "F": Facility.MAJOR_FACTORY,
    "f": Facility.MINOR_FACTORY,
    "A": Facility.AIR_BASE,
    "N": Facility.NAVAL_BASE,
}


@attrs.frozen
class Place:
    """A territory or sea zone as a game starts. Positions share it, so never change its dicts.

    Attributes:
        value: Its printed IPC value.
        owner: Who holds it at the start.
        neighbours: The territories and sea zones that it touches.
        units: For each owner, how many it has there of each unit.
        facilities: The damage of each facility that stands there.
        sea: Whether it is a sea zone.
        impassable: Whether no unit can enter it.
    """

    value: int = 0
    owner: str | None = None
    neighbours: tuple[str, ...] = ()
    units: Forces = attrs.field(factory=dict)
    facilities: dict[Facility, int] = attrs.field(factory=dict)
    sea: bool = False
    impassable: bool = False


def sides_of_1940() -> dict[str, Side]:
    """Everyone who holds land, and their sides."""
    return {**{power.value: power.side for power in Power}, NEUTRAL: Side.NEUTRAL}


def wars_of_1940() -> set[tuple[str, str]]:
    """The pairs that start at war."""
    west = (Power.UK, Power.UK_PACIFIC, Power.ANZAC, Power.FRANCE, Power.NETHERLANDS)
    wars = {(axis.value, ally.value) for axis in (Power.GERMANY, Power.ITALY) for ally in west}
    return wars | {(Power.JAPAN.value, Power.CHINA.value)}


def first_incomes(sides: Mapping[str, Side], places: Mapping[str, Place]) -> dict[str, int]:
    """The money that each power starts with: one turn's income."""
    powers = (name for name, side in sides.items() if side is not Side.NEUTRAL)
    treasuries = {name: 0 for name in powers if name != Power.NETHERLANDS}
    for place in places.values():
        if place.owner in treasuries:
            treasuries[place.owner] += place.value
    return treasuries


@cache
def map_of_1940() -> Mapping[str, Place]:
    """The printed board, from board.txt."""
    places = {f"{number} Sea Zone": Place(sea=True) for number in _SEA_ZONES} | dict(_land())
    # The file lists each border on one side only.
    neighbours = {name: set(place.neighbours) for name, place in places.items()}
    for name, place in places.items():
        for other in place.neighbours:
            neighbours[other].add(name)
    return {
        name: attrs.evolve(place, neighbours=tuple(sorted(neighbours[name])))
        for name, place in places.items()
    }


def _land() -> Iterator[tuple[str, Place]]:
    holder = NEUTRAL
    for line in files(__package__).joinpath("board.txt").read_text("utf-8").splitlines():
        if line.startswith("["):
            holder = line.strip("[]")
        elif line and not line.startswith("#"):
            name, value, infantry, facilities, seas, borders = map(str.strip, line.split("|"))
            stacks = (stack.partition(" ") for stack in _items(infantry))
            yield (
                name,
                Place(
                    value=int(value),
                    owner=None if holder == _IMPASSABLE else holder,
                    neighbours=(
                        *_items(borders),
                        *(f"{number} Sea Zone" for number in seas.split()),
                    ),
                    units={
                        owner or unit_owner(holder): {Unit.INFANTRY.value: int(count)}
                        for count, _, owner in stacks
                    },
                    facilities={_FACILITIES[letter]: 0 for letter in facilities},
                    impassable=holder == _IMPASSABLE,
                ),
            )


def unit_owner(holder: str) -> str:
    """Whose units a holder of land has: UK Pacific's are the UK's."""
    return Power.UK.value if holder == Power.UK_PACIFIC else holder


def _items(text: str) -> list[str]:
    return text.split(", ") if text else []
