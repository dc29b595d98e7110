"""What a player at the table would write down of the events' wars in Europa Universalis.

It follows the rulings by itself, and never reads the plugin's own record of a war.
"""

from dataclasses import dataclass, field
from itertools import product

import eventcore_eu_period6 as eu
from eventcore_eu_period6 import Power

POWERS = {*map(str, Power)}


def player(board, country):
    if country in POWERS:
        return country
    return "SPA" if country == "Austria" and board.habsburgs else board.controller(country)


@dataclass
class Diary:
    """One event's war. `notes` are the event's own fields of `UnderWay`."""

    event: str
    since: int
    centre: list
    side: list = field(default_factory=list)
    opponents: list = field(default_factory=list)
    fronts: list = field(default_factory=list)
    peaces: list = field(default_factory=list)
    players: dict = field(default_factory=dict)
    notes: dict = field(default_factory=dict)

    @property
    def fighting(self):
        return {country for front in self.fronts for country in front}

    def facing(self, country):
        """Those who are still fighting on the other side, if `country` is still fighting."""
        other = self.opponents if country in self.side else self.side
        return [it for it in other if {country, it} <= self.fighting]

    def add(self, attacker, target, ally=None):
        for friend, foe in ((attacker, target), (target, attacker)):
            beside = ally in (self.side if friend == attacker else self.opponents)
            known = friend in self.side or foe in self.opponents or beside
            if known and friend not in self.opponents and foe not in self.side:
                self.side = [*dict.fromkeys([*self.side, friend])]
                self.opponents = [*dict.fromkeys([*self.opponents, foe])]
                self.fronts = [*dict.fromkeys([*self.fronts, (friend, foe)])]
                return

    def sign(self, peace):
        at_stake = self.fronts + [("Sweden", "Denmark")] * ("truce" in self.notes)
        if closed := [it for it in at_stake if peace.between(*it)]:
            self.fronts = [it for it in self.fronts if it not in closed]
            self.peaces.append((peace, {country for front in closed for country in front}))
            if ("Sweden", "Denmark") in closed:
                self.notes.pop("truce", None)

    def result(self, country):
        """The level by which a country has won or lost, by the ruling on its weightiest peace."""
        signed = [
            (peace.margin(country), bool(POWERS & signers & {*peace.opponents(country)}))
            for peace, signers in reversed(self.peaces)
            if country in signers
        ]
        if any(margin == -5 for margin, _ in signed):
            return -5
        decisive = [it for it in signed if it[0]]
        with_powers = [it for it in decisive if it[1]]
        return max((margin for margin, _ in with_powers or decisive), key=abs, default=0)

    def annexed(self, by, of):
        cessions = (
            it for peace, signers in self.peaces for it in peace.cessions if {by, of} <= signers
        )
        return [it.province for it in cessions if (it.taker, it.giver) == (by, of)]

    def under_way(self, board):
        """What the group would tell a new session."""
        plain = [
            it for it in product(self.side, self.opponents) if it[1] in board.enemies_of(it[0])
        ]
        return eu.UnderWay(
            self.event,
            self.since,
            side=tuple(self.side),
            opponents=tuple(self.opponents),
            fronts=() if {*plain} == {*self.fronts} else tuple(self.fronts),
            peaces=tuple(
                _part(peace, signers) for peace, signers in self.peaces if self._faced(peace)
            ),
            players={it: power for it, power in self.players.items() if it not in self.fighting},
            **self.notes,
        )

    def _faced(self, peace):
        """False for the peace after which the Cossacks have changed sides."""
        return any(peace.between(*it) for it in product(self.side, self.opponents))


def _part(peace, signers):
    """The peace without those of another war. FRA and ENG stay, since event 11 may spare them."""
    stay = signers | ({"FRA", "ENG"} & {*peace.winners})
    winners, losers = (
        tuple(it for it in some if it in stay) for some in (peace.winners, peace.losers)
    )
    cessions = tuple(it for it in peace.cessions if {it.giver, it.taker} <= signers)
    return eu.signals.PeaceMade(winners, losers, peace.level, cessions, peace.enforced)
