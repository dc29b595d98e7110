"""Checks that a position from a file is legal, and corrects the spelling of its names."""

# no translation: the authors of world files read these errors.

from __future__ import annotations

import re
from operator import attrgetter
from typing import TYPE_CHECKING, TypeVar

import attrs

from eventcore import Names, WorldError
from eventcore_eu_period6 import names, revolt_table
from eventcore_eu_period6.countries import as_power
from eventcore_eu_period6.vocabulary import LOWEST_STABILITY, Power, Rebels, Status

if TYPE_CHECKING:
    from eventcore_eu_period6.reference.position import Position

MAX_ENTRIES = 2000
"""The most countries, places, wars, units or revolts. The whole board has about 800 places."""
_EARLIER_EVENT = re.compile(r"[1-9]\d?:(I|II|III|IV|V)")

_Piece = TypeVar("_Piece")


def check(board: Position) -> None:
    """Respell the position's names. Raise `WorldError`, naming the place, if it makes no sense."""
    for field in ("countries", "places", "wars", "units", "revolt_counters"):
        if len(getattr(board, field)) > MAX_ENTRIES:
            raise WorldError(f"{field}: more than the limit of {MAX_ENTRIES} entries.")
    _respell(board)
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
    # They may have lost their last province, and that peace is still scored as theirs.
    has_austria = names.AUSTRIA in board.countries and Power.AUT not in majors
    if board.habsburgs and not (has_austria and Power.SPA in majors):
        raise WorldError("habsburgs: they need the countries Austria and SPA.")
    pairs = [frozenset((war.attacker, war.target)) for war in board.wars]
    if len(set(pairs)) < len(pairs) or any(len(pair) < 2 for pair in pairs):
        raise WorldError("wars: each is between two different countries, and is listed once.")
    for event in board.events:
        if not _EARLIER_EVENT.fullmatch(event):
            raise WorldError(f"events: {event!r} is no event of an earlier period, such as 16:V.")


def _respell(board: Position) -> None:
    """Spell each name as the events do, or else as its own entry does. Unknown ones are refused."""
    board.countries = Names(map(str, (*Power, *names.MINORS))).spell_keys(
        board.countries, "countries"
    )
    board.places = Names(names.PROVINCES).spell_keys(board.places, "places")
    board.leaders = Names((names.FRIEDRICH, names.PONIATOWSKI)).spell_keys(board.leaders, "leaders")
    board.events = {event.upper(): facts for event, facts in board.events.items()}
    country, place = Names(board.countries, "country").find, Names(board.places, "place").find
    side = Names([*board.countries, *map(str, Rebels)], "country or rebels").find
    regions = (revolt_table.CENTRAL_ENGLAND, *revolt_table.REGIONS.values())
    region = Names([*board.revolt_table.values(), *regions], "region of the revolt table").find
    area, technology = Names(names.WEST_INDIES).spell, Names([names.GD_TECHNOLOGY]).spell
    zone = Names(it.trade_zone for it in board.places.values() if it.trade_zone).spell

    for name, it in [*board.countries.items()]:
        board.countries[name] = _with(
            it,
            capital=it.capital and place(it.capital, f"countries.{name}.capital"),
            technologies=tuple(map(technology, it.technologies)),
            known_trade_zones=tuple(map(zone, it.known_trade_zones)),
        )
    for name, old in [*board.places.items()]:
        at = f"places.{name}"
        board.places[name] = _with(
            old,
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
        _with(it, attacker=country(it.attacker, "wars"), target=country(it.target, "wars"))
        for it in board.wars
    )
    board.truces = tuple((country(a, "truces"), country(b, "truces")) for a, b in board.truces)
    board.units = tuple(
        _with(it, province=place(it.province, "units"), side=side(it.side, "units"))
        for it in board.units
    )
    board.revolt_counters = tuple(
        _with(it, province=place(it.province, "revolt_counters")) for it in board.revolt_counters
    )
    board.leaders = {name: country(it, f"leaders.{name}") for name, it in board.leaders.items()}
    board.privileges = {name: country(it, "privileges") for name, it in board.privileges.items()}
    board.revolt_table = {n: region(it, "revolt_table") for n, it in board.revolt_table.items()}
    board.technologies = tuple(map(technology, board.technologies))
    board.imperial_crown = board.imperial_crown and country(board.imperial_crown, "imperial_crown")


def _with(piece: _Piece, **fields: object) -> _Piece:
    """Like `attrs.evolve`, but quick if nothing changes, as in every save."""
    is_same = attrgetter(*fields, "__class__")(piece) == (*fields.values(), type(piece))
    return piece if is_same else attrs.evolve(piece, **fields)  # type: ignore[misc]
