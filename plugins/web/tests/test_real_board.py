"""The real board: its forms, its list of changes, and the page of its answers."""

import html
import re

from playwright.sync_api import expect

import eventcore as ec
from browsing import press
from serving import Campaign, hidden, text_of


def to_do(page):
    """Return each line of the list with its id, and whether it is ticked."""
    lines = re.findall(r'<li id="change-(\d+)">(.*?)</li>', page, re.DOTALL)
    return [(id, text_of(it), " checked" in it) for id, it in lines]


def texts(page):
    return [text for _, text, _ in to_do(page)]


def pay(game, trader, amount):
    return game.rule("emit", **{"effect": 0, "effect.0.trader": trader, "effect.0.amount": amount})


def inputs(page):
    """Return the name of each question's input, by its prompt."""
    parts = re.split(r'<div id="inputs-', page)[1:]
    return {
        html.unescape(re.search(r"<(?:legend|span)>(.*?)</", it)[1]): re.search(
            r'name="(answer|q\d[^".]+)', it
        )[1]
        for it in parts
    }


def test_a_change_stays_until_it_is_ticked_and_never_comes_back(start):
    game = start(board="real")
    pay(game, "Bo", 6)
    (bo, *_), _ = to_do(pay(game, "Cy", 1))
    game.do("/tick", line=bo, done="yes")
    assert [it[1:] for it in to_do(game.page())] == [("Bo pays 6.", True), ("Cy pays 1.", False)]
    assert texts(game.rule("note", text="Tea")) == ["Cy pays 1."]
    assert texts(game.do("/undo")) == ["Cy pays 1."]


def test_each_undo_adds_what_to_take_back_and_says_what_was_never_ticked(start):
    game = start(board="real")
    [(bo, *_)] = to_do(pay(game, "Bo", 6))
    game.do("/tick", line=bo, done="yes")
    pay(game, "Cy", 1)
    game.do("/undo")
    back = ["Cy pays 1. It was not ticked, so only if you had made it.", "Bo pays 6."]
    assert texts(game.do("/undo")) == back
    page = pay(game, "Ada", 2)
    assert re.search("back on the board: Cy .* Bo pays 6. Then: Ada pays 2.", text_of(page))


def test_a_save_that_is_opened_again_lists_nothing_anew(start, client, link):
    game = start(board="real")
    pay(game, "Bo", 6)
    again = Campaign(client, client.post(f"{link}/from-save", files={"save": game.page("/save")}))
    assert "Bo pays 6." in again.page()
    assert to_do(again.page()) == []


def test_players_tick_what_they_see_and_onlookers_nothing(start, client):
    game = start(board="real")
    pay(game, "Bo", 6)
    game.rule(
        "emit",
        **{
            "effect": 0,
            "effect.0.trader": "Cy",
            "effect.0.amount": 731,
            "secret_to.given": "yes",
            "secret_to": "Cy",
        },
    )
    form, links = {"line": [it[0] for it in to_do(game.page())], "done": "yes"}, game.links()
    assert client.post(f"{links['Onlookers']}/tick", data=form).status_code == 403
    seen = to_do(client.post(f"{links['Ada']}/tick", data=form).text)
    assert [it[1:] for it in seen] == [("Bo pays 6.", True), ("A secret change, seen by Cy", False)]
    other = start(board="real")
    other.do("/tick", form)
    assert to_do(client.get(links["Cy"]).text)[1][1:] == ("Cy pays 731.", False)


def test_ticks_reach_other_pages_and_outlast_a_reload(server, visit, http):
    game = Campaign.start(http, server.link, "fair", board="real")
    pay(game, "Bo", 6)
    pay(game, "Cy", 1)
    referee, phone = visit(game.url), visit(game.links()["Ada"])
    phone.get_by_label("Bo pays 6.").check()
    expect(referee.get_by_label("Bo pays 6.")).to_be_checked()
    referee.reload()
    expect(referee.get_by_label("Cy pays 1.")).not_to_be_checked()
    referee.get_by_label("Bo pays 6.").uncheck()
    expect(phone.get_by_label("Bo pays 6.")).not_to_be_checked()
    press(referee, "Tick all")
    expect(phone.locator("#changes :checked")).to_have_count(2)


