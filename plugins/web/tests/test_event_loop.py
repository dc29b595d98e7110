"""Accepting connections, as it must be done on Windows."""

import asyncio
import socket

import pytest

from eventcore_web import event_loop


def test_only_closing_the_listener_ends_the_listening():
    dropped = OSError(22, "The network name is no longer available")
    outcomes = [dropped, "the next phone", dropped]

    async def accept(listener):
        if (outcome := outcomes.pop(0)) is dropped:
            raise dropped
        return outcome

    with socket.socket() as listener, asyncio.Runner(loop_factory=event_loop.new) as runner:
        assert runner.run(event_loop.keep_accepting(accept, listener)) == "the next phone"
        listener.close()
        with pytest.raises(OSError, match="no longer available"):
            runner.run(event_loop.keep_accepting(accept, listener))
