"""Letting the blocking engine wait for a host's coroutines.

Each call of an `AsyncSession` runs in a greenlet, which has a stack of its own but no thread.
When a host's method returns something to await, the greenlet hands that to the caller's task,
and goes on with the result. So nothing runs twice.
"""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterable, AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from contextvars import ContextVar, copy_context
from functools import cache, partial
from inspect import isawaitable
from typing import Any

from greenlet import getcurrent, greenlet

from eventcore._engine.definitions.world import NoWorld
from eventcore._engine.errors import InputError
from eventcore._engine.playing.blame import ASKED
from eventcore._engine.playing.engine import Engine

_inside: ContextVar[tuple[dict[Engine, asyncio.Lock], ...]] = ContextVar("inside", default=())
"""For each host's coroutine that this task is a part of: the engine that still waits for it."""


def inner_lock(engine: Engine) -> asyncio.Lock | None:
    """Return the lock by which calls take turns here, if `engine` is waiting for this task."""
    return next((it[engine] for it in reversed(_inside.get()) if engine in it), None)


@asynccontextmanager
async def inside(engine: Engine) -> AsyncIterator[None]:
    """Let the block call the session that is waiting for it. Tasks that outlive it take turns."""
    waiting = {engine: asyncio.Lock()}
    _inside.set((*filter(None, _inside.get()), waiting))
    try:
        yield
    finally:
        async with waiting.pop(engine):  # The calls that it has started end first.
            pass


class Call(greenlet):
    """One call of a session, which can wait.

    Attributes:
        cancelled: A cancellation that has come during an `apply`. The host is asked no more.
        has_settled: Whether some of its work stands even if it fails.
    """

    def __init__(self, engine: Engine, work: Callable[[], object]) -> None:
        super().__init__(work)
        self.engine, self.gr_context = engine, copy_context()
        self.cancelled: BaseException | None = None
        self.has_settled = False

    @classmethod
    def here(cls) -> Call | None:
        """Return the call that the running code is a part of, if it is."""
        return current if isinstance(current := getcurrent(), cls) else None

    async def result(self) -> Any:
        """Do the work, and await what it hands over meanwhile."""
        try:
            handed = self.switch()
            while not self.dead:
                try:
                    resume = partial(self.switch, await handed)
                except BaseException as error:
                    resume = partial(self.throw, error)
                handed = resume()
        finally:
            if self.cancelled:
                raise self.cancelled
        return handed

    def wait_for(self, result: Any, *, is_effect: bool) -> Any:
        """Return what a host's method has returned, once it is awaited."""
        if self.engine.may_copy:  # A decider may take long, and others can see its question.
            self.engine.settle()
        self.has_settled |= is_effect or self.engine.may_copy
        work = self._awaited(result)
        assert self.parent is not None
        return self.parent.switch(self._to_its_end(work) if is_effect else work)

    async def _awaited(self, result: Any) -> Any:
        async with inside(self.engine):
            return await _outcome(result)

    async def _to_its_end(self, work: Awaitable[object]) -> None:
        """Await an `apply`. If it were cut off, nobody could tell whether the board has changed."""
        task = asyncio.ensure_future(work)
        while not task.done():
            try:
                await asyncio.wait([task])
            except asyncio.CancelledError as error:
                self.cancelled, self.engine.floor = error, -1  # Play stops after this effect.
        if task.cancelled():
            raise InterruptedError("it was cancelled")
        task.result()


def ask_host(name: str, method: Callable[..., Any], /, *given: Any, **named: Any) -> Any:
    """Call a host's method, and wait for its result if that must be awaited."""
    call = Call.here()
    if call and call.cancelled:
        raise call.cancelled
    result = method(*given, **named)
    if not (isawaitable(result) or isinstance(result, AsyncIterable)):
        return result
    if call:
        return call.wait_for(result, is_effect=name == "apply")
    if asyncio._get_running_loop() is None:
        return asyncio.run(_outcome(result))
    getattr(result, "close", int)()
    raise InputError(f"{name} must be awaited. Do this inside `await session.run(function)`.")


async def _outcome(result: Any) -> Any:
    return await result if isawaitable(result) else [it async for it in result]


class Blocking:
    """What the engine gets in place of a host's board, dice or decider. Its methods block.

    Attributes:
        _real: The host's object.
        _protocol: For a board, the game's World.
    """

    def __init__(self, real: Any, protocol: type | None = None) -> None:
        self._real, self._protocol = real, protocol

    def __call__(self, decision: object) -> Any:
        return ask_host("The decider", self._real, decision)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        member = getattr(self._real, name)
        if not callable(member):
            return ask_host(name, lambda: member)
        method = partial(self._ask, name, member)
        # By this the engine knows a method that the board only inherits from its protocol.
        vars(method)["__func__"] = getattr(member, "__func__", None)
        return method

    def __repr__(self) -> str:
        return repr(self._real)

    def __reduce__(self) -> tuple[Any, ...]:
        return blocking, (self._real, self._protocol)

    def _ask(self, name: str, member: Any, /, *given: Any, **named: Any) -> Any:
        if getattr(member, "__func__", member) is getattr(self._protocol, name, None):
            return member.__func__(self, *given, **named)  # A default needs blocking answers.
        try:
            return ask_host(name, member, *given, **named)
        except Exception as error:
            vars(error)[ASKED] = name
            raise


def blocking(thing: Any, protocol: type | None = None) -> Any:
    """Return an async board as a blocking one, for tests and tools such as `check_world`.

    Use it where no event loop runs: each call gets one of its own. If the board inherits
    default methods from its game's `World`, give that as `protocol`.
    """
    if thing is None or isinstance(thing, str | type | NoWorld | Blocking):
        return thing
    return _class_like(type(thing).__name__, type(thing).__module__)(thing, protocol)


def real(thing: Any) -> Any:
    """Return what `blocking` was given."""
    return thing._real if isinstance(thing, Blocking) else thing


@cache
def _class_like(name: str, module: str) -> type[Blocking]:
    """Return a subclass that errors call by the name of the host's class."""
    return type(name, (Blocking,), {"__module__": module})
