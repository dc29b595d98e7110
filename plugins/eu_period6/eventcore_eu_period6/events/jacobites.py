"""Event 10: the Jacobite rebellion."""

from typing import ClassVar

import attrs

from eventcore import Lasting, Skip, Step, end_of, event, on, say, start_of, turns
from eventcore_eu_period6 import history
from eventcore_eu_period6.actions import annex, score
from eventcore_eu_period6.countries import at_war, in_game
from eventcore_eu_period6.effects import (
    Convert,
    DynasticCrisis,
    MakeDynasticAlliance,
    PlaceRebels,
    PlaceRevolt,
    RemoveLandUnits,
)
from eventcore_eu_period6.event_numbers import (
    ACT_OF_NAVIGATION,
    ACT_OF_UNION,
    EARLIER_JACOBITE_REBELLION,
    JACOBITE_REBELLION,
)
from eventcore_eu_period6.events.england import scotland_is_vassal, undo_the_union
from eventcore_eu_period6.grants import diplomacy_is_ahead, from_phase, this_turn, withdraw
from eventcore_eu_period6.history import EventOver
from eventcore_eu_period6.modifiers import (
    Alliance,
    CasusBelli,
    NoWar,
    Reinforcements,
    RevoltsSupply,
)
from eventcore_eu_period6.names import HEBRIDES, HIGHLANDS, SCOTLAND
from eventcore_eu_period6.numbered import NumberedEvent
from eventcore_eu_period6.phases import ADMINISTRATION, DIPLOMACY, MILITARY, MONARCHS, PEACE
from eventcore_eu_period6.revolt_table import RollEnglishRevolt
from eventcore_eu_period6.signals import MonarchDied, PeaceMade, RevoltEnded
from eventcore_eu_period6.under_way import CannotJoin, UnderWay
from eventcore_eu_period6.vocabulary import SURRENDER, Power, Rebels, Religion, Stance
from eventcore_eu_period6.world import Ctx, World

ENG, FRA, JACOBITES = Power.ENG, Power.FRA, Rebels.JACOBITES
FRENCH_CB = CasusBelli(FRA, ENG, free=False, events=(JACOBITE_REBELLION,))
"""Diplomacy 1: FRA has an ordinary CB in the first turn."""


@event(title="Jacobite rebellion in England", once=True)
class JacobiteRebellion(NumberedEvent):
    """Scotland rises against a protestant ENG, and a French victory restores the Stuarts."""

    number = JACOBITE_REBELLION

    def skip(self, ctx: Ctx) -> Skip | None:
        religion = ctx.world.religion(ENG)
        if religion.is_catholic:
            return None
        rules_scotland = scotland_is_vassal(ctx.world) or history.running(ctx, ACT_OF_UNION)
        if religion is Religion.PROTESTANT and rules_scotland:
            return None
        return Skip("it needs a protestant ENG that rules Scotland", reroll=True)

    def start(self, ctx: Ctx) -> None:
        world = ctx.world
        if not in_game(world, ENG):
            ctx.stop("ENG is not in play")
        if world.religion(ENG).is_catholic:
            history.take_effect(ctx, JACOBITE_REBELLION, lasts=False)
            ctx.then(RollEnglishRevolt(Rebels.ENGLISH), RollEnglishRevolt(Rebels.ENGLISH))
            return
        history.take_effect(ctx, JACOBITE_REBELLION)
        _put_in_force(ctx)
        # Events 1: ENG loses the Scottish army.
        if world.enemies_of(SCOTLAND):
            ctx.emit(RemoveLandUnits(SCOTLAND))
        # Events 2: two rolled revolts, two large ones and an army, all controlled by FRA.
        patron = FRA if FRA in world.powers() else None
        ctx.then(*[RollEnglishRevolt(JACOBITES, patron)] * 2, RaiseTheClans(patron))
        from_phase(ctx, DIPLOMACY, FRENCH_CB)

    def is_on_the_board(self, ctx: Ctx) -> bool:
        if ctx.world.religion(ENG).is_catholic or history.running(ctx, EARLIER_JACOBITE_REBELLION):
            return False
        return _in_arms(ctx.world)

    def resume(self, ctx: Ctx, state: UnderWay) -> None:
        if not _in_arms(ctx.world):
            raise CannotJoin(say("The board shows no revolt and no unit of the Jacobites."))
        _put_in_force(ctx)
        if diplomacy_is_ahead(ctx, state.since):
            from_phase(ctx, DIPLOMACY, FRENCH_CB)


def _put_in_force(ctx: Ctx) -> None:
    ctx.begin(Rebellion())
    # Events 1 and 2: ENG raises no Scottish army, and the revolts give supply.
    if ctx.world.exists(SCOTLAND):
        ctx.begin(Reinforcements(SCOTLAND, ()), until=EventOver(JACOBITE_REBELLION))
    ctx.begin(RevoltsSupply(JACOBITES), until=EventOver(JACOBITE_REBELLION))


