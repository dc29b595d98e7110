"""Revolt."""

import attrs

from eventcore import Context, Event, Step, event, listed, say
from eventcore_america_deck import atlas
from eventcore_america_deck.effects import (
    BuyAlliance,
    ChangeUnrest,
    Disgrace,
    LoseColony,
    OpenOrder,
)
from eventcore_america_deck.events.defence import award_trophies, defend
from eventcore_america_deck.events.orders import Closing
from eventcore_america_deck.queries import restless_colonies, revolt_bonus
from eventcore_america_deck.vocabulary import DECK, Office
from eventcore_america_deck.wording import added_up, buy, offer, unrest_in
from eventcore_america_deck.world import World


@event
class Revolt(Event):
    """All colonies with unrest rise together. The Colonial Secretary may buy alliances, and the
    Commander fights one battle for all of them.
    """

    def happen(self, ctx: Context[World]) -> None:
        rebels = restless_colonies(ctx.world)
        if not rebels:
            ctx.stop("no colony has unrest")
        parts = {unrest_in(region): unrest for region, unrest in rebels.items()}
        parts[say("revolt bonus")] = revolt_bonus(ctx, len(rebels))
        if extra := ctx.world.extra_rebels():
            parts[say("check for rebels")] = extra
        text = "A revolt breaks out in {rebels}, with {strength}."
        ctx.note(say(text, rebels=[*rebels], strength=added_up(parts)))
        strength = sum(parts.values())
        _buy_alliances(ctx, strength)
        ctx.then(Rebellion(tuple(rebels), strength))


def _buy_alliances(ctx: Context[World], rebels: int) -> None:
    world = ctx.world
    if not world.holder(Office.COLONIAL_SECRETARY):
        return ctx.note("Nobody is Colonial Secretary, so no alliance is bought.")
    prices = {it: world.alliance_price(it) for it in sorted(world.alliances_on_offer())}
    if not prices:
        return ctx.note("No local alliance is on offer.")
    funds = world.money()
    if funds < min(prices.values()):
        return ctx.note(
            say("With £{funds}, the Colonial Secretary can afford no alliance.", funds=funds)
        )
    while affordable := [alliance for alliance, price in prices.items() if price <= funds]:
        offers = [offer(it, world.piece_strength(it), prices[it]) for it in affordable]
        prompt = say(
            "The rebels have {rebels} and you have £{funds}. On offer: {offers}. Buy one?",
            rebels=rebels,
            funds=funds,
            offers=offers,
        )
        menu: dict[str, str | None] = {buy(it): it for it in affordable}
        bought = ctx.ask(Office.COLONIAL_SECRETARY, prompt, {**menu, "done": None})
        if bought is None:
            break
        ctx.emit(BuyAlliance(bought, prices[bought]))
        funds -= prices.pop(bought)


@attrs.frozen
class Rebellion(Step):
    """The battle of a Revolt, once any bought alliances are in the army."""

    regions: tuple[str, ...]
    strength: int

    def happen(self, ctx: Context[World]) -> None:
        if defend(ctx, listed(self.regions), self.strength):
            self._loyalists_win(ctx)
        else:
            self._rebels_win(ctx)

    def _loyalists_win(self, ctx: Context[World]) -> None:
        ctx.note("The loyalists win.")
        award_trophies(ctx, len(self.regions))
        for region in self.regions:
            for order in atlas.closed_orders(ctx.world, region):
                ctx.emit(OpenOrder(region, order))
            ctx.emit(ChangeUnrest(region, -1))
        ctx.put_back(DECK, "bottom half")

    def _rebels_win(self, ctx: Context[World]) -> None:
        ctx.note(
            "The rebels win. Each region's strength is half its unrest, rounded down, "
            "and at least 1."
        )
        for region in self.regions:
            ctx.emit(LoseColony(region, strength=max(ctx.world.unrest(region) // 2, 1)))
        Closing(ctx).close_all(self.regions)
        if secretary := ctx.world.holder(Office.COLONIAL_SECRETARY):
            ctx.emit(Disgrace(secretary))
        else:
            ctx.note("There is no Colonial Secretary to disgrace.")
