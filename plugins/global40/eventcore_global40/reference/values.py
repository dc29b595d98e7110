"""Checks a lasting value that a referee begins on the reference world."""

from eventcore import InputError, Lasting, find_name
from eventcore_global40.geography import RUSSIA
from eventcore_global40.modifiers import OPEN_RAILWAYS, RailwaysCut, TerritoryValue
from eventcore_global40.reference.board import Board


def check_value(board: Board, value: Lasting) -> None:
    """Raise `InputError` for a value that no event could have begun. It would go unnoticed."""
    match value:
        case TerritoryValue(territory, worth):
            find_name(territory, board.places, "territory", exact=True)
            if worth < 0:
                raise InputError("A territory cannot be worth less than 0 IPC.")
        case RailwaysCut(territories):
            for territory in territories:
                find_name(territory, RUSSIA, "Russian territory", exact=True)
            if len(territories) > OPEN_RAILWAYS:
                raise InputError("At most 3 Russian territories stay open.")
