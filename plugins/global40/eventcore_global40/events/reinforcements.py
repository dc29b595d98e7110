"""Free units and facilities."""

from collections import Counter
from collections.abc import Iterable

from eventcore import Context, Event, Skip, event, say
from eventcore_global40.effects import BuildFacility, PlaceUnits, UpgradeFactory
from eventcore_global40.events.conditions import not_held, recruit, require
from eventcore_global40.geography import ROME
from eventcore_global40.options import SUBMARINE_REPEATS
from eventcore_global40.vocabulary import PRODUCTION_LIMITS, Facility, Power, Side, Unit
from eventcore_global40.world import World

_WHERE = {
    Unit.SUBMARINE: "Where does the free submarine go?",
    Unit.DESTROYER: "Where does the free destroyer go?",
    Unit.FIGHTER: "Where does the free fighter go?",
}


@event(id="{power}-{story}", title="{story} ({power})")
class Recruits(Event):
    """A levy in {territory} raises {count} infantry, unless that land is lost."""

    power: Power
    story: str
    count: int
    territory: str

    def skip(self, ctx: Context[World]) -> Skip | None:
        return not_held(ctx.world, self.power, self.territory)

    def happen(self, ctx: Context[World]) -> None:
        recruit(ctx, self.power, self.count, self.territory)


@event(id="germany-free-submarine", title="Free submarine (Germany)")
class FreeSubmarine(Event):
    """The navy is granted a boat, off any operational factory. By default, once only."""

    def skip(self, ctx: Context[World]) -> Skip | None:
        return None if self._zones(ctx.world) else Skip("Germany has no working coastal factory")

    def happen(self, ctx: Context[World]) -> None:
        require(ctx, self.skip(ctx))
        if not ctx.option(SUBMARINE_REPEATS):
            ctx.mark_off()
        _place_one(ctx, Power.GERMANY, Unit.SUBMARINE, self._zones(ctx.world))

    def _zones(self, world: World) -> set[str]:
        return {
            zone
            for factory, limit in PRODUCTION_LIMITS.items()
            for site in sorted(world.sites_of(Power.GERMANY, factory))
            if world.damage(site, factory) < limit
            for zone in world.sea_zones(site)
        }


@event(id="{power}-free-destroyer", title="Free destroyer ({power})")
class FreeDestroyer(Event):
    """The yards convert a civilian ship, off any coastal factory."""

    power: Power

    def happen(self, ctx: Context[World]) -> None:
        sites = {
            it for factory in PRODUCTION_LIMITS for it in ctx.world.sites_of(self.power, factory)
        }
        zones = {zone for site in sorted(sites) for zone in ctx.world.sea_zones(site)}
        if not zones:
            ctx.stop(say("{power} has no coastal factory", power=self.power))
        _place_one(ctx, self.power, Unit.DESTROYER, zones)


@event(id="japan-construction-crews", title="Construction crews (Japan)")
class ConstructionCrews(Event):
    """Engineers build an air base for nothing, wherever Japanese infantry lacks one."""

    def happen(self, ctx: Context[World]) -> None:
        garrisons = sorted(ctx.world.garrisons_of(Power.JAPAN))
        sites = [it for it in garrisons if Facility.AIR_BASE not in ctx.world.facilities(it)]
        if not sites:
            ctx.stop("Japan has no infantry in a territory without an air base")
        site = ctx.ask(Power.JAPAN, "Where does the free air base go?", sites)
        ctx.emit(BuildFacility(Power.JAPAN, Facility.AIR_BASE, site))


@event(id="china-soviet-aid", title="Soviet aid (China)")
class SovietAid(Event):
    """Moscow arms 3 infantry, to share among Kansu, Sikang and Tsinghai while these are Allied."""

    def happen(self, ctx: Context[World]) -> None:
        border = ("Kansu", "Sikang", "Tsinghai")
        friendly = [it for it in border if ctx.world.side(it) == Side.ALLIES]
        if not friendly:
            ctx.stop("the Allies hold none of Kansu, Sikang and Tsinghai")
        prompts = [say("Where does free infantry {nth} of 3 go?", nth=nth) for nth in (1, 2, 3)]
        chosen = Counter(ctx.ask(Power.CHINA, prompt, friendly) for prompt in prompts)
        for territory, count in sorted(chosen.items()):
            ctx.emit(PlaceUnits(Power.CHINA, Unit.INFANTRY, count, territory))


@event(id="china-flying-tigers", title="Flying Tigers (China)")
class FlyingTigers(Event):
    """American volunteers bring a fighter, to any territory with Chinese infantry."""

    def happen(self, ctx: Context[World]) -> None:
        if not (garrisons := ctx.world.garrisons_of(Power.CHINA)):
            ctx.stop("China has no infantry")
        _place_one(ctx, Power.CHINA, Unit.FIGHTER, garrisons)


@event(id="anzac-aircraft-conversion", title="Aircraft conversion (ANZAC)")
class AircraftConversion(Event):
    """Civilian seaplanes are armed: one fighter, at any undamaged air base of ANZAC's."""

    def happen(self, ctx: Context[World]) -> None:
        bases = sorted(ctx.world.sites_of(Power.ANZAC, Facility.AIR_BASE))
        undamaged = [it for it in bases if not ctx.world.damage(it, Facility.AIR_BASE)]
        if not undamaged:
            ctx.stop("ANZAC has no undamaged air base")
        _place_one(ctx, Power.ANZAC, Unit.FIGHTER, undamaged)


@event(id="italy-factory-upgrade", title="Factory upgrade (Italy)", once=True)
class FactoryUpgrade(Event):
    """New methods enlarge Rome's minor factory at no cost. Once only."""

    def skip(self, ctx: Context[World]) -> Skip | None:
        if lost := not_held(ctx.world, Power.ITALY, ROME):
            return lost
        if Facility.MINOR_FACTORY not in ctx.world.facilities(ROME):
            return Skip(say("{territory} has no minor factory", territory=ROME))
        return None

    def happen(self, ctx: Context[World]) -> None:
        require(ctx, self.skip(ctx))
        ctx.emit(UpgradeFactory(Power.ITALY, ROME))


def _place_one(ctx: Context[World], power: Power, unit: Unit, places: Iterable[str]) -> None:
    place = ctx.ask(power, _WHERE[unit], sorted(places))
    ctx.emit(PlaceUnits(power, unit, 1, place))
