import attrs
import pytest

import eventcore as ec
from harbour import Loan, Pay, ShipArrived, Toll


def phases_in_force(session):
    """Every (turn, phase) from now on in which a toll holds."""
    held = []
    while session.in_force(Toll):
        held.append((session.turn, session.phase))
        session.advance()
    return held, (session.turn, session.phase)


# The phases are dawn, market, audit (every third turn) and dusk. The toll begins in a market.
@pytest.mark.parametrize(
    ("until", "last", "first_without"),
    [
        (ec.end_of("market"), (1, "market"), (1, "dusk")),
        (ec.end_of("dawn"), (2, "dawn"), (2, "market")),
        (ec.start_of("market"), (2, "dawn"), (2, "market")),
        (ec.end_of("audit"), (3, "audit"), (3, "dusk")),
        (ec.start_of("audit"), (3, "market"), (3, "audit")),
        (ec.end_of("audit", turns_ahead=3), (6, "audit"), (6, "dusk")),
        (ec.turns(1), (1, "dusk"), (2, "dawn")),
        (ec.turns(3), (3, "dusk"), (4, "dawn")),
    ],
)
def test_each_expiry_ends_on_time(playing, until, last, first_without):
    session = playing(lambda ctx: ctx.begin(Toll(), until=until))
    session.advance(to="market")
    session.trigger("it")
    held, after = phases_in_force(session)
    assert (held[-1], after) == (last, first_without)


def test_a_value_of_this_turn_is_gone_when_the_turn_is_played(playing):
    session = playing(lambda ctx: ctx.begin(Toll(), until=ec.turns(1)))
    session.trigger("it")
    session.play_turn()
    assert session.in_force(Toll) == []


@pytest.mark.parametrize(("until", "ships"), [(ShipArrived, 1), (ShipArrived("Bo"), 2)])
def test_a_signal_ends_a_value_after_it_has_acted(playing, until, ships):
    session = playing(lambda ctx: ctx.begin(Toll(), until=until))
    session.trigger("it")
    session = ec.Session.loads(session.dumps(), game=session.game)
    for owner in ("Ada", "Bo", "Cy"):
        session.notify(ShipArrived(owner))
    assert sum(session.world.purses.values()) == 30 - ships


def test_one_use(playing):
    session = playing(lambda ctx: (ctx.begin(Toll(1), one_use=True), ctx.begin(Toll(2))))
    session.trigger("it")
    session.use(Toll(1))
    assert session.in_force(Toll) == [Toll(2)]
    for value in (Toll(1), Toll(2)):
        with pytest.raises(ec.InputError):
            session.use(value)


def test_a_running_event_acts_in_its_phase_and_when_it_expires(playing):
    session = playing(lambda ctx: ctx.begin(Loan("Ada"), until=ec.turns(3)))
    session.trigger("it")
    for _ in range(5):
        session.play_turn()
    assert session.world.coins("Ada") == 10 - 3 - 5


@attrs.frozen
class Countdown(ec.Lasting):
    left: int

    @ec.on(ec.end_of("dusk"))
    def tick(self, ctx):
        ctx.replace(self, Countdown(self.left - 1))

    @ec.on(ec.end_of("dusk"))
    def ring(self, ctx):
        if not self.left:
            ctx.emit(Pay("Ada", ctx.turn))
            ctx.end(self)


def test_equal_running_events_keep_their_own_state(playing):
    session = playing(lambda ctx: ctx.begin(Countdown(2)), types=[Countdown])
    session.trigger("it")
    session.trigger("it")
    session.play_turn()
    assert session.in_force(Countdown) == [Countdown(1), Countdown(1)]
    session.play_turn()
    assert (session.in_force(Countdown), session.world.coins("Ada")) == ([], 14)


