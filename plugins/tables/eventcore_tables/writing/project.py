"""The plugin project that `eventcore import` writes."""

import json
import os
import shutil
from collections.abc import Iterable
from importlib.metadata import entry_points
from importlib.resources import files
from pathlib import Path
from string import Template
from typing import Any

from eventcore import DrawFrom, Game, InputError, RollOn, __version__
from eventcore.cli import OutputFile
from eventcore_tables.names import UniqueNames
from eventcore_tables.writing.source import identifier, literal, module

_TEMPLATES = {
    "README.md": "README.md.tmpl",
    ".gitignore": "gitignore.tmpl",
    "docs/index.md": "index.md.tmpl",
    "mkdocs.yml": "mkdocs.yml.tmpl",
    "pyproject.toml": "pyproject.toml.tmpl",
    "$package/plugin.py": "plugin.py.tmpl",
    "tests/test_game.py": "test_game.py.tmpl",
}


def write(game: Game[Any], folder: Path) -> tuple[str, list[str]]:
    """Write into a new or empty folder, which names the game. Return that name and the files."""
    name = identifier(os.path.basename(os.path.abspath(folder)), "game")
    if any(entry_points(group=it, name=name) for it in ("eventcore", "eventcore.tools")):
        name += "_game"  # Otherwise installing it would replace the plugin of that name.
    contents = _contents(game, name)
    try:
        if os.path.lexists(folder) and (not folder.is_dir() or any(folder.iterdir())):
            raise InputError(f"{str(folder)!r} exists, and is not an empty folder.")
        try:
            for path, text in contents.items():
                (folder / path).parent.mkdir(parents=True, exist_ok=True)
                OutputFile(folder / path).write(text)
        except (OSError, InputError):
            for entry in folder.glob("*"):
                shutil.rmtree(entry) if entry.is_dir() else entry.unlink()
            raise
    except OSError as error:
        raise InputError(f"Cannot write into {str(folder)!r}: {error.strerror}.") from error
    return name, sorted(contents)


def _contents(game: Game[Any], name: str) -> dict[str, str]:
    package, names = f"eventcore_{name}", UniqueNames("_")
    for taken in (
        "hookimpl",
        "list",
        "eventcore_games",
        "eventcore_tables",
        "eventcore_decks",
        "eventcore_phases",
    ):
        names.take(taken)
    tables = {names.take(identifier(id, "table")): it for id, it in game.tables.items()}
    decks = {names.take(identifier(id, "deck")): it for id, it in game.decks.items()}
    steps = [
        f"RollOn({literal(it.table)})"
        if isinstance(it, RollOn)
        else f"DrawFrom({literal(it.deck)})"
        for it in game.phases[0].steps
        if isinstance(it, RollOn | DrawFrom)
    ]
    used = {
        "Deck",
        "GameInfo",
        "Phase",
        "Table",
        "hookimpl",
        *(it.partition("(")[0] for it in steps),
    }
    values = {
        "name": name,
        "package": package,
        "distribution": package.replace("_", "-"),
        "core": ".".join(__version__.split(".")[:2]),
        "title": literal(game.title),
        "site_name": json.dumps(game.title),
        "imports": ", ".join(sorted(used)),
        "modules": _lines(sorted([*tables, *decks]), 4),
        "tables": _lines((f"{it}.TABLE" for it in tables), 8),
        "decks": _lines((f"{it}.DECK" for it in decks), 8),
        "steps": _lines(steps, 12),
    }
    templates = files(__package__) / "templates"
    return {
        **{
            Template(path).substitute(values): Template(
                (templates / it).read_text("utf-8")
            ).substitute(values)
            for path, it in _TEMPLATES.items()
        },
        f"{package}/__init__.py": '"""An eventcore game."""\n',
        f"{package}/py.typed": "",
        f"{package}/tables/__init__.py": '"""A module for each table or deck."""\n',
        **{f"{package}/tables/{it}.py": module(game, table) for it, table in tables.items()},
        **{f"{package}/tables/{it}.py": module(game, deck) for it, deck in decks.items()},
    }


def _lines(items: Iterable[str], indent: int) -> str:
    """Return what stands between two brackets: an item on each line."""
    lines = "".join(f"\n{' ' * indent}{it}," for it in items)
    return lines and f"{lines}\n{' ' * (indent - 4)}"
