"""The minor wars, and the events that read their state."""

import attrs

from eventcore import Context, Event, Skip, Step, event
from eventcore_eia.actions import require, unless
from eventcore_eia.effects import ChangeMoney, LandAmericans, StartMinorWar, WinMinorWar
from eventcore_eia.names import MALTA, OTTOMAN_MINORS
from eventcore_eia.running_wars import AmericansAshore, MinorWarRaging, charge_controller
from eventcore_eia.vocabulary import MinorWar, Power
from eventcore_eia.world import World

_BRIBE = 10


@event(id="{war}", title="{war}")
class Outbreak(Event):
    """The minor war "{war}" starts, and runs until the host reports its end."""

    war: MinorWar

    def skip(self, ctx: Context[World]) -> Skip | None:
        return unless(not _running(ctx, self.war), "that war is being fought already")

    def happen(self, ctx: Context[World]) -> None:
        require(ctx, self.skip(ctx))
        if not ctx.world.powers():
            ctx.stop("there is no major power")
        war, targets = self.war.value, tuple(sorted(ctx.world.targets_of(self.war)))
        ctx.emit(StartMinorWar(war, targets))
        ctx.begin(MinorWarRaging(war, targets))


@event
class AmericanInvasion(Event):
    """America puts down the Mediterranean pirates, or else invades a random Ottoman minor."""

    def happen(self, ctx: Context[World]) -> None:
        pirates = _running(ctx, MinorWar.MEDITERRANEAN_PIRATES)
        if pirates and (base := ctx.world.pirate_base()) != MALTA:
            pirates.finish(ctx)
            charge_controller(ctx, base)
            return
        invaded = {it.minor for it in ctx.in_force(AmericansAshore)}
        open_to_attack = {*OTTOMAN_MINORS}.intersection(ctx.world.all_provinces()) - invaded
        minor = ctx.pick(open_to_attack, "Ottoman minor")
        ctx.emit(LandAmericans(minor, heavy_ships=6, frigates=3, transports=1, guards=8))
        ctx.begin(AmericansAshore(minor))


@event
class EffectiveBribes(Event):
    """Each power that a minor war targets may pay $10 to win it."""

    def skip(self, ctx: Context[World]) -> Skip | None:
        targeted = any(it.targets for it in ctx.in_force(MinorWarRaging))
        return unless(targeted, "no minor war targets a major power")

    def happen(self, ctx: Context[World]) -> None:
        require(ctx, self.skip(ctx))
        for running in ctx.in_force(MinorWarRaging):
            ctx.then(*(Bribe(running.war, power) for power in running.targets))


@attrs.frozen
class Bribe(Step):
    """One offer to one power. Each is a step, so that it sees what earlier bribes have cost."""

    war: str
    power: Power

    def happen(self, ctx: Context[World]) -> None:
        running = _running(ctx, self.war) or ctx.stop("that war is over")
        if ctx.world.money(self.power) < _BRIBE:
            ctx.stop(self.say("{power} cannot pay ${bribe}", bribe=_BRIBE))
        prompt = self.say('Pay ${bribe} to win the minor war "{war}"?', bribe=_BRIBE)
        if ctx.confirm(self.power, prompt):
            ctx.emit(ChangeMoney(self.power, -_BRIBE), WinMinorWar(self.war, self.power))
            if others := tuple(it for it in running.targets if it != self.power):
                ctx.replace(running, attrs.evolve(running, targets=others))
            else:
                running.finish(ctx)


def _running(ctx: Context[World], war: str) -> MinorWarRaging | None:
    return next((it for it in ctx.in_force(MinorWarRaging) if it.war == war), None)
