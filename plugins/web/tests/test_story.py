"""The terminal and the browser tell the same story, and leave out nothing that changed the game."""

import pytest

import eventcore as ec
from commands import succeed
from serving import Campaign, text_of

CHANGES = {"event", "effect", "began", "changed", "ended", "marked", "ruling", "signal", "decision"}


def assert_in_order(texts, story):
    rest = " ".join(story.split())
    for text in (" ".join(it.split()) for it in texts):
        assert text in rest
        rest = rest.partition(text)[2]


@pytest.mark.parametrize("name", ["eia", "global40", "america_deck", "eu_period6"])
def test_both_tell_every_change_in_order(name, client, link, tmp_path):
    session = ec.Session(ec.load_game(name), seed=3, decider=ec.random_decider(3))
    session.advance("events")
    with session.ruling("All is forgiven") as ruling:
        for value in session.in_force(ec.Lasting):
            ruling.end(value)
    session.play_turn()
    (save := tmp_path / "save.json").write_text(session.dumps())
    started = client.post(f"{link}/from-save", files={"save": save.read_bytes()})

    changes = [it.text for it in session.view().log if it.kind in CHANGES]
    assert len(changes) > 2
    assert_in_order(changes, succeed("view", save).out)
    assert_in_order(changes, text_of(Campaign(client, started).page("/chronicle")))
