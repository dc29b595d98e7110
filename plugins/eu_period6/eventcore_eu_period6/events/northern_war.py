"""Event 1: the Great Northern War."""

from typing import ClassVar, Self

import attrs

from eventcore import Skip, Step, end_of, event, on, say, turns
from eventcore_eu_period6 import history
from eventcore_eu_period6.actions import make_peace_on
from eventcore_eu_period6.control import Appoint, ChooseSide, HandOver, decides_for
from eventcore_eu_period6.countries import at_war, inactive, player
from eventcore_eu_period6.declarations import Declare
from eventcore_eu_period6.effects import (
    Annex,
    LeaderDefects,
    MakePeace,
    MakeTruce,
    ReturnProvince,
)
from eventcore_eu_period6.event_numbers import NORTHERN_WAR, SAXON_KING_IN_POLAND
from eventcore_eu_period6.events.cossacks import CossackQuestion, resume_cossacks
from eventcore_eu_period6.events.northern_score import BALTIC, NorthernScore
from eventcore_eu_period6.grants import diplomacy_is_ahead, keep_if, switch, this_turn, withdraw
from eventcore_eu_period6.history import EventOver
from eventcore_eu_period6.modifiers import (
    Cooperation,
    FreeMercenary,
    NotFought,
    NoWar,
    Passage,
    Reinforcements,
)
from eventcore_eu_period6.names import (
    BERGEN,
    COSSACKS,
    COURLANDE,
    DANZIG,
    DENMARK,
    ESTONIA,
    LIVONIA,
    MALMO,
    POLAND,
    PONIATOWSKI,
    SAXONY,
    SWEDEN,
    TELEMARK,
    VASTERGOTALAND,
)
from eventcore_eu_period6.numbered import NumberedEvent
from eventcore_eu_period6.phases import ADMINISTRATION, DIPLOMACY, INTERPHASE, PEACE
from eventcore_eu_period6.running_war import WarOfConquest
from eventcore_eu_period6.signals import PeaceMade, WarDeclared
from eventcore_eu_period6.under_way import CannotJoin, UnderWay
from eventcore_eu_period6.vocabulary import SURRENDER, Cession, Movement, Power, Stance, Status
from eventcore_eu_period6.wars import Pair, War, WarInForce
from eventcore_eu_period6.world import Ctx, Now

TRUCE = (NoWar(DENMARK, SWEDEN), NoWar(SWEDEN, DENMARK))
SWEDISH_WAR_AIMS = (VASTERGOTALAND, ESTONIA, MALMO, LIVONIA, COURLANDE, BERGEN, DANZIG, TELEMARK)
FIRST_CLAIMS = ((POLAND, Power.SPA), (SAXONY, Power.SPA), (SWEDEN, Power.FRA))
TERMS = (
    "If the Cossacks join Sweden against RUS, or Mazeppa revolts against RUS, TUR has a free CB "
    "against RUS for as long as that lasts.",
    "If no major power is in the war after this turn, Sweden wins it and up to three provinces. "
    "If Sweden takes the Danish capital, it can have a truce with Denmark. If it holds Dresden "
    "and Warsaw, Poland surrenders three provinces.",
    "After the war, RUS scores 20 VP each for taking Estonia, Livonia and Courlande from Sweden, "
    "and Denmark's player 20 each for Malmö and Västergötaland. Poland's player scores 20 for "
    "owning Courlande and for each gain from Sweden, and loses 10 for each loss to it. Sweden's "
    "player scores 10 for each gain, and 10 each for owning Finland, Livonia, Estonia, West "
    "Pommern and, if Denmark took part, Malmö.",
)
"""What the players must know of the clauses that come later."""


