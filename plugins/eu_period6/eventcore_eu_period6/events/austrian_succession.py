"""Event 9: the War of the Austrian Succession."""

from typing import ClassVar

import attrs

from eventcore import Skip, end_of, event, on, say, turns
from eventcore_eu_period6 import history
from eventcore_eu_period6.actions import SeekPeace, make_peace_on, score, score_each
from eventcore_eu_period6.control import ChooseSide, HandOver, OfferControl
from eventcore_eu_period6.countries import as_power, austria, in_game, player, sovereign
from eventcore_eu_period6.declarations import Declare
from eventcore_eu_period6.effects import MakeEmperor
from eventcore_eu_period6.event_numbers import (
    AUSTRIAN_SUCCESSION,
    EARLIER_SPANISH_SUCCESSION,
    SPANISH_SUCCESSION,
)
from eventcore_eu_period6.events.prussian_crown import ClaimToACrown
from eventcore_eu_period6.grants import this_turn
from eventcore_eu_period6.modifiers import Reinforcements
from eventcore_eu_period6.names import AUSTRIA, BAVARIA, PRUSSIA, SILESIA
from eventcore_eu_period6.numbered import NumberedEvent
from eventcore_eu_period6.phases import ADMINISTRATION, DIPLOMACY, PEACE
from eventcore_eu_period6.running_war import RunningWar
from eventcore_eu_period6.signals import PeaceMade, WarDeclared
from eventcore_eu_period6.under_way import UnderWay
from eventcore_eu_period6.vocabulary import (
    SURRENDER,
    WHITE_PEACE,
    Cession,
    Movement,
    Power,
    Stance,
)
from eventcore_eu_period6.wars import War
from eventcore_eu_period6.world import Ctx, Now

FIRST_CLAIMS = ((PRUSSIA, Power.FRA), (BAVARIA, Power.FRA), (AUSTRIA, Power.ENG))
TERMS = (
    "FRA has a free CB against Austria in each turn in which it plays Prussia or Bavaria. When "
    "FRA declares that war, ENG can answer at once with a free CB against FRA.",
    "If no major power joins the war, it ends after this turn and Prussia annexes an Austrian "
    "Silesia. If Austria surrenders, Bavaria becomes emperor.",
    "After the war, each Austrian province that Prussia has annexed gives its player 25 VP and "
    "costs Austria's player 20. For Bavaria both figures are 30. For each of the two that has "
    "annexed none, its player loses 10 VP and Austria's player gains 15.",
)
"""What the players must know of the clauses that come later."""


@event(title="The War of the Austrian Succession", once=True)
class AustrianSuccession(NumberedEvent):
    """Prussia and Bavaria fall on Austria, and FRA and ENG may follow."""

    number = AUSTRIAN_SUCCESSION

    def skip(self, ctx: Ctx) -> Skip | None:
        if ctx.world.german_empire():
            return Skip("there is a German Empire", mark_off=True)
        if history.running(ctx, EARLIER_SPANISH_SUCCESSION) or history.running(
            ctx, SPANISH_SUCCESSION
        ):
            return Skip("the War of the Spanish Succession is still going on", reroll=True)
        return None

    def start(self, ctx: Ctx) -> None:
        world, target = ctx.world, austria(ctx.world)
        claimants = tuple(filter(world.exists, (PRUSSIA, BAVARIA)))
        if not claimants or not in_game(world, target):
            ctx.stop("it needs Austria, and Prussia or Bavaria")
        history.take_effect(ctx, AUSTRIAN_SUCCESSION)
        _new_war(ctx).announce(ctx, TERMS)
        # Events 1: Vienna loses control of the two, and they offer their enemies a white peace.
        for minor in claimants:
            if (power := sovereign(world, target)) and world.controller(minor) == power:
                ctx.then(HandOver(minor))
            ctx.then(SeekPeace(minor, but=target))
        # Events 3 and 4: FRA plays the attackers and ENG Austria, unless a controller keeps them.
        for minor, first in FIRST_CLAIMS:
            if minor in (*claimants, target) and not sovereign(world, minor):
                ctx.then(OfferControl(minor, first, claimants if minor == target else (target,)))
        ctx.then(ChooseSide(target, claimants, FIRST_CLAIMS))
        # Events 2: both declare war on Austria.
        ctx.then(*(Declare(it, target, events=(AUSTRIAN_SUCCESSION,)) for it in claimants))

    def resume(self, ctx: Ctx, state: UnderWay) -> None:
        _new_war(ctx).resumed(ctx, state).announce(ctx, TERMS)


def _new_war(ctx: Ctx) -> "AustrianWar":
    named = (*filter(ctx.world.exists, (PRUSSIA, BAVARIA)), Power.FRA)
    return AustrianWar(War.around(ctx, austria(ctx.world), may_oppose=named, may_help=(Power.ENG,)))


