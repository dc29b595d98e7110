"""Event 1: the Cossacks, Mazeppa, and the Turkish CB that they bring."""

import attrs

from eventcore import Lasting, Step, end_of, on
from eventcore_eu_period6 import history
from eventcore_eu_period6.acts import Declare, make_peace
from eventcore_eu_period6.countries import at_war, player, spokesman
from eventcore_eu_period6.effects import GiveControl, PlaceRebels, PlaceRevolt, SetStatus
from eventcore_eu_period6.modifiers import CasusBelli, NoCossackRule
from eventcore_eu_period6.names import COSSACKS, SWEDEN, UKRAINE
from eventcore_eu_period6.phases import DIPLOMACY, PEACE
from eventcore_eu_period6.signals import PeaceMade, ProvinceEntered, RevoltEnded, WarDeclared
from eventcore_eu_period6.terms import Power, Rebels, Status
from eventcore_eu_period6.wars import RunningWar
from eventcore_eu_period6.world import Ctx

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
            ctx.emit(SetStatus(COSSACKS, Status.NEUTRAL), GiveControl(COSSACKS, swede))
        wars = [it.war for it in ctx.in_force(RunningWar) if it.war.centre == (SWEDEN,)]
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
        # The Cossacks go first, so that they are in the war when Sweden joins them.
        for country, ally in ((COSSACKS, SWEDEN), (SWEDEN, COSSACKS)):
            for enemy in sorted(world.enemies(ally)):
                ctx.then(Declare(country, enemy, ally_of=ally, call_allies=False))
        if Power.RUS in (*world.enemies(SWEDEN), *world.enemies(COSSACKS)):  # Diplomacy 2
            ctx.begin(CossacksAgainstRussia())
            ctx.begin(TURKISH_CB)
        else:
            ctx.begin(CossacksWithSweden(), until=history.EventOver("1:VI"))


@attrs.frozen
class CossacksWithSweden(Lasting):
    """The Cossacks are Sweden's allies in a war that RUS is not in yet."""

    def __str__(self) -> str:
        return "The Cossacks ride with Sweden."

    @on(WarDeclared)  # Diplomacy 2
    def meet_russia(self, ctx: Ctx, news: WarDeclared) -> None:
        if _both_fight_russia(ctx):
            ctx.end(self)
            ctx.begin(CossacksAgainstRussia())
            ctx.begin(TURKISH_CB)


@attrs.frozen
class CossacksAgainstRussia(Lasting):
    """Keeps the Turkish CB for as long as the Cossacks and Sweden both fight RUS."""

    def __str__(self) -> str:
        return "The Cossacks ride with Sweden against RUS."

    @on(PeaceMade)
    def disband(self, ctx: Ctx, news: PeaceMade) -> None:
        if news.between(Power.RUS, COSSACKS) or news.between(Power.RUS, SWEDEN):
            ctx.end(self)
            ctx.end(TURKISH_CB)


def _both_fight_russia(ctx: Ctx) -> bool:
    return {SWEDEN, COSSACKS} <= set(ctx.world.enemies(Power.RUS))


@attrs.frozen
class MazeppasRevolt(Lasting):
    """Keeps what the revolt brings for as long as it is on the map, past the war's end too."""

    against_russia: bool

    def __str__(self) -> str:
        return "Mazeppa is in revolt."

    @on(RevoltEnded, DIPLOMACY, end_of(PEACE))
    def end_if_crushed(self, ctx: Ctx, news: RevoltEnded | None = None) -> None:
        if not ctx.world.revolts(Rebels.MAZEPPA):
            ctx.end(self)
            ctx.end(NoCossackRule())
            if self.against_russia:
                ctx.end(TURKISH_CB)
