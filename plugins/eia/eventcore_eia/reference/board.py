"""The data of a position, which is also the layout of a world file."""

from operator import attrgetter
from typing import Any

import attrs

from eventcore_eia.pieces import Depot, Fleet, Force, Leader, Nation, Province, Treaty
from eventcore_eia.vocabulary import Power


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


def hand_over(board: Board, minor: str, power: Power | None, *, free_state: bool) -> None:
    """Change who controls a minor. Its own forces are on the map only in a free state."""
    province = board.provinces[minor]
    board.provinces[minor] = attrs.evolve(province, controller=power, free_state=free_state)
    owner, place = (power, minor) if free_state else (None, None)
    for name, force in board.forces.items():
        if force.minor == minor:
            board.forces[name] = attrs.evolve(force, owner=owner, province=place)


def copied_fields(board: Board) -> dict[str, Any]:
    """The arguments for an independent copy."""
    fields = {name: getattr(board, name) for name in _FIELDS}
    fields |= {name: it.copy() for name, it in fields.items() if isinstance(it, dict | list)}
    fields["nations"] = {power: Nation(*_values(it)) for power, it in board.nations.items()}
    return fields


_FIELDS = tuple(attrs.fields_dict(Board))
_values = attrgetter(*attrs.fields_dict(Nation))
