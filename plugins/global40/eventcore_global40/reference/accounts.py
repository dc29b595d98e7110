"""Incomes on the reference world, and how much of each is due to events."""

from collections.abc import Mapping

import attrs

from eventcore import Context, Situation, Step
from eventcore_global40.queries import burma_road_bonus, income_from_events
from eventcore_global40.reference.board import Board, land_of
from eventcore_global40.reference.host_effects import Income, IncomesCollected
from eventcore_global40.vocabulary import Power
from eventcore_global40.world import World


def income_of(now: Situation[World], board: Board, power: str) -> Income:
    """Return what a treasury collects now. Land that an event handed over counts as its doing."""
    land = land_of(board, power)
    amount, from_events = _collected(now, power, land)
    for territory, before in board.holders_before_events.items():
        if gained := (territory in land) - (before == power):
            from_events += gained * board.places[territory].value
    return Income(str(power), amount, from_events)


def _collected(now: Situation[World], power: str, land: Mapping[str, int]) -> tuple[int, int]:
    """Return a treasury's income, and the part of it that the values in force add."""
    added = income_from_events(now, power, land)
    return sum(land.values()) + burma_road_bonus(now.world, power) + added, added


@attrs.frozen
class CorrectIncome(Step):
    """Collect again for a player whose income has changed since the round began."""

    player: Power

    def happen(self, ctx: Context[World]) -> None:
        board = ctx.world
        assert isinstance(board, Board), "only the reference world has a stand-in"
        for power in self.player.treasuries:
            if power in board.treasuries:
                amount, _ = _collected(ctx, power, land_of(board, power))
                if amount != board.treasuries[power]:
                    ctx.emit(IncomesCollected((Income(power.value, amount),)))
