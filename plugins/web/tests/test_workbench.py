"""The catalogue, trials, history and simulations."""

import re
import time

import attrs
import pytest
from playwright.sync_api import expect

import eventcore as ec
from browsing import press
from eventcore_web import board_changes
from installs import ROOT
from serving import Server, text_of


def inputs_of(page):
    """The names of a trial's inputs, in the order in which the event asked."""
    return re.findall(r'name="asked" value="(.*?)"', page)


def wait_for(client, url, words):
    deadline = time.monotonic() + 120
    assert "/simulations/" in str(url)
    while not re.search(words, page := text_of(client.get(url).text)):
        assert time.monotonic() < deadline, page
        time.sleep(0.2)
    return page


def test_the_catalogue_has_the_odds_of_this_position(start):
    game = start()
    assert "2–6 Rent 41.7% 7–12 No event 58.3%" in text_of(game.page("/workbench"))  # 15 in 36
    game.rule("mark_off", event="rent", marked="True")
    assert "2–6 Rent 0% 7–12 No event 100%" in text_of(game.page("/workbench"))
    assert "Rent 41.7%" in text_of(game.page("/workbench", move=0))


def test_an_event_has_its_text_source_and_exact_odds(client, link):
    page = text_of(client.get(f"{link}/games/fair/events/rent?option.fee=4").text)
    assert "A random trader pays the fee 1d4 times. Market 2–6" in page
    assert "class Rent(ec.Event):" in page
    assert "Cy pays 16. 8.3% 1/12" in page
    assert "Ada, coins -3.33" in page  # 4 × 2.5, one time in three


def test_a_trial_takes_chosen_rolls_and_leaves_the_game_alone(start):
    game = start()
    game.rule("force", event="auction")
    before = game.save()
    trader, weeks = asked = inputs_of(game.page("/events/rent"))
    page = text_of(game.page("/events/rent", asked=asked, **{trader: "Cy", weeks: 4}))
    assert "Cy pays 8." in page
    assert "Purses / Cy 10 2" in page
    assert "from 1 to 4" in game.page("/events/rent", asked=asked, **{trader: "Cy", weeks: 5})

    bids = inputs_of(game.page("/events/auction"))
    page = game.page("/events/auction", asked=bids, **dict(zip(bids, (1, 3, 2), strict=True)))
    assert '<li class="began">Bo has a licence' in page
    assert game.save() == before


def test_a_trial_can_ignore_conditions_and_shows_where_it_fails(start):
    game = start()
    game.rule("mark_off", event="rent", marked="True")
    assert "Rent does not happen: it is marked off" in game.page("/events/rent")
    assert '<li class="effect">' in game.page("/events/rent", force="yes")
    assert re.search(
        r"the roof fell in.*fair.py , line \d+", text_of(game.page("/events/collapse"))
    )


def test_a_trial_asks_about_the_real_board(start):
    game = start(board="real")
    page = game.page("/events/census")
    assert "Which stalls are there?" in page
    [stalls] = inputs_of(game.page("/events/census", asked=inputs_of(page)))
    none = {f"{stalls}.none-at-all": "yes"}
    page = game.page("/events/census", asked=stalls, **none)
    assert re.findall(r'name="([^"]+none-at-all)" value="yes" checked', page) == [*none]
    _, prices = inputs_of(page)
    rows = none | {prices: "a", f"{prices}.a.0": "wine", f"{prices}.a.1": 7}
    assert "Prices add up to 7." in game.page("/events/census", asked=[stalls, prices], **rows)


@pytest.mark.parametrize("name", ["eia", "global40", "america_deck", "eu_period6"])
def test_every_event_of_a_game_can_be_tried(client, link, name, monkeypatch):
    monkeypatch.setattr("eventcore_web.event_page.ODDS_BUDGET", 50)
    catalogue = client.get(f"{link}/games/{name}/workbench").text
    urls = set(re.findall(r'href="([^"]+/events/[^"]+)"', catalogue))
    assert len(urls) > 10
    for url in urls:
        page = client.get(url).text
        assert 'id="source"' in page, text_of(page)
        assert "message red" not in page, text_of(page)


def test_history_steps_back_as_any_player(start):
    game = start()
    game.do("/play")
    game.rule("force", event="auction")
    assert "<h1>Turn 1</h1>" in game.page("/history", move=0)
    assert "Your bid?" not in game.page("/history", move=2)
    assert "Bo: Your bid?" in game.page("/history", move=2, **{"as": "Bo"})
    assert "Move 1 of 2 · Play on" in game.page("/history", move=1, **{"as": "Bo"})


def test_a_comparison_shows_what_an_option_changes(client, link):
    url, form = f"{link}/games/fair/simulations", {"runs": 600, "turns": 3, "seed": 1, "compare": 1}
    started = client.post(url, data={"option.fee": 5, **form})
    page = wait_for(client, started.url, "How often")
    change, whole = map(float, re.findall(r"interval\) Ada (-[\d.]+)", page))
    rents = 3 * 15 / 36 * 2.5 / 3
    assert (change, whole) == pytest.approx((-3 * rents, -5 * rents), rel=0.25)
    assert "The default rules are compared with these: Fee: 5" in page
    assert float(re.search(r"Rent Ada (\S+)", page)[1]) == change


