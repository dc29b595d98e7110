"""Secrets on the referee's screen, which the players take turns to hold."""

import re

import pytest
from playwright.sync_api import expect

import eventcore
from browsing import press
from installs import ROOT
from serving import Campaign, Server, hidden, text_of

HIDDEN_HANDS = ROOT / "docs" / "examples" / "recipes" / "hidden_hands.py"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("web") / "web.sqlite", HIDDEN_HANDS) as server:
        yield server


@pytest.fixture
def game(server, http):
    """Ada must play one of her three cards."""
    game = Campaign.start(http, server.link, "hidden_hands")
    game.do("/play")
    return game


def loan_in(game):
    return game.url + re.search(r'href="[^"?]*(\?as=[^"]*)"', game.page())[1].replace("&amp;", "&")


@pytest.mark.parametrize("way", ["Answer for", "See as"])
def test_going_back_does_not_show_a_hand_again(game, visit, way):
    page = visit(game.url)
    if way == "Answer for":
        page.get_by_role("link", name="Answer for Ada").click()
    else:
        page.get_by_label("See as").select_option("Ada")
        page.get_by_role("button", name="Show").click()
    for tab in ("Chronicle", "Table"):
        page.get_by_role("link", name=tab, exact=True).click()
        expect(page.locator("[aria-current=page]")).to_have_text(tab)
    played, *kept = page.locator(".hand strong").all_inner_texts()
    page.get_by_label(played, exact=True).check()
    press(page, "Answer")
    expect(page.get_by_role("link", name="Answer for Bo")).to_be_visible()
    while page.url != "about:blank":
        assert not {*re.findall(r"Raid \d+", page.content())} & {*kept}
        page.go_back()
    assert len(kept) == 2


def test_the_screen_closes_when_the_player_answers_on_the_phone(game, visit):
    page, ada = visit(loan_in(game)), game.links()["Ada"]
    expect(page.locator(".hand strong")).to_have_count(3)
    game.answer(ada, page.locator("[name=answer]").first.get_attribute("value"))
    expect(page.get_by_role("link", name="Answer for Bo")).to_be_visible()
    expect(page.locator(".hand")).to_have_count(0)


def test_a_lent_address_stays_closed_after_an_undo(game):
    loan = loan_in(game)
    card = re.search(r'name="answer" value="(.*?)"', game.client.get(loan).text)[1]
    game.answer(loan, card)
    game.do("/undo")
    for url in (loan, loan.replace("?", "/chronicle?")):
        assert not re.search(r"Raid \d+,|class=\"hand", game.client.get(url).text)


@pytest.mark.parametrize("where", ["phone", "shared screen"])
def test_an_error_that_lists_the_pile_goes_to_the_referee_alone(server, http, where):
    session = eventcore.Session(eventcore.load_game(plugins=[HIDDEN_HANDS]), seed=1)
    session.decider = eventcore.random_decider(1)
    session.play_turn()
    session.decider = None
    session.play_turn()  # After Ada's answer, Bo is dealt a card.
    with session.ruling("Bo drew it at the table") as ruling:
        ruling.next_picks("Spain")
    files = {"save": session.dumps().encode()}
    game = Campaign(http, http.post(f"{server.link}/from-save", files=files))
    url = game.links()["Ada"] if where == "phone" else loan_in(game)

    refusal = text_of(game.answer(url, session.pending[0].options[0]).text)
    assert "The referee can see what it is." in refusal
    assert not re.search(r"(?i)raid.\d|Spain", refusal)
    folded = re.search(r'<details id="hidden-fault"(.*?)</details>', game.page(), re.DOTALL)[1]
    assert re.search("Spain.*Under Rulings, Dice", text_of(folded))
    assert "hidden-fault" not in http.get(game.links()["Ada"]).text
    assert "hidden-fault" not in game.rule("next_picks", names="")
    assert "until" not in hidden(game.page())
