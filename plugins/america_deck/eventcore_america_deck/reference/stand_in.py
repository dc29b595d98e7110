"""An invented host, just enough to keep the cards busy in a long game.

It uses no chance, so every given or physical roll goes to the events.
"""

from collections.abc import Iterable
from itertools import cycle

import attrs

from eventcore import Context, Step, say
from eventcore_america_deck import atlas
from eventcore_america_deck.effects import OpenOrder
from eventcore_america_deck.events.invasion import break_ties
from eventcore_america_deck.reference import host_effects
from eventcore_america_deck.reference.position import Position
from eventcore_america_deck.vocabulary import Office

GRANT, MOST_FUNDS = 1, 8
TURNS_PER_COLONY, TURNS_PER_ACT, REGIONS_PER_ACT = 2, 3, 2


@attrs.frozen
class Recovery(Step):
    """The army refreshes, and each colony reopens one order, on which a collector is placed."""

    def happen(self, ctx: Context[Position]) -> None:
        world = ctx.world
        if any(it.exhausted or kind in world.alliances for kind, it in world.army.items()):
            ctx.emit(host_effects.RefreshArmy())
        for index, colony in enumerate(_colonies(world)):
            for order in atlas.closed_orders(world, colony)[-1:]:
                ctx.emit(OpenOrder(colony, order))
                for player in _in_rotation(world.players, ctx.turn + index)[:1]:
                    ctx.emit(host_effects.PlaceCollector(colony, order, player))


@attrs.frozen
class Colonization(Step):
    """While under half of the map is colonized, the strongest other region now and then falls.

    Taking the strongest keeps any region from growing out of every attacker's reach.
    """

    def happen(self, ctx: Context[Position]) -> None:
        world = ctx.world
        others = [it for it in sorted(world.map) if not world.is_colonized(it)]
        if ctx.turn % TURNS_PER_COLONY == 0 and 2 * len(others) > len(world.map):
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
        # Going by victory points passes over a Secretary who has just been disgraced.
        candidates = sorted(world.players, key=lambda it: (-world.players[it].victory_points, it))
        candidates.sort(key=lambda player: player in world.offices.values())
        vacant = [office for office in Office if office not in world.offices]
        ctx.emit(*map(host_effects.Appoint, vacant, cycle(candidates)))
        if world.alliances and world.treasury < MOST_FUNDS:
            ctx.emit(host_effects.GrantFunds(GRANT))
        if ctx.turn % TURNS_PER_ACT == 0 and (colonies := _colonies(world)):
            named = _in_rotation(colonies, ctx.turn // TURNS_PER_ACT)[:REGIONS_PER_ACT]
            ctx.emit(
                host_effects.PassAct(say("Act of Turn {turn}", turn=ctx.turn), tuple(sorted(named)))
            )


def _colonies(world: Position) -> list[str]:
    return [region for region in sorted(world.map) if world.is_colonized(region)]


def _in_rotation(names: Iterable[str], shift: int) -> list[str]:
    ring = sorted(names)
    start = shift % len(ring) if ring else 0
    return ring[start:] + ring[:start]
