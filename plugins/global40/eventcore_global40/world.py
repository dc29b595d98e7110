"""What the events ask of the board."""

from collections.abc import Collection
from functools import cache
from typing import Annotated, Protocol, TypeAlias

from eventcore import NameOf, printed
from eventcore_global40.effects import AnyEffect
from eventcore_global40.geography import place_key
from eventcore_global40.reference.set_up import map_of_1940
from eventcore_global40.vocabulary import Facility, Power, Side


def _printed(what: str, *are_seas: bool) -> NameOf:
    @cache
    def names() -> dict[str, str]:
        return {name: name for name, it in map_of_1940().items() if it.sea in are_seas}

    return NameOf(what, names, complete=True, key=place_key)


Territory: TypeAlias = Annotated[str, _printed("territory", False)]
SeaZone: TypeAlias = Annotated[str, _printed("sea zone", True)]
Place: TypeAlias = Annotated[str, _printed("place", False, True)]
Count: TypeAlias = Annotated[int, range(1_000_001)]


class World(Protocol):
    """A Global 1940 board. Places have their TripleA names: "Western Germany", "92 Sea Zone".

    `on_map`, `controller`, `side`, `neutral_infantry` and `allies_ever_held` can be asked about a
    place that the map lacks. The others are asked only about places that it has. Any question can
    name a power that is not in the game.
    """

    @printed
    def powers(self) -> Collection[Power]:
        """Which powers take turns in this game?

        One that has lost its capital still does. List UK Pacific if it has its own treasury.
        """

    def money(self, power: Power) -> Count:
        """How many IPC does {power} have in hand?"""

    def at_war(self, a: Power, b: Power) -> bool:
        """Is {a} at war with {b}?"""

    def at_war_with_anyone(self, power: Power) -> bool:
        """Is {power} at war with anyone?"""

    @printed
    def on_map(self, place: Place) -> bool:
        """Is {place} on the map?"""

    def controller(self, territory: Territory) -> Power | None:
        """Which power holds {territory}?

        `None` if it is neutral, or belongs to a power that a variant adds.
        """

    def side(self, territory: Territory) -> Side:
        """Which side holds {territory}?"""

    def territories_of(self, power: Power) -> Collection[Territory]:
        """Which land territories does {power} hold?"""

    @printed
    def printed_value(self, territory: Territory) -> Count:
        """What IPC value is printed on {territory}?

        Leave out what events have changed.
        """

    @printed
    def land_neighbours(self, territory: Territory) -> Collection[Territory]:
        """Which territories can land units enter from {territory}?

        Leave out impassable ones, such as the Himalayas.
        """

    @printed
    def sea_zones(self, territory: Territory) -> Collection[SeaZone]:
        """Which sea zones touch {territory}?"""

    def garrisons_of(self, power: Power) -> Collection[Territory]:
        """In which land territories does {power} have infantry?"""

    def neutral_infantry(self, territory: Territory) -> Count:
        """How many neutral infantry stand in {territory}?"""

    @printed
    def printed_infantry(self, territory: Territory) -> Count:
        """How many neutral infantry are printed on {territory}?"""

    def facilities(self, territory: Territory) -> Collection[Facility]:
        """Which facilities stand in {territory}?"""

    def sites_of(self, power: Power, facility: Facility) -> Collection[Territory]:
        """In which of its territories does {power} have any {facility}?"""

    def damage(self, territory: Territory, facility: Facility) -> Count:
        """How much damage does the {facility} in {territory} have?"""

    def allies_ever_held(self, territory: Territory) -> bool:
        """Have the Allies ever held {territory}?"""

    def allies_ever_invaded_mongolia(self) -> bool:
        """Have the Allies ever taken any part of Mongolia by force?"""

    def apply(self, effect: AnyEffect) -> None:
        """Carry out an effect."""
