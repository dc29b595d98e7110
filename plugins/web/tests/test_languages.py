"""Each reader gets the pages in their own language, and the campaign is the same in all."""

import re
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path
from urllib.parse import urljoin

import lxml.html
import pytest
from playwright.sync_api import expect
from starlette.testclient import TestClient

import eventcore as ec
import eventcore_web
from browsing import PHONE, press, program
from commands import succeed
from eventcore.languages import Translator, translator
from eventcore.testing import marked_language, unmarked
from eventcore.verbs import VERBS
from eventcore_web import App
from eventcore_web.words import Words
from real_table import GAMES
from serving import Campaign, hidden

GERMAN = {"Accept-Language": "de"}
REAL = {"board": "real", "dice": "physical"}
SHOWN = """//text()[not(ancestor::code or ancestor::*[@id="language"])] | //@title | //@placeholder
    | //@aria-label | //@data-confirm | //*[@id="texts"]/@*[name() != "id"] | //datalist//@value
    | //input[not(@type or @readonly)]/@value"""
NO_WORDS = re.compile("eventcore|numbers=weights|“⟦[^⟦⟧]*⟧”")
"""The last is a marked name inside a marked sentence, where `unmarked` would end the mark."""


def language_of(page):
    return re.search('<html lang="(.*?)"', page)[1]


def filled_in(form):
    """Return what a person in a hurry sends: what is filled in, or else the first that fits."""
    for it in form.xpath(".//input[@type='radio']"):
        if form.inputs[it.name].value is None:
            it.checked = True
    for it in form.xpath(".//select[option[1]/@value = '']"):
        it.value = it.value_options[1]
    for it in form.xpath(".//fieldset[not(.//@checked)]/div/label/input[@type='checkbox']"):
        it.checked = True
    for it in form.xpath(".//textarea[not(text())]"):
        it.value = "".join(it.xpath("../following-sibling::details/p/text()")).split(", ")[0]
    for it in form.xpath(".//input[@required][not(@value) or @value = '']"):
        names = it.xpath("../datalist/option/@value")
        it.value = names[0] if names else str(min(int(it.get("min", 0)) + 2, int(it.get("max", 9))))
    return values_of(form)


def values_of(form):
    sent = {}
    for name, value in form.form_values():
        sent.setdefault(name, []).append(value)
    return sent


def play(game, moves):
    """Make moves on the referee's screen, and yield the page after each."""
    response = game.client.get(everything := f"{game.url}?as=*")
    for _ in range(moves):
        page = lxml.html.fromstring(response.text)
        [form, *_] = page.xpath("//form[contains(@class, 'call')]") or page.xpath(
            "//*[@id='referee']"
        )
        response = game.client.post(urljoin(game.url, form.action), data=filled_in(form))
        yield response.text
        if response.is_error:
            yield game.post("/rulings", kind="drop_step", why="1").text
            response = game.client.get(everything)


def read_the_demos_map(game, name):
    demo = ec.load_game(name).info.reference_world.demo().dumps()
    version = hidden(game.page())["version"]
    files = {"world": ("map.json", demo.encode())}
    assert game.client.post(f"{game.url}/map", data={"version": version}, files=files).is_success


# Which language


@pytest.mark.parametrize(
    ("header", "language"),
    [
        ("de", "de"),
        ("FR-ca", "fr"),
        ("de-AT, en;q=0.5", "de"),
        ("en;q=0.2, ja, fr;q=0.7", "fr"),
        ("en-GB, de;q=0.9", "en"),
        ("de;q=0", "en"),
        ("*", "en"),
        ("", "en"),
        (";q=x,,../de", "en"),
    ],
)
def test_a_page_follows_the_browser(client, link, header, language):
    for url in (link, "/no-such-link/"):
        assert language_of(client.get(url, headers={"Accept-Language": header}).text) == language


def test_the_switch_comes_before_the_browser_and_takes_only_what_is_offered(start, client, link):
    ada = start().links()["Ada"]
    switch = ada.partition("/campaigns")[0] + "/language"
    assert client.post(switch, data={"language": "fr"}).is_success
    assert client.post(switch, data={"language": "xx"}).status_code == 422
    assert [language_of(client.get(it, headers=GERMAN).text) for it in (ada, link)] == ["fr"] * 2
    stale = {**GERMAN, "Cookie": "eventcore-language=xx"}
    assert language_of(client.get(ada, headers=stale).text) == "de"


def test_the_workbench_stays_english(start, client):
    game = start("eia")
    game.do("/play")
    for path in ("/workbench", "/history", "/simulations"):
        assert client.get(game.url + path, headers=GERMAN).text == game.page(path)


