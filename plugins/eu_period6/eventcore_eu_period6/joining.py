"""Joining a campaign in which an event is running."""

from eventcore import Ruling
from eventcore_eu_period6.tables import BY_NUMBER
from eventcore_eu_period6.under_way import UnderWay
from eventcore_eu_period6.world import World


def join(ruling: Ruling[World], *events: UnderWay) -> None:
    """Put running events in force as they stand, oldest first. The board does not change.

    Raises:
        InputError: When the ruling ends, if what is said does not fit the event or the board.
    """
    for state in sorted(events, key=lambda it: it.since):
        ruling.begin(state)
        ruling.force(BY_NUMBER[state.number])
