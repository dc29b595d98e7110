"""Checks a position that came from a file, and corrects the spelling of its names."""

# no translation

from collections.abc import Iterable, Iterator
from typing import TypeVar
from unicodedata import normalize

import attrs

from eventcore import Names, WorldError, check_number
from eventcore_eia import names
from eventcore_eia.pieces import BOXES_IN_A_ZONE, MOST_SHIPS
from eventcore_eia.reference.board import Board
from eventcore_eia.vocabulary import MinorWar, Power

_Piece = TypeVar("_Piece")


def folded(name: str) -> str:
    """Return a name without its letter case and its Unicode form."""
    return normalize("NFC", name.casefold())


# Punctuation counts in these names, so that "Corps 1-1" and "Corps 11" are two counters.
_NAMED_BY_RULES = Names(
    [
        *(names.BAVARIA, names.MALTA, names.PAPACY, *names.OTTOMAN_MINORS, names.CAIRO),
        *(names.NAPOLEON, names.IMPERIAL_GUARD, *map(str, MinorWar)),
    ],
    key=folded,
)


def check(board: Board) -> None:
    """Respell the board. Raise `WorldError`, naming the place, if it is not legal."""
    _respell(board)
    for place, power in _powers_named(board):
        if power and power not in board.nations:
            raise WorldError(f"{place}: {power} is not among the nations.")
    _check_numbers(board)
    pairs = [*board.wars, *board.alliances]
    _refuse_repeats([" and ".join(sorted(pair)) for pair in pairs], "wars and alliances")
    _refuse_repeats([*board.forces, *board.fleets], "forces and fleets")
    for war, targets in board.minor_war_targets.items():
        _refuse_repeats(targets, f"minor_war_targets[{war!r}]")
    for one, other in pairs:
        if one == other:
            raise WorldError(f"wars and alliances: {one} is on both sides.")
    for name, province in board.provinces.items():
        if province.free_state and (province.home or not province.controller):
            raise WorldError(f"provinces[{name!r}]: a free state has a controller and no home.")


def _respell(board: Board) -> None:
    """Spell each name as the rules do, and each reference like the thing that it refers to."""
    for field in "provinces", "leaders", "forces", "fleets", "depots", "minor_war_targets":
        setattr(board, field, _NAMED_BY_RULES.spell_keys(getattr(board, field), field))
    for name, province in board.provinces.items():
        cities = _NAMED_BY_RULES.spell_all(province.cities, f"provinces[{name!r}].cities")
        if cities != province.cities:
            board.provinces[name] = attrs.evolve(province, cities=cities)
    all_cities = [city for it in board.provinces.values() for city in it.cities]
    _refuse_repeats(all_cities, "cities")
    city_names, provinces = Names(all_cities, "city"), Names(board.provinces, "province")
    board.plundered = [city_names.find(it, "plundered") for it in board.plundered]
    board.burned = [city_names.find(it, "burned") for it in board.burned]
    _respell_field(board.leaders, "leaders", "corps", Names(board.forces, "corps"))
    _respell_field(board.forces, "forces", "province", provinces)
    _respell_field(board.forces, "forces", "minor", provinces)
    _respell_field(board.depots, "depots", "province", provinces)
    if board.pirates_sail_from is not None:
        board.pirates_sail_from = provinces.find(board.pirates_sail_from, "pirates_sail_from")
    board.wars_on_minors = [
        (power, provinces.find(minor, "wars_on_minors")) for power, minor in board.wars_on_minors
    ]
    board.controllers_before_events = provinces.find_keys(
        board.controllers_before_events, "controllers_before_events"
    )


def _respell_field(pieces: dict[str, _Piece], place: str, field: str, known: Names[str]) -> None:
    for name, piece in pieces.items():
        if (given := getattr(piece, field)) is not None:
            meant = known.find(given, f"{place}[{name!r}].{field}")
            if meant != given:
                pieces[name] = attrs.evolve(piece, **{field: meant})  # type: ignore[misc]


def _refuse_repeats(given: Iterable[str], place: str) -> None:
    _NAMED_BY_RULES.spell_all(given, place)


def _powers_named(board: Board) -> Iterator[tuple[str, Power | None]]:
    yield from (("wars", power) for pair in board.wars for power in pair)
    yield from (("alliances", power) for pair in board.alliances for power in pair)
    for name, province in board.provinces.items():
        yield f"provinces[{name!r}].controller", province.controller
    for place in "leaders", "forces", "fleets", "depots":
        for name, piece in getattr(board, place).items():
            yield f"{place}[{name!r}].owner", piece.owner
    yield from (
        ("controllers_before_events", it) for it in board.controllers_before_events.values()
    )


def _check_numbers(board: Board) -> None:
    for power, nation in board.nations.items():
        check_number(nation.status, f"nations['{power}'].status", 1, BOXES_IN_A_ZONE)
        for field in "money", "manpower", "trade", "colonial_trade", "american_trade", "upkeep":
            check_number(getattr(nation, field), f"nations['{power}'].{field}")
    for name, province in board.provinces.items():
        check_number(province.money, f"provinces[{name!r}].money")
        check_number(province.manpower, f"provinces[{name!r}].manpower")
    for name, leader in board.leaders.items():
        for field in "strategic", "tactical", "tactical_maximum":
            check_number(getattr(leader.ratings, field), f"leaders[{name!r}].ratings.{field}", 0, 9)
    for name, force in board.forces.items():
        for count in (*force.troops.values(), *force.full.values()):
            check_number(count, f"forces[{name!r}]")
    for name, fleet in board.fleets.items():
        for count in (*fleet.ships.values(), *fleet.full.values()):
            check_number(count, f"fleets[{name!r}]", high=MOST_SHIPS)
    for name, depot in board.depots.items():
        check_number(depot.garrison, f"depots[{name!r}].garrison")
