"""Positions from the game files of TripleA."""

# no translation

import os
from collections import defaultdict
from typing import TypeVar
from xml.etree.ElementTree import Element

from eventcore import Names, WorldError
from eventcore_global40.geography import loose, place_key
from eventcore_global40.pieces import Forces, Place
from eventcore_global40.reference.board import Board
from eventcore_global40.reference.checks import MAX_AMOUNT, MAX_PLACES, check
from eventcore_global40.reference.set_up import unit_owner
from eventcore_global40.reference.triplea import xml_files
from eventcore_global40.reference.triplea.attachments import Attachments, Option
from eventcore_global40.reference.triplea.players import Players
from eventcore_global40.reference.triplea.xml_files import attribute, by_name, flag, line_of, number
from eventcore_global40.vocabulary import MOST_DAMAGE, Facility, Power, Unit

B = TypeVar("B", bound=Board)

# The keys of these tables are spelt as `loose` leaves them.
_UNITS = {
    **{loose(unit): unit for unit in Unit},
    "mechinfantry": Unit.MECHANIZED_INFANTRY,
    "armour": Unit.TANK,
    "armor": Unit.TANK,
    "aagun": Unit.ANTIAIRCRAFT_GUN,
    "bomber": Unit.STRATEGIC_BOMBER,
}
_FACILITIES = {
    **{loose(facility): facility for facility in Facility},
    "factoryminor": Facility.MINOR_FACTORY,
    "factorymajor": Facility.MAJOR_FACTORY,
    "factoryupgrade": Facility.MAJOR_FACTORY,
    "factory": Facility.MAJOR_FACTORY,
    "airfield": Facility.AIR_BASE,
    "harbour": Facility.NAVAL_BASE,
    "harbor": Facility.NAVAL_BASE,
}
_PRODUCTION = ("production", "productiononly")
_IMPASSABLE = ("isimpassable", "isimpassible")
_ABILITIES = ("isfactory", "canproduceunits", "canproducexunits", "isairbase", "repairsunits")
_MOST_OF_A_MINOR_FACTORY = 6
"""A factory that builds up to this many is nearer to a minor one (3) than to a major one (10)."""


def read(kind: type[B], path: str | os.PathLike[str]) -> B:
    """Return a checked position from a game file. Raise `WorldError` with the cause and line."""
    text = xml_files.read_xml_text(path)
    try:
        game = _GameFile(xml_files.parse(text))
        places = game.map()
        players = game.players
        sides, treasuries = players.sides(), players.treasuries(places)
        wars = players.wars(sides, treasuries)
        position = kind(
            sides=sides,
            not_playing={*map(str, Power), *sides} - treasuries.keys(),
            treasuries=treasuries,
            wars=wars,
            map=places,
        )
        check(position)
    except WorldError as problem:
        stop = "" if str(problem).endswith((".", "?")) else "."
        raise WorldError(f"Cannot use {os.fspath(path)}: {problem}{stop}") from problem
    return position


