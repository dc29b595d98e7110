"""The minor wars and American invasions that are running, and the signals that end them."""

import attrs

from eventcore import Context, Lasting, Signal, Situation, find_name, on, say
from eventcore_eia.actions import charge
from eventcore_eia.effects import ChangePoints, EndMinorWar, WithdrawAmericans
from eventcore_eia.phases import LAND, NAVAL, POLITICAL
from eventcore_eia.vocabulary import Power
from eventcore_eia.world import World


@attrs.frozen
class MinorWarEnded(Signal):
    """A running minor war is over by its own rules."""

    during = (POLITICAL, NAVAL, LAND)
    war: str

    def __str__(self) -> str:
        return self.say('The minor war "{war}" is decided.')

    def check(self, now: Situation[World]) -> None:
        running = [it.war for it in now.in_force(MinorWarRaging)]
        find_name(self.war, running, "running minor war", exact=True)


@attrs.frozen
class InvasionEnded(Signal):
    """The American invasion of a minor is over. Report it before the minor changes hands."""

    during = (NAVAL, LAND)
    minor: str
    capital_fell: bool

    def __str__(self) -> str:
        if self.capital_fell:
            return self.say("The Americans capture the capital of {minor}.")
        return self.say("The Americans fail to capture the capital of {minor}.")

    def check(self, now: Situation[World]) -> None:
        running = [it.minor for it in now.in_force(AmericansAshore)]
        find_name(self.minor, running, "invaded minor", exact=True)


@attrs.frozen
class MinorWarRaging(Lasting):
    """A minor war, until `MinorWarEnded`. An expansion subclasses it to give the war rules."""

    during = (POLITICAL, NAVAL, LAND)
    war: str
    targets: tuple[Power, ...]

    def __str__(self) -> str:
        if not self.targets:
            return self.say('The minor war "{war}" is being fought, by its own rules.')
        return self.say(
            'The minor war "{war}" is being fought against {targets}, by its own rules.'
        )

    @on(MinorWarEnded)
    def _finish_on_report(self, ctx: Context[World], news: MinorWarEnded) -> None:
        if news.war == self.war:
            self.finish(ctx)

    def finish(self, ctx: Context[World]) -> None:
        """End the war, whether it was decided, bought off or cancelled."""
        ctx.end(self)
        ctx.emit(EndMinorWar(self.war))


@attrs.frozen
class AmericansAshore(Lasting):
    """An American invasion, until `InvasionEnded`."""

    during = (NAVAL, LAND)
    minor: str

    def __str__(self) -> str:
        return self.say(
            "The Americans are fighting in {minor}. "
            "If they capture its capital, its controller loses $2 and 3 political points."
        )

    @on(InvasionEnded)
    def _withdraw(self, ctx: Context[World], news: InvasionEnded) -> None:
        if news.minor == self.minor:
            if news.capital_fell:
                charge_controller(ctx, self.minor)
            ctx.end(self)
            ctx.emit(WithdrawAmericans(self.minor))


def charge_controller(ctx: Context[World], minor: str | None) -> None:
    """Charge the controller of a minor country for an American success against it."""
    if minor and (power := ctx.world.controller(minor)):
        charge(ctx, power, 2)
        ctx.emit(ChangePoints(power, -3))
    else:
        loser = minor or "the pirates"
        ctx.note(say("No major power controls {loser}, so none pays for the defeat.", loser=loser))
