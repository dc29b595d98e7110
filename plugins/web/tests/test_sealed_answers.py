"""Receipts, and what becomes of a sealed bid when the game changes around it."""

from contextlib import closing

import pytest
from playwright.sync_api import expect
from starlette.testclient import TestClient

import eventcore as ec
import fair
from browsing import PHONE, press
from eventcore_web import App
from serving import Campaign, hidden, text_of


@ec.event
class Tender(ec.Event):
    """Each trader bids up to all their coins."""

    def happen(self, ctx):
        purses = {it: range(ctx.world.coins(it) + 1) for it in fair.TRADERS}
        ctx.ask_in_secret(purses, "Your bid?")


class Tenders:
    @ec.hookimpl
    def eventcore_games(self):
        return ec.GameInfo("tenders", players=fair.TRADERS, reference_world=fair.Square)

    @ec.hookimpl
    def eventcore_events(self):
        return [Tender]

    @ec.hookimpl
    def eventcore_types(self):
        return [fair.Pay]


@pytest.fixture
def tender(tmp_path):
    """Ada has bid 7, Bo 3, and Cy not yet. `seen(who)` is what that link's page says."""
    with closing(App(tmp_path / "web.sqlite", plugins=[Tenders()])) as app:
        client = TestClient(app)
        game = Campaign.start(client, f"http://127.0.0.1{app.referee_path[:-1]}", "tenders")
        game.rule("force", event="tender")
        links = game.links()
        game.answer(links["Ada"], 7)
        game.answer(links["Bo"], 3)
        game.seen = lambda who: text_of(client.get(links[who]).text)
        yield game


def charge(game, trader):
    return game.rule("emit", **{"effect": 0, "effect.0.trader": trader, "effect.0.amount": 5})


def test_each_bidder_gets_a_receipt_that_nobody_else_sees(tender):
    assert "Your answer to “Your bid?” has arrived: 7" in tender.seen("Ada")
    assert "has arrived: 3" in tender.seen("Bo")
    assert ["arrived: 7" in tender.seen(it) for it in ("Bo", "Cy", "Onlookers")] == [False] * 3
    assert "Answered so far: Ada and Bo" in text_of(tender.page())
    assert "Ada has answered 7" in text_of(tender.page(**{"as": "*"}))
    tender.answer(tender.links()["Cy"], 1)
    assert "has arrived" not in tender.seen("Ada")
    assert "Ada: Your bid? 7" in tender.seen("Ada")


def test_a_bid_that_a_ruling_drops_is_asked_for_with_the_reason(tender):
    charge(tender, "Ada")
    again = "A ruling has changed this question, so you are asked again."
    assert f"{again} Your earlier answer, 7, no longer counts." in tender.seen("Ada")
    assert "has arrived: 3" in tender.seen("Bo")
    assert "asked again" not in tender.seen("Cy")
    charge(tender, "Cy")
    assert f"{again} Your bid?" in tender.seen("Cy")
    assert "7, no longer counts" in tender.seen("Ada")
    tender.answer(tender.links()["Ada"], 2)
    assert ("asked again" in tender.seen("Ada"), "arrived: 2" in tender.seen("Ada")) == (
        False,
        True,
    )


def test_starting_over_undoing_and_dropping_each_say_so(tender):
    tender.do("/ask-again")
    assert "started this event over, so you are asked again. Your earlier answer, 3" in tender.seen(
        "Bo"
    )
    tender.do("/undo")
    assert "has arrived: 3" in tender.seen("Bo")
    tender.do("/undo")
    tender.answer(tender.links()["Cy"], 1)
    assert "Undone: Bo answers" in tender.seen("Bo")
    tender.rule("drop_step")
    assert "has arrived" not in tender.seen("Ada")


def test_a_bid_that_crosses_a_ruling_on_its_way_counts(tender):
    cy = tender.links()["Cy"]
    form = {**hidden(tender.client.get(cy).text), "answer": 4}
    tender.rule("note", text="Tea")
    assert "Cy: Your bid? 4" in text_of(tender.client.post(f"{cy}/answer", data=form).text)


def test_a_bid_that_is_being_typed_outlasts_a_ruling_and_an_undo(server, visit, http):
    game = Campaign.start(http, server.link, "fair")
    game.rule("force", event="auction")
    phone = visit(game.links()["Ada"], **PHONE)
    phone.get_by_label("Your bid?").fill("41")
    game.rule("note", text="Tea is served.")
    expect(phone.locator("#story")).to_contain_text("Tea is served.")
    game.do("/undo")
    expect(phone.locator("#undone")).to_be_visible()
    phone.keyboard.type("5")
    press(phone, "Answer")
    expect(phone.get_by_role("status").first).to_contain_text("has arrived: 415")
