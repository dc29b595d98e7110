import eventcore as ec
from eventcore_eia import World
from eventcore_eia.effects import ChangeMoney


@ec.event(id="treasures-of-cairo", title="Treasures of Cairo")
class RicherCairo(ec.Event):
    """The power that controls Cairo gains 2d6 dollars."""

    def happen(self, ctx: ec.Context[World]) -> None:
        power = ctx.world.controller("Cairo") or ctx.stop("no power controls Cairo")
        ctx.emit(ChangeMoney(power, ctx.roll("2d6")))


@ec.hookimpl
def eventcore_games() -> ec.ExpansionInfo:
    return ec.ExpansionInfo("rich_cairo", expands="eia")


@ec.hookimpl
def eventcore_events() -> list[type[ec.Event]]:
    return [RicherCairo]
