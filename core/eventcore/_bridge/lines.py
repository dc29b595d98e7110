"""JSON values over a pair of byte streams, one a line."""

import errno
import json
from typing import IO, Any

from eventcore import InputError, read_json
from eventcore._bridge.errors import ParseError

MAX_LINE_BYTES = 16 * 2**20
_CHUNK = 2**16
_LARGEST_EXACT = 2**53


class HungUp(BaseException):
    """The client is gone, or a stream has failed, which is then this exception's cause.

    It is no `Exception`, so that no plugin or world gets the blame.
    """


class Lines:
    """Reads lines of at most `limit` bytes, not counting their ends, and writes any."""

    def __init__(self, source: IO[bytes], sink: IO[bytes], limit: int = MAX_LINE_BYTES) -> None:
        self._source = source
        self._sink = sink
        self._limit = limit

    def read(self) -> Any:
        """Return the value on the next line that is not blank. A `ParseError` uses up its line."""
        try:
            while not (text := self._next_line().decode("utf-8-sig")).strip():
                pass
            return _with_whole_numbers(read_json(text, "the line"))
        except UnicodeDecodeError as problem:
            raise ParseError(f"Cannot read the line: byte {problem.start} is not UTF-8.") from None
        except InputError as problem:
            raise ParseError(str(problem)) from None

    def write(self, line: str) -> None:
        """Send what `encode` has made, at once."""
        try:
            self._sink.write(f"{line}\n".encode())
            self._sink.flush()
        except OSError as error:  # On Windows, a closed pipe is an "invalid argument".
            is_closed = isinstance(error, ConnectionError) or error.errno == errno.EINVAL
            raise HungUp from None if is_closed else error

    def _next_line(self) -> bytes:
        line = self._read(self._limit + len(b"\r\n"))
        if not line:
            raise HungUp
        content = line.removesuffix(b"\n").removesuffix(b"\r")
        if len(content) <= self._limit:
            return content
        while line and not line.endswith(b"\n"):
            line = self._read(_CHUNK)
        raise ParseError(
            f"Cannot read the line: it is over the limit of {self._limit / 2**20:g} MiB."
        )

    def _read(self, most: int) -> bytes:
        try:
            return self._source.readline(most)
        except OSError as error:
            raise HungUp from None if isinstance(error, ConnectionError) else error


def encode(data: object) -> str:
    """Return JSON in ASCII, so that no reader can take a character for the end of a line."""
    return json.dumps(data, allow_nan=False, separators=(",", ":"))


def _with_whole_numbers(data: Any) -> Any:
    """Read 3.0 as 3, as JSON Schema does. Lua and GDScript write every number that way.

    The data is changed in place, since a copy of a long line's would double its memory.
    """
    if isinstance(data, dict | list):
        for key, item in data.items() if isinstance(data, dict) else enumerate(data):
            if isinstance(item, float | dict | list):
                data[key] = _with_whole_numbers(item)
    is_whole = isinstance(data, float) and data.is_integer() and abs(data) <= _LARGEST_EXACT
    return int(data) if is_whole else data
