"""An invented host, just enough to keep the cards busy in a long game.

It uses no chance, so every given or physical roll goes to the events.
"""

from collections.abc import Iterable
from itertools import cycle

import attrs

from eventcore import Context, Step, say
from eventcore_america_deck.effects import OpenOrder
from eventcore_america_deck.events.invasion import break_ties
from eventcore_america_deck.reference import host_effects
from eventcore_america_deck.reference.position import Position
from eventcore_america_deck.vocabulary import Office

GRANT, MOST_FUNDS = 1, 8
TURNS_PER_COLONY, TURNS_PER_ACT, REGIONS_PER_ACT = 2, 3, 2
_OFFICES = tuple(Office)


@attrs.frozen
class Recovery(Step):
    """The army refreshes, and each colony reopens one order, on which a collector is placed."""

    def happen(self, ctx: Context[Position]) -> None:
        world = ctx.world
        if any(it.exhausted or kind in world.alliances for kind, it in world.army.items()):
            ctx.emit(host_effects.RefreshArmy())
        for index, colony in enumerate(_colonies(world)):
            if closed := [it.name for it in world.map[colony].orders if not it.open]:
                ctx.emit(OpenOrder(colony, closed[-1]))
                for player in _in_rotation(world.players, ctx.turn + index)[:1]:
                    ctx.emit(host_effects.PlaceCollector(colony, closed[-1], player))


@attrs.frozen
class Colonization(Step):
    """While under half of the map is colonized, the strongest other region now and then falls.

    Taking the strongest keeps any region from growing out of every attacker's reach.
    """

    def happen(self, ctx: Context[Position]) -> None:
        if ctx.turn % TURNS_PER_COLONY:
            return
        world = ctx.world
        others = [name for name, region in world.map.items() if not region.colonized]
        if 2 * len(others) > len(world.map):
            region = max(_in_rotation(others, ctx.turn), key=world.strength)
            break_ties(ctx, region)
            ctx.emit(host_effects.Colonize(region))


@attrs.frozen
class Government(Step):
    """Vacant offices are filled, funds are granted, and now and then an Act is passed."""

    def happen(self, ctx: Context[Position]) -> None:
        world = ctx.world
        if world.forfeited:
            ctx.emit(host_effects.ReturnTrophies(world.forfeited))
        if vacant := [office for office in _OFFICES if office not in world.offices]:
            ctx.emit(*map(host_effects.Appoint, vacant, cycle(_candidates(world))))
        if world.alliances and world.treasury < MOST_FUNDS:
            ctx.emit(host_effects.GrantFunds(GRANT))
        if ctx.turn % TURNS_PER_ACT == 0 and (colonies := _colonies(world)):
            named = _in_rotation(colonies, ctx.turn // TURNS_PER_ACT)[:REGIONS_PER_ACT]
            ctx.emit(
                host_effects.PassAct(say("Act of Turn {turn}", turn=ctx.turn), tuple(sorted(named)))
            )


def _candidates(world: Position) -> list[str]:
    # Going by victory points passes over a Secretary who has just been disgraced.
    holders, scores = world.offices.values(), world.players
    return sorted(scores, key=lambda it: (it in holders, -scores[it].victory_points, it))


def _colonies(world: Position) -> list[str]:
    return sorted([name for name, region in world.map.items() if region.colonized])


def _in_rotation(names: Iterable[str], shift: int) -> list[str]:
    ring = sorted(names)
    start = shift % len(ring) if ring else 0
    return ring[start:] + ring[:start]
