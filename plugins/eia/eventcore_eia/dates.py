"""From turns to months."""

from typing import Any

from eventcore import Boundary, Setup, Situation, end_of, say, turns
from eventcore_eia.options import MONTHS, START_MONTH, START_YEAR
from eventcore_eia.phases import ECONOMIC, TIME_RECORD

SUMMER = ("June", "July", "August")
WINTER = ("December", "January", "February")

NEXT_ECONOMIC_PHASE = end_of(ECONOMIC)
THIS_TURN = turns(1)


def month(now: Situation[Any]) -> str:
    """Return the month in progress or about to start."""
    return MONTHS[_months_since_new_year(now, now.turn) % 12]


def date(game: Setup, turn: int) -> str:
    """Return a turn's name, such as "March 1798"."""
    years, index = divmod(_months_since_new_year(game, turn), 12)
    return say("{month} {year}", month=MONTHS[index], year=game.option(START_YEAR) + years)


def first_economic_turn(game: Setup) -> int:
    """Return the first turn that has an economic phase. Every third after it has one too."""
    return 3 - MONTHS.index(game.option(START_MONTH)) % 3


def end_of_winter(now: Situation[Any]) -> Boundary:
    """Return the end of February. A frost that is forced in another season lasts this turn."""
    return turns(len(WINTER) - WINTER.index(month(now))) if month(now) in WINTER else THIS_TURN


def next_december_economic_phase(now: Situation[Any]) -> Boundary:
    """Return the end of the first economic phase of a December that is not over yet."""
    ahead = MONTHS.index("December") - MONTHS.index(month(now))
    missed = ahead == 0 and now.phase == TIME_RECORD
    return end_of(ECONOMIC, turns_ahead=12 if missed else ahead)


def _months_since_new_year(game: Setup | Situation[Any], turn: int) -> int:
    return MONTHS.index(game.option(START_MONTH)) + turn - 1
