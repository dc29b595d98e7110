import decimal
import enum
import json
import uuid

import pytest

import eventcore as ec
from harbour import Harbour, Pay, ShipArrived, Toll


@pytest.fixture
def auction(game):
    session = ec.Session(game, seed="a-long-secret-seed", rolls=[4])
    session.advance()
    return session


def test_answers_take_play_on_to_the_end_of_the_turn(game):
    session = ec.Session(game, seed=1, rolls=[3])
    session.play_turn()
    assert (session.turn, session.phase) == (1, "dawn")
    [decision] = session.pending
    assert (decision.event, decision.options) == ("offer", ("yes", "no"))
    session.answer(decision.id, " YES ")
    assert (session.turn, session.phase, session.pending) == (2, None, ())


@pytest.mark.parametrize("answer", [11, -1, "11", "three", 2.0, None, [3], True])
def test_a_wrong_answer_changes_nothing(auction, answer):
    before = auction.dumps()
    with pytest.raises(ec.AnswerError, match="0 to 10"):
        auction.answer(1, answer)
    assert auction.dumps() == before


def test_a_click_sent_twice_does_not_answer_the_next_question(playing):
    session = playing(lambda ctx: [ctx.confirm("Ada", "Sure?") for _ in range(2)])
    session.trigger("it")
    first = session.pending[0].id
    session.answer(first, "yes")
    with pytest.raises(ec.AnswerError, match="not pending"):
        session.answer(first, "yes")
    assert len(session.pending) == 1


@pytest.mark.parametrize("move", ["advance", "play_turn"])
def test_time_does_not_move_past_a_decision(auction, move):
    with pytest.raises(ec.InputError, match="must be answered first"):
        getattr(auction, move)()


def test_views_are_the_same_whatever_the_first_secret_answer_was(auction):
    low, high = auction.fork(), auction.fork()
    low.answer(2, 0)
    high.answer(2, 9)
    for player in ("Ada", "Cy", None):
        assert low.view(player) == high.view(player)
    assert low.view("ada").waiting_for == ("Ada", "Cy")
    assert [it.player for it in low.view("ada").pending] == ["Ada"]


def test_a_view_never_holds_the_seed_or_the_secrets_of_others(auction):
    for decision, bid in zip(auction.pending, [1, 2, 3], strict=True):
        auction.answer(decision.id, bid)
    view = auction.view("Bo")
    assert [it.answer for it in view.log if it.kind == "decision"] == [None, 2, None]
    assert "a-long-secret-seed" not in json.dumps(view.to_data()) + repr(view)


def test_an_unknown_player_has_no_view(auction):
    with pytest.raises(ec.InputError, match="Did you mean 'Ada'"):
        auction.view("Adda")


def test_a_step_that_waits_keeps_its_rolls_even_in_a_reseeded_fork(playing):
    def happen(ctx):
        amount = ctx.roll("1d1000")
        ctx.confirm("Ada", f"Take {amount}?")
        ctx.emit(Pay("Ada", amount))

    session = playing(happen)
    session.trigger("it")
    fork = session.fork(seed=99)
    fork.answer(1, "yes")
    assert session.pending[0].prompt == f"Take {fork.world.coins('Ada') - 10}?"


@pytest.mark.parametrize("bid", [2, 9], ids=["still possible", "now too high"])
def test_only_the_player_whose_options_changed_is_asked_again(auction, bid):
    auction.answer(1, bid)
    auction.answer(2, 5)
    auction.world.purses["Ada"] = 3
    auction.answer(3, 0)
    assert [(it.id, it.player, it.options) for it in auction.pending] == [(4, "Ada", range(4))]
    auction.answer(4, 1)
    bids = [(it.player, it.answer) for it in auction.log if it.kind == "decision"]
    assert bids == [("Ada", 1), ("Bo", 5), ("Cy", 0)]


def test_proceed_notices_a_changed_board_and_the_stale_decision_is_refused(auction):
    auction.world.purses["Bo"] = 4
    auction.proceed()
    assert [(it.id, it.player) for it in auction.pending] == [(1, "Ada"), (4, "Bo"), (3, "Cy")]
    with pytest.raises(ec.AnswerError, match="not pending"):
        auction.answer(2, 1)


