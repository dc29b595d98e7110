"""`eventcore web`, and the application inside another one."""

import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import httpx2
import pytest
from starlette.applications import Starlette
from starlette.routing import Mount
from starlette.testclient import TestClient

import fair
from commands import fail, succeed
from eventcore import InputError
from eventcore_web import App
from installs import ROOT, UV, call
from serving import Campaign, Server, hidden


def test_other_commands_do_not_import_the_framework():
    code = (
        "import sys, eventcore; eventcore.find_commands()['web'];"
        "assert not {'starlette', 'uvicorn', 'jinja2', 'sqlite3'} & {*sys.modules}"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.posix
def test_it_logs_no_link_and_stops_while_pages_are_open(tmp_path, http):
    with Server(tmp_path / "web.sqlite", fair.__file__) as server:
        game = Campaign.start(http, server.link, "fair")
        game.post("/rulings", {"ruling.event": "collapse"}, kind="force", why="Look")
        assert http.get(game.url, headers={"host": "games.example"}).status_code == 400
        assert http.get(game.url, headers={"origin": "http://games.example"}).status_code == 403
        with http.stream("GET", game.url, headers={"accept": "text/event-stream"}):
            printed = server.stop()
        assert (server.process.returncode, server.errors) == (0, "")
        assert "--host 0.0.0.0" in printed
        assert server.link[-32:] not in printed


def test_a_kill_in_the_middle_of_play_loses_no_move_that_was_shown(tmp_path, http):
    with Server(tmp_path / "web.sqlite", fair.__file__) as server:
        game = Campaign.start(http, server.link, "fair")
        links, shown = game.links(), [hidden(game.page())]

        def play():
            with suppress(httpx2.TransportError):
                while True:
                    shown.append(hidden(http.post(f"{game.url}/play", data=shown[-1]).text))
                    if len(shown) == 15:
                        pool.submit(server.stop, kill=True)

        with ThreadPoolExecutor(2) as pool:
            pool.submit(play).result(120)
        server.start()
        assert int(hidden(game.page())["version"]) - int(shown[-1]["version"]) in (0, 1)
        assert game.links() == links
        assert "You are Ada" in http.get(links["Ada"]).text
        (tmp_path / "save.json").write_text(game.page("/save"))
    succeed("verify", tmp_path / "save.json", "--plugin", fair.__file__)


def test_of_many_clicks_at_once_one_counts(server, http):
    game = Campaign.start(http, server.link, "fair")
    form = hidden(game.page())
    with ThreadPoolExecutor(8) as pool:
        sent = pool.map(lambda _: http.post(f"{game.url}/play", data=form).status_code, range(8))
        assert sorted(sent) == [200] + [409] * 7
    assert "<h1>Turn 2</h1>" in game.page()


def test_bad_arguments_give_one_line(server, tmp_path):
    web = ("web", "--no-browser", "--data", tmp_path / "web.sqlite", "--port")
    assert "another --port" in fail(*web, server.port)
    assert "eia" in fail(*web, 0, "eiaa")
    assert "missing.py" in fail(*web, 0, tmp_path / "missing.py")
    assert "must be a URL" in fail(*web, 0, "--address", "games.example")


def test_it_can_be_mounted_under_a_path_and_a_name(tmp_path):
    settings = {"hosts": ["Club.example"], "address": "https://games.example/"}
    with closing(App(tmp_path / "web.sqlite", plugins=[fair], **settings)) as app:
        site = Starlette(routes=[Mount("/events", app)])
        client = TestClient(site, base_url="https://games.example")
        game = Campaign.start(client, f"/events{app.referee_path}".rstrip("/"), "fair")
        ada = game.links()["Ada"]
        assert ada.startswith("https://games.example/events/")
        assert "You are Ada" in client.get(ada.partition("campaigns")[0]).text
        assert "--host" not in game.page("/share")
        for page in (game.do("/play"), client.get("/events/").text):
            assert 'href="/events/static/style.css"' in page
        assert client.get("/events/static/style.css").status_code == 200
        for host, status in (("club.example", 200), ("other.example", 400)):
            assert client.get(game.url, headers={"host": host}).status_code == status


def test_one_host_or_plugin_needs_no_list(tmp_path):
    with closing(App(tmp_path / "web.sqlite", plugins=fair.__file__, hosts="club.example")) as app:
        client = TestClient(app, base_url="http://club.example")
        assert "The fair" in client.get(app.referee_path).text


@pytest.mark.parametrize(
    "address",
    ["", "a.example", "ftp://a.example", "http://a.example/x", "http://a.example?x", "http://a:b"],
)
def test_an_address_that_links_cannot_start_with_is_refused(tmp_path, address):
    with pytest.raises(InputError, match="must be a URL"):
        App(tmp_path / "web.sqlite", address=address)
    assert not (tmp_path / "web.sqlite").exists()


@pytest.mark.installs
def test_the_wheel_holds_the_templates_and_styles(tmp_path):
    project = ROOT / "plugins" / "web"
    call(UV, "build", "--wheel", "--python", sys.executable, "--out-dir", tmp_path, project)
    files = [*project.glob("eventcore_web/templates/*"), *project.glob("eventcore_web/static/*")]
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert {*wheel.namelist()} >= {it.relative_to(project).as_posix() for it in files} != set()
