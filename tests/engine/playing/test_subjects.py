"""Whom a rolled or drawn event is about."""

import pytest

import eventcore as ec
from eventcore.testing import Scenario


@ec.event
class Panic(ec.Event):
    def skip(self, ctx):
        return ec.Skip("Cy is calm") if ctx.subject == "Cy" else None

    def happen(self, ctx):
        ctx.confirm("Ada", "Go on?")
        ctx.note(f"About {ctx.subject}")


WAYS = {
    "roll_on": lambda ctx: ctx.roll_on("outer", subject="Bo"),
    "RollOn": lambda ctx: ctx.then(ec.RollOn("outer", subject="Bo")),
    "draw": lambda ctx: ctx.draw("d", subject="Bo"),
    "deck.draw": lambda ctx: ctx.deck("d").draw(from_bottom=True, subject="Bo"),
    "DrawFrom": lambda ctx: ctx.then(ec.DrawFrom("d", subject="Bo")),
    "then": lambda ctx: ctx.then(Panic, subject="Bo"),
    "a further step": lambda ctx: ctx.then("relay", subject="Bo"),
}


@pytest.fixture
def game_of(plugin):
    def event(id, rule):
        return ec.event(id=id)(
            type("It", (ec.Event,), {"happen": lambda _, ctx: rule(ctx) and None})
        )

    def make(rule=None):
        toy = plugin(
            events=[event("it", rule), event("relay", lambda ctx: ctx.roll_on("inner"))],
            tables=[
                ec.Table("outer", "1d2", {(1, 2): ec.RollOn("inner")}),
                ec.Table("inner", weights={Panic: 1}),
            ],
            decks=[ec.Deck("d", {Panic: 2})],
        )
        return ec.load_game(plugins=[toy])

    return make


def notes(session):
    return [it.text for it in session.log if it.kind == "note"]


@pytest.mark.parametrize("dice", ["seeded", "physical"])
@pytest.mark.parametrize("rule", WAYS.values(), ids=WAYS)
def test_it_reaches_the_event_through_saves_and_forks(game_of, rule, dice):
    session = ec.Session(game_of(rule), seed=1, dice=dice)
    session.trigger("it")
    while session.pending:
        ec.verify(session.dumps(), view=session.view("Ada").to_data())
        session = ec.Session.loads(session.dumps(), game=session.game)
        fork = session.fork(as_player="Ada", decider=lambda it: it.options[0])
        fork.proceed()
        assert notes(fork) == ["About Bo"]
        session.answer(session.pending[0].id, session.pending[0].options[0])
    assert notes(session) == ["About Bo"]
    assert "Panic: Bo" in [it.text for it in session.view().log]


def test_it_holds_only_for_its_own_roll(game_of):
    def rule(ctx):
        ctx.roll_on("outer", subject="Ada")
        ctx.roll_on("outer")
        ctx.draw("d", subject="Cy")
        ctx.draw("d", subject="Bo")

    session = ec.Session(game_of(rule), decider=lambda _: "yes")
    session.trigger("it")
    assert notes(session) == ["About Ada", "About None", "About Bo"]
    assert [it.reason for it in session.log if it.kind == "skipped"] == ["Cy is calm"]


def test_a_host_a_referee_and_a_test_can_give_one(game_of):
    session = ec.Session(game_of(), decider=lambda _: "yes")
    session.trigger(Panic, subject="Ada")
    with session.ruling("Even Cy") as ruling:
        ruling.force(Panic, subject="Cy")
    assert notes(session) == ["About Ada", "About Cy"]
    scenario = Scenario(session.game)
    scenario.trigger(Panic, subject="Bo", answers=["no"])
    assert "About Bo" in scenario.text
    with pytest.raises(ec.InputError, match="A subject is a name"):
        session.trigger(Panic, subject=3)
