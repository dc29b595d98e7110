"""Markdown, HTML, Foundry VTT, Datasworn and Roll20."""

import io
import json
import tarfile

import pytest

import eventcore as ec

WEATHER = "1d6 | 1-2 Rain | 3-6 Sun"
PIPES = "| d6 | Result |\n|---|---|\n| 1-2 | Rain |\n| 3-6 | Sun |\n"
FIRST, SECOND = PIPES.replace("| 3-6 | Sun |\n", ""), PIPES.replace("| 1-2 | Rain |\n", "")
ROWS = "<tr><td>1&ndash;2<td>Rain<tr><td>3-6<td><em>Sun</em>"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("t.md", f"# Weather\n\n{PIPES}"),
        ("t.md", f"---\ntags: [a]\n---\n# Sea\n**Table: Weather**\n{PIPES}^block\n"),
        (
            "t.md",
            "## Weather\n\n**d6** | Result\n:-:|---\n**1-2** | *Rain*\n3-6 | [Sun](http://a.b)",
        ),
        (
            "t.md",
            "# Weather\n| | |\n|-|-|\n| dice: d6 | Result |\n| 1-2 | Rain |\n"
            "| 3-6 | [[Star\\|Sun]] |",
        ),
        ("t.md", "# All (d6)\n## Weather\n| | |\n|-|-|\n| 1-2 | 3-6 |\n| Rain | Sun |"),
        ("t.md", "# Weather\n\n| d6 | Result |\n| 1-2 | Rain |\n| 3-6 | Sun |"),
        ("t.md", "**d6 Weather**\n\n- 1-2: Rain\n- 3-6: Sun"),
        ("t.md", f"# Weather\n\n<table><tr><th>d6<th>Result{ROWS}</table>"),
        ("t.html", f"<html><body><div><table><caption>Weather (1d6)</caption>{ROWS}</table></div>"),
        ("t.txt", f"# Weather\n{PIPES}"),
        ("t.md", f"# Sea\n**Weather**\n{FIRST}\nSee over.\n\n{SECOND}"),
        ("t.md", f"# Weather\n{FIRST}\n# Weather (continued)\n{SECOND}"),
        ("t.md", f"# Weather\n{FIRST}\n| 3-6 | Sun |\n|-|-|"),
    ],
)
def test_a_table_in_a_page(read, name, content):
    found = read(content, name)
    assert (found.tables, found.said) == ({"weather": WEATHER}, "")


@pytest.mark.parametrize("page", [f"# A\n{PIPES}\n{PIPES}", f"# A\n{FIRST}\n# B\n{SECOND}"])
def test_tables_stay_apart_if_the_totals_start_again_or_the_heading_changes(read, page):
    assert len(read(page, "t.md").tables) == 2


def test_a_table_that_is_looked_up_is_left_out_until_it_is_asked_for(read):
    page = f"# Weather\n{PIPES}\n# Ranks\n| Level | Rank |\n|-|-|\n| 1 | Page |\n| 2 | Squire |"
    found = read(page, "t.md")
    assert list(found.tables) == ["weather"]
    assert "all_tables=true): Ranks" in found.said
    assert list(read(page, "t.md", all_tables=True).tables) == ["weather", "ranks"]


def test_a_numbered_list_is_a_table_where_its_die_is_named(read):
    found = read(
        "# Omens\nRoll a d2.\n\n1. A <name> dies\n2. B\n\n# Steps\n1. Sit\n2. Play", "t.md"
    )
    assert found.tables == {"omens": "1d2 | 1 A <name> dies | 2 B"}


def test_links_between_notes_roll_and_references_do_not(read):
    rows = "| 1 | `dice: [[sky^w]]` |\n| 2 | Roll on [it](sky.md#weather) |\n| 3 | See [[sky]] |"
    found = read({"a.md": f"| d3 | Result |\n|-|-|\n{rows}", "sky.md": f"# Weather\n{PIPES}\n^w"})
    assert found.table("a") == "1d3 | 1 >weather | 2 Roll on it + >weather | 3 See sky"
    assert found.game.phases[0].steps == (ec.RollOn("a"),)


