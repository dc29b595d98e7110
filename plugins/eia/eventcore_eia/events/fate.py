"""The rows that lead to further rolls, or to none."""

from eventcore import Context, Event, RollOn, event
from eventcore_eia.world import World

EVENTS = "events"
DISASTERS = "disasters"
MINOR_WARS = "minor-wars"


@event
class Disaster(Event):
    """A roll on the disaster table follows."""

    def happen(self, ctx: Context[World]) -> None:
        ctx.roll_on(DISASTERS)


@event
class AllIsWell(Event):
    """The disaster does not come."""

    def happen(self, ctx: Context[World]) -> None:
        ctx.stop("there is no disaster")


@event(id="minor-war", title="Minor war")
class RandomMinorWar(Event):
    """A roll on the table of minor wars follows."""

    def happen(self, ctx: Context[World]) -> None:
        ctx.roll_on(MINOR_WARS)


@event
class TwistOfFate(Event):
    """Two more events are rolled, one after the other."""

    def happen(self, ctx: Context[World]) -> None:
        ctx.then(RollOn(EVENTS), RollOn(EVENTS))
