"""Who may see and do what, and what is refused."""

import json
import re

import pytest
from starlette.routing import Route

from eventcore_web import guards
from eventcore_web.app import routes
from eventcore_web.serving import Gate
from fair import MARKUP
from serving import Campaign, hidden, text_of

ROUTES = [
    (method, route.path)
    for route in routes(Gate(None))
    if isinstance(route, Route)
    for method in sorted(route.methods - {"HEAD"})
]
FOR_PLAYERS = {
    ("POST", "/{secret}/language"),
    ("GET", "/{secret}"),
    ("GET", "/{secret}/"),
    ("GET", "/{secret}/campaigns/{campaign}"),
    ("GET", "/{secret}/campaigns/{campaign}/chronicle"),
    ("POST", "/{secret}/campaigns/{campaign}/answer"),
    ("POST", "/{secret}/campaigns/{campaign}/word"),
    ("POST", "/{secret}/campaigns/{campaign}/tick"),
}
SEED = "a-seed-to-look-for"
GOSSIP = "The wool is rotten."


def secret_of(url):
    return url.split("/")[3]


def try_route(client, method, path, secret, campaign=1, **headers):
    names = {"game": "fair", "event": "rent", "upload": "t.csv", "simulation": 1}
    url = path.format(secret=secret, campaign=campaign, **names)
    form = {"version": 1, "epoch": 1, "decision": 1, "link": 2, "as": "*", "kind": "reroll"}
    sent = {"data": form} if method == "POST" else {"params": form}
    return client.request(method, url, headers=headers, **sent)


@pytest.fixture
def game(start):
    """A campaign in which Ada knows a secret."""
    game = start(seed=SEED)
    game.rule("force", event="gossip")
    return game


@pytest.mark.parametrize("accept", ["text/html", "text/event-stream"])
def test_no_route_answers_without_a_link(client, game, accept):
    assert len(ROUTES) > 30
    before = game.save(), game.links()
    for method, path in ROUTES:
        for secret in ("", "0" * 32, secret_of(game.url)[:-1]):
            url = path.replace("/{secret}", "/{secret}" * bool(secret)) or "/"
            response = try_route(client, method, url, secret, accept=accept)
            assert response.status_code in (403, 404, 405), (method, url)
            assert "fair" not in response.text
    assert (game.save(), game.links()) == before


@pytest.mark.parametrize("who", ["Bo", "Onlookers"])
def test_a_guests_link_opens_only_the_guests_routes(client, start, game, who):
    before, other = (game.save(), game.links()), start()
    secret = secret_of(game.links()[who])
    for method, path in ROUTES:
        response = try_route(client, method, path, secret)
        for private in (SEED, GOSSIP, secret_of(game.url), secret_of(before[1]["Ada"])):
            assert private not in response.text
        if (method, path) not in FOR_PLAYERS:
            stream = try_route(client, method, path, secret, accept="text/event-stream")
            assert (response.status_code, stream.status_code) == (403, 403), (method, path)
        elif method == "GET":
            assert response.status_code == 200
        if "{campaign}" in path:
            assert try_route(client, method, path, secret, campaign=2).status_code == 403
    assert (game.save(), game.links()) == before
    assert other.save()["log"] == []


def test_the_referee_sees_a_secret_only_after_asking(client, game):
    for path in ("", "/chronicle", "/history"):
        assert GOSSIP not in game.page(path) + game.page(path, **{"as": "Bo"})
        assert SEED not in game.page(path)
        assert GOSSIP in game.page(path, **{"as": "*"})
        assert GOSSIP in game.page(path, **{"as": "Ada"})
    assert GOSSIP in client.get(game.links()["Ada"]).text


def test_nobody_answers_for_another_player_or_for_the_table(client, start):
    auction, dice = start(), start(dice="physical")
    auction.rule("force", event="auction")
    dice.do("/play")
    for game, owner in ((auction, auction.links()["Ada"]), (dice, dice.url)):
        form, before = {**hidden(client.get(owner).text), "answer": 5}, game.save()
        for who in ("Bo", "Onlookers"):
            assert client.post(f"{game.links()[who]}/answer", data=form).status_code == 403
        assert game.save() == before


def test_a_replaced_link_stops_working_and_the_others_stay(client, link, game):
    old = game.links()
    [ada, *_] = re.findall(r'name="link" value="(\d+)"', game.page("/share"))
    game.do("/replace-link", link=ada)
    new = game.links()
    assert [who for who in old if old[who] != new[who]] == ["Ada"]
    assert client.get(old["Ada"]).status_code == 403
    assert GOSSIP in client.get(new["Ada"]).text

    assert "Campaigns" in client.post(f"{link}/replace-link").text
    assert client.get(f"{link}/").status_code == 403
    assert client.get(new["Ada"]).status_code == 200


@pytest.mark.parametrize(
    "headers",
    [
        {"host": "games.example"},
        {"host": "127.0.0.1.games.example"},
        {"host": "games.example@127.0.0.1"},
        {"host": "192.0.2.7"},
        {"host": "["},
        {"origin": "http://games.example"},
        {"origin": "http://127.0.0.1:1"},
        {"origin": "null"},
    ],
    ids=str,
)
def test_a_foreign_host_or_origin_is_refused_on_every_route(client, game, headers):
    before = game.save()
    for method, path in ROUTES:
        response = try_route(client, method, path, secret_of(game.url), **headers)
        assert response.status_code == (400 if "host" in headers else 403), (method, path)
    assert game.save() == before


