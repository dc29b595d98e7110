"""Event 1: the Cossacks, Mazeppa, and the Turkish CB that they bring."""

import attrs

from eventcore import Lasting, Step, end_of, on
from eventcore_eu_period6.actions import Declare, make_peace
from eventcore_eu_period6.countries import at_war, player, spokesman
from eventcore_eu_period6.effects import GiveControl, PlaceRebels, PlaceRevolt, SetStatus
from eventcore_eu_period6.grants import keep_if
from eventcore_eu_period6.history import EventOver
from eventcore_eu_period6.modifiers import CasusBelli, NoCossackRule, NoWar
from eventcore_eu_period6.names import COSSACKS, SWEDEN, UKRAINE
from eventcore_eu_period6.phases import DIPLOMACY, PEACE
from eventcore_eu_period6.signals import PeaceMade, ProvinceEntered, RevoltEnded, WarDeclared
from eventcore_eu_period6.vocabulary import Power, Rebels, Status
from eventcore_eu_period6.wars import RunningWar
from eventcore_eu_period6.world import Ctx

EVENT = "1:VI"
TURKISH_CB = CasusBelli(Power.TUR, Power.RUS)


@attrs.frozen
class CossackQuestion(Lasting):
    """Waits for a Swedish army to reach the Cossacks or Ukraine. Either happens only once."""

    def __str__(self) -> str:
        return "A Swedish army may rouse the Cossacks."

    @on(ProvinceEntered)  # Military 1
    def claim_the_cossacks(self, ctx: Ctx, news: ProvinceEntered) -> None:
        world = ctx.world
        if news.by != SWEDEN or not news.army or world.owner(news.province) != COSSACKS:
            return
        swede = spokesman(world, SWEDEN)
        if not (swede and ctx.confirm(swede, "Claim the Cossacks as an ally of Sweden?")):
            return
        ctx.end(self)
        if player(world, COSSACKS) != swede:
            if world.status(COSSACKS) is not Status.NEUTRAL:
                ctx.emit(SetStatus(COSSACKS, Status.NEUTRAL))
            ctx.emit(GiveControl(COSSACKS, swede))
        wars = [it.war for it in _swedish_wars(ctx)]
        friends = [it for war in wars for it in war.friends if at_war(world, COSSACKS, it)]
        if friends:
            make_peace(ctx, PeaceMade((COSSACKS,), tuple(friends)))
        ctx.then(ShareEnemies())

    @on(ProvinceEntered)  # Military 2
    def raise_mazeppa(self, ctx: Ctx, news: ProvinceEntered) -> None:
        world = ctx.world
        if news != ProvinceEntered(UKRAINE, SWEDEN, army=True) or world.exists(COSSACKS):
            return
        holder = world.holder(UKRAINE)
        if holder is None or not at_war(world, SWEDEN, holder):
            return
        ctx.end(self)
        swede = spokesman(world, SWEDEN)
        ctx.emit(
            PlaceRevolt(UKRAINE, "+", Rebels.MAZEPPA, swede, takes_fortress=True),
            PlaceRebels(UKRAINE, "LDet", Rebels.MAZEPPA, swede),
        )
        ctx.begin(MazeppasRevolt(against_russia=holder == Power.RUS))
        ctx.begin(NoCossackRule())
        if holder == Power.RUS:  # Diplomacy 2
            ctx.begin(TURKISH_CB)


@attrs.frozen
class ShareEnemies(Step):
    """Sweden and the Cossacks each declare war on the other's enemies."""

    def happen(self, ctx: Ctx) -> None:
        world = ctx.world
        if not _swedish_wars(ctx):
            ctx.stop("the Cossacks were Sweden's last enemy")
        for running in _swedish_wars(ctx):
            war, theirs = running.war, sorted(world.enemies_of(COSSACKS))
            for enemy in (*war.enemies, *theirs):
                if NoWar(SWEDEN, enemy) not in ctx.in_force(NoWar):
                    war = war.with_front(world, SWEDEN, enemy).with_front(world, COSSACKS, enemy)
            running.update(ctx, war)
        for country, ally in ((SWEDEN, COSSACKS), (COSSACKS, SWEDEN)):
            for enemy in sorted(world.enemies_of(ally)):
                ctx.then(Declare(country, enemy, ally_of=ally, call_allies=False))
        ctx.begin(CossacksWithSweden(), until=EventOver(EVENT))
        # If the two fight RUS already, no declaration will bring that news.
        CossacksWithSweden().tempt_turkey(ctx)


def _swedish_wars(ctx: Ctx) -> list[RunningWar]:
    return [it for it in ctx.in_force(RunningWar) if it.event == EVENT]


@attrs.frozen
class CossacksWithSweden(Lasting):
    """Keeps the Turkish CB in force for as long as the Cossacks and Sweden both fight RUS."""

    def __str__(self) -> str:
        return "The Cossacks ride with Sweden."

    @on(WarDeclared, PeaceMade)  # Diplomacy 2
    def tempt_turkey(self, ctx: Ctx, news: WarDeclared | PeaceMade | None = None) -> None:
        due = {SWEDEN, COSSACKS} <= set(ctx.world.enemies_of(Power.RUS))
        keep_if(ctx, due, TURKISH_CB, EVENT)


@attrs.frozen
class MazeppasRevolt(Lasting):
    """Keeps what the revolt brings for as long as it is on the map, past the war's end too."""

    against_russia: bool

    def __str__(self) -> str:
        return "Mazeppa is in revolt."

    @on(RevoltEnded, DIPLOMACY, end_of(PEACE))
    def end_if_crushed(self, ctx: Ctx, news: RevoltEnded | None = None) -> None:
        if not ctx.world.revolts_of(Rebels.MAZEPPA):
            ctx.end(self)
            ctx.end(NoCossackRule())
            if self.against_russia:
                ctx.end(TURKISH_CB)
