"""Event 5: the Kingdom of Prussia, reconstructed."""

import attrs

from eventcore import Lasting, Skip, event, on, say, turns
from eventcore_eu_period6 import history
from eventcore_eu_period6.actions import Destabilise, annex
from eventcore_eu_period6.control import HandOver, decides_for, settle_sides
from eventcore_eu_period6.countries import at_war, in_game, player, sovereign
from eventcore_eu_period6.declarations import Declare
from eventcore_eu_period6.effects import MakeKingdom, SetBasicForce
from eventcore_eu_period6.event_numbers import EARLIER_KINGDOM_OF_PRUSSIA, KINGDOM_OF_PRUSSIA
from eventcore_eu_period6.grants import from_phase
from eventcore_eu_period6.modifiers import CasusBelli, Passage
from eventcore_eu_period6.names import BERG, MEMEL, OST_POMMERN, POLAND, PREUSSEN, PRUSSIA
from eventcore_eu_period6.numbered import NumberedEvent
from eventcore_eu_period6.phases import DIPLOMACY, MONARCHS, PEACE
from eventcore_eu_period6.signals import PeaceMade, WarDeclared
from eventcore_eu_period6.under_way import UnderWay
from eventcore_eu_period6.vocabulary import Status
from eventcore_eu_period6.world import Ctx


@event(title="Creation of the Kingdom of Prussia", once=True)
class KingdomOfPrussia(NumberedEvent):
    """Prussia takes Berg and its Baltic provinces, grows an army, and seeks a crown."""

    number = KINGDOM_OF_PRUSSIA

    def skip(self, ctx: Ctx) -> Skip | None:
        if history.took_effect(ctx, EARLIER_KINGDOM_OF_PRUSSIA):
            return Skip("it has happened already, as event 4:V", mark_off=True, reroll=True)
        return None

    def start(self, ctx: Ctx) -> None:
        world = ctx.world
        if not world.exists(PRUSSIA):
            ctx.stop("there is no Prussia")
        history.take_effect(ctx, KINGDOM_OF_PRUSSIA)
        polish = [it for it in (MEMEL, PREUSSEN, OST_POMMERN) if world.owner(it) == POLAND]
        annex(ctx, polish, by=PRUSSIA, of=POLAND)
        if polish:
            ctx.begin(CasusBelli(POLAND, PRUSSIA, once=True, events=()), one_use=True)
        ctx.emit(SetBasicForce(PRUSSIA, armies=2, generals=1, fortress_levels=3))
        self.resume(ctx, UnderWay(KINGDOM_OF_PRUSSIA, ctx.turn))
        _demand_berg(ctx)

    def resume(self, ctx: Ctx, state: UnderWay) -> None:
        ctx.renew(Passage((PRUSSIA,), "HRE"))
        for right in ctx.in_force(CasusBelli):
            if right.target == PRUSSIA and not right.events:
                ctx.renew(Grievance(right.holder))
        if not state.crowned:
            ctx.renew(ClaimToACrown())


def _demand_berg(ctx: Ctx) -> None:
    owner = ctx.world.owner(BERG)
    if owner == PRUSSIA or not ctx.world.on_map(BERG):
        return
    power = decides_for(ctx, owner) if owner and owner != BERG else None
    if (
        owner
        and power
        and not ctx.confirm(power, say("Does {owner} give up Berg to Prussia?", owner=owner))
    ):
        ctx.then(Declare(PRUSSIA, owner, events=()))
    else:
        annex(ctx, [BERG], by=PRUSSIA, of=owner)


@attrs.frozen
class Grievance(Lasting):
    """Waits for a CB against Prussia to be used, since one player may have both countries."""

    quiet = True
    holder: str

    def __str__(self) -> str:
        return self.say("{holder} has a grievance against Prussia.")

    @on(WarDeclared)
    def part_the_players(self, ctx: Ctx, news: WarDeclared) -> None:
        if (news.attacker, news.target) == (self.holder, PRUSSIA):
            ctx.end(self)
            settle_sides(ctx, PRUSSIA)


@attrs.frozen
class ClaimToACrown(Lasting):
    """Prussia's claim to a royal crown, until the emperor grants it or is beaten."""

    during = (PEACE,)

    def __str__(self) -> str:
        return (
            "Prussia gets a royal crown when the emperor grants it, loses a peace to Prussia, or "
            "loses any peace of level 3 or more. That costs him 1 stability. If he grants it, "
            "Prussia goes to his EC. If another country beats him, he has a free CB against "
            "Prussia in the next turn."
        )

    @on(DIPLOMACY)  # The emperor may grant the crown, and Prussia then goes to his EC.
    def ask_the_emperor(self, ctx: Ctx) -> None:
        world, emperor = ctx.world, ctx.world.emperor()
        if not emperor or not world.exists(PRUSSIA) or at_war(world, emperor, PRUSSIA):
            return
        if not in_game(world, emperor):
            return
        power = player(world, emperor)
        if not power or at_war(world, power, PRUSSIA):
            return
        if ctx.confirm(power, "Does the emperor grant Prussia a royal crown?"):
            ctx.then(HandOver(PRUSSIA, Status.EC, power))
            self.crown(ctx, emperor)

    @on(PeaceMade)  # Prussia takes the crown if he loses to it, or by 3 or more to anybody.
    def win_by_war(self, ctx: Ctx, news: PeaceMade) -> None:
        emperor = ctx.world.emperor()
        if not emperor or news.margin(emperor) >= 0 or not ctx.world.exists(PRUSSIA):
            return
        if PRUSSIA in news.winners:
            self.crown(ctx, emperor)
        elif news.level >= 3:
            self.crown(ctx, emperor)
            from_phase(ctx, MONARCHS, CasusBelli(emperor, PRUSSIA, events=()))
            ctx.begin(Grievance(emperor), until=turns(2))

    def crown(self, ctx: Ctx, emperor: str) -> None:
        ctx.end(self)
        ctx.emit(MakeKingdom(PRUSSIA))
        if power := sovereign(ctx.world, emperor):
            ctx.then(Destabilise(power, 1))
