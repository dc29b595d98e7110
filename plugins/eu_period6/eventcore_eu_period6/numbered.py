"""The base of the 18 events: each is either started, or taken up as a group has played it."""

from typing import ClassVar

from eventcore import Event, say
from eventcore_eu_period6 import history
from eventcore_eu_period6.control import SettleTheBoard
from eventcore_eu_period6.grants import administration_has_begun
from eventcore_eu_period6.under_way import CannotJoin, UnderWay
from eventcore_eu_period6.world import Ctx


class NumberedEvent(Event):
    """An event of period VI. A subclass writes `start`, and `resume` if it has standing rules."""

    __slots__ = ()
    number: ClassVar[str]
    """Its number, such as "8:VI"."""

    def happen(self, ctx: Ctx) -> None:
        state = None
        for told in ctx.in_force(UnderWay):
            if told.number == self.number:
                ctx.end(state := told)
        if any(it.event == self.number for it in ctx.in_force(history.Running)):
            if state:
                raise CannotJoin(
                    say("Event {number} is running in this session already.", number=self.number)
                )
            ctx.stop("the event is running already")
        if state is None and self.is_on_the_board(ctx):
            state = UnderWay(self.number, ctx.turn)
        if state is None:
            return self.start(ctx)
        state.check(ctx)
        ctx.note(str(state))
        history.keep(ctx, history.Played(self.number, state.since, running=True))
        self.resume(ctx, state)
        for running in ctx.in_force(history.Running):
            if running.event == self.number and administration_has_begun(ctx):
                running.catch_up(ctx)
        if not ctx.in_force(UnderWay):  # The group has joined its last event.
            ctx.then(SettleTheBoard())
        return None

    def start(self, ctx: Ctx) -> None:
        """Make the opening moves, and put the standing rules in force."""
        raise NotImplementedError

    def resume(self, ctx: Ctx, state: UnderWay) -> None:
        """Put the standing rules in force, and leave the board as it is."""

    def is_on_the_board(self, ctx: Ctx) -> bool:
        """Return True if the board shows beyond doubt that the opening moves have been made."""
        return False
