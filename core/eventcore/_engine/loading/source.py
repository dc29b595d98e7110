"""The Python source of plugins: running a file, and telling whether two processes have the same."""

import os
import sys
import weakref
from contextlib import suppress
from hashlib import blake2b
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_file_location
from itertools import count
from types import ModuleType

from eventcore._engine.errors import PluginError

FILE_PREFIX = "eventcore_file_"
"""How the name of a module starts that was run from a plugin file."""

_hashes: dict[str, tuple[object, str]] = {}
"""By a module's name: its spec, which a reload replaces, and the hash of its file at that time."""
_unused: list[str] = []
"""Modules of plugin files whose last game is gone."""


def import_file(path: str | os.PathLike[str], name: str | None = None) -> ModuleType:
    """Run a Python file as a new module. Earlier modules of the same file stay usable.

    A worker process passes the `name` that the module has in its caller, so that pickled
    values find their classes.
    """
    file = os.path.abspath(path)
    if not os.path.isfile(file):
        raise PluginError(f"There is no plugin file {os.fspath(path)!r}.")
    while _unused:
        sys.modules.pop(unused := _unused.pop(), None)
        _hashes.pop(unused, None)
    loader = SourceFileLoader("", file)
    try:
        source = loader.get_data(file)
        stem = f"{FILE_PREFIX}{_hash(os.fsencode(file) + source)}_"
        for number in count():
            loader.name = name or f"{stem}{number}"
            spec = spec_from_file_location(loader.name, file, loader=loader)
            assert spec is not None
            module = module_from_spec(spec)
            # Postponed annotations are resolved through sys.modules when a value is first saved.
            if (first := sys.modules.setdefault(loader.name, module)) is module:
                break
            if name:
                return first
        _hashes[loader.name] = spec, _hash(source)
        # exec_module() would trust a .pyc file, which misses an edit within the same second.
        exec(loader.source_to_code(source, file), vars(module))
    except (Exception, SystemExit) as error:
        sys.modules.pop(loader.name, None)
        raise failed_import(os.fspath(path), error) from error
    return module


def failed_import(label: str, error: BaseException) -> PluginError:
    """Return the error for a plugin whose import has raised."""
    return PluginError(f"Plugin {label} failed to import: {type(error).__name__}: {error}")


def forget_with(owner: object, module: ModuleType) -> None:
    """Let a file's module be freed once `owner` is, so that loading it often costs no memory."""
    weakref.finalize(owner, _unused.append, module.__name__)


def is_part_of(module: object, plugin: object) -> bool:
    """Return True for a module of a plugin's package, or else for one beside its file."""
    home = plugin if isinstance(plugin, ModuleType) else sys.modules.get(type(plugin).__module__)
    if not (isinstance(module, ModuleType) and home) or module is home:
        return module is home is not None
    name, path = module.__name__, vars(module).get("__file__")
    if package := (home.__package__ or "").partition(".")[0]:
        return name.partition(".")[0] == package
    is_plain = path and "." not in name and not name.startswith((FILE_PREFIX, "__main__"))
    folder = os.path.dirname(vars(home).get("__file__") or "")
    return bool(is_plain) and os.path.dirname(str(path)) == folder


def source_hashes(plugin: object) -> dict[str, str]:
    """Return a hash of each imported file of a plugin."""
    return {
        name if it.__package__ else os.path.basename(path): _hash_of(name, it, path)
        for name, it in sys.modules.copy().items()
        if is_part_of(it, plugin) and (path := vars(it).get("__file__"))
    }


def _hash_of(name: str, module: ModuleType, path: str) -> str:
    """The hash of a module's file when it was first seen, as later edits do not change its code."""
    spec = getattr(module, "__spec__", None)
    if name not in _hashes or _hashes[name][0] is not spec:
        found = ""
        with suppress(OSError), open(path, "rb") as source:
            found = _hash(source.read())
        _hashes[name] = spec, found
    return _hashes[name][1]


def _hash(content: bytes) -> str:
    return blake2b(content, digest_size=8).hexdigest()
