"""One plugin: checking its hooks, and finding out what it is."""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

import attrs
import pluggy

from eventcore import hookspecs
from eventcore._engine.definitions.manifest import ExpansionInfo, GameInfo
from eventcore._engine.errors import EventcoreError, InputError, PluginError
from eventcore._engine.loading.source import source_hashes
from eventcore._engine.names import find_name, slug
from eventcore._engine.version import __version__

HOOKS = tuple(name for name in hookspecs.__all__ if name.startswith("eventcore_"))
TOOL_HOOKS = frozenset({"eventcore_recorded", "eventcore_commands", "eventcore_read_game"})


@attrs.frozen(eq=False, repr=False)
class Tool:
    """A tool plugin: one that adds commands, reads files or observes, and defines no rules.

    Attributes:
        name: The name of its entry point, or else of its file.
        module: The module or object that has the hooks.
        hooks: The names of the hooks that it implements.
        sources: The values of `--plugin` that give it again. Empty if it has no file.
    """

    name: str
    module: object
    hooks: frozenset[str]
    sources: tuple[str, ...]

    def __repr__(self) -> str:
        return f"<Tool {self.name}>"


@attrs.frozen(eq=False, repr=False)
class Plugin:
    """The plugin of a game or an expansion. `plugins=` takes it again.

    Attributes:
        info: How it describes itself.
        module: The module or object that has the hooks.
        hooks: The names of the hooks that it implements.
        sources: The values of `--plugin` that give it again. Empty if it has no file.
        package: The name of the distribution that it is installed from, if it is.
        reader: The tool that made it from data files, if one did.
        hashes: A hash of each Python file of its rules, as they were when it was loaded.
    """

    info: GameInfo | ExpansionInfo
    module: object
    hooks: frozenset[str]
    sources: tuple[str, ...]
    hashes: Mapping[str, str]
    package: str = ""
    reader: "Tool | Plugin | None" = None

    @property
    def name(self) -> str:
        """`GAME` or `GAME.EXPANSION`."""
        if isinstance(self.info, ExpansionInfo):
            return f"{self.info.expands}.{self.info.name}"
        return self.info.name

    def error(self, problem: str) -> PluginError:
        """Return an error that names this plugin."""
        return PluginError(f"{problem}.", plugin=self.name)

    def __repr__(self) -> str:
        return f"<Plugin {self.name} of {self.module!r}>"


@contextmanager
def at_fault(plugin: Plugin) -> Iterator[None]:
    """Turn whatever the plugin's definitions raise into an error that names it."""
    try:
        yield
    except EventcoreError:
        raise
    except (Exception, SystemExit) as error:
        raise plugin.error(f"{type(error).__name__}: {error}") from error


def new_manager() -> pluggy.PluginManager:
    """Return a plugin manager that knows the hooks and has no plugins."""
    manager = pluggy.PluginManager("eventcore")
    manager.add_hookspecs(hookspecs)
    return manager


def open_plugin(module: object, label: str, name: str | None = None) -> Plugin | Tool:
    """Check a module's hooks and ask what it is.

    `label` names it in errors. `name` is its name if it does not give one.
    """
    manager = new_manager()
    file = getattr(module, "__file__", None)
    sources = (file,) if isinstance(file, str) else ()
    try:
        manager.register(module, name=label)
        hooks = _checked_hooks(manager, module)
        name = name or _default_name(module)
        if hooks and hooks <= TOOL_HOOKS:
            return Tool(name or type(module).__name__, module, hooks, sources)
        infos = hookspecs.flatten(manager.hook.eventcore_games())
        if hooks and "eventcore_games" not in hooks:
            infos = [GameInfo(name or "game")]
    except InputError as error:
        raise PluginError(error, plugin=label) from error
    except (Exception, SystemExit) as error:
        raise PluginError(f"{type(error).__name__}: {error}", plugin=label) from error
    if len(infos) != 1 or not isinstance(infos[0], GameInfo | ExpansionInfo):
        raise PluginError(
            f"Plugin {label} needs an eventcore_games hook, marked with @hookimpl, "
            "that returns one GameInfo or ExpansionInfo."
        )
    if oldest := re.search(r"\d+(\.\d+)*", infos[0].needs_core):
        require_core(label, f">={oldest[0]}")
    return Plugin(infos[0], module, hooks, sources, source_hashes(module))


def _checked_hooks(manager: pluggy.PluginManager, module: object) -> frozenset[str]:
    """Return the hooks that a module implements. Refuse misspelt and unmarked ones."""
    for name in dir(module):
        options = manager.parse_hookimpl_opts(module, name)
        if options is not None:
            hook = options.get("specname") or name
            if hook not in HOOKS and not options.get("optionalhook"):
                meant = find_name(hook, HOOKS, "hook")
                raise InputError(f"Unknown hook {hook!r}. Did you mean {meant!r}?")
        elif name.startswith("eventcore_") and callable(getattr(module, name)):
            find_name(name, HOOKS, "hook")
            raise InputError(f"{name} must be marked with @eventcore.hookimpl.")
    return frozenset(hook for hook in HOOKS if getattr(manager.hook, hook).get_hookimpls())


def _default_name(module: object) -> str:
    """Name a plugin after its file, or else its module. An object may have neither."""
    if file := getattr(module, "__file__", None):
        name = os.path.splitext(os.path.basename(file))[0]
    else:
        name = getattr(module, "__name__", "")
    return slug(name).replace("-", "_")


def require_core(label: str, versions: str) -> None:
    """Refuse a plugin whose versions of eventcore, such as ">=1.2,<2", leave this one out."""
    from packaging.specifiers import SpecifierSet

    for it in sorted(SpecifierSet(versions), key=str):
        if not it.contains(__version__, prereleases=True):
            needed = f"{it.version} or later" if it.operator == ">=" else it
            raise PluginError(
                f"Plugin {label} needs eventcore {needed}, and this is {__version__}."
            )
