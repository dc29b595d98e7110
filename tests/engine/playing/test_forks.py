import pytest
from hypothesis import given
from hypothesis import strategies as st

import eventcore as ec
from eventcore._engine.playing.log import Log, LogStore
from harbour import Harbour


def play(session, turns):
    for _ in range(turns):
        session.play_turn()
    return session


@pytest.fixture
def session(game):
    return play(ec.Session(game, seed=1, decider=ec.random_decider(1)), 5)


def test_a_fork_repeats_the_same_game_and_leaves_the_original_alone(session):
    before = session.dumps()
    fork = play(session.fork(), 10)
    assert session.dumps() == before
    assert play(session, 10).dumps() == fork.dumps()


def test_the_original_leaves_its_fork_alone(session):
    before, fork = session.dumps(), session.fork()
    play(session, 10).dumps()
    assert fork.dumps() == before


def test_a_seed_gives_a_fork_other_rolls_and_cards(session):
    forks = [play(session.fork(seed=seed), 6) for seed in range(5)]
    for kind in ("roll", "draw"):
        assert len({tuple(it for it in fork.log if it.kind == kind) for fork in forks}) > 1


def test_a_host_passes_a_copy_of_its_own_world(game):
    class Own:
        traders, coins, apply = Harbour().traders, Harbour().coins, Harbour().apply

    session, copy = ec.Session(game, world=Own()), Own()
    with pytest.raises(ec.WorldError, match=r"fork\(world="):
        session.fork()
    assert session.fork(world=copy).world is copy


@given(st.lists(st.tuples(st.sampled_from("afc"), st.integers(0, 9)), max_size=90), st.slices(20))
def test_shared_logs_behave_like_separate_lists(moves, part):
    pairs = [(LogStore(""), [])]
    for number, (move, which) in enumerate(moves):
        log, model = pairs[which % len(pairs)]
        if move == "a":
            log.entries.extend([number, -number] * 20)
            model += [number, -number] * 20
        elif move == "f":
            pairs.append((log.branch(), list(model)))
        elif model:
            log.cut(len(log) - 20)
            del model[-20:]
    for store, model in pairs:
        log = Log(store)
        assert (list(log), log[part], len(log)) == (model, model[part], len(model))
        assert [log[n] for n in range(-len(model), 0)] == model


@pytest.mark.parametrize("event", ["offer", "auction"])
@pytest.mark.parametrize("seed", range(4))
def test_a_decider_can_view_fork_and_save_the_session(game, event, seed):
    copies = []

    def decide(decision):
        assert session.view(decision.player).pending == (decision,)
        fork = session.fork(decider=last)
        fork.answer(decision.id, last(decision))
        loaded = ec.Session.loads(session.dumps(), game=game, decider=last)
        loaded.proceed()
        copies.extend([fork, loaded])
        return last(decision)

    session = ec.Session(game, seed=seed, decider=decide)
    session.trigger(event)
    assert {copy.dumps() for copy in copies} == {session.dumps()}


def last(decision):
    return decision.options[-1]
