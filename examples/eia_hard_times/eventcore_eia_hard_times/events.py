"""The disasters. They emit only the game's own effects, so every host of it can play them."""

import attrs

from eventcore import Context, Event, Lasting, end_of, event, on
from eventcore_eia import Power, Ship, Troop, World
from eventcore_eia.effects import ChangeMoney, ChangePoints, LoseShip, LoseTroops
from eventcore_eia.modifiers import TaxChange


# --8<-- [start:effect]
@event
class BankRun(Event):
    """A random power loses half its money, rounded down."""

    def happen(self, ctx: Context[World]) -> None:
        power = ctx.pick(ctx.world.powers(), "power")
        loss = ctx.world.money(power) // 2 or ctx.stop(f"{power} has too little to lose")
        ctx.emit(ChangeMoney(power, -loss))
        # --8<-- [end:effect]


@event
class Mutiny(Event):
    """A random fleet with a heavy ship loses one, unless its owner pays $5."""

    def happen(self, ctx: Context[World]) -> None:
        world = ctx.world
        owners = {it: power for power in world.powers() for it in world.fleets_of(power)}
        manned = [it for it in owners if world.ships(it, Ship.HEAVY)]
        fleet = ctx.pick(manned, "fleet with a heavy ship")
        power = owners[fleet]
        if world.money(power) >= 5 and ctx.confirm(power, f"Pay $5 to the crews of {fleet}?"):
            ctx.emit(ChangeMoney(power, -5))
        else:
            ctx.emit(LoseShip(power, fleet, Ship.HEAVY))


@event
class CampFever(Event):
    """A random corps with infantry loses 1d3 factors of it."""

    def happen(self, ctx: Context[World]) -> None:
        world = ctx.world
        owners = {it: power for power in world.powers() for it in world.corps_of(power)}
        infantry = {corps: world.factors(corps, Troop.INFANTRY) for corps in owners}
        corps = ctx.pick([it for it in owners if infantry[it]], "corps with infantry")
        dead = min(ctx.roll("1d3", "Fever"), infantry[corps])
        ctx.emit(LoseTroops(owners[corps], corps, Troop.INFANTRY, dead))


@event
class ScandalAtCourt(Event):
    """A random power loses 1d2 political points."""

    def happen(self, ctx: Context[World]) -> None:
        power = ctx.pick(ctx.world.powers(), "power")
        ctx.emit(ChangePoints(power, -ctx.roll("1d2", "Disgrace")))


# --8<-- [start:modifier]
@event
class YearWithoutASummer(Event):
    """Every power loses 10% of its taxes in the next economic phase."""

    def happen(self, ctx: Context[World]) -> None:
        for power in sorted(ctx.world.powers()):
            ctx.begin(TaxChange(power, percent=-10), until=end_of("economic"))
            # --8<-- [end:modifier]


# --8<-- [start:lasting]
@attrs.frozen
class Loan(Lasting):
    saved_as = "hard-times-loan"
    power: Power
    payments_left: int

    def __str__(self) -> str:
        return f"{self.power} repays its loan at $7 a quarter, with {self.payments_left} to go."

    @on(end_of("economic"))
    def repay(self, ctx: Context[World]) -> None:
        if payment := min(7, ctx.world.money(self.power)):
            ctx.emit(ChangeMoney(self.power, -payment))
        if self.payments_left == 1:
            ctx.end(self)
        else:
            ctx.replace(self, Loan(self.power, self.payments_left - 1))


@event
class RuinousLoan(Event):
    """A random power gains $20, and pays $7 in each of the next four economic phases."""

    def happen(self, ctx: Context[World]) -> None:
        power = ctx.pick(ctx.world.powers(), "power")
        ctx.emit(ChangeMoney(power, 20))
        ctx.begin(Loan(power, payments_left=4))
        # --8<-- [end:lasting]


@event
class Earthquake(Event):
    """A random power loses up to $10. The most generous of those who send relief gain a point."""

    def happen(self, ctx: Context[World]) -> None:
        money = {power: ctx.world.money(power) for power in ctx.world.powers()}
        victim = ctx.pick(money, "power")
        if damage := min(10, money.pop(victim)):
            ctx.emit(ChangeMoney(victim, -damage))
        means = {power: range(min(5, purse) + 1) for power, purse in money.items()}
        pledges = ctx.ask_in_secret(means, f"How many dollars of relief do you send {victim}?")
        for donor, pledge in pledges.items():
            if pledge:
                ctx.emit(ChangeMoney(donor, -pledge), ChangeMoney(victim, pledge))
            if pledge and pledge == max(pledges.values()):
                ctx.emit(ChangePoints(donor, 1))
