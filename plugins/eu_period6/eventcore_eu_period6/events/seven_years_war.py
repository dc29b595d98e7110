"""Event 11: the Seven Years War."""

from typing import ClassVar, Self

import attrs

from eventcore import Lasting, Skip, end_of, event, on, say, turns
from eventcore_eu_period6 import history
from eventcore_eu_period6.actions import SeekPeace, annex, make_peace, penalise, score
from eventcore_eu_period6.control import Appoint, ChooseSide, HandOver
from eventcore_eu_period6.countries import (
    at_war,
    austria,
    inactive,
    is_habsburg,
    ordinary_austria,
    player,
    sovereign,
)
from eventcore_eu_period6.declarations import Declare
from eventcore_eu_period6.effects import (
    AdvanceLatinMinors,
    GainTechnology,
    LeaveCoalition,
)
from eventcore_eu_period6.event_numbers import SEVEN_YEARS_WAR
from eventcore_eu_period6.grants import diplomacy_is_ahead, switch, this_turn, through_turn
from eventcore_eu_period6.history import EventOver
from eventcore_eu_period6.modifiers import (
    CasusBelli,
    Cooperation,
    DiplomacyBonus,
    RefusesDefeat,
    Reinforcements,
)
from eventcore_eu_period6.names import (
    AUSTRIA,
    BAVARIA,
    BRANDENBURG,
    FRIEDRICH,
    GD_TECHNOLOGY,
    POLAND,
    PRUSSIA,
    SAXONY,
)
from eventcore_eu_period6.numbered import NumberedEvent
from eventcore_eu_period6.phases import ADMINISTRATION, DIPLOMACY, PEACE
from eventcore_eu_period6.running_war import WarOfConquest
from eventcore_eu_period6.signals import AnnexationDisputed, MonarchDied, PeaceMade, WarDeclared
from eventcore_eu_period6.under_way import UnderWay
from eventcore_eu_period6.vocabulary import SURRENDER, Movement, Power, Stance, Status
from eventcore_eu_period6.wars import War, WarInForce
from eventcore_eu_period6.world import Ctx, Now, World

TERMS = (
    "If AUT or the Habsburgs join the war, Saxony goes to EG of that power, unless its own "
    "controller fights Prussia too. If FRA attacks Prussia, ENG has a free CB against FRA. While "
    "Saxony's controller fights Prussia, it has +5 on all HRE minors but Bavaria. RUS has a free "
    "CB in the war's second turn, and may leave it for 50 VP if its monarch dies.",
    "If Prussia loses, FRA and AUT gain 50 VP each if they fought it. ENG then loses 25 VP and 1 "
    "stability, or 75 and 3 for a surrender. If Prussia is forced to surrender while RUS holds "
    "Brandenburg, RUS gains 50 VP and may annex the Prussian and Polish land on its border.",
    "If Saxony surrenders to Prussia, its player loses 10 VP and 1 stability. If the Austrian "
    "minor does, its player loses 30 and 2, and so does FRA unless that minor is the Habsburgs.",
)
"""What the players must know of the clauses that come later."""


@event(title="The Seven Years War", once=True)
class SevenYearsWar(NumberedEvent):
    """Friedrich II invades Saxony, and Austria, FRA, ENG and RUS may be drawn in."""

    number = SEVEN_YEARS_WAR

    def skip(self, ctx: Ctx) -> Skip | None:
        if ctx.world.leader_side(FRIEDRICH) is None:
            return Skip(say("{leader} is not in play", leader=FRIEDRICH), reroll=True)
        if not inactive(ctx.world, PRUSSIA):
            return Skip("it needs a Prussia that is at peace", reroll=True)
        return None

    def start(self, ctx: Ctx) -> None:
        world = ctx.world
        if not world.exists(PRUSSIA):
            ctx.stop("there is no Prussia")
        history.take_effect(ctx, SEVEN_YEARS_WAR)
        running = _new_war(ctx)
        _put_in_force(ctx, running)
        # Events 1 and 2: Prussia attacks Saxony, and an ordinary Austrian minor attacks Prussia.
        saxony = (SAXONY,) if world.exists(SAXONY) else ()
        minor_austria = (AUSTRIA,) if ordinary_austria(world) else ()
        foes, events = (*saxony, *minor_austria), (SEVEN_YEARS_WAR,)
        ctx.then(SeekPeace(SAXONY, but=PRUSSIA), Appoint(PRUSSIA, foes=foes))
        ctx.then(*(Appoint(it, foes=(PRUSSIA,)) for it in foes), ChooseSide(PRUSSIA, foes))
        if saxony:
            ctx.then(Declare(PRUSSIA, SAXONY, events=events))
        if minor_austria:
            ctx.then(Declare(AUSTRIA, PRUSSIA, events=events))
        if minor_austria and saxony:
            ctx.begin(Cooperation(AUSTRIA, SAXONY), until=EventOver(SEVEN_YEARS_WAR))
        _give_first_cbs(ctx, running.war)

    def is_on_the_board(self, ctx: Ctx) -> bool:
        # The event is drawn only for a Prussia at peace, so a referee has forced it.
        another_events = any(it.war.has_front(PRUSSIA, SAXONY) for it in ctx.in_force(WarInForce))
        return at_war(ctx.world, PRUSSIA, SAXONY) and not another_events

    def resume(self, ctx: Ctx, state: UnderWay) -> None:
        running = _new_war(ctx).resumed(ctx, state)
        foes = running.war.foes
        _put_in_force(ctx, attrs.evolve(running, vienna_joined=austria(ctx.world) in foes))
        if {AUSTRIA, SAXONY} <= {*foes} and ordinary_austria(ctx.world):
            ctx.begin(Cooperation(AUSTRIA, SAXONY), until=EventOver(SEVEN_YEARS_WAR))
        if diplomacy_is_ahead(ctx, state.since):
            _give_first_cbs(ctx, running.war)


