"""Files in every command, as expansions and in saves; `import` and `export`."""

import ast
import csv
import io
import json
import subprocess
import sys
from collections import Counter
from fractions import Fraction
from pathlib import Path
from types import SimpleNamespace

import pytest

import eventcore as ec
from commands import fail, run, succeed

WEATHER = "d6,Result\n1-2,Rain\n3-5,Sun\n6,[[1d4]] storms\n"
FORMATS = {"csv": "csv", "markdown": "md", "foundry": "json"}
HOSTILE = [
    '"""; import os; os.remove("x") #',
    "ends in a backslash \\",
    "{__import__('os')} $name {{ [[1d6]] }} '\"",
    "=HYPERLINK(1)",
    "<script>alert(1)</script> | *not bold* `code`",
    "two\nlines \x1b[2J \u202e",
    "None",
    "Event",
    "港",
]


@pytest.fixture(autouse=True)
def in_a_folder_with_a_table(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("weather.csv").write_text(WEATHER)


def write_hostile():
    with open("odd.csv", "w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([(f"d{len(HOSTILE)}", "Result"), *enumerate(HOSTILE, 1)])


def test_every_command_takes_a_file():
    assert "3 storms" in succeed("roll", "weather.csv", "--rolls", "6,3").out
    assert "Sun" in succeed("play", "weather.csv", "--turns", 1, "--rolls", 4).out
    assert "3-5  Sun" in succeed("show", "weather.csv").out
    assert "50" in succeed("odds", "weather.csv").out
    assert "Rain" in succeed("simulate", "weather.csv", "--runs", 20, "--jobs", 2).out


def test_other_commands_do_not_import_the_parsers():
    code = "import sys; from eventcore.cli import cli; cli.main(['--help'], standalone_mode=False)"
    code += "; print([it for it in sys.modules if it.startswith(('lxml', 'openpyxl', 'ruamel'))])"
    out = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert "export" in out.stdout
    assert out.stdout.endswith("[]\n")


def test_a_remark_is_said_once_and_stays_out_of_the_data():
    Path("gap.csv").write_text("d6,Result\n1-5,Rain\n")
    result = succeed("roll", "gap.csv", "--times", 30, "--json")
    assert result.err.count("gap at 6") == 1
    assert sum(it.get("title") == "Rain" for it in result.lines) == 30


def test_a_folder_is_one_game_and_its_links_lead_nowhere_else(read, tmp_path):
    folder = tmp_path / "My tables"
    (folder / "more").mkdir(parents=True)
    (folder / "day.csv").write_text("d2,Result\n1,[[night]]\n2,[[1t[../weather.csv]]]")
    (folder / "more" / "night.txt").write_text("d2 Night\nOwl\nBat")
    (folder / "README.md").write_text("- One\n- Two")
    (folder / "broken.json").write_text("{")
    (folder / "outside.csv").symlink_to(tmp_path / "weather.csv")
    found = read(folder)
    assert found.tables == {
        "day": "1d2 | 1 >night | 2 ../weather.csv",
        "night": "1d2 | 1 Owl | 2 Bat",
    }
    assert found.game.name == "my_tables"
    assert "broken.json is not JSON" in found.said


def test_the_option_table_chooses_what_a_turn_rolls(read):
    game = read("d2,Spring,Winter\n1,A,B\n2,C,D", table="Winter").game
    assert game.phases[0].steps == (ec.RollOn("winter"),)


def test_a_save_notices_a_changed_file_and_says_how_to_go_on():
    succeed("play", "weather.csv", "--turns", 3, "--rolls", "1,3,1", "--save", "game.json")
    resume = ("resume", "game.json", "--plugin", "weather.csv", "--turns", 1)
    succeed(*resume)
    Path("weather.csv").write_text("d6,Result\n1-6,Hail\n")
    assert "--accept-changes" in fail(*resume)
    assert "Hail" in succeed(*resume, "--accept-changes").out
    assert "Hail" in succeed(*resume).out
    succeed("view", "game.json", "--plugin", "weather.csv")


def test_a_file_replaces_rows_of_an_installed_game(read):
    rows = "Random events\nRoll,Result\n2,A comet\n40-41,Plague\n50,[[Disasters]]"
    found, plain = read(rows, "house.csv", base="eia"), ec.load_game("eia").tables["events"]
    table = found.game.tables["events"]
    assert (found.game.expansions, found.said) == (("house",), "")
    assert found.words(table.by_total[2].event) == "A comet"
    assert table.by_total[41].results == plain.by_total[60].results == ("plague",)
    assert table.by_total[50].results == (ec.RollOn("disasters"),)
    same = [it for it in range(1, 101) if table.by_total[it].results == plain.by_total[it].results]
    assert set(range(1, 101)) - set(same) == {2, 40, 41, 50}


def test_an_expansion_must_say_which_table_it_changes(read):
    with pytest.raises(ec.InputError, match=r"--option table=ID\. The game has: germany"):
        read("7,A comet", base="global40")
    found = read("7,A comet", base="global40", table="uk")
    assert found.words(found.game.tables["uk"].by_total[7].event) == "A comet"


@pytest.mark.parametrize("name", ["eia", "global40", "america_deck", "eu_period6"])
def test_an_export_that_is_laid_over_its_game_keeps_the_rules(read, name):
    before = ec.load_game(name)
    game = read(succeed("export", name).out, f"{name}.csv", base=name).game
    assert list(game.events) == list(before.events)
    assert odds(game) == odds(before)


def odds(game):
    """Each table's and deck's chances, counted from its dice, weights or cards."""

    def name(result):
        if isinstance(result, ec.RollOn):
            return f">{result.table}"
        return game.events[result].title, game.events[result].summary

    ways = {id: Counter(map(name, deck.cards)) for id, deck in game.decks.items()}
    for id, table in game.tables.items():
        shift = sum(amount for pairs in table.modifiers for _, amount in pairs)
        rows = (
            [(table.row_for(total + shift), it) for total, it in table.dice.weights.items()]
            if table.dice
            else [(row, Fraction(row.weight)) for row in table.rows]
        )
        ways[id] = Counter()
        for row, weight in rows:
            ways[id][tuple(map(name, row.results if row else ()))] += weight
    return {id: {k: Fraction(n, it.total()) for k, n in it.items()} for id, it in ways.items()}


def varied_game():
    a, b, c = ec.Text("A"), ec.Text("Long text", title="B"), ec.Text("12")
    tables = [
        ec.Table("digits", "d66", {(11, 36): a, (41, 65): [b, ec.RollOn("cold")], 66: None}),
        ec.Table("signed", "1d±2", {(-2, -1): a, (1, 2): c}, title="Same"),
        ec.Table("cold", "2d6", {(2, 7): a, (8, 12): b}, modifiers={"winter": 2}, title="Same"),
        ec.Table("open", "1d6-3", {(-4, 0): a, (1, 5): ec.RollOn("open")}, open_ended=True),
        ec.Table("heavy", weights={a: 0.5, b: 20000, ec.RollOn("digits"): 1}),
    ]
    hooks = {"games": ec.GameInfo("varied"), "tables": tables, "decks": ec.Deck("d", {a: 3, b: 1})}
    return SimpleNamespace(
        **{f"eventcore_{name}": ec.hookimpl(giving(it)) for name, it in hooks.items()}
    )


def giving(result):
    return lambda: result


@pytest.mark.parametrize("form", FORMATS)
@pytest.mark.parametrize("name", ["eia", "global40", "america_deck", "eu_period6"])
def test_a_games_export_reads_back_with_the_same_odds(read, name, form):
    expected = odds(ec.load_game(name))
    printed = read(succeed("export", name, "--format", form).out, f"all.{FORMATS[form]}")
    assert (odds(printed.game), printed.said) == (expected, "")
    succeed("export", name, "--format", form, "--to", "folder")
    assert odds(read(Path("folder")).game) == expected


@pytest.mark.parametrize("form", FORMATS)
def test_every_kind_of_table_reads_back_with_the_same_odds(read, form):
    from eventcore_tables.writing.exports import FORMATS as WRITERS
    from eventcore_tables.writing.listing import listings

    game = ec.load_game(plugins=[varied_game()])
    suffix, render = WRITERS[form]
    assert odds(read(render(listings(game, None)), f"all{suffix}").game) == odds(game)


@pytest.mark.parametrize("form", FORMATS)
def test_any_text_survives_an_export(read, form):
    write_hostile()
    text = succeed("export", "odd.csv", "--format", form).out
    assert odds(read(text, f"odd.{FORMATS[form]}").game) == odds(read(Path("odd.csv")).game)
    assert "<script>" not in text or form == "csv"


def test_no_exported_cell_is_a_formula_or_a_date():
    write_hostile()
    rows = list(
        csv.reader(io.StringIO(succeed("export", "odd.csv", "--plugin", "weather.csv").out))
    )
    assert ["4", "'=HYPERLINK(1)", ""] in rows
    assert ["1 to 2", "Rain", ""] in rows


def test_a_foundry_export_is_one_table_that_foundry_can_import():
    table = json.loads(succeed("export", "weather.csv", "--format", "foundry").out)
    assert (table["name"], table["formula"], table["replacement"]) == ("weather", "1d6", True)
    assert [(it["range"], it["type"], it["description"]) for it in table["results"]] == [
        ([1, 2], "text", "Rain"),
        ([3, 5], "text", "Sun"),
        ([6, 6], "text", "[[1d4]] storms"),
    ]


def test_a_foundry_export_has_foundrys_dice_and_no_live_markup_of_a_title():
    Path("t.csv").write_text("d1,Name,Effect\n1,[[/macro x]]{@UUID[Macro.x]},[[d66]] or [[1d6!]]")
    [result] = json.loads(succeed("export", "t.csv", "--format", "foundry").out)["results"]
    assert result["description"] == "[[1d6*10+1d6]] or [[1d6x]]"
    assert result["name"].replace("\u2060", "") == "@UUID[Macro.x]"
    assert "@UUID[" not in result["name"] + result["text"]


def test_an_export_takes_a_title_and_its_format_from_the_suffix():
    succeed("export", "eia", "Random events", "--to", "events.md")
    assert Path("events.md").read_text(encoding="utf-8").startswith("## Random events")
    assert "Write a .csv file" in fail("export", "eia", "--to", "events.xlsx")


def test_neither_command_replaces_what_is_there():
    assert "--force" in fail("export", "eia", "--to", "weather.csv")
    assert "not an empty folder" in fail("import", "weather.csv", "--to", ".")
    assert "No tool plugin reads" in run("import", __file__, "--to", "new").err
    assert Path("weather.csv").read_text() == WEATHER


def test_an_imported_project_passes_its_tests_and_plays_like_its_files():
    write_hostile()
    Path("weather.csv").write_text("d4,Result,Effect\n1-3,Sun,\n4,Storm,Lose [[1d4]] ships.")
    Path("class.csv").write_text("Event,Cards\nAce,2\n[[1d6]] and [[ [[1d2]]t[weather] ]],1")
    twice = {
        "min": 3,
        "max": 100,
        "text": "Twice",
        "oracle_rolls": [{"auto": True, "number_of_rolls": 2}],
    }
    rows = [{"min": 1, "max": 1, "text": "A"}, {"min": 2, "max": 2, "text": "B"}, twice]
    Path("o.json").write_text(json.dumps({"datasworn_version": "0.1.0", "o": {"rows": rows}}))
    files = ["odd.csv", "weather.csv", "class.csv", "o.json"]
    succeed("import", *files, "--to", "My Game")

    module = ast.parse(Path("My Game/eventcore_my_game/tables/odd.py").read_text(encoding="utf-8"))
    assert sum(isinstance(it, ast.ClassDef) for it in module.body) == len(HOSTILE)
    calls = {ast.unparse(it.func) for it in ast.walk(module) if isinstance(it, ast.Call)}
    assert calls == {
        "attrs.frozen",
        "event",
        "Table",
        "ctx.note",
        "ctx.roll",
        "say",
        "super",
        "super().__init__",
        "ImportOsName1d6",
    }

    def python(*words):
        done = subprocess.run(
            [sys.executable, *words], cwd="My Game", capture_output=True, text=True, check=False
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    assert " passed" in python("-m", "pytest", "-q", "--eventcore-runs", "2")
    assert Path("My Game/tests/saves/0.1.0/01.json").is_file()
    play = ("--turns", "60", "--seed", "1", "--json")
    as_files = succeed(
        "play", *(it for file in files for it in (file, "--plugin")), files[0], *play
    )
    assert python("-m", "eventcore", "play", "eventcore_my_game/plugin.py", *play) == as_files.out
    roll = ("-m", "eventcore", "roll", "eventcore_my_game/plugin.py", "weather", "--rolls", "4,3")
    assert python(*roll) == succeed("roll", "weather.csv", "--rolls", "4,3").out


def test_a_modifier_reaches_the_rows_beyond_the_dice():
    Path("luck.csv").write_text("d6,Result\n0,Doom\n1-6,Plain\n7-9,Good")
    for total, modifier, text in ((5, 3, "Good"), (2, -2, "Doom"), (5, 1, "Plain")):
        assert text in succeed("roll", "luck.csv", "--rolls", total, "--modifier", modifier).out


@pytest.mark.parametrize(
    ("dice", "formula"),
    [
        ("d66*10", "1d6*100+1d6*10"),
        ("100-d66", "-1d6*10-1d6+100"),
        ("1d4-d666*2", "1d4-1d6*200-1d6*20-1d6*2"),
        ("1d66", "1d66"),
    ],
)
def test_a_foundry_export_keeps_the_value_of_digit_dice(dice, formula):
    Path("t.csv").write_text(f"d1,Result\n1,[[{dice}]]")
    [result] = json.loads(succeed("export", "t.csv", "--format", "foundry").out)["results"]
    assert result["description"] == f"[[{formula}]]"
    assert ec.Dice(formula).weights == ec.Dice(dice).weights


def test_a_foundry_export_keeps_a_linked_tables_name_as_it_is(read):
    Path("t.csv").write_text("Top\nd1,Result\n1,[[Wind & <Rain>]]\n\nWind & <Rain>\nd1,Result\n1,A")
    text = succeed("export", "t.csv", "--format", "foundry").out
    [link] = json.loads(text)[0]["results"]
    assert link["name"] == link["text"] == "Wind & <Rain>"
    assert read(text, "t.json").table("top") == "1d1 | 1 >wind-rain"
