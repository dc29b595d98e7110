"""Filling in the templates and writing them."""

import keyword
import os
import re
import shutil
from collections.abc import Mapping
from importlib import metadata
from pathlib import Path
from string import Template

from eventcore import InputError, __version__, installed_plugins, load_game, quoted

MAX_NAME_LENGTH = 40
_NAME = re.compile(r"[A-Za-z][A-Za-z0-9]*([-_][A-Za-z0-9]+)*")


def new_project(name: str, expands: str | None, *, tool: bool) -> tuple[dict[str, str], str]:
    """Make a game called `name`, an expansion of the installed game `expands`, or a tool.

    Returns:
        Its files by their paths, and the words after `eventcore` that try it out.
    """
    key = _checked(name)
    slug = key.replace("_", "-")
    major, minor = map(int, __version__.split(".")[:2])
    requirements = ["click>=8.2" if tool else "attrs>=24.2"]
    requirements.append(f"eventcore>={major}.{minor},<{major + 1}")
    title = key.replace("_", " ").capitalize()
    words = {"name": key, "slug": slug, "title": title, "selector": key}
    plugin, needs, kind = key, "eventcore", "tool" if tool else "game"
    installed = installed_plugins()
    if expands is not None:
        game = load_game(expands)
        base = game.plugins[0]
        [entry_point] = (at for at, it in installed if getattr(it, "module", None) is base.module)
        plugin, kind = f"{entry_point}.{key}", "expansion"
        needs = f"eventcore and the game `{game.name}`"
        requirements.append(f"{base.package}>={metadata.version(base.package).partition('+')[0]}")
        if not game.events:
            raise InputError(f"The game {game.name} has no events to expand on.")
        every_turn = [phase for phase in game.phases if phase.when is None] or game.phases
        words |= {
            "game": game.name,
            "selector": f"{game.name} --expansion {key}",
            "phase": every_turn[0].id,
            "event": next(iter(game.events)),
        }
    distribution = f"eventcore-{re.sub('[._]', '-', plugin)}"
    own_extras = {re.split(r"[^\w-]", it)[0] for it in metadata.requires("eventcore") or ()}
    if plugin in dict(installed) or distribution in own_extras:
        raise InputError(f"There is a plugin called {plugin} already. Choose another name.")
    words |= {
        "plugin": plugin,
        "needs": needs,
        "package": distribution.replace("-", "_"),
        "distribution": distribution,
        "requirements": ", ".join(f'"{it}"' for it in requirements),
        "kind": kind,
    }
    files = {}
    for folder in ("common", kind) if tool else ("common", "game_or_expansion", kind):
        for template in (root := Path(__file__).with_name(folder)).rglob("*.tmpl"):
            path = template.relative_to(root).with_suffix("").as_posix()
            path = path.replace("PACKAGE", words["package"]).replace("SLUG", slug)
            files[path] = Template(template.read_text(encoding="utf-8")).substitute(words)
    return files, f"{slug} example.{slug}" if tool else f"play {words['selector']}"


def _checked(name: str) -> str:
    if not _NAME.fullmatch(name) or len(name) > MAX_NAME_LENGTH:
        raise InputError(
            f"{quoted(name)} cannot be a package's name. Use up to {MAX_NAME_LENGTH} letters a-z "
            "and digits, start with a letter, and join words with - or _."
        )
    if keyword.iskeyword(name.lower()):
        raise InputError(f"{quoted(name)} cannot be a package's name: it is a Python keyword.")
    return name.lower().replace("-", "_")


def write_project(files: Mapping[str, str], folder: Path) -> None:
    """Write into a new or empty folder. If that fails, nothing is left behind."""
    existed, shown = os.path.lexists(folder), repr(str(folder))
    if existed and not folder.is_dir():
        raise InputError(f"{shown} exists, and is not a folder.")
    if existed and any(folder.iterdir()):
        raise InputError(f"The folder {shown} is not empty.")
    try:
        for path, text in files.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_text(text, encoding="utf-8")
    except OSError as error:
        for entry in {folder / path.partition("/")[0] for path in files}:
            if entry.is_dir():
                shutil.rmtree(entry)
            elif entry.is_file():
                entry.unlink()
        if not existed and folder.is_dir():
            folder.rmdir()
        raise InputError(f"Cannot write into {shown}: {error.strerror}.") from error
