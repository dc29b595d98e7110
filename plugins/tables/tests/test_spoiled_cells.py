"""Random tables in each layout and format. One spoiled cell never gives other odds in silence."""

import csv
import html
import io
import json
import os
import random
import re
import zipfile
from collections import Counter
from fractions import Fraction
from itertools import pairwise, product

import pytest
from openpyxl import Workbook

import eventcore as ec

RUNS = int(os.environ.get("EVENTCORE_TABLE_RUNS", "2"))
WORD = re.compile(r"Q[a-z]{4}")
DICE = {
    "d6": (1, 6),
    "d8": (1, 8),
    "d12": (1, 12),
    "d20": (1, 20),
    "d100": (1, 100),
    "2d6": (2, 12),
}


class Number(str):
    """A cell that decides the odds."""


class Word(str):
    """A cell that holds a result."""


def words(chance, count):
    found = set()
    while len(found) < count:
        found.add(Word("Q" + "".join(chance.choices("bcfghlmprsvz", k=4))))
    return chance.sample(sorted(found), count)


def spans(chance, dice, count=None):
    low, high = DICE[dice]
    cuts = sorted(chance.sample(range(low + 1, high + 1), (count or chance.randint(3, 6)) - 1))
    return [(a, b - 1) for a, b in pairwise([low, *cuts, high + 1])]


def key(low, high):
    return Number(low if low == high else f"{low}-{high}")


def shares(names, weights):
    return {name: Fraction(it, sum(weights)) for name, it in zip(names, weights, strict=True)}


def chances(dice, ranges, names):
    totals = (
        [a + b for a, b in product(range(1, 7), repeat=2)]
        if dice == "2d6"
        else range(1, DICE[dice][1] + 1)
    )
    return shares(names, [sum(low <= it <= high for it in totals) for low, high in ranges])


def rolled(chance, count=None, dice=None):
    """Random dice, their ranges, a result for each, and the odds of those."""
    dice = dice or chance.choice(list(DICE))
    ranges = spans(chance, dice, count)
    names = words(chance, len(ranges))
    return dice, ranges, names, chances(dice, ranges, names)


def ranges(chance, count=None):
    dice, ranges, names, odds = rolled(chance, count)
    return [[dice, "Result"], *([key(*a), b] for a, b in zip(ranges, names, strict=True))], [odds]


def counting_down(chance):
    (header, *rows), odds = ranges(chance)
    return [header, *rows[::-1]], odds


def out_of_order(chance):
    (header, *rows), odds = ranges(chance, 6)
    return [header, *(rows[n] for n in (2, 5, 0, 3, 1, 4))], odds


def results_first(chance):
    rows, odds = ranges(chance)
    return [it[::-1] for it in rows], odds


def dice_not_named(chance):
    rows, odds = ranges(chance)
    return [["Roll", "Result"], *rows[1:]], odds


def without_a_header(chance):
    rows, odds = ranges(chance)
    return [[f"Omens ({rows[0][0]})", ""], *rows[1:]], odds


def title_and_effect(chance):
    (header, *rows), odds = ranges(chance)
    return [[header[0], "Name", "Effect"], *([*it, "It goes ill."] for it in rows)], odds


def left_to_right(chance):
    rows, odds = ranges(chance)
    return [list(it) for it in zip(*rows, strict=True)], odds


def from_and_to(chance):
    dice, ranges, names, odds = rolled(chance)
    rows = ([Number(a), Number(b), it] for (a, b), it in zip(ranges, names, strict=True))
    return [[f"From ({dice})", "To", "Result"], *rows], [odds]


def upper_ends(chance):
    dice, ranges, names, odds = rolled(chance)
    rows = ([Number(high), it] for (_, high), it in zip(ranges, names, strict=True))
    return [[f"Max ({dice})", "Result"], *rows], [odds]


def pairs(chance):
    dice, ranges, names, odds = rolled(chance, 6, chance.choice(["d20", "d100"]))
    rows = [[key(*a), b] for a, b in zip(ranges, names, strict=True)]
    return [[dice, "Result"] * 2, *(a + b for a, b in zip(rows[:3], rows[3:], strict=True))], [odds]


def seasons(chance):
    dice, ranges, names, odds = rolled(chance)
    others = words(chance, len(names))
    rows = ([key(*a), b, c] for a, b, c in zip(ranges, names, others, strict=True))
    return [[dice, "Summer", "Winter"], *rows], [odds, chances(dice, ranges, others)]


def ranges_in_cells(chance):
    _, likely, names, odds = rolled(chance, 4, "d100")
    rare = spans(chance, "d100", 4)
    rows = ([a, key(*b), key(*c)] for a, b, c in zip(names, likely, rare, strict=True))
    return [["Result", "Likely", "Rare"], *rows], [odds, chances("d100", rare, names)]


def stacked(chance):
    (first, a), (second, b) = (
        chance.choice([ranges, counting_down, weights])(chance) for _ in "12"
    )
    return [["Sea", ""], *first, ["", ""], ["Land", ""], *second], a + b


