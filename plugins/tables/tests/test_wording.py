"""Titles, sentences and marks as people type them. The odds are counted from the dice's faces."""

import re
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

import eventcore as ec

D20, D12, D6, TWO_D6 = "1-5 6-17 18-20", "1-4 5-9 10-12", "1-2 3-5 6", "2-5 6-8 9-12"


def page(rows, header="Roll", title="Loot", sentence=""):
    lines = "".join(f"|{key}|{name}|\n" for key, name in zip(rows.split(), "ABC", strict=True))
    return f"## {title}\n\n{sentence}\n\n|{header}|Result|\n|-|-|\n{lines}"


def counted(rows, *sides, total=sum):
    lows = [int(re.match(r"\d+", it)[0]) for it in rows.split()]
    rolls = [total(it) for it in product(*(range(1, n + 1) for n in sides))]
    names = Counter("ABC"[sum(it >= low for low in lows[1:])] for it in rolls)
    return {name: Fraction(count, len(rolls)) for name, count in names.items()}


def odds(found):
    [table] = found.game.tables.values()
    weights, shares = table.dice.weights, Counter()
    for total, ways in weights.items():
        [result] = table.by_total[total].results
        shares[found.words(result)] += Fraction(ways, sum(weights.values()))
    return dict(shares)


@pytest.mark.parametrize(
    ("title", "rows", "sides"),
    [
        ("What are the 2d6 goblins doing? (d12)", D12, [12]),
        ("2d6 goblins attack (d20)", D20, [20]),
        ("d20 Goblins (2d6)", D20, [20]),
        ("Hoard of 2d6 gems", D12, [12]),
        ("Every 1d4 hours (d20)", D20, [20]),
        ("Every 1d4 hours roll 2d6", TWO_D6, [6, 6]),
        ("Treasure (roll 1d4 times)", D6, [6]),
        ("Encounters (1 in 6 on d6, then 2d6)", TWO_D6, [6, 6]),
        ("Area D12", TWO_D6, [6, 6]),
        ("K20: Crypt", D6, [6]),
    ],
)
def test_dice_in_a_title_may_be_an_amount_or_a_label(read, title, rows, sides):
    lines = "".join(f"{key} {name}\n" for key, name in zip(rows.split(), "ABC", strict=True))
    files = {
        "t.md": page(rows, title=title),
        "t.txt": f"{title}\n{lines}",
        "t.csv": f'"{title}",\nRoll,Result\n{lines.replace(" ", ",")}',
    }
    for name, text in files.items():
        assert odds(read(text, name)) == counted(rows, *sides)


def test_an_amount_in_the_title_of_a_list_is_not_its_dice(read):
    found = read("Hoard of 2d6 gems\n\nA\nB\nC\nD\n", "t.txt")
    assert found.table() == "1d4 | 1 A | 2 B | 3 C | 4 D"


@pytest.mark.parametrize(
    ("words", "rows", "sides", "total"),
    [
        ({"header": "d20", "title": "Loot (d20 with advantage)"}, D20, [20, 20], max),
        ({"header": "d20", "title": "Loot (roll with disadvantage)"}, D20, [20, 20], min),
        ({"header": "d6", "title": "Loot (2d6kh1)"}, D6, [6, 6], max),
        ({"header": "2d6", "title": "Loot (2d6+1)"}, "2-6 7-9 10+", [6, 6], lambda it: sum(it) + 1),
        ({"header": "d20", "sentence": "Roll 2d20 and keep the highest."}, D20, [20, 20], max),
        ({"header": "d20", "sentence": "Roll with advantage."}, D20, [20, 20], max),
        ({"header": "Roll d6 twice, keep the highest"}, D6, [6, 6], max),
        ({"header": "d20 (roll twice, take the lower)"}, D20, [20, 20], min),
        ({"header": "d20 w/ advantage"}, D20, [20, 20], max),
        ({"header": "Roll with advantage (d20)"}, D20, [20, 20], max),
        ({"header": "W20 mit Nachteil"}, D20, [20, 20], min),
        ({"header": "2d6, take the higher die"}, "1-3 4-5 6+", [6, 6], max),
        ({"header": "2d6 (+1)"}, "3-6 7-9 10-13", [6, 6], lambda it: sum(it) + 1),
        ({"header": "Roll 2d6 and add 2"}, "4-6 7-9 10+", [6, 6], lambda it: sum(it) + 2),
        ({"header": "3d6 keep best two"}, TWO_D6, [6] * 3, lambda it: sum(it) - min(it)),
        ({"header": "4d6d1"}, "3-8 9-14 15-18", [6] * 4, lambda it: sum(it) - min(it)),
        ({"header": "1d8 and 1d12"}, "2-5 6-15 16+", [8, 12], sum),
        ({"header": "An eight-sided and a twelve-sided die"}, "2-5 6-15 16-20", [8, 12], sum),
        ({"header": "2 x d6"}, TWO_D6, [6, 6], sum),
        ({"header": "Roll d6 twice and add"}, TWO_D6, [6, 6], sum),
        ({"header": "d44"}, "11-14 21-32 33-44", [4, 4], lambda it: 10 * it[0] + it[1]),
        ({"header": "d88"}, "11-28 31-58 61-88", [8, 8], lambda it: 10 * it[0] + it[1]),
        # These change nothing, or only at times.
        ({"header": "d20", "sentence": "At night, roll d20 with advantage."}, D20, [20], sum),
        ({"header": "d6", "sentence": "Each trap deals 1d6+2 damage."}, D6, [6], sum),
        ({"header": "d6", "sentence": "Roll d6 twice, and reroll duplicates."}, D6, [6], sum),
        ({"header": "d20 (rangers roll with advantage)"}, D20, [20], sum),
        ({"header": "d6", "sentence": "Roll d6 or choose the best option."}, D6, [6], sum),
        ({"header": "d6 (+1 at night)"}, D6, [6], sum),
        ({"title": "d6 Exploding barrels"}, D6, [6], sum),
    ],
)
def test_words_that_change_the_dice_are_read(read, words, rows, sides, total):
    found = read(page(rows, **words), "t.md")
    assert (odds(found), found.said) == (counted(rows, *sides, total=total), "")


