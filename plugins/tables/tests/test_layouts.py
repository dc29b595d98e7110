"""The ways in which people lay a table out in a sheet or in plain text."""

from collections import Counter

import pytest

import eventcore as ec

WEATHER = "1d6 | 1-2 Rain | 3-5 Sun | 6 Storm"
CLEAN = "d6,Result\n1-2,Rain\n3-5,Sun\n6,Storm\n"

AS_CLEAN = {
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "pipes": CLEAN.replace(",", " | "),
    "stated separator": "sep=;\n" + CLEAN.replace(",", ";"),
    "Windows": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "UTF-16": CLEAN.encode("utf-16"),
    "title": "Weather,\n,\n" + CLEAN,
    "empty rows and columns": ",,,\n,d6,,Result\n,1-2,,Rain\n,,,\n,3-5,,Sun\n\n,6,,Storm\n,,,\n",
    "dashes": "D6,RESULT\n01 – 02,Rain\n3—5,Sun\n6.0,Storm",
    "words": "Roll (1d6),Event\n1 to 2,Rain\n3 to 5,Sun\n6.,Storm",
    "two hyphens": CLEAN.replace("-", "--"),
    "results first": "Result,d6\nRain,1-2\nSun,3-5\nStorm,6",
    "out of order": "d6,Result\n6,Storm\n1-2,Rain\n3-5,Sun",
    "index column": "#,d6,Result\n1,1-2,Rain\n2,3-5,Sun\n3,6,Storm",
    "German": "W6;Ereignis\n1-2;Rain\n3-5;Sun\n6;Storm",
    "dice in the title": "Weather (d6)\n1-2,Rain\n3-5,Sun\n6,Storm",
    "weights": "Event,Weight\nRain,2\nSun,3\nStorm,1\nTotal,6",
    "weights first": "Weight,Event\n2,Rain\n3,Sun\n0,Snow\n1,Storm",
    "fractions": "Event,Chance\nRain,1/3\nSun,1/2\nStorm,1/6",
    "rolls and their chances": "d6,Result,Chance\n1-2,Rain,33%\n3-5,Sun,50%\n6,Storm,17%",
    "pairs": "d6,Result,d6,Result\n1-2,Rain,6,Storm\n3-5,Sun,,",
    "horizontal": "d6,1-2,3-5,6\nWeather,Rain,Sun,Storm",
    "repeated header": "d6,Result\n1-2,Rain\nd6,Result\n3-5,Sun\n6,Storm",
    "open ends": "d6,Result\n2 or less,Rain\n3-5,Sun\n6+,Storm",
    "HTML": "d6,Result\n1-2,<b>Rain</b>\n3-5,[Sun](https://example.com)\n6,<p>Storm</p>",
    "footnotes": "d6,Result\n1-2*,Rain\n3-5¹,Sun\nNat 6,Storm",
    "raised footnotes": "d6,Result\n1-2<sup>1</sup>,<b>Rain</b>\n3-5[a],Sun\n6,Storm",
    "other languages": "d6,Result\n1 bis 2,Rain\n3 à 5,Sun\n6,Storm",
    "one in six": "Chance,Result\n2 in 6,Rain\n3 in 6,Sun\n1 in 6,Storm",
    "brackets": 'd6,Result\n"[1, 2]",Rain\n"[3, 5]",Sun\n"[6, 6]",Storm',
    "Traveller": CLEAN.replace("d6", "1D"),
    "wrapped totals": "d6 Weather\n(1-2) Rain\n[3-5] Sun\nOn a 6: Storm",
    "upper ends": "Max (d6),Result\n2,Rain\n5,Sun\n6,Storm",
    "lower ends": "Min (d6),Result\n1,Rain\n3,Sun\n6,Storm",
    "at most": "d6,Result\n≤2,Rain\n≤5,Sun\n≤6,Storm",
    "at least": "Result,d6\nRain,1+\nSun,3+\nStorm,6+",
    "aligned weights": "Weight  Event\n2       Rain\n3       Sun\n1       Storm",
    "one in six with hyphens": "Chance,Result\n2-in-6,Rain\n3-in-6,Sun\n1-in-6,Storm",
    "weights and their chances": "Event,Weight,%\nRain,2,33%\nSun,3,50%\nStorm,1,17%",
    "dots and dashes before the text": "d6 Weather\n1-2......Rain\n3-5—Sun\n6-Storm",
    "one column": "d6 Weather\n1-2 Rain\n3-5 Sun\n6 Storm",
    "a footnote on a weight": "Event,Weight\nRain,2¹\nSun,3<sup>2</sup>\nStorm,1",
    "a footnote on the dice": CLEAN.replace("d6", "d6¹"),
    "a hidden key for sorting": "Event,Weight\nRain,<span hidden>1</span>2\nSun,3\nStorm,1",
    "the sum first": "Event,Weight\nTotal weight,6\nRain,2\nSun,3\nStorm,1",
    "the sum before its name": "Weight,Event\n2,Rain\n3,Sun\n1,Storm\n6,Total",
    "the sum in German": "Ereignis;Gewicht\nRain;2\nSun;3\nStorm;1\nSumme;6",
    "Japanese signs": "d6 Weather\n1\uff5e2\uff1aRain\n3\u301c5\uff1aSun\n6\uff1aStorm",
}


@pytest.mark.parametrize("content", AS_CLEAN.values(), ids=AS_CLEAN)
def test_it_reads_like_a_clean_file_and_nothing_is_said(read, content):
    found = read(content)
    assert (found.tables, found.said) == ({"t": WEATHER}, "")


