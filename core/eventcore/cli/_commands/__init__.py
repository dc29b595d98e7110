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


class Deferred(click.Command):
    """Stands for a built-in command, so that only the one that runs is imported."""

    def load(self) -> click.Command:
        """Return the real command."""
        package = "eventcore.analysis._commands" if self.name in ("odds", "simulate") else __name__
        command: click.Command = import_module(f"{package}.{self.name}").command
        return command


@hookimpl
def eventcore_commands() -> list[click.Command]:
    return [Deferred(name) for name in COMMANDS]
