"""The built-in commands, as a tool plugin. Each is the `command` of the module with its name."""

from importlib import import_module

import click

from eventcore import hookimpl

COMMANDS = (
    "games",
    "show",
    "roll",
    "play",
    "resume",
    "rule",
    "view",
    "verify",
    "odds",
    "simulate",
    "serve",
    "schema",
    "new",
    "check",
    "translate",
)


def load(name: str) -> click.Command:
    """Import one of the commands."""
    package = "eventcore.analysis._commands" if name in ("odds", "simulate") else __name__
    command: click.Command = import_module(f"{package}.{name}").command
    return command


@hookimpl
def eventcore_commands() -> list[click.Command]:
    """Only take the names, so that no command is imported before it is needed."""
    return [click.Command(name) for name in COMMANDS]
