"""`eventcore play`."""

import contextlib
from typing import Any

import click

from eventcore import Game, SaveError, Session, say
from eventcore.cli._arguments import (
    TURNS,
    force_option,
    play_options,
    players_option,
    read_rolls,
    read_world,
    seed_option,
    with_game,
)
from eventcore.cli._savefile import SaveFile
from eventcore.cli._table.board import read_map
from eventcore.cli._table.loop import PlayLoop


@click.command("play")
@with_game
@click.option(
    "--turns", type=TURNS, metavar="N", help="Play N turns. By default, the game's usual length."
)
@players_option
@seed_option
@click.option("--rolls", default="", metavar="3,5", help="Use these totals for the first rolls.")
@click.option(
    "--dice",
    type=click.Choice(["seeded", "physical"], case_sensitive=False),
    default="seeded",
    help="With physical, you roll real dice and draw real cards, and type the results.",
)
@click.option(
    "--world",
    metavar="FILE|ask",
    help="Play on the position in FILE. With ask, play on a real board and answer questions.",
)
@click.option(
    "--map", "map_file", metavar="FILE", help="Read the real board's map from a world file."
)
@click.option("--save", metavar="FILE", help="Save the game in this file as you play.")
@force_option
@play_options
def command(
    game: Game[Any],
    turns: int | None,
    rolls: str,
    world: str | None,
    map_file: str | None,
    save: str | None,
    force: bool,
    auto: bool,
    pause: bool,
    as_json: bool,
    **settings: Any,
) -> None:
    """Play a new game.

    GAME is an installed game's name, a Python file, or a file that a tool plugin reads.
    """
    asking = (world or "").lower() == "ask"
    session: Session[Any] = Session(
        game,
        world=None if asking else read_world(game, world),
        missing="ask" if asking else None,
        rolls=read_rolls(rolls),
        **settings,
    )
    if map_file is not None:
        read_map(session, read_world(game, map_file))
    file = None if save is None else SaveFile(save)
    with file.locked() if file else contextlib.nullcontext():
        if file and file.exists() and not force:
            raise SaveError(
                say("{file!s} exists. Go on with `eventcore resume`, or add --force.", file=save)
            )
        turns = game.info.turns if turns is None else turns
        loop = PlayLoop(session, file, as_json=as_json, auto=auto, pause=pause)
        # Otherwise the first move saves, so that a wrong roll fails before a file is replaced.
        if turns == 0:
            loop.journal.add(session)
        if not as_json:
            loop.page.line(game.title, style="bold underline")
        if file and (not as_json or turns == 0):
            loop.page.line(say("Commitment: {hash!s}", hash=session.commitment))
        loop.play(1 + turns)
