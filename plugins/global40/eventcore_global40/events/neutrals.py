"""Neutral countries that join the Axis."""

from eventcore import Context, Event, Skip, event, say
from eventcore_global40.effects import BuildFacility, ChangeControl, PlaceUnits, RemoveUnits
from eventcore_global40.events.conditions import not_on_map, require
from eventcore_global40.geography import MONGOLIA
from eventcore_global40.options import SPANISH_ARMY_JOINS, TAKE_MOROCCO
from eventcore_global40.vocabulary import Facility, Power, Side, Unit
from eventcore_global40.world import World

_OFF_GIBRALTAR = "92 Sea Zone"


@event(id="germany-spain-joins", title="Spain joins the Axis (Germany)", once=True)
class SpainJoins(Event):
    """Madrid brings Germany an army and Italy ships, unless ever in Allied hands. Once only."""

    def skip(self, ctx: Context[World]) -> Skip | None:
        if ctx.world.allies_ever_held("Spain"):
            return Skip("the Allies have held Spain", mark_off=True)
        return not_on_map(ctx.world, "Spain")

    def happen(self, ctx: Context[World]) -> None:
        require(ctx, not_on_map(ctx.world, "Spain"))
        require(ctx, _not_playing(ctx.world, Power.GERMANY))
        self._arm_spain(ctx)
        require(ctx, _not_playing(ctx.world, Power.ITALY))
        if missing := not_on_map(ctx.world, _OFF_GIBRALTAR):
            ctx.note(say("Italy gets no ships: {reason}.", reason=missing.reason))
        else:
            ships = (Unit.TRANSPORT, Unit.DESTROYER)
            ctx.emit(*(PlaceUnits(Power.ITALY, ship, 1, _OFF_GIBRALTAR) for ship in ships))
        self._garrison_morocco(ctx)

    def _arm_spain(self, ctx: Context[World]) -> None:
        if neutrals := ctx.world.neutral_infantry("Spain"):
            ctx.emit(RemoveUnits("Spain", Side.NEUTRAL))
        if ctx.world.side("Spain") == Side.ALLIES:  # A referee has forced the event.
            ctx.emit(RemoveUnits("Spain", Side.ALLIES))
        if ctx.world.controller("Spain") != Power.GERMANY:
            ctx.emit(ChangeControl("Spain", Power.GERMANY))
        infantry = 4 + (neutrals if ctx.option(SPANISH_ARMY_JOINS) else 0)
        ctx.emit(PlaceUnits(Power.GERMANY, Unit.INFANTRY, infantry, "Spain"))
        for unit in (Unit.TANK, Unit.MECHANIZED_INFANTRY, Unit.ARTILLERY, Unit.FIGHTER):
            ctx.emit(PlaceUnits(Power.GERMANY, unit, 1, "Spain"))
        built = set(ctx.world.facilities("Spain"))
        if Facility.MAJOR_FACTORY in built:
            built.add(Facility.MINOR_FACTORY)
        for facility in (Facility.NAVAL_BASE, Facility.AIR_BASE, Facility.MINOR_FACTORY):
            if facility in built:
                ctx.note(say("Spain has no room for another {facility}.", facility=facility))
            else:
                ctx.emit(BuildFacility(Power.GERMANY, facility, "Spain"))

    def _garrison_morocco(self, ctx: Context[World]) -> None:
        side = ctx.world.side("Morocco")
        if side != Side.AXIS:
            if missing := not_on_map(ctx.world, "Morocco"):
                return ctx.note(say("Italy gets no infantry: {reason}.", reason=missing.reason))
            if not ctx.option(TAKE_MOROCCO):
                return ctx.note("Italy gets no infantry: the Axis does not hold Morocco.")
            ctx.emit(RemoveUnits("Morocco", side), ChangeControl("Morocco", Power.ITALY))
        return ctx.emit(PlaceUnits(Power.ITALY, Unit.INFANTRY, 1, "Morocco"))


@event(id="ussr-mongolian-uprising", title="Mongolian uprising (for Japan)", once=True)
class MongolianUprising(Event):
    """Each army there may defect, unless the Allies ever invaded Mongolia. Once only."""

    def skip(self, ctx: Context[World]) -> Skip | None:
        if not any(map(ctx.world.on_map, MONGOLIA)):
            return Skip("Mongolia is not on the map")
        if ctx.world.allies_ever_invaded_mongolia():
            return Skip("the Allies have taken part of Mongolia by force", mark_off=True)
        return _not_playing(ctx.world, Power.JAPAN)

    def happen(self, ctx: Context[World]) -> None:
        world = ctx.world
        require(ctx, _not_playing(world, Power.JAPAN))
        armies = [it for it in MONGOLIA if world.neutral_infantry(it)]
        if not armies:
            ctx.stop("no Mongolian territory has its army")
        for territory in armies:
            why = say("Japan's roll for {territory} (2 or less joins)", territory=territory)
            if ctx.roll("1d6", why) <= 2:
                infantry = world.printed_infantry(territory) or world.neutral_infantry(territory)
                ctx.emit(
                    RemoveUnits(territory, Side.NEUTRAL),
                    ChangeControl(territory, Power.JAPAN),
                    PlaceUnits(Power.JAPAN, Unit.INFANTRY, infantry, territory),
                )
            else:
                ctx.note(say("{territory} stays neutral.", territory=territory))


def _not_playing(world: World, power: Power) -> Skip | None:
    return None if power in world.powers() else Skip(say("{power} is not in the game", power=power))
