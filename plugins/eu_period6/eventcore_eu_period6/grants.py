"""Ways to put a modifier in force: for a turn, in a later phase, or while something holds."""

import attrs

from eventcore import Lasting, start_of, turns
from eventcore_eu_period6.bonds import tied
from eventcore_eu_period6.countries import in_game
from eventcore_eu_period6.history import EventOver
from eventcore_eu_period6.modifiers import CasusBelli
from eventcore_eu_period6.phases import ADMINISTRATION, EVENTS, MILITARY, MONARCHS
from eventcore_eu_period6.world import Ctx, Now


def this_turn(ctx: Ctx, *values: Lasting) -> None:
    """Put modifiers in force until the end of the turn.

    A CB needs a holder that is in play, and is never against the holder's own permanent vassal.
    """
    through_turn(ctx, ctx.turn, *values)


def through_turn(ctx: Ctx, last: int, *values: Lasting) -> None:
    """Like `this_turn`, but until the end of the turn `last`."""
    for value in values:
        if not isinstance(value, CasusBelli) or _can_hold(ctx, value):
            ctx.begin(value, until=turns(last - ctx.turn + 1))


def _can_hold(ctx: Ctx, right: CasusBelli) -> bool:
    targets = filter(None, (right.target, right.together_with))
    return in_game(ctx.world, right.holder) and not tied(ctx, right.holder, targets)


def diplomacy_is_ahead(now: Now, turn: int) -> bool:
    """Return True if it is that turn, and its diplomacy phase has not started."""
    return now.turn == turn and now.phase in (None, MONARCHS, EVENTS)


def administration_has_begun(now: Now) -> bool:
    """Return True if this turn's administration phase has started, and its troops may yet move."""
    return now.phase in (ADMINISTRATION, MILITARY)


def from_phase(ctx: Ctx, phase: str, value: Lasting) -> None:
    """Put a modifier in force from the next start of `phase` to the end of that turn."""
    ctx.begin(Upcoming(value), until=start_of(phase))


def withdraw(ctx: Ctx, value: Lasting) -> None:
    """End a modifier, unless its time is up or a ruling has ended it."""
    if value in ctx.in_force(type(value)):
        ctx.end(value)


def switch(ctx: Ctx, old: Lasting | None, new: Lasting | None, event: str) -> None:
    """Replace the modifier `old` with `new`, which lasts at most until `event` is over."""
    if old == new:
        return
    if old is not None:
        withdraw(ctx, old)
    if new is not None:
        ctx.begin(new, until=EventOver(event))


def keep_if(ctx: Ctx, due: bool, value: Lasting, event: str) -> None:
    """Keep a modifier in force while it is `due`, and at most until `event` is over."""
    present = value in ctx.in_force(type(value))
    switch(ctx, value if present else None, value if due else None, event)


@attrs.frozen
class Upcoming(Lasting):
    """A modifier that waits for its phase."""

    quiet = True
    value: Lasting

    def __str__(self) -> str:
        return self.say("Waiting for its phase: {value}")

    def expire(self, ctx: Ctx) -> None:
        this_turn(ctx, self.value)
