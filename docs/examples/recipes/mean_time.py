"""Events that each have a mean time to happen. A war halves that of a revolt."""

from fractions import Fraction

import attrs

import eventcore as ec

COMET, PLAGUE, REVOLT = ec.Text("Comet"), ec.Text("Plague"), ec.Text("Revolt")


@attrs.frozen
class AtWar(ec.Lasting):
    def __str__(self) -> str:
        return "The realm is at war."


@ec.event
class War(ec.Event):
    """The realm is at war for four turns."""

    def happen(self, ctx: ec.Context[object]) -> None:
        ctx.renew(AtWar(), until=ec.turns(4))


@attrs.frozen
class Fate(ec.Step):
    def happen(self, ctx: ec.Context[object]) -> None:
        mean_times = {COMET: 120, PLAGUE: 40, REVOLT: 6 if ctx.in_force(AtWar) else 12, War(): 8}
        for event, turns in mean_times.items():
            if ctx.happens(Fraction(1, turns), event.title):
                ctx.then(event)


@ec.hookimpl
def eventcore_phases() -> ec.Phase:
    return ec.Phase("fate", [Fate()])
