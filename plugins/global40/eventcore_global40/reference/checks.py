"""Checks a position, and corrects the spelling of its names."""

# no translation

from collections.abc import Mapping
from functools import cache, partial
from typing import TypeVar

import attrs

from eventcore import Names, WorldError, check_number
from eventcore_global40.geography import place_key
from eventcore_global40.pieces import Forces, Place
from eventcore_global40.reference import set_up
from eventcore_global40.reference.board import Board
from eventcore_global40.vocabulary import MOST_DAMAGE, PRODUCTION_LIMITS, Facility, Power, Unit

V = TypeVar("V")

MAX_PLACES = 5000
MAX_NATIONS = 100
MAX_AMOUNT = 1_000_000

_POWERS = Names(map(str, Power), "power")
_UNITS = Names(map(str, Unit), "unit")


@cache
def _printed_places() -> Names[str]:
    """The events use these spellings."""
    return Names(set_up.map_of_1940(), "place", key=place_key)


def respell(board: Board) -> None:
    """Give every name in a new position its usual spelling, and fill in what it leaves out."""
    extra_powers = board.sides.keys() - set_up.sides_of_1940().keys()
    if len(extra_powers) > MAX_NATIONS or len(board.places) > MAX_PLACES:
        raise WorldError(f"The limit is {MAX_NATIONS} extra powers and {MAX_PLACES:,} places.")
    board.sides = set_up.sides_of_1940() | _with_own_names(_POWERS, board.sides, "sides")
    nations, places = Names(board.sides, "power"), _printed_places()

    def forces(given: Mapping[str, Mapping[str, int]], where: str) -> Forces:
        # Only a map of the user's own can have units of its own.
        units = _UNITS.find_keys if board.map is None else partial(_with_own_names, _UNITS)
        owners = nations.find_all(map(set_up.unit_owner, nations.find_all(given, where)), where)
        return {owner: units(own, where) for owner, own in zip(owners, given.values(), strict=True)}

    if board.map is not None:
        given = _with_own_names(places, board.map, "map")
        places = Names(given, "place", key=place_key)
        borders: dict[str, set[str]] = {name: set() for name in given}
        for name, place in given.items():
            for other in (places.find(it, f"map, {name!r}") for it in place.neighbours):
                borders[name].add(other)
                borders[other].add(name)
        board.map = {
            name: attrs.evolve(
                place,
                owner=place.owner and nations.find(place.owner, f"map, {name!r}"),
                neighbours=tuple(sorted(borders[name] - {name})),
                units=forces(place.units, f"map, {name!r}"),
            )
            for name, place in given.items()
        }

    def holders(given: Mapping[str, str], where: str) -> dict[str, str]:
        by_place = places.find_keys(given, where).items()
        return {name: nations.find(holder, f"{where}, {name!r}") for name, holder in by_place}

    board.not_playing = {nations.find(it, "not_playing") for it in sorted(board.not_playing)}
    treasuries = set_up.first_incomes(board.sides, board.places)
    treasuries |= nations.find_keys(board.treasuries, "treasuries")
    board.treasuries = {it: treasuries[it] for it in treasuries if it not in board.not_playing}
    board.wars = {(nations.find(a, "wars"), nations.find(b, "wars")) for a, b in sorted(board.wars)}
    board.controllers = holders(board.controllers, "controllers")
    board.holders_before_events = holders(board.holders_before_events, "holders_before_events")
    board.units = {
        name: forces(given, f"units, {name!r}")
        for name, given in places.find_keys(board.units, "units").items()
    }
    board.built = places.find_keys(board.built, "built")
    board.once_allied = {places.find(it, "once_allied") for it in sorted(board.once_allied)}
    board.seized_by_allies = {
        places.find(it, "seized_by_allies") for it in sorted(board.seized_by_allies)
    }


def _with_own_names(usual: Names[str], given: Mapping[str, V], where: str) -> dict[str, V]:
    """Respell the usual names. A variant's own may differ in letter case alone, as in TripleA."""
    names = Names[str](key=str).spell_all(map(usual.spell, given), where)
    return dict(zip(names, given.values(), strict=True))


def check(board: Board) -> None:
    """Raise `WorldError` for the first number or facility that is not possible."""
    for name, amount in board.treasuries.items():
        check_number(amount, f"The treasury of {name}", high=MAX_AMOUNT)
    for a, b in sorted(board.wars):
        if a == b:
            raise WorldError(f"{a} cannot be at war with itself.")
    for name, place in (board.map or {}).items():
        check_number(place.value, f"The value of {name}", high=MAX_AMOUNT)
        _check_forces(place.units, name)
        _check_facilities(place.facilities, name, place)
    for name, forces in board.units.items():
        _check_forces(forces, name)
    for name, facilities in board.built.items():
        _check_facilities(facilities, name, board.places[name])


def _check_forces(forces: Mapping[str, Mapping[str, int]], place: str) -> None:
    for owner, own in forces.items():
        for unit, count in own.items():
            check_number(count, f"The number of {unit} of {owner} in {place}", high=MAX_AMOUNT)


def _check_facilities(facilities: Mapping[Facility, int], name: str, place: Place) -> None:
    if facilities and place.sea:
        raise WorldError(f"{name} is a sea zone, so it cannot have facilities.")
    if facilities.keys() >= PRODUCTION_LIMITS.keys():
        raise WorldError(f"{name} cannot have both a minor and a major factory.")
    for facility, damage in facilities.items():
        check_number(damage, f"The damage of the {facility} in {name}", high=MOST_DAMAGE[facility])
