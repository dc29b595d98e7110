import attrs

import eventcore as ec


@attrs.frozen
class InPort(ec.Lasting):
    ship: str

    def __str__(self) -> str:
        return f"The {self.ship} cannot sail."


@ec.event
class Storm(ec.Event):
    """A random ship stays in port for 1d3 turns."""

    def happen(self, ctx: ec.Context[object]) -> None:
        ship = ctx.pick(["Albatross", "Petrel", "Tern"], "ship")
        ctx.begin(InPort(ship), until=ec.turns(ctx.roll("1d3")))


@ec.hookimpl
def eventcore_tables() -> ec.Table:
    return ec.Table("weather", "1d6", {(1, 2): Storm, (3, 6): None})
