"""Events at court and in Rome, which mostly move political points."""

from eventcore import Context, Event, Skip, event, say, start_of
from eventcore_eia import modifiers
from eventcore_eia.actions import (
    charge,
    not_in_play,
    random_power,
    require,
    unless,
)
from eventcore_eia.dates import NEXT_ECONOMIC_PHASE, THIS_TURN
from eventcore_eia.effects import ChangePoints
from eventcore_eia.names import PAPACY
from eventcore_eia.phases import REINFORCEMENT
from eventcore_eia.vocabulary import Power
from eventcore_eia.world import World

_ACCEPT_OR_REFUSE = {"accept": True, "refuse": False}


@event
class RoyalMarriage(Event):
    """Two random powers each accept or refuse a marriage, in secret."""

    def skip(self, ctx: Context[World]) -> Skip | None:
        return unless(len(ctx.world.powers()) > 1, "a marriage takes two major powers")

    def happen(self, ctx: Context[World]) -> None:
        require(ctx, self.skip(ctx))
        one, other = couple = sorted(ctx.sample(ctx.world.powers(), 2, "major power"))
        ctx.note(
            "If both accept, each gains 1 political point, a random one pays $15, and the next war "
            "between them costs 1 point more. If only one accepts, it loses 2 points, and the "
            "other gains 1 and pays $5. If both refuse, each loses 1 point."
        )
        accepts = ctx.ask_in_secret(
            dict.fromkeys(couple, _ACCEPT_OR_REFUSE),
            say("Do you accept a royal marriage between {one} and {other}?", one=one, other=other),
        )
        if all(accepts.values()):
            ctx.note("Both accept.")
            ctx.emit(ChangePoints(one, 1), ChangePoints(other, 1))
            payer = ctx.pick(couple, "host of the wedding")
            ctx.begin(modifiers.PaymentDue(payer, 15), until=NEXT_ECONOMIC_PHASE)
            ctx.begin(modifiers.MarriageTie((one, other)))
        elif any(accepts.values()):
            jilted, refuser = (one, other) if accepts[one] else (other, one)
            ctx.note(
                say("{jilted} accepts, but {refuser} refuses.", jilted=jilted, refuser=refuser)
            )
            ctx.emit(ChangePoints(jilted, -2), ChangePoints(refuser, 1))
            ctx.begin(modifiers.PaymentDue(refuser, 5), until=NEXT_ECONOMIC_PHASE)
        else:
            ctx.note("Both refuse.")
            ctx.emit(ChangePoints(one, -1), ChangePoints(other, -1))


@event
class RoyalParty(Event):
    """A random power pays $15 in the next economic phase."""

    def happen(self, ctx: Context[World]) -> None:
        ctx.begin(modifiers.PaymentDue(random_power(ctx), 15), until=NEXT_ECONOMIC_PHASE)


@event
class GrandRoyalParty(Event):
    """A random power gains 1 political point, and pays $30 in the next economic phase."""

    def happen(self, ctx: Context[World]) -> None:
        power = random_power(ctx)
        ctx.emit(ChangePoints(power, 1))
        ctx.begin(modifiers.PaymentDue(power, 30), until=NEXT_ECONOMIC_PHASE)


@event(title="The monarch studies Voltaire")
class MonarchStudiesVoltaire(Event):
    """A random power gains 2 political points."""

    def happen(self, ctx: Context[World]) -> None:
        ctx.emit(ChangePoints(random_power(ctx), 2))


@event
class PoliticalBlunder(Event):
    """A random power loses 1 political point."""

    def happen(self, ctx: Context[World]) -> None:
        ctx.emit(ChangePoints(random_power(ctx), -1))


@event(title="Lady Hamilton")
class LadyHamilton(Event):
    """A scandal costs a random power $5 and 1 political point."""

    def happen(self, ctx: Context[World]) -> None:
        power = random_power(ctx)
        charge(ctx, power, 5)
        ctx.emit(ChangePoints(power, -1))


@event(title="The Pope condemns aggression")
class PopeCondemnsAggression(Event):
    """Going to war this turn costs any power but Turkey 2 more political points."""

    def happen(self, ctx: Context[World]) -> None:
        if ctx.in_force(modifiers.PapalBan):
            ctx.stop("the Pope has spoken already")
        ctx.begin(modifiers.PapalBan(), until=THIS_TURN)


@event(title="The Pope excommunicates Napoleon")
class PopeExcommunicatesNapoleon(Event):
    """Spain loses 2 political points as an ally of France, or gains 5 infantry as its enemy."""

    def skip(self, ctx: Context[World]) -> Skip | None:
        return not_in_play(ctx, Power.SPAIN) or unless(
            Power.FRANCE in ctx.world.allies_of(Power.SPAIN)
            or Power.FRANCE in ctx.world.enemies_of(Power.SPAIN),
            "Spain is neither an ally nor an enemy of France",
        )

    def happen(self, ctx: Context[World]) -> None:
        require(ctx, self.skip(ctx))
        if Power.FRANCE in ctx.world.allies_of(Power.SPAIN):
            ctx.emit(ChangePoints(Power.SPAIN, -2))
        else:
            ctx.begin(modifiers.InfantryDue(Power.SPAIN, 5), until=start_of(REINFORCEMENT))


@event(title="Napoleon excommunicates the Pope")
class NapoleonExcommunicatesPope(Event):
    """The power that controls the Papacy gains 2 political points."""

    def skip(self, ctx: Context[World]) -> Skip | None:
        return unless(ctx.world.controller(PAPACY), "no major power controls the Papacy")

    def happen(self, ctx: Context[World]) -> None:
        power = ctx.world.controller(PAPACY) or ctx.stop("no major power controls the Papacy")
        ctx.emit(ChangePoints(power, 2))
