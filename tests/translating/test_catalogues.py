import gettext
import subprocess
import sys

import pytest

import eventcore as ec
from browsing import program
from commands import fail, run, succeed
from eventcore import say

GRAIN = say("Grain goes to {power}.", power="the Porte")


def german(project, text):
    return ec.load_game(plugins=[project.file]).translator("de")(text)


def test_a_form_is_offered_for_names_once_it_is_asked_for(started):
    forms = {key[0] for key, it in started.entries().items() if it.context == "dat"}
    assert forms >= {"the Porte", "Cadiz", "Egypt", "{name}"}
    assert not forms & {"Which crop?", "Famine in {place}", "Black frost"}
    assert german(started, GRAIN) == "Man gibt die Pforte Korn."
    started.fill({("the Porte", "dat"): "der Pforte"})
    started.translate()
    assert german(started, GRAIN) == "Man gibt der Pforte Korn."


def test_an_update_without_news_changes_no_byte(started):
    before = [it.read_bytes() for it in sorted(started.po.parent.iterdir())]
    succeed("translate", started.file)
    assert [it.read_bytes() for it in sorted(started.po.parent.iterdir())] == before


def test_work_outlives_the_removal_of_its_text(started):
    started.fill({("the Porte", "dat"): "der Pforte"})
    started.edit('"the Porte"', '"Rome"')
    started.translate()
    assert "the Porte" not in started.entries()
    started.edit('"Rome"', '"the Porte"')
    started.translate()
    assert german(started, GRAIN) == "Man gibt der Pforte Korn."


def test_a_reworded_text_gets_its_old_translation_for_review(started):
    started.edit("Grain goes to", "Grain now goes to")
    for _ in range(2):
        started.translate()
        entry = started.entries()["Grain now goes to {power}."]
        assert (entry.string, entry.fuzzy) == ("Man gibt {power.dat} Korn.", True)
    reworded = say("Grain now goes to {power}.", power="Ada")
    assert german(started, reworded) == reworded


def test_a_translators_own_entries_and_comments_stay(started):
    with started.po.open("a", encoding="utf-8") as file:
        file.write('\n# On our board.\nmsgid "Venice"\nmsgstr "Venedig"\n')
    started.translate()
    started.translate()
    entries = started.entries()
    assert entries["Venice"].user_comments == ["On our board."]
    assert ("Venice", "dat") in entries
    assert german(started, "Venice") == "Venedig"


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("charset=utf-8", "charset=ISO-8859-1").encode("latin-1"),
    ],
)
def test_a_file_as_editors_save_it(started, saved):
    started.fill({"Egypt": "Ägypten"})
    started.po.write_bytes(saved(started.po.read_text("utf-8")))
    started.translate()
    assert german(started, "Egypt") == "Ägypten"


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ('msgid "Rome"\nmsgstr "Rom\n', "quotation marks in line"),
        ('msgid "Egypt"\nmsgstr "Ägypten"\n', "repeats the entry 'Egypt'"),
        ("<<<<<<< HEAD\n", "line"),
        ('msgid "Rome"\n', "missing msgstr"),
    ],
)
def test_a_damaged_file_is_named_and_left_alone(started, damage, cause):
    started.po.write_bytes(before := started.po.read_bytes() + damage.encode())
    assert cause in fail("translate", started.file)
    assert started.po.read_bytes() == before


def test_a_wrong_placeholder_is_reported_kept_and_not_compiled(started):
    started.fill({"Famine in {place}": "Hunger"})
    assert "it lacks {place}" in fail("translate", started.file)
    assert started.entries()["Famine in {place}"].string == "Hunger"
    with started.po.with_suffix(".mo").open("rb") as file:
        assert gettext.GNUTranslations(file).gettext("Famine in {place}") == "Famine in {place}"


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        (lambda it: it.edit("it snows", "it hails"), "grain.de.po is stale"),
        (lambda it: it.fill({"Egypt": "Ägypten"}), "grain.de.mo is stale"),
        (lambda it: it.po.with_suffix(".mo").unlink(), "grain.de.mo is stale"),
        (lambda it: it.po.with_suffix(".mo").write_bytes(b"junk"), "grain.de.mo is damaged"),
    ],
)
def test_check_finds_what_is_stale_or_damaged(started, change, fault):
    [line] = started.translate("--check").err.splitlines()
    assert "lacks translations" in line
    change(started)
    assert fault in started.translate("--check").err


@pytest.mark.parametrize("language", ["de", "pl", "ja", "tlh"])
def test_gettext_takes_the_file_and_its_result_is_as_good(project, language):
    """Poedit validates and compiles with this call."""
    succeed("translate", project.file, "--language", language)
    po = project.po.with_name(f"grain.{language}.po")
    text = po.read_text("utf-8").replace('] ""', '] "Ein Sack bleibt."')
    po.write_text(text, encoding="utf-8")
    project.fill({"{power} keeps 50% of the peace.": "{power.nom} hält zu 50 % Frieden."}, po)
    succeed("translate", project.file)
    subprocess.run([program("msgfmt"), "--check", "-o", po.with_suffix(".mo"), po], check=True)
    assert "stale" not in run("translate", project.file, "--check").err


def test_somebody_else_starts_from_the_authors_catalogue(started, tmp_path, monkeypatch):
    before, own = started.po.read_bytes(), tmp_path / "mine" / "locale"
    started.translate("--into", own)
    started.fill({"Egypt": "Ägypten"}, own / "grain.de.po")
    started.translate("--into", own)
    assert started.entries(own / "grain.de.po")["the Porte"].string == "die Pforte"
    assert started.po.read_bytes() == before
    monkeypatch.setenv("EVENTCORE_TRANSLATIONS", str(own))
    assert german(started, "Egypt") == "Ägypten"


def test_nothing_is_written_among_installed_packages(project, tmp_path):
    (site := tmp_path / "site-packages").mkdir()
    file = project.file.rename(site / "grain.py")
    assert "Give --into" in fail("translate", file, "--language", "de")


def test_only_catalogues_need_babel(started):
    start = "import sys; sys.modules['babel'] = None; from eventcore.cli import main; main()"

    def without_babel(*arguments):
        command = [sys.executable, "-c", start, *arguments]
        return subprocess.run(command, capture_output=True, text=True, check=False)

    assert 'pip install ".[translate]"' in without_babel("translate", started.file).stderr
    assert without_babel("roll", started.file).returncode == 0


def test_a_text_that_is_gone_still_translates_in_old_logs(started):
    started.fill({"the Porte": "die Pforte"})
    started.edit('"the Porte"', '"Rome"')
    started.translate()
    assert german(started, "the Porte") == "die Pforte"


def test_a_broken_rule_for_plurals_is_named(started):
    started.po.write_bytes(started.po.read_bytes().replace(b"(n != 1)", b"(n != 1"))
    assert "Plural-Forms" in fail("translate", started.file)
