"""Starting, playing, ruling and saving, through the forms."""

import json
import re
from contextlib import closing
from pathlib import Path

import pytest
from starlette.testclient import TestClient

import eventcore
import fair
from commands import succeed
from eventcore.verbs import VERBS
from eventcore_web import App
from serving import Campaign, hidden, text_of

EXAMPLES = Path(__file__).parents[3] / "docs" / "examples"


def purses(game):
    return game.save()["world"]["purses"]


def play_rent(game, weeks=3, trader="Bo"):
    game.rule("next_rolls", totals=f"4, {weeks}")
    game.rule("next_picks", names=trader)
    return text_of(game.do("/play"))


def test_the_page_tells_the_roll_its_row_the_rule_and_the_change(start):
    game = start(**{"option.fee": 3})
    page = play_rent(game)
    for part in ("Turn 2", "2d6 = 4, row 2–6", "A random trader pays the fee 1d4 times."):
        assert part in page
    assert "Changes to the board Bo pays 9." in page
    assert purses(game) == {"Ada": 10, "Bo": 1, "Cy": 10}

    game.rule("next_rolls", totals="12")
    page = text_of(game.do("/play"))
    assert "Market: 2d6 = 12 — No event." in page
    assert "Bo pays 9." not in page
    assert re.search("Chronicle .*Turn 1 .*Rent", page)


def test_a_campaign_is_the_game_that_the_library_plays(start):
    game, session = (
        start("global40", seed=5),
        eventcore.Session(eventcore.load_game("global40"), seed=5),
    )
    for _ in range(3):
        game.do("/play", whole_turn="yes")
        session.play_turn()
        while session.pending:
            decision = session.pending[0]
            session.answer(decision.id, decision.options[-1])
            assert game.answer(game.links()[decision.player], decision.options[-1]).is_success
    assert game.save() == json.loads(session.dumps())


def test_a_download_verifies_resumes_and_can_be_uploaded(client, link, start, tmp_path):
    game = start(seed=3)
    client.post(f"{game.links()['Ada']}/word", data={"epoch": 0, "word": "heron"})
    for _ in range(4):
        game.do("/play")
    game.do("/undo")
    file, plugin = tmp_path / "save.json", ("--plugin", fair.__file__)
    file.write_text(game.page("/save"))
    assert "heron" in file.read_text()
    commitment = re.search(r'id="commitment"[^>]*>(\w+)', game.page("/share"))[1]
    succeed("verify", file, "--commitment", commitment, *plugin)
    succeed("resume", file, "--turns", 2, *plugin)

    again = Campaign(client, client.post(f"{link}/from-save", files={"save": file.read_bytes()}))
    assert "<h1>Turn 6</h1>" in again.page()
    for _ in range(3):
        game.do("/play")
    again.do("/play")
    assert again.save() == game.save()


@pytest.mark.parametrize(
    "file", sorted(EXAMPLES.parents[1].glob("tests/saves/format-1/*.json")), ids=lambda it: it.stem
)
def test_a_save_of_the_first_format_goes_on(client, link, file):
    game = Campaign(client, client.post(f"{link}/from-save", files={"save": file.read_bytes()}))
    assert ("Answer for" if "decision" in file.name else "Play on") in game.page()
    assert len(game.save()["log"]) == len(json.loads(file.read_text())["log"])
    assert 'class="scene' in game.page("/chronicle")


def test_a_save_of_a_hosts_board_goes_on_with_the_real_board(client, link):
    class Board:
        coins = stalls = prices = apply = print

    save = eventcore.Session(eventcore.load_game(plugins=[fair]), world=Board()).dumps()
    game = Campaign(client, client.post(f"{link}/from-save", files={"save": save.encode()}))
    assert "Which stalls are there?" in game.rule("force", event="census")


