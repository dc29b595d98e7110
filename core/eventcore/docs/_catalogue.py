"""The pages of a game's events and options."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from eventcore import Game, LoadedDeck, LoadedTable, Option, RollOn, Row, Zone
from eventcore.docs._markdown import code, section, text

_DASH = "&#8288;–&#8288;"
"""The word joiners keep a range on one line."""


def catalogue(game: Game, *, without: Game | None = None) -> str:
    """Return every table, deck and event of a game as Markdown, with the chance of each.

    Args:
        game: The game to describe.
        without: The same game without an expansion. What the two share is left out.
    """
    parts = [
        "## Catalogue of events\n\n",
        "Each chance is that of one roll or draw, with no modifier and nothing marked off.\n\n",
    ]
    changed = {id for id, it in game.events.items() if not without or without.events.get(id) != it}
    others = dict.fromkeys(id for id in game.events if id in changed)
    for table in game.tables.values():
        old = without.tables.get(table.id) if without else None
        rows = [it for it in table.rows if _is_new(it, old) or changed.intersection(it.results)]
        header = ("Roll" if table.dice else "Weight", "Event", "Chance")
        title = f"{table.title} ({table.dice or 'by weight'})"
        parts.append(section(title, header, _rows(game, table, rows)))
        for row in rows:
            others.update(dict.fromkeys((it for it in row.results if isinstance(it, str)), True))
    for deck in game.decks.values():
        counts = Counter(deck.cards)
        before = Counter(
            without.decks[deck.id].cards if without and deck.id in without.decks else ()
        )
        cards = [id for id in counts | before if counts[id] != before[id] or id in changed]
        lines = [
            (counts[id], _result(game, id), Fraction(counts[id], len(deck.cards) or 1))
            for id in cards
        ]
        parts.append(section(deck.title, ("Cards", "Event", "Chance"), lines))
        old_zones = without.decks[deck.id].zones if without and before else ()
        zones = [[text(zone)] for id, zone in zones_of(deck) if id not in old_zones]
        parts.append(section("" if lines else deck.title, ["Zone"], zones))
        others.update(dict.fromkeys(cards, True))
    unlisted = [[_result(game, id)] for id, is_listed in others.items() if not is_listed]
    parts.append(section("Events that other events or phases play", ["Event"], unlisted))
    return "".join(parts)


def zones_of(deck: LoadedDeck) -> list[tuple[str, Zone]]:
    """Return a deck's zones with their ids, without the hands that every deck has."""
    return [(id, zone) for id, zone in deck.zones.items() if id != "hand"]


def _is_new(row: Row, old: LoadedTable | None) -> bool:
    before = (old.row_for(row.low), old.row_for(row.high)) if old else (None,)
    return any(not it or (it.results, it.weight) != (row.results, row.weight) for it in before)


def _rows(game: Game, table: LoadedTable, rows: list[Row]) -> Iterator[tuple[object, str, object]]:
    weights = [it.weight for it in table.rows]
    fixed = [Fraction(str(it)) for it in weights if it is not None and not callable(it)]
    ways: Counter[int] = Counter()
    for total, count in table.dice.weights.items() if table.dice else ():
        ways[table.by_total[total].low] += count
    everything = ways.total() if table.dice else sum(fixed)
    for row in rows:
        results = "<br>Then: ".join(_result(game, it) for it in row.results) or "No event"
        if table.dice:
            yield totals(table, row, _DASH, "≤"), results, Fraction(ways[row.low], everything)
        elif len(fixed) == len(weights) and everything:
            yield row.weight, results, Fraction(str(row.weight)) / everything
        else:
            yield "varies" if callable(row.weight) else row.weight, results, "varies"


def totals(table: LoadedTable, row: Row, dash: str = "-", at_most: str = "<=") -> str:
    """Return a row's totals, such as "3-5" or "6+"."""
    is_first, is_last = (table.open_ended and row is table.rows[end] for end in (0, -1))
    if is_last:
        return "any" if is_first else f"{row.low}+"
    if is_first or row.low == row.high:
        return f"{at_most * is_first}{row.high}"
    return f"{row.low}{' to ' if row.low < 0 else dash}{row.high}"


def _result(game: Game, result: str | RollOn) -> str:
    if isinstance(result, RollOn):
        return f"Roll on {text(game.tables[result.table].title)}"
    event = game.events[result]
    summary = "" if event.summary in ("", event.title) else f"<br>{text(event.summary)}"
    return f"**{text(event.title)}** {code(event.id)}{summary}"


def options(game: Game, *, without: Game | None = None) -> str:
    """Return a game's options as a Markdown table. Those that `without` has are left out."""
    rows = [
        (code(it.name), text(as_option(it.default)), text(meaning(it)))
        for it in game.declared_options
        if not without or it.name not in without.options
    ]
    table = section("", ("Option", "Default", "Meaning"), rows)
    return f"## Options\n\n{table}" if table else ""


def meaning(option: Option[Any]) -> str:
    """Return what an option does, and which values it allows."""
    if isinstance(choices := option.choices, range):
        return f"{option.help} From {choices[0]} to {choices[-1]}."
    return f"{option.help} One of: {', '.join(map(str, choices))}." if choices else option.help


def as_option(value: object) -> str:
    """Return a value as `--option` takes it."""
    return str(value).lower() if isinstance(value, bool) else str(value)