@pytest.mark.parametrize(
    ("words", "rows"),
    [
        ({"header": "d6 (reroll 1s)"}, D6),
        ({"header": "d6 (exploding)"}, "1-2 3-5 6+"),
        ({"header": "2d6 with advantage"}, TWO_D6),
        ({"header": "d20 con vantaggio"}, D20),
        ({"header": "d6 (add 10)"}, D6),
        ({"header": "d6 (best of two)"}, D6),
        ({"header": "d6", "title": "Loot (1d6+2)"}, D6),
        ({"header": "d20", "sentence": "Underground, roll d20 with advantage."}, D20),
        ({"sentence": "Roll a d6. Reroll 1s."}, D6),
        ({"title": "d20 Modern loot"}, "3-8 9-14 15-18"),
        ({"title": "Hoard of 2d6 gems"}, "2-3 4-5 6-7"),
    ],
)
def test_other_words_are_refused_with_advice_that_works(read, words, rows):
    text = page(rows, **words)
    with pytest.raises(ec.InputError, match=r"says more than|does not fit") as refusal:
        read(text, "t.md")
    assert read(text, "t.md", dice=re.search(r"dice=(\S+)\.", str(refusal.value))[1]).said == ""
    assert "may mean other dice" in read(text, "t.md", mistakes="allow").said


def test_warnings_name_the_option_that_replaces_a_tables_dice(read):
    text = "d4,Result\n1-2,A\n3-5,B\n6,C"
    assert "--option dice=t:1d6" in read(text).said
    assert "changes nothing" in read(text, dice="1d6").said
    assert read(text, dice="t:1d6").said == ""


def test_a_columns_own_dice_are_not_inferred(read):
    found = read("Roll,Day (d2),Night (d3)\n1,A,A\n2,B,B\n3,,C")
    assert [*found.tables.values()] == ["1d2 | 1 A | 2 B", "1d3 | 1 A | 2 B | 3 C"]
    assert "inferred" not in found.said


@pytest.mark.parametrize("mark", ['"', "”", "''", "Ditto", "do.", "Same as above", "^", "↑", '-"-'])
@pytest.mark.parametrize(
    ("name", "top", "between"),
    [
        ("t.csv", "d6,Result", ","),
        ("t.tsv", "d6\tResult", "\t"),
        ("t.txt", "Loot (d6)", " "),
        ("t.md", "## Loot (d6)\n", ". "),
        ("t.md", "d6|Result\n-|-", "|"),
    ],
)
def test_a_ditto_mark_is_read_in_any_format(read, mark, name, top, between):
    rows = (f"{n}{between}{it}" for n, it in enumerate(["A", mark, "B", mark, mark, "C"], 1))
    assert odds(read("\n".join([top, *rows]), name)) == counted(D6, 6)


