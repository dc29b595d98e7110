"""The enumerating source of chance, and the order in which it walks a tree of outcomes.

Python cannot copy a running method, so each branch is a new run from the start. A run follows
a given path, takes the likeliest way at each fork after that, and reports the forks it passed.
"""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from fractions import Fraction
from heapq import heappop, heappush
from itertools import accumulate
from random import Random
from typing import TypeAlias, cast

from eventcore import Decision, Dice, PluginError
from eventcore.analysis._totals import Calculator, Ways

Path: TypeAlias = tuple[int, ...]
"""For each fork, the rank of the way taken. The likeliest way has rank 0."""

_FINEST = 1 << 800
"""A branch is given up when its probability needs a larger denominator than this."""
_FEWEST_SAMPLES = 30
_MOST_SAMPLES = 20_000
_UNREPEATABLE = (
    "The event has no exact odds, because it acts differently on the same rolls and answers. "
    "It, or the world, depends on something outside ctx, such as the random module."
)


class GivenUp(BaseException):
    """Ends a run that may be endless. No `except Exception` in a plugin can swallow it."""


class Branch:
    """The dice and the decider of one run. Whoever plays it may set its `cost`."""

    source = "enumerated"

    def __init__(self, path: Path, calculator: Calculator) -> None:
        self.path, self.calculator, self.cost = path, calculator, 1
        self.taken: list[int] = []
        self.turnings: list[tuple[int, float, float, float]] = []
        """For the next likeliest way at each fork: the fork's depth, the way's probability, that
        relative to the way taken, and that together with all the less likely ways."""
        self._ways = self._out_of = 1

    @property
    def probability(self) -> Fraction:
        """The chance of everything so far."""
        return Fraction(self._ways, self._out_of)

    def roll(self, dice: Dice, avoid: tuple[int, ...], why: str) -> int:
        return cast("int", self.calculator.roll(dice, avoid, self._choose))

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
            self.turnings.append((depth, probability, following / (end - start), remaining))
        self._ways *= end - start
        self.taken.append(rank)
        return ways.order[rank]

    def _rank(self, ways: Ways) -> int:
        depth = len(self.taken)
        rank = self.path[depth] if depth < len(self.path) else 0
        if rank >= len(ways.order):
            raise PluginError(_UNREPEATABLE)
        return rank


class _RandomBranch(Branch):
    """A run that starts in an unexplored part of the tree, and goes on at random from there."""

    def __init__(self, path: Path, calculator: Calculator, random: Random) -> None:
        super().__init__(path, calculator)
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


class Tree:
    """Hands out branches. Play each before taking the next, which depends on the forks it met."""

    def __init__(self, calculator: Calculator) -> None:
        self._calculator = calculator
        self.unexplored: list[tuple[float, Path, float, float]] = [(-1.0, (), 0.0, 1.0)]
        """A heap of paths, each with a guess at its likeliest ending and the chance behind it."""

    def explore(self, budget: int) -> Iterator[Branch]:
        """Yield each branch once, the most promising first, until they have cost the budget."""
        while self.unexplored and budget > 0:
            _, path, expected, _ = heappop(self.unexplored)
            yield (branch := Branch(path, self._calculator))
            budget -= branch.cost
            if len(branch.taken) < len(path):
                raise PluginError(_UNREPEATABLE)
            reached = float(branch.probability)
            for depth, probability, relative, remaining in branch.turnings:
                # One way that crumbles into tiny endings must not hold up the rest of its fork.
                same_fork = depth + 1 == len(path)
                guess = (max(reached, expected) if same_fork else reached) * relative
                # Probability leads, but alone it spends the budget on wide trees that yield little.
                promise = probability * probability * guess
                turning = (*branch.taken[:depth], branch.taken[depth] + 1)
                heappush(self.unexplored, (-promise, turning, guess, remaining))

    def sample(self, budget: int) -> Iterator[Branch]:
        """Yield unexplored branches at random, each as often as it is likely."""
        random, paths = Random(0), [it[1] for it in self.unexplored]
        bounds = list(accumulate(it[3] for it in self.unexplored))
        for number in range(_MOST_SAMPLES if paths else 0):
            if budget <= 0 and number >= _FEWEST_SAMPLES:
                return
            [path] = random.choices(paths, cum_weights=bounds)
            yield (branch := _RandomBranch(path, self._calculator, random))
            budget -= branch.cost