WITH_A_REMARK = [
    (
        "Event,Weight\nRain,2\nSun,3\nStorm,1\nTotal,6,even",
        WEATHER,
        "left out: t.csv, row 5 'even'",
    ),
    ("Event,Weight\nRain,2\nSun,3\nSubtotal,5\nStorm,1\nTotal,6", WEATHER, "row 4 'Subtotal'"),
    ("Event,Chance\nA,2 in 6\nB,1 in 6", "1d3 | 1-2 A | 3 B", "proportions: t (50%)"),
    ("Event,Probability\nA,0.2\nB,0.1", "1d3 | 1-2 A | 3 B", "proportions: t (30%)"),
    ("%,Event\n50,A\n100,B", "1d150 | 1-50 A | 51-150 B", "proportions: t (150%)"),
    ("A: 10%\nB: 30%", "1d40 | 1-10 A | 11-40 B", "(40%)"),
    ("Item,Cost,Weight\nA,1 gp,1\nB,2 cp,1", "1d2 | 1 A: Cost: 1 gp | 2 B: Cost: 2 cp", "Weight"),
    ("Event\nA x3\nB x2\nC", "1d3 | 1 A x3 | 2 B x2 | 3 C", "read as words"),
    ("Event\nA (1-3)\nB (4-6)", "1d2 | 1 A (1-3) | 2 B (4-6)", "read as words"),
    ("Event,Weight\nRain,2\nSun,3\nStorm,1\nTotal,7", WEATHER, "row 5 'Total', row 5 '7'"),
    ("Event,Weight\nRain,2\nSun,3\nStorm,1\n,6", WEATHER, "left out: t.csv, row 5 '6'"),
    ("Event,Weight\nA,1\nB,1\n,3", "1d5 | 1 A | 2 B | 3-5", "no event"),
    (CLEAN + "\nBy,Ann", WEATHER, "row 6 'By', row 6 'Ann'"),
    ("First die,Second die,Result\n1,1,A\n1,2,B\n2,1-2,C", "1d4 | 1 A | 2 B | 3-4 C", "separately"),
    ("10% A\n30% B", "1d40 | 1-10 A | 11-40 B", "(40%)"),
    ("01-50% A\n51-100% B", "1d100 | 1-50 A | 51-100 B", "inferred"),
    ("1. A,3. C\n2. B,4. D", "1d4 | 1 A | 2 B | 3 C | 4 D", "inferred"),
    ("Event,Size,Text\nA,2,x\nB,1,y", "1d2 | 1 B: y | 2 A: x", "numbers=cards"),
    ("Max roll,Result\n2,Rain\n5,Sun\n6,Storm", WEATHER, "inferred"),
    ("%,Result\n01-10%,A\n11-00,B", "1d100 | 1-10 A | 11-100 B", "inferred"),
    ("Result,Chance\nA,10%\nB,30%", "1d40 | 1-10 A | 11-40 B", "t (40%)"),
    ("Item,Weight,Cost\nA,1,9\nB,1,4", "1d2 | 1 A: Cost: 9 | 2 B: Cost: 4", "column Weight"),
    ("d2,Foe,No.\n1,Orc,7\n2,Elf,3", "1d2 | 1 Orc: No.: 7 | 2 Elf: No.: 3", "joined"),
    ("d2,Loot,Weight\n1,Axe,7\n2,Pin,3", "1d2 | 1 Axe: Weight: 7 | 2 Pin: Weight: 3", "joined"),
    ("d2,Size,Foe\n1,1-4,Orc\n2,2-8,Elf", "1d2 | 1 Orc: Size: 1-4 | 2 Elf: Size: 2-8", "joined"),
    ("d2,Tin,Gold\n1,5d6,-\n2,-,3d6", "1d2 | 1 Tin: 5d6 | 2 Gold: 3d6", "joined"),
    ("d2,d2,Result\n1,1,A\n,2,B\n2,1-2,C", "1d4 | 1 A | 2 B | 3-4 C", "separately"),
    ("d2,Result\n1,[[Sea]]\n2,B", "1d2 | 1 Sea | 2 B", "missing, so only"),
    ("d2,Result\n1,Roll on [[Sea]]\n2,B", "1d2 | 1 Roll on Sea | 2 B", "Sea in t"),
    ("1-2,Rain\n3-5,Sun\n6,Storm", WEATHER, "inferred"),
    ("From,To,Result\n1,2,Rain\n3,5,Sun\n6,6,Storm", WEATHER, "inferred"),
    ("1,2,Rain\n3,5,Sun\n6,6,Storm", WEATHER, "inferred"),
    ("1,1-2,Rain\n2,3-5,Sun\n3,6,Storm", WEATHER, "inferred"),
    ("Rain,2\nSun,3\nStorm,1", WEATHER, "numbers=cards"),
    ("d6,Result\n2-Jan,Rain\n5-Mar,Sun\n6,Storm", WEATHER, "row 2, 2-Jan as 1-2"),
    ("d6,Result\n1/2/2024,Rain\n03.05.2024,Sun\n6,Storm", WEATHER, "dates"),
    ("Roll,Result\nJan-50,A\n51-00,B", "1d100 | 1-50 A | 51-100 B", "Jan-50 as 1-50"),
    ("Roll,Result\n01-99,A\n00,B", "1d100 | 1-99 A | 100 B", "1d100"),
    ("Roll,Result\n1-96,A\n97-0,B", "1d100 | 1-96 A | 97-100 B", "1d100"),
    ("Roll,Result\n1-8,A\n9-0,B", "1d10 | 1-8 A | 9-10 B", "1d10"),
    ("Roll,Result\n00-49,A\n50-99,B", "1d100-1 | 0-49 A | 50-99 B", "1d100-1"),
    ("Roll,Result\n2-6,A\n7-12,B", "2d6 | 2-6 A | 7-12 B", "(2d6)"),
    ("Roll,Result\n11-36,A\n41-66,B", "d66 | 11-36 A | 41-66 B", "(d66)"),
    ("Roll,Result\n-2 to 0,A\n1,B", "1d4-3 | -2-0 A | 1 B", "inferred"),
    ("d4,Result\n1-2,A\n4,B", "1d4 | 1-2 A | 3 >t | 4 B", "gap"),
    ("d4,Result\n1-3,A\n3-4,B", "1d4 | 1-2 A | 3 A + B | 4 B", "t at 3 (rows 1-3 and 3-4)"),
    ("d2,Result\n1,A\n2,B\n3,C", "1d2 | 1 A | 2 B", "cannot show some rows: t at 3"),
    ("d2,Result\n1,A\n,b\n,c\n2,D\n,e", "1d2 | 1 A\nb\nc | 2 D\ne", "above: t.csv, row 3, 4, 6"),
    ("d2\tResult\n1\tA.\nThen B.\n2\tC", "1d2 | 1 A.\nThen B. | 2 C", "above: t.csv, row 3"),
    ("Event,Weight,Effect\nA,1,x\n,,y\nB,1,z", "1d2 | 1 A: x\ny | 2 B: z", "above: t.csv, row 3"),
    ("d2,Result\n1,A\nRare ones\n2,B", "1d2 | 1 A | 2 B", "left out: t.csv, row 3"),
    ("Weather,\nBy the sea,\n,\n" + CLEAN, WEATHER, "left out: t.csv, row 2 'By the sea'"),
    (CLEAN + "Roll once a day,", WEATHER, "left out: t.csv, row 5 'Roll once a day'"),
    (CLEAN + "-,Never", WEATHER, "left out: t.csv, row 5 'Never'"),
    ("# By Ann\n" + CLEAN, WEATHER, "left out: t.csv, row 1 '# By Ann'"),
    (
        "d2,Result\n1,A\n2,",
        "1d2 | 1 A | 2",
        "no event (write a dash if that is meant): t.csv, row 3",
    ),
    ("Tiro,Esito\n1-2,Rain\n3-5,Sun\n6,Storm", WEATHER, "header=no): t, 'Tiro, Esito'"),
    (
        "d2,Foe,Chance\n1,Orc,5%\n2,Elf,20%",
        "1d2 | 1 Orc: Chance: 5% | 2 Elf: Chance: 20%",
        "joined",
    ),
    ("d100,Result\n10,A\n99,B\n00,C", "1d100 | 1-10 A | 11-99 B | 100 C", "upper end"),
    ("d100 Loot\n10 A\n35 B\n100 C", "1d100 | 1-10 A | 11-35 B | 36-100 C", "upper end"),
    ("d100,Result\n1,A\n11,B\n36,C", "1d100 | 1-10 A | 11-35 B | 36-100 C", "lower end"),
    ("d20,Result\n1,A\n20,B", "1d20 | 1 A | 2-19 >t | 20 B", "gap"),
    ("Rain\nSun\n2 storms", "1d3 | 1 Rain | 2 Sun | 3 2 storms", "header=yes"),
    (
        "d2,Name,Job\n1,Al,Cook\n2,Bo,Spy",
        "1d2 | 1 Al: Job: Cook | 2 Bo: Job: Spy",
        "columns=tables",
    ),
]