def named_in_a_column(chance):
    dice = chance.choice(["d6", "d20"])
    rows, odds = [["Table", dice, "Result"]], []
    for table in ("Sea", "Land"):
        _, ranges, names, own = rolled(chance, dice=dice)
        rows += ([table, key(*a), b] for a, b in zip(ranges, names, strict=True))
        odds.append(own)
    return rows, odds


def weights(chance, header="Weight"):
    names = words(chance, chance.randint(3, 6))
    counts = [chance.randint(1, 6) for _ in names]
    rows = [[header, "Event"], *([Number(a), b] for a, b in zip(counts, names, strict=True))]
    return rows if chance.random() < 0.5 else [it[::-1] for it in rows], [shares(names, counts)]


def cards(chance):
    return weights(chance, "Cards")


def grid_of_two_dice(chance):
    names = words(chance, 36)
    rows = ([Number(n + 1), *names[6 * n : 6 * n + 6]] for n in range(6))
    return [[chance.choice(["d66", "d6/d6"]), *map(Number, "123456")], *rows], [
        shares(names, [1] * 36)
    ]


def second_die(chance):
    rows, names, ways = [["d6", "d8", "Result"]], iter(words(chance, 9)), {}
    twice = chance.randrange(3)
    for index, (low, high) in enumerate(spans(chance, "d6", 3)):
        inner = spans(chance, "d8", 3) if index == twice or chance.random() < 0.5 else [(1, 8)]
        for first, last in inner:
            second = key(first, last) if inner[1:] else "-"
            rows.append([key(low, high) if first == 1 else "", second, name := next(names)])
            ways[name] = (high - low + 1) * (last - first + 1)
    return rows, [shares(list(ways), list(ways.values()))]


def plain_list(chance):
    names = words(chance, 6)
    return [["Omens (d6)"], *([it] for it in names)], [shares(names, [1] * 6)]


def numbered(chance):
    names = words(chance, sides := chance.choice([4, 6, 8]))
    rows = ([Number(n), it] for n, it in enumerate(names, 1))
    return [[f"d{sides}", "Result"], *rows], [shares(names, [1] * sides)]


def percentages(chance):
    _, ranges, names, odds = rolled(chance, dice="d100")
    rows = ([Number(f"{b - a + 1}%"), it] for (a, b), it in zip(ranges, names, strict=True))
    return [["Chance", "Result"], *rows], [odds]


def delimited(separator):
    def write(rows):
        csv.writer(out := io.StringIO(), delimiter=separator).writerows(rows)
        return out.getvalue()

    return write


def xlsx(rows):
    book, packed = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append([int(it) if it.isdecimal() else str(it) or None for it in row])
    book.save(packed)
    return packed.getvalue()


def ods(rows):
    cell = "<table-cell><p>{}</p></table-cell>"
    lines = ("".join(cell.format(html.escape(it)) for it in row) for row in rows)
    body = "".join(f"<table-row>{it}</table-row>" for it in lines)
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("content.xml", f'<table name="Omens">{body}</table>')
    return packed.getvalue()


def markdown(rows):
    header, *lines = (f"| {' | '.join(it)} |" for it in rows)
    return "\n".join(["# Omens", "", header, "|-" * len(rows[0]) + "|", *lines])


def page(rows):
    lines = ("".join(f"<td>{html.escape(it)}" for it in row) for row in rows)
    return f"<h1>Omens</h1><table><tr>{'<tr>'.join(lines)}</table>"


def aligned(rows):
    return "\n".join("".join(it.ljust(18) for it in row).rstrip() for row in rows)


def pandoc(rows):
    header, _, body = aligned(rows).partition("\n")
    return f"# Omens\n\n{header}\n{'----------------- ' * len(rows[0])}\n{body}"


def pasted(form):
    def write(rows):
        dice = rows[0][0] if rows[0][0] in DICE or rows[0][0] == "d4" else ""
        lines = (form.format(*it) if it[0] else "- " * (form[0] == "-") + it[1] for it in rows[1:])
        return "\n".join([f"Omens ({dice})" if dice else "Omens", *lines])

    return write


def markdown_list(form):
    return lambda rows: "# " + pasted(form)(rows).replace("\n", "\n\n", 1)


def ends(cell):
    return (
        [int(it) if it.isdecimal() else it for it in (cell.split("-") * 2)[:2]]
        if re.fullmatch(r"\d+(-\d+)?", cell)
        else [cell, cell]
    )


def foundry(rows):
    results = [{"range": ends(a), "text": b} for a, b in rows[1:]]
    return json.dumps({"name": "Omens", "formula": rows[0][0], "results": results})


def datasworn(rows):
    found = [{"min": ends(a)[0], "max": ends(a)[1], "text": b} for a, b in rows[1:]]
    oracle = {"name": "Omens", "dice": rows[0][0], "rows": found}
    return json.dumps({"_id": "p", "datasworn_version": "0.0.10", "oracles": {"omens": oracle}})


