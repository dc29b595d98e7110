"""Whole evenings in Chromium."""

import json
import os
import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

import eventcore
import fair
from browsing import PHONE, press
from commands import succeed
from serving import Campaign, Server

ROOT = Path(__file__).parents[3]


def start(page, title, *choices, seed="1"):
    page.get_by_role("link", name=f"New campaign of {title}").click()
    page.get_by_label("Seed").fill(seed)
    for choice in choices:
        page.get_by_label(choice).check()
    press(page, "Start the campaign")
    expect(page.get_by_role("button", name="Play on")).to_be_focused()


def answer(page, value):
    """Fill in the question on the page with JSON data, as a person would, and send it."""
    none = page.locator("form.call [name='answer.none-at-all']")
    if value in (None, [], {}) and none.count():
        none.check()
    else:
        fill(page.locator("form.call"), "answer", value)
    press(page, "Answer")
    expect(page.locator("#notice")).to_be_hidden()


def fill(form, name, value):
    inputs = form.locator(f'[name="{name}"]')
    if isinstance(value, dict):
        for key, item in value.items():
            fill(form, f"{name}.{key}", item)
    elif (kind := inputs.first.evaluate("input => input.type")) == "radio":
        form.locator(f'[name="{name}"][value="{value}"]').check()
    elif kind == "checkbox":
        for box in inputs.all():
            box.set_checked(box.get_attribute("value") in value)
    elif kind == "select-one":
        inputs.select_option(str(value))
    elif kind == "textarea":
        inputs.fill("".join(f"{it}\n" for it in value))
    else:
        inputs.fill("" if value is None else str(value))


def download(page, folder):
    page.get_by_role("link", name="Share").click()
    with page.expect_download() as started:
        page.get_by_role("link", name="Download the save").click()
    started.value.save_as(folder / "save.json")
    return folder / "save.json"


def log_of(save):
    return json.loads(save)["log"]


@pytest.mark.parametrize(
    ("name", "turns"), [("eia", 6), ("global40", 2), ("america_deck", 1), ("eu_period6", 2)]
)
def test_a_game_on_one_shared_screen(server, visit, tmp_path, name, turns):
    twin = eventcore.Session(eventcore.load_game(name), seed="4")
    page = visit(server.link)
    start(page, twin.game.title, seed="4")
    for _ in range(turns):
        press(page, "The whole turn" if page.get_by_text("The whole turn").count() else "Play on")
        before = len(twin.log)
        twin.play_turn()
        while twin.pending:
            decision = twin.pending[0]
            if not page.locator("form.call").count():
                page.get_by_role("link", name=f"Answer for {decision.player}").click()
            expect(page.locator("form.call")).to_contain_text(decision.prompt)
            answer(page, decision.options[-1])
            twin.answer(decision.id, decision.options[-1], by="the referee")
        expect(page.locator("h1")).to_have_text(twin.date)
        effects = [it.text for it in twin.log[before:] if it.kind == "effect"]
        expect(page.locator("#changes li")).to_have_text(effects)
    save = download(page, tmp_path)
    assert log_of(save.read_text()) == log_of(twin.dumps())
    succeed("verify", save)


def test_each_phone_shows_its_own_hand_only(tmp_path, visit, http):
    recipe = ROOT / "docs" / "examples" / "recipes" / "hidden_hands.py"
    with Server(tmp_path / "web.sqlite", recipe) as server:
        game = Campaign.start(http, server.link, "hidden_hands")
        referee = visit(game.url)
        phones = {who: visit(game.links()[who], **PHONE) for who in ("Ada", "Bo")}
        press(referee, "Play on")
        played = []
        for who, phone in phones.items():
            expect(referee.locator("#waiting")).to_contain_text(who)
            expect(phone.locator(".hand strong")).to_have_count(3)
            hand = phone.locator(".hand strong").all_inner_texts()
            for other in {referee, *phones.values()} - {phone}:
                assert not {*re.findall(r"Raid \d+", other.content())} & {*hand}
            phone.get_by_label(hand[0], exact=True).check()
            press(phone, "Answer")
            played.append(hand[0])
            expect(phone.locator(".hand strong")).to_have_count(2)
        for page in (referee, *phones.values()):
            expect(page.locator("#story h3")).to_have_text(played)


