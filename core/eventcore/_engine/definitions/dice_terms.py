"""The arithmetic of dice: rolling one term of a sum, and counting the ways to each total.

A distribution is a list of weights for consecutive totals. Most dice have long runs of equal
weights, so they are added through the few places where their weight changes. One running sum
then restores the runs. That makes a die of 10,000 sides as quick to add as a coin.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise
from math import comb, gcd
from operator import add

import attrs

MAX_EXPLOSIONS = 9
MAX_WORK = 6_000_000


@attrs.frozen
class Term:
    """`count` equal dice, added up and multiplied by `factor`.

    `keep` is 3 for the three highest, -3 for the three lowest, and 0 for all.
    """

    count: int
    faces: Sequence[int]
    factor: int = 1
    keep: int = 0
    explodes: bool = False

    def roll(self, below: Callable[[int], int]) -> int:
        faces, sides = self.faces, len(self.faces)
        if self.count == 1 and not self.explodes:
            return faces[below(sides)] * self.factor
        # One number gives all the dice. Saves depend on this: it is how a seed becomes rolls.
        number, shown = below(sides**self.count), []
        for _ in range(self.count):
            number, index = divmod(number, sides)
            shown.append(faces[index])
        if self.keep:
            shown = sorted(shown, reverse=self.keep > 0)[: abs(self.keep)]
        elif self.explodes:
            for _ in range(shown.count(sides)):
                for _ in range(MAX_EXPLOSIONS):
                    shown.append(faces[below(sides)])
                    if shown[-1] < sides:
                        break
        return sum(shown) * self.factor

    @property
    def parts(self) -> int:
        """How many independent parts it adds up: each die, or the kept dice as one."""
        return 1 if self.keep else self.count

    @property
    def bounds(self) -> tuple[int, int]:
        """The lowest and highest value of one part, before the factor."""
        dice = abs(self.keep) or 1
        rolls = MAX_EXPLOSIONS + 1 if self.explodes else dice
        return self.faces[0] * dice, self.faces[-1] * rolls

    @property
    def changes(self) -> int:
        """At most how often the weight changes along the values of one part."""
        if self.keep:
            return abs(self.keep) * len(self.faces) + 1
        if self.explodes:
            return 2 * (MAX_EXPLOSIONS + 1)
        return 2 if isinstance(self.faces, range) else 4

    def part_weights(self) -> list[int]:
        """Return the weights of one part, for every value between its bounds."""
        sides = len(self.faces)
        if self.keep:
            highest = _keep_highest(self.count, sides, abs(self.keep))
            return highest if self.keep > 0 else highest[::-1]
        if self.explodes:
            weights = [1] * sides
            for explosions in range(1, MAX_EXPLOSIONS + 1):
                weights = [*[sides**explosions] * (sides - 1), 0, *weights]
            return weights
        faces = Counter(self.faces)
        return [faces[value] for value in range(self.faces[0], self.faces[-1] + 1)]


def count_totals(terms: Sequence[Term], bonus: int) -> dict[int, int]:
    """Return the number of ways to roll each total of a sum, lowest total first."""
    unit = gcd(*(term.factor for term in terms))
    lowest, weights = bonus, [1]
    for term in _in_counting_order(terms):
        part = term.part_weights()[:: 1 if term.factor > 0 else -1]
        for _ in range(term.parts):
            lowest += min(bound * term.factor for bound in term.bounds)
            weights = _add(weights, part, abs(term.factor) // unit)
    return {lowest + index * unit: ways for index, ways in enumerate(weights) if ways}


def work_to_count(terms: Sequence[Term]) -> int:
    """Return about how many additions `count_totals` needs, without doing them."""
    unit = gcd(*(term.factor for term in terms))
    work, size = 0, 1
    for term in _in_counting_order(terms):
        low, high = term.bounds
        work += 4 * term.count * abs(term.keep) * len(term.faces)
        for _ in range(term.parts):
            work += size * term.changes
            size += (high - low) * abs(term.factor) // unit
            work += size
    return work


def _in_counting_order(terms: Sequence[Term]) -> list[Term]:
    """Put uneven terms first: they are cheap to add while the list of totals is short."""
    return sorted(terms, key=lambda term: (-term.changes, abs(term.factor)))


def _add(weights: list[int], part: list[int], stride: int) -> list[int]:
    """Return the distribution of a sum. The values of `part` lie `stride` apart."""
    size = len(weights)
    result = [0] * (size + (len(part) - 1) * stride)
    for index, (before, here) in enumerate(pairwise([0, *part, 0])):
        if change := here - before:
            place = slice(index * stride, index * stride + size)
            result[place] = map(add, result[place], [change * ways for ways in weights])
    for start in range(min(stride, size)):
        result[start::stride] = accumulate(result[start::stride])
    return result


def _keep_highest(count: int, sides: int, keep: int) -> list[int]:
    """Return the distribution of the `keep` highest of `count` dice with faces from 0.

    Split the rolls by `cut`, the lowest kept face, and by the number of dice `above` it. Those
    are evenly spread over the higher faces. So their sum is a few binomial terms under `above`
    running sums, and the outer loop shares these sums between all cuts.
    """
    weights = [0] * (keep * (sides - 1) + 1)
    for above in reversed(range(keep)):
        weights = list(accumulate(weights))
        arrangements = [comb(count - above, lower) for lower in range(count - keep + 1)]
        signs = [(-1) ** n * comb(above, n) * comb(count, above) for n in range(above + 1)]
        for cut in range(sides):
            ways = sum(orders * cut**lower for lower, orders in enumerate(arrangements))
            for n, sign in enumerate(signs):
                total = keep * cut + above + n * (sides - 1 - cut)
                if total < len(weights):
                    weights[total] += sign * ways
    return weights
