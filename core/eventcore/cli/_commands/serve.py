"""`eventcore serve`."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO, Any

import click

from eventcore import Game
from eventcore._bridge.lines import MAX_LINE_BYTES, Lines
from eventcore._bridge.server import Server
from eventcore.cli._arguments import players_option, read_world, with_game, world_option

_STDIN, _STDOUT, _STDERR = 0, 1, 2


@contextmanager
def _closed_quietly(descriptor: int) -> Iterator[IO[bytes]]:
    """Each line is flushed at once, so closing could only repeat a failure that is known."""
    sink = open(descriptor, "wb")  # noqa: SIM115
    try:
        yield sink
    finally:
        with suppress(OSError):
            sink.close()


class _OnPrivateStreams(click.Command):
    """Takes standard input and output for itself before any plugin is imported.

    From then on, to the end of the process, whatever a plugin or a program that it starts
    prints goes to standard error, and whatever it reads is empty.
    """

    def invoke(self, ctx: click.Context) -> Any:
        with open(os.dup(_STDIN), "rb") as source, _closed_quietly(os.dup(_STDOUT)) as sink:
            with open(os.devnull, "rb") as nothing:
                os.dup2(nothing.fileno(), _STDIN)
            os.dup2(_STDERR, _STDOUT)
            sys.stdout = sys.stderr
            ctx.params.update(source=source, sink=sink)
            return super().invoke(ctx)


@click.command("serve", cls=_OnPrivateStreams)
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
def command(
    game: Game,
    world_file: str | None,
    players: list[str] | None,
    max_line: int,
    source: IO[bytes],
    sink: IO[bytes],
) -> None:
    """Serve GAME to a host in another language.

    It speaks JSON-RPC 2.0 on standard input and output, one message a line, until its input
    ends. `eventcore schema GAME` describes every message.
    """
    lines = Lines(source, sink, max_line * 2**20)
    Server(game, lines, read_world(game, world_file), players).run()
