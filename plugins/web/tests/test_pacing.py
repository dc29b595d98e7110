"""How far Play on goes on a board that the program holds."""

import json

from playwright.sync_api import expect

import eventcore
from browsing import press
from serving import Campaign

BANDITS = 2
"""Their row on the table of Empires in Arms."""


def test_play_stops_for_a_gift_while_there_are_bandits(server, visit, http):
    game = Campaign.start(http, server.link, "eia")
    game.rule("next_rolls", totals=f"{BANDITS}" + ", 1" * 9)
    page = visit(game.url)
    press(page, "Play on")
    expect(page.locator("h1")).to_have_text("January 1798")
    page.locator("#awaited").get_by_role("link", name="Money given").click()
    page.get_by_role("group", name="Giver").get_by_label("France").check()
    page.get_by_role("group", name="Receiver").get_by_label("Spain").check()
    page.get_by_label("Amount").fill("9")
    press(page, "Report it")
    expect(page.locator(".scene.news li.roll")).to_have_count(1)
    expect(page.locator("#changes")).to_contain_text("Bandits take $9")
    press(page, "Play on")
    expect(page.locator("h1")).to_have_text("February 1798")
    expect(page.locator("li.ended")).to_contain_text("Bandits take it")


def test_the_whole_turn_does_not_stop(start):
    game = start("eia")
    game.rule("next_rolls", totals=BANDITS)
    assert "<h1>February 1798</h1>" in game.do("/play", whole_turn="yes")


def test_a_value_that_lasts_longer_stops_play_only_as_it_begins(start):
    game = start("eia", **{"option.long_bandits": "True"})
    game.rule("next_rolls", totals=BANDITS)
    assert "<h1>January 1798</h1>" in game.do("/play")
    between_turns = game.do("/play")
    assert ("<h1>February 1798</h1>" in between_turns, 'id="awaited"' in between_turns) == (
        True,
        True,
    )


def test_stops_and_questions_leave_the_game_as_the_library_plays_it(start):
    game = start("eu_period6", seed=4)
    session = eventcore.Session(eventcore.load_game("eu_period6"), seed="4")
    while not session.pending:
        session.play_turn()
    asked = 0
    while session.pending or f"<h1>{session.date}</h1>" not in game.page():
        if "Answer for" not in game.page():
            game.do("/play")
            continue
        decision, asked = session.pending[0], asked + 1
        session.answer(decision.id, decision.options[-1])
        assert game.answer(game.links()[decision.player], decision.options[-1]).is_success
    assert asked
    assert game.save() == json.loads(session.dumps())
