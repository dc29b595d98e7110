"""Lasting values that outlive their event. A group that joins late begins those that apply."""

from eventcore_eu_period6.events.cossacks import MazeppasRevolt
from eventcore_eu_period6.events.jacobites import StuartReigns
from eventcore_eu_period6.events.seven_years_war import LatinMinorsCatchUp
from eventcore_eu_period6.history import JacobitesWon

__all__ = ["JacobitesWon", "LatinMinorsCatchUp", "MazeppasRevolt", "StuartReigns"]
