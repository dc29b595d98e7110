"""The one way in which a command writes a file."""

import contextlib
import os
import stat
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from eventcore import EventcoreError, InputError

V = TypeVar("V")

_HEAD_BYTES = 2**16
_PAUSES = [0.05] * 200 if os.name == "nt" else []


def patiently(action: Callable[[], V]) -> V:
    """Try again for ten seconds. On Windows, a file that a scanner has open is refused to us."""
    for pause in _PAUSES:
        try:
            return action()
        except (PermissionError, EventcoreError) as error:
            if not isinstance(error.__cause__ or error, PermissionError):
                raise
        time.sleep(pause)
    return action()


class OutputFile:
    """A file that a command will write. Create it before the work, so that a bad path fails early.

    Writing is atomic: a reader sees either the old content or the new. A symbolic link is
    followed, the file keeps its permissions, and a read-only file is never replaced.

    Args:
        path: The file, as the user named it.
        force: Replace whatever the file holds. Take it from `force_option`.
        replaces: Gets the first 64 KiB of an existing file, and returns True if it is this
            command's own earlier output. Without `force`, any other content is refused.

    Raises:
        InputError: The file cannot be written, or holds something else.
    """

    _error: type[EventcoreError] = InputError
    _new_mode = 0o666

    def __init__(
        self,
        path: str | os.PathLike[str],
        *,
        force: bool = False,
        replaces: Callable[[str], bool] | None = None,
    ) -> None:
        self._name = os.fspath(path)
        self._force = force
        self._replaces = replaces
        try:
            self._path = Path(os.path.realpath(path))
            patiently(self._check)
        except (OSError, ValueError) as error:
            raise self._refusal(getattr(error, "strerror", None) or str(error)) from error

    def write(self, content: str | bytes) -> None:
        """Replace the file once `content` is safely on the disk. Text is written as UTF-8."""
        data = content.encode(errors="replace") if isinstance(content, str) else content
        try:
            patiently(self._check)
            if self._is_device():
                Path(self._name).write_bytes(data)
            else:
                patiently(lambda: self._replace(data))
        except OSError as error:
            raise self._refusal(error.strerror or str(error)) from error
        self._force = True

    def _is_device(self) -> bool:
        """Return True for /dev/null, a pipe and the like, which store nothing."""
        return Path(self._name).is_char_device() or Path(self._name).is_fifo()

    def _check(self) -> None:
        path = self._path
        if self._is_device():
            return
        if path.is_dir() or self._name.endswith(("/", os.sep)):
            raise self._refusal("it is a folder")
        if not path.parent.is_dir():
            raise self._refusal(f"there is no folder {path.parent}")
        if not os.access(path.parent, os.W_OK):
            raise self._refusal("permission denied for its folder")
        if not path.exists():
            return
        if not path.is_file():
            raise self._refusal("it is not a regular file")
        if not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK)):
            raise self._refusal("it is read-only")
        if not self._force:
            with path.open("rb") as file:
                head = file.read(_HEAD_BYTES).decode(errors="replace")
            if head and not (self._replaces and self._replaces(head)):
                raise self._error(f"{self._name} exists already. Add --force to replace it.")

    def _refusal(self, cause: str) -> EventcoreError:
        return self._error(f"Cannot write {self._name!r}: {cause}.")

    def _temporary(self) -> Path:
        return self._path.with_name(f".eventcore-{os.urandom(8).hex()}.tmp")

    def _replace(self, data: bytes) -> None:
        temporary = self._temporary()
        old = self._path.stat() if self._path.exists() else None
        mode = 0o600 if old else self._new_mode
        try:
            temporary.unlink(missing_ok=True)
            with open(temporary, "xb", opener=lambda path, how: os.open(path, how, mode)) as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if old:
                # Only root may give a file away, but others may keep its group.
                for owner in (-1, old.st_uid) if hasattr(os, "chown") else ():
                    with contextlib.suppress(OSError):
                        os.chown(temporary, owner, old.st_gid)
                temporary.chmod(stat.S_IMODE(old.st_mode))
            os.replace(temporary, self._path)
        finally:
            with contextlib.suppress(OSError):
                temporary.unlink(missing_ok=True)
        # This makes the rename itself durable, on systems that can open a folder.
        with contextlib.suppress(OSError):
            folder = os.open(self._path.parent, os.O_RDONLY)
            try:
                os.fsync(folder)
            finally:
                os.close(folder)
