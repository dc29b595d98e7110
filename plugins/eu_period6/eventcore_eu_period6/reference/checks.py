"""Whether a position from a file is legal, and the game's spelling of its names."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, TypeVar

import attrs

from eventcore import WorldError, find_name
from eventcore_eu_period6 import names, revolt_table
from eventcore_eu_period6.countries import as_power
from eventcore_eu_period6.vocabulary import LOWEST_STABILITY, Power, Rebels, Status

if TYPE_CHECKING:
    from eventcore_eu_period6.reference.position import Position

V = TypeVar("V")
MAX_ENTRIES = 2000
"""The most countries, places, wars, units or revolts. The whole board has about 800 places."""
_EARLIER_EVENT = re.compile(r"[1-9]\d?:(I|II|III|IV|V)")


def check(position: Position) -> None:
    """Raise `WorldError`, naming the place, if the position makes no sense."""
    for field in ("countries", "places", "wars", "units", "revolt_counters"):
        if len(getattr(position, field)) > MAX_ENTRIES:
            raise WorldError(f"{field}: more than the limit of {MAX_ENTRIES} entries.")
    board = position.copy()
    respell(board)
    majors = board.powers()
    for name, country in board.countries.items():
        if not LOWEST_STABILITY <= country.stability <= 3:
            raise WorldError(
                f"countries.{name}: stability runs from -3 to 3, not {country.stability}."
            )
        if country.controller and (as_power(name) or country.controller not in majors):
            raise WorldError(f"countries.{name}: only a major power in play controls a minor.")
        if country.status is not Status.NEUTRAL and not country.controller:
            raise WorldError(f"countries.{name}: the status {country.status} needs a controller.")
    if Power.AUT in majors and board.exists(names.AUSTRIA):
        raise WorldError("countries: Austria is either the major power AUT or a minor, not both.")
    if board.habsburgs and not (board.exists(names.AUSTRIA) and Power.SPA in majors):
        raise WorldError("habsburgs: they need the countries Austria and SPA.")
    pairs = [frozenset((war.attacker, war.target)) for war in board.wars]
    if len(set(pairs)) < len(pairs) or any(len(pair) < 2 for pair in pairs):
        raise WorldError("wars: each is between two different countries, and is listed once.")
    for event in board.events:
        if not _EARLIER_EVENT.fullmatch(event):
            raise WorldError(f"events: {event!r} is no event of an earlier period, such as 16:V.")


def respell(board: Position) -> None:
    """Spell each name as the events do, or else as its own entry does. Unknown ones are refused."""
    board.countries = _keys(board.countries, (*Power, *names.MINORS), "countries")
    board.places = _keys(board.places, names.PROVINCES, "places")
    board.leaders = _keys(board.leaders, (names.FRIEDRICH, names.PONIATOWSKI), "leaders")
    board.events = {event.upper(): facts for event, facts in board.events.items()}
    country, place = _finder(board.countries, "country"), _finder(board.places, "place")
    side = _finder([*board.countries, *Rebels], "country or rebels")
    regions = (revolt_table.CENTRAL_ENGLAND, *revolt_table.REGIONS.values())
    region = _finder([*board.revolt_table.values(), *regions], "region of the revolt table")
    area, technology = _speller(names.WEST_INDIES), _speller([names.GD_TECHNOLOGY])
    zone = _speller(it.trade_zone for it in board.places.values() if it.trade_zone)

    for name, it in [*board.countries.items()]:
        board.change_country(
            name,
            capital=it.capital and place(it.capital, f"countries.{name}.capital"),
            technologies=tuple(map(technology, it.technologies)),
            known_trade_zones=tuple(map(zone, it.known_trade_zones)),
        )
    for name, old in [*board.places.items()]:
        at = f"places.{name}"
        board.change_place(
            name,
            owner=old.owner and country(old.owner, f"{at}.owner"),
            occupier=old.occupier and side(old.occupier, f"{at}.occupier"),
            original_owner=old.original_owner and country(old.original_owner, at),
            national_of=old.national_of and country(old.national_of, at),
            former_owners=tuple(country(it, f"{at}.former_owners") for it in old.former_owners),
            neighbours=tuple(place(it, f"{at}.neighbours") for it in old.neighbours),
            revolt_regions=tuple(region(it, f"{at}.revolt_regions") for it in old.revolt_regions),
            area=old.area and area(old.area),
            trade_zone=old.trade_zone and zone(old.trade_zone),
        )
    board.wars = tuple(
        attrs.evolve(it, attacker=country(it.attacker, "wars"), target=country(it.target, "wars"))
        for it in board.wars
    )
    board.truces = tuple((country(a, "truces"), country(b, "truces")) for a, b in board.truces)
    board.units = tuple(
        attrs.evolve(it, province=place(it.province, "units"), side=side(it.side, "units"))
        for it in board.units
    )
    board.revolt_counters = tuple(
        attrs.evolve(it, province=place(it.province, "revolt_counters"))
        for it in board.revolt_counters
    )
    board.leaders = {name: country(it, f"leaders.{name}") for name, it in board.leaders.items()}
    board.privileges = {name: country(it, "privileges") for name, it in board.privileges.items()}
    board.revolt_table = {n: region(it, "revolt_table") for n, it in board.revolt_table.items()}
    board.technologies = tuple(map(technology, board.technologies))
    board.imperial_crown = board.imperial_crown and country(board.imperial_crown, "imperial_crown")


def _speller(known: Iterable[str]) -> Callable[[str], str]:
    """Gives the known spelling of a name, or the name itself if it is a new one."""
    spelling = {name.casefold(): str(name) for name in known}
    return lambda name: spelling.get(name.casefold(), name)


def _finder(known: Iterable[str], what: str) -> Callable[[str, str], str]:
    """Gives the known spelling of a name, or an error that says where the name stands."""
    spelling = {name.casefold(): str(name) for name in known}

    def find(name: str, where: str) -> str:
        return spelling.get(name.casefold()) or find_name(
            name, spelling.values(), what, where=where, error=WorldError
        )

    return find


def _keys(entries: Mapping[str, V], known: Iterable[str], field: str) -> dict[str, V]:
    spell = _speller(known)
    seen: set[str] = set()
    for name in entries:
        if not name or name.casefold() in seen:
            raise WorldError(f"{field}: the name {name!r} is empty or given twice.")
        seen.add(name.casefold())
    return {spell(name): entry for name, entry in entries.items()}
