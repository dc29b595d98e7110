"""How each effect changes a position."""

from __future__ import annotations

from itertools import product
from typing import TYPE_CHECKING, assert_never

import attrs

from eventcore_eu_period6 import effects
from eventcore_eu_period6.names import AUSTRIA
from eventcore_eu_period6.pieces import Front, Revolt, Unit
from eventcore_eu_period6.reference import stand_in_effects
from eventcore_eu_period6.reference.stand_in_effects import StandInEffect
from eventcore_eu_period6.vocabulary import LOWEST_STABILITY, REBELS, Power, Rebels, Status

if TYPE_CHECKING:
    from eventcore_eu_period6.reference.position import Position


def apply(board: Position, effect: effects.AnyEffect | StandInEffect) -> None:
    """Carry out one effect."""
    if isinstance(effect, StandInEffect):
        _apply_for_stand_in(board, effect)
    else:
        _apply_for_event(board, effect)


def _apply_for_stand_in(board: Position, effect: StandInEffect) -> None:
    match effect:
        case stand_in_effects.Occupy(province, country):
            occupier = None if board.owner(province) == country else str(country)
            board.change_place(province, occupier=occupier)
        case stand_in_effects.EndTurn():
            _end_turn(board)
        case stand_in_effects.CrushRevolt(province, rebels):
            _crush(board, province, rebels)
        case stand_in_effects.MoveUnit(province, country, army):
            _move_unit(board, province, str(country), army)
        case stand_in_effects.EndReign(power):
            board.change_country(power, monarch=None, successor_from=None)
        case stand_in_effects.AllowTechnology(technology):
            board.technologies += (technology,)
        case stand_in_effects.LeaderArrives(name, country):
            board.leaders[name] = country
        case _:
            assert_never(effect)


def _apply_for_event(board: Position, effect: effects.AnyEffect) -> None:
    countries = board.countries
    # Cases are tried in order, so the most frequent ones come first.
    match effect:
        case effects.SetNatives(province, active):
            board.change_place(province, natives_active=active)
        case effects.Annex(place, country):
            _change_owner(board, place, str(country))
        case effects.DeclareWar(attacker, target, _, call_allies):
            board.truces = tuple(it for it in board.truces if {*it} != {attacker, target})
            if target not in board.enemies_of(attacker):
                board.wars += (Front(str(attacker), str(target), call_allies=call_allies),)
        case effects.ChangeVP(power, amount):
            board.change_country(power, vp=countries[power].vp + amount)
        case effects.GiveControl(minor, power):
            board.change_country(minor, controller=power)
        case effects.PlaceRevolt(province, size, rebels, controller, takes_fortress):
            board.revolt_counters += (Revolt(province, rebels, size, controller),)
            if takes_fortress:
                board.change_place(province, occupier=rebels.value)
        case effects.MakePeace(winners, losers):
            _make_peace(board, winners, losers)
        case effects.SetStatus(minor, status, controller):
            board.change_country(minor, status=status, controller=controller)
        case effects.LoseStability(power, levels):
            stability = max(LOWEST_STABILITY, countries[power].stability - levels)
            board.change_country(power, stability=stability)
        case effects.MakeTruce(country, other):
            board.wars = tuple(war for war in board.wars if not war.joins(country, other))
            board.truces += ((country, other),)
        case effects.LeaveCoalition(minor):
            board.change_country(minor, non_aligned=True)
        case effects.EndHabsburgBond():
            board.habsburgs = False
            board.change_country(AUSTRIA, status=Status.NEUTRAL, controller=None)
        case effects.MakeDynasticAlliance(power, other):
            for one, two in ((power, other), (other, power)):
                allies = {*countries[one].dynastic_allies, two}
                board.change_country(one, dynastic_allies=tuple(it for it in Power if it in allies))
        case effects.GrantPrivilege(privilege, country):
            board.privileges[privilege] = str(country)
        case effects.FreeProvince(province):
            _change_owner(board, province, None)
        case effects.ReturnProvince(province):
            board.change_place(province, occupier=None)
        case effects.MakeNational(provinces, country):
            for province in provinces:
                board.change_place(province, national_of=str(country))
        case effects.RemoveCountry(minor):
            board.change_country(minor, removed=True, status=Status.NEUTRAL, controller=None)
            _disband(board, minor)
        case effects.RestoreCountry(minor):
            board.change_country(minor, removed=False)
        case effects.Enthrone(country, monarch):
            board.change_country(country, monarch=monarch)
        case effects.MakeKingdom(minor):
            board.change_country(minor, kingdom=True)
        case effects.MakeEmperor(country):
            board.imperial_crown = country
        case effects.DynasticCrisis(power):
            crises = countries[power].dynastic_crises + 1
            board.change_country(power, monarch=None, dynastic_crises=crises)
        case effects.RollSuccessorFrom(power, values):
            board.change_country(power, successor_from=values)
        case effects.Convert(power, religion):
            board.change_country(power, religion=religion)
        case effects.CancelEvent(event):
            facts = board.earlier_event(event)
            board.events[event] = attrs.evolve(facts, running=False, cancelled=True)
        case effects.PlaceRebels(province, counter, rebels, _, leader):
            board.units += (Unit(province, rebels.value, counter, leader),)
        case effects.RemoveLandUnits(country):
            _disband(board, country)
        case effects.LeaderDefects(name, country):
            board.leaders[name] = country
        case effects.SetBasicForce(minor, armies, generals, fortress_levels):
            board.change_country(minor, basic_force=(armies, generals, fortress_levels))
        case effects.GainTechnology(country, technology):
            known = (*countries[country].technologies, technology)
            board.change_country(country, technologies=known)
            board.latin_boxes_below_gd = min(board.latin_boxes_below_gd, 1)
        case effects.AdvanceLatinMinors():
            board.latin_boxes_below_gd -= 1
        case _:
            assert_never(effect)


