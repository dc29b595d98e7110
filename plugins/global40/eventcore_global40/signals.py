"""News from the board, which a host sends with `Session.notify`."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import TypeAlias

import attrs

from eventcore import Change, InputError, Signal, Situation, find_name
from eventcore_global40.phases import PLAYER_PHASES
from eventcore_global40.reference.set_up import map_of_1940
from eventcore_global40.vocabulary import Power
from eventcore_global40.world import World

__all__ = ["AnySignal", "TerritoryCaptured"]

_OF_A_TERRITORY = (
    "controller",
    "side",
    "neutral_infantry",
    "facilities",
    "damage",
    "allies_ever_held",
)
_OF_A_POWER = (
    "money",
    "territories_of",
    "garrisons_of",
    "sites_of",
    "allies_ever_invaded_mongolia",
)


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

    def changed_answers(self) -> Iterable[Change]:
        return [*(Change(it, self.territory) for it in _OF_A_TERRITORY), *map(Change, _OF_A_POWER)]

    def check(self, now: Situation[World]) -> None:
        find_name(self.by, now.world.powers(), "power", exact=True)
        if not now.world.on_map(self.territory):
            for near in get_close_matches(
                self.territory[:60], map_of_1940().keys() - {self.territory}, 1, 0.8
            ):
                raise InputError(
                    self.say(
                        "There is no territory {territory!r:.60}. Did you mean {near!r}?", near=near
                    )
                )
            raise InputError(self.say("There is no territory {territory!r:.60} on the map."))
        if now.world.side(self.territory) != Power(self.by).side:
            raise InputError(self.say("The board does not show that {by} has taken {territory}."))


AnySignal: TypeAlias = TerritoryCaptured
