"""Events 6, 7, 8, 16 and 17: England's laws and treaties."""

from eventcore import Event, Skip, event
from eventcore_eu_period6 import history
from eventcore_eu_period6.actions import offer_white_peace, remove_country
from eventcore_eu_period6.control import ChooseSide
from eventcore_eu_period6.countries import at_war
from eventcore_eu_period6.effects import Annex, MakeNational, RestoreCountry, SetStatus
from eventcore_eu_period6.grants import from_phase
from eventcore_eu_period6.modifiers import (
    AnswersCalls,
    DiplomacyBonus,
    NoForcedConversion,
    NoReignCrisis,
    PermanentVassal,
    ServesOverseas,
    TradeAccess,
)
from eventcore_eu_period6.names import HANNOVER, PORTUGAL, SCOTLAND
from eventcore_eu_period6.options import HANOVER_NEEDS_MARKS_ONLY, UNION_AFTER_JACOBITES
from eventcore_eu_period6.phases import DIPLOMACY
from eventcore_eu_period6.vocabulary import Power, Religion, Status
from eventcore_eu_period6.world import Ctx, World

ENG = Power.ENG


def scotland_is_vassal(world: World) -> bool:
    """Whether Scotland stands in VA of ENG."""
    return (
        world.exists(SCOTLAND)
        and world.status(SCOTLAND) is Status.VA
        and world.controller(SCOTLAND) == ENG
    )


@event(title="Vassalisation of Hanover by England", once=True)
class HanoverVassal(Event):
    """Hannover becomes a permanent vassal of a protestant ENG, and follows it into any war."""

    def skip(self, ctx: Ctx) -> Skip | None:
        if ctx.world.religion(ENG) is not Religion.PROTESTANT:
            return Skip("ENG is not protestant", mark_off=True)
        if ctx.option(HANOVER_NEEDS_MARKS_ONLY):
            ready = ctx.is_marked_off(ActOfUnion) and ctx.is_marked_off(ActOfEstablishment)
        else:
            ready = history.took_effect(ctx, "8:VI") and history.took_effect(ctx, "16:VI")
        return None if ready else Skip("it waits for events 8 and 16", reroll=True)

    def happen(self, ctx: Ctx) -> None:
        if not ctx.world.exists(HANNOVER):
            ctx.stop("there is no Hannover")
        history.take_effect(ctx, "6:VI")
        if at_war(ctx.world, HANNOVER, ENG):  # Events 1
            offer_white_peace(ctx, HANNOVER, ENG)
        ctx.emit(SetStatus(HANNOVER, Status.VA, ENG))  # Events 2
        ctx.begin(PermanentVassal(HANNOVER, ENG))
        ctx.then(ChooseSide(HANNOVER))
        ctx.begin(AnswersCalls(HANNOVER, ENG))  # Diplomacy 1
        ctx.begin(ServesOverseas(HANNOVER))  # Administration 1


@event(title="Treaty of Methuen", once=True)
class TreatyOfMethuen(Event):
    """ENG courts Portugal this turn, and may trade by its colonies from now on."""

    def skip(self, ctx: Ctx) -> Skip | None:
        if history.running(ctx, "7:III"):
            return Skip("Spain has annexed Portugal", mark_off=True)
        if at_war(ctx.world, PORTUGAL, ENG):
            return Skip("Portugal is at war with ENG", reroll=True)
        return None

    def happen(self, ctx: Ctx) -> None:
        if not ctx.world.exists(PORTUGAL):
            ctx.stop("there is no Portugal")
        history.take_effect(ctx, "7:VI")
        from_phase(ctx, DIPLOMACY, DiplomacyBonus(ENG, 5, (PORTUGAL,)))  # Diplomacy 1
        ctx.begin(TradeAccess(ENG, PORTUGAL))  # Administration 1


@event(title="The Act of Union in England", once=True)
class ActOfUnion(Event):
    """ENG annexes its vassal Scotland, whose provinces become English national ones."""

    def skip(self, ctx: Ctx) -> Skip | None:
        if not scotland_is_vassal(ctx.world):
            return Skip("Scotland is no vassal of ENG", mark_off=True)
        beaten = ctx.in_force(history.JacobitesWon) and not ctx.option(UNION_AFTER_JACOBITES)
        if beaten or ctx.world.lost_earlier_jacobite_rebellion():
            return Skip("ENG has lost to the Jacobites", mark_off=True)
        if history.running(ctx, "12:V") or history.running(ctx, "10:VI"):
            return Skip("the Jacobites are still in arms", reroll=True)
        return None

    def happen(self, ctx: Ctx) -> None:
        world = ctx.world
        history.take_effect(ctx, "8:VI")
        ctx.emit(
            MakeNational(tuple(sorted(world.original_provinces_of(SCOTLAND))), ENG)
        )  # Events 1
        places = {
            *world.provinces_of(SCOTLAND),
            *world.colonies_of(SCOTLAND),
            *world.trading_posts_of(SCOTLAND),
        }
        ctx.emit(*(Annex(place, ENG) for place in sorted(places)))  # Events 2
        remove_country(ctx, SCOTLAND)


def undo_the_union(ctx: Ctx) -> None:
    """Cancel event 8, if it is in effect: Scotland is again a vassal, with what ENG has of it."""
    if not history.running(ctx, "8:VI"):
        return
    history.cancel(ctx, "8:VI")
    scottish = tuple(sorted(ctx.world.original_provinces_of(SCOTLAND)))
    ctx.emit(RestoreCountry(SCOTLAND), MakeNational(scottish, SCOTLAND))
    ctx.emit(*(Annex(it, SCOTLAND) for it in scottish if ctx.world.owner(it) == ENG))
    ctx.emit(SetStatus(SCOTLAND, Status.VA, ENG))


@event(title="Act of Establishment in England", once=True)
class ActOfEstablishment(Event):
    """The Monarch Reign table no longer gives ENG a dynastic crisis. Events still do."""

    def happen(self, ctx: Ctx) -> None:
        history.take_effect(ctx, "16:VI")
        ctx.begin(NoReignCrisis(ENG))


@event(title="The Bill of Test in England", once=True)
class BillOfTest(Event):
    """Foreign conquest no longer changes the religion of ENG. The Jacobites still can."""

    def happen(self, ctx: Ctx) -> None:
        history.take_effect(ctx, "17:VI")
        ctx.begin(NoForcedConversion(ENG))
