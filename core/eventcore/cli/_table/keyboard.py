"""Reading people's answers, and keeping secret ones off the screen."""

import contextlib
import os
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from getpass import getpass
from typing import Any, TypeVar

from eventcore import InputError, WorldError, joined, say
from eventcore.cli._language import YES_OR_NO, find_label, in_english
from eventcore.cli._output import Page, explain
from eventcore.cli._verbs import is_verb
from eventcore.forms import as_typed, whole_number

V = TypeVar("V")

_SPARE_SCREEN, _USUAL_SCREEN, _CLEAR = "\x1b[?1049h", "\x1b[?1049l", "\x1b[2J\x1b[H"
_AS_A_TERMINAL = 1 | 2 | 4
"""The modes of a Windows console: control characters, wrapping, and escape sequences."""


class Quit(BaseException):
    """The people at the table stop playing for now."""


class Outdated(BaseException):
    """The question on the screen is out of date."""


class _Postponed(BaseException):
    """A command was typed on a private screen. Its argument runs it."""


class Keyboard:
    """Reads answers until one is valid.

    Attributes:
        page: Where questions are printed.
        commands: Words that do something else than answer, such as "undo". The function of
            "rule" also gets the verbs that follow it on the line. "quit" always works.
    """

    def __init__(self, page: Page) -> None:
        self.page = self._shared = page
        self.commands: Mapping[str, Callable[..., None]] = {}

    def read(self, parse: Callable[[str], V], prompt: str = "", *, secret: bool = False) -> V:
        """Return `parse` of the first line that it does not refuse with `InputError`."""
        if prompt:
            self.page.line(prompt, style="bold")
        while True:
            text = self._line(secret)
            command = self._command(text)
            try:
                if command is None:
                    return parse(text)
                if self.page is not self._shared:
                    raise _Postponed(command)
                command()
            except (InputError, WorldError) as error:
                self.complain(say("That is not possible.") if secret and not command else error)

    def complain(self, problem: Exception | str) -> None:
        """Say what is wrong."""
        self.page.line(problem if isinstance(problem, str) else explain(problem), style="red")

    def choose(
        self,
        prompt: str,
        options: Sequence[V],
        *,
        secret: bool = False,
        default: Any = None,
        titles: Mapping[Any, str] = {},
    ) -> V:
        """Return one of `options`, by its name or its number in a list. Enter takes `default`."""
        self.page.line(prompt, style="bold")
        are_numbers = isinstance(options, range) or all(type(it) is int for it in options)
        parse = self._list_numbers(options) if are_numbers else self._list_names(options, titles)
        if default is not None:
            self.page.line(say("Enter for {default}.", default=as_typed(default)), lead="  ")

        def parse_or_default(text: str) -> Any:
            if not text and default is None:
                raise InputError(say("Type an answer."))
            return parse(text) if text else default

        chosen: V = self.read(parse_or_default, secret=secret)
        return chosen

    @contextlib.contextmanager
    def offering(self, commands: Mapping[str, Callable[[], None]]) -> Iterator[None]:
        """Meanwhile, only these commands work."""
        usual, self.commands = self.commands, commands
        try:
            yield
        finally:
            self.commands = usual

    @contextlib.contextmanager
    def only_for(self, player: str) -> Iterator[None]:
        """Wait until `player` is alone at the screen. Meanwhile, `page` is one that gets wiped.

        That page is the terminal itself, so nothing on it reaches a pipe or a log. A command that
        is typed there runs once the page is wiped, and then `Outdated` is raised.
        """
        refusal = say("This console cannot hide what only {player} may see.", player=player)
        if not sys.stdin.isatty():
            raise InputError(refusal)
        self.read(str, say("Press Enter when only {player} can see the screen.", player=player))
        with open(_terminal(), "w", errors="replace") as screen:
            if not _obeys_escapes(screen.fileno()):
                raise InputError(refusal)
            print(_SPARE_SCREEN + _CLEAR, end="", file=screen, flush=True)
            self.page = Page(stream=screen)
            try:
                yield
                return
            except _Postponed as typed:
                [command] = typed.args
            finally:
                self.page = self._shared
                print(_CLEAR + _USUAL_SCREEN, end="", file=screen, flush=True)
        try:
            command()
        except (InputError, WorldError) as error:
            self.complain(error)
        raise Outdated

    def _command(self, text: str) -> Callable[[], None] | None:
        word, *rest = text.removeprefix(":").split(maxsplit=1) or [""]
        if word.lower() == "quit" and not rest:
            raise Quit
        command = self.commands.get(word.lower())
        if command and rest:
            # Only a verb makes it a ruling, so "Rule Britannia" is still an answer.
            is_ruling = word.lower() == "rule" and is_verb(rest[0].split()[0])
            return partial(command, rest[0]) if is_ruling else None
        return command

    def _line(self, secret: bool) -> str:
        try:
            if secret and sys.stdin.isatty():
                line = getpass("> ", self.page.stream)
                self.page.line(say("(hidden)"))
            else:
                print("> ", end="", file=self.page.stream, flush=True)
                if not (line := sys.stdin.readline()):
                    raise EOFError
        except UnicodeDecodeError:
            line = "\N{REPLACEMENT CHARACTER}"
        except (EOFError, OSError):  # The input has ended, or the terminal was closed.
            self.page.line()
            raise Quit from None
        return line.lstrip("\ufeff").strip()

    def _list_names(
        self, options: Sequence[Any], titles: Mapping[Any, str]
    ) -> Callable[[str], Any]:
        labels = {titles.get(option) or as_typed(option): option for option in options}
        if any(label.isdecimal() for label in labels):
            # Numbering these would make "2" mean two things.
            self.page.line(say("Type one of {answers}.", answers=joined(labels)), lead="  ")
            return lambda text: labels[find_label(text, labels)]
        for place, label in enumerate(labels, 1):
            self.page.line(label, lead=f"{place:>4}. ")

        def parse(text: str) -> Any:
            if text.isdecimal() and 1 <= whole_number(text) <= len(labels):
                return [*labels.values()][int(text) - 1]
            if "yes" in labels:
                text = {"y": "yes", "n": "no"}.get(in_english(text, YES_OR_NO).lower(), text)
            return text if text in titles else labels[find_label(text, labels)]

        return parse

    def _list_numbers(self, options: Sequence[Any]) -> Callable[[str], int]:
        listed = options if isinstance(options, range) else sorted(options)
        if listed[-1] - listed[0] == len(listed) - 1:
            allowed = say("Type a number from {low} to {high}.", low=listed[0], high=listed[-1])
        else:
            allowed = say("Type one of {answers}.", answers=joined(listed))
        self.page.line(allowed, lead="  ")

        def parse(text: str) -> int:
            if (number := whole_number(text)) not in options:
                raise InputError(joined([say("{n} is not possible.", n=number), allowed], " "))
            return number

        return parse


def _terminal() -> str:
    return "CONOUT$" if os.name == "nt" else os.ttyname(sys.stdin.fileno())


def _obeys_escapes(descriptor: int) -> bool:
    """The classic console of Windows prints escape sequences until it is told to obey them."""
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        handle = ctypes.c_void_p(msvcrt.get_osfhandle(descriptor))
        return bool(ctypes.windll.kernel32.SetConsoleMode(handle, _AS_A_TERMINAL))
    return True