@pytest.mark.parametrize(("content", "table", "remark"), WITH_A_REMARK)
def test_what_is_assumed_is_said(read, content, table, remark):
    found = read(content)
    assert found.table() == table
    assert remark in found.said


@pytest.mark.parametrize(
    ("content", "table"),
    [
        ("Event\nRain\nSun, or fog\nStorm", "1d3 | 1 Rain | 2 Sun, or fog | 3 Storm"),
        ('d2,Result\n1,"Rain, then\nsun"\n2,-', "1d2 | 1 Rain, then\nsun | 2"),
        ('d2\tResult\n1\t"Halt!" he cries\n2\tB', '1d2 | 1 "Halt!" he cries | 2 B'),
        ("d2,Result\n1,Rain, then sun\n2,B", "1d2 | 1 Rain, then sun | 2 B"),
        ("d2,Name,Effect\n1,Rain,Mud.\n2,Sun,", "1d2 | 1 Rain: Mud. | 2 Sun"),
        ("Name,Effect\nRain,Mud.\nSun,Dust.", "1d2 | 1 Rain: Mud. | 2 Sun: Dust."),
        ("d2,Effect,Name\n1,Mud.,Rain\n2,,Hot\xa0sun", "1d2 | 1 Rain: Mud. | 2 Hot sun"),
        ("Weather\n\nEvent\nRain\nSun", "1d2 | 1 Rain | 2 Sun"),
        ("Event,Weight\nA,1.0E+01\nB,5", "1d15 | 1-10 A | 11-15 B"),
        ("d2,Gold\n1,10\n2,500", "1d2 | 1 10 | 2 500"),
        ("d2,Result\n1,1d6\n2,2d6", "1d2 | 1 1d6 | 2 2d6"),
        ('2d6,Result\n"2, 12",A\n3-11,B', "2d6 | 2 A | 3-11 B | 12 A"),
        ("d10,Result\n0-4,A\n5-9,B", "1d10-1 | 0-4 A | 5-9 B"),
        ("Event;%\nA;12,5%\nB;87,5%", "1d200 | 1-25 A | 26-200 B"),
        ("2d6,Result\n2-10,A\n11+,B", "2d6 | 2-10 A | 11-12 B"),
    ],
)
def test_other_clear_files(read, content, table):
    found = read(content)
    assert (found.table(), found.said) == (table, "")


