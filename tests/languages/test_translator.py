import io
import json
import sys

import pytest
from babel.messages import mofile, pofile

import eventcore as ec
from eventcore import languages, say, say_n
from eventcore._engine.messages import without_stop

GAME = """
import attrs
import eventcore as ec
from eventcore import say


@attrs.frozen
class Truce(ec.Lasting):
    power: str

    def __str__(self):
        return self.say("{power} keeps the peace.")


@ec.event(title="Famine in {place}")
class Famine(ec.Event):
    place: str

    def happen(self, ctx):
        ctx.note(say("Grain goes to {powers}.", powers=["the Porte", "Spain"], secret="plot"))
        ctx.begin(Truce("the Porte"), until=ec.turns(2))
        ctx.ask("Ada", say("Help {power}?", power="the Porte"), [say("for {n}", n=2), "no"])


@ec.hookimpl
def eventcore_events():
    return [Famine("Spain")]


@ec.hookimpl
def eventcore_types():
    return [Truce]
"""
GERMAN = """
msgid ""
msgstr "Content-Type: text/plain; charset=utf-8\\nPlural-Forms: nplurals=2; plural=n != 1;\\n"

msgid "the Porte"
msgstr "die Pforte"

msgctxt "dat"
msgid "the Porte"
msgstr "der Pforte"

msgid "Spain"
msgstr "Spanien"

msgid "{others} and {last}"
msgstr "{others} und {last}"

msgid "Grain goes to {powers}."
msgstr "Man gibt {powers.dat} Korn."

msgid "{power} keeps the peace."
msgstr "{power} hält Frieden."

msgid "Help {power}?"
msgstr "{power.dat} helfen?"

msgid "for {n}"
msgstr "für {n}"

msgid "Famine in {place}"
msgstr "Hunger in {place}"

msgid "until the end of {date}"
msgstr "bis Ende {date}"

msgid "Turn {turn}"
msgstr "Runde {turn}"

msgid "{n} point"
msgid_plural "{n} points"
msgstr[0] "ein Punkt"
msgstr[1] "{n} Punkte"

msgctxt "dat"
msgid "{n} point"
msgid_plural "{n} points"
msgstr[0] "einem Punkt"
msgstr[1] "{n} Punkten"

msgid "With {points}. {power} agrees."
msgstr "Mit {points.dat}. {power} stimmt zu."

msgid "Pay one."
msgid_plural "Pay {n}."
msgstr[0] "Zahle {n}."
msgstr[1] "Zahle {n}."

msgid "{it.real} before {it.imag}"
msgstr "{it.imag.dat} nach {it.real.dat}"

msgid "Ask {power!s}"
msgstr "Frage {power}"

msgid "Famine in Ireland"
msgstr "die große Hungersnot"

msgid "The fleet of {power}"
msgstr "Die Flotte {power.gen}"

msgctxt "gen"
msgid "{name}"
msgstr "von {name}"

msgctxt "gen"
msgid "the Porte"
msgstr "der Pforte"

msgid "{power} pays {amount:+}"
msgstr "{power} zahlt {amount}"
"""


