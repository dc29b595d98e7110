"""An `AsyncSession` plays the game that a `Session` plays."""

import asyncio
import copy
import inspect
import pickle
from typing import Protocol

import attrs
import pytest

import eventcore as ec
import eventcore_eia as eia
import harbour
from async_harbour import AsyncBooks, Books, async_host, blocking_host, last_option
from eventcore.aio import AsyncSession
from eventcore.analysis import event_odds, overall_odds, table_odds
from harbour import Pay, ShipArrived

pytestmark = pytest.mark.filterwarnings("error")


class Plain:
    """A game's demo position as a host's own board, which notes each call."""

    def __init__(self, game):
        self.position, self.calls = game.info.reference_world.demo(), []

    def __getattr__(self, name):
        method = getattr(self.position, name)

        def call(*given, **named):
            self.calls.append(name)
            return method(*given, **named)

        return call


class Awaited(Plain):
    def __getattr__(self, name):
        return awaited(super().__getattr__(name))


def awaited(function):
    async def call(*given, **named):
        await asyncio.sleep(0)
        return function(*given, **named)

    return call


class DiceServer:
    source = "dice server"

    def __init__(self, wrap):
        dice = ec.seeded_dice(7)
        self.roll, self.pick = wrap(dice.roll), wrap(dice.pick)


@pytest.mark.parametrize("has_dice", [False, True])
@pytest.mark.parametrize("name", ["eia", "global40", "america_deck", "eu_period6"])
async def test_each_game_gives_the_same_save_and_asks_the_board_the_same(name, has_dice):
    game, players = ec.load_game(name), ec.random_decider(3)
    plain, board = Plain(game), Awaited(game)
    dice = [DiceServer(it) if has_dice else "seeded" for it in (lambda it: it, awaited)]
    blocking = ec.Session(game, seed=3, world=plain, decider=players, dice=dice[0])
    session = AsyncSession(game, seed=3, world=board, decider=awaited(players), dice=dice[1])
    for event in sorted(game.events.keys() - game.unlisted):
        blocking.trigger(event)
        await session.trigger(event)
    for _ in range(8):
        blocking.play_turn()
        await session.play_turn()
        more = {"world": board, "decider": session.decider, "dice": session.dice}
        session = AsyncSession.loads(session.dumps(), game=game, **more)
    assert session.dumps() == blocking.dumps()
    assert (board.position, board.calls) == (plain.position, plain.calls)
    assert board.calls.count("apply") > 10


def test_it_has_all_that_a_session_has_with_the_same_parameters():
    for name in ["__init__", *(it for it in dir(ec.Session) if not it.startswith("_"))]:
        ours, theirs = getattr(AsyncSession, name), getattr(ec.Session, name)
        if callable(theirs):
            defaults = [
                [(it.name, it.kind, it.default) for it in inspect.signature(f).parameters.values()]
                for f in (ours, theirs)
            ]
            assert defaults[0] == defaults[1], name


@pytest.mark.parametrize("given", [False, True])
async def test_on_the_games_own_board_the_plugin_plays_the_host(given):
    game, players = eia.load(), ec.random_decider(1)
    blocking = ec.Session(game, seed=1, decider=players)
    world = eia.Position.demo() if given else None
    session = AsyncSession(game, seed=1, decider=awaited(players), world=world)
    session = AsyncSession.loads(session.dumps(), world=world, decider=session.decider).fork()
    gift = eia.signals.MoneyGiven(eia.Power.FRANCE, eia.Power.SPAIN, 5)
    blocking.report(gift)
    await session.report(gift)
    for _ in range(3):
        blocking.play_turn()
        await session.play_turn()
    assert session.dumps() == blocking.dumps()


async def test_a_games_query_awaits_the_board():
    game = eia.load()
    asked = eia.Power.SPAIN, eia.Power.FRANCE, 3
    session = AsyncSession(game, world=Awaited(game))
    assert await session.run(eia.war_cost, *asked) == eia.war_cost(ec.Session(game), *asked)
    money = await session.run(lambda it, power: it.world.money(power), power=eia.Power.SPAIN)
    assert money == eia.Position.demo().money(eia.Power.SPAIN)
    with pytest.raises(ec.InputError, match="a plain function"):
        await session.run(awaited(eia.war_cost), *asked)


