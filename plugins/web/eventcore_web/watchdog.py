"""Running a plugin's code in the server, so that an endless loop or an exit harms nobody else."""

import ctypes
import math
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import contextmanager
from types import TracebackType
from typing import Any, TypeVar

from eventcore import PluginError, say

MOVE_SECONDS = 10.0
"""How long a move may take, or loading a game with other settings."""

PAGE_SECONDS = 30.0
"""How long it may take to show a page, which calls a plugin's `__str__` methods and the like."""

_GRACE_SECONDS = 0.25
_WATCH_SECONDS = 0.5
_Result = TypeVar("_Result")


class TimeLimitError(PluginError):
    """Raised inside a plugin's code. The engine treats it as any other error of that step."""

    def __init__(self) -> None:
        super().__init__(
            say("A rule ran for too long and was stopped. It may be in an endless loop.")
        )


class _Stop(BaseException):
    """Raised next, in code that catches every `Exception`."""


class Watchdog:
    """Stops work that overruns, by raising an error in its thread."""

    def __init__(self) -> None:
        self._closed = Future[Any]()
        self._lock = threading.Lock()
        self._deadlines: dict[int, float] = {}
        """By thread, when the block that it runs must be over."""
        self._is_watching = False

    def run(
        self,
        work: Callable[[], _Result],
        seconds: float | None = None,
        *,
        stop: Future[Any] | None = None,
    ) -> _Result:
        """Return what `work` returns. It must change nothing that others use.

        It gets a thread of its own, so this returns even if it is asleep or ignores the error.

        Args:
            work: What to run.
            seconds: How long it may take. By default, as long as a move.
            stop: Ends the time early, once it is done.

        Raises:
            PluginError: It ran out of time, or tried to end the program.
        """
        outcome = Future[_Result]()
        thread = threading.Thread(target=_settle, args=(outcome, work), daemon=True)
        thread.start()
        with self.limit(math.inf):
            wait([outcome, self._closed, stop or outcome], seconds or MOVE_SECONDS, FIRST_COMPLETED)
        if self._closed.done():
            thread.join(_GRACE_SECONDS)  # An ordinary move is over by then.
        for kind in (TimeLimitError, _Stop, _Stop, _Stop):
            if outcome.done():
                return outcome.result()
            _raise_in(thread.ident or 0, kind)
            thread.join(_GRACE_SECONDS)
        # It is asleep, or waits for input. If it ever wakes, it stops.
        raise TimeLimitError().with_traceback(_place_of(thread))

    @contextmanager
    def limit(self, seconds: float) -> Iterator[None]:
        """Raise `TimeLimitError` in this block if it overruns. Inner limits do not count in it.

        This is cheap enough for every page.
        """
        thread, start = threading.get_ident(), time.monotonic()
        with self._lock:
            outer, self._deadlines[thread] = self._deadlines.get(thread), start + seconds
            if not self._is_watching and seconds < math.inf:
                self._is_watching = True
                threading.Thread(target=self._watch, daemon=True).start()
        try:
            yield
        finally:
            with self._lock:
                del self._deadlines[thread]
                if outer is not None:
                    self._deadlines[thread] = outer + time.monotonic() - start

    def close(self) -> None:
        """Stop all work that is still running."""
        if not self._closed.done():
            self._closed.set_result(None)

    def _watch(self) -> None:
        while self._is_watching:
            was_closed = self._closed.done()
            time.sleep(_WATCH_SECONDS)
            with self._lock:
                for thread, deadline in self._deadlines.items():
                    if deadline < (math.inf if was_closed else time.monotonic()):
                        _raise_in(thread, TimeLimitError)
                self._is_watching = bool(self._deadlines)


def as_plugin_error(error: BaseException) -> Exception:
    """Return an error that can be shown, in the place of one that would end the program."""
    if isinstance(error, Exception):
        return error
    ending = PluginError(say("A rule tried to end the program, which is not allowed."))
    found = TimeLimitError() if isinstance(error, _Stop) else ending
    return found.with_traceback(error.__traceback__)


def _raise_in(thread: int, kind: type[BaseException]) -> None:
    # The standard library has no other way to stop a thread.
    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(kind))


def _settle(outcome: Future[_Result], work: Callable[[], _Result]) -> None:
    try:
        outcome.set_result(work())
    except BaseException as error:
        outcome.set_exception(as_plugin_error(error))


def _place_of(thread: threading.Thread) -> TracebackType | None:
    frame, place = sys._current_frames().get(thread.ident or 0), None
    while frame:
        place = TracebackType(place, frame, frame.f_lasti, frame.f_lineno or 0)
        frame = frame.f_back
    return place
