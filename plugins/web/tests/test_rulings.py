"""The referee is offered the rulings that can work, and a slip is not blamed on the plugin."""

import re

import pytest

from serving import hidden, text_of


def offered(game):
    return set(re.findall(r'href="\?kind=(\w+)"', game.page("/rulings")))


def test_the_menu_has_only_what_this_campaign_can_use(start):
    optional = {"begin", "end", "notify", "draw", "forget_answers", "set_answer"}
    assert offered(start()) & optional == {"begin", "end", "notify"}
    assert offered(start("america_deck", board="real")) & optional == {"draw", "forget_answers"}


@pytest.mark.parametrize("verb", ["discard_cards", "remove_cards"])
def test_a_ruling_about_cards_needs_a_card(start, verb):
    game, form = start("america_deck"), {"ruling.deck": "america", "ruling.from_hand": "None"}
    page = game.page("/rulings", kind=verb)
    assert ('name="ruling.cards.0"' in page, 'value="america" checked' in page) == (True, True)
    refused = game.post("/rulings", form, kind=verb, why="Seen")
    assert "Cards: this must be filled in." in refused.text
    form |= {"ruling.cards": 0, "ruling.cards.0": "liberty"}
    assert "Liberty" in game.do("/rulings", form, kind=verb, why="Seen")


def test_an_effect_that_the_board_refuses_shows_no_source_code(start):
    form = {"ruling.effect": 0, "ruling.effect.0.office": "Commander"}
    form["ruling.effect.0.player"] = "Mauve"
    page = text_of(start("america_deck").post("/rulings", form, kind="emit", why="Voted").text)
    assert ("Mauve" in page, ".py" in page) == (True, False)


@pytest.mark.parametrize("content", [b"{", b'{"offices": 3}', b'{"offices": {}}'])
def test_a_bad_world_file_shows_no_source_code(start, client, link, content):
    files, game = {"world": ("mine.json", content)}, start("america_deck", board="real")
    for refused in (
        client.post(f"{link}/games/america_deck/new", data={"board": "file"}, files=files),
        client.post(
            f"{game.url}/map", data={"version": hidden(game.page())["version"]}, files=files
        ),
    ):
        page = text_of(refused.text)
        assert ("Cannot use mine.json" in page, ".py" in page) == (True, False)
