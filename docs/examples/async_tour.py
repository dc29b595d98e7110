"""An async board, an async decider, and a call that is cancelled."""

# --8<-- [start:start]
import asyncio

import eventcore_eia as eia
from eventcore.aio import AsyncSession


class Treasuries:
    """A partial board. The sleeps stand for your database."""

    def __init__(self):
        self.amounts = {eia.Power.FRANCE: 50, eia.Power.SPAIN: 50}

    def powers(self):
        return self.amounts.keys()

    def allies_of(self, power):
        return []

    async def money(self, power):
        await asyncio.sleep(0)
        return self.amounts[power]

    async def apply(self, effect):
        await asyncio.sleep(0)
        if isinstance(effect, eia.effects.ChangeMoney):
            self.amounts[effect.power] += effect.amount


async def ask(decision):
    await asyncio.sleep(0)
    return decision.options[0]


async def main():
    session = AsyncSession(eia.load(), seed=1, world=Treasuries(), missing="skip", decider=ask)
    await session.play_turn()
    async with session.ruling("A fine") as ruling:
        ruling.emit(eia.effects.ChangeMoney(eia.Power.SPAIN, -5))
    print(session.view("Spain").log[-1].text)
    # --8<-- [end:start]

    # --8<-- [start:run]
    cost = await session.run(eia.war_cost, eia.Power.SPAIN, eia.Power.FRANCE, 3)

    def roll_again(session):
        with session.ruling("The die fell off the table") as ruling:
            ruling.roll_on("disasters")

    await session.run(roll_again)
    # --8<-- [end:run]
    assert cost == 3

    # --8<-- [start:cancel]
    try:
        async with asyncio.timeout(5):
            await session.trigger("bandits")
    except TimeoutError:
        await (session.proceed() if session.unfinished else session.trigger("bandits"))
    # --8<-- [end:cancel]


asyncio.run(main())
