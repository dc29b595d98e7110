"""Who plays a minor country. Every event and the stand-in host hand out minors through here.

Three rules keep a player on one side of a war. `HandOver`, which makes every change of control,
gives no power a minor that it is fighting. `Appoint` passes over a power that fights on the side of
the minor's enemy. `ChooseSide` makes a player who has both sides give one up.
"""

from collections.abc import Collection, Iterable

import attrs

from eventcore import Step, listed, say
from eventcore_eu_period6.actions import make_peace
from eventcore_eu_period6.bonds import allows_status, master, tied
from eventcore_eu_period6.countries import as_power, at_war, in_game, player, sovereign
from eventcore_eu_period6.effects import GiveControl, SetStatus
from eventcore_eu_period6.modifiers import PermanentVassal
from eventcore_eu_period6.signals import PeaceMade
from eventcore_eu_period6.vocabulary import POWERS, Power, Status
from eventcore_eu_period6.wars import WarInForce
from eventcore_eu_period6.world import Ctx, Now


def opponents(now: Now, country: str, foes: Iterable[str] = ()) -> list[str]:
    """Return a country's enemies, its coming `foes`, and all who face it in an event's war."""
    found = {*foes, *now.world.enemies_of(country)}
    for running in now.in_force(WarInForce):
        found.update(running.war.sides_of(country)[1])
    return sorted(found)


def allies(now: Now, country: str) -> set[str]:
    """Return those who fight on a country's side in an event's war, itself included."""
    return {it for running in now.in_force(WarInForce) for it in running.war.sides_of(country)[0]}


def next_in_line(
    now: Now,
    minor: str,
    first: Power | None = None,
    barred: Collection[Power] = (),
    foes: Iterable[str] = (),
) -> Power | None:
    """Return who would control a neutral minor: `first`, or else by its list of priorities.

    If the list runs out, the other powers follow. A power that fights the minor never gets it.
    One that is an ally of its enemy, or on the list plays its enemy, gets it only if nobody
    else can.
    """
    majors, against = now.world.powers(), opponents(now, minor)
    enemies = (*against, *foes)
    hostile = {ally for enemy in enemies for ally in allies(now, enemy)}

    def fits(power: Power) -> bool:
        return power in majors and power not in against and power not in barred

    if first and fits(first) and first not in hostile:
        return first
    hostile.update(_players(now, enemies))
    line = filter(fits, (*now.world.priorities(minor), *POWERS))
    return min(line, key=hostile.__contains__, default=None)


def decides_for(now: Now, country: str) -> Power | None:
    """Return the power that decides for a country, even for a neutral that nobody plays yet."""
    return player(now.world, country) or next_in_line(now, country)


def settle_sides(ctx: Ctx, *countries: str) -> None:
    """After this step, have each of these countries' players choose a side, if it has both."""
    for country in countries:
        if _own_opponents(ctx, country):
            ctx.then(ChooseSide(country))


def separate_players(ctx: Ctx, attacker: str, target: str) -> None:
    """After this step, give both countries a player, and never the same one."""
    world = ctx.world
    if as_power(attacker) and as_power(target):
        return
    for minor, foe in ((attacker, target), (target, attacker)):
        if player(world, minor) is None:
            ctx.then(Appoint(minor, barred=_players(ctx, [foe]), foes=(foe,)))
    ctx.then(ChooseSide(target, (attacker,)))


def _own_opponents(now: Now, country: str, foes: Iterable[str] = ()) -> list[str]:
    """Return the opponents of a country that have the same player."""
    world = now.world
    power = player(world, country)
    against = opponents(now, country, foes) if power else ()
    return [it for it in against if player(world, it) == power]


def _players(now: Now, countries: Iterable[str]) -> tuple[Power, ...]:
    found = {player(now.world, it) for it in countries}
    return tuple(it for it in POWERS if it in found)


@attrs.frozen
class HandOver(Step):
    """A minor changes its status and its controller, as far as its bonds and its wars allow.

    Attributes:
        minor: The minor country.
        status: Its new box.
        power: On whose track that is, or who plays it as a neutral.
        for_good: It becomes a permanent vassal.
    """

    minor: str
    status: Status = Status.NEUTRAL
    power: Power | None = None
    for_good: bool = False

    def happen(self, ctx: Ctx) -> None:
        world, minor, status, power = ctx.world, self.minor, self.status, self.power
        if not world.exists(minor):
            return
        if not allows_status(ctx, minor, status, power):
            return ctx.note(
                say("An earlier event binds {minor}, so it stays where it is.", minor=minor)
            )
        if power and at_war(world, power, minor):
            if status is not Status.VA:
                text = "{power} is at war with {minor}, and so does not get it."
                return ctx.note(say(text, power=power, minor=minor))
            make_peace(ctx, PeaceMade((minor,), (power,)))
        if status is not Status.NEUTRAL or power is None:
            ctx.emit(SetStatus(minor, status, power))
        else:
            if world.status(minor) is not Status.NEUTRAL:
                ctx.emit(SetStatus(minor, status))
            ctx.emit(GiveControl(minor, power))
        if power and self.for_good:
            ctx.renew(PermanentVassal(minor, power))
        if power:
            ctx.then(ChooseSide(minor))


