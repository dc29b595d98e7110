"""Opening what a caller passes as `plugins=`: modules, Python files, data files and tools."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path
from types import ModuleType

from eventcore._engine.errors import PluginError
from eventcore._engine.loading.discovery import TOOLS, Installed, plugin_key
from eventcore._engine.loading.plugin import Plugin, Tool, open_plugin
from eventcore._engine.loading.source import forget_with, import_file


def open_given(plugins: Iterable[object]) -> list[Plugin | Tool]:
    """Open each of `plugins`. All data files together make one plugin.

    A file that is named twice is opened once.
    """
    if isinstance(plugins, str | os.PathLike | ModuleType | Plugin | Tool):
        plugins = [plugins]
    opened: list[Plugin | Tool] = []
    files: dict[str, Path] = {}
    for source in plugins:
        if isinstance(source, Plugin | Tool):
            opened.append(source)
        elif not isinstance(source, str | os.PathLike):
            opened.append(open_plugin(source, getattr(source, "__name__", type(source).__name__)))
        elif source == "":  # As a path, it would mean every table in the current folder.
            raise PluginError("The name of a plugin file is empty.")
        elif tool := _installed_tool(source):
            opened.append(tool)
        elif (file := os.path.abspath(source)) not in files:
            files[file] = Path(source)
            if Path(source).suffix.lower() == ".py":
                opened.append(open_file(source))
    paths = [it for it in files.values() if it.suffix.lower() != ".py"]
    if paths:
        from eventcore._tools import read_or_run

        opened += read_or_run(paths, opened)
    return list({id(it.module): it for it in opened}.values())


def open_file(path: str | os.PathLike[str], name: str | None = None) -> Plugin | Tool:
    """Run a Python file, and return it as a plugin."""
    module = import_file(path, name)
    plugin = open_plugin(module, os.fspath(path))
    if name is None:
        forget_with(plugin, module)
    return plugin


def _installed_tool(name: object) -> Plugin | Tool | None:
    if not isinstance(name, str) or os.path.isfile(name) or os.path.basename(name) != name:
        return None
    tools = Installed(TOOLS)
    return tools.open(plugin_key(name)) if plugin_key(name) in tools.points else None
