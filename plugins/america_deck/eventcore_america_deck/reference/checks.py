"""Whether a position is legal. Each error names the place in the file."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from typing import TYPE_CHECKING

import attrs

from eventcore import WorldError, find_name, listed
from eventcore_america_deck.deck import CARDS
from eventcore_america_deck.pieces import Act, Order, Region
from eventcore_america_deck.vocabulary import MAX_EMPIRES, Symbol

if TYPE_CHECKING:
    from eventcore_america_deck.reference.position import Position

MOST_NAMES = 64
"""Of regions, of a region's orders, and so on. A Foreign Invasion chains a step for each region."""
LONGEST_NAME = 60


def check(position: Position) -> None:
    """Raise `WorldError` at the first fault, and spell each name as its definition does."""
    if not position.map:
        raise WorldError("map: it has no regions.")
    _check_names("map", position.map)
    _check_names("players", position.players)
    _check_names("army", position.army)
    _check_names("alliances", position.alliances)
    for name, region in position.map.items():
        _check_borders(position, name, region)
        _check_names(f"map.{name}.orders", [order.name for order in region.orders])
        region.orders = tuple(_checked_order(position, name, order) for order in region.orders)
    for name, region in position.map.items():
        _check_both_ways(position, name, region)
        _check_status(position, name, region)
    capitals = sorted({region.overlord for region in position.map.values() if region.overlord})
    if len(capitals) > MAX_EMPIRES:
        raise WorldError(f"map: {listed(capitals)} all have empires; the limit is {MAX_EMPIRES}.")
    _check_government(position)
    _check_backs(position)


def _check_borders(position: Position, name: str, region: Region) -> None:
    place = f"map.{name}"
    region.neighbours = _all_known(f"{place}.neighbours", region.neighbours, position.map, "region")
    if name in region.neighbours:
        raise WorldError(f"{place}.neighbours: {name} cannot border itself.")
    for symbol in Symbol:
        if symbol in region.symbols:
            region.symbols[symbol] = _known(
                f"{place}.symbols.{symbol}", region.symbols[symbol], region.neighbours, "neighbour"
            )
        elif region.neighbours:
            raise WorldError(f"{place}.symbols: the {symbol} is missing; give it to a neighbour.")


def _checked_order(position: Position, region: str, order: Order) -> Order:
    place = f"map.{region}.orders.{order.name}"
    links = _all_known(f"{place}.links", order.links, position.map[region].neighbours, "neighbour")
    collector = order.collector
    if collector is not None:
        collector = _known(f"{place}.collector", collector, position.players, "player")
        if not order.open:
            raise WorldError(f"{place}: a closed order cannot hold a collector.")
    return Order(order.name, links, order.open, collector)


def _check_both_ways(position: Position, name: str, region: Region) -> None:
    for neighbour in region.neighbours:
        if name not in position.neighbours(neighbour):
            raise WorldError(
                f"map.{name}.neighbours: the border with {neighbour} is one-way, "
                f"because {neighbour} does not list {name}."
            )
        if position.linked_orders(name, neighbour) and not position.linked_orders(neighbour, name):
            raise WorldError(
                f"map.{name}.orders: the link to {neighbour} is one-way, "
                f"because no order of {neighbour} links to {name}."
            )


def _check_status(position: Position, name: str, region: Region) -> None:
    place = f"map.{name}"
    _check_amounts(f"{place}.", strength=region.strength, unrest=region.unrest)
    if region.colonized and region.strength:
        raise WorldError(f"{place}.strength: a colony has unrest, not strength.")
    if region.unrest and not region.colonized:
        raise WorldError(f"{place}.unrest: only a colonized region has unrest.")
    if region.overlord is None:
        return
    capital = region.overlord = _known(f"{place}.overlord", region.overlord, position.map, "region")
    if region.colonized:
        raise WorldError(f"{place}.overlord: a colony cannot be dominated.")
    if position.is_colonized(capital) or position.overlord(capital):
        raise WorldError(f"{place}.overlord: {capital} is not sovereign, so it is no capital.")


def _check_government(position: Position) -> None:
    _check_amounts("", treasury=position.treasury, hidden_rebels=position.hidden_rebels)
    for office, player in position.offices.items():
        position.offices[office] = _known(f"offices.{office}", player, position.players, "player")
    for player, score in position.players.items():
        _check_amounts(f"players.{player}.", trophies=score.trophies)
    for kind, pieces in position.army.items():
        _check_amounts(f"army.{kind}.", **attrs.asdict(pieces))
    for name, alliance in position.alliances.items():
        _check_amounts(f"alliances.{name}.", **attrs.asdict(alliance))
    allies = {_letters(name): name for name in position.alliances}
    position.army = {allies.get(_letters(kind), kind): it for kind, it in position.army.items()}
    if act := position.act:
        _check_names("act.name", [act.name])
        position.act = Act(act.name, _all_known("act.regions", act.regions, position.map, "region"))


def _check_backs(position: Position) -> None:
    copies = {card.id: count for card, count in CARDS.items()}
    cards = _all_known("backs", position.backs, copies, "card")
    backs = dict(zip(cards, position.backs.values(), strict=True))
    for card, regions in backs.items():
        if len(regions) != copies[card]:
            raise WorldError(
                f"backs.{card}: give a region for each copy of the card, "
                f"which is {copies[card]}, not {len(regions)}."
            )
        backs[card] = tuple(_known(f"backs.{card}", it, position.map, "region") for it in regions)
    position.backs = backs


def _check_names(place: str, names: Collection[str]) -> None:
    """Refuse names that a player could not read, type or tell apart."""
    if len(names) > MOST_NAMES:
        raise WorldError(f"{place}: {len(names)} entries are past the limit of {MOST_NAMES}.")
    seen = set()
    for name in names:
        letters = _letters(name)
        if not letters or len(name) > LONGEST_NAME or not name.isprintable():
            raise WorldError(
                f"{place}: {name[:LONGEST_NAME]!r} is no usable name. It needs a letter or digit, "
                f"and at most {LONGEST_NAME} characters, all printable."
            )
        if letters in seen:
            raise WorldError(f"{place}: the name {name!r} is given twice.")
        seen.add(letters)


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, name[:LONGEST_NAME].casefold()))


def _check_amounts(prefix: str, **amounts: int) -> None:
    for field, amount in amounts.items():
        if amount < 0:
            raise WorldError(f"{prefix}{field}: it cannot be negative, but is {amount}.")


def _known(place: str, name: str, known: Iterable[str], what: str) -> str:
    return find_name(name, known, what, where=place, error=WorldError)


def _all_known(
    place: str, names: Iterable[str], known: Collection[str], what: str
) -> tuple[str, ...]:
    found: list[str] = []
    for given in names:
        name = _known(place, given, known, what)
        if name in found:
            raise WorldError(f"{place}: {name} is given twice.")
        found.append(name)
    return tuple(found)