@attrs.frozen
class Appoint(Step):
    """A neutral minor gets a controller. Without `first`, one that has a controller keeps it.

    Attributes:
        minor: The minor country.
        first: The power that the event names for it.
        barred: Powers that cannot have it.
        foes: The countries that are about to be its enemies.
    """

    minor: str
    first: Power | None = None
    barred: tuple[Power, ...] = ()
    foes: tuple[str, ...] = ()

    def happen(self, ctx: Ctx) -> None:
        world, minor = ctx.world, self.minor
        if not in_game(world, minor) or sovereign(world, minor):
            return
        present = world.controller(minor)
        if world.status(minor) is not Status.NEUTRAL or (present and not self.first):
            return
        power = next_in_line(ctx, minor, self.first, self.barred, self.foes)
        if power and power != present:
            ctx.then(HandOver(minor, power=power))


@attrs.frozen
class Reappoint(Step):
    """A minor that has become neutral in the middle of a war needs somebody to play it."""

    minor: str

    def happen(self, ctx: Ctx) -> None:
        if against := opponents(ctx, self.minor):
            ctx.then(Appoint(self.minor, barred=_players(ctx, against)))


@attrs.frozen
class OfferControl(Step):
    """A minor's controller may decline to play it in a new war, and so leave it to `first`."""

    minor: str
    first: Power
    foes: tuple[str, ...] = ()

    def happen(self, ctx: Ctx) -> None:
        power = ctx.world.controller(self.minor)
        if power is None or ctx.world.status(self.minor) is Status.NEUTRAL:
            ctx.then(Appoint(self.minor, self.first, foes=self.foes))
        elif not ctx.confirm(power, self.say("Keep control of {minor} in this war?")):
            ctx.then(HandOver(self.minor), Appoint(self.minor, self.first, (power,), self.foes))


@attrs.frozen
class ChooseSide(Step):
    """A power that plays both `country` and some of its opponents gives up one side.

    If it can give up neither, its vassal leaves that war with a white peace.

    Attributes:
        country: One side.
        foes: The countries that are about to be its enemies.
        heirs: For a minor that is given up, the power with the first claim to it.
    """

    country: str
    foes: tuple[str, ...] = ()
    heirs: tuple[tuple[str, Power], ...] = ()

    def happen(self, ctx: Ctx) -> None:
        country = self.country
        power, own_foes = player(ctx.world, country), _own_opponents(ctx, country, self.foes)
        if power is None or not own_foes:
            return
        bound = tied(ctx, country, own_foes)
        if any(_leave_the_war(ctx, country, it) for it in bound):
            return ctx.then(self)
        sides = {
            listed(side): side
            for side in ([country], [it for it in own_foes if it not in bound])
            if side and not any(master(ctx, it) for it in side)
        }
        if not sides:
            return
        for minor in ctx.ask(power, "You control both sides. Which do you give up?", sides):
            foes = self.foes if minor == country else (country,)
            barred = _players(ctx, opponents(ctx, minor, foes))
            ctx.then(HandOver(minor), Appoint(minor, dict(self.heirs).get(minor), barred, foes))


@attrs.frozen
class SettleTheBoard(Step):
    """On the board that a session starts from, each power gives up the minors that it fights."""

    def happen(self, ctx: Ctx) -> None:
        settle_sides(ctx, *(it for it in POWERS if it in ctx.world.powers()))


def _leave_the_war(ctx: Ctx, country: str, other: str) -> bool:
    """Have the minor of two tied countries make peace with the other's side, if it fights any."""
    minor, lord = (other, country) if as_power(country) else (country, other)
    facing = (it.war.sides_of(minor)[1] for it in ctx.in_force(WarInForce))
    side = {lord}.union(*(it for it in facing if lord in it))
    if enemies := tuple(sorted(side.intersection(ctx.world.enemies_of(minor)))):
        ctx.note(say("{minor} cannot fight against the side of {lord}.", minor=minor, lord=lord))
        make_peace(ctx, PeaceMade((minor,), enemies))
    return bool(enemies)
