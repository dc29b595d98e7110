"""Waking the open pages when something that they show has changed."""

import asyncio
from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator
from contextlib import contextmanager

EVERYTHING = "everything"
"""The topic that every page listens to."""


class Updates:
    """Passes news from any thread to the streams. A topic is, for example, ("campaign", "3").

    Attributes:
        closed: Whether the server is stopping, so that all streams must end.
    """

    def __init__(self) -> None:
        self.closed = False
        self._listeners: dict[
            asyncio.Event, tuple[Collection[Hashable], asyncio.AbstractEventLoop]
        ] = {}

    @contextmanager
    def listen(self, *topics: Hashable) -> Iterator[asyncio.Event]:
        """Give an event that is set whenever one of the topics is announced."""
        changed = asyncio.Event()
        self._listeners[changed] = {*topics, EVERYTHING}, asyncio.get_running_loop()
        try:
            yield changed
        finally:
            del self._listeners[changed]

    def announce(self, topic: Hashable) -> None:
        """Wake the streams that listen to a topic. Call it after the change is committed."""
        by_loop = defaultdict(list)
        for changed, (topics, loop) in self._listeners.copy().items():
            if topic in topics:
                by_loop[loop].append(changed)
        for loop, events in by_loop.items():  # All at once, so that they are drawn together.
            loop.call_soon_threadsafe(_set_all, events)

    def close(self) -> None:
        """End all streams."""
        self.closed = True
        self.announce(EVERYTHING)


def _set_all(events: list[asyncio.Event]) -> None:
    for event in events:
        event.set()
