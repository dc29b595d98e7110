"""A save on disk: one writer at a time, and always a whole file."""

import contextlib
import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from eventcore import MAX_SAVE_BYTES, EventcoreError, SaveError, Session, read_text
from eventcore.cli._files import OutputFile, patiently

LOCK_WAIT_SECONDS = 10


def read_save(path: str | os.PathLike[str]) -> str:
    """Return the text of a save file."""
    return patiently(lambda: read_text(path, limit=MAX_SAVE_BYTES, error=SaveError))


def open_save(path: str, plugins: Sequence[str], *, accept_changes: bool = False) -> Session[Any]:
    """Return the session in a save file. One that needs a host's board can be read, not played."""
    text = read_save(path)
    try:
        return Session.loads(text, plugins=plugins, accept_changes=accept_changes)
    except SaveError as error:
        if error.remedy != "world":
            raise
    # Not at once, because "skip" would replace the setting of a save that has its own board.
    return Session.loads(text, plugins=plugins, accept_changes=accept_changes, missing="skip")


class SaveFile(OutputFile):
    """The file that a command plays on. Hold `locked()` from reading it to the last write."""

    _error = SaveError
    _new_mode = 0o600
    """A save reveals future rolls, so only its owner may read a new one."""

    def __init__(self, name: str) -> None:
        super().__init__(name, force=True)
        self.name = name
        if self._is_device():
            raise SaveError(f"{name} is not a regular file.")

    def exists(self) -> bool:
        """Return True if the file has any content."""
        return os.path.isfile(self._name) and os.path.getsize(self._name) > 0

    @contextlib.contextmanager
    def locked(self, *, must_exist: bool = False) -> Iterator[None]:
        """Keep other commands out. The system drops the lock if this process is killed."""
        from filelock import FileLock, Timeout

        if must_exist and not self._path.exists():
            read_save(self.name)  # Fail before a lock file is left beside a mistyped name.
        try:
            held = FileLock(self._beside("lock"), timeout=LOCK_WAIT_SECONDS).acquire()
        except Timeout:
            raise SaveError(f"{self.name} is in use by another eventcore command.") from None
        except OSError as error:
            raise SaveError(f"Cannot lock {self.name}: {error.strerror}.") from error
        with held:
            yield

    def _refusal(self, cause: str) -> EventcoreError:
        kept = "The last save is unchanged." if self.exists() else "Nothing was saved."
        return SaveError(f"{super()._refusal(cause)} {kept}")

    def _temporary(self) -> Path:
        """The lock allows a fixed name, so a killed command leaves at most one such file."""
        return self._beside("tmp")

    def _beside(self, suffix: str) -> Path:
        return self._path.with_name(f".{self._path.name}.{suffix}")
