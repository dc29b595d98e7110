"""Event 1: the Cossacks, Mazeppa, and the Turkish CB that they bring."""

import attrs

from eventcore import Lasting, Step, end_of, on
from eventcore_eu_period6.actions import make_peace
from eventcore_eu_period6.bonds import against_war
from eventcore_eu_period6.control import HandOver, decides_for, settle_sides
from eventcore_eu_period6.countries import at_war, player
from eventcore_eu_period6.declarations import Declare
from eventcore_eu_period6.effects import PlaceRebels, PlaceRevolt
from eventcore_eu_period6.event_numbers import NORTHERN_WAR
from eventcore_eu_period6.grants import keep_if, withdraw
from eventcore_eu_period6.history import EventOver
from eventcore_eu_period6.modifiers import CasusBelli, NoCossackRule
from eventcore_eu_period6.names import COSSACKS, SWEDEN, UKRAINE
from eventcore_eu_period6.phases import DIPLOMACY, MILITARY, PEACE
from eventcore_eu_period6.running_war import RunningWar
from eventcore_eu_period6.signals import PeaceMade, ProvinceEntered, RevoltEnded, WarDeclared
from eventcore_eu_period6.vocabulary import Power, Rebels
from eventcore_eu_period6.wars import War
from eventcore_eu_period6.world import Ctx

TURKISH_CB = CasusBelli(Power.TUR, Power.RUS, events=())


@attrs.frozen
class CossackQuestion(Lasting):
    """Waits for a Swedish army to reach the Cossacks or Ukraine. Either happens only once."""

    during = (MILITARY,)

    def __str__(self) -> str:
        return (
            "A Swedish army that enters the land of the Cossacks may claim them as an ally; "
            "if there are none, one that enters an enemy's Ukraine raises Mazeppa's revolt."
        )

    @on(ProvinceEntered)  # Military 1: an army in their land may make them Sweden's ally.
    def claim_the_cossacks(self, ctx: Ctx, news: ProvinceEntered) -> None:
        world = ctx.world
        if news.by != SWEDEN or not news.army or world.owner(news.province) != COSSACKS:
            return
        swede = decides_for(ctx, SWEDEN)
        if not (swede and ctx.confirm(swede, "Claim the Cossacks as an ally of Sweden?")):
            return
        ctx.end(self)
        friends = [*(it for running in _swedish_wars(ctx) for it in running.war.friends), swede]
        if enemies := tuple(it for it in dict.fromkeys(friends) if at_war(world, COSSACKS, it)):
            make_peace(ctx, PeaceMade((COSSACKS,), enemies))
        if player(world, COSSACKS) != swede:
            ctx.then(HandOver(COSSACKS, power=swede))
        ctx.then(ShareEnemies())

    @on(ProvinceEntered)  # Military 2: without Cossacks, an army in Ukraine starts a revolt.
    def raise_mazeppa(self, ctx: Ctx, news: ProvinceEntered) -> None:
        world = ctx.world
        if news != ProvinceEntered(UKRAINE, SWEDEN, army=True) or world.exists(COSSACKS):
            return
        holder = world.holder(UKRAINE)
        if holder is None or not at_war(world, SWEDEN, holder):
            return
        ctx.end(self)
        swede = decides_for(ctx, SWEDEN)
        ctx.emit(
            PlaceRevolt(UKRAINE, "+", Rebels.MAZEPPA, swede, takes_fortress=True),
            PlaceRebels(UKRAINE, "LDet", Rebels.MAZEPPA, swede),
        )
        _follow_mazeppa(ctx, against_russia=holder == Power.RUS)


def resume_cossacks(ctx: Ctx, war: War) -> bool:
    """Take up the Cossacks' alliance or Mazeppa's revolt. Return False if there is neither."""
    allied, in_revolt = COSSACKS in war.friends, bool(ctx.world.revolts_of(Rebels.MAZEPPA))
    if allied:
        _follow_the_alliance(ctx)
    elif in_revolt and not ctx.in_force(MazeppasRevolt):
        _follow_mazeppa(ctx, against_russia=ctx.world.owner(UKRAINE) == Power.RUS)
    return allied or in_revolt


def _follow_mazeppa(ctx: Ctx, *, against_russia: bool) -> None:
    ctx.begin(MazeppasRevolt(against_russia))
    ctx.begin(NoCossackRule())
    if against_russia:  # Diplomacy 2: TUR has a free CB while the revolt lasts.
        ctx.begin(TURKISH_CB)


def _follow_the_alliance(ctx: Ctx) -> None:
    ctx.begin(CossacksWithSweden(), until=EventOver(NORTHERN_WAR))
    # If the two fight RUS already, no declaration will bring that news.
    CossacksWithSweden().update_turkish_cb(ctx)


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
                if not (
                    against_war(ctx, SWEDEN, enemy) or running.against_front(ctx, SWEDEN, enemy)
                ):
                    war = war.with_front(world, SWEDEN, enemy).with_front(world, COSSACKS, enemy)
            running.update(ctx, war)
        for country, ally in ((SWEDEN, COSSACKS), (COSSACKS, SWEDEN)):
            for enemy in sorted(world.enemies_of(ally)):
                ctx.then(Declare(country, enemy, ally, call_allies=False, events=(NORTHERN_WAR,)))
        settle_sides(ctx, SWEDEN, COSSACKS)
        _follow_the_alliance(ctx)


def _swedish_wars(ctx: Ctx) -> list[RunningWar]:
    return [it for it in ctx.in_force(RunningWar) if it.event == NORTHERN_WAR]


@attrs.frozen
class CossacksWithSweden(Lasting):
    """Keeps the Turkish CB in force for as long as the Cossacks and Sweden both fight RUS."""

    def __str__(self) -> str:
        return "The Cossacks are Sweden's allies. While both fight RUS, TUR has a free CB on RUS."

    @on(WarDeclared, PeaceMade)  # Diplomacy 2: TUR has a free CB while both fight RUS.
    def update_turkish_cb(self, ctx: Ctx, news: WarDeclared | PeaceMade | None = None) -> None:
        due = {SWEDEN, COSSACKS} <= set(ctx.world.enemies_of(Power.RUS))
        keep_if(ctx, due, TURKISH_CB, NORTHERN_WAR)


@attrs.frozen
class MazeppasRevolt(Lasting):
    """Mazeppa's revolt. Its modifiers last while it is on the map, even after the war."""

    during = (MILITARY,)
    against_russia: bool

    def __str__(self) -> str:
        return "Mazeppa is in revolt. What follows from that lasts until the revolt is put down."

    @on(RevoltEnded, DIPLOMACY, end_of(PEACE))
    def end_if_crushed(self, ctx: Ctx, news: RevoltEnded | None = None) -> None:
        if not ctx.world.revolts_of(Rebels.MAZEPPA):
            ctx.end(self)
            withdraw(ctx, NoCossackRule())
            if self.against_russia:
                withdraw(ctx, TURKISH_CB)
