"""What the deck needs to know of the board."""

from collections.abc import Collection, Sequence
from typing import Annotated, Protocol, TypeAlias

from eventcore import NameOf, constant
from eventcore_america_deck.effects import AnyEffect
from eventcore_america_deck.vocabulary import Office, Sea, Symbol

Region: TypeAlias = Annotated[str, NameOf("region", listed_by="regions")]
Neighbour: TypeAlias = Annotated[str, NameOf("neighbour", listed_by="neighbours")]
Order: TypeAlias = Annotated[str, NameOf("order", listed_by="orders")]
Card: TypeAlias = Annotated[str, NameOf("card")]
Player: TypeAlias = Annotated[str, NameOf("player")]
Piece: TypeAlias = Annotated[str, NameOf("kind of piece")]
Count: TypeAlias = Annotated[int, range(1_000_001)]


class World(Protocol):
    """The host's board. An order's name need only be unique within its region.

    An answer that names a region or an order which is not on the map stops the card with an error.
    """

    # The map, which never changes

    @constant
    def regions(self) -> Collection[Annotated[str, NameOf("region")]]:
        """Which regions are on the map?"""

    @constant
    def neighbours(self, region: Region) -> Sequence[Region]:
        """Which regions border {region}, in clockwise order?"""

    @constant
    def neighbour_at(self, region: Region, symbol: Symbol) -> Neighbour | None:
        """Which neighbour lies across the {symbol} border of {region}?

        `None` only for a region without neighbours.
        """

    @constant
    def coast(self, sea: Sea) -> Collection[Region]:
        """Which regions lie on the {sea} coast?"""

    @constant
    def orders(self, region: Region) -> Sequence[Annotated[str, NameOf("order")]]:
        """Which orders does {region} have, from west to east?"""

    @constant
    def linked_orders(self, region: Region, neighbour: Neighbour) -> Collection[Order]:
        """Which orders of {region} are linked across its border with {neighbour}?"""

    @constant
    def assigns_backs(self) -> bool:
        """Does your map say which regions are on the backs of the cards?

        If not, they are dealt evenly, and with real cards the table is asked for each.
        """

    @constant
    def card_backs(self, card: Card) -> Sequence[Region]:
        """Which regions does your map put on the backs of the {card} cards, if any?

        `card` is an event's id. Name a region for each copy, or none to have them dealt evenly.
        It is asked only if `assigns_backs`.
        """

    # The regions

    def is_colonized(self, region: Region) -> bool:
        """Is {region} colonized?"""

    def overlord(self, region: Region) -> Region | None:
        """Which capital dominates {region}, if any?

        `None` for a colony or a sovereign region. A capital is sovereign.
        """

    def strength(self, region: Region) -> Count:
        """What is the strength of {region} by itself?

        Never asked of a colony.
        """

    def unrest(self, region: Region) -> Count:
        """How many unrest cubes are in {region}?

        Asked only of a colony.
        """

    def open_orders(self, region: Region) -> Collection[Order]:
        """Which orders of {region} are open, with or without a collector?"""

    def collector(self, region: Region, order: Order) -> Player | None:
        """Whose collector is on the order {order} in {region}, if anyone's?"""

    # The government

    def holder(self, office: Office) -> Player | None:
        """Which player is the {office}, if anyone is?"""

    def latest_act(self) -> str | None:
        """Which Colonial Act was passed most recently, if any?"""

    def regions_on_act(self, act: str) -> Collection[Region]:
        """Which regions does the {act} name?"""

    def extra_rebels(self) -> Count:
        """How much strength does the check for rebels add to this revolt?"""

    def money(self) -> Count:
        """How much can the Colonial Secretary spend on local alliances?"""

    def alliances_on_offer(self) -> Collection[Piece]:
        """Which local alliances can be bought now?"""

    def alliance_price(self, alliance: Piece) -> Count:
        """What does the alliance {alliance} cost?"""

    # The army

    def piece_kinds(self) -> Collection[Piece]:
        """Which kinds of piece are in the army, counting each bought alliance as a kind?"""

    def ready_pieces(self, kind: Piece) -> Count:
        """How many pieces of the kind {kind} are not exhausted?"""

    def piece_strength(self, kind: Piece) -> Count:
        """What is the strength of one piece of {kind}?

        Also asked of an alliance on offer.
        """

    def apply(self, effect: AnyEffect) -> None:
        """Carry out an effect."""
