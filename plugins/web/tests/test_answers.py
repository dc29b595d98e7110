"""What counts as an answer at a real table, who gives it, and what becomes of a half-typed one."""

import re
from collections.abc import Collection, Mapping, Sequence
from contextlib import closing
from typing import Annotated, Literal, Protocol

import pytest
from playwright.sync_api import expect
from starlette.testclient import TestClient

import eventcore as ec
from browsing import press
from eventcore_web import App
from eventcore_web.fields import Sent
from eventcore_web.forms import for_decision, for_turn
from serving import Campaign, hidden, text_of

Good = Annotated[str, ec.NameOf("good", ("rum", "tea"), complete=True)]


class World(Protocol):
    def ports(self) -> Collection[str]:
        """Which ports are there?"""

    def banned(self) -> Collection[Good]:
        """Which goods are banned?"""

    def prices(self) -> Mapping[str, int]:
        """What do things cost?"""

    def pirate(self) -> str | None:
        """Who is the pirate?"""

    def hand(self) -> Sequence[Good]:
        """What is in the hand?"""

    def hold(self) -> list[Good]:
        """What is in the hold?"""

    def cart(self) -> tuple[Good, ...]:
        """What is on the cart?"""

    def shelf(self) -> Sequence[Literal["rum", "tea"]]:
        """What is on the shelf?"""


def event_that_tells(question):
    class Look(ec.Event):
        def happen(self, ctx):
            answer = getattr(ctx.world, question)()
            ctx.note(f"Told: {', '.join(answer) if answer else 'nothing'}.")

    return ec.event(id=question)(Look)


@ec.event
class Smuggle(ec.Event):
    def happen(self, ctx):
        ctx.note("Bo has a map.", secret_to="Bo")
        ctx.roll("1d20", "Loot", secret_to="Ada")
        ctx.roll("1d6", "Weather", secret_to=())


@ec.event
class Storm(ec.Event):
    def happen(self, ctx):
        ctx.ask(ctx.players[0], "Sail?", ["yes", "no"])


class Isles:
    @ec.hookimpl
    def eventcore_games(self):
        return ec.GameInfo("isles", world=World)

    @ec.hookimpl
    def eventcore_events(self):
        return [Smuggle, Storm, *map(event_that_tells, ec.questions(World))]


@pytest.fixture
def isles(tmp_path):
    with closing(App(tmp_path / "web.sqlite", plugins=[Isles()])) as app:
        link = f"http://127.0.0.1{app.referee_path[:-1]}"

        def start(event, players="Ada, Bo"):
            how = {"players": players, "board": "real", "dice": "physical"}
            game = Campaign.start(TestClient(app), link, "isles", **how)
            game.rule("force", event=event)
            return game

        yield start


def untouched(page):
    return hidden(re.sub("<template.*?</template>", "", page, flags=re.DOTALL))


@pytest.mark.parametrize("question", ["ports", "banned", "prices", "pirate", "hand", "shelf"])
def test_an_untouched_input_is_no_answer_and_one_tick_says_none(isles, question):
    game = isles(question)
    form = untouched(game.page())
    refused = game.post("/answer", form)
    assert (refused.status_code, "or tick “None”" in refused.text) == (422, True)
    assert "Told: nothing." in game.do("/answer", form, **{"answer.none-at-all": "yes"})


@pytest.mark.parametrize("question", ["ports", "pirate"])
def test_none_can_be_typed_but_not_ticked_beside_a_name(isles, question):
    game = isles(question)
    both = {"answer": "Cork", "answer.none-at-all": "yes"}
    assert "but “None” is ticked" in game.post("/answer", hidden(game.page()) | both).text
    assert "Told: nothing." in game.answer(game.url, "None").text


def test_an_untouched_list_beside_the_first_question_is_asked_again(start):
    game = start(board="real")
    page = game.rule("force", event="census")
    now = dict.fromkeys(re.findall(r'name="(now-[^"]+)"', page), "yes")
    assert now
    page = game.do("/answer", untouched(page) | now | {"answer.none-at-all": "yes"})
    assert "What does each ware cost?" in page
    assert "Prices add up" not in page


@pytest.mark.parametrize("question", ["hand", "hold", "cart", "shelf"])
def test_a_sequence_takes_a_name_twice(isles, question):
    game = isles(question)
    assert 'type="checkbox" name="answer"' not in game.page()
    rows = {"answer": [0, 1], "answer.0": "rum", "answer.1": "rum"}
    sent = rows if question == "shelf" else {"answer": "rum, rum"}
    assert "Told: rum, rum." in game.do("/answer", hidden(game.page()) | sent)