@pytest.mark.parametrize(
    ("text", "rolls", "told"),
    [
        ("[[1d6*10]] or [[1d4*5]] gold", [30, 5], "30 or 5 gold"),
        ("[[(1d6+1)*10]] gold", [70], "70 gold"),
        ("Roll [[/r 1d4 # way]] or [[/gmr 1d2]]{a coin}", [3, 1], "Roll 1d4 (3) or a coin (1)"),
        ("[[ [[1d4]]*10 ]] gold &amp;Reference[prone apply=false]", [20], "20 gold prone"),
        ("`dice: 2d6` rats, not `1d4`", [7], "7 rats, not 1d4"),
        (
            "[[/save con 15]] or @UUID[Item.abc]{Fire} &amp;Reference[Prone]",
            [],
            "con 15 save or Fire Prone",
        ),
    ],
)
def test_dice_in_a_text_are_rolled_where_the_markup_says_so(read, text, rolls, told):
    assert read(f"| d1 | Result |\n|-|-|\n| 1 | {text} |", "t.md").play(1, *rolls)[-1] == told


@pytest.mark.parametrize("formula", ["1d6*1d4", "1d6x6", "2(1d6)", "1t[A]+1t[B]", "1d20+@luck"])
def test_a_formula_that_cannot_be_rolled_stays_text_and_is_named(read, formula):
    found = read(f"d1,Result,Effect\n1,[[{formula}]] gold,Pay")
    assert found.play(1)[-1] == f"{formula} gold\nPay"
    assert found.said.endswith(f": {formula} in t.")


@pytest.mark.parametrize("link", ["[[ [[1d3]]t[B] ]]", "[[(1d3)t[B]]]", "`dice: 1d3[[B]]`"])
def test_dice_say_how_often_a_table_is_rolled(read, link):
    found = read(f"# A\n|d1|R|\n|-|-|\n|1|{link}|\n# B\n{PIPES}", "t.md")
    assert (found.play(1, 2, 6, 1), found.said) == (["B", "Sun", "Rain"], "")


def foundry(name, formula, *results, **fields):
    rows = [{"range": [low, high], "weight": 1, **rest} for low, high, rest in results]
    return json.dumps({"name": name, "formula": formula, "results": rows, **fields})


SUB = foundry("Sub", "d2", (1, 1, {"text": "A"}), (2, 2, {"text": "B"}), _id="ID")


@pytest.mark.parametrize(
    "link",
    [
        {"type": 1, "text": "Old name", "collection": "RollTable", "resultId": "ID"},
        {"type": 2, "text": "Old name", "documentCollection": "mod.pack", "documentId": "ID"},
        {"type": "pack", "text": "Sub", "documentCollection": "mod.pack", "documentId": "stale"},
        {"type": "document", "name": "X", "documentUuid": "Compendium.m.p.RollTable.ID"},
        {"type": "document", "name": "Sub", "description": "", "documentUuid": "RollTable.stale"},
        {"type": 0, "text": "@UUID[Compendium.mod.pack.ID]{Go}"},
        {"type": 0, "text": "@Compendium[mod.tables.stale]{Sub}"},
        {"type": "text", "text": "<p>@UUID[RollTable.ID]{Go}</p>"},
    ],
)
def test_foundrys_links_of_each_version(read, link):
    found = read({"top.json": foundry("Top", "1d1", (1, 1, link)), "sub.json": SUB})
    assert (found.table("top"), found.said) == ("1d1 | 1 >sub", "")


def test_an_item_is_only_a_name_and_a_missing_table_is_reported(read):
    item = {"type": "document", "name": "Sub", "documentUuid": "Compendium.m.p.Item.ID"}
    lost = {"type": "document", "name": "Lost", "documentUuid": "RollTable.gone"}
    found = read("\n".join([SUB, foundry("Top", "d2", (1, 1, item), (2, 2, lost))]), "pack.db")
    assert found.table("top") == "1d2 | 1 Sub | 2 Lost"
    assert "missing" in found.said
    assert found.said.endswith("Lost in Top.")


