"""The pages that `eventcore.docs` writes, and the sites of new projects."""

import html
import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import attrs
import markdown
import pytest

import eventcore as ec
import harbour
from commands import succeed
from eventcore import docs, hookspecs

GAMES = ["eia", "global40", "america_deck", "eu_period6"]


def cells(page):
    """The rows of a page's tables, as a reader sees them."""
    rendered = markdown.markdown(page, extensions=["tables"]).replace("<br>", "\n")
    return [
        [html.unescape(re.sub("<.*?>", "", it)) for it in re.findall("<td>(.*?)</td>", row, re.S)]
        for row in re.findall("<tr>\n<td>.*?</tr>", rendered, re.S)
    ]


@pytest.mark.parametrize("name", GAMES)
def test_a_games_pages_have_every_event_question_and_field(name):
    game = ec.load_game(name)
    text = " ".join(cell for row in cells(docs.catalogue(game)) for cell in row).split()
    assert set(game.events) <= set(text)
    rows = {row[0]: row for row in cells(docs.world(game))}
    for question in ec.questions(game.info.world).values():
        assert re.findall(r"^\w+", rows[question.name][1], re.M) == list(question.parameters)
    for kind in game.types:
        if not issubclass(kind, ec.Step) and "__attrs_attrs__" in vars(kind):
            found = [
                row[1] for row in cells_of(game) if row[0] == f"{kind.__name__}\n{kind.saved_as}"
            ]
            assert list(attrs.fields_dict(kind)) in [re.findall(r"^\w+", it, re.M) for it in found]


def cells_of(game):
    return game.cached(_world_cells)


def _world_cells(game):
    return cells(docs.world(game))


def test_the_chances_of_dice_weights_and_cards(plugin):
    fog, hail = ec.Text("Fog"), ec.Text("Hail")
    tables = [
        ec.Table("sky", "2d6", {(2, 6): None, 7: [fog, ec.RollOn("sea")], (8, 12): hail}),
        ec.Table("sea", weights={fog: 0.5, hail: 1}),
    ]
    game = ec.load_game(plugins=[plugin(tables=tables, decks=[ec.Deck("d", {fog: 3, hail: 1})])])
    rows = cells(docs.catalogue(game))
    assert [row[2] for row in rows] == ["5/12", "1/6", "5/12", "1/3", "2/3", "3/4", "1/4"]
    assert rows[1][:2] == ["7", "Fog fog\nThen: Roll on Sea"]


def test_an_expansions_pages_have_only_what_it_changes(plugin):
    info = ec.ExpansionInfo(
        "calm", expands="harbour", options=[ec.Option("dead", True, "No wind.")]
    )
    omen = attrs.frozen(
        type("Omen", (ec.Lasting,), {"__annotations__": {"turns": int}, "turns": 2})
    )
    calm = plugin(info, tables=[ec.Table("news", "1d8", {8: ec.Text("Calm")})], types=[omen])
    game = ec.load_game(plugins=[harbour, calm])
    pages = [
        it(game.with_rules(expansions=["calm"]), without=game)
        for it in (docs.catalogue, docs.world, docs.options)
    ]
    assert list(map(cells, pages)) == [
        [["8", "Calm calm", "1/8"]],
        [["Omen\nomen", "turns: int = 2", ""]],
        [["dead", "true", "No wind."]],
    ]


def test_a_plugins_text_stays_text(plugin):
    nasty = "<script>a | *b* [c](d) `e` &amp; \\\n\n# f"
    table = ec.Table("t", "1d1", {1: ec.Text(nasty, id="x", title="T")}, title="<i>\nsky")
    page = docs.catalogue(ec.load_game(plugins=[plugin(tables=[table])]))
    assert cells(page) == [["1", f"T x\n{nasty}", "1"]]
    assert not re.search("<script|<i>", markdown.markdown(page, extensions=["tables"]))


@pytest.mark.parametrize(
    ("builder", "arguments", "events", "hosts", "absent"),
    [
        ("mkdocs", ["spice"], "A random merchant gains 5 coins.", "coins: int", "catalogue:"),
        ("zensical", ["omens", "--expands", "eia"], "omens-comet", "omens-omen", "Cairo"),
    ],
)
def test_a_new_project_builds_its_own_site(tmp_path, builder, arguments, events, hosts, absent):
    project = tmp_path / arguments[0]
    succeed("new", project, *arguments[1:])
    settings = tomllib.loads((project / "pyproject.toml").read_text())["project"]
    [(name, module)] = settings["entry-points"]["eventcore"].items()
    installed = project / "plugin-1.dist-info"
    installed.mkdir()
    (installed / "METADATA").write_text("Metadata-Version: 2.1\nName: plugin\nVersion: 1\n")
    (installed / "entry_points.txt").write_text(f"[eventcore]\n{name} = {module}\n")
    command = [sys.executable, "-m", builder, "build", "--strict"]
    subprocess.run(command, cwd=project, env={**os.environ, "PYTHONPATH": str(project)}, check=True)
    pages = [(project / "site" / it / "index.html").read_text() for it in ("events", "hosts")]
    assert events in pages[0]
    assert hosts in pages[1]
    assert absent not in "".join(pages)


def test_the_hook_reference_has_an_example_of_each_hook():
    root = Path(__file__).parents[2]
    page = (root / "docs/reference/hooks.md").read_text()
    examples = dict(re.findall(r'^### (\w+)\n.*?--8<-- "(.*?)"', page, re.M | re.S))
    assert {*examples, "flatten"} == set(hookspecs.__all__)
    for hook, file in examples.items():
        assert f"def {hook}(" in (root / file).read_text()
