"""`eventcore simulate`."""

import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager

import click

from eventcore import Game, InputError
from eventcore.analysis import _wording as words
from eventcore.analysis._executors import cluster, processes
from eventcore.analysis._page import require_plots
from eventcore.analysis._report import Report
from eventcore.analysis._simulation import DEFAULT_RUNS, MAX_RUNS, MAX_TURNS, Interrupted, simulate
from eventcore.cli import (
    OutputFile,
    Page,
    force_option,
    json_option,
    players_option,
    print_json,
    seed_option,
    warn,
    with_game,
    world_option,
)
from eventcore.cli._arguments import host_option, read_board

_MOST_SOURCES = 5
_MAX_JOBS = 256


@click.command("simulate", short_help="Play many games, and report who gains.")
@with_game
@click.option(
    "--runs",
    type=click.IntRange(1, MAX_RUNS),
    default=DEFAULT_RUNS,
    metavar="N",
    help=f"How many games to play; by default {DEFAULT_RUNS}.",
)
@click.option(
    "--turns",
    type=click.IntRange(1, MAX_TURNS),
    metavar="N",
    help="By default, the game's usual length.",
)
@click.option(
    "--compare",
    is_flag=True,
    help="Also play each run without the given expansions and options, on the same luck.",
)
@seed_option
@world_option
@host_option
@players_option
@click.option("--jobs", type=click.IntRange(1, _MAX_JOBS), metavar="N", help="Use N processes.")
@click.option("--scheduler", metavar="ADDRESS", help="Use the Dask cluster at this address.")
@click.option("--html", metavar="FILE", help="Also write a page with plots.")
@force_option
@json_option
def command(
    game: Game,
    runs: int,
    turns: int | None,
    compare: bool,
    seed: str | None,
    world_file: str | None,
    host: str | None,
    players: list[str] | None,
    jobs: int | None,
    scheduler: str | None,
    html: str | None,
    force: bool,
    as_json: bool,
) -> None:
    """Play GAME many times with random decisions, and report what its events did.

    Ctrl-C reports the runs so far.
    """
    if jobs is not None and scheduler is not None:
        raise InputError("Give --jobs or --scheduler, not both.")
    world, interrupted = read_board(game, world_file, host), False
    file = None if html is None else OutputFile(html, force=force, replaces=_is_a_report)
    if file:
        require_plots()
    with _workers(min(jobs or 1, runs), scheduler) as (executor, workers), _progress(runs) as show:
        try:
            report = simulate(
                game,
                against=game.with_rules(options={}, expansions=[]) if compare else None,
                runs=runs,
                turns=turns,
                seed=seed,
                world=world,
                players=players,
                executor=executor,
                workers=workers,
                progress=show,
            )
        except Interrupted as interruption:
            report, interrupted = interruption.report, True
    try:
        if as_json:
            print_json(report.to_data())
        else:
            _print_report(Page(), report)
    finally:
        # A reader that closes the pipe early, as `head` does, must not cost the page.
        if file:
            file.write(report.to_html())
    if interrupted:
        warn(f"eventcore: stopped after {report.runs:,} of {runs:,} runs.")
        raise click.Abort


@contextmanager
def _workers(jobs: int, scheduler: str | None) -> Iterator[tuple[Executor | None, int | None]]:
    if scheduler is not None:
        with cluster(scheduler) as (executor, threads):
            if not threads:
                warn("eventcore: the cluster has no workers yet. Waiting for one.")
            yield executor, threads or None
    elif jobs > 1:
        with processes(jobs) as executor:
            yield executor, jobs
    else:
        yield None, None


@contextmanager
def _progress(runs: int) -> Iterator[Callable[[int], None] | None]:
    if not sys.stderr.isatty():
        yield None
        return
    from rich import console, progress

    columns = (progress.BarColumn(), progress.MofNCompleteColumn(), progress.TimeRemainingColumn())
    # No thread redraws the bar, because worker processes may be forked while it shows.
    with progress.Progress(
        "Runs", *columns, console=console.Console(stderr=True), auto_refresh=False, transient=True
    ) as bar:
        task = bar.add_task("", total=runs)
        yield lambda done: bar.update(task, completed=done, refresh=True)


def _is_a_report(head: str) -> bool:
    return head.startswith("<!DOCTYPE html>") and ": balance report</title>" in head


def _print_report(page: Page, report: Report) -> None:
    page.line(report.title, style="bold")
    for line in words.opening(report):
        page.line(line)
    # On a terminal the end is what stays in sight.
    for section in (
        *words.frequencies(report),
        *words.balances(report),
        *words.differences(report),
    ):
        page.heading(section.title)
        for line in section.text:
            page.line(line)
        for rows in section.tables:
            page.table(rows)
        if section.plot == "differences":
            sources = {name: words.sources(report, it) for name, it in section.players.items()}
            rows = [("Due to", "Player", "Difference")]
            for name, its in sources.items():
                rows += [(event, name, amount) for event, amount in its[:_MOST_SOURCES]]
            page.table(rows)
            if any(len(it) > _MOST_SOURCES for it in sources.values()):
                page.line("These are the largest parts. --json and --html have all.", style="dim")
