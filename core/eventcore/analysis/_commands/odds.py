"""`eventcore odds`."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from fractions import Fraction
from functools import partial
from typing import Any, TypeAlias

import click

from eventcore import Game, InputError, Session
from eventcore.analysis._events import DEFAULT_BUDGET, MAX_BUDGET, event_odds
from eventcore.analysis._intervals import Estimate
from eventcore.analysis._odds import EventOdds, ratio
from eventcore.analysis._subtables import overall_odds
from eventcore.analysis._tables import RowOdds, deck_odds, table_odds
from eventcore.cli import (
    Page,
    json_option,
    players_option,
    print_json,
    printable,
    with_game,
    world_option,
)
from eventcore.cli._arguments import host_option, read_board
from eventcore.cli._commands.show import named, results_data

Figure: TypeAlias = Fraction | float | Estimate

_MOST_SHOWN = 12
_FEW_SAMPLES = 5
_MOST_VALUES = 100
_LONGEST_DENOMINATOR = 10**9
_BAR_WIDTH = 16


@click.command("odds", short_help="Give the odds of the tables and decks, or of one event.")
@with_game
@click.argument("event", required=False)
@world_option
@host_option
@players_option
@click.option(
    "--budget",
    type=click.IntRange(1, MAX_BUDGET),
    default=DEFAULT_BUDGET,
    metavar="N",
    help=f"Explore about N rolls, picks and effects, then sample; by default {DEFAULT_BUDGET}.",
)
@click.option("--all", "in_full", is_flag=True, help="List every outcome, not just the likeliest.")
@json_option
def command(
    game: Game,
    event: str | None,
    world_file: str | None,
    host: str | None,
    players: list[str] | None,
    budget: int,
    in_full: bool,
    as_json: bool,
) -> None:
    """Give the odds of GAME's tables and decks, or of what one EVENT does."""
    board = read_board(game, world_file, host, needed=event is not None)
    world = board() if callable(board) else board
    # Most rows and cards need no position, so a game with no world of its own has odds too.
    no_board = event is None and world is None and game.info.reference_world is None
    session = Session(
        game, seed=0, world=world, missing="skip" if no_board else None, players=players
    )
    if event is not None:
        odds = event_odds(session, event, budget=budget, copy_world=_copy_of if host else None)
        if as_json:
            print_json({**odds.to_data(), "decisions": "uniform"})
        else:
            _print_event(Page(), game, odds, in_full)
        return
    tables = {id: table_odds(session, id) for id in game.tables}
    decks = {id: deck_odds(session, id) for id in game.decks}
    if as_json:
        tables_data = [
            {**_source_data(id, rows), "overall": _overall_data(overall_odds(session, id))}
            for id, rows in tables.items()
        ]
        print_json({"tables": tables_data, "decks": [_source_data(*it) for it in decks.items()]})
    else:
        _print_game(Page(), session, tables, decks)


def _copy_of(board: object) -> object:
    try:
        return deepcopy(board)
    except Exception as error:
        problem = f"Odds need copies of the board, and copy.deepcopy fails: {error}."
        raise InputError(f"{problem} Give the board a __deepcopy__.") from error


def _source_data(id: str, rows: Sequence[RowOdds]) -> dict[str, Any]:
    outcomes = [{**results_data(it.results), "probability": ratio(it.probability)} for it in rows]
    return {"id": id, "outcomes": outcomes}


def _overall_data(chances: Mapping[str, Fraction | float]) -> list[dict[str, Any]]:
    return [
        {"event": event, "probability": ratio(it) if isinstance(it, Fraction) else round(it, 9)}
        for event, it in chances.items()
    ]


def _print_game(
    page: Page,
    session: Session,
    tables: Mapping[str, Sequence[RowOdds]],
    decks: Mapping[str, Sequence[RowOdds]],
) -> None:
    game = session.game
    name = partial(named, game)

    def chart(rows: Sequence[RowOdds]) -> None:
        labels = ["; then ".join(map(name, row.results)) or "No event" for row in rows]
        _chart(page, [(label, row.probability) for label, row in zip(labels, rows, strict=True)])

    page.line(game.title, style="bold")
    for id, rows in tables.items():
        table = game.tables[id]
        modified = ", with its modifiers" if table.modifiers else ""
        page.heading(f"{table.title} [{id}]: {table.dice or 'by weight'}{modified}")
        chart(rows)
        blank = sum(row.probability for row in rows if not row.results)
        if 0 < blank < 1:
            page.line(f"Something comes up with probability {1 - blank}.", lead="  ")
        overall = overall_odds(session, id)
        if overall != {row.event: row.probability for row in rows if row.results}:
            page.heading(f"{table.title} [{id}]: each event's overall chance")
            _chart(page, [(name(it), chance) for it, chance in overall.items()])
    for id, rows in decks.items():
        page.heading(f"{game.decks[id].title} [{id}]: the first card")
        chart(rows)


