"""Event 4: the War of Polish Succession."""

from typing import ClassVar

import attrs

from eventcore import Event, end_of, event, on
from eventcore_eu_period6 import history
from eventcore_eu_period6.actions import Declare, offer_white_peace, score
from eventcore_eu_period6.control import ChooseSide, Reappoint
from eventcore_eu_period6.countries import (
    as_power,
    at_war,
    austria,
    inactive,
    ordinary_austria,
    sovereign,
)
from eventcore_eu_period6.effects import Annex, Enthrone, LeaveCoalition, SetStatus
from eventcore_eu_period6.grants import this_turn
from eventcore_eu_period6.modifiers import (
    CasusBelli,
    Passage,
    PermanentVassal,
    SeparatePeaceModifier,
    StatusLimit,
)
from eventcore_eu_period6.names import AUSTRIA, LORRAINE, POLAND, PRUSSIA, SAXONY
from eventcore_eu_period6.options import POLISH_VASSAL_AS_WRITTEN
from eventcore_eu_period6.phases import DIPLOMACY, PEACE
from eventcore_eu_period6.signals import WarDeclared
from eventcore_eu_period6.vocabulary import Power, Religion, Status
from eventcore_eu_period6.wars import RunningWar, War
from eventcore_eu_period6.world import Ctx

EVENT = "4:VI"


@event(title="War of Polish Succession", once=True)
class PolishSuccession(Event):
    """A French candidate takes the Polish crown, and RUS and Austria may fight over it."""

    def happen(self, ctx: Ctx) -> None:
        world = ctx.world
        if not world.exists(POLAND) or Power.FRA not in world.powers():
            ctx.stop("it needs both Poland and FRA")
        # Events 1
        history.cancel(ctx, "16:V")
        ctx.emit(Enthrone(POLAND, "the French king's father-in-law"))
        war = War.around(ctx, POLAND, may_oppose=(Power.RUS, austria(world)), may_help=(Power.FRA,))
        if at_war(world, POLAND, Power.FRA) and not offer_white_peace(ctx, POLAND, Power.FRA):
            history.take_effect(ctx, EVENT, lasts=False)
            enemies = [it for it in war.may_oppose if at_war(world, it, POLAND)]
            _humble_poland(ctx, [sovereign(world, it) for it in enemies], routed=True)
            return
        history.take_effect(ctx, EVENT)
        ctx.begin(PolishWar(war))
        # Events 2 and 3
        ctx.emit(SetStatus(POLAND, Status.EG, Power.FRA))
        if set(world.enemies_of(POLAND)) - {Power.FRA} and world.controller(POLAND) != Power.FRA:
            ctx.emit(LeaveCoalition(POLAND))
        ctx.then(ChooseSide(POLAND))


