import attrs
import pytest

import eventcore as ec
from harbour import Harbour, Pay, ShipArrived, Toll


class Flaky(Harbour):
    """A host's world whose `apply` fails once, at its `fails_at`-th call."""

    def __init__(self, fails_at):
        super().__init__()
        self.fails_at, self.calls = fails_at, 0

    def apply(self, effect):
        self.calls += 1
        if self.calls == self.fails_at:
            raise ConnectionError("the database is away")
        super().apply(effect)


def test_a_step_that_raises_leaves_everything_as_it_was(playing):
    def happen(ctx):
        ctx.emit(Pay("Ada", ctx.roll("1d6")))
        ctx.begin(Toll())
        ctx.mark_off()
        raise KeyError("oops")

    session = playing(happen)
    before = session.dumps()
    with pytest.raises(ec.PluginError, match="event it of plugin toy raised KeyError"):
        session.trigger("it")
    assert session.dumps() == before


def test_a_step_does_not_see_its_own_effects(playing):
    seen = []
    session = playing(lambda ctx: (ctx.emit(Pay("Ada", 1)), seen.append(ctx.world.coins("Ada"))))
    session.trigger("it")
    assert (seen, session.world.coins("Ada")) == ([10], 11)


@pytest.mark.parametrize("reload", [False, True])
def test_each_effect_arrives_once_though_apply_fails(playing, reload):
    world = Flaky(fails_at=2)
    session = playing(lambda ctx: ctx.emit(*(Pay("Ada", n) for n in (1, 10, 100))), world=world)
    with pytest.raises(ec.WorldError, match="the database is away"):
        session.trigger("it")
    assert world.coins("Ada") == 11
    if reload:
        session = ec.Session.loads(session.dumps(), world=world, game=session.game)
    session.proceed()
    assert world.coins("Ada") == 121


@pytest.mark.parametrize("move", ["advance", "play_turn"])
def test_calling_again_finishes_the_move_and_goes_no_further(game, move):
    broken = ec.Session(game, seed=1, rolls=[1], world=Flaky(fails_at=1))
    whole = ec.Session(game, seed=1, rolls=[1], world=Flaky(fails_at=0))
    with pytest.raises(ec.WorldError):
        getattr(broken, move)()
    getattr(broken, move)()
    getattr(whole, move)()
    assert broken.dumps() == whole.dumps()
    assert broken.world.purses == whole.world.purses


def test_a_signal_sent_during_apply_is_queued(playing):
    order = []

    class Chatty(Harbour):
        def apply(self, effect):
            order.append(effect.amount)
            if effect.amount == 1:
                session.notify(ShipArrived("Bo"))

    session = playing(
        lambda ctx: (ctx.begin(Toll(7)), ctx.emit(Pay("Ada", 1), Pay("Ada", 2))), world=Chatty()
    )
    session.trigger("it")
    assert order == [1, 2, -7]


def test_apply_cannot_play_the_session(playing):
    class Eager(Harbour):
        def apply(self, effect):
            session.advance()

    session = playing(lambda ctx: ctx.emit(Pay("Ada", 1)), world=Eager())
    with pytest.raises(ec.WorldError, match="only notify"):
        session.trigger("it")


def test_a_step_that_rolls_for_ever_is_stopped(playing):
    def happen(ctx):
        while True:
            ctx.roll("1d6")

    with pytest.raises(ec.PluginError, match="never ends"):
        playing(happen).trigger("it")


def test_a_world_that_lacks_methods_is_refused_with_their_names(game):
    class Bare:
        def coins(self, player): ...

    with pytest.raises(ec.WorldError, match=r"Bare lacks .*: apply, traders"):
        ec.Session(game, world=Bare())


@pytest.mark.parametrize("signal", ["ship", Pay("Ada", 1), ShipArrived(3), ShipArrived(object())])
def test_a_bad_signal_is_refused(game, signal):
    with pytest.raises(ec.InputError, match="ShipArrived"):
        ec.Session(game).notify(signal)


