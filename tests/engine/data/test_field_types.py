"""A value either comes back from a save as it was, or the save is refused when it is made."""

import enum
import json
from collections.abc import Collection, Mapping, Sequence
from datetime import UTC, date, datetime
from decimal import Decimal
from typing import Literal
from uuid import UUID

import attrs
import pytest

import eventcore as ec


class Rank(enum.IntEnum):
    LOW = 1


@attrs.frozen
class Land:
    name: str


@attrs.frozen
class Sea:
    name: str


@pytest.fixture
def holding(playing):
    def make(annotation, value):
        fields = {"it": attrs.field(type=annotation)}
        kind = attrs.make_class("Held", fields, bases=(ec.Lasting,), frozen=True)
        session = playing(lambda ctx: ctx.begin(kind(value)), types=[kind])
        session.trigger("it")
        return session

    return make


@pytest.mark.parametrize(
    ("annotation", "value"),
    [
        (float, 0.1),
        (int | str | None, "3"),
        (Literal["a", 2], 2),
        (tuple[str, int], ("a", 1)),
        (Sequence[Land], (Land("a"),)),
        (Collection[str], ("b", "a")),
        (frozenset[Rank], frozenset({Rank.LOW})),
        (Mapping[int, tuple[Rank, ...]], {-1: (Rank.LOW,)}),
        (dict[Rank, bool], {Rank.LOW: True}),
        (dict[str, int], {"1": 1}),
        (range, range(2, 5)),
        (int, 2**64 - 1),
        (tuple[int | None, ...], (-(2**63), None)),
        (UUID, UUID(int=7)),
        (date, date(1805, 12, 2)),
        (datetime, datetime(1805, 12, 2, 8, 30, tzinfo=UTC)),
        (Decimal, Decimal("0.10")),
    ],
)
def test_these_come_back(holding, annotation, value):
    session = holding(annotation, value)
    [held] = ec.Session.loads(session.dumps(), game=session.game).in_force(ec.Lasting)
    assert held.it == value
    json.loads(session.dumps(), parse_int=lambda digits: 1 / (abs(int(digits)) < 2**53))


@pytest.mark.parametrize(
    ("annotation", "value"),
    [
        (int, 2.0),
        (str, None),
        (float, float("nan")),
        (tuple[str, ...], "abc"),
        (Land | Sea, Sea("a")),
        (range, range(0, 10, 2)),
        (object, object()),
    ],
)
def test_these_would_not_so_their_step_fails(holding, annotation, value):
    with pytest.raises(ec.PluginError, match="Held has a field of the wrong type for a save"):
        holding(annotation, value)
