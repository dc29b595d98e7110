"""England's revolt table, from the later fan edition."""

import attrs

from eventcore import Step
from eventcore_eu_period6.effects import PlaceRevolt
from eventcore_eu_period6.vocabulary import Power, Rebels
from eventcore_eu_period6.world import Ctx, World

CENTRAL_ENGLAND = "central England"
"""For a total below 0."""
REGIONS = {
    total: region
    for region, totals in {
        "the rest of England": (0, 6),
        "outer Ireland": (1, 5, 13),
        "the Highlands": (2,),
        "the Lowlands": (3,),
        "inner Ireland": (4, 7),
        "Scotland": (8,),
        "an English COL or TP": (9,),
        "an English province on the continent": (10,),
        "an English COL or TP outside America": (11,),
        "an English COL or TP in North America or the Antilles": (12,),
    }.items()
    for total in totals
}
DIE = range(1, 11)


@attrs.frozen
class RollEnglishRevolt(Step):
    """One revolt- in a random place of the region that d10 plus English stability gives."""

    rebels: Rebels
    controller: Power | None = None

    def happen(self, ctx: Ctx) -> None:
        world = ctx.world
        if Power.ENG not in world.powers():
            ctx.stop("ENG is not in play")
        stability = world.stability(Power.ENG)
        places = _places(world, ctx.roll("1d10", "England's revolt table") + stability)
        if not places:
            empty = [die for die in DIE if not _places(world, die + stability)]
            if len(empty) == len(DIE):
                ctx.stop("the revolt table names no place that ENG has")
            die = ctx.roll("1d10", "England's revolt table, again", avoid=empty)
            places = _places(world, die + stability)
        place = ctx.pick(places, "place for the revolt")
        ctx.emit(PlaceRevolt(place, "-", self.rebels, self.controller))


def _places(world: World, total: int) -> list[str]:
    return [*world.revolt_places(world.revolt_region(total) or REGIONS.get(total, CENTRAL_ENGLAND))]
