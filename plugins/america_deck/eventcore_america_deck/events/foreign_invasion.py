"""Foreign Invasion."""

import attrs

from eventcore import Context, Event, Step, event, say
from eventcore_america_deck import atlas
from eventcore_america_deck.effects import LoseColony, SetStrength
from eventcore_america_deck.events.backs import region_on_the_back
from eventcore_america_deck.events.defence import defend_colony
from eventcore_america_deck.events.invasion import break_ties, overcomes
from eventcore_america_deck.events.orders import Closing
from eventcore_america_deck.events.storm import STORM_DIE
from eventcore_america_deck.world import World


@event(title="Foreign Invasion")
class ForeignInvasion(Event):
    """Invaders land all along the coast that the storm die shows; in a calm, in the region on
    the deck's back.
    """

    def happen(self, ctx: Context[World]) -> None:
        face = STORM_DIE[ctx.roll("1d6", "Storm die, for the invaders' coast")]
        if face.seas:
            targets = sorted(
                {region for sea in face.seas for region in atlas.coast(ctx.world, sea)}
            )
        else:
            targets = [region_on_the_back(ctx)]
        if not targets:
            ctx.stop(
                say("the die shows {weather}, and no region has such a coast", weather=face.weather)
            )
        text = "The die shows {weather}, so invaders come to {targets}."
        ctx.note(say(text, weather=face.weather, targets=targets))
        ctx.then(Landing(tuple(targets)))


@attrs.frozen
class Landing(Step):
    """The invasion of the first of `targets`. The next sees the army and map that it leaves."""

    targets: tuple[str, ...]
    cascaded: tuple[str, ...] = ()

    def happen(self, ctx: Context[World]) -> None:
        region, *others = self.targets
        closing = Closing(ctx, self.cascaded)
        die = ctx.roll("1d6", say("Invaders of {region}", region=region))
        attack = _invading_strength(ctx, region, die)
        if ctx.world.is_colonized(region):
            if not defend_colony(ctx, region, {"invaders": attack}):
                ctx.emit(LoseColony(region, strength=die // 2))
                closing.close_all([region])
        elif overcomes(ctx, attack, region):
            break_ties(ctx, region)
            ctx.emit(SetStrength(region, die // 2))
        if others:
            ctx.then(Landing(tuple(others), tuple(sorted(closing.cascaded))))


def _invading_strength(ctx: Context[World], region: str, die: int) -> int:
    world = ctx.world
    sovereigns = {
        neighbour: world.strength(neighbour)
        for neighbour in atlas.neighbours(world, region)
        if not world.is_colonized(neighbour) and not world.overlord(neighbour)
    }
    if not sovereigns:
        text = "The invaders have the die's {die}: {region} has no sovereign neighbour."
        ctx.note(say(text, die=die, region=region))
        return die
    strongest = max(sovereigns, key=sovereigns.__getitem__)
    attack = max(die, sovereigns[strongest])
    ctx.note(
        say(
            "The invaders have {attack}: the greater of the die's {die} and the "
            "{strength} of {strongest}, the strongest sovereign neighbour of {region}.",
            attack=attack,
            die=die,
            strength=sovereigns[strongest],
            strongest=strongest,
            region=region,
        )
    )
    return attack