def test_a_gap_is_rolled_again_and_two_links_on_one_range_roll_twice(read):
    again = {"type": 1, "text": "T", "collection": "RollTable", "resultId": "T"}
    rows = (1, 1, {"text": "A"}), (2, 2, {"text": "B"}), (4, 4, again), (4, 4, again)
    table = foundry("T", "1d4", *rows, _id="T")
    assert read(table, "t.json").play(3, 4, 2, 3, 1) == ["B", "A"]
    assert read(table, "t.json", gaps="blank").play(3) == ["No event."]


def test_without_replacement_each_row_comes_once(read):
    rows = [(n, n, {"text": text, "drawn": n == 4}) for n, text in enumerate("AABC", 1)]
    table = foundry("T", "1d4", *rows, replacement=False)
    found = read(table, "t.json")
    *told, last = found.play(times=4)
    assert (sorted(told), "no event is left" in last) == (["A", "A", "B"], True)
    assert "reset_drawn=true): T at 4" in found.said
    assert sorted(read(table, "t.json", reset_drawn=True).play(times=4)) == [*"AABC"]


@pytest.mark.parametrize(
    ("formula", "low", "high", "dice"),
    [
        ("d66", 1, 66, "1d66"),
        ("1d6*10 + 1d6", 11, 66, "d66"),
        ("", 1, 8, "1d8"),
        ("1", 1, 1, "1d1"),
    ],
)
def test_foundrys_formulas(read, formula, low, high, dice):
    found = read(foundry("T", formula, (low, high, {"text": "A"})), "t.json")
    assert found.table() == f"{dice} | {low}{f'-{high}' * (high > low)} A"


def test_foundrys_formula_is_rolled_as_it_stands(read):
    found = read(foundry("T", "1d10", (0, 4, {"text": "A"}), (5, 9, {"text": "B"})), "t.json")
    assert found.table() == "1d10 | 1-4 A | 5-9 B | 10 >t"


def test_without_a_formula_the_weights_count_unless_there_are_ranges(read):
    a, b = {"text": "A", "weight": 2}, {"text": "B"}
    assert read(foundry("T", "", (1, 1, a), (1, 1, b)), "t.json").table() == "1d3 | 1-2 A | 3 B"
    found = read(foundry("T", "", (1, 1, a), (2, 2, b)), "t.json")
    assert found.table() == "1d2 | 1 A | 2 B"
    assert "Foundry would use the weights" in found.said


def test_a_result_without_a_name_shows_what_it_stands_for(read):
    rows = (1, 1, {"type": "document", "documentUuid": "Item.abc"}), (2, 2, {"img": "ace.png"})
    assert read(foundry("T", "1d2", *rows), "t.txt").table() == "1d2 | 1 Item.abc | 2 ace.png"


def test_results_that_are_only_ids_are_refused(read):
    with pytest.raises(ec.InputError, match="only the ids"):
        read(json.dumps({"name": "T", "results": ["SEMlrVV4fhfPfPXM"]}), "t.json")


def test_a_pack_keeps_the_last_line_of_each_id_and_survives_one_bad_table(read):
    bad = foundry("Bad", "1d6 * 1d4", (1, 6, {"text": "A"}))
    gone = foundry("Gone", "1d1", (1, 1, {"text": "A"}), _id="G")
    new = foundry("Sub", "1d1", (1, 1, {"text": "New"}), _id="ID")
    lines = [SUB, gone, bad, new, '{"_id": "G", "$$deleted": true}', '{"name": "A folder"}']
    found = read("\n".join(lines), "pack.db")
    assert found.tables == {"sub": "1d1 | 1 New"}
    assert "table Bad: the formula '1d6 * 1d4' cannot be rolled" in found.said


