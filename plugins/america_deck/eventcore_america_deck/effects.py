"""Every change that the deck makes to the board. The board is legal again after each one."""

from collections.abc import Iterable
from typing import TypeAlias

import attrs

from eventcore import Change, Effect
from eventcore_america_deck.vocabulary import Office, Sea

__all__ = [
    "AnyEffect",
    "BuyAlliance",
    "ChangeStrength",
    "ChangeUnrest",
    "CloseOrder",
    "Correspondence",
    "Disgrace",
    "DismissCommander",
    "Dominate",
    "ExhaustPieces",
    "GainTrophies",
    "LeaveEmpire",
    "LoseColony",
    "OpenOrder",
    "ReportStorm",
    "ReturnCollector",
    "SetStrength",
]

TROPHIES, _VICTORY_POINTS, _MONEY = MEASURES = ("trophies", "victory points", "money")


@attrs.frozen
class ReportStorm(Effect):
    """This turn's storm is in `seas`; a calm has none. What it does to ships is up to the host."""

    seas: tuple[Sea, ...]

    def __str__(self) -> str:
        if not self.seas:
            return "The seas are calm."
        return self.say_n(
            "A storm strikes the {seas} sea.", "A storm strikes the {seas} seas.", len(self.seas)
        )

    def changed_answers(self) -> Iterable[Change]:
        return ()


@attrs.frozen
class ChangeStrength(Effect):
    """A region that is not colonized gains or loses strength, never to below 0."""

    region: str
    amount: int

    def __str__(self) -> str:
        if self.amount > 0:
            return self.say("{region} gains {amount} strength.")
        return self.say("{region} loses {amount} strength.", amount=-self.amount)

    def changed_answers(self) -> Iterable[Change]:
        return [Change("strength", self.region, plus=self.amount)]


@attrs.frozen
class SetStrength(Effect):
    """A region that is not colonized gets a new strength."""

    region: str
    strength: int

    def __str__(self) -> str:
        return self.say("The strength of {region} becomes {strength}.")

    def changed_answers(self) -> Iterable[Change]:
        return [Change("strength", self.region, to=self.strength)]


@attrs.frozen
class ChangeUnrest(Effect):
    """A colony gains or loses unrest cubes, never to below 0."""

    region: str
    amount: int

    def __str__(self) -> str:
        if self.amount > 0:
            return self.say("{region} gains {amount} unrest.")
        return self.say("{region} loses {amount} unrest.", amount=-self.amount)

    def changed_answers(self) -> Iterable[Change]:
        return [Change("unrest", self.region, plus=self.amount)]


@attrs.frozen
class Correspondence(Effect):
    """The host performs correspondence from a colony, as its own rules define that."""

    region: str

    def __str__(self) -> str:
        return self.say("Correspondence is performed from {region}.")

    def changed_answers(self) -> Iterable[Change]:
        return [Change("unrest")]


@attrs.frozen
class OpenOrder(Effect):
    """A closed order opens."""

    region: str
    order: str

    def __str__(self) -> str:
        return self.say("The order {order} in {region} opens.")

    def changed_answers(self) -> Iterable[Change]:
        return [Change("open_orders", self.region, plus=[self.order])]


@attrs.frozen
class CloseOrder(Effect):
    """An open order closes. Any collector has been returned already."""

    region: str
    order: str

    def __str__(self) -> str:
        return self.say("The order {order} in {region} closes.")

    def changed_answers(self) -> Iterable[Change]:
        return [Change("open_orders", self.region, minus=[self.order])]


@attrs.frozen
class ReturnCollector(Effect):
    """A collector leaves an order that is about to close, and goes back to its player."""

    region: str
    order: str
    player: str

    def __str__(self) -> str:
        return self.say("{player} takes back the collector on {order} in {region}.")

    def changed_answers(self) -> Iterable[Change]:
        return [Change("collector", self.region, self.order, to=None)]


@attrs.frozen
class Dominate(Effect):
    """A sovereign region joins the empire of `capital`, which may be a new one."""

    region: str
    capital: str

    def __str__(self) -> str:
        return self.say("{region} is now dominated by {capital}.")

    def changed_answers(self) -> Iterable[Change]:
        return [Change("overlord", self.region, to=self.capital)]


