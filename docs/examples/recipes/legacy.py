"""A campaign of several games. A card that is torn up or unlocked stays so in the next game."""

import eventcore as ec

TREASURE = ec.Text("Treasure")


@ec.event
class OldMap(ec.Event):
    """Tear this card up, and add the treasure to the deck."""

    def happen(self, ctx: ec.Context[object]) -> None:
        ctx.deck("voyage").remove(self)
        ctx.deck("voyage").add(TREASURE)


@ec.hookimpl
def eventcore_decks() -> ec.Deck:
    return ec.Deck("voyage", {OldMap: 1, ec.Text("Calm"): 3, ec.Text("Storm"): 2, TREASURE: 0})


def pack_up(session: ec.Session[object]) -> list[str]:
    """The host calls this when a game is over, and stores the ids until the next."""
    with session.ruling("The game is over") as ruling:
        deck = ruling.deck("voyage")
        deck.shuffle_in()
        return sorted(card.event.id for card in deck.turn_up(deck.size))


def next_game(game: ec.Game[object], cards: list[str]) -> ec.Session[object]:
    """The next game has new dice, and may have other players and a new board."""
    session = ec.Session(game)
    with session.ruling("The deck is as the last game left it") as ruling:
        ruling.deck("voyage").remove(*game.decks["voyage"].cards)
        ruling.deck("voyage").add(*cards)
    return session
