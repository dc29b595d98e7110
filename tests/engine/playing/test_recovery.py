"""The manual's way on after an error loses nothing and doubles nothing, whatever the call was."""

import types
from pathlib import Path
from typing import Protocol

import attrs
import pytest

import eventcore as ec

PINNED = Path(__file__).parents[2] / "saves" / "format-3" / "toys"


@attrs.frozen
class Pay(ec.Effect):
    amount: int


@attrs.frozen
class Landed(ec.Signal):
    pass


@attrs.frozen
class Peace(ec.Signal):
    pass


@attrs.frozen
class Charter(ec.Lasting):
    @ec.on(Landed)
    def sell(self, ctx, signal):
        ctx.roll("1d6")
        if ctx.confirm("Bo", "Sell?"):
            ctx.emit(Pay(5))


@attrs.frozen
class Toll(ec.Lasting):
    @ec.on(Landed)
    def collect(self, ctx, signal):
        ctx.emit(Pay(2))


@ec.event
class Auction(ec.Event):
    def happen(self, ctx):
        bids = ctx.ask_in_secret(
            dict.fromkeys(ctx.players, range(min(ctx.world.gold(), 3))), "Bid?"
        )
        ctx.emit(Pay(-max(bids.values())))


@ec.event
class Lottery(ec.Event):
    def happen(self, ctx):
        prize = ctx.pick(range(ctx.world.gold() - 1, ctx.world.gold() + 1))
        if ctx.confirm("Ada", "Take it?"):
            ctx.emit(Pay(prize))


class World(Protocol):
    def gold(self) -> int: ...


@attrs.define
class Board:
    paid: list[int] = attrs.Factory(list)
    is_down: bool = False

    def gold(self):
        if self.is_down:
            raise OSError("down")
        return 10 + sum(self.paid)

    def apply(self, effect):
        self.paid.append(effect.amount)


@pytest.fixture(scope="module")
def game():
    plugin = types.SimpleNamespace(
        eventcore_games=ec.hookimpl(lambda: ec.GameInfo("p", players=["Ada", "Bo"], world=World)),
        eventcore_events=ec.hookimpl(lambda: [Auction, Lottery]),
        eventcore_types=ec.hookimpl(lambda: [Pay, Landed, Peace, Charter, Toll]),
    )
    return ec.load_game(plugins=[plugin])


@pytest.fixture
def session(game):
    return ec.Session(game, seed=1, world=Board())


def rule(session, verb, *arguments, **named):
    with session.ruling("why") as ruling:
        getattr(ruling, verb)(*arguments, **named)


def test_a_call_is_not_lost_when_its_decider_sends_news_and_fails(session):
    def decider(decision):
        session.notify(Peace())
        raise OSError("down")

    rule(session, "begin", Charter())
    session.decider = decider
    with pytest.raises(OSError, match="down"):
        session.notify(Landed())
    session.decider = lambda decision: "yes"
    assert session.unfinished
    session.proceed()
    assert [it.signal for it in session.log if it.kind == "signal"] == [Landed(), Peace()]
    assert (session.world.paid, session.unfinished) == ([5], False)
    ec.verify(session.dumps(), plugins=session.game.given)


@pytest.mark.parametrize("by_ruling", [False, True])
def test_a_call_is_not_lost_when_the_board_sends_news_and_fails(game, by_ruling):
    class Talkative(Board):
        def gold(self):
            if self.is_down:
                session.notify(Peace())
            return super().gold()

    session = ec.Session(game, seed=1, world=Talkative(is_down=True))
    with pytest.raises(ec.EventcoreError, match="down"):
        rule(session, "then", Auction) if by_ruling else session.trigger(Auction)
    session.world.is_down = False
    assert session.unfinished
    session.proceed()
    assert (len(session.pending), session.waiting_news) == (2, (Peace(),))


def test_a_failed_ruling_is_unfinished_exactly_if_its_effect_has_arrived(session):
    session.trigger(Auction)
    session.world.is_down = True
    with pytest.raises(ec.EventcoreError, match="down"):
        rule(session, "begin", Toll())
    assert (session.unfinished, session.in_force(Toll)) == (False, [])
    with pytest.raises(ec.EventcoreError, match="down"):
        rule(session, "emit", Pay(-1))
    assert session.unfinished
    session = ec.Session.loads(session.dumps(), game=session.game, world=session.world)
    assert session.unfinished
    session.world.is_down = False
    session.proceed()
    assert (session.world.paid, session.unfinished, len(session.pending)) == ([-1], False, 2)


def test_a_step_starts_over_when_a_ruling_changes_what_it_has_picked_among(session):
    session.trigger(Lottery)
    rule(session, "emit", Pay(90))
    session.answer(session.pending[0].id, "yes")
    assert session.world.paid in ([90, 99], [90, 100])
    ec.verify(session.dumps(), plugins=session.game.given)


def test_a_change_of_the_board_after_a_ruling_is_still_an_error(session):
    session.trigger(Lottery)
    rule(session, "begin", Toll())
    session.world.paid.append(90)
    with pytest.raises(ec.WorldChangedError):
        session.answer(session.pending[0].id, "yes")


def test_a_ruling_can_end_a_value_whose_method_waits(session):
    rule(session, "begin", Charter())
    session.notify(Landed())
    rule(session, "end", Charter())
    assert (session.pending, session.in_force(Charter), session.world.paid) == ((), [], [])
    ec.verify(session.dumps(), plugins=session.game.given)


def test_a_dropped_method_does_not_tell_the_event_of_a_secret_value(session):
    rule(session, "begin", Charter(), secret_to="Bo", event=Lottery)
    session.notify(Landed())
    rule(session, "drop_step")
    assert "lottery" not in str(session.view("Ada").to_data())


def test_waiting_news_is_heard_by_the_values_that_a_skip_of_time_ends(session):
    rule(session, "begin", Toll(), until=ec.turns(1))
    session.trigger(Lottery)
    session.notify(Landed())
    with session.ruling("why") as ruling:
        ruling.drop_step()
        ruling.skip_to(5)
    assert (session.world.paid, session.in_force(Toll), session.turn) == ([2], [], 5)


@pytest.mark.parametrize("is_stored", [False, True])
def test_bids_keep_their_ids_while_the_table_is_asked_again(game, is_stored):
    session = ec.Session(game, seed=1, missing="ask")
    session.trigger(Auction)
    session.answer(session.pending[0].id, 10)
    session.notify(Peace())
    session.answer(1, 2)
    assert [it.question for it in session.pending] == ["gold"]
    session = ec.Session.loads(session.dumps(), game=game) if is_stored else session
    session.answer(session.pending[0].id, 10)
    assert [(it.id, it.player) for it in session.pending] == [(2, "Bo")]


def test_a_skip_of_time_names_the_events_that_it_drops(session):
    session.trigger(Lottery)
    rule(session, "then", Auction)
    with session.ruling("why") as ruling:
        ruling.drop_step()
        ruling.skip_to(5)
    assert [it.event for it in session.log if it.kind == "dropped"] == ["lottery", "auction"]


def test_pinned_saves_keep_a_postponed_bid_and_a_call_that_was_cut_short(game):
    session = ec.Session.loads((PINNED / "a-postponed-bid.json").read_text(), game=game)
    session.answer(session.pending[0].id, 10)
    assert [(it.id, it.player) for it in session.pending] == [(2, "Bo")]
    save = (PINNED / "a-call-cut-short.json").read_text()
    assert ec.Session.loads(save, game=game, world=Board()).unfinished
