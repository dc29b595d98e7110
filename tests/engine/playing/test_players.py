"""A session seats its players, and the rules read them."""

import pytest

import eventcore as ec
import eventcore_eia as eia
import tavern
from eventcore import forms
from eventcore.verbs import Verb

TAVERN = ec.load_game(plugins=[tavern])


def test_any_names_are_seated_in_order_and_outlive_saves_and_forks():
    session = ec.Session(TAVERN, players=iter([" Zoë ", "Alice", "李"]))
    session.trigger("toast")
    for it in (session, session.fork(), ec.Session.loads(session.dumps(), game=TAVERN)):
        assert it.players == it.view("ALICE").players == ("Zoë", "Alice", "李")
        assert [decision.player for decision in it.view("李").pending] == ["李"]
    with pytest.raises(ec.InputError, match="Alice"):
        session.view("Bo")


def test_a_game_for_two_has_no_view_for_the_third_colour(playing, game):
    session = ec.Session(game, players=["cy", "ADA"])
    assert session.players == ("Cy", "Ada")
    with pytest.raises(ec.InputError, match="Bo"):
        session.view("Bo")
    with pytest.raises(ec.InputError, match="Bo"), session.ruling("a secret") as ruling:
        ruling.note("psst", secret_to="Bo")
    assert ec.Session(game).players == ("Ada", "Bo", "Cy")


@pytest.mark.parametrize(
    "players", [[], "Ada", ["Ada", "ada"], ["Ada", " "], [3], ["table"], ["x" * 1000], 4]
)
def test_what_is_no_list_of_different_names_is_refused(players):
    with pytest.raises(ec.InputError):
        ec.Session(TAVERN, players=players)


def test_a_game_that_lists_its_players_takes_no_others(game):
    with pytest.raises(ec.InputError, match=r"Alice.*Ada"):
        ec.Session(game, players=["Alice"])


def test_a_rule_that_needs_players_says_so_where_none_are_seated():
    with pytest.raises(ec.EventcoreError, match="No players are seated"):
        ec.Session(TAVERN).trigger("bribe")


def test_the_referee_answers_for_the_powers_that_nobody_plays():
    session = ec.Session(eia.load(), players=["France", "Spain"])
    session.trigger("usa-sells-ships")
    russian = next(it for it in session.pending if it.player == "Russia")
    assert [it.player for it in session.view("France").pending] == ["France"]
    with pytest.raises(ec.AnswerError):
        session.answer(russian.id, 0, player="France")
    session.answer(russian.id, 0)
    assert russian not in session.pending


def test_forms_offer_the_seated_players(game):
    for source, names in [
        (game, ["Ada", "Bo", "Cy"]),
        (ec.Session(game, players=["Cy", "Ada"]), ["Cy", "Ada"]),
        (ec.Session(TAVERN, players=["Alice"]), ["Alice"]),
    ]:
        verbs = forms.family(source, Verb).members.values()
        offered = {(*it.known,) for verb in verbs for it in verb.fields if it.names == "player"}
        assert offered == {(*names,)}
