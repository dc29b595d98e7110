"""Changes that a host would make by itself. Only the reference world receives them."""

from collections.abc import Iterable
from typing import TypeAlias

import attrs

from eventcore import Effect, joined, say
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
        line = "{power} {amount} ({change:+})" if self.from_events else "{power} {amount}"
        return say(line, power=self.power, amount=self.amount, change=self.from_events)


@attrs.frozen
class IncomesCollected(Effect):
    """Each of these treasuries spends all that it has, and then collects."""

    incomes: tuple[Income, ...]

    def __str__(self) -> str:
        return say("Income: {incomes}.", incomes=joined(self.incomes))

    def gains(self) -> Iterable[tuple[str, str, int]]:
        return [
            (_PLAYERS[it.power], MONEY, it.from_events)
            for it in self.incomes
            if it.from_events and it.power in _PLAYERS
        ]


@attrs.frozen
class Conquer(Effect):
    """Give a territory to the power that a person reports has taken it. This ends the timeline."""

    power: Power
    territory: str

    def __str__(self) -> str:
        return self.say("{territory} passes to {power}, and its defenders are removed.")


@attrs.frozen
class FollowTimeline(Effect):
    """A power declares the wars and takes the territories of one line of the timeline."""

    year: int
    power: Power
    enemies: tuple[Power, ...] = ()
    territories: tuple[str, ...] = ()

    def __str__(self) -> str:
        if not self.enemies:
            return self.say("Stand-in timeline, {year}: {power} takes {territories}.")
        if not self.territories:
            return self.say("Stand-in timeline, {year}: {power} declares war on {enemies}.")
        return self.say(
            "Stand-in timeline, {year}: {power} declares war on {enemies}, and takes {territories}."
        )


AnyHostEffect: TypeAlias = IncomesCollected | Conquer | FollowTimeline
