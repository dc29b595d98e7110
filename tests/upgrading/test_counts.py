"""After an upgrade the game holds as many copies of a card as the new rules list."""

import types
from collections import Counter
from pathlib import Path

import attrs
import pytest

import eventcore as ec

PINNED = Path(__file__).parents[1] / "saves" / "format-3" / "toys"


@attrs.frozen
class DealAndDiscard(ec.Step):
    def happen(self, ctx):
        deck = ctx.deck("main")
        deck.deal("Ann", 2)
        ctx.confirm("Ann", "Go on?")
        deck.discard(*deck.hand("Ann"), from_hand="Ann")


def release(decks, backs=None, **info):
    cards = {id: {ec.Text(name): count for name, count in it.items()} for id, it in decks.items()}
    plugin = types.SimpleNamespace(
        eventcore_games=ec.hookimpl(lambda: ec.GameInfo("fruit", players=["Ann"], **info)),
        eventcore_decks=ec.hookimpl(lambda: [ec.Deck(*it, backs=backs) for it in cards.items()]),
        eventcore_phases=ec.hookimpl(lambda: ec.Phase("deal", [DealAndDiscard()])),
    )
    return ec.load_game(plugins=[plugin])


def in_main(session):
    """Turn up the whole pile of a copy, and count what then lies in the open."""
    with session.fork().ruling("Count") as ruling:
        deck = ruling.deck("main")
        deck.shuffle_in()
        return Counter(str(it) for it in deck.turn_up(deck.size))


@pytest.mark.parametrize("seed", range(6))
def test_copies_that_a_waiting_step_discards_leave_only_once(seed):
    session = ec.Session(release({"main": {"Apple": 2, "Fig": 2, "Pear": 2}}), seed=seed)
    for _ in range(2):
        session.play_turn()
        session.answer(session.pending[0].id, "yes")
    session.play_turn()
    fewer = {"Apple": 1, "Fig": 1, "Pear": 2}
    session = ec.Session.loads(session.dumps(), game=release({"main": fewer}))
    session.answer(session.pending[0].id, "yes")
    assert in_main(session) == fewer
    ec.verify(session.dumps(), plugins=session.game.given)


@pytest.mark.parametrize("wars", [0, 1, 5])
def test_the_counts_of_a_deck_follow_it_into_another(wars):
    session = ec.Session(release({"main": {"Sun": 2}, "late": {"War": 3, "Plague": 1}}), seed=1)
    with session.ruling("A new era") as ruling:
        ruling.deck("main").shuffle_in("late")
    new = release({"main": {"Sun": 2}, "late": {"War": wars, "Plague": 1}})
    session = ec.Session.loads(session.dumps(), game=new)
    session.proceed()
    assert in_main(session) == Counter(Sun=2, War=wars, Plague=1)
    assert session.view().decks["late"].cards == 0
    ec.verify(session.dumps(), plugins=session.game.given)


@pytest.mark.parametrize("seed", range(6))
def test_a_save_verifies_at_once_when_a_migration_has_made_two_cards_one(seed):
    def backs(world, events):
        return ["red" if it == "apple" else "blue" for it in events]

    session = ec.Session(release({"main": {"Apple": 2, "Fig": 2, "Pear": 2}}, backs), seed=seed)
    session.play_turn()
    migrations = {1: lambda save: save.rename_event("apple", "pear")}
    new = release({"main": {"Fig": 2, "Pear": 4}}, backs, rules_version=2, migrations=migrations)
    session = ec.Session.loads(session.dumps(), game=new)
    ec.verify(session.dumps(), plugins=session.game.given)
    session.answer(session.pending[0].id, "yes")
    assert in_main(session) == {"Fig": 2, "Pear": 4}


