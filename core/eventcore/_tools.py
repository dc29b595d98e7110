"""Tool plugins: finding them, their commands, and the games that they read from files."""

from __future__ import annotations

import io
import os
import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING

import attrs

from eventcore._engine.errors import InputError, PluginError
from eventcore._engine.loading.calls import Hooks
from eventcore._engine.loading.discovery import GAMES, TOOLS, Installed, how_to_install, plugin_key
from eventcore._engine.loading.given import open_file, open_given
from eventcore._engine.loading.plugin import Plugin, Tool, open_plugin
from eventcore._engine.loading.source import failed_import
from eventcore._engine.messages import listed
from eventcore._engine.names import quoted

if TYPE_CHECKING:
    import click

_DATA_FILE = re.compile(
    r"\.(csv|db|t?gz|html?|jsonl?|markdown|md|ods|tab|toml|tsv|txt|xls[mx]?|xml|ya?ml|zip)[\s.]*$",
    re.IGNORECASE,
)
"""A file whose name ends like this is never run as Python."""


def installed_plugins() -> list[tuple[str, Plugin | Tool | PluginError]]:
    """Import every installed game, expansion and tool plugin.

    Returns:
        The name of each, with the plugin or with the error that says why it cannot be used.
    """
    games, tools = Installed(GAMES), Installed(TOOLS)
    tools.damaged = {name: it for name, it in tools.damaged.items() if name not in games.damaged}
    return [*_open_all(games), *_open_all(tools)]


def find_commands(
    plugins: Iterable[object] = (), *, installed: bool = True
) -> dict[str, click.Command]:
    """Return the commands of tool plugins by name.

    If two plugins give the same name, the first keeps it. That, and any plugin that is broken,
    gives a warning.

    Args:
        plugins: Tool plugins to ask before the installed ones.
        installed: Whether to ask the installed ones at all.
    """
    import click

    tools = open_given(plugins) + (_installed_tools() if installed else [])
    hooks = Hooks(_with_hook("eventcore_commands", tools))
    commands: dict[str, click.Command] = {}
    for tool, command in hooks.collect("eventcore_commands"):
        if not isinstance(command, click.Command) or not command.name:
            problem = f"eventcore_commands gave {command!r}, which is no click command"
        elif commands.setdefault(command.name, command) is not command:
            problem = f"there is a command {command.name} already"
        else:
            continue
        warnings.warn(f"Plugin {tool.name}: {problem}.", RuntimeWarning, stacklevel=2)
    return commands


def read_or_run(paths: list[Path], given: list[Plugin | Tool]) -> list[Plugin | Tool]:
    """Have the files read. Run those that no tool reads, unless their suffix says data."""
    data = [it for it in paths if _DATA_FILE.search(it.name) or it.is_dir()]
    if data != paths and (read := _read(paths, given)):
        return [read]
    run = [open_file(it) for it in paths if it not in data]
    return [*run, read_game(data, plugins=[*given, *run])] if data else run


def read_game(paths: Iterable[str | os.PathLike[str]], *, plugins: Iterable[object] = ()) -> Plugin:
    """Have a tool plugin read data files. No file is run, so this is safe for uploads.

    Args:
        paths: The files or folders, which together make one game or expansion.
        plugins: Tool plugins to ask before the installed ones.

    Returns:
        A plugin, to pass on in `plugins=`.

    Raises:
        InputError: No tool reads these files, or they have a mistake.
    """
    files = [Path(paths)] if isinstance(paths, str | os.PathLike) else [Path(it) for it in paths]
    if plugin := _read(files, open_given(plugins)):
        return plugin
    problem = f"No tool plugin reads {listed([it.name or str(it) for it in files]) or 'nothing'}."
    if "tables" not in Installed(TOOLS).points:
        problem += f" Tables in files need the extra tables. {how_to_install('tables')}"
    raise InputError(problem)


def _read(paths: Sequence[Path], given: Sequence[Plugin | Tool]) -> Plugin | None:
    for path in paths:
        if not os.path.exists(path):
            raise PluginError(f"There is no plugin file {os.fspath(path)!r}.")
    readers = _with_hook("eventcore_read_game", [*given, *_installed_tools()])
    found = Hooks(readers).collect("eventcore_read_game", paths=tuple(paths))
    if not found:
        return None
    reader, module = found[0]
    plugin = open_plugin(module, f"{reader.name} (reading {paths[0].name})", _name_of(paths[0]))
    if not isinstance(plugin, Plugin):
        raise PluginError(f"Plugin {reader.name}: what it read from {paths[0].name} is no game.")
    sources = tuple(map(os.path.abspath, paths))
    return attrs.evolve(plugin, sources=sources, reader=reader, hashes={})


def _name_of(path: Path) -> str:
    return plugin_key(path.stem).replace(".", "_")


def _with_hook(hook: str, plugins: Iterable[Plugin | Tool]) -> list[Plugin | Tool]:
    """Return the plugins that have a hook, each once. pluggy asks the last one first."""
    return [*{id(it.module): it for it in plugins if hook in it.hooks}.values()][::-1]


def _open_all(installed: Installed) -> Iterator[tuple[str, Plugin | Tool | PluginError]]:
    """Import every plugin, and give each one's name with it or with its failure."""
    for name in sorted(installed.points):
        found: Plugin | Tool | PluginError
        with _printing_reported(name):
            try:
                found = installed.open(name)
            except PluginError as error:
                found = error
            except KeyboardInterrupt:
                raise
            except BaseException as error:  # Such as that of pytest.importorskip().
                found = failed_import(name, error)
        yield name, found
    yield from installed.damaged.items()


def _installed_tools() -> list[Tool]:
    """Import every installed tool plugin. Warn of those that are broken."""
    found = [tool for _, tool in _open_all(Installed(TOOLS))]
    for tool in found:
        if isinstance(tool, PluginError):
            warnings.warn(str(tool), RuntimeWarning, stacklevel=2)
    return [tool for tool in found if isinstance(tool, Tool)]


class _KeptOpen(io.BytesIO):
    """A buffer that can still be read after a text stream around it is closed."""

    def close(self) -> None:
        pass


@contextmanager
def _printing_reported(name: str) -> Iterator[None]:
    """Turn what a plugin prints into a warning, since nobody asked for this plugin's output."""
    printed = _KeptOpen()
    # Not a StringIO: a plugin may use sys.stdout.buffer or sys.stdout.reconfigure().
    with redirect_stdout(io.TextIOWrapper(printed, "utf-8", "replace", write_through=True)):
        yield
    if text := printed.getvalue().decode(errors="replace").strip():
        warnings.warn(f"Plugin {name} printed {quoted(text)}.", RuntimeWarning, stacklevel=3)
