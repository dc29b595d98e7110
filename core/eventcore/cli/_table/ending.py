"""What is said when play stops: the balance, the decisions that wait, and how to go on."""

from collections import Counter
from typing import Any

from eventcore import Session, joined, records, say
from eventcore.cli._chronicle import describe
from eventcore.cli._language import translate
from eventcore.cli._output import Page
from eventcore.cli._savefile import SaveFile
from eventcore.cli._secrets import is_private
from eventcore.forms import as_command


def print_totals(page: Page, session: Session[Any]) -> None:
    """Sum up what events have given each player, in the game's measures."""
    totals = {measure: Counter[str]() for measure in session.game.info.measures}
    for record in session.log[session.log.start :]:
        if isinstance(record, records.Emitted) and record.is_seen_by(None):
            for player, measure, amount in record.effect.gains():
                if measure in totals:
                    totals[measure][player] += amount
    if totals:
        page.heading(say("What events gave or cost"))
    for nth, (measure, sums) in enumerate(totals.items()):
        # The first measure is the game's main one, so every player has a figure for it.
        players = [it for it in session.players if it in sums or nth == 0]
        players += sorted(sums.keys() - {*session.players})
        if figures := [joined([it, f"{sums[it]:+}" if sums[it] else 0], " ") for it in players]:
            page.line(joined(figures), lead=f"  {translate(measure)}: ")


def list_pending(page: Page, session: Session[Any]) -> None:
    """Print the decisions that wait, without giving away a player's secrets."""
    for it in session.pending:
        who = {"id": it.id, "player": it.player}
        hidden = say("Decision {id} waits for {player}, whose view shows it.", **who)
        page.line(hidden if is_private(session, it) else describe(it))


def say_how_to_go_on(page: Page, session: Session[Any], file: SaveFile | None) -> None:
    """Print the command that goes on with the game, or that it was not saved."""
    pending = session.pending
    if file is None or not file.exists():
        stopped = say("Stopped. The game was not saved: that takes --save FILE.")
        advice = say("To answer, play on a terminal or with --auto.")
        page.line(joined([stopped, advice], " ") if pending else stopped)
        return
    words = ["eventcore", "resume", file.name]
    for plugin in session.game.given:
        words += [word for source in plugin.sources for word in ("--plugin", source)]
    if session.missing == "ask":
        words += ["--world", "ask"]
    page.line(say("The game is saved. To go on: {command!s}", command=as_command(words)))
    if pending:
        flags = say("--answer {id}=ANSWER", id=pending[0].id)
        flags = say("--auto or {flag}", flag=flags) if pending[0].kind == "choice" else flags
        page.line(say("Away from a terminal, add {flags}.", flags=flags))
