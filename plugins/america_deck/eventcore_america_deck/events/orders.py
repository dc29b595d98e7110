"""Opening and closing orders, and the cascade."""

from collections import deque
from collections.abc import Collection, Iterable
from typing import TypeAlias

from eventcore import Context, joined, say
from eventcore_america_deck import atlas
from eventcore_america_deck.effects import CloseOrder, OpenOrder, ReturnCollector
from eventcore_america_deck.world import World

_Path: TypeAlias = tuple[str, ...]
"""The regions that a cascade has passed through."""
_END_ORDER = {
    (True, False): "{region} is colonized, so its westernmost open order closes.",
    (False, False): "{region} is not colonized, so its easternmost open order closes.",
    (True, True): "{region} is colonized and has no open order linked to {facing}, "
    "so its westernmost open order closes.",
    (False, True): "{region} is not colonized and has no open order linked to {facing}, "
    "so its easternmost open order closes.",
}
"""Why an end order closes, by whether the region is a colony and whether it faces a neighbour."""


def open_across(ctx: Context[World], region: str, neighbour: str) -> None:
    """Open one order of `region`: that linked to `neighbour`, or else the easternmost closed."""
    closed = atlas.closed_orders(ctx.world, region)
    if not closed:
        return ctx.note(say("{region} has no closed order to open.", region=region))
    linked = atlas.linked_orders(ctx.world, region, neighbour)
    if choices := [order for order in closed if order in linked]:
        text = "{order} is the closed order of {region} linked to {neighbour}."
        ctx.note(say(text, order=choices[-1], region=region, neighbour=neighbour))
    else:
        choices = closed
        text = "{region} has no closed order linked to {neighbour}, so its easternmost opens."
        ctx.note(say(text, region=region, neighbour=neighbour))
    ctx.emit(OpenOrder(region, choices[-1]))


class Closing:
    """The orders that one step closes. It remembers them, since the world shows them only later.

    Attributes:
        cascaded: The regions that have cascaded in this event, and may not do so again.
    """

    def __init__(self, ctx: Context[World], cascaded: Iterable[str] = ()) -> None:
        self.cascaded = set(cascaded)
        self._ctx = ctx
        self._closed: set[tuple[str, str]] = set()

    def close_one(self, region: str, facing: str | None = None) -> None:
        """Close the order linked to `facing`, or else the end one, or else cascade."""
        if not self._close_one(region, facing):
            self._cascade(region)

    def close_all(self, regions: Collection[str]) -> None:
        """Close every order of the regions. Then those that had none open cascade."""
        was_open = {region: self._open(region) for region in regions}
        for region, orders in was_open.items():
            for order in orders:
                self._close(region, order)
        for region in regions:
            if not was_open[region]:
                self._cascade(region)

    def _open(self, region: str) -> list[str]:
        orders = atlas.open_orders(self._ctx.world, region)
        return [order for order in orders if (region, order) not in self._closed]

    def _close(self, region: str, order: str) -> None:
        if player := self._ctx.world.collector(region, order):
            self._ctx.emit(ReturnCollector(region, order, player))
        self._ctx.emit(CloseOrder(region, order))
        self._closed.add((region, order))

    def _close_one(self, region: str, facing: str | None, path: _Path = ()) -> bool:
        world, orders = self._ctx.world, self._open(region)
        if not orders:
            return False
        if not (colonized := world.is_colonized(region)):
            orders.reverse()
        linked = atlas.linked_orders(world, region, facing) if facing else ()
        order = next((it for it in orders if it in linked), orders[0])
        if order in linked:
            why = "{order} is the open order of {region} linked to {facing}."
        else:
            why = _END_ORDER[bool(colonized), facing is not None]
        self._note(path, say(why, order=order, region=region, facing=facing))
        self._close(region, order)
        return True

    def _cascade(self, origin: str) -> None:
        """Spread outwards from `origin`, nearer regions first."""
        paths = deque(self._onward((origin,)))
        while paths:
            path = paths.popleft()
            if not self._close_one(path[-1], path[-2], path):
                paths += self._onward(path)

    def _onward(self, path: _Path) -> list[_Path]:
        """Return where a cascade goes next. The last region of `path` has nothing to close."""
        world, region = self._ctx.world, path[-1]
        if region in self.cascaded:
            self._note(
                path,
                say("{region} has cascaded once already, so this goes no further.", region=region),
            )
            return []
        self.cascaded.add(region)
        ring = atlas.neighbours(world, region)
        linked = [it for it in ring if atlas.linked_orders(world, region, it)]
        onward = [it for it in linked if it not in self.cascaded]
        if onward:
            text = "{region} has no open order, so it cascades to {onward}."
        elif linked:
            text = (
                "{region} has no open order, and links only to regions that have cascaded already."
            )
        else:
            text = "{region} has no open order, and no link to cascade along."
        self._note(path, say(text, region=region, onward=onward))
        return [(*path, neighbour) for neighbour in onward]

    def _note(self, path: _Path, text: str) -> None:
        if len(path) > 1:
            text = say("Cascade {path}: {text}", path=joined(path, " > "), text=text)
        self._ctx.note(text)
