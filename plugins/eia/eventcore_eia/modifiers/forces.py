"""Lasting values that affect battles, leaders and counters."""

import attrs

from eventcore import Context, Lasting, on
from eventcore_eia.actions import offer_conversion
from eventcore_eia.effects import ChangePoints, GainTroops, ReturnLeader
from eventcore_eia.phases import LAND, NAVAL, REINFORCEMENT
from eventcore_eia.signals import (
    BattleWon,
    ChitsChosen,
)
from eventcore_eia.vocabulary import Chit, Power, Troop
from eventcore_eia.world import World

_ESCALATED = {Chit.ESCALATED_ASSAULT, Chit.ESCALATED_COUNTER_ATTACK}


@attrs.frozen
class MaximumArtillery(Lasting):
    """Every artillery roll does its greatest damage."""

    during = (LAND,)

    def __str__(self) -> str:
        return "Every artillery roll does its greatest damage."


@attrs.frozen
class FeudalZeal(Lasting):
    """Turkish feudal troops have 0.1 more morale."""

    during = (LAND,)

    def __str__(self) -> str:
        return "Turkish feudal troops have 0.1 more morale."


@attrs.frozen
class Mutinous(Lasting):
    """A fleet may not move or intercept, unless it retreats or its port is occupied."""

    during = (NAVAL,)
    fleet: str

    def __str__(self) -> str:
        return self.say(
            "{fleet} may not move or intercept. "
            "It may still retreat after a naval battle, or leave a port that is occupied."
        )


@attrs.frozen
class Sick(Lasting):
    """A leader is off the map, and returns when this expires."""

    during = (REINFORCEMENT,)
    leader: str

    def __str__(self) -> str:
        return self.say("{leader} is sick. He stays off the map, and then returns.")

    def expire(self, ctx: Context[World]) -> None:
        if self.leader not in (*ctx.world.dead_leaders(), *ctx.world.exiled_leaders()):
            ctx.emit(ReturnLeader(self.leader))


@attrs.frozen
class InfantryDue(Lasting):
    """A power gains infantry when this value expires."""

    power: Power
    count: int

    def __str__(self) -> str:
        return self.say("{power} gets {count} infantry in the next reinforcement phase.")

    def expire(self, ctx: Context[World]) -> None:
        ctx.emit(GainTroops(self.power, Troop.INFANTRY, self.count))


@attrs.frozen
class BattleHardening(Lasting):
    """Each `BattleWon` lets the winner turn up to 1d10 of its militia there into infantry."""

    during = (LAND,)

    def __str__(self) -> str:
        return (
            "A major power that wins a field battle may turn up to 1d10 militia into infantry, "
            "if they took part in the battle."
        )

    @on(BattleWon)
    def _offer_conversion(self, ctx: Context[World], battle: BattleWon) -> None:
        militia = {
            force: min(count, ctx.world.factors(force, Troop.MILITIA))
            for force, count in battle.militia.items()
        }
        offer_conversion(ctx, battle.winner, militia, Troop.MILITIA, Troop.INFANTRY)


@attrs.frozen
class BayonetsOnly(Lasting):
    """Each chit but the two escalated ones costs 1 political point, until they meet in a battle."""

    during = (LAND,)

    def __str__(self) -> str:
        return (
            "Every chit except escalated assault and escalated counter-attack costs the power of "
            "the leader who chooses it 1 political point. This ends as soon as those two meet."
        )

    @on(ChitsChosen)
    def _charge_for_chits(self, ctx: Context[World], chits: ChitsChosen) -> None:
        for power, chit in (chits.attacker, chits.attack), (chits.defender, chits.defence):
            if power and chit not in _ESCALATED:
                ctx.emit(ChangePoints(power, -1))
        if {chits.attack, chits.defence} == _ESCALATED:
            ctx.end(self)