def test_a_campaign_starts_from_a_later_turn_and_a_world_file(start):
    world = {"world": ("mine.toml", b"[purses]\nAda = 1\nBo = 50\nCy = 3\n")}
    game = start(turn=121, board="file", files=world)
    assert "Turn 122" in play_rent(game)
    assert purses(game) == {"Ada": 1, "Bo": 44, "Cy": 3}


@pytest.mark.parametrize(
    ("form", "cause"),
    [
        ({"turn": "0"}, "from 1"),
        ({"turn": "soon"}, "whole number"),
        ({"option.fee": "6"}, "Fee: this takes a whole number from 1 to 5"),
        ({"dice": "loaded"}, "Dice"),
        ({"name": "x" * 81}, "at most 80"),
        ({"board": "file"}, "mine.json"),
    ],
    ids=str,
)
def test_a_bad_start_names_its_cause_and_makes_no_campaign(client, link, form, cause):
    response = client.post(
        f"{link}/games/fair/new", data=form, files={"world": ("mine.json", b"{")}
    )
    assert (response.status_code, cause in text_of(response.text)) == (422, True)
    assert "no campaign yet" in client.get(f"{link}/").text


@pytest.mark.parametrize("path", ["/play", "/next-phase", "/undo", "/roll", "/rulings"])
def test_a_form_that_is_sent_twice_changes_nothing_and_says_so(client, start, path):
    game = start()
    form = {**hidden(game.do("/play")), "what": "table:market", "kind": "reroll", "why": "Luck"}
    assert client.post(game.url + path, data=form).status_code == 200
    once = game.save()
    again = client.post(game.url + path, data=form)
    assert (again.status_code, "nothing was changed" in again.text) == (409, True)
    assert game.save() == once


def test_an_answer_counts_once_and_not_across_an_undo(client, start):
    game = start()
    game.rule("force", event="auction")
    links = game.links()
    forms = {who: {**hidden(client.get(links[who]).text), "answer": 5} for who in ("Ada", "Bo")}

    def send(who):
        return client.post(f"{links[who]}/answer", data=forms[who]).status_code

    assert [send("Ada"), send("Ada"), send("Bo")] == [200, 409, 200]
    game.do("/undo")
    assert send("Bo") == 409
    assert "Waiting for Bo and Cy" in text_of(game.page())


def test_the_log_shows_when_the_referee_answers_for_a_player(client, start):
    game = start()
    game.rule("force", event="auction")
    game.answer(game.links()["Ada"], 7)
    game.answer(game.links()["Bo"], 9)
    assert str(game.answer(f"{game.url}?as=Cy", 8).url) == game.url
    lines = re.findall(r'<li class="decision">(.*?)</li>', client.get(game.links()["Ada"]).text)
    assert {it.split()[0].strip(":,"): "referee" in it for it in lines} == {
        "Ada": False,
        "Bo": False,
        "Cy": True,
    }
    [licence] = re.findall(r'/use" name="value" value="(.*?)"', game.page())
    assert "In force Nothing." in text_of(game.do("/use", value=licence))


def test_undo_restores_the_game_and_says_what_to_take_back(start):
    game = start(board="real")
    assert game.post("/undo").status_code == 422
    play_rent(game)
    after = game.save()
    assert "Take these changes back on the board: Bo pays 6." in text_of(game.do("/undo"))
    game.do("/play")
    assert game.save() == after


def test_real_dice_are_asked_for_and_checked(start):
    game = start(dice="physical")
    game.do("/play")
    assert "from 2 to 12" in game.answer(game.url, 13).text
    game.answer(game.url, 5)
    game.client.post(f"{game.url}/answer", data={**hidden(game.page()), "at_random": "yes"})
    game.answer(game.url, 4)
    assert sorted(purses(game).values()) == [2, 10, 10]


