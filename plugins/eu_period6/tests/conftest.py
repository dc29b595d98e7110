"""A scenario that also plays the host: it changes the board, and then reports that."""

import functools

import pytest

import eventcore
from eventcore.testing import Scenario
from eventcore_eu_period6 import (
    Cession,
    EventFacts,
    Power,
    Status,
    casus_belli,
    effects,
    event_facts,
    reinforcements,
    signals,
)


class Table(Scenario):
    """The 1700 position, with short words for what a host does and asks."""

    def align(self, minor, power, status="MA"):
        self.world.apply(effects.SetStatus(minor, Status(status), Power(power)))

    def ordinary_austria(self):
        self.world.apply(effects.EndHabsburgBond())

    def major_austria(self):
        board = self.world
        board.habsburgs, board.imperial_crown = False, "AUT"
        board.countries["AUT"] = board.countries.pop("Austria")
        for province in board.provinces_of("Austria"):
            board.change_place(province, owner="AUT")

    def war(self, attacker, target, ally_of=None, **given):
        self.world.apply(effects.DeclareWar(attacker, target))
        self.notify(signals.WarDeclared(attacker, target, ally_of), **given)

    def take(self, province, by, **given):
        self.world.change_place(province, occupier=None if self.world.owner(province) == by else by)
        self.notify(signals.ProvinceCaptured(province, by), **given)

    def peace(self, winners, losers, level=0, cede=None, enforced=False, **given):
        """Each side is a string of names. `cede` gives each province's taker."""
        winners, losers = tuple(winners.split()), tuple(losers.split())
        cessions = tuple(Cession(it, self.world.owner(it), by) for it, by in (cede or {}).items())
        self.world.apply(effects.MakePeace(winners, losers, level))
        for cession in cessions:
            self.world.apply(effects.Annex(cession.province, cession.taker))
        self.notify(signals.PeaceMade(winners, losers, level, cessions, enforced), **given)

    def facts(self, number):
        return event_facts(self, f"{number}:VI")

    def cbs(self, holder):
        """For each target, whether the CB is free."""
        return {right.target: right.free for right in casus_belli(self, holder)}

    def rolls(self, side):
        """The statuses of a side's reinforcement rolls, or None under the normal rules."""
        orders = reinforcements(self, side)
        return orders and [stance.name.lower() for stance in orders.rolls]

    def position_of(self, minor):
        return self.world.status(minor), self.world.controller(minor)

    def enemies_of(self, country):
        return set(self.world.enemies_of(country))

    def provinces_of(self, country):
        return set(self.world.provinces_of(country))

    def assert_passed_over(self, number, *, marked_off, rerolled):
        """Draw an event. The scenario fails if a re-roll is missing, or is one too many."""
        self.roll_on("events", rolls=[number, 17] if rerolled else [number])
        assert self.facts(number) == EventFacts(marked_off=marked_off)

    @property
    def vp(self):
        return {name: it.vp for name, it in self.world.countries.items() if it.vp}


@functools.cache
def _game(**options):
    return eventcore.load_game("eu_period6", options=options)


@pytest.fixture
def table_with():
    return lambda world=None, **options: Table(_game(**options), world)


@pytest.fixture
def t(table_with):
    return table_with()
