"""Lasting values that change money, manpower and prices."""

import attrs

from eventcore import Context, Lasting, on, say
from eventcore_eia.actions import charge
from eventcore_eia.effects import RobTransfer
from eventcore_eia.phases import ECONOMIC
from eventcore_eia.signals import IncomeCollected, MoneyGiven
from eventcore_eia.vocabulary import Power
from eventcore_eia.world import World


@attrs.frozen
class TaxChange(Lasting):
    """A power's taxes change by `percent` of their base amount. The change is rounded up."""

    during = (ECONOMIC,)
    power: Power
    percent: int

    def __str__(self) -> str:
        if self.percent < 0:
            return self.say("{power} loses {percent}% in taxes, rounded up.", percent=-self.percent)
        return self.say("{power} gains {percent}% in taxes, rounded up.")


@attrs.frozen
class ManpowerChange(Lasting):
    """A power collects more or less manpower. If `power` is `None`, every country does."""

    during = (ECONOMIC,)
    power: Power | None
    amount: int

    def __str__(self) -> str:
        who = self.power or "Every country, minors included,"
        if self.amount < 0:
            return say(
                "{who} collects {n} less manpower, but not less than 0.", who=who, n=-self.amount
            )
        return say("{who} collects {n} more manpower.", who=who, n=self.amount)


@attrs.frozen
class TradeDoubled(Lasting):
    """All of a power's trade income is doubled."""

    during = (ECONOMIC,)
    power: Power

    def __str__(self) -> str:
        return self.say("{power} earns double from trade.")


@attrs.frozen
class TradeHalved(Lasting):
    """All of a power's trade income is halved, rounded down."""

    during = (ECONOMIC,)
    power: Power

    def __str__(self) -> str:
        return self.say("{power} earns half from trade, rounded down.")


@attrs.frozen
class ColonialTradeChange(Lasting):
    """British colonial trade changes by `amount`."""

    during = (ECONOMIC,)
    amount: int

    def __str__(self) -> str:
        if self.amount < 0:
            return say(
                "British colonial trade loses ${n}, but does not go below $0.", n=-self.amount
            )
        return self.say("British colonial trade gains ${amount}.")


@attrs.frozen
class AmericanTradeClosed(Lasting):
    """Whoever is at war with France when income is collected has no American trade."""

    during = (ECONOMIC,)

    def __str__(self) -> str:
        return "Powers at war with France have no American trade."


@attrs.frozen
class TradeGuaranteed(Lasting):
    """Great Britain may not deny a power trade while the two are at peace."""

    during = (ECONOMIC,)
    power: Power

    def __str__(self) -> str:
        return self.say("Great Britain may not deny {power} any trade while they are at peace.")


@attrs.frozen
class UpkeepDoubled(Lasting):
    """All of a power's upkeep costs double."""

    during = (ECONOMIC,)
    power: Power

    def __str__(self) -> str:
        return self.say("{power} pays double upkeep.")


@attrs.frozen
class NoCavalry(Lasting):
    """A power may not build cavalry."""

    during = (ECONOMIC,)
    power: Power

    def __str__(self) -> str:
        return self.say("{power} may not build cavalry.")


@attrs.frozen
class CheapCavalry(Lasting):
    """Cavalry is cheaper for everybody."""

    during = (ECONOMIC,)
    discount: int

    def __str__(self) -> str:
        return self.say("Cavalry costs ${discount} less.")


@attrs.frozen
class PaymentDue(Lasting):
    """A debt, taken on `IncomeCollected` or else at the end of the economic phase."""

    during = (ECONOMIC,)
    power: Power
    amount: int

    def __str__(self) -> str:
        return self.say("{power} owes ${amount}, to be paid in the next economic phase.")

    @on(IncomeCollected)
    def _pay_from_income(self, ctx: Context[World], _: IncomeCollected) -> None:
        ctx.end(self)
        self.expire(ctx)

    def expire(self, ctx: Context[World]) -> None:
        charge(ctx, self.power, self.amount)


@attrs.frozen
class BanditsAbroad(Lasting):
    """Each dollar of a `MoneyGiven` is lost on a roll of 1."""

    def __str__(self) -> str:
        return (
            "Roll 1d6 for each dollar that one major power gives another. Bandits take it on a 1."
        )

    @on(MoneyGiven)
    def _rob(self, ctx: Context[World], gift: MoneyGiven) -> None:
        lost = sum(ctx.roll("1d6", "A dollar is lost on 1") == 1 for _ in range(gift.amount))
        ctx.emit(RobTransfer(gift.giver, gift.receiver, gift.amount - lost, lost))
