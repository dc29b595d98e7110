"""Real files from public projects, with model-labelled answers. They lie outside the checkout."""

import json
import warnings
from pathlib import Path

import pytest

import eventcore as ec

SHARED = Path(__file__).parents[4] / "shared"
INDEX = SHARED / "data" / "tables" / "index.json"
ENTRIES = json.loads(INDEX.read_text(encoding="utf-8")) if INDEX.exists() else []

pytestmark = pytest.mark.skipif(not ENTRIES, reason="The real files are not beside the checkout.")


def load(*paths):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        return ec.load_game(plugins=paths), "\n".join(str(it.message) for it in caught)


def words(game, table, total):
    return " ".join(
        game.tables[it.table].title
        if isinstance(it, ec.RollOn)
        else f"{game.events[it].title} {game.events[it].summary}"
        for it in table.by_total[total].results
    )


@pytest.mark.parametrize("entry", ENTRIES, ids=lambda it: it["file"])
def test_a_real_file_gives_its_answers(entry):
    game, said = load(INDEX.parent / entry["file"])
    assert said or entry.get("expect") != "message"
    for fault in entry.get("faults", ()):
        name, _, what = fault.rpartition(": ")
        kind, _, total = what.partition(" ")
        wanted = f"{name} at {total.strip('[]')}" if kind != "formula" else name
        kinds = ("inferred", "constant") if kind == "formula" else (kind,)
        assert any(wanted in line and it in line for line in said.splitlines() for it in kinds)
    if not entry.get("faults"):
        assert "gap" not in said
        assert "overlap" not in said
    if entry["tables"] and "tables_in_file" in entry:
        seasons = 3 * ("column per season" in entry["quirks"])
        assert len(game.tables) == entry["tables_in_file"] + seasons
    for expected in entry["tables"]:
        titles = (expected["name"], f"{expected['name']}: Spring")
        table = next(it for it in game.tables.values() if it.title in titles)
        assert table.dice.text == {"1": "1d1"}.get(expected["dice"], expected["dice"])
        for probe in expected["probes"]:
            assert probe["text"] in words(game, table, probe["roll"])
        if not entry.get("faults"):
            # Datasworn's matches cut a row into several, which all start with its result.
            matched = {it for it, event in game.events.items() if event.title == "Match"}
            is_cut = any(matched.intersection(it.results) for it in table.rows)
            assert (
                len({it.event for it in table.rows} if is_cut else table.rows) == expected["rows"]
            )


def test_a_stale_link_finds_its_table_in_another_file_by_name():
    game, _ = load(*INDEX.parent.glob("foundry/twodsix-*"))
    assert game.tables["starship-encounters"].by_total[2].results == (ec.RollOn("alien-vessel"),)


def test_the_table_that_was_pasted_from_a_wiki():
    game, said = load(SHARED / "rules" / "eia.txt")
    events, disasters = game.tables.values()
    assert (events.dice.text, len(events.rows)) == ("1d100", 62)
    assert "All money costs" in words(game, events, 3)
    assert "b) Attempt" in words(game, events, 26)
    assert "Disaster Table" not in words(game, events, 100)
    told = [(row.low, row.high) for row in disasters.rows if row.event]
    assert told == [(1, 84), *((it, it) for it in (85, 86, 87, 88, 90, 95, 97, 98, 100))]
    assert "Disaster Table at 89, 91-94, 96, 99" in said
