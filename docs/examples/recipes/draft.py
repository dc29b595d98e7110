"""Each player keeps one card of a pack in secret and passes the rest, until the packs are empty."""

import attrs

import eventcore as ec


@attrs.frozen
class DealPacks(ec.Step):
    def happen(self, ctx: ec.Context[object]) -> None:
        deck = ctx.deck("crew")
        for player in ctx.players:
            deck.deal(deck.zone("pack", player), 3)
        ctx.then(Keep(), Keep(), Keep())


@attrs.frozen
class Keep(ec.Step):
    def happen(self, ctx: ec.Context[object]) -> None:
        deck, players = ctx.deck("crew"), ctx.players
        packs = {player: deck.zone("pack", player) for player in players}
        for player, card in ctx.ask_in_secret(packs, "Keep which card?").items():
            deck.give(card, to=player, from_zone=packs[player])
        deck.pass_on("pack", dict(zip(players, [*players[1:], players[0]], strict=True)))


@ec.hookimpl
def eventcore_games() -> ec.GameInfo:
    return ec.GameInfo("draft", players=["Ada", "Bo", "Cy"])


@ec.hookimpl
def eventcore_decks() -> ec.Deck:
    crew = ["Bosun", "Cook", "Diver", "Gunner", "Mate", "Pilot", "Rigger", "Surgeon", "Swab"]
    return ec.Deck(
        "crew", {ec.Text(it): 1 for it in crew}, zones=[ec.Zone("pack", per_player=True)]
    )


@ec.hookimpl
def eventcore_phases() -> ec.Phase:
    return ec.Phase("hiring", [DealPacks()], when=lambda turn: turn == 1)
