"""The ids of a turn's phases, in order."""

__all__ = ["EVENTS", "UPKEEP"]

EVENTS = "events"
UPKEEP = "upkeep"
"""The rest of the turn, which belongs to the host."""
