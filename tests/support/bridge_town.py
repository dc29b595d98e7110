"""The first release of a small game. `releases.py` makes later ones by editing this text."""

import attrs

import eventcore as ec

STAKE = ec.Option("stake", 2, "What a wager pays.", choices=range(1, 6))
FOG, CALM = ec.Text("Fog", id="fog"), ec.Text("Calm")


@attrs.frozen
class Pay(ec.Effect):
    coins: int  # of Pay

    def __str__(self):
        return f"The town gains {self.coins}."


@attrs.frozen
class Repaired(ec.Signal):
    crew: str  # of Repaired

    def __str__(self):
        return f"{self.crew} has repaired the bridge."


@attrs.frozen
class Toll(ec.Lasting):
    amount: int  # of Toll

    def __str__(self):
        return f"The toll is {self.amount}."

    def expire(self, ctx):
        ctx.emit(Pay(self.amount))


@attrs.frozen
class Closed(ec.Lasting):
    def __str__(self):
        return "The bridge is closed."


@attrs.frozen
class Settle(ec.Step):
    prize: int  # of Settle

    def happen(self, ctx):
        ctx.emit(Pay(self.prize))


@attrs.define
class Town(ec.ReferenceWorld):
    purse: int = 0

    def apply(self, effect):
        self.purse += effect.coins


@ec.event(once=True)
class Flood(ec.Event):
    """The bridge is closed until it is repaired."""

    def happen(self, ctx):
        ctx.begin(Closed(), until=Repaired)


@ec.event
class Tax(ec.Event):
    """A toll is due at the end of the night."""

    def happen(self, ctx):
        ctx.begin(Toll(4), until=ec.end_of("night"))


@ec.event
class Gift(ec.Event):
    """The town gains {size}."""

    size: int = 1  # of Gift

    def happen(self, ctx):
        ctx.emit(Pay(self.size))


@ec.event
class Wager(ec.Event):
    """Ada may take a die's worth of coins. Then the stake is paid."""

    def happen(self, ctx):
        ctx.then(Bet, Settle(ctx.option(STAKE)))


@ec.event
class Bet(ec.Event):
    """Ada sees a die and a card, and may take the coins."""

    def happen(self, ctx):
        coins, cards = ctx.roll("1d6"), ctx.deck("news").turn_up()
        if ctx.confirm("Ada", "Take the coins?"):
            ctx.emit(Pay(coins))
        ctx.note(f"Cards seen: {len(cards)}")


@ec.hookimpl
def eventcore_games():
    return ec.GameInfo("town", players=["Ada", "Bo"], options=[STAKE], reference_world=Town)


@ec.hookimpl
def eventcore_decks():
    news = {Flood: 1, Gift(1): 2, Gift(2): 1, FOG: 2, CALM: 1}
    return [ec.Deck("news", news, zones=[ec.Zone("stall")])]


@ec.hookimpl
def eventcore_tables():
    return [ec.Table("road", "1d6", {1: Tax, 2: Wager, (3, 6): None})]


@ec.hookimpl
def eventcore_phases():
    return [ec.Phase("day", [ec.RollOn("road")]), ec.Phase("night", [ec.DrawFrom("news")])]
