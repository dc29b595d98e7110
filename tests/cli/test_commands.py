import subprocess
from pathlib import Path

import pytest

from commands import EVENTCORE, fail, succeed

GAMES = ["america_deck", "eia", "eu_period6", "global40"]
with pytest.raises(FileNotFoundError) as missing:
    Path("gone.json").read_bytes()
NOT_FOUND = missing.value.strerror  # Each system has its own words.


def test_games_lists_the_four():
    listing = succeed("games", "--json").json
    assert [game["name"] for game in listing["games"]] == GAMES
    assert listing["failed"] == []
    assert [line.split()[0] for line in succeed("games").out.splitlines()] == [
        *GAMES,
        "tables",
        "web",
    ]


def test_show_gives_rows_and_one_entry_for_each_card(toy):
    shown = succeed("show", toy, "--json").json
    [table], [deck] = shown["tables"], shown["decks"]
    assert table["dice"] == "1d8"
    assert [(it["low"], it["high"], it["event"]) for it in table["rows"]][::5] == [
        (1, 2, "windfall"),
        (7, 8, None),
    ]
    assert [it["event"] for it in deck["cards"]].count("cargo-1") == 3
    summaries = {it["id"]: it["summary"] for it in shown["events"]}
    assert summaries["cargo-2"] == "The trader on the deck's back gains 2."
    assert "News: 1-2 on 1d8" in succeed("show", toy, "Windfall").out


@pytest.mark.parametrize("game", GAMES)
def test_the_demo_position_can_be_saved_and_played_on(game, tmp_path):
    (tmp_path / "world.json").write_text(succeed("show", game, "--world").out, encoding="utf-8")
    play = ("play", game, "--seed", 1, "--turns", 6, "--auto", "--json")
    assert succeed(*play, "--world", tmp_path / "world.json").lines == succeed(*play).lines


@pytest.mark.parametrize("game", GAMES)
def test_every_game_shows_and_plays_as_text(game):
    events = succeed("show", game, "--json").json["events"]
    shown = succeed("show", game).out
    assert all(event["title"] in shown for event in events)
    play = ("play", game, "--seed", 1, "--auto")
    chronicle = succeed(*play).out
    effects = [it["text"] for it in succeed(*play, "--json").lines if it["kind"] == "effect"]
    assert effects
    assert all(text in chronicle for text in effects)


def test_eia_plays_for_a_century():
    lines = succeed("play", "eia", "--seed", 1, "--turns", 1200, "--auto", "--json").lines
    assert {it["turn"] for it in lines if it["kind"] == "roll"} == set(range(1, 1201))


def test_eia_plays_every_row():
    [rows] = [it["rows"] for it in succeed("show", "eia", "--json").json["tables"][:1]]
    for total in range(1, 101):
        play = ("play", "eia", "--seed", total, "--rolls", total, "--turns", 1, "--auto", "--json")
        lines = succeed(*play).lines
        [row] = [it for it in rows if it["low"] <= total <= it["high"]]
        assert next(it["total"] for it in lines if it["kind"] == "roll") == total
        assert next(it["event"] for it in lines if "title" in it) == row["event"]


def test_the_chronicle(toy):
    lines = succeed("play", toy, "--seed", 1, "--rolls", "5, 7", "--turns", 2).out.splitlines()
    wanted = [
        "Turn 1",
        "    News: 1d8 = 5  Tolls",
        "      + Each ship pays 1 (until the end of the audit phase, Turn 3)",
        "  In force",
        "Turn 2",
        "    News: 1d8 = 7  No event.",
        "  In force",
    ]
    assert [line for line in lines if line in wanted] == wanted


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["plai"], "Did you mean 'play'"),
        (["play"], "Missing argument"),
        (["play", "eai"], "Did you mean 'eia'"),
        (["play", "gone.py"], "no plugin file"),
        (["play", "eia", "--option", "retarget"], "KEY=VALUE"),
        (["play", "eia", "--option", "retargt=1"], "Did you mean 'retarget'"),
        (["play", "eia", "--rolls", "101"], "1d100 cannot show 101"),
        (["play", "eia", "--rolls", "x"], "not a whole number"),
        (["play", "eia", "--turns", "-1"], "--turns"),
        (["play", "eia", "--seed", ""], "A seed is"),
        (["play", "eia", "--world", "gone.json"], NOT_FOUND),
        (["play", "eia", "--save", "gone/game.json"], "no folder"),
        (["show", "eia", "royal-mariage"], "Did you mean 'royal-marriage'"),
        (["resume", "gone.json"], NOT_FOUND),
        (["view", "gone.json"], NOT_FOUND),
    ],
)
def test_bad_input_gets_one_line(arguments, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert message in fail(*arguments)
    assert list(tmp_path.iterdir()) == []


def test_text_from_a_users_file_stays_text(toy, tmp_path):
    (tmp_path / "w.json").write_text('{"purses": {"[red]\\u001b[2J:smile:\\nx": 1}}')
    out = succeed("play", toy, "--world", tmp_path / "w.json", "--rolls", 1, "--turns", 1).out
    assert r"[red]\x1b[2J:smile:\nx gets" in out
    assert "\x1b" not in out


def test_a_games_file_can_import_its_neighbours(tmp_path):
    (tmp_path / "rain_words.py").write_text("RAIN = 'It pours'")
    (game := tmp_path / "rain.py").write_text(
        "import eventcore as ec, rain_words\n"
        "table = ec.Table('sky', '1d1', {1: ec.Text(rain_words.RAIN)})\n"
        "eventcore_tables = ec.hookimpl(lambda: table)"
    )
    assert "It pours" in succeed("play", game, "--auto", "--turns", 1).out
    succeed("simulate", game, "--runs", 2, "--jobs", 2)


def test_a_closed_pipe_is_no_traceback(toy):
    command = [*EVENTCORE, "play", toy, "--auto", "--turns", "5000"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        child.stdout.readline()
        child.stdout.close()
        assert child.stderr.read() == b""


def test_the_period_ends_with_every_powers_victory_points():
    play = ("play", "eu_period6", "--seed", 1, "--turns", 12, "--auto")
    [line] = [it for it in succeed(*play).out.splitlines()[-3:] if it.startswith("  VP: ")]
    shown = dict(figure.split() for figure in line.removeprefix("  VP: ").split(", "))
    assert shown.keys() == {"FRA", "ENG", "SPA", "HOL", "RUS", "TUR", "AUT"}
    assert any(int(figure) for figure in shown.values())