def test_a_step_that_no_longer_asks_goes_on(auction):
    auction.world.purses = {}
    auction.answer(1, 0)
    assert not auction.pending
    assert not auction.unfinished


def test_a_changed_pick_is_reported_and_the_step_can_restart(playing):
    session = playing(lambda ctx: ctx.confirm(ctx.pick(ctx.world.traders()), "You?"))
    session.trigger("it")
    session.world.purses = {"Bo": 1}
    before = session.dumps()
    with pytest.raises(ec.WorldChangedError, match="event it"):
        session.answer(1, "yes")
    assert session.dumps() == before
    session.restart_step()
    assert [(it.id, it.player) for it in session.pending] == [(2, "Bo")]


def test_a_restart_rolls_the_same(playing):
    session = playing(lambda ctx: ctx.confirm("Ada", f"Take {ctx.roll('1d1000')}?"))
    session.trigger("it")
    prompt = session.pending[0].prompt
    session.restart_step()
    assert session.pending[0].prompt == prompt


def test_with_a_decider_a_step_runs_once(playing):
    runs = []
    session = playing(
        lambda ctx: (runs.append(1), ctx.confirm("Ada", "?"), ctx.confirm("Bo", "?")),
        decider=ec.random_decider(1),
    )
    session.trigger("it")
    assert (runs, session.pending) == ([1], ())


def test_a_decider_may_leave_some_players_to_the_host(game):
    session = ec.Session(game, rolls=[4, 7], decider=lambda it: None if it.player == "Bo" else 0)
    session.advance()
    assert [it.player for it in session.pending] == ["Bo"]
    session.answer(session.pending[0].id, 2)
    assert session.world == Harbour({"Ada": 10, "Bo": 15, "Cy": 10})


