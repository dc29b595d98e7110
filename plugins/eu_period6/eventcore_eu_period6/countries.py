"""Who is at war, and who plays whom."""

from eventcore_eu_period6.names import AUSTRIA
from eventcore_eu_period6.vocabulary import Power
from eventcore_eu_period6.world import World

_POWERS = {power.value: power for power in Power}


def as_power(country: str) -> Power | None:
    """Return the major power of that name, or None for a minor country."""
    return _POWERS.get(country)


def austria(world: World) -> str:
    """Return AUT if it is in play, or else the minor country, Habsburg or not."""
    return Power.AUT if Power.AUT in world.powers() else AUSTRIA


def is_habsburg(world: World, country: str) -> bool:
    """Return True if a country is the Habsburg minor."""
    return country == AUSTRIA and sovereign(world, country) is not None


def ordinary_austria(world: World) -> bool:
    """Return True if Austria is a minor country like any other."""
    return austria(world) == AUSTRIA and world.exists(AUSTRIA) and not world.habsburgs_in_play()


def sovereign(world: World, country: str) -> Power | None:
    """Return the power that a country is, SPA for the Habsburgs, or None for another minor."""
    return Power.SPA if country == AUSTRIA and world.habsburgs_in_play() else _POWERS.get(country)


def in_game(world: World, country: str) -> bool:
    """Return True if a country exists. For a major power, `powers` has said so already."""
    return country in world.powers() if country in _POWERS else world.exists(country)


def at_war(world: World, country: str, other: str) -> bool:
    """Return True if two countries are at war with each other."""
    return other in world.enemies_of(country)


def inactive(world: World, country: str) -> bool:
    """Return True if a country exists and is in no war."""
    return in_game(world, country) and not world.enemies_of(country)


def player(world: World, country: str) -> Power | None:
    """Return the power that plays a country at present."""
    return sovereign(world, country) or world.controller(country)
