"""Reading what users store, however their editor saved it, within limits."""

import json
import os
import re
from typing import Any, TypeVar

from eventcore._engine.errors import EventcoreError, WorldError

E = TypeVar("E", bound=EventcoreError)

MAX_WORLD_BYTES = 8 * 2**20
MAX_SAVE_BYTES = 128 * 2**20
"""The size of the largest save that loads."""
MAX_NESTING = 40
MAX_VALUES = 12_000_000
MAX_CONTAINERS = 3_000_000
"""Short JSON such as `{},` takes 25 times its size in memory, so bytes alone are no safe limit."""
MAX_KEYS = 1_000_000

_NOT_STRUCTURE = bytes(set(range(256)) - set(b'[]{},:"'))
_AS_LISTS = bytes.maketrans(b"{}", b"[]")
TOO_DEEP = f"it nests deeper than the limit of {MAX_NESTING}"
_TOO_BIG = "it does not fit in this computer's memory"


class Unreadable(EventcoreError):
    """Text or data is not what it should be. The caller adds whose it is."""

    def as_error(self, kind: type[E], opening: str = "") -> E:
        """Return the public error, whose message is a sentence that starts with `opening`."""
        stop = "" if self.problem.endswith((".", "?")) else "."
        return kind(f"{opening}{self.problem}{stop}", remedy=self.remedy)


def read_text(
    path: str | os.PathLike[str],
    *,
    limit: int = MAX_WORLD_BYTES,
    error: type[EventcoreError] = WorldError,
) -> str:
    """Return the text of a user's file in UTF-8, UTF-16 or UTF-32, with or without a BOM.

    Raises `error`, naming the file, if it cannot be read or has more than `limit` bytes.
    """
    try:
        if os.path.isdir(path):
            raise Unreadable("it is a folder")
        with open(path, "rb") as file:
            too_big = os.fstat(file.fileno()).st_size > limit
            data = b"" if too_big else file.read(limit + 1)
        if too_big or len(data) > limit:
            raise Unreadable(f"it is over the limit of {limit / 2**20:g} MiB")
        return decode(data)
    except (OSError, ValueError, Unreadable) as problem:
        cause = getattr(problem, "strerror", None) or problem
        raise error(f"Cannot read {os.fspath(path) or repr('')}: {cause}.") from problem


def decode(data: bytes) -> str:
    """Return the text of UTF-8, UTF-16 or UTF-32 bytes, with line ends as "\\n"."""
    try:
        return data.decode(json.detect_encoding(data)).replace("\r\n", "\n").replace("\r", "\n")
    except UnicodeDecodeError as problem:
        raise Unreadable(f"byte {problem.start} is not UTF-8 or UTF-16 text") from problem


def parse_json(source: str | bytes) -> Any:
    """Return the data of JSON that is within the limits and gives no key twice."""
    text = (source if isinstance(source, str) else decode(source)).lstrip("\ufeff")
    if not text or text.isspace():
        raise Unreadable("it is empty")
    try:
        brackets = _counted_brackets(text)
        data = json.loads(text, object_pairs_hook=_once_each, parse_constant=_no_constant)
    except json.JSONDecodeError as problem:
        cut_short = problem.pos >= len(text.rstrip()) or problem.msg.startswith("Unterminated")
        if cut_short:
            _check_nesting(brackets, MAX_NESTING)
        what = "it is cut short" if cut_short else f"it is not JSON ({problem.msg})"
        near = "" if cut_short else f", near {text[problem.pos : problem.pos + 12]!r}"
        place = f"line {problem.lineno}, column {problem.colno}{near}"
        raise Unreadable(f"{what} at {place}") from problem
    except RecursionError:
        raise Unreadable(TOO_DEEP) from None
    except MemoryError:
        raise Unreadable(_TOO_BIG) from None
    except ValueError as problem:
        raise Unreadable("it holds a number that is too long") from problem
    _check_nesting(brackets, MAX_NESTING)
    return data


def check_limits(text: str, *, depth: int = 0) -> None:
    """Raise `Unreadable` if `parse_json` would refuse this JSON, placed `depth` levels down."""
    _check_nesting(_counted_brackets(text), MAX_NESTING - depth)


def _counted_brackets(text: str) -> str:
    """Return the brackets outside strings, all as square ones. Refuse too many values."""
    unescaped = text.encode("ascii", "ignore").replace(b"\\\\", b"").replace(b'\\"', b"")
    marks = unescaped.translate(_AS_LISTS, _NOT_STRUCTURE).decode()
    too_many = marks.count('"') > 4 * MAX_VALUES
    if not too_many:
        marks = re.sub('"[^"]*"?', "", marks.replace('""', ""))
    if too_many or marks.count(",") > MAX_VALUES:
        raise Unreadable(f"it has more than the limit of {MAX_VALUES:,} values")
    if marks.count("[") > MAX_CONTAINERS:
        raise Unreadable(f"it has more than the limit of {MAX_CONTAINERS:,} lists and objects")
    if len(marks) > MAX_KEYS and ":," * MAX_KEYS in marks:
        raise Unreadable(f"one of its objects has more than the limit of {MAX_KEYS:,} keys")
    return marks.replace(",", "").replace(":", "")


def _check_nesting(brackets: str, limit: int) -> None:
    """Refuse JSON, or a well-formed start of it, that is too deep. Python's own limit varies."""
    for _ in range(limit):
        if not (brackets := brackets.replace("[]", "")):
            return
    if "]" in brackets or len(brackets) > limit:
        raise Unreadable(TOO_DEEP)


def _once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data = dict(pairs)
    if len(data) < len(pairs):
        seen: set[str] = set()
        for key, _ in pairs:
            if key in seen:
                raise Unreadable(f"the name {key[:60]!r} is given twice")
            seen.add(key)
    return data


def _no_constant(name: str) -> None:
    raise Unreadable(f"it holds {name}, which is no JSON number")
