"""`AsyncSession`, for hosts whose board, decider or dice must be awaited.

It drives the same engine as `Session`. When a step asks for something that must be awaited, the
step is given up, the answer is awaited, and the step runs again. That is what steps do anyway
when they wait for a player.
"""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Generator, Iterator
from contextlib import asynccontextmanager, suppress
from contextvars import ContextVar
from copy import copy, deepcopy
from functools import partial
from inspect import isasyncgen, isawaitable
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar

from eventcore._engine.definitions.event import EventRef
from eventcore._engine.definitions.values import Lasting, Signal, Step
from eventcore._engine.definitions.world import protocol_methods
from eventcore._engine.errors import InputError
from eventcore._engine.loading.game import Game, W
from eventcore._engine.playing import news
from eventcore._engine.playing.chance import read_seed
from eventcore._engine.playing.decisions import Decision
from eventcore._engine.playing.session import Session
from eventcore._engine.playing.state import State, Task
from eventcore._engine.playing.steps import Announce
from eventcore._engine.playing.worlds import has_empty_body, is_reference
from eventcore._engine.referee.ruling import Ruling, ruling_in

__all__ = ["AsyncSession"]

V = TypeVar("V")
P = ParamSpec("P")
AsyncDecider = Callable[[Decision], Any]

_calls: ContextVar[tuple[object, ...]] = ContextVar("eventcore_calls", default=())
"""The calls of sessions that the present task is inside of."""
_journal: ContextVar[_Journal | None] = ContextVar("eventcore_journal", default=None)


class _MustAwait(BaseException):
    """Unwinds work that has called a host's method. `args` holds its name and what it returned."""


class _Journal:
    """What the host's methods have returned or raised in one piece of work, in order."""

    def __init__(self) -> None:
        self.results: list[tuple[Any, Exception | None]] = []
        self.count = 0

    def attempt(self, work: Callable[[], V]) -> V:
        """Do the work from its start. What the host has said already is not asked again."""
        self.count, token = 0, _journal.set(self)
        try:
            return work()
        finally:
            _journal.reset(token)

    @staticmethod
    def call(name: str, method: Callable[..., Any], /, *given: Any, **named: Any) -> Any:
        """Return what a host's method gives, or unwind the work if that must be awaited."""
        self = _journal.get()
        if self is None or self.count == len(self.results):
            try:
                result = method(*given, **named)
            except Exception as error:
                if self is None:
                    raise
                self.results.append((None, error))
            else:
                must_wait = isawaitable(result) or isasyncgen(result)
                if self is None:
                    return _refuse(name, result) if must_wait else result
                if must_wait:
                    raise _MustAwait(name, result)
                self.results.append(([*result] if isinstance(result, Iterator) else result, None))
        result, failure = self.results[self.count]
        self.count += 1
        if failure:
            raise failure
        return copy(result) if isinstance(result, list | set | dict) else result

    async def wait_for(self, result: Any) -> None:
        """Await what a host's method has returned, and keep the outcome."""
        try:
            result = [it async for it in result] if isasyncgen(result) else await result
            self.results.append(([*result] if isinstance(result, Iterator) else result, None))
        except Exception as error:
            self.results.append((None, error))


def _refuse(name: str, result: Any) -> None:
    getattr(result, "close", int)()
    raise InputError(
        f"{name} must be awaited, which cannot be done here. In a ruling, use "
        "`await session.rule(why, function)`; elsewhere, `await session.run(function)`."
    )


class _Awaiting:
    """Stands for a host's board or dice in the engine, and has their methods go by the journal."""

    def __init__(self, real: Any, protocol: type | None = None) -> None:
        self.__wrapped__, self._methods = real, protocol_methods(protocol)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        member, inherited = getattr(self.__wrapped__, name), self._methods.get(name, _refuse)
        if getattr(member, "__func__", None) is inherited:
            if has_empty_body(inherited):
                raise AttributeError(name)
            return partial(inherited, self)  # It calls the others as plain methods.
        return partial(_Journal.call, name, member) if callable(member) else member


