"""News from the board. A host sends a signal after it has made the change and paid for it."""

from collections.abc import Iterable
from typing import TypeAlias

import attrs

from eventcore import Change, InputError, Signal, Situation, find_name, say
from eventcore_eia.amounts import require_amount
from eventcore_eia.names import USA
from eventcore_eia.phases import ECONOMIC, LAND, POLITICAL
from eventcore_eia.running_wars import InvasionEnded, MinorWarEnded
from eventcore_eia.veterans import CommandChanged, GuardsDetached, GuardsLost
from eventcore_eia.vocabulary import Chit, Power
from eventcore_eia.world import World

__all__ = [
    "AllianceBroken",
    "AnySignal",
    "BattleWon",
    "ChitsChosen",
    "CommandChanged",
    "GuardsDetached",
    "GuardsLost",
    "IncomeCollected",
    "InvasionEnded",
    "MinorWarEnded",
    "MoneyGiven",
    "PeaceMade",
    "WarDeclared",
]


@attrs.frozen
class MoneyGiven(Signal):
    """One power has given another money, and the host has moved all of it."""

    giver: Power
    receiver: Power
    amount: int

    def __str__(self) -> str:
        return self.say("{giver} gives {receiver} ${amount}.")

    def changed_answers(self) -> Iterable[Change]:
        return [Change("money", self.giver), Change("money", self.receiver)]

    def check(self, now: Situation[World]) -> None:
        _require_powers(now, self.giver, self.receiver)
        require_amount(self.amount, "A gift of money")


@attrs.frozen
class IncomeCollected(Signal):
    """The powers have collected their income, so their debts are taken now."""

    during = (ECONOMIC,)

    def __str__(self) -> str:
        return "The income is in, and debts fall due."

    def changed_answers(self) -> Iterable[Change]:
        return [Change("money")]

    def check(self, now: Situation[World]) -> None:
        if now.phase != ECONOMIC:
            raise InputError("Income is collected only in an economic phase.")


@attrs.frozen
class WarDeclared(Signal):
    """A power has declared war on a power, a minor or "USA", and has paid `war_cost`."""

    during = (POLITICAL,)
    attacker: Power
    target: str

    def __str__(self) -> str:
        return self.say("{attacker} declares war on {target}.")

    def check(self, now: Situation[World]) -> None:
        if self.target in list(Power):
            _require_powers(now, self.attacker, Power(self.target))
        else:
            _require_powers(now, self.attacker)
            countries = [*now.world.powers(), USA, *now.world.all_provinces()]
            find_name(self.target, countries, "target of a war", exact=True)


@attrs.frozen
class AllianceBroken(Signal):
    """A power has broken an alliance, and has paid `alliance_break_cost`."""

    during = (POLITICAL,)
    breaker: Power
    ally: Power

    def __str__(self) -> str:
        return self.say("{breaker} breaks its alliance with {ally}.")

    def changed_answers(self) -> Iterable[Change]:
        return [Change("allies_of"), Change("zone", self.breaker)]

    def check(self, now: Situation[World]) -> None:
        _require_powers(now, self.breaker, self.ally)


@attrs.frozen
class PeaceMade(Signal):
    """The conditions of a peace are chosen. Report them before they are carried out."""

    during = (POLITICAL,)
    winner: Power
    loser: Power
    conditions: tuple[str, ...]

    def __str__(self) -> str:
        if self.conditions:
            return self.say("{loser} accepts the peace of {winner}: {conditions}.")
        return self.say("{loser} accepts the peace of {winner}.")

    def check(self, now: Situation[World]) -> None:
        _require_powers(now, self.winner, self.loser)
        require_amount(len(self.conditions), "The number of conditions", least=0)


@attrs.frozen
class ChitsChosen(Signal):
    """The chits of a field battle. A side that no major power leads is `None`."""

    during = (LAND,)
    attacker: Power | None
    attack: Chit
    defender: Power | None
    defence: Chit

    def __str__(self) -> str:
        return self.say(
            "{attacker} chooses {attack}, and {defender} chooses {defence}.",
            attacker=self.attacker or "A minor country",
            defender=self.defender or "a minor country",
        )

    def changed_answers(self) -> Iterable[Change]:
        return ()

    def check(self, now: Situation[World]) -> None:
        _require_powers(now, *filter(None, (self.attacker, self.defender)))


@attrs.frozen
class BattleWon(Signal):
    """A power has won a field battle. `militia` has its surviving militia there, by force."""

    during = (LAND,)
    winner: Power
    militia: dict[str, int] = attrs.field(factory=dict, hash=False)

    def __str__(self) -> str:
        return self.say(
            "{winner} wins a field battle with {left} militia left.",
            left=sum(self.militia.values()),
        )

    def check(self, now: Situation[World]) -> None:
        _require_powers(now, self.winner)
        for force, count in self.militia.items():
            what = self.say("force of {winner}")
            find_name(force, now.world.forces_of(self.winner), what, exact=True)
            require_amount(count, "The number of militia", least=0)


AnySignal: TypeAlias = (
    MoneyGiven
    | IncomeCollected
    | WarDeclared
    | AllianceBroken
    | PeaceMade
    | ChitsChosen
    | BattleWon
    | GuardsLost
    | GuardsDetached
    | CommandChanged
    | MinorWarEnded
    | InvasionEnded
)


def _require_powers(now: Situation[World], *powers: Power) -> None:
    for power in powers:
        find_name(power, now.world.powers(), "major power in play", exact=True)
    if len(set(powers)) < len(powers):
        raise InputError(say("{power} cannot be on both sides.", power=powers[0]))