def test_an_uploaded_table_is_played_and_resumed(server, visit, tmp_path):
    table = tmp_path / "weather.csv"
    table.write_text(f"d6;Weather\n1-2;Heavy rain\n3-6;Fog, and then {fair.MARKUP[:10]}\n")
    page = visit(server.link)
    page.get_by_label("Table files").set_input_files(table)
    page.get_by_label("Real dice").check()
    press(page, "Start from the tables")
    for total, row, text in ((2, "1–2", "Heavy rain"), (5, "3–6", "Fog, and then")):
        press(page, "Play on")
        answer(page, total)
        expect(page.locator("#story")).to_contain_text(f"1d6 = {total}, row {row}")
        expect(page.locator("#story h3")).to_contain_text(text)
    assert "Heavy rain" in succeed("view", download(page, tmp_path), "--plugin", table).out


def test_a_sealed_auction_from_three_browsers(server, visit, http):
    game = Campaign.start(http, server.link, "fair")
    bids, pages, sent = {"Ada": 731_415_926, "Bo": 927_182_818, "Cy": 516_180_339}, {}, {}

    def record_traffic(page, received):
        tools = page.context.new_cdp_session(page)
        tools.send("Network.enable")
        tools.on("Network.eventSourceMessageReceived", lambda it: received.append(it["data"]))
        tools.on(
            "Network.responseReceivedExtraInfo", lambda it: received.append(str(it["headers"]))
        )

        def keep_body(request):
            if request.resource_type != "eventsource" and request.response().status == 200:
                received.append(request.response().text())

        page.on("requestfinished", keep_body)

    for who, url in {**game.links(), "Referee": game.url}.items():
        sent[who] = []
        pages[who] = visit(url, lambda page, who=who: record_traffic(page, sent[who]), **PHONE)
    game.rule("force", event="auction")
    for who, bid in bids.items():
        pages[who].get_by_label("Your bid?").fill(str(bid))
    pages["Ada"].keyboard.press("Enter")
    for who in ("Bo", "Cy"):
        expect(pages[who].locator("#waiting")).not_to_contain_text("Ada")
        expect(pages[who].get_by_label("Your bid?")).to_have_value(str(bids[who]))
    expect(pages["Referee"].locator("#waiting")).to_contain_text("Waiting for Bo and Cy")
    for who in ("Bo", "Cy"):
        pages[who].keyboard.press("Enter")

    for who, page in pages.items():
        expect(page.locator("#in-force")).to_contain_text("Bo has a licence.")
        page.get_by_role("link", name="Chronicle").click()
        expect(page.locator("li.decision")).to_have_count(3)
        page.wait_for_load_state()
        everything = "".join(sent[who])
        assert any(it.startswith('"') and "Auction" in it for it in sent[who]), (
            "No stream was read."
        )
        seen = [it for it, bid in bids.items() if re.search(f"{bid}|{bid:,}", everything)]
        assert seen == [who] * (who in bids)


def test_a_year_of_empires_in_arms_on_the_real_board_across_a_kill(tmp_path, visit):
    """The people's board is the demo position, which they read from and never change."""
    game = eventcore.load_game("eia")
    board, asked = game.info.reference_world.demo(), {}

    class Watched:
        def __getattr__(self, name):
            def ask(*arguments):
                result = getattr(board, name)(*arguments)
                asked.setdefault(name, []).append((arguments, result))
                return result

            return (lambda effect: None) if name == "apply" else ask

    twin = eventcore.Session(game, seed="2", world=Watched())
    twin.decider = lambda decision: decision.options[0]
    for _ in range(13):
        twin.play_turn()
    answers = {
        question.text.format(**dict(zip(question.parameters, arguments, strict=True))): result
        for name, question in eventcore.questions(game.info.world).items()
        for arguments, result in asked.get(name, ())
    }
    choices = iter([it.answer for it in twin.log if it.kind == "decision"])

    with Server(tmp_path / "web.sqlite") as server:
        page = visit(server.link)
        start(page, game.title, "The real board", seed="2")
        orders, questions, was_killed = {}, [], False
        for _ in range(300):
            items = page.locator("#changes li").evaluate_all(
                "all => all.map(it => [it.id, it.innerText])"
            )
            orders.update(items)
            date, form = page.locator("h1").inner_text(), page.locator("form.call")
            if date == "January 1799":
                break
            if page.locator("#waiting").count() and not form.count():
                page.get_by_role("link", name="Answer for").first.click()
                answer(page, next(choices))
            elif not form.count():
                press(page, "Play on")
            elif "You answer for" in form.text_content():
                answer(page, next(choices))
            else:
                prompt = form.locator(".question :is(legend, .field > span)").first.inner_text()
                if len(questions) == 4 and not was_killed:
                    server.stop(kill=True)
                    expect(page.locator("#offline")).to_be_visible()
                    server.start()
                    expect(page.locator("#offline")).to_be_hidden()
                    was_killed = True
                for later in form.get_by_label("Answer this now").all():
                    later.uncheck()
                result = answers[prompt]
                is_list = isinstance(result, type({}.keys()) | set | frozenset)
                answer(page, eventcore.to_data(sorted(result) if is_list else result))
                questions.append(prompt)
        save = download(page, tmp_path)
    assert was_killed
    effects = [it for it in twin.log if it.kind == "effect"]
    assert len(orders) >= sum(it.turn <= 12 for it in effects) > 0
    assert [*orders.values()] == [it.text for it in effects[: len(orders)]]
    succeed("verify", save)


