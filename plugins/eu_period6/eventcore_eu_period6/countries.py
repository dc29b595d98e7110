"""Who is at war, and who plays whom."""

from collections.abc import Collection

from eventcore_eu_period6.names import AUSTRIA
from eventcore_eu_period6.vocabulary import Power
from eventcore_eu_period6.world import World

_POWERS = {power.value: power for power in Power}


def as_power(country: str) -> Power | None:
    """The major power of that name; none for a minor country."""
    return _POWERS.get(country)


def austria(world: World) -> str:
    """Whichever exists: AUT, or else the minor country, Habsburg or not."""
    return Power.AUT if Power.AUT in world.powers() else AUSTRIA


def is_habsburg(world: World, country: str) -> bool:
    """Whether a country is the Habsburg minor."""
    return country == AUSTRIA and world.habsburgs_in_play()


def ordinary_austria(world: World) -> bool:
    """Whether Austria is a minor country like any other."""
    return austria(world) == AUSTRIA and world.exists(AUSTRIA) and not world.habsburgs_in_play()


def sovereign(world: World, country: str) -> Power | None:
    """The power that a country is, or SPA for the Habsburgs."""
    return Power.SPA if is_habsburg(world, country) else as_power(country)


def at_war(world: World, country: str, other: str) -> bool:
    """Whether two countries are at war with each other."""
    return other in world.enemies_of(country)


def inactive(world: World, country: str) -> bool:
    """Whether a country exists and is in no war."""
    return world.exists(country) and not world.enemies_of(country)


def player(world: World, country: str) -> Power | None:
    """The power that plays a country at present."""
    return sovereign(world, country) or world.controller(country)


def next_in_line(
    world: World, minor: str, first: Power | None = None, barred: Collection[Power | None] = ()
) -> Power | None:
    """Who would control a neutral minor: `first`, or else by its list of priorities.

    A power at war with it is passed over. If the list runs out, the other powers follow.
    """
    majors, enemies = world.powers(), world.enemies_of(minor)

    def fits(power: Power) -> bool:
        return power in majors and power not in enemies and power not in barred

    if first and fits(first):
        return first
    return next(filter(fits, (*world.priorities(minor), *Power)), None)


def spokesman(world: World, country: str) -> Power | None:
    """The power that decides for a country, even for a neutral that nobody plays yet."""
    return player(world, country) or next_in_line(world, country)
