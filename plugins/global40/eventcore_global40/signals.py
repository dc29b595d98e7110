"""News from the board, which a host sends with `Session.notify`."""

from typing import TypeAlias

import attrs

from eventcore import InputError, Signal, Situation, find_name
from eventcore_global40.phases import PLAYER_PHASES
from eventcore_global40.vocabulary import Power
from eventcore_global40.world import World

__all__ = ["AnySignal", "TerritoryCaptured"]


@attrs.frozen
class TerritoryCaptured(Signal):
    """A power has taken a territory in combat. Send it once the board shows that.

    While Soviet partisans cut the railways, this lets Germany use land that it has just won.
    """

    during = PLAYER_PHASES
    territory: str
    by: Power

    def __str__(self) -> str:
        return self.say("{by} captures {territory}.")

    def check(self, now: Situation[World]) -> None:
        find_name(self.by, now.world.powers(), "power", exact=True)
        if not now.world.on_map(self.territory):
            raise InputError(self.say("There is no territory {territory!r:.60} on the map."))
        if now.world.side(self.territory) != Power(self.by).side:
            raise InputError(self.say("The board does not show that {by} has taken {territory}."))


AnySignal: TypeAlias = TerritoryCaptured