def test_forms_of_nested_types_keep_earlier_answers(server, visit, http):
    game = Campaign.start(http, server.link, "fair", board="real")
    game.rule("force", event="census")
    page = visit(game.url)
    for _ in range(3):
        page.get_by_role("button", name="Add a row").first.click()
    page.get_by_role("button", name="Remove").nth(1).click()
    first, second = page.locator(".row").all()
    first.get_by_label("Owner").fill("Ada")
    first.get_by_label("wine").check()
    first.get_by_label("Give a value").check()
    first.get_by_label("Width").fill("3")
    first.get_by_label("Depth").fill("1.5")
    first.get_by_label("Helpers").fill("Tom, Sue")
    second.get_by_label("Owner").fill("Bo")
    for price in ("4", "5"):
        page.get_by_role("button", name="Add a row").last.click()
        page.get_by_label("wool").last.check()
        page.get_by_label("Value").last.fill(price)
    press(page, "Answer")
    expect(page.locator("#notice")).to_contain_text("two rows have the same name")
    page.get_by_label("wine").last.check()
    press(page, "Answer")
    notes = [
        "Ada ['wine'] Size(width=3, depth=1.5) ('Tom', 'Sue')",
        "Bo [] None ()",
        "Prices add up to 9.",
    ]
    expect(page.locator("li.note")).to_have_text(notes)

    game.rule("force", event="census")
    expect(page.get_by_label("Owner").first).to_have_value("Ada")
    press(page, "Answer")
    expect(page.locator("li.note")).to_have_text(notes * 2)


def test_a_double_click_plays_once_and_says_so(server, visit, http):
    page = visit(Campaign.start(http, server.link, "fair").url)
    page.get_by_role("button", name="Play on").dblclick(delay=100)
    expect(page.locator("#notice")).to_contain_text("once")
    page.reload()
    expect(page.locator("h1")).to_have_text("Turn 2")


def test_an_open_page_closes_when_its_link_is_replaced(server, visit, http):
    game = Campaign.start(http, server.link, "fair")
    phone, referee = visit(game.links()["Ada"]), visit(f"{game.url}/share")
    referee.on("dialog", lambda dialog: dialog.accept())
    referee.get_by_role("heading", name="Ada").click()
    expect(referee.get_by_role("img", name="QR code").first).to_be_visible()
    press(referee, "Replace")
    expect(phone.locator("h1")).to_have_text("This page is private")


def test_an_evening_by_keyboard_alone(server, visit):
    page = visit(server.link)
    label = "all => all.map(it => it.ariaLabel ?? (it.labels?.[0] ?? it).textContent).join()"

    def tab_to(words):
        focused = page.locator(":focus")
        for _ in range(60):
            if words in focused.evaluate_all(label):
                return
            page.keyboard.press("Tab")
        raise AssertionError(f"The keyboard does not reach {words}.")

    def go(words):
        tab_to(words)
        with page.expect_navigation():
            page.keyboard.press("Enter")

    go("New campaign of The fair")
    tab_to("Rolled for you")
    page.keyboard.press("ArrowRight")
    go("Start the campaign")
    play_on = page.get_by_role("button", name="Play on")
    expect(play_on).to_be_focused()  # A browser applies `autofocus` only when it first paints.
    page.keyboard.press("Enter")
    for prompt, keys in (("2d6", "3"), ("trader", " "), ("1d4", "2")):
        expect(page.locator(".question")).to_contain_text(prompt)
        page.keyboard.type(keys)
        page.keyboard.press("Enter")
    expect(page.locator("#changes")).to_contain_text("Ada pays 4.")
    expect(play_on).to_be_focused()


