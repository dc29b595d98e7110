"""Event 5: the Kingdom of Prussia, reconstructed."""

import attrs

from eventcore import Event, Lasting, Skip, event, on
from eventcore_eu_period6 import history
from eventcore_eu_period6.actions import Declare, Destabilise
from eventcore_eu_period6.control import Appoint, ChooseSide
from eventcore_eu_period6.countries import at_war, player, sovereign, spokesman
from eventcore_eu_period6.effects import Annex, MakeKingdom, SetBasicForce, SetStatus
from eventcore_eu_period6.grants import from_phase
from eventcore_eu_period6.modifiers import CasusBelli, Passage
from eventcore_eu_period6.names import BERG, MEMEL, OST_POMMERN, POLAND, PREUSSEN, PRUSSIA
from eventcore_eu_period6.phases import DIPLOMACY, MONARCHS
from eventcore_eu_period6.signals import PeaceMade
from eventcore_eu_period6.vocabulary import Status
from eventcore_eu_period6.world import Ctx


@event(title="Creation of the Kingdom of Prussia", once=True)
class KingdomOfPrussia(Event):
    """Prussia takes Berg and its Baltic provinces, grows an army, and seeks a crown."""

    def skip(self, ctx: Ctx) -> Skip | None:
        if history.took_effect(ctx, "4:V"):
            return Skip("it has happened already, as event 4:V", mark_off=True, reroll=True)
        return None

    def happen(self, ctx: Ctx) -> None:
        world = ctx.world
        if not world.exists(PRUSSIA):
            ctx.stop("there is no Prussia")
        history.take_effect(ctx, "5:VI")
        polish = [it for it in (MEMEL, PREUSSEN, OST_POMMERN) if world.owner(it) == POLAND]
        ctx.emit(*(Annex(province, PRUSSIA) for province in polish))
        if polish:
            ctx.begin(CasusBelli(POLAND, PRUSSIA, once=True), one_use=True)
        ctx.emit(SetBasicForce(PRUSSIA, armies=2, generals=1, fortress_levels=3))
        ctx.begin(Passage((PRUSSIA,), "HRE"))
        ctx.begin(ClaimToACrown())
        _demand_berg(ctx)


def _demand_berg(ctx: Ctx) -> None:
    owner = ctx.world.owner(BERG)
    if owner == PRUSSIA or not ctx.world.on_map(BERG):
        return
    power = spokesman(ctx.world, owner) if owner and owner != BERG else None
    if owner and power and not ctx.confirm(power, f"Does {owner} give up Berg to Prussia?"):
        ctx.then(Appoint(owner), Appoint(PRUSSIA), ChooseSide(PRUSSIA, (owner,)))
        ctx.then(Declare(PRUSSIA, owner))
    else:
        ctx.emit(Annex(BERG, PRUSSIA))


@attrs.frozen
class ClaimToACrown(Lasting):
    """Waits until the emperor grants the crown or is beaten."""

    def __str__(self) -> str:
        return "Prussia seeks a royal crown from the emperor."

    @on(DIPLOMACY)
    def petition(self, ctx: Ctx) -> None:
        world, emperor = ctx.world, ctx.world.emperor()
        if not emperor or not world.exists(PRUSSIA) or at_war(world, emperor, PRUSSIA):
            return
        power = player(world, emperor)
        if not power or at_war(world, power, PRUSSIA):
            return
        if ctx.confirm(power, "Does the emperor grant Prussia a royal crown?"):
            ctx.emit(SetStatus(PRUSSIA, Status.EC, power))
            self.crown(ctx, emperor)
            ctx.then(ChooseSide(PRUSSIA))

    @on(PeaceMade)
    def seize(self, ctx: Ctx, news: PeaceMade) -> None:
        emperor = ctx.world.emperor()
        if not emperor or news.margin(emperor) >= 0 or not ctx.world.exists(PRUSSIA):
            return
        if PRUSSIA in news.winners:
            self.crown(ctx, emperor)
        elif news.level >= 3:
            self.crown(ctx, emperor)
            from_phase(ctx, MONARCHS, CasusBelli(emperor, PRUSSIA))

    def crown(self, ctx: Ctx, emperor: str) -> None:
        ctx.end(self)
        ctx.emit(MakeKingdom(PRUSSIA))
        if power := sovereign(ctx.world, emperor):
            ctx.then(Destabilise(power, 1))
