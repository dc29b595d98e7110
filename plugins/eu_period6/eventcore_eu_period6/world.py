"""What the events need to know of the board."""

from collections.abc import Collection, Sequence
from typing import Annotated, Protocol, TypeAlias

from eventcore import Context, NameOf, Situation, constant, printed
from eventcore_eu_period6 import names
from eventcore_eu_period6.effects import AnyEffect
from eventcore_eu_period6.event_numbers import EARLIER_TITLES
from eventcore_eu_period6.vocabulary import (
    LOWEST_STABILITY,
    EventFacts,
    Lot,
    Power,
    Rebels,
    Religion,
    Status,
)

Country: TypeAlias = Annotated[str, NameOf("country", (*Power, *names.MINORS, *Rebels))]
Place: TypeAlias = Annotated[str, NameOf("place", names.PROVINCES)]
EarlierEvent: TypeAlias = Annotated[str, NameOf("earlier event", EARLIER_TITLES)]


class World(Protocol):
    """The host's board. A country is a `Power` or a minor's name, as the manual spells it.

    Questions may name a country or place that the board lacks. Answer no, none or empty.
    """

    # Countries

    @constant
    def powers(self) -> Collection[Power]:
        """Which major powers are in play?"""

    def exists(self, country: Country) -> bool:
        """Is the country {country} in the game?"""

    def religion(self, country: Country) -> Religion:
        """What is the religion of {country}?"""

    def stability(self, power: Power) -> Annotated[int, range(LOWEST_STABILITY, 4)]:
        """What is the stability of {power}?"""

    def enemies_of(self, country: Country) -> Collection[Country]:
        """Which countries are at war with {country}?"""

    def status(self, minor: Country) -> Status:
        """What is the diplomatic status of {minor}?"""

    def controller(self, minor: Country) -> Power | None:
        """Which major power plays {minor}, if any?

        That is the power on whose track it stands, or the one that plays it as a neutral at war.
        """

    @constant
    def priorities(self, minor: Country) -> Sequence[Power]:
        """Which powers get to control a neutral {minor}, in order of priority?"""

    def catholic_minors(self) -> Collection[Country]:
        """Which minor countries are catholic?"""

    # The Empire

    def habsburgs_in_play(self) -> bool:
        """Is Austria the Habsburg minor, bound to SPA?"""

    def emperor(self) -> Country | None:
        """Which country holds the imperial crown, if any?"""

    def german_empire(self) -> bool:
        """Is there a German Empire?"""

    def hre_minors(self) -> Collection[Country]:
        """Which minor countries belong to the Holy Roman Empire?"""

    # The map

    @printed
    def on_map(self, province: Place) -> bool:
        """Is there a province called {province}?"""

    def owner(self, place: Place) -> Country | None:
        """Which country owns {place}, if any?"""

    def holder(self, province: Place) -> Country | None:
        """Who controls {province}: its owner, or somebody who has conquered it?"""

    def capital(self, country: Country) -> Place | None:
        """Which province holds the capital of {country}?"""

    def provinces_of(self, country: Country) -> Collection[Place]:
        """Which provinces does {country} own, not counting COLs and TPs?"""

    @constant
    def original_provinces_of(self, country: Country) -> Collection[Place]:
        """Which provinces did {country} start the game with?"""

    def lost_provinces_of(self, country: Country) -> Collection[Place]:
        """Which provinces has {country} once owned and since lost?"""

    def border_provinces(self, country: Country, neighbour: Country) -> Collection[Place]:
        """Which provinces of {country} border on a province of {neighbour}?"""

    @constant
    def neighbours(self, province: Place) -> Collection[Place]:
        """Which provinces border on {province}?"""

    def spanish_lot(self, lot: Lot) -> Collection[Place]:
        """Which provinces does SPA own in {lot}?"""

    # Overseas

    def colonies_of(self, country: Country) -> Collection[Place]:
        """Where does {country} have a COL?"""

    def colonies_in(self, area: str) -> Collection[Place]:
        """Which provinces of the area {area} have a COL?"""

    def trading_posts_of(self, country: Country) -> Collection[Place]:
        """Where does {country} have a TP?"""

    def trade_zones_of(self, country: Country) -> Collection[str]:
        """Which STZs border on a COL or TP of {country}?"""

    def knows_trade_zone(self, power: Power, zone: str) -> bool:
        """Does {power} know at least one sea zone of the STZ {zone}?"""

    # Counters

    def leader_side(self, leader: str) -> Country | None:
        """Which country does the leader {leader} serve, if he is in play?"""

    def land_units_of(self, side: Country) -> Collection[Place]:
        """In which provinces are there land units of {side}, a country or rebels?"""

    def revolts_of(self, rebels: Rebels) -> Collection[Place]:
        """In which provinces are there revolts of the {rebels}?"""

    def unbesieged_enemy(self, province: Place, rebels: Rebels) -> bool:
        """Is there an unbesieged enemy of the {rebels} in {province}?"""

    @printed
    def revolt_region(self, total: Annotated[int, range(-2, 14)]) -> str | None:
        """If you have your own revolt table for England, which region does it give for {total}?

        With none, the plugin's table applies.
        """

    def revolt_places(self, region: str) -> Collection[Place]:
        """Which places does the entry "{region}" of England's revolt table cover?"""

    def technology_allowed(self, technology: str) -> bool:
        """Do the time limits allow the technology {technology} yet?"""

    def has_technology(self, country: Country, technology: str) -> bool:
        """Does {country} have the technology {technology}?"""

    # Earlier periods

    def earlier_event(self, event: EarlierEvent) -> EventFacts:
        """What has become of event {event} of an earlier period?"""

    def lost_earlier_jacobite_rebellion(self) -> bool:
        """Was ENG defeated in the Jacobite rebellion of period V?"""

    def apply(self, effect: AnyEffect) -> None:
        """Carry out an effect. Do not send a signal for it: the events know of it already."""


Ctx: TypeAlias = Context[World]
Now: TypeAlias = Situation[World]
