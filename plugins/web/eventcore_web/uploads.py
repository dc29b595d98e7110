"""Reading uploaded files. They go to a world's loader or to the readers, and are never run."""

import hashlib
import re
import shutil
import threading
from collections.abc import Callable, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

import eventcore
from eventcore import EventcoreError, Game, InputError, Plugin, ReferenceWorld, WorldError, say
from eventcore_web.errors import StorageFailed
from eventcore_web.wording import reworded

UPLOAD_SECONDS = 120.0
"""How long it may take to load a game from the largest files."""

_LONGEST_NAME = 60
_Read = TypeVar("_Read")


def with_safe_names(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """Return uploads in order of name, under names that have no folder and fit on any disk."""
    safe = {}
    for given, content in files.items():
        last_part = re.split(r"[/\\]", given)[-1]
        name = re.sub(r"[^\w .,()&+'-]", "_", last_part)[-_LONGEST_NAME:].strip(". ") or "upload"
        if name in safe:
            raise InputError(say("Two of the files are called {name!s}.", name=name))
        safe[name] = content
    return dict(sorted(safe.items()))


class Uploads:
    """Gives uploads the paths that readers need, in a private temporary folder.

    They stay there until the server stops, because a simulation's process reads them again.
    The same files always get the same paths, so reading them again adds no copy.
    """

    def __init__(self) -> None:
        self._folder = TemporaryDirectory(prefix="eventcore-web-")
        self._lock = threading.Lock()

    def read_tables(self, files: Mapping[str, bytes]) -> Plugin:
        """Return the game that some table files make together."""
        return self._read(files, eventcore.read_game)

    def read_world(self, game: Game[Any], files: Mapping[str, bytes]) -> ReferenceWorld:
        """Return the position in a world file."""
        kind = game.info.reference_world
        if kind is None or len(files) != 1:
            raise InputError(say("Choose one world file, or another board."))
        try:
            return self._read(files, lambda paths: kind.load(paths[0]))
        except WorldError as error:  # The file is at fault, and not a line of the plugin.
            raise InputError(error.problem) from None

    def without_paths(self, message: str) -> str:
        """Return a message that names uploads as their owner knows them, with no folder."""
        return reworded(message, re.compile(rf"{re.escape(self._folder.name)}[/\\]\w+[/\\]"), "")

    def close(self) -> None:
        """Remove the folder."""
        self._folder.cleanup()

    def _read(self, files: Mapping[str, bytes], read: Callable[[list[Path]], _Read]) -> _Read:
        files = with_safe_names(files)
        digests = [(name, hashlib.sha256(it).hexdigest()) for name, it in files.items()]
        folder = Path(self._folder.name, hashlib.sha256(repr(digests).encode()).hexdigest()[:32])
        with self._lock:
            is_new = not all((folder / name).exists() for name in files)
            try:
                if is_new:
                    _write(folder, files)
                return read([folder / name for name in files])
            except EventcoreError:
                if is_new:
                    shutil.rmtree(folder)
                raise


def _write(folder: Path, files: Mapping[str, bytes]) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, content in files.items():
            (folder / name).write_bytes(content)
    except OSError as error:
        shutil.rmtree(folder, ignore_errors=True)
        raise StorageFailed(error) from error