def test_a_german_a_french_and_an_english_player_in_one_sealed_auction(server, visit, http):
    game = Campaign.start(http, server.link, "eia", seed="1")
    links = game.links()
    german = visit(links["Prussia"], locale="de-DE", **PHONE)
    french, english = (visit(links[it], locale="en-GB") for it in ("France", "Great Britain"))
    french.get_by_label("Language").select_option("Français")
    expect(french.get_by_text("Vous jouez la France")).to_be_visible()
    game.rule("force", event="usa-sells-ships")
    turns = [
        (german, "de", "Was bietest du für 2 Fregatten?", "Antworten", "ist angekommen: 3"),
        (french, "fr", "Combien offrez-vous pour 2 frégates", "Répondre", "est bien arrivée : 5"),
        (english, "en", "What do you bid for 2 frigates?", "Answer", "has arrived: 4"),
    ]
    for page, language, question, button, receipt in turns:
        page.get_by_label(question).fill(receipt[-1])
        press(page, button)
        expect(page.locator(".message.green")).to_contain_text(receipt)
        expect(page.locator("html")).to_have_attribute("lang", language)
    for power in links.keys() - {"Prussia", "France", "Great Britain", "Onlookers"}:
        game.answer(links[power], 0)
    expect(german.locator("#story")).to_contain_text("Gebot beträgt 5 $ und kommt von Frankreich.")
    expect(french.locator("#story")).to_contain_text("offre est de 5 $, faite par la France.")
    expect(english.locator("#story")).to_contain_text("The highest bid is $5, from France.")
    assert german.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
    french.goto(links["Onlookers"])
    expect(french.get_by_text("Vous êtes spectateur")).to_be_visible()


def test_the_switch_asks_before_it_empties_a_form(server, visit, http):
    game = Campaign.start(http, server.link, "fair")
    game.rule("force", event="auction")
    page = visit(game.links()["Ada"], locale="en-GB")
    page.get_by_label("Your bid?").fill("12")
    page.once("dialog", lambda it: it.dismiss())
    page.get_by_label("Language").select_option("Deutsch")
    expect(page.get_by_label("Language")).to_have_value("en")
    expect(page.get_by_label("Your bid?")).to_have_value("12")
    press(page, "Answer")
    expect(page.locator(".message.green")).to_contain_text("has arrived: 12")
    page.get_by_label("Language").select_option("Deutsch")
    expect(page.locator("html")).to_have_attribute("lang", "de")


# What is stored


def test_what_is_stored_is_the_same_in_each_language(tmp_path):
    stored = []
    for language in ("en", "de", "fr"):
        with closing(App(data := tmp_path / f"{language}.sqlite", game="eia")) as app:
            client = TestClient(app, headers={"Accept-Language": language})
            game = Campaign.start(client, app.referee_path[:-1], "eia", seed="3", board="real")
            assert {language_of(it) for it in play(game, 5)} == {language}
            game.do("/undo")
        with closing(sqlite3.connect(data)) as sql:
            stored.append([it for it in sql.iterdump() if '"links"' not in it])
    assert stored[0] == stored[1] == stored[2]


def test_names_are_typed_in_german_and_stored_in_english(start, client):
    game = start("eia")
    client.headers.update(GERMAN)
    game.rule("next_picks", names="Großbritannien")
    game.rule("pick", among="Atlantis, großbritannien\nBayern", what="Frankreich")
    game.rule("note", text="Frankreich")
    log = game.save()["log"]
    [pick], [*_, note] = ([it for it in log if it["kind"] == kind] for kind in ("pick", "note"))
    assert (pick["choice"], pick["what"], note["note"]) == ("Great Britain", "France", "Frankreich")


def test_a_board_that_is_shown_in_german_and_sent_back_is_unchanged(start, client):
    game = start("eia", board="real")
    read_the_demos_map(game, "eia")
    client.headers.update(GERMAN)
    form = lxml.html.fromstring(game.page("/board")).get_element_by_id("answers")
    assert "\nUngarn\n" in "".join(form.xpath(".//textarea/text()"))
    sent = client.post(form.action, data=values_of(form))
    assert "Keine Antwort wurde geändert." in sent.text


def test_a_games_word_is_not_translated_because_the_pages_have_it_too(client, link):
    files = {"tables": ("News.csv", b"d2,Event\n1,Board\n2,Share\n")}
    started = client.post(f"{link}/from-tables", data={"dice": "physical"}, files=files)
    game = Campaign(client, started)
    client.headers.update(GERMAN)
    assert "Würfle 1d2 (News)." in game.do("/play")
    page = lxml.html.fromstring(game.answer(game.url, 1).text)
    story = " ".join(page.get_element_by_id("story").text_content().split())
    assert "Board News: 1d2 = 1, Zeile 1" in story
    assert "Teilen" in page.xpath("//nav//a/text()")


def test_a_typed_name_is_not_taken_for_a_word_of_the_pages(start, client):
    game = start("america_deck")
    client.headers.update({"Accept-Language": "fr"})
    game.rule("pick", among="Plateau", what="Campagne")
    [*_, pick] = (it for it in game.save()["log"] if it["kind"] == "pick")
    assert (pick["choice"], pick["what"]) == ("Plateau", "Campagne")


def test_links_and_code_in_a_translation_are_drawn(start, client):
    game = start()
    client.headers.update(GERMAN)
    assert '/share">ihre Links</a>' in game.page()
    assert "<code>eventcore resume</code> spielt" in game.page("/share")


