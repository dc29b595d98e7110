"""Finding installed plugins by their entry points."""

from __future__ import annotations

import re
from contextlib import suppress
from typing import TYPE_CHECKING

import attrs

from eventcore._engine.errors import InputError, PluginError
from eventcore._engine.loading.plugin import Plugin, Tool, open_plugin, require_core
from eventcore._engine.loading.source import failed_import
from eventcore._engine.names import slug

if TYPE_CHECKING:
    from importlib.metadata import Distribution, EntryPoint

GAMES = "eventcore"
TOOLS = "eventcore.tools"


def plugin_key(name: str) -> str:
    """Return the spelling of `GAME` or `GAME.EXPANSION` by which plugins are compared."""
    return ".".join(slug(part).replace("-", "_") for part in name.split("."))


class Installed:
    """The entry points of one group. Nothing is imported until a plugin is opened."""

    def __init__(self, group: str) -> None:
        from importlib.metadata import distributions

        self.group = group
        self.points: dict[str, list[EntryPoint]] = {}
        self.damaged: dict[str, PluginError] = {}
        seen = set()
        # entry_points() would fail as a whole on one damaged file of any installed package.
        for package in distributions():
            try:
                if f"[{group}]" not in (package.read_text("entry_points.txt") or ""):
                    continue
                points = package.entry_points.select(group=group)
            except Exception as error:
                name = _name_of(package)
                problem = f"Plugin {name} has damaged entry points: {type(error).__name__}: {error}"
                self.damaged[name] = PluginError(problem)
                continue
            if (name := plugin_key(_name_of(package))) not in seen:
                seen.add(name)
                for point in points:
                    self.points.setdefault(plugin_key(point.name), []).append(point)

    def open(self, name: str) -> Plugin | Tool:
        """Import the one plugin that claims `name`."""
        point, *others = claims = self.points[name]
        owners = sorted(_name_of(it.dist) if it.dist else it.value for it in claims)
        if others:
            raise PluginError(f"{' and '.join(owners)} both claim the name {name}. Uninstall one.")
        label = f"{name} ({owners[0]})"
        if point.dist:
            _check_requirements(label, point.dist)
        try:
            module = point.load()
        except (Exception, SystemExit) as error:
            raise failed_import(label, error) from error
        plugin = open_plugin(module, label, name if self.group == TOOLS else None)
        if self.group == TOOLS:
            if isinstance(plugin, Plugin):
                raise PluginError(f"Plugin {label} defines rules, so its group must be {GAMES}.")
            return attrs.evolve(plugin, sources=(name,))
        if isinstance(plugin, Tool):
            raise PluginError(f"Plugin {label} defines no rules, so its group must be {TOOLS}.")
        if plugin_key(plugin.name) != name:
            raise PluginError(f"Plugin {label} calls itself {plugin.name}, unlike its entry point.")
        return attrs.evolve(plugin, package=owners[0])


def _name_of(package: Distribution) -> str:
    try:
        if name := package.metadata["Name"]:
            return str(name)
    except (OSError, ValueError, KeyError, TypeError):
        pass
    # With its metadata damaged, only the name of its folder is left.
    return str(getattr(getattr(package, "_path", None), "name", "unnamed")).partition("-")[0]


def _check_requirements(label: str, package: Distribution) -> None:
    from packaging.requirements import Requirement

    try:
        for line in package.requires or ():
            if re.match(r"eventcore(?![\w.-])", line, re.IGNORECASE):
                needed = Requirement(line)
                if needed.marker is None or needed.marker.evaluate({"extra": ""}):
                    require_core(label, str(needed.specifier))
    except (OSError, ValueError, TypeError) as error:
        cause = str(error).partition("\n")[0]
        raise PluginError(f"Plugin {label} has damaged metadata: {cause}") from error


def explain_absence(key: str) -> None:
    """Raise `InputError` if a game is not found because it is a tool, or an extra to install."""
    from importlib.metadata import PackageNotFoundError, requires

    if key in Installed(TOOLS).points:
        raise InputError(f"{key} is a tool plugin, not a game.")
    with suppress(PackageNotFoundError):
        extras = (re.match(r"eventcore[-_]([\w-]+)", it) for it in requires("eventcore") or ())
        if key in {plugin_key(it[1]) for it in extras if it}:
            raise InputError(f"The plugin {key} is not installed. {how_to_install(key)}")


def how_to_install(extra: str) -> str:
    """Return the sentence that says how to install one of the core's extras."""
    return f'In eventcore\'s source folder, run: pip install ".[{slug(extra)}]"'
