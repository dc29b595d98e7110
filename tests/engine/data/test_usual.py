"""The quick test lets no value through that the codec would refuse."""

import enum
from collections.abc import Mapping, Sequence
from itertools import product
from typing import Any, Literal

import attrs
import pytest

import eventcore as ec
from eventcore._engine.data.codec import Codec
from eventcore._engine.data.usual import UsualValues

Side = enum.StrEnum("Side", "NORTH")
Rank = enum.Enum("Rank", "LOW")
Pair = enum.Enum("Pair", {"BOTH": (1, 2)})
Mixed = enum.Enum("Mixed", {"NUMBER": 1, "TEXT": "1"})
Bits = enum.Flag("Bits", "A B")


@attrs.frozen
class Land:
    name: str


@attrs.frozen
class Isle(Land):
    pass


@attrs.frozen
class Doubled:
    size: int = attrs.field(converter=lambda it: 2 * it)


@attrs.frozen
class Derived:
    size: int = attrs.field(init=False, factory=iter(range(10**9)).__next__)


@attrs.frozen
class Chain(ec.Lasting):
    rest: ec.Lasting | None


@attrs.frozen
class Stranger(ec.Lasting):
    pass


def chain(length):
    return Chain(chain(length - 1)) if length else None


TYPES = [str, int, float, bool, Side, Rank, Pair, Mixed, Bits, Land, Doubled, Derived, ec.Lasting]
TYPES += [Any, Literal["a"], Literal[1], int | str, Rank | str, Rank | int, Land | Isle]
VALUES = ["a", "1", "1" * 20, 1, True, None, 2.0, float("inf"), 10**16, 2**200, Side.NORTH]
VALUES += [Rank.LOW, Pair.BOTH, *Mixed, Bits.A | Bits.B, Land("a"), Land(1), Isle("a")]
VALUES += [Doubled(1), Derived(), chain(2), chain(40), Stranger(), ec.say("{it}", it="a")]
WRAPPINGS = {
    "bare": (lambda kind: kind, [lambda it: it]),
    "optional": (lambda kind: kind | None, [lambda it: it]),
    "tuple": (lambda kind: tuple[kind, ...], [lambda it: (it,), lambda it: it]),
    "pair": (lambda kind: tuple[str, kind], [lambda it: ("a", it), lambda it: ("a", it, it)]),
    "sequence": (lambda kind: Sequence[kind], [lambda it: [it], lambda it: {it}]),
    "set": (lambda kind: frozenset[kind], [lambda it: frozenset([it]), lambda it: (it,)]),
    "keys": (lambda kind: dict[kind, int], [lambda it: {it: 1}]),
    "values": (lambda kind: Mapping[str, kind], [lambda it: {"a": it}, lambda it: {1: it}]),
}


@pytest.mark.parametrize("wrapping", WRAPPINGS)
def test_what_it_lets_through_comes_back(wrapping):
    annotate, wrappers = WRAPPINGS[wrapping]
    passed = 0
    for annotation in map(annotate, TYPES):
        fields = {"it": attrs.field(type=annotation)}
        kind = attrs.make_class("Held", fields, bases=(ec.Lasting,), frozen=True)
        tests, codec = UsualValues({kind, Chain}), Codec([kind, Chain])
        for wrap, value in product(wrappers, VALUES):
            if tests[kind](held := kind(wrap(value)), 0):
                passed += 1
                codec.round_trip(held, ec.Lasting, "$")  # It raises if the value has changed.
    assert passed >= 5