@pytest.mark.parametrize("rows", ['1 "\n2 B', '1 Potion of healing\n2 " " flying'])
def test_a_ditto_mark_that_repeats_no_whole_cell_is_refused(read, rows):
    with pytest.raises(ec.InputError, match=r"not clear what .* repeats"):
        read(f"Loot (d2)\n{rows}", "t.txt")


def test_an_arrow_among_arrows_is_a_direction(read):
    assert read("d3,Wind\n1,←\n2,↑\n3,→").table() == "1d3 | 1 ← | 2 ↑ | 3 →"


@pytest.mark.parametrize("cell", ["A,", ",A", "\nA", "A\n", "\nA\n", ","])
def test_the_quotes_of_a_real_cell_are_no_ditto_marks(read, cell):
    found = read(f'd3,Result\n1,B\n2,"{cell}"\n3,"{cell}"')
    assert found.table() == f"1d3 | 1 B | 2 {cell.strip()} | 3 {cell.strip()}"


@pytest.mark.parametrize(
    "text",
    [
        "d6,,Result\n1,2,A\n3,5,B\n6,6,C",
        "Roll,,Result\n1,2,A\n3,5,B\n6,,C",
        "Roll,,,Result\n1,to,2,A\n3,to,5,B\n6,,,C",
        "From,,To,Result\n1,-,2,A\n3,-,5,B\n6,-,6,C",
        "From,To,Result\n1,2,A\n3,5,B\n6,-,C",
    ],
)
def test_the_ends_of_a_range_stand_in_two_columns(read, text):
    assert read(text).table() == "1d6 | 1-2 A | 3-5 B | 6 C"


@pytest.mark.parametrize(
    ("dice", "low", "sides", "total"),
    [("d8+d12", 2, [8, 12], sum), ("d20 with advantage", 1, [20, 20], max)],
)
@pytest.mark.parametrize("header", ["From ({0}),To ({0}),Result", "{0},,Result\nFrom,To,"])
def test_any_dice_may_head_both_ends(read, header, dice, low, sides, total):
    found = read(f"{header.format(dice)}\n{low},5,A\n6,17,B\n18,20,C")
    assert (odds(found), found.said) == (counted(D20, *sides, total=total), "")


def test_two_pairs_of_ends_are_two_tables(read):
    found = read("Event,Day From,Day To,Night From,Night To\nA,1,2,1,1\nB,3,6,2,6")
    assert found.tables == {"day": "1d6 | 1-2 A | 3-6 B", "night": "1d6 | 1 A | 2-6 B"}


def test_levels_beside_weights_are_no_rolls(read):
    found = read("Monster,Min level,Max level,Weight\nA,1,2,5\nB,3,5,4\nC,6,10,1")
    assert [*odds(found).values()] == [Fraction(5, 10), Fraction(4, 10), Fraction(1, 10)]


def test_an_indented_table_is_the_text_of_its_row(read):
    found = read("Loot (d6)\n1-2 A\n3-5 B (d4):\n    1-3 X\n    4 Y\n6 C", "t.txt")
    assert (found.table(), found.said) == ("1d6 | 1-2 A | 3-5 B (d4):\n1-3 X\n4 Y | 6 C", "")


def test_an_indented_table_in_a_paragraph_adds_no_rows(read):
    found = read("## Loot (d6)\n\n1-3 A\n    1-3 X\n    4-6 Y\n4-6 B", "t.md")
    assert (found.table(), found.said) == ("1d6 | 1-3 A; 1-3 X; 4-6 Y | 4-6 B", "")


def test_a_column_of_sub_rolls_is_a_second_die(read):
    text = "d2,Sub-roll,Result\n1,1-3,A\n,4-6,B\n2,1-6,C"
    assert odds(read(text)) == {"A": Fraction(1, 4), "B": Fraction(1, 4), "C": Fraction(1, 2)}
    with pytest.raises(ec.InputError, match="'4-6' lacks a total"):
        read("d2,Then,Result\n1,1-3,A\n,4-6,B\n2,1-6,C")


@pytest.mark.parametrize("between", ",;\t")
@pytest.mark.parametrize("cell", ['"Run{}" he says.', 'He says{}"Run" twice', 'A\n"Run" he says'])
def test_valid_csv_is_read_as_csv(read, cell, between):
    cell = cell.format(between.strip() or ",")
    quoted = cell.replace('"', '""')
    found = read(f'd3{between}Result\n1{between}"{quoted}"\n2{between}"B, C"\n3{between}D')
    assert found.table() == f"1d3 | 1 {cell} | 2 B, C | 3 D"


