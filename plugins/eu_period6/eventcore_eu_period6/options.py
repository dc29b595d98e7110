"""The readings of the rules that a group can choose between."""

from eventcore import Option

__all__ = [
    "EVENTS_PER_TURN",
    "HANOVER_NEEDS_MARKS_ONLY",
    "POLISH_VASSAL_AS_WRITTEN",
    "SLAVE_REVOLTS_IN_WEST_INDIES",
    "STARRED_EVENTS_ONCE",
    "UNION_AFTER_JACOBITES",
]

EVENTS_PER_TURN = Option(
    "events_per_turn", 2, "How many events each events phase draws.", choices=range(7)
)
POLISH_VASSAL_AS_WRITTEN = Option(
    "polish_vassal_as_written",
    False,
    "Event 4: a victorious Poland becomes a French vassal only if FRA is protestant.",
)
HANOVER_NEEDS_MARKS_ONLY = Option(
    "hanover_needs_marks_only",
    False,
    "Event 6: events 8 and 16 need only be marked off, whether or not they took effect.",
)
UNION_AFTER_JACOBITES = Option(
    "union_after_jacobites",
    False,
    "Event 8: the Act of Union can still happen after ENG has lost to the Jacobites of event 10.",
)
STARRED_EVENTS_ONCE = Option(
    "starred_events_once", False, "Events 12 and 14 happen only once, like the others."
)
SLAVE_REVOLTS_IN_WEST_INDIES = Option(
    "slave_revolts_in_west_indies",
    False,
    "Event 12: the revolt strikes a COL in the West Indies, not any COL of that country.",
)

OPTIONS = (
    EVENTS_PER_TURN,
    POLISH_VASSAL_AS_WRITTEN,
    HANOVER_NEEDS_MARKS_ONLY,
    UNION_AFTER_JACOBITES,
    STARRED_EVENTS_ONCE,
    SLAVE_REVOLTS_IN_WEST_INDIES,
)
