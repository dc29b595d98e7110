"""95% confidence intervals from exact sums."""

from __future__ import annotations

import math
from fractions import Fraction

import attrs

_Z = 1.959963984540054
_STUDENT = (12.706205, 4.302653, 3.182446, 2.776445)
"""The 97.5% points of Student's t for 1 to 4 degrees of freedom, where the series is poor."""


@attrs.frozen
class Estimate:
    """A figure and its 95% confidence interval. One observation gives a mean no interval."""

    value: float
    low: float | None
    high: float | None

    def __str__(self) -> str:
        if self.low is None or self.high is None:
            return f"{self.value:,.2f}"
        width = self.high - self.low
        places = min(max(1 - math.floor(math.log10(width)), 0), 6) if width > 0 else 0
        value, low, high = (f"{it:z,.{places}f}" for it in (self.value, self.low, self.high))
        return f"{value} ({low} to {high})" if width > 0 else f"{self.value:z,g}"


def proportion(hits: int, count: int) -> Estimate:
    """Wilson's interval, which holds for rare and for nearly certain things too."""
    centre = (hits + _Z**2 / 2) / (count + _Z**2)
    reach = _Z * math.sqrt(hits * (count - hits) / count + _Z**2 / 4) / (count + _Z**2)
    low, high = centre - reach if hits else 0.0, centre + reach if hits < count else 1.0
    return Estimate(hits / count, low, high)


def mean(total: int | Fraction, squares: int | Fraction, count: int) -> Estimate:
    """Student's interval, from the sum of the observations and the sum of their squares."""
    value = float(total / count)
    if count < 2:
        return Estimate(value, None, None)
    reach = _student(count - 1) * math.sqrt(_variance(total, squares, count) / count)
    return Estimate(value, value - reach, value + reach)


def one_sided(total: int | Fraction, squares: int | Fraction, count: int) -> Estimate:
    """The mean of observations that all have one sign, with an interval that stops at 0."""
    found = mean(total, squares, count)
    if found.low is None or found.high is None:
        return found
    if total > 0:
        return Estimate(found.value, max(found.low, 0.0), found.high)
    return Estimate(found.value, found.low, min(found.high, 0.0))


def rate(total: int, squares: int, count: int) -> Estimate:
    """The mean of counts. Unlike Student's, its interval allows for a rare thing's bad luck."""
    if squares == total:  # Every count is 0 or 1.
        return proportion(total, count)
    value = total / count
    if count < 2:
        return Estimate(value, None, None)
    # The score interval for counts whose variance grows in step with their mean.
    spread = _student(count - 1) ** 2 * _variance(total, squares, count) / total
    centre, reach = value + spread / 2, math.sqrt(spread * (value + spread / 4))
    return Estimate(value, centre - reach, centre + reach)


def _variance(total: int | Fraction, squares: int | Fraction, count: int) -> float:
    return float((count * squares - total * total) / (count * (count - 1)))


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