def test_a_leveldb_pack_asks_for_an_export(read, tmp_path):
    for name in ("CURRENT", "MANIFEST-000002", "000005.ldb"):
        (tmp_path / name).touch()
    with pytest.raises(ec.InputError, match="Export Data"):
        read(tmp_path)


ORACLES = """
_id: pack
datasworn_version: "0.1.0"
oracles:
  core:
    name: Core
    contents:
      omen:
        name: Omen
        dice: 1d4
        rows:
          - <<: &i18n.noun {_i18n: {}}
            roll: {min: 1, max: 1}
            text: No
          - {<<: *i18n.noun, roll: {min: 2, max: 2}, text: '**Fire**', text2: 'See [Ash](id:x/y).'}
          - roll: {min: 3, max: 3}
            text: '[Place](datasworn:oracle_rollable:pack/core/place)'
            oracle_rolls: [{oracle: 'oracle_rollable:pack/core/place', auto: true}]
          - roll: {min: 4, max: 4}
            text: Roll twice
            oracle_rolls: [{number_of_rolls: 2, auto: true, duplicates: %s}]
          - {roll: null, text: Never}
      place:
        name: Omen
        rows:
          - min: 1
            max: 100
            text: Cave
            oracle_rolls: [{oracle: pack/oracles/core/omen, auto: false}]
"""


def test_datasworn_sources(read):
    found = read(ORACLES % "keep", "t.yaml")
    assert found.tables == {
        "core-omen": "1d4 | 1 No | 2 Fire: See Ash. | 3 Place + >core-place"
        " | 4 Roll twice + >core-omen + >core-omen",
        "core-place": "1d100 | 1-100 Cave",
    }
    assert found.play(4, 1, 1) == ["Roll twice", "No", "No"]
    assert found.said.endswith("never come up: t.yaml, pack/core/omen, row 5 'Never'.")


def test_datasworn_rolls_again_for_a_duplicate(read):
    game = read(ORACLES % "reroll", "t.yaml").game
    seen = set()
    for seed in range(30):
        session = ec.Session(game, seed=seed, rolls=[4])
        session.trigger(ec.RollOn("core-omen"))
        titles = [it.title for it in session.log if isinstance(it, ec.records.Happened)]
        seen.add(frozenset(titles[1:]) - {"Cave"})
    assert seen == {frozenset(it) for it in [("No", "Fire"), ("No", "Place"), ("Fire", "Place")]}


def test_datasworn_rolls_the_tables_that_a_text_is_made_of(read):
    def rows(**fields):
        return [{"min": 1, "max": 100, **fields}]

    other_dice = [{"oracle": "p/oracles/a", "auto": True, "dice": "1d6"}]
    package = {
        "_id": "p",
        "datasworn_version": "0.0.10",
        "oracles": {
            "a": {"rows": rows(text="A")},
            "b": {"rows": rows(text="B", template={"text2": "{{text:p/oracles/a}}"})},
            "c": {"rows": rows(text="C", oracle_rolls=other_dice)},
        },
        "truths": {
            "x": {
                "options": rows(summary="X: {{table:p/truths/x/0}}", table={"rows": rows(text="Y")})
            }
        },
    }
    found = read(json.dumps(package), "t.json")
    assert found.table("b") == "1d100 | 1-100 B + >a"
    assert found.play(1, 1, table="truths-x") == ["X:", "Y"]
    assert found.said.endswith("own dice are rolled: t.json, p/c, row 1 (1d6).")


def test_an_npm_package_is_read_without_unpacking_it(read):
    rows = [{"min": 1, "max": 100, "text": "A"}]
    built = {
        "_id": "p",
        "datasworn_version": "0.0.10",
        "oracles": {"o": {"name": "O", "rows": rows}},
    }
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        for name, text in {"json/p.json": json.dumps(built), "README.md": PIPES}.items():
            member = tarfile.TarInfo(f"package/{name}")
            member.size = len(text)
            archive.addfile(member, io.BytesIO(text.encode()))
    assert read(packed.getvalue(), "p.tgz").tables == {"o": "1d100 | 1-100 A"}


