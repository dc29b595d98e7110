"""A quarter's income on the reference world, worked out with the helpers that any host uses.

Simulations spend much of their time here. So each power starts from its usual income, and a
helper is called only for an item of the accounts that something in force touches.
"""

from collections.abc import Callable, Iterable

from eventcore import Lasting, Situation
from eventcore_eia import modifiers
from eventcore_eia.queries.economy import manpower_income, tax_income, trade_income, upkeep
from eventcore_eia.reference.chores import CollectIncome
from eventcore_eia.reference.position import Position
from eventcore_eia.vocabulary import Power

_Change = Callable[[Situation[Position], Power], int]


def quarterly_income(now: Situation[Position]) -> CollectIncome:
    """What every power collects now."""
    world = now.world
    money = {
        power: it.trade + it.colonial_trade + it.american_trade - it.upkeep
        for power, it in world.powers.items()
    }
    manpower = dict.fromkeys(money, 0)
    for province in world.provinces.values():
        if power := province.controller:
            money[power] += province.money
            manpower[power] += province.manpower
    extra_money: dict[Power, int] = {}
    extra_manpower: dict[Power, int] = {}
    touched = {
        (item, power): None
        for value in now.in_force(Lasting)
        if (item := _ITEMS.get(type(value)))
        for power in _powers_under(value, world)
    }
    for item, power in touched:
        total, extra = (manpower, extra_manpower) if item is _manpower else (money, extra_money)
        if change := item(now, power):
            total[power] += change
            extra[power] = extra.get(power, 0) + change
    return CollectIncome(money, manpower, extra_money, extra_manpower)


def _powers_under(value: Lasting, world: Position) -> Iterable[Power]:
    if province := world.provinces.get(getattr(value, "province", "")):
        return [province.controller] if province.controller else []
    power = getattr(value, "power", None)
    return [power] if power in world.powers else world.powers


def _taxes(now: Situation[Position], power: Power) -> int:
    usual = {name: it.money for name, it in now.world.provinces.items() if it.controller == power}
    return tax_income(now, power, usual) - sum(usual.values())


def _manpower(now: Situation[Position], power: Power) -> int:
    provinces = now.world.provinces
    usual = {name: it.manpower for name, it in provinces.items() if it.controller == power}
    return manpower_income(now, power, usual) - sum(usual.values())


def _trade(now: Situation[Position], power: Power) -> int:
    nation = now.world.powers[power]
    trade, colonial, american = nation.trade, nation.colonial_trade, nation.american_trade
    income = trade_income(now, power, trade, colonial=colonial, american=american)
    return income - trade - colonial - american


def _upkeep(now: Situation[Position], power: Power) -> int:
    usual = now.world.powers[power].upkeep
    return usual - upkeep(now, power, usual)


_ITEMS: dict[type[Lasting], _Change] = {
    modifiers.TaxChange: _taxes,
    modifiers.Starving: _taxes,
    modifiers.ManpowerChange: _manpower,
    modifiers.Plagued: _manpower,
    modifiers.TradeDoubled: _trade,
    modifiers.TradeHalved: _trade,
    modifiers.ColonialTradeChange: _trade,
    modifiers.AmericanTradeClosed: _trade,
    modifiers.UpkeepDoubled: _upkeep,
}
