"""What is in force over battles, leaders and counters."""

import attrs

from eventcore import Context, Lasting, on
from eventcore_eia.actions import is_on_the_map, offer_conversion
from eventcore_eia.effects import ChangePoints, ConvertTroops, GainTroops, ReturnLeader
from eventcore_eia.names import IMPERIAL_GUARD, NAPOLEON
from eventcore_eia.signals import (
    BattleWon,
    ChitsChosen,
    CommandChanged,
    GuardsDetached,
    GuardsLost,
)
from eventcore_eia.vocabulary import Chit, Power, Troop
from eventcore_eia.wording import counted
from eventcore_eia.world import World

_ESCALATED = {Chit.ESCALATED_ASSAULT, Chit.ESCALATED_COUNTER_ATTACK}


@attrs.frozen
class MaximumArtillery(Lasting):
    """Every artillery roll does its greatest damage."""

    def __str__(self) -> str:
        return "Every artillery roll does its greatest damage."


@attrs.frozen
class FeudalZeal(Lasting):
    """Turkish feudal troops have 0.1 more morale."""

    def __str__(self) -> str:
        return "Turkish feudal troops have 0.1 more morale."


@attrs.frozen
class Mutinous(Lasting):
    """A fleet may not move or intercept, unless it retreats or its port is occupied."""

    fleet: str

    def __str__(self) -> str:
        return f"{self.fleet} may not move or intercept unless it is forced to."


@attrs.frozen
class Sick(Lasting):
    """A leader is off the map, and returns when this expires."""

    leader: str

    def __str__(self) -> str:
        return f"{self.leader} is sick."

    def expire(self, ctx: Context[World]) -> None:
        ctx.emit(ReturnLeader(self.leader))


@attrs.frozen
class InfantryDue(Lasting):
    """Infantry that arrives when this expires."""

    power: Power
    count: int

    def __str__(self) -> str:
        return f"{self.power} awaits {self.count} infantry."

    def expire(self, ctx: Context[World]) -> None:
        ctx.emit(GainTroops(self.power, Troop.INFANTRY, self.count))


@attrs.frozen
class BattleHardening(Lasting):
    """Each `BattleWon` lets the winner turn up to 1d10 of its militia there into infantry."""

    def __str__(self) -> str:
        return "The winner of a field battle may turn up to 1d10 militia into infantry."

    @on(BattleWon)
    def _harden(self, ctx: Context[World], battle: BattleWon) -> None:
        militia = {
            force: min(count, ctx.world.factors(force, Troop.MILITIA))
            for force, count in battle.militia.items()
        }
        offer_conversion(ctx, battle.winner, militia, Troop.MILITIA, Troop.INFANTRY)


@attrs.frozen
class BayonetsOnly(Lasting):
    """Each chit but the escalated ones costs 1 political point, until those two meet."""

    def __str__(self) -> str:
        return "Every chit but the two escalated ones costs 1 political point."

    @on(ChitsChosen)
    def _judge(self, ctx: Context[World], chits: ChitsChosen) -> None:
        for power, chit in (chits.attacker, chits.attack), (chits.defender, chits.defence):
            if power and chit not in _ESCALATED:
                ctx.emit(ChangePoints(power, -1))
        if {chits.attack, chits.defence} == _ESCALATED:
            ctx.end(self)


@attrs.frozen
class VeteranGuards(Lasting):
    """Factors that are guards only in this corps and under this leader."""

    corps: str
    leader: str
    count: int

    def __str__(self) -> str:
        return f"{self.corps} has {counted(self.count, 'veteran guard')} under {self.leader}."

    @on(GuardsLost)
    def _fall(self, ctx: Context[World], news: GuardsLost) -> None:
        if news.corps == self.corps:
            self._shrink(ctx, news.count)

    @on(GuardsDetached)
    def _leave(self, ctx: Context[World], news: GuardsDetached) -> None:
        if news.corps == self.corps:
            count = min(news.count, self.count)
            self._shrink(ctx, count)
            if (self.leader, news.to) != (NAPOLEON, IMPERIAL_GUARD):
                _revert(ctx, news.to, count)

    @on(CommandChanged)
    def _lose_heart(self, ctx: Context[World], news: CommandChanged) -> None:
        if news.corps == self.corps and news.leader != self.leader:
            ctx.end(self)
            _revert(ctx, self.corps, self.count)

    def _shrink(self, ctx: Context[World], count: int) -> None:
        if count < self.count:
            ctx.replace(self, attrs.evolve(self, count=self.count - count))
        else:
            ctx.end(self)


def _revert(ctx: Context[World], force: str, count: int) -> None:
    """Turn guards back into infantry. The host may not have reported their losses yet."""
    there = ctx.world.factors(force, Troop.GUARD) if is_on_the_map(ctx.world, force) else 0
    if there > 0:
        ctx.emit(ConvertTroops(force, Troop.GUARD, Troop.INFANTRY, min(count, there)))
