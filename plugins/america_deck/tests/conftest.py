"""Small maps, written in a line, and a way to play one card on them."""

import pytest

from eventcore import DrawFrom
from eventcore.testing import Scenario
from eventcore_america_deck import Position, Sea, Symbol
from eventcore_america_deck.pieces import Order, Pieces, Region

ORDERS = ("w", "m", "e")


class Board(Scenario):
    """A map of one-letter regions. Each has the orders w, m and e, from west to east.

    Args:
        borders: Such as "AB AC". A region's neighbours run clockwise as they are mentioned,
            and take the circle, square and triangle in turn.
        links: Such as "Am-Bw", which links A's middle order to B's western one.
        regions: Each region's fields. `unrest` makes it a colony; `closed` lists its closed
            orders, `collectors` maps orders to players, and `coasts` names seas.

    The army is so many `militia` of strength 1. Red is Commander, and Blue Colonial Secretary.
    """

    def __init__(self, borders, links="", options=None, militia=10, **regions):
        ends = [link.split("-")[::way] for link in links.split() for way in (1, -1)]
        position = Position(army={"Militia": Pieces(strength=1, ready=militia)})
        for name in sorted({*borders.replace(" ", ""), *regions}):
            neighbours = [it.replace(name, "") for it in borders.split() if name in it]
            linked = {it: [far[0] for near, far in ends if near == name + it] for it in ORDERS}
            position.map[name] = _region(neighbours, linked, **regions.get(name, {}))
        position.check()
        super().__init__("america_deck", position, options=options)

    def play(self, card, back, **given):
        """Draw `card`, with `back` showing on the next one."""
        self.stack("america", card, ("liberty", back))
        self.run(DrawFrom("america"), **given)
        self.world.check()

    def closed(self):
        """Each region that has closed orders, and their letters."""
        found = {
            name: "".join(order.name for order in region.orders if not order.open)
            for name, region in self.world.map.items()
        }
        return {name: orders for name, orders in found.items() if orders}

    def strengths(self):
        """Of the regions that are not colonized."""
        return {name: it.strength for name, it in self.world.map.items() if not it.colonized}

    def colonies(self):
        """With their unrest."""
        return {name: it.unrest for name, it in self.world.map.items() if it.colonized}

    def overlords(self):
        return {name: it.overlord for name, it in self.world.map.items() if it.overlord}

    def trophies(self):
        return {name: it.trophies for name, it in self.world.players.items() if it.trophies}


def _region(neighbours, linked, *, closed="", collectors=(), coasts="", **fields):
    return Region(
        neighbours=tuple(neighbours),
        symbols=dict(zip(Symbol, neighbours * 3, strict=False)),
        coasts=tuple(map(Sea, coasts.split())),
        orders=tuple(
            Order(it, tuple(linked[it]), it not in closed, dict(collectors).get(it))
            for it in ORDERS
        ),
        colonized="unrest" in fields,
        **fields,
    )


@pytest.fixture
def board():
    return Board
