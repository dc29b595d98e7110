"""How a game starts: the built-in map, and the sides, wars and money of 1940."""

# no translation

from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files

import attrs

from eventcore_global40.pieces import Place
from eventcore_global40.vocabulary import Facility, Power, Side, Unit

NEUTRAL = "Neutral"
"""The owner of neutral land and armies."""

_SEA_ZONES = range(1, 129)
_IMPASSABLE = "Impassable"
_FACILITIES = {
    "F": Facility.MAJOR_FACTORY,
    "f": Facility.MINOR_FACTORY,
    "A": Facility.AIR_BASE,
    "N": Facility.NAVAL_BASE,
}


def sides_of_1940() -> dict[str, Side]:
    """Return everyone who holds land, and their sides."""
    return {**{power.value: power.side for power in Power}, NEUTRAL: Side.NEUTRAL}


def wars_of_1940() -> set[tuple[str, str]]:
    """Return the pairs that start at war."""
    west = (Power.UK, Power.UK_PACIFIC, Power.ANZAC, Power.FRANCE, Power.NETHERLANDS)
    wars = {(axis.value, ally.value) for axis in (Power.GERMANY, Power.ITALY) for ally in west}
    return wars | {(Power.JAPAN.value, Power.CHINA.value)}


def first_incomes(sides: Mapping[str, Side], places: Mapping[str, Place]) -> dict[str, int]:
    """Return the money that each power starts with: one turn's income."""
    powers = (name for name, side in sides.items() if side is not Side.NEUTRAL)
    treasuries = {name: 0 for name in powers if name != Power.NETHERLANDS}
    for place in places.values():
        if place.owner in treasuries:
            treasuries[place.owner] += place.value
    return treasuries


@cache
def map_of_1940() -> Mapping[str, Place]:
    """Return the printed board, from board.txt."""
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
