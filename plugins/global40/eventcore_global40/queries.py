"""The numbers and permissions that a host needs, with the events in force counted in."""

from collections.abc import Collection, Sequence

from eventcore import InputError, Situation, find_name
from eventcore_global40.geography import AFRICA, BURMA_ROAD, CHINA, EUROPE, ROME, RUSSIA, within
from eventcore_global40.modifiers import (
    BurmaRoadClosed,
    ExtraIncome,
    InfantryPrice,
    NoCombat,
    NoLandCombatInChina,
    RailwaysCut,
    SuppliesCut,
    TerritoryValue,
)
from eventcore_global40.vocabulary import LAND_UNITS, PRICES, Facility, Power, Side, Unit
from eventcore_global40.world import World

BURMA_ROAD_BONUS = 6
# Every income tests for these, and looking a member up in its enum is slow.
_CHINA, _ITALY = Power.CHINA, Power.ITALY


def territory_value(now: Situation[World], territory: str) -> int:
    """Return what a territory is worth to the power that holds it."""
    _check_places(now, [territory])
    return _worth(now, [territory])


def territory_income(now: Situation[World], power: Power) -> int:
    """Return the sum of the values of a power's territories: its place on the income chart."""
    return _worth(now, now.world.territories_of(_power(power)))


def income(now: Situation[World], power: Power) -> int:
    """Return what a treasury collects at the end of its turn. Ask before the next phase starts.

    That is `territory_income`, the Burma Road, and what events add or deny. National
    objectives, convoy raids and a lost capital are the host's to count.
    """
    power = _power(power)
    held = now.world.territories_of(power)
    printed = sum(map(now.world.printed_value, sorted(held)))
    return printed + burma_road_bonus(now.world, power) + income_from_events(now, power, held)


def burma_road_open(now: Situation[World]) -> bool:
    """Return True if the Allies hold the whole road, and no event has closed it."""
    return not now.in_force(BurmaRoadClosed) and _allies_hold_burma_road(now.world)


def unit_price(
    now: Situation[World],
    power: Power,
    unit: Unit | Facility,
    *,
    base: int | None = None,
) -> int:
    """Return what `power` pays for a piece. `base` is its usual price, if not the printed one."""
    player, piece = _power(power).player, find_name(unit, PRICES, "unit")
    price = PRICES[piece] if base is None else base
    offers = now.in_force(InfantryPrice) if piece == Unit.INFANTRY else []
    return min([price, *(offer.price for offer in offers if offer.power is player)])


def may_buy(now: Situation[World], power: Power, unit: Unit | Facility) -> bool:
    """Return True if `power` may buy a piece. China buys infantry, and artillery by its road."""
    power, piece = _power(power), find_name(unit, PRICES, "unit")
    if power is not Power.CHINA or piece == Unit.INFANTRY:
        return True
    return piece == Unit.ARTILLERY and burma_road_open(now)


def may_attack(now: Situation[World], power: Power, unit: Unit, route: Sequence[str]) -> bool:
    """Return True if the events allow a combat move along `route`, from its start to its target.

    Range and the state of war are the host's to check.
    """
    player, on_land = _power(power).player, _is_land_unit(unit)
    places = _check_places(now, route)
    if NoCombat(player) in now.in_force(NoCombat):
        return False
    if player is Power.JAPAN and on_land and now.in_force(NoLandCombatInChina):
        return not within(CHINA, places)
    return True


def may_move(now: Situation[World], power: Power, unit: Unit, route: Sequence[str]) -> bool:
    """Return True if the events allow a non-combat move along `route`, both ends included."""
    player, on_land = _power(power), _is_land_unit(unit)
    places = _check_places(now, route)
    cuts = now.in_force(RailwaysCut) if player is Power.GERMANY and on_land else []
    return all(within(RUSSIA, places).issubset(cut.open) for cut in cuts)


def _allies_hold_burma_road(world: World) -> bool:
    return all(world.side(territory) == Side.ALLIES for territory in BURMA_ROAD)


def burma_road_bonus(world: World, power: str) -> int:
    """Return what the Burma Road would pay a power if no event closed it."""
    return BURMA_ROAD_BONUS if power == _CHINA and _allies_hold_burma_road(world) else 0


def income_from_events(now: Situation[World], power: str, held: Collection[str]) -> int:
    """Return what the values in force add to the income of a power that holds `held`."""
    change = _change_of_values(now, held)
    for extra in now.in_force(ExtraIncome):
        if extra.power == power:
            change += extra.amount
    if power == _CHINA and now.in_force(BurmaRoadClosed):
        change -= burma_road_bonus(now.world, power)
    if power == _ITALY and now.in_force(SuppliesCut):
        change -= _worth(now, set(held).intersection(AFRICA)) // 2
        change -= _worth(now, _cut_off_from_rome(now.world, set(held).intersection(EUROPE))) // 2
    return change


def _worth(now: Situation[World], territories: Collection[str]) -> int:
    printed = sum(map(now.world.printed_value, sorted(territories)))
    return printed + _change_of_values(now, territories)


def _change_of_values(now: Situation[World], territories: Collection[str]) -> int:
    """Return what events add to the printed values. The latest change to a territory counts."""
    changes = {}
    for it in now.in_force(TerritoryValue):
        if it.territory in territories and (
            not it.while_held_by or now.world.controller(it.territory) == it.while_held_by
        ):
            changes[it.territory] = it.value - now.world.printed_value(it.territory)
    return sum(changes.values())


def _cut_off_from_rome(world: World, territories: set[str]) -> set[str]:
    """Return those of `territories` that no chain of Axis land joins to Rome."""
    cut_off, seen, frontier = set(territories), {ROME}, [ROME]
    while frontier and cut_off:
        here = frontier.pop(0)
        if world.side(here) == Side.AXIS:
            cut_off.discard(here)
            frontier += sorted(set(world.land_neighbours(here)) - seen)
            seen.update(frontier)
    return cut_off


def _power(name: str) -> Power:
    return name if isinstance(name, Power) else find_name(name, Power, "power")


def _is_land_unit(name: str) -> bool:
    return find_name(name, Unit, "unit") in LAND_UNITS


def _check_places(now: Situation[World], places: Sequence[str]) -> set[str]:
    """A misspelt place would slip past every ban, so it is an error."""
    if isinstance(places, str) or not places:
        raise InputError(  # no translation
            'A route is a list of places, such as ["Kiangsu", "Anhwe"].'
        )
    for place in places:
        if not now.world.on_map(place):
            raise InputError(f"There is no place {place!r:.60} on the map.")  # no translation
    return set(places)


QUERIES = (
    income,
    territory_income,
    territory_value,
    burma_road_open,
    unit_price,
    may_buy,
    may_attack,
    may_move,
)
