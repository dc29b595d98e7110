"""The interface behind every random outcome, and the dice that a session saves."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from hashlib import blake2b
from itertools import accumulate
from numbers import Integral
from typing import Any, Protocol, cast

import attrs

from eventcore._engine.definitions.dice import Dice
from eventcore._engine.errors import AnswerError, InputError
from eventcore._engine.messages import say
from eventcore._engine.names import find_name, quoted, slug

MAX_SEED_LENGTH = 200
SEEDED = "seeded"
SCRIPTED = "scripted"
PHYSICAL = "physical"
CHANCE_RANGE = 1 << 128
"""A seeded chance comes up if a number below this one is below its share of it."""
_BLOCK = 1 << 512


class Chance(Protocol):
    """A source of random outcomes, such as a dice server. Give it to a session as `dice=`.

    A step that waits for an answer keeps its outcomes, so each is asked for only once. Either
    method may return `None`. The outcome then becomes a decision for the people at the table.
    """

    @property
    def source(self) -> str:
        """The word by which the log labels the latest outcome, such as "dice server"."""

    def roll(self, dice: Dice, avoid: tuple[int, ...], why: str) -> int | None:
        """Return a total of `dice` that is not in `avoid`."""

    def pick(self, labels: Sequence[str], weights: Sequence[int] | None, why: str) -> int | None:
        """Return the index of one of two or more `labels`.

        Each is as likely as its weight. Without `weights`, all are equally likely.
        """


class HostFailed(BaseException):
    """Carries the exception of a host's dice or decider past the code that blames plugins."""


def read_seed(seed: int | str | None) -> str:
    """Return a seed as a save holds it. 7 and "7" are one seed, and `None` is 256 random bits."""
    if seed is None:
        from secrets import token_hex

        return token_hex(32)
    short = isinstance(seed, str) or (type(seed) is int and seed.bit_length() <= 600)
    if not short or not 0 < len(str(seed)) <= MAX_SEED_LENGTH:
        raise InputError(
            f"A seed is an integer or text of 1 to {MAX_SEED_LENGTH} characters, "
            f"not {quoted(seed)}."
        )
    return str(seed)


def digest(text: str, purpose: bytes, key: bytes = b"") -> bytes:
    """Return 256 bits from `text`, unrelated to those for any other `purpose`."""
    data = text.encode("utf-8", "surrogatepass")
    return blake2b(data, digest_size=32, key=key, person=purpose).digest()


def commitment_to(seed: str) -> str:
    """Return the fingerprint that a referee publishes. It fixes the seed and reveals no roll."""
    return digest(seed, b"eventcore-commit").hex()


def weighted_index(weights: Iterable[int], ticket: int) -> int:
    """Return the index of the weight into whose share a number below their sum falls."""
    return bisect_right([*accumulate(weights)], ticket)


def seeded_dice(seed: int | str) -> Chance:
    """Return the dice of a session with that seed, for a `Chance` that wraps them."""
    return SessionChance(read_seed(seed))


