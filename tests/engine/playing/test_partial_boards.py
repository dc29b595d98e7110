"""Boards that lack methods: `missing=`, and methods that are only inherited."""

from collections.abc import Collection
from typing import Protocol

import attrs
import pytest

import eventcore as ec
import eventcore_eia as eia
from harbour import Pay


class World(Protocol):
    @ec.constant
    def ports(self) -> Collection[str]:
        """Which ports are there?"""

    def coins(self, player: str) -> int:
        """How many coins does {player} have?"""

    def mayor(self) -> str | None: ...

    def is_rich(self, player: str) -> bool:
        return self.coins(player) > 9

    def apply(self, effect: Pay) -> None: ...


@attrs.define
class Demo(ec.ReferenceWorld, World):
    def ports(self):
        return {"Hull": 1, "Leith": 2}.keys()


class Nothing:
    def __init__(self):
        self.effects = []

    def apply(self, effect):
        self.effects.append(effect)


class Inheriting(Nothing, World):
    pass


@attrs.frozen
class Count(ec.Step):
    player: str

    def happen(self, ctx):
        ctx.note(ctx.world.coins(self.player))


@attrs.frozen
class Debt(ec.Lasting):
    def expire(self, ctx):
        ctx.world.coins("Ada")


@attrs.frozen
class Docked(ec.Signal):
    port: str

    def check(self, now):
        ec.find_name(self.port, now.world.ports(), "port")


@pytest.fixture
def on(plugin):
    def make(happen, world=None, **arguments):
        event = ec.event(id="it")(type("It", (ec.Event,), {"happen": lambda _, ctx: happen(ctx)}))
        info = ec.GameInfo("toy", world=World, reference_world=Demo)
        game = ec.load_game(
            plugins=[plugin(info, events=[event], types=[Pay, Count, Debt, Docked])]
        )
        return ec.Session(game, world=world, seed=1, **arguments)

    return make


def notes(session):
    return [it.note for it in session.log if it.kind == "note"]


def reloaded(session, **arguments):
    return ec.Session.loads(session.dumps(), game=session.game, **arguments)


def test_a_step_that_needs_an_absent_method_is_dropped_whole_and_its_rolls_stay_used(on):
    def happen(ctx):
        ctx.emit(Pay("Ada", ctx.roll("1d1000")))
        ctx.begin(Debt())
        ctx.world.coins("Ada")

    session = on(happen, Nothing(), missing="skip")
    session.trigger("it")
    session.trigger("it")
    assert [it.kind for it in session.log] == ["turn", *["event", "roll", "dropped"] * 2]
    assert session.log[-1].reason == "the board does not answer coins"
    assert session.log[2].total != session.log[5].total
    assert (session.world.effects, session.in_force(Debt)) == ([], [])
    assert ec.verify(session.dumps(), commitment=session.commitment).proved["roll"] == 2


def test_a_value_whose_expiry_is_dropped_still_ends(on):
    session = on(lambda ctx: ctx.begin(Debt(), until=ec.turns(1)), Nothing(), missing="skip")
    session.trigger("it")
    session.play_turn()
    assert session.in_force(Debt) == []


def test_three_methods_play_200_turns_of_empires_in_arms():
    class Board(Nothing):
        def powers(self):
            return list(eia.Power)

        def money(self, power):
            return 20

    game, decider = ec.load_game("eia"), ec.random_decider(1)
    session = ec.Session(game, seed=1, world=Board(), missing="skip", decider=decider)
    for _ in range(200):
        session.play_turn()
    assert session.turn == 201
    assert len(session.world.effects) > 20
    assert ec.verify(session.dumps(), commitment=session.commitment).proved["roll"] >= 200


def test_a_question_waits_in_a_save_and_takes_only_its_type(on):
    session = on(lambda ctx: ctx.note(ctx.roll("1d1") + ctx.world.coins("Bo")), missing="ask")
    session.trigger("it")
    session = reloaded(session)
    [asked] = session.pending
    assert (asked.kind, asked.player, asked.question) == ("board", "table", "coins")
    assert (asked.prompt, asked.default) == ("How many coins does Bo have?", None)
    assert ec.questions(World)["coins"].returns is int
    assert session.view("Ada").pending == (asked,)
    session.proceed()
    assert session.pending == (asked,)
    for wrong in ("many", None, [1]):
        with pytest.raises(ec.AnswerError, match="whole number"):
            session.answer(asked.id, wrong)
    session.answer(asked.id, 4, player="Ada")
    assert notes(session) == ["5"]


def answer_all(session, *answers, waits=False):
    asked = []
    for answer in answers:
        asked += session.pending[:1]
        session.answer(session.pending[0].id, answer)
    assert bool(session.pending) == waits
    return asked