def test_a_players_fork_has_the_removed_cards_after_two_cards_have_become_one():
    session = ec.Session(release({"main": {"Apple": 1, "Fig": 3, "Pear": 1}}), seed=1)
    with session.ruling("Before the update") as ruling:
        deck = ruling.deck("main")
        deck.remove("apple")
        deck.add("pear")
        deck.deal("Ann")
    migrations = {1: lambda save: save.rename_event("apple", "pear")}
    new = release({"main": {"Fig": 3, "Pear": 2}}, rules_version=2, migrations=migrations)
    session = ec.Session.loads(session.dumps(), game=new)
    session.proceed()
    assert session.fork(as_player="Ann").view("Ann").decks["main"].removed == ("pear",)


def test_a_ruling_changes_the_counts_of_two_decks_that_have_become_one():
    more = ec.Option("more", False, "Each deck has a second card.")

    def decks(game):
        names = {"late": "War", "main": "Sun"}
        return [ec.Deck(id, {ec.Text(it): 1 + game.option(more)}) for id, it in names.items()]

    plugin = types.SimpleNamespace(
        eventcore_games=ec.hookimpl(lambda: ec.GameInfo("fruit", options=[more])),
        eventcore_decks=ec.hookimpl(decks),
    )
    session = ec.Session(ec.load_game(plugins=[plugin]), seed=1)
    with session.ruling("A new era") as ruling:
        ruling.deck("main").shuffle_in("late")
        ruling.change_rules(options={"more": True})
    assert in_main(session) == {"Sun": 2, "War": 2}


@pytest.mark.parametrize("held", [0, 1, 2])
@pytest.mark.parametrize("is_mixed", [False, True])
@pytest.mark.parametrize("counts", [(3, 2, 1), (5, 4, 2), (2, 1, 2), (3, 1, 4), (2, 4, 1), (3, 2)])
def test_the_last_of_several_counts_holds_wherever_the_copies_are(counts, is_mixed, held):
    def game(count):
        decks = {"main": {"Sun": 2}, "late": {"War": count}}
        return release(decks if is_mixed else {"main": decks["main"] | decks["late"]})

    session = ec.Session(game(counts[0]), seed=1)
    with session.ruling("The set-up") as ruling:
        if is_mixed:
            ruling.deck("main").shuffle_in("late")
        ruling.deck("main").give(*["war"] * held, to="Ann")
    for count in counts[1:]:
        session = ec.Session.loads(session.dumps(), game=game(count))
        session.proceed()
    with session.ruling("Ann discards") as ruling:
        ruling.deck("main").discard(*["war"] * held, from_hand="Ann")
    assert in_main(session) == {"Sun": 2, "War": counts[-1]}
    ec.verify(session.dumps(), plugins=session.game.given)


def test_a_removed_deck_loses_its_cards_although_another_is_short_of_them():
    session = ec.Session(release({"main": {"Sun": 3}, "late": {"Sun": 2}}), seed=1)
    with session.ruling("A new era") as ruling:
        ruling.deck("late").discard("sun")
        ruling.deck("main").shuffle_in("late")
        ruling.deck("main").remove("sun", "sun")
    session = ec.Session.loads(session.dumps(), game=release({"main": {"Sun": 3}}))
    assert in_main(session) == {"Sun": 2}


def test_new_copies_do_not_follow_their_deck_into_one_that_is_removed():
    session = ec.Session(release({"late": {"War": 1}, "main": {"Sun": 1}}), seed=1)
    with session.ruling("A new era") as ruling:
        ruling.deck("late").shuffle_in("main")
    session = ec.Session.loads(session.dumps(), game=release({"main": {"Sun": 3}}))
    assert in_main(session) == {"Sun": 2}


def test_a_pinned_save_still_owes_its_surplus_copy():
    save = (PINNED / "a-surplus-copy.json").read_text()
    session = ec.Session.loads(save, game=release({"main": {"Sun": 2, "War": 1}}))
    with session.ruling("Ann discards") as ruling:
        ruling.deck("main").discard("war", "war", from_hand="Ann")
    assert in_main(session) == {"Sun": 2, "War": 1}
