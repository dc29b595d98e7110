"""Makes a conquest that a person reports happen on the reference world."""

from eventcore import Context, InputError, find_name, say
from eventcore_global40.phases import turn_of
from eventcore_global40.reference.accounts import CorrectIncome
from eventcore_global40.reference.board import Board
from eventcore_global40.reference.host_effects import Conquer
from eventcore_global40.signals import TerritoryCaptured
from eventcore_global40.world import World


def hear_of_capture(ctx: Context[World], board: Board, capture: TerritoryCaptured) -> None:
    """Hand the territory over, unless the captor's side holds it already."""
    power = find_name(capture.by, ctx.world.powers(), "power", exact=True)
    territory = find_name(capture.territory, board.places, "territory", exact=True)
    if board.places[territory].sea or board.places[territory].impassable:
        raise InputError(say("{place} is no territory that can be captured.", place=territory))
    if ctx.world.side(territory) != board.sides[power]:
        ctx.emit(Conquer(power, territory))
        if ctx.phase == turn_of(power):
            # The stand-in collected as this phase began, but a conquest pays in the same turn.
            ctx.then(CorrectIncome(power.player))
