"""Every table's 2: a crisis at home stops a power's attacks, unless it saves."""

from eventcore import Context, Event, Skip, event, say
from eventcore_global40.dates import this_turn
from eventcore_global40.events.conditions import HIGHEST_SAVE, at_peace, not_held, saving_roll
from eventcore_global40.modifiers import NoCombat, TerritoryValue
from eventcore_global40.vocabulary import Power
from eventcore_global40.world import World

_EMBARGO = (Power.USA, Power.UK, Power.UK_PACIFIC, Power.NETHERLANDS, Power.FRANCE, Power.ANZAC)


@event(id="{power}-leader-toppled", title="Leader toppled ({power})", once=True)
class LeaderToppled(Event):
    """The government falls. Without a save, no attacks this turn. Once only."""

    power: Power

    def happen(self, ctx: Context[World]) -> None:
        _ban_combat(ctx, self.power, "Order is restored")


@event(id="germany-leader-assassinated", title="Leader assassinated (Germany)", once=True)
class LeaderAssassinated(Event):
    """A power struggle. The capital gains 5 IPC; no attacks this turn without a save. Once only."""

    def happen(self, ctx: Context[World]) -> None:
        _raise_capital(ctx, Power.GERMANY, "Germany", 10)
        _ban_combat(ctx, Power.GERMANY, "The general staff takes over")


@event(id="ussr-leader-dies", title="Leader dies (USSR)", once=True)
class LeaderDies(Event):
    """Army and party feud: Russia gains 5 IPC; at war, no attacks without a save. Once only."""

    def happen(self, ctx: Context[World]) -> None:
        _raise_capital(ctx, Power.USSR, "Russia", 8)
        if ctx.world.at_war_with_anyone(Power.USSR):
            _ban_combat(ctx, Power.USSR, "The generals take over")
        else:
            ctx.note("USSR is at peace, so its moves are not restricted.")


@event(id="japan-resources-run-out", title="Resources run out (Japan)", once=True)
class ResourcesRunOut(Event):
    """Oil and ore give out. Without a save, no attacks this turn. Once only."""

    def happen(self, ctx: Context[World]) -> None:
        at_war = any(ctx.world.at_war(Power.JAPAN, power) for power in _EMBARGO)
        way_out = "Forced labour fills the gap" if at_war else "Talks on the oil embargo go on"
        _ban_combat(ctx, Power.JAPAN, way_out)


@event(id="usa-peace-movement", title="Peace movement (USA)", once=True)
class PeaceMovement(Event):
    """Protests sweep a USA at war. Without a save, no attacks this turn. Once only."""

    def skip(self, ctx: Context[World]) -> Skip | None:
        return at_peace(ctx.world, Power.USA)

    def happen(self, ctx: Context[World]) -> None:
        _ban_combat(ctx, Power.USA, "Order is restored")


@event(id="china-civil-war-looms", title="Civil war looms (China)", once=True)
class CivilWarLooms(Event):
    """Rival leaders hoard their troops. Without a save, no attacks this turn. Once only."""

    def happen(self, ctx: Context[World]) -> None:
        _ban_combat(ctx, Power.CHINA, "The Allies keep the rivals united")


def _ban_combat(ctx: Context[World], power: Power, way_out: str) -> None:
    if saving_roll(ctx, power) <= HIGHEST_SAVE:
        ctx.note(say("Saved. {how}, and {power} may attack as usual.", how=way_out, power=power))
    else:
        ctx.renew(NoCombat(power), until=this_turn(power))


def _raise_capital(ctx: Context[World], power: Power, capital: str, value: int) -> None:
    if lost := not_held(ctx.world, power, capital):
        ctx.note(say("The capital's value does not rise: {reason}.", reason=lost.reason))
    else:
        ctx.renew(TerritoryValue(capital, value))
