"""A deck that an upgrade has added, before its set-up has run."""

from fractions import Fraction
from types import SimpleNamespace

import pytest

import eventcore as ec


def plugin(*more):
    def deal(ctx):
        ctx.deck("old").deal("Ada")

    old = ec.Deck("old", {ec.Text(it): 1 for it in "ABC"}, setup=deal)
    return SimpleNamespace(
        eventcore_games=ec.hookimpl(lambda: ec.GameInfo("toy", players=("Ada", "Bo"))),
        eventcore_decks=ec.hookimpl(lambda: [old, *more]),
    )


def test_its_chances_do_not_tell_what_another_decks_pile_lacks():
    session = ec.Session(ec.load_game(plugins=[plugin()]), seed=1)
    session.proceed()
    new = ec.Deck("new", {ec.Text("D"): 1}, setup=lambda ctx: ctx.deck("new").shuffle_in("old"))
    session = ec.Session.loads(session.dumps(), plugins=[plugin(new)])
    with pytest.raises(ec.InputError, match="yet to be set up"):
        session.card_chances("new", "Bo")
    session.proceed()
    # The pile is D and two of the three others.
    assert sorted(session.card_chances("new", "Bo").values()) == [
        *[Fraction(2, 9)] * 3,
        Fraction(1, 3),
    ]
