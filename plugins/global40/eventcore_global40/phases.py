"""The phases of a round: `EVENTS`, then one for each player, named after it."""

from eventcore import Boundary, end_of
from eventcore_global40.powers import Power

EVENTS = "events"


def turn_of(power: Power) -> str:
    """The phase in which `power` buys, fights, moves and collects."""
    return power.player.value


def this_turn(power: Power) -> Boundary:
    """What "this turn" means in an event: until `power` has played in this round."""
    return end_of(turn_of(power))
