"""Events of troops and battles."""

from collections import Counter
from functools import partial

from eventcore import Context, Event, Skip, event, say
from eventcore_eia import modifiers, targets
from eventcore_eia.actions import (
    no_power_with,
    not_in_play,
    offer_conversion,
    random_possession,
    random_power_with,
    require,
    unless,
)
from eventcore_eia.dates import THIS_TURN, next_december_economic_phase
from eventcore_eia.effects import (
    ConvertTroops,
    CopyCounter,
    JoinImperialGuard,
    LoseTroops,
    RestoreFeudalCorps,
)
from eventcore_eia.names import IMPERIAL_GUARD, NAPOLEON
from eventcore_eia.signals import GuardsLost
from eventcore_eia.vocabulary import Power, Troop
from eventcore_eia.world import World


@event
class DeadlyArtillery(Event):
    """This turn every artillery roll does its greatest damage."""

    def happen(self, ctx: Context[World]) -> None:
        ctx.renew(modifiers.MaximumArtillery(), until=THIS_TURN)


@event
class GuerillasEnlist(Event):
    """Spain may turn up to 1d10 guerillas into militia."""

    def skip(self, ctx: Context[World]) -> Skip | None:
        return not_in_play(ctx, Power.SPAIN) or unless(
            any(self._bands(ctx.world).values()), "Spain has no guerilla to convert"
        )

    def happen(self, ctx: Context[World]) -> None:
        require(ctx, self.skip(ctx))
        offer_conversion(ctx, Power.SPAIN, self._bands(ctx.world), Troop.GUERILLA, Troop.MILITIA)

    def _bands(self, world: World) -> dict[str, int]:
        return {it: world.factors(it, Troop.GUERILLA) for it in world.forces_of(Power.SPAIN)}


@event
class FeudalFervour(Event):
    """This turn Turkish feudal troops have 0.1 more morale."""

    def skip(self, ctx: Context[World]) -> Skip | None:
        return not_in_play(ctx, Power.TURKEY)

    def happen(self, ctx: Context[World]) -> None:
        ctx.renew(modifiers.FeudalZeal(), until=THIS_TURN)


@event
class FeudalLevy(Event):
    """Turkey may bring one feudal corps to full strength, wherever it is."""

    def skip(self, ctx: Context[World]) -> Skip | None:
        return not_in_play(ctx, Power.TURKEY) or unless(
            ctx.world.depleted_feudal_corps(), "no feudal corps is depleted"
        )

    def happen(self, ctx: Context[World]) -> None:
        require(ctx, self.skip(ctx))
        depleted = ctx.world.depleted_feudal_corps()
        choices = {**{corps: corps for corps in sorted(depleted)}, "decline": None}
        if corps := ctx.ask(Power.TURKEY, "Which feudal corps returns to full strength?", choices):
            ctx.emit(RestoreFeudalCorps(corps))


@event
class SeasonedVeterans(Event):
    """This turn the winner of a field battle may turn up to 1d10 of its militia into infantry."""

    def happen(self, ctx: Context[World]) -> None:
        ctx.renew(modifiers.BattleHardening(), until=THIS_TURN)


@event
class Desertion(Event):
    """A random power that is at war loses 1d10 factors of its own choice."""

    def skip(self, ctx: Context[World]) -> Skip | None:
        return no_power_with(ctx, partial(_has_army_at_war, ctx.world), targets.ARMY_AT_WAR)

    def happen(self, ctx: Context[World]) -> None:
        power = random_power_with(ctx, partial(_has_army_at_war, ctx.world), targets.ARMY_AT_WAR)
        losses = self._choose(ctx, power, ctx.roll("1d10", "Deserters"))
        veterans = {it.corps for it in ctx.in_force(modifiers.VeteranGuards)}
        for (force, troop), count in losses.items():
            ctx.emit(LoseTroops(power, force, troop, count))
            if troop == Troop.GUARD and force in veterans:
                ctx.notify(GuardsLost(force, count))

    def _choose(self, ctx: Context[World], power: Power, count: int) -> Counter[tuple[str, Troop]]:
        choices = {
            say("{troop} of {force}", troop=troop, force=force): (force, troop)
            for force in sorted(ctx.world.forces_of(power))
            for troop in sorted(ctx.world.troops_in(force))
        }
        losses: Counter[tuple[str, Troop]] = Counter()
        while choices and losses.total() < count:
            prompt = say("Which factor deserts ({nth} of {n})?", nth=losses.total() + 1, n=count)
            label = ctx.ask(power, prompt, [*choices])
            losses[choices[label]] += 1
            if losses[choices[label]] >= ctx.world.factors(*choices[label]):
                del choices[label]
        return losses


@event
class BondsOfBattle(Event):
    """A random power's random corps may turn 1d4 infantry into guards, if it has a leader and
    lost factors in combat last turn.
    """

    def happen(self, ctx: Context[World]) -> None:
        power, corps = random_possession(ctx, ctx.world.corps_of, targets.CORPS)
        leader = ctx.world.commander(corps) or ctx.stop(say("{corps} has no leader", corps=corps))
        if not ctx.world.lost_factors_last_turn(corps):
            ctx.stop(say("{corps} lost no factors in combat last turn", corps=corps))
        if not (infantry := ctx.world.factors(corps, Troop.INFANTRY)):
            ctx.stop(say("{corps} has no infantry", corps=corps))
        most = min(ctx.roll("1d4", "Most guards"), infantry)
        prompt = say("How many infantry in {corps} become guards?", corps=corps)
        count = ctx.ask(power, prompt, range(most + 1))
        if count:
            ctx.emit(ConvertTroops(corps, Troop.INFANTRY, Troop.GUARD, count))
        if count and leader == NAPOLEON and corps != IMPERIAL_GUARD:
            count -= self._offer_imperial_guard(ctx, power, corps, count)
        if count:
            self._bind(ctx, corps, leader, count)

    def _offer_imperial_guard(self, ctx: Context[World], power: Power, corps: str, new: int) -> int:
        most = max(0, min(new, ctx.world.room_in_imperial_guard()))
        count = ctx.ask(power, "How many of them join the Imperial Guard?", range(most + 1))
        if count:
            ctx.emit(JoinImperialGuard(corps, count))
        return count

    def _bind(self, ctx: Context[World], corps: str, leader: str, count: int) -> None:
        for earlier in ctx.in_force(modifiers.VeteranGuards):
            if earlier.corps == corps:
                ctx.end(earlier)
                count += earlier.count
        ctx.begin(modifiers.VeteranGuards(corps, leader, count))


@event
class CultOfTheBayonet(Event):
    """Every chit but the escalated ones costs 1 political point, until they meet or December."""

    def happen(self, ctx: Context[World]) -> None:
        ctx.renew(modifiers.BayonetsOnly(), until=next_december_economic_phase(ctx))


@event
class MilitaryBreakthrough(Event):
    """A random power gains a second counter like one of its corps or fleets, picked at random."""

    def happen(self, ctx: Context[World]) -> None:
        def counters(power: Power) -> list[str]:
            return [*ctx.world.corps_of(power), *ctx.world.fleets_of(power)]

        ctx.emit(CopyCounter(*random_possession(ctx, counters, targets.COUNTER)))


def _has_army_at_war(world: World, power: Power) -> bool:
    at_war = world.enemies_of(power) or world.at_war_with_usa(power)
    return bool(at_war) and any(map(world.troops_in, world.forces_of(power)))