def test_a_question_with_no_default_has_nothing_selected(start):
    page = start("eu_period6", board="real").rule("then", event="great-northern-war")
    assert {"Which major power plays Poland, if any?"} < inputs(page).keys()
    assert "The Saxon king in Poland" in page
    assert not re.search(r'type="radio"[^>]* checked', page)


def test_the_rolls_of_a_phase_are_on_the_page_before_play_on_and_a_wrong_one_changes_nothing(start):
    game = start("global40", board="real", dice="physical")
    powers = inputs(game.page())["Which powers take turns in this game?"]
    page = game.do("/answer-and-play", {powers: ["Germany", "Japan", "Italy"]})
    assert [*inputs(page)] == [f"Roll 2d6 ({it})." for it in ("Germany", "Japan", "Italy")]
    germany, _, italy = inputs(page).values()
    page = game.do("/answer", hidden(page), **{germany: 7, italy: 6})
    assert [*inputs(page)] == ["Roll 2d6 (Japan)."]
    page = game.answer(game.url, 8).text
    assert "When the table has come to the Events phase of" in text_of(page)
    germany, japan, italy = inputs(page).values()
    before = game.save()
    assert game.post("/answer-and-play", {germany: 5, japan: 13}).status_code == 422
    assert game.save() == before
    game.do("/answer-and-play", {germany: 5, japan: 9, italy: 7})
    assert [it["total"] for it in game.save()["log"] if it["kind"] == "roll"] == [7, 8, 6, 5, 9, 7]


def test_seeded_events_are_not_shown_before_play_on(start):
    game = start("global40", board="real", seed="1")
    game.do("/answer-and-play", answer=["USA"])
    game.rule("next_rolls", totals="3")
    assert "answer-and-play" not in game.page()


def test_a_standing_reminder_stops_play_once_in_a_turn(start):
    game = start("global40", board="real")
    game.rule("next_rolls", totals="10, 7")
    game.do("/play")
    game.answer(game.url, "Germany")
    game.answer(game.url, "Germany")
    current = [re.search(r'"step">(\w+)', game.do("/play"))[1] for _ in range(2)]
    assert current == ["Germany", "Events"]


def test_the_computer_picks_a_card(start):
    game = start("america_deck", board="real", dice="physical")
    game.rule(
        "set_answer", question="regions", **{"answer.given": "yes", "answer": 3, "answer.3": "Ohio"}
    )
    game.do("/answer-and-play", answer="False")
    page = game.answer(game.url, 1).text
    assert "Conflict (circle)" in page
    game.do("/answer", hidden(page), at_random="yes")
    assert any(it["kind"] == "draw" for it in game.save()["log"])


def test_the_map_is_entered_read_and_corrected_on_one_page(server, visit, http, tmp_path):
    game = Campaign.start(http, server.link, "america_deck", board="real", seed="1")
    page = visit(game.url)
    page.get_by_role("link", name="enter the map").click()
    page.get_by_label("Which regions are on the map?").fill("Ohio\nErie, Maine")
    press(page, "Save the answers")
    page.locator("#open-neighbours > summary").click()
    page.get_by_label("Which regions border Ohio").fill("Eerie")
    press(page, "Save the answers")
    expect(page.locator("#notice")).to_contain_text("Did you mean 'Erie'?")
    page.get_by_label("Which regions border Ohio").fill("erie")
    press(page, "Save the answers")
    expect(page.locator("#known").get_by_label("Which regions border Ohio")).to_have_value("Erie\n")
    press(page, "Save the answers")
    expect(page.locator("#notice")).to_contain_text("No answer has been changed")

    world = tmp_path / "world.json"
    demo = ec.load_game("america_deck").info.reference_world.demo()
    world.write_text(demo.dumps().replace("Midvale", "Ohio"))
    page.get_by_label("World file").set_input_files(world)
    press(page, "Read the map")
    orders = page.get_by_label("Which orders does Ohio have")
    expect(orders).to_have_value(re.compile("Three Forks"))
    orders.fill(orders.input_value() + "Mill, Ford")
    press(page, "Save the answers")
    assert game.save()["log"][-1]["note"].endswith("Mill, Ford")
    assert "Which regions are on the map" not in game.do("/play")
