"""Printing for people, such that a user's or a plugin's text stays text, and for programs."""

import json
import re
import sys
import textwrap
from collections.abc import Callable, Mapping, Sequence
from functools import wraps
from typing import Any, TextIO

from eventcore import EventcoreError, Remedy, joined, say
from eventcore.cli._language import translate
from eventcore.cli._streams import data_stream

_NARROWEST_NAME = 10
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_LINE_END = re.compile(r"\r?\n")


def printable(text: object) -> str:
    """Return `text` on one line, with control characters escaped, safe for a terminal."""
    return _CONTROLS.sub(lambda found: found[0].encode("unicode_escape").decode(), str(text))


class Page:
    """Prints lines for people: styled and wrapped on a terminal, and plain anywhere else.

    A style is one of rich's, such as "bold" or "dim". All text goes through `printable`.

    Args:
        stderr: Print on standard error, not on standard output.
        stream: Print there instead.
    """

    def __init__(self, *, stderr: bool = False, stream: TextIO | None = None) -> None:
        self.stream = stream or (sys.stderr if stderr else sys.stdout)
        self._console = None
        if self.stream.isatty():
            from rich.console import Console

            self._console = Console(file=self.stream, markup=False, emoji=False, highlight=False)

    def line(self, text: object = "", *, lead: str = "", style: str = "") -> None:
        """Print `text` as one line after `lead`. Where it wraps, it is indented past the lead."""
        self._write(translate(text), printable(lead), style)

    def _write(self, text: str, lead: str, style: str) -> None:
        if self._console is None:
            print(f"{lead}{printable(text)}", file=self.stream, flush=True)
            return
        width = max(self._console.width - len(lead), 20)
        for part in textwrap.wrap(printable(text), width, break_on_hyphens=False) or [""]:
            self._console.print(lead + part, style=style or None, soft_wrap=True)
            lead = " " * len(lead)

    def lines(self, text: object, *, lead: str = "", style: str = "") -> None:
        """Print a text that may have several lines, each indented past the lead."""
        for line in _LINE_END.split(translate(text).strip("\r\n")):
            self._write(line.expandtabs(4), printable(lead), style)
            lead = " " * len(lead)

    def heading(self, text: object) -> None:
        """Print an empty line and a bold one."""
        self.line()
        self.line(text, style="bold")

    def table(self, rows: Sequence[Sequence[str]]) -> None:
        """Print an empty line, a row of headings and the other rows. On a terminal, cells wrap."""
        self.line()
        head, *body = cells = [[printable(cell) for cell in row] for row in rows]
        widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
        if self._console is None:
            for row in cells:
                self.line("  ".join(map(str.ljust, row, widths)).rstrip())
            return
        from rich.table import Table

        table = Table(box=None, pad_edge=False, header_style="underline")
        # The names in the first column wrap first, and the figures only if they must.
        roomy = self._console.width - sum(widths[1:]) - 2 * len(head) >= _NARROWEST_NAME
        for at, heading in enumerate(head):
            table.add_column(heading, overflow="fold", no_wrap=roomy and at > 0)
        for row in body:
            table.add_row(*row)
        self._console.print(table)


def warn(message: str) -> None:
    """Print one line on standard error."""
    print(printable(message), file=sys.stderr, flush=True)


def prints_data(command: Callable[..., Any]) -> Callable[..., Any]:
    """Mark a command whose output is always data. Put this decorator above `with_game`.

    Only `print_data` and `print_json` then reach standard output. Anything else that is printed,
    such as a plugin's `print()`, goes to standard error. `--json` does the same by itself.
    """

    @wraps(command)
    def run(**arguments: Any) -> Any:
        data_stream()
        return command(**arguments)

    return run


def print_data(text: str) -> None:
    """Print text for a program, such as CSV: unchanged, and in UTF-8 under every locale.

    A line end is added if it lacks one. On a terminal, control characters are escaped.
    """
    stream = data_stream()
    if stream.isatty():
        text = "\n".join(printable(line.expandtabs()) for line in _LINE_END.split(text))
    stream.write(text if text.endswith("\n") else f"{text}\n")
    stream.flush()


def print_json(data: object, *, indent: int | None = 2) -> None:
    """Print one JSON document, in ASCII. With `indent=None` it takes one line."""
    print_data(json.dumps(data, indent=indent))


_WHAT_TO_TYPE: Mapping[Remedy, str] = {
    "accept_changes": say("Put the old ones back, or go on with the new ones: --accept-changes."),
    "allow_rulings": "To accept it, use --allow-rulings.",
    "answer_first": say("Answer with `eventcore resume --world ask`, and then make the ruling."),
    "drop_failure": say("To get past an error, use drop-failure."),
    "drop_step": say("Answer it, or use drop-step."),
    "missing": say("Add what it lacks."),
    "next_picks": say("The ruling next-picks fixes the picks, or none."),
    "next_rolls": say("The ruling next-rolls fixes the totals."),
    "plugin": say("Install it, or give its file with --plugin FILE."),
    "proceed": say(
        "A save keeps the effect, and `eventcore resume` tries it again. "
        "The ruling drop-failure gets past it."
    ),
    "restart_step": say("To start it over, run `eventcore resume` at a terminal or with --auto."),
    "world": say("With `eventcore play --world ask`, you answer for the board yourselves."),
}


def explain(error: Exception) -> str:
    """Return an error's message, with what to type to settle it. A player's secret is left out."""
    if isinstance(error, EventcoreError) and error.seen_by:
        text = say("That is not possible. Only {players} may see why.", players=error.seen_by)
        return joined([text, say("`eventcore view` shows a player their question.")], " ")
    return error.worded(_WHAT_TO_TYPE) if isinstance(error, EventcoreError) else str(error)
