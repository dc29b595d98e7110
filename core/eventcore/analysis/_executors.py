"""The executors behind `--jobs` and `--scheduler`."""

from __future__ import annotations

import logging
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from eventcore import EventcoreError, InputError, quoted
from eventcore.analysis._requirements import import_extra

if TYPE_CHECKING:
    from multiprocessing.synchronize import Event

_CONNECT_SECONDS = 5
_MOST_ON_WINDOWS = 61
"""`ProcessPoolExecutor` refuses more workers there."""

_worker = threading.local()


@contextmanager
def processes(jobs: int) -> Iterator[Executor]:
    """A pool that leaves Ctrl-C to this process, stops promptly, and never outlives it."""
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import Event

    over = Event()
    jobs = min(jobs, _MOST_ON_WINDOWS) if os.name == "nt" else jobs
    pool = ProcessPoolExecutor(jobs, initializer=_start_worker, initargs=(over,))
    try:
        yield pool
    finally:
        over.set()
        pool.shutdown(cancel_futures=True)


@contextmanager
def ctrl_c_held_back() -> Iterator[Callable[[], None]]:
    """Raise Ctrl-C only in the function that this gives.

    Raised inside an executor's own code, it can leave a lock held and the pool hanging.
    """
    pressed: list[int] = []

    def let_through() -> None:
        if pressed:
            raise KeyboardInterrupt

    is_main = threading.current_thread() is threading.main_thread()
    if not is_main or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield let_through
        return
    signal.signal(signal.SIGINT, lambda number, _: pressed.append(number))
    try:
        yield let_through
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)


def check_wanted() -> None:
    """In a worker of `processes`, give up a batch that nobody waits for any more."""
    over = getattr(_worker, "over", None)
    if over is not None and over.is_set():
        raise CancelledError


def _start_worker(over: Event) -> None:
    _worker.over = over
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


@contextmanager
def cluster(address: str) -> Iterator[tuple[Executor, int]]:
    """The executor of the Dask scheduler at `address`, and how many tasks it can run at once."""
    if not address.strip():
        # Without an address, Dask would start a cluster of its own.
        raise InputError("The address of the Dask scheduler is empty.")
    distributed = import_extra("distributed", extra="dask", purpose="A Dask cluster")
    try:
        client: Any = distributed.Client(
            address.strip(), timeout=_CONNECT_SECONDS, set_as_default=False
        )
    except (OSError, ValueError, RuntimeError) as error:
        raise InputError(f"Cannot reach a Dask scheduler at {quoted(address)}: {error}") from error
    # Dask logs a traceback for a lost scheduler, which the error below says in a line.
    logger = logging.getLogger("distributed.client")
    level = logger.level
    logger.setLevel(logging.CRITICAL)
    try:
        with client:
            yield client.get_executor(pure=False), sum(client.nthreads().values())
    except EventcoreError:
        raise
    except Exception as error:
        # A lost scheduler, a killed worker and a missing package each raise something else.
        raise EventcoreError(
            f"The Dask cluster at {quoted(address)} went away or could not play: {error!r}"
        ) from error
    finally:
        logger.setLevel(level)
