"""The ids of a round's phases: `EVENTS`, then one for each player, named after it."""

from eventcore_global40.vocabulary import Power

__all__ = ["EVENTS", "turn_of"]

EVENTS = "events"


def turn_of(power: Power) -> str:
    """The phase in which `power` buys, fights, moves and collects."""
    return power.player.value
