"""The host holds the hands. A robber takes a card, and only two players learn which."""

from collections.abc import Collection
from typing import Protocol

import attrs

import eventcore as ec

GOODS = ("brick", "grain", "ore", "wood", "wool")


@attrs.frozen
class Gain(ec.Effect):
    player: str
    card: str

    def __str__(self) -> str:
        return f"{self.player} gains {self.card}."


@attrs.frozen
class Steal(ec.Effect):
    thief: str
    victim: str
    card: str

    def __str__(self) -> str:
        return f"{self.thief} takes {self.card} from {self.victim}."

    def gains(self) -> list[tuple[str, str, int]]:
        return [(self.thief, "loot", 1), (self.victim, "loot", -1)]


class World(Protocol):
    def hand(self, player: str) -> Collection[str]:
        """Which cards does {player} hold?"""

    def apply(self, effect: Gain | Steal) -> None: ...


@ec.event
class Harvest(ec.Event):
    """Everybody gains a card."""

    def happen(self, ctx: ec.Context[World]) -> None:
        for player in ctx.players:
            ctx.emit(Gain(player, ctx.pick(GOODS, "card", secret_to=player)), secret_to=player)


@ec.event
class Robber(ec.Event):
    """The player whose turn it is takes a random card from another."""

    def happen(self, ctx: ec.Context[World]) -> None:
        thief = ctx.players[(ctx.turn - 1) % len(ctx.players)]
        others = [it for it in ctx.players if it != thief and ctx.world.hand(it)]
        victim = ctx.ask(thief, "Whom do you rob?", others)
        card = ctx.pick(ctx.world.hand(victim), "card", secret_to=victim)
        ctx.emit(Steal(thief, victim, card), secret_to=[thief, victim])
        ctx.note(f"{thief} robs {victim}.")


@ec.hookimpl
def eventcore_games() -> ec.GameInfo:
    return ec.GameInfo("robber", world=World, measures=["loot"])


@ec.hookimpl
def eventcore_tables() -> ec.Table:
    return ec.Table("dice", "2d6", {(2, 6): Harvest, 7: Robber, (8, 12): Harvest})
