"""Event 9: the War of the Austrian Succession."""

from typing import ClassVar

import attrs

from eventcore import Event, Skip, Step, end_of, event, on, turns
from eventcore_eu_period6 import history
from eventcore_eu_period6.actions import Declare, SeekPeace, make_peace, score, score_each
from eventcore_eu_period6.control import Appoint, ChooseSide
from eventcore_eu_period6.countries import austria, player, sovereign
from eventcore_eu_period6.effects import MakeEmperor, SetStatus
from eventcore_eu_period6.events.prussian_crown import ClaimToACrown
from eventcore_eu_period6.grants import this_turn
from eventcore_eu_period6.modifiers import CasusBelli, Reinforcements
from eventcore_eu_period6.names import AUSTRIA, BAVARIA, PRUSSIA, SILESIA
from eventcore_eu_period6.phases import ADMINISTRATION, DIPLOMACY, PEACE
from eventcore_eu_period6.signals import PeaceMade, WarDeclared
from eventcore_eu_period6.vocabulary import (
    SURRENDER,
    WHITE_PEACE,
    Cession,
    Movement,
    Power,
    Stance,
    Status,
)
from eventcore_eu_period6.wars import RunningWar, War
from eventcore_eu_period6.world import Ctx

EVENT = "9:VI"
FIRST_CLAIMS = ((PRUSSIA, Power.FRA), (BAVARIA, Power.FRA), (AUSTRIA, Power.ENG))


@event(title="The War of the Austrian Succession", once=True)
class AustrianSuccession(Event):
    """Prussia and Bavaria fall on Austria, and FRA and ENG may follow."""

    def skip(self, ctx: Ctx) -> Skip | None:
        if ctx.world.german_empire():
            return Skip("there is a German Empire", mark_off=True)
        if history.running(ctx, "7:V") or history.running(ctx, "3:VI"):
            return Skip("the War of the Spanish Succession is still going on", reroll=True)
        return None

    def happen(self, ctx: Ctx) -> None:
        world, target = ctx.world, austria(ctx.world)
        claimants = tuple(filter(world.exists, (PRUSSIA, BAVARIA)))
        if not claimants or not world.exists(target):
            ctx.stop("it needs Austria, and Prussia or Bavaria")
        history.take_effect(ctx, EVENT)
        war = War.around(ctx, target, may_oppose=(*claimants, Power.FRA), may_help=(Power.ENG,))
        ctx.begin(AustrianWar(war.with_present_foes(world)))
        for minor in claimants:  # Events 1
            if (power := sovereign(world, target)) and world.controller(minor) == power:
                ctx.emit(SetStatus(minor, Status.NEUTRAL))
            ctx.then(SeekPeace(minor, but=target))
        for minor, first in FIRST_CLAIMS:  # Events 3 and 4
            if minor in (*claimants, target) and not sovereign(world, minor):
                ctx.then(OfferControl(minor, first))
        ctx.then(ChooseSide(target, claimants, FIRST_CLAIMS))
        for minor in claimants:  # Events 2
            # Its new controller may also play an enemy that has refused the white peace.
            ctx.then(ChooseSide(minor, (target,)), Declare(minor, target))


@attrs.frozen
class OfferControl(Step):
    """A minor's controller may decline to play it in this war, and so leave it to `first`."""

    minor: str
    first: Power

    def happen(self, ctx: Ctx) -> None:
        power = ctx.world.controller(self.minor)
        if power is None or ctx.world.status(self.minor) is Status.NEUTRAL:
            ctx.then(Appoint(self.minor, self.first))
        elif not ctx.confirm(power, f"Keep control of {self.minor} in this war?"):
            ctx.emit(SetStatus(self.minor, Status.NEUTRAL))
            ctx.then(Appoint(self.minor, self.first, barred=(power,)))


@attrs.frozen
class AustrianWar(RunningWar):
    """The war, from the two declarations to Austria's last peace."""

    event: ClassVar[str] = EVENT
    name: ClassVar[str] = "The War of the Austrian Succession"

    @property
    def austria(self) -> str:
        return self.war.centre[0]

    @on(DIPLOMACY)  # Diplomacy 1
    def tempt_france(self, ctx: Ctx) -> None:
        if Power.FRA in (player(ctx.world, PRUSSIA), player(ctx.world, BAVARIA)):
            this_turn(ctx, CasusBelli(Power.FRA, self.austria))

    @on(WarDeclared)  # Diplomacy 2
    def tempt_england(self, ctx: Ctx, news: WarDeclared) -> None:
        if (news.attacker, news.target) == (Power.FRA, self.austria):
            moment = end_of(ctx.phase) if ctx.phase else turns(1)
            ctx.begin(CasusBelli(Power.ENG, Power.FRA), until=moment)

    @on(ADMINISTRATION)  # Administration 1
    def reinforce_prussia(self, ctx: Ctx) -> None:
        if PRUSSIA in self.war.fighting:
            rolls = (Stance.OFFENSIVE, Stance.DEFENSIVE)
            this_turn(ctx, Reinforcements(PRUSSIA, rolls, Movement.OFFENSIVE))

    @on(ADMINISTRATION)  # Administration 2 and 3
    def reinforce_austria(self, ctx: Ctx) -> None:
        if self.austria == AUSTRIA:
            first = self.war.turn(ctx) <= 1
            rolls = (Stance.DEFENSIVE, Stance.DEFENSIVE) if first else (Stance.OFFENSIVE,)
            this_turn(ctx, Reinforcements(AUSTRIA, rolls))

    def at_peace(self, ctx: Ctx, peace: PeaceMade) -> None:  # Peace 1
        world = ctx.world
        surrendered = peace.margin(self.austria) == -SURRENDER
        if surrendered and world.exists(BAVARIA) and world.emperor() != BAVARIA:
            # Event 5 must hear of this defeat while it is still the emperor's.
            for claim in ctx.in_force(ClaimToACrown):
                claim.seize(ctx, peace)
            ctx.emit(MakeEmperor(BAVARIA))

    def at_end(self, ctx: Ctx) -> None:  # Peace 2
        self.score_claimant(ctx, PRUSSIA, gain=25, loss=20)
        self.score_claimant(ctx, BAVARIA, gain=30, loss=30)

    def score_claimant(self, ctx: Ctx, minor: str, gain: int, loss: int) -> None:
        if not self.war.involved(minor):
            return
        claimant, defender = (self.war.player(ctx.world, it) for it in (minor, self.austria))
        annexed = self.war.annexed(by=minor, of=self.austria)
        reasons = [f"{minor}'s annexation of {province}" for province in annexed]
        score_each(ctx, claimant, gain, reasons)
        score_each(ctx, defender, -loss, reasons)
        if not annexed:
            score(ctx, claimant, -10, f"{minor}'s empty hands")
            score(ctx, defender, 15, f"holding off {minor}")

    @on(end_of(PEACE))  # Peace 3
    def end_among_minors(self, ctx: Ctx) -> None:
        enemies = self.war.enemies
        if self.war.turn(ctx) == 1 and self.war.minors_only and enemies:
            taken = PRUSSIA in enemies and ctx.world.owner(SILESIA) == self.austria
            cessions = (Cession(SILESIA, self.austria, PRUSSIA),) if taken else ()
            level = 1 if taken else WHITE_PEACE
            friends, foes = self.war.sides
            make_peace(ctx, PeaceMade(foes, friends, level, cessions, enforced=True))
