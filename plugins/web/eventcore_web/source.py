"""A plugin's source code as the workbench shows it, and the place of an error in it."""

import ast
import inspect
import linecache
import os
import re
import traceback
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import attrs
from pygments.lexers.python import PythonLexer  # type: ignore[import-untyped]
from pygments.token import Comment, Keyword, Number, String  # type: ignore[import-untyped]

from eventcore import PluginError
from eventcore_web.wording import message_of

_DEFINITIONS = ("Table", "Deck", "Phase", "Option", "RollOn", "DrawFrom")
_STYLES = {"keyword": Keyword, "string": String, "number": Number, "comment": Comment}
_LINES_AROUND = 3


class CodeLine(NamedTuple):
    """A line's number, and its pieces as pairs of a style and a text."""

    number: int
    pieces: list[tuple[str, str]]


@attrs.frozen
class Listing:
    """Some lines of a file."""

    file: str
    lines: Sequence[CodeLine]


@attrs.frozen
class Fault:
    """An error's message, with its place in a plugin if that is known."""

    message: str
    file: str | None = None
    line: int | None = None
    lines: Sequence[CodeLine] = ()


def listing_of(kind: type) -> Listing | None:
    """Return the source of a class, if it has any."""
    try:
        lines, first = inspect.getsourcelines(kind)
    except (OSError, TypeError, SyntaxError):
        return None
    return Listing(inspect.getfile(kind), _highlight("".join(lines), first))


@attrs.frozen
class Sources:
    """The files and folders of plugins.

    Attributes:
        installed: Those of each installed plugin, by its name.
        given: Those of the plugins that are not installed.
    """

    installed: Mapping[str, Sequence[Path]]
    given: Sequence[Path]

    @property
    def places(self) -> set[Path]:
        """All of them."""
        return {*self.given, *(place for its in self.installed.values() for place in its)}

    def locate(self, error: BaseException) -> Fault:
        """Return an error with the last line of a plugin that ran before it.

        If none ran, eventcore has refused a definition, and the line is that of the definition.
        """
        places = self.places
        found = next((it for it in _places(error) if is_under(Path(it[0]), places)), None)
        if found is None and isinstance(error, PluginError):
            # Before a plugin has told its name, errors call it by its file or its entry point.
            name = (error.plugin or "").partition(" (")[0]
            found = _definition_named_by(error, self.installed.get(name, self.given))
        if found is None:
            return Fault(message_of(error))
        file, line = found
        linecache.checkcache(file)
        lines = _highlight("".join(linecache.getlines(file)), 1)
        around = [it for it in lines if abs(it.number - line) <= _LINES_AROUND]
        return Fault(message_of(error), file, line, around)


def files_in(place: Path) -> Iterator[str]:
    """Yield a file, or the files in a folder other than hidden ones and Python's caches."""
    if place.is_file():
        yield str(place)
    for folder, folders, names in os.walk(place):
        folders[:] = [it for it in folders if it != "__pycache__" and not it.startswith(".")]
        yield from (f"{folder}{os.sep}{it}" for it in names if not it.startswith("."))


def is_under(file: Path, places: Collection[Path]) -> bool:
    """Return True if a file is one of some places, or inside one."""
    return any(it in places for it in (file, *file.parents))


def _definition_named_by(error: PluginError, places: Iterable[Path]) -> tuple[str, int] | None:
    """Return the file and line of the definition that has most of its names in the message."""
    words = re.findall(r"[\w-]+", error.problem)
    best, found = (0, 0), None
    for file in (it for place in places for it in files_in(place) if it.endswith(".py")):
        with suppress(OSError, SyntaxError, ValueError):
            for names, line in _definitions_in(ast.parse(Path(file).read_bytes())):
                # A message names what is wrong before it lists what would be right.
                places_in_message = [words.index(it) for it in names if it in words]
                rank = len(places_in_message), -max(places_in_message, default=0)
                if rank > best or (found is None and error.plugin and "eventcore_" in names[0]):
                    best, found = rank, (file, line)
    return found


def _definitions_in(module: ast.Module) -> Iterator[tuple[list[str], int]]:
    """Yield what a message may call each hook, class, table, deck, phase and option."""
    for node in ast.walk(module):
        match node:
            case ast.FunctionDef(name=name) if name.startswith("eventcore_"):
                yield [name, name.removeprefix("eventcore_").removesuffix("s")], node.lineno
            case ast.ClassDef(name=name):
                yield [name], node.lineno
            case ast.Call(
                func=ast.Name(id=kind) | ast.Attribute(attr=kind),
                args=[ast.Constant(value=str(id)), *_],
            ) if kind in _DEFINITIONS:
                yield [id, kind.lower()], node.lineno


def _places(error: BaseException) -> Iterator[tuple[str, int]]:
    """Yield files and lines, starting with the innermost of the first cause."""
    if error.__cause__:
        yield from _places(error.__cause__)
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        yield error.filename, error.lineno
    for frame, line in reversed([*traceback.walk_tb(error.__traceback__)]):
        yield frame.f_code.co_filename, line


def _highlight(code: str, first: int) -> list[CodeLine]:
    lines = [CodeLine(first, [])]
    for token, text in PythonLexer(stripnl=False).get_tokens(code):
        style = next((name for name, family in _STYLES.items() if token in family), "")
        head, *rest = text.split("\n")
        lines[-1].pieces.append((style, head))
        for piece in rest:
            lines.append(CodeLine(lines[-1].number + 1, [(style, piece)]))
    return lines[:-1]
