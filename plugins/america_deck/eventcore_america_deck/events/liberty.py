"""Liberty."""

import attrs

from eventcore import Context, Event, Step, event, say
from eventcore_america_deck import atlas
from eventcore_america_deck.effects import ChangeUnrest, Correspondence
from eventcore_america_deck.events.backs import region_on_the_back
from eventcore_america_deck.vocabulary import Office
from eventcore_america_deck.world import World


@event
class Liberty(Event):
    """Unrest grows in the colonies that the latest Colonial Act names. A colony on the deck's
    back then gains unrest or sends correspondence, as the Colonial Secretary chooses.
    """

    def happen(self, ctx: Context[World]) -> None:
        world = ctx.world
        if (act := world.latest_act()) is None:
            ctx.note("No Colonial Act has been passed.")
        else:
            colonies = [it for it in atlas.regions_on_act(world, act) if world.is_colonized(it)]
            angered = colonies or "no colony"
            ctx.note(
                say("The latest Colonial Act, {act}, angers {angered}.", act=act, angered=angered)
            )
            ctx.emit(*(ChangeUnrest(colony, +1) for colony in colonies))
        ctx.then(Agitation(region_on_the_back(ctx)))


@attrs.frozen
class Agitation(Step):
    """The second half of the card. The Colonial Secretary chooses with the first on the board."""

    region: str

    def happen(self, ctx: Context[World]) -> None:
        world, region = ctx.world, self.region
        if not world.is_colonized(region):
            text = "{region}, on the deck's back, is not colonized and stays quiet."
            return ctx.note(say(text, region=region))
        prompt = say("Does {region} gain an unrest cube, or perform correspondence?", region=region)
        if not world.holder(Office.COLONIAL_SECRETARY):
            text = "Nobody is Colonial Secretary, so {region} takes the unrest cube."
            ctx.note(say(text, region=region))
        elif ctx.ask(Office.COLONIAL_SECRETARY, prompt, ["unrest", "correspondence"]) != "unrest":
            ctx.emit(Correspondence(region))
            return ctx.then(ReportCorrespondence(region, _unrest_around(world, region)))
        ctx.emit(ChangeUnrest(region, +1))


@attrs.frozen
class ReportCorrespondence(Step):
    """The world decides what correspondence does, so the log tells what it sees afterwards."""

    region: str
    unrest_before: dict[str, int]

    def happen(self, ctx: Context[World]) -> None:
        changes = [
            say(
                "from {before} to {unrest} in {colony}", before=before, unrest=unrest, colony=colony
            )
            for colony, unrest in _unrest_around(ctx.world, self.region).items()
            if (before := self.unrest_before.get(colony, 0)) != unrest
        ]
        if changes:
            ctx.note(say("The correspondence takes unrest {changes}.", changes=changes))


def _unrest_around(world: World, region: str) -> dict[str, int]:
    ring = atlas.neighbours(world, region)
    return {it: world.unrest(it) for it in ring if world.is_colonized(it)}