class _GameFile:
    """The parts of a game file that the events need. Its triggers and objectives are ignored."""

    def __init__(self, root: Element) -> None:
        if root.tag != "game":
            raise WorldError(f"it is no TripleA game: it starts with <{root.tag:.60}>, not <game>")
        self._root = root
        self._territories = by_name(root.findall("map/territory"), "territory", MAX_PLACES)
        self._places = Names(self._territories, "place", key=place_key)
        self._attachments = Attachments(root)
        self.players = Players(root, self._attachments)

    def map(self) -> dict[str, Place]:
        """Return the territories and sea zones with their set-up."""
        neighbours = defaultdict(list)
        for border in self._root.iterfind("map/connection"):
            neighbours[self._place(border, "t1")].append(self._place(border, "t2"))
        owners = {
            self._place(it, "territory"): self.players.named_by(it, "owner")
            for it in self._root.iterfind("initialize/ownerinitialize/territoryowner")
        }
        values, impassable = self._values_and_barriers()
        for name in owners.keys() & impassable:
            # Files park a capital that nobody may take there, as China's in the Himalayas.
            if not values.get(name):
                del owners[name]
        units, facilities = self._pieces()
        return {
            name: Place(
                value=values.get(name, 0),
                owner=owners.get(name),
                neighbours=tuple(neighbours[name]),
                units=units.get(name, {}),
                facilities=facilities.get(name, {}),
                sea=flag(territory, "water"),
                impassable=name in impassable,
            )
            for name, territory in self._territories.items()
        }

    def _values_and_barriers(self) -> tuple[dict[str, int], set[str]]:
        """Return each place's value, and the impassable places. A later attachment wins."""
        values, impassable = {}, {}
        for option in self._attachments.options("territory", _PRODUCTION + _IMPASSABLE):
            place = self._places.find(option.target, line_of(option.element))
            if option.name in _PRODUCTION:
                values[place] = min(max(option.number, 0), MAX_AMOUNT)
            else:
                impassable[place] = option.is_true
        return values, {place for place, it in impassable.items() if it}

    def _facilities(self) -> dict[str, Facility]:
        """Return the facility that each type of unit is, by what its attachments let it do."""
        abilities: dict[str, dict[str, Option]] = defaultdict(dict)
        for option in self._attachments.options("unit", _ABILITIES):
            name = "canproduceunits" if option.name == "isfactory" else option.name
            abilities[option.target][name] = option
        found = {}
        for piece, can in abilities.items():
            if _unit(piece) in list(Unit):
                continue  # Some variants let infantry recruit, or a carrier serve as an air base.
            if "canproduceunits" in can and can["canproduceunits"].is_true:
                # Without a limit of its own, it builds as many as its territory is worth.
                limit = can["canproducexunits"].number if "canproducexunits" in can else -1
                is_minor = 0 <= limit <= _MOST_OF_A_MINOR_FACTORY
                is_minor |= limit < 0 and _FACILITIES.get(loose(piece)) is Facility.MINOR_FACTORY
                found[piece] = Facility.MINOR_FACTORY if is_minor else Facility.MAJOR_FACTORY
            elif "isairbase" in can and can["isairbase"].is_true:
                found[piece] = Facility.AIR_BASE
            elif "repairsunits" in can and loose(piece) not in _FACILITIES:
                found[piece] = Facility.NAVAL_BASE
        return found

    def _pieces(self) -> tuple[dict[str, Forces], dict[str, dict[Facility, int]]]:
        units: dict[str, Forces] = {}
        facilities: dict[str, dict[Facility, int]] = {}
        by_ability = self._facilities()
        for stack in self._root.iterfind("initialize/unitinitialize/unitplacement"):
            place, piece = self._place(stack, "territory"), attribute(stack, "unittype")
            if (count := number(stack, "quantity")) <= 0:
                continue
            if facility := by_ability.get(piece) or _FACILITIES.get(loose(piece)):
                if flag(self._territories[place], "water"):
                    continue  # TripleA allows a harbour at sea, and no event looks for one there.
                built = facilities.setdefault(place, {})
                built[facility] = min(number(stack, "unitdamage"), MOST_DAMAGE[facility])
                if Facility.MAJOR_FACTORY in built:
                    built.pop(Facility.MINOR_FACTORY, None)
            else:
                owner = unit_owner(self.players.owner_of_units(stack))
                own = units.setdefault(place, {}).setdefault(owner, {})
                unit = _unit(piece)
                own[unit] = min(own.get(unit, 0) + count, MAX_AMOUNT)
        return units, facilities

    def _place(self, element: Element, key: str) -> str:
        return self._places.find(attribute(element, key), line_of(element))


def _unit(piece: str) -> str:
    """Return a unit's usual name. Some variants give each power its own, as "germanInfantry"."""
    name = loose(piece)
    on_foot = name.endswith("infantry") and "mech" not in name and "motor" not in name
    return str(Unit.INFANTRY if on_foot else _UNITS.get(name, piece))
