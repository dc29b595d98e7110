"""Events of ships and fleets."""

import attrs

from eventcore import Context, Event, Step, event, say
from eventcore_eia import modifiers, targets
from eventcore_eia.actions import random_possession
from eventcore_eia.dates import THIS_TURN
from eventcore_eia.effects import ChangeMoney, GainShips, LoseShip, SurrenderToUsa
from eventcore_eia.vocabulary import Ship
from eventcore_eia.wording import ships
from eventcore_eia.world import World


@event(title="The USA sells ships")
class UsaSellsShips(Event):
    """Powers at peace with the USA bid in secret for 2 frigates, or after Phase I a heavy ship."""

    def happen(self, ctx: Context[World]) -> None:
        for power in sorted(filter(ctx.world.at_war_with_usa, ctx.world.powers())):
            if ctx.confirm(power, "Surrender to the USA, so that you may bid for its ships?"):
                ctx.emit(SurrenderToUsa(power))
        ctx.then(Auction(Ship.FRIGATE, 2) if ctx.world.in_first_era() else Auction(Ship.HEAVY, 1))


@attrs.frozen
class Auction(Step):
    """The sealed bids, once the surrenders have been made."""

    ship: Ship
    count: int

    def happen(self, ctx: Context[World]) -> None:
        purses = {
            power: range(max(ctx.world.money(power), 0) + 1)
            for power in ctx.world.powers()
            if not ctx.world.at_war_with_usa(power)
        }
        prompt = say("What do you bid for {ships}?", ships=ships(self.count, self.ship))
        bids = ctx.ask_in_secret(purses, prompt)
        best = max(bids.values(), default=0) or ctx.stop("nobody bids")
        leaders = [power for power, bid in bids.items() if bid == best]
        ctx.note(say("The highest bid is ${best}, from {bidders}.", best=best, bidders=leaders))
        winner = ctx.pick(leaders, "winner of the tie") if len(leaders) > 1 else leaders[0]
        ctx.emit(ChangeMoney(winner, -best), GainShips(winner, self.ship, self.count))


@event
class Shipwreck(Event):
    """A random power's random fleet loses a random ship."""

    def happen(self, ctx: Context[World]) -> None:
        power, fleet = random_possession(ctx, ctx.world.fleets_of, targets.FLEET)
        hulls = {
            say("{ship} {number}", ship=ship, number=number + 1): ship
            for ship in Ship
            for number in range(ctx.world.ships(fleet, ship))
        }
        lost = ctx.pick(hulls, say("ship in {fleet}", fleet=fleet))
        ctx.emit(LoseShip(power, fleet, hulls[lost]))


@event
class Mutiny(Event):
    """For the rest of the turn, a random power's random fleet moves only when it is forced to."""

    def happen(self, ctx: Context[World]) -> None:
        _, fleet = random_possession(ctx, ctx.world.fleets_of, targets.FLEET)
        ctx.renew(modifiers.Mutinous(fleet), until=THIS_TURN)