def roll20(rows):
    turn = 1 if rows[0][0] == "Event" else -1
    return "\n".join(
        "!import-table-item --Omens --{} --{} --".format(*it[::turn]) for it in rows[1:]
    )


GRIDS = [
    *(ranges, counting_down, out_of_order, results_first, dice_not_named, without_a_header),
    *(title_and_effect, left_to_right, from_and_to, upper_ends, pairs, seasons, ranges_in_cells),
    *(stacked, named_in_a_column, weights, cards, percentages, grid_of_two_dice, second_die),
    *(plain_list, numbered),
]
LINES = [ranges, counting_down, dice_not_named, numbered]
FORMATS = {
    "commas.csv": (delimited(","), GRIDS),
    "semicolons.csv": (delimited(";"), GRIDS),
    "tabs.txt": (delimited("\t"), GRIDS),
    "book.xlsx": (xlsx, GRIDS),
    "book.ods": (ods, GRIDS),
    "pipes.md": (markdown, GRIDS),
    "page.html": (page, GRIDS),
    "pandoc.md": (pandoc, [it for it in GRIDS if it not in (stacked, plain_list)]),
    "aligned.txt": (aligned, [*LINES, title_and_effect, seasons, weights, cards, numbered]),
    "pasted.txt": (pasted("{} {}"), [*LINES, percentages]),
    "stops.txt": (pasted("{}. {}"), LINES),
    "ordered.md": (markdown_list("{}. {}"), [numbered]),
    "bullets.md": (markdown_list("- {}: {}"), [ranges, counting_down, numbered]),
    "foundry.json": (foundry, [ranges, out_of_order]),
    "datasworn.json": (datasworn, [ranges, out_of_order]),
    "roll20.txt": (roll20, [weights]),
}


def odds_of(game):
    """For each table and deck, the chance of each result. The word that was written names it."""

    def name(results):
        events = (game.events[it] for it in results if isinstance(it, str))
        return " ".join(
            dict.fromkeys(WORD.findall(" ".join(f"{it.title} {it.summary}" for it in events)))
        )

    found = [Counter(name([it]) for it in deck.cards) for deck in game.decks.values()]
    for table in game.tables.values():
        found.append(Counter())
        for total, ways in table.dice.weights.items():
            found[-1][name(table.by_total[total].results)] += ways
    return in_order(shares(list(it), list(it.values())) for it in found)


def odds_and_words(read, content, name):
    try:
        found = read(content, name)
    except ec.InputError as error:
        return [], str(error)
    return odds_of(found.game), found.said


def in_order(odds):
    return sorted(sorted(it.items()) for it in odds)


def spoiled(chance, cell):
    """What a slip makes of a cell. A number never becomes another number: no reader could tell."""
    if isinstance(cell, Word):
        return chance.choice(
            [f"1d4 {cell}", f"{cell}, or not", f"Roll {cell}", f"{cell} 2", f"{cell}: d6"]
        )
    return chance.choice(
        [
            "two",
            "?",
            f"{cell}?",
            f"l{cell}",
            f"{cell}o",
            f"{cell[:1]}..x",
            "n/a",
            "#REF!",
            "1d6",
            "",
        ]
    )


@pytest.mark.parametrize(
    ("name", "layout"),
    [(name, it) for name, (_, layouts) in FORMATS.items() for it in dict.fromkeys(layouts)],
    ids=lambda it: getattr(it, "__name__", it),
)
def test_a_spoiled_cell_gives_the_same_odds_or_is_named(read, name, layout):
    write, chance = FORMATS[name][0], random.Random(f"{name} {layout.__name__}")
    for _ in range(RUNS):
        rows, odds = layout(chance)
        assert odds_of(read(write(rows), name).game) == in_order(odds), repr(rows)
        kind = chance.choice([Number, Number, Word]) if layout is not plain_list else Word
        row, column = chance.choice(
            [
                (r, c)
                for r, cells in enumerate(rows)
                for c, it in enumerate(cells)
                if isinstance(it, kind)
            ]
        )
        rows[row][column] = text = spoiled(chance, rows[row][column])
        if name == "roll20.txt" and not text:
            continue  # To Roll20, that is a weight of 1.
        # An empty cell has no words, so its row's stand for it.
        beside = filter(WORD.fullmatch, [*rows[row], *(it[column] for it in rows)])
        place = {"foundry.json": f"result {row}", "datasworn.json": f"row {row}"}
        signs = [text] if text else [*beside, place.get(name, f"row {row + 1}")]
        found, said = odds_and_words(read, write(rows), name)
        if found != in_order(odds):
            assert kind is Number, f"{rows} {said}"
            assert any(it in said for it in signs), f"{rows} {said}"
            # Of several tables, the one with the mistake may be left out whole.
            assert all(it in in_order(odds) for it in found), f"{rows} {said}"
