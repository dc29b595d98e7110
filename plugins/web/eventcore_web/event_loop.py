"""An event loop that keeps listening on Windows.

There, asyncio closes the listening socket for good if a client drops its connection just as it
is accepted (CPython's issue 93821). Its selector loop does not, but fails at 512 sockets.
"""

import asyncio
import socket
import sys
from collections.abc import Awaitable, Callable
from typing import TypeVar

_PAUSE_SECONDS = 0.05
_Accepted = TypeVar("_Accepted")


async def keep_accepting(
    accept: Callable[[socket.socket], Awaitable[_Accepted]], listener: socket.socket
) -> _Accepted:
    """Return the next connection that `accept` gets whole. Fail only once `listener` is closed."""
    while True:
        try:
            return await accept(listener)
        except OSError:
            if listener.fileno() == -1:
                raise
            await asyncio.sleep(_PAUSE_SECONDS)


if sys.platform == "win32":

    class _Proactor(asyncio.IocpProactor):
        def accept(self, listener: socket.socket) -> asyncio.Future[object]:
            return asyncio.ensure_future(keep_accepting(super().accept, listener))


def new() -> asyncio.AbstractEventLoop:
    """Return a new event loop."""
    if sys.platform == "win32":
        return asyncio.ProactorEventLoop(_Proactor())
    return asyncio.new_event_loop()
