"""Conditions, saving rolls and levies that several events share."""

from eventcore import Context, Skip, say
from eventcore_global40.effects import PlaceUnits
from eventcore_global40.vocabulary import Power, Unit
from eventcore_global40.world import World

HIGHEST_SAVE = 3


def saving_roll(ctx: Context[World], power: Power) -> int:
    """Roll the die that cancels an event with `HIGHEST_SAVE` or less."""
    why = say("Saving roll of {power} ({most} or less saves)", power=power, most=HIGHEST_SAVE)
    return ctx.roll("1d6", why)


def holds(world: World, power: Power, territory: str) -> bool:
    """Return True if a player holds a territory, with any of its treasuries."""
    return world.controller(territory) in power.treasuries


def not_held(world: World, power: Power, territory: str) -> Skip | None:
    """Return a `Skip` unless `power` holds `territory`."""
    if holds(world, power, territory):
        return None
    # "Japan does not hold Japan" would read as nonsense.
    reason = say(
        "{power} does not hold the territory {territory}"
        if territory in ("Germany", "Japan")
        else "{power} does not hold {territory}",
        power=power,
        territory=territory,
    )
    return not_on_map(world, territory) or Skip(reason)


def not_on_map(world: World, place: str) -> Skip | None:
    """Return a `Skip` unless `place` is on the map."""
    return None if world.on_map(place) else Skip(say("{place} is not on the map", place=place))


def require(ctx: Context[World], lack: Skip | None) -> None:
    """Stop an event that a referee has forced, if it lacks something that it cannot do without."""
    if lack:
        ctx.stop(lack.reason)


def recruit(ctx: Context[World], power: Power, count: int, territory: str) -> None:
    """Place free infantry. Even a forced event puts none outside the land of the power's side."""
    if ctx.world.side(territory) != power.side:
        require(ctx, not_held(ctx.world, power, territory))
    ctx.emit(PlaceUnits(power, Unit.INFANTRY, count, territory))


def at_peace(world: World, power: Power) -> Skip | None:
    """Return a `Skip` unless `power` is at war."""
    return (
        None if world.at_war_with_anyone(power) else Skip(say("{power} is at peace", power=power))
    )
