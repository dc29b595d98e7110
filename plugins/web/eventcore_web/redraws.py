"""Drawing the open pages of a campaign together, which costs less than a thread for each."""

import asyncio
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

from starlette.concurrency import run_in_threadpool

_GROUPS_AT_ONCE = 4
"""So under load, moves get most of the threads, and a page that waits skips to the latest one."""
_Page = TypeVar("_Page")


class Redraws(Generic[_Page]):
    """Runs all functions that wait in one group in one thread, one after another."""

    def __init__(self) -> None:
        self._waiting: dict[
            Hashable, tuple[list[Callable[[], _Page]], asyncio.Task[list[_Page]]]
        ] = {}
        self._threads = asyncio.Semaphore(_GROUPS_AT_ONCE)

    async def run(self, group: Hashable, draw: Callable[[], _Page]) -> _Page:
        """Return what `draw` returns."""
        if group not in self._waiting:
            self._waiting[group] = [], asyncio.create_task(self._run_all(group))
        draws, task = self._waiting[group]
        draws.append(draw)
        place = len(draws) - 1
        # A page that is closed meanwhile must not cancel the others.
        return (await asyncio.shield(task))[place]

    async def _run_all(self, group: Hashable) -> list[_Page]:
        async with self._threads:
            draws, _ = self._waiting.pop(group)
            return await run_in_threadpool(lambda: [draw() for draw in draws])
