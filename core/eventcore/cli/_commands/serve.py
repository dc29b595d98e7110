"""`eventcore serve`."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import Any

import click

from eventcore import Game
from eventcore._bridge.lines import MAX_LINE_BYTES, Lines
from eventcore._bridge.server import Server
from eventcore.cli._arguments import players_option, read_world, with_game, world_option

_STDIN, _STDOUT, _STDERR = 0, 1, 2


def _on_private_streams(command: Callable[..., None]) -> Callable[..., None]:
    """Take standard input and output for the protocol, before any plugin is imported.

    From then on, to the end of the process, whatever a plugin or a program that it starts
    prints goes to standard error, and whatever it reads is empty.
    """

    @wraps(command)
    def run(max_line: int, **others: Any) -> None:
        with open(os.dup(_STDIN), "rb") as source, open(os.dup(_STDOUT), "wb") as sink:
            with open(os.devnull, "rb") as nothing:
                os.dup2(nothing.fileno(), _STDIN)
            os.dup2(_STDERR, _STDOUT)
            sys.stdout = sys.stderr
            try:
                command(lines=Lines(source, sink, max_line * 2**20), **others)
            finally:
                # Each line is flushed at once, so closing could only repeat a known failure.
                with suppress(OSError):
                    sink.close()

    return run


@click.command("serve")
@_on_private_streams
@with_game
@world_option
@players_option
@click.option(
    "--max-line",
    metavar="MIB",
    type=click.IntRange(1, 1024),
    default=MAX_LINE_BYTES // 2**20,
    show_default=True,
    help="The longest line to accept, in MiB.",
)
def command(game: Game, world_file: str | None, players: list[str] | None, lines: Lines) -> None:
    """Serve GAME to a host in another language.

    It speaks JSON-RPC 2.0 on standard input and output, one message a line, until its input
    ends. `eventcore schema GAME` describes every message.
    """
    Server(game, lines, read_world(game, world_file), players).run()
