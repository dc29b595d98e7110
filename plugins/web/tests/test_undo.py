"""Taking moves back, and the trace that it leaves."""

import re

from playwright.sync_api import expect

from browsing import press
from serving import Campaign, text_of


def play_rent(game):
    game.rule("next_rolls", totals="4, 3")
    game.rule("next_picks", names="Bo")
    game.do("/play")


def test_an_undo_says_what_it_undid_and_stays_in_the_chronicle(start):
    game = start()
    play_rent(game)
    trace = "The referee has undone a move Undone: Play on No longer counts: Rent"
    assert text_of(game.do("/undo")).count(trace) == 2
    game.rule("next_rolls", totals="9")
    game.do("/play")
    for url in (game.url, game.links()["Ada"], game.links()["Onlookers"]):
        chronicle = text_of(game.client.get(f"{url}/chronicle").text)
        assert re.search(f"next pick .*{trace} .*Bo pays 6.*next roll .*2d6 = 9", chronicle)
    assert "undone" not in game.page()


def test_undos_in_a_row_list_all_that_the_table_must_take_back(start):
    game = start(board="real")
    play_rent(game)
    game.rule("emit", **{"effect": 0, "effect.0.trader": "Cy", "effect.0.amount": 1})
    game.do("/undo")
    page = text_of(game.do("/undo"))
    assert re.search("has undone 2 moves .*back on the board: Cy pays 1. .* Bo pays 6. ", page)
    game.rule("note", text="Tea")
    assert game.do("/undo").count("back on the board") == 1
    assert text_of(game.page("/chronicle")).count("has undone a move") == 3


def test_undoing_an_answer_does_not_claim_the_event_that_still_waits(start):
    game = start()
    game.rule("force", event="auction")
    game.answer(game.links()["Ada"], 731)
    page = text_of(game.do("/undo"))
    assert ("Undone: Ada answers" in page, "No longer counts" in page, "731" in page) == (
        True,
        False,
        False,
    )


def test_history_goes_back_to_any_move(start):
    game = start()
    saves = [game.do("/play") and game.save() for _ in range(4)]
    assert "Undo back to here" in game.page("/history", move=1)
    assert game.post("/undo", to=4).status_code == game.post("/undo", to=-1).status_code == 422
    assert "has undone 3 moves" in game.do("/undo", to=1)
    assert game.save() == saves[0]


def test_one_click_undoes_a_whole_turn(server, visit, http):
    game = Campaign.start(http, server.link, "fair", dice="physical")
    game.do("/play")
    game.answer(game.url, 9)
    after_turn_1 = game.save()
    game.do("/play")
    for answer in (4, "Bo", 3):
        game.answer(game.url, answer)
    page, questions = visit(game.url), []
    page.on("dialog", lambda it: (questions.append(it.message), it.accept()))
    press(page, "Undo the turn")
    assert questions == ["Undo all 4 moves of Turn 2?"]
    expect(page.locator("#undone")).to_contain_text("No longer counts: Rent")
    assert game.save() == after_turn_1
