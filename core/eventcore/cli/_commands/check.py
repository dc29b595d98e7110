"""`eventcore check`: the conformance suite, and the check of a host's world."""

import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

import attrs
import click

from eventcore import Game
from eventcore.cli._arguments import (
    host_option,
    json_option,
    players_option,
    read_board,
    with_game,
    world_option,
)
from eventcore.cli._output import print_json, printable, warn
from eventcore.testing._conformance.hosts import problems_of
from eventcore.testing._conformance.old_saves import problems_of_saves
from eventcore.testing._conformance.plan import CHECKS, RUNS, TIME_LIMIT, Plan, Verdict, make_plan
from eventcore.testing._conformance.process import verdicts
from eventcore.testing._conformance.recording import record

_MARKS = {"passed": ("ok", "green"), "failed": ("FAILED", "red"), "skipped": ("skipped", "yellow")}


@click.command("check")
@with_game
@click.option("--seed", type=int, default=0, metavar="N", help="The first game's seed.")
@click.option(
    "--runs", type=int, metavar="N", default=RUNS, show_default=True, help="Play N random games."
)
@click.option(
    "--turns",
    type=int,
    metavar="N",
    help="Play N turns in each. By default the game's usual length, up to 24.",
)
@world_option
@click.option(
    "--only", metavar="CHECK", multiple=True, help=f"Run only this check: {', '.join(CHECKS)}."
)
@click.option(
    "--excuse", metavar="EVENT", multiple=True, help="Do not fail if this event never happens."
)
@click.option(
    "--time-limit",
    type=float,
    default=TIME_LIMIT,
    metavar="SECONDS",
    show_default=True,
    help="How long one step may take.",
)
@click.option("--record", "new", metavar="DIR", help="Write saves of this release into DIR.")
@click.option("--saves", "old", metavar="DIR", help="Check the saves of earlier releases in DIR.")
@host_option
@players_option
@json_option
def command(
    game: Game,
    world_file: str | None,
    new: str | None,
    old: str | None,
    host: str | None,
    as_json: bool,
    **settings: Any,
) -> int:
    """Find bugs in a game's plugin, or in your own World class.

    GAME is an installed game or a Python file. The exit status is 1 if a check fails.

    With --host, it checks that your board fits the game. If the game has no board of its own,
    or with --only, the checks of the plugin then run on yours.

    With --record or --saves, it does only that.
    """
    world = read_board(game, world_file, host)
    plan = make_plan(game, world=world, world_file=world_file, **settings)
    if new is not None or old is not None:
        problems = [] if old is None else problems_of_saves(game, Path(old))
        done = [] if old is None else [f"The saves in {old} load, verify and play on."]
        if new is not None and not problems:
            done.append(f"Wrote {record(plan, Path(new))} saves of {game.name} into {new}.")
        return _report(game, problems, done, f"saves of {game.name} would break", as_json)
    if callable(plan.world):
        with redirect_stdout(sys.stderr):  # What the host prints is no part of the report.
            problems = problems_of(plan, plan.world)
        if problems or (game.info.reference_world and not plan.only):
            fits, misfits = f"{host} fits {game.name}.", f"{host} does not fit {game.name}"
            return _report(game, problems, [fits], misfits, as_json)
    return _check_game(plan, as_json)


def _check_game(plan: Plan, as_json: bool) -> int:
    heard = []
    for verdict in verdicts(plan):
        heard.append(verdict)
        if not as_json:
            _print(verdict)
    failed = [verdict.check for verdict in heard if verdict.status == "failed"]
    if as_json:
        checks = [attrs.asdict(verdict) for verdict in heard]
        fits: dict[str, object] = {"problems": []} if callable(plan.world) else {}
        print_json({"game": plan.game.name, "passed": not failed, "checks": checks, **fits})
    elif not failed:
        click.echo(
            printable(f"{plan.game.name} passes {len(heard)} check{'s' * (len(heard) != 1)}.")
        )
    if failed:
        warn(f"eventcore: {plan.game.name} fails these checks: {', '.join(failed)}.")
    return 1 if failed else 0


def _print(verdict: Verdict) -> None:
    mark, colour = _MARKS[verdict.status]
    heading = f"{click.style(mark.ljust(7), fg=colour)} {verdict.check:8} {CHECKS[verdict.check]}"
    lines = [*map(printable, verdict.lines())]
    if verdict.status != "failed":
        heading += f" ({lines.pop(0)})"
    click.echo("\n    ".join([heading, *lines]))


def _report(game: Game, problems: list[str], done: list[str], failure: str, as_json: bool) -> int:
    if as_json:
        print_json({"game": game.name, "passed": not problems, "problems": problems})
    else:
        for line in problems or done:
            click.echo(printable(line))
    if problems:
        warn(f"eventcore: {failure}.")
    return 1 if problems else 0
