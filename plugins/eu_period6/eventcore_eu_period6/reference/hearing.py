"""How news that a person reports happens on a position, before the running events hear it."""

from eventcore import InputError, Signal, say
from eventcore_eu_period6 import signals
from eventcore_eu_period6.actions import remove_the_landless, sign
from eventcore_eu_period6.countries import at_war
from eventcore_eu_period6.declarations import objection, start_war
from eventcore_eu_period6.events.northern_war import NorthernWar
from eventcore_eu_period6.events.seven_years_war import RussianAnnexations
from eventcore_eu_period6.modifiers import CasusBelli
from eventcore_eu_period6.names import DENMARK, SWEDEN
from eventcore_eu_period6.reference.stand_in_effects import (
    CrushRevolt,
    EndReign,
    MoveUnit,
    Occupy,
)
from eventcore_eu_period6.world import Ctx


def hear(ctx: Ctx, signal: Signal) -> None:
    """Emit the effects of a signal. Raise `InputError` if it cannot have happened."""
    world = ctx.world
    # Applying an effect would add an unknown name to the board.
    signal.check(ctx)
    match signal:
        case signals.WarDeclared():
            _declare_war(ctx, signal)
        case signals.PeaceMade():
            _make_peace(ctx, signal)
        case signals.ProvinceEntered(province, by, army):
            _require_in_play(ctx, by)
            ctx.emit(MoveUnit(province, by, army))
        case signals.ProvinceCaptured(province, by):
            _capture(ctx, province, by)
        case signals.CapitalCaptured(country, by):
            _capture(ctx, world.capital(country) or "", by)
        case signals.RevoltEnded(province, rebels):
            if province not in (*world.revolts_of(rebels), *world.land_units_of(rebels)):
                text = "There is no revolt or unit of {rebels} in {province}."
                raise InputError(say(text, rebels=rebels.named, province=province))
            ctx.emit(CrushRevolt(province, rebels))
        case signals.MonarchDied(power):
            ctx.emit(EndReign(power))
        case signals.AnnexationDisputed() if not ctx.in_force(RussianAnnexations):
            raise InputError("RUS has annexed nothing from Prussia or Poland in this turn.")


def _declare_war(ctx: Ctx, news: signals.WarDeclared) -> None:
    attacker, target = news.attacker, news.target
    _require_in_play(ctx, attacker, target)
    if reason := objection(ctx, news):
        raise InputError(reason)
    if at_war(ctx.world, attacker, target):
        return
    rights = [it for it in ctx.in_force(CasusBelli) if (it.holder, it.target) == (attacker, target)]
    if rights and all(it.once for it in rights):
        ctx.end(rights[0])
    start_war(ctx, news, call_allies=news.ally_of is None)


def _make_peace(ctx: Ctx, peace: signals.PeaceMade) -> None:
    world = ctx.world
    truce = any(it.truce is not None for it in ctx.in_force(NorthernWar))
    for country in (*peace.winners, *peace.losers):
        others = peace.opponents(country)
        in_truce = truce and country in (SWEDEN, DENMARK) and peace.between(SWEDEN, DENMARK)
        if not in_truce and not any(at_war(world, country, it) for it in others):
            raise InputError(
                say("{country} is not at war with {others}.", country=country, others=others)
            )
    for cession in peace.cessions:
        if world.owner(cession.province) != cession.giver:
            text = "{giver} does not own {province}."
            raise InputError(say(text, giver=cession.giver, province=cession.province))
    sign(ctx, peace)
    remove_the_landless(ctx, peace.cessions)


def _capture(ctx: Ctx, province: str, by: str) -> None:
    world = ctx.world
    _require_in_play(ctx, by)
    owner, holder = world.owner(province), world.holder(province)
    if holder == by:
        raise InputError(say("{by} holds {province} already.", by=by, province=province))
    if owner not in (None, by) and not at_war(world, by, owner or ""):
        if not (holder and at_war(world, by, holder)):
            raise InputError(
                say("{by} is not at war with {owner}. Report that war first.", by=by, owner=owner)
            )
        # An ally has freed the province, which goes back to its owner.
        by = owner or by
    ctx.emit(Occupy(province, by))


def _require_in_play(ctx: Ctx, *countries: str) -> None:
    for country in countries:
        if not ctx.world.exists(country):
            raise InputError(say("{country} is not in the game.", country=country))
