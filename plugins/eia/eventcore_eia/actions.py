"""Picks, conditions and payments that several events share."""

from collections.abc import Callable, Collection, Mapping

from eventcore import Context, Skip
from eventcore_eia.effects import ChangeMoney, ConvertTroops
from eventcore_eia.options import RETARGET
from eventcore_eia.vocabulary import Power, Troop
from eventcore_eia.world import World


def random_power(ctx: Context[World]) -> Power:
    """Pick a major power at random."""
    return ctx.pick(ctx.world.powers(), "major power")


def random_power_with(ctx: Context[World], has: Callable[[Power], object], what: str) -> Power:
    """Pick a major power that `has` a `what`. If the one picked has none, stop the step."""
    if ctx.option(RETARGET):
        return ctx.pick(filter(has, ctx.world.powers()), f"major power with any {what}")
    power = random_power(ctx)
    if not has(power):
        ctx.stop(f"{power} has no {what}")
    return power


def random_possession(
    ctx: Context[World], owned_by: Callable[[Power], Collection[str]], what: str
) -> tuple[Power, str]:
    """Pick a major power, and then one `what` of those that it owns."""
    power = random_power_with(ctx, owned_by, what)
    return power, ctx.pick(owned_by(power), what)


def not_in_play(ctx: Context[World], power: Power) -> Skip | None:
    """Return a `Skip` in a scenario that lacks this power."""
    return unless(power in ctx.world.powers(), f"{power} is not in play")


def unless(condition: object, reason: str) -> Skip | None:
    """Return a `Skip` with this reason, unless the condition holds."""
    return None if condition else Skip(reason)


def require(ctx: Context[World], lack: Skip | None) -> None:
    """Stop an event that a referee has forced, if it lacks something that it cannot do without."""
    if lack:
        ctx.stop(lack.reason)


def no_power_with(ctx: Context[World], has: Callable[[Power], object], what: str) -> Skip | None:
    """Return a `Skip` if no major power `has` a `what`."""
    powers = sorted(ctx.world.powers())
    if any(map(has, powers)):
        return None
    if powers and not ctx.option(RETARGET):
        # The rule picks first and tests then, so a skipped row uses the same dice as a played one.
        return Skip(f"{random_power(ctx)} has no {what}")
    return Skip(f"there is no major power with any {what}")


def charge(ctx: Context[World], power: Power, amount: int) -> None:
    """Take money from a power, down to an empty treasury."""
    paid = max(0, min(amount, ctx.world.money(power)))
    if paid < amount:
        ctx.note(f"{power} can pay only ${paid} of ${amount}.")
    if paid:
        ctx.emit(ChangeMoney(power, -paid))


def offer_conversion(
    ctx: Context[World], power: Power, forces: Mapping[str, int], old: Troop, new: Troop
) -> None:
    """Let a power convert up to 1d10 of these factors, force by force."""
    if not any(forces.values()):
        ctx.stop(f"{power} has no {old} to convert")
    left = ctx.roll("1d10", f"Most {old} to convert")
    for force, factors in sorted(forces.items()):
        prompt = f"How many {old} factors in {force} become {new}?"
        if count := ctx.ask(power, prompt, range(min(left, factors) + 1)):
            ctx.emit(ConvertTroops(force, old, new, count))
            left -= count


def is_on_the_map(world: World, force: str) -> bool:
    """Return True if any major power has this force."""
    return any(force in world.forces_of(power) for power in sorted(world.powers()))
