"""Positions from the game files of TripleA."""

from __future__ import annotations

import os
import re
from collections import defaultdict
from typing import TYPE_CHECKING, TypeVar
from xml.etree.ElementTree import Element

from eventcore import WorldError
from eventcore_global40.geography import loose
from eventcore_global40.pieces import Forces, Place
from eventcore_global40.reference import xml_files
from eventcore_global40.reference.board import NEUTRAL, unit_owner
from eventcore_global40.reference.checks import MAX_NATIONS, MAX_PLACES, Names
from eventcore_global40.reference.variables import Variables
from eventcore_global40.reference.xml_files import attribute, line_of, refusal
from eventcore_global40.vocabulary import MOST_DAMAGE, Facility, Power, Side, Unit

if TYPE_CHECKING:
    from eventcore_global40.reference.position import Position

P = TypeVar("P", bound="Position")

# The keys of these tables are spelt as `loose` leaves them.
_POWERS = {
    **{loose(power): power for power in Power},
    "germans": Power.GERMANY,
    "russians": Power.USSR,
    "russia": Power.USSR,
    "soviets": Power.USSR,
    "sovietunion": Power.USSR,
    "japanese": Power.JAPAN,
    "americans": Power.USA,
    "unitedstates": Power.USA,
    "chinese": Power.CHINA,
    "british": Power.UK,
    "britain": Power.UK,
    "unitedkingdom": Power.UK,
    "ukeurope": Power.UK,
    "italians": Power.ITALY,
    "australians": Power.ANZAC,
    "french": Power.FRANCE,
    "dutch": Power.NETHERLANDS,
}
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
_ALLIANCES = {"axis": Side.AXIS, "allies": Side.ALLIES}


