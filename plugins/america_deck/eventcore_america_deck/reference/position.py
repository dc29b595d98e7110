"""The reference world."""

from __future__ import annotations

from functools import cache
from itertools import cycle
from pathlib import Path
from typing import assert_never

import attrs

from eventcore import ReferenceWorld
from eventcore_america_deck import effects
from eventcore_america_deck.pieces import Act, Alliance, Pieces, Region, Score
from eventcore_america_deck.reference import chores
from eventcore_america_deck.reference.checks import check
from eventcore_america_deck.vocabulary import Office, Sea, Symbol

_DEFAULT_PLAYERS = ("Red", "Blue", "Green")


@attrs.define
class Position(ReferenceWorld):
    """A whole board in memory, which meets `World`. Get one from `demo()` or `load(path)`.

    Attributes:
        map: The regions, by name.
        players: Each player's `trophies` and `victory_points`.
        offices: Who holds each office that is not vacant. By default, the first players do.
        army: For each kind of piece, its `strength` and how many are `ready` and `exhausted`.
        alliances: The `strength` and `price` of each local alliance.
        treasury: What the Colonial Secretary can spend.
        act: The latest Colonial Act, with its `name` and `regions`.
        hidden_rebels: What the check for rebels adds to each revolt.
        storm: The seas of the latest storm.
        backs: For a card's id, the region on the back of each copy. Other backs are dealt.
    """

    map: dict[str, Region] = attrs.Factory(dict)
    players: dict[str, Score] = attrs.Factory(lambda: {it: Score() for it in _DEFAULT_PLAYERS})
    offices: dict[Office, str] = attrs.Factory(
        lambda self: dict(zip(Office, cycle(self.players), strict=False)), takes_self=True
    )
    army: dict[str, Pieces] = attrs.Factory(dict)
    alliances: dict[str, Alliance] = attrs.Factory(dict)
    treasury: int = 0
    act: Act | None = None
    hidden_rebels: int = 0
    storm: tuple[Sea, ...] = ()
    backs: dict[str, tuple[str, ...]] = attrs.Factory(dict)

    @classmethod
    def demo(cls) -> Position:
        """A new copy of the invented map of eight regions."""
        return _demo().copy()

    def check(self) -> None:
        """Raise `WorldError` if this is no legal board. Names in another case are respelled."""
        check(self)

    def copy(self) -> Position:
        """An independent copy."""
        return attrs.evolve(
            self,
            map={name: attrs.evolve(it, symbols={**it.symbols}) for name, it in self.map.items()},
            players={name: attrs.evolve(it) for name, it in self.players.items()},
            offices={**self.offices},
            army={kind: attrs.evolve(it) for kind, it in self.army.items()},
            alliances={**self.alliances},
            backs={**self.backs},
        )

    # The questions of `World`

    def regions(self) -> list[str]:
        return list(self.map)

    def neighbours(self, region: str) -> tuple[str, ...]:
        return self.map[region].neighbours

    def neighbour_at(self, region: str, symbol: Symbol) -> str | None:
        return self.map[region].symbols.get(symbol)

    def coast(self, sea: Sea) -> list[str]:
        return [name for name, region in self.map.items() if sea in region.coasts]

    def orders(self, region: str) -> list[str]:
        return [order.name for order in self.map[region].orders]

    def linked_orders(self, region: str, neighbour: str) -> list[str]:
        return [order.name for order in self.map[region].orders if neighbour in order.links]

    def assigns_backs(self) -> bool:
        return bool(self.backs)

    def card_backs(self, card: str) -> tuple[str, ...]:
        return self.backs.get(card, ())

    def is_colonized(self, region: str) -> bool:
        return self.map[region].colonized

    def overlord(self, region: str) -> str | None:
        return self.map[region].overlord

    def strength(self, region: str) -> int:
        return self.map[region].strength

    def unrest(self, region: str) -> int:
        return self.map[region].unrest

    def open_orders(self, region: str) -> list[str]:
        return [order.name for order in self.map[region].orders if order.open]

    def collector(self, region: str, order: str) -> str | None:
        return next(it.collector for it in self.map[region].orders if it.name == order)

    def holder(self, office: Office) -> str | None:
        return self.offices.get(office)

    def latest_act(self) -> str | None:
        return self.act.name if self.act else None

    def regions_on_act(self, act: str) -> tuple[str, ...]:
        return self.act.regions if self.act and self.act.name == act else ()

    def extra_rebels(self) -> int:
        return self.hidden_rebels

    def money(self) -> int:
        return self.treasury

    def alliances_on_offer(self) -> list[str]:
        return [alliance for alliance in self.alliances if alliance not in self.army]

    def alliance_price(self, alliance: str) -> int:
        return self.alliances[alliance].price

    def piece_kinds(self) -> list[str]:
        return list(self.army)

    def ready_pieces(self, kind: str) -> int:
        return self.army[kind].ready

    def piece_strength(self, kind: str) -> int:
        return self.army[kind].strength if kind in self.army else self.alliances[kind].strength

    def apply(self, effect: effects.AnyEffect | chores.AnyChore) -> None:
        """Carry out an effect of the deck or of the stand-in host."""
        match effect:
            case effects.ReportStorm(seas):
                self.storm = seas
            case effects.ChangeStrength(region, amount):
                self.map[region].strength += amount
            case effects.SetStrength(region, strength):
                self.map[region].strength = strength
            case effects.ChangeUnrest(region, amount):
                self.map[region].unrest += amount
            case effects.Correspondence(region):
                if colonies := [it for it in self.neighbours(region) if self.is_colonized(it)]:
                    self.map[min(colonies, key=self.unrest)].unrest += 1
            case effects.OpenOrder(region, order) | effects.ReturnCollector(region, order):
                self.map[region].change_order(order, open=True)
            case effects.CloseOrder(region, order):
                self.map[region].change_order(order, open=False)
            case effects.Dominate(region, capital):
                self.map[region].overlord = capital
            case effects.LeaveEmpire(region):
                self.map[region].overlord = None
            case effects.LoseColony(region, strength):
                lost = self.map[region]
                lost.colonized, lost.unrest, lost.strength = False, 0, strength
            case effects.ExhaustPieces(kind, count):
                self.army[kind].ready -= count
                self.army[kind].exhausted += count
            case effects.BuyAlliance(alliance, price):
                self.treasury -= price
                self.army[alliance] = Pieces(self.alliances[alliance].strength, ready=1)
            case effects.GainTrophies(player, count):
                self.players[player].trophies += count
            case effects.Disgrace(player):
                self.players[player].victory_points -= 1
                del self.offices[Office.COLONIAL_SECRETARY]
            case _:
                self._do_chore(effect)

    def _do_chore(self, chore: chores.AnyChore) -> None:
        match chore:
            case chores.RefreshArmy():
                self.army = {
                    kind: Pieces(pieces.strength, pieces.ready + pieces.exhausted)
                    for kind, pieces in self.army.items()
                    if kind not in self.alliances
                }
            case chores.GrantFunds(amount):
                self.treasury += amount
            case chores.Appoint(office, player):
                self.offices[office] = player
            case chores.Colonize(region):
                self.map[region].colonized, self.map[region].strength = True, 0
            case chores.PlaceCollector(region, order, player):
                self.map[region].change_order(order, open=True, collector=player)
            case chores.PassAct(name, regions):
                self.act = Act(name, regions)
            case _:
                assert_never(chore)


@cache
def _demo() -> Position:
    return Position.load(Path(__file__).with_name("demo.toml"))
