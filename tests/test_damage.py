"""Whatever is done to a save or a world file, only eventcore's own errors come out."""

import contextlib
import json
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import eventcore as ec

GAMES = ["eia", "global40", "america_deck", "eu_period6"]
GONE = object()
JUNK = st.sampled_from(
    [
        GONE,
        None,
        True,
        -1,
        0,
        7,
        10**15,
        10**30,
        0.5,
        "",
        "x",
        "\ud800",
        [],
        [None],
        ["x"],
        {},
        {"x": 1},
    ]
)


@cache
def waiting_save(name):
    """A game, and a save of it in the middle of a decision."""
    game = ec.load_game(name)
    for seed in range(100):
        session = ec.Session(game, seed=seed, decider=ec.random_decider(seed))
        session.play_turn()
        session = session.fork(decider=None)
        session.play_turn()
        if session.pending:
            return game, session.dumps()
    raise AssertionError(f"{name} asks nothing")


def damage(text, data):
    """Replace or remove one value at any depth, or garble the text itself."""
    if data.draw(st.integers(0, 9)) == 9:
        cut = data.draw(st.integers(0, len(text)))
        return text[:cut] + data.draw(st.sampled_from(["", text[cut + 1 :], "]" + text[cut:]]))
    root = node = json.loads(text)
    while True:
        keys = list(node) if isinstance(node, dict) else list(range(len(node)))
        bodies = [key for key in ("state", "world") if node is root and key in node]
        key = data.draw(st.sampled_from(keys + bodies * 6))
        if not (isinstance(node[key], dict | list) and node[key] and data.draw(st.integers(0, 7))):
            break
        node = node[key]
    if (junk := data.draw(JUNK)) is GONE:
        del node[key]
    else:
        node[key] = junk
    return json.dumps(root)


def play_on(session):
    session.proceed()
    session.play_turn()
    session.view().to_data()
    session.dumps()


@pytest.mark.parametrize("name", GAMES)
@settings(max_examples=150)
@given(data=st.data())
def test_a_damaged_save_is_refused_or_plays_on(name, data):
    game, text = waiting_save(name)
    try:
        session = ec.Session.loads(damage(text, data), game=game, decider=ec.random_decider(1))
    except ec.SaveError:
        return
    # Any other error, such as a plugin's crash, is one that loading should have prevented.
    with contextlib.suppress(ec.WorldChangedError, ec.AnswerError):
        play_on(session)


@pytest.mark.parametrize("name", GAMES)
@settings(max_examples=100)
@given(data=st.data())
def test_a_damaged_world_file_is_refused_or_plays(name, data, tmp_path):
    game, _ = waiting_save(name)
    reference, file = game.info.reference_world, tmp_path / "world.json"
    file.write_text(damage(json.dumps(json.loads(reference.demo().dumps())), data))
    try:
        world = reference.load(file)
    except ec.WorldError as error:
        assert "world.json" in str(error)  # noqa: PT017
    else:
        # A position that passed its check is legal, so playing on it may not fail at all.
        play_on(ec.Session(game, seed=1, world=world, decider=ec.random_decider(1)))
