"""The data of a position, which is also the layout of a world file."""

import attrs

from eventcore_eia.pieces import Depot, Fleet, Force, Leader, Nation, Province, Treaty
from eventcore_eia.vocabulary import Power, Troop

YEARS_LEFT_ALONE = 10
"""For how many Decembers the stand-in does not touch what an event has changed."""
_OPTIONAL = {"optional": True}  # no translation


@attrs.define
class Board:
    """Everything on the table."""

    nations: dict[Power, Nation] = attrs.field(factory=dict)
    wars: list[tuple[Power, Power]] = attrs.field(factory=list)
    alliances: list[tuple[Power, Power]] = attrs.field(factory=list)
    treaties: list[Treaty] = attrs.field(factory=list)
    first_era: bool = True
    provinces: dict[str, Province] = attrs.field(factory=dict)
    baltic: list[str] = attrs.field(factory=list)
    plundered: list[str] = attrs.field(factory=list)
    burned: list[str] = attrs.field(factory=list)
    leaders: dict[str, Leader] = attrs.field(factory=dict)
    forces: dict[str, Force] = attrs.field(factory=dict)
    fleets: dict[str, Fleet] = attrs.field(factory=dict)
    depots: dict[str, Depot] = attrs.field(factory=dict)
    minor_war_targets: dict[str, tuple[Power, ...]] = attrs.field(factory=dict)
    minor_wars: dict[str, tuple[Power, ...]] = attrs.field(factory=dict)
    pirates_sail_from: str | None = None
    invaded_by_america: list[str] = attrs.field(factory=list)
    wars_on_minors: list[tuple[Power, str]] = attrs.field(factory=list, metadata=_OPTIONAL)
    controllers_before_events: dict[str, Power | None] = attrs.field(
        factory=dict, metadata=_OPTIONAL
    )
    left_alone: dict[str, int] = attrs.field(factory=dict, eq=False, metadata=_OPTIONAL)


def leave_alone(board: Board, name: str) -> None:
    """Keep the stand-in from undoing a change to a counter, a leader, a city or a minor."""
    board.left_alone[name] = YEARS_LEFT_ALONE


def add_troops(board: Board, name: str, troop: Troop, number: int) -> None:
    """Add factors to a force, or with a negative number remove them."""
    force = board.forces[name]
    troops = {**force.troops, troop: force.troops.get(troop, 0) + number}
    board.forces[name] = attrs.evolve(force, troops={kind: n for kind, n in troops.items() if n})
    leave_alone(board, name)


def end_relations(board: Board, one: Power, other: Power) -> None:
    """End the war or the alliance between two powers."""
    board.wars = [it for it in board.wars if one not in it or other not in it]
    board.alliances = [it for it in board.alliances if one not in it or other not in it]


def hand_over(board: Board, minor: str, power: Power | None, *, free_state: bool) -> None:
    """Change who controls a minor. Its own forces are on the map only in a free state."""
    province = board.provinces[minor]
    board.provinces[minor] = attrs.evolve(province, controller=power, free_state=free_state)
    board.wars_on_minors = [it for it in board.wars_on_minors if it[1] != minor]
    owner, place = (power, minor) if free_state else (None, None)
    for name, force in board.forces.items():
        if force.minor == minor:
            board.forces[name] = attrs.evolve(force, owner=owner, province=place)