def test_every_page_fits_a_phone_and_labels_its_controls(server, visit, http):
    game = Campaign.start(http, server.link, "america_deck", seed=1)
    game.do("/play")
    paths = ["", "?as=*", "/chronicle", "/share", "/workbench", "/history", "/simulations"]
    paths += ["/events/liberty", "/rulings?kind=emit", "/rulings?kind=change_rules"]
    urls = [server.link + it for it in ("/", "/games/eia/new", "/games/global40/workbench")]
    urls += [game.url + it for it in paths] + [*game.links().values()]
    urls.append(Campaign.start(http, server.link, "eia").url + "/news?kind=peace-made")
    long_word = {"tables": ("long.csv", b"d2,Event\n1,Fog\n2," + b"Donaudampf" * 12)}
    long = Campaign(http, http.post(f"{server.link}/from-tables", files=long_word))
    urls += [long.url + it for it in ("/workbench", "/events/long-fog")]
    page = visit(server.link, **PHONE)
    unlabelled = """all => all.filter(it => {
        const label = it.matches("a, button") ? it : it.labels[0];
        return !(it.ariaLabel || label?.textContent.trim());
    }).map(it => it.outerHTML)"""
    for url in urls:
        assert page.goto(url).ok
        assert page.evaluate("document.documentElement.scrollWidth") <= 390, url
        controls = page.locator("input:not([type=hidden]), select, textarea, button, a")
        assert controls.evaluate_all(unlabelled) == [], url


@pytest.mark.parametrize("packaged", [False, True], ids=["a file", "a package"])
def test_the_workbench_follows_the_authors_saves(tmp_path, visit, http, packaged):
    file = tmp_path / "market" / "rules.py"
    file.parent.mkdir()
    shutil.copy(fair.__file__, file)
    if packaged:
        (file.parent / "__init__.py").touch()
        (info := tmp_path / "market-1.dist-info").mkdir()
        (info / "METADATA").write_text("Metadata-Version: 2.1\nName: market\nVersion: 1\n")
        (info / "entry_points.txt").write_text("[eventcore]\nfair = market.rules\n")
    source, environment = file.read_text(), {**os.environ, "PYTHONPATH": str(tmp_path)}
    with Server(tmp_path / "web.sqlite", "fair" if packaged else file, env=environment) as server:
        game = Campaign.start(http, server.link, "fair")
        page = visit(f"{server.link}/games/fair/events/rent")
        page.get_by_label("Bo", exact=True).check()
        page.get_by_label("Weeks").fill("3")
        page.get_by_role("button", name="Try it").click()
        expect(page.locator("#outcome")).to_contain_text("Bo pays 6.")

        file.write_text(source.replace("option(FEE) * ctx", "option(FEE) + ctx"))
        expect(page.locator("#outcome")).to_contain_text("Bo pays 5.")
        for fault, message in (("def (", "SyntaxError"), ("oops", "NameError")):
            file.write_text(f"{source}{fault}\n")
            expect(page.locator("#reload-fault")).to_contain_text(message)
            expect(page.locator("#reload-fault")).to_contain_text(
                f"{file}, line {len(source.splitlines()) + 1}"
            )
        expect(page.locator("#outcome")).to_contain_text("Bo pays 5.")
        assert "pays" in game.rule("force", event="rent")

        file.write_text(source)
        expect(page.locator("#outcome")).to_contain_text("Bo pays 6.")
        expect(page.locator("#reload-fault")).to_have_count(0)


def test_a_simulation_shows_its_progress_and_then_its_plots(server, visit):
    page = visit(f"{server.link}/games/fair/simulations")
    page.get_by_label("Games").fill("1000000")
    page.get_by_label("Turns in each").fill("100")
    press(page, "Run")
    expect(page.get_by_role("progressbar")).to_have_attribute("value", re.compile("^[1-9]"))
    press(page, "Cancel")
    expect(page.get_by_role("status").first).to_contain_text("Cancelled after")

    page.get_by_role("link", name="Back to the workbench").click()
    page.get_by_label("Games").fill("50")
    press(page, "Run")
    expect(page.locator("svg .loss")).to_have_count(3)
    expect(page.get_by_role("progressbar")).to_have_count(0)