@pytest.mark.parametrize(
    ("content", "message", "options", "table"),
    [
        (
            "5,A\n2,B\n9,C",
            "row 1.*numbers=weights",
            {"numbers": "weights"},
            "1d16 | 1-5 A | 6-7 B | 8-16 C",
        ),
        ("A,1\nB,2\nC,3", "row 1.*numbers=rolls", {"numbers": "rolls"}, "1d3 | 1 A | 2 B | 3 C"),
        (
            "Roll,Result\n1-10,A\n11+,B",
            "open end.*dice=",
            {"dice": "d20"},
            "1d20 | 1-10 A | 11-20 B",
        ),
        (
            "d20,Result\n1,A\n9,B\n20,C",
            r"row 2.*Max \(1d20\).*gaps=blank",
            {"gaps": "blank"},
            "1d20 | 1 A | 2-8 | 9 B | 10-19 | 20 C",
        ),
        (b"d1,Result\n1,Caf\xe9", "encoding=cp1252", {"encoding": "cp1252"}, "1d1 | 1 Café"),
    ],
)
def test_an_ambiguous_file_names_the_option_that_settles_it(read, content, message, options, table):
    with pytest.raises(ec.InputError, match=message):
        read(content)
    assert read(content, **options).table() == table


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        ("d6,Result\n", "no table"),
        ("d6,Result\n1-2,A\n3-S,B\n6,C", "row 3: '3-S' is not a total"),
        ("d6,Result\nl-2,A\n3-5,B\n6,C", "row 2: 'l-2' is not a total"),
        ("d6,Result\n1-2,A\n5-3,B\n6,C", "row 3: the range '5-3' ends before"),
        ("d6,Result\n1,A\n2024-03-09,B\n6,C", "row 3: a spreadsheet has turned"),
        ("d6,Result\n45293,A\n3-6,B", "row 2: 45293 looks like a date"),
        ('d2,Result\n1,"A\n2,B', "row 2: a quotation mark"),
        ("Event,Weight\nA,1\nB,-2\nC,3", "row 3: '-2' is not a weight"),
        ('Event,Weight\nA,"1,000"\nB,2', "row 2: 1,000 may be thousands"),
        ("Event,Weight\nA,often\nB,rarely", "row 2: the column Weight should hold numbers"),
        ("Event,Weight\nA,NaN\nB,1\nC,2", "row 2: 'NaN' is not a number"),
        ("Event,Chance\nA,25%\nB,0.5\nC,25%", "csv, row 3: '0.5' does not fit"),
        ("Event,Weight\nA,2\nB,3\nC,50%", "csv, row 4: '50%' does not fit"),
        ("Loot\n50% A\n30 % B\ntwenty% C", "row 4: 'twenty% C' lacks a weight"),
        ("Deck\n3x A\n2 x B\nC", "row 4: 'C' lacks a number of cards"),
        ("d66,1-3,four\n1-2,A,B\n3-6,C,D", "row 1: 'four' is not a total"),
        ("Event,Cards\nA,1.5\nB,2", "row 2: '1.5' is not a number of cards"),
        ("d3,Result\n1,A\n,B\n3,C", "row 3: 'B' lacks a total"),
        ("d3,Result\n1,A\n2,B\n,C", "row 4: 'C' lacks a total"),
        ("d3,Result\n1,A\nB\n3,C", "row 3: 'B' is not a total"),
        ("Event,Weight\nA,1\nB,\nC,1", "row 3: 'B' lacks a weight"),
        ("Weight,Event\n3,A\n5,B\ntwo,C\n1,D", "row 4: 'two' is not a number"),
        ("Weight,Event\n3,A\n\ntwo,C\n1,D", "row 4: 'two' is not a number"),
        ("l-2,A\n3-5,B\n6,C", "row 1: 'l-2' is not a total.*header=yes"),
        ("Tiro,Esito\nuno,A\n2,B\n3,C", "row 2: 'uno' is not a total"),
        ("1,A\nx,B\n3,C", "row 2: 'x' is not a total"),
        ("#,d2,Result\n1,1,A\nsee,2,B\n3,2,C", "row 3: 'see' belongs to no row"),
        ("d1,Result\n1,A\n\nSea\nd2,Result\n1,B\nz,C", "row 7: 'z' is not a total"),
        ("d6,Result\n7-8,A\n9,B", "1d6 cannot show any row"),
    ],
)
def test_a_mistake_is_named_with_its_place(read, content, message):
    with pytest.raises(ec.InputError, match=message):
        read(content)


SEASONS = "d2,Spring,Winter\n1,Rain,Snow\n2,Sun,Ice\n"
TWO = {"spring": "1d2 | 1 Rain | 2 Sun", "winter": "1d2 | 1 Snow | 2 Ice"}


@pytest.mark.parametrize(
    "content",
    [
        SEASONS,
        "Spring\nd2,Result\n1,Rain\n2,Sun\n\nWinter\nd2,Result\n1,Snow\n2,Ice",
        "Spring\n1,Rain\n2,Sun\nWinter\n1,Snow\n2,Ice",
        "d2,Spring\n1,Rain\n2,Sun\n\nd2,Winter\n1,Snow\n2,Ice",
        "d2,Spring,,d2,Winter\n1,Rain,,1,Snow\n2,Sun,,2,Ice",
        "Spring,,,Winter,\nd2,Result,,d2,Result\n1,Rain,,1,Snow\n2,Sun,,2,Ice",
        "Table,Roll,Result\nSpring,1,Rain\nSpring,2,Sun\nWinter,1,Snow\n,2,Ice",
        "Spring,,,Winter,\nd2,Result,,Result,Weight\n1,Rain,,Snow,1\n2,Sun,,Ice,1",
        "Spring,,,,\nd2,Result,,,\n1,Rain,,Winter,\n2,Sun,,d2,Result\n,,,1,Snow\n,,,2,Ice",
        "Spring,Weight,Winter,Weight\nRain,1,Snow,1\nSun,1,Ice,1",
        "Result,Spring,Winter\nRain,1,\nSun,1,0\nSnow,0,1\nIce,-,1",
        "Spring\n- Rain\n- Sun\n\nWinter\n- Snow\n- Ice",
        "Spring,Winter\nRain,Snow\nSun,Ice",
        'name,results\nSpring,"1: Rain | 2: Sun"\nWinter,"1: Snow | 2: Ice"',
        "d2 Spring   Winter\n1  Rain     Snow\n2  Sun      Ice",
        "d2  Spring    d2  Winter\n1   Rain      1   Snow\n2   Sun       2   Ice",
        "d2 Spring\nRain\nSun\n\nd2 Winter\nSnow\nIce",
    ],
)
def test_two_tables_in_one_sheet(read, content):
    assert read(content).tables == TWO


