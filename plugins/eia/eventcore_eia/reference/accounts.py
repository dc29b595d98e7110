"""A quarter's income on the reference world, worked out with the helpers that any host uses.

Simulations spend much of their time here. So each power starts from its usual income, and a
helper is called only for an item of the accounts that something in force touches.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from eventcore import Context, Lasting, Situation, say
from eventcore_eia import modifiers
from eventcore_eia.queries.economy import manpower_income, tax_income, trade_income, upkeep
from eventcore_eia.reference.host_effects import RESERVE, CollectIncome
from eventcore_eia.reference.position import Position
from eventcore_eia.vocabulary import Power

_WITH_MINOR = "With {minor}, {power} collects ${money} and {men} manpower more."
_WITHOUT_MINOR = "Without {minor}, {power} collects ${money} and {men} manpower less."
_AT_THE_START = {
    "a bad harvest": "A bad harvest",
    "a good harvest": "A good harvest",
    "a shortage": "A shortage",
    "a swing in the colonies": "A swing in the colonies",
    "a trade surplus": "A trade surplus",
    "corrupt generals": "Corrupt generals",
    "emancipation": "Emancipation",
    "famine": "Famine",
    "pirates": "Pirates",
    "plague": "Plague",
    "the American blockade": "The American blockade",
}
"""Each cause as it starts a line. A catalogue has no entry for a text that code has capitalized."""


class _Item(NamedTuple):
    """A line of the accounts. `amounts` gives the usual one and the actual one."""

    amounts: Callable[[Situation[Position], Power], tuple[int, int]]
    wording: str


def collect_income(ctx: Context[Position]) -> None:
    """Settle every power's accounts, with a line in the log for each item that events changed."""
    world = ctx.world
    money = {
        power: min(it.money, RESERVE) + it.trade + it.colonial_trade + it.american_trade - it.upkeep
        for power, it in world.nations.items()
    }
    manpower = dict.fromkeys(money, 0)
    for province in world.provinces.values():
        if power := province.controller:
            money[power] += province.money
            manpower[power] += province.manpower

    touched: dict[tuple[Power, _Item], set[str]] = {}
    for power, item, cause in _causes(ctx):
        if power and power in money:
            touched.setdefault((power, item), set()).add(cause)
    extra_money: dict[Power, int] = {}
    extra_manpower: dict[Power, int] = {}
    for name, before in sorted(world.controllers_before_events.items()):
        minor = world.provinces[name]
        for power, sign in (minor.controller, 1), (before, -1):
            if power:
                extra_money[power] = extra_money.get(power, 0) + sign * minor.money
                extra_manpower[power] = extra_manpower.get(power, 0) + sign * minor.manpower
                line = _WITH_MINOR if sign > 0 else _WITHOUT_MINOR
                ctx.note(say(line, minor=name, power=power, money=minor.money, men=minor.manpower))
    for (power, item), causes in touched.items():
        usual, actual = item.amounts(ctx, power)
        if change := usual - actual if item is _UPKEEP else actual - usual:
            total, extra = (manpower, extra_manpower) if item is _MANPOWER else (money, extra_money)
            total[power] += change
            extra[power] = extra.get(power, 0) + change
            first, *others = sorted(causes, reverse=True)
            why = [_AT_THE_START[first], *others] if others else _AT_THE_START[first]
            ctx.note(say(item.wording, why=why, power=power, actual=actual, usual=usual))
    treasuries = {power: max(amount, 0) for power, amount in money.items()}
    ctx.emit(CollectIncome(treasuries, manpower, extra_money, extra_manpower))


def _causes(now: Situation[Position]) -> Iterator[tuple[Power | None, _Item, str]]:
    """Yield each power and item that a value in force changes, with the log's word for it."""
    world = now.world
    for value in now.in_force(Lasting):
        match value:
            case modifiers.Starving():
                yield world.controller(value.province), _TAXES, "famine"
            case modifiers.TradeDoubled():
                yield value.power, _TRADE, "a trade surplus"
            case modifiers.Plagued():
                yield world.controller(value.province), _MANPOWER, "plague"
            case modifiers.TaxChange():
                harvest = "a good harvest" if value.percent > 0 else "a bad harvest"
                yield value.power, _TAXES, harvest
            case modifiers.ManpowerChange():
                for power in [value.power] if value.power else sorted(world.nations):
                    yield power, _MANPOWER, "emancipation" if value.amount > 0 else "a shortage"
            case modifiers.TradeHalved():
                yield value.power, _TRADE, "pirates"
            case modifiers.ColonialTradeChange():
                yield Power.GREAT_BRITAIN, _TRADE, "a swing in the colonies"
            case modifiers.AmericanTradeClosed():
                for power in sorted(world.enemies_of(Power.FRANCE)):
                    yield power, _TRADE, "the American blockade"
            case modifiers.UpkeepDoubled():
                yield value.power, _UPKEEP, "corrupt generals"


def _taxes(now: Situation[Position], power: Power) -> tuple[int, int]:
    usual = {name: it.money for name, it in now.world.provinces.items() if it.controller == power}
    return sum(usual.values()), tax_income(now, power, usual)


def _manpower(now: Situation[Position], power: Power) -> tuple[int, int]:
    provinces = now.world.provinces
    usual = {name: it.manpower for name, it in provinces.items() if it.controller == power}
    return sum(usual.values()), manpower_income(now, power, usual)


def _trade(now: Situation[Position], power: Power) -> tuple[int, int]:
    nation = now.world.nations[power]
    trade, colonial, american = nation.trade, nation.colonial_trade, nation.american_trade
    actual = trade_income(now, power, trade, colonial=colonial, american=american)
    return trade + colonial + american, actual


def _upkeep(now: Situation[Position], power: Power) -> tuple[int, int]:
    usual = now.world.nations[power].upkeep
    return usual, upkeep(now, power, usual)


_TAXES = _Item(_taxes, "{why}: {power} collects ${actual} in taxes instead of ${usual}.")
_TRADE = _Item(_trade, "{why}: {power} collects ${actual} from trade instead of ${usual}.")
_MANPOWER = _Item(_manpower, "{why}: {power} collects {actual} manpower instead of {usual}.")
_UPKEEP = _Item(_upkeep, "{why}: {power} pays ${actual} in upkeep instead of ${usual}.")
