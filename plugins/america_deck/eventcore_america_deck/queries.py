"""Helpers that work out empires and battles. The cards use them, and so can a host."""

from collections.abc import Iterator

from eventcore import Situation, find_name
from eventcore_america_deck import atlas
from eventcore_america_deck.options import REVOLT_BONUS
from eventcore_america_deck.vocabulary import Symbol
from eventcore_america_deck.world import World


def empires(now: Situation[World]) -> dict[str, list[str]]:
    """Return each capital, and the regions that it dominates, in alphabetical order."""
    world = now.world
    found: dict[str, list[str]] = {}
    for region in sorted(world.regions()):
        if capital := atlas.overlord(world, region):
            found.setdefault(capital, []).append(region)
    return dict(sorted(found.items()))


def empire_of(now: Situation[World], region: str) -> dict[str, int]:
    """Return the regions that fight beside `region`, itself included, with their strengths.

    The capital comes first. A colony has no strength, and gives an empty result.
    """
    world = now.world
    region = find_name(region, world.regions(), "region")
    if world.is_colonized(region):
        return {}
    capital = capital_of(world, region)
    return {it: world.strength(it) for it in (capital, *empires(now).get(capital, ()))}


def conflict_sides(now: Situation[World], region: str, symbol: Symbol) -> tuple[str, str] | None:
    """Return who would attack whom on that Conflict card for `region`, or `None` if nobody."""
    region = find_name(region, now.world.regions(), "region")
    symbol = find_name(symbol, Symbol, "symbol")
    for attacker, _, defender in search_for_foe(now.world, region, symbol):
        if defender:
            return attacker, defender
    return None


def rebel_strength(now: Situation[World]) -> int:
    """Return the strength that a Revolt would have now, before the check for rebels."""
    rebels = restless_colonies(now.world)
    return sum(rebels.values()) + revolt_bonus(now, len(rebels))


def revolt_bonus(now: Situation[World], regions: int) -> int:
    """Return what a revolt of that many regions adds to their unrest."""
    return min(regions, 1) if now.option(REVOLT_BONUS) == "once" else regions


def restless_colonies(world: World) -> dict[str, int]:
    """Return the colonies that have unrest, with how much."""
    unrest = {it: world.unrest(it) for it in sorted(world.regions()) if world.is_colonized(it)}
    return {region: cubes for region, cubes in unrest.items() if cubes > 0}


def capital_of(world: World, region: str) -> str:
    """Return the capital that dominates `region`, or else the region itself."""
    return atlas.overlord(world, region) or region


def search_for_foe(
    world: World, region: str, symbol: Symbol
) -> Iterator[tuple[str, list[str], str | None]]:
    """Yield each region that a Conflict tries, the friends that it passes over, and its foe."""
    tried = set()
    while region not in tried:
        tried.add(region)
        ring = atlas.neighbours_from(world, region, symbol)
        for passed, neighbour in enumerate(ring):
            if not _are_friendly(world, region, neighbour):
                yield region, ring[:passed], neighbour
                return
        yield region, ring, None
        region = ring[0] if ring else region


def _are_friendly(world: World, one: str, other: str) -> bool:
    if world.is_colonized(one) or world.is_colonized(other):
        return world.is_colonized(one) and world.is_colonized(other)
    return capital_of(world, one) == capital_of(world, other)


QUERIES = (empires, empire_of, conflict_sides, rebel_strength)
