"""What the deck needs to know of the board."""

from collections.abc import Collection, Sequence
from typing import Protocol

from eventcore import constant
from eventcore_america_deck.effects import AnyEffect
from eventcore_america_deck.vocabulary import Office, Sea, Symbol


class World(Protocol):
    """The host's board. An order's name need only be unique within its region.

    An answer that names a region or an order which is not on the map stops the card with an error.
    """

    # The map, which never changes

    @constant
    def regions(self) -> Collection[str]:
        """Which regions are on the map?"""

    @constant
    def neighbours(self, region: str) -> Sequence[str]:
        """Which regions border {region}, in clockwise order?"""

    @constant
    def neighbour_at(self, region: str, symbol: Symbol) -> str | None:
        """Which neighbour lies across the {symbol} border of {region}?

        `None` only for a region without neighbours.
        """

    @constant
    def coast(self, sea: Sea) -> Collection[str]:
        """Which regions lie on the {sea} coast?"""

    @constant
    def orders(self, region: str) -> Sequence[str]:
        """Which orders does {region} have, from west to east?"""

    @constant
    def linked_orders(self, region: str, neighbour: str) -> Collection[str]:
        """Which orders of {region} are linked across its border with {neighbour}?"""

    @constant
    def assigns_backs(self) -> bool:
        """Does your map say which regions are on the backs of the cards?

        If not, they are dealt evenly, and with real cards the table is asked for each.
        """

    @constant
    def card_backs(self, card: str) -> Sequence[str]:
        """Which regions does your map put on the backs of the {card} cards, if any?

        `card` is an event's id. Name a region for each copy, or none to have them dealt evenly.
        It is asked only if `assigns_backs`.
        """

    # The regions

    def is_colonized(self, region: str) -> bool:
        """Is {region} colonized?"""

    def overlord(self, region: str) -> str | None:
        """Which capital dominates {region}, if any?

        `None` for a colony or a sovereign region. A capital is sovereign.
        """

    def strength(self, region: str) -> int:
        """What is the strength of {region} by itself?

        Never asked of a colony.
        """

    def unrest(self, region: str) -> int:
        """How many unrest cubes are in {region}?

        Asked only of a colony.
        """

    def open_orders(self, region: str) -> Collection[str]:
        """Which orders of {region} are open, with or without a collector?"""

    def collector(self, region: str, order: str) -> str | None:
        """Whose collector is on the order {order} in {region}, if anyone's?"""

    # The government

    def holder(self, office: Office) -> str | None:
        """Which player is the {office}, if anyone is?"""

    def latest_act(self) -> str | None:
        """Which Colonial Act was passed most recently, if any?"""

    def regions_on_act(self, act: str) -> Collection[str]:
        """Which regions does the {act} name?"""

    def extra_rebels(self) -> int:
        """How much strength does the check for rebels add to this revolt?"""

    def money(self) -> int:
        """How much can the Colonial Secretary spend on local alliances?"""

    def alliances_on_offer(self) -> Collection[str]:
        """Which local alliances can be bought now?"""

    def alliance_price(self, alliance: str) -> int:
        """What does the alliance {alliance} cost?"""

    # The army

    def piece_kinds(self) -> Collection[str]:
        """Which kinds of piece are in the army, counting each bought alliance as a kind?"""

    def ready_pieces(self, kind: str) -> int:
        """How many pieces of the kind {kind} are not exhausted?"""

    def piece_strength(self, kind: str) -> int:
        """What is the strength of one piece of {kind}?

        Also asked of an alliance on offer.
        """

    def apply(self, effect: AnyEffect) -> None:
        """Carry out an effect."""