def test_texts_that_are_equal_only_in_english_keep_their_own_translations():
    words = Words("de", translator("de"))
    texts = [ec.say("Now: {value}", value="x"), ec.say("Now: {value!s}", value="x"), "Now: x"]
    assert [*map(words.translate, texts * 2)] == ["Jetzt: x", "Now: x", "Now: x"] * 2


def test_names_that_a_translation_would_mix_up_stay_english_in_an_input():
    class Catalogue:
        def gettext(self, text):
            return {"Ems": "Emden", "Aix": "Aachen", "Aken": "Aachen", "Rome": "Rom"}.get(
                text, text
            )

    words = Words("de", Translator("de", [Catalogue()]))
    names = ["Aix", "Aken", "Emden", "Ems", "Rome"]
    spelt = [*words.spellings(names).values()]
    assert spelt == ["Aix", "Aken", "Emden", "Ems", "Rom"]
    assert [words.to_english(it, names) for it in spelt] == names


# Nothing is left in English


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    """A referee whose browser asks for the made-up language, and that referee's link."""
    with (
        marked_language(*map(ec.load_game, GAMES), "web") as language,
        closing(App(tmp_path_factory.mktemp("marked") / "web.sqlite")) as app,
        pytest.MonkeyPatch.context() as patch,
    ):
        patch.setattr("eventcore_web.guards.REQUESTS_AT_ONCE", 10_000)
        yield TestClient(app, headers={"Accept-Language": language}), app.referee_path[:-1]


def english_in(pages):
    """Return the lines that keep a word of English."""
    shown = (" ".join(lxml.html.fromstring(it).xpath(SHOWN)) for it in pages)
    lines = {line.strip() for it in shown for line in it.splitlines()}
    return {it for it in lines if unmarked(NO_WORDS.sub("", it))}


def links_of(game):
    found = lxml.html.fromstring(game.page("/share")).xpath("//input[@readonly]/@value")
    return [link + game.url[game.url.rindex("campaigns/") :] for link in found]


@pytest.mark.parametrize("table", [{}, REAL], ids=["demo", "real"])
@pytest.mark.parametrize("name", GAMES)
def test_no_english_is_left_on_the_pages_of_a_campaign(marked, name, table):
    client, link = marked
    game = Campaign.start(client, link, name, seed="4", **table)
    links = links_of(game)
    pages = [game.page(), client.get(links[0]).text]
    if table:
        pages.append(game.page("/board"))
        read_the_demos_map(game, name)
    for nth, page in enumerate(play(game, 8)):
        pages += [page, client.get(links[nth % len(links)]).text]
    pages += [game.page("/board")] if table else []
    pages += [game.do("/undo"), game.do("/undo", to=1), client.get(links[0] + "/chronicle").text]
    pages += [*play(game, 2), game.page("/chronicle"), game.page("/share"), client.get(link).text]
    assert english_in(pages) == set()


@pytest.mark.parametrize("name", GAMES)
def test_no_english_is_left_on_the_referees_forms(marked, name):
    client, link = marked
    game = Campaign.start(client, link, name)
    news = re.findall(r'href="\?kind=([^"]+)"', game.page("/news"))
    pages = [client.get(f"{link}/games/{name}/new").text]
    pages += [game.page("/news", kind=it) for it in news]
    verbs = VERBS if name == "america_deck" else ("begin", "emit", "force", "change_rules")
    pages += [game.page("/rulings", kind=it) for it in verbs]
    assert english_in(pages) == set()


def test_no_english_is_left_in_a_refusal(marked):
    client, link = marked
    game = Campaign.start(client, link, "eia")
    own, *_, onlooker = links_of(game)
    epoch = hidden(client.get(own).text)["epoch"]
    refused = [
        client.get("/no-such-link/"),
        client.get(own + "/nowhere"),
        client.get(own + "/rulings"),
        client.get(own + "/word"),
        client.post(own + "/word", data={"epoch": epoch, "word": ""}),
        client.post(own + "/word", data={"epoch": epoch, "word": "1" * 2**20}),
        client.post(own + "/answer", data={"epoch": epoch, "decision": 7}),
        client.post(onlooker + "/word"),
        client.post(onlooker + "/tick"),
        client.get(game.url + "/board"),
        client.get(f"{link}/campaigns/999"),
        client.post(f"{link}/games/eia/new", data={"seats": "chosen"}),
        client.post(f"{link}/from-save"),
        game.post("/undo"),
        game.post("/rulings", kind="skip_to", why="1"),
        game.post("/rulings", {"ruling.text": "1"}, kind="note", why=""),
    ]
    assert all(it.is_client_error for it in refused)
    assert english_in(it.text for it in refused) == set()


# The catalogues


def test_the_catalogues_are_complete_and_up_to_date():
    succeed("translate", "web", "--check", "--language", "de", "--language", "fr")


@pytest.mark.parametrize("language", ["de", "fr"])
def test_gettext_takes_the_catalogue(language, tmp_path):
    file = Path(eventcore_web.__file__).with_name("locale") / f"web.{language}.po"
    subprocess.run([program("msgfmt"), "--check", "-o", tmp_path / "it.mo", file], check=True)
