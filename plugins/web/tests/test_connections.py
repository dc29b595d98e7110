"""Proxies, bad networks, and the address for phones."""

import socket
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from ipaddress import IPv4Address, IPv4Interface

import httpx2
import pytest
from playwright.sync_api import expect
from starlette.testclient import TestClient

import fair
from browsing import press, program
from eventcore_web import App, network, serving
from installs import ROOT
from serving import Campaign, Server

LINUX = """\
Iface	Destination	Gateway 	Flags	RefCnt	Use	Metric	Mask		MTU	Window	IRTT
tun0	00000000	0100080A	0003	0	0	0	00000080	0	0	0
eth0	00000000	010014AC	0003	0	0	700	00000000	0	0	0
wlan0	00000000	0100000A	0003	0	0	600	00000000	0	0	0
vboxnet0	0038A8C0	00000000	0001	0	0	0	00FFFFFF	0	0	0
"""
WINDOWS = """\
Netzwerkziel    Netzwerkmaske          Gateway    Schnittstelle Metrik
     0.0.0.0          0.0.0.0       172.20.0.1       172.20.0.9     55
     0.0.0.0          0.0.0.0         10.0.0.1         10.0.0.4     35
     0.0.0.0          0.0.0.0          On-link         10.8.0.2      1
192.168.56.0    255.255.255.0          On-link     192.168.56.1    281
"""
MACOS = """\
Destination        Gateway            Flags        Netif Expire
default            link#18            UCSg         utun3
default            10.0.0.1           UGScg          en0
default            172.20.0.1         UGScIg         en5
default            fe80::%utun0       UGcIg        utun0
"""


@contextmanager
def nginx(folder, port, server_port):
    """Run nginx with the manual's configuration, on loopback ports."""
    site = (ROOT / "docs" / "examples" / "nginx.conf").read_text()
    site = site.replace("8443", f"127.0.0.1:{port}").replace("8765", str(server_port))
    key = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=club.example"
    files = "-keyout club.example.key -out club.example.crt"
    command = [program("openssl"), *key.split(), *files.split()]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    temporary = "".join(f"{it}_temp_path {it};" for it in kinds)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid pid; events {{}} http {{ {temporary} {site} }}"
    )
    command = [program("nginx", "/usr/sbin/nginx"), "-p", folder, "-e", "log", "-c", "nginx.conf"]
    with subprocess.Popen(command) as process:
        try:
            while not (folder / "pid").exists():
                assert process.poll() is None
                time.sleep(0.02)
            yield
        finally:
            process.terminate()


def test_a_game_behind_nginx_on_another_port(tmp_path, visit):
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    address = f"https://127.0.0.1:{port}"
    with (
        Server(tmp_path / "web.sqlite", fair.__file__, "--address", address) as server,
        nginx(tmp_path, port, server.port),
        httpx2.Client(follow_redirects=True, verify=False, trust_env=False) as http,
    ):
        link = f"{address}/{server.link.rpartition('/')[2]}"
        large = {"save": b" " * 2_000_000}
        assert "Cannot load the save" in http.post(f"{link}/from-save", files=large).text
        game = Campaign.start(http, link, "fair")
        urls = game.url, game.links()["Ada"]
        referee, phone = (visit(it, ignore_https_errors=True) for it in urls)
        press(referee, "Play on")
        expect(phone.locator("h1")).to_have_text("Turn 2", timeout=15_000)
    assert link[-32:] not in (tmp_path / "log").read_text()


@pytest.mark.parametrize(
    ("address", "origin", "status"),
    [
        ("https://Club.example:8443/", "https://club.example:8443", 200),
        ("https://club.example:443", "https://club.example", 200),
        ("https://club.example:8443", "https://club.example:9443", 403),
    ],
)
def test_a_page_at_the_given_address_is_ours_whatever_the_host(tmp_path, address, origin, status):
    with closing(App(tmp_path / "web.sqlite", address=address)) as app:
        for host in ("club.example", "127.0.0.1:8765"):
            headers = {"host": host, "origin": origin}
            assert TestClient(app).get(app.referee_path, headers=headers).status_code == status


