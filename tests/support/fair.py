"""A small game for the browser pages: markup in every text, a secret, a fault and a rich board."""

from collections.abc import Collection, Mapping
from enum import StrEnum
from typing import NamedTuple, Protocol

import attrs

import eventcore as ec

MARKUP = '<img src=x onerror="alert(1)">'
TRADERS = ("Ada", "Bo", "Cy")
FEE = ec.Option("fee", 2, f"What a stall costs. {MARKUP}", choices=range(1, 6))
ROTTEN = ec.Option("rotten", False, "The roof falls in on a 12.")


class Ware(StrEnum):
    WOOL = "wool"
    WINE = "wine"


class Size(NamedTuple):
    width: int
    depth: float


@attrs.frozen
class Stall:
    owner: str
    wares: frozenset[Ware]
    size: Size | None = None
    helpers: tuple[str, ...] = ()


class World(Protocol):
    def coins(self, trader: str) -> int:
        """How many coins does {trader} have?"""

    def stalls(self) -> Collection[Stall]:
        """Which stalls are there?"""

    def prices(self) -> Mapping[Ware, int]:
        """What does each ware cost?"""

    def apply(self, effect): ...


@attrs.define
class Square(ec.ReferenceWorld):
    purses: dict[str, int] = attrs.Factory(lambda: dict.fromkeys(TRADERS, 10))

    def coins(self, trader):
        return self.purses[trader]

    def stalls(self):
        return []

    def prices(self):
        return {}

    def apply(self, effect):
        self.purses[effect.trader] -= effect.amount


@attrs.frozen
class Pay(ec.Effect):
    trader: str
    amount: int

    def __str__(self):
        return f"{self.trader} pays {self.amount}."

    def gains(self):
        return [(self.trader, "coins", -self.amount)]


@attrs.frozen
class Sale(ec.Signal):
    """A trader has sold something."""

    ware: Ware
    price: int

    def __str__(self):
        return f"Sold: {self.ware} for {self.price}."


@attrs.frozen
class Licence(ec.Lasting):
    holder: str

    def __str__(self):
        return f"{self.holder} has a licence."


@ec.event
class Rent(ec.Event):
    """A random trader pays the fee 1d4 times."""

    def happen(self, ctx):
        trader = ctx.pick(TRADERS, "trader")
        ctx.emit(Pay(trader, ctx.option(FEE) * ctx.roll("1d4", "Weeks")))


@ec.event
class Auction(ec.Event):
    """The highest sealed bid wins a licence. No bid is ever shown."""

    def happen(self, ctx):
        bids = ctx.ask_in_secret(dict.fromkeys(TRADERS, range(10**9)), "Your bid?")
        ctx.begin(Licence(max(bids, key=bids.get)), one_use=True)


@ec.event
class Gossip(ec.Event):
    """Ada hears something."""

    def happen(self, ctx):
        ctx.note("The wool is rotten.", secret_to="Ada")


@ec.event
class Census(ec.Event):
    """The stalls are counted."""

    def happen(self, ctx):
        for stall in ctx.world.stalls():
            ctx.note(f"{stall.owner} {sorted(map(str, stall.wares))} {stall.size} {stall.helpers}")
        ctx.note(f"Prices add up to {sum(ctx.world.prices().values())}.")


@ec.event(id="graffiti", title=f"Graffiti {MARKUP}")
class Graffiti(ec.Event):
    """Somebody writes <img src=x onerror="alert(1)"> on a wall."""

    def happen(self, ctx):
        ctx.begin(Licence(ctx.ask("Bo", f"Who? {MARKUP}", [MARKUP, "Bo"])))


@ec.event
class Collapse(ec.Event):
    """The rule has a fault."""

    def happen(self, ctx):
        raise ValueError("the roof fell in")


@ec.hookimpl
def eventcore_games():
    return ec.GameInfo(
        "fair",
        title=f"The fair {MARKUP}",
        players=TRADERS,
        referee_plays_rest=True,
        world=World,
        reference_world=Square,
        measures=["coins"],
        options=[FEE, ROTTEN],
    )


@ec.hookimpl
def eventcore_events():
    return [Auction, Gossip, Census, Graffiti, Collapse]


@ec.hookimpl
def eventcore_tables(game):
    worst = Collapse if game.option(ROTTEN) else None
    return ec.Table("market", "2d6", {(2, 6): Rent, (7, 11): None, 12: worst})