def _in_arms(world: World) -> bool:
    return bool(world.revolts_of(JACOBITES) or world.land_units_of(JACOBITES))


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
class Rebellion(history.Running):
    """The Jacobite rebellion, until its last counter is gone or ENG has surrendered to FRA."""

    during = (MILITARY, PEACE)
    event: ClassVar[str] = JACOBITE_REBELLION

    def __str__(self) -> str:
        return (
            "The Jacobites are in arms until their last revolt and unit are gone. If ENG "
            "surrenders to FRA while they have both, the Stuarts return: ENG loses 50 VP, turns "
            "catholic and must ally with FRA, and the Acts of Navigation and Union are cancelled."
        )

    @on(ADMINISTRATION)  # Administration 1 and 2: an offensive roll, placed with other units.
    def reinforce(self, ctx: Ctx) -> None:
        world = ctx.world
        sides = (JACOBITES, FRA) if at_war(world, FRA, ENG) else (JACOBITES,)
        camps = tuple(sorted({province for it in sides for province in world.land_units_of(it)}))
        rolls = (Stance.OFFENSIVE,) if camps else ()
        this_turn(ctx, Reinforcements(JACOBITES, rolls, placed_in=camps, royalist_counters=True))

    def catch_up(self, ctx: Ctx) -> None:
        self.reinforce(ctx)

    @on(PeaceMade)  # Peace 1: if ENG surrenders to FRA while the rebels hold out.
    def restore_the_stuarts(self, ctx: Ctx, news: PeaceMade) -> None:
        world = ctx.world
        if (news.margin(FRA), news.margin(ENG)) != (SURRENDER, -SURRENDER):
            return
        if news.events is not None and JACOBITE_REBELLION not in news.events:
            return
        if not (world.land_units_of(JACOBITES) and world.revolts_of(JACOBITES)):
            return
        self.close(ctx)
        ctx.begin(history.JacobitesWon())
        score(ctx, ENG, -50, "the return of the Stuarts")
        ctx.emit(Convert(ENG, Religion.COUNTER_REFORM))
        history.cancel(ctx, ACT_OF_NAVIGATION)
        ctx.begin(Abdication(ctx.turn + 1), until=start_of(MONARCHS))
        # ENG marries into the French house, and gives a COL or TP as the dowry.
        ctx.emit(MakeDynasticAlliance(ENG, FRA))
        if outposts := sorted({*world.colonies_of(ENG), *world.trading_posts_of(ENG)}):
            annex(ctx, [ctx.ask(ENG, "Which COL or TP is the dowry?", outposts)], by=FRA, of=ENG)
        # The alliance covers the two whole turns after the one that is ending.
        ctx.begin(Alliance(ENG, FRA, offensive=True, binding=True), until=turns(3))
        ctx.begin(NoWar(ENG, FRA))
        ctx.note("That ban lasts as long as the new English monarch and his successor live.")
        undo_the_union(ctx)

    @on(RevoltEnded, end_of(PEACE))
    def end_if_crushed(self, ctx: Ctx, news: RevoltEnded | None = None) -> None:
        if not _in_arms(ctx.world):
            self.close(ctx)

    def close(self, ctx: Ctx) -> None:
        ctx.end(self)
        history.finish(ctx, JACOBITE_REBELLION)


@attrs.frozen
class Abdication(Lasting):
    """The English monarch's reign ends when the next turn begins, which is `turn`."""

    turn: int | None = attrs.field(default=None, metadata={"optional": True})

    def __str__(self) -> str:
        return "The English monarch will die when the next turn starts, with a dynastic crisis."

    def expire(self, ctx: Ctx) -> None:
        ctx.notify(MonarchDied(ENG))
        ctx.then(CrownTheStuart(self.turn))


@attrs.frozen
class CrownTheStuart(Step):
    """Crowns the Stuart after the news of the death, so that a minister's values still count.

    `turn` is that of the death, which is an earlier one if a ruling has skipped it.
    """

    turn: int | None = attrs.field(default=None, metadata={"optional": True})

    def happen(self, ctx: Ctx) -> None:
        ctx.emit(DynasticCrisis(ENG))
        ctx.begin(StuartReigns(crowned=self.turn or ctx.turn, left=2))


@attrs.frozen
class StuartReigns(Lasting):
    """Counts the two reigns during which ENG may not attack FRA."""

    crowned: int
    left: int

    def __str__(self) -> str:
        if self.left == 2:
            return "The first restored Stuart reigns in ENG."
        return "The second restored Stuart reigns in ENG."

    @on(MonarchDied)  # Peace 1e: the ban ends with the second Stuart.
    def count(self, ctx: Ctx, news: MonarchDied) -> None:
        # A death that is reported as he is crowned is that of the monarch before him.
        if news.power != ENG or (ctx.turn, ctx.phase) == (self.crowned, MONARCHS):
            return
        if self.left > 1:
            ctx.replace(self, attrs.evolve(self, left=self.left - 1))
        else:
            ctx.end(self)
            withdraw(ctx, NoWar(ENG, FRA))
