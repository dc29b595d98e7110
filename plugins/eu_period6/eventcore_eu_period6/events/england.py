"""Events 6, 7, 8, 16 and 17: England's laws and treaties."""

from typing import ClassVar

import attrs

from eventcore import Skip, end_of, event, on, say
from eventcore_eu_period6 import history
from eventcore_eu_period6.actions import LeaveTheGame, annex, offer_white_peace
from eventcore_eu_period6.control import HandOver
from eventcore_eu_period6.countries import at_war, in_game
from eventcore_eu_period6.effects import MakeNational, RestoreCountry
from eventcore_eu_period6.event_numbers import (
    ACT_OF_ESTABLISHMENT,
    ACT_OF_UNION,
    BILL_OF_TEST,
    EARLIER_JACOBITE_REBELLION,
    HANOVER_VASSAL,
    JACOBITE_REBELLION,
    SPAIN_ANNEXES_PORTUGAL,
    TREATY_OF_METHUEN,
)
from eventcore_eu_period6.grants import diplomacy_is_ahead, from_phase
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
from eventcore_eu_period6.numbered import NumberedEvent
from eventcore_eu_period6.options import HANOVER_NEEDS_MARKS_ONLY, UNION_AFTER_JACOBITES
from eventcore_eu_period6.phases import DIPLOMACY, PEACE
from eventcore_eu_period6.signals import PeaceMade
from eventcore_eu_period6.under_way import CannotJoin, UnderWay
from eventcore_eu_period6.vocabulary import Power, Religion, Status
from eventcore_eu_period6.world import Ctx, World

ENG = Power.ENG
METHUEN_BONUS = DiplomacyBonus(ENG, 5, (PORTUGAL,))


def scotland_is_vassal(world: World) -> bool:
    """Return True if Scotland stands in VA of ENG."""
    return (
        world.exists(SCOTLAND)
        and world.status(SCOTLAND) is Status.VA
        and world.controller(SCOTLAND) == ENG
    )


@event(title="Vassalisation of Hanover by England", once=True)
class HanoverVassal(NumberedEvent):
    """Hannover becomes a permanent vassal of a protestant ENG, and follows it into any war."""

    number = HANOVER_VASSAL

    def skip(self, ctx: Ctx) -> Skip | None:
        if ctx.world.religion(ENG) is not Religion.PROTESTANT:
            return Skip("ENG is not protestant", mark_off=True)
        if ctx.option(HANOVER_NEEDS_MARKS_ONLY):
            ready = ctx.is_marked_off(ActOfUnion) and ctx.is_marked_off(ActOfEstablishment)
        else:
            ready = history.took_effect(ctx, ACT_OF_UNION) and history.took_effect(
                ctx, ACT_OF_ESTABLISHMENT
            )
        return (
            None
            if ready
            else Skip("it waits for the Act of Union and the Act of Establishment", reroll=True)
        )

    def start(self, ctx: Ctx) -> None:
        if not (ctx.world.exists(HANNOVER) and in_game(ctx.world, ENG)):
            ctx.stop("there is no Hannover" if in_game(ctx.world, ENG) else "ENG is not in play")
        history.take_effect(ctx, HANOVER_VASSAL)
        # Events 1 and 2: Hannover offers ENG a white peace, and becomes its vassal for good.
        if at_war(ctx.world, HANNOVER, ENG) and not offer_white_peace(ctx, HANNOVER, ENG):
            ctx.begin(HanoverWaits())
        else:
            _make_hanover_a_vassal(ctx)

    def resume(self, ctx: Ctx, state: UnderWay) -> None:
        if at_war(ctx.world, HANNOVER, ENG):
            return ctx.begin(HanoverWaits())
        if (ctx.world.status(HANNOVER), ctx.world.controller(HANNOVER)) != (Status.VA, ENG):
            raise CannotJoin(say("The board must show Hannover in VA of ENG, or at war with ENG."))
        ctx.renew(PermanentVassal(HANNOVER, ENG))
        return _have_hanover_serve(ctx)


def _make_hanover_a_vassal(ctx: Ctx) -> None:
    ctx.then(HandOver(HANNOVER, Status.VA, ENG, for_good=True))
    _have_hanover_serve(ctx)


def _have_hanover_serve(ctx: Ctx) -> None:
    # Diplomacy 1 and administration 1: it joins any English war, overseas too.
    ctx.renew(AnswersCalls(HANNOVER, ENG))
    ctx.renew(ServesOverseas(HANNOVER))


@attrs.frozen
class HanoverWaits(history.Running):
    """ENG has declined Hannover's white peace, so the vassalage waits for the end of their war."""

    during = (PEACE,)
    event: ClassVar[str] = HANOVER_VASSAL

    def __str__(self) -> str:
        return "Hannover becomes a permanent vassal of ENG as soon as the two are at peace."

    @on(PeaceMade, end_of(PEACE))
    def submit_at_peace(self, ctx: Ctx, news: PeaceMade | None = None) -> None:
        if not at_war(ctx.world, HANNOVER, ENG):
            ctx.end(self)
            if ctx.world.exists(HANNOVER):
                _make_hanover_a_vassal(ctx)


