"""Events of money, trade and manpower."""

from eventcore import Context, Event, Lasting, Skip, event
from eventcore_eia import modifiers, targets
from eventcore_eia.actions import (
    charge,
    not_in_play,
    random_power,
    random_power_with,
    require,
    unless,
)
from eventcore_eia.dates import NEXT_ECONOMIC_PHASE, THIS_TURN
from eventcore_eia.effects import ChangeMoney
from eventcore_eia.names import CAIRO
from eventcore_eia.options import LONG_BANDITS, LONG_EXTRA_HORSES, STACK
from eventcore_eia.vocabulary import Power
from eventcore_eia.world import World


@event
class Bandits(Event):
    """Each dollar that one major power gives another this turn is lost 1 time in 6."""

    def happen(self, ctx: Context[World]) -> None:
        until = NEXT_ECONOMIC_PHASE if ctx.option(LONG_BANDITS) else THIS_TURN
        ctx.renew(modifiers.BanditsAbroad(), until=until)


@event(title="Treasures of Cairo")
class TreasuresOfCairo(Event):
    """The power that controls Cairo gains $5."""

    def skip(self, ctx: Context[World]) -> Skip | None:
        return unless(ctx.world.controller(CAIRO), "no major power controls Cairo")

    def happen(self, ctx: Context[World]) -> None:
        power = ctx.world.controller(CAIRO) or ctx.stop("no major power controls Cairo")
        ctx.emit(ChangeMoney(power, 5))


@event(title="Open British trade")
class OpenBritishTrade(Event):
    """In the next economic phase Britain must trade with a random power at peace with it."""

    def skip(self, ctx: Context[World]) -> Skip | None:
        return not_in_play(ctx, Power.GREAT_BRITAIN) or unless(
            self._at_peace(ctx.world), "there is no power at peace with Britain"
        )

    def happen(self, ctx: Context[World]) -> None:
        require(ctx, self.skip(ctx))
        power = ctx.pick(self._at_peace(ctx.world), "power at peace with Britain")
        ctx.renew(modifiers.TradeGuaranteed(power), until=NEXT_ECONOMIC_PHASE)

    def _at_peace(self, world: World) -> set[Power]:
        return {*world.powers()} - {Power.GREAT_BRITAIN, *world.enemies_of(Power.GREAT_BRITAIN)}


@event(title="American trade blockade")
class AmericanTradeBlockade(Event):
    """The enemies of France have no American trade in the next economic phase."""

    def happen(self, ctx: Context[World]) -> None:
        ctx.renew(modifiers.AmericanTradeClosed(), until=NEXT_ECONOMIC_PHASE)


@event
class ColonialTrade(Event):
    """British colonial trade swings by four d10, each up or down, in the next economic phase."""

    def skip(self, ctx: Context[World]) -> Skip | None:
        return not_in_play(ctx, Power.GREAT_BRITAIN)

    def happen(self, ctx: Context[World]) -> None:
        change = ctx.roll("4d±10", "Change in colonial trade")
        ctx.begin(modifiers.ColonialTradeChange(change), until=NEXT_ECONOMIC_PHASE)


@event
class LowOnHorsepower(Event):
    """A random power may not build cavalry in the next economic phase."""

    def happen(self, ctx: Context[World]) -> None:
        ctx.renew(modifiers.NoCavalry(random_power(ctx)), until=NEXT_ECONOMIC_PHASE)


@event
class GoodHarvest(Event):
    """A random power that has no good harvest yet gains 20%, rounded up, in its next taxes."""

    def happen(self, ctx: Context[World]) -> None:
        lucky = {it.power for it in ctx.in_force(modifiers.TaxChange) if it.percent > 0}
        power = ctx.pick({*ctx.world.powers()} - lucky, "power without a good harvest")
        ctx.begin(modifiers.TaxChange(power, percent=20), until=NEXT_ECONOMIC_PHASE)


@event
class BadHarvest(Event):
    """A random power loses 20% of its taxes, rounded up, in the next economic phase."""

    def happen(self, ctx: Context[World]) -> None:
        ctx.begin(modifiers.TaxChange(random_power(ctx), percent=-20), until=NEXT_ECONOMIC_PHASE)


@event
class Emancipation(Event):
    """A random power collects 5 more manpower in the next economic phase."""

    def happen(self, ctx: Context[World]) -> None:
        ctx.begin(modifiers.ManpowerChange(random_power(ctx), 5), until=NEXT_ECONOMIC_PHASE)


@event
class LowOnManpower(Event):
    """A random power collects 5 less manpower in the next economic phase."""

    def happen(self, ctx: Context[World]) -> None:
        ctx.begin(modifiers.ManpowerChange(random_power(ctx), -5), until=NEXT_ECONOMIC_PHASE)


@event
class TradeSurplus(Event):
    """A random power earns double from trade in the next economic phase."""

    def happen(self, ctx: Context[World]) -> None:
        _scale_next_economy(ctx, modifiers.TradeDoubled(random_power(ctx)))


@event
class Pirates(Event):
    """A random power earns half from trade in the next economic phase."""

    def happen(self, ctx: Context[World]) -> None:
        _scale_next_economy(ctx, modifiers.TradeHalved(random_power(ctx)))


@event
class CorruptGenerals(Event):
    """A random power pays double upkeep in the next economic phase."""

    def happen(self, ctx: Context[World]) -> None:
        _scale_next_economy(ctx, modifiers.UpkeepDoubled(random_power(ctx)))


@event
class Embezzlement(Event):
    """Nobles take 30% of a random power's money, rounded up."""

    def happen(self, ctx: Context[World]) -> None:
        power = random_power_with(ctx, lambda it: ctx.world.money(it) > 0, targets.MONEY)
        charge(ctx, power, (ctx.world.money(power) * 30 + 99) // 100)


@event
class WorldwideEmancipation(Event):
    """Every country collects 5 more manpower in the next economic phase."""

    def happen(self, ctx: Context[World]) -> None:
        ctx.begin(modifiers.ManpowerChange(None, 5), until=NEXT_ECONOMIC_PHASE)


@event
class ExtraHorses(Event):
    """Cavalry costs $2 less this turn."""

    def happen(self, ctx: Context[World]) -> None:
        until = NEXT_ECONOMIC_PHASE if ctx.option(LONG_EXTRA_HORSES) else THIS_TURN
        ctx.renew(modifiers.CheapCavalry(2), until=until)


def _scale_next_economy(ctx: Context[World], factor: Lasting) -> None:
    if factor in ctx.in_force(type(factor)) and not ctx.option(STACK):
        ctx.stop("that is in force already, and does not stack")
    ctx.begin(factor, until=NEXT_ECONOMIC_PHASE)
