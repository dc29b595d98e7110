"""A game for any players, with secret effects and a chat service's kinds of value."""

from datetime import date, datetime
from decimal import Decimal
from typing import Protocol
from uuid import UUID

import attrs

import eventcore as ec


@attrs.frozen
class Tip(ec.Effect):
    player: str
    amount: int

    def __str__(self):
        return f"{self.player} is slipped {self.amount} ducats."

    def gains(self):
        return [(self.player, "ducats", self.amount)]


@attrs.frozen
class Bill(ec.Effect):
    user: int
    order: UUID
    day: date
    time: datetime
    price: Decimal

    def __str__(self):
        return f"User {self.user} pays {self.price}."


@attrs.frozen
class Ordered(ec.Signal):
    bill: Bill

    def __str__(self):
        return f"User {self.bill.user} orders."


@attrs.frozen
class Tab(ec.Lasting):
    def __str__(self):
        return "The tab is open."

    @ec.on(Ordered)
    def charge(self, ctx, ordered):
        ctx.emit(ordered.bill)


class World(Protocol):
    def regular(self) -> int:
        """Which user comes most often?"""

    def apply(self, effect: Tip | Bill) -> None: ...


@attrs.define
class Tavern(ec.ReferenceWorld):
    tips: dict[str, int] = attrs.field(factory=dict)
    bills: list[Bill] = attrs.field(factory=list)

    def regular(self):
        return 2**63 - 1

    def apply(self, effect):
        if isinstance(effect, Tip):
            self.tips[effect.player] = self.tips.get(effect.player, 0) + effect.amount
        else:
            self.bills.append(effect)


@ec.event
class Bribe(ec.Event):
    """The first player slips the second 70 and 1d6 ducats."""

    def happen(self, ctx):
        two = ctx.players[:2]
        ctx.emit(Tip(two[1], 70 + ctx.roll("1d6", secret_to=two)), secret_to=two)


@ec.event
class Toast(ec.Event):
    """The last player chooses a user, and the tab opens."""

    def happen(self, ctx):
        user = ctx.world.regular()
        ctx.note(f"To {ctx.ask(ctx.players[-1], 'Whom?', [user - 1, user])}!")
        ctx.begin(Tab())


@ec.hookimpl
def eventcore_games():
    return ec.GameInfo("tavern", world=World, reference_world=Tavern, measures=["ducats"], turns=1)


@ec.hookimpl
def eventcore_phases():
    return ec.Phase("evening", [Bribe, Toast])