@event(title="Treaty of Methuen", once=True)
class TreatyOfMethuen(NumberedEvent):
    """ENG courts Portugal this turn, and may trade by its colonies from now on."""

    number = TREATY_OF_METHUEN

    def skip(self, ctx: Ctx) -> Skip | None:
        if history.running(ctx, SPAIN_ANNEXES_PORTUGAL):
            return Skip("Spain has annexed Portugal", mark_off=True)
        if at_war(ctx.world, PORTUGAL, ENG):
            return Skip("Portugal is at war with ENG", reroll=True)
        return None

    def start(self, ctx: Ctx) -> None:
        if not ctx.world.exists(PORTUGAL):
            ctx.stop("there is no Portugal")
        history.take_effect(ctx, TREATY_OF_METHUEN)
        # Diplomacy 1 and administration 1: +5 on Portugal this turn, and its trade from now on.
        from_phase(ctx, DIPLOMACY, METHUEN_BONUS)
        ctx.renew(TradeAccess(ENG, PORTUGAL))

    def resume(self, ctx: Ctx, state: UnderWay) -> None:
        if diplomacy_is_ahead(ctx, state.since):
            from_phase(ctx, DIPLOMACY, METHUEN_BONUS)
        ctx.renew(TradeAccess(ENG, PORTUGAL))


@event(title="The Act of Union in England", once=True)
class ActOfUnion(NumberedEvent):
    """ENG annexes its vassal Scotland, whose provinces become English national ones."""

    number = ACT_OF_UNION

    def skip(self, ctx: Ctx) -> Skip | None:
        if not scotland_is_vassal(ctx.world):
            return Skip("Scotland is no vassal of ENG", mark_off=True)
        beaten = ctx.in_force(history.JacobitesWon) and not ctx.option(UNION_AFTER_JACOBITES)
        if beaten or ctx.world.lost_earlier_jacobite_rebellion():
            return Skip("ENG has lost to the Jacobites", mark_off=True)
        if history.running(ctx, EARLIER_JACOBITE_REBELLION) or history.running(
            ctx, JACOBITE_REBELLION
        ):
            return Skip("the Jacobites are still in arms", reroll=True)
        return None

    def start(self, ctx: Ctx) -> None:
        world = ctx.world
        if not in_game(world, ENG):
            ctx.stop("ENG is not in play")
        history.take_effect(ctx, ACT_OF_UNION)
        # Events 1: the original Scottish provinces become English ones, whoever owns them.
        ctx.emit(MakeNational(tuple(sorted(world.original_provinces_of(SCOTLAND))), ENG))
        # Events 2: ENG annexes all that Scotland owns, and Scotland leaves the game.
        places = {
            *world.provinces_of(SCOTLAND),
            *world.colonies_of(SCOTLAND),
            *world.trading_posts_of(SCOTLAND),
        }
        annex(ctx, sorted(places), by=ENG, of=SCOTLAND)
        ctx.then(LeaveTheGame(SCOTLAND))


def undo_the_union(ctx: Ctx) -> None:
    """Cancel event 8, if it is in effect: Scotland is again a vassal, with what ENG has of it."""
    if not history.running(ctx, ACT_OF_UNION):
        return
    history.cancel(ctx, ACT_OF_UNION)
    scottish = tuple(sorted(ctx.world.original_provinces_of(SCOTLAND)))
    ctx.emit(RestoreCountry(SCOTLAND), MakeNational(scottish, SCOTLAND))
    annex(ctx, [it for it in scottish if ctx.world.owner(it) == ENG], by=SCOTLAND, of=ENG)
    ctx.then(HandOver(SCOTLAND, Status.VA, ENG))


@event(title="Act of Establishment in England", once=True)
class ActOfEstablishment(NumberedEvent):
    """The Monarch Reign table no longer gives ENG a dynastic crisis. Events still do."""

    number = ACT_OF_ESTABLISHMENT

    def start(self, ctx: Ctx) -> None:
        history.take_effect(ctx, ACT_OF_ESTABLISHMENT)
        ctx.renew(NoReignCrisis(ENG))

    def resume(self, ctx: Ctx, state: UnderWay) -> None:
        ctx.renew(NoReignCrisis(ENG))


@event(title="The Bill of Test in England", once=True)
class BillOfTest(NumberedEvent):
    """Foreign conquest no longer changes the religion of ENG. The Jacobites still can."""

    number = BILL_OF_TEST

    def start(self, ctx: Ctx) -> None:
        history.take_effect(ctx, BILL_OF_TEST)
        ctx.renew(NoForcedConversion(ENG))

    def resume(self, ctx: Ctx, state: UnderWay) -> None:
        ctx.renew(NoForcedConversion(ENG))
