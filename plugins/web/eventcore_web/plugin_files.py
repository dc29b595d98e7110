"""The files that plugins are made of, and noticing when an author saves or installs one."""

import importlib
import os
import site
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib.metadata import distributions
from importlib.util import cache_from_source, find_spec
from pathlib import Path
from types import ModuleType

from eventcore_web.source import Sources, files_in, is_under

_Stamps = dict[str, tuple[int, int]]
"""By a file's path, its time and size."""


class PluginFiles:
    """The packages of installed games and expansions, the files among `given`, and their imports.

    A given Python file can import the modules beside it, as a script can.

    Attributes:
        sources: Where the plugins are, as of the last load.
    """

    def __init__(self, given: Iterable[object]) -> None:
        self._given = {Path(it).absolute() for it in given if isinstance(it, str | os.PathLike)}
        self._folders = {it.parent for it in self._given if it.suffix.lower() == ".py"}
        # Last, so that an author's random.py does not take the place of Python's.
        self._added = [str(it) for it in self._folders if str(it) not in sys.path]
        sys.path += self._added
        self._of_the_host = {*sys.modules}
        self._beside: set[Path] = set()
        self.look_again()
        self._loaded = self._seen = self._stamps()

    def look_again(self) -> None:
        """Find the plugins' files, after loading has imported them or has failed to."""
        modules = sys.modules.copy()
        for name in modules.keys() - self._of_the_host:
            folders = (
                () if "." in name else getattr(modules[name], "__dict__", {}).get("__path__", ())
            )
            self._beside |= {it for it in map(Path, folders) if it.parent in self._folders}
        self._beside |= {file for folder in self._folders for file in folder.glob("*.py")}
        self.sources = Sources(dict(_installed()), (*self._given, *sorted(self._beside)))

    def have_changed(self) -> bool:
        """Return True if a file was saved, added or removed since the last call."""
        before, self._seen = self._seen, self._stamps()
        return self._seen != before

    def mark_loaded(self) -> None:
        """Note that the files, as they were last seen, are the ones in use."""
        self._loaded = self._seen

    def forget_modules(self) -> dict[str, ModuleType]:
        """Have the next import read the changed plugins again. Return the modules as they were."""
        changed = {Path(file) for file, _ in self._seen.items() ^ self._loaded.items()}
        for file in changed:
            # Python trusts its cache if the size is the same and the time is within a second.
            with suppress(OSError):
                os.remove(cache_from_source(str(file)))
        # `pip install -e` adds to the path by a file that Python reads only as it starts.
        for folder in {it.parent for it in changed if it.suffix == ".pth"}:
            site.addsitedir(str(folder))
        importlib.invalidate_caches()
        packages = {place for places in self.sources.installed.values() for place in places}
        # An expansion holds its game's classes, so the packages are forgotten all together.
        has_new_package = any(is_under(file, packages) for file in changed)
        before: dict[str, ModuleType] = {}
        for name, module in sys.modules.copy().items():
            name_of_file = getattr(module, "__dict__", {}).get("__file__")
            if not isinstance(name_of_file, str) or (file := Path(name_of_file)) in self._given:
                continue
            is_beside = name not in self._of_the_host and is_under(file, self._beside)
            if is_beside or (has_new_package and is_under(file, packages)):
                before[name] = sys.modules.pop(name)
        return before

    def close(self) -> None:
        """Leave the path as it was."""
        sys.path[:] = [it for it in sys.path if it not in self._added]

    def _stamps(self) -> _Stamps:
        stamps = {}
        files = {file for place in self.sources.places for file in files_in(place)}
        files |= {str(file) for folder in self._folders for file in folder.glob("*.py")}
        for file in (*files, *_signs_of_installs()):
            with suppress(OSError):  # Editors remove a file for a moment as they save it.
                status = os.stat(file)
                stamps[file] = status.st_mtime_ns, status.st_size
        return stamps


def _installed() -> Iterator[tuple[str, list[Path]]]:
    """Yield the name of each installed game or expansion, with the places of its package."""
    for package in distributions():
        with suppress(Exception):  # Loading reports a damaged package.
            for point in package.entry_points.select(group="eventcore"):
                if spec := find_spec(point.module.partition(".")[0]):
                    places = spec.submodule_search_locations or [str(spec.origin)]
                    yield point.name, [Path(it) for it in places]


def _signs_of_installs() -> Iterator[str]:
    for folder in sys.path:
        with suppress(OSError):
            names = os.listdir(folder or os.curdir)
            yield from (
                os.path.join(folder, it) for it in names if it.endswith((".dist-info", ".pth"))
            )
