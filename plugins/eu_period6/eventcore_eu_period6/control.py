"""Steps that change who plays a minor country."""

import attrs

from eventcore import Step, listed
from eventcore_eu_period6.countries import next_in_line, player, sovereign
from eventcore_eu_period6.effects import GiveControl, SetStatus
from eventcore_eu_period6.modifiers import PermanentVassal
from eventcore_eu_period6.vocabulary import Power, Status
from eventcore_eu_period6.world import Ctx


def can_be_given_up(ctx: Ctx, country: str) -> bool:
    """Whether a country is a minor that is not bound to its power for good."""
    vassals = [it.minor for it in ctx.in_force(PermanentVassal)]
    return sovereign(ctx.world, country) is None and country not in vassals


@attrs.frozen
class Appoint(Step):
    """A neutral minor gets a controller: `first` if it can, or else by the list of priorities.

    Without `first`, one that has a controller keeps it.
    """

    minor: str
    first: Power | None = None
    barred: tuple[Power, ...] = ()

    def happen(self, ctx: Ctx) -> None:
        world, minor = ctx.world, self.minor
        if not world.exists(minor) or sovereign(world, minor):
            return
        present = world.controller(minor)
        if world.status(minor) is not Status.NEUTRAL or (present and not self.first):
            return
        power = next_in_line(world, minor, self.first, self.barred)
        if power and power != present:
            ctx.emit(GiveControl(minor, power))


@attrs.frozen
class Reappoint(Step):
    """A minor that has become neutral in the middle of a war needs somebody to play it."""

    minor: str

    def happen(self, ctx: Ctx) -> None:
        if opponents := {player(ctx.world, it) for it in ctx.world.enemies_of(self.minor)}:
            ctx.then(Appoint(self.minor, barred=tuple(it for it in Power if it in opponents)))


@attrs.frozen
class ChooseSide(Step):
    """A power that plays both `country` and some of its enemies gives up one side.

    Attributes:
        country: One side.
        foes: Those that are about to be its enemies, beside those that are.
        heirs: For a minor that is given up, the power with the first claim to it.
    """

    country: str
    foes: tuple[str, ...] = ()
    heirs: tuple[tuple[str, Power], ...] = ()

    def happen(self, ctx: Ctx) -> None:
        world = ctx.world
        power = player(world, self.country)
        foes = sorted({*self.foes, *world.enemies_of(self.country)})
        own_foes = [foe for foe in foes if player(world, foe) == power]
        if power is None or not own_foes:
            return
        sides = {
            listed(side): side
            for side in ([self.country], own_foes)
            if all(can_be_given_up(ctx, country) for country in side)
        }
        if not sides:
            return
        for minor in ctx.ask(power, "You control both sides. Which do you give up?", sides):
            opponents = [*world.enemies_of(minor), *(foes if minor == self.country else ())]
            barred = {power, *(player(world, it) for it in opponents)}
            ctx.emit(SetStatus(minor, Status.NEUTRAL))
            first = dict(self.heirs).get(minor)
            ctx.then(Appoint(minor, first, tuple(it for it in Power if it in barred)))