class _Planning(Session[Any]):
    """A session whose calls only check their arguments, and leave their work in `planned`."""

    __slots__ = ("planned",)
    planned: list[Callable[[State], None] | None]

    def _run(self, prepare: Callable[[State], None] | None) -> None:
        self.planned.append(prepare)


class _Later:
    """Does its work only if it is awaited, and does not complain otherwise."""

    def __init__(self, work: Callable[[], Awaitable[None]]) -> None:
        self._work = work

    def __await__(self) -> Generator[Any, None, None]:
        return self._work().__await__()


class AsyncSession(Generic[W]):
    """A `Session` for which any method of the board, the decider and the dice may be a coroutine.

    It takes the same arguments. The calls that may touch the board are awaited, and tasks that
    make them take turns. All else, such as `pending`, `view` and `dumps`, is as in `Session`.

    If a call is cancelled or fails, each effect has reached the board once or is still waiting.
    `proceed` goes on from there. An `apply` that has started is awaited to its end first.
    """

    def __init__(
        self,
        game: Game[W],
        *,
        world: object = None,
        decider: AsyncDecider | None = None,
        **more: Any,
    ) -> None:
        dice = _wrapped_dice(more.pop("dice", "seeded"))
        self._start(_Planning(game, world=_wrapped(game, world), dice=dice, **more), decider)

    @classmethod
    def loads(
        cls,
        text: str | bytes,
        *,
        world: object = None,
        decider: AsyncDecider | None = None,
        **more: Any,
    ) -> AsyncSession[Any]:
        """Continue from `dumps`, as `Session.loads` does. Nothing is awaited."""
        more["dice"] = _wrapped_dice(more.get("dice"))
        if world is not None:  # Its protocol is known only once the game is.
            more["game"] = (
                more.get("game") or Session.loads(text, **{**more, "missing": "skip"}).game
            )
        return cls._around(
            _Planning.loads(text, world=_wrapped(more.get("game"), world), **more), decider
        )

    @classmethod
    def _around(cls, session: Any, decider: AsyncDecider | None) -> AsyncSession[Any]:
        new = object.__new__(cls)
        new._start(session, decider)
        return new

    def _start(self, session: _Planning, decider: AsyncDecider | None) -> None:
        self._session, self._lock, self._call = session, asyncio.Lock(), object()
        self._sent: list[Task] = []
        self.decider = decider

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self._session, name)

    def __setattr__(self, name: str, value: Any) -> None:
        is_the_sessions = name in ("observed", "listener")
        object.__setattr__(self._session if is_the_sessions else self, name, value)

    def __getstate__(self) -> object:
        return self._session, self._decider

    def __setstate__(self, state: Any) -> None:
        self._start(*state)

    def __deepcopy__(self, memo: dict[int, Any]) -> AsyncSession[W]:
        twin: AsyncSession[W] = memo.setdefault(id(self), object.__new__(type(self)))
        twin._start(*deepcopy((self._session, self._decider), memo))
        return twin

    def __repr__(self) -> str:
        return repr(self._session).replace("Session", "AsyncSession", 1)

    @property
    def world(self) -> Any:
        """The board."""
        return _real(self._session.world)

    @property
    def dice(self) -> Any:
        """Where rolls, picks and cards come from. It can be set between calls."""
        return _real(self._session.dice)

    @dice.setter
    def dice(self, source: Any) -> None:
        self._session.dice = _wrapped_dice(source)

    @property
    def decider(self) -> AsyncDecider | None:
        """The function that answers decisions, if any. It can be set between calls."""
        return self._decider

    @decider.setter
    def decider(self, decider: AsyncDecider | None) -> None:
        if not (decider is None or callable(decider)):
            raise InputError("A decider is a function of one decision, plain or async.")
        # The engine stops at each decision, and `_decide` answers it.
        self._decider, self._session.decider = decider, decider and _leave_pending

    # Playing

    async def advance(self, to: str | None = None) -> None:
        """See `Session.advance`."""
        await self._play(self._session.advance, to)

    async def play_turn(self) -> None:
        """See `Session.play_turn`."""
        await self._play(self._session.play_turn)

    async def proceed(self) -> None:
        """See `Session.proceed`."""
        await self._play(self._session.proceed)

    async def answer(
        self, decision: int, answer: object, *, player: str | None = None, by: str | None = None
    ) -> None:
        """See `Session.answer`."""
        await self._play(partial(self._session.answer, player=player, by=by), decision, answer)

    async def restart_step(self) -> None:
        """See `Session.restart_step`."""
        await self._play(self._session.restart_step)

    async def trigger(self, event: EventRef | Step, *, subject: str | None = None) -> None:
        """See `Session.trigger`."""
        await self._play(partial(self._session.trigger, subject=subject), event, decides_first=True)

    async def use(self, value: Lasting) -> None:
        """See `Session.use`."""
        await self._play(self._session.use, value, decides_first=True)

    def notify(self, signal: Signal) -> Awaitable[None]:
        """See `Session.notify`. From a plain `apply` or decider, it need not be awaited."""
        if self._call not in _calls.get():
            return self._play(self._session.notify, signal)
        engine, signal = self._session._engine, self._session._checked(signal, Signal)
        check = partial(news.tasks_to_notify, engine, self._session, signal)
        try:
            self._sent += _Journal().attempt(check)
        except _MustAwait as waits:
            getattr(waits.args[1], "close", int)()
            self._sent.append(unchecked := Task(Announce(signal, check=True)))

            async def check_now() -> None:
                self._sent.remove(unchecked)
                self._sent += await self._until_done(check)

            return _Later(check_now)
        return _Later(partial(asyncio.sleep, 0))

    def report(self, signal: Signal) -> Awaitable[None]:
        """See `Session.report`."""
        if is_reference(self._session.game, self._session.world):
            return self._play(self._session.report, signal)
        return self.notify(signal)

    @asynccontextmanager
    async def ruling(self, why: str) -> AsyncIterator[Ruling[W]]:
        """Let the referee change the game: `async with session.ruling("why") as ruling:`.

        The block cannot run again, so its verbs cannot wait for the board or the dice. For those
        that do, such as `roll_on`, use `rule`.
        """
        async with self._turn():
            async with self._running():
                with ruling_in(self._session._engine, why) as ruling:
                    yield ruling
            await self._decide()

    async def rule(self, why: str, function: Callable[[Ruling[W]], object]) -> None:
        """Make a ruling with `function(ruling)`, which runs again after each wait for the board."""

        def rule() -> None:
            with engine, ruling_in(engine, why) as ruling:
                function(ruling)

        engine = self._session._engine
        async with self._turn():
            with self._session._observing():
                await self._until_done(rule)
            async with self._running(floor=engine.floor):
                pass
            await self._decide()

    async def run(
        self, function: Callable[Concatenate[Session[W], P], V], *given: P.args, **named: P.kwargs
    ) -> V:
        """Return `function(session, ...)`, such as one of a game's queries.

        It gets a plain session whose board answers at once, and may only read it. It runs again
        after each wait for the board.
        """
        query = partial(function, self._session, *given, **named)
        if self._call in _calls.get():
            return await self._until_done(query)
        async with self._turn():
            self._session.planned = ()  # type: ignore[assignment]
            return await self._until_done(query)

    async def table_weights(self, roll: Any) -> Any:
        """See `Session.table_weights`."""
        return await self.run(Session.table_weights, roll)

    # Copying

    def fork(self, *, world: object = None, **more: Any) -> AsyncSession[W]:
        """See `Session.fork`. While a step waits, a player's fork needs `fork_as`."""
        decider, session = more.pop("decider", self._decider), self._session
        more["dice"] = _wrapped_dice(more.get("dice"))
        return self._around(session.fork(world=_wrapped(session.game, world), **more), decider)

    async def fork_as(
        self, player: str, *, seed: int | str | None = None, **more: Any
    ) -> AsyncSession[W]:
        """Return `fork(as_player=player)`. A waiting step runs again, and may ask the board."""
        seed = read_seed(seed)
        return await self.run(lambda _: self.fork(as_player=player, seed=seed, **more))

    # Driving the engine

    @asynccontextmanager
    async def _turn(self) -> AsyncIterator[None]:
        if self._call in _calls.get():
            raise InputError("From the board or a decider, only notify() may change the session.")
        async with self._lock:
            token = _calls.set((*_calls.get(), self._call))
            try:
                yield
            finally:
                self._queue_sent()
                _calls.reset(token)
                self._call = object()  # Tasks that the host has started meanwhile take turns too.

    async def _play(
        self, method: Callable[..., None], *given: Any, decides_first: bool = False
    ) -> None:
        async with self._turn():
            if decides_first:
                await self._decide()
            await self._carry_out(method, *given)
            await self._decide()

    async def _carry_out(self, method: Callable[..., None], *given: Any) -> None:
        self._session.planned = planned = list[Any]()
        await self._until_done(partial(method, *given))
        for prepare in planned:
            async with self._running():
                self._session._engine.start(prepare)

    async def _decide(self) -> None:
        """Have the decider answer, until it leaves all that is pending to somebody else."""
        left: set[int] = set()
        while self._decider and (
            asked := [it for it in self._session.pending if it.id not in left]
        ):
            answer = self._decider(asked[0])
            answer = await answer if isawaitable(answer) else answer
            self._queue_sent()
            if answer is None:
                left.add(asked[0].id)
            else:
                await self._carry_out(self._session.answer, asked[0].id, answer)

    @asynccontextmanager
    async def _running(self, floor: int | None = None) -> AsyncIterator[None]:
        """One call of the engine: the block adds work, and then the steps run."""
        engine = self._session._engine
        with self._session._observing(), engine:
            engine.floor = floor
            yield
            while await self._until_done(self._step):
                pass

    def _step(self) -> bool:
        engine = self._session._engine
        due, dice, steps = len(engine.state.outbox), engine.dice.copy(), engine.steps
        try:
            more = engine.step()
        except _MustAwait:
            engine.dice, engine.steps = dice, steps
            raise
        except BaseException:
            if due:  # The next delivery sends its signals again.
                self._sent.clear()
            raise
        self._queue_sent()
        return more

    def _queue_sent(self) -> None:
        self._session._engine.queue(*self._sent)
        self._sent.clear()

    async def _until_done(self, work: Callable[[], V]) -> V:
        journal = _Journal()
        while True:
            try:
                return journal.attempt(work)
            except _MustAwait as waits:
                name, result = waits.args
            if name != "apply":
                await journal.wait_for(result)
            elif cancelled := await _to_its_end(journal.wait_for(result)):
                with suppress(Exception):
                    journal.attempt(work)  # The effect leaves the outbox, unless it has failed.
                raise cancelled


async def _to_its_end(work: Awaitable[None]) -> asyncio.CancelledError | None:
    """Await work that must not be left half done. Return the cancellation, if one came."""
    task, cancelled = asyncio.ensure_future(work), None
    while not task.done():
        try:
            await asyncio.wait([task])
        except asyncio.CancelledError as error:
            cancelled = error
    task.result()
    return cancelled


def _leave_pending(decision: Decision) -> None:
    return None


def _wrapped(game: Game[Any] | None, world: object) -> Any:
    if game is None or world is None or is_reference(game, world):
        return world
    return _Awaiting(world, game.info.world)


def _wrapped_dice(dice: Any) -> Any:
    return dice if dice is None or isinstance(dice, str) else _Awaiting(dice)


def _real(thing: Any) -> Any:
    return thing.__wrapped__ if isinstance(thing, _Awaiting) else thing
