"""What a request must pass before any page sees it: its host, origin, rate and size."""

import time
from collections.abc import Collection, Hashable
from urllib.parse import urlsplit

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.types import Message

from eventcore import say

MIB = 2**20
MAX_FORM_BYTES = 1 * MIB
MAX_UPLOAD_BYTES = 32 * MIB
MAX_FIELDS = 5000
MAX_FILES = 20
MAX_STREAMS = 250
"""For one link."""
REQUESTS_AT_ONCE = 300
REQUESTS_A_SECOND = 50
"""For one link in one campaign, or for one network address that has no link."""

LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")

HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    # Never the path, which holds the link. With "no-referrer", browsers would send our own
    # forms with the origin "null".
    "Referrer-Policy": "strict-origin",
    "X-Content-Type-Options": "nosniff",
}
STREAM_HEADERS = {**HEADERS, "X-Accel-Buffering": "no"}
"""Without that header, nginx holds back each update until its buffer is full."""


def check_host_and_origin(request: Request, hosts: Collection[str], address: str | None) -> None:
    """Refuse a request that was made for another site, or by a page of another site.

    A page at `address` is ours, whatever a proxy has made of the Host header.
    """
    host = request.headers.get("host", "").lower()
    try:
        name = urlsplit(f"//{host}").hostname
    except ValueError:
        name = None
    reached_at, _ = request.scope.get("server") or ("", None)
    if "@" in host or name not in (*LOOPBACK_NAMES, *hosts, reached_at):
        raise HTTPException(
            400, say("This server does not answer to that host name. The referee can allow it.")
        )
    origin = request.headers.get("origin")
    if origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}", address):
        raise HTTPException(
            403, say("A page of another site sent this request, so it was refused.")
        )


def with_size_limit(request: Request, limit: int) -> Request:
    """Return the same request, which now refuses to read a body of more than `limit` bytes."""
    too_large = HTTPException(
        413, say("That is over the limit of {size} MiB for this form.", size=limit // MIB)
    )
    if int(request.headers.get("content-length", 0)) > limit:
        raise too_large
    received = 0

    async def receive() -> Message:
        nonlocal received
        message = await request.receive()
        received += len(message.get("body", b""))
        if received > limit:
            raise too_large
        return message

    return Request(request.scope, receive)


class RateLimit:
    """Lets each sender make a burst of requests, and after that a steady number a second."""

    def __init__(self) -> None:
        self._rested_at: dict[Hashable, float] = {}
        """For each recent sender, the time at which it may make a whole burst again."""

    def count(self, sender: Hashable) -> None:
        """Count one request, or refuse it."""
        now = time.monotonic()
        backlog = max(self._rested_at.get(sender, now) - now, 0) + 1 / REQUESTS_A_SECOND
        if backlog > REQUESTS_AT_ONCE / REQUESTS_A_SECOND:
            message = say(
                "Too many requests: the limit is {burst} at once, and then {rate} a second. "
                "Nothing was changed.",
                burst=REQUESTS_AT_ONCE,
                rate=REQUESTS_A_SECOND,
            )
            raise HTTPException(429, message, {"Retry-After": "1"})
        if sender not in self._rested_at:
            self._rested_at = {it: at for it, at in self._rested_at.items() if at > now}
        self._rested_at[sender] = now + backlog
