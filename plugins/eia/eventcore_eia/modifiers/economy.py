"""What is in force over money, manpower and prices."""

import attrs

from eventcore import Context, Lasting, on
from eventcore_eia.actions import charge
from eventcore_eia.effects import RobTransfer
from eventcore_eia.signals import IncomeCollected, MoneyGiven
from eventcore_eia.vocabulary import Power
from eventcore_eia.wording import gains_or_loses
from eventcore_eia.world import World


@attrs.frozen
class TaxChange(Lasting):
    """A power's taxes change by `percent` of their base amount."""

    power: Power
    percent: int

    def __str__(self) -> str:
        return f"{self.power} {gains_or_loses(self.percent)} {abs(self.percent)}% in taxes."


@attrs.frozen
class ManpowerChange(Lasting):
    """A power collects more or less manpower. With `None`, every country does, minors too."""

    power: Power | None
    amount: int

    def __str__(self) -> str:
        who = self.power or "Every country"
        return (
            f"{who} collects {abs(self.amount)} {'less' if self.amount < 0 else 'more'} manpower."
        )


@attrs.frozen
class TradeDoubled(Lasting):
    """All of a power's trade income is doubled."""

    power: Power

    def __str__(self) -> str:
        return f"{self.power} earns double from trade."


@attrs.frozen
class TradeHalved(Lasting):
    """All of a power's trade income is halved."""

    power: Power

    def __str__(self) -> str:
        return f"{self.power} earns half from trade."


@attrs.frozen
class ColonialTradeChange(Lasting):
    """British colonial trade changes by `amount`."""

    amount: int

    def __str__(self) -> str:
        return f"British colonial trade {gains_or_loses(self.amount)} ${abs(self.amount)}."


@attrs.frozen
class AmericanTradeClosed(Lasting):
    """Whoever is at war with France when income is collected has no American trade."""

    def __str__(self) -> str:
        return "The enemies of France have no American trade."


@attrs.frozen
class TradeGuaranteed(Lasting):
    """Great Britain may not deny a power trade while the two are at peace."""

    power: Power

    def __str__(self) -> str:
        return f"Great Britain may not deny {self.power} any trade."


@attrs.frozen
class UpkeepDoubled(Lasting):
    """All of a power's upkeep costs double."""

    power: Power

    def __str__(self) -> str:
        return f"{self.power} pays double upkeep."


@attrs.frozen
class NoCavalry(Lasting):
    """A power may not build cavalry."""

    power: Power

    def __str__(self) -> str:
        return f"{self.power} may not build cavalry."


@attrs.frozen
class CheapCavalry(Lasting):
    """Cavalry is cheaper for everybody."""

    discount: int

    def __str__(self) -> str:
        return f"Cavalry costs ${self.discount} less."


@attrs.frozen
class PaymentDue(Lasting):
    """A debt, taken on `IncomeCollected` or else at the end of the economic phase."""

    power: Power
    amount: int

    def __str__(self) -> str:
        return f"{self.power} owes ${self.amount}."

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
        return "Bandits take 1 in 6 of the dollars that one power gives another."

    @on(MoneyGiven)
    def _rob(self, ctx: Context[World], gift: MoneyGiven) -> None:
        lost = sum(ctx.roll("1d6", "A dollar is lost on 1") == 1 for _ in range(gift.amount))
        ctx.emit(RobTransfer(gift.giver, gift.receiver, gift.amount - lost, lost))
