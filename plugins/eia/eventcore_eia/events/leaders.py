"""Events that bring, promote and remove leaders."""

from eventcore import Context, Event, Skip, event, say, turns
from eventcore_eia import modifiers, targets
from eventcore_eia.actions import (
    random_possession,
    random_power,
    unless,
)
from eventcore_eia.effects import (
    AddLeader,
    ExileLeader,
    KillLeader,
    PromoteLeader,
    ReturnLeader,
    WithdrawLeader,
)
from eventcore_eia.options import RETARGET
from eventcore_eia.signals import CommandChanged
from eventcore_eia.vocabulary import Rank, Ratings
from eventcore_eia.world import World

_BEST = Ratings(5, 5, 6, Rank.A)
_THE_MINORS = "the minor countries"


@event
class BackFromTheDead(Event):
    """A random leader who was killed in a battle or a disaster returns."""

    def skip(self, ctx: Context[World]) -> Skip | None:
        return unless(ctx.world.dead_leaders(), "there is no dead leader")

    def happen(self, ctx: Context[World]) -> None:
        ctx.emit(ReturnLeader(ctx.pick(ctx.world.dead_leaders(), "dead leader")))


@event(title="Bad weather at Elba")
class BadWeatherAtElba(Event):
    """A random leader returns from exile for free."""

    def skip(self, ctx: Context[World]) -> Skip | None:
        return unless(ctx.world.exiled_leaders(), "there is no exiled leader")

    def happen(self, ctx: Context[World]) -> None:
        ctx.emit(ReturnLeader(ctx.pick(ctx.world.exiled_leaders(), "exiled leader")))


@event
class SuddenSickness(Event):
    """A random power's random leader leaves the map for 1d6 turns."""

    def happen(self, ctx: Context[World]) -> None:
        leader = _pick_leader_to_remove(ctx)
        ctx.emit(WithdrawLeader(leader))
        ctx.begin(modifiers.Sick(leader), until=turns(ctx.roll("1d6", "Turns")))


@event
class EarlyPension(Event):
    """A random power's random leader goes into exile."""

    def happen(self, ctx: Context[World]) -> None:
        ctx.emit(ExileLeader(_pick_leader_to_remove(ctx)))


@event
class Assassination(Event):
    """A random power's random leader is killed."""

    def happen(self, ctx: Context[World]) -> None:
        ctx.emit(KillLeader(_pick_leader_to_remove(ctx)))


@event
class TalentedGeneral(Event):
    """A random power gains a leader with ratings of 1d3 each, which sixes can raise to 556A."""

    def happen(self, ctx: Context[World]) -> None:
        power = random_power(ctx)
        strategic = _roll_rating(ctx, "Strategic rating, halved", _BEST.strategic)
        tactical = _roll_rating(ctx, "Tactical rating, halved", _BEST.tactical)
        maximum = _roll_rating(ctx, "Tactical maximum, halved", _BEST.tactical_maximum)
        upgrades = max(strategic - 3, 0) + max(tactical - 3, 0) + max(maximum - 3, 0)
        cavalry = ctx.roll("1d6", "A cavalry leader on 6") == 6
        ctx.emit(AddLeader(power, strategic, tactical, maximum, Rank.D.promoted(upgrades), cavalry))


@event
class Promotion(Event):
    """A random leader of a random power, or of the minors, gains a rank and 1 in each rating."""

    def happen(self, ctx: Context[World]) -> None:
        world = ctx.world
        staffs = {str(power): world.leaders_of(power) for power in world.powers()}
        staffs[_THE_MINORS] = world.minor_leaders()
        owners = [it for it in staffs if staffs[it]] if ctx.option(RETARGET) else [*staffs]
        owner = ctx.pick(owners, "owner of a leader")
        leader = ctx.pick(staffs[owner], say("leader of {owner}", owner=owner))
        old = world.ratings(leader)
        new = Ratings(
            old.strategic + (old.strategic < _BEST.strategic),
            old.tactical + (old.tactical < _BEST.tactical),
            old.tactical_maximum + (old.tactical_maximum < _BEST.tactical_maximum),
            old.rank.promoted(),
        )
        ctx.emit(PromoteLeader(leader, new, becomes_royal=old.rank == Rank.A))


def _roll_rating(ctx: Context[World], why: str, best: int) -> int:
    """A d3, rolled as half a d6. After a 6, each further 6 adds a point."""
    die = ctx.roll("1d6", why)
    rating = (die + 1) // 2
    while die == 6 and rating < best:
        die = ctx.roll("1d6", "An upgrade on 6")
        rating += die == 6
    return rating


def _pick_leader_to_remove(ctx: Context[World]) -> str:
    """Pick a leader to remove, and tell any veteran guards of his that he is gone."""
    _, leader = random_possession(ctx, ctx.world.leaders_of, targets.LEADER)
    for guards in ctx.in_force(modifiers.VeteranGuards):
        if guards.leader == leader:
            ctx.notify(CommandChanged(guards.corps, None))
    return leader
