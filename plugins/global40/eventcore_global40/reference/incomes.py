"""The one effect that only the stand-in emits."""

from collections.abc import Iterable

import attrs

from eventcore import Effect
from eventcore_global40.effects import MONEY
from eventcore_global40.vocabulary import Power

_PLAYERS = {power.value: power.player for power in Power}


@attrs.frozen
class Income:
    """What one treasury collects. Events account for `from_events` of the `amount`."""

    power: str
    amount: int
    from_events: int = 0

    def __str__(self) -> str:
        change = f" ({self.from_events:+})" if self.from_events else ""
        return f"{self.power} {self.amount}{change}"


@attrs.frozen
class IncomesCollected(Effect):
    """Each of these treasuries spends all that it has, and then collects."""

    incomes: tuple[Income, ...]

    def __str__(self) -> str:
        return f"Income: {', '.join(map(str, self.incomes))}."

    def gains(self) -> Iterable[tuple[str, str, int]]:
        return [
            (_PLAYERS[it.power], MONEY, it.from_events)
            for it in self.incomes
            if it.from_events and it.power in _PLAYERS
        ]