@attrs.frozen
class LeaveEmpire(Effect):
    """A dominated region becomes sovereign. An empire ends when the last one leaves."""

    region: str
    capital: str

    def __str__(self) -> str:
        return self.say("{region} is no longer dominated by {capital}.")

    def changed_answers(self) -> Iterable[Change]:
        return [Change("overlord", self.region, to=None)]


@attrs.frozen
class LoseColony(Effect):
    """A colony becomes sovereign, with that strength and no unrest. Its orders close separately."""

    region: str
    strength: int

    def __str__(self) -> str:
        return self.say(
            "{region} is no longer colonized: it is sovereign at strength {strength}. "
            "Remove any unrest from it."
        )

    def changed_answers(self) -> Iterable[Change]:
        yield Change("is_colonized", self.region, to=False)
        yield Change("strength", self.region, to=self.strength)
        yield Change("overlord", self.region, to=None)
        yield Change("unrest", self.region)


@attrs.frozen
class ExhaustPieces(Effect):
    """Ready pieces of one kind become exhausted."""

    kind: str
    count: int

    def __str__(self) -> str:
        return self.say("The army exhausts {count} × {kind}.")

    def changed_answers(self) -> Iterable[Change]:
        return [Change("ready_pieces", self.kind, minus=self.count)]


@attrs.frozen
class BuyAlliance(Effect):
    """The Colonial Secretary pays `price`, and the alliance joins the army as one ready piece."""

    alliance: str
    price: int

    def __str__(self) -> str:
        return self.say("The Colonial Secretary pays £{price}, and {alliance} joins the army.")

    def gains(self) -> Iterable[tuple[str, str, int]]:
        return [(Office.COLONIAL_SECRETARY.value, _MONEY, -self.price)]

    def changed_answers(self) -> Iterable[Change]:
        yield Change("money", minus=self.price)
        yield Change("alliances_on_offer", minus=[self.alliance])
        yield Change("piece_kinds", plus=[self.alliance])
        yield Change("ready_pieces", self.alliance, to=1)


@attrs.frozen
class GainTrophies(Effect):
    """The player who is Commander gains trophies."""

    player: str
    count: int

    def __str__(self) -> str:
        return self.say_n(
            "{player}, the Commander, gains a trophy.",
            "{player}, the Commander, gains {n} trophies.",
            self.count,
        )

    def gains(self) -> Iterable[tuple[str, str, int]]:
        return [(Office.COMMANDER.value, TROPHIES, self.count)]

    def changed_answers(self) -> Iterable[Change]:
        return ()


@attrs.frozen
class DismissCommander(Effect):
    """The player who is Commander loses the office and half of their trophies, rounded up."""

    player: str

    def __str__(self) -> str:
        return self.say(
            "{player} is dismissed as Commander and loses half their trophies, rounded up."
        )

    def changed_answers(self) -> Iterable[Change]:
        return [Change("holder", Office.COMMANDER, to=None)]


@attrs.frozen
class Disgrace(Effect):
    """The player who is Colonial Secretary loses the office and 1 victory point."""

    player: str

    def __str__(self) -> str:
        return self.say("{player} is fired as Colonial Secretary and loses 1 victory point.")

    def gains(self) -> Iterable[tuple[str, str, int]]:
        return [(Office.COLONIAL_SECRETARY.value, _VICTORY_POINTS, -1)]

    def changed_answers(self) -> Iterable[Change]:
        return [Change("holder", Office.COLONIAL_SECRETARY, to=None)]


AnyEffect: TypeAlias = (
    ReportStorm
    | ChangeStrength
    | SetStrength
    | ChangeUnrest
    | Correspondence
    | OpenOrder
    | CloseOrder
    | ReturnCollector
    | Dominate
    | LeaveEmpire
    | LoseColony
    | ExhaustPieces
    | BuyAlliance
    | GainTrophies
    | DismissCommander
    | Disgrace
)
"""All that `World.apply` receives. End a `match` on it with `assert_never`."""
