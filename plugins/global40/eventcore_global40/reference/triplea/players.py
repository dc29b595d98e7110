"""The players of a game file: which power each is, its side, its money and its wars.

TripleA starts two players as allies if they share an alliance, and otherwise at war. The file's
relationships then replace that, pair by pair.
"""

# no translation

from collections import defaultdict
from collections.abc import Mapping
from enum import Enum, auto
from itertools import combinations
from xml.etree.ElementTree import Element

from eventcore import Names, WorldError
from eventcore_global40.geography import loose
from eventcore_global40.pieces import Place
from eventcore_global40.reference.checks import MAX_AMOUNT, MAX_NATIONS
from eventcore_global40.reference.set_up import NEUTRAL
from eventcore_global40.reference.triplea.attachments import Attachments
from eventcore_global40.reference.triplea.xml_files import attribute, by_name, flag, line_of, number
from eventcore_global40.vocabulary import Power, Side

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
_SIDES = {"axis": Side.AXIS, "allies": Side.ALLIES}
_USUAL_ARCHETYPES = {
    **dict.fromkeys(("war", "defaultwarrelation"), "war"),
    **dict.fromkeys(("allied", "friendly", "custodianship", "defaultalliedrelation"), "allied"),
}


class Relation(Enum):
    """What a relationship means for the events."""

    WAR = auto()
    ALLIED = auto()
    PEACE = auto()
    NEUTRAL_COUNTRY = auto()


