import pytest

import eventcore as ec
from commands import fail, run, succeed
from eventcore.testing import marked_language, unmarked


def test_every_kind_of_text_is_offered_and_no_code(project):
    project.translate()
    entries = project.entries()
    assert entries.keys() >= {
        *("Grain goes to {power}.", ("One sack is left.", "{n} sacks are left.")),
        *("{power} keeps 50% of the peace.", "Which crop?", "wheat", "stores", "it snows"),
        *("Famine in {place}", "Bread is dear in {place}.", "Egypt", "Black frost"),
        *("Ada", "the Porte", "spain", "Cadiz", "Hard winter", "Frost comes too."),
        *("Fate", "the fate deck", "the grain market", "the late summer phase", "Spring phase"),
        *("early", "sowing", "war declared", "War declared", "Attacker", "No war starts."),
    }
    assert not entries.keys() & {
        *("A docstring is no text.", "never shown", "kept out", "only for programmers"),
        *("no text", "1d6", "hard_winter", "{what} ({detail})", "Turn {turn}"),
    }
    grain = entries["Grain goes to {power}."]
    assert (grain.auto_comments, grain.locations) == (["In Famine.happen"], [("grain.py", None)])


def lines_in_marks(game):
    session = ec.Session(game, seed=1, decider=ec.random_decider(1))
    session.play_turn()
    with marked_language(game) as language:
        return [*map(game.translator(language), session.log)]


def test_the_marked_language_leaves_only_what_cannot_be_translated(project):
    lines = lines_in_marks(ec.load_game(plugins=[project.file]))
    assert "⟦Grain goes to⟧ ⟦the Porte⟧." in lines
    assert unmarked("\n".join(lines)) == []
    project.edit('say("Grain goes to {power}.", power=Realm.PORTE)', 'f"To {Realm.PORTE}"')
    game = ec.load_game(plugins=[project.file])
    assert unmarked("\n".join(lines_in_marks(game))) == ["To", "the", "Porte"]
    assert game.translator("qaa").language == "en"


def test_the_marked_language_takes_no_game_by_name():
    with pytest.raises(ec.InputError, match="pass load_game"), marked_language("eia"):
        pass


def test_an_expansion_has_only_its_own_texts_and_the_forms_of_its_games_names(project, tmp_path):
    (more := tmp_path / "more" / "locusts.py").parent.mkdir()
    more.write_text(
        "import eventcore as ec\n"
        "@ec.event\n"
        "class Locusts(ec.Event):\n"
        "    def happen(self, ctx):\n"
        "        ctx.note(ec.say('They fly to {land}.', land='Egypt'))\n"
        "eventcore_games = ec.hookimpl(lambda: ec.ExpansionInfo('locusts', expands='grain'))\n"
        "eventcore_events = ec.hookimpl(lambda: Locusts)\n"
    )
    arguments, po = (
        ("--plugin", more, "--expansion", "locusts"),
        more.parent / "locale/grain.locusts.de.po",
    )
    project.translate(*arguments)
    assert [*project.entries(po)] == [
        "Locusts",
        "They fly to {land}.",
    ]
    project.fill({"They fly to {land}.": "Sie fliegen {land.to}."}, po)
    project.translate(*arguments)
    project.fill({("Egypt", "to"): "nach Ägypten"}, po)
    project.translate(*arguments)
    game = ec.load_game("grain", expansions=["locusts"], plugins=[project.file, more])
    (session := ec.Session(game)).trigger("locusts")
    session = session.fork()
    assert game.translator("de")(session.log[-1]) == "Sie fliegen nach Ägypten."
    retired = game.with_rules(expansions=[])
    assert retired.translator("de")(session.log[-1]) == "Sie fliegen nach Ägypten."


def test_a_tool_offers_what_it_says_in_python_and_in_jinja(project, tmp_path, monkeypatch):
    (package := tmp_path / "tongue_pages").mkdir()
    (package / "__init__.py").write_text(
        "import eventcore as ec\n"
        "eventcore_commands = ec.hookimpl(lambda: [])\n"
        "TITLE, OTHER = ec.say('Your turn'), 'Stays English'\n"
    )
    (package / "page.html").write_text(
        '<p>Plain {{ say("Hello, {who}", who="stranger") }}'
        '{% if x %}{{ say_n("One vote", "{n} votes", x) | upper }}{% endif %}'
    )
    (package / "other.html").write_text("<p>They say {% it is no template")
    (package / "old.py").write_text("print 'say it'")
    (info := tmp_path / "pages-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: pages\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[eventcore.tools]\npages = tongue_pages\n")
    monkeypatch.syspath_prepend(tmp_path)
    succeed("translate", "pages", "--language", "pt-br")
    entries = project.entries(package / "locale" / "pages.pt_BR.po")
    assert [*entries] == ["Your turn", "Hello, {who}", "stranger", ("One vote", "{n} votes")]


def test_check_lists_the_texts_that_cannot_be_translated_and_passes(project):
    project.edit('"Which crop?"', 'f"Which of {len(CROPS)}?"')
    project.edit('"stores"', '"stores of " + self.place')
    lines = succeed("check", project.file, "--only", "language").out.splitlines()
    assert "cannot be translated without say(): 2" in lines[0]
    assert [it.split(": ", 1)[1] for it in lines[1:3]] == [
        "'stores of ' + self.place",
        "f'Which of {len(CROPS)}?'",
    ]


def test_check_fails_on_a_wrong_catalogue(started):
    assert "up to date" in succeed("check", started.file, "--only", "language").out
    started.fill({"Famine in {place}": "Hunger in {plaec}"})
    result = run("check", started.file, "--only", "language")
    assert result.status == 1
    assert "it has {plaec}, which the English lacks" in result.out


def test_a_language_is_needed_at_first_and_is_no_path(project):
    assert "Give --language" in fail("translate", project.file)
    assert "A language is such as" in fail("translate", project.file, "--language", "../de")