def test_advancing_phase_by_phase_equals_playing_turns(game):
    by_turn, by_phase = (ec.Session(game, seed=3, decider=ec.random_decider(3)) for _ in range(2))
    for _ in range(30):
        by_turn.play_turn()
    while (by_phase.turn, by_phase.phase) != (30, "dusk"):
        by_phase.advance()
    by_phase.play_turn()
    assert by_phase.dumps() == by_turn.dumps()


def test_advance_to_a_phase_that_few_turns_have(playing):
    session = playing(lambda ctx: None)
    for turn in (3, 6):
        session.advance(to="Audit")
        assert (session.turn, session.phase) == (turn, "audit")
    with pytest.raises(ec.InputError, match="Did you mean 'audit'"):
        session.advance(to="audti")


@attrs.frozen
class Memo(ec.Lasting):
    quiet = True


def test_bookkeeping_is_in_force_but_not_in_the_log_or_a_view(playing):
    session = playing(lambda ctx: ctx.begin(Memo(), until=ec.turns(1)), types=[Memo])
    session.trigger("it")
    assert (session.in_force(Memo), session.view().in_force) == ([Memo()], ())
    session.play_turn()
    assert [record.kind for record in session.log] == ["turn", "event"]


@attrs.frozen
class FleetArrived(ShipArrived):
    pass


def test_a_subclass_of_the_awaited_signal_ends_a_value(playing):
    session = playing(lambda ctx: ctx.begin(Toll(), until=ShipArrived), types=[FleetArrived])
    session.trigger("it")
    session.notify(FleetArrived("Ada"))
    assert (session.in_force(Toll), session.world.coins("Ada")) == ([], 9)


@pytest.mark.parametrize("trigger", [ShipArrived("Ada"), Pay, ec.turns(2), print])
def test_a_trigger_that_could_never_fire_is_refused(trigger):
    with pytest.raises(TypeError, match="@on takes"):
        ec.on(trigger)


@attrs.frozen
class Watch(ec.Lasting):
    @ec.on("market")
    def open(self, ctx):
        ctx.note("opens")

    @ec.on(ec.end_of("market"))
    def close(self, ctx):
        ctx.note("closes")


@pytest.mark.parametrize(
    ("until", "notes"), [(ec.end_of("market"), ["opens", "closes"]), (ec.start_of("market"), [])]
)
def test_a_value_acts_at_the_end_that_it_lasts_to_but_not_at_the_start(playing, until, notes):
    session = playing(lambda ctx: ctx.begin(Watch(), until=until), types=[Watch])
    session.trigger("it")
    session.play_turn()
    assert [it.note for it in session.log if it.kind == "note"] == notes


def test_of_equal_values_the_oldest_is_ended(playing):
    def happen(ctx):
        ctx.begin(Toll(), until=ec.turns(1))
        ctx.begin(Toll(), until=ec.turns(5))
        ctx.end(Toll())

    session = playing(happen)
    session.trigger("it")
    assert [it.until for it in session.view().in_force] == ["until the end of Turn 5"]


def test_a_renewed_value_does_not_stack_and_takes_the_later_expiry(playing):
    session = playing(lambda ctx: ctx.renew(Toll(), until=ec.turns(2)))
    session.trigger("it")
    session.play_turn()
    session.trigger("it")
    assert [it.until for it in session.view().in_force] == ["until the end of Turn 3"]


def test_a_value_that_becomes_quiet_is_over_for_the_players(playing):
    @attrs.frozen
    class Tally(ec.Lasting):
        quiet = True

    session = playing(lambda ctx: (ctx.begin(Toll()), ctx.replace(Toll(), Tally())), types=[Tally])
    session.trigger("it")
    assert session.log[-1].text == "Over: Each ship pays 1."
    ec.verify(session.dumps(), plugins=session.game.given)


def test_a_view_names_the_phases_in_which_a_value_acts_or_ends(playing):
    session = playing(lambda ctx: ctx.begin(Loan("Ada"), until=ec.end_of("audit")))
    session.trigger("it")
    assert session.view().in_force[0].phases == ("market", "audit")
