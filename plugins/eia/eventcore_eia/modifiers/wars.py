"""The minor wars and American invasions that are running."""

import attrs

from eventcore import Context, Lasting, on
from eventcore_eia.actions import charge
from eventcore_eia.effects import ChangePoints, EndMinorWar, WithdrawAmericans
from eventcore_eia.signals import InvasionEnded, MinorWarEnded
from eventcore_eia.vocabulary import Power
from eventcore_eia.wording import against
from eventcore_eia.world import World


@attrs.frozen
class MinorWarRaging(Lasting):
    """A minor war, until `MinorWarEnded`. An expansion subclasses it to give the war rules."""

    war: str
    targets: tuple[Power, ...]

    def __str__(self) -> str:
        return f'The minor war "{self.war}" is being fought{against(self.targets)}.'

    @on(MinorWarEnded)
    def _hear_of_end(self, ctx: Context[World], news: MinorWarEnded) -> None:
        if news.war == self.war:
            self.finish(ctx)

    def finish(self, ctx: Context[World]) -> None:
        """End the war, whether it was decided, bought off or cancelled."""
        ctx.end(self)
        ctx.emit(EndMinorWar(self.war))


@attrs.frozen
class AmericansAshore(Lasting):
    """An American invasion, until `InvasionEnded`."""

    minor: str

    def __str__(self) -> str:
        return f"The Americans are fighting in {self.minor}."

    @on(InvasionEnded)
    def _withdraw(self, ctx: Context[World], news: InvasionEnded) -> None:
        if news.minor == self.minor:
            if news.capital_fell:
                humble_controller(ctx, self.minor)
            ctx.end(self)
            ctx.emit(WithdrawAmericans(self.minor))


def humble_controller(ctx: Context[World], minor: str | None) -> None:
    """Charge the controller of a minor country for an American success against it."""
    if minor and (power := ctx.world.controller(minor)):
        charge(ctx, power, 2)
        ctx.emit(ChangePoints(power, -3))
    else:
        ctx.note(f"No major power controls {minor or 'the pirates'}, so none pays for the defeat.")
