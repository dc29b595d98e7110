"""A host of `harbour` whose board, dice and players are all awaited."""

import asyncio

import eventcore as ec
from eventcore.aio import AsyncSession
from harbour import PLAYERS, ShipArrived


class Books:
    """A blocking board. A trader who gains exactly 5 coins sends a ship, from `apply`."""

    def __init__(self):
        self.purses, self.effects, self.session = dict.fromkeys(PLAYERS, 10), [], None

    def traders(self):
        return list(self.purses)

    def coins(self, player):
        return self.purses[player]

    def apply(self, effect):
        if effect.amount == 5:
            self.session.notify(ShipArrived(effect.player))
        self.book(effect)

    def book(self, effect):
        self.purses[effect.player] += effect.amount
        self.effects.append(effect)


class AsyncBooks(Books):
    """The same board behind a database. `trouble` maps the number of an await to what it does."""

    def __init__(self):
        super().__init__()
        self.awaits, self.trouble = [], {}

    async def wait(self, why):
        self.awaits.append(why)
        self.trouble.get(len(self.awaits) - 1, int)()
        await asyncio.sleep(0)

    async def traders(self):
        await self.wait("traders")
        for trader in self.purses:
            yield trader

    async def coins(self, player):
        await self.wait("coins")
        return self.purses[player]

    async def apply(self, effect):
        await self.wait("begin")
        if effect.amount == 5:
            await self.session.notify(ShipArrived(effect.player))
        await self.wait("commit")
        self.book(effect)
        await self.wait("committed")

    async def decide(self, decision):
        await self.wait("decide")
        return last_option(decision)


def last_option(decision):
    return "yes" if "yes" in decision.options else decision.options[-1]


def blocking_host(game, **more):
    board = Books()
    board.session = ec.Session(game, world=board, **{"seed": 1, "decider": last_option, **more})
    return board, board.session


def async_host(game, board=None, **more):
    board = board or AsyncBooks()
    board.session = AsyncSession(game, world=board, **{"seed": 1, "decider": board.decide, **more})
    return board, board.session
