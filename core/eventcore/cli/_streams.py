"""The standard streams: their failures are their own, and data has standard output to itself."""

import contextlib
import errno
import io
import os
import sys
from collections.abc import Iterator
from typing import Any, TextIO, cast

import click

_DATA = "eventcore.data_stream"
_STDOUT, _STDERR = 1, 2


class OutputFailed(BaseException):
    """Standard output is closed or full.

    It is no `Exception`, so that it is not taken for a fault of the plugin that was printing.
    """


class _Watched:
    """An output stream that raises `OutputFailed`, or with `optional` drops the text instead."""

    def __init__(self, stream: TextIO, *, optional: bool = False) -> None:
        self.stream = stream
        self._optional = optional

    def __getattr__(self, name: str) -> Any:
        return getattr(self.stream, name)

    def write(self, text: str) -> int:
        try:
            self.stream.write(text)
        except (OSError, ValueError) as error:
            self._fail(error)
        return len(text)

    def flush(self) -> None:
        try:
            self.stream.flush()
        except (OSError, ValueError) as error:
            self._fail(error)

    def _fail(self, error: Exception) -> None:
        # Python flushes again on exit, and would then report the failure in its own words.
        with contextlib.suppress(OSError, ValueError), open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), self.stream.fileno())
        if os.name == "nt" and getattr(error, "errno", None) == errno.EINVAL:
            error = BrokenPipeError(errno.EPIPE, "it is closed")  # That is what Windows means.
        if not self._optional:
            raise OutputFailed(getattr(error, "strerror", None) or "it is closed") from error


def _watched(stream: TextIO, *, optional: bool = False) -> TextIO:
    return cast("TextIO", _Watched(stream, optional=optional))


@contextlib.contextmanager
def watched_streams() -> Iterator[None]:
    """Meanwhile, every standard stream exists, and any text can be printed under any locale."""
    for number, name in enumerate(("stdin", "stdout", "stderr")):
        if getattr(sys, name) is None:
            # The next file to be opened, such as a save, would take the closed stream's place.
            # Standard output gets a read-only descriptor, so that writing to it still fails.
            mode = os.O_WRONLY if number == _STDERR else os.O_RDONLY
            os.dup2(os.open(os.devnull, mode), number)
            os.set_inheritable(number, True)
            setattr(sys, name, open(number, "w" if number else "r", closefd=False))  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    with (
        contextlib.redirect_stdout(_watched(sys.stdout)),
        contextlib.redirect_stderr(_watched(sys.stderr, optional=True)),
    ):
        yield


def data_stream() -> TextIO:
    """Return the real standard output. Until the command ends, all else goes to standard error."""
    command = click.get_current_context().find_root()
    if _DATA not in command.meta:
        command.meta[_DATA] = command.with_resource(_reserved())
    return cast("TextIO", command.meta[_DATA])


@contextlib.contextmanager
def _reserved() -> Iterator[TextIO]:
    stdout = sys.stdout
    stdout.flush()
    with contextlib.redirect_stdout(sys.stderr):
        if _descriptor(stdout) != _STDOUT or stdout.isatty():
            yield stdout
            return
        # Worker processes and C libraries write to the descriptor, not to `sys.stdout`.
        with open(os.dup(_STDOUT), "w", encoding="utf-8", errors="replace", newline="") as data:
            real = os.dup(_STDOUT)
            os.dup2(_STDERR, _STDOUT)
            try:
                yield _watched(data)
            finally:
                stdout.flush()
                os.dup2(real, _STDOUT)
                os.close(real)


def _descriptor(stream: TextIO) -> int | None:
    try:
        return stream.fileno()
    except io.UnsupportedOperation:
        return None
