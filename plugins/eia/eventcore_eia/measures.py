"""The units in which effects report what they give or cost."""

from collections.abc import Iterable
from typing import TypeAlias

Gains: TypeAlias = Iterable[tuple[str, str, int]]

MONEY = "money"
POINTS = "political points"
MANPOWER = "manpower"
TROOPS = "troops"
SHIPS = "ships"

MEASURES = (MONEY, POINTS, MANPOWER, TROOPS, SHIPS)
