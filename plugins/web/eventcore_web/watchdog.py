"""Running a plugin's code in the server, so that an endless loop or an exit harms nobody else."""

import ctypes
import sys
import threading
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from types import TracebackType
from typing import Any, TypeVar

from eventcore import PluginError

MOVE_SECONDS = 10.0
"""How long a move may take, or loading a game with other settings."""

_GRACE_SECONDS = 0.25
_Result = TypeVar("_Result")


class TimeLimitError(PluginError):
    """Raised inside a plugin's code. The engine treats it as any other error of that step."""

    def __init__(self) -> None:
        super().__init__("A rule ran for too long and was stopped. It may be in an endless loop.")


class _Stop(BaseException):
    """Raised next, in code that catches every `Exception`."""


class Watchdog:
    """Runs each piece of work in a thread of its own, and stops it if it overruns."""

    def __init__(self) -> None:
        self._closed = Future[Any]()

    def run(
        self,
        work: Callable[[], _Result],
        seconds: float | None = None,
        *,
        stop: Future[Any] | None = None,
    ) -> _Result:
        """Return what `work` returns. It must change nothing that others use.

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
        wait([outcome, self._closed, stop or outcome], seconds or MOVE_SECONDS, FIRST_COMPLETED)
        if self._closed.done():
            thread.join(_GRACE_SECONDS)  # An ordinary move is over by then.
        for kind in (TimeLimitError, _Stop, _Stop, _Stop):
            if outcome.done():
                return outcome.result()
            # The standard library has no other way to stop a thread.
            thread_id, error = ctypes.c_ulong(thread.ident or 0), ctypes.py_object(kind)
            ctypes.pythonapi.PyThreadState_SetAsyncExc(thread_id, error)
            thread.join(_GRACE_SECONDS)
        # It is asleep, or waits for input. If it ever wakes, it stops.
        raise TimeLimitError().with_traceback(_place_of(thread))

    def close(self) -> None:
        """Stop all work that is still running."""
        if not self._closed.done():
            self._closed.set_result(None)


def as_plugin_error(error: BaseException) -> Exception:
    """Return an error that can be shown, in the place of one that would end the program."""
    if isinstance(error, Exception):
        return error
    ending = PluginError("A rule tried to end the program, which is not allowed.")
    found = TimeLimitError() if isinstance(error, _Stop) else ending
    return found.with_traceback(error.__traceback__)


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
