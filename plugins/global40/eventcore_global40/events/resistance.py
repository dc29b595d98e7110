"""Revolts, partisans and broken supply lines."""

from eventcore import Context, Event, Skip, event, say
from eventcore_global40.dates import this_turn
from eventcore_global40.events.conditions import (
    HIGHEST_SAVE,
    not_held,
    not_on_map,
    recruit,
    require,
    saving_roll,
)
from eventcore_global40.geography import CHINA, ROME, RUSSIA, within
from eventcore_global40.modifiers import (
    OPEN_RAILWAYS,
    BurmaRoadClosed,
    NoLandCombatInChina,
    RailwaysCut,
    SuppliesCut,
    TerritoryValue,
)
from eventcore_global40.options import QUELL_ON_EXACT_THREE
from eventcore_global40.vocabulary import AXIS, Power
from eventcore_global40.world import World

_INDIA_IN_REVOLT = TerritoryValue("India", 1)


@event(id="germany-french-revolt", title="French revolt (Germany)", once=True)
class FrenchRevolt(Event):
    """Sabotage leaves a German occupier just 1 IPC from France, from now on. Once only."""

    def skip(self, ctx: Context[World]) -> Skip | None:
        return not_held(ctx.world, Power.GERMANY, "France")

    def happen(self, ctx: Context[World]) -> None:
        ctx.renew(TerritoryValue("France", 1, while_held_by=Power.GERMANY))


@event(id="uk-india-revolts", title="India revolts (UK)", once=True)
class IndiaRevolts(Event):
    """Conscripts desert: India yields 1 IPC until it mobilizes (a roll of 4). Once only."""

    def skip(self, ctx: Context[World]) -> Skip | None:
        return not_held(ctx.world, Power.UK, "India")

    def happen(self, ctx: Context[World]) -> None:
        if not ctx.world.controller("India"):
            require(ctx, not_on_map(ctx.world, "India"))
        ctx.renew(_INDIA_IN_REVOLT)
        ctx.note("The revolt lasts until the UK rolls a 4, with which India mobilizes.")


@event(id="uk-india-mobilizes", title="India mobilizes (UK)")
class IndiaMobilizes(Event):
    """India rallies, which ends its revolt or, if there is none, raises 4 infantry there."""

    def skip(self, ctx: Context[World]) -> Skip | None:
        return not_held(ctx.world, Power.UK, "India")

    def happen(self, ctx: Context[World]) -> None:
        if _INDIA_IN_REVOLT in ctx.in_force(TerritoryValue):
            ctx.end(_INDIA_IN_REVOLT)
            value = ctx.world.printed_value("India")
            ctx.note(
                say("The revolt ends: India is worth {n} IPC again, and gets no infantry.", n=value)
            )
        else:
            recruit(ctx, Power.UK, 4, "India")


@event(id="ussr-partisans", title="Soviet partisans (against Germany)")
class SovietPartisans(Event):
    """Rails are cut in all but 3 Russian territories this turn. A save can quell this for good."""

    def skip(self, ctx: Context[World]) -> Skip | None:
        if not within(RUSSIA, ctx.world.territories_of(Power.GERMANY)):
            return Skip("Germany holds no Russian territory")
        return None

    def happen(self, ctx: Context[World]) -> None:
        if _quelled(ctx, Power.GERMANY):
            return
        # German units move through their allies' conquests too.
        axis = [power for power in AXIS if power in ctx.world.powers()]
        held = sorted(
            within(RUSSIA, (it for power in axis for it in ctx.world.territories_of(power)))
        )
        chosen = list(held) if len(held) <= OPEN_RAILWAYS else []
        while len(chosen) < min(OPEN_RAILWAYS, len(held)):
            prompt = say(
                "In which Russian territory can Germany still make non-combat moves "
                "({nth} of {n})?",
                nth=len(chosen) + 1,
                n=OPEN_RAILWAYS,
            )
            chosen.append(ctx.ask(Power.GERMANY, prompt, [it for it in held if it not in chosen]))
        for earlier in ctx.in_force(RailwaysCut):
            ctx.end(earlier)
        ctx.begin(RailwaysCut(tuple(sorted(chosen))), until=this_turn(Power.GERMANY))


@event(id="japan-chinese-partisans", title="Chinese partisans (against Japan)")
class ChinesePartisans(Event):
    """Raids halt Japan's land attacks in China this turn. A save can quell them for good."""

    def skip(self, ctx: Context[World]) -> Skip | None:
        return None if any(map(ctx.world.on_map, CHINA)) else Skip("China is not on the map")

    def happen(self, ctx: Context[World]) -> None:
        if not _quelled(ctx, Power.JAPAN):
            ctx.renew(NoLandCombatInChina(), until=this_turn(Power.JAPAN))


@event(id="china-burma-road-closed", title="Landslides on the Burma Road (China)")
class Landslides(Event):
    """Heavy rain stops the trucks for one turn, with the money and guns that they bring."""

    def skip(self, ctx: Context[World]) -> Skip | None:
        return not_on_map(ctx.world, "Burma")

    def happen(self, ctx: Context[World]) -> None:
        ctx.renew(BurmaRoadClosed(), until=this_turn(Power.CHINA))


@event(id="italy-ports-sabotaged", title="Ports sabotaged (Italy)")
class PortsSabotaged(Event):
    """Mines and commandos halve this turn's income from Africa and from cut-off parts of Europe."""

    def skip(self, ctx: Context[World]) -> Skip | None:
        return not_on_map(ctx.world, ROME)

    def happen(self, ctx: Context[World]) -> None:
        ctx.renew(SuppliesCut(), until=this_turn(Power.ITALY))


def _quelled(ctx: Context[World], occupier: Power) -> bool:
    roll = saving_roll(ctx, occupier)
    if roll > HIGHEST_SAVE:
        return False
    if roll == HIGHEST_SAVE or not ctx.option(QUELL_ON_EXACT_THREE):
        ctx.note(say("Saved. {occupier} quells the partisans for good.", occupier=occupier))
        ctx.mark_off()
    else:
        ctx.note(say("Saved. {occupier} quells the partisans for now.", occupier=occupier))
    return True
