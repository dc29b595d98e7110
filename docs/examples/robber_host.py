"""A host of `robber.py`, for players of any names."""

from collections import defaultdict

import robber

import eventcore as ec


class Hands:
    def __init__(self) -> None:
        self.cards: dict[str, list[str]] = defaultdict(lambda: ["ore", "wool", "wool"])

    def hand(self, player: str) -> list[str]:
        return self.cards[player]

    def apply(self, effect: robber.Gain | robber.Steal) -> None:
        match effect:
            case robber.Gain(player, card):
                self.cards[player].append(card)
            case robber.Steal(thief, victim, card):
                self.cards[victim].remove(card)
                self.cards[thief].append(card)


if __name__ == "__main__":
    game = ec.load_game(plugins=[robber])
    session = ec.Session(game, world=Hands(), players=["Alice", "Bo", "Cy"])
    session.trigger("robber")
    session.answer(session.pending[0].id, "Bo", player="Alice")
    for player in session.players:
        print(f"{player} reads:", *(it.text for it in session.view(player).log), sep="\n  ")
