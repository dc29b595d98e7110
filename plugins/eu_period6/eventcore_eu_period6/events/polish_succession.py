"""Event 4: the War of Polish Succession."""

from typing import ClassVar

import attrs

from eventcore import end_of, event, on
from eventcore_eu_period6 import history
from eventcore_eu_period6.actions import annex, offer_white_peace, score
from eventcore_eu_period6.control import HandOver, Reappoint
from eventcore_eu_period6.countries import (
    as_power,
    at_war,
    austria,
    inactive,
    ordinary_austria,
    sovereign,
)
from eventcore_eu_period6.declarations import Declare
from eventcore_eu_period6.effects import Enthrone, LeaveCoalition
from eventcore_eu_period6.event_numbers import POLISH_SUCCESSION, SAXON_KING_IN_POLAND
from eventcore_eu_period6.grants import this_turn
from eventcore_eu_period6.modifiers import (
    Passage,
    SeparatePeaceModifier,
    StatusLimit,
)
from eventcore_eu_period6.names import AUSTRIA, LORRAINE, POLAND, PRUSSIA, SAXONY
from eventcore_eu_period6.numbered import NumberedEvent
from eventcore_eu_period6.options import POLISH_VASSAL_AS_WRITTEN
from eventcore_eu_period6.phases import DIPLOMACY, PEACE
from eventcore_eu_period6.running_war import WarOfConquest
from eventcore_eu_period6.signals import WarDeclared
from eventcore_eu_period6.under_way import UnderWay
from eventcore_eu_period6.vocabulary import Power, Religion, Status
from eventcore_eu_period6.wars import War
from eventcore_eu_period6.world import Ctx, Now

TERMS = (
    "If RUS or AUT attacks Poland, a Saxony at peace joins it, in its EG. If RUS attacks, so does "
    "an Austria at peace that is an ordinary minor. If nobody attacks in this turn's diplomacy "
    "phase, the event is over.",
    "If Poland is attacked and wins by 3 or more, FRA gains 50 VP, and can gain Poland as a "
    "vassal if it took part. After any other peace Poland becomes neutral and open to its "
    "neighbours' troops, FRA loses 15 VP, and RUS and AUT (SPA for the Habsburgs) gain 30 VP each "
    "if they fought. If Poland loses by 3 or more they gain 50, and Poland can never again go "
    "beyond SU. If FRA takes part and conquers Lorraine, it keeps it unless Poland loses by 3 or "
    "more.",
)
"""What the players must know of the clauses that come later."""


@event(title="War of Polish Succession", once=True)
class PolishSuccession(NumberedEvent):
    """A French candidate takes the Polish crown, and RUS and Austria may fight over it."""

    number = POLISH_SUCCESSION

    def start(self, ctx: Ctx) -> None:
        world = ctx.world
        if not world.exists(POLAND) or Power.FRA not in world.powers():
            ctx.stop("it needs both Poland and FRA")
        # Events 1: the Saxon king goes. If FRA refuses a white peace, Poland counts as routed.
        history.cancel(ctx, SAXON_KING_IN_POLAND)
        ctx.emit(Enthrone(POLAND, "the French king's father-in-law"))
        if at_war(world, POLAND, Power.FRA) and not offer_white_peace(ctx, POLAND, Power.FRA):
            history.take_effect(ctx, POLISH_SUCCESSION, lasts=False)
            # The event has no war, so nobody is paid for taking part.
            return _punish_poland(ctx, [], routed=True)
        history.take_effect(ctx, POLISH_SUCCESSION)
        _new_war(ctx).announce(ctx, TERMS)
        # Events 2 and 3: Poland joins FRA, and fights on alone in any older war.
        if set(world.enemies_of(POLAND)) - {Power.FRA} and world.controller(POLAND) != Power.FRA:
            ctx.emit(LeaveCoalition(POLAND))
        return ctx.then(HandOver(POLAND, Status.EG, Power.FRA))

    def resume(self, ctx: Ctx, state: UnderWay) -> None:
        running = _new_war(ctx).resumed(ctx, state)
        bound = running.war.involved(AUSTRIA) and ctx.world.habsburgs_in_play()
        known = attrs.evolve(
            running, saxon_ally=state.saxon_ally, habsburgs=state.habsburgs or bound
        )
        known.announce(ctx, TERMS)


def _new_war(ctx: Ctx) -> "PolishWar":
    named = (Power.RUS, austria(ctx.world))
    return PolishWar(War.around(ctx, POLAND, may_oppose=named, may_help=(Power.FRA,)))


