"""A player who holds a shelter may play it to cancel a storm, before the storm happens."""

import eventcore as ec

STORM, SHELTER = ec.Text("Storm"), ec.Text("Shelter")


@ec.hookimpl
def eventcore_skip(ctx: ec.Context[object], event: ec.Event) -> ec.Skip | None:
    if event != STORM:
        return None
    deck = ctx.deck("gear")
    for player in ctx.players:
        shelters = [card for card in deck.hand(player) if card.event == SHELTER]
        if ctx.ask(player, "A storm is coming.", ["Pass", *shelters], default="Pass") != "Pass":
            deck.discard(SHELTER, from_hand=player)
            return ec.Skip(f"{player} plays a shelter")
    return None


def deal(ctx: ec.Context[object]) -> None:
    for player in ctx.players:
        ctx.deck("gear").deal(player, 2)


@ec.hookimpl
def eventcore_games() -> ec.GameInfo:
    return ec.GameInfo("reaction", players=["Ada", "Bo"])


@ec.hookimpl
def eventcore_decks() -> list[ec.Deck]:
    gear = ec.Deck("gear", {SHELTER: 2, ec.Text("Rope"): 4}, setup=deal)
    return [ec.Deck("weather", {STORM: 2, ec.Text("Sun"): 2}), gear]


@ec.hookimpl
def eventcore_phases() -> ec.Phase:
    return ec.Phase("weather", [ec.DrawFrom("weather")])
