"""Ways to put a modifier in force: for a turn, in a later phase, or while something holds."""

import attrs

from eventcore import Lasting, start_of, turns
from eventcore_eu_period6.history import EventOver
from eventcore_eu_period6.world import Ctx


def this_turn(ctx: Ctx, *values: Lasting) -> None:
    """Put modifiers in force until the end of the turn, unless they are already."""
    for value in values:
        if value not in ctx.in_force(type(value)):
            ctx.begin(value, until=turns(1))


def from_phase(ctx: Ctx, phase: str, value: Lasting) -> None:
    """Put a modifier in force from the next start of `phase` to the end of that turn."""
    ctx.begin(Upcoming(value), until=start_of(phase))


def switch(ctx: Ctx, old: Lasting | None, new: Lasting | None, event: str) -> None:
    """Have `new` in force in place of `old`, at the longest until `event` is over."""
    if old == new:
        return
    if old is not None:
        ctx.end(old)
    if new is not None:
        ctx.begin(new, until=EventOver(event))


@attrs.frozen
class Upcoming(Lasting):
    """A modifier that waits for its phase."""

    value: Lasting

    def __str__(self) -> str:
        return f"Waiting for its phase: {self.value}"

    def expire(self, ctx: Ctx) -> None:
        this_turn(ctx, self.value)
