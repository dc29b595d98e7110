"""Event 3: the lots of the Spanish inheritance, and the heir's plan for them."""

from collections.abc import Mapping, Sequence

import attrs

from eventcore import Step, say
from eventcore_eu_period6.actions import annex
from eventcore_eu_period6.countries import in_game
from eventcore_eu_period6.effects import GrantPrivilege
from eventcore_eu_period6.vocabulary import Lot, Power, Privilege
from eventcore_eu_period6.world import Ctx

FRA, ENG, SPA, HOL, AUT = Power.FRA, Power.ENG, Power.SPA, Power.HOL, Power.AUT

OPEN_TO: Mapping[Lot, tuple[Power, ...]] = {
    Lot.LOW_COUNTRIES: (FRA, ENG, AUT, HOL),
    Lot.SOUTH_ITALY: (FRA, ENG, AUT),
    Lot.NORTH_ITALY: (FRA, AUT),
    Lot.NORTH_AFRICA: (FRA, ENG),
    Lot.CONCESSIONS: (ENG, HOL),
    Lot.OVERSEAS: (FRA, ENG, HOL),
}
"""Who may take each lot. The rest of Spain is nobody's to take."""

_PRIVILEGES: Mapping[Lot, tuple[Privilege, ...]] = {
    Lot.CONCESSIONS: (Privilege.CONCESSIONS,),
    Lot.OVERSEAS: (Privilege.PORTUGUESE_ALLIANCE, Privilege.ASIENTO),
}


def divide(ctx: Ctx, chooser: Power, *, limit: int) -> dict[Lot, Power]:
    """Have a power share out the lots, at most `limit` to anyone but SPA."""
    shares: dict[Lot, Power] = {}
    majors = ctx.world.powers()
    for lot, takers in OPEN_TO.items():
        room = [it for it in takers if it in majors and [*shares.values()].count(it) < limit]
        taker = ctx.ask(chooser, say("Who gets {lot}?", lot=lot), [SPA, *room])
        if taker != SPA:
            shares[lot] = taker
    return shares


def concede(
    ctx: Ctx, chooser: Power, shares: Mapping[Lot, Power], takers: Sequence[Power], count: int
) -> dict[Lot, Power]:
    """Have a power pick `count` further lots for `takers`, as far as any are open to them."""
    after = dict(shares)
    for _ in range(count):
        offers = {
            say("{lot} to {taker}", lot=lot, taker=taker): (lot, taker)
            for lot, open_to in OPEN_TO.items()
            for taker in takers
            if taker in open_to and after.get(lot) not in takers
        }
        if offers:
            lot, taker = ctx.ask(chooser, "Which lot goes to the heir's enemies?", offers)
            after[lot] = taker
    return after


@attrs.frozen
class HandOverLot(Step):
    """One lot passes from SPA to a country."""

    lot: Lot
    country: str

    def happen(self, ctx: Ctx) -> None:
        ctx.emit(*(GrantPrivilege(it, self.country) for it in _PRIVILEGES.get(self.lot, ())))
        if self.lot is Lot.OVERSEAS:
            question = self.say("Which COL does Spain cede to {country}?")
            _cede_two(ctx, question, sorted(ctx.world.colonies_of(SPA)), self.country)
        elif self.lot is not Lot.CONCESSIONS:
            annex(ctx, sorted(ctx.world.spanish_lot(self.lot)), by=self.country, of=SPA)


@attrs.frozen
class PayForUnity(Step):
    """What a Spain that is kept whole gives the heir, out of what it has not `lost`."""

    heir: str
    lost: tuple[Lot, ...]

    def happen(self, ctx: Ctx) -> None:
        world = ctx.world
        if not in_game(world, self.heir):
            ctx.note(say("{country} is not in the game.", country=self.heir))
            return
        gone = [privilege for lot in self.lost for privilege in _PRIVILEGES.get(lot, ())]
        gifts: list[Privilege | Lot] = [it for it in Privilege if it not in gone]
        if Lot.NORTH_ITALY not in self.lost:
            gifts.append(Lot.NORTH_ITALY)
        provinces = set(world.provinces_of(SPA)) - {world.capital(SPA)}
        gift = ctx.ask(SPA, self.say("What does Spain give {heir}?"), gifts) if gifts else None
        if isinstance(gift, Privilege):
            ctx.emit(GrantPrivilege(gift, self.heir))
        elif gift:
            provinces -= set(world.spanish_lot(gift))
            ctx.then(HandOverLot(gift, self.heir))
        question = self.say("Which province does Spain cede to {heir}?")
        _cede_two(ctx, question, sorted(provinces), self.heir)


def _cede_two(ctx: Ctx, question: str, places: list[str], country: str) -> None:
    for _ in places[:2]:
        place = ctx.ask(SPA, question, places)
        places.remove(place)
        annex(ctx, [place], by=country, of=SPA)
