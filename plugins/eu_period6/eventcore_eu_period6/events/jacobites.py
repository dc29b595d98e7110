"""Event 10: the Jacobite rebellion."""

import attrs

from eventcore import Event, Lasting, Skip, Step, end_of, event, on, start_of, turns
from eventcore_eu_period6 import history
from eventcore_eu_period6.actions import score
from eventcore_eu_period6.countries import at_war
from eventcore_eu_period6.effects import (
    Annex,
    Convert,
    DynasticCrisis,
    MakeDynasticAlliance,
    PlaceRebels,
    PlaceRevolt,
    RemoveLandUnits,
)
from eventcore_eu_period6.events.england import scotland_is_vassal, undo_the_union
from eventcore_eu_period6.grants import from_phase, this_turn
from eventcore_eu_period6.history import EventOver
from eventcore_eu_period6.modifiers import (
    Alliance,
    CasusBelli,
    NoWar,
    Reinforcements,
    RevoltsSupply,
)
from eventcore_eu_period6.names import HEBRIDES, HIGHLANDS, SCOTLAND
from eventcore_eu_period6.phases import ADMINISTRATION, DIPLOMACY, MONARCHS, PEACE
from eventcore_eu_period6.revolt_table import RollEnglishRevolt
from eventcore_eu_period6.signals import MonarchDied, PeaceMade, RevoltEnded
from eventcore_eu_period6.vocabulary import SURRENDER, Power, Rebels, Religion, Stance
from eventcore_eu_period6.world import Ctx

EVENT = "10:VI"
ENG, FRA, JACOBITES = Power.ENG, Power.FRA, Rebels.JACOBITES


@event(title="Jacobite rebellion in England", once=True)
class JacobiteRebellion(Event):
    """Scotland rises against a protestant ENG, and a French victory restores the Stuarts."""

    def skip(self, ctx: Ctx) -> Skip | None:
        religion = ctx.world.religion(ENG)
        if religion.is_catholic:
            return None
        rules_scotland = scotland_is_vassal(ctx.world) or history.running(ctx, "8:VI")
        if religion is Religion.PROTESTANT and rules_scotland:
            return None
        return Skip("it needs a protestant ENG that rules Scotland", reroll=True)

    def happen(self, ctx: Ctx) -> None:
        world = ctx.world
        if world.religion(ENG).is_catholic:
            history.take_effect(ctx, EVENT, lasts=False)
            ctx.then(RollEnglishRevolt(Rebels.ENGLISH), RollEnglishRevolt(Rebels.ENGLISH))
            return
        history.take_effect(ctx, EVENT)
        ctx.begin(Rebellion())
        # Events 1
        if world.enemies_of(SCOTLAND):
            ctx.emit(RemoveLandUnits(SCOTLAND))
        if world.exists(SCOTLAND):
            ctx.begin(Reinforcements(SCOTLAND, ()), until=EventOver(EVENT))
        # Events 2
        patron = FRA if FRA in world.powers() else None
        ctx.then(*[RollEnglishRevolt(JACOBITES, patron)] * 2, RaiseTheClans(patron))
        ctx.begin(RevoltsSupply(JACOBITES), until=EventOver(EVENT))
        # Diplomacy 1
        from_phase(ctx, DIPLOMACY, CasusBelli(FRA, ENG, free=False))


@attrs.frozen
class RaiseTheClans(Step):
    """The two large revolts, and the army, which FRA places if it is there to be `patron`."""

    patron: Power | None

    def happen(self, ctx: Ctx) -> None:
        world = ctx.world
        for province in filter(world.on_map, (HEBRIDES, HIGHLANDS)):
            ctx.emit(PlaceRevolt(province, "+", JACOBITES, self.patron))
        scottish = sorted(world.original_provinces_of(SCOTLAND))
        held = [it for it in scottish if world.owner(it) in (SCOTLAND, ENG)]
        if self.patron:
            province = ctx.ask(self.patron, "Where does the Jacobite army gather?", held)
        else:
            province = ctx.pick(held, "province for the Jacobite army")
        ctx.emit(PlaceRebels(province, "A-", JACOBITES, self.patron, leader=True))


