"""A state without its log, sealed lines, and sessions that keep no log."""

import json

import attrs
import pytest

import eventcore as ec


def started(game, turns, **arguments):
    session = ec.Session(game, seed=1, decider=ec.random_decider(1), **arguments)
    for _ in range(turns):
        session.play_turn()
    return session


@pytest.fixture
def stored(game):
    """Twelve turns, with the session loaded and stored again for each."""
    state, lines = started(game, 0).dumps(log=False), []
    for _ in range(12):
        session = ec.Session.loads(state, game=game, decider=ec.random_decider(1))
        session.play_turn()
        state, lines = session.dumps(log=False), lines + session.sealed_lines()
    return state, lines


def test_the_joined_save_is_that_of_an_unbroken_game(game, stored):
    assert ec.join_save(*stored) == started(game, 12).dumps()


def test_a_state_does_not_grow_with_the_game(game):
    early, late = (len(started(game, turns).dumps(log=False)) for turns in (10, 400))
    assert late < 1.3 * early


def test_new_records_keep_their_numbers(game, stored):
    whole, before = started(game, 13), len(stored[1])
    session = ec.Session.loads(stored[0], game=game, decider=ec.random_decider(1))
    session.play_turn()
    assert (session.log.start, len(session.log)) == (before, len(whole.log))
    assert (list(session.log), session.log[before]) == (whole.log[before:], whole.log[before])
    assert session.view("Ada", since=before + 2) == whole.view("Ada", since=before + 2)
    assert session.view("Ada").since == before
    assert session.sealed_lines(before + 1) == whole.sealed_lines(before + 1)
    with pytest.raises(IndexError, match=f"from record {before} on"):
        session.log[0]
    with pytest.raises(ec.SaveError, match="join_save"):
        ec.verify(session.dumps())


def test_the_last_lines_alone_can_be_joined(game, stored):
    state, lines = stored
    session = ec.Session.loads(ec.join_save(state, lines[-5:], start=len(lines) - 5), game=game)
    assert list(session.log) == started(game, 12).log[-5:]


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda it: it[:-1], "lines from index 0"),
        (lambda it: [*it, it[-1]], "lines from index 0"),
        (lambda it: [it[1], it[0], *it[2:]], "break at line 0"),
        (lambda it: [*it[:3], it[3].replace('"turn": 1', '"turn": 2'), *it[4:]], "line 3"),
        (lambda it: [*it[:-1], "{"], "cut short"),
    ],
)
def test_lines_that_do_not_belong_to_the_state_are_refused(stored, damage, message):
    with pytest.raises(ec.SaveError, match=message):
        ec.join_save(stored[0], damage(stored[1]))


def test_lines_that_a_failed_call_has_sealed_are_taken_back(playing):
    @attrs.frozen
    class Ask(ec.Step):
        def happen(self, ctx):
            ctx.confirm("Ada", "?")

    def save_and_fail(decision):
        session.dumps()
        raise KeyError

    session = playing(lambda ctx: (ctx.note("Lost"), ctx.then(Ask())), types=[Ask])
    session.decider = save_and_fail
    with pytest.raises(KeyError):
        session.trigger("it")
    with session.ruling("Kept") as ruling:
        ruling.note("Kept")
    assert [json.loads(it)["kind"] for it in session.sealed_lines()] == ["turn", "ruling", "note"]


def test_records_that_lived_elsewhere_are_migrated_when_they_are_joined(plugin):
    def version(number):
        field = f"size{number}"
        crate = attrs.make_class(
            "Crate", {field: attrs.field(type=int)}, (ec.Lasting,), frozen=True
        )
        happen = {"happen": lambda _, ctx: ctx.begin(crate(number))}
        event = ec.event(id="it")(type("It", (ec.Event,), happen))

        def rename(old):
            def migrate(save):
                for value in save.values(crate):
                    value[f"size{old + 1}"] = value.pop(f"size{old}")

            return migrate

        migrations = {old: rename(old) for old in range(1, number)}
        info = ec.GameInfo("toy", rules_version=number, migrations=migrations)
        return ec.load_game(plugins=[plugin(info, events=[event], types=[crate])])

    state, lines = ec.Session(version(1), seed=1).dumps(log=False), []
    for number in (1, 2, 3):
        session = ec.Session.loads(state, game=version(number))
        session.trigger("it")
        state, lines = session.dumps(log=False), lines + session.sealed_lines()
    whole = ec.Session.loads(ec.join_save(state, lines), game=version(3))
    assert [it.value.size3 for it in whole.log if it.kind == "began"] == [1, 2, 3]
    assert ec.Session.loads(whole.dumps(), game=whole.game).log == whole.log
    ec.verify(whole.dumps())


def test_a_session_without_a_log_plays_the_same_game(game):
    logged, plain = started(game, 30), started(game, 30, log=False)
    rollout = started(game, 10).fork(log=False)
    for _ in range(20):
        rollout.play_turn()
    for session in (plain, rollout):
        assert list(session.log) == []
        assert (session.world, session.in_force(ec.Lasting)) == (
            logged.world,
            logged.in_force(ec.Lasting),
        )


def test_the_log_reads_the_same_after_a_fork_in_every_turn(game):
    session = started(game, 0)
    for turn in range(60):
        session = session.fork()
        session.play_turn()
        if turn % 25 == 0:
            session.dumps()
    whole = started(game, 60)
    assert list(reversed(session.log)) == whole.log[::-1]
    assert session.dumps() == whole.dumps()
