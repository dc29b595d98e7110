"""`AsyncSession`, for hosts whose board, decider or dice must be awaited."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Generator, Iterable
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial, wraps
from inspect import iscoroutinefunction
from typing import Any, Concatenate, NoReturn, ParamSpec, TypeAlias, TypeVar

from eventcore._awaiting import Call, blocking, inner_lock, inside, real
from eventcore._engine.definitions.values import Signal
from eventcore._engine.errors import InputError
from eventcore._engine.loading.game import Game, W
from eventcore._engine.playing.decisions import Answer, Decision, random_decider
from eventcore._engine.playing.engine import Engine, Missing
from eventcore._engine.playing.session import Session, SessionReader, _Same
from eventcore._engine.playing.worlds import is_reference
from eventcore._engine.referee.ruling import Ruling

__all__ = ["AsyncDecider", "AsyncSession", "blocking"]

V = TypeVar("V")
P = ParamSpec("P")
AsyncDecider: TypeAlias = Callable[[Decision], Answer | Awaitable[Answer | None] | None]
"""A `Decider` that may be a coroutine function."""


def _awaited(
    method: Callable[Concatenate[Session[Any], P], V],
) -> Callable[Concatenate[AsyncSession[Any], P], Coroutine[Any, Any, V]]:
    async def call(self: AsyncSession[Any], /, *given: P.args, **named: P.kwargs) -> V:
        if method is not Session.table_weights:
            self._refuse_reentry()
        return await self.run(method, *given, **named)

    return wraps(method)(call)


class AsyncSession(SessionReader[W]):
    """A `Session` for which any method of the board, the decider and the dice may be a coroutine.

    It takes the same arguments. `advance`, `play_turn`, `proceed`, `answer`, `restart_step`,
    `notify`, `report`, `trigger`, `use` and `table_weights` are awaited, and tasks
    that call them take turns. All else, such as `pending`, `view` and `dumps`, is as in `Session`.

    If a call is cancelled or fails, each effect has reached the board once or is still waiting.
    An `apply` that has started is awaited to its end first, in a task of its own.
    """

    def __init__(
        self,
        game: Game[W],
        *,
        seed: int | str | None = None,
        world: object = None,
        decider: AsyncDecider | None = None,
        rolls: Iterable[int] = (),
        dice: object = "seeded",
        stand_in: bool = True,
        missing: Missing = None,
        log: bool = True,
        players: Iterable[str] | None = None,
    ) -> None:
        more: Any = {"stand_in": stand_in, "missing": missing, "log": log, "players": players}
        self.__setstate__(Session(game, seed=seed, world=blocking(world), rolls=rolls, **more))
        self.decider, self.dice = decider, dice

    @classmethod
    def loads(
        cls,
        text: str | bytes,
        *,
        world: object = None,
        decider: AsyncDecider | None = None,
        plugins: Iterable[object] = (),
        game: Game[W] | None = None,
        dice: object = None,
        missing: Missing = None,
        accept_changes: bool = False,
    ) -> AsyncSession[W]:
        """Continue from `dumps`, as `Session.loads` does. Nothing is awaited."""
        more: Any = {"plugins": plugins, "missing": missing, "accept_changes": accept_changes}
        session = Session.loads(text, world=blocking(world), game=game, dice=blocking(dice), **more)
        return cls._around(session, decider)

    def fork(
        self,
        *,
        world: object = None,
        seed: int | str | None = None,
        decider: AsyncDecider | _Same | None = _Same.SAME,
        dice: object = None,
        as_player: str | None = None,
        log: bool = True,
        queued: bool = True,
    ) -> AsyncSession[W]:
        """Return an independent copy, as `Session.fork` does.

        For `as_player`, a step that waits may run again and ask the board. Allow for that with
        `await session.run(lambda _: session.fork(as_player=...))`.
        """
        more: Any = {"seed": seed, "as_player": as_player, "log": log, "queued": queued}
        board = blocking(world, self.game.info.world)
        session = self._session.fork(world=board, dice=blocking(dice), **more)
        return self._around(session, self.decider if isinstance(decider, _Same) else decider)

    @classmethod
    def _around(cls, session: Session[W], decider: AsyncDecider | None) -> AsyncSession[W]:
        new = object.__new__(cls)
        new.__setstate__(session)
        new.decider = decider
        return new

    def __getstate__(self) -> Session[W]:
        return self._session

    def __setstate__(self, session: Session[W]) -> None:
        self._session, self._lock = session, asyncio.Lock()
        engine = session._engine
        if is_reference(engine.game, board := real(engine.world)):
            engine.stand_in = engine.origin.stand_in
            engine.use_world(board)
        else:
            engine.use_world(blocking(board, engine.game.info.world))

    @property
    def _engine(self) -> Engine:  # type: ignore[override]
        engine = self._session._engine
        return engine if self._is_in_a_call() or inner_lock(engine) else engine.settled()

    def _is_in_a_call(self) -> bool:
        call = Call.here()
        return call is not None and call.engine is self._session._engine

    def _refuse_reentry(self) -> None:
        if inner_lock(engine := self._session._engine) and engine.running:
            raise InputError(
                "From apply(), a decider or a ruling, only notify() may change the session. A task "
                "that is made there is a part of it until it ends, whether awaited or not. For one "
                "that waits its turn, use create_task(..., context=contextvars.Context()), and do "
                "not await it there."
            )

    @property
    def world(self) -> object:
        """The board as you gave it. A game's own functions cannot await it: call them by `run`."""
        return real(self._session.world)

    @property
    def dice(self) -> object:
        """Where rolls, picks and cards come from. It can be set between calls."""
        return real(self._session.dice)

    @dice.setter
    def dice(self, source: object) -> None:
        self._session.dice = blocking(source)

    @property
    def decider(self) -> AsyncDecider | None:
        """The function that answers decisions, if any. It can be set between calls."""
        decider: AsyncDecider | None = real(self._session.decider)
        return decider

    @decider.setter
    def decider(self, decider: AsyncDecider | None) -> None:
        given: Any = decider  # The session refuses what is no decider.
        is_wrong = given is random_decider or not callable(given)
        self._session.decider = given if is_wrong else blocking(given)

    @property
    def observed(self) -> bool:
        """Whether tool plugins hear of new records. A fork starts with `False`."""
        return self._session.observed

    @observed.setter
    def observed(self, observed: bool) -> None:
        self._session.observed = observed

    advance = _awaited(Session.advance)
    play_turn = _awaited(Session.play_turn)
    proceed = _awaited(Session.proceed)
    answer = _awaited(Session.answer)
    restart_step = _awaited(Session.restart_step)
    trigger = _awaited(Session.trigger)
    use = _awaited(Session.use)
    table_weights = _awaited(Session.table_weights)

    def add_word(self, player: str, word: str) -> None:
        """Mix a player's word into the dice, as `Session.add_word` does."""
        self._session.add_word(player, word)

    def notify(self, signal: Signal) -> Coroutine[Any, Any, None]:
        """Await this to send a signal. A plain `apply` or decider, which cannot, need not."""
        return self._send(Session.notify, signal)

    def report(self, signal: Signal) -> Coroutine[Any, Any, None]:
        """Await this to make news happen, as `Session.report` does."""
        return self._send(Session.report, signal)

    def _send(self, method: Callable[..., None], signal: Signal) -> Coroutine[Any, Any, None]:
        if not self._is_in_a_call():
            return self.run(method, signal)
        method(self._session, signal)
        return _Done()

    @asynccontextmanager
    async def ruling(self, why: str) -> AsyncIterator[Ruling[W]]:
        """Let the referee change the game: `async with session.ruling("why") as ruling:`.

        The verbs are not awaited. So one that needs the board or the dice at once, as `roll_on`
        may, is refused. Make such a ruling in a function that you give to `run`.
        """
        self._refuse_reentry()
        engine, block = self._session._engine, self._session.ruling(why)
        async with inner_lock(engine) or self._lock, AsyncExitStack() as stack:
            ruling = block.__enter__()
            stack.push_async_exit(lambda *error: self._call(partial(block.__exit__, *error)))
            async with inside(engine):
                yield ruling

    async def run(
        self,
        function: Callable[Concatenate[Session[W], P], V],
        /,
        *given: P.args,
        **named: P.kwargs,
    ) -> V:
        """Return `function(session, ...)`, such as one of a game's queries.

        The function is a plain one. It gets a blocking `Session` of this game, and can do all
        that one can. Other tasks run while it waits for the board, but their calls wait their turn.
        """
        if iscoroutinefunction(function):
            raise InputError("run() takes a plain function. Await an async one yourself.")
        async with inner_lock(self._session._engine) or self._lock:
            return await self._call(partial(function, self._session, *given, **named))

    async def _call(self, work: Callable[[], V]) -> V:
        call = Call(self._session._engine, work)
        try:
            result: V = await call.result()
        except BaseException:
            call.engine.state.cut_short |= call.has_settled  # It may have been cancelled.
            raise
        return result


class _Done(Coroutine[Any, Any, None]):
    """A coroutine with nothing left to do, which does not complain if nobody awaits it."""

    def send(self, value: object) -> NoReturn:
        raise StopIteration

    def throw(self, *error: Any) -> Any:
        return super().throw(*error)

    def close(self) -> None:
        pass

    def __await__(self) -> Generator[Any, Any, None]:
        yield from ()
