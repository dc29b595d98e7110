"""Data files that released versions wrote keep opening, and their links keep working."""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from starlette.testclient import TestClient

from commands import succeed
from eventcore_web import App
from serving import Campaign, text_of

PINNED = Path(__file__).parent / "pinned"
GAME = PINNED / "harbour.py"


@pytest.fixture(params=sorted(PINNED.glob("version-*.sqlite")), ids=lambda it: it.stem)
def reopen(request, tmp_path):
    """Opens one campaign in a copy of a pinned file. It gives the game page of each link too."""
    pinned = request.param
    with closing(App(shutil.copy(pinned, tmp_path), plugins=[GAME])) as app:
        client = TestClient(app)

        def reopen(name):
            links = json.loads(pinned.with_suffix(".json").read_text())[name]
            pages = {who: str(client.get(link).url) for who, link in links.items()}
            return Campaign(client, client.get(pages["Referee"])), pages

        yield reopen


def hand_in(page):
    return re.findall(r"<li><strong>(Cargo \d)</strong>", page)


def test_hidden_hands_a_ruling_and_a_pending_decision(reopen, tmp_path):
    game, pages = reopen("hands")
    seen = {who: game.client.get(url).text for who, url in pages.items()}
    hands = {who: hand_in(page) for who, page in seen.items()}
    dealt = {"Ada": ["Cargo 4", "Cargo 8"], "Bo": ["Cargo 6", "Cargo 7"]}
    assert hands == {**dealt, "Referee": [], "Onlookers": []}
    assert "Waiting for Ada" in text_of(seen["Onlookers"])
    assert "We joined late" in game.page("/chronicle")

    for who in ("Ada", "Bo"):
        page = game.client.get(pages[who]).text
        card = re.search(r'name="answer" value="(.*?)"', page)[1]
        assert game.answer(pages[who], card).is_success
    assert game.page().count("crates land.") == 2
    assert "<h1>Turn 6</h1>" in game.do("/play")
    (tmp_path / "save.json").write_text(game.page("/save"))
    assert "We joined late" in succeed("verify", tmp_path / "save.json", "--plugin", GAME).out


def test_a_pending_question_about_the_board(reopen):
    game, pages = reopen("board")
    assert "How many ships does Bo have?" in game.page()
    game.answer(game.url, 5)
    assert "Ada pays 6. Bo pays 10." in text_of(game.client.get(pages["Bo"]).text)
    game.do("/undo")
    assert "How many ships does Ada have?" in game.do("/undo")


def test_an_uploaded_table_after_an_undo(reopen):
    game, _ = reopen("upload")
    assert re.search("undone a move.*Rain.*undone a move", text_of(game.page()))
    game.do("/play")
    assert "Fog" in game.answer(game.url, 6).text
    assert game.page("/uploads/weather.csv").startswith("d6,Weather")


def test_an_undo_and_a_turn_of_version_1_are_carried_over(tmp_path):
    data = shutil.copy(PINNED / "version-1.sqlite", tmp_path)
    with closing(sqlite3.connect(data)) as sql, sql:
        sql.execute("""UPDATE campaigns SET taken_back = '["Ada pays 6."]' WHERE name = 'Board'""")
    url = json.loads((PINNED / "version-1.json").read_text())["board"]["Referee"]
    with closing(App(data, plugins=[GAME])) as app:
        page = TestClient(app).get(url).text
    assert "Take these changes back on the board: Ada pays 6." in text_of(page)
    assert "Undo all 2 moves of Turn 1?" in page


def test_a_campaign_can_be_read_in_german(reopen):
    game, _ = reopen("board")
    game.client.headers["Accept-Language"] = "de"
    game.do("/undo")
    assert re.search("Zurückgenommen: (Der Tisch antwortet|Antwort des Tisches)", game.page())
