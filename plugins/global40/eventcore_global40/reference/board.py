"""The data of a position, which is also the layout of a world file."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from typing import TypeAlias

import attrs

from eventcore_global40.pieces import Forces, Place
from eventcore_global40.reference.set_up import map_of_1940, wars_of_1940
from eventcore_global40.vocabulary import Facility, Side

_OPTIONAL = {"optional": True}  # no translation
_Lands: TypeAlias = Mapping[str | None, Mapping[str, int]]


@attrs.define(kw_only=True)
class Board:
    """A map with its set-up, and what has changed since.

    Attributes:
        sides: The side of each holder of land. Give only a variant's extra ones.
        not_playing: Those that take no turn: they do not roll, and have no treasury.
        treasuries: The IPC of each power. One that is left out has its first turn's income.
        wars: The pairs that are at war, in either order.
        controllers: The holder of each territory that has changed hands.
        units: All units of each place where they differ from the set-up, by owner.
        built: All facilities of each territory where they differ from it, with their damage.
        once_allied: Territories that the Allies have held, though the rest does not show it.
        seized_by_allies: Territories that the Allies have ever taken by force.
        map: The places and their set-up; `None` for the built-in board.
        timeline: Whether the stand-in host makes the conquests and wars of its timeline.
        holders_before_events: For each territory that an event handed over, who held it before.
    """

    sides: dict[str, Side] = attrs.field(factory=dict)
    not_playing: set[str] = attrs.field(factory=set)
    treasuries: dict[str, int] = attrs.field(factory=dict)
    wars: set[tuple[str, str]] = attrs.field(factory=wars_of_1940)
    controllers: dict[str, str] = attrs.field(factory=dict)
    units: dict[str, Forces] = attrs.field(factory=dict)
    built: dict[str, dict[Facility, int]] = attrs.field(factory=dict)
    once_allied: set[str] = attrs.field(factory=set)
    seized_by_allies: set[str] = attrs.field(factory=set)
    map: dict[str, Place] | None = attrs.field(default=None, repr=False)
    timeline: bool = attrs.field(default=True, metadata=_OPTIONAL)
    holders_before_events: dict[str, str] = attrs.field(factory=dict, metadata=_OPTIONAL)

    @property
    def places(self) -> Mapping[str, Place]:
        """The map in use."""
        return map_of_1940() if self.map is None else self.map


def land_of(board: Board, power: str) -> Mapping[str, int]:
    """Return the territories that a power holds, each with its printed value."""
    controllers = board.controllers
    if board.map is None:
        return _lands_on_printed_map(tuple(controllers), tuple(controllers.values())).get(power, {})
    return _lands(board.map, controllers).get(power, {})


# Every income needs this, and the map changes hands far less often than incomes are collected.
@lru_cache(maxsize=128)
def _lands_on_printed_map(territories: tuple[str, ...], holders: tuple[str, ...]) -> _Lands:
    return _lands(map_of_1940(), dict(zip(territories, holders, strict=True)))


def _lands(places: Mapping[str, Place], controllers: Mapping[str, str]) -> _Lands:
    lands: defaultdict[str | None, dict[str, int]] = defaultdict(dict)
    for name, place in places.items():
        if not place.sea:
            lands[controllers.get(name, place.owner)][name] = place.value
    return lands