def test_a_ditto_mark_may_follow_quoted_speech(read):
    found = read('d2,Result\n1,"""Run,"" he says."\n2,"')
    assert odds(found) == {'"Run," he says.': 1}


def test_a_cell_with_only_a_line_break_is_no_pair_of_ditto_marks(read):
    assert read('d2,Result,Note\n1,A,x\n2,"\n",B').table() == "1d2 | 1 A: x | 2 B"


@pytest.mark.parametrize(
    "words",
    [
        *(
            {"sentence": f"Roll 1d6{it}."}
            for it in [
                " and reroll results that do not fit",
                " (feel free to reroll)",
                " or reroll",
                ", with advantage for rangers",
                " with advantage on roads",
                " (halflings reroll 1s)",
                ", no rerolls",
                " (don't reroll 1s)",
                " (one reroll allowed)",
                " (advantage does not apply)",
                " for damage (exploding), then roll on this table",
            ]
        ),
        {"sentence": "If the party is careful, roll 2d6 and keep the highest."},
        {"title": "Fumbles (d6, no reroll)"},
        {"title": "d6 Rerolls and Other Boons"},
        {"title": "d6 Explodes on Impact"},
        {"title": "Three d6 Tables"},
    ],
    ids=str,
)
def test_words_that_are_no_rule_for_every_roll_leave_the_dice_plain(read, words):
    listed = "## {title}\n\n{sentence}\n\n".format_map({"title": "Loot", "sentence": ""} | words)
    listed += "".join(f"{n}. {it}\n" for n, it in enumerate("AABBBC", 1))
    for text in (page(D6, **words), page(D6, "d6", **words), listed):
        assert odds(read(text, "t.md")) == counted(D6, 6)


@pytest.mark.parametrize(
    "words",
    [
        ", rerolling any 1s or 2s",
        " and reroll ones until you get something else",
        " and reroll any result that is a 1",
        " (1s are rerolled)",
        " (no advantage, reroll 1s)",
        " (explodes on a 6)",
        " (sixes explode)",
        " for the weather and reroll 1s",
        " on this table with advantage",
        " with advantage and read the row",
        " with advantage on the Loot table",
        " with advantage to learn who comes",
        " with advantage each day",
        " three times, keep the middle result",
    ],
)
def test_a_rule_for_every_roll_is_never_dropped(read, words):
    with pytest.raises(ec.InputError, match="says more than"):
        read(page(D6, "d6", sentence=f"Roll 1d6{words}."), "t.md")


def test_an_occasion_to_roll_is_no_condition(read):
    text = page(D6, sentence="For each hex, roll 2d6 and keep the highest.")
    assert odds(read(text, "t.md")) == counted(D6, 6, 6, total=max)


@pytest.mark.parametrize("speech", ['"Run.', 'He says "Run\nand hide.'])
def test_a_closing_quote_on_its_own_line_is_no_ditto_mark(read, speech):
    found = read(f'Rumours (d3)\n1. {speech}\n"\n2. B\n3. C', "t.txt")
    assert found.table().split() == f'1d3 | 1 {speech}" | 2 B | 3 C'.split()


def test_a_condition_in_the_line_above_pasted_rows_gives_the_plain_die(read):
    text = "If you are careful, roll 2d6 and keep the highest.\n\n1-2 A\n3-5 B\n6 C"
    assert odds(read(text, "t.txt")) == counted(D6, 6)


def test_a_place_in_a_title_is_no_condition(read):
    text = page(D6, title="Loot at night (roll 2d6 and keep the highest)")
    assert odds(read(text, "t.md")) == counted(D6, 6, 6, total=max)


@pytest.mark.parametrize("ends", [("2,8", "1,6", "1,2"), ("1,4", "2,6", "3,8"), ("1,1",) * 3])
def test_amounts_beside_weights_are_no_rolls(read, ends):
    found = read("Monster,Weight,Min,Max\nA,5,{}\nB,4,{}\nC,1,{}".format(*ends))
    assert [*odds(found).values()] == [Fraction(5, 10), Fraction(4, 10), Fraction(1, 10)]
    assert "Max: " in found.table()


def test_ranges_beside_their_weights_are_rolls(read):
    found = read("Min,Max,Weight,Result\n1,2,2,A\n3,5,3,B\n6,6,1,C")
    assert odds(found) == counted(D6, 6)


def test_amounts_in_the_first_columns_are_no_title(read):
    found = read("Min,Max,Monster,Weight\n1,4,A,3\n2,6,B,1")
    assert found.table() == "1d4 | 1-3 A: Min: 1\nMax: 4 | 4 B: Min: 2\nMax: 6"
