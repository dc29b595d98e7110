"""Plays the host's part on the reference world. None of this comes from the game's rules."""

import attrs

from eventcore import Context, Step, say
from eventcore_eia import modifiers, signals
from eventcore_eia.dates import month
from eventcore_eia.queries.politics import war_cost
from eventcore_eia.reference.accounts import collect_income
from eventcore_eia.reference.host_effects import ChangeRelations, ConquerMinor, Recover
from eventcore_eia.reference.position import Position
from eventcore_eia.vocabulary import Power

_NEUTRALS_LEFT_ALONE = 6
_VICTORY_AND_DEFEAT = (5, -8)


@attrs.frozen
class KeepAccounts(Step):
    """Collect income and pay upkeep and debts. In December, close the year too."""

    def happen(self, ctx: Context[Position]) -> None:
        if not ctx.world.nations:
            return
        collect_income(ctx)
        if ctx.in_force(modifiers.PaymentDue):
            ctx.notify(signals.IncomeCollected())
        if month(ctx) == "December":
            ctx.then(CloseYear())


@attrs.frozen
class CloseYear(Step):
    """End the minor wars and invasions, and change the relations of two powers.

    It picks and never rolls, so that the rolls a user gives all go to events.
    """

    def happen(self, ctx: Context[Position]) -> None:
        for war in ctx.in_force(modifiers.MinorWarRaging):
            ctx.notify(signals.MinorWarEnded(war.war))
        for invasion in ctx.in_force(modifiers.AmericansAshore):
            what = invasion.say("end for the Americans in {minor}")
            outcome = ctx.pick(["victory", "defeat"], what)
            ctx.notify(signals.InvasionEnded(invasion.minor, capital_fell=outcome == "victory"))
        ctx.emit(Recover())
        if len(ctx.world.nations) > 1:
            one, other = ctx.sample(ctx.world.nations, 2, "power in the year's politics")
            _change_relations(ctx, one, other)
            if len(neutrals := ctx.world.neutral_minors()) > _NEUTRALS_LEFT_ALONE:
                minor = ctx.pick(neutrals, "neutral minor to conquer")
                if minor in ctx.world.left_alone:
                    ctx.stop(say("an event has made {minor} neutral", minor=minor))
                ctx.emit(ConquerMinor(one, minor))


def _change_relations(ctx: Context[Position], one: Power, other: Power) -> None:
    """Enemies make peace, strangers ally, and allies fall out."""
    if other in ctx.world.enemies_of(one):
        ctx.emit(ChangeRelations(one, other, "peace", _VICTORY_AND_DEFEAT))
    elif other in ctx.world.allies_of(one):
        ctx.emit(ChangeRelations(one, other, "war", (-war_cost(ctx, one, other), 0)))
        ctx.notify(signals.WarDeclared(one, other))
    else:
        ctx.emit(ChangeRelations(one, other, "alliance"))