def test_the_option_columns_joins_what_was_split(read):
    assert (
        read(SEASONS, columns="joined").table() == "1d2 | 1 Rain: Winter: Snow | 2 Sun: Winter: Ice"
    )


@pytest.mark.parametrize(
    "content",
    ["Result,Likely,Rare\nNo,1-2,1-5\nYes,3-6,6", "Odds of it,No,Yes\nLikely,1-2,3-6\nRare,1-5,6"],
)
def test_ranges_in_the_cells(read, content):
    found = read(content)
    assert found.tables == {"likely": "1d6 | 1-2 No | 3-6 Yes", "rare": "1d6 | 1-5 No | 6 Yes"}
    assert "The cells hold the ranges" in found.said


def test_dice_that_are_read_separately_keep_their_chances(read):
    found = read("1d6;1d6,Result\n1;1-2,A\n1;3-6,B\n2;1-6,C\n3-6;1-6,D")
    table = found.game.tables["t"]
    ways = Counter(found.words(row.event) for row in table.by_total.values())
    assert ways == {"A": 2, "B": 4, "C": 6, "D": 24}


@pytest.mark.parametrize("header", ["Cards", "Count", "Copies", "Qty"])
def test_a_count_of_cards_makes_a_deck(read, header):
    found = read(f"Event,{header}\nRain,2\nSun,1\nSnow,0")
    session = ec.Session(found.game, seed=1)
    for _ in range(3):
        session.play_turn()
    drawn = [it.text for it in session.log if isinstance(it, ec.records.Happened)]
    assert (sorted(drawn), found.game.tables) == (["Rain", "Rain", "Sun"], {})


def test_weights_beyond_the_largest_die_make_a_weighted_table(read):
    table = read("Event,Weight\nA,30000\nB,1").game.tables["t"]
    assert [row.weight for row in table.rows] == [30000, 1]


@pytest.mark.parametrize(
    ("content", "table"),
    [
        ("d6 Weather\n\n1-2 Rain\n\n3-5 Sun\n\n6 Storm", WEATHER),
        ("Home\nEdit\n\nWeather\nd6 Result\n1–2: Rain\n3 - 5 - Sun\n6) Storm\n\nPrivacy", WEATHER),
        ("d6\tResult\n1-2\tRain\n3-5\tSun\n6\tStorm", WEATHER),
        ("1-2\nRain\n3-5\nSun\n6\nStorm", WEATHER),
        ("100 Omens\n1. A\n2. B\n3. C", "1d3 | 1 A | 2 B | 3 C"),
        ("1 A\n2 You lose\n10 gold.\n3 C", "1d3 | 1 A | 2 You lose\n10 gold. | 3 C"),
        ("1 2 wolves\n2 1d6 bats\n3 1-4 rats", "1d3 | 1 2 wolves | 2 1d6 bats | 3 1-4 rats"),
        ("1 - A\n2 - 4 wolves\n3 - 2 bats", "1d3 | 1 A | 2 4 wolves | 3 2 bats"),
        ("1 - A\n2 - B\n3 - 4 - C", "1d4 | 1 A | 2 B | 3-4 C"),
        ("d4 Foes\n2 orcs\n3 elves\nA\nB", "1d4 | 1 2 orcs | 2 3 elves | 3 A | 4 B"),
        ("Loot\nA (75%)\nB (25%)", "1d100 | 1-75 A | 76-100 B"),
        ("d2 Sales\n10% off\n20% off", "1d2 | 1 10% off | 2 20% off"),
        ("3 C\n2 B\n1 A", "1d3 | 1 A | 2 B | 3 C"),
        ("- A, or not\n- B, or not", "1d2 | 1 A, or not | 2 B, or not"),
        ("1d6 wolves\n\n2d4 bats\n\nA bear", "1d3 | 1 1d6 wolves | 2 2d4 bats | 3 A bear"),
        ("d4 Names\n1 A   3 C\n2 B   4 D", "1d4 | 1 A | 2 B | 3 C | 4 D"),
        ("d4 Names\n1 A 3 C\n2 B 4 D", "1d4 | 1 A | 2 B | 3 C | 4 D"),
        ("d6 Names\n1 A   2 B\n3 C   4 D\n5 E   6 F", "1d6 | 1 A | 2 B | 3 C | 4 D | 5 E | 6 F"),
        ("d2 Loss\n1 Pay 3 gold\n2 Pay 4 gold", "1d2 | 1 Pay 3 gold | 2 Pay 4 gold"),
        (
            "d2  Name  Effect\n1   A b   C.  D\n          e\n2   F     G",
            "1d2 | 1 A b: C.  D\ne | 2 F: G",
        ),
        ("+----+---+\n| d2 | R |\n+====+===+\n| 1  | A |\n| 2  | B |", "1d2 | 1 A | 2 B"),
        ("Omens\n\nA\nB", "1d2 | 1 A | 2 B"),
        ("d2 Omens\n### About\nA\nB", "1d2 | 1 A | 2 B"),
    ],
)
def test_pasted_text(read, content, table):
    assert read(content, "t.txt").table() == table


