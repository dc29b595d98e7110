"""An upgrade tells nobody a secret, and a player's fork of an upgraded game is a game."""

import pytest

import eventcore as ec
from releases import Release

GAME = """
import attrs
import eventcore as ec
from eventcore import GameInfo as Info

SPY, COIN = ec.Text("Spy", id="spy"), ec.Text("Coin", id="coin")

@attrs.frozen
class Claim(ec.Lasting):
    card: ec.DeckCard

@ec.event
class Choose(ec.Event):
    def happen(self, ctx):
        deck = ctx.deck("cards")
        hands = {it: deck.hand(it) for it in ctx.players}
        for player, card in ctx.ask_in_secret(hands, "Which card?").items():
            deck.discard(card, from_hand=player)
            ctx.begin(Claim(card))

@ec.hookimpl
def eventcore_games():
    return Info("town", players=["Ada", "Bo", "Cy"])

@ec.hookimpl
def eventcore_decks():
    return ec.Deck("cards", {SPY: 2, COIN: 6})
"""
NO_SPY = {'ec.Text("Spy", id="spy")': "None", "SPY: 2, ": ""}


@pytest.fixture
def release(tmp_path):
    return lambda *changes: Release(tmp_path, *changes, source=GAME)


def dealt(release, holder):
    """Each player holds two cards. One is a spy for those in `holder`, and the rest are coins."""
    session = ec.Session(release().game, seed=1)
    with session.ruling("The deal") as ruling:
        for player in session.players:
            cards = ["spy", "coin"] if player in holder else ["coin", "coin"]
            ruling.deck("cards").give(*cards, to=player)
    return session


def test_a_surplus_copy_stays_secret_until_it_is_discarded(release):
    new, views = release({"SPY: 2": "SPY: 1"}), []
    for holders in (["Ada", "Cy"], ["Bo", "Cy"]):
        session = new.load(dealt(release, holders).dumps())
        session.trigger("choose")
        views.append(session.view().to_data())
    assert views[0] == views[1]
    for decision, answer in zip(session.pending, ["Coin", "Spy", "Spy"], strict=True):
        session.answer(decision.id, answer)
    with session.ruling("The next card") as ruling:
        ruling.deck("cards").shuffle_in()
    assert session.view().decks["cards"].removed == ("spy",)
    ec.verify(session.dumps(), plugins=[new.module])


@pytest.mark.parametrize(("answer", "waiting"), [("Coin", ("Cy",)), ("Spy", ("Ada", "Bo", "Cy"))])
def test_sealed_answers_stand_or_lapse_together_when_a_card_gets_another_title(
    release, answer, waiting
):
    old = dealt(release, ["Ada"])
    old.trigger("choose")
    old.answer(old.pending[0].id, answer)
    old.answer(old.pending[0].id, "Coin")
    session = release({'"Spy"': '"Agent"'}).load(old.dumps())
    session.proceed()
    assert session.view().waiting_for == waiting


def test_an_answer_to_the_old_options_counts_if_it_is_still_one(release):
    old = dealt(release, ["Ada"])
    old.trigger("choose")
    session = release({'"Spy"': '"Agent"'}).load(old.dumps())
    session.answer(session.pending[0].id, "Coin")
    assert session.view().waiting_for == ("Bo", "Cy")


@pytest.fixture
def claimed(release):
    session = dealt(release, ["Ada"])
    session.trigger("choose")
    for decision, answer in zip(session.pending, ["Spy", "Coin", "Coin"], strict=True):
        session.answer(decision.id, answer)
    return session.dumps()


def test_a_value_with_a_removed_card_names_the_call_that_ends_it(release, claimed):
    with pytest.raises(ec.SaveError, match=r"save.remove_cards\('spy'\)"):
        release(NO_SPY).load(claimed)
    session = release(NO_SPY, "save.remove_cards('spy')").load(claimed)
    assert [it.card.id for it in session.in_force(ec.Lasting)] == ["coin", "coin"]


@pytest.mark.parametrize(
    "change",
    [
        (NO_SPY, "save.remove_cards()"),
        (
            {"card: ec.DeckCard": "prize: ec.DeckCard"},
            "for it in save.values(Claim): it['prize'] = it.pop('card')",
        ),
    ],
)
def test_a_players_fork_of_an_upgraded_game_loads(release, claimed, change):
    session = release(*change).load(claimed)
    session.proceed()
    fork = session.fork(as_player="Bo", seed=1)
    again = ec.Session.loads(fork.dumps(), game=session.game)
    assert [*map(str, again.view("Bo").log)] == [*map(str, session.view("Bo").log)]
