"""What the stand-in host does to the reference world. All of these rules are invented."""

from collections.abc import Mapping
from typing import Literal, TypeVar

import attrs

from eventcore import Effect, joined, say
from eventcore_eia.measures import MANPOWER, MONEY, Gains
from eventcore_eia.pieces import Depot
from eventcore_eia.reference import naming
from eventcore_eia.reference.board import Board, end_relations, hand_over
from eventcore_eia.vocabulary import Power

RESERVE = 60
"""What a power keeps from one quarter to the next. It spends the rest."""
_MOST_TALENTED_LEADERS = 7
_MIDDLE_OF_THE_TRACK = 25
_Kind = TypeVar("_Kind")


class HostEffect(Effect):
    """A change that a host would make by itself. Only the reference world receives it."""

    __slots__ = ()
    saved_as = "chore"

    def apply_to(self, board: Board) -> None:
        """Change the board."""
        raise NotImplementedError


@attrs.frozen
class CollectIncome(HostEffect):
    """The treasuries and the manpower after a quarter, and how much of each is due to events."""

    treasuries: dict[Power, int] = attrs.field(hash=False)
    manpower: dict[Power, int] = attrs.field(hash=False)
    money_from_events: dict[Power, int] = attrs.field(hash=False)
    manpower_from_events: dict[Power, int] = attrs.field(hash=False)

    def __str__(self) -> str:
        powers = (it for it in Power if it in self.treasuries)
        return say(
            "Treasuries, with savings above ${reserve} spent and the income in: {held}.",
            reserve=RESERVE,
            held=joined(say("{power} ${n}", power=it, n=self.treasuries[it]) for it in powers),
        )

    def gains(self) -> Gains:
        return [
            *((power, MONEY, change) for power, change in self.money_from_events.items()),
            *((power, MANPOWER, change) for power, change in self.manpower_from_events.items()),
        ]

    def apply_to(self, board: Board) -> None:
        for power, nation in board.nations.items():
            nation.money, nation.manpower = self.treasuries[power], self.manpower[power]


@attrs.frozen
class ChangeRelations(HostEffect):
    """Two powers go to war, make peace or ally, which moves the status of each by `points`."""

    one: Power
    other: Power
    relation: Literal["war", "peace", "alliance"]
    points: tuple[int, int] = (0, 0)

    def __str__(self) -> str:
        if self.relation == "war":
            return self.say("In the year's politics, {one} goes to war with {other}.")
        if self.relation == "peace":
            return self.say("In the year's politics, {one} defeats {other}.")
        return self.say("In the year's politics, {one} allies with {other}.")

    def apply_to(self, board: Board) -> None:
        pair = self.one, self.other
        end_relations(board, *pair)
        for power, points in zip(pair, self.points, strict=True):
            board.nations[power].move_status(points)
        if self.relation == "alliance":
            board.alliances.append(pair)
        elif self.relation == "war":
            board.wars.append(pair)
            if front := [name for name, it in board.provinces.items() if it.home == self.other]:
                board.depots[say(naming.DEPOT, country=self.one)] = Depot(self.one, min(front), 3)


@attrs.frozen
class ConquerMinor(HostEffect):
    """A power takes a neutral minor country."""

    power: Power
    minor: str

    def __str__(self) -> str:
        return self.say("In the year's campaigns, {power} conquers {minor}.")

    def apply_to(self, board: Board) -> None:
        hand_over(board, self.minor, self.power, free_state=False)
        board.controllers_before_events.pop(self.minor, None)


@attrs.frozen
class Recover(HostEffect):
    """Replace old losses, so that a long game neither runs out of targets nor grows.

    What an event has changed in the last years stays as it is, and what it gave is never removed.
    """

    def __str__(self) -> str:
        return "Over the winter, political status drifts to the middle and old losses are replaced."

    def apply_to(self, board: Board) -> None:
        for nation in board.nations.values():
            if drift := int((_MIDDLE_OF_THE_TRACK - nation.points) / 4):
                nation.move_status(drift)
        board.plundered = [it for it in board.plundered if it in board.left_alone]
        board.burned = [it for it in board.burned if it in board.left_alone]
        self._refill_counters(board)
        self._retire_leaders(board)
        board.left_alone = {
            name: years - 1 for name, years in board.left_alone.items() if years > 1
        }

    def _refill_counters(self, board: Board) -> None:
        for name, fleet in board.fleets.items():
            if fleet.ships != fleet.full and name not in board.left_alone:
                board.fleets[name] = attrs.evolve(fleet, ships=_at_least(fleet.ships, fleet.full))
        for name, force in board.forces.items():
            if name in board.left_alone:
                continue
            if force.kind == "feudal corps":
                # They are kept under strength, so that row 18 has something to restore.
                troops = {troop: count - count // 3 for troop, count in force.full.items()}
                board.forces[name] = attrs.evolve(force, troops=troops)
            elif force.troops != force.full:
                board.forces[name] = attrs.evolve(force, troops=_at_least(force.troops, force.full))

    def _retire_leaders(self, board: Board) -> None:
        leaders = board.leaders.items()
        # A sick leader must stay, because his sickness ends with an effect on him.
        talented = sorted(
            (it.arrival, name)
            for name, it in leaders
            if it.arrival and it.state != "sick" and name not in board.left_alone
        )
        if len(talented) > _MOST_TALENTED_LEADERS:
            *forgotten, oldest = (name for _, name in talented[: 1 - _MOST_TALENTED_LEADERS])
            for name in forgotten:
                del board.leaders[name]
            board.leaders[oldest] = attrs.evolve(board.leaders[oldest], state="dead")
        exiled = sorted(name for name, it in leaders if it.state == "exiled")
        for name in exiled[2:]:
            if name not in board.left_alone:
                board.leaders[name] = attrs.evolve(board.leaders[name], state="active")


def _at_least(counts: Mapping[_Kind, int], usual: Mapping[_Kind, int]) -> dict[_Kind, int]:
    return {**counts, **{kind: max(count, counts.get(kind, 0)) for kind, count in usual.items()}}
