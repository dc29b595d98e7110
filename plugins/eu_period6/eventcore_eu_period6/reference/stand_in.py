"""An invented host, so that a game on the reference world has whole wars. None of it is a rule.

It picks and never rolls, so that dice which a user gives go to the events.
"""

from collections.abc import Sequence
from itertools import product
from typing import cast

import attrs

from eventcore import Step, say
from eventcore_eu_period6 import queries
from eventcore_eu_period6.actions import make_peace_on
from eventcore_eu_period6.bonds import tied
from eventcore_eu_period6.control import allies, settle_sides
from eventcore_eu_period6.countries import at_war, player
from eventcore_eu_period6.dates import FIRST_GAME_TURN, PERIOD_TURNS
from eventcore_eu_period6.declarations import Declare
from eventcore_eu_period6.modifiers import CasusBelli
from eventcore_eu_period6.names import FRIEDRICH, GD_TECHNOLOGY, PRUSSIA
from eventcore_eu_period6.reference import wording
from eventcore_eu_period6.reference.position import Position
from eventcore_eu_period6.reference.stand_in_effects import (
    AllowTechnology,
    CrushRevolt,
    EndTurn,
    LeaderArrives,
    Occupy,
)
from eventcore_eu_period6.running_war import RunningWar
from eventcore_eu_period6.signals import (
    CapitalCaptured,
    MonarchDied,
    PeaceMade,
    ProvinceCaptured,
    ProvinceEntered,
    RevoltEnded,
)
from eventcore_eu_period6.vocabulary import REBELS, SURRENDER, Cession, Power, Rebels, Status
from eventcore_eu_period6.wars import Pair
from eventcore_eu_period6.world import Ctx

FRIEDRICHS_TURN = 51 - FIRST_GAME_TURN + 1


def _board(ctx: Ctx) -> Position:
    return cast("Position", ctx.world)  # no translation


@attrs.frozen
class PassTheYears(Step):
    """Friedrich II is there from 1740 on, and in most turns one monarch dies."""

    def happen(self, ctx: Ctx) -> None:
        world = _board(ctx)
        # A world file, a ruling or an old save can leave one player with both sides of a war.
        for war in world.wars:
            if player(world, war.attacker) == player(world, war.target):
                settle_sides(ctx, war.attacker)
        if ctx.turn >= FRIEDRICHS_TURN and world.exists(PRUSSIA):
            if not world.leader_side(FRIEDRICH):
                ctx.emit(LeaderArrives(FRIEDRICH, PRUSSIA))
            if not world.technology_allowed(GD_TECHNOLOGY):
                ctx.emit(AllowTechnology(GD_TECHNOLOGY))
        if ctx.turn <= PERIOD_TURNS and (powers := world.powers()):
            dying = ctx.pick((*powers, "nobody"), wording.DEATH_OF_A_MONARCH)
            if isinstance(dying, Power):
                ctx.notify(MonarchDied(dying))


@attrs.frozen
class OfferCasusBelli(Step):
    """Ask about each CB in turn, those that a declaration has just given included."""

    asked: tuple[tuple[str, str], ...] = ()

    def happen(self, ctx: Ctx) -> None:
        world, asked = ctx.world, self.asked
        for right in ctx.in_force(CasusBelli) if ctx.turn <= PERIOD_TURNS else ():
            holder, target = right.holder, right.target
            if right.together_with and at_war(world, holder, target):
                target = right.together_with
            if (holder, target) in asked or at_war(world, holder, target):
                continue
            power = player(world, holder)
            if power is None or power not in world.powers():
                continue
            if not (usable := queries.if_usable(ctx, right)):
                continue
            if any(
                _is_own_side(ctx, holder, it) for it in (right.target, right.together_with) if it
            ):
                continue
            asked += ((holder, target),)
            if ctx.confirm(
                power,
                say(
                    "Does {holder} use its CB and declare war on {target}?",
                    holder=holder,
                    target=target,
                ),
            ):
                if right.once:
                    ctx.end(right)
                ctx.then(Declare(holder, target, right.ally_of, events=usable.events))
                ctx.then(OfferCasusBelli(asked))
                return


def _is_own_side(ctx: Ctx, country: str, target: str) -> bool:
    """Return True if the target is an ally, or a war would tie one player to both sides."""
    side = {target, *allies(ctx, target)}
    return country in side or bool(tied(ctx, country, sorted(side)))


@attrs.frozen
class CallAllies(Step):
    """A minor on a power's track calls that power, once, to a war that began this turn."""

    def happen(self, ctx: Ctx) -> None:
        board = _board(ctx)
        calls: dict[tuple[Power, str], list[str]] = {}
        for war in board.wars:
            if war.age or not war.call_allies:
                continue
            for minor, foe in ((war.attacker, war.target), (war.target, war.attacker)):
                power = board.controller(minor)
                if power and board.status(minor) != Status.NEUTRAL and _can_attack(ctx, power, foe):
                    calls.setdefault((power, minor), []).append(foe)
        for (power, minor), foes in calls.items():
            if ctx.confirm(power, say("{minor} calls for help. Join its war?", minor=minor)):
                ctx.then(*(Declare(power, foe, minor, call_allies=False) for foe in foes))


def _can_attack(ctx: Ctx, power: Power, foe: str) -> bool:
    world = ctx.world
    hostile = player(world, foe) != power and not at_war(world, power, foe)
    return (
        hostile and queries.may_declare_war(ctx, power, foe) and not _is_own_side(ctx, power, foe)
    )


