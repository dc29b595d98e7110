"""Several tasks, and several games, on one event loop."""

import asyncio
import contextvars

import pytest

import eventcore as ec
from async_harbour import AsyncBooks, async_host, blocking_host
from harbour import Pay, ShipArrived

pytestmark = pytest.mark.filterwarnings("error")


class Gated(AsyncBooks):
    """A board that waits at one kind of await until the test opens the gate."""

    def __init__(self, stops_at):
        super().__init__()
        self.stops_at, self.reached, self.gate = stops_at, asyncio.Event(), asyncio.Event()

    async def wait(self, why):
        if why == self.stops_at:
            self.reached.set()
            await self.gate.wait()


async def test_tasks_take_turns_in_the_order_of_their_calls(game):
    def moves(session):
        return [
            session.trigger("tolls"),
            session.play_turn(),
            session.notify(ShipArrived("Bo")),
            session.trigger("auction"),
            session.play_turn(),
        ]

    expected, blocking = blocking_host(game)
    moves(blocking)
    board, session = async_host(game)
    await asyncio.gather(*moves(session))
    assert (board.effects, session.dumps()) == (expected.effects, blocking.dumps())


async def test_of_two_answers_to_one_question_the_first_counts(game):
    board, session = async_host(game, decider=None)
    await session.trigger("offer")
    [decision] = session.pending
    clicks = [session.answer(decision.id, "yes") for _ in range(2)]
    first, second = await asyncio.gather(*clicks, return_exceptions=True)
    assert (first, type(second)) == (None, ec.AnswerError)
    assert board.effects == [Pay(decision.player, 5)]


@pytest.mark.parametrize("stops_at", ["traders", "commit", "decide"])
async def test_games_that_wait_hold_up_no_other(game, stops_at):
    stuck = [async_host(game, Gated(stops_at)) for _ in range(100)]
    waiting = asyncio.gather(*(session.trigger("offer") for _, session in stuck))
    for board, _ in stuck:
        await board.reached.wait()
    _, other = async_host(game)
    await other.play_turn()
    assert other.turn == 2
    assert not any(board.effects for board, _ in stuck)
    for board, _ in stuck:
        board.gate.set()
    await waiting
    assert all(len(board.effects) == 1 for board, _ in stuck)


async def test_another_task_sees_nothing_that_can_be_taken_back(game):
    board, session = async_host(game, Gated("coins"), rolls=[4])
    await session.proceed()
    before = session.view("Ada")
    turn = asyncio.create_task(session.play_turn())
    await board.reached.wait()  # The roll is made, and the auction asks the board.
    assert session.view("Ada") == before
    with pytest.raises(ec.InputError, match="cannot be saved or forked"):
        session.dumps()
    saving = asyncio.create_task(session.run(ec.Session.dumps))
    board.gate.set()
    await turn
    assert await saving == session.dumps()


async def test_the_log_that_a_watcher_reads_only_grows(game):
    _, session = async_host(game, rolls=[6, 5, 6, 3, 4])
    turns, seen = asyncio.gather(*(session.play_turn() for _ in range(4))), [()]
    while not turns.done():
        seen.append(session.view().log)
        assert seen[-1][: len(seen[-2])] == seen[-2]
        await asyncio.sleep(0)
    assert len(set(map(len, seen))) > 4


async def test_another_task_sees_the_question_that_a_decider_thinks_about(game):
    board, session = async_host(game, Gated("decide"))
    event = asyncio.create_task(session.trigger("offer"))
    await board.reached.wait()
    assert [it.prompt for it in session.pending] == ["Take the loan?"]
    assert ec.Session.loads(session.dumps(), game=game, missing="skip").pending == session.pending
    board.gate.set()
    await event


async def test_a_board_that_plays_its_own_session_is_refused_and_does_not_hang(game):
    class Eager(AsyncBooks):
        async def apply(self, effect):
            await asyncio.gather(self.session.play_turn())

    _, session = async_host(game, Eager())
    with pytest.raises(ec.WorldError, match=r"only notify\(\) may change the session"):
        await session.trigger("windfall")


async def test_a_task_that_starts_during_apply_takes_its_turn_only_with_an_empty_context(game):
    tasks = []

    class Eager(AsyncBooks):
        async def apply(self, effect):
            for context in () if tasks else (None, contextvars.Context()):
                tasks.append(asyncio.create_task(session.trigger("windfall"), context=context))
            await asyncio.sleep(0)

    _, session = async_host(game, Eager())
    await session.trigger("windfall")
    with pytest.raises(ec.InputError, match=r"context=contextvars\.Context\(\)"):
        await tasks[0]
    await tasks[1]
    assert [it.kind for it in session.log].count("event") == 2


async def test_a_task_that_a_decider_leaves_behind_takes_its_turn(game):
    later = []

    async def ask_by_message(decision):
        later.append(asyncio.create_task(session.answer(decision.id, "yes")))

    board, session = async_host(game, decider=ask_by_message)
    await session.trigger("offer")
    await later[0]
    assert [it.amount for it in board.effects] == [5]


async def test_the_board_sees_the_context_variables_of_the_caller(game):
    request, seen = contextvars.ContextVar("request"), set()

    class Watching(AsyncBooks):
        def traders(self):
            seen.add(request.get())
            return ["Ada"]

        async def wait(self, why):
            seen.add(request.get())

    _, session = async_host(game, Watching())
    for name in ("first", "second"):
        seen.clear()
        request.set(name)
        await session.trigger("offer")
        assert seen == {name}
