"""Event 3: the War of the Spanish Succession, reconstructed."""

from collections.abc import Collection, Mapping
from typing import ClassVar

import attrs

from eventcore import Skip, end_of, event, on, say, turns
from eventcore_eu_period6 import history
from eventcore_eu_period6.actions import Destabilise, penalise, score
from eventcore_eu_period6.bonds import master
from eventcore_eu_period6.control import Appoint, Reappoint
from eventcore_eu_period6.countries import as_power
from eventcore_eu_period6.declarations import Declare
from eventcore_eu_period6.effects import EndHabsburgBond, Enthrone
from eventcore_eu_period6.event_numbers import EARLIER_SPANISH_SUCCESSION, SPANISH_SUCCESSION
from eventcore_eu_period6.events.inheritance import (
    OPEN_TO,
    HandOverLot,
    PayForUnity,
    concede,
    divide,
)
from eventcore_eu_period6.grants import diplomacy_is_ahead, this_turn, withdraw
from eventcore_eu_period6.modifiers import Alliance, CasusBelli
from eventcore_eu_period6.names import AUSTRIA
from eventcore_eu_period6.numbered import NumberedEvent
from eventcore_eu_period6.phases import DIPLOMACY
from eventcore_eu_period6.running_war import RunningWar
from eventcore_eu_period6.signals import PeaceMade, WarDeclared
from eventcore_eu_period6.under_way import CannotJoin, UnderWay
from eventcore_eu_period6.vocabulary import SURRENDER, Lot, Plan, Power
from eventcore_eu_period6.wars import War
from eventcore_eu_period6.world import Ctx, Now

SPA = Power.SPA
RIVALS = (Power.HOL, Power.FRA, Power.AUT, Power.ENG)
TERMS = (
    "The heir makes a plan for Spain's lands in the diplomacy phase. If it keeps Spain whole, it "
    "gets two provinces and one more gift, and an offensive alliance for 5 turns. If it seizes "
    "lots, that alliance lasts 3 turns. Dividing the lots gives a defensive alliance for 3 turns, "
    "and costs 1 stability, with 1 more and 15 VP for each lot that goes to a third power.",
    "The plan is carried out at once if no rival attacks, and otherwise at the peace. The rivals "
    "get one lot if the heir wins by 1 or 2, and two lots for a white peace or if it loses by 1. "
    "After a worse defeat they divide all lots anew. If SPA surrenders, the heir loses 30 VP and "
    "its alliance.",
)
"""What the players must know of the clauses that come later."""


@event(title="War of the Spanish Succession", once=True)
class SpanishSuccession(NumberedEvent):
    """SPA names an heir, who plans what becomes of Spain, and the others may fight that plan."""

    number = SPANISH_SUCCESSION

    def skip(self, ctx: Ctx) -> Skip | None:
        if history.took_effect(ctx, EARLIER_SPANISH_SUCCESSION):
            return Skip("it has happened already, as event 7:V", mark_off=True, reroll=True)
        return None

    def start(self, ctx: Ctx) -> None:
        world = ctx.world
        if SPA not in world.powers():
            ctx.stop("SPA is not in play")
        heir, declined = _find_heir(ctx)
        history.take_effect(ctx, SPANISH_SUCCESSION)
        ctx.emit(Enthrone(SPA, say("the heir from {heir}", heir=heir)))
        if heir not in (AUSTRIA, Power.AUT) and world.habsburgs_in_play() and world.exists(AUSTRIA):
            ctx.emit(EndHabsburgBond())
            ctx.then(Reappoint(AUSTRIA))
        _new_war(ctx, heir, declined).announce(ctx, TERMS)

    def resume(self, ctx: Ctx, state: UnderWay) -> None:
        if not state.heir or not (state.plan or diplomacy_is_ahead(ctx, state.since)):
            raise CannotJoin(
                say("To join the War of the Spanish Succession, give its heir and plan.")
            )
        for lot, taker in state.shares.items():
            if taker not in OPEN_TO[lot]:
                raise CannotJoin(say("{taker} cannot take {lot}.", taker=taker, lot=lot))
        running = _new_war(ctx, state.heir, ()).resumed(ctx, state)
        shares = tuple((lot, state.shares[lot]) for lot in OPEN_TO if lot in state.shares)
        running = attrs.evolve(running, plan=state.plan, shares=shares)
        running.announce(ctx, TERMS)
        if state.plan and running.war.margin(SPA) != -SURRENDER:
            running.begin_alliance(ctx, state.since)


