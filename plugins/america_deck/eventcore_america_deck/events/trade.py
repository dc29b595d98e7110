"""Dispute and Peace: the cards that close and open trade without a battle."""

from eventcore import Context, Event, event, say
from eventcore_america_deck import atlas
from eventcore_america_deck.effects import ChangeStrength, ChangeUnrest, OpenOrder
from eventcore_america_deck.events.backs import region_on_the_back
from eventcore_america_deck.events.orders import Closing
from eventcore_america_deck.vocabulary import Symbol
from eventcore_america_deck.world import World


@event
class Dispute(Event):
    """One order closes in the region on the deck's back, or else the closing cascades.

    A colony closes from the west, any other region from the east.
    """

    def happen(self, ctx: Context[World]) -> None:
        Closing(ctx).close_one(region_on_the_back(ctx))


@event
class Peace(Event):
    """Trade reopens between the region on the deck's back and its {symbol} neighbour. Each of
    the two loses 1 unrest if it is a colony, or else gains 1 strength.
    """

    symbol: Symbol

    def happen(self, ctx: Context[World]) -> None:
        region = region_on_the_back(ctx)
        neighbour = atlas.neighbour_at(ctx.world, region, self.symbol)
        if neighbour is None:
            ctx.note(say("{region} has no neighbour, so no border reopens.", region=region))
            return _prosper(ctx, region)
        text = "{region} makes peace with {neighbour}, across its {symbol} border."
        ctx.note(say(text, symbol=self.symbol, region=region, neighbour=neighbour))
        _reopen_border(ctx, region, neighbour)
        _prosper(ctx, region)
        _prosper(ctx, neighbour)


def _reopen_border(ctx: Context[World], one: str, other: str) -> None:
    reopened = [
        OpenOrder(region, order)
        for region, facing in ((one, other), (other, one))
        for order in atlas.closed_orders(ctx.world, region)
        if order in atlas.linked_orders(ctx.world, region, facing)
    ]
    if not reopened:
        ctx.note("No closed order is linked across that border.")
    ctx.emit(*reopened)


def _prosper(ctx: Context[World], region: str) -> None:
    if not ctx.world.is_colonized(region):
        ctx.emit(ChangeStrength(region, +1))
    elif ctx.world.unrest(region) > 0:
        ctx.emit(ChangeUnrest(region, -1))
    else:
        ctx.note(say("The colony {region} has no unrest to remove.", region=region))
