"""Rounds, and the turns in them."""

from eventcore import Boundary, Setup, end_of, say
from eventcore_global40.phases import turn_of
from eventcore_global40.vocabulary import Power


def date(game: Setup, turn: int) -> str:
    """Return the name of a session's turn, such as "Round 2"."""
    return say("Round {turn}", turn=turn)


def this_turn(power: Power) -> Boundary:
    """Return what "this turn" means in an event: until `power` has played in this round."""
    return end_of(turn_of(power))
