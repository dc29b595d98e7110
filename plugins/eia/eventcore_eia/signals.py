"""News from the board. Report each thing after the host has done it and paid its usual price."""

from itertools import chain
from typing import TypeAlias

import attrs

from eventcore import InputError, Signal, Situation, find_name, listed
from eventcore_eia.names import USA
from eventcore_eia.phases import ECONOMIC
from eventcore_eia.vocabulary import Chit, Power
from eventcore_eia.wording import counted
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

# The modifiers listen for these signals, so a check that needs one imports it when it runs.

_MOST = 1000
"""The limit of any amount in a signal. A die may be rolled for each unit of it."""


@attrs.frozen
class MoneyGiven(Signal):
    """One power has given another money, and the host has moved all of it."""

    giver: Power
    receiver: Power
    amount: int

    def __str__(self) -> str:
        return f"{self.giver} gives {self.receiver} ${self.amount}."

    def check(self, now: Situation[World]) -> None:
        _require_powers(now, self.giver, self.receiver)
        _require_amount(self.amount, "A gift of money")


@attrs.frozen
class IncomeCollected(Signal):
    """The powers have their income, so what they owe is taken now, not at the phase's end."""

    def __str__(self) -> str:
        return "The income is in, and debts fall due."

    def check(self, now: Situation[World]) -> None:
        if now.phase != ECONOMIC:
            raise InputError("Income is collected only in an economic phase.")


@attrs.frozen
class WarDeclared(Signal):
    """A power has declared war on a power, a minor or "USA", and has paid `war_cost`."""

    attacker: Power
    target: str

    def __str__(self) -> str:
        return f"{self.attacker} declares war on {self.target}."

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

    breaker: Power
    ally: Power

    def __str__(self) -> str:
        return f"{self.breaker} breaks its alliance with {self.ally}."

    def check(self, now: Situation[World]) -> None:
        _require_powers(now, self.breaker, self.ally)


@attrs.frozen
class PeaceMade(Signal):
    """The conditions of a peace are chosen. Report them before they are carried out."""

    winner: Power
    loser: Power
    conditions: tuple[str, ...]

    def __str__(self) -> str:
        terms = f": {listed(self.conditions)}" if self.conditions else ""
        return f"{self.loser} accepts the peace of {self.winner}{terms}."

    def check(self, now: Situation[World]) -> None:
        _require_powers(now, self.winner, self.loser)
        _require_amount(len(self.conditions), "The number of conditions", least=0)


@attrs.frozen
class ChitsChosen(Signal):
    """The chits of a field battle. A side that no major power leads is `None`."""

    attacker: Power | None
    attack: Chit
    defender: Power | None
    defence: Chit

    def __str__(self) -> str:
        return (
            f"{self.attacker or 'A minor country'} chooses {self.attack}, "
            f"and {self.defender or 'a minor country'} chooses {self.defence}."
        )

    def check(self, now: Situation[World]) -> None:
        _require_powers(now, *filter(None, (self.attacker, self.defender)))


@attrs.frozen
class BattleWon(Signal):
    """A power has won a field battle. `militia` has its surviving militia there, by force."""

    winner: Power
    militia: dict[str, int] = attrs.field(factory=dict, hash=False)

    def __str__(self) -> str:
        return f"{self.winner} wins a field battle with {sum(self.militia.values())} militia left."

    def check(self, now: Situation[World]) -> None:
        _require_powers(now, self.winner)
        for force, count in self.militia.items():
            find_name(
                force, now.world.forces_of(self.winner), f"force of {self.winner}", exact=True
            )
            _require_amount(count, "The number of militia", least=0)


@attrs.frozen
class GuardsLost(Signal):
    """Veteran guards of a corps have been eliminated."""

    corps: str
    count: int

    def __str__(self) -> str:
        return f"{self.corps} has lost {counted(self.count, 'guard factor')}."

    def check(self, now: Situation[World]) -> None:
        _require_force(now, self.corps)
        _require_amount(self.count, "The number of guards")


@attrs.frozen
class GuardsDetached(Signal):
    """Veteran guards have moved from their corps to the corps or garrison `to`."""

    corps: str
    count: int
    to: str

    def __str__(self) -> str:
        return f"{self.corps} has detached {counted(self.count, 'guard factor')} to {self.to}."

    def check(self, now: Situation[World]) -> None:
        _require_force(now, self.corps)
        _require_force(now, self.to)
        _require_amount(self.count, "The number of guards")
        if self.to == self.corps:
            raise InputError(f"{self.corps} cannot detach guards to itself.")


@attrs.frozen
class CommandChanged(Signal):
    """A corps has another leader, or none."""

    corps: str
    leader: str | None

    def __str__(self) -> str:
        return f"{self.corps} is now led by {self.leader or 'nobody'}."

    def check(self, now: Situation[World]) -> None:
        _require_force(now, self.corps)
        if self.leader is not None:
            staffs = now.world.minor_leaders(), *map(now.world.leaders_of, now.world.powers())
            find_name(self.leader, sorted(chain(*staffs)), "leader in service", exact=True)


@attrs.frozen
class MinorWarEnded(Signal):
    """A running minor war is over by its own rules."""

    war: str

    def __str__(self) -> str:
        return f'The minor war "{self.war}" is decided.'

    def check(self, now: Situation[World]) -> None:
        from eventcore_eia.modifiers import MinorWarRaging

        find_name(
            self.war,
            [it.war for it in now.in_force(MinorWarRaging)],
            "running minor war",
            exact=True,
        )


@attrs.frozen
class InvasionEnded(Signal):
    """The American invasion of a minor is over. Report it before the minor changes hands."""

    minor: str
    capital_fell: bool

    def __str__(self) -> str:
        outcome = "capture" if self.capital_fell else "fail to capture"
        return f"The Americans {outcome} the capital of {self.minor}."

    def check(self, now: Situation[World]) -> None:
        from eventcore_eia.modifiers import AmericansAshore

        find_name(
            self.minor,
            [it.minor for it in now.in_force(AmericansAshore)],
            "invaded minor",
            exact=True,
        )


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
        raise InputError(f"{powers[0]} cannot be on both sides.")


def _require_force(now: Situation[World], force: str) -> None:
    from eventcore_eia.modifiers import VeteranGuards

    # A corps that fell with its guards is no longer on the map.
    known = {it.corps for it in now.in_force(VeteranGuards)}
    if force not in known:
        known.update(*map(now.world.forces_of, now.world.powers()))
        find_name(force, sorted(known), "corps or garrison", exact=True)


def _require_amount(amount: int, what: str, least: int = 1) -> None:
    if not least <= amount <= _MOST:
        raise InputError(f"{what} must be from {least} to {_MOST}.")