def test_news_is_a_form_of_the_signals_fields(start):
    game = start()
    assert "A trader has sold something. Ware wool wine Price" in text_of(game.page("/news"))
    assert (
        game.post("/news", {"news.ware": "silk", "news.price": 4}, kind="sale").status_code == 422
    )
    assert "Sold: wine for 4." in game.do(
        "/news", {"news.ware": "wine", "news.price": 4}, kind="sale"
    )


@pytest.mark.parametrize("name", ["eia", "global40", "america_deck", "eu_period6"])
def test_every_ruling_and_every_kind_of_news_has_a_proper_form(start, name):
    game = start(name)
    news = re.findall(r'href="\?kind=([\w-]+)', game.page("/news"))
    pages = [game.page("/rulings", kind=it) for it in VERBS]
    for page in pages + [game.page("/news", kind=it) for it in news]:
        assert "Written as JSON" not in page


def test_rulings_begin_and_end_values_and_change_the_rules(start):
    game = start()
    value = {"value": 0, "value.0.holder": "Cy", "turns": 2, "one_use": "False"}
    none = dict.fromkeys(("event", "until_start_of", "until_end_of"), "None")
    assert (
        "Cy has a licence. Until the end of Turn 2".lower()
        in text_of(game.rule("begin", **value, **none)).lower()
    )
    [choice] = re.findall(r'name="ruling.value" value="(.*?)"', game.page("/rulings", kind="end"))
    assert "In force Nothing." in text_of(game.rule("end", value=text_of(choice)))

    game.do("/rulings", {"option.fee": 1}, kind="change_rules", why="Too dear")
    assert "Bo pays 3." in play_rent(game)
    for _ in range(4):
        game.do("/undo")
    assert "Bo pays 6." in play_rent(game)


def test_a_step_that_fails_shows_its_line_and_can_be_dropped(client, start):
    game = start(**{"option.rotten": "True"})
    game.rule("next_rolls", totals="12")
    response = game.post("/play")
    lines = Path(fair.__file__).read_text().splitlines()
    line = next(at for at, it in enumerate(lines, 1) if "the roof fell in" in it)
    assert f"fair.py , line {line}" in text_of(response.text)
    assert "When play is stuck" in response.text
    game.rule("drop_failure")
    assert "<h1>Turn 2</h1>" in game.do("/play")


def test_what_follows_a_ruling_is_not_told_as_part_of_it(start):
    game = start()
    game.rule("force", event="graffiti")
    game.rule("note", text="Tea")
    scenes = game.answer(f"{game.url}?as=Bo", "Bo").text.split('<article class="scene ')[1:]
    rulings = "".join(it.partition("</article>")[0] for it in scenes if it.startswith("ruling"))
    assert ("Tea" in rulings, "Who?" in rulings, "Who?" in scenes[-1]) == (True, False, True)


def test_a_question_about_the_board_shows_the_events_rule_once(start):
    game = start(board="real")
    assert game.rule("force", event="census").count("The stalls are counted.") == 1
    game = start("eia", board="real")
    rule = eventcore.load_game("eia").events["feudal-levy"].summary
    page = text_of(game.rule("then", event="feudal-levy"))
    assert ("Look at the board" in page, page.count(rule)) == (True, 1)


def test_a_player_is_not_told_what_an_error_says(start):
    game = start()
    game.rule("force", event="graffiti")
    game.rule("then", event="collapse")
    failed = game.answer(game.links()["Bo"], "Bo").text
    assert ("The referee can see what it is." in failed, "roof" in failed) == (True, False)
    assert "the roof fell in" in game.answer(f"{game.url}?as=Bo", "Bo").text


def test_a_move_that_fails_halfway_is_kept_and_can_be_ruled_past(start):
    game = start(dice="physical")
    game.rule("force", event="rent")
    game.rule("then", event="collapse")
    game.answer(game.url, "Bo")
    assert "the roof fell in" in game.answer(game.url, 3).text
    assert re.search("stopped at an error.*Bo pays 6", text_of(game.page()))
    assert "Play on" in game.rule("drop_failure")
    assert purses(game)["Bo"] == 4