@attrs.frozen
class PolishWar(WarOfConquest):
    """The War of Polish Succession, until Poland's last peace.

    Attributes:
        saxon_ally: Once Saxony has joined, the power on whose track it stood before, if any.
        habsburgs: Whether Austria has fought as the Habsburgs, whatever it has become since.
    """

    event: ClassVar[str] = POLISH_SUCCESSION
    name: ClassVar[str] = "The War of Polish Succession"
    waits_for_an_attack: ClassVar[bool] = True
    prize: ClassVar[str] = LORRAINE
    saxon_ally: Power | None = None
    habsburgs: bool = False

    @on(DIPLOMACY)  # Diplomacy 1 and 2: RUS, and AUT or the Habsburgs, have a free CB this turn.
    def give_the_neighbours_cbs(self, ctx: Ctx) -> None:
        for country in (Power.RUS, austria(ctx.world)):
            if self.war.turn(ctx) == 1 and sovereign(ctx.world, country):
                self.give_cb(ctx, country, POLAND)

    def is_attack(self, now: Now, news: WarDeclared) -> bool:
        """Return True if a declaration is one on Poland, and about its crown."""
        return news.target == POLAND and self.has_joined(now, news)

    @on(WarDeclared)
    def note_the_habsburgs(self, ctx: Ctx, news: WarDeclared) -> None:
        if not self.habsburgs and self.war.involved(AUSTRIA) and ctx.world.habsburgs_in_play():
            ctx.replace(self, attrs.evolve(self, habsburgs=True))

    @on(WarDeclared)  # Diplomacy 3: the first to declare keeps Saxony only if it was nobody's.
    def return_saxony_to_its_ally(self, ctx: Ctx, news: WarDeclared) -> None:
        world, ally = ctx.world, self.saxon_ally
        claimed = news.attacker == ally and ally in (Power.RUS, Power.AUT)
        if claimed and self.is_attack(ctx, news) and world.controller(SAXONY) != ally:
            ctx.then(HandOver(SAXONY, Status.EG, ally))

    @on(WarDeclared)  # Diplomacy 3: a Saxony at peace joins RUS or AUT, in EG.
    def bring_in_saxony(self, ctx: Ctx, news: WarDeclared) -> None:
        world, power = ctx.world, as_power(news.attacker)
        attacked = power in (Power.RUS, Power.AUT) and self.is_attack(ctx, news)
        if power and attacked and inactive(world, SAXONY):
            ally = None if world.status(SAXONY) is Status.NEUTRAL else world.controller(SAXONY)
            ctx.replace(self, attrs.evolve(self, saxon_ally=ally))
            _follow_to_war(ctx, SAXONY, power)

    @on(WarDeclared)  # Diplomacy 4: an ordinary Austria at peace joins RUS, in EG.
    def bring_in_austria(self, ctx: Ctx, news: WarDeclared) -> None:
        russian_attack = news.attacker == Power.RUS and self.is_attack(ctx, news)
        if russian_attack and ordinary_austria(ctx.world) and inactive(ctx.world, AUSTRIA):
            _follow_to_war(ctx, AUSTRIA, Power.RUS)

    @on(end_of(DIPLOMACY))
    def end_if_unopposed(self, ctx: Ctx) -> None:
        if self.war.turn(ctx) >= 1 and not self.war.foes:
            ctx.note("Nobody contests the Polish crown.")
            self.close(ctx)

    @on(PEACE)  # Peace 1: a separate peace with an ordinary Austria is at -4.
    def hinder_separate_peace(self, ctx: Ctx) -> None:
        if AUSTRIA in self.war.fighting and ordinary_austria(ctx.world):
            this_turn(ctx, SeparatePeaceModifier(AUSTRIA, -4))

    def at_end(self, ctx: Ctx) -> None:
        margin = self.war.margin(POLAND)
        if margin >= 3:
            self.reward_france(ctx)
            return
        # Peace 4a: unless Poland is routed, FRA keeps a Lorraine that it has conquered.
        if margin > -3 and self.france_holds_lorraine(ctx):
            annex(ctx, [LORRAINE], by=Power.FRA, of=LORRAINE)
        paid = [it for it in (Power.RUS, Power.AUT) if self.war.involved(it)]
        _punish_poland(ctx, [*paid, Power.SPA if self.habsburgs else None], routed=margin <= -3)

    def reward_france(self, ctx: Ctx) -> None:
        # Peace 2: after a Polish win by 3 or more, FRA gets Lorraine, a vassal and 50 VP.
        if self.france_holds_lorraine(ctx) and ctx.confirm(Power.FRA, "Annex Lorraine?"):
            annex(ctx, [LORRAINE], by=Power.FRA, of=LORRAINE)
        protestant = ctx.world.religion(Power.FRA) is Religion.PROTESTANT
        if self.war.involved(Power.FRA) and protestant == ctx.option(POLISH_VASSAL_AS_WRITTEN):
            ctx.then(HandOver(POLAND, Status.VA, Power.FRA, for_good=True))
        score(ctx, Power.FRA, 50, "Poland's victory")

    def france_holds_lorraine(self, ctx: Ctx) -> bool:
        return (
            self.war.involved(Power.FRA)
            and ctx.world.owner(LORRAINE) == LORRAINE
            and self.has_conquered(ctx, Power.FRA, LORRAINE)
        )


def _follow_to_war(ctx: Ctx, minor: str, power: Power) -> None:
    ctx.then(
        HandOver(minor, Status.EG, power),
        Declare(minor, POLAND, ally_of=power, call_allies=False, events=(POLISH_SUCCESSION,)),
    )


def _punish_poland(ctx: Ctx, paid: list[Power | None], *, routed: bool) -> None:
    """Make Poland neutral and open to its neighbours, fine FRA, and pay the powers in `paid`.

    That is peace 3 if Poland is `routed`, and otherwise peace 4b to 4e.
    """
    world = ctx.world
    ctx.then(HandOver(POLAND), Reappoint(POLAND))
    if routed:
        ctx.renew(StatusLimit(POLAND, Status.SU))
    score(ctx, Power.FRA, -15, "the failure of its Polish candidate")
    ctx.renew(Passage((Power.RUS, austria(world), PRUSSIA, "HRE"), POLAND))
    for power in paid:
        score(ctx, power, 50 if routed else 30, "the Polish succession")