@attrs.frozen
class AustrianWar(RunningWar):
    """The War of the Austrian Succession, until Austria's last peace."""

    event: ClassVar[str] = AUSTRIAN_SUCCESSION
    name: ClassVar[str] = "The War of the Austrian Succession"

    @property
    def austria(self) -> str:
        return self.war.centre[0]

    def first_claim(self, minor: str) -> Power | None:
        return dict(FIRST_CLAIMS).get(minor)

    def gives_cb(self, now: Now, country: str) -> bool:
        return country in (player(now.world, PRUSSIA), player(now.world, BAVARIA))

    @on(DIPLOMACY)  # Diplomacy 1: a free CB in each turn in which FRA plays an attacker.
    def give_france_a_cb(self, ctx: Ctx) -> None:
        if self.gives_cb(ctx, Power.FRA):
            self.give_cb(ctx, Power.FRA, self.austria)

    @on(WarDeclared)  # Diplomacy 2: ENG may answer the French declaration at once.
    def give_england_a_cb(self, ctx: Ctx, news: WarDeclared) -> None:
        if right := self.englands_answer(ctx, news):
            ctx.begin(right, until=end_of(ctx.phase) if ctx.phase else turns(1))

    @on(ADMINISTRATION)  # Administration 1: two rolls in every turn.
    def reinforce_prussia(self, ctx: Ctx) -> None:
        if PRUSSIA in self.war.fighting:
            rolls = (Stance.OFFENSIVE, Stance.DEFENSIVE)
            this_turn(ctx, Reinforcements(PRUSSIA, rolls, Movement.OFFENSIVE))

    @on(ADMINISTRATION)  # Administration 2 and 3: two defensive rolls, later one offensive.
    def reinforce_austria(self, ctx: Ctx) -> None:
        if self.austria == AUSTRIA:
            first = self.war.turn(ctx) <= 1
            rolls = (Stance.DEFENSIVE, Stance.DEFENSIVE) if first else (Stance.OFFENSIVE,)
            this_turn(ctx, Reinforcements(AUSTRIA, rolls))

    def catch_up(self, ctx: Ctx) -> None:
        self.reinforce_prussia(ctx)
        self.reinforce_austria(ctx)

    def at_peace(self, ctx: Ctx, peace: PeaceMade) -> None:
        # Peace 1: if Austria surrenders, Bavaria becomes emperor.
        world = ctx.world
        surrendered = peace.margin(self.austria) == -SURRENDER
        if surrendered and world.exists(BAVARIA) and world.emperor() != BAVARIA:
            # Event 5 must hear of this defeat while it is still the emperor's.
            for claim in ctx.in_force(ClaimToACrown):
                claim.win_by_war(ctx, peace)
            ctx.emit(MakeEmperor(BAVARIA))

    def at_end(self, ctx: Ctx) -> None:
        # Peace 2: points for each Austrian province that an attacker has annexed, or for none.
        self.score_claimant(ctx, PRUSSIA, gain=25, loss=20)
        self.score_claimant(ctx, BAVARIA, gain=30, loss=30)

    def score_claimant(self, ctx: Ctx, minor: str, gain: int, loss: int) -> None:
        if not self.war.involved(minor):
            return
        claimant, defender = (self.war.player(ctx.world, it) for it in (minor, self.austria))
        annexed = self.war.annexed(by=minor, of=self.austria)
        reasons = [
            say("{minor}'s annexation of {province}", minor=minor, province=province)
            for province in annexed
        ]
        score_each(ctx, claimant, gain, reasons)
        score_each(ctx, defender, -loss, reasons)
        if not annexed:
            score(ctx, claimant, -10, say("{minor}'s empty hands", minor=minor))
            score(ctx, defender, 15, say("holding off {minor}", minor=minor))

    def ends_by_itself(self, now: Now) -> bool:
        war = self.war
        if war.turn(now) != 1 or any(map(as_power, (*war.friends, *war.foes))):
            return False
        # Another event may have put the same two countries at war, and a major power beside them.
        others = [it.war for it in now.in_force(RunningWar) if not it.war.minors_only]
        return not any(other.has_front(*front) for other in others for front in war.fronts)

    @on(end_of(PEACE))  # Peace 3: a war of minors lasts one turn, and Prussia gets Silesia.
    def end_among_minors(self, ctx: Ctx) -> None:
        enemies = self.war.enemies
        if enemies and self.ends_by_itself(ctx):
            taken = PRUSSIA in enemies and ctx.world.owner(SILESIA) == self.austria
            cessions = (Cession(SILESIA, self.austria, PRUSSIA),) if taken else ()
            level = 1 if taken else WHITE_PEACE
            friends, foes = self.war.sides
            peace = PeaceMade(foes, friends, level, cessions, enforced=True)
            make_peace_on(ctx, self.war.fronts, peace)
