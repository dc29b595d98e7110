"""Checks a lasting value that a referee begins on the reference world."""

from eventcore import Lasting, find_name
from eventcore_eia import modifiers
from eventcore_eia.reference.board import Board
from eventcore_eia.reference.checks import folded
from eventcore_eia.vocabulary import MinorWar, Power


def check_value(board: Board, value: Lasting) -> None:
    """Raise `InputError` for a name that the board lacks. It would match nothing, or fail later."""
    match value:
        case modifiers.Muddy(name) | modifiers.Starving(name) | modifiers.Plagued(name):
            find_name(name, board.provinces, "province", exact=True)
        case modifiers.AmericansAshore(name):
            find_name(name, board.provinces, "province", exact=True)
        case modifiers.Mutinous(name):
            find_name(name, board.fleets, "fleet", exact=True)
        case modifiers.Sick(name):
            find_name(name, board.leaders, "leader", exact=True)
        case modifiers.VeteranGuards(corps, name):
            find_name(corps, board.forces, "corps", exact=True)
            find_name(name, board.leaders, "leader", exact=True)
        case modifiers.MinorWarRaging(name):
            # An expansion may add wars, so only another spelling of a known one is wrong.
            wars = [it for it in MinorWar if folded(it) == folded(name)]
            find_name(name, wars or [name], "minor war", exact=True)
    for power in (getattr(value, "power", None), *getattr(value, "targets", ())):
        if isinstance(power, Power):
            find_name(power, board.nations, "major power in play", exact=True)