@attrs.frozen
class Rebellion(Lasting):
    """Runs until no Jacobite counter is left, or FRA has won for them."""

    def __str__(self) -> str:
        return "The Jacobites are in arms."

    @on(ADMINISTRATION)  # Administration 1 and 2
    def reinforce(self, ctx: Ctx) -> None:
        world = ctx.world
        sides = (JACOBITES, FRA) if at_war(world, FRA, ENG) else (JACOBITES,)
        camps = tuple(sorted({province for it in sides for province in world.land_units_of(it)}))
        rolls = (Stance.OFFENSIVE,) if camps else ()
        this_turn(ctx, Reinforcements(JACOBITES, rolls, placed_in=camps, royalist_counters=True))

    @on(PeaceMade)  # Peace 1
    def restore_the_stuarts(self, ctx: Ctx, news: PeaceMade) -> None:
        world = ctx.world
        if (news.margin(FRA), news.margin(ENG)) != (SURRENDER, -SURRENDER):
            return
        if not (world.land_units_of(JACOBITES) and world.revolts_of(JACOBITES)):
            return
        self.close(ctx)
        ctx.begin(history.JacobitesWon())
        score(ctx, ENG, -50, "the return of the Stuarts")
        ctx.emit(Convert(ENG, Religion.COUNTER_REFORM))
        history.cancel(ctx, "9:IV")  # a
        ctx.begin(Abdication(), until=start_of(MONARCHS))  # b
        ctx.emit(MakeDynasticAlliance(ENG, FRA))  # c
        if outposts := sorted({*world.colonies_of(ENG), *world.trading_posts_of(ENG)}):
            ctx.emit(Annex(ctx.ask(ENG, "Which COL or TP is the dowry?", outposts), FRA))
        # Two whole turns follow the one that is ending.
        ctx.begin(Alliance(ENG, FRA, offensive=True, binding=True), until=turns(3))  # d
        ctx.begin(NoWar(ENG, FRA))  # e
        undo_the_union(ctx)  # f

    @on(RevoltEnded, end_of(PEACE))
    def end_if_crushed(self, ctx: Ctx, news: RevoltEnded | None = None) -> None:
        if not ctx.world.revolts_of(JACOBITES) and not ctx.world.land_units_of(JACOBITES):
            self.close(ctx)

    def close(self, ctx: Ctx) -> None:
        ctx.end(self)
        history.finish(ctx, EVENT)


@attrs.frozen
class Abdication(Lasting):
    """The English monarch's reign ends when the next turn begins."""

    def __str__(self) -> str:
        return "The days of the English monarch are numbered."

    def expire(self, ctx: Ctx) -> None:  # Peace 1b
        ctx.notify(MonarchDied(ENG))
        ctx.then(CrownTheStuart())


@attrs.frozen
class CrownTheStuart(Step):
    """Follows the news of the death, so that a minister can lend the new monarch his values."""

    def happen(self, ctx: Ctx) -> None:
        ctx.emit(DynasticCrisis(ENG))
        ctx.begin(StuartReigns(crowned=ctx.turn, left=2))


@attrs.frozen
class StuartReigns(Lasting):
    """Counts the two reigns during which ENG may not attack FRA."""

    crowned: int
    left: int

    def __str__(self) -> str:
        return f"The {'first' if self.left == 2 else 'second'} restored Stuart reigns in ENG."

    @on(MonarchDied)  # Peace 1e
    def count(self, ctx: Ctx, news: MonarchDied) -> None:
        # A death that is reported as he is crowned is that of the monarch before him.
        if news.power != ENG or (ctx.turn, ctx.phase) == (self.crowned, MONARCHS):
            return
        if self.left > 1:
            ctx.replace(self, attrs.evolve(self, left=self.left - 1))
        else:
            ctx.end(self)
            ctx.end(NoWar(ENG, FRA))