def test_roll20s_commands(read):
    commands = """Paste these:
    !import-table --Loot --show
    !import-table-item --Loot --<%%91%%><%%91%%>2d6<%%93%%><%%93%%> coins <%%-%%> old --3 --
    !import-table-item --Loot --[[2t[Gem-Stones]]] --0 --https://example.com/a.png
    !import-table-item --Gem-Stones --Ruby
    """
    found = read(commands, "t.txt")
    assert found.table("loot") == "1d4 | 1-3 2d6 coins -- old | 4 >gem-stones + >gem-stones"
    assert found.play(1, 9)[-1] == "9 coins -- old"


def test_roll20s_commands_among_other_text_and_an_odd_weight(read):
    found = read("- !import-table-item --T --A --2.5 --\n`!import-table-item --T --B`", "t.md")
    assert found.table() == "1d3 | 1-2 A | 3 B"
    assert "'2.5' as 2 in T" in found.said


def test_roll20s_json(read):
    items = {"-a": {"name": "Rain", "weight": "2"}, "-b": {"name": "Sun", "weight": 4}}
    assert read(json.dumps({"name": "W", "items": items}), "t.json").table() == WEATHER


@pytest.mark.parametrize(
    ("page", "table"),
    [
        ("Roll 2d2.\n\n2. A\n3. B\n4. C", "2d2 | 2 A | 3 B | 4 C"),
        ("# T (d6)\n1. A\n2. B\n3. C\n4-6. D", "1d6 | 1 A | 2 B | 3 C | 4-6 D"),
        ("# T (d3)\n1. A\n1. B\n1. C", "1d3 | 1 A | 2 B | 3 C"),
        ("Roll 2d2.\n\n<ol start=2><li>A<li>B<li>C</ol>", "2d2 | 2 A | 3 B | 4 C"),
        ("|d2|R|\n|-|-|\n|1|An [[Orcs|orc]] hides|\n|2|B|", "1d2 | 1 An orc hides | 2 B"),
    ],
)
def test_a_page_keeps_what_was_typed(read, page, table):
    found = read(page, "t.md")
    assert (found.table(), found.said) == (table, "")


@pytest.mark.parametrize(
    "table",
    [
        {"results": [{"min": 1, "max": 5, "text": "A"}, {"min": 6, "max": 6, "text": "B"}]},
        {"results": [{"range": [1, 6], "result": "A"}]},
        {"results": {"1-5": "A", "6": "B"}},
        {"items": [{"roll": "1-5", "name": "A"}]},
    ],
)
def test_another_programs_json_is_refused(read, table):
    with pytest.raises(ec.InputError, match=r"is not a table of|should be a list"):
        read(json.dumps({"name": "T", **table}), "t.json")


def test_a_foundry_adventure_gives_its_tables(read):
    results = [{"text": "@Check[type:reflex|dc:15] or @Damage[2d6[fire]]"}]
    table = {"name": "Trap", "formula": "2d6", "results": results}
    found = read(json.dumps({"name": "Tomb", "items": [], "tables": [table]}), "t.json")
    assert found.table() == "1d1 | 1 reflex DC 15 check or 2d6 fire damage"
    assert "Trap (formula 2d6)" in found.said


def test_roll20_writes_any_sign_by_its_number(read):
    found = read("!import-table-item --T --<%%34%%>Halt<%%34%%> --1 --", "t.txt")
    assert found.table() == '1d1 | 1 "Halt"'


