"""The ids of a turn's phases."""

EVENTS = "events"
UPKEEP = "upkeep"
"""The rest of the turn, which belongs to the host."""
