"""Events 2, 12 and 14: India, the West Indies and Africa."""

import attrs

from eventcore import Lasting, Skip, end_of, event, on, say, turns
from eventcore_eu_period6 import history
from eventcore_eu_period6.actions import remove_country
from eventcore_eu_period6.effects import FreeProvince, PlaceRevolt, SetNatives
from eventcore_eu_period6.event_numbers import BANTU_RAIDS, MOGOL_EMPIRE, SLAVE_REVOLTS
from eventcore_eu_period6.grants import administration_has_begun, this_turn
from eventcore_eu_period6.modifiers import NativeForce
from eventcore_eu_period6.names import MOGOLS, MOZAMBICA, WEST_INDIES
from eventcore_eu_period6.numbered import NumberedEvent
from eventcore_eu_period6.options import SLAVE_REVOLTS_IN_WEST_INDIES, STARRED_EVENTS_ONCE
from eventcore_eu_period6.phases import ADMINISTRATION, PEACE
from eventcore_eu_period6.signals import RevoltEnded
from eventcore_eu_period6.under_way import CannotJoin, UnderWay
from eventcore_eu_period6.vocabulary import Rebels
from eventcore_eu_period6.world import Ctx


@event(title="Disappearance of the Mogol Empire", once=True)
class MogolEmpireFalls(NumberedEvent):
    """The Mogols leave the game, and their provinces become independent native areas."""

    number = MOGOL_EMPIRE

    def start(self, ctx: Ctx) -> None:
        if not ctx.world.exists(MOGOLS):
            ctx.stop("the Mogols are gone already")
        history.take_effect(ctx, MOGOL_EMPIRE)
        ctx.emit(*map(FreeProvince, sorted(ctx.world.provinces_of(MOGOLS))))
        remove_country(ctx, MOGOLS)


def _once_a_turn(ctx: Ctx, number: str) -> Skip | None:
    record = history.played(ctx, number)
    if record and record.turn == ctx.turn:
        return Skip("it has happened this turn already", reroll=True)
    return None


@event(title="Slaves revolt in the West Indies")
class SlaveRevolts(NumberedEvent):
    """Each country with a COL in Cuba, Haiti or the Antilles suffers a revolt on 7+ on a d10."""

    number = SLAVE_REVOLTS

    def skip(self, ctx: Ctx) -> Skip | None:
        return _once_a_turn(ctx, SLAVE_REVOLTS)

    def start(self, ctx: Ctx) -> None:
        world = ctx.world
        ctx.mark_off(marked=ctx.option(STARRED_EVENTS_ONCE))
        islands = [colony for area in WEST_INDIES for colony in world.colonies_in(area)]
        owners = sorted({owner for owner in map(world.owner, islands) if owner})
        struck = False
        for owner in owners:
            if ctx.roll("1d10", say("Slaves of {owner}", owner=owner)) >= 7:
                colonies = set(world.colonies_of(owner))
                if ctx.option(SLAVE_REVOLTS_IN_WEST_INDIES):
                    colonies &= set(islands)
                ctx.emit(
                    PlaceRevolt(
                        ctx.pick(colonies, say("COL of {owner}", owner=owner)), "-", Rebels.SLAVES
                    )
                )
                struck = True
        if struck and not ctx.in_force(SlavesInRevolt):
            ctx.begin(SlavesInRevolt())
        history.take_effect(ctx, SLAVE_REVOLTS, lasts=bool(ctx.in_force(SlavesInRevolt)))
        if not struck:
            ctx.note("No slaves rise." if owners else "Nobody has a COL in the West Indies.")

    def resume(self, ctx: Ctx, state: UnderWay) -> None:
        if not ctx.world.revolts_of(Rebels.SLAVES):
            raise CannotJoin(say("The board shows no revolt of slaves."))
        ctx.mark_off(marked=ctx.option(STARRED_EVENTS_ONCE))
        ctx.renew(SlavesInRevolt())


@attrs.frozen
class SlavesInRevolt(Lasting):
    """Keeps event 12 running until the last revolt of slaves is gone."""

    def __str__(self) -> str:
        return "Slaves are in revolt."

    @on(RevoltEnded, end_of(PEACE))
    def end_if_crushed(self, ctx: Ctx, news: RevoltEnded | None = None) -> None:
        if not ctx.world.revolts_of(Rebels.SLAVES):
            ctx.end(self)
            history.finish(ctx, SLAVE_REVOLTS)


@event(title="Bantu raids")
class BantuRaids(NumberedEvent):
    """For this turn the natives in and around Mozambica attack, with strength 100 and a leader."""

    number = BANTU_RAIDS

    def skip(self, ctx: Ctx) -> Skip | None:
        return _once_a_turn(ctx, BANTU_RAIDS)

    def start(self, ctx: Ctx) -> None:
        ctx.mark_off(marked=ctx.option(STARRED_EVENTS_ONCE))
        if not ctx.world.on_map(MOZAMBICA):
            ctx.stop("Mozambica is not on the map")
        history.take_effect(ctx, BANTU_RAIDS)
        ctx.emit(*(SetNatives(it, active=True) for it in _begin_raids(ctx)))

    def resume(self, ctx: Ctx, state: UnderWay) -> None:
        if state.since != ctx.turn:
            raise CannotJoin(
                say("The Bantu raids of turn {since} ended with that turn.", since=state.since)
            )
        ctx.mark_off(marked=ctx.option(STARRED_EVENTS_ONCE))
        provinces = _begin_raids(ctx)
        if administration_has_begun(ctx):
            Raids(provinces).set_strength(ctx)


def _begin_raids(ctx: Ctx) -> tuple[str, ...]:
    provinces = (MOZAMBICA, *sorted(ctx.world.neighbours(MOZAMBICA)))
    ctx.renew(Raids(provinces), until=turns(1))
    return provinces


@attrs.frozen
class Raids(Lasting):
    """The Bantu raids, which last for one turn."""

    quiet = True
    provinces: tuple[str, ...]

    def __str__(self) -> str:
        return self.say("The Bantu raid {provinces}.")

    @on(ADMINISTRATION)  # Administration 1: the natives have a strength of 100, and a leader.
    def set_strength(self, ctx: Ctx) -> None:
        this_turn(ctx, NativeForce(self.provinces, 100))

    def expire(self, ctx: Ctx) -> None:
        ctx.emit(*(SetNatives(province, active=False) for province in self.provinces))
        history.finish(ctx, BANTU_RAIDS)
