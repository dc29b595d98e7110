import pytest

import eventcore as ec
from releases import Release


@pytest.fixture(scope="session")
def first(tmp_path_factory):
    return Release(tmp_path_factory.mktemp("first"))


@pytest.fixture
def old(first):
    """A game of the first release, in the day of turn 1.

    The flood is marked off and has closed the bridge, a toll of 4 is due, and the town has 2 coins.
    Ada holds a gift of 1, Bo a fog, and the calm lies in the stall. The flood and the gift of 2 are
    the discards. So the pile is a gift of 1 and a fog.
    """
    session = ec.Session(first.game, seed=1, rolls=[1])
    with session.ruling("The set-up") as ruling:
        deck = ruling.deck("news")
        deck.give("gift-1", to="Ada")
        deck.give("fog", to="Bo")
        deck.give("calm", to=deck.zone("stall"))
        deck.discard("flood", "gift-2")
    session.advance("day")
    session.trigger("flood")
    session.trigger("gift-2")
    return session


@pytest.fixture
def waiting(old):
    """That game while Ada is asked to take a roll of 5. A fog is turned up, and a stake is due."""
    with old.ruling("The dice") as ruling:
        ruling.next_rolls(5)
        ruling.deck("news").put_back("fog", part="top", from_pile=True)
    old.trigger("wager")
    return old