def test_games_go_on_during_a_simulation_until_it_is_cancelled(client, link, start):
    form = {"runs": 1_000_000, "turns": 100}
    url = client.post(f"{link}/games/fair/simulations", data=form).url
    wait_for(client, url, r"[1-9][\d,]* of 1,000,000 games played")
    assert "Turn 2" in start().do("/play")
    client.post(f"{link}/games/fair/simulations", data=form)
    assert (
        "2 simulations are running" in client.post(f"{link}/games/fair/simulations", data=form).text
    )
    assert "Cancelled after" in client.post(f"{url}/cancel").text
    assert client.post(f"{link}/games/fair/simulations", data=form).status_code == 200


def test_an_uploaded_table_can_be_simulated(client, link):
    files = {"tables": ("weather.csv", b"d2,Result\n1-2,Rain\n")}
    game = client.post(f"{link}/from-tables", files=files).url
    started = client.post(f"{game}/simulations", data={"runs": 5, "turns": 3})
    assert "Rain 3.00 100%" in wait_for(client, started.url, "How often")


def test_a_trial_shows_what_stood_on_the_board_and_no_book_keeping(client, link):
    page = client.get(f"{link}/games/global40/events/uk-india-mobilizes").text
    changes = text_of(page.partition('id="board-changes"')[2].partition("</table>")[0])
    assert re.search(r"India / UK[^/]* / infantry 6 10", changes)


def test_a_list_that_grows_does_not_seem_to_have_been_empty():
    @attrs.define
    class Board(ec.ReferenceWorld):
        hold: list[str]

    changes = board_changes.between(Board(["rum", "tea"]), Board(["rum", "tea", "rum"]))
    assert changes == [("Hold", "2 unchanged", "2 unchanged; rum")]


def test_private_fields_are_no_part_of_the_board():
    @attrs.define
    class Board(ec.ReferenceWorld):
        gold: int = 0
        _visits: int = 0
        log: int = attrs.field(default=0, repr=False)
        spare: int = attrs.field(default=0, metadata={"optional": True})

    assert board_changes.between(Board(), Board(1, 1, 1, 1)) == [("Gold", "0", "1")]


def test_an_event_that_is_opened_from_history_is_tried_in_that_position(start):
    game = start()
    game.rule("next_rolls", totals="4, 1")
    game.rule("next_picks", names="Bo")
    game.do("/play")
    game.rule("emit", **{"effect": 0, "effect.0.trader": "Bo", "effect.0.amount": 5})
    [url] = re.findall(r'href="([^"]+/events/rent[^"]*)"', game.page("/history", move=3))
    trader, weeks = asked = inputs_of(game.client.get(url).text)
    query = f"asked={trader}&asked={weeks}&{trader}=Bo&{weeks}=1"
    page = text_of(game.client.get(f"{url}&{query}").text)
    assert (len(asked), "After move 3" in page, "Purses / Bo 8 6" in page) == (2, True, True)


def test_a_comparison_says_when_nothing_differed(client, link):
    form = {"option.long_bandits": "True", "runs": 1, "turns": 1, "seed": 1, "compare": "yes"}
    page = wait_for(
        client, client.post(f"{link}/games/eia/simulations", data=form).url, "How often"
    )
    assert "compared with these: Long bandits: yes Back to the workbench Nothing differed." in page


def test_run_plays_the_rules_that_are_ticked_and_the_form_keeps_them(tmp_path, visit):
    expansion = ROOT / "docs" / "examples" / "kit_house_rule.py"
    with Server(tmp_path / "web.sqlite", "eia", "--plugin", expansion) as server:
        url = f"{server.link}/games/eia/simulations"
        page = visit(f"{url}?settings=chosen")
        watching = page.context.new_page()
        page.locator("[name=expansion]").first.check()
        title = page.locator("label:has([name=expansion]) > span").first.evaluate(
            "it => it.firstChild.data"
        )
        for label, value in (("Games", "20"), ("Turns in each", "3"), ("Seed", "heron")):
            page.get_by_label(label).fill(value)
        watching.goto(url)
        press(page, "Run")
        expect(page.locator("#rules")).to_contain_text(f"compared with these: {title.strip()}")
        expect(watching.locator("#latest .badge")).to_have_text("done")
        page.get_by_role("link", name="Back to the workbench").click()
        expect(page.locator("[name=expansion]").first).to_be_checked()
        page.context.new_page().goto(page.url.replace("simulations", "workbench"))
        expect(page.context.pages[-1].locator("#replaced")).to_have_text(
            "The expansion Rich cairo replaces the event treasures-of-cairo."
        )
        watching.reload()
        for each in (page, watching):
            expect(each.get_by_label("Games")).to_have_value("20")
            expect(each.get_by_label("Seed")).to_have_value("heron")
