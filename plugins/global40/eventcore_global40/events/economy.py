"""Money, prices, and the values of territories."""

from eventcore import Context, Event, Skip, event, say
from eventcore_global40.dates import this_turn
from eventcore_global40.effects import ChangeMoney, DamageFacility
from eventcore_global40.events.conditions import at_peace, not_held, require
from eventcore_global40.modifiers import ExtraIncome, InfantryPrice, TerritoryValue
from eventcore_global40.vocabulary import MOST_DAMAGE, Power
from eventcore_global40.world import World


@event(id="{power}-total-war", title="Total war ({power})")
class TotalWar(Event):
    """Everyone is called up: for one turn, infantry is 2 IPC instead of 3."""

    power: Power

    def happen(self, ctx: Context[World]) -> None:
        ctx.renew(InfantryPrice(self.power, 2), until=this_turn(self.power))


@event(id="{power}-war-production", title="War production ({power})")
class WarProduction(Event):
    """The factories work overtime, which adds 5 IPC to this turn's income."""

    power: Power

    def happen(self, ctx: Context[World]) -> None:
        ctx.begin(ExtraIncome(self.power, 5), until=this_turn(self.power))


@event(id="uk-{theatre}-war-production", title="War production (UK {theatre})")
class BritishProduction(Event):
    """The factories of one theatre work overtime, which adds 5 IPC to this turn's income there."""

    theatre: str
    capital: str

    def skip(self, ctx: Context[World]) -> Skip | None:
        # With one theatre there is one treasury, and the other capital may show on the map's edge.
        return None if _has_both(ctx.world) else not_held(ctx.world, Power.UK, self.capital)

    def happen(self, ctx: Context[World]) -> None:
        require(ctx, self.skip(ctx))
        treasury = Power.UK_PACIFIC if self.theatre == "Pacific" else Power.UK
        if not _has_both(ctx.world):
            treasury = ctx.world.controller(self.capital) or Power.UK
        ctx.begin(ExtraIncome(treasury, 5), until=this_turn(Power.UK))


def _has_both(world: World) -> bool:
    """Return True if the UK has both of its treasuries."""
    return set(Power.UK.treasuries).issubset(world.powers())


@event(id="ussr-supply-lines", title="Supply lines (USSR)")
class SupplyLines(Event):
    """Goods arrive this turn: 10 IPC from the Allies if at war with Germany, or else 5 by trade."""

    def happen(self, ctx: Context[World]) -> None:
        at_war = ctx.world.at_war(Power.USSR, Power.GERMANY)
        ctx.begin(ExtraIncome(Power.USSR, 10 if at_war else 5), until=this_turn(Power.USSR))


@event(id="{power}-{story}", title="{story} ({power})")
class Windfall(Event):
    """Shipments from {source}, worth {amount} IPC, can be spent this very turn."""

    power: Power
    story: str
    source: str
    amount: int

    def happen(self, ctx: Context[World]) -> None:
        ctx.emit(ChangeMoney(self.power, self.amount))


@event(id="usa-strikes", title="Strikes (USA)")
class Strikes(Event):
    """Walkouts cost a USA at war 3d6 IPC, or all that it has."""

    def skip(self, ctx: Context[World]) -> Skip | None:
        return at_peace(ctx.world, Power.USA)

    def happen(self, ctx: Context[World]) -> None:
        loss = min(ctx.roll("3d6", "IPC lost to strikes"), ctx.world.money(Power.USA))
        if loss <= 0:
            ctx.stop("USA has no money")
        ctx.emit(ChangeMoney(Power.USA, -loss))


@event(id="anzac-typhoon", title="Typhoon (ANZAC)")
class Typhoon(Event):
    """A storm takes half the money and hits the facilities of New South Wales and New Zealand."""

    def happen(self, ctx: Context[World]) -> None:
        if (loss := ctx.world.money(Power.ANZAC) // 2) > 0:
            ctx.emit(ChangeMoney(Power.ANZAC, -loss))
        else:
            ctx.note("ANZAC has too little money to lose any.")
        for territory in ("New South Wales", "New Zealand"):
            if lost := not_held(ctx.world, Power.ANZAC, territory):
                ctx.note(say("No damage there: {reason}.", reason=lost.reason))
                continue
            for facility in sorted(ctx.world.facilities(territory)):
                if ctx.world.damage(territory, facility) < MOST_DAMAGE[facility]:
                    ctx.emit(DamageFacility(Power.ANZAC, facility, territory, 1))
                else:
                    note = "The {facility} in {territory} can take no more damage."
                    ctx.note(say(note, facility=facility, territory=territory))


@event(id="{power}-{story}", title="{story} ({power})", once=True)
class NewValue(Event):
    """Industry grows for good, and lifts {territory} to {value} IPC. Once only."""

    power: Power
    story: str
    territory: str
    value: int

    def skip(self, ctx: Context[World]) -> Skip | None:
        return not_held(ctx.world, self.power, self.territory)

    def happen(self, ctx: Context[World]) -> None:
        ctx.renew(TerritoryValue(self.territory, self.value))
