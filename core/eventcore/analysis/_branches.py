"""The enumerating source of chance, and the order in which it walks a tree of outcomes.

Python cannot copy a running method, so each branch is a new run from the start. A run follows
a given path, takes the likeliest way at each fork after that, and reports the forks it passed.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from fractions import Fraction
from heapq import heappop, heappush
from itertools import accumulate
from random import Random
from typing import NamedTuple, TypeAlias, cast

from eventcore import Decision, Dice, PluginError
from eventcore.analysis._totals import Calculator, Ways

Path: TypeAlias = tuple[int, ...]
"""For each fork, the rank of the way taken. The likeliest way has rank 0."""

_FINEST = 1 << 800
"""A branch is given up when its probability needs a larger denominator than this."""


class GivenUp(BaseException):
    """Ends a run that may be endless. No `except Exception` in a plugin can swallow it."""


class _Turning(NamedTuple):
    """The next likeliest way at the fork `depth`, with its chance relative to the way taken.

    `remaining` is the probability of this way and all the less likely ones at that fork.
    """

    depth: int
    probability: float
    relative: float
    remaining: float


class Branch:
    """The `Chance` and the decider of one run. Without `lazy`, rolls give plain totals."""

    source = "enumerated"

    def __init__(self, path: Path, calculator: Calculator, *, lazy: bool) -> None:
        self.path = path
        self.taken: list[int] = []
        self.turnings: list[_Turning] = []
        self._calculator = calculator
        self._lazy = lazy
        self._ways = 1
        self._out_of = 1

    @property
    def probability(self) -> Fraction:
        """The chance of everything so far."""
        return Fraction(self._ways, self._out_of)

    def roll(self, dice: Dice, avoid: tuple[int, ...], why: str) -> int:
        total = self._calculator.roll(dice, avoid, self._choose)
        return cast("int", total if self._lazy else total.settle())

    def pick(self, labels: Sequence[object], weights: Sequence[int] | None, why: str) -> int:
        even = Ways(range(len(labels)), range(len(labels) + 1))
        return self._choose(Ways.of(weights) if weights else even)

    def decide(self, decision: Decision) -> int | str:
        """Answer as a random decider would: by the decision's weights, or else evenly."""
        return decision.options[self.pick(decision.options, decision.weights, "")]

    def _choose(self, ways: Ways) -> int:
        depth, rank, before = len(self.taken), self._rank(ways), ways.before
        start, end, whole = before[rank], before[rank + 1], before[-1]
        self._out_of *= whole
        if self._out_of > _FINEST:
            raise GivenUp
        # Earlier runs have reported the forks before the last one of the path.
        if end < whole and depth + 1 >= len(self.path):
            following = before[rank + 2] - end
            probability = self._ways * following / self._out_of
            remaining = self._ways * (whole - end) / self._out_of
            self.turnings.append(_Turning(depth, probability, following / (end - start), remaining))
        self._ways *= end - start
        self.taken.append(rank)
        return ways.order[rank]

    def _rank(self, ways: Ways) -> int:
        depth = len(self.taken)
        rank = self.path[depth] if depth < len(self.path) else 0
        if rank >= len(ways.order):
            raise _unrepeatable()
        return rank


class RandomBranch(Branch):
    """A run that starts in an unexplored part of the tree, and goes on at random from there."""

    def __init__(self, path: Path, calculator: Calculator, random: Random, *, lazy: bool) -> None:
        super().__init__(path, calculator, lazy=lazy)
        self._random = random

    def roll(self, dice: Dice, avoid: tuple[int, ...], why: str) -> int:
        if len(self.taken) < len(self.path):
            return super().roll(dice, avoid, why)
        return dice.roll(self._random.randrange, avoid)

    def _choose(self, ways: Ways) -> int:
        self.taken.append(rank := self._rank(ways))
        # The path's last rank means "this or later".
        stop = rank + 1 if len(self.taken) < len(self.path) else -1
        ticket = self._random.randrange(ways.before[rank], ways.before[stop])
        return ways.order[bisect_right(ways.before, ticket) - 1]


class Frontier:
    """The paths that no run has followed yet, each with a guess at its likeliest ending."""

    def __init__(self) -> None:
        self._heap: list[tuple[float, Path, float, float]] = [(-1.0, (), 0.0, 1.0)]
        self._guess = 0.0

    def __bool__(self) -> bool:
        return bool(self._heap)

    def pop(self) -> Path:
        """Return the most promising path. Follow it, and give the branch to `extend`."""
        _, path, self._guess, _ = heappop(self._heap)
        return path

    def extend(self, branch: Branch) -> None:
        """Add the turnings that a finished run did not take."""
        if len(branch.taken) < len(branch.path):
            raise _unrepeatable()
        reached = float(branch.probability)
        for depth, probability, relative, remaining in branch.turnings:
            # One way that crumbles into tiny endings must not hold up the rest of its fork.
            same_fork = depth + 1 == len(branch.path)
            guess = (max(reached, self._guess) if same_fork else reached) * relative
            # Probability leads, but alone it spends the budget on wide trees that yield little.
            promise = probability * probability * guess
            path = (*branch.taken[:depth], branch.taken[depth] + 1)
            heappush(self._heap, (-promise, path, guess, remaining))

    def sample(self, random: Random) -> Iterator[Path]:
        """Yield paths without end, each as often as the probability that lies behind it."""
        paths = [it[1] for it in self._heap]
        bounds = list(accumulate(it[3] for it in self._heap))
        while True:
            yield random.choices(paths, cum_weights=bounds)[0]


def _unrepeatable() -> PluginError:
    return PluginError(
        "The event has no exact odds, because it acts differently on the same rolls and answers. "
        "It, or the world, depends on something outside ctx, such as the random module."
    )