def _new_war(ctx: Ctx, heir: str, declined: Collection[Power]) -> "SpanishWar":
    rivals = [it for it in RIVALS if it in ctx.world.powers() and it not in declined]
    # Neither the heir nor the power whose permanent vassal it is can be its rival.
    named = tuple(it for it in rivals if it != master(ctx, heir))
    return SpanishWar(War.around(ctx, SPA, heir, may_oppose=named), heir)


def _find_heir(ctx: Ctx) -> tuple[str, list[Power]]:
    """Return the country that accepts the crown, and the powers that declined it first."""
    world = ctx.world
    powers = [it for it in (Power.FRA, Power.AUT, Power.ENG) if it in world.powers()]
    candidates = [it for it in powers if world.religion(it).is_catholic]
    minors = sorted(world.catholic_minors())
    declined: list[Power] = []
    while left := [it for it in (*candidates, *minors) if it not in declined]:
        heir = ctx.ask(SPA, "To whom do you offer the Spanish crown?", left)
        power = as_power(heir)
        if power is None or ctx.confirm(power, "Accept the Spanish crown?"):
            return heir, declined
        declined.append(power)
    ctx.stop("no catholic country will take the Spanish crown")


@attrs.frozen
class SpanishWar(RunningWar):
    """The War of the Spanish Succession, until the heir's plan stands or a peace has changed it.

    Attributes:
        heir: The country that has accepted the crown.
        plan: What it has chosen, from the first diplomacy phase on.
        shares: Who is to get which lot.
    """

    event: ClassVar[str] = SPANISH_SUCCESSION
    name: ClassVar[str] = "The War of the Spanish Succession"
    waits_for_an_attack: ClassVar[bool] = True
    heir: str
    plan: Plan | None = None
    shares: tuple[tuple[Lot, Power], ...] = ()

    @property
    def payer(self) -> Power:
        """The power that decides, and pays, for the heir."""
        return as_power(self.heir) or SPA

    @property
    def alliance(self) -> Alliance:
        return Alliance(self.heir, SPA, offensive=self.plan is not Plan.DIVIDE)

    def has_cb(self, now: Now, rival: str) -> bool:
        return CasusBelli(rival, SPA, together_with=self.heir) in now.in_force(CasusBelli)

    def invites(self, now: Now, attacker: str, target: str) -> bool:
        # The heir has wars of its own, so an attack on it counts only with this event's CB.
        if target == self.heir:
            return self.has_cb(now, attacker)
        return super().invites(now, attacker, target)

    @on(DIPLOMACY)  # The heir plans what becomes of Spain, and pays the price of that plan.
    def make_the_plan(self, ctx: Ctx) -> None:
        if self.plan is not None:
            return
        plan = ctx.ask(self.payer, self.say("What is the plan of {heir} for Spain?"), Plan)
        shares: dict[Lot, Power] = {}
        if plan is Plan.SEIZE:
            lots = [lot for lot, takers in OPEN_TO.items() if self.heir in takers]
            shares = {
                lot: self.payer
                for lot in lots
                if ctx.confirm(self.payer, say("Seize {lot}?", lot=lot))
            }
        elif plan is Plan.DIVIDE:
            shares = divide(ctx, self.payer, limit=2)
            ctx.then(Destabilise(self.payer, 1))
            for lot, taker in shares.items():
                if taker != self.heir:
                    penalise(
                        ctx, self.payer, 15, 1, say("giving {lot} to {taker}", lot=lot, taker=taker)
                    )
        # The rivals answer the plan, even if a referee has skipped the turn that was its due.
        war = attrs.evolve(self.war, first_turn=ctx.turn)
        planned = attrs.evolve(self, war=war, plan=plan, shares=tuple(shares.items()))
        ctx.replace(self, planned)
        planned.begin_alliance(ctx, ctx.turn)

    def begin_alliance(self, ctx: Ctx, since: int) -> None:
        if (left := since + (5 if self.plan is Plan.KEEP else 3) - ctx.turn) > 0:
            ctx.begin(self.alliance, until=turns(left))

    @on(DIPLOMACY)  # Each rival has a free CB against SPA and the heir together.
    def give_the_rivals_cbs(self, ctx: Ctx) -> None:
        if self.war.turn(ctx) == 1:
            for rival in self.war.may_oppose:
                this_turn(
                    ctx,
                    CasusBelli(rival, SPA, together_with=self.heir, events=(SPANISH_SUCCESSION,)),
                )

    @on(WarDeclared)  # A declaration with that CB on one of the two is one on the other too.
    def fight_both(self, ctx: Ctx, news: WarDeclared) -> None:
        rival, other = news.attacker, self.heir if news.target == SPA else SPA
        attacked = news.target in self.war.centre and self.has_joined(ctx, news)
        if attacked and self.has_cb(ctx, rival) and not self.war.has_front(rival, other):
            ctx.then(Appoint(self.heir, SPA), Declare(rival, other, events=(SPANISH_SUCCESSION,)))

    @on(end_of(DIPLOMACY))  # If nobody has used that CB, the plan stands.
    def end_if_unopposed(self, ctx: Ctx) -> None:
        if self.plan is not None and not self.war.foes:
            ctx.note("Nobody contests the heir's plan.")
            self.carry_out(ctx, dict(self.shares))
            self.withdraw_casus_belli(ctx)
            self.close(ctx)

    def at_peace(self, ctx: Ctx, peace: PeaceMade) -> None:
        # A Spanish surrender costs the heir 30 VP and the alliance.
        surrenders = [it for it in self.war.peaces if it.margin(SPA) == -SURRENDER]
        if surrenders == [peace]:
            score(ctx, self.payer, -30, "the surrender of SPA")
            withdraw(ctx, self.alliance)

    def at_end(self, ctx: Ctx) -> None:
        # The worse the heir has done, the more lots its enemies get.
        side = self.heir if self.war.verdict(self.heir) else SPA
        margin = self.war.margin(side)
        alike = [peace for peace in self.war.peaces if peace.margin(side) == margin]
        signed = {it for peace in alike for it in peace.opponents(side)}
        foes = [power for power in map(as_power, self.war.foes) if power and power in signed]
        shares = dict(self.shares)
        if margin >= 3 or not foes:
            self.carry_out(ctx, shares)
        elif margin >= -1:
            chooser = foes[0] if margin < 0 else self.payer
            self.carry_out(ctx, concede(ctx, chooser, shares, foes, 1 if margin > 0 else 2))
        else:
            anew = divide(ctx, foes[0], limit=2 if margin == -2 else len(Lot))
            ctx.then(*(HandOverLot(lot, taker) for lot, taker in anew.items()))
        self.withdraw_casus_belli(ctx)

    def carry_out(self, ctx: Ctx, shares: Mapping[Lot, Power]) -> None:
        ctx.then(*(HandOverLot(lot, taker) for lot, taker in shares.items()))
        if self.plan is Plan.KEEP:
            ctx.then(PayForUnity(self.heir, tuple(shares)))

    def withdraw_casus_belli(self, ctx: Ctx) -> None:
        for right in ctx.in_force(CasusBelli):
            if right.together_with == self.heir:
                ctx.end(right)