def _make_peace(board: Position, winners: tuple[str, ...], losers: tuple[str, ...]) -> None:
    pairs = {*product(winners, losers), *product(losers, winners)}
    board.wars = tuple(war for war in board.wars if (war.attacker, war.target) not in pairs)
    board.truces = tuple(it for it in board.truces if it not in pairs)
    for name, place in [it for it in board.places.items() if it[1].occupier]:
        # The province may have changed owners while it was occupied.
        owners = (place.owner, *place.former_owners)
        signed = any((it, place.occupier) in pairs for it in owners)
        if signed and place.occupier not in board.enemies_of(place.owner or ""):
            board.change_place(name, occupier=None)
    for name in (*winners, *losers):
        country = board.countries.get(name)
        if country and country.non_aligned and not board.enemies_of(name):
            board.change_country(name, non_aligned=False)


def _change_owner(board: Position, name: str, owner: str | None) -> None:
    place = board.places[name]
    former = tuple(it for it in dict.fromkeys((*place.former_owners, place.owner)) if it)
    occupier = place.occupier
    if occupier and occupier not in REBELS:
        stays = owner not in (None, occupier) and {owner, place.owner} & {
            *board.enemies_of(occupier)
        }
        occupier = occupier if stays else None
    board.change_place(name, owner=owner, occupier=occupier, former_owners=former)


def _move_unit(board: Position, province: str, country: str, army: bool) -> None:
    units = [*board.units]
    unit = Unit(province, country, "A+" if army else "LDet")
    for old in units:
        if old.side == country and old.counter.startswith("A") == army:
            units.remove(old)
            unit = attrs.evolve(old, province=province, besieged=False)
            break
    board.units = (*units, unit)


def _disband(board: Position, country: str) -> None:
    board.units = tuple(unit for unit in board.units if unit.side != country)
    board.leaders = {name: side for name, side in board.leaders.items() if side != country}


def _crush(board: Position, province: str, rebels: Rebels) -> None:
    gone = (province, rebels)
    board.revolt_counters = tuple(
        it for it in board.revolt_counters if (it.province, it.rebels) != gone
    )
    board.units = tuple(it for it in board.units if (it.province, it.side) != gone)
    if board.holder(province) == rebels:
        board.change_place(province, occupier=None)


def _end_turn(board: Position) -> None:
    board.wars = tuple(
        Front(it.attacker, it.target, it.age + 1, it.call_allies) for it in board.wars
    )
    paused = {country for truce in board.truces for country in truce}
    for name, country in [*board.countries.items()]:
        played = country.controller and country.status is Status.NEUTRAL
        if played and not board.enemies_of(name) and name not in paused:
            board.change_country(name, controller=None)
