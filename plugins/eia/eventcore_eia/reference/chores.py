"""The effects of the stand-in host. All of their rules are invented."""

from typing import Literal

import attrs

from eventcore import Effect
from eventcore_eia.measures import MANPOWER, MONEY, Gains
from eventcore_eia.reference.board import Board
from eventcore_eia.reference.pieces import Depot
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
    """A quarter's money after upkeep, and manpower; and how much of each is due to events."""

    money: dict[Power, int] = attrs.field(hash=False)
    manpower: dict[Power, int] = attrs.field(hash=False)
    money_from_events: dict[Power, int] = attrs.field(hash=False)
    manpower_from_events: dict[Power, int] = attrs.field(hash=False)

    def __str__(self) -> str:
        incomes = ", ".join(self._income(power) for power in Power if power in self.money)
        return f"The powers spend their savings above ${RESERVE} and collect: {incomes}."

    def gains(self) -> Gains:
        return [
            *((power, MONEY, change) for power, change in self.money_from_events.items()),
            *((power, MANPOWER, change) for power, change in self.manpower_from_events.items()),
        ]

    def do(self, board: Board) -> None:
        for power, nation in board.powers.items():
            money = (nation.money if nation.money < RESERVE else RESERVE) + self.money[power]
            nation.money, nation.manpower = money if money > 0 else 0, self.manpower[power]

    def _income(self, power: Power) -> str:
        changes = []
        if money := self.money_from_events.get(power):
            changes.append(f"{'+' if money > 0 else '-'}${abs(money)}")
        if manpower := self.manpower_from_events.get(power):
            changes.append(f"{manpower:+} manpower")
        events = f" ({' and '.join(changes)} from events)" if changes else ""
        return f"{power} {'-' if self.money[power] < 0 else ''}${abs(self.money[power])}{events}"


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
            board.powers[power].move_status(points)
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
        board.hand_over(self.minor, self.power, free_state=False)


@attrs.frozen
class Recover(Chore):
    """Undoes a year's wear, so that a long game neither runs out of targets nor grows."""

    def __str__(self) -> str:
        return "Over the winter, cities are rebuilt and forces return to their usual strength."

    def do(self, board: Board) -> None:
        board.plundered, board.burned = [], []
        for nation in board.powers.values():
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
