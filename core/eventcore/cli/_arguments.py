"""The arguments that several commands share."""

import contextlib
import os
import re
import sys
from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any

import click

from eventcore import (
    Game,
    InputError,
    Names,
    Plugin,
    ReferenceWorld,
    installed_plugins,
    load_game,
    quoted,
)
from eventcore.cli._language import language_option
from eventcore.cli._output import warn
from eventcore.cli._streams import data_stream
from eventcore.forms import whole_number
from eventcore.forms._typed import items_in

TURNS = click.IntRange(0, 1_000_000)
_OPTION_HELP = "Set one of the game's options. `eventcore show GAME` lists them."
_EXPANSION_HELP = "Switch on this expansion. `eventcore games` lists them."


def keep_stdout_for_data(ctx: click.Context, flag: click.Parameter, given: bool) -> bool:
    """Reserve standard output for data if the flag is given. This is a click callback."""
    if given:
        data_stream()
    return given


json_option = click.option(
    "--json", "as_json", is_flag=True, callback=keep_stdout_for_data, help="Print JSON."
)
"""Adds `--json`, passed as `as_json`. With it, only `print_json` reaches standard output."""
force_option = click.option("--force", is_flag=True, help="Replace a file that exists.")
"""Adds `--force`, passed as `force`, for an `OutputFile`."""
seed_option = click.option(
    "--seed", metavar="S", help="The same seed gives the same dice. By default it is random."
)
"""Adds `--seed`, passed as `seed`: text, or `None`."""
accept_changes_option = click.option(
    "--accept-changes", is_flag=True, help="Go on although the game's data files have changed."
)
plugin_option = click.option(
    "--plugin",
    "plugins",
    metavar="FILE",
    multiple=True,
    help="Also load this Python file, data file or installed tool plugin.",
)
"""Adds `--plugin`, passed as `plugins`, for a command that has no GAME."""
world_option = click.option(
    "--world", "world_file", metavar="FILE", help="Use the position in this file, not the demo one."
)
"""Adds `--world`, passed as `world_file`, for `read_world`."""
host_option = click.option(
    "--host",
    metavar="FILE.py:NAME",
    help="Play on your own board. NAME, in a file or a module, returns a new one.",
)
players_option = click.option(
    "--players",
    metavar="Ada,Bo",
    multiple=True,
    callback=lambda ctx, flag, given: [it for text in given for it in items_in(text)] or None,
    help="Who plays, in order: some of the game's players, or any names if it lists none.",
)
"""Adds `--players`, passed as `players`: a list of names, or `None`."""


def with_game(command: Callable[..., Any]) -> Callable[..., Any]:
    """Add GAME, --option, --expansion and --plugin, and pass the loaded game as `game`.

    GAME is an installed game's name, a Python file, or any file that a tool plugin reads.
    """

    @click.argument("game")
    @click.option("--option", "options", metavar="KEY=VALUE", multiple=True, help=_OPTION_HELP)
    @click.option("--expansion", "expansions", metavar="NAME", multiple=True, help=_EXPANSION_HELP)
    @plugin_option
    @wraps(command)
    def load(
        game: str,
        options: Sequence[str],
        expansions: Sequence[str],
        plugins: Sequence[str],
        **others: Any,
    ) -> Any:
        is_path = _is_path(game, plugins)
        with contextlib.redirect_stdout(sys.stderr):  # What a plugin prints is not our output.
            loaded = load_game(
                None if is_path else game,
                options=dict(split_pair("--option", "KEY=VALUE", it) for it in options),
                expansions=expansions,
                plugins=[game, *plugins] if is_path else plugins,
            )
        in_use = [plugin.module for plugin in loaded.plugins]
        if any(isinstance(it, Plugin) and it.module not in in_use for it in loaded.given):
            warn("eventcore: a --plugin file is not in use. Switch it on with --expansion.")
        return command(game=loaded, **others)

    return load


def play_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Add the options that `PlayLoop` takes, and --language."""
    auto = click.option("--auto", is_flag=True, help="Make the players' choices at random.")
    pause = click.option(
        "--pause",
        is_flag=True,
        help="Wait in each phase in which an event applies or there may be news to report.",
    )
    return auto(pause(json_option(language_option(command))))


def _is_path(game: str, plugins: Sequence[str]) -> bool:
    """Return True if GAME is a file or a folder. A game's name comes before a folder's."""
    if re.search(r"[/\\]|\.[A-Za-z0-9]{2,4}$", game) or ("." in game and os.path.exists(game)):
        return True
    if plugins or not os.path.isdir(game):
        return False
    installed = [name for name, _ in installed_plugins()]
    return Names(installed).spell(game) not in installed


def split_pair(flag: str, form: str, text: str) -> tuple[str, str]:
    """Return the two sides of a value such as KEY=VALUE."""
    key, equals, value = text.partition("=")
    if not equals:
        raise InputError(f"{flag} takes {form}, not {quoted(text)}.")
    return key, value


def read_world(game: Game[Any], path: str | None) -> ReferenceWorld | None:
    """Return the position in the file of `--world FILE`, or `None` if `path` is `None`.

    Raises `WorldError` for a file that holds no legal position, and `InputError` if the game
    has no reference world.
    """
    if path is None:
        return None
    if game.info.reference_world is None:
        raise InputError(f"The game {game.name} has no reference world to load {path} into.")
    return game.info.reference_world.load(path)


def read_board(
    game: Game[Any], path: str | None, host: str | None, *, needed: bool = True
) -> ReferenceWorld | Callable[[], object] | None:
    """Return the position of `--world FILE`, or the maker of boards that `--host` names."""
    if host is None:
        if needed and path is None and game.info.world and not game.info.reference_world:
            raise InputError(
                f"{game.name} has no board of its own. Give yours as --host FILE.py:NAME."
            )
        return read_world(game, path)
    if path is not None:
        raise InputError("Give --world or --host, not both.")
    from eventcore.testing._conformance.host_board import HostBoard

    with contextlib.redirect_stdout(sys.stderr):
        return HostBoard(game, host)


def read_rolls(rolls: str) -> list[int]:
    """Return the totals in a text such as "3,5". Raises `InputError` for anything else."""
    try:
        return [whole_number(total) for total in re.findall(r"[^\s,;]+", rolls)]
    except InputError as problem:
        raise InputError(f"--rolls takes totals such as 3,5: {problem}") from None
