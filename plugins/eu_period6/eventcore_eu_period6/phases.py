"""The phases of a turn, and the calendar."""

MONARCHS = "monarchs"
EVENTS = "events"
DIPLOMACY = "diplomacy"
INCOME = "income"
ADMINISTRATION = "administration"
MILITARY = "military"
REDEPLOYMENT = "redeployment"
PEACE = "peace"
INTERPHASE = "interphase"

FIRST_GAME_TURN = 43
PERIOD_TURNS = 12


def years(turn: int) -> str:
    """The five years of a session's turn, such as "1700-1704"."""
    first = 1700 + 5 * (turn - 1)
    return f"{first}-{first + 4}"
