"""What `play` and `resume` share."""

from collections.abc import Callable
from typing import Any

import click

from eventcore import Session, joined, say
from eventcore.cli._arguments import json_option
from eventcore.cli._chronicle import describe
from eventcore.cli._language import language_option
from eventcore.cli._output import Page
from eventcore.cli._secrets import is_private
from eventcore.cli._table.loop import PlayLoop
from eventcore.forms import as_command

ASK = "ask"
TURNS = click.IntRange(0, 1_000_000)


def play_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Add --auto, --pause, --json and --language."""
    auto = click.option("--auto", is_flag=True, help="Make the players' choices at random.")
    pause = click.option(
        "--pause",
        is_flag=True,
        help="Wait in each phase in which an event applies or there may be news to report.",
    )
    return auto(pause(json_option(language_option(command))))


def play_on(loop: PlayLoop, until_turn: int, *, pause: bool) -> None:
    """Play, then sum up or say how to go on."""
    try:
        finished = loop.play(until_turn, pause=pause)
    except KeyboardInterrupt:
        loop.page.line()
        _say_how_to_go_on(loop)
        raise click.Abort from None
    if not finished:
        list_pending(loop.page, loop.session)
        _say_how_to_go_on(loop)
    elif loop.session.turn > 1 and loop.session.missing is None:
        # On a real board, what a lasting value costs is worked out by people, and never logged.
        loop.chronicle.print_totals(loop.session)


def list_pending(page: Page, session: Session[Any]) -> None:
    """Print the decisions that wait, without giving away a player's secrets."""
    for it in session.pending:
        hidden = say(
            "Decision {id} waits for {player}, whose view shows it.", id=it.id, player=it.player
        )
        page.line(hidden if is_private(session, it) else describe(it))


def _say_how_to_go_on(loop: PlayLoop) -> None:
    page, session, file, pending = loop.page, loop.session, loop.file, loop.session.pending
    if file is None or not file.exists():
        stopped = say("Stopped. The game was not saved: that takes --save FILE.")
        advice = say("To answer, play on a terminal or with --auto.")
        page.line(joined([stopped, advice], " ") if pending else stopped)
        return
    sources = [word for plugin in session.game.given for word in plugin.sources]
    words = [
        *("eventcore", "resume", file.name),
        *(word for source in sources for word in ("--plugin", source)),
        *(("--world", ASK) if session.missing == ASK else ()),
    ]
    page.line(say("The game is saved. To go on: {command!s}", command=as_command(words)))
    if pending:
        flags = say("--answer {id}=ANSWER", id=pending[0].id)
        flags = say("--auto or {flag}", flag=flags) if pending[0].kind == "choice" else flags
        page.line(say("Away from a terminal, add {flags}.", flags=flags))
