"""A clock that fills by 1d3 in each turn, and sets off an event at each threshold."""

import attrs

import eventcore as ec

THRESHOLDS = {4: ec.Text("The wells run dry"), 8: ec.Text("The town is abandoned")}


@attrs.frozen
class Drought(ec.Lasting):
    filled: int = 0

    def __str__(self) -> str:
        return f"The drought stands at {self.filled} of 8."

    @ec.on("summer")
    def worsen(self, ctx: ec.Context[object]) -> None:
        filled = min(self.filled + ctx.roll("1d3", "Heat"), 8)
        ctx.then(*[event for at, event in THRESHOLDS.items() if self.filled < at <= filled])
        ctx.replace(self, Drought(filled))
        if filled == 8:
            ctx.end(Drought(filled))


@ec.event
class DrySpring(ec.Event):
    """A drought begins."""

    def happen(self, ctx: ec.Context[object]) -> None:
        ctx.renew(Drought())


@ec.hookimpl
def eventcore_phases() -> list[ec.Phase]:
    return [ec.Phase("spring", [DrySpring], when=lambda turn: turn == 1), ec.Phase("summer")]
