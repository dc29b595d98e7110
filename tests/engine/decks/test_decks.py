import json
from contextlib import nullcontext

import pytest

import eventcore as ec
import harbour
from eventcore.testing import Scenario


def test_each_card_comes_once_and_the_last_is_not_in_the_refill(plugin):
    @ec.event
    class Number(ec.Event):
        number: int

        def happen(self, ctx):
            pass

    deck = ec.Deck("deck", {Number(n): 1 for n in range(5)})
    session = ec.Session(ec.load_game(plugins=[plugin(decks=[deck])]), seed=1)
    for _ in range(5):
        session.play_turn()
    drawn = [it.event for it in session.log if it.kind == "draw"]
    assert sorted(drawn) == [f"number-{n}" for n in range(5)]
    view = session.view().decks["deck"]
    assert (view.cards, view.discards) == (4, (drawn[-1],))


def test_the_drawn_card_has_the_back_that_showed(game):
    backs = {"cargo-1": {"Ada", "Bo", "Cy"}, "cargo-2": {"Ada", "Bo"}, "rats": {"Cy", "Ada"}}
    seen = set()
    for seed in range(60):
        session = ec.Session(game, seed=seed, rolls=[8])
        session.play_turn()
        back, card = [it for it in session.log if it.kind in ("back", "draw")][:2]
        seen.add((card.event, back.back))
    assert seen == {(event, back) for event, those in backs.items() for back in those}


def test_a_card_that_was_not_drawn_is_not_put_back(game):
    scenario = Scenario(game)
    scenario.trigger(harbour.Rats)
    assert "not put back" in scenario.text
    assert scenario.session.view().decks["cargo"].cards == 7


@pytest.mark.parametrize("copies", [1, 3])
def test_a_deck_of_ineligible_cards_ends_its_draw(plugin, copies):
    @ec.event
    class Never(ec.Event):
        def skip(self, ctx):
            return ec.Skip("never", reroll=True)

        def happen(self, ctx):
            raise AssertionError

    session = ec.Session(ec.load_game(plugins=[plugin(decks=[ec.Deck("deck", {Never: copies})])]))
    session.play_turn()
    session.play_turn()
    assert "no event is left" in session.log[-1].text


@pytest.mark.parametrize(("beyond", "loads"), [(0, True), (1, False)])
def test_a_saved_card_may_lie_at_the_bottom_but_not_below_it(game, beyond, loads):
    session = ec.Session(game, seed=1)
    with session.ruling("Rats go to the bottom") as ruling:
        ruling.deck("cargo").discard("rats")
        ruling.deck("cargo").put_back("rats", part="bottom half")
    save = json.loads(session.dumps())
    [clue] = [it for it in save["state"]["piles"]["cargo"]["pile"]["clues"] if it["card"]]
    assert clue["high"] == 6
    clue["high"] += beyond
    with nullcontext() if loads else pytest.raises(ec.SaveError, match="outside the pile"):
        ec.Session.loads(json.dumps(save), game=game)
