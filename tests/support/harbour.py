"""A small game that uses every part of the core, for the core's own tests."""

from collections.abc import Collection
from typing import Protocol

import attrs

import eventcore as ec

DOUBLE = ec.Option("double", False, "Windfalls pay twice.")
PLAYERS = ("Ada", "Bo", "Cy")


@attrs.frozen
class Pay(ec.Effect):
    player: str
    amount: int

    def __str__(self):
        return f"{self.player} gets {self.amount} coins."

    def gains(self):
        return [(self.player, "coins", self.amount)]

    def changed_answers(self):
        return [ec.Change("coins", self.player)]


class World(Protocol):
    def traders(self) -> Collection[str]:
        """Who is trading?"""

    def coins(self, player: str) -> int:
        """How many coins does {player} have?"""

    def apply(self, effect: Pay) -> None: ...


@attrs.define
class Harbour(ec.ReferenceWorld):
    purses: dict[str, int] = attrs.field(factory=lambda: dict.fromkeys(PLAYERS, 10))

    def traders(self):
        return list(self.purses)

    def coins(self, player):
        return self.purses[player]

    def apply(self, effect):
        self.purses[effect.player] += effect.amount


@attrs.frozen
class ShipArrived(ec.Signal):
    owner: str

    def __str__(self):
        return f"{self.owner}'s ship arrives."


@attrs.frozen
class Toll(ec.Lasting):
    amount: int = 1

    def __str__(self):
        return f"Each ship pays {self.amount}."

    @ec.on(ShipArrived)
    def collect(self, ctx, ship):
        ctx.emit(Pay(ship.owner, -self.amount))


@attrs.frozen
class Loan(ec.Lasting):
    player: str

    def __str__(self):
        return f"{self.player} has a loan."

    @ec.on("market")
    def interest(self, ctx):
        ctx.emit(Pay(self.player, -1))

    def expire(self, ctx):
        ctx.emit(Pay(self.player, -5))


@ec.event
class Windfall(ec.Event):
    """A random trader gains 1d6 coins."""

    def happen(self, ctx):
        trader = ctx.pick(ctx.world.traders(), "trader")
        ctx.emit(Pay(trader, ctx.roll("1d6") * (2 if ctx.option(DOUBLE) else 1)))


@ec.event
class Offer(ec.Event):
    """A random trader may borrow 5 coins for three turns."""

    def happen(self, ctx):
        trader = ctx.pick(ctx.world.traders(), "trader")
        if ctx.confirm(trader, "Take the loan?"):
            ctx.emit(Pay(trader, 5))
            ctx.begin(Loan(trader), until=ec.turns(3))


@ec.event
class Auction(ec.Event):
    """Sealed bids for a cargo worth 2d6."""

    def happen(self, ctx):
        limits = {it: range(max(ctx.world.coins(it), 0) + 1) for it in ctx.world.traders()}
        bids = ctx.ask_in_secret(limits, "Your bid?")
        winner = ctx.pick([it for it, bid in bids.items() if bid == max(bids.values())], "winner")
        ctx.emit(Pay(winner, ctx.roll("2d6") - bids[winner]))


@ec.event(once=True)
class Tolls(ec.Event):
    """Ships pay a toll until the next audit is over."""

    def happen(self, ctx):
        ctx.begin(Toll(), until=ec.end_of("audit"))


@ec.event
class BusyDay(ec.Event):
    """Roll twice."""

    def happen(self, ctx):
        ctx.then(ec.RollOn("news"), ec.RollOn("news"))


@ec.event
class Cargo(ec.Event):
    """The trader on the deck's back gains {coins}."""

    coins: int

    def happen(self, ctx):
        ctx.emit(Pay(ctx.top_back("cargo"), self.coins))


@ec.event
class Rats(ec.Event):
    """The card goes back into the bottom half."""

    def happen(self, ctx):
        ctx.put_back("cargo", "bottom half")


@ec.hookimpl
def eventcore_games():
    return ec.GameInfo(
        "harbour",
        title="Harbour",
        players=PLAYERS,
        options=[DOUBLE],
        world=World,
        reference_world=Harbour,
        measures=["coins"],
    )


@ec.hookimpl
def eventcore_phases():
    return [
        ec.Phase("dawn", [ec.RollOn("news")]),
        ec.Phase("market", [ec.DrawFrom("cargo")]),
        ec.Phase("audit", when=lambda turn: turn % 3 == 0),
        ec.Phase("dusk"),
    ]


@ec.hookimpl
def eventcore_tables():
    rows = {(1, 2): Windfall, 3: Offer, 4: Auction, 5: Tolls, 6: BusyDay, (7, 8): None}
    return [ec.Table("news", "1d8", rows)]


@ec.hookimpl
def eventcore_decks():
    def backs(world, cards):
        traders = sorted(world.traders())
        return [traders[index % len(traders)] for index in range(len(cards))]

    return [ec.Deck("cargo", {Cargo(1): 3, Cargo(2): 2, Rats: 2}, backs=backs)]
