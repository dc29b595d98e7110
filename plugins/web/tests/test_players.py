"""Who is seated, and what each seat sees of zones and of secret changes."""

import re
from contextlib import closing

import attrs
import pytest
from playwright.sync_api import expect
from starlette.testclient import TestClient

import eventcore as ec
from browsing import press
from eventcore_web import App
from serving import Campaign, text_of


def test_only_those_who_are_ticked_get_links_and_the_referee_answers_for_the_rest(
    server, visit, http
):
    page = visit(f"{server.link}/games/fair/new")
    for who in ("Bo", "Cy"):
        page.get_by_label(who, exact=True).uncheck()
    press(page, "Start the campaign")
    expect(page.get_by_role("button", name="Play on")).to_be_visible()
    game = Campaign(http, http.get(page.url))
    assert [*game.links()] == ["Ada", "Onlookers"]
    game.rule("force", event="gossip")
    game.rule("force", event="auction")
    game.answer(game.links()["Ada"], 3)
    for who, bid in (("Bo", "9"), ("Cy", "2")):
        page.get_by_role("link", name=f"Answer for {who}").click()
        page.get_by_label("Your bid?").fill(bid)
        assert not re.search("wool is rotten|arrived: 3|answered 3", page.content())
        press(page, "Answer")
    expect(page.locator("#in-force")).to_contain_text("Bo has a licence.")


def test_somebody_must_play(client, link):
    refused = client.post(f"{link}/games/fair/new", data={"seats": "chosen"})
    assert (refused.status_code, "at least one player" in refused.text) == (422, True)


@attrs.frozen
class Draft(ec.Step):
    def happen(self, ctx):
        deck = ctx.deck("wares")
        deck.deal(deck.zone("market"), 2)
        deck.deal(deck.zone("box"), 3)
        for player in ctx.players:
            deck.deal(deck.zone("pack", player), 1)
        ctx.happens(0.000001, "fire")
        ctx.happens(0.999999, "rain")


class Bazaar:
    @ec.hookimpl
    def eventcore_games(self):
        return ec.GameInfo("bazaar")

    @ec.hookimpl
    def eventcore_decks(self):
        zones = [ec.Zone("market"), ec.Zone("box", secret_to=()), ec.Zone("pack", per_player=True)]
        return ec.Deck("wares", {ec.Text(f"Ware {n}"): 1 for n in range(1, 10)}, zones=zones)

    @ec.hookimpl
    def eventcore_phases(self):
        return ec.Phase("draft", [Draft()])


@pytest.fixture
def bazaar(tmp_path):
    """A game that lists no players, after the first deal to two whom the form has named."""
    with closing(App(tmp_path / "web.sqlite", plugins=[Bazaar()])) as app:
        link = f"http://127.0.0.1{app.referee_path[:-1]}"
        game = Campaign.start(TestClient(app), link, "bazaar", players="Alice\r\nBo", seed=1)
        game.do("/play")
        yield game


def zones_in(page):
    found = re.findall(r'class="card zone">\s*<h2>(.*?)</h2>(.*?)</section>', page, re.DOTALL)
    return {name: re.findall(r"<strong>(Ware \d)", cards) for name, cards in found}


def test_each_seat_sees_its_own_zones_and_counts_the_others(bazaar):
    zones = zones_in(bazaar.page(**{"as": "*"}))
    assert {name: len(it) for name, it in zones.items()} == {
        "Market": 2,
        "Box": 3,
        "Pack · Alice": 1,
        "Pack · Bo": 1,
    }
    for who, url in bazaar.links().items():
        page, own = bazaar.client.get(url).text, ("Market", f"Pack · {who}")
        assert zones_in(page) == {name: it for name, it in zones.items() if name in own}
        assert {*re.findall(r"Ware \d", page)} == {it for name in own for it in zones.get(name, ())}
        assert "Box 3" in text_of(page)
    assert [*bazaar.links()] == ["Alice", "Bo", "Onlookers"]


def test_a_ruling_deals_to_a_zone_and_chances_are_told(bazaar):
    page = bazaar.rule("deal", deck="wares", player="market", count=1)
    assert len(zones_in(page)["Market"]) == 3
    assert re.search("Nothing comes of one chance.*By chance: rain", text_of(page))


def test_a_secret_change_stays_secret_also_when_it_is_undone(start):
    game = start(board="real")
    effect = {"effect": 0, "effect.0.trader": "Bo", "effect.0.amount": 731}
    game.rule("emit", **effect, secret_to="Bo", **{"secret_to.given": "yes"})
    for path in ("", "/undo"):
        if path:
            game.do(path)
        pages = {**game.links(), "Referee": game.url}
        seen = {
            who: game.client.get(url).text + game.client.get(f"{url}/chronicle").text
            for who, url in pages.items()
        }
        assert [who for who, it in seen.items() if "pays 731" in it] == ["Bo"]
    assert "A secret change, seen by Bo" in seen["Referee"]
