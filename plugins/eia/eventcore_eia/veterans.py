"""The veteran guards of rows 80-81, and the signals that keep track of them."""

from itertools import chain

import attrs

from eventcore import Context, InputError, Lasting, Signal, Situation, find_name, joined, on
from eventcore_eia.actions import is_on_the_map
from eventcore_eia.amounts import require_amount
from eventcore_eia.effects import ConvertTroops
from eventcore_eia.names import IMPERIAL_GUARD, NAPOLEON
from eventcore_eia.phases import LAND, REINFORCEMENT
from eventcore_eia.vocabulary import Troop
from eventcore_eia.wording import factors
from eventcore_eia.world import World


@attrs.frozen
class GuardsLost(Signal):
    """Veteran guards of a corps have been eliminated."""

    during = (LAND,)
    corps: str
    count: int

    def __str__(self) -> str:
        return self.say("{corps} has lost {guards}.", guards=factors(self.count, Troop.GUARD))

    def check(self, now: Situation[World]) -> None:
        _require_force(now, self.corps)
        require_amount(self.count, "The number of guards")


@attrs.frozen
class GuardsDetached(Signal):
    """Veteran guards have moved from their corps to the corps or garrison `to`."""

    during = (REINFORCEMENT, LAND)
    corps: str
    count: int
    to: str

    def __str__(self) -> str:
        guards = factors(self.count, Troop.GUARD)
        return self.say("{corps} has detached {guards} to {to}.", guards=guards)

    def check(self, now: Situation[World]) -> None:
        _require_force(now, self.corps)
        _require_force(now, self.to)
        require_amount(self.count, "The number of guards")
        if self.to == self.corps:
            raise InputError(self.say("{corps} cannot detach guards to itself."))


@attrs.frozen
class CommandChanged(Signal):
    """A corps has another leader, or none."""

    during = (REINFORCEMENT, LAND)
    corps: str
    leader: str | None

    def __str__(self) -> str:
        return self.say(
            "{corps} is now led by {leader}." if self.leader else "{corps} is now led by nobody."
        )

    def check(self, now: Situation[World]) -> None:
        _require_force(now, self.corps)
        if self.leader is not None:
            staffs = now.world.minor_leaders(), *map(now.world.leaders_of, now.world.powers())
            find_name(self.leader, sorted(chain(*staffs)), "leader in service", exact=True)


@attrs.frozen
class VeteranGuards(Lasting):
    """Factors that are guards only in this corps and under this leader."""

    during = (REINFORCEMENT, LAND)
    corps: str
    leader: str
    count: int

    def __str__(self) -> str:
        guards = self.say_n(
            "{corps} has {n} veteran guard under {leader}, in place of infantry.",
            "{corps} has {n} veteran guards under {leader}, in place of infantry.",
            self.count,
        )
        end = (
            "They revert to infantry if he leaves the corps, or if they are moved out of it, "
            "except to the Imperial Guard."
            if self.leader == NAPOLEON
            else "They revert to infantry if he leaves the corps, or if they are moved out of it."
        )
        return joined([guards, end, "Only infantry can replace their losses."], " ")

    @on(GuardsLost)
    def _count_losses(self, ctx: Context[World], news: GuardsLost) -> None:
        if news.corps == self.corps:
            self._shrink(ctx, news.count)

    @on(GuardsDetached)
    def _revert_detached(self, ctx: Context[World], news: GuardsDetached) -> None:
        if news.corps == self.corps:
            count = min(news.count, self.count)
            self._shrink(ctx, count)
            if (self.leader, news.to) != (NAPOLEON, IMPERIAL_GUARD):
                _revert(ctx, news.to, count)

    @on(CommandChanged)
    def _revert_without_leader(self, ctx: Context[World], news: CommandChanged) -> None:
        if news.corps == self.corps and news.leader != self.leader:
            ctx.end(self)
            _revert(ctx, self.corps, self.count)

    def _shrink(self, ctx: Context[World], count: int) -> None:
        if count < self.count:
            ctx.replace(self, attrs.evolve(self, count=self.count - count))
        else:
            ctx.end(self)


def _revert(ctx: Context[World], force: str, count: int) -> None:
    """Turn guards back into infantry. The host may not have reported their losses yet."""
    there = ctx.world.factors(force, Troop.GUARD) if is_on_the_map(ctx.world, force) else 0
    if there > 0:
        ctx.emit(ConvertTroops(force, Troop.GUARD, Troop.INFANTRY, min(count, there)))


def _require_force(now: Situation[World], force: str) -> None:
    # A corps that fell with its guards is no longer on the map.
    known = {it.corps for it in now.in_force(VeteranGuards)}
    if force not in known:
        known.update(*map(now.world.forces_of, now.world.powers()))
        find_name(force, sorted(known), "corps or garrison", exact=True)