@pytest.mark.parametrize(("header", "between"), [("Roll", "-"), ("d66", "."), ("2d6", "")])
def test_two_faces_are_a_d66(read, header, between):
    faces = [(a, b) for a in range(1, 7) for b in range(1, 7)]
    found = read(f"{header};Result\n" + "".join(f"{a}{between}{b};R{a}{b}\n" for a, b in faces))
    assert found.table() == " | ".join(["d66", *(f"{a}{b} R{a}{b}" for a, b in faces)])


@pytest.mark.parametrize("header", ["2d6", "Roll"])
def test_an_unused_cell_does_not_change_the_dice_of_its_column(read, header):
    found = read(f"{header},Summer,Winter\n2-4,A,-\n5-9,B,C\n10-12,D,E")
    assert found.table("winter") == "2d6 | 2-4 >winter | 5-9 C | 10-12 E"
    assert "gaps=blank" in found.said


def test_an_empty_cell_among_aligned_columns_moves_no_other(read):
    text = "d3  Summer  Winter\n1   A       B\n2           C\n3   D       E"
    assert read(text, "t.txt").tables == {
        "summer": "1d3 | 1 A | 2 >summer | 3 D",
        "winter": "1d3 | 1 B | 2 C | 3 E",
    }


def test_an_expansion_changes_only_the_totals_that_it_lists(read):
    found = read("Random events\nd100,Result\n10,A\n50,B\n100,C", base="eia")
    rows = found.game.tables["events"].rows
    assert [(it.low, it.high) for it in rows if str(it.event).startswith("t-")] == [
        (it, it) for it in (10, 50, 100)
    ]


def test_columns_of_several_lengths_are_a_table_each(read):
    found = read("Die,Men,Birds,Fish\n1,A,E,H\n2,B,F,I\n3,C,G,J\n4,D,-,-")
    assert found.table("birds") == "1d3 | 1 E | 2 F | 3 G"


def test_a_link_to_a_sheet_of_several_tables_is_reported(read):
    found = read({"a.csv": "d2,Result\n1,[[b]]\n2,X", "b.csv": "d2,Day,Night\n1,A,B\n2,C,D"})
    assert "several tables, so only its name is shown: b in a" in found.said


@pytest.mark.parametrize("again", ["", "Hill"])
def test_a_first_column_that_groups_the_rows_makes_a_table_of_each_group(read, again):
    found = read(f"Terrain,d6,Event\nHill,1-3,A\n{again},4-6,B\nBog,1,C\n,2-6,D")
    assert found.tables == {"hill": "1d6 | 1-3 A | 4-6 B", "bog": "1d6 | 1 C | 2-6 D"}


def test_pasted_counts_make_a_deck(read):
    found = read("Omens\n2x Raid\n1x Feast", "t.txt")
    [deck] = found.game.decks.values()
    assert (deck.title, [found.words(it) for it in deck.cards]) == (
        "Omens",
        ["Raid", "Raid", "Feast"],
    )


def test_two_d10_may_be_digits(read):
    assert read("2d10,Result\n01-50,A\n51-00,B").table() == "1d100 | 1-50 A | 51-100 B"


def test_ranges_that_count_down(read):
    for rows in ("00,A\n51-99,B\n1-50,C", "100,A\n99-51,B\n50-1,C", "100+,A\n51+,B\n1+,C"):
        found = read(f"d100,Result\n{rows}")
        assert (found.table(), found.said) == ("1d100 | 1-50 C | 51-99 B | 100 A", "")


@pytest.mark.parametrize(
    "content",
    [
        "Spring\n2,Sun\n1,Rain\nWinter\n2,Ice\n1,Snow",
        "d2,Spring\n2,Sun\n1,Rain\nd2,Winter\n2,Ice\n1,Snow",
        "Spring\n2 Sun\n1 Rain\n\nWinter\n2 Ice\n1 Snow",
        "d2,Season,\n,Spring,Winter\n1,Rain,Snow\n2,Sun,Ice",
    ],
)
def test_two_tables_that_count_down_or_share_a_header(read, content):
    assert read(content).tables == TWO


@pytest.mark.parametrize(
    ("header", "dice"),
    [
        ("2k6", "2d6"),
        ("1W12", "1d12"),
        ("2д6", "2d6"),
        ("2к6", "2d6"),
        ("T12", "1d12"),
        ("2T6", "2d6"),
        ("3k4", "3d4"),
        ("Rzut (2K6)", "2d6"),
    ],
)
def test_dice_in_other_languages(read, header, dice):
    rows = "3 or less,A\n4+,B"
    for content in (f"{header},Wynik\n{rows}", f"Pogoda ({header.strip('Rzut ()')})\n{rows}"):
        [table] = read(content).game.tables.values()
        assert (table.dice.text, table.title) in ((dice, "t"), (dice, "Pogoda"))


def test_a_tier_is_no_die(read):
    [table] = read("T2 Loot\nRoll,Result\n1-2,A\n3,B").game.tables.values()
    assert (table.title, table.dice.text) == ("T2 Loot", "1d3")


def grid(corner, down, across):
    rows = ([a, *(f"R{a}x{b}" for b in across)] for a in down)
    return "\n".join(",".join(it) for it in ([corner, *across], *rows))