def read(kind: type[P], path: str | os.PathLike[str]) -> P:
    """A checked position from a game file."""
    text = xml_files.read_xml_text(path)
    try:
        game = _GameFile(xml_files.parse(text))
        sides, treasuries = game.sides(), game.treasuries()
        position = kind(
            sides=sides,
            not_playing={*map(str, Power), *sides} - treasuries.keys(),
            treasuries=treasuries,
            wars=game.wars(sides, treasuries),
            map=game.map(),
        )
        position.check()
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
        self._territories = _by_name(root.findall("map/territory"), "territory", MAX_PLACES)
        players = _by_name(root.findall("playerlist/player"), "player", MAX_NATIONS - 1)
        self._places, self._players = Names(self._territories, "place"), Names(players, "player")
        self._nations: dict[str, str] = {}
        for player in players:
            name = str(_POWERS.get(loose(player), player))
            if name in self._nations.values():
                raise WorldError(f"it has two players for {name}")
            self._nations[player] = name
        if not any(loose(player) in _POWERS for player in players):
            raise WorldError("it is no game of the Global 1940 family: it has none of its powers")

    def sides(self) -> dict[str, Side]:
        """Each player's side. An extra power's is that of its alliance, or of its allies."""
        usual = {power.value: power.side for power in Power}
        sides = {name: usual.get(name, Side.NEUTRAL) for name in self._nations.values()}
        for pair in self._related("allied"):
            for one, other in (pair, pair[::-1]):
                if one not in usual and other in usual and not _is_neutral(one):
                    sides[one] = usual[other]
        for alliance in self._root.iterfind("playerlist/alliance"):
            if side := _ALLIANCES.get(loose(attribute(alliance, "alliance"))):
                sides[self._nation(alliance, "player")] = side
        return {NEUTRAL: Side.NEUTRAL} | sides

    def treasuries(self) -> dict[str, int]:
        """The money of each player that takes turns, or that is given some."""
        players = self._root.findall("playerlist/player")
        treasuries = {self._nation(it, "name"): 0 for it in players if not _flag(it, "optional")}
        for given in self._root.iterfind("initialize/resourceinitialize/resourcegiven"):
            if loose(attribute(given, "resource")) in ("pus", "ipcs"):
                name, amount = self._nation(given, "player"), _number(given, "quantity")
                if amount or name in treasuries:
                    treasuries[name] = treasuries.get(name, 0) + amount
        return treasuries

    def wars(self, sides: dict[str, Side], treasuries: dict[str, int]) -> set[tuple[str, str]]:
        """The wars between powers. A file that has no relationships sets its sides at war."""
        if self._root.find("initialize/relationshipinitialize/relationship") is None:
            axis = [name for name in sides if sides[name] is Side.AXIS]
            return {(a, b) for a in axis for b in sides if sides[b] is Side.ALLIES}
        powers = {name for name in sides if sides[name] is not Side.NEUTRAL} | treasuries.keys()
        return {pair for pair in self._related("war") if powers.issuperset(pair)}

    def map(self) -> dict[str, Place]:
        """The territories and sea zones with their set-up."""
        neighbours = defaultdict(list)
        for border in self._root.iterfind("map/connection"):
            neighbours[self._place(border, "t1")].append(self._place(border, "t2"))
        owners = {
            self._place(it, "territory"): self._nation(it, "owner")
            for it in self._root.iterfind("initialize/ownerinitialize/territoryowner")
        }
        values, impassable = self._attachments()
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
                sea=_flag(territory, "water"),
                impassable=name in impassable,
            )
            for name, territory in self._territories.items()
        }

    def _attachments(self) -> tuple[dict[str, int], set[str]]:
        """Values, and what is impassable. Where a territory has two attachments, the later wins."""
        values, impassable, variables = {}, {}, Variables(self._root)
        for attachment in self._root.iterfind("attachmentlist/attachment"):
            kind = loose(attachment.get("type") or attachment.get("name", ""))
            for option in attachment.iterfind("option") if kind.startswith("territory") else ():
                name = loose(option.get("name", ""))
                if name not in _PRODUCTION + _IMPASSABLE:
                    continue
                given = attribute(attachment, "attachto"), attribute(option, "value")
                for target, value in variables.expand(attachment, *given):
                    place = self._places.find(target, line_of(attachment))
                    if name in _PRODUCTION:
                        values[place] = _whole(value, option, f"value of {place!r:.60}")
                    else:
                        impassable[place] = value.lower() == "true"
        return values, {place for place, it in impassable.items() if it}

    def _pieces(self) -> tuple[dict[str, Forces], dict[str, dict[Facility, int]]]:
        units: dict[str, Forces] = {}
        facilities: dict[str, dict[Facility, int]] = {}
        for stack in self._root.iterfind("initialize/unitinitialize/unitplacement"):
            place, piece = self._place(stack, "territory"), attribute(stack, "unittype")
            if not (count := _number(stack, "quantity")):
                continue
            if facility := _FACILITIES.get(loose(piece)):
                built = facilities.setdefault(place, {})
                damage = _number(stack, "unitdamage") if stack.get("unitdamage") else 0
                built[facility] = min(damage, MOST_DAMAGE[facility])
                if Facility.MAJOR_FACTORY in built:
                    built.pop(Facility.MINOR_FACTORY, None)
            else:
                owner = unit_owner(self._nation(stack, "owner")) if stack.get("owner") else NEUTRAL
                own = units.setdefault(place, {}).setdefault(owner, {})
                unit = _unit(piece)
                own[unit] = own.get(unit, 0) + count
        return units, facilities

    def _related(self, kind: str) -> list[tuple[str, str]]:
        """The pairs whose relationship has that name, whatever its archetype."""
        relationships = {}
        for it in self._root.iterfind("initialize/relationshipinitialize/relationship"):
            a, b = sorted((self._nation(it, "player1"), self._nation(it, "player2")))
            relationships[a, b] = loose(attribute(it, "type"))
        return [(a, b) for (a, b), name in relationships.items() if name == kind and a != b]

    def _place(self, element: Element, key: str) -> str:
        return self._places.find(attribute(element, key), line_of(element))

    def _nation(self, element: Element, key: str) -> str:
        if element.get(key) == NEUTRAL and NEUTRAL not in self._nations:
            return NEUTRAL  # TripleA's own name for nobody
        return self._nations[self._players.find(attribute(element, key), line_of(element))]


def _unit(piece: str) -> str:
    """The usual name of a unit. Some variants give each power its own, as in "germanInfantry"."""
    name = loose(piece)
    on_foot = name.endswith("infantry") and "mech" not in name and "motor" not in name
    return str(Unit.INFANTRY if on_foot else _UNITS.get(name, piece))


def _is_neutral(player: str) -> bool:
    return loose(player).startswith(("neutral", "mongolia"))


def _by_name(elements: list[Element], what: str, limit: int) -> dict[str, Element]:
    if not elements:
        raise WorldError(f"it is no TripleA game: it lists no {what}")
    if len(elements) > limit:
        raise WorldError(f"it is over the limit of {limit:,} <{what}> elements")
    named: dict[str, Element] = {}
    for element in elements:
        if (name := attribute(element, "name")) in named:
            raise refusal(element, f"it lists the {what} {name!r:.60} twice")
        named[name] = element
    return named


def _flag(element: Element, key: str) -> bool:
    return element.get(key, "").lower() == "true"


def _number(element: Element, key: str) -> int:
    return _whole(attribute(element, key), element, key)


def _whole(text: str, element: Element, what: str) -> int:
    if not re.fullmatch(r"\+?[0-9]{1,9}", text):
        raise refusal(element, f"the {what} must be a whole number from 0 up, not {text!r:.60}")
    return int(text)
