"""The reference world, and the stand-in that plays the host's part on it."""

from eventcore_eu_period6.reference.position import Position

__all__ = ["Position"]
