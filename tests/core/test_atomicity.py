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