class Players:
    """The players of a game file, each under the name of its power if it is one of Global 1940."""

    def __init__(self, root: Element, attachments: Attachments) -> None:
        self._root = root
        self._elements = by_name(root.findall("playerlist/player"), "player", MAX_NATIONS - 1)
        self._spellings = Names(self._elements, "player")
        self._with_turns = self._players_with_turns()
        self._names = self._name_powers()
        self._alliances: dict[str, set[str]] = defaultdict(set)
        for it in root.iterfind("playerlist/alliance"):
            self._alliances[self.named_by(it, "player")].add(attribute(it, "alliance"))
        self._stated = self._stated_relations(attachments)

    def named_by(self, element: Element, key: str) -> str:
        """Return the player that an attribute names."""
        if element.get(key) == NEUTRAL and NEUTRAL not in self._names:
            return NEUTRAL  # TripleA's own name for nobody
        return self._names[self._spellings.find(attribute(element, key), line_of(element))]

    def owner_of_units(self, stack: Element) -> str:
        """Return the owner of some units. TripleA takes a missing or unknown one for nobody."""
        return self._names.get(self._spellings.spell(stack.get("owner", "")), NEUTRAL)

    def sides(self) -> dict[str, Side]:
        """Return each player's side."""
        powers = {
            power.value: self._listed_side(power) or power.side
            for power in Power
            if power in self._names.values()
        }
        powers = {name: self._side_of_power(name, powers) for name in powers}
        return {NEUTRAL: Side.NEUTRAL} | {
            name: powers.get(name) or self._side_of_extra(player, powers)
            for player, name in self._names.items()
        }

    def treasuries(self, places: Mapping[str, Place]) -> dict[str, int]:
        """Return the money of each player that takes turns.

        An extra player without land of any value is left out. Files use such dummies to offer
        options, or to move pieces about.
        """
        money: dict[str, int] = defaultdict(int)
        for given in self._root.iterfind("initialize/resourceinitialize/resourcegiven"):
            if loose(attribute(given, "resource")) in ("pus", "ipcs"):
                money[self.named_by(given, "player")] += number(given, "quantity")
        earning = {it.owner for it in places.values() if it.value and not it.sea} | {*Power}
        return {
            name: min(max(money[name], 0), MAX_AMOUNT)
            for player, name in self._names.items()
            if name in earning
            and player in self._with_turns
            and (money[name] or not flag(self._elements[player], "optional"))
        }

    def wars(
        self, sides: Mapping[str, Side], treasuries: Mapping[str, int]
    ) -> set[tuple[str, str]]:
        """Return the pairs at war, leaving out neutral countries and dummies."""

        def counts(a: str, b: str) -> bool:
            if a in treasuries and b in treasuries:
                return True
            # One that takes no turn, like the Netherlands, is at war only with the other side.
            real = all(it in treasuries or it in list(Power) for it in (a, b))
            return real and {sides[a], sides[b]} == {Side.AXIS, Side.ALLIES}

        names = sorted(self._names.values())
        if not self._stated:
            names.sort(key=lambda it: sides[it] is not Side.AXIS)
        pairs = combinations(names, 2)
        return {(a, b) for a, b in pairs if self._relation(a, b) is Relation.WAR and counts(a, b)}

    def _name_powers(self) -> dict[str, str]:
        claims: dict[str, list[str]] = defaultdict(list)
        for player in self._elements:
            if power := _POWERS.get(loose(player)):
                claims[power.value].append(player)
        if not claims:
            raise WorldError("it is no game of the Global 1940 family: it has none of its powers")
        names = {player: player for player in self._elements}
        for name, players in claims.items():
            chosen, *others = [it for it in players if self._plays(it)] or players[:1]
            if others:
                raise WorldError(f"it has two players for {name}")
            names |= {it: name if it == chosen else f"{it} (minor)" for it in players}
        return names

    def _players_with_turns(self) -> set[str]:
        steps = self._root.findall("gameplay/sequence/step")
        every_round = {it.get("player", "") for it in steps if number(it, "maxruncount") <= 0}
        return set(map(self._spellings.spell, every_round) if steps else self._elements)

    def _plays(self, player: str) -> bool:
        return not flag(self._elements[player], "optional") and player in self._with_turns

    def _stated_relations(self, attachments: Attachments) -> dict[frozenset[str], Relation]:
        archetypes = dict(_USUAL_ARCHETYPES)
        for option in attachments.options("relationship", ["archetype"]):
            archetypes[loose(option.target)] = option.value.lower()
        stated = {}
        for it in self._root.iterfind("initialize/relationshipinitialize/relationship"):
            pair = frozenset((self.named_by(it, "player1"), self.named_by(it, "player2")))
            name = loose(attribute(it, "type"))
            stated[pair] = _meaning(name, archetypes.get(name))
        return stated

    def _relation(self, a: str, b: str) -> Relation:
        by_default = Relation.ALLIED if self._alliances[a] & self._alliances[b] else Relation.WAR
        return self._stated.get(frozenset((a, b)), by_default)

    def _sides_in(self, relation: Relation, name: str, powers: Mapping[str, Side]) -> set[Side]:
        """Return the sides of the powers to which a player has that relation."""
        return {powers[it] for it in powers if it != name and self._relation(name, it) is relation}

    def _listed_side(self, name: str) -> Side | None:
        sides = {_SIDES[it] for it in map(loose, self._alliances[name]) if it in _SIDES}
        return sides.pop() if len(sides) == 1 else None

    def _side_of_power(self, name: str, powers: Mapping[str, Side]) -> Side:
        """A power changes sides if it fights its own and is allied only to the other."""
        friends = self._sides_in(Relation.ALLIED, name, powers)
        if len(friends) == 1 and powers[name] in self._sides_in(Relation.WAR, name, powers):
            return friends.pop()
        return powers[name]

    def _side_of_extra(self, player: str, powers: Mapping[str, Side]) -> Side:
        """An extra player is on its allies' side. Its alliance counts only if it takes part."""
        name = self._names[player]
        stated = {self._stated.get(frozenset((name, it))) for it in powers}
        if name == NEUTRAL or stated - {None, Relation.PEACE} == {Relation.NEUTRAL_COUNTRY}:
            return Side.NEUTRAL
        if loose(name).startswith(("neutral", "mongolia")) and not self._listed_side(name):
            return Side.NEUTRAL
        if len(friends := self._sides_in(Relation.ALLIED, name, powers)) == 1:
            return friends.pop()
        takes_part = self._plays(player) or self._sides_in(Relation.WAR, name, powers)
        return (takes_part and self._listed_side(name)) or Side.NEUTRAL


def _meaning(name: str, archetype: str | None) -> Relation:
    # So that units can enter neutral countries, maps give Friendly_Neutral the archetype of
    # allies, and Unfriendly_Neutral and Unprovoked that of war. Nobody takes a side by them.
    if "neutral" in name and name != "neutrality":
        return Relation.NEUTRAL_COUNTRY
    if archetype == "war" and name != "unprovoked":
        return Relation.WAR
    return Relation.ALLIED if archetype == "allied" else Relation.PEACE
