"""Finding the function that makes a host's board, in this process and in others."""

import os
import sys
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from eventcore import Game, InputError, quoted
from eventcore.testing._conformance.inside import import_file


class HostBoard:
    """The function or class that `FILE.py:NAME` or `MODULE:NAME` names. It can be pickled."""

    def __init__(self, game: Game, address: str) -> None:
        self._game, self.address = game, address
        source, _, name = address.rpartition(":")
        if not source or not name.isidentifier():
            raise InputError(f"--host takes FILE.py:NAME or MODULE:NAME, not {quoted(address)}.")
        is_file = source.lower().endswith(".py")
        if is_file and not os.path.isfile(source):
            raise InputError(f"There is no file {source!r}.")
        self._portable = f"{os.path.abspath(source)}:{name}" if is_file else address
        module = self._blaming(lambda: _import(game, source, is_file=is_file))
        if not hasattr(module, name):
            raise InputError(f"{source} has nothing called {name}.")
        self._make = getattr(module, name)

    def __call__(self) -> object:
        return self._blaming(self._make)

    def __reduce__(self) -> tuple[Any, ...]:
        return HostBoard, (self._game, self._portable)

    def __repr__(self) -> str:
        return self._portable

    def _blaming(self, action: Callable[[], object]) -> object:
        try:
            return action()
        except (Exception, SystemExit) as error:
            cause = error.__cause__ or error
            problem = f"Cannot use {self.address}: {type(cause).__name__}: {cause}"
            raise InputError(problem) from error


def address_of(new_world: object) -> str | None:
    """Return a maker of boards as `--host` takes it, if it has a name in a module."""
    if isinstance(new_world, HostBoard):
        return new_world.address
    module = sys.modules.get(getattr(new_world, "__module__", ""))
    name, file = getattr(new_world, "__name__", ""), getattr(module, "__file__", None)
    if module is None or not file or getattr(module, name, None) is not new_world:
        return None
    # A script and a test have no name by which another process could import them.
    package = sys.modules.get(module.__name__.partition(".")[0])
    is_in_a_package = package is not module and getattr(package, "__file__", None)
    return f"{module.__name__ if is_in_a_package else file}:{name}"


def _import(game: Game, source: str, *, is_file: bool) -> object:
    # A host imports its own modules as it does when Python runs it.
    sys.path.insert(0, os.path.dirname(os.path.abspath(source)) if is_file else os.getcwd())
    # A second run of a plugin's file would have other classes, which `apply` could not match.
    for plugin in game.plugins:
        if isinstance(module := plugin.module, ModuleType) and plugin.sources:
            path = Path(plugin.sources[0])
            if is_file and path.exists() and path.samefile(source):
                return module
            if module.__name__.startswith("eventcore_file_") and (
                str(path.parent) in sys.path
                and getattr(sys.modules.get(path.stem, module), "__file__", None) == str(path)
            ):
                sys.modules[path.stem] = module
    return import_file(source) if is_file else import_module(source)