@attrs.frozen
class Campaign(Step):
    """Half of the revolts are put down, and on two fronts in three one side advances."""

    def happen(self, ctx: Ctx) -> None:
        board = _board(ctx)
        revolts = {(it.province, it.rebels) for it in board.revolt_counters}
        camps = {(it.province, Rebels(it.side)) for it in board.units if it.side in REBELS}
        for province, rebels in sorted(revolts | camps):
            if ctx.pick(("defeat", "survival"), wording.fate(rebels, province)) == "defeat":
                ctx.emit(CrushRevolt(province, rebels))
                ctx.notify(RevoltEnded(province, rebels))
        for war in board.wars:
            if queries.is_fought(ctx, war.attacker, war.target):
                sides = (war.attacker, war.target)
                victor = ctx.pick((*sides, "neither"), wording.victor(*sides))
                if victor in sides:
                    ctx.then(Invade(victor, sides[victor == war.attacker]))


@attrs.frozen
class Invade(Step):
    """An army enters a random province of its enemy, and then besieges it."""

    country: str
    enemy: str

    def happen(self, ctx: Ctx) -> None:
        world = ctx.world
        if goals := [it for it in world.provinces_of(self.enemy) if world.holder(it) == self.enemy]:
            province = ctx.pick(goals, wording.goal(self.country))
            ctx.notify(ProvinceEntered(province, self.country))
            ctx.then(Besiege(province, self.country))


@attrs.frozen
class Besiege(Step):
    """A province falls, unless the army's coming has already changed who holds it."""

    province: str
    country: str

    def happen(self, ctx: Ctx) -> None:
        holder = ctx.world.holder(self.province)
        if holder and at_war(ctx.world, self.country, holder):
            ctx.emit(Occupy(self.province, self.country))
            capital = ctx.world.capital(holder) == self.province
            by = self.country
            ctx.notify(
                CapitalCaptured(holder, by) if capital else ProvinceCaptured(self.province, by)
            )


@attrs.frozen
class HoldTalks(Step):
    """Give each war a chance to end: first those of the events, then the fronts left over."""

    def happen(self, ctx: Ctx) -> None:
        covered: set[frozenset[str]] = set()
        for running in ctx.in_force(RunningWar):
            war = running.war
            covered.update(map(frozenset, war.fronts))
            if war.enemies and not running.ends_by_itself(ctx):
                _hold_talks(ctx, Talks(*war.sides, war.turn(ctx), war.fronts))
        for front in _board(ctx).wars:
            if frozenset((front.attacker, front.target)) not in covered:
                _hold_talks(ctx, Talks((front.attacker,), (front.target,), front.age + 1))


def _hold_talks(ctx: Ctx, talks: "Talks") -> None:
    if talks.turn >= 2 or ctx.turn >= PERIOD_TURNS:
        ctx.then(talks)


@attrs.frozen
class Talks(Step):
    """A war ends half the time in its second turn, always later, and with the period.

    `fronts` are the pairs that the talks are about. Without them, they are about every pair.
    """

    side: tuple[str, ...]
    other: tuple[str, ...]
    turn: int
    fronts: tuple[Pair, ...] = ()

    def happen(self, ctx: Ctx) -> None:
        # Earlier talks in this phase may have closed a front that two events share.
        pairs = self.fronts or product(self.side, self.other)
        fronts = [pair for pair in pairs if at_war(ctx.world, *pair)]
        last = ctx.turn >= PERIOD_TURNS
        if not fronts or (self.turn < 2 and not last):
            return
        active = {country for front in fronts for country in front}
        side, other = (tuple(it for it in some if it in active) for some in (self.side, self.other))
        one, two = side[0], other[0]
        if not last and self.turn == 2:
            what = wording.end_of_talks(one, two)
            if ctx.pick(("peace", "more war"), what) != "peace":
                return
        margins = wording.margins(one, two)
        margin = margins[ctx.pick(margins, wording.terms(one, two))]
        winners, losers = (side, other) if margin >= 0 else (other, side)
        peace = PeaceMade(winners, losers, abs(margin), enforced=abs(margin) == SURRENDER)
        if all(queries.would_accept(ctx, loser, peace) for loser in losers):
            cessions = _spoils(ctx, fronts, winners, losers, (peace.level + 1) // 2)
            make_peace_on(ctx, fronts, attrs.evolve(peace, cessions=cessions))
        elif last:
            make_peace_on(ctx, fronts, PeaceMade(winners, losers))
        else:
            ctx.note(say("{country} refuses a defeat, and the war goes on.", country=losers[0]))


def _spoils(
    ctx: Ctx, fronts: list[Pair], winners: Sequence[str], losers: Sequence[str], count: int
) -> tuple[Cession, ...]:
    """Return random provinces, other than capitals, each for a random enemy of its owner."""
    world = ctx.world
    takers = {
        loser: [it for it in winners if (it, loser) in fronts or (loser, it) in fronts]
        for loser in losers
    }
    owners = {
        province: loser
        for loser in losers
        if count and takers[loser]
        for province in world.provinces_of(loser)
        if province != world.capital(loser)
    }
    ceded = ctx.sample(owners, count, "province to cede") if owners else []
    return tuple(Cession(it, owners[it], _taker(ctx, it, takers[owners[it]])) for it in ceded)


def _taker(ctx: Ctx, province: str, takers: Sequence[str]) -> str:
    return (
        ctx.pick(takers, say("taker of {province}", province=province))
        if len(takers) > 1
        else takers[0]
    )


@attrs.frozen
class CloseTheTurn(Step):
    """Keep the board's own count of time, where there is anything to count."""

    def happen(self, ctx: Ctx) -> None:
        board = _board(ctx)
        countries = board.countries.values()
        if board.wars or any(it.controller and it.status is Status.NEUTRAL for it in countries):
            ctx.emit(EndTurn())
