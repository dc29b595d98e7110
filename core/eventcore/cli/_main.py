"""The `eventcore` command: it finds a command, runs it and reports its errors."""

import atexit
import contextlib
import os
import sys
import traceback
import warnings
from collections.abc import Sequence
from contextvars import copy_context
from typing import NoReturn

import click

import eventcore
from eventcore import EventcoreError, find_commands, find_name
from eventcore.cli import _commands
from eventcore.cli._language import translate
from eventcore.cli._output import explain, warn
from eventcore.cli._streams import OutputFailed, watched_streams

_INTERRUPTED = 130
_PLUGIN, _GIVEN, _FOUND = "--plugin", "eventcore.given_tools", "eventcore.commands"


class _Commands(click.Group):
    """Finds commands through `eventcore_commands`. A built-in one imports no other tool."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # A file in --plugin may add the very command, so it counts on either side of its name.
        words, plugins = _without_plugins(args)
        ctx.meta[_GIVEN] = plugins
        # A game's file can import those beside it. They come last, so they hide no other module.
        files = [it for it in (*words, *plugins) if it.lower().endswith(".py")]
        sys.path += sorted({os.path.dirname(os.path.abspath(it)) for it in files} - {*sys.path})
        return super().parse_args(ctx, words)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, command, words = super().resolve_command(ctx, args)
        if command and any(_PLUGIN in it.opts for it in command.params):
            words = [*(f"{_PLUGIN}={it}" for it in ctx.meta[_GIVEN]), *words]
        elif ctx.meta[_GIVEN] and name in _commands.COMMANDS:
            raise click.NoSuchOption(_PLUGIN)
        return name, command, words

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self._all(ctx))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        if cmd_name not in _commands.COMMANDS:
            cmd_name = find_name(cmd_name, self._all(ctx), "command")
        is_built_in = cmd_name in _commands.COMMANDS
        return _commands.load(cmd_name) if is_built_in else self._all(ctx)[cmd_name]

    def _all(self, ctx: click.Context) -> dict[str, click.Command]:
        if _FOUND not in ctx.meta:
            files = [it for it in ctx.meta.get(_GIVEN, ()) if it.lower().endswith(".py")]
            with contextlib.redirect_stdout(sys.stderr):
                ctx.meta[_FOUND] = find_commands([_commands, *files])
        found: dict[str, click.Command] = ctx.meta[_FOUND]
        return found


def _without_plugins(args: Sequence[str]) -> tuple[list[str], list[str]]:
    """Return the words of a command line other than `--plugin FILE`, and those files."""
    words, plugins, left = [], [], [*args]
    while left and left[0] != "--":
        word = left.pop(0)
        if word == _PLUGIN and left:
            plugins.append(left.pop(0))
        elif word.startswith(f"{_PLUGIN}="):
            plugins.append(word.partition("=")[2])
        else:
            words.append(word)
    return words + left, plugins


@click.group("eventcore", cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(eventcore.__version__, message="eventcore %(version)s")
def cli() -> None:
    """Run a board game's random events."""


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    """Run a command and exit. Bad input ends in one line on standard error, not a traceback."""
    with watched_streams(), warnings.catch_warnings():
        warnings.showwarning = lambda message, *_, **__: warn(f"eventcore: warning: {message}")
        try:
            status = copy_context().run(_run, arguments)  # Its language ends with it.
            sys.stdout.flush()
        except OutputFailed as failure:
            if not isinstance(failure.__cause__, BrokenPipeError):
                warn(f"eventcore: Cannot write to standard output: {failure}.")
            status = 1
    if arguments is None:
        # This runs before any exit handler of a plugin, whose printing would follow the data.
        atexit.register(setattr, sys, "stdout", sys.stderr)
    sys.exit(status)


def _run(arguments: Sequence[str] | None) -> int:
    try:
        status = cli.main(arguments, prog_name="eventcore", standalone_mode=False)
        return status if isinstance(status, int) else 0
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message())
        return 0
    except click.ClickException as error:
        warn(f"eventcore: {error.format_message()}")
        return error.exit_code
    except click.Abort:
        return _INTERRUPTED
    except (EventcoreError, OSError) as error:
        warn(f"eventcore: {translate(explain(error))}")
    except MemoryError:
        warn("eventcore: There is not enough memory.")
    except Exception as error:
        # Such as a typo in a plugin's __str__, which runs only when a record is printed.
        warn(f"eventcore: {_with_its_place(error)}")
    return 1


def _with_its_place(error: Exception) -> str:
    """Return the exception on one line, with the last place outside eventcore that it passed."""
    ours = tuple(os.path.dirname(it.__file__ or "") + os.sep for it in (eventcore, click))
    frames = traceback.extract_tb(error.__traceback__)
    foreign = [it for it in frames if not it.filename.startswith((*ours, "<"))]
    place = [f" (at {os.path.basename(it.filename)}:{it.lineno})" for it in foreign[-1:]]
    return f"{type(error).__name__}: {error}{''.join(place)}"