def test_the_source_of_a_mediawiki_page_is_refused(read):
    with pytest.raises(ec.InputError, match="Save the page as HTML"):
        read("{|\n! d2 !! Result\n|-\n| 1 || A\n|-\n| 2 || B\n|}", "t.txt")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("t.md", f"# Weather\n{FIRST}\n| 3-6 | Sun |"),
        ("t.md", "# Weather\n\n d6  Result\n---- ------\n 1-2 Rain\n 3-6 Sun"),
        (
            "t.md",
            "# Weather\n\n-----------\nd6   Result\n---- ------\n1-2  Rain\n\n3-6  Sun\n"
            "-----------",
        ),
        (
            "t.md",
            "# Weather\n\n+-----+------+\n| d6 | Result |\n+=====+======+\n"
            "| 1-2 | Rain |\n+-----+------+\n| 3-6 | Sun |\n+-----+------+",
        ),
        ("t.md", "# Weather (d6)\n\n```\n1-2  Rain\n3-6  Sun\n```"),
        ("t.md", "# Weather (d6)\n\n1-2 Rain\n\n3-6 Sun"),
        ("t.html", "<h1>Weather (d6)</h1><div>1-2 Rain<br>3-6 Sun</div>"),
        ("t.html", f"<table><tr><th colspan=2>Weather<tr><th>d6<th>Result{ROWS}</table>"),
        (
            "t.html",
            "<h1>Weather</h1><table><tr><th colspan=2>d6<th>Result"
            "<tr><td>1<td>2<td>Rain<tr><td>3<td>6<td>Sun</table>",
        ),
        (
            "t.html",
            "<h1>Weather</h1><table><tr><th>d6<th colspan=2>Result"
            "<tr><td>1-2<td colspan=2>Rain<tr><td>3-6<td colspan=2>Sun</table>",
        ),
    ],
)
def test_no_row_of_a_page_is_lost(read, name, content):
    found = read(content, name)
    assert (found.tables, found.said) == ({"weather": WEATHER}, "")


def test_a_cell_beyond_a_pipe_tables_header_is_kept(read):
    found = read(PIPES.replace("Rain", "Rain | and mud"), "t.md")
    assert found.table() == "1d6 | 1-2 Rain: and mud | 3-6 Sun"


def test_a_cell_counts_for_each_row_and_column_that_it_spans(read):
    page = """<table><tr><th rowspan=2>d3<th colspan=2>Season<tr><th>Summer<th>Winter
    <tr><td>1<td colspan=2>Fog<tr><td>2<td>Sun<td rowspan=0>Ice<tr><td>3<td>Heat</table>"""
    assert read(page, "t.html").tables == {
        "t-summer": "1d3 | 1 Fog | 2 Sun | 3 Heat",
        "t-winter": "1d3 | 1 Fog | 2 Ice | 3 Ice",
    }


@pytest.mark.parametrize(
    "struck",
    ["~~5~~", "<del>5</del>", "<s>5</s>", '<span style="text-decoration: line-through">5</span>'],
)
def test_struck_text_is_left_out_and_named(read, struck):
    found = read(
        f"| d1 | Result |\n|-|-|\n| 1 | Gain {struck} 2 gold |\n| ~~2~~ | ~~Old~~ |", "t.md"
    )
    assert found.table() == "1d1 | 1 Gain 2 gold"
    assert "struck out was left out: t.md, table t, row 2 '5', row 3 '2', row 3 'Old'" in found.said


@pytest.mark.parametrize(
    ("page", "table"),
    [
        ("# T (d3)\n1. A\n2. 1d1 bats\n3. C", "1d3 | 1 A | 2 1d1 bats | 3 C"),
        ("# T (d3)\n- 1d2 bats\n- B\n- C", "1d3 | 1 1d2 bats | 2 B | 3 C"),
        ("# T (d3)\n1. 1 bat\n2. 2 bats\n3. 3 bats", "1d3 | 1 1 bat | 2 2 bats | 3 3 bats"),
        ("# T (d3)\n3. C\n2. B\n1. A", "1d3 | 1 A | 2 B | 3 C"),
        ("# T (d3)\n\n<ol reversed><li>C<li>B<li>A</ol>", "1d3 | 1 A | 2 B | 3 C"),
    ],
)
def test_each_item_of_a_list_is_a_row(read, page, table):
    found = read(page, "t.md")
    assert (found.table(), found.said) == (table, "")


