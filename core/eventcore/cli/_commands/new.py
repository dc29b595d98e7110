"""`eventcore new`."""

import os
from pathlib import Path

import click

from eventcore import InputError
from eventcore._scaffold.project import new_project, write_project
from eventcore.cli import cli, printable
from eventcore.forms import as_command


@click.command("new")
@click.argument("name")
@click.option("--expands", metavar="GAME", help="Write an expansion of this installed game.")
@click.option(
    "--tool",
    is_flag=True,
    help="Write a tool plugin, with a command, a file reader and an observer.",
)
def command(name: str, expands: str | None, tool: bool) -> None:
    """Write a new plugin project into the folder NAME.

    By default it is a small game that works, with its tests and its manual. If NAME is a path,
    its last part names the plugin.
    """
    if tool and expands is not None:
        raise InputError("A tool plugin expands no game. Give --tool or --expands.")
    plugin = os.path.basename(os.path.abspath(name)) if name else name
    if tool and plugin.lower().replace("_", "-") in cli.list_commands(click.get_current_context()):
        raise InputError(f"There is a command called {plugin} already. Choose another name.")
    files, trial = new_project(plugin, expands, tool=tool)
    write_project(files, Path(name))
    lines = [
        f"Wrote {name}:",
        *(f"  {path}" for path in sorted(files)),
        "",
        "Next:",
        f"  {as_command(['cd', name])}",
        '  pip install -e ".[test]"',
        "  pytest",
        f"  eventcore {trial}",
    ]
    print("\n".join(map(printable, lines)))
