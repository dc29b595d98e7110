"""Starting at a date, and from files that are damaged, renamed, edited or unclear."""

import json
import re
from contextlib import closing

import pytest
from playwright.sync_api import expect
from starlette.testclient import TestClient

import eventcore
import fair
from browsing import press
from eventcore_web import App
from serving import Campaign, text_of

WEATHER = b"d6,Weather\n1-2,Rain\n3-6,Fog\n"
FINDS = b"Gold,1\nIron,3\nSalt,4\n"
GUESS = "Numbers were read as weights"

pytestmark = pytest.mark.filterwarnings(f"ignore:{GUESS}")


def save_of(folder, name, content):
    (folder / name).write_bytes(content)
    session = eventcore.Session(eventcore.load_game(plugins=[folder / name]), seed=1)
    session.play_turn()
    return session.dumps().encode()


def test_the_first_turn_is_a_date_that_follows_the_options(server, visit):
    page = visit(f"{server.link}/games/eia/new")
    first_turn = page.locator("[name=turn]")
    expect(first_turn.locator("option").nth(120)).to_have_text("January 1808 (turn 121)")
    page.get_by_label("Name").fill("Spain burns")
    page.get_by_text("Options and expansions").click()
    page.get_by_label("Start year").fill("1805")
    page.keyboard.press("Tab")
    first_turn.select_option(label="January 1808 (turn 37)")
    press(page, "Start the campaign")
    expect(page).to_have_title(re.compile("^January 1808 · Spain burns"))

    page.get_by_role("link", name="Rulings").click()
    dates = page.locator("main select").locator("option")
    expect(dates.first).to_have_text("January 1808 (turn 37)")
    page.locator("main select").select_option(label="March 1809 (turn 51)")
    page.get_by_label("None").check()
    page.get_by_label("Reason").fill("A quiet year")
    press(page, "Make the ruling")
    expect(page.locator("h1")).to_have_text("March 1809")


def test_a_year_is_never_taken_for_a_turn(client, link, start):
    assert client.post(f"{link}/games/eia/new", data={"turn": 1808}).status_code == 422
    form = {"ruling.turn": 1808, "ruling.phase": "None"}
    assert start("eia").post("/rulings", form, kind="skip_to", why="Later").status_code == 422


def damaged_saves():
    session = eventcore.Session(eventcore.load_game(plugins=[fair.__file__]), seed=1, rolls=[4] * 4)
    session.play_turn()
    session.play_turn()
    save = json.loads(session.dumps())
    log = save["log"]
    edited = [{**it, "total": 3} if it["kind"] == "roll" else it for it in log]
    yield "an edited record", {**save, "log": edited}
    yield "a missing record", {**save, "log": log[:2] + log[3:]}
    yield "records out of order", {**save, "log": [log[1], log[0], *log[2:]]}
    yield "another commitment", {**save, "commitment": "0" * len(save["commitment"])}
    yield "another seed", {**save, "dice": {**save["dice"], "seed": "2"}}
    yield "no end", json.dumps(save)[:-40]


@pytest.mark.parametrize("save", [pytest.param(it, id=id) for id, it in damaged_saves()])
def test_a_damaged_save_is_refused(client, link, save):
    text = save if isinstance(save, str) else json.dumps(save)
    response = client.post(f"{link}/from-save", files={"save": text.encode()})
    assert response.status_code == 422
    assert re.search("The save is damaged|Cannot load the save", response.text)
    assert "no campaign yet" in client.get(f"{link}/").text


def test_a_save_takes_its_table_under_any_name_and_an_edited_one_if_asked(client, link, tmp_path):
    save = save_of(tmp_path, "weather.csv", WEATHER)

    def upload(table, **form):
        files = {"save": save, **({"tables": table} if table else {})}
        return client.post(f"{link}/from-save", files=files, data=form)

    assert "needs those files beside the save" in upload(None).text
    renamed = Campaign(client, upload(("weather (1).csv", WEATHER)))
    assert "<h1>Turn 3</h1>" in renamed.do("/play")

    label = "Go on even if the tables have been edited"
    assert label in client.get(f"{link}/").text
    for name in ("weather.csv", "weather v2.csv"):
        edited = (name, b"d6,Weather\n1-6,Snow\n")
        refusal = text_of(upload(edited).text)
        assert (label in refusal, re.search("--|accept_changes|plugins=", refusal)) == (True, None)
        assert "Snow" in Campaign(client, upload(edited, accept_changes="yes")).do("/play")


def test_a_file_that_is_corrected_after_a_refusal_is_asked_for_again(server, visit, tmp_path):
    (table := tmp_path / "weather.csv").write_text("\n")
    page = visit(server.link)
    page.get_by_label("Table files").set_input_files(table)
    press(page, "Start from the tables")
    expect(page.locator("#notice")).to_contain_text("weather.csv")
    table.write_bytes(WEATHER + b"\n")
    page.get_by_role("button", name="Start from the tables").click()
    expect(page.locator("#notice")).to_contain_text("has changed since you chose it")
    page.get_by_label("Table files").set_input_files(table)
    press(page, "Start from the tables")
    expect(page.get_by_role("button", name="Play on")).to_be_visible()


def test_remarks_on_a_table_stay_until_an_option_settles_them(client, link, tmp_path):
    table = {"tables": ("finds.csv", FINDS)}
    saved = {"save": save_of(tmp_path, "loot.csv", FINDS), **table}
    for path, files in (("from-tables", table), ("from-save", saved)):
        game = Campaign(client, client.post(f"{link}/{path}", files=files))
        for page in (game.do("/play"), game.page("/workbench")):
            assert (GUESS in page, "--option" in page, "eventcore-web-" in page) == (
                True,
                False,
                False,
            )
        assert GUESS not in client.get(game.links()["Onlookers"]).text
        settled = game.do("/rulings", {"option.numbers": "weights"}, kind="change_rules", why="Yes")
        assert GUESS not in settled


def test_remarks_on_a_file_from_the_command_line_reach_the_pages(tmp_path):
    (table := tmp_path / "finds.csv").write_bytes(FINDS)
    with closing(App(tmp_path / "web.sqlite", plugins=[table])) as app:
        client, link = TestClient(app), f"http://127.0.0.1{app.referee_path[:-1]}"
        pages = [client.get(f"{link}/games/finds/{it}").text for it in ("new", "workbench")]
        pages.append(Campaign.start(client, link, "finds").do("/play"))
    assert [GUESS in it for it in pages] == [True] * 3
