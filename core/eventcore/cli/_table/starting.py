"""What `play` and `resume` share."""

from collections.abc import Callable
from typing import Any

import click

from eventcore import Session, joined, say
from eventcore.cli._arguments import json_option
from eventcore.cli._chronicle import Chronicle, JsonLines, describe
from eventcore.cli._language import language_option
from eventcore.cli._output import Page
from eventcore.cli._savefile import SaveFile
from eventcore.cli._secrets import is_private
from eventcore.cli._table.loop import PlayLoop
from eventcore.forms import as_command

ASK = "ask"
MAX_TURNS = 1_000_000
TURNS = click.IntRange(0, MAX_TURNS)


def play_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Add --auto, --pause, --json and --language."""
    auto = click.option("--auto", is_flag=True, help="Make the players' choices at random.")
    pause = click.option(
        "--pause",
        is_flag=True,
        help="Wait in each phase in which an event applies or there may be news to report.",
    )
    return auto(pause(json_option(language_option(command))))


def chronicle_for(session: Session[Any], *, as_json: bool) -> Chronicle:
    """Return what prints a session's records. With JSON, people read standard error."""
    kind = JsonLines if as_json else Chronicle
    return kind(
        Page(stderr=as_json), session.game, session.players, for_the_board=session.missing == ASK
    )


def play_on(
    loop: PlayLoop, chronicle: Chronicle, file: SaveFile | None, until_turn: int, *, pause: bool
) -> None:
    """Play, then sum up or say how to go on."""
    try:
        finished = loop.play(until_turn, pause=pause)
    except KeyboardInterrupt:
        chronicle.page.line()
        _say_how_to_go_on(chronicle.page, loop.session, file)
        raise click.Abort from None
    session = loop.session
    if not finished:
        list_pending(chronicle.page, session)
        _say_how_to_go_on(chronicle.page, session, file)
    elif session.turn > 1 and session.missing is None:
        # On a real board, what a lasting value costs is worked out by people, and never logged.
        chronicle.print_totals(session)


def list_pending(page: Page, session: Session[Any]) -> None:
    """Print the decisions that wait, without giving away a player's secrets."""
    for it in session.pending:
        hidden = say(
            "Decision {id} waits for {player}, whose view shows it.", id=it.id, player=it.player
        )
        page.line(hidden if is_private(session, it) else describe(it))


def _say_how_to_go_on(page: Page, session: Session[Any], file: SaveFile | None) -> None:
    pending = session.pending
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