def test_an_answer_holds_for_its_event_and_is_the_default_in_the_next(on):
    session = on(lambda ctx: ctx.then(Count("Ada"), Count("Ada")), missing="ask")
    session.trigger("it")
    answer_all(session, 3)
    session = reloaded(session)
    session.trigger("it")
    assert [it.default for it in answer_all(session, 8)] == [3]
    assert notes(session) == ["3", "3", "8", "8"]


def test_an_effect_makes_only_the_answers_that_it_changes_stale(on):
    def happen(ctx):
        ctx.emit(Pay("Ada", ctx.world.coins("Ada") - ctx.world.coins("Bo")))
        ctx.then(Count("Bo"), Count("Ada"))

    session = on(happen, missing="ask")
    session.trigger("it")
    assert "Ada" in answer_all(session, 5, 1, 9)[2].prompt
    assert notes(session) == ["1", "9"]


def test_a_constant_question_does_not_offer_the_demos_map_and_comes_once(on):
    session = on(lambda ctx: ctx.note(sorted(ctx.world.ports())), missing="ask")
    session.trigger("it")
    assert answer_all(session, ["Ayr"])[0].default is None
    session = reloaded(session)
    session.trigger("it")
    assert notes(session) == ["['Ayr']"] * 2
    with session.ruling("A typo") as ruling:
        ruling.forget_answers()
    session.trigger("it")
    assert session.pending


def test_none_is_an_answer_where_the_type_allows_it(on):
    session = on(lambda ctx: ctx.note(ctx.world.mayor()), missing="ask")
    session.trigger("it")
    answer_all(session, None)
    assert notes(session) == ["None"]


def test_a_restart_asks_about_the_board_again(on):
    session = on(lambda ctx: ctx.ask("Ada", "?", range(ctx.world.coins("Ada"))), missing="ask")
    session.trigger("it")
    answer_all(session, 50, waits=True)
    session.restart_step()
    assert [(it.kind, it.default) for it in session.pending] == [("board", 50)]


def test_a_decider_can_answer_about_the_board(on):
    session = on(lambda ctx: ctx.note(ctx.world.coins("Ada")), missing="ask", decider=lambda it: 6)
    session.trigger("it")
    assert notes(session) == ["6"]


@pytest.mark.parametrize("board", [Nothing, Inheriting])
def test_a_default_method_keeps_its_body(on, board):
    session = on(lambda ctx: ctx.note(ctx.world.is_rich("Ada")), board(), missing="ask")
    session.trigger("it")
    assert [it.question for it in answer_all(session, 10)] == ["coins"]
    assert notes(session) == ["True"]


@pytest.mark.parametrize(("port", "kind"), [("Hull", "signal"), ("Bath", "dropped")])
def test_a_signal_is_checked_once_the_table_has_answered(on, port, kind):
    session = on(lambda ctx: None, missing="ask")
    session.notify(Docked(port))
    answer_all(session, ["Hull"])
    assert session.log[-1].kind == kind


def test_inherited_empty_methods_are_named_and_raise_unless_none_is_an_answer(on):
    def happen(ctx):
        ctx.note(ctx.world.mayor())
        ctx.then(Count("Ada"))

    with pytest.warns(RuntimeWarning, match="empty: coins, mayor, ports\\."):
        session = on(happen, Inheriting())
    with pytest.raises(ec.WorldError, match="was asked coins"):
        session.trigger("it")


def test_a_hosts_save_opens_without_its_board_for_reading_and_ruling_only(on):
    session = on(
        lambda ctx: ctx.confirm("Ada", "?") and ctx.world.ports(), Nothing(), missing="ask"
    )
    session.trigger("it")
    with pytest.raises(ec.SaveError, match="world="):
        reloaded(session)
    opened = reloaded(session, missing="skip")
    with pytest.raises(ec.WorldError, match="without its board"):
        opened.answer(1, "yes")
    with opened.ruling("A fine") as ruling:
        ruling.emit(Pay("Ada", -1))
    back = reloaded(opened, world=Nothing())
    back.proceed()
    assert (back.missing, back.pending) == ("ask", session.pending)
    assert back.world.effects == [Pay("Ada", -1)]


def test_an_event_that_follows_another_asks_again(on):
    def happen(ctx):
        ctx.note(ctx.world.coins("Ada"))
        if not ctx.in_force(Debt):
            ctx.begin(Debt())
            ctx.then("it")

    session = on(happen, missing="ask")
    session.trigger("it")
    answer_all(session, 3, 8)
    assert notes(session) == ["3", "8"]


def test_a_question_put_to_no_board_is_named():
    session = ec.Session(ec.load_game("eia"), missing="ask")
    with pytest.raises(ec.WorldError, match="nothing answers money"):
        session.world.money("France")
