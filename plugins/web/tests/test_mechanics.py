"""The cookbook's zones, subjects and chances, on the pages and in the terminal."""

from contextlib import closing
from pathlib import Path

import pytest

import eventcore as ec
from commands import succeed
from eventcore_web import App
from serving import Campaign, text_of

EXAMPLES = Path(__file__).parents[3] / "docs" / "examples"


@pytest.fixture
def file(request):
    return EXAMPLES / f"{request.param}.py"


@pytest.fixture
def app(tmp_path, file):
    with closing(App(tmp_path / "web.sqlite", plugins=[file])) as app:
        yield app


def playing(name):
    return pytest.mark.parametrize("file", [name], indirect=True)


@playing("recipes/market")
def test_an_open_zone_is_shown_in_order(start):
    game = start("market")
    game.rule("shuffle", deck="wares")
    row = game.save()["state"]["piles"]["wares"]["held"]
    assert f"Market {' '.join(it['card']['event'].title() for it in row)}" in text_of(game.page())
    assert "Zone: market, seen by everybody" in text_of(game.page("/workbench"))


@playing("recipes/draft")
def test_only_its_owner_sees_a_pack(start, client):
    game = start("draft")
    game.rule("deal", deck="crew", player="pack of Bo", count=1)
    [held] = game.save()["state"]["piles"]["crew"]["held"]
    pages = {it: text_of(client.get(link).text) for it, link in game.links().items()}
    assert f"Pack · Bo {held['card']['event'].title()}" in pages["Bo"]
    assert "Pack · Bo 1" in pages["Ada"]
    assert held["card"]["event"] not in pages["Ada"].lower()


@pytest.mark.parametrize(
    ("file", "lines"),
    [
        ("recipes/mean_time", ["Nothing comes of", "By chance: War (1/8)", "War: Ada"]),
        ("recipes/dice_pool", ["Climb: 5d6>=5 = ", "Climb: Ada"]),
        ("recipes/market", ["to the market of the wares deck: ", "Ada owes", "Amber: Ada"]),
    ],
    indirect=["file"],
)
def test_both_chronicles_tell_it(client, link, tmp_path, file, lines):
    game = ec.load_game(plugins=[file])
    session = ec.Session(game, seed=1, decider=ec.random_decider(1))
    while lines[-2] not in "".join(it.text for it in session.log):
        session.play_turn()
    session.trigger(lines[-1].partition(":")[0], subject="Ada")
    (save := tmp_path / "save.json").write_text(session.dumps())
    campaign = Campaign(client, client.post(f"{link}/from-save", files={"save": save.read_bytes()}))
    terminal = succeed("view", save, "--plugin", file).out
    for story in (" ".join(terminal.split()), text_of(campaign.page("/chronicle"))):
        assert [it for it in lines if it not in story] == []


@playing("kit_house_rule")
def test_the_workbench_says_what_an_expansion_replaces(client, link):
    page = client.get(f"{link}/games/eia/workbench?settings=chosen&expansion=rich_cairo")
    assert "replaces the event treasures-of-cairo." in text_of(page.text)
