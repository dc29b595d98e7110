"""The terminal and the browser tell the same story, and leave out nothing that changed the game."""

import re
from typing import get_args

import pytest

import eventcore as ec
from commands import succeed
from eventcore_web.wording import ADVICE
from serving import Campaign, text_of

GIFT = {"news.giver": "France", "news.receiver": "Spain"}
CODE = re.compile(r"\b(?:[A-Z][a-z]{2,}){2,}\b|\b[a-z]+_\w+|\w\(\)| --\w+")
CHANGES = {"event", "effect", "began", "changed", "ended", "marked", "ruling", "signal", "decision"}


def assert_in_order(texts, story):
    rest = " ".join(story.split())
    for text in (" ".join(it.split()) for it in texts):
        assert text in rest
        rest = rest.partition(text)[2]


@pytest.mark.parametrize("name", ["eia", "global40", "america_deck", "eu_period6"])
def test_both_tell_every_change_in_order(name, client, link, tmp_path):
    session = ec.Session(ec.load_game(name), seed=3, decider=ec.random_decider(3))
    session.advance("events")
    with session.ruling("All is forgiven") as ruling:
        for value in session.in_force(ec.Lasting):
            ruling.end(value)
    session.play_turn()
    (save := tmp_path / "save.json").write_text(session.dumps())
    started = client.post(f"{link}/from-save", files={"save": save.read_bytes()})

    changes = [it.text for it in session.view().log if it.kind in CHANGES]
    assert len(changes) > 2
    assert_in_order(changes, succeed("view", save).out)
    assert_in_order(changes, text_of(Campaign(client, started).page("/chronicle")))


def test_a_ruling_in_the_turn_of_the_bandits_and_the_gift_after_it(start):
    game = start("eia")
    game.rule("force", event="bandits")
    [value] = re.findall(r'name="ruling.value" value="(.*?)"', game.page("/rulings", kind="end"))
    game.rule("end", value=text_of(value))
    game.do("/news", {**GIFT, "news.amount": 5}, kind="money-given")
    page = game.client.get(game.links()["Spain"]).text
    ruling, *later = page.split('<article class="scene ruling')[-1].split("</article>")
    assert ("Over: Roll 1d6" in ruling, "France" in ruling) == (True, False)
    assert re.search(r"France gives Spain \$5.*In force Nothing", text_of("".join(later)))


def test_news_during_an_auction_shows_at_once_and_counts_once(start):
    game = start()
    game.rule("force", event="auction")
    game.do("/news", {"news.ware": "wine", "news.price": 4}, kind="sale")
    links = game.links()
    for page in (game.page(), game.page("/news"), game.client.get(links["Bo"]).text):
        assert "once the open question is answered. Sold: wine for 4." in text_of(page)
    for who in ("Ada", "Bo", "Cy"):
        game.answer(links[who], 1)
    assert (game.page().count("Sold: wine for 4."), "waiting-news" in game.page()) == (1, False)


def test_a_ruling_whose_event_has_to_wait_says_so_until_it_is_played(start):
    game = start()
    assert "waiting-rulings" not in game.rule("then", event="auction")
    game.do("/rulings", {"ruling.event": "rent"}, kind="then", why="Overdue")
    game.rule("note", text="Tea")
    links = game.links()
    for page in (game.page(), game.client.get(links["Bo"]).text):
        [notice] = re.findall(r'id="waiting-rulings".*?>(.*?)</section>', page, re.S)
        assert text_of(notice).endswith("once the open question is answered. Ruling: Overdue")
    for who in ("Ada", "Bo", "Cy"):
        game.answer(links[who], 1)
    assert (game.page().count("Random trader"), "waiting-rulings" in game.page()) == (1, False)


def test_news_that_no_longer_fits_when_its_time_comes_is_explained(start):
    game = start("eia")
    game.rule("force", event="usa-sells-ships")
    all_of_it = {**GIFT, "news.amount": game.save()["world"]["nations"]["France"]["money"]}
    pages = [game.post("/news", all_of_it, kind="money-given").text for _ in range(2)]
    for who, url in game.links().items():
        if who != "Onlookers":
            pages.append(game.answer(url, 0).text)
    pages += [game.page(), game.page("/chronicle")]
    assert "France has only $0" in text_of("".join(pages))
    assert not CODE.findall(text_of("".join(pages)))


@pytest.mark.parametrize("name", ["eia", "global40", "america_deck", "eu_period6"])
def test_no_name_from_the_code_reaches_a_form_or_the_story(start, client, link, name):
    game = start(name)
    options = ec.load_game(name).declared_options
    flipped = {
        f"option.{it.name}": str(not it.default) for it in options if type(it.default) is bool
    }
    pages = [game.do("/rulings", flipped, kind="change_rules", why="Agreed")]
    pages.append(game.post("/rulings", kind="drop_step", why="None waits").text)
    pages += [game.page("/rulings", kind=it) for it in ("begin", "emit", "notify", "change_rules")]
    pages += [client.get(f"{link}/games/{name}/new").text, game.page("/news")]
    assert CODE.findall(text_of("".join(pages))) == []


def test_every_remedy_has_the_browsers_own_advice():
    assert {*ADVICE} == {*get_args(ec.Remedy)} - {"allow_rulings"}  # No page verifies a save.
    assert CODE.findall(" ".join(ADVICE.values())) == []
