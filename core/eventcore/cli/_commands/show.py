"""`eventcore show`."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import click

from eventcore import Event, Game, InputError, LoadedDeck, LoadedTable, RollOn, Row, listed, to_data
from eventcore.cli._arguments import json_option, keep_stdout_for_data, with_game
from eventcore.cli._output import Page, print_json
from eventcore.docs._catalogue import as_option, meaning, totals, zones_of

_VARIES = "varies"
_LABEL_WIDTH = 8


@click.command("show")
@with_game
@click.argument("event", required=False)
@click.option(
    "--world",
    is_flag=True,
    callback=keep_stdout_for_data,
    help="Print the demo position, to edit for --world FILE.",
)
@json_option
def command(game: Game, event: str | None, world: bool, as_json: bool) -> None:
    """Show a game's tables, decks, events and options, or one event."""
    if world:
        if game.info.reference_world is None:
            raise InputError(f"The game {game.name} has no demo position.")
        print_json(to_data(game.info.reference_world.demo()))
    elif as_json:
        print_json(_game_data(game) if event is None else _event_data(game.event(event)))
    elif event is None:
        _print_game(Page(), game)
    else:
        _print_event(Page(), game, game.event(event))


def _game_data(game: Game) -> dict[str, Any]:
    return {
        "name": game.name,
        "title": game.title,
        "credit": game.info.credit,
        "expansions": list(game.expansions),
        "replaced": [{"expansion": name, "what": what} for name, what in game.replaced],
        "players": list(game.info.players),
        "phases": [phase.id for phase in game.phases],
        "options": [
            {
                "name": it.name,
                "value": game.options[it.name],
                "default": it.default,
                "help": it.help,
            }
            for it in game.declared_options
        ],
        "events": [_event_data(event) for event in game.events.values()],
        "tables": [_table_data(table) for table in game.tables.values()],
        "decks": [_deck_data(deck) for deck in game.decks.values()],
    }


def _event_data(event: Event) -> dict[str, Any]:
    return {"id": event.id, "title": event.title, "summary": event.summary, "once": event.once}


def _deck_data(deck: LoadedDeck) -> dict[str, Any]:
    zones = [{"id": id, "per_player": it.per_player, "text": str(it)} for id, it in zones_of(deck)]
    cards = [{"event": it} for it in deck.cards]
    return {"id": deck.id, "title": deck.title, "cards": cards, "zones": zones}


def _table_data(table: LoadedTable) -> dict[str, Any]:
    return {
        "id": table.id,
        "title": table.title,
        "dice": table.dice.text if table.dice else None,
        "open_ended": table.open_ended,
        "modifiers": [{"reason": reason, "amount": it} for reason, it in _modifiers(table)],
        "rows": [_row_data(row) for row in table.rows],
    }


def _row_data(row: Row) -> dict[str, Any]:
    weight = {} if row.weight is None else {"weight": _weight(row)}
    return {"low": row.low, "high": row.high, **results_data(row.results), **weight}


def results_data(results: Sequence[str | RollOn | None]) -> dict[str, Any]:
    """Return the first of a row's results as `event` or `table`, and several also as `results`."""
    each = [
        {"event": None, "table": it.table}
        if isinstance(it, RollOn)
        else {"event": it, "table": None}
        for it in results or [None]
    ]
    return {**each[0], "results": each} if each[1:] else each[0]


def _weight(row: Row) -> float | str:
    if row.weight is None or callable(row.weight):
        return _VARIES
    return row.weight if isinstance(row.weight, int) else float(row.weight)


def _modifiers(table: LoadedTable) -> list[tuple[str, int | str]]:
    """Return the table's own modifiers. One that a function works out has no fixed amount."""
    found: list[tuple[str, int | str]] = []
    for given in table.modifiers:
        found += [("the position", _VARIES)] if callable(given) else dict(given).items()
    return found


def _label(table: LoadedTable, row: Row) -> str:
    """Return a row's totals, or its weight."""
    if table.dice is None:
        return _VARIES if callable(row.weight) else f"{row.weight} x"
    return totals(table, row)


def named(game: Game, result: str | RollOn) -> str:
    """Return a result of a row: an event's title and id, or a roll with its modifiers."""
    if isinstance(result, str):
        return f"{game.events[result].title} [{result}]"
    added = "".join(f", {amount:+} for {reason}" for reason, amount in result.modifiers)
    return f"Roll on {game.tables[result.table].title}{added}"


def _print_game(page: Page, game: Game) -> None:
    page.line(game.title, style="bold")
    if game.info.credit:
        page.lines(game.info.credit, style="dim")
    if game.info.players:
        page.line(f"Players: {', '.join(game.info.players)}")
    page.line(f"Phases: {', '.join(phase.id for phase in game.phases)}")
    for name in dict(game.replaced):
        page.line(f"{name} replaces {listed([it for by, it in game.replaced if by == name])}.")
    unlisted = dict(game.events)

    def entry(label: str, result: str | RollOn | None) -> None:
        lead = f"{label:>{_LABEL_WIDTH}}  "
        page.line(named(game, result) if result else "No event", lead=lead)
        if isinstance(result, str):
            event = game.events[result]
            unlisted.pop(result, None)
            if event.summary not in ("", event.title):
                page.lines(event.summary, lead=" " * len(lead), style="dim")

    for table in game.tables.values():
        page.heading(f"{table.title} [{table.id}]: {table.dice or 'by weight'}")
        for reason, amount in _modifiers(table):
            added = "A modifier that depends on" if amount == _VARIES else f"{amount:+} for"
            page.line(f"{added} {reason}", lead="  ", style="dim")
        for row in table.rows:
            for nth, result in enumerate(row.results or [None]):
                entry("then" if nth else _label(table, row), result)
    for deck in game.decks.values():
        page.heading(f"{deck.title} [{deck.id}]: {len(deck.cards)} cards")
        for _, zone in zones_of(deck):
            page.line(f"Zone: {zone}", lead="  ", style="dim")
        for id, count in Counter(deck.cards).items():
            entry(f"{count} x", id)
    if unlisted:
        page.heading("Events that other events or phases play")
        for id in list(unlisted):
            entry("", id)
    if game.options:
        page.heading("Options")
    for option in game.declared_options:
        page.line(f"{option.name}={as_option(game.options[option.name])}", lead="  ")
        page.lines(meaning(option), lead=" " * 6, style="dim")


def _print_event(page: Page, game: Game, event: Event) -> None:
    page.line(named(game, event.id), style="bold")
    page.lines(event.summary)
    if event.once:
        page.line("It happens once in a game.")
    for table in game.tables.values():
        if labels := [_label(table, row) for row in table.rows if event.id in row.results]:
            how = f"on {table.dice}" if table.dice else "by weight"
            page.line(f"{table.title}: {', '.join(labels)} {how}", style="dim")
    for deck in game.decks.values():
        if count := deck.cards.count(event.id):
            page.line(f"{deck.title}: {count} of {len(deck.cards)} cards", style="dim")
