"""What the events ask of a host's board."""

from collections.abc import Collection
from typing import Annotated, Protocol, TypeAlias

from eventcore import NameOf, constant, printed
from eventcore_eia import names
from eventcore_eia.effects import AnyEffect
from eventcore_eia.vocabulary import Power, Ratings, Ship, Troop, Zone

_PROVINCES = (names.BAVARIA, names.MALTA, names.PAPACY, *names.OTTOMAN_MINORS)
Province: TypeAlias = Annotated[str, NameOf("province", _PROVINCES, listed_by="all_provinces")]
City: TypeAlias = Annotated[str, NameOf("city", (names.CAIRO, *names.OUTER_BALTIC_PORTS))]
Leader: TypeAlias = Annotated[str, NameOf("leader", (names.NAPOLEON,))]
Force: TypeAlias = Annotated[str, NameOf("force", (names.IMPERIAL_GUARD,))]
Count: TypeAlias = Annotated[int, range(1_000_001)]


class World(Protocol):
    """The board. Provinces, cities, leaders and counters go by the host's own unique names.

    A minor country counts as one province. A force is anything that holds army factors:
    a corps, a garrison or a band of guerillas.
    """

    # Politics

    @printed
    def powers(self) -> Collection[Power]:
        """Which major powers are in play?"""

    def money(self, power: Power) -> Count:
        """How much money does {power} have?"""

    def zone(self, power: Power) -> Zone:
        """In which zone is the political status of {power}?"""

    def allies_of(self, power: Power) -> Collection[Power]:
        """Which major powers are allied to {power}?"""

    def enemies_of(self, power: Power) -> Collection[Power]:
        """Which major powers are at war with {power}?"""

    def at_war_with_usa(self, power: Power) -> bool:
        """Is {power} at war with the USA?"""

    def in_first_era(self) -> bool:
        """Is the campaign still in its first era, Phase I?"""

    def targets_of(self, war: str) -> Collection[Power]:
        """Which major powers does the minor war "{war}" target?"""

    def pirate_base(self) -> Province | None:
        """From which minor country do the Mediterranean pirates sail?

        "Malta" makes them the Knights of Malta. It is asked only while that minor war runs.
        """

    # The map

    @constant
    def all_provinces(self) -> Collection[Annotated[str, NameOf("province", _PROVINCES)]]:
        """Which provinces and minor countries are on the map?"""

    @constant
    def cities_in(self, province: Province) -> Collection[City]:
        """Which cities are in {province}?"""

    def cities_of(self, power: Power) -> Collection[City]:
        """Which cities does {power} control?"""

    def controller(self, place: str) -> Power | None:
        """Which major power controls {place}, if any?

        The place is a minor country or "Cairo". One that is not on the map has no controller.
        """

    def holds_african_or_turkish_land(self, power: Power) -> bool:
        """Does {power} hold an African minor country or a Turkish province?"""

    @constant
    def in_winter_zone(self, province: Province) -> bool:
        """Is {province} in the winter zone?"""

    @constant
    def on_the_baltic(self, place: str) -> bool:
        """Is {place} a Baltic port, or a sea area that touches the blockade box of one?

        Copenhagen and Christiania count as Baltic ports.
        """

    # Minor countries

    def neutral_minors(self) -> Collection[Province]:
        """Which minor countries are neutral?"""

    def free_states_of(self, power: Power) -> Collection[Province]:
        """Which free states does {power} control?"""

    def conquered_minors_of(self, power: Power) -> Collection[Province]:
        """Which conquered minor countries does {power} hold?"""

    @constant
    def can_have_troops(self, minor: Province) -> bool:
        """Can {minor} have troops of its own?"""

    def has_corps_in(self, minor: Province) -> bool:
        """Is there a corps in {minor}?"""

    @constant
    def national_modifier(self, power: Power, minor: Province) -> int:
        """What is the national modifier of {power} in a roll for control of {minor}?"""

    # Leaders

    def leaders_of(self, power: Power) -> Collection[Leader]:
        """Which leaders does {power} have, apart from the sick, the exiled and the dead?"""

    def minor_leaders(self) -> Collection[Leader]:
        """Which leaders do the minor countries have?"""

    def exiled_leaders(self) -> Collection[Leader]:
        """Which leaders are in exile?"""

    def dead_leaders(self) -> Collection[Leader]:
        """Which leaders have been killed in a battle or a disaster?"""

    def ratings(self, leader: Leader) -> Ratings:
        """What are the ratings and the rank of {leader}?"""

    # Armies

    def corps_of(self, power: Power) -> Collection[Force]:
        """Which corps does {power} have on the map?"""

    def forces_of(self, power: Power) -> Collection[Force]:
        """Which corps, garrisons and bands of guerillas does {power} have?"""

    def troops_in(self, force: Force) -> Collection[Troop]:
        """Which kinds of troops are in {force}?"""

    def factors(self, force: Force, troop: Troop) -> Count:
        """How many {troop} factors are in {force}?"""

    def commander(self, corps: Force) -> Leader | None:
        """Which leader commands {corps}, if any?"""

    def lost_factors_last_turn(self, corps: Force) -> bool:
        """Did {corps} lose factors in combat last turn?

        This is how a host reports the battles of the month before, when no event was listening.
        """

    def depleted_feudal_corps(self) -> Collection[Force]:
        """Which Turkish feudal corps are below full strength?"""

    def room_in_imperial_guard(self) -> Count:
        """How many more guard factors can the Imperial Guard take? (0 if it is unavailable)"""

    def depots_in_enemy_land(self, power: Power) -> Collection[str]:
        """Which depots does {power} have in areas that an enemy controls?"""

    def is_in_spain(self, depot: str) -> bool:
        """Is {depot} in Spain?"""

    # Navies

    def fleets_of(self, power: Power) -> Collection[str]:
        """Which fleets does {power} have on the map?"""

    def ships(self, fleet: str, ship: Ship) -> Count:
        """How many of the ships in {fleet} are of the kind "{ship}"?"""

    def between_gibraltar_and_copenhagen(self, fleet: str) -> bool:
        """Is {fleet} between Gibraltar and Copenhagen?"""

    def apply(self, effect: AnyEffect) -> None:
        """Carry out an effect."""