def test_a_table_that_counts_down_goes_on_only_with_lower_totals(read):
    down = "| d4 | Result |\n|-|-|\n| {} | A |\n| {} | B |\n\n"
    assert len(read(down.format(4, 3) + down.format(2, 1), "t.md").tables) == 1
    assert len(read(down.format("3-4", "1-2") * 2, "t.md").tables) == 2


def test_lists_and_tables_that_are_left_out_of_a_page_are_named(read):
    found = read(f"# Weather\n{PIPES}\n- Hail\n- Snow\n\n# Steps\n1. Sit\n2. Play", "t.md")
    assert found.said.endswith("Weather (from 'Hail'); Steps.")


LUCK = (1, 3, {"text": "Bad"}), (4, 6, {"text": "[[1d4+@luck]] gold"}), (7, 12, {"text": "Good"})


@pytest.mark.parametrize(
    ("formula", "values", "dice"),
    [
        ("1d6 + @luck", "luck:2", "1d6+2"),
        ("1d6+@luck-@a.b.mod", "@luck:-1, a.b.mod:-3", "1d6+2"),
        ("(@luck)d6", "luck:2", "2d6"),
    ],
)
def test_foundrys_attributes_get_the_users_values(read, formula, values, dice):
    found = read(foundry("T", formula, *LUCK), "t.json", attributes=values)
    assert (found.table().split()[0], found.play(7)) == (dice, ["Good"])
    assert found.play(4, 3)[-1] == "3 gold"


def test_an_attribute_without_a_value_is_0_or_is_asked_for(read):
    found = read(foundry("T", "1d6 + @luck", *LUCK), "t.json")
    assert found.table().startswith("1d6 |")
    assert "taken as 0 (give its value: --option attributes=luck:2): T" in found.said
    with pytest.raises(ec.InputError, match=r"needs a value for @luck.*attributes=luck:2"):
        read(foundry("T", "(@luck)d6", *LUCK), "t.json")


def test_a_modules_flags_that_change_play_are_named(read):
    def flags(**values):
        return {"better-rolltables": {it.replace("_", "-"): values[it] for it in values}}

    plain = flags(brt_result_custom_quantity="1", brt_percentage_low_value=10, table_type="loot")
    many = flags(brt_result_formula={"formula": "2d6"})
    assert read(foundry("T", "d1", (1, 1, {"text": "A", "flags": plain})), "t.json").said == ""
    table = foundry(
        "T", "d1", (1, 1, {"text": "A", "flags": many}), flags=flags(brt_use_percentage=True)
    )
    said = read(table, "t.json").said
    assert "brt-use-percentage = True" in said
    assert "brt-result-formula.formula = '2d6'" in said


def test_foundrys_results_in_files_of_their_own(read):
    first, second = "A" * 16, "B" * 16

    def table(id):
        return json.dumps({"_id": id, "name": id, "formula": "d2", "results": [first, second]})

    def result(owner, id, total):
        key = f"!tables.results!{owner}.{id}"
        return json.dumps(
            {"_id": id, "_key": key, "range": [total] * 2, "text": f"{owner} {total}"}
        )

    files = {
        "sea.json": table("Sea"),
        "land.yml": table("Land"),
        "lost.json": result("Air", first, 1),
    }
    files |= {
        f"{it}{n}.json": result(it, id, n)
        for it in ("Sea", "Land")
        for n, id in ((1, first), (2, second))
    }
    found = read(files)
    assert found.tables == {"land": "1d2 | 1 Land 1 | 2 Land 2", "sea": "1d2 | 1 Sea 1 | 2 Sea 2"}
    assert found.said.endswith("none of the files were left out: lost.json.")
    del files["Sea2.json"]
    assert f"sea.json has only the ids of its results {second}" in read(files).said