def test_apply_cannot_save_a_half_delivered_effect(playing):
    class Autosaving(Harbour):
        def apply(self, effect):
            session.dumps()

    session = playing(lambda ctx: ctx.emit(Pay("Ada", 1)), world=Autosaving())
    with pytest.raises(ec.WorldError, match="cannot be saved or forked"):
        session.trigger("it")


def test_a_signal_from_an_apply_that_fails_is_heard_once(playing):
    class Chatty(Flaky):
        def apply(self, effect):
            session.notify(ShipArrived("Bo"))
            super().apply(effect)

    session = playing(lambda ctx: ctx.emit(Pay("Ada", 1)), world=Chatty(fails_at=1))
    with pytest.raises(ec.WorldError):
        session.trigger("it")
    session.proceed()
    assert [record.kind for record in session.log].count("signal") == 1


@attrs.frozen
class Count(ec.Step):
    def happen(self, ctx):
        ctx.emit(Pay("Bo", ctx.world.coins("Di")))


@pytest.mark.parametrize("gifts", [(), (Pay("Ada", 5),)])
def test_unfinished_says_whether_to_proceed_or_to_repeat_the_call(playing, gifts):
    session = playing(lambda ctx: (ctx.emit(*gifts), ctx.then(Count())), types=[Count])
    with pytest.raises(ec.PluginError, match=r"KeyError: 'Di' \(at harbour\.py:\d+\)"):
        session.trigger("it")
    assert session.unfinished == bool(gifts)
    session.world.purses["Di"] = 1
    session.proceed() if session.unfinished else session.trigger("it")
    assert session.world.purses == {"Ada": 10 + 5 * len(gifts), "Bo": 11, "Cy": 10, "Di": 1}


def test_a_question_that_a_hosts_world_fails_on_is_not_the_plugins_fault(playing):
    class Own:
        traders = apply = print

        def coins(self, player):
            raise KeyError(player)

    with pytest.raises(ec.WorldError, match="Asked coins by the event it"):
        playing(lambda ctx: ctx.world.coins("Ada"), world=Own()).trigger("it")


@pytest.mark.parametrize(
    ("happen", "message"),
    [
        (lambda ctx: Pay("Ada", 1), "calls ctx.emit"),
        (lambda ctx: (yield), "plain method"),
        (lambda ctx: ctx.begin(Toll(), until="audit"), r"not end_of\(...\)"),
        (lambda ctx: ctx.begin(Toll(), until=Toll), r"not end_of\(...\)"),
        (lambda ctx: ctx.ask("Ada", ["a", "b"], "Which?"), "prompt must be text"),
        (lambda ctx: ctx.roll(6), "Cannot read the dice '6'"),
        (lambda ctx: ctx.then(Count()), "eventcore_types"),
    ],
)
def test_a_plugin_authors_slip_is_named(playing, happen, message):
    with pytest.raises(ec.PluginError, match=message):
        playing(happen).trigger("it")


def test_a_signal_sent_while_work_is_unfinished_is_kept(playing):
    session = playing(lambda ctx: (ctx.begin(Toll()), ctx.emit(Pay("Ada", 1))), world=Flaky(1))
    with pytest.raises(ec.WorldError):
        session.trigger("it")
    session.notify(ShipArrived("Bo"))
    session.proceed()
    assert session.world.purses == {"Ada": 11, "Bo": 9, "Cy": 10}


@pytest.mark.parametrize(
    ("happen", "problem"),
    [
        (lambda ctx: ec.Skip("it is summer"), "ctx.stop, and return nothing"),
        (lambda ctx: ctx.ask_several("Ada", "?", "abc", (1, 2)), r"a number or a range, not \(1"),
        (lambda ctx: ctx.then("it", subject=1), r"a name, not 1\. \(at test_atomicity\.py"),
    ],
)
def test_an_authors_slip_is_named(playing, happen, problem):
    with pytest.raises(ec.PluginError, match=problem):
        playing(happen).trigger("it")
