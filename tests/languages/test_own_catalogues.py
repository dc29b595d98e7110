"""The German and French of eventcore itself. `scripts/translate` updates their files."""

import ast
import re
import subprocess
from pathlib import Path

import attrs
import pytest

import eventcore as ec
import random_games
from browsing import program
from commands import succeed
from eventcore import languages, records
from eventcore.chronicle import scenes
from eventcore.testing import marked_language, unmarked

FOLDER = Path(ec.__file__).with_name("locale")


def test_they_are_complete_and_up_to_date():
    succeed("translate", "eventcore", "--check", "--language", "de", "--language", "fr")


@pytest.mark.parametrize("language", ["de", "fr"])
def test_gettext_takes_them(language, tmp_path):
    file = FOLDER / f"eventcore.{language}.po"
    subprocess.run([program("msgfmt"), "--check", "-o", tmp_path / "it.mo", file], check=True)


@pytest.mark.parametrize(
    ("record", "german", "french"),
    [
        (
            records.CardsMoved(1, "war", (None, None), "top", "hand", to_player="Bo"),
            "2 Karten vom oberen Ende des Decks „war“ auf die Hand von Bo",
            "2 cartes du dessus du paquet « war » vers la main de Bo",
        ),
        (
            records.CardsMoved(1, "war", (None,), "market", "removed"),
            "Eine Karte aus der Zone „market“ des Decks „war“ aus dem Spiel",
            "1 carte de la zone « market » du paquet « war » vers l'extérieur du jeu",
        ),
        (
            records.PileShuffled(1, "war", other="peace"),
            "Das Deck „peace“ wird in das Deck „war“ gemischt",
            "On mélange le paquet « peace » dans le paquet « war »",
        ),
        (
            records.Hidden(1, seen_by=("Ada", "Bo", "Cy")),
            "Etwas geschieht im Geheimen, sichtbar für Ada, Bo und Cy",
            "Quelque chose se passe en secret, visible par Ada, Bo et Cy",
        ),
    ],
)
def test_cases_and_articles(record, german, french):
    assert languages.translator("de")(record) == german
    assert languages.translator("fr")(record).replace("\xa0", " ") == french


def test_random_games_show_no_english_but_their_own():
    source = ast.parse(Path(random_games.__file__).read_text("utf-8"))
    docstrings = {it.value for it in ast.walk(source) if isinstance(it, ast.Expr)}
    texts = [it for it in ast.walk(source) if isinstance(it, ast.Constant) and it not in docstrings]
    own = {word for it in texts for word in re.findall(r"[a-z]+", str(it.value).lower())}
    left = set()
    with marked_language() as language:
        for seed in range(30):
            game = ec.load_game(plugins=[random_games.plugin_of(random_games.design(seed))])
            dice = "physical" if seed % 3 == 0 else "seeded"
            session = ec.Session(game, seed=seed, players=random_games.PLAYERS, dice=dice)
            shown, decide = [], ec.random_decider(seed)
            for _ in range(12):
                if not session.pending:
                    session.play_turn()
                for decision in session.pending[:1]:
                    shown += [decision, *decision.options]
                    session.answer(decision.id, decide(attrs.evolve(decision, kind="choice")))
            for scene in scenes(game, session.view("Bo").log):
                shown += [scene.heading or "", scene.rule, *scene.causes, *scene.lines]
            left |= {*unmarked(" ".join(map(game.translator(language), shown)).lower())}
    assert left <= {*own, "spent", "and"}  # A class, and a list in a sentence of their own.
