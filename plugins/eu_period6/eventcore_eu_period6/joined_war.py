"""The record of a war that a group joins: what it says, checked against the board."""

from itertools import product

import attrs

from eventcore import say
from eventcore_eu_period6.countries import at_war
from eventcore_eu_period6.signals import PeaceMade
from eventcore_eu_period6.under_way import CannotJoin, UnderWay
from eventcore_eu_period6.wars import Pair, War, cut_down
from eventcore_eu_period6.world import World


def war_as_it_stands(world: World, war: War, state: UnderWay) -> War:
    """Return a new war with the sides, fronts and players that it has by now."""
    friends = tuple(dict.fromkeys((*war.centre, *state.side)))
    named = (it for it in war.may_oppose if any(at_war(world, it, own) for own in war.centre))
    foes = tuple(dict.fromkeys(state.opponents or (it for it in named if it not in friends)))
    if both := {*friends} & {*foes}:
        raise CannotJoin(say("{country} cannot be on both sides of a war.", country=min(both)))
    fronts = [pair for pair in product(friends, foes) if at_war(world, *pair)]
    war = attrs.evolve(
        war,
        first_turn=state.since,
        friends=friends,
        foes=foes,
        fronts=_among(fronts, state.fronts) if state.fronts else tuple(fronts),
        players=tuple(state.players.items()),
    )
    return war.with_players(world)


def part_in(war: War, peace: PeaceMade) -> PeaceMade:
    """Return the part of an earlier peace that is between the two sides of a war."""
    pairs = [pair for pair in product(war.friends, war.foes) if peace.between(*pair)]
    if not pairs:
        text = (
            "The peace of {winners} with {losers} is not between "
            "the two sides. Name those who have left the war in side or opponents too."
        )
        raise CannotJoin(say(text, winners=peace.winners, losers=peace.losers))
    return cut_down(peace, {country for pair in pairs for country in pair})


def _among(fronts: list[Pair], named: tuple[Pair, ...]) -> tuple[Pair, ...]:
    for one, other in named:
        if (one, other) not in fronts and (other, one) not in fronts:
            raise CannotJoin(
                say("{one} and {other} are not at war on opposite sides.", one=one, other=other)
            )
    return tuple(pair for pair in fronts if pair in named or pair[::-1] in named)