@pytest.mark.parametrize("given", ["packs/omens/", "module/packs/omens/", ""])
def test_a_leveldb_pack_is_refused_by_name_wherever_it_lies(read, given):
    files = {given + it: b"\0" for it in ("CURRENT", "MANIFEST-000002", "000005.ldb")}
    with pytest.raises(ec.InputError, match=r"LevelDB.*Export Data"):
        read(files)
    if given:
        assert "LevelDB" in read({**files, given.partition("/")[0] + "/t.md": PIPES}).said


@pytest.mark.parametrize(
    ("name", "content", "program"),
    [
        ("t.txt", "Table: Camp\n3:Quiet\nA monk", "Inspiration Pad"),
        (
            "t.txt",
            "; Foes\ntable: Foes\nType: Lookup\nRoll: 1d4\n1-2:Orc\n3-4:Elf",
            "Inspiration Pad",
        ),
        ("t.ipt", "Orc\nElf", "Inspiration Pad"),
        ("t.txt", "output\n  A [beast].\n\nbeast\n  pig ^2\n  cow", "Perchance"),
        ("t.txt", "// Mine\nbeast\n\tpig\n\tcow", "Perchance"),
        ("t.md", "noun = {import:noun}\n\nbig list\n  [noun]", "Perchance"),
    ],
)
def test_other_programs_generators_are_refused_by_name(read, name, content, program):
    with pytest.raises(ec.InputError, match=f"{program}.*Copy each list"):
        read(content, name)


@pytest.mark.parametrize("above", ["Table: Weather\n", "Weather\n  "])
def test_a_title_above_numbered_rows_is_no_generator(read, above):
    assert read(f"{above}1-2 Rain\n  3-6 Sun", "t.txt").table() == WEATHER


def package(id, **oracles):
    contents = {key: {"name": f"{id} {key}", **it} for key, it in oracles.items()}
    more = {"replaces": contents.pop("all")["replaces"]} if "all" in contents else {}
    collection = {"name": "C", "contents": contents, **more}
    return json.dumps({"_id": id, "datasworn_version": "0.1.0", "oracles": {"c": collection}})


def one_row(text, **more):
    return [{"min": 1, "max": 100, "text": text, **more}]


def test_datasworns_match_comes_up_on_doubles_only(read):
    found = read(
        package("p", o={"rows": one_row("Yes"), "match": {"text": "A *twist*."}}), "t.json"
    )
    twists = [it for it in range(1, 101) if found.play(it) != ["Yes"]]
    assert twists == [11, 22, 33, 44, 55, 66, 77, 88, 99, 100]
    assert (found.play(44), found.said) == (["Yes", "Match", "A twist."], "")


@pytest.mark.parametrize(
    "oracles",
    [
        {"n": {"rows": one_row("New"), "replaces": "base/oracles/c/b"}},
        {"n": {"rows": one_row("New"), "replaces": ["oracle_rollable:base/c/b"]}},
        {"n": {"rows": one_row("New"), "replaces": ["oracle_rollable:*/c/b"]}},
        {"b": {"rows": one_row("New")}, "all": {"replaces": ["oracle_collection:base/c"]}},
    ],
)
def test_datasworns_replaces_takes_over_the_links(read, oracles):
    link = [{"oracle": "oracle_rollable:base/c/b", "auto": True}]
    base = package("base", a={"rows": one_row("Go", oracle_rolls=link)}, b={"rows": one_row("Old")})
    found = read({"base.json": base, "more.json": package("more", **oracles)})
    assert (found.play(1, 1, table="c-a"), len(found.tables)) == (["Go", "New"], 2)
    assert "replaces them: base b by more" in found.said


def test_a_roll20_command_without_its_item_is_refused(read):
    commands = "!import-table-item --Sea --Rain --3\n!import-table-item --Sea —Fog —2"
    with pytest.raises(ec.InputError, match="'--Sea —Fog —2' has no item"):
        read(commands, "t.txt")
