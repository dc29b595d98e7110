"""The effects of the stand-in host. All of their rules are invented."""

from typing import Literal

import attrs

from eventcore import Effect
from eventcore_eia.measures import MANPOWER, MONEY, Gains
from eventcore_eia.pieces import Depot
from eventcore_eia.reference.board import Board, hand_over
from eventcore_eia.vocabulary import Power

RESERVE = 60
"""What a power keeps from one quarter to the next. It spends the rest."""
_MOST_TALENTED_LEADERS = 7
_MIDDLE_OF_THE_TRACK = 25


class Chore(Effect):
    """An effect that only the reference world ever receives."""

    __slots__ = ()

    def do(self, board: Board) -> None:
        """Carry it out."""
        raise NotImplementedError


@attrs.frozen
class CollectIncome(Chore):
    """The treasuries and the manpower after a quarter, and how much of each is due to events."""

    treasuries: dict[Power, int] = attrs.field(hash=False)
    manpower: dict[Power, int] = attrs.field(hash=False)
    money_from_events: dict[Power, int] = attrs.field(hash=False)
    manpower_from_events: dict[Power, int] = attrs.field(hash=False)

    def __str__(self) -> str:
        held = ", ".join(f"{it} ${self.treasuries[it]}" for it in Power if it in self.treasuries)
        return f"Treasuries, with savings above ${RESERVE} spent and the income in: {held}."

    def gains(self) -> Gains:
        return [
            *((power, MONEY, change) for power, change in self.money_from_events.items()),
            *((power, MANPOWER, change) for power, change in self.manpower_from_events.items()),
        ]

    def do(self, board: Board) -> None:
        for power, nation in board.nations.items():
            nation.money, nation.manpower = self.treasuries[power], self.manpower[power]


@attrs.frozen
class ChangeRelations(Chore):
    """Two powers go to war, make peace or ally, which moves the status of each by `points`."""

    one: Power
    other: Power
    relation: Literal["war", "peace", "alliance"]
    points: tuple[int, int] = (0, 0)

    def __str__(self) -> str:
        verb = {"war": "goes to war with", "peace": "defeats", "alliance": "allies with"}
        return f"In the year's politics, {self.one} {verb[self.relation]} {self.other}."

    def do(self, board: Board) -> None:
        pair = self.one, self.other
        board.wars = [it for it in board.wars if {*it} != {*pair}]
        board.alliances = [it for it in board.alliances if {*it} != {*pair}]
        for power, points in zip(pair, self.points, strict=True):
            board.nations[power].move_status(points)
        if self.relation == "alliance":
            board.alliances.append(pair)
        elif self.relation == "war":
            board.wars.append(pair)
            if front := [name for name, it in board.provinces.items() if it.home == self.other]:
                board.depots[f"Field depot of {self.one}"] = Depot(self.one, min(front), 3)


@attrs.frozen
class ConquerMinor(Chore):
    """A power takes a neutral minor country."""

    power: Power
    minor: str

    def __str__(self) -> str:
        return f"In the year's campaigns, {self.power} conquers {self.minor}."

    def do(self, board: Board) -> None:
        hand_over(board, self.minor, self.power, free_state=False)


@attrs.frozen
class Recover(Chore):
    """Undoes a year's wear, so that a long game neither runs out of targets nor grows."""

    def __str__(self) -> str:
        return "Over the winter, cities are rebuilt and forces return to their usual strength."

    def do(self, board: Board) -> None:
        board.plundered, board.burned = [], []
        for nation in board.nations.values():
            if drift := int((_MIDDLE_OF_THE_TRACK - nation.points) / 4):
                nation.move_status(drift)
        for name, fleet in board.fleets.items():
            if fleet.ships != fleet.full:
                board.fleets[name] = attrs.evolve(fleet, ships=fleet.full)
        for name, force in board.forces.items():
            troops = force.full
            if force.kind == "feudal corps":
                troops = {troop: count - count // 3 for troop, count in troops.items()}
            if force.troops != troops:
                board.forces[name] = attrs.evolve(force, troops=troops)
        self._age_leaders(board)

    def _age_leaders(self, board: Board) -> None:
        # A sick leader must stay, because the ledger will return him.
        leaders = board.leaders.items()
        talented = sorted(
            (it.arrival, name) for name, it in leaders if it.arrival and it.state != "sick"
        )
        if len(talented) > _MOST_TALENTED_LEADERS:
            *forgotten, oldest = (name for _, name in talented[: 1 - _MOST_TALENTED_LEADERS])
            for name in forgotten:
                del board.leaders[name]
            board.leaders[oldest] = attrs.evolve(board.leaders[oldest], state="dead")
        exiled = sorted(name for name, it in leaders if it.state == "exiled")
        for name in exiled[2:]:
            board.leaders[name] = attrs.evolve(board.leaders[name], state="active")