@event(title="The Great Northern War", once=True)
class GreatNorthernWar(NumberedEvent):
    """Poland, Saxony and Denmark go to war with Sweden, and RUS may join them."""

    number = NORTHERN_WAR

    def skip(self, ctx: Ctx) -> Skip | None:
        world = ctx.world
        if not (world.exists(POLAND) and world.exists(SWEDEN)):
            return Skip("it needs both Poland and Sweden", reroll=True)
        if world.enemies_of(POLAND) and not at_war(world, POLAND, SWEDEN):
            return Skip("Poland is busy with another war", reroll=True)
        return None

    def start(self, ctx: Ctx) -> None:
        world = ctx.world
        if not (world.exists(POLAND) and world.exists(SWEDEN)):
            ctx.stop("it needs both Poland and Sweden")
        history.take_effect(ctx, NORTHERN_WAR)
        running = _new_war(ctx, history.running(ctx, SAXON_KING_IN_POLAND))
        poles = running.poles
        if at_war(world, POLAND, SWEDEN):  # Condition 1: the event takes that war over.
            running = attrs.evolve(running, war=_with_patrons(ctx, running.war))
        _put_in_force(ctx, running, cossacks_raised=False)
        # Events 2: SPA plays a neutral Poland, and FRA a neutral Sweden.
        for minor, first in FIRST_CLAIMS:
            if minor in (*poles, SWEDEN):
                ctx.then(Appoint(minor, first, foes=poles if minor == SWEDEN else (SWEDEN,)))
        # Events 1: Poland attacks Sweden, and so does Saxony if its king rules Poland.
        ctx.then(
            ChooseSide(SWEDEN, poles, FIRST_CLAIMS), Declare(POLAND, SWEDEN, events=(NORTHERN_WAR,))
        )
        if SAXONY in poles:
            ctx.then(Declare(SAXONY, SWEDEN, ally_of=POLAND, events=(NORTHERN_WAR,)))
        # An older war of Denmark's counts only if it is the one that Poland is fighting already.
        if inactive(world, DENMARK) or {POLAND, DENMARK} <= {*world.enemies_of(SWEDEN)}:
            ctx.then(DenmarkJoins())

    def resume(self, ctx: Ctx, state: UnderWay) -> None:
        saxon_king = state.saxon_king
        if saxon_king is None:
            saxon_king = history.running(ctx, SAXON_KING_IN_POLAND)
        running = _new_war(ctx, saxon_king).resumed(ctx, state)
        if state.truce is not None:
            running = running.with_truce_since(ctx, state.truce)
        raised = resume_cossacks(ctx, running.war) or state.cossacks_raised
        _put_in_force(ctx, running, cossacks_raised=raised)
        running.let_the_danes_cooperate(ctx)
        if not diplomacy_is_ahead(ctx, ctx.turn):
            running.keep_off_the_map(ctx)


def _new_war(ctx: Ctx, saxon_king: bool) -> "NorthernWar":
    poles = (POLAND, SAXONY) if saxon_king and ctx.world.exists(SAXONY) else (POLAND,)
    return NorthernWar(War.around(ctx, SWEDEN, may_oppose=(*poles, DENMARK, Power.RUS)), poles)


def _with_patrons(ctx: Ctx, war: War) -> War:
    """Add the war of Poland and Sweden, with the power that fights in it as the ally of either."""
    world, others = ctx.world, [it.war for it in ctx.in_force(WarInForce)]
    war = war.with_front(world, SWEDEN, POLAND)
    for minor, enemy in ((POLAND, SWEDEN), (SWEDEN, POLAND)):
        patron = None if world.status(minor) is Status.NEUTRAL else world.controller(minor)
        if patron and at_war(world, patron, enemy):
            front = (SWEDEN, patron) if minor == POLAND else (patron, POLAND)
            if war.can_face(*front) and not any(it.has_front(*front) for it in others):
                war = war.with_front(world, *front)
    return war


def _put_in_force(ctx: Ctx, running: "NorthernWar", *, cossacks_raised: bool) -> None:
    running.announce(ctx, TERMS)
    # Military 1 to 3: Sweden may raise the Cossacks, and armies may cross the HRE.
    if not cossacks_raised:
        ctx.begin(CossackQuestion(), until=EventOver(NORTHERN_WAR))
    passage = Passage((SAXONY, SWEDEN), "HRE", (POLAND, SAXONY), counts_for_supply=False)
    ctx.begin(passage, until=EventOver(NORTHERN_WAR))
    if ctx.world.exists(COSSACKS):
        ctx.begin(Passage((SWEDEN,), COSSACKS), until=EventOver(NORTHERN_WAR))


