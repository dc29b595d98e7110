"""A task that is cancelled, or a database that fails, loses no effect and doubles none."""

import asyncio
import contextlib

import pytest

import eventcore as ec
from async_harbour import AsyncBooks, async_host, blocking_host
from eventcore.aio import AsyncSession
from harbour import Pay, ShipArrived

# Roll twice: the tolls begin, and then twice more: a loan, whose ship pays a toll, and an auction.
ROLLS = [6, 5, 6, 3, 4]
pytestmark = pytest.mark.filterwarnings("error")


def ruling(session):
    with session.ruling("a gift") as it:
        it.force("tolls")
        it.emit(Pay("Ada", 5), Pay("Bo", 1))


MOVES = {
    "a turn": lambda session: session.play_turn(),
    "an event": lambda session: session.trigger("offer"),
    "a ruling": ruling,
}


def fail():
    raise ConnectionError("the database is gone")


async def undisturbed(game, move):
    """Return a blocking host after the move, and the awaits that an async one makes for it."""
    expected, session = blocking_host(game, rolls=ROLLS)
    session.proceed()
    move(session)
    board, session = await dealt(game)
    await session.run(move)
    return expected, board.awaits


async def dealt(game):
    board, session = async_host(game, rolls=ROLLS)
    await session.proceed()
    board.awaits.clear()
    return board, session


async def test_the_turn_has_every_kind_of_await(game):
    expected, awaits = await undisturbed(game, MOVES["a turn"])
    assert {*awaits} == {"traders", "coins", "decide", "begin", "commit", "committed"}
    assert {5, -1} <= {it.amount for it in expected.effects}


@pytest.mark.parametrize("how", ["cancel", "cancel twice", "fail"])
@pytest.mark.parametrize("reloads", [False, True])
@pytest.mark.parametrize("move", MOVES)
async def test_trouble_at_every_await(game, move, how, reloads):
    expected, awaits = await undisturbed(game, MOVES[move])
    for nth, why in enumerate(awaits):
        if how == "fail" and why == "committed":
            continue  # An `apply` that raises must have changed nothing.
        board, session = await dealt(game)
        task = asyncio.create_task(session.run(MOVES[move]))
        board.trouble[nth] = fail if how == "fail" else task.cancel
        if how == "cancel twice":
            board.trouble[nth + 1] = task.cancel
        error = ConnectionError if why == "decide" else ec.WorldError
        with pytest.raises(error if how == "fail" else asyncio.CancelledError):
            await task
        board.trouble.clear()
        unfinished = session.unfinished
        if reloads:
            session = AsyncSession.loads(
                session.dumps(), game=game, world=board, decider=board.decide
            )
            board.session = session
        await (session.proceed() if unfinished else session.run(MOVES[move]))
        assert board.effects == expected.effects, (nth, why)
        assert session.dumps() == expected.session.dumps(), (nth, why)
        assert not session.unfinished


async def test_a_cancelled_turn_that_is_repeated_is_only_finished(game):
    expected, awaits = await undisturbed(game, MOVES["a turn"])
    for nth in range(len(awaits)):
        board, session = await dealt(game)
        task = asyncio.create_task(session.play_turn())
        board.trouble[nth] = task.cancel
        await asyncio.wait([task])
        assert task.cancelled()
        await session.play_turn()
        assert (session.turn, board.effects) == (2, expected.effects), nth


async def test_a_player_who_takes_too_long_keeps_the_question(game):
    board, session = async_host(game, decider=lambda _: asyncio.Future())
    with pytest.raises(TimeoutError):
        async with asyncio.timeout(0.01):
            await session.trigger("offer")
    [decision] = session.pending
    session.decider = None
    await session.answer(decision.id, "yes")
    assert board.effects == [Pay(decision.player, 5)]


async def test_an_apply_that_times_out_by_itself_is_delivered_again(game):
    class Slow(AsyncBooks):
        hangs = True

        async def apply(self, effect):
            async with asyncio.timeout(0.01):
                await (asyncio.Future() if self.hangs else asyncio.sleep(0))
            self.book(effect)

    board, session = async_host(game, Slow(), rolls=[3])
    with pytest.raises(ec.WorldError, match="TimeoutError"):
        await session.trigger("windfall")
    board.hangs = False
    await session.proceed()
    assert [it.amount for it in board.effects] == [3]


async def test_an_apply_that_is_cancelled_itself_sends_its_signal_once(game):
    board, session = await dealt(game)
    board.trouble[1] = lambda: asyncio.current_task().cancel()  # As when the loop shuts down.
    with pytest.raises(ec.WorldError, match="cancelled"):
        async with session.ruling("a gift") as it:
            it.emit(Pay("Ada", 5))
    await session.proceed()
    assert board.effects == [Pay("Ada", 5)]
    assert [it.signal for it in session.log if it.kind == "signal"] == [ShipArrived("Ada")]


async def test_a_ruling_whose_block_is_cancelled_is_not_made(game):
    board, session = await dealt(game)
    before = session.dumps()
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(0.01), session.ruling("a gift") as it:
            it.emit(Pay("Ada", 1))
            await asyncio.Future()
    assert (session.dumps(), board.effects, session.unfinished) == (before, [], False)


async def test_the_board_is_blamed_for_a_future_that_fails(game):
    class Threaded(AsyncBooks):
        def traders(self):
            return asyncio.to_thread(fail)

    _, session = async_host(game, Threaded())
    with pytest.raises(ec.WorldError, match=r"Asked traders .* ConnectionError") as caught:
        await session.trigger("windfall")
    assert isinstance(caught.value.__cause__, ConnectionError)
