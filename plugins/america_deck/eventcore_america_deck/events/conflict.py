"""Conflict."""

from eventcore import Context, Event, event, say
from eventcore_america_deck.effects import ChangeStrength
from eventcore_america_deck.events.backs import region_on_the_back
from eventcore_america_deck.events.invasion import invade
from eventcore_america_deck.events.orders import Closing, open_across
from eventcore_america_deck.queries import search_for_foe
from eventcore_america_deck.vocabulary import Symbol
from eventcore_america_deck.world import World


@event
class Conflict(Event):
    """The region on the deck's back attacks its first foe, clockwise from its {symbol} border."""

    symbol: Symbol

    def happen(self, ctx: Context[World]) -> None:
        attacker, defender = self._find_sides(ctx)
        if ctx.world.is_colonized(attacker):
            _attack_from_colony(ctx, attacker, defender)
        else:
            invade(ctx, attacker, defender)

    def _find_sides(self, ctx: Context[World]) -> tuple[str, str]:
        for region, friends, foe in search_for_foe(ctx.world, region_on_the_back(ctx), self.symbol):
            if foe and friends:
                text = (
                    "Clockwise from its {symbol} border, {region} passes over friendly "
                    "{friends} and comes to {foe}."
                )
                ctx.note(say(text, symbol=self.symbol, region=region, friends=friends, foe=foe))
            elif foe:
                text = "{region} faces {foe} across its {symbol} border."
                ctx.note(say(text, symbol=self.symbol, region=region, foe=foe))
            elif friends:
                text = (
                    "All neighbours of {region} are friendly, so the conflict moves across "
                    "its {symbol} border to {friend}."
                )
                ctx.note(say(text, symbol=self.symbol, region=region, friend=friends[0]))
            else:
                ctx.stop(say("{region} has no neighbour", region=region))
            if foe:
                return region, foe
        ctx.stop("the search has come back to a region that it tried before")


def _attack_from_colony(ctx: Context[World], colony: str, defender: str) -> None:
    unrest, strength = ctx.world.unrest(colony), ctx.world.strength(defender)
    if unrest > strength:
        text = "The colony {colony} attacks {defender} and wins: {odds}."
    elif unrest == strength:
        text = "The colony {colony} attacks {defender} and loses the tie: {odds}."
    else:
        text = "The colony {colony} attacks {defender} and loses: {odds}."
    odds = say("unrest {unrest} against strength {strength}", unrest=unrest, strength=strength)
    ctx.note(say(text, colony=colony, defender=defender, odds=odds))
    if unrest > strength:
        open_across(ctx, defender, colony)
    else:
        Closing(ctx).close_one(colony, facing=defender)
    ctx.emit(ChangeStrength(defender, +1))
