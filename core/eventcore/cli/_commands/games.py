"""`eventcore games`."""

import sys
from contextlib import redirect_stdout
from typing import Any

import click

from eventcore import (
    EventcoreError,
    ExpansionInfo,
    Plugin,
    PluginError,
    Tool,
    installed_plugins,
    load_game,
)
from eventcore.cli import json_option, print_json, printable

_ABILITIES = {
    "eventcore_commands": "adds commands",
    "eventcore_read_game": "reads files",
    "eventcore_recorded": "observes games",
}


@click.command("games", short_help="List the installed games, expansions and tool plugins.")
@json_option
def command(as_json: bool) -> None:
    """List installed games, expansions and tool plugins. A broken one is listed with its error."""
    with redirect_stdout(sys.stderr):  # What a hook prints is no part of the list.
        found = _survey()
    if as_json:
        print_json(found)
        return
    lines = [(game["name"], game["title"]) for game in found["games"]]
    lines += [
        (f"{it['game']}.{it['name']}", f"{it['title']} (expansion)") for it in found["expansions"]
    ]
    lines.sort()
    for tool in found["tools"]:
        lines.append((tool["name"], f"Tool: {', '.join(_ABILITIES[it] for it in tool['hooks'])}"))
    lines += [(it["name"], f"FAILED: {it['error']}") for it in found["failed"]]
    width = max((len(name) for name, _ in lines), default=0)
    for name, text in lines:
        print(printable(f"{name:{width}}  {text}"))
    if not found["games"]:
        print('No game is installed. In eventcore\'s source folder, run: pip install ".[all]"')


def _survey() -> dict[str, list[dict[str, Any]]]:
    found: dict[str, list[dict[str, Any]]] = {
        kind: [] for kind in ("games", "expansions", "tools", "failed")
    }
    for name, plugin in installed_plugins():
        try:
            if isinstance(plugin, PluginError):
                raise plugin
            if isinstance(plugin, Tool):
                found["tools"].append({"name": name, "hooks": sorted(plugin.hooks)})
                continue
            info = plugin.info
            entry = {"name": info.name, "title": info.title or info.name}
            if isinstance(info, ExpansionInfo):
                _check_expansion(plugin, info)
                found["expansions"].append({**entry, "game": info.expands})
            else:
                load_game(plugins=[plugin])
                found["games"].append(entry)
        except EventcoreError as error:
            found["failed"].append({"name": name, "error": str(error)})
    return found


def _check_expansion(plugin: Plugin, info: ExpansionInfo) -> None:
    """Raise if the expansion's own code does. A misfit may only mean that it needs another."""
    try:
        load_game(info.expands, expansions=[info.name], plugins=[plugin])
    except EventcoreError as error:
        if error.plugin == plugin.name and not isinstance(error.__cause__, PluginError | None):
            raise
