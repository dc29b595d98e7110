import io
import json
from contextvars import copy_context
from typing import Literal

import pytest
from babel.messages import Catalog, mofile

import eventcore as ec
from commands import fail, succeed
from eventcore.cli._language import line_in_english, speak
from eventcore.forms import describe
from eventcore.testing import marked_language, unmarked
from eventcore.verbs import VERBS

GAME = """
import typing
import attrs
import eventcore as ec


class World(typing.Protocol):
    def ports(self, power: str) -> list[str]:
        "Which ports does {power} hold?"

    def apply(self, effect): ...


@attrs.frozen
class Blockade(ec.Effect):
    port: str
    total: bool = False


@ec.event
class Envoy(ec.Event):
    def happen(self, ctx):
        ctx.note(ctx.ask("Turkey", "Whom?", ["the envoy", "the queen"]))


@ec.event
class Fleet(ec.Event):
    def happen(self, ctx):
        ctx.emit(*map(Blockade, ctx.world.ports("Turkey")))


@ec.hookimpl
def eventcore_games():
    return ec.GameInfo("court", players=["Turkey"], world=World, turns=1)


@ec.hookimpl
def eventcore_tables():
    return ec.Table("news", "1d2", {1: Envoy, 2: Fleet}, title="News")
"""
GERMAN = {
    "Turkey": "die Türkei",
    "the envoy": "der Gesandte",
    "the queen": "die Königin",
    "Venice": "Venedig",
    "Envoy": "Gesandtschaft",
    "News": "Nachrichten",
    "Whom?": "Wen?",
}
DE = ("--language", "de")


@pytest.fixture
def court(tmp_path):
    (tmp_path / "locale").mkdir()
    catalogue = Catalog("de")
    for english, german in GERMAN.items():
        catalogue.add(english, german)
    with (tmp_path / "locale" / "court.de.mo").open("wb") as file:
        mofile.write_mo(file, catalogue)
    (tmp_path / "court.py").write_text(GAME, encoding="utf-8")
    return tmp_path / "court.py"


@pytest.fixture
def typing(monkeypatch):
    return lambda *lines: monkeypatch.setattr("sys.stdin", io.StringIO("\n".join([*lines, ""])))


def start(court, save, roll, *more):
    arguments = ("--seed", 1, "--world", "ask", "--rolls", roll, "--save", save, "--force")
    return succeed("play", court, *arguments, *more).out


@pytest.mark.parametrize(
    ("environment", "heading"),
    [
        ({"LANG": "de_AT.UTF-8"}, "Runde 1"),
        ({"LANG": "de_DE.UTF-8", "LC_MESSAGES": "fr_FR"}, "Tour 1"),
        ({"LANG": "en_US.UTF-8", "LANGUAGE": "fr:de"}, "Tour 1"),
        ({"LC_ALL": "C.UTF-8", "LANG": "de_DE", "LANGUAGE": "de"}, "Turn 1"),
        ({"LANG": "fi_FI.UTF-8"}, "Turn 1"),
        ({"LANG": "../x"}, "Turn 1"),
    ],
)
def test_the_default_is_the_users_locale(toy, monkeypatch, environment, heading):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, environment.get(name, ""))
    assert heading in succeed("play", toy, "--turns", 1, "--auto").out.splitlines()
    assert "Turn 1" in succeed("play", toy, "--turns", 1, "--auto", "--language", "en").out


def test_saves_and_json_are_the_same_in_each_language(toy, save):
    found = []
    for language in ("de", "en"):
        more = ("--json", "--language", language)
        out = succeed("play", toy, "--seed", 1, "--auto", "--save", save, "--force", *more).out
        out += succeed("rule", save, "--why", "So", "skip-to", 20, "--plugin", toy, *more).out
        out += succeed("resume", save, "--auto", "--plugin", toy, *more).out
        out += succeed("view", save, "--plugin", toy, *more).out
        found.append((out + succeed("roll", toy, "--seed", 1, *more).out, save.read_text()))
    assert found[0] == found[1]


def test_a_language_ends_with_its_command(toy):
    assert "ist unbekannt" in fail("roll", toy, "nothing", *DE)
    assert "Unknown" in fail("show", toy, "--option", "nothing=1")
    assert "A language is such as" in fail("roll", toy, "--language", "German!")


