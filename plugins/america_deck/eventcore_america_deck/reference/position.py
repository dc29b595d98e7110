"""The reference world."""

from __future__ import annotations

from functools import cache
from pathlib import Path
from typing import assert_never

import attrs

from eventcore import ReferenceWorld
from eventcore_america_deck import effects
from eventcore_america_deck.pieces import Act, Pieces
from eventcore_america_deck.reference import host_effects
from eventcore_america_deck.reference.board import Board
from eventcore_america_deck.reference.checks import check
from eventcore_america_deck.vocabulary import Office, Sea, Symbol


@attrs.define
class Position(Board, ReferenceWorld):
    """The reference world: a whole board in memory. Get one from `demo()` or `load(path)`."""

    @classmethod
    def demo(cls) -> Position:
        """Return a new copy of the invented map of eight regions."""
        return _demo().copy()

    def check(self) -> None:
        """Raise `WorldError` if this is no legal board. Names in another case are respelled."""
        check(self)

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

    def apply(self, effect: effects.AnyEffect | host_effects.AnyHostEffect) -> None:
        """Carry out an effect of the deck or of the stand-in host."""
        # Cases are tried in order, so the most frequent ones come first.
        match effect:
            case effects.ChangeUnrest():
                self.map[effect.region].unrest += effect.amount
            case effects.CloseOrder():
                self.map[effect.region].change_order(effect.order, open=False)
            case effects.OpenOrder() | effects.ReturnCollector():
                self.map[effect.region].change_order(effect.order, open=True)
            case effects.ExhaustPieces(kind, count):
                self.army[kind].ready -= count
                self.army[kind].exhausted += count
            case effects.ReportStorm(seas):
                self.storm = seas
            case effects.ChangeStrength(region, amount):
                self.map[region].strength += amount
            case effects.GainTrophies(player, count):
                self.players[player].trophies += count
            case effects.SetStrength(region, strength):
                self.map[region].strength = strength
            case effects.Correspondence(region):
                if colonies := [it for it in self.neighbours(region) if self.is_colonized(it)]:
                    self.map[min(colonies, key=self.unrest)].unrest += 1
            case effects.Dominate(region, capital):
                self.map[region].overlord = capital
            case effects.LeaveEmpire(region):
                self.map[region].overlord = None
            case effects.LoseColony(region, strength):
                lost = self.map[region]
                lost.colonized, lost.unrest, lost.strength = False, 0, strength
            case effects.BuyAlliance(alliance, price):
                self.treasury -= price
                self.army[alliance] = Pieces(self.alliances[alliance].strength, ready=1)
            case effects.DismissCommander(player):
                lost_trophies = (self.players[player].trophies + 1) // 2
                self.players[player].trophies -= lost_trophies
                self.forfeited += lost_trophies
                del self.offices[Office.COMMANDER]
            case effects.Disgrace(player):
                self.players[player].victory_points -= 1
                del self.offices[Office.COLONIAL_SECRETARY]
            case _:
                self._apply_host_effect(effect)

    def _apply_host_effect(self, effect: host_effects.AnyHostEffect) -> None:
        match effect:
            case host_effects.PlaceCollector(region, order, player):
                self.map[region].change_order(order, open=True, collector=player)
            case host_effects.RefreshArmy():
                self.army = {
                    kind: Pieces(pieces.strength, pieces.ready + pieces.exhausted)
                    for kind, pieces in self.army.items()
                    if kind not in self.alliances
                }
            case host_effects.GrantFunds(amount):
                self.treasury += amount
            case host_effects.ReturnTrophies(count):
                self.forfeited -= count
            case host_effects.Appoint(office, player):
                self.offices[office] = player
            case host_effects.Colonize(region):
                self.map[region].colonized, self.map[region].strength = True, 0
            case host_effects.PassAct(name, regions):
                self.act = Act(name, regions)
            case _:
                assert_never(effect)


@cache
def _demo() -> Position:
    return Position.load(Path(__file__).with_name("demo.toml"))
