"""Event 1: the victory points of the Great Northern War."""

import attrs

from eventcore import Lasting, end_of, on, say
from eventcore_eu_period6.actions import score_each
from eventcore_eu_period6.names import (
    COURLANDE,
    DENMARK,
    ESTONIA,
    FINLAND,
    LIVONIA,
    MALMO,
    SWEDEN,
    VASTERGOTALAND,
    WEST_POMMERN,
)
from eventcore_eu_period6.phases import INTERPHASE
from eventcore_eu_period6.vocabulary import Power
from eventcore_eu_period6.wars import War
from eventcore_eu_period6.world import Ctx

BALTIC = (COURLANDE, LIVONIA, ESTONIA)


@attrs.frozen
class NorthernScore(Lasting):
    """Hands out the victory points of the Great Northern War in the interphase."""

    quiet = True
    war: War
    poles: tuple[str, ...]

    def __str__(self) -> str:
        return "The Great Northern War is scored in the interphase."

    @on(INTERPHASE, end_of(INTERPHASE))
    def pay(self, ctx: Ctx) -> None:
        ctx.end(self)
        self.expire(ctx)

    def expire(self, ctx: Ctx) -> None:
        """Hand out the points. It also runs if a referee skips the interphase."""
        ctx.note("The Great Northern War is scored.")
        self.pay_russia(ctx)
        self.pay_sweden(ctx)
        for country in self.poles:
            self.pay_poland(ctx, country)
        self.pay_denmark(ctx)

    def pay_russia(self, ctx: Ctx) -> None:
        # Interphase 1: 20 VP for each Baltic province that it has taken from Sweden.
        gains = [it for it in self.war.annexed(by=Power.RUS, of=SWEDEN) if it in BALTIC]
        score_each(
            ctx,
            Power.RUS,
            20,
            (say("annexing {province}", province=province) for province in gains),
        )

    def pay_sweden(self, ctx: Ctx) -> None:
        # Interphase 2: 10 VP for each of these that it still owns, and 10 for each annexation.
        power = self.war.player(ctx.world, SWEDEN)
        prizes = [FINLAND, LIVONIA, ESTONIA, WEST_POMMERN]
        if self.war.involved(DENMARK):
            prizes.append(MALMO)
        kept = [it for it in prizes if ctx.world.owner(it) == SWEDEN]
        score_each(
            ctx, power, 10, (say("a Swedish {province}", province=province) for province in kept)
        )
        gains = self.war.annexed(by=SWEDEN)
        score_each(
            ctx,
            power,
            10,
            (
                say("{minor}'s annexation of {province}", minor=SWEDEN, province=province)
                for province in gains
            ),
        )

    def pay_poland(self, ctx: Ctx, country: str) -> None:
        # Interphase 3: 20 VP for Courlande and each gain from Sweden, -10 for each loss to it.
        power = self.war.player(ctx.world, country)
        prizes = self.war.annexed(by=country, of=SWEDEN)
        if ctx.world.owner(COURLANDE) == country and COURLANDE not in prizes:
            prizes.append(COURLANDE)
        score_each(
            ctx,
            power,
            20,
            (
                say("{country}'s hold on {province}", country=country, province=province)
                for province in prizes
            ),
        )
        losses = self.war.annexed(by=SWEDEN, of=country)
        score_each(
            ctx,
            power,
            -10,
            (
                say("{country}'s loss of {province}", country=country, province=province)
                for province in losses
            ),
        )

    def pay_denmark(self, ctx: Ctx) -> None:
        # Interphase 4: 20 VP each for Malmö and Västergötaland.
        gains = self.war.annexed(by=DENMARK, of=SWEDEN)
        if prizes := [it for it in gains if it in (MALMO, VASTERGOTALAND)]:
            reasons = (
                say("{minor}'s annexation of {province}", minor=DENMARK, province=province)
                for province in prizes
            )
            score_each(ctx, self.war.player(ctx.world, DENMARK), 20, reasons)
