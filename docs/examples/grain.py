import attrs

import eventcore as ec

# --8<-- [start:rules]
from eventcore import say


@attrs.frozen
class Deliver(ec.Effect):
    power: str
    sacks: int

    def __str__(self) -> str:
        return self.say_n("A sack goes to {power}.", "{n} sacks go to {power}.", self.sacks)


@ec.event
class Harvest(ec.Event):
    """A random power gets 1d3 sacks of grain."""

    def happen(self, ctx: ec.Context[object]) -> None:
        power = ctx.pick(["Spain", "the Porte"], "power")
        ctx.note(say("The barns of {power} are open.", power=power))
        ctx.emit(Deliver(power, ctx.roll("1d3")))


# --8<-- [end:rules]
@ec.hookimpl
def eventcore_tables() -> ec.Table:
    return ec.Table("summer", "1d6", {(1, 6): Harvest})