@attrs.frozen
class PolishWar(RunningWar):
    """The war, from the CBs to Poland's last peace.

    Attributes:
        saxon_ally: Once Saxony has joined, the power on whose track it stood before, if any.
        habsburgs: Whether Austria has fought as the Habsburgs, whatever it has become since.
    """

    event: ClassVar[str] = EVENT
    name: ClassVar[str] = "The War of Polish Succession"
    saxon_ally: Power | None = None
    habsburgs: bool = False

    @on(DIPLOMACY)  # Diplomacy 1 and 2
    def tempt_the_neighbours(self, ctx: Ctx) -> None:
        for country in (Power.RUS, austria(ctx.world)):
            if self.war.turn(ctx) == 1 and sovereign(ctx.world, country):
                this_turn(ctx, CasusBelli(country, POLAND))

    def is_attack(self, news: WarDeclared) -> bool:
        """Whether a declaration on Poland is about its crown, and no part of some other war."""
        return news.target == POLAND and news.attacker in self.war.enemies

    @on(WarDeclared)
    def count_older_enemies(self, ctx: Ctx, news: WarDeclared) -> None:
        if self.is_attack(news):
            self.update(ctx, self.war.with_present_foes(ctx.world))

    @on(WarDeclared)
    def note_the_habsburgs(self, ctx: Ctx, news: WarDeclared) -> None:
        if self.war.involved(AUSTRIA) and ctx.world.habsburgs_in_play():
            ctx.replace(self, attrs.evolve(self, habsburgs=True))

    @on(WarDeclared)  # Diplomacy 3
    def bring_in_saxony(self, ctx: Ctx, news: WarDeclared) -> None:
        world, power = ctx.world, as_power(news.attacker)
        if power not in (Power.RUS, Power.AUT) or not self.is_attack(news):
            return
        if inactive(world, SAXONY):
            ally = None if world.status(SAXONY) is Status.NEUTRAL else world.controller(SAXONY)
            ctx.replace(self, attrs.evolve(self, saxon_ally=ally))
            ctx.emit(SetStatus(SAXONY, Status.EG, power))
            ctx.then(Declare(SAXONY, POLAND, ally_of=news.attacker, call_allies=False))
        elif power == self.saxon_ally != world.controller(SAXONY):
            # The first to declare keeps Saxony only if it was the ally of neither.
            ctx.emit(SetStatus(SAXONY, Status.EG, power))

    @on(WarDeclared)  # Diplomacy 4
    def bring_in_austria(self, ctx: Ctx, news: WarDeclared) -> None:
        russian_attack = news.attacker == Power.RUS and self.is_attack(news)
        if russian_attack and ordinary_austria(ctx.world) and inactive(ctx.world, AUSTRIA):
            ctx.emit(SetStatus(AUSTRIA, Status.EG, Power.RUS))
            ctx.then(Declare(AUSTRIA, POLAND, ally_of=Power.RUS, call_allies=False))

    @on(end_of(DIPLOMACY))
    def end_if_unopposed(self, ctx: Ctx) -> None:
        if self.war.turn(ctx) >= 1 and not self.war.foes:
            ctx.note("Nobody contests the Polish crown.")
            self.close(ctx)

    @on(PEACE)  # Peace 1
    def stiffen_austria(self, ctx: Ctx) -> None:
        if AUSTRIA in self.war.fighting and ordinary_austria(ctx.world):
            this_turn(ctx, SeparatePeaceModifier(AUSTRIA, -4))

    def at_end(self, ctx: Ctx) -> None:
        margin = self.war.margin(POLAND)
        if margin >= 3:  # Peace 2
            self.reward_france(ctx)
            return
        if margin > -3 and self.france_holds_lorraine(ctx):  # Peace 4a
            ctx.emit(Annex(LORRAINE, Power.FRA))
        paid = [it for it in (Power.RUS, Power.AUT) if self.war.involved(it)]
        _humble_poland(ctx, [*paid, Power.SPA if self.habsburgs else None], routed=margin <= -3)

    def reward_france(self, ctx: Ctx) -> None:
        if self.france_holds_lorraine(ctx) and ctx.confirm(Power.FRA, "Annex Lorraine?"):
            ctx.emit(Annex(LORRAINE, Power.FRA))
        protestant = ctx.world.religion(Power.FRA) is Religion.PROTESTANT
        if self.war.involved(Power.FRA) and protestant == ctx.option(POLISH_VASSAL_AS_WRITTEN):
            ctx.emit(SetStatus(POLAND, Status.VA, Power.FRA))
            ctx.begin(PermanentVassal(POLAND, Power.FRA))
            ctx.then(ChooseSide(POLAND))
        score(ctx, Power.FRA, 50, "Poland's victory")

    def france_holds_lorraine(self, ctx: Ctx) -> bool:
        return (
            self.war.involved(Power.FRA)
            and ctx.world.owner(LORRAINE) == LORRAINE
            and self.war.holder(ctx.world, LORRAINE) == Power.FRA
        )


def _humble_poland(ctx: Ctx, paid: list[Power | None], *, routed: bool) -> None:
    """Peace 3 if Poland is `routed`, and otherwise peace 4b to 4e."""
    world = ctx.world
    if world.exists(POLAND):
        ctx.emit(SetStatus(POLAND, Status.NEUTRAL))
        ctx.then(Reappoint(POLAND))
    if routed:
        ctx.begin(StatusLimit(POLAND, Status.SU))
    score(ctx, Power.FRA, -15, "the failure of its Polish candidate")
    ctx.begin(Passage((Power.RUS, austria(world), PRUSSIA, "HRE"), POLAND))
    for power in paid:
        score(ctx, power, 50 if routed else 30, "the Polish succession")
