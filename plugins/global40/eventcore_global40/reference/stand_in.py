"""The host's part on the reference world: each power spends its money and collects its income."""

from collections.abc import Sequence

import attrs

from eventcore import Context, Step
from eventcore_global40 import queries
from eventcore_global40.powers import TURN_ORDER, Power
from eventcore_global40.reference.position import Position, TurnPlayed


@attrs.frozen
class PlayTurn(Step):
    """A player's turn, without moves.

    The money goes on nothing in particular. If it piled up, the events that take a share of a
    treasury would cost many times what they do in a real game.
    """

    player: Power

    def happen(self, ctx: Context[Position]) -> None:
        for power in self.player.treasuries:
            if power in ctx.world.treasuries:
                road = power is Power.CHINA and queries.allies_hold_burma_road(ctx.world)
                _settle(ctx, power.value, queries.income(ctx, power), road=road)


@attrs.frozen
class PlayExtraPowers(Step):
    """The turns of the powers that have a treasury and no phase, such as a variant's Canada."""

    def happen(self, ctx: Context[Position]) -> None:
        for name in sorted(ctx.world.treasuries.keys() - {*TURN_ORDER, Power.UK_PACIFIC}):
            _settle(ctx, name, queries.worth(ctx, ctx.world.territories(name)), road=False)


def steps(player: Power) -> Sequence[Step]:
    """What the stand-in does in a player's phase."""
    return [PlayTurn(player), *([PlayExtraPowers()] if player is TURN_ORDER[-1] else [])]


def _settle(ctx: Context[Position], name: str, income: int, *, road: bool) -> None:
    world = ctx.world
    usual = sum(map(world.printed_value, world.territories(name)))
    usual += queries.BURMA_ROAD_BONUS if road else 0
    ctx.emit(TurnPlayed(name, world.treasury(name), income, income - usual))
