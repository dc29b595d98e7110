"""A report as sections of sentences and tables, which the terminal and the page draw."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeVar

from eventcore.analysis._intervals import Estimate
from eventcore.docs._catalogue import as_option

if TYPE_CHECKING:
    from eventcore.analysis._report import Balance, Difference, Report

V = TypeVar("V")

Rows = list[tuple[str, ...]]
"""A table: its heading, then its rows."""

_HOW_TO_READ_GAINS = (
    "These are the gains and losses that the game puts a number on. "
    "Other consequences, such as a lost move, are not priced.",
    "At least nine runs in ten have a net between the 5% and 95% figures.",
    "To watch a run, give its seed to eventcore play --auto, with the same rules and world.",
)


class Section(NamedTuple):
    """A part of a report.

    Attributes:
        title: Its heading.
        text: Its sentences.
        tables: What follows them.
        plot: The kind of plot that suits it, if any does.
        measure: The measure that it is about, if it is about one.
        players: Each player's figures in that measure.
    """

    title: str
    text: Sequence[str] = ()
    tables: Sequence[Rows] = ()
    plot: Literal["frequencies", "balances", "differences"] | None = None
    measure: str = ""
    players: Mapping[str, Balance | Difference] = {}


def opening(report: Report) -> list[str]:
    """Say what was played, and with which expansions and options."""
    runs, turns = _counted(report.runs, "run"), _counted(report.turns, "turn")
    lists = {"Expansions": report.expansions, "Options": _options(report)}
    return [
        f"{runs} of {turns}, seed {report.seed}. Brackets hold 95% confidence intervals.",
        *(f"{heading}: {', '.join(items)}" for heading, items in lists.items() if items),
    ]


def frequencies(report: Report) -> Iterator[Section]:
    """Tell how often and how early each event is played, and which can change nothing."""
    played: Rows = [("Event", "Played in a run", "Share of runs", "First turn")]
    idle: Rows = [("Event", "Came up in a run", "Skipped", "Changed something")]
    for it in report.events.values():
        first = str(it.first_turn or "never")
        played.append((it.title, str(it.per_run), _percent(it.share_of_runs), first))
        if it.came_up and it.changed and it.came_up.value > it.changed.value:
            idle.append((it.title, *map(_times, (it.came_up, it.skipped, it.changed))))
    plot: Literal["frequencies"] | None = "frequencies" if report.events else None
    yield Section("How often and how early events happen", (), [played], plot)
    if idle[1:]:
        yield Section("Events that can come up and change nothing", (), [idle])


def balances(report: Report) -> Iterator[Section]:
    """Tell each player's mean gains and losses, their spread, and what they leave out."""
    for measure, players in _by_measure(report.gains).items():
        title = f"What events gave or cost in a run: {measure}"
        means: Rows = [("Player", "Gained", "Lost", "Net")]
        spread: Rows = [("Player", "5%", "Median", "95%", "Worst", "Its seed")]
        for name, it in players.items():
            nets = map(_number, (*it.percentiles.values(), it.worst))
            means.append((name, str(it.gained), str(it.lost), str(it.net)))
            spread.append((name, *nets, it.worst_seed or ""))
        if any(it.by_event for it in players.values()):
            yield Section(title, (), [means, spread], "balances", measure, players)
        else:
            yield Section(title, ["No event changed it."])
    if report.gains:
        yield Section("How to read the gains", _HOW_TO_READ_GAINS)
    if report.gains and report.unpriced:
        titles = "; ".join(report.events[it].title for it in report.unpriced)
        text = "In these runs the stand-in host gave no price to what these events changed"
        yield Section("Events without a price", [f"{text}: {titles}."])


def differences(report: Report) -> Iterator[Section]:
    """In a comparison, tell each player's net on both sides, and the difference."""
    if not (baseline := report.baseline):
        return
    yield Section("What the change of rules does in a run", [_compared(report, baseline)])
    for measure, players in _by_measure(report.differences).items():
        title = f"Difference in {measure}"
        rows: Rows = [("Player", "Before", "After", "Difference")]
        for name, difference in players.items():
            sides = (it.gains.get((name, measure)) for it in (baseline, report))
            nets = (f"{it.net.value if it else 0:z,.2f}" for it in sides)
            rows.append((name, *nets, str(difference.net)))
        if any(it.by_event for it in players.values()):
            yield Section(title, (), [rows], "differences", measure, players)
        else:
            yield Section(title, ["No run differed."])


def sources(report: Report, figure: Balance | Difference) -> list[tuple[str, str]]:
    """Return each event, of either game in a comparison, with its part of a figure."""
    events = {**(report.baseline or report).events, **report.events}
    return [
        (events[id].title if id else "Through the host, such as changed income", str(net))
        for id, net in figure.by_event.items()
    ]


def _compared(report: Report, baseline: Report) -> str:
    if not report.differences:
        return "The game has no gains to compare. Its effects need a gains() method."
    ours, theirs = ([*it.expansions, *_options(it)] for it in (report, baseline))
    added = ", ".join(it for it in ours if it not in theirs)
    removed = ", ".join(it for it in theirs if it not in ours)
    if not (added or removed):
        return "The game is compared with itself, on the same luck."
    return (
        f"The net {f'with {added}' if added else 'without'}, minus the net "
        f"{f'with {removed}' if removed else 'without'}, when both games have the same luck."
    )


def _options(report: Report) -> list[str]:
    """Spell the options as --option takes them."""
    return [f"{name}={as_option(value)}" for name, value in report.options.items()]


def _times(rate: Estimate | None) -> str:
    return str(rate) if rate and rate.value else "never"


def _number(value: float) -> str:
    return f"{value:,}" if isinstance(value, int) else f"{value:,.4g}"


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _percent(share: Estimate) -> str:
    return f"{share.value:.1%} ({100 * (share.low or 0):.1f} to {100 * (share.high or 0):.1f})"


def _by_measure(figures: Mapping[tuple[str, str], V]) -> dict[str, dict[str, V]]:
    """Group figures that are keyed by (player, measure): first by measure, then by player."""
    measures: defaultdict[str, dict[str, V]] = defaultdict(dict)
    for (player, measure), figure in figures.items():
        measures[measure][player] = figure
    return measures