def _new_war(ctx: Ctx) -> "PrussianWar":
    named = (SAXONY, austria(ctx.world), Power.FRA, Power.RUS)
    return PrussianWar(War.around(ctx, PRUSSIA, may_oppose=named, may_help=(Power.ENG,)))


def _put_in_force(ctx: Ctx, running: "PrussianWar") -> None:
    running.announce(ctx, TERMS)
    # Peace 1: Friedrich accepts no defeat but an enforced surrender.
    ctx.begin(RefusesDefeat(PRUSSIA, FRIEDRICH), until=EventOver(SEVEN_YEARS_WAR))


def _give_first_cbs(ctx: Ctx, war: War) -> None:
    # Events 3 and 4: AUT or the Habsburgs get a free CB, and FRA an ordinary one.
    world, vienna, events = ctx.world, austria(ctx.world), (SEVEN_YEARS_WAR,)
    if sovereign(world, vienna):
        ally = SAXONY if world.exists(SAXONY) else None
        through_turn(ctx, war.first_turn, CasusBelli(vienna, PRUSSIA, ally_of=ally, events=events))
    through_turn(ctx, war.first_turn, CasusBelli(Power.FRA, PRUSSIA, free=False, events=events))


@attrs.frozen
class PrussianWar(WarOfConquest):
    """The Seven Years War, until Prussia's last peace.

    Attributes:
        bonus: The bonus to diplomacy that is in force, if any.
        vienna_joined: Whether Austria, in any form, had joined by the last diplomacy phase.
        spared: FRA or ENG, if it has won a peace that would cost it points here, and did so
            in another war that the same peace ended.
    """

    event: ClassVar[str] = SEVEN_YEARS_WAR
    name: ClassVar[str] = "The Seven Years War"
    prize: ClassVar[str] = BRANDENBURG
    bonus: DiplomacyBonus | None = None
    vienna_joined: bool = False
    spared: tuple[Power, ...] = attrs.field(default=(), metadata={"optional": True})

    def gives_cb(self, now: Now, country: str) -> bool:
        if country == Power.RUS:
            return self.war.turn(now) == 2
        if country == Power.FRA:
            return self.war.turn(now) <= 1
        return SAXONY in self.war.enemies and not self.war.involved(country)

    @on(MonarchDied)  # Monarchs 1: a new tsar may leave the war, for 50 VP.
    def let_russia_leave(self, ctx: Ctx, news: MonarchDied) -> None:
        fighting = news.power == Power.RUS and at_war(ctx.world, Power.RUS, PRUSSIA)
        if fighting and ctx.confirm(Power.RUS, "Make an informal peace with Prussia for 50 VP?"):
            make_peace(ctx, PeaceMade((Power.RUS,), (PRUSSIA,)), informal=True)
            score(ctx, Power.RUS, 50, "the new tsar's peace with Prussia")

    @on(DIPLOMACY)  # Events 3: Vienna's CB is not a temporary one, so it returns until used.
    def renew_viennas_cb(self, ctx: Ctx) -> None:
        vienna = austria(ctx.world)
        right = CasusBelli(vienna, PRUSSIA, ally_of=SAXONY, events=(SEVEN_YEARS_WAR,))
        due = sovereign(ctx.world, vienna) and self.gives_cb(ctx, vienna)
        if due and right not in ctx.in_force(CasusBelli):
            this_turn(ctx, right)

    @on(end_of(DIPLOMACY))  # Events 3: Saxony goes to EG of Vienna, unless its controller fights.
    def tie_saxony_to_vienna(self, ctx: Ctx) -> None:
        world, vienna, enemies = ctx.world, austria(ctx.world), self.war.enemies
        if self.vienna_joined or vienna not in enemies:
            return
        ctx.replace(self, attrs.evolve(self, vienna_joined=True))
        power, saxon = sovereign(world, vienna), player(world, SAXONY)
        if not power or SAXONY not in enemies or {vienna, power} & {*world.enemies_of(SAXONY)}:
            return
        if saxon != power and saxon in enemies:
            return
        if set(world.enemies_of(SAXONY)) - set(self.war.friends) and saxon != power:
            ctx.emit(LeaveCoalition(SAXONY))
        ctx.then(HandOver(SAXONY, Status.EG, power))

    @on(WarDeclared)  # Events 4: ENG may answer the French declaration with a free CB.
    def give_england_a_cb(self, ctx: Ctx, news: WarDeclared) -> None:
        if right := self.englands_answer(ctx, news):
            this_turn(ctx, right)

    # Diplomacy 1: while Saxony's controller fights Prussia, it has +5 on the HRE but for Bavaria.
    @on(DIPLOMACY, WarDeclared, PeaceMade)
    def update_diplomacy_bonus(self, ctx: Ctx, news: WarDeclared | PeaceMade | None = None) -> None:
        power, bonus = player(ctx.world, SAXONY), None
        if power and at_war(ctx.world, power, PRUSSIA):
            bonus = DiplomacyBonus(power, 5, tuple(sorted({*ctx.world.hre_minors()} - {BAVARIA})))
        if bonus != self.bonus:
            switch(ctx, self.bonus, bonus, SEVEN_YEARS_WAR)
            ctx.replace(self, attrs.evolve(self, bonus=bonus))

    @on(DIPLOMACY)  # Diplomacy 2: RUS has a free CB in the second turn.
    def give_russia_a_cb(self, ctx: Ctx) -> None:
        if self.gives_cb(ctx, Power.RUS):
            self.give_cb(ctx, Power.RUS, PRUSSIA)

    @on(end_of(DIPLOMACY))
    def end_if_unopposed(self, ctx: Ctx) -> None:
        if self.war.turn(ctx) >= 1 and not self.war.foes:
            ctx.note("Prussia finds nobody to fight.")
            self.close(ctx)

    @on(end_of(ADMINISTRATION))  # Administration 1: Prussia gets GD after all others have advanced.
    def give_prussia_technology(self, ctx: Ctx) -> None:
        world = ctx.world
        if world.technology_allowed(GD_TECHNOLOGY) and not world.has_technology(
            PRUSSIA, GD_TECHNOLOGY
        ):
            ctx.emit(GainTechnology(PRUSSIA, GD_TECHNOLOGY))
            ctx.begin(LatinMinorsCatchUp(), until=end_of(ADMINISTRATION, turns_ahead=1))

    @on(ADMINISTRATION)  # Administration 2: two rolls in every turn.
    def reinforce_prussia(self, ctx: Ctx) -> None:
        this_turn(
            ctx, Reinforcements(PRUSSIA, (Stance.OFFENSIVE, Stance.DEFENSIVE), Movement.EITHER)
        )

    @on(ADMINISTRATION)  # Administration 3: the other HRE minors are defensive, later offensive.
    def reinforce_the_empire(self, ctx: Ctx) -> None:
        stance = Stance.DEFENSIVE if self.war.turn(ctx) <= 1 else Stance.OFFENSIVE
        empire = {AUSTRIA, *ctx.world.hre_minors()} - {PRUSSIA}
        this_turn(ctx, *(Reinforcements(it, (stance,)) for it in self.war.fighting if it in empire))

    def catch_up(self, ctx: Ctx) -> None:
        self.reinforce_prussia(ctx)
        self.reinforce_the_empire(ctx)

    def after_signing(self, peace: PeaceMade) -> Self:
        war, spared = self.war, self.spared
        for power, loser, winning_side in (
            (Power.FRA, AUSTRIA, war.friends),
            (Power.ENG, PRUSSIA, war.foes),
        ):
            beat = peace.margin(power) > 0 and loser in war.peaces[-1].losers
            if beat and power not in (*winning_side, *spared):
                spared += (power,)
        return attrs.evolve(self, spared=spared)

    def at_peace(self, ctx: Ctx, peace: PeaceMade) -> None:
        if peace.margin(PRUSSIA) == SURRENDER:
            self.punish_the_beaten(ctx, peace)
        elif peace.margin(PRUSSIA) == -SURRENDER and peace.enforced and Power.RUS in peace.winners:
            self.reward_russia(ctx, peace)

    def at_end(self, ctx: Ctx) -> None:
        margin = self.war.margin(PRUSSIA)
        if margin >= 0:
            return
        # Peace 2: FRA and AUT gain by Prussia's defeat, if they fought it.
        for power in (Power.FRA, Power.AUT):
            if power in self.war.foes:
                score(ctx, power, 50, "Prussia's defeat")
        # Peace 4: ENG pays for it, whether or not it fought.
        if Power.ENG in self.spared:
            ctx.note("ENG pays nothing for a defeat that it imposed on Prussia in another war.")
        elif margin == -SURRENDER:
            penalise(ctx, Power.ENG, 75, 3, "Prussia's surrender")
        else:
            penalise(ctx, Power.ENG, 25, 1, "Prussia's defeat")

    def reward_russia(self, ctx: Ctx, peace: PeaceMade) -> None:
        # Peace 3: if RUS holds Brandenburg, it gains 50 VP and may annex the land on its border.
        if not self.has_conquered(ctx, Power.RUS, BRANDENBURG):
            return
        score(ctx, Power.RUS, 50, "the conquest of Brandenburg")
        border = _russian_border(ctx.world, peace)
        if border and ctx.confirm(Power.RUS, say("Annex {border}?", border=border)):
            for owner in (PRUSSIA, POLAND):
                theirs = [it for it in border if ctx.world.owner(it) == owner]
                annex(ctx, theirs, by=Power.RUS, of=owner)
            ctx.begin(RussianAnnexations(), until=turns(1))

    def punish_the_beaten(self, ctx: Ctx, peace: PeaceMade) -> None:
        world = ctx.world
        # Peace 5: Saxony's controller pays for its surrender.
        if SAXONY in peace.losers:
            penalise(ctx, self.war.player(world, SAXONY), 10, 1, "Saxony's surrender")
        # Peace 7: SPA pays for the surrender of the Habsburgs.
        if AUSTRIA in peace.losers and is_habsburg(world, AUSTRIA):
            penalise(ctx, Power.SPA, 30, 2, "the surrender of the Habsburgs")
        # Peace 6: FRA and Austria's controller pay for that of an ordinary Austria, each once.
        elif AUSTRIA in peace.losers:
            for power in dict.fromkeys((self.war.player(world, AUSTRIA), Power.FRA)):
                if power == Power.FRA and power in self.spared:
                    ctx.note("FRA pays nothing for a surrender that it imposed in another war.")
                else:
                    penalise(ctx, power, 30, 2, "Austria's surrender")


