"""The command line, and the parts that a tool plugin's own command is built from.

Return click commands from the hook `eventcore_commands`. With these options and ways to print
and write, such a command treats files and terminals as the built-in ones do.
"""

from eventcore.cli._arguments import (
    force_option,
    json_option,
    players_option,
    plugin_option,
    read_rolls,
    read_world,
    seed_option,
    with_game,
    world_option,
)
from eventcore.cli._files import OutputFile
from eventcore.cli._main import cli as cli
from eventcore.cli._main import main
from eventcore.cli._output import Page, print_data, print_json, printable, prints_data, warn

__all__ = [
    "OutputFile",
    "Page",
    "force_option",
    "json_option",
    "main",
    "players_option",
    "plugin_option",
    "print_data",
    "print_json",
    "printable",
    "prints_data",
    "read_rolls",
    "read_world",
    "seed_option",
    "warn",
    "with_game",
    "world_option",
]
