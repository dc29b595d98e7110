"""Riots, fires and risings."""

from eventcore import Context, Event, Skip, event, say
from eventcore_eia import targets
from eventcore_eia.actions import (
    no_power_with,
    random_possession,
    random_power_with,
)
from eventcore_eia.effects import AttackDepot, BurnCity, NeutralizeMinor, PlunderCity
from eventcore_eia.vocabulary import Zone
from eventcore_eia.world import World

_CRISIS = (Zone.INSTABILITY, Zone.FIASCO)


@event
class CivilUnrest(Event):
    """A random power has one city plundered if it is in instability, and all of them in fiasco."""

    def skip(self, ctx: Context[World]) -> Skip | None:
        return no_power_with(ctx, lambda it: ctx.world.zone(it) in _CRISIS, targets.CRISIS)

    def happen(self, ctx: Context[World]) -> None:
        power = random_power_with(ctx, lambda it: ctx.world.zone(it) in _CRISIS, targets.CRISIS)
        if not (cities := sorted(ctx.world.cities_of(power))):
            ctx.stop(say("{power} has no city", power=power))
        if ctx.world.zone(power) == Zone.INSTABILITY:
            cities = [ctx.pick(cities, "city")]
        ctx.emit(*map(PlunderCity, cities))


@event
class CityFire(Event):
    """A random city of a random province burns."""

    def happen(self, ctx: Context[World]) -> None:
        _burn_cities(ctx, 1)


@event
class WorldwideArson(Event):
    """1d10 cities burn, each a random one of a random province."""

    def happen(self, ctx: Context[World]) -> None:
        _burn_cities(ctx, ctx.roll("1d10", "Cities"))


@event
class Revolt(Event):
    """A random power's random conquered minor becomes neutral, unless a corps is there."""

    def happen(self, ctx: Context[World]) -> None:
        _, minor = random_possession(ctx, ctx.world.conquered_minors_of, targets.CONQUEST)
        if ctx.world.has_corps_in(minor):
            ctx.stop(say("there is a corps in {minor}", minor=minor))
        ctx.emit(NeutralizeMinor(minor))


@event
class ResistanceMovement(Event):
    """1d10 guerillas attack a random power's random depot in enemy land. In Spain they stay."""

    def happen(self, ctx: Context[World]) -> None:
        power, depot = random_possession(ctx, ctx.world.depots_in_enemy_land, targets.DEPOT)
        guerillas = ctx.roll("1d10", "Guerillas")
        ctx.emit(AttackDepot(power, depot, guerillas, stay=ctx.world.is_in_spain(depot)))


def _burn_cities(ctx: Context[World], count: int) -> None:
    """Burn that many different cities. A province with none to burn is picked anew."""
    provinces = {*ctx.world.all_provinces()}
    burned: set[str] = set()
    while len(burned) < count:
        province = ctx.pick(provinces, "province")
        cities = {*ctx.world.cities_in(province)} - burned
        if len(cities) <= 1:
            provinces.remove(province)
        if cities:
            city = ctx.pick(cities, "city")
            burned.add(city)
            ctx.emit(BurnCity(city))
        else:
            ctx.note(say("{province} has no city.", province=province))
