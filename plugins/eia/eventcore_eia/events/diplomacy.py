"""Events of alliances, declarations of war, and the contest for minor countries."""

import attrs

from eventcore import Context, Event, Skip, Step, event, say, turns
from eventcore_eia import modifiers, targets
from eventcore_eia.actions import (
    is_on_the_map,
    not_in_play,
    random_power,
    random_power_with,
    require,
    unless,
)
from eventcore_eia.dates import THIS_TURN
from eventcore_eia.effects import ChangePoints, ConvertTroops, GainMinor, NeutralizeMinor
from eventcore_eia.vocabulary import Power, Troop, Zone
from eventcore_eia.world import World

_ZONE_MODIFIER = {Zone.FIASCO: -2, Zone.INSTABILITY: -1, Zone.NEUTRAL: 0, Zone.DOMINANT: 1}


@event
class SplendidIsolation(Event):
    """Every power that has no ally gains 1 political point."""

    def skip(self, ctx: Context[World]) -> Skip | None:
        return unless(self._alone(ctx.world), "no major power is without an ally")

    def happen(self, ctx: Context[World]) -> None:
        require(ctx, self.skip(ctx))
        ctx.emit(*(ChangePoints(power, 1) for power in self._alone(ctx.world)))

    def _alone(self, world: World) -> list[Power]:
        return sorted(it for it in world.powers() if not world.allies_of(it))


@event(title="Austria under pressure")
class AustriaUnderPressure(Event):
    """Every power at war with Austria gains 1 political point."""

    def skip(self, ctx: Context[World]) -> Skip | None:
        return not_in_play(ctx, Power.AUSTRIA) or unless(
            ctx.world.enemies_of(Power.AUSTRIA), "nobody is at war with Austria"
        )

    def happen(self, ctx: Context[World]) -> None:
        require(ctx, self.skip(ctx))
        ctx.emit(*(ChangePoints(power, 1) for power in sorted(ctx.world.enemies_of(Power.AUSTRIA))))


@event
class TalleyrandPolitics(Event):
    """Each condition of a peace made this turn is cancelled 1 time in 6."""

    def happen(self, ctx: Context[World]) -> None:
        ctx.renew(modifiers.FragilePeace(), until=THIS_TURN)


@event
class CasusBelli(Event):
    """A random power's first declaration of war this turn costs 1 political point less."""

    def happen(self, ctx: Context[World]) -> None:
        ctx.begin(modifiers.Pretext(random_power(ctx)), until=THIS_TURN)


@event
class Jihad(Event):
    """For 3 turns Turkey may attack holders of African or Turkish land, free of cost and treaty."""

    def skip(self, ctx: Context[World]) -> Skip | None:
        return not_in_play(ctx, Power.TURKEY)

    def happen(self, ctx: Context[World]) -> None:
        ctx.renew(modifiers.HolyWar(), until=turns(3))


@event
class DiplomaticInsult(Event):
    """A random power may break an alliance for free, and then go to war with no ally surcharge."""

    def happen(self, ctx: Context[World]) -> None:
        power = random_power_with(ctx, ctx.world.allies_of, targets.ALLY)
        ctx.renew(modifiers.Insulted(power), until=THIS_TURN)


@event
class DiplomaticSwing(Event):
    """A random power may try to neutralize a rival's free state or to win over a neutral minor."""

    def happen(self, ctx: Context[World]) -> None:
        ctx.then(SwayMinor(_random_diplomat(ctx)))


@event
class DiplomaticVictory(Event):
    """A random power may make two tries, each at a rival's free state or at a neutral minor."""

    def happen(self, ctx: Context[World]) -> None:
        attempt = SwayMinor(_random_diplomat(ctx))
        ctx.then(attempt, attempt)


@attrs.frozen
class SwayMinor(Step):
    """One try for a minor country. A second try sees what the first has changed."""

    saved_as = "overture"
    power: Power

    def happen(self, ctx: Context[World]) -> None:
        aims = _aims(ctx.world, self.power) or ctx.stop("no minor country is left to sway")
        ctx.note(
            "A free state turns neutral if you beat its controller in a roll for control. "
            "A neutral minor is yours if you beat all who oppose you."
        )
        prompt = "Which minor country do you try to sway?"
        match ctx.ask(self.power, prompt, {"decline": None, **aims}):
            case None:
                ctx.stop(self.say("{power} declines"))
            case minor, None:
                self._win_over(ctx, minor)
            case minor, holder if holder and self._wins_roll(ctx, minor, [holder]):
                ctx.emit(NeutralizeMinor(minor))
                for guards in ctx.in_force(modifiers.VeteranGuards):
                    if is_on_the_map(ctx.world, guards.corps):
                        ctx.then(RevertGuardsOffMap(guards))

    def _win_over(self, ctx: Context[World], minor: str) -> None:
        others = sorted({*ctx.world.powers()} - {self.power})
        prompt = self.say("Oppose {power} in {minor}?", minor=minor)
        rivals = [it for it in others if ctx.confirm(it, prompt)]
        if self._wins_roll(ctx, minor, rivals):
            ctx.emit(GainMinor(self.power, minor, free_state=ctx.world.can_have_troops(minor)))

    def _wins_roll(self, ctx: Context[World], minor: str, rivals: list[Power]) -> bool:
        """Roll for control, again among those tied for the lead, until the power is in or out."""
        while rivals:
            own = _control_roll(ctx, self.power, minor)
            totals = {rival: _control_roll(ctx, rival, minor) for rival in rivals}
            if better := [rival for rival, total in totals.items() if total > own]:
                ctx.note(
                    self.say("{power} is outdone by {better}, so nothing changes.", better=better)
                )
                return False
            rivals = [rival for rival, total in totals.items() if total == own]
        return True


@attrs.frozen
class RevertGuardsOffMap(Step):
    """Turn veteran guards back into infantry if their corps left the map with its free state."""

    saved_as = "roll-call"
    guards: modifiers.VeteranGuards

    def happen(self, ctx: Context[World]) -> None:
        guards = self.guards
        if guards in ctx.in_force(type(guards)) and not is_on_the_map(ctx.world, guards.corps):
            ctx.end(guards)
            ctx.emit(ConvertTroops(guards.corps, Troop.GUARD, Troop.INFANTRY, guards.count))


def _control_roll(ctx: Context[World], power: Power, minor: str) -> int:
    modifier = _ZONE_MODIFIER[ctx.world.zone(power)] + ctx.world.national_modifier(power, minor)
    why = say("{power} for {minor}, at {modifier:+}", power=power, minor=minor, modifier=modifier)
    return ctx.roll("1d6", why) + modifier


def _random_diplomat(ctx: Context[World]) -> Power:
    return random_power_with(
        ctx, lambda it: ctx.world.neutral_minors() or _aims(ctx.world, it), targets.MINOR_TO_SWAY
    )


def _aims(world: World, power: Power) -> dict[str, tuple[str, Power | None]]:
    """Return what a power can try, each with the minor country and its holder."""
    aims: dict[str, tuple[str, Power | None]] = {
        say("neutralize {minor}", minor=minor): (minor, holder)
        for holder in sorted(world.powers())
        if holder != power
        for minor in sorted(world.free_states_of(holder))
    }
    neutrals = sorted(world.neutral_minors())
    return aims | {say("win over {minor}", minor=minor): (minor, None) for minor in neutrals}
