"""A game whose World, queries and values use every kind of type that the protocol carries."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from enum import StrEnum
from typing import TYPE_CHECKING, Literal, NamedTuple, NewType, Protocol

import attrs

import eventcore as ec

if TYPE_CHECKING:
    from eventcore import Situation

Stall = NewType("Stall", str)


class Ware(StrEnum):
    SILK = "silk"
    SALT = "salt"


class Spot(NamedTuple):
    row: int
    stall: Stall


@attrs.frozen
class Status:
    """It shares its name with a class of the protocol, and holds its own kind."""

    rank: int
    patron: Status | None = None


@attrs.frozen
class Deliver(ec.Effect):
    text: str
    wares: frozenset[Ware]
    prices: dict[Ware, float]
    rows: dict[int, tuple[Ware, int]]
    status: Status
    hurry: Literal["now", 2] | None = None

    def __str__(self):
        return "A caravan delivers."


@attrs.frozen
class Sold(ec.Signal):
    ware: Ware
    amount: int = 1

    def check(self, now):
        if self.ware not in now.world.wares():
            raise ec.InputError(f"Nobody has {self.ware}.")


@attrs.frozen
class Voucher(ec.Lasting):
    ware: Ware


class World(Protocol):
    def wares(self) -> Collection[Ware]:
        """Which wares are on sale?"""

    def status(self, session: int, *stalls: Stall, far: bool = False) -> Status | None:
        """Who presides in this session of the guild?"""

    def prices(self, wares: Iterable[Ware]) -> Mapping[Ware, float]:
        """What do these cost?"""

    def apply(self, change: Deliver) -> None: ...


@ec.event
class Caravan(ec.Event):
    """A caravan brings what is on sale, and a voucher."""

    def happen(self, ctx):
        wares = ctx.world.wares()
        prices = dict(ctx.world.prices(ware for ware in wares))
        status = ctx.world.status(7, Stall("a"), Stall("b")) or Status(0)
        ctx.emit(Deliver("hello", frozenset(wares), prices, {-1: (Ware.SALT, 2)}, status))
        ctx.begin(Voucher(Ware.SILK), one_use=True)


def price(now: Situation[World], ware: Ware, count: int = 1, **extras: int) -> float:
    """What a purchase costs, with one off for each voucher."""
    vouchers = now.in_force(Voucher).count(Voucher(ware))
    return now.world.prices([ware])[ware] * count - vouchers + sum(extras.values())


def spots(now: Situation[World], *stalls: Stall) -> Sequence[Spot]:
    """Where some stalls stand."""
    return [Spot(row, stall) for row, stall in enumerate(stalls)]


@ec.hookimpl
def eventcore_games():
    return ec.GameInfo("bazaar", world=World, queries=[price, spots])


@ec.hookimpl
def eventcore_events():
    return [Caravan]


@ec.hookimpl
def eventcore_phases():
    return [ec.Phase("day")]
