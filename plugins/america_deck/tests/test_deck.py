"""The cards, their backs, the storm die, and what players can know of the pile."""

from collections import Counter

import pytest

from eventcore import DrawFrom, Session, WorldError, load_game, random_decider, records, verify
from eventcore_america_deck import Position, Sea
from eventcore_america_deck.deck import deal_backs

GAME = load_game("america_deck")
CARDS = GAME.decks["america"].cards


def test_the_deck_has_the_twenty_cards_of_the_text():
    assert Counter(CARDS) == {
        "conflict-circle": 2,
        "conflict-square": 2,
        "conflict-triangle": 1,
        "dispute": 4,
        "foreign-invasion": 1,
        "liberty": 5,
        "peace-circle": 1,
        "peace-square": 1,
        "peace-triangle": 1,
        "revolt": 2,
    }


@pytest.mark.parametrize(
    ("face", "cards", "seas"),
    [
        (1, 1, {Sea.WEST, Sea.EAST, Sea.SOUTH}),
        (2, 2, {Sea.WEST}),
        (3, 2, {Sea.EAST}),
        (4, 3, {Sea.SOUTH}),
        (5, 4, set()),
        (6, 4, set()),
    ],
)
def test_the_storm_die_reports_a_storm_and_sets_the_number_of_cards(face, cards, seas):
    session = Session(GAME, seed=face, rolls=[face], decider=random_decider(0))
    session.world.storm = (Sea.WEST, Sea.SOUTH)
    session.play_turn()
    assert sum(isinstance(it, records.Drew) for it in session.log) == cards
    assert set(session.world.storm) == seas


def test_each_card_strikes_the_region_on_the_next_cards_back(board):
    game = board("AB BC")
    game.stack("america", ("dispute", "A"), ("dispute", "B"), ("liberty", "C"))
    game.roll_on("storm", rolls=[2])
    assert game.closed() == {"B": "e", "C": "e"}


def test_backs_are_dealt_evenly():
    assert sorted(Counter(deal_backs(Position.demo(), CARDS)).values()) == [2] * 4 + [3] * 4


def test_a_map_may_assign_backs_and_the_rest_even_them_out(board):
    world = board("AB CD").world
    world.backs = {"liberty": ("D",) * 5, "revolt": ("A", "C")}
    dealt = list(zip(CARDS, deal_backs(world, CARDS), strict=True))
    assert [back for card, back in dealt if card in ("liberty", "revolt")] == [*"DDDDDAC"]
    assert Counter(back for _, back in dealt) == dict.fromkeys("ABCD", 5)


def test_a_host_that_puts_an_unknown_region_on_a_back_is_told():
    world = Position.demo()
    world.backs = {"foreign-invasion": ("Atlantis",)}
    with pytest.raises(WorldError, match="Atlantis"):
        Session(GAME, world=world).play_turn()


def test_a_crushed_revolt_returns_to_every_place_in_the_bottom_half_and_no_other(board):
    """Of the 19 other cards, 10 are the top half, so 10 to 19 come before it."""
    game = board("AB", A={"unrest": 1})
    game.stack("america", "revolt", ("revolt", "A"))
    game.run(DrawFrom("america"))
    # With no army, no later Revolt is crushed and put back.
    game.world.army.clear()
    start = Session.loads(game.session.dumps(), game=GAME, decider=random_decider(0))
    places = set()
    for seed in range(60):
        session = start.fork(seed=seed)
        for _ in range(20):
            session.play_turn()
        drawn = [it.event for it in session.log[len(start.log) :] if it.kind == "draw"]
        places.add(drawn.index("revolt", 1))
    assert places == set(range(10, 20))


def test_a_view_is_the_same_whatever_cards_are_to_come():
    session = Session(GAME, seed=3, decider=random_decider(3))
    session.play_turn()
    forks = [session.fork(seed=seed) for seed in range(8)]
    for player in (None, "Commander", "Colonial Secretary"):
        views = [fork.view(player).to_data() for fork in forks]
        assert all(view == views[0] for view in views)
        assert views[0]["decks"]["america"].keys() == {"cards", "top_back", "discards"}
    for fork in forks:
        fork.play_turn()
    start = len(session.log)
    assert len({next(it.event for it in f.log[start:] if it.kind == "draw") for f in forks}) > 1


@pytest.mark.parametrize("card", sorted(set(CARDS)))
def test_every_card_plays_on_an_empty_board(card):
    session = Session(GAME, seed=0, world=Position())
    session.trigger(card)
    assert not any(isinstance(it, records.Emitted) for it in session.log)
    assert session.log[-1].text.startswith("Nothing happens: ")


def draw_real_cards(session, faces, region):
    """Answer as a table whose deck has these cards on top. Return the cards that were offered."""
    faces, offered, other = [*faces], [], random_decider(1)
    for _ in range(len(faces)):
        session.trigger(DrawFrom("america"))
        while session.pending:
            session = Session.loads(session.dumps())
            [asked] = session.pending
            answer = asked.options[0] if asked.kind != "choice" else other(asked)
            if asked.prompt == "Which card is it?":
                offered.append({*asked.options})
                answer = faces.pop(0) if faces[0] in asked.options else answer
            session.answer(asked.id, region if region in asked.options else answer)
    verify(session.dumps())
    return session, offered


@pytest.mark.parametrize("backs", [{}, {"revolt": ("Midvale", "Tidemark")}])
def test_any_real_card_can_be_drawn_and_act_on_any_region(backs):
    world = Position.demo()
    world.backs = backs
    session = Session(GAME, world=world, dice="physical")
    session, offered = draw_real_cards(session, ["dispute"] * 4 + ["liberty"], "Lakeland")
    assert offered == [{*CARDS}] * 4 + [{*CARDS} - {"dispute"}]
    assert session.world.open_orders("Lakeland") == []


def test_real_cards_that_are_taken_up_in_mid_game_lose_the_invented_backs():
    session = Session(GAME, seed=1, rolls=[2], decider=random_decider(1))
    session.play_turn()
    session.dice, session.decider = "physical", None
    session, offered = draw_real_cards(session, ["liberty"] * 3, "Lakeland")
    pile = session.view().decks["america"]
    assert (pile.cards + len(pile.discards), pile.top_back) == (20, None)
    assert offered[-1] >= {*CARDS} - {*pile.discards}
    assert session.fork(as_player="Commander").view("Commander").decks["america"] == pile


def test_real_cards_keep_the_backs_that_the_map_gives_them_all():
    world = Position.demo()
    world.backs = {card: ("Midvale",) * count for card, count in Counter(CARDS).items()}
    world.backs |= {"revolt": ("Tidemark",) * 2, "dispute": ("Tidemark",) * 4}
    _, offered = draw_real_cards(
        Session(GAME, world=world, dice="physical"), ["dispute"], "Tidemark"
    )
    assert offered == [{"revolt", "dispute"}]