@pytest.mark.parametrize(
    ("content", "dice", "total", "text"),
    [
        (grid("d66", "123456", "123456"), "d66", 25, "R2x5"),
        (grid("", "123456", "123456"), "d66", 61, "R6x1"),
        (grid("d6\\d6", ["1-3", "4-6"], ["1-2", "3-6"]), "d66", 52, "R4-6x1-2"),
        (grid("d66", ["10", "20", "30", "40", "50", "60"], "123456"), "d66", 34, "R30x4"),
        ("Words (d66)\n" + grid("", "123456", "123456"), "d66", 13, "R1x3"),
        ("First d6,Second d6\n" + grid("", "123456", "123456"), "d66", 13, "R1x3"),
        (",,Second d6,\n,,1-2,3-6\nFirst d6,1-3,A,B\n,4-6,C,D", "d66", 42, "C"),
        (grid("d100", "0123456789", "0123456789"), "1d100-1", 47, "R4x7"),
        (grid("d4/d3", "1234", "123"), "1d12", 5, "R2x2"),
    ],
)
def test_a_grid_of_two_dice_is_one_table(read, content, dice, total, text):
    found = read(content)
    assert (found.table().split()[0], found.play(total)) == (dice, [text])


def test_numbered_columns_under_one_die_are_a_table_each_unless_they_are_a_die(read):
    content = grid("d2", "12", "123")
    assert len(read(content).tables) == 3
    assert "columns=dice" in read(grid("d2", "12", ["1-2", "3-6"])).said
    assert len(read(grid("d66", ["11-36", "41-66"], "123456")).tables) == 6
    assert read(content, columns="dice").play(4) == ["R2x1"]


@pytest.mark.parametrize(
    ("content", "table"),
    [
        ("d2,d4,Result\n1,-,A\n2,1,B\n,2-4,C", "1d8 | 1-4 A | 5 B | 6-8 C"),
        ("d2,d4,Result\n1,,A\n2,1,B\n2,2-4,C", "1d8 | 1-4 A | 5 B | 6-8 C"),
        ("2d2,d2,Result\n2-3,-,A\n4,1,B\n,2,C", "1d8 | 1-6 A | 7 B | 8 C"),
        ("d2,Name,d3,Effect\n1,A,1-3,x\n2,B,1,y\n,,2-3,z", "1d6 | 1-3 A: x | 4 B: y | 5-6 B: z"),
        ("d2,Name,d2,Effect\n1,A,,\n2,B,1,x\n,,2,y", "1d4 | 1-2 A | 3 B: x | 4 B: y"),
    ],
)
def test_a_second_die_for_some_rows(read, content, table):
    assert read(content).table() == table


@pytest.mark.parametrize("mark", ["X", "✓", "•", "yes"])
def test_in_a_chart_of_marks_an_empty_cell_means_no(read, mark):
    assert read(f"d3,Gate,Well\n1,{mark},{mark}\n2,{mark},-\n3,,").tables == {
        "gate": f"1d3 | 1 {mark} | 2 {mark} | 3",
        "well": f"1d3 | 1 {mark} | 2 | 3",
    }


@pytest.mark.parametrize("separator", ",;\t")
def test_rows_that_lack_their_last_cells(read, separator):
    content = "Name,Home,Habit\nWolf\nBoar,wood\nMonk,town,begs\nOwl\nBat,cave\nEel"
    assert read(content.replace(",", separator)).table() == (
        "1d6 | 1 Wolf | 2 Boar: Home: wood | 3 Monk: Home: town\nHabit: begs | 4 Owl"
        " | 5 Bat: Home: cave | 6 Eel"
    )


def test_columns_are_a_table_each_if_some_headers_name_places(read):
    assert len(read("d2,Meadow,Forest,River,Big burg\n1,A,B,C,D\n2,E,F,G,H").tables) == 4
    assert len(read("d2,Foe,By day,By night\n1,Orc,1,1\n2,Elf,1,1").tables) == 1


def test_a_header_called_result_may_hold_the_totals(read):
    assert read("Result,Foe\n1-3,Orc\n4-6,Elf").table() == "1d6 | 1-3 Orc | 4-6 Elf"


def test_a_number_among_the_results_of_a_list_is_a_result(read):
    assert read("Name,Effect\nA,Mud\nB,2\nC,5").table() == "1d3 | 1 A: Mud | 2 B: 2 | 3 C: 5"


@pytest.mark.parametrize(
    "content",
    ["d4 Foes\nA\n1d2 bats\nB\nC", "Foes (d4)\n\nA\n\n1d2 bats\n\nB\n\nC", "A\n1d2 bats\nB\nC"],
)
def test_a_line_that_starts_with_dice_is_a_result(read, content):
    assert read(content, "t.txt").table() == "1d4 | 1 A | 2 1d2 bats | 3 B | 4 C"


def test_one_number_that_follows_another_does_not_turn_a_table(read):
    found = read("Foe,HD,AC\nWolf,2,7\nBoar,9,7\nOgre,4,5\nRat,7,9")
    assert [it.title for it in found.game.events.values()] == ["Wolf", "Boar", "Ogre", "Rat"]


def test_an_open_end_in_a_grid_of_two_dice_stops_at_the_die(read):
    found = read(grid("d66", ["3 or less", "4-6"], "123456"))
    assert found.play(21) == ["R3 or lessx1"]


def test_more_numbered_rows_than_the_largest_die_has_sides_make_a_weighted_table(read):
    table = read("".join(f"{n},A{n % 2}\n" for n in range(1, 10_011))).game.tables["t"]
    assert (table.dice, len(table.rows)) == (None, 10_010)


def test_an_empty_column_alone_does_not_cut_a_table(read):
    found = read("d2,Foe,,Count,Notes\n1,Orc,,3,x\n2,Elf,,2,y")
    assert (found.table(), found.game.decks) == (
        "1d2 | 1 Orc: x\nCount: 3 | 2 Elf: y\nCount: 2",
        {},
    )


def test_pairs_of_weights_can_be_one_table(read):
    found = read("Event,Weight,Event,Weight\nRain,2,Storm,1\nSun,3,,", columns="joined")
    assert found.table() == WEATHER


