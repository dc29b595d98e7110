"""All that a player reads of the games can be translated, and is.

For the long run, give the number of games of each, at each kind of table:

    EVENTCORE_LANGUAGE_GAMES=200 scripts/test tests/languages/test_games.py
"""

import json
import os
import re
import subprocess
from pathlib import Path
from random import Random

import pytest

import eventcore as ec
from browsing import program
from commands import succeed
from eventcore import languages
from eventcore.chronicle import scenes
from eventcore.testing import marked_language, unmarked
from real_table import RealBoard, real_outcome, truth

LANGUAGES = {"eia": ["de", "fr"], "global40": ["de"], "america_deck": ["de"], "eu_period6": ["de"]}
CATALOGUES = [(name, language) for name in LANGUAGES for language in LANGUAGES[name]]
SEEDS = range(int(os.environ.get("EVENTCORE_LANGUAGE_GAMES", "2")))
TABLES = {
    "the game's board": {},
    "a real board": {"missing": "ask"},
    "real dice": {"dice": "physical"},
    "a real board and dice": {"missing": "ask", "dice": "physical"},
}
SAVES = sorted((Path(__file__).parents[1] / "saves").glob("*/*.json"))
GLUED = re.compile("Act of Turn|VP for|the heir from")
"""Old saves hold an Act's name, a reason for points and an heir as finished text in a field."""
MADE_UP = re.compile(r"(General|Reserve|Fleet|Field depot|Guerillas) of |.* no\. \d+$")
"""What the people at the real board of these tests call a new leader or counter."""


@pytest.fixture(scope="module", params=LANGUAGES)
def game(request):
    return ec.load_game(request.param)


@pytest.fixture(scope="module")
def marked(game):
    with marked_language(game) as language:
        return game.translator(language)


def english_in(shown, marked, own_names=()):
    """Return the texts that keep a word of English, apart from names that a table has made up."""
    own = re.compile("|".join(map(re.escape, sorted(own_names, key=len, reverse=True))))
    return sorted({it for it in map(marked, shown) if unmarked(own.sub("", it))})


def story(session):
    """Return what the front ends show of a session."""
    view = session.view()
    shown = [*view.log, *view.in_force, session.date]
    for scene in scenes(session.game, view.log):
        shown += [scene.heading or "", scene.rule, *scene.causes, *scene.lines]
    return shown


class Evening:
    """A game with random answers. `shown` has its questions, their options and its values."""

    def __init__(self, game, seed, **table):
        reference = game.info.reference_world
        starts = [reference.demo(), *reference.variants()]
        self.position, self.shown = starts[seed % len(starts)], []
        self.typed = set()
        self.random, self.decide = Random(seed), ec.random_decider(seed)
        world = RealBoard(self.position) if "missing" in table else self.position
        self.session = ec.Session(game, seed=seed, world=world, **table)

    def answer_all(self):
        while pending := self.session.pending:
            decision = pending[0]
            self.shown += [*pending, *(it for it in decision.options[:300] if isinstance(it, str))]
            if decision.kind == "board":
                answer = truth(self.session.game, self.position, decision)
                self.typed.update(map(str, answer if isinstance(answer, list) else [answer]))
            elif decision.kind == "choice":
                answer = self.decide(decision)
            else:
                answer = real_outcome(decision, self.random)
            self.session.answer(decision.id, answer)
        self.shown += self.session.view(since=len(self.session.log)).in_force

    def made_up_names(self):
        """Return the names that the table has typed for counters that events gave it."""
        return [it for it in self.typed if MADE_UP.match(it)]

    def play(self, turns):
        for _ in range(turns):
            self.session.play_turn()
            self.answer_all()


@pytest.mark.parametrize("table", TABLES)
def test_whole_games_leave_no_english(game, marked, table):
    for seed in SEEDS:
        evening = Evening(game, seed, **TABLES[table])
        evening.play(game.info.turns)
        shown = [*evening.shown, *story(evening.session)]
        assert english_in(shown, marked, evening.made_up_names()) == [], seed


def test_no_event_leaves_english_when_it_is_forced_and_its_save_is_loaded(game, marked):
    for seed in SEEDS:
        evening = Evening(game, seed)
        evening.play(1)
        for event in evening.random.sample([*game.events], len(game.events)):
            with evening.session.ruling("1") as ruling:
                ruling.force(event)
            evening.answer_all()
        evening.session = ec.Session.loads(evening.session.dumps())
        evening.play(3)
        assert english_in([*evening.shown, *story(evening.session)], marked) == [], seed


@pytest.mark.parametrize(("name", "language"), CATALOGUES)
def test_the_catalogue_is_complete_and_no_text_is_glued_together(name, language):
    succeed("translate", name, "--check", "--language", language)
    report = succeed("check", name, "--only", "language").out
    assert "Translations fit the English (the catalogues are up to date)\n" in report


@pytest.mark.parametrize(("name", "language"), CATALOGUES)
def test_gettext_takes_the_catalogue(name, language, tmp_path):
    file = languages.folder_of(ec.load_game(name).plugins[0]) / f"{name}.{language}.po"
    subprocess.run([program("msgfmt"), "--check", "-o", tmp_path / "it.mo", file], check=True)


@pytest.mark.parametrize(("name", "language"), CATALOGUES)
def test_the_language_changes_the_words_and_not_the_save(name, language, tmp_path):
    stories, saves = set(), set()
    for it in ("en", language):
        save = tmp_path / f"{it}.json"
        played = succeed("play", name, "--seed", 5, "--auto", "--save", save, "--language", it)
        stories.add(played.out.replace(save.name, ""))
        saves.add(save.read_bytes())
    assert (len(stories), len(saves)) == (2, 1)


def test_old_saves_translate_as_far_as_their_data_allows(game, marked):
    """They hold effects, values and signals as data. Sentences that were put together are text."""
    saves = [it.read_text("utf-8") for it in SAVES]
    saves = [it for it in saves if json.loads(it)["game"] == game.name]
    assert {json.loads(it)["eventcore"] for it in saves} >= {1, 2}
    for save in saves:
        session = ec.Session.loads(save, decider=ec.random_decider(1))
        old = [*session.log]
        shown = [it for it in old if it.kind in ("turn", "phase", "event", "effect", "signal")]
        shown += [it.value for it in old if it.kind in ("began", "ended")]
        assert english_in([it for it in shown if not GLUED.search(str(it))], marked) == []
        for _ in range(3):
            session.play_turn()
        later = [it for it in session.log[len(old) :] if it.kind != "decided"]
        assert english_in([it for it in later if "Act of Turn" not in it.text], marked) == []
