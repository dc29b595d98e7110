"""Other processes for an author's code. Whatever it does there, it can be stopped."""

import math
import multiprocessing
import os
import pickle
import signal
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection
from typing import Any, Generic, TypeAlias, TypeVar

import attrs

from eventcore import Game
from eventcore_web.library import RELOAD_SECONDS, Library
from eventcore_web.source import Fault, Sources
from eventcore_web.watchdog import TimeLimitError, Watchdog

Progress: TypeAlias = Callable[[int], object]

_POLL_SECONDS = 0.05
_LAST_WORDS_SECONDS = 2.0
"""How long after its time a worker may take to say where it is stuck. Then it is killed."""
_DIED = Fault("A rule has ended the process in which it ran.")
_Result = TypeVar("_Result")


@attrs.frozen
class Job(Generic[_Result]):
    """Work for another process.

    Attributes:
        game: It is loaded there first, so that the classes of its values can be found.
        work: Takes the game, and a function that it tells of its progress.
        seconds: How long it may take.
        is_background: Nobody waits for it, so it gives way to all else on the computer.
    """

    game: Game[Any]
    work: Callable[[Game[Any], Progress], _Result]
    seconds: float
    is_background: bool = False


class _CannotLoad(Exception):
    """A game is not in any file, or its files have changed since the server loaded it."""


class Workers:
    """Runs jobs. One process stays for the next job, since starting one takes a second."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._idle: list[_Worker] = []
        self._lock = threading.Lock()
        self._closed = False

    def run(
        self,
        job: Job[_Result],
        *,
        progress: Progress = int,
        stop: Future[Any] | None = None,
    ) -> _Result | Fault:
        """Return a job's result, or what went wrong. It ends early once `stop` is done.

        A game that no other process can load, such as the last working version of a file with
        an error, is run in a thread of the server.
        """
        library = self._library
        with suppress(_CannotLoad), library.watchdog.limit(math.inf):
            return self._in_a_worker(job, progress, stop or Future())
        return _outcome(job, library.sources, library.watchdog, progress, stop)

    def close(self) -> None:
        """End all processes."""
        self._closed = True
        with self._lock:
            while self._idle:
                self._idle.pop().kill()

    def _in_a_worker(
        self, job: Job[_Result], progress: Progress, stop: Future[Any]
    ) -> _Result | Fault:
        if self._library.fault:
            raise _CannotLoad
        try:
            message = pickle.dumps((job, self._library.sources))
        except (TypeError, AttributeError, pickle.PicklingError) as error:
            raise _CannotLoad from error
        worker, result = self._take(), None
        try:
            result = worker.run(message, job.seconds, progress, lambda: stop.done() or self._closed)
            return result  # type: ignore[no-any-return]
        finally:
            is_fit = not (result is None or isinstance(result, Fault) or job.is_background)
            with self._lock:
                if not is_fit or self._idle or self._closed:
                    worker.kill()
                else:
                    self._idle.append(worker)

    def _take(self) -> "_Worker":
        reloads = self._library.reloads
        with self._lock:
            while self._idle:
                if (worker := self._idle.pop()).reloads == reloads:
                    return worker
                worker.kill()
        return _Worker(reloads)


class _Worker:
    """One process, which has the plugins as they were after that many reloads."""

    def __init__(self, reloads: int) -> None:
        self.reloads = reloads
        # A forked process would inherit the server's socket and its locks.
        processes = multiprocessing.get_context("spawn")
        self._pipe, theirs = processes.Pipe()
        self._process = processes.Process(target=_serve, args=[theirs], daemon=True)
        self._process.start()
        theirs.close()

    def run(
        self, job: bytes, seconds: float, progress: Progress, stopped: Callable[[], bool]
    ) -> Any:
        has_loaded, end = False, time.monotonic() + RELOAD_SECONDS
        try:
            self._pipe.send_bytes(job)
            while time.monotonic() < end and not stopped():
                if not self._pipe.poll(_POLL_SECONDS):
                    continue
                kind, value = self._pipe.recv()
                if kind == "result":
                    return value
                if kind == "progress":
                    progress(value)
                else:
                    has_loaded, end = True, time.monotonic() + seconds + _LAST_WORDS_SECONDS
        except (EOFError, OSError):
            if has_loaded:
                return _DIED
            raise _CannotLoad from None
        return Fault(str(TimeLimitError()))

    def kill(self) -> None:
        self._process.kill()
        self._process.join()
        self._pipe.close()


def _outcome(
    job: Job[_Result],
    sources: Sources,
    watchdog: Watchdog,
    progress: Progress,
    stop: Future[Any] | None = None,
) -> _Result | Fault:
    try:
        return watchdog.run(partial(job.work, job.game, progress), job.seconds, stop=stop)
    except Exception as error:
        return sources.locate(error)


def _serve(pipe: Connection) -> None:
    """Run jobs until the server is gone, or until one cannot be loaded."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_the_server, daemon=True).start()
    with suppress(Exception):
        while True:
            job, sources = pickle.loads(pipe.recv_bytes())
            pipe.send(("loaded", None))
            if job.is_background and hasattr(os, "nice"):
                os.nice(10)
            result = _outcome(job, sources, Watchdog(), lambda it: pipe.send(("progress", it)))
            pipe.send(("result", result))


def _end_with_the_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(1)