async def test_a_query_can_be_run_from_apply_and_from_a_ruling(game):
    def coins(session):
        return session.world.coins("Ada")

    class Asking(AsyncBooks):
        async def apply(self, effect):
            self.effects.append(await self.session.run(coins))

    board, session = async_host(game, Asking())
    async with session.ruling("a gift") as ruling:
        ruling.emit(Pay("Ada", await session.run(coins)))
    assert board.effects == [10]


@pytest.mark.parametrize("send", [lambda it: it, asyncio.create_task], ids=["bare", "as a task"])
async def test_a_plain_apply_sends_signals(game, send):
    class Mixed(AsyncBooks):
        def apply(self, effect):
            self.book(effect)
            if effect.amount == 5:
                send(self.session.notify(ShipArrived(effect.player)))

    board, session = async_host(game, Mixed())
    await session.trigger("tolls")
    await session.trigger("offer")
    assert [it.amount for it in board.effects] == [5, -1]


@attrs.frozen
class Bought(ec.Signal):
    price: int

    def check(self, now):
        if self.price > now.world.coins("Ada"):
            raise ec.InputError("Ada cannot pay that.")


async def test_a_signal_from_apply_is_checked_against_the_board(playing):
    class Buying(AsyncBooks):
        async def apply(self, effect):
            prices = (self.session.notify(Bought(it)) for it in (11, 10))
            self.effects += await asyncio.gather(*prices, return_exceptions=True)

    game = playing(lambda ctx: ctx.emit(Pay("Ada", 1)), types=[Bought]).game
    board, session = async_host(game, Buying())
    await session.trigger("it")
    assert [type(it) for it in board.effects] == [ec.InputError, type(None)]
    assert [it.signal for it in session.log if it.kind == "signal"] == [Bought(10)]


async def test_a_ruling_that_stops_early_still_reaches_the_board(game):
    board, session = async_host(game)
    async with session.ruling("a gift") as ruling:
        ruling.emit(Pay("Ada", 1))
        ruling.stop("that is all")
    assert board.effects == [Pay("Ada", 1)]


async def test_a_verb_that_needs_the_board_names_the_way_that_works(game):
    def draw(session):
        with session.ruling("one more card") as ruling:
            ruling.draw("cargo")

    _, session = async_host(game)
    with pytest.raises(ec.EventcoreError, match=r"await session\.run\(function\)"):
        async with session.ruling("one more card") as ruling:
            ruling.draw("cargo")
    await session.run(draw)
    _, blocking = blocking_host(game)
    draw(blocking)
    assert session.dumps() == blocking.dumps()


async def test_a_decider_can_try_each_answer_on_a_fork(game):
    async def greedy(decision):
        coins = {}
        for option in decision.options:
            copied = AsyncBooks()
            copied.session = session.fork(world=copied, decider=None)
            await copied.session.answer(decision.id, option)
            coins[option] = copied.purses[decision.player]
        return max(coins, key=coins.get)

    board, session = async_host(game, decider=greedy)
    await session.trigger("offer")
    assert [it.amount for it in board.effects] == [5]


async def test_a_players_fork_of_a_waiting_step_can_ask_the_board(game):
    _, session = async_host(game, decider=None)
    await session.trigger("auction")
    await session.answer(session.pending[0].id, 3)
    with pytest.raises(ec.EventcoreError, match=r"await session\.run\(function\)"):
        session.fork(as_player="Bo", world=AsyncBooks())
    fork = await session.run(lambda _: session.fork(as_player="Bo", world=AsyncBooks()))
    assert fork.view("Bo") == session.view("Bo")