@attrs.frozen
class DenmarkJoins(Step):
    """Events 3 and 4: Denmark joins Poland, whose controller plays it if it is neutral."""

    def happen(self, ctx: Ctx) -> None:
        world = ctx.world
        joins = inactive(world, DENMARK)
        if not joins and not at_war(world, DENMARK, SWEDEN):
            return
        swede = player(world, SWEDEN)
        if swede and swede == player(world, DENMARK):
            ctx.then(HandOver(DENMARK))
        ctx.then(Appoint(DENMARK, player(world, POLAND), (swede,) if swede else (), (SWEDEN,)))
        ctx.then(Declare(DENMARK, SWEDEN, ally_of=POLAND, events=(NORTHERN_WAR,)))


@attrs.frozen
class NorthernWar(WarOfConquest):
    """The Great Northern War, until Sweden's last peace.

    Attributes:
        poles: Poland, and Saxony if its king rules Poland: what is said of one goes for both.
        truce: While Denmark is under a truce, what either side holds of the other's land.
    """

    event: ClassVar[str] = NORTHERN_WAR
    name: ClassVar[str] = "The Great Northern War"
    poles: tuple[str, ...]
    truce: tuple[Cession, ...] | None = None

    def first_claim(self, minor: str) -> Power | None:
        if minor == DENMARK:  # Events 4: it goes with Poland.
            return dict(self.war.players).get(POLAND, Power.SPA)
        return dict(FIRST_CLAIMS).get(minor)

    def fought_by(self, country: str) -> bool:
        """Return True if a country is in the war, and the war is conducted on the map."""
        return country in self.war.fighting and not self.war.minors_only

    # Events 4: Polish and Danish units co-operate if they have the same player.
    @on(WarDeclared, DIPLOMACY, end_of(DIPLOMACY))
    def let_the_danes_cooperate(self, ctx: Ctx, news: WarDeclared | None = None) -> None:
        for pole in self.poles:
            allied = {pole, DENMARK} <= {*self.war.enemies}
            one_player = player(ctx.world, pole) == player(ctx.world, DENMARK)
            keep_if(ctx, allied and one_player, Cooperation(pole, DENMARK), NORTHERN_WAR)

    @on(DIPLOMACY)  # Diplomacy 1: RUS has a free CB in the first turn.
    def give_russia_a_cb(self, ctx: Ctx) -> None:
        if self.war.turn(ctx) == 1 and not at_war(ctx.world, Power.RUS, SWEDEN):
            self.give_cb(ctx, Power.RUS, SWEDEN)

    @on(end_of(DIPLOMACY))  # Diplomacy 3: a war of minors is not fought on the map.
    def keep_off_the_map(self, ctx: Ctx) -> None:
        wanted = NotFought(self.war.fighting) if self.war.minors_only else None
        switch(ctx, next(iter(ctx.in_force(NotFought)), None), wanted, NORTHERN_WAR)

    @on(WarDeclared)
    def come_onto_the_map(self, ctx: Ctx, news: WarDeclared) -> None:
        if ctx.in_force(NotFought):
            self.keep_off_the_map(ctx)

    @on(ADMINISTRATION)  # Administration 1: three rolls at first, later one, or two in odd turns.
    def reinforce_sweden(self, ctx: Ctx) -> None:
        turn = self.war.turn(ctx)
        rolls: tuple[Stance, ...]
        if turn <= 1:
            rolls = (Stance.OFFENSIVE, Stance.OFFENSIVE, Stance.NAVAL)
        else:
            rolls = (Stance.DEFENSIVE, Stance.NAVAL) if turn % 2 else (Stance.DEFENSIVE,)
        if self.fought_by(SWEDEN):
            this_turn(ctx, Reinforcements(SWEDEN, rolls, Movement.FREE))

    @on(ADMINISTRATION)  # Administration 2 and 3: a normal roll, and a free general.
    def reinforce_denmark_and_russia(self, ctx: Ctx) -> None:
        if self.fought_by(DENMARK):
            this_turn(ctx, Reinforcements(DENMARK, (Stance.CHOSEN,)))
        if at_war(ctx.world, Power.RUS, SWEDEN):
            this_turn(ctx, FreeMercenary(Power.RUS))

    @on(ADMINISTRATION)  # Administration 4 and 5: defensive rolls, but none for a Saxon Poland.
    def reinforce_saxony_and_poland(self, ctx: Ctx) -> None:
        saxons = SAXONY in self.poles and self.fought_by(SAXONY)
        if saxons:
            friendly = tuple(sorted({*BALTIC, *ctx.world.provinces_of(POLAND)}))
            this_turn(ctx, Reinforcements(SAXONY, (Stance.DEFENSIVE,), friendly=friendly))
        if self.fought_by(POLAND):
            other_wars = set(ctx.world.enemies_of(POLAND)) - {SWEDEN}
            idle = saxons and history.running(ctx, SAXON_KING_IN_POLAND) and not other_wars
            rolls = () if idle else (Stance.DEFENSIVE,)
            this_turn(ctx, Reinforcements(POLAND, rolls, friendly=BALTIC))

    @on(ADMINISTRATION)  # Administration 6: the Polish leader goes over to Sweden.
    def win_over_poniatowski(self, ctx: Ctx) -> None:
        if self.fought_by(SWEDEN) and ctx.world.leader_side(PONIATOWSKI) not in (None, SWEDEN):
            ctx.emit(LeaderDefects(PONIATOWSKI, SWEDEN))

    def catch_up(self, ctx: Ctx) -> None:
        self.reinforce_sweden(ctx)
        self.reinforce_denmark_and_russia(ctx)
        self.reinforce_saxony_and_poland(ctx)

    def ends_by_itself(self, now: Now) -> bool:
        return self.war.turn(now) == 1 and self.war.minors_only

    @on(end_of(PEACE))  # Peace 1: Sweden wins a war of minors after one turn, and three provinces.
    def win_against_minors(self, ctx: Ctx) -> None:
        enemies = self.war.enemies
        if enemies and self.ends_by_itself(ctx):
            owners = {it: ctx.world.owner(it) or "" for it in SWEDISH_WAR_AIMS}
            gains = [Cession(it, owner, SWEDEN) for it, owner in owners.items() if owner in enemies]
            peace = PeaceMade(*self.war.sides, 1, tuple(gains[:3]), enforced=True)
            make_peace_on(ctx, self.war.fronts, peace)

    @on(PEACE)  # Peace 2: if Sweden holds Copenhagen, it may trade it for a truce.
    def offer_danish_truce(self, ctx: Ctx) -> None:
        world = ctx.world
        if DENMARK not in self.war.enemies or not self.holds_capital(ctx, DENMARK):
            return
        swede, capital = decides_for(ctx, SWEDEN), world.capital(DENMARK)
        if not (swede and capital and ctx.confirm(swede, "Have Sweden offer Denmark a truce?")):
            return
        ctx.emit(MakeTruce(SWEDEN, DENMARK), ReturnProvince(capital))
        ctx.note(
            "After three turns Denmark's controller may try to bring it back into the war. "
            "If the war ends during the truce, each annexes what it holds of the other."
        )
        self.go_on_as(ctx, self.under_truce(ctx, ctx.turn))

    def under_truce(self, ctx: Ctx, made: int) -> Self:
        """Forbid a Danish war for three turns after `made`, and return this war without it."""
        world = ctx.world
        held = tuple(
            Cession(province, owner, other)
            for owner, other in ((DENMARK, SWEDEN), (SWEDEN, DENMARK))
            for province in sorted(world.provinces_of(owner))
            if province != world.capital(DENMARK) and self.has_conquered(ctx, other, province)
        )
        if (left := made + 4 - ctx.turn) > 0:
            for ban in TRUCE:
                ctx.begin(ban, until=turns(left))
        return attrs.evolve(self, war=self.war.without([(SWEDEN, DENMARK)]), truce=held)

    def with_truce_since(self, ctx: Ctx, made: int) -> Self:
        """Return this war with a Danish truce that was made before the group joined."""
        war = self.war
        if not war.first_turn <= made <= ctx.turn or at_war(ctx.world, SWEDEN, DENMARK):
            text = (
                "truce is a turn from {first_turn} to {turn}, "
                "and the board must show no war between Sweden and Denmark."
            )
            raise CannotJoin(say(text, first_turn=war.first_turn, turn=ctx.turn))
        war = war.with_front(ctx.world, SWEDEN, DENMARK)
        return attrs.evolve(self, war=war).under_truce(ctx, made)

    @on(WarDeclared)
    def break_danish_truce(self, ctx: Ctx, news: WarDeclared) -> None:
        if self.truce is not None and DENMARK in self.war.enemies:
            ctx.replace(self, attrs.evolve(self, truce=None))

    def fronts_at_stake(self) -> tuple[Pair, ...]:
        return self.war.fronts if self.truce is None else (*self.war.fronts, (SWEDEN, DENMARK))

    @on(PeaceMade)
    def replace_danish_truce(self, ctx: Ctx, news: PeaceMade) -> None:
        if self.truce is not None and news.between(SWEDEN, DENMARK):
            _lift_truce(ctx)
            ctx.replace(self, attrs.evolve(self, truce=None))

    @on(PEACE)  # Peace 3: if Sweden holds Dresden and Warsaw, Poland surrenders three provinces.
    def force_polish_surrender(self, ctx: Ctx) -> None:
        capitals = (SAXONY, POLAND)
        if POLAND in self.war.enemies and all(self.holds_capital(ctx, it) for it in capitals):
            losers = tuple(it for it in self.poles if it in self.war.enemies)
            winners = tuple(dict.fromkeys(it for it, foe in self.war.fronts if foe in losers))
            cessions = tuple(Cession(it, POLAND, SWEDEN) for it in _polish_forfeit(ctx))
            peace = PeaceMade(winners, losers, SURRENDER, cessions, enforced=True)
            make_peace_on(ctx, self.war.fronts, peace)

    def holds_capital(self, ctx: Ctx, country: str) -> bool:
        return self.has_conquered(ctx, SWEDEN, ctx.world.capital(country))

    def at_end(self, ctx: Ctx) -> None:
        war = self.war
        if self.truce is not None:
            # Peace 2: under the truce, each side annexes what it holds of the other.
            held = (it for it in self.truce if ctx.world.owner(it.province) == it.giver)
            kept = tuple(it for it in held if ctx.world.exists(it.taker))
            if not (war.peaces and war.peaces[-1].between(SWEDEN, DENMARK)):
                ctx.emit(MakePeace((SWEDEN,), (DENMARK,)))
            ctx.emit(*(Annex(it.province, it.taker) for it in kept))
            _lift_truce(ctx)
            settlement = PeaceMade((SWEDEN,), (DENMARK,), cessions=kept)
            war = attrs.evolve(war, peaces=(*war.peaces, settlement))
        ctx.begin(NorthernScore(war, self.poles), until=end_of(INTERPHASE))


def _lift_truce(ctx: Ctx) -> None:
    for ban in TRUCE:
        withdraw(ctx, ban)


def _polish_forfeit(ctx: Ctx) -> list[str]:
    """Return the three provinces that Poland cedes. Sweden chooses where a group has too many."""
    world = ctx.world
    polish, swede = set(world.provinces_of(POLAND)), decides_for(ctx, SWEDEN)
    named = ([ESTONIA], [LIVONIA], [COURLANDE], [DANZIG])
    ceded: list[str] = []
    for group in (world.lost_provinces_of(SWEDEN), *named, world.border_provinces(POLAND, SWEDEN)):
        left = sorted(polish.intersection(group).difference(ceded))
        while left and len(ceded) < 3:
            if swede and len(ceded) + len(left) > 3:
                province = ctx.ask(swede, "Which Polish province does Sweden take?", left)
            else:
                province = left[0]
            left.remove(province)
            ceded.append(province)
    return ceded