def _print_event(page: Page, game: Game, odds: EventOdds, in_full: bool) -> None:
    event = game.events[odds.event]
    page.line(named(game, event.id), style="bold")
    if event.summary:
        page.lines(event.summary)
    page.line(
        "Where a player decides, every option counts as equally likely, unless it has a weight.",
        style="dim",
    )
    page.line(_completeness(odds), style="yellow" if odds.unexplored else "dim")

    figures = odds.estimates or odds
    most = None if in_full else _MOST_SHOWN
    outcomes: Sequence[tuple[Any, Figure]] = (
        odds.estimates.outcomes
        if odds.estimates
        else [(it.records, it.probability) for it in odds.outcomes]
    )
    page.heading(f"Outcomes: {'at least ' if odds.unexplored else ''}{len(outcomes):,}")
    texts = [("\n".join(printable(it.text) for it in each), chance) for each, chance in outcomes]
    if in_full or not _all_are_rare(odds):
        _chart(page, [(text or "Nothing happens.", it) for text, it in texts], most, split=True)
    else:
        page.line("Each is too rare for the samples to rank them. --all lists them.", lead="  ")
    if len(outcomes) > 1 and any(len(each) > 1 for each, _ in outcomes):
        page.heading("The chance of each line")
        _chart(page, [*figures.lines.items()], most)
    if len(outcomes) > _MOST_SHOWN:
        for name, values in figures.fields.items():
            if len(values) > 1:
                page.heading(name)
                rows = [(str(value), it) for value, it in values.items()]
                _chart(page, rows, None if in_full else _MOST_VALUES)
    if figures.gains:
        is_partial = odds.unexplored and not odds.estimates
        page.heading(f"Expected gains{' on the explored branches' if is_partial else ''}")
    for (player, measure), gain in figures.gains.items():
        if isinstance(gain, Estimate):
            page.line(f"{player}: about {gain} {measure}", lead="  ")
        else:
            exact = f" ({gain})" if 1 < gain.denominator < _LONGEST_DENOMINATOR else ""
            page.line(f"{player}: {float(gain):+.4g} {measure}{exact}", lead="  ")


def _all_are_rare(odds: EventOdds) -> bool:
    """Return True if the outcome that looks likeliest may owe that to a few lucky samples."""
    if not odds.estimates:
        return False
    _, likeliest = odds.estimates.outcomes[0]
    return likeliest.value < _FEW_SAMPLES * odds.unexplored / odds.estimates.samples


def _completeness(odds: EventOdds) -> str:
    if not odds.unexplored:
        return "Every branch is explored, so the figures are exact."
    unexplored = f"Unexplored: {_in_words(odds.unexplored)}."
    if not odds.estimates:
        return f"{unexplored} Those branches go on too long. Each chance may be that much too low."
    return (
        f"{unexplored} That part is sampled {odds.estimates.samples:,} times, so the figures are "
        "estimates (~), with 95% confidence intervals. A larger --budget narrows them."
    )


def _in_words(chance: Fraction) -> str:
    percent = _percent(chance)
    return f"{chance} ({percent})" if chance.denominator < _LONGEST_DENOMINATOR else percent


def _percent(chance: Fraction | float) -> str:
    if chance < Fraction(1, 10_000):
        return "<0.01%"
    return ">99.99%" if 1 > chance > Fraction(9_999, 10_000) else f"{float(chance):.2%}"


def _chart(
    page: Page,
    rows: Sequence[tuple[str, Figure]],
    most: int | None = None,
    *,
    split: bool = False,
) -> None:
    """Print the chance of each of the first `most` rows, with a bar on a terminal."""
    shown = rows[:most]
    cells = [_cells(it) for _, it in shown]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    sizes = [it.value if isinstance(it, Estimate) else float(it) for _, it in shown]
    likeliest = max(sizes, default=0) or 1
    for (label, _), (first, second), size in zip(shown, cells, sizes, strict=True):
        lead = f"  {first:>{widths[0]}} {second:>{max(widths[1], 7)}}  "
        if page.stream.isatty():
            lead += _bar(size / likeliest, page.stream.encoding)
        for line in label.split("\n") if split else [label]:
            page.line(line, lead=lead)
            lead = " " * len(lead)
    if len(rows) > len(shown):
        page.line(f"and {len(rows) - len(shown):,} more, which --all lists", lead="  ", style="dim")


def _cells(chance: Figure) -> tuple[str, str]:
    """Return a fraction and its percentage, or an estimate and its interval."""
    if isinstance(chance, Estimate):
        return (
            f"~{_percent(chance.value)}",
            f"({100 * (chance.low or 0):.2f} to {100 * (chance.high or 0):.2f})",
        )
    short = isinstance(chance, Fraction) and chance.denominator < _LONGEST_DENOMINATOR
    return str(chance) if short else "", _percent(chance)


def _bar(share: float, encoding: str) -> str:
    whole, eighths = divmod(max(round(share * _BAR_WIDTH * 8), 1), 8)
    if encoding.lower().startswith("utf"):
        return ("█" * whole + " ▏▎▍▌▋▊▉"[eighths].strip()).ljust(_BAR_WIDTH + 1)
    return ("#" * max(whole, 1)).ljust(_BAR_WIDTH + 1)
