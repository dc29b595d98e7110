"""The world's answers that name places, checked against its own map and put in order.

A slip in a name would otherwise pass for a closed order or a missing link, or be saved in a step
or an effect that can never finish.
"""

# no translation: the programmers of hosts read these errors.

from collections.abc import Collection, Iterable

from eventcore import WorldError, find_name
from eventcore_america_deck.vocabulary import Sea, Symbol
from eventcore_america_deck.world import World


def neighbours(world: World, region: str) -> list[str]:
    """Return a region's neighbours, clockwise."""
    return _known(world.neighbours(region), world.regions(), "region next to {}", region)


def neighbours_from(world: World, region: str, symbol: Symbol) -> list[str]:
    """Return a region's neighbours, clockwise from the one across that border."""
    if not (ring := neighbours(world, region)):
        return ring
    first = _one(world.neighbour_at(region, symbol), ring, "{} neighbour of {}", symbol, region)
    start = ring.index(first)
    return ring[start:] + ring[:start]


def neighbour_at(world: World, region: str, symbol: Symbol) -> str | None:
    """Return the neighbour across that border; `None` on an island."""
    ring = neighbours_from(world, region, symbol)
    return ring[0] if ring else None


def overlord(world: World, region: str) -> str | None:
    """Return the capital that dominates a region, if any."""
    capital = world.overlord(region)
    return _one(capital, world.regions(), "capital over {}", region) if capital else None


def coast(world: World, sea: Sea) -> set[str]:
    """Return the regions on a sea."""
    return set(_known(world.coast(sea), world.regions(), "region on the {} coast", sea))


def regions_on_act(world: World, act: str) -> list[str]:
    """Return the regions that an Act names, each once, in alphabetical order."""
    return sorted({*_known(world.regions_on_act(act), world.regions(), "region on the {}", act)})


def open_orders(world: World, region: str) -> list[str]:
    """Return a region's open orders, from west to east."""
    return _west_to_east(world, region, world.open_orders(region), "open")


def closed_orders(world: World, region: str) -> list[str]:
    """Return a region's closed orders, from west to east."""
    still_open = open_orders(world, region)
    return [order for order in world.orders(region) if order not in still_open]


def linked_orders(world: World, region: str, neighbour: str) -> list[str]:
    """Return a region's orders that are linked to a neighbour, from west to east."""
    return _west_to_east(world, region, world.linked_orders(region, neighbour), "linked")


def _west_to_east(world: World, region: str, names: Iterable[str], kind: str) -> list[str]:
    if not (names := [*names]):
        return names
    orders = world.orders(region)
    found = [order for order in orders if order in names]
    if len(found) < len(names):
        named = _known(names, orders, "{} order of {}", kind, region)
        found = [order for order in orders if order in named]
    return found


def _known(names: Iterable[str], known: Collection[str], what: str, *parts: str) -> list[str]:
    return [name if name in known else _one(name, known, what, *parts) for name in names]


def _one(name: str | None, known: Collection[str], what: str, *parts: str) -> str:
    """Return a name as `known` spells it. `what` and its `parts` describe it in an error."""
    if isinstance(name, str) and name in known:
        return name
    return find_name(name, known, f"{what.format(*parts)}:", error=WorldError)
