"""Things that several events do: start and end wars, and hand out points."""

from collections.abc import Iterable

import attrs

from eventcore import Step
from eventcore_eu_period6.countries import as_power, at_war, player
from eventcore_eu_period6.effects import (
    Annex,
    ChangeVP,
    DeclareWar,
    LoseStability,
    MakePeace,
    RemoveCountry,
)
from eventcore_eu_period6.modifiers import NoWar
from eventcore_eu_period6.signals import PeaceMade, WarDeclared
from eventcore_eu_period6.vocabulary import LOWEST_STABILITY, Power
from eventcore_eu_period6.world import Ctx


@attrs.frozen
class Declare(Step):
    """A declaration that the running events hear of, unless the war is on already or forbidden."""

    attacker: str
    target: str
    ally_of: str | None = None
    call_allies: bool = True

    def happen(self, ctx: Ctx) -> None:
        world, attacker, target = ctx.world, self.attacker, self.target
        if NoWar(attacker, target) in ctx.in_force(NoWar):
            ctx.note(f"{attacker} may not declare war on {target}.")
        elif world.exists(attacker) and not at_war(world, attacker, target):
            ctx.emit(DeclareWar(attacker, target, self.ally_of, self.call_allies))
            ctx.notify(WarDeclared(attacker, target, self.ally_of))


def make_peace(ctx: Ctx, peace: PeaceMade, *, informal: bool = False) -> None:
    """Carry out a peace, and tell the running events."""
    ctx.emit(MakePeace(peace.winners, peace.losers, peace.level, informal))
    ctx.emit(*(Annex(cession.province, cession.taker) for cession in peace.cessions))
    ctx.notify(peace)


def offer_white_peace(ctx: Ctx, country: str, enemy: str) -> bool:
    """Offer a white peace, and make it if it is accepted.

    A minor accepts by itself if it is non-aligned: no power that plays it is in that war.
    """
    power = player(ctx.world, enemy)
    aligned = as_power(enemy) or (power and at_war(ctx.world, power, country))
    if (
        power
        and aligned
        and not ctx.confirm(power, f"{country} offers {enemy} a white peace. Accept?")
    ):
        return False
    make_peace(ctx, PeaceMade((country,), (enemy,)))
    return True


@attrs.frozen
class SeekPeace(Step):
    """A country offers a white peace to each of its enemies, other than `but`."""

    country: str
    but: str | None = None

    def happen(self, ctx: Ctx) -> None:
        for enemy in sorted(ctx.world.enemies_of(self.country)):
            if enemy != self.but:
                offer_white_peace(ctx, self.country, enemy)


def remove_country(ctx: Ctx, minor: str) -> None:
    """Take a minor country out of the game, and out of its wars."""
    if enemies := tuple(sorted(ctx.world.enemies_of(minor))):
        make_peace(ctx, PeaceMade((minor,), enemies))
    ctx.emit(RemoveCountry(minor))


def score(ctx: Ctx, power: Power | None, amount: int, reason: str) -> None:
    """Give or take victory points, if there is a player to have them."""
    if power and amount and power in ctx.world.powers():
        ctx.emit(ChangeVP(power, amount, reason))


def score_each(ctx: Ctx, power: Power | None, amount: int, reasons: Iterable[str]) -> None:
    """Give or take the same victory points for each of several reasons."""
    for reason in reasons:
        score(ctx, power, amount, reason)


def penalise(ctx: Ctx, power: Power | None, vp: int, stability: int, reason: str) -> None:
    """Take victory points and stability."""
    score(ctx, power, -vp, reason)
    if power and power in ctx.world.powers():
        ctx.then(Destabilise(power, stability))


@attrs.frozen
class Destabilise(Step):
    """A step of its own, so that several losses in one peace stop at the floor together."""

    power: Power
    levels: int

    def happen(self, ctx: Ctx) -> None:
        levels = min(self.levels, ctx.world.stability(self.power) - LOWEST_STABILITY)
        if levels > 0:
            ctx.emit(LoseStability(self.power, levels))
