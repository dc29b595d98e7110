"""The host's part on the reference world: each power spends its money and collects its income.

The money goes on nothing in particular. If it piled up, the events that take a share of a
treasury would cost many times what they do in a real game.
"""

import attrs

from eventcore import Context, Step
from eventcore_global40 import queries
from eventcore_global40.reference.incomes import Income, IncomesCollected
from eventcore_global40.reference.position import Position
from eventcore_global40.vocabulary import TURN_ORDER, Power


@attrs.frozen
class CollectIncomes(Step):
    """Everyone's turn at once. The stand-in moves nothing, so the rolls settle every income."""

    def happen(self, ctx: Context[Position]) -> None:
        world, incomes = ctx.world, []
        extra_powers = sorted(world.treasuries.keys() - {*Power})
        for name in [*world.powers(), *extra_powers]:
            held = world.territories_of(name)
            usual = sum(map(world.printed_value, held))
            if name == Power.CHINA and queries.allies_hold_burma_road(world):
                usual += queries.BURMA_ROAD_BONUS
            if name in extra_powers:
                amount = queries.worth(ctx, held)
            else:
                amount = queries.income(ctx, Power(name))
            incomes.append(Income(str(name), amount, amount - usual))
        if incomes:
            ctx.emit(IncomesCollected(tuple(incomes)))


@attrs.frozen
class CorrectIncome(Step):
    """Collect anew for a player if a caller has since edited the board or triggered an event."""

    player: Power

    def happen(self, ctx: Context[Position]) -> None:
        for power in self.player.treasuries:
            if power in ctx.world.treasuries:
                amount = queries.income(ctx, power)
                if amount != ctx.world.money(power):
                    ctx.emit(IncomesCollected((Income(power.value, amount),)))


def step(player: Power) -> Step:
    """What the stand-in does in a player's phase."""
    return CollectIncomes() if player is TURN_ORDER[0] else CorrectIncome(player)