@pytest.mark.parametrize(
    ("header", "dice"),
    [
        ("d6 with advantage", "2d6kh1"),
        ("d6 (with disadvantage)", "2d6kl1"),
        ("2d6 keep highest", "2d6kh1"),
        ("2d6 (take the lower)", "2d6kl1"),
        ("2d6 drop lowest", "2d6kh1"),
        ("d6 with advantage at night", "1d6"),
        ("d6 (adv.)", "2d6kh1"),
        ("2d6 (lowest)", "2d6kl1"),
        ("Best of 2d6", "2d6kh1"),
        ("Worst 1 of three d6", "3d6kl1"),
        ("d6 (low)", "1d6"),
        ("d6 Advantage", "1d6"),
        ("Level two d6", "1d6"),
    ],
)
def test_words_say_which_dice_are_kept(read, header, dice):
    assert read(CLEAN.replace("d6", header)).table() == WEATHER.replace("1d6", dice)


@pytest.mark.parametrize(
    ("header", "low", "high", "dice"),
    [
        ("d8 plus d12", 2, 20, "1d8+1d12"),
        ("d6 minus d6", -5, 5, "1d6-1d6"),
        ("Two d6", 2, 12, "2d6"),
        ("best 3 of 4d6", 3, 18, "4d6kh3"),
        ("2d20 advantage", 1, 20, "2d20kh1"),
    ],
)
def test_dice_may_be_spelt_out(read, header, low, high, dice):
    found = read(f"{header},Result\n{low},A\n{low + 1} to {high},B")
    assert (found.table(), found.said) == (f"{dice} | {low} A | {low + 1}-{high} B", "")


@pytest.mark.parametrize(("header", "low", "high"), [("d8, d12", 2, 20), ("2d6 (min)", 1, 6)])
def test_dice_that_miss_both_ends_of_the_rows_are_refused(read, header, low, high):
    content = f"{header},Result\n{low}-3,A\n4-{high},B"
    with pytest.raises(ec.InputError, match=f"row.* go from {low} to {high}, but .*dice=t:"):
        read(content)
    dice = f"1d{high - low + 1}{'+1' * (low - 1)}"
    assert read(content, dice=f"t:{dice}").table() == f"{dice} | {low}-3 A | 4-{high} B"


@pytest.mark.parametrize(
    ("header", "high"),
    [("d8 or d12", 12), ("d8/d12", 12), ("d6 exploding", 12), ("d6 x d6", 36), ("d10 / 2", 5)],
)
def test_a_header_that_says_more_than_its_first_dice_is_refused(read, header, high):
    content = f"{header},Result\n1-3,A\n4-{high},B"
    with pytest.raises(ec.InputError, match=f"'{header}' says more than 1d"):
        read(content)
    assert read(content, dice=f"t:1d{high}").table() == f"1d{high} | 1-3 A | 4-{high} B"


def test_such_a_header_is_read_if_its_first_dice_fit_the_rows(read):
    assert read("d12 (or 2d6),Result\n1-3,A\n4-12,B").table() == "1d12 | 1-3 A | 4-12 B"


@pytest.mark.parametrize(
    "header",
    [
        "<tr><th colspan=2>d6<th>Result",
        "<tr><th colspan=2>d6<th rowspan=2>Result<tr><th>From<th>To",
        "<tr><th colspan=2>d6<th><tr><th>Min<th>Max<th>Result",
    ],
)
def test_one_header_may_stand_above_both_ends_of_the_ranges(read, header):
    rows = "<tr><td>1<td>2<td>A<tr><td>3<td><td>B<tr><td>4<td>6<td>C"
    found = read(f"<table>{header}{rows}</table>", "t.html")
    assert (found.table(), found.said) == ("1d6 | 1-2 A | 3 B | 4-6 C", "")


def test_a_spreadsheets_error_among_the_results_is_named(read):
    assert "formula has failed" in (said := read("d2,Result\n1,A\n2,#REF!").said)
    assert "row 3 '#REF!'" in said


@pytest.mark.parametrize(
    "content",
    [
        "d4,Result\n1 ou 2,A\n3 y 4,B",
        "d4 Loot\n1 & 2 A\n3, 4 B",
    ],
)
def test_a_row_may_list_its_totals(read, content):
    found = read(content)
    assert [found.play(it) for it in (1, 2, 3, 4)] == [["A"], ["A"], ["B"], ["B"]]


def test_a_short_table_follows_another_without_an_empty_line(read):
    found = read("Weather d6\n1-2 Rain\n3-5 Sun\n6 Storm\nLoot d4\n1-3 A\n4 B", "t.txt")
    assert list(found.tables.values()) == [WEATHER, "1d4 | 1-3 A | 4 B"]


@pytest.mark.parametrize("content", ["Result\nPartial\nTotal", "Result,d2\nPartial,1\nTotal,2"])
def test_a_row_called_total_is_a_result_where_there_are_no_weights(read, content):
    assert read(content).table() == "1d2 | 1 Partial | 2 Total"


@pytest.mark.parametrize("mark", ['""""', "^^", "〃"])
def test_a_ditto_mark_repeats_the_cell_above(read, mark):
    found = read(f"d4,Event\n1,A\n2,{mark}\n3,{mark}\n4,B")
    assert [found.play(it) for it in (1, 2, 3, 4)] == [["A"], ["A"], ["A"], ["B"]]


def test_a_table_that_is_drawn_with_lines(read):
    lines = [
        "┌───┬─────┐",
        "│d4 │Event│",
        "├───┼─────┤",
        "│1-3│A    │",
        "│4  │B    │",
        "└───┴─────┘",
    ]
    found = read("\n".join(lines), "t.txt")
    assert (found.table(), found.said) == ("1d4 | 1-3 A | 4 B", "")
