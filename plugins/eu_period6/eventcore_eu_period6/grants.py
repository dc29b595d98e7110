"""Ways to put a modifier in force: for a turn, in a later phase, or while something holds."""

import attrs

from eventcore import Lasting, start_of, turns
from eventcore_eu_period6.history import EventOver
from eventcore_eu_period6.modifiers import CasusBelli
from eventcore_eu_period6.world import Ctx


def this_turn(ctx: Ctx, *values: Lasting) -> None:
    """Put modifiers in force until the end of the turn. A CB needs a holder that is in play."""
    for value in values:
        if not isinstance(value, CasusBelli) or ctx.world.exists(value.holder):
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


def keep_if(ctx: Ctx, due: bool, value: Lasting, event: str) -> None:
    """Have a modifier in force if it is `due`, and otherwise not. See `switch`."""
    present = value in ctx.in_force(type(value))
    switch(ctx, value if present else None, value if due else None, event)


@attrs.frozen
class Upcoming(Lasting):
    """A modifier that waits for its phase."""

    quiet = True
    value: Lasting

    def __str__(self) -> str:
        return f"Waiting for its phase: {self.value}"

    def expire(self, ctx: Ctx) -> None:
        this_turn(ctx, self.value)