@pytest.mark.parametrize("typed", ["die Königin", "konigin", "the queen"])
def test_an_answer_on_the_command_line_is_stored_in_english(court, save, typing, typed):
    typing()
    assert "Wen? (der Gesandte / die Königin)" in start(court, save, 1, *DE)
    out = succeed(
        "resume", save, "--plugin", court, "--world", "ask", "--answer", f"1={typed}", *DE
    )
    assert "Die Türkei: Wen? die Königin" in out.out
    assert "nigin" not in save.read_text()


def test_a_rulings_names_are_read_in_the_language_and_its_prose_is_kept(court, save, typing):
    typing()
    start(court, save, 1, "--turns", 0)
    words = ("emit", "blockade Venedig ja", "secret-to=Türkei", "note", "Venedig")
    succeed(
        "rule", save, "--plugin", court, "--why", "So", *words, "mark-off", "gesandtschaft", *DE
    )
    effect, note, marked = json.loads(save.read_text())["log"][-3:]
    assert effect["effect"] == {"type": "blockade", "port": "Venice", "total": True}
    assert (effect["seen_by"], note["note"], marked["event"]) == (["Turkey"], "Venedig", "envoy")


def test_roll_takes_a_translated_title(court):
    court.write_text(GAME.replace(", world=World", ""), encoding="utf-8")
    assert "Gesandtschaft" in succeed("roll", court, "nachrichten", "--rolls", 1, *DE).out


def test_roll_leaves_the_names_of_seated_players_alone(court):
    court.write_text(GAME.replace(', players=["Turkey"], world=World', ""), encoding="utf-8")
    assert "Turkey: Wen?" in succeed("roll", court, "--players", "Turkey", "--rolls", 1, *DE).out


def test_no_english_is_left_in_a_view(court, save, typing):
    typing()
    start(court, save, 1)
    with marked_language(ec.load_game(plugins=[court])) as language:
        out = succeed("view", save, "Turkey", "--plugin", court, "--language", language).out
    assert unmarked(out) == ["court"]


@pytest.mark.parametrize(
    ("roll", "german", "english"),
    [(1, "Gesandte", "the envoy"), (2, "venedig, Rom", "Venice, Rom"), (2, "keine", "none")],
)
def test_an_evening_in_german_leaves_the_same_save(court, save, typing, roll, german, english):
    saves = []
    for language, answer, yes, power in (
        ("de", german, "j", "Türkei"),
        ("en", english, "y", "Turkey"),
    ):
        told = power if roll == 2 else ""  # With a secret, Turkey could not answer through a pipe.
        ruling = ("rule", "Venedig", "emit", "1", "Rom", yes, told, "note", "Venedig", "", "done")
        typing(*ruling, answer)
        assert "eventcore resume" not in start(court, save, roll, "--language", language)
        saves.append(save.read_text())
    assert saves[0] == saves[1]
    assert '"note": "Venedig"' in saves[0]


def test_no_english_is_left_at_the_table(court, save, typing):
    typing(
        *("help", "list", "undo", "use", "secrets", "Turkey", "", "rule", "", "So"),
        *("emit", "9", "1", "", "Rom", "maybe", "y", "", "skip-to", "x", "undo"),
        *("", "7", "2", "", "Rom", "board", "9", "", "undo", "quit"),
    )
    with marked_language(ec.load_game(plugins=[court])) as language:
        more = ("--dice", "physical", "--turns", 2, "--language", language)
        out = succeed("play", court, "--world", "ask", *more).out
    assert "⟦Which ports does⟧ ⟦Turkey⟧ ⟦hold⟧?" in out
    assert "⟦Take back⟧" in out
    verbs = {word for it in VERBS for word in it.split("_")}
    assert {*unmarked(out)} - verbs == {"court", "Rom", "maybe"}


@pytest.mark.parametrize(
    ("typed", "data"), [("keine", None), ("None", None), ("-", None), ("Oben", "top")]
)
def test_an_optional_choice(game, typed, data):
    form = describe(game, Literal["top", "bottom"] | None)
    (context := copy_context()).run(speak, "de")
    assert form.read(context.run(line_in_english, typed, form)) == data