def test_a_campaign_without_its_game_can_be_downloaded_and_deleted(start, tmp_path):
    game = start()
    game.do("/play")
    save, ada = game.save(), game.links()["Ada"]
    with closing(App(tmp_path / "web.sqlite")) as without_it:
        game.client = client = TestClient(without_it)
        page = client.get(game.url).text
        assert "The save needs" in page
        for action in (re.search(f'="([^"]+/{it})"', page) for it in ("save", "delete")):
            assert game.url.endswith(action[1].rpartition("/")[0])
        assert "/save" not in client.get(ada).text
        assert game.save() == save
        assert "no campaign yet" in client.post(f"{game.url}/delete").text


def test_an_upload_keeps_its_rows_when_a_given_file_of_that_name_changes(tmp_path):
    table, data = tmp_path / "weather.csv", tmp_path / "web.sqlite"
    table.write_text("d2,Result\n1-2,Rain\n")
    with closing(App(data, plugins=[table])) as app:
        client, link = TestClient(app), f"http://127.0.0.1{app.referee_path.rstrip('/')}"
        given = Campaign.start(client, link, "weather")
        assert "row 1–2" in given.do("/play")
        files = {"tables": (table.name, table.read_bytes())}
        uploaded = Campaign(client, client.post(f"{link}/from-tables", files=files))
        uploaded.do("/play")
    table.write_text("d2,Result\n1-2,Snow\n")
    with closing(App(data, plugins=[table])) as app:
        given.client = uploaded.client = TestClient(app)
        assert "row 1–2" not in given.page()  # That row is another event's now.
        assert "Snow" in given.do("/play")
        assert "Snow" not in uploaded.do("/play")


def test_a_real_card_is_chosen_by_its_title(start):
    game = start("america_deck", dice="physical")
    game.do("/play")
    page = game.answer(game.url, 1).text
    offered = re.findall(r'<option value="([a-z-]+)">(.*?)</option>', page)
    events = eventcore.load_game("america_deck").events
    assert offered == [(id, events[id].title) for id, _ in offered] != []


def test_the_chronicle_has_every_turn_once_across_its_pages(client, link):
    session = eventcore.Session(eventcore.load_game(plugins=[fair]), seed=1)
    for _ in range(150):
        session.play_turn()
    game = Campaign(
        client, client.post(f"{link}/from-save", files={"save": session.dumps().encode()})
    )
    pages = [game.page("/chronicle")]
    while older := re.search(r"before=(\d+)", pages[-1]):
        pages.append(game.page("/chronicle", before=older[1]))
    assert len(pages) > 2
    assert re.findall(r"<h2>Turn (\d+)", "".join(pages)) == [str(it) for it in range(150, 0, -1)]


def test_a_deleted_campaign_takes_its_links_along(client, start):
    game = start()
    ada = game.links()["Ada"]
    game.do("/delete")
    assert start().url != game.url
    assert (client.get(game.url).status_code, client.get(ada).status_code) == (404, 403)


def test_an_unclear_table_says_which_option_settles_it(client, link, tmp_path):
    files = {"tables": ("finds.csv", b"Gold,1\nIron,3\nSalt,4\n")}
    response = client.post(f"{link}/from-tables", files=files)
    assert "Numbers were read as weights" in response.text

    files = {"tables": ("finds.csv", b"Gold,1\nIron,2\nSalt,3\n")}
    response = client.post(f"{link}/from-tables", files=files)
    assert (response.status_code, "numbers=weights" in response.text) == (422, True)
    options = {"options": "--option numbers=weights, gaps=blank"}
    game = Campaign(client, client.post(f"{link}/from-tables", files=files, data=options))
    assert re.search("Gold 16.7% .*Iron 33.3% .*Salt 50%", text_of(game.page("/workbench")))
    assert re.search("<h3>.*(Gold|Iron|Salt)", game.do("/play"))