def test_pages_downloads_and_refusals_keep_links_out_of_referrers_and_caches(client, game):
    for url in (game.url, f"{game.url}/save", f"{game.url}/history?move=99", "/"):
        headers = client.get(url).headers
        assert (headers["referrer-policy"], headers["cache-control"]) == (
            "strict-origin",
            "no-store",
        )
        assert "default-src 'self'" in headers["content-security-policy"]


def test_a_large_form_is_refused_whether_or_not_it_states_its_length(client, link, game):
    too_much = b"why=" + b"x" * guards.MAX_FORM_BYTES
    for content in (too_much, iter([too_much])):
        headers = {"content-type": "application/x-www-form-urlencoded"}
        response = client.post(f"{game.url}/rulings", content=content, headers=headers)
        assert (response.status_code, "limit of 1 MiB" in response.text) == (413, True)
    response = client.post(f"{link}/from-save", files={"save": b" " * guards.MAX_UPLOAD_BYTES})
    assert (response.status_code, "limit of 32 MiB" in response.text) == (413, True)


def test_too_many_requests_are_refused_for_that_link_and_for_a_while(client, game, monkeypatch):
    links, now = game.links(), guards.time.monotonic()
    home = links["Bo"].partition("campaigns")[0]
    monkeypatch.setattr(guards, "time", type("Clock", (), {"monotonic": lambda: now}))
    answers = [client.get(home, follow_redirects=False) for _ in range(305)]
    assert {it.status_code for it in answers[:299]} == {303}
    assert (answers[-1].status_code, answers[-1].headers["retry-after"]) == (429, "1")
    assert "300 at once" in answers[-1].text
    assert client.get(links["Ada"]).status_code == 200
    now += 1
    assert client.get(home).status_code == 200


def test_a_link_has_a_limited_number_of_streams(client, game, monkeypatch):
    monkeypatch.setattr(guards, "MAX_STREAMS", 0)
    assert client.get(game.url, headers={"accept": "text/event-stream"}).status_code == 429


@pytest.mark.parametrize("name", ["game.py", "game", "game.py.csv", "../game.py", "GAME.PY "])
def test_no_upload_is_run(client, link, tmp_path, name):
    code = f"open({str(tmp_path / 'ran')!r}, 'w')".encode()
    for path, field in (
        ("from-tables", "tables"),
        ("from-save", "save"),
        ("games/fair/new", "world"),
    ):
        files = {"save": ("save.json", b"{}"), field: (name, code)}
        response = client.post(f"{link}/{path}", data={"board": "file"}, files=files)
        assert response.status_code in (200, 422)
        assert "eventcore-web-" not in response.text
    assert not (tmp_path / "ran").exists()


def test_no_request_names_a_path(client, link, game, tmp_path):
    plugin, world = tmp_path / "other.py", tmp_path / "world.json"
    plugin.write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    world.write_text("{}")
    new = f"{link}/games/fair/new"
    for form in ({"board": "file", "world": world}, {"expansion": plugin}):
        assert client.post(new, data={key: str(it) for key, it in form.items()}).status_code == 422
    for change in ({"game": str(plugin)}, {"expansions": [str(plugin)]}):
        save = json.dumps({**game.save(), **change}).encode()
        assert client.post(f"{link}/from-save", files={"save": save}).status_code == 422
    for url in (f"{link}/games/other.py/new", "/static/%2e%2e/app.py", f"{game.url}/uploads/.."):
        assert client.get(url.replace("/..", "/%2e%2e")).status_code == 404
    assert not (tmp_path / "ran").exists()


def test_an_uploads_name_cannot_leave_its_folder(client, link, tmp_path):
    files = {"tables": (f"../../{tmp_path}/weather.csv", b"d2,Result\n1,Rain\n2,Sun\n")}
    game = Campaign(client, client.post(f"{link}/from-tables", files=files))
    assert game.page("/uploads/weather.csv").startswith("d2,Result")
    assert not (tmp_path / "weather.csv").exists()


def test_text_stays_text_on_every_page(client, link, start):
    game = start(name=MARKUP)
    pages = [client.post(f"{game.links()['Ada']}/word", data={"epoch": 0, "word": MARKUP}).text]
    pages.append(game.do("/rulings", {"ruling.event": "graffiti"}, kind="force", why=MARKUP))
    pages.append(client.get(game.links()["Bo"]).text)
    pages.append(game.answer(game.links()["Bo"], MARKUP).text)
    pages += [client.get(link + it).text for it in ("/", "/games/fair/new")]
    paths = ["chronicle", "share", "news", "workbench", "events/graffiti", "history", "simulations"]
    paths += ["rulings?kind=end", "rulings?kind=change_rules", f"?as={MARKUP}"]
    pages += [client.get(f"{game.url}/{it}".replace("/?", "?")).text for it in paths]
    for page in pages:
        assert "<img src=x" not in page
        assert "img src=x" in text_of(page)