def _russian_border(world: World, peace: PeaceMade) -> list[str]:
    """Return the Prussian and Polish provinces that bordered on RUS before this peace."""
    gains = {it.province for it in peace.cessions if it.taker == Power.RUS}

    def only_through_gains(province: str) -> bool:
        russian = {it for it in world.neighbours(province) if world.owner(it) == Power.RUS}
        return bool(russian) and russian <= gains

    border = [it for owner in (PRUSSIA, POLAND) for it in world.border_provinces(owner, Power.RUS)]
    return sorted(it for it in border if not only_through_gains(it))


@attrs.frozen
class LatinMinorsCatchUp(Lasting):
    """Moves the Latin minors' technology on in the next turn, even if the war is over by then."""

    def __str__(self) -> str:
        return "The marker of the Latin minors will advance one more box in the next turn."

    def expire(self, ctx: Ctx) -> None:
        ctx.emit(AdvanceLatinMinors())


@attrs.frozen
class RussianAnnexations(Lasting):
    """Gives RUS one CB against each ally that disputes its gains."""

    during = (PEACE,)

    def __str__(self) -> str:
        return "Its allies may dispute what RUS annexed. RUS then keeps one free CB against each."

    @on(AnnexationDisputed)  # Peace 3: RUS keeps one free CB against the disputing ally.
    def give_russia_a_cb(self, ctx: Ctx, news: AnnexationDisputed) -> None:
        right = CasusBelli(Power.RUS, news.by, once=True, events=())
        if right not in ctx.in_force(CasusBelli):
            ctx.begin(right, one_use=True)
