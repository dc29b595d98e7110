from contextlib import closing

import httpx2
import pytest
from starlette.testclient import TestClient

import fair
from browsing import program
from eventcore_web import App
from serving import Campaign, Server


@pytest.fixture
def app(tmp_path):
    with closing(App(tmp_path / "web.sqlite", plugins=[fair.__file__])) as app:
        yield app


@pytest.fixture
def client(app):
    """Sends requests straight to the application, with no socket."""
    with TestClient(app, base_url="http://127.0.0.1") as client:
        yield client


@pytest.fixture
def link(app):
    return f"http://127.0.0.1{app.referee_path.rstrip('/')}"


@pytest.fixture
def start(client, link):
    return lambda game="fair", **form: Campaign.start(client, link, game, **form)


@pytest.fixture
def http():
    """Sends requests to a server on the loopback address."""
    with httpx2.Client(follow_redirects=True, timeout=60, trust_env=False) as client:
        yield client


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("web") / "web.sqlite", fair.__file__) as server:
        yield server
        assert not server.errors


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import expect, sync_playwright

    chromium = program("chromium", "chromium-browser")
    expect.set_options(timeout=60_000)
    quiet = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=quiet)


@pytest.fixture
def visit(browser):
    """Opens an address in a browser of its own. A script error or a foreign request fails."""
    contexts, problems = [], []

    def note(error):
        problems.append(error)

    def check_request(request):
        if not request.url.startswith(("http://127.0.0.1:", "https://127.0.0.1:")):
            problems.append(request.url)
        if request.headers.get("referer", "").count("/") > 3:
            problems.append(request.headers["referer"])

    def check_message(message):
        if "Content Security Policy" in message.text:
            problems.append(message.text)

    def visit(url, before=lambda page: None, **settings):
        contexts.append(browser.new_context(**settings))
        page = contexts[-1].new_page()
        page.on("pageerror", note)
        page.on("request", check_request)
        page.on("console", check_message)
        before(page)
        page.goto(url)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert not problems