def test_a_quiet_stream_has_a_pulse(client, start, monkeypatch):
    monkeypatch.setattr(serving, "_PULSE_SECONDS", 0.01)
    monkeypatch.setattr(serving, "_STREAM_SECONDS", 0.3)
    stream = client.get(start().url, headers={"accept": "text/event-stream"})
    assert "event: pulse" in stream.text


def test_a_page_whose_stream_goes_silent_says_so_and_catches_up(server, visit, http):
    game, held = Campaign.start(http, server.link, "fair"), []
    ada = game.links()["Ada"]

    def swallow_streams(page):
        page.clock.install()
        is_stream = lambda route: route.request.resource_type == "eventsource"  # noqa: E731
        page.route(ada, lambda route: held.append(route) if is_stream(route) else route.fallback())

    phone = visit(ada, swallow_streams)
    game.do("/play")
    expect(phone.locator("#offline")).to_be_hidden()
    with phone.expect_request(ada):
        phone.clock.fast_forward(21_000)
    expect(phone.locator("#offline")).to_be_visible()
    expect(phone.locator("h1")).to_have_text("Turn 1")
    phone.unroute(ada)
    phone.clock.fast_forward(21_000)
    expect(phone.locator("h1")).to_have_text("Turn 2")
    expect(phone.locator("#offline")).to_be_hidden()


def test_a_phone_that_slept_while_its_link_was_replaced_is_told(server, visit, http):
    game = Campaign.start(http, server.link, "fair")
    phone = visit(game.links()["Ada"])
    set_hidden = """hidden => {
        Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    phone.evaluate(set_hidden, True)
    game.do("/replace-link", link=game.page("/share").split('name="link" value="')[1].split('"')[0])
    phone.evaluate(set_hidden, False)
    expect(phone.locator("#problem")).to_contain_text("ask the referee for the new one")


@pytest.mark.skipif(sys.byteorder != "little", reason="The table of Linux is that of a PC.")
@pytest.mark.parametrize("table", [LINUX, WINDOWS, MACOS], ids=["Linux", "Windows", "macOS"])
def test_phones_get_the_address_that_has_the_default_route(table):
    gateways = network.gateways_in(table)
    assert gateways == [IPv4Address("10.0.0.1"), IPv4Address("172.20.0.1")]
    own = ["127.0.0.1/8", "192.168.56.1/24", "172.20.0.9/16", "10.8.0.2/24", "10.0.0.4/24"]
    assert network.best_address(map(IPv4Interface, own), gateways) == "10.0.0.4"


@pytest.mark.parametrize(
    ("host", "own", "address"),
    [
        ("127.0.0.1", ["192.168.1.5"], None),
        ("localhost", ["192.168.1.5"], None),
        ("0.0.0.0", ["127.0.0.1", "172.17.0.1", "192.168.1.5"], "http://192.168.1.5:80"),
        ("0.0.0.0", ["127.0.0.1", "10.0.0.4"], "http://10.0.0.4:80"),
        ("0.0.0.0", ["127.0.0.1"], None),
        ("2001:db8::1", [], "http://[2001:db8::1]:80"),
    ],
)
def test_the_advice_for_phones_without_a_router(host, own, address, monkeypatch):
    monkeypatch.setattr(network, "own_addresses", lambda: [*map(IPv4Interface, own)])
    monkeypatch.setattr(network, "default_gateways", list)
    assert network.address_for_phones(host, 80) == address
    assert (address or "--host 0.0.0.0") in network.advice(address)


def test_the_own_addresses_include_the_loopback_one():
    assert IPv4Interface("127.0.0.1/8") in network.own_addresses()