@attrs.define(eq=False, repr=False)
class SessionChance:
    """A session's dice: first the fixed outcomes, then the host's, physical or seeded ones.

    A seeded outcome is a keyed BLAKE2b hash of a counter. So the whole state is the key and
    `position`, and past outcomes do not reveal the next.

    Attributes:
        words: What has been mixed into the key after the seed, in order.
        script: The totals of the next rolls.
        picks: The names that the next picks choose.
        host_dice: The host's own source, if it has given one.
        source: The label of the latest outcome.
    """

    seed: str
    words: tuple[str, ...] = ()
    position: int = 0
    script: tuple[int, ...] = ()
    physical: bool = False
    picks: tuple[str, ...] = ()
    host_dice: Chance | None = None
    _keyed: blake2b = attrs.field()
    source: str = SEEDED

    @_keyed.default
    def _hasher(self) -> blake2b:
        key = digest(self.seed, b"eventcore-key")
        for word in self.words:
            key = digest(word, b"eventcore-word", key)
        return blake2b(key=key)

    def copy(self) -> SessionChance:
        """Return the same dice at the same position."""
        fixed = self.script, self.physical, self.picks
        return SessionChance(
            self.seed, self.words, self.position, *fixed, self.host_dice, self._keyed
        )

    def __reduce__(self) -> tuple[Any, ...]:
        fixed = self.script, self.physical, self.picks
        return SessionChance, (self.seed, self.words, self.position, *fixed, self.host_dice)

    def with_word(self, word: str) -> SessionChance:
        """Return these dice with one more word in their key."""
        new = attrs.evolve(self, words=(*self.words, word))
        new._keyed = new._hasher()
        return new

    def use(self, dice: object) -> None:
        """Take outcomes from "seeded" dice, "physical" dice or a host's `Chance`."""
        if isinstance(dice, str) and dice in (SEEDED, PHYSICAL):
            self.host_dice, self.physical = None, dice == PHYSICAL
        elif all(hasattr(dice, name) for name in ("roll", "pick", "source")):
            # A save then asks the table if it is loaded without the host's dice.
            self.host_dice, self.physical = cast("Chance", dice), True
        else:
            raise InputError(
                'Dice are "seeded" or "physical", or a Chance with roll, pick and source, '
                f"not {quoted(dice)}."
            )

    def roll(self, dice: Dice, avoid: tuple[int, ...], why: str) -> int | None:
        while self.script:
            total, self.script, self.source = self.script[0], self.script[1:], SCRIPTED
            if total not in dice.weights:
                words = {
                    "dice": dice,
                    "total": quoted(total),
                    "low": min(dice.weights),
                    "high": max(dice.weights),
                }
                raise AnswerError(
                    say("{dice} cannot show {total}: its totals run from {low} to {high}.", **words)
                )
            if total not in avoid:
                return total
        if self.host_dice is not None:
            given = self._ask_host(self.host_dice, self.host_dice.roll, dice, avoid, why)
            if type(given) is int and (given not in dice.weights or given in avoid):
                raise AnswerError(f"The host's dice gave {given}, which this {dice} cannot show.")
            return given
        if self.physical:
            return None
        self.source = SEEDED
        return dice.roll(self.below, avoid)

    def pick(self, labels: Sequence[str], weights: Sequence[int] | None, why: str) -> int | None:
        if self.picks:
            name, self.picks, self.source = self.picks[0], self.picks[1:], SCRIPTED
            try:
                return labels.index(find_name(name, labels, why))
            except InputError as error:
                problem = say("The fixed pick is not possible now. {why}", why=error)
                raise AnswerError(problem, remedy="next_picks") from None
        if self.host_dice is not None:
            index = self._ask_host(self.host_dice, self.host_dice.pick, labels, weights, why)
            if index is not None and index not in range(len(labels)):
                raise AnswerError(f"The host's dice picked index {index} of {len(labels)} labels.")
            return index
        if self.physical:
            return None
        self.source = SEEDED
        if weights is None:
            return self.below(len(labels))
        return weighted_index(weights, self.below(sum(weights)))

    def consume_fixed_pick(self, only: str) -> None:
        """Use up a fixed pick that names the only candidate."""
        if self.picks and slug(self.picks[0]) == slug(only):
            self.picks = self.picks[1:]

    def below(self, limit: int) -> int:
        """Return an unbiased number from 0 to `limit` - 1, for a `limit` below 2 ** 512."""
        while True:
            hasher = self._keyed.copy()
            hasher.update(self.position.to_bytes(8))
            self.position += 1
            number = int.from_bytes(hasher.digest())
            remainder = number % limit
            # The last run of `limit` numbers in the block is cut short, and would be unfair.
            if number - remainder + limit <= _BLOCK:
                return remainder

    def _ask_host(self, hosts: Chance, method: Callable[..., Any], *arguments: Any) -> int | None:
        try:
            given = method(*arguments)
            self.source = str(hosts.source)
        except Exception as error:
            raise HostFailed(error) from None
        if issubclass(type(given), Integral):
            return int(given)
        # Exact odds pass an object that stands for every total at once.
        if given is None or hasattr(given, "__index__"):
            return cast("int | None", given)
        raise AnswerError(f"The host's dice gave {quoted(given)}, which is no whole number.")
