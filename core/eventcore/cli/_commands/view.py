"""`eventcore view`."""

from typing import Any

import click

from eventcore import joined, say
from eventcore.chronicle import scenes
from eventcore.cli._arguments import accept_changes_option, json_option, plugin_option
from eventcore.cli._chronicle import describe, print_in_force, print_scenes
from eventcore.cli._language import language_option, speak
from eventcore.cli._output import Page, print_json
from eventcore.cli._savefile import open_save
from eventcore.cli._secrets import deck_lines


@click.command("view")
@click.argument("save", metavar="FILE")
@click.argument("player", required=False)
@click.option(
    "--since", type=click.IntRange(0), default=0, metavar="N", help="Leave out the first N records."
)
@click.option("--referee", is_flag=True, help="Show every player's secrets.")
@plugin_option
@accept_changes_option
@json_option
@language_option
def command(
    save: str, player: str | None, since: int, referee: bool, as_json: bool, **loading: Any
) -> None:
    """Show the save FILE as PLAYER sees it.

    Without PLAYER, it shows only what is public.
    """
    if referee and player is not None:
        raise click.UsageError("Give PLAYER or --referee, not both.")
    session = open_save(save, **loading)
    view, game = session.view(player, since=since, secrets=referee), session.game
    if as_json:
        print_json(view.to_data())
        return
    page = Page()
    speak(game=game, players=session.players)
    viewer = say("the referee") if referee else view.player or say("an onlooker")
    page.line(
        say("{game}, as {viewer} sees it", game=game.title, viewer=viewer), style="bold underline"
    )
    page.line(say("Commitment: {hash!s}", hash=view.commitment))
    print_scenes(page, scenes(game, [*view.log, *view.draft]))
    page.heading(say("Now: {date}", date=view.date))
    print_in_force(page, view.in_force)
    for line in deck_lines(game, view):
        page.line(line, lead="  ")
    if view.waiting_for:
        page.line(say("Waiting for {players}", players=joined(view.waiting_for)), lead="  ")
    for decision in view.pending:
        page.line(describe(decision), lead="  ", style="bold")
