import io

import pytest
from babel.messages import pofile

from commands import run

GAME = '''
"""A docstring is no text."""
import enum
import re

import attrs
import eventcore as ec
from eventcore import say, say_n

CROPS = {"wheat": 1, "rye": 2}
PATTERN = re.compile("never shown")
KEY = "kept out"  # no translation
WINTER = ec.Option("hard_winter", False, "Frost comes too.")


class Realm(enum.StrEnum):
    PORTE = "the Porte"
    SPAIN = enum.auto()


@attrs.define
class Map(ec.ReferenceWorld):
    ports: dict[str, int] = attrs.Factory(lambda: dict.fromkeys(["zidaC"[::-1]], 1))

    def apply(self, effect):
        if effect is None:
            raise ValueError("only for programmers")


@attrs.frozen
class Truce(ec.Lasting):
    """No war starts."""

    power: Realm

    def __str__(self):
        return self.say("{power} keeps 50% of the peace.")


@attrs.frozen
class WarDeclared(ec.Signal):
    attacker: str


@ec.event(title="Famine in {place}")
class Famine(ec.Event):
    """Bread is dear in {place}."""

    place: str

    def happen(self, ctx):
        ctx.note(say("Grain goes to {power}.", power=Realm.PORTE))
        ctx.note(say_n("One sack is left.", "{n} sacks are left.", ctx.roll("1d6", "stores")))
        ctx.begin(Truce(Realm.PORTE), until=WarDeclared)
        ctx.begin(Truce(Realm.SPAIN), until=ec.end_of("late-summer"))
        ctx.ask("Ada", "Which crop?", CROPS)
        if ctx.pick(["early", "late"], "sowing") in ("late", "no text"):
            ctx.note("Too late.")
        ctx.deck("fate").zone("grain-market")
        ctx.deck("fate").shuffle()


def frost():
    @ec.event
    class BlackFrost(ec.Event):
        def happen(self, ctx):
            ctx.stop("it thaws" if ctx.turn == "no text" else "it snows")

    return BlackFrost


@ec.hookimpl
def eventcore_games():
    return ec.GameInfo("grain", players=["Ada"], options=[WINTER], reference_world=Map)


@ec.hookimpl
def eventcore_decks(game):
    cards = {Famine("Egypt"): 2, **({frost(): 1} if game.option(WINTER) else {})}
    return ec.Deck("fate", cards, zones=[ec.Zone("grain-market")])


@ec.hookimpl
def eventcore_phases():
    return [ec.Phase("spring", [ec.DrawFrom("fate")]), ec.Phase("late-summer")]
'''


class Project:
    """A one-file game, and what a translator does with it."""

    def __init__(self, folder):
        self.file, self.po = folder / "grain.py", folder / "locale" / "grain.de.po"
        self.file.write_text(GAME, encoding="utf-8")

    def translate(self, *more):
        return run("translate", self.file, "--language", "de", *more)

    def edit(self, old, new):
        self.file.write_text(self.file.read_text("utf-8").replace(old, new), encoding="utf-8")

    def entries(self, path=None):
        catalogue = pofile.read_po(io.BytesIO((path or self.po).read_bytes()))
        return {(it.id, it.context) if it.context else it.id: it for it in catalogue if it.id}

    def fill(self, translations, path=None):
        """Type translations into the file, as in a text editor."""
        text = (path := path or self.po).read_text("utf-8")
        for key, words in translations.items():
            english, form = key if isinstance(key, tuple) else (key, None)
            head = f'msgctxt "{form}"\n' * bool(form) + f'msgid "{english}"\n'
            assert f'{head}msgstr ""' in text
            text = text.replace(f'{head}msgstr ""', f'{head}msgstr "{words}"', 1)
        path.write_text(text, encoding="utf-8")


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


@pytest.fixture
def started(project):
    """The project with a German catalogue that asks for a form."""
    project.translate()
    project.fill(
        {"Grain goes to {power}.": "Man gibt {power.dat} Korn.", "the Porte": "die Pforte"}
    )
    assert project.translate().status == 0
    return project