def test_an_error_of_the_decider_reaches_the_host_as_it_is(game):
    session = ec.Session(game, seed=1, rolls=[3], decider=lambda _: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        session.play_turn()
    assert len(session.log) == 0


def test_a_lone_option_is_not_asked(playing):
    session = playing(lambda ctx: ctx.emit(ctx.ask("Ada", "Which?", {"only": Pay("Ada", 1)})))
    session.trigger("it")
    assert (session.pending, session.world.coins("Ada")) == ((), 11)


def test_a_signal_waits_for_the_pending_decision(playing):
    session = playing(lambda ctx: ctx.confirm("Ada", "Toll?") and ctx.begin(Toll(3)))
    session.trigger("it")
    session.notify(ShipArrived("Bo"))
    assert session.world.coins("Bo") == 10
    session.answer(1, True)
    assert session.world.coins("Bo") == 7


def test_a_changed_lone_candidate_is_a_changed_world(playing):
    session = playing(lambda ctx: (ctx.pick(ctx.world.traders()), ctx.confirm("Ada", "Pay them?")))
    session.world.purses = {"Ada": 1}
    session.trigger("it")
    session.world.purses = {"Bo": 1}
    with pytest.raises(ec.WorldChangedError):
        session.answer(1, "yes")


def test_a_step_that_leaves_out_an_earlier_roll_is_reported(playing):
    session = playing(lambda ctx: ctx.world.traders() and ctx.confirm("Ada", f"{ctx.roll('1d6')}?"))
    session.trigger("it")
    session.world.purses = {}
    with pytest.raises(ec.WorldChangedError, match="no longer makes a roll"):
        session.answer(1, "yes")


@pytest.mark.parametrize("way", ["answer", "drop_step", "drop_failure"])
def test_a_roll_stays_on_record_while_its_step_stops_short_of_it(playing, way):
    def happen(ctx):
        if not ctx.world.traders():
            ctx.note("Nobody is left.")
            ctx.confirm("Bo", "Go on?")
            assert way != "drop_failure"
        ctx.confirm("Ada", f"{ctx.roll('1d6')}?")

    session = playing(happen)
    session.trigger("it")
    [asked] = session.pending
    session.world.purses = {}
    session.proceed()
    assert [it.player for it in session.pending] == ["Bo"]
    assert "Nobody is left." in str(session.view("Bo").to_data())
    assert ec.verify(session.dumps()).proved == {"roll": 1}
    if way != "answer":
        with session.ruling("Enough") as ruling:
            getattr(ruling, way)()
    while session.pending:
        session.answer(session.pending[0].id, "yes")
    assert [f"{it.total}?" for it in session.log if it.kind == "roll"] == [asked.prompt]
    assert ec.verify(session.dumps()).proved == {"roll": 1}


def test_a_pick_whose_weights_have_changed_is_reported(playing):
    def happen(ctx):
        ctx.confirm(ctx.pick(ctx.world.traders(), weights=ctx.world.coins), "You?")

    session = playing(happen)
    session.trigger("it")
    session.world.purses["Bo"] = 500
    with pytest.raises(ec.WorldChangedError):
        session.answer(1, "yes")


def test_a_later_answer_stands_when_an_earlier_question_is_asked_again(playing):
    def happen(ctx):
        bid = ctx.ask("Ada", "How much?", range(ctx.world.coins("Ada")))
        ctx.note([bid, ctx.confirm("Bo", "Ready?"), ctx.confirm("Cy", "Ready?")])

    session = playing(happen)
    session.trigger("it")
    session.answer(1, 9)
    session.answer(2, "no")
    session.world.purses["Ada"] = 4
    session.answer(3, "yes")
    session.answer(4, 3)
    assert session.log[-1].text == "[3, False, True]"


def test_a_step_cannot_ask_somebody_who_is_no_player(game):
    session = ec.Session(game, seed=1, decider=lambda decision: 1)
    session.world.purses["Adda"] = 5
    with pytest.raises(ec.PluginError, match=r"Unknown player 'Adda'\. Did you mean 'Ada'"):
        session.trigger("auction")


def test_a_signal_from_a_decider_outlasts_the_failure_of_its_step(playing):
    def decide(decision):
        session.notify(ShipArrived("Ada"))
        raise KeyError

    session = playing(lambda ctx: ctx.confirm("Ada", "?"), decider=decide)
    with pytest.raises(KeyError):
        session.trigger("it")
    session.decider = lambda decision: "yes"
    session.proceed()
    assert [it.kind for it in session.log[-2:]] == ["decision", "signal"]


@pytest.mark.parametrize(("dice", "typed", "total"), [("4dF", "+1", 1), ("4dF", " -1", -1)])
def test_a_typed_total_keeps_its_sign(playing, dice, typed, total):
    session = playing(lambda ctx: ctx.note(ctx.roll(dice)), dice="physical")
    session.trigger("it")
    session.answer(session.pending[0].id, typed)
    assert session.log[-1].text == str(total)


def test_an_impossible_total_is_refused_with_the_totals_in_order(playing):
    session = playing(lambda ctx: ctx.note(ctx.roll("1d100")), dice="physical")
    session.trigger("it")
    with pytest.raises(ec.AnswerError, match=r"1, 2, 3, 4, 5, 6, \.\.\., 100, not '-1'"):
        session.answer(session.pending[0].id, "-1")


class Colour(enum.Enum):
    RED, BLUE = 1, 2


@pytest.mark.parametrize(
    "options",
    [
        [(1, 2), (3, 4)],
        [True, False],
        [0.5, 1.5],
        [None, "north"],
        ["1", 2],
        ["ab", "AB", "a-b"],
        ["?", "!"],
        [*Colour],
        [2**63, 2**63 + 1],
        range(2**63, 2**63 + 2),
        range(3),
        [uuid.UUID(int=1), uuid.UUID(int=2)],
        [decimal.Decimal("1.50"), decimal.Decimal("15")],
    ],
    ids=str,
)
def test_an_option_is_accepted_as_the_rule_gave_it_as_it_was_offered_and_as_text(playing, options):
    taken = []
    session = playing(lambda ctx: taken.append(ctx.ask("Ada", "Which?", options)))
    session.trigger("it")
    session = ec.Session.loads(session.dumps(), game=session.game)
    [decision] = session.pending
    assert [*map(str, decision.options)] == [*map(str, options)]
    for option, offered in zip(options, decision.options, strict=True):
        for answer in (option, offered, str(offered)):
            session.fork().answer(decision.id, answer)
            assert taken.pop() == option