@pytest.mark.parametrize("copier", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
@pytest.mark.parametrize("starts_at_the_board", [True, False])
async def test_it_is_copied_with_the_board_that_holds_it(game, copier, starts_at_the_board):
    board, session = async_host(game, rolls=[5, 3])
    twin = copier(board) if starts_at_the_board else copier(session).world
    assert twin.session.world is twin.session.decider.__self__ is twin is not board
    for _ in range(2):
        await twin.session.play_turn()
    assert (session.turn, board.effects) == (1, [])
    for _ in range(2):
        await session.play_turn()
    assert (twin.effects, twin.session.dumps()) == (board.effects, session.dumps())


async def test_odds_run_on_an_async_board(game):
    session = AsyncSession(game, world=AsyncBooks())
    odds = await session.run(event_odds, "windfall", copy_world=copy.deepcopy)
    assert odds.gains["Ada", "coins"] * 3 == 3.5
    assert (("offer",), 1) in await session.table_weights(ec.RollOn("news"))


@pytest.mark.parametrize(
    ("odds", "of"), [(event_odds, "windfall"), (table_odds, "news"), (overall_odds, "news")]
)
def test_odds_refuse_an_async_session(game, odds, of):
    with pytest.raises(ec.InputError, match="give the function to its run"):
        odds(AsyncSession(game, world=AsyncBooks()), of)


class Taxed(harbour.World, Protocol):
    def is_rich(self, player: str) -> bool:
        return self.coins(player) > 10


@ec.event
class Census(ec.Event):
    def happen(self, ctx):
        ctx.note(f"Rich: {ctx.world.is_rich('Ada')}")


async def test_a_protocols_default_method_gets_awaited_answers(plugin):
    class Inheriting(AsyncBooks, Taxed):
        pass

    game = ec.load_game(plugins=[plugin(ec.GameInfo("toy", world=Taxed), events=[Census])])
    board, session = async_host(game, Inheriting())
    session = AsyncSession.loads(session.dumps(), game=game, world=board)
    await session.trigger(Census)
    assert session.log[-1].text == "Rich: False"


async def test_a_partial_board_asks_the_table_for_the_rest(game):
    class Half(harbour.World):
        async def traders(self):
            return ["Ada"]

    async def table(decision):
        return 2 if decision.kind == "board" else last_option(decision)

    session = AsyncSession(game, world=Half(), missing="ask", decider=table, rolls=[7])
    await session.trigger("auction")
    assert session.log[-1].effect == Pay("Ada", 7 - 2)


def test_mistakes_are_named_as_for_a_session(game):
    with pytest.raises(ec.WorldError, match=r"The world DiceServer lacks .* apply, coins, traders"):
        AsyncSession(game, world=DiceServer(awaited))
    with pytest.raises(ec.WorldError, match="not the class AsyncBooks"):
        AsyncSession(game, world=AsyncBooks)
    for wrong in ({"decider": ec.random_decider}, {"decider": 3}, {"dice": 3}, {"dice": "fair"}):
        with pytest.raises(ec.InputError, match=r"A decider is|Dice are") as caught:
            AsyncSession(game, **wrong)
        assert "object at" not in str(caught.value)


class OnlyApply(Books):
    apply = AsyncBooks.apply


class OnlyTraders(Books):
    traders = AsyncBooks.traders


@pytest.mark.parametrize(
    "given",
    [
        {"world": OnlyApply()},
        {"world": OnlyTraders()},
        {"world": OnlyApply(), "missing": "skip"},
        {"decider": AsyncBooks().decide},
        {"dice": DiceServer(awaited)},
    ],
)
def test_a_plain_session_refuses_coroutines_when_it_starts(game, given):
    save = blocking_host(game)[1].dumps()
    with pytest.raises(ec.EventcoreError, match="AsyncSession"):
        ec.Session(game, **given)
    with pytest.raises(ec.EventcoreError, match="AsyncSession"):
        ec.Session.loads(save, game=game, **{"world": Books(), **given})


def test_a_plain_session_keeps_an_effect_whose_apply_only_returns_a_coroutine(game):
    class Decorated(Books):
        def apply(self, effect):
            return awaited(self.book)(effect)

    session = ec.Session(game, world=Decorated())
    with pytest.raises(ec.WorldError, match="AsyncSession"):
        session.trigger("windfall")
    assert session.unfinished