def compile_to(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        mofile.write_mo(file, pofile.read_po(io.StringIO(text), locale="de"))


@pytest.fixture
def game(tmp_path):
    (tmp_path / "grain.py").write_text(GAME, encoding="utf-8")
    compile_to(tmp_path / "locale" / "grain.de.mo", GERMAN)
    return ec.load_game(plugins=[tmp_path / "grain.py"])


@pytest.fixture
def session(game):
    session = ec.Session(game, seed=1)
    session.trigger("famine-spain")
    return session


LINES = [
    "Runde 1",
    "Hunger in Spanien",
    "Man gibt der Pforte und Spanien Korn.",
    "Die Pforte hält Frieden (bis Ende Runde 2)",
    "Ada: Der Pforte helfen? für 2",
]


def test_a_save_is_translated_after_the_fact(game, session):
    session = ec.Session.loads(session.dumps(), game=game)
    translate, [decision] = game.translator("de"), session.pending
    assert translate(decision) == "Der Pforte helfen?"
    assert [*map(translate, decision.options)] == ["für 2", "nein"]
    session.answer(decision.id, "for 2")
    session = ec.Session.loads(save := session.dumps(), game=game)
    assert [*map(translate, session.log)] == LINES
    assert translate(session.view().in_force[0]) == LINES[3]
    assert "plot" not in save
    assert "Pforte" not in save


def test_a_view_gains_translations_and_verify_does_not_vouch_for_them(game, session):
    view = session.view("Ada")
    data = json.loads(json.dumps(view.to_data(translator=game.translator("de"))))
    assert ec.verify(session.dumps(), view=data).unchecked == ("its translations",)
    found = data.pop("translations")
    assert (found["Help the Porte?"], found["for 2"]) == ("Der Pforte helfen?", "für 2")
    assert data == json.loads(json.dumps(view.to_data()))
    assert ec.verify(session.dumps(), view=data).unchecked == ()


@pytest.mark.parametrize(
    ("text", "german"),
    [
        (say_n("{n} point", "{n} points", 1), "ein Punkt"),
        (say_n("{n} point", "{n} points", -1), "-1 Punkte"),
        (say_n("{n} point", "{n} points", -2), "-2 Punkte"),
        (without_stop(say_n("Pay one.", "Pay {n}.", 2)), "Zahle 2"),
        ("Pay one.", "Pay one."),
        (say("{it.real} before {it.imag}", it=3), "0 nach 3"),
        (say("Ask {power!s}", power="Spain"), "Frage Spain"),
        (say("Famine in {place}", place="Ireland"), "Die große Hungersnot"),
        (say("The fleet of {power}", power="the Porte"), "Die Flotte der Pforte"),
        (say("The fleet of {power}", power="Ada"), "Die Flotte von Ada"),
        (
            say("The fleet of {power}", power=["Spain", "the Porte"]),
            "Die Flotte von Spanien und der Pforte",
        ),
        (say_n("{n} point", "{n} points", 0), "0 Punkte"),
        (
            say(
                "With {points}. {power} agrees.",
                points=say_n("{n} point", "{n} points", 3),
                power="the Porte",
            ),
            "Mit 3 Punkten. Die Pforte stimmt zu.",
        ),
        (say("{power} pays {amount:+}", power="Spain", amount=3), "Spanien zahlt +3"),
        (say("{power} is not in the catalogue", power="Spain"), "Spain is not in the catalogue"),
        ("Spain", "Spanien"),
        ("Famine in Spain", "Hunger in Spanien"),
        ("", ""),
    ],
)
def test_texts(game, text, german):
    assert game.translator("de")(text) == german


@pytest.mark.parametrize("name", ["de", "DE", "de-AT", "de_CH.UTF-8", "de_DE@euro"])
def test_a_region_falls_back_on_its_language(game, name):
    translate = game.translator(name)
    assert (translate.language, translate("Spain")) == ("de", "Spanien")


def test_a_language_without_a_catalogue_is_english_and_a_path_is_none(game, session):
    assert game.translator("fi").language == "en"
    assert [*map(game.translator("fi"), session.draft)] == [it.text for it in session.draft]
    with pytest.raises(ec.InputError, match="A language is such as"):
        game.translator("../de")


@pytest.mark.parametrize(
    "broken",
    [
        "{powr} hilft",
        "Hilfe",
        "{power} {",
        "{power} {0}",
        "{} {power}",
        "{power}}",
        "{power[0]}",
        "{power.a.b}",
    ],
)
def test_a_wrong_placeholder_falls_back_on_english(game, tmp_path, broken):
    text = GERMAN.replace("{power.dat} helfen?", broken)
    compile_to(tmp_path / "locale" / "grain.nl.mo", text)
    assert languages.problem_with("Help {power}?", broken)
    assert game.translator("nl")(say("Help {power}?", power="Spain")) == "Help Spain?"


@pytest.mark.parametrize("reaching", ["{power.__class__}", "{power:>999999999}"])
def test_a_placeholder_reaches_nothing_but_the_words(game, tmp_path, reaching):
    compile_to(tmp_path / "locale" / "grain.nl.mo", GERMAN.replace("{power.dat}", reaching))
    assert game.translator("nl")(say("Help {power}?", power="Spain")) == "Spanien helfen?"


@pytest.mark.parametrize("size", [0, 10, 200])
def test_a_damaged_catalogue_is_passed_over(game, tmp_path, size):
    whole = (tmp_path / "locale" / "grain.de.mo").read_bytes()
    (tmp_path / "locale" / "grain.nl.mo").write_bytes(whole[:size])
    assert game.translator("nl")("Spain") == "Spain"


def test_a_title_may_hold_its_own_id(plugin):
    @ec.event(id="{name}", title="{name}: {size}")
    class Storm(ec.Event):
        name: str
        size: int

        def happen(self, ctx): ...

    translate = ec.load_game(plugins=[plugin(events=[Storm("gale", 9)])]).translator("fr")
    assert translate("gale") == "gale: 9"
    assert translate.to_english("Gale: 9", ["gale"]) == "gale"


def test_a_default_form_that_asks_for_itself_leaves_the_english(game, tmp_path):
    compile_to(tmp_path / "locale" / "grain.nl.mo", GERMAN.replace("von {name}", "{name.gen}"))
    assert game.translator("nl")(say("The fleet of {power}", power="Ada")) == "The fleet of Ada"


@pytest.mark.parametrize(
    ("typed", "among", "english"),
    [
        ("PFORTE", ["Spain", "the Porte"], "the Porte"),
        ("Spanien", None, "Spain"),
        ("Spanien", ["Spanien", "the Porte"], "Spanien"),
        ("die grosse Hungersnot", None, "Famine in Ireland"),
        ("für 3", [say("for {n}", n=-3), "no"], "für 3"),
        ("", None, ""),
    ],
)
def test_what_is_typed_goes_back_to_english(game, typed, among, english):
    assert game.translator("de").to_english(typed, among) == english


def test_another_package_corrects_a_translation(game, tmp_path, monkeypatch):
    site = tmp_path / "site"
    compile_to(site / "better" / "locale" / "grain.de.mo", 'msgid "Spain"\nmsgstr "Hispanien"')
    (site / "better" / "__init__.py").write_text("raise SystemExit")
    (info := site / "better-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: better\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[eventcore.translations]\nbetter = better\n")
    monkeypatch.setattr(sys, "path", [str(site), *sys.path])
    languages._published.cache_clear()
    try:
        assert game.translator("de")("Famine in Spain") == "Hunger in Hispanien"
    finally:
        languages._published.cache_clear()


def test_the_names_of_people_are_not_translated(game):
    session = ec.Session(game, players=["Spain", "Ada"])
    line = say("Help {power}?", power="Spain")
    assert (game.translator("de")(line), session.translator("de")(line)) == (
        "Spanien helfen?",
        "Spain helfen?",
    )


def test_typed_names_are_looked_up_without_translating_the_catalogue_again(monkeypatch):
    german, translated = ec.load_game("eia").translator("de"), []
    names = ["Bavaria", "Saxony"]
    assert (german.to_english("bayern"), german.to_english("sachsen", names)) == (*names,)
    monkeypatch.setattr(type(german), "_words", lambda _, text: translated.append(text))
    assert (german.to_english("Atlantis"), german.to_english("Mu", names)) == ("Atlantis", "Mu")
    assert not translated
