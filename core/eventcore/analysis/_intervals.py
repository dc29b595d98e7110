"""95% confidence intervals from exact sums."""

from __future__ import annotations

import math
from typing import Any, NamedTuple

import attrs

_Z = 1.959963984540054
_STUDENT = (12.706205, 4.302653, 3.182446, 2.776445)
"""The 97.5% points of Student's t for 1 to 4 degrees of freedom, where the series is poor."""


@attrs.frozen
class Estimate:
    """A figure and its 95% confidence interval.

    Attributes:
        value: The estimate.
        low: The lower end of the interval. It is `None` for the mean of a single observation.
        high: The upper end, or `None` in the same case.
    """

    value: float
    low: float | None
    high: float | None

    def __str__(self) -> str:
        if self.low is None or self.high is None:
            return f"{self.value:,.2f}"
        width = self.high - self.low
        places = min(max(1 - math.floor(math.log10(width)), 0), 6) if width > 0 else 0
        if (gap := max(self.low, -self.high)) > 0:  # Rounded to 0, it would seem to hold 0.
            places = max(places, min(1 - math.ceil(math.log10(2 * gap)), 12))
        value, low, high = (f"{it:z,.{places}f}" for it in (self.value, self.low, self.high))
        return f"{value} ({low} to {high})" if width > 0 else f"{self.value:z,g}"


def estimate_data(estimate: Estimate) -> dict[str, float | None]:
    """Return an estimate as JSON data, without the last digits, which differ between machines."""
    parts = {"value": estimate.value, "low": estimate.low, "high": estimate.high}
    return {name: None if it is None else float(f"{it:.10g}") for name, it in parts.items()}


def proportion(hits: int, count: int) -> Estimate:
    """Return a share with Wilson's interval, which is valid near 0 and 1 too."""
    centre = (hits + _Z**2 / 2) / (count + _Z**2)
    reach = _Z * math.sqrt(hits * (count - hits) / count + _Z**2 / 4) / (count + _Z**2)
    low, high = centre - reach if hits else 0.0, centre + reach if hits < count else 1.0
    return Estimate(hits / count, low, high)


class Sums(NamedTuple):
    """The sum of some values, of their squares, and of their sizes."""

    total: Any = 0
    squares: Any = 0
    sizes: Any = 0

    @classmethod
    def of(cls, value: Any, times: int = 1) -> Sums:
        """Return the sums of one value that came so many times."""
        return cls(times * value, times * value * value, times * abs(value))

    def plus(self, more: Sums) -> Sums:
        """Return the sums of both sets of values."""
        return Sums(self.total + more.total, self.squares + more.squares, self.sizes + more.sizes)

    def mean(self, count: int) -> Estimate:
        """Return the mean with Student's interval. Of values of one sign, it does not cross 0."""
        value = float(self.total / count)
        if count < 2:
            return Estimate(value, None, None)
        reach = _student(count - 1) * math.sqrt(self._variance(count) / count)
        low = max(value - reach, 0.0) if self.total == self.sizes else value - reach
        high = min(value + reach, 0.0) if self.total == -self.sizes else value + reach
        return Estimate(value, low, high)

    def rate(self, count: int) -> Estimate:
        """Return the mean of counts. Unlike Student's, its interval stays valid for rare events."""
        if self.squares == self.total:  # Every count is 0 or 1.
            return proportion(self.total, count)
        value = self.total / count
        if count < 2:
            return Estimate(value, None, None)
        # The score interval for counts whose variance grows in step with their mean.
        spread = _student(count - 1) ** 2 * self._variance(count) / self.total
        centre, reach = value + spread / 2, math.sqrt(spread * (value + spread / 4))
        return Estimate(value, centre - reach, centre + reach)

    def _variance(self, count: int) -> float:
        return float((count * self.squares - self.total * self.total) / (count * (count - 1)))


def within(estimate: Estimate, low: float, high: float) -> Estimate:
    """Return the estimate with its interval cut to the values that are possible."""
    if estimate.low is None or estimate.high is None:
        return estimate
    return Estimate(estimate.value, float(max(estimate.low, low)), float(min(estimate.high, high)))


def _student(freedom: int) -> float:
    """The 97.5% point of Student's t, by the Cornish-Fisher series."""
    if freedom <= len(_STUDENT):
        return _STUDENT[freedom - 1]
    terms = (
        _Z,
        (_Z**3 + _Z) / 4,
        (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / 96,
        (3 * _Z**7 + 19 * _Z**5 + 17 * _Z**3 - 15 * _Z) / 384,
        (79 * _Z**9 + 776 * _Z**7 + 1482 * _Z**5 - 1920 * _Z**3 - 945 * _Z) / 92160,
    )
    return math.fsum(term / freedom**power for power, term in enumerate(terms))
