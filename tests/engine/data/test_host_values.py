"""Ids, dates and amounts of money as fields, and values that no save can hold."""

import json
from datetime import UTC, date, datetime
from decimal import Decimal
from uuid import UUID

import attrs
import pytest

import eventcore as ec
import tavern

TAVERN = ec.load_game(plugins=[tavern])
BILL = tavern.Bill(
    1, UUID(int=7), date(1805, 12, 2), datetime(1805, 12, 2, 8, 30, tzinfo=UTC), Decimal("0.10")
)


@pytest.mark.parametrize(
    ("user", "written"),
    [
        (10**15, 10**15),
        (10**15 + 1, "1000000000000001"),
        (2**64 - 1, "18446744073709551615"),
        (-(2**63), "-9223372036854775808"),
    ],
)
def test_they_are_text_in_json_and_come_back_from_a_save(user, written):
    bill, session = attrs.evolve(BILL, user=user), ec.Session(TAVERN)
    with session.ruling("A round") as ruling:
        ruling.emit(bill)
    assert json.loads(json.dumps(session.view().to_data()))["log"][-1]["effect"] == {
        "type": "bill",
        "user": written,
        "order": "00000000-0000-0000-0000-000000000007",
        "day": "1805-12-02",
        "time": "1805-12-02T08:30:00+00:00",
        "price": "0.10",
    }
    loaded = ec.Session.loads(session.dumps(), game=TAVERN)
    assert repr(loaded.log[-1].effect) == repr(loaded.world.bills[0]) == repr(bill)
    ec.verify(session.dumps(), plugins=[tavern])


@pytest.mark.parametrize(
    "wrong",
    [
        {"user": 2**200},
        {"user": object()},
        {"user": 1.5},
        {"order": "7"},
        {"day": datetime(1805, 12, 2, 8, 30)},
        {"price": Decimal("NaN")},
        {"price": 0.1},
    ],
    ids=lambda it: next(iter(it)),
)
def test_a_value_that_cannot_be_saved_fails_in_its_own_step(playing, wrong):
    bills = [BILL, attrs.evolve(BILL, **wrong)]
    session = playing(lambda ctx: ctx.emit(bills.pop(0)), types=[tavern.Bill], missing="skip")
    session.trigger("it")
    before = session.dumps()
    with pytest.raises(ec.PluginError, match=rf"event it .*Bill\.{next(iter(wrong))}"):
        session.trigger("it")
    assert session.dumps() == before
    with pytest.raises(ec.InputError, match="Ordered"):
        ec.Session(TAVERN).notify(tavern.Ordered(attrs.evolve(BILL, **wrong)))
