from functools import cache

import attrs
import pytest

from eventcore import Lasting, load_game
from eventcore.testing import Scenario

loaded = cache(lambda options: load_game("eia", options=dict(options)))


class Campaign(Scenario):
    """The demo position in an events phase, with shorthands for this game's tables."""

    def row(self, number, *rolls, **given):
        """Roll `number` on the events table, and then `rolls`."""
        self.before = self.world.copy()
        self.roll_on("events", rolls=[number, *rolls], **given)

    def disaster(self, number, *rolls, **given):
        self.row(1, number, *rolls, **given)

    def set(self, kind, name, /, **fields):
        """Change one piece of the position."""
        pieces = getattr(self.world, kind)
        pieces[name] = attrs.evolve(pieces[name], **fields)

    def next_month(self, count=1):
        for _ in range(count):
            self.advance("events")

    def lasts(self, holds):
        """The last phase in which `holds()` is true, and the first in which it is not."""
        assert holds()
        for _ in range(200):
            last = self.now
            self.advance()
            if not holds():
                return last, self.now
        return "for good"

    @property
    def now(self):
        return f"{self.session.date[:3]} {self.phase}"

    @property
    def points(self):
        """Whose political status has moved since the last row began, and how far."""
        return self._changes("points")

    @property
    def money(self):
        return self._changes("money")

    def nothing_happened(self, reason):
        unchanged = self.world == self.before and not self.in_force(Lasting)
        return unchanged and not self.effects and reason in self.text

    def _changes(self, field):
        changes = {
            power: getattr(nation, field) - getattr(self.before.nations[power], field)
            for power, nation in self.world.nations.items()
        }
        return {power: change for power, change in changes.items() if change}


@pytest.fixture
def start():
    def start(month="January", *, world=None, stand_in=False, **options):
        game = loaded(frozenset({"start_month": month, **options}.items()))
        return Campaign(game, world, phase="events", stand_in=stand_in)

    return start


@pytest.fixture
def game(start):
    return start()
