"""Things that several events do: end wars, move provinces, and hand out points."""

from collections.abc import Collection, Iterable, Sequence

import attrs

from eventcore import Step, say
from eventcore_eu_period6.countries import as_power, at_war, player
from eventcore_eu_period6.effects import (
    Annex,
    ChangeVP,
    LoseStability,
    MakePeace,
    RemoveCountry,
)
from eventcore_eu_period6.signals import PeaceMade
from eventcore_eu_period6.vocabulary import LOWEST_STABILITY, Cession, Power
from eventcore_eu_period6.wars import Pair, cut_down
from eventcore_eu_period6.world import Ctx

# Peace


def make_peace(ctx: Ctx, peace: PeaceMade, *, informal: bool = False) -> None:
    """Carry out a peace, and tell the running events."""
    sign(ctx, peace, informal=informal)
    ctx.notify(peace)
    remove_the_landless(ctx, peace.cessions)


def make_peace_on(ctx: Ctx, fronts: Collection[Pair], peace: PeaceMade) -> None:
    """Make a peace between two sides, but only for the pairs that are among `fronts`.

    A peace ends the war of each winner with each loser. So winners with different enemies sign
    separately, and a pair that is at peace already, or in some other war, is left alone.
    """
    pairs = {*fronts, *((foe, friend) for friend, foe in fronts)}
    by_enemies: dict[tuple[str, ...], list[str]] = {}
    for winner in peace.winners:
        if losers := tuple(it for it in peace.losers if (winner, it) in pairs):
            by_enemies.setdefault(losers, []).append(winner)
    for losers, winners in by_enemies.items():
        part = cut_down(peace, {*winners, *losers})
        sign(ctx, part)
        ctx.notify(part)
    remove_the_landless(ctx, peace.cessions)


def sign(ctx: Ctx, peace: PeaceMade, *, informal: bool = False) -> None:
    """Carry out a peace on the board."""
    ctx.emit(MakePeace(peace.winners, peace.losers, peace.level, informal))
    ctx.emit(*(Annex(cession.province, cession.taker) for cession in peace.cessions))


def offer_white_peace(ctx: Ctx, country: str, enemy: str) -> bool:
    """Offer a white peace, make it if it is accepted, and return whether it was.

    A minor accepts by itself if it is non-aligned: no power that plays it is in that war.
    """
    power = player(ctx.world, enemy)
    aligned = as_power(enemy) or (power and at_war(ctx.world, power, country))
    if (
        power
        and aligned
        and not ctx.confirm(
            power,
            say("{country} offers {enemy} a white peace. Accept?", country=country, enemy=enemy),
        )
    ):
        return False
    make_peace(ctx, PeaceMade((country,), (enemy,)))
    return True


@attrs.frozen
class SeekPeace(Step):
    """A country offers a white peace to each of its enemies, other than `but`."""

    country: str
    but: str | None = None

    def happen(self, ctx: Ctx) -> None:
        for enemy in sorted(ctx.world.enemies_of(self.country)):
            if enemy != self.but:
                offer_white_peace(ctx, self.country, enemy)


# Land


def annex(ctx: Ctx, places: Sequence[str], *, by: str, of: str | None) -> None:
    """Give some places `of` one country a new owner, outside a peace. Occupiers stay."""
    if not places:
        return
    world = ctx.world
    enemies = {*world.enemies_of(by), *(world.enemies_of(of) if of else ())} - {by, of}
    for place in places:
        ctx.emit(Annex(place, by))
        if enemies and (holder := world.holder(place)) in enemies:
            text = "{holder} goes on occupying {place} until it makes peace."
            ctx.note(say(text, holder=holder, place=place))
    if of:
        remove_the_landless(ctx, [Cession(place, of, by) for place in places])


def remove_the_landless(ctx: Ctx, cessions: Sequence[Cession]) -> None:
    """After this step, remove each minor country that cedes its last provinces."""
    for giver in dict.fromkeys(it.giver for it in cessions if not as_power(it.giver)):
        land = {*ctx.world.provinces_of(giver)}
        # A host answers "none" for a country whose provinces it does not keep.
        if land and land <= {it.province for it in cessions}:
            ctx.then(LeaveTheGame(giver))


@attrs.frozen
class LeaveTheGame(Step):
    """Remove a minor country, unless the host has done so already."""

    minor: str

    def happen(self, ctx: Ctx) -> None:
        if ctx.world.exists(self.minor):
            remove_country(ctx, self.minor)


def remove_country(ctx: Ctx, minor: str) -> None:
    """Take a minor country out of the game, and out of its wars."""
    if enemies := tuple(sorted(ctx.world.enemies_of(minor))):
        make_peace(ctx, PeaceMade((minor,), enemies))
    ctx.emit(RemoveCountry(minor))


# Points


def score(ctx: Ctx, power: Power | None, amount: int, reason: str) -> None:
    """Give or take victory points, if there is a player to have them."""
    if power and amount and power in ctx.world.powers():
        ctx.emit(ChangeVP(power, amount, reason))


def score_each(ctx: Ctx, power: Power | None, amount: int, reasons: Iterable[str]) -> None:
    """Give or take the same victory points for each of several reasons."""
    for reason in reasons:
        score(ctx, power, amount, reason)


def penalise(ctx: Ctx, power: Power | None, vp: int, stability: int, reason: str) -> None:
    """Take victory points and stability."""
    score(ctx, power, -vp, reason)
    if power and power in ctx.world.powers():
        ctx.then(Destabilise(power, stability))


@attrs.frozen
class Destabilise(Step):
    """Lower a power's stability. As a step of its own it sees earlier losses, and stops at -3."""

    power: Power
    levels: int

    def happen(self, ctx: Ctx) -> None:
        levels = min(self.levels, ctx.world.stability(self.power) - LOWEST_STABILITY)
        if levels > 0:
            ctx.emit(LoseStability(self.power, levels))
