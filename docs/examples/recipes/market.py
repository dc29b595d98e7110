"""Four cards lie face up in a row. The oldest is the cheapest, and the row slides after a sale."""

import attrs

import eventcore as ec


@attrs.frozen
class Debt(ec.Lasting):
    card: ec.DeckCard
    price: int

    def __str__(self) -> str:
        return f"Ada owes {self.price} for the {self.card}."

    def expire(self, ctx: ec.Context[object]) -> None:
        ctx.deck("wares").play(self.card, from_hand="Ada")


@attrs.frozen
class Buy(ec.Step):
    def happen(self, ctx: ec.Context[object]) -> None:
        deck = ctx.deck("wares")
        row = deck.zone("market")
        offers = {f"{card} for {price}": Debt(card, price) for price, card in enumerate(row, 1)}
        debt = ctx.ask("Ada", "Buy which card?", offers)
        deck.give(debt.card, to="Ada", from_zone=row)
        ctx.begin(debt, until=ec.turns(2))
        fill_the_row(ctx)


def fill_the_row(ctx: ec.Context[object]) -> None:
    deck = ctx.deck("wares")
    deck.deal(deck.zone("market"), 4 - len(deck.zone("market")))


@ec.hookimpl
def eventcore_games() -> ec.GameInfo:
    return ec.GameInfo("market", players=["Ada"])


@ec.hookimpl
def eventcore_decks() -> ec.Deck:
    wares = {ec.Text(it): 1 for it in ("Amber", "Furs", "Gold", "Salt", "Silk", "Tea", "Wine")}
    return ec.Deck("wares", wares, zones=[ec.Zone("market")], setup=fill_the_row)


@ec.hookimpl
def eventcore_phases() -> ec.Phase:
    return ec.Phase("trade", [Buy()])
