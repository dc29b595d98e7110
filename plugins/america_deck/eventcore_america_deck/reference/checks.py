"""Checks a position, and corrects the spelling of its names. Each error names its place."""

# no translation: the authors of world files read these errors.

from collections.abc import Collection

import attrs

from eventcore import Names, WorldError, check_number, listed
from eventcore_america_deck.deck import CARDS
from eventcore_america_deck.pieces import Act, Order, Region
from eventcore_america_deck.reference.board import Board
from eventcore_america_deck.vocabulary import MAX_EMPIRES, Symbol

MOST_NAMES = 64
"""Of regions, of a region's orders, and so on. A Foreign Invasion chains a step for each region."""


def check(board: Board) -> None:
    """Raise `WorldError` at the first fault, and spell each name as its definition does."""
    if not board.map:
        raise WorldError("map: it has no regions.")
    _check_names("map", board.map)
    _check_names("players", board.players)
    _check_names("army", board.army)
    _check_names("alliances", board.alliances)
    for name, region in board.map.items():
        _check_borders(board, name, region)
        _check_names(f"map.{name}.orders", [order.name for order in region.orders])
        region.orders = tuple(_checked_order(board, name, order) for order in region.orders)
    for name, region in board.map.items():
        _check_both_ways(board, name, region)
        _check_status(board, name, region)
    capitals = sorted({region.overlord for region in board.map.values() if region.overlord})
    if len(capitals) > MAX_EMPIRES:
        raise WorldError(f"map: {listed(capitals)} all have empires; the limit is {MAX_EMPIRES}.")
    _check_government(board)
    _check_backs(board)


def _check_borders(board: Board, name: str, region: Region) -> None:
    place = f"map.{name}"
    region.neighbours = Names(board.map, "region").find_all(
        region.neighbours, f"{place}.neighbours"
    )
    if name in region.neighbours:
        raise WorldError(f"{place}.neighbours: {name} cannot border itself.")
    for symbol in Symbol:
        if symbol in region.symbols:
            region.symbols[symbol] = Names(region.neighbours, "neighbour").find(
                region.symbols[symbol], f"{place}.symbols.{symbol}"
            )
        elif region.neighbours:
            raise WorldError(f"{place}.symbols: the {symbol} is missing; give it to a neighbour.")


def _checked_order(board: Board, region: str, order: Order) -> Order:
    place = f"map.{region}.orders.{order.name}"
    links = Names(board.map[region].neighbours, "neighbour").find_all(order.links, f"{place}.links")
    collector = order.collector
    if collector is not None:
        collector = Names(board.players, "player").find(collector, f"{place}.collector")
        if not order.open:
            raise WorldError(f"{place}: a closed order cannot hold a collector.")
    return Order(order.name, links, order.open, collector)


def _check_both_ways(board: Board, name: str, region: Region) -> None:
    for neighbour in region.neighbours:
        if name not in board.map[neighbour].neighbours:
            raise WorldError(
                f"map.{name}.neighbours: the border with {neighbour} is one-way, "
                f"because {neighbour} does not list {name}."
            )
        if _links(region, neighbour) and not _links(board.map[neighbour], name):
            raise WorldError(
                f"map.{name}.orders: the link to {neighbour} is one-way, "
                f"because no order of {neighbour} links to {name}."
            )


def _check_status(board: Board, name: str, region: Region) -> None:
    place = f"map.{name}"
    _check_amounts(f"{place}.", strength=region.strength, unrest=region.unrest)
    if region.colonized and region.strength:
        raise WorldError(f"{place}.strength: a colony has unrest, not strength.")
    if region.unrest and not region.colonized:
        raise WorldError(f"{place}.unrest: only a colonized region has unrest.")
    if region.overlord is None:
        return
    capital = region.overlord = Names(board.map, "region").find(
        region.overlord, f"{place}.overlord"
    )
    if region.colonized:
        raise WorldError(f"{place}.overlord: a colony cannot be dominated.")
    if board.map[capital].colonized or board.map[capital].overlord:
        raise WorldError(f"{place}.overlord: {capital} is not sovereign, so it is no capital.")


def _check_government(board: Board) -> None:
    _check_amounts(
        "", treasury=board.treasury, hidden_rebels=board.hidden_rebels, forfeited=board.forfeited
    )
    for office, player in board.offices.items():
        board.offices[office] = Names(board.players, "player").find(player, f"offices.{office}")
    for player, score in board.players.items():
        _check_amounts(f"players.{player}.", trophies=score.trophies)
    for kind, pieces in board.army.items():
        _check_amounts(f"army.{kind}.", **attrs.asdict(pieces))
    for name, alliance in board.alliances.items():
        _check_amounts(f"alliances.{name}.", **attrs.asdict(alliance))
    board.army = Names(board.alliances).spell_keys(board.army, "army")
    if act := board.act:
        _check_names("act.name", [act.name])
        board.act = Act(act.name, Names(board.map, "region").find_all(act.regions, "act.regions"))


def _check_backs(board: Board) -> None:
    copies = {card.id: count for card, count in CARDS.items()}
    backs = Names(copies, "card").find_keys(board.backs, "backs")
    for card, regions in backs.items():
        if len(regions) != copies[card]:
            raise WorldError(
                f"backs.{card}: give a region for each copy of the card, "
                f"which is {copies[card]}, not {len(regions)}."
            )
        backs[card] = tuple(Names(board.map, "region").find(it, f"backs.{card}") for it in regions)
    board.backs = backs


def _check_names(place: str, names: Collection[str]) -> None:
    if len(names) > MOST_NAMES:
        raise WorldError(f"{place}: {len(names)} entries are past the limit of {MOST_NAMES}.")
    Names[str]().spell_all(names, place)


def _check_amounts(prefix: str, **amounts: int) -> None:
    for field, amount in amounts.items():
        check_number(amount, f"{prefix}{field}")


def _links(region: Region, neighbour: str) -> bool:
    return any(neighbour in order.links for order in region.orders)
