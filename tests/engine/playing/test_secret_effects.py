"""The board gets a secret effect, and other players see only that something has happened."""

import json

import pytest

import eventcore as ec
import tavern
from eventcore import chronicle

TAVERN = ec.load_game(plugins=[tavern])
PLAYERS = ["Alice", "Bo", "Cy"]


def bribed(roll, **more):
    session = ec.Session(TAVERN, seed=1, players=PLAYERS, rolls=[roll], **more)
    session.trigger("bribe")
    return session


class Broken(tavern.Tavern):
    def apply(self, effect):
        raise KeyError(effect.amount)


def test_the_board_and_the_two_players_get_it():
    session = bribed(3)
    assert session.world.tips == {"Bo": 73}
    for it in (session, ec.Session.loads(session.dumps(), game=TAVERN)):
        assert [it.view(who).log[-1].text for who in PLAYERS] == [
            *["Bo is slipped 73 ducats."] * 2,
            "Something happens in secret, seen by Alice and Bo",
        ]


@pytest.mark.parametrize("outsider", ["Cy", None])
def test_an_outsiders_view_and_story_do_not_depend_on_it(outsider):
    one, other = (bribed(roll).view(outsider) for roll in (1, 6))
    assert one.to_data() == other.to_data()
    assert "slipped" not in repr(chronicle.scenes(TAVERN, one.log))


def test_an_apply_that_fails_tells_no_player_and_neither_does_dropping_it():
    session = ec.Session(TAVERN, players=PLAYERS, rolls=[3], world=Broken())
    with pytest.raises(ec.WorldError, match="73") as caught:
        session.trigger("bribe")
    assert not caught.value.is_seen_by("Cy")
    session = ec.Session.loads(session.dumps(), game=TAVERN, world=Broken())
    with session.ruling("The board is broken") as ruling:
        ruling.drop_failure()
    assert not session.unfinished
    assert "73" not in " ".join(it.text for it in session.view("Cy").log)


def test_an_outsiders_fork_needs_a_guess_of_the_board():
    with pytest.raises(ec.InputError, match="effects that Cy has not seen"):
        ec.Session.loads(bribed(1).dumps(), game=TAVERN).fork(as_player="Cy")
    assert bribed(1).fork(as_player="Bo").world.tips == {"Bo": 71}
    forks = [bribed(it).fork(as_player="Cy", seed=2, world=tavern.Tavern()) for it in (1, 6)]
    assert forks[0].dumps() == forks[1].dumps()
    assert forks[0].view("Cy") == bribed(1).view("Cy")


def test_a_ruling_can_have_one():
    session = ec.Session(TAVERN, players=PLAYERS)
    with session.ruling("A gift") as ruling:
        ruling.emit(tavern.Tip("Cy", 99), secret_to="cy")
    assert session.world.tips == {"Cy": 99}
    assert [session.view(it).log[-1].kind for it in PLAYERS] == ["hidden", "hidden", "effect"]


def test_a_users_number_is_no_player():
    session = ec.Session(TAVERN, players=PLAYERS)
    with pytest.raises(ec.InputError, match="has a name, not 7"), session.ruling("Tip") as ruling:
        ruling.emit(tavern.Tip("Cy", 99), secret_to=7)


def test_every_honest_view_verifies_and_a_changed_one_does_not():
    session = ec.Session(TAVERN, seed=1, players=PLAYERS)
    session.trigger("bribe")

    def verify(view):
        ec.verify(session.dumps(), commitment=session.commitment, view=view, plugins=[tavern])

    for player in (*PLAYERS, None):
        verify(session.view(player).to_data())
    changed = json.loads(json.dumps(session.view("Bo").to_data()))
    changed["log"][-1]["effect"]["amount"] += 1
    withheld = {**session.view("Cy").to_data(), "player": "Bo"}
    for view in (changed, withheld):
        with pytest.raises(ec.EventcoreError):
            verify(view)
