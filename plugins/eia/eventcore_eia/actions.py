"""Picks, conditions and payments that several events share."""

from collections.abc import Callable, Collection, Mapping

from eventcore import Context, Skip, say
from eventcore_eia.effects import ChangeMoney, ConvertTroops
from eventcore_eia.options import RETARGET
from eventcore_eia.targets import Target
from eventcore_eia.vocabulary import Power, Troop
from eventcore_eia.world import World


def random_power(ctx: Context[World]) -> Power:
    """Pick a major power at random."""
    return ctx.pick(ctx.world.powers(), "major power")


def random_power_with(ctx: Context[World], has: Callable[[Power], object], target: Target) -> Power:
    """Pick a major power that `has` the target. If the one picked has none, stop the step."""
    if ctx.option(RETARGET):
        return ctx.pick(filter(has, ctx.world.powers()), target.owner)
    power = random_power(ctx)
    if not has(power):
        ctx.stop(say(target.lack, power=power))
    return power


def random_possession(
    ctx: Context[World], owned_by: Callable[[Power], Collection[str]], target: Target
) -> tuple[Power, str]:
    """Pick a major power, and then one of the targets that it owns."""
    power = random_power_with(ctx, owned_by, target)
    return power, ctx.pick(owned_by(power), target.name)


def not_in_play(ctx: Context[World], power: Power) -> Skip | None:
    """Return a `Skip` in a scenario that lacks this power."""
    return None if power in ctx.world.powers() else Skip(say("{power} is not in play", power=power))


def unless(condition: object, reason: str) -> Skip | None:
    """Return a `Skip` with this reason, unless the condition holds."""
    return None if condition else Skip(reason)


def require(ctx: Context[World], lack: Skip | None) -> None:
    """Stop an event that a referee has forced, if it lacks something that it cannot do without."""
    if lack:
        ctx.stop(lack.reason)


def no_power_with(
    ctx: Context[World], has: Callable[[Power], object], target: Target
) -> Skip | None:
    """Return a `Skip` if no major power `has` the target."""
    powers = sorted(ctx.world.powers())
    if any(map(has, powers)):
        return None
    if powers and not ctx.option(RETARGET):
        # The rule picks first and tests then, so a skipped row uses the same dice as a played one.
        return Skip(say(target.lack, power=random_power(ctx)))
    return Skip(say("there is no {what}", what=target.owner))


def charge(ctx: Context[World], power: Power, amount: int) -> None:
    """Take money from a power, down to an empty treasury."""
    paid = max(0, min(amount, ctx.world.money(power)))
    if paid < amount:
        ctx.note(say("{power} can pay only ${paid} of ${due}.", power=power, paid=paid, due=amount))
    if paid:
        ctx.emit(ChangeMoney(power, -paid))


def offer_conversion(
    ctx: Context[World], power: Power, forces: Mapping[str, int], old: Troop, new: Troop
) -> None:
    """Let a power convert up to 1d10 of these factors, force by force."""
    if not any(forces.values()):
        ctx.stop(say("{power} has no {old} to convert", power=power, old=old))
    left = ctx.roll("1d10", say("Most {old} to convert", old=old))
    for force, factors in sorted(forces.items()):
        prompt = say(
            "How many {old} factors in {force} become {new}?", old=old, force=force, new=new
        )
        if count := ctx.ask(power, prompt, range(min(left, factors) + 1)):
            ctx.emit(ConvertTroops(force, old, new, count))
            left -= count


def is_on_the_map(world: World, force: str) -> bool:
    """Return True if any major power has this force."""
    return any(force in world.forces_of(power) for power in sorted(world.powers()))
