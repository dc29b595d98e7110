"""Weights as plugins give them, turned into whole numbers."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from fractions import Fraction
from functools import lru_cache
from numbers import Number
from typing import Any, TypeAlias, TypeVar, cast

V = TypeVar("V")
Weights: TypeAlias = Mapping[V, float] | Sequence[float] | Callable[[V], float]
"""A weight for each candidate: by the candidate, in the candidates' order, or from a function."""

_SIMPLE_DENOMINATOR = 10_000
_LARGEST_SUM = 10**15
"""The sum is saved, and larger numbers do not survive other languages' JSON readers."""


def weights_of(candidates: Sequence[Any], weights: Weights[Any]) -> list[int]:
    """Return a whole weight for each candidate. One that a mapping leaves out has 0."""
    if isinstance(weights, Mapping):
        return whole_weights(weights.get(it, 0) for it in candidates)
    if callable(weights):
        return whole_weights(map(weights, candidates))
    if isinstance(weights, Set | str) or not isinstance(weights, Iterable):
        raise TypeError(f"weights are a mapping, a list or a function, not {weights!r}")
    if len(weights := list(weights)) != len(candidates):
        raise ValueError(f"there are {len(weights)} weights for {len(candidates)} candidates")
    return whole_weights(weights)


def whole_weights(weights: Iterable[Any]) -> list[int]:
    """Return whole numbers in the same proportions. 0.1 is exactly a tenth, and 1 / 3 a third."""
    given = list(weights)
    for weight in given:
        is_number = type(weight) is int or isinstance(weight, Number)
        if not (is_number and 0 <= weight < math.inf):
            raise ValueError(f"a weight is a number that is 0 or more, not {weight!r}")
    if any(type(weight) is not int for weight in given):
        exact = [_as_meant(it) if isinstance(it, float) else Fraction(it) for it in given]
        scale = math.lcm(*(it.denominator for it in exact))
        given = [int(it * scale) for it in exact]
    if (total := sum(given)) > _LARGEST_SUM:
        given = [it and max(it * (_LARGEST_SUM // 10) // total, 1) for it in given]
    return given


def exact_chance(chance: Any) -> Fraction:
    """Return a number from 0 to 1 as the fraction that it means."""
    if not (isinstance(chance, Number) and 0 <= cast("Any", chance) <= 1):
        raise ValueError(f"a chance is a number from 0 to 1, not {chance!r}")
    exact = _as_meant(chance) if isinstance(chance, float) else Fraction(cast("Any", chance))
    return exact if exact.denominator <= _LARGEST_SUM else exact.limit_denominator(_LARGEST_SUM)


@lru_cache(maxsize=1024)
def rounded_down(chance: Fraction) -> str:
    """Return a chance in at most six characters, which `Fraction` reads."""
    if len(str(chance)) <= 6:
        return str(chance)
    digits = 1 - math.floor(math.log10(chance))
    return f"{math.floor(chance * 10**digits)}e-{digits}"


@lru_cache(maxsize=1024)
def _as_meant(weight: float) -> Fraction:
    """Return the simple fraction that rounds to this float, or else its decimal digits."""
    simple = Fraction(weight).limit_denominator(_SIMPLE_DENOMINATOR)
    return simple if float(simple) == weight else Fraction(str(weight))