def test_a_player_enters_her_own_secret_roll_and_nobody_else_can(isles):
    game = isles("smuggle")
    links = game.links()
    form = hidden(game.client.get(links["Ada"]).text) | {"answer": 17}
    for who in ("Bo", "Onlookers"):
        assert "Roll 1d20" not in game.client.get(links[who]).text
        assert game.client.post(f"{links[who]}/answer", data=form).status_code == 403
    assert "1d20 = 17" in game.answer(links["Ada"], 17).text
    assert "= 17" not in game.client.get(links["Bo"]).text + game.page()


def test_the_referee_enters_a_secret_roll_without_seeing_other_secrets(isles):
    game = isles("smuggle")
    for button, roll, total in (("Answer for Ada", "1d20", 17), ("Answer in secret", "1d6", 2)):
        query = re.search(rf'href="[^"?]*([^"]*)"[^>]*>{button}', game.page())[1]
        url = game.url + query.replace("&amp;", "&")
        page = game.client.get(url).text
        assert f"Roll {roll}" in page
        assert not re.search("Bo has a map|= 17", page)
        assert not re.search("Bo has a map|= 17", game.answer(url, total).text)
    assert [it["total"] for it in game.save()["log"] if it["kind"] == "roll"] == [17, 2]


def test_a_persons_name_is_not_translated_but_the_same_word_is_in_another_campaign(isles):
    named, other = isles("storm", "Dice, Bo"), isles("storm", "Würfel, Bo")
    for game in (named, other):
        game.client.headers["Accept-Language"] = "de"
    assert "Warten auf Dice" in named.page()
    assert "<h2>Dice</h2>" in named.page("/share")
    assert "Dice" not in other.page("/rulings")
    other.answer(f"{other.url}?as=Würfel", "no")
    other.rule("force", event="pirate")
    other.answer(other.url, "Würfel")
    assert "Dice" not in other.page("/save")


@pytest.mark.parametrize(
    ("totals", "wanted"),
    [((1, 2, 4, 6), "a number from 1 to 6, but not 3, 5"), ((10, 20, 30), "one of 10, 20, 30")],
)
def test_a_refused_roll_names_the_totals_that_count(totals, wanted):
    roll = ec.Decision(3, "table", "Roll.", totals, kind="roll")
    field = for_decision(ec.load_game(plugins=[Isles()]), roll)
    with pytest.raises(ec.InputError, match=f"^Roll: this takes {wanted}.$"):
        field.read(Sent({"it": str(totals[1] + 1)}), "it", "Roll")


def test_an_undo_names_the_questions_whose_answers_it_takes_back(start):
    game = start("global40", board="real", dice="physical")
    page = game.do("/answer-and-play", answer=["Germany", "Japan"])
    game.do("/answer", hidden(page), answer=7, **{re.search(r'name="(q\d[^"]+)', page)[1]: 7})
    undone = "Undone: The table answers “Roll 2d6 (Germany).” and one more question"
    assert undone in text_of(game.do("/undo"))
    assert "Undone: The table answers “Which powers take turns" in text_of(game.do("/undo"))


def test_the_dates_on_offer_span_a_century_at_most():
    dates = [date for date, _ in for_turn(ec.load_game("eu_period6")).options]
    assert (dates[0], dates[-1]) == ("1700-1704 (turn 1)", "1795-1799 (turn 20)")
    assert ("December 1815 (turn 216)", 216) in for_turn(ec.load_game("eia")).options


def test_a_correction_that_a_move_overtakes_is_shown_and_others_stay(server, visit, http):
    game = Campaign.start(http, server.link, "fair", board="real")

    def correct(trader, coins):
        answer = {"answer.given": "yes", "answer": 1, "answer.1": coins}
        about = {"arguments.0.0": "trader", "arguments.0.1": 2, "arguments.0.1.2": trader}
        game.rule("set_answer", question="coins", arguments=0, **answer, **about)

    correct("Ada", 5)
    correct("Bo", 6)
    page = visit(f"{game.url}/board")
    expect(page.locator("#public")).to_contain_text("do not enter a hidden hand")
    page.get_by_label("does Ada have").fill("41")
    page.get_by_label("does Bo have").fill("42")
    correct("Ada", 7)
    notice = page.locator("#notice p")
    expect(notice).to_have_text(re.compile(r"Not saved:\sHow many coins does Ada have\? 41$"))
    expect(page.get_by_label("does Bo have")).to_have_value("42")
    press(page, "Save the answers")
    expect(notice).to_be_hidden()
