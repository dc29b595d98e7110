"""A program with a board of its own, which leaves the events in America to eventcore."""

import copy
from dataclasses import dataclass, field
from typing import assert_never

import eventcore
from eventcore_america_deck import (
    AnyEffect,
    Office,
    Sea,
    Symbol,
    World,
    conflict_sides,
    effects,
    empires,
    load,
    rebel_strength,
)

# Four regions in a ring. Each has two orders, and each order is linked to one neighbour.
LINKS = {
    "Bay": {"Ferry": "Hills", "Wharf": "Cape"},
    "Cape": {"Fort": "Delta", "Light": "Bay"},
    "Delta": {"Levee": "Hills", "Docks": "Cape"},
    "Hills": {"Mine": "Delta", "Pass": "Bay"},
}
COASTS = {Sea.WEST: ["Hills"], Sea.EAST: ["Bay", "Cape"], Sea.SOUTH: ["Delta"]}
STRENGTHS = {"Regiment": 1, "Rangers": 2}
RANGERS_PRICE = 3


@dataclass
class Board:
    """The host's state. It meets `World` by having its methods; it inherits nothing."""

    colonies: dict[str, int] = field(default_factory=lambda: {"Bay": 2, "Cape": 1})
    nations: dict[str, int] = field(default_factory=lambda: {"Delta": 1, "Hills": 3})
    overlords: dict[str, str] = field(default_factory=dict)
    closed: set[str] = field(default_factory=set)
    collectors: dict[str, str] = field(default_factory=lambda: {"Wharf": "Ann"})
    offices: dict[Office, str] = field(
        default_factory=lambda: {Office.COMMANDER: "Ann", Office.COLONIAL_SECRETARY: "Ben"}
    )
    ready: dict[str, int] = field(default_factory=dict)
    cash: int = 6
    trophies: dict[str, int] = field(default_factory=lambda: {"Ann": 0, "Ben": 0})
    points: dict[str, int] = field(default_factory=lambda: {"Ann": 0, "Ben": 0})
    stormy: tuple[Sea, ...] = ()

    def regions(self) -> list[str]:
        return list(LINKS)

    def neighbours(self, region: str) -> list[str]:
        return list(LINKS[region].values())

    def neighbour_at(self, region: str, symbol: Symbol) -> str:
        return self.neighbours(region)[1 if symbol is Symbol.SQUARE else 0]

    def coast(self, sea: Sea) -> list[str]:
        return COASTS[sea]

    def orders(self, region: str) -> list[str]:
        return list(LINKS[region])

    def linked_orders(self, region: str, neighbour: str) -> list[str]:
        return [order for order, far in LINKS[region].items() if far == neighbour]

    def assigns_backs(self) -> bool:
        return False

    def card_backs(self, card: str) -> list[str]:
        return []

    def is_colonized(self, region: str) -> bool:
        return region in self.colonies

    def overlord(self, region: str) -> str | None:
        return self.overlords.get(region)

    def strength(self, region: str) -> int:
        return self.nations[region]

    def unrest(self, region: str) -> int:
        return self.colonies[region]

    def open_orders(self, region: str) -> set[str]:
        return LINKS[region].keys() - self.closed

    def collector(self, region: str, order: str) -> str | None:
        return self.collectors.get(order)

    def holder(self, office: Office) -> str | None:
        return self.offices.get(office)

    def latest_act(self) -> str:
        return "Harbour Act"

    def regions_on_act(self, act: str) -> list[str]:
        return ["Bay"]

    def extra_rebels(self) -> int:
        return 0

    def money(self) -> int:
        return self.cash

    def alliances_on_offer(self) -> list[str]:
        return [] if "Rangers" in self.ready else ["Rangers"]

    def alliance_price(self, alliance: str) -> int:
        return RANGERS_PRICE

    def piece_kinds(self) -> list[str]:
        return list(self.ready)

    def ready_pieces(self, kind: str) -> int:
        return self.ready[kind]

    def piece_strength(self, kind: str) -> int:
        return STRENGTHS[kind]

    def apply(self, effect: AnyEffect) -> None:
        match effect:
            case effects.ReportStorm(seas):
                self.stormy = seas
            case effects.ChangeStrength(region, amount):
                self.nations[region] += amount
            case effects.SetStrength(region, strength):
                self.nations[region] = strength
            case effects.ChangeUnrest(region, amount):
                self.colonies[region] += amount
            case effects.Correspondence(region):
                # This table's house rule: the letters reach every neighbouring colony.
                for colony in self.colonies.keys() & self.neighbours(region):
                    self.colonies[colony] += 1
            case effects.OpenOrder(order=order):
                self.closed.remove(order)
            case effects.CloseOrder(order=order):
                self.closed.add(order)
            case effects.ReturnCollector(order=order):
                del self.collectors[order]
            case effects.Dominate(region, capital):
                self.overlords[region] = capital
            case effects.LeaveEmpire(region):
                del self.overlords[region]
            case effects.LoseColony(region, strength):
                del self.colonies[region]
                self.nations[region] = strength
            case effects.ExhaustPieces(kind, count):
                self.ready[kind] -= count
            case effects.BuyAlliance(alliance, price):
                self.cash -= price
                self.ready[alliance] = 1
            case effects.GainTrophies(player, count):
                self.trophies[player] += count
            case effects.DismissCommander(player):
                del self.offices[Office.COMMANDER]
                self.trophies[player] //= 2
            case effects.Disgrace(player):
                del self.offices[Office.COLONIAL_SECRETARY]
                self.points[player] -= 1
            case _:
                assert_never(effect)


def choose(decision: eventcore.Decision) -> int | str:
    """Stand in for the players: the strongest pieces fight, and the Secretary buys all there is."""
    return decision.options[-1 if decision.player == Office.COMMANDER else 0]


# --8<-- [start:play]
board = Board()
world: World = board  # A type checker names any question that is missing.
session = eventcore.Session(load(), world=world, seed=7)

for _ in range(5):
    # The host's own part of the turn.
    board.ready = {"Regiment": 6}
    board.offices.setdefault(Office.COMMANDER, "Ann")
    board.offices.setdefault(Office.COLONIAL_SECRETARY, "Ben")

    session.play_turn()
    while session.pending:
        # Play can be saved in the middle of a defence. The host keeps its board beside the save.
        save, board = session.dumps(), copy.deepcopy(board)
        session = eventcore.Session.loads(save, world=board)

        decision = session.pending[0]
        session.answer(decision.id, choose(decision))

for record in session.log:
    print(record.text)

print("Empires:", empires(session))
print("A Revolt now would have", rebel_strength(session))
print("A circle Conflict in Bay would be between", conflict_sides(session, "Bay", Symbol.CIRCLE))
# --8<-- [end:play]
