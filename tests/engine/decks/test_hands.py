"""Hands, decks that change, a referee's card verbs, and forks as a player."""

import json
from collections import Counter
from fractions import Fraction
from random import Random

import pytest

import eventcore as ec
from eventcore import analysis, verbs

PLAYERS = ("Ada", "Bo", "Cy")


def cards(names):
    return {ec.Text(name, id=name): count for name, count in Counter(names).items()}


@pytest.fixture
def table(plugin):
    """Makes a session with the deck "deck". Each function becomes an event, by its name."""

    def make(names="abcdef", *, seed=1, dice="seeded", log=True, backs=None, **rules):
        settings = {it: rules.pop(it) for it in ("setup", "reshuffle") if it in rules}
        events = [
            ec.event(id=id)(
                type("It", (ec.Event,), {"happen": lambda _, ctx, it=it: it(ctx) and None})
            )
            for id, it in rules.items()
        ]
        deck = ec.Deck("deck", cards(names), backs=backs, **settings)
        toy = plugin(ec.GameInfo("toy", players=PLAYERS), decks=[deck], events=events)
        return ec.Session(ec.load_game(plugins=[toy]), seed=seed, dice=dice, log=log)

    return make


def deck_of(session, player=None):
    return session.view(player, secrets=player is None).decks["deck"]


def deal(ctx):
    for player in PLAYERS:
        ctx.deck("deck").deal(player, 2)


def take_turns(ctx):
    deck = ctx.deck("deck")
    for player in PLAYERS:
        deck.deal(player, 5 - deck.hand_size(player))
        deck.discard(ctx.ask(player, "Which?", deck.hand(player)), from_hand=player)


# Hands


def test_a_player_sees_the_own_hand_and_the_sizes_of_the_others(table):
    session = table("abcdefgh", deal=deal)
    session.trigger("deal")
    hands, seen = deck_of(session).hands, deck_of(session, "Ada")
    assert seen.hands == {"Ada": hands["Ada"]}
    assert (seen.cards, seen.hand_sizes) == (2, {"Ada": 2, "Bo": 2, "Cy": 2})
    shown = json.dumps(session.view("Ada").to_data())
    assert {it for it in "abcdefgh" if f'"{it}"' in shown} == set(hands["Ada"])


def test_the_question_for_a_real_card_says_whom_it_is_dealt_to(table):
    session = table(dice="physical", deal=deal)
    session.trigger("deal")
    assert session.pending[0].prompt == "Which card for Ada is it?"


def test_revealing_no_cards_shows_none(table):
    session = table(deal=deal, show=lambda ctx: ctx.deck("deck").reveal("Bo", *[]))
    session.trigger("deal")
    session.trigger("show")
    shown = json.dumps(session.view().to_data())
    assert not [it for it in "abcdef" if f'"{it}"' in shown]


def test_a_list_in_place_of_cards_is_refused(table):
    session = table(it=lambda ctx: ctx.deck("deck").remove(["a", "b"]))
    with pytest.raises(ec.PluginError, match="one by one"):
        session.trigger("it")


def test_a_card_knows_who_has_played_it_also_after_a_save(plugin):
    @ec.event
    class Boast(ec.Event):
        def skip(self, ctx):
            return ec.Skip("Cy is modest") if ctx.played_by == "Cy" else None

        def happen(self, ctx):
            ctx.confirm("Ada", "Listen?")
            ctx.note(f"{ctx.played_by} boasts.")

    toy = plugin(ec.GameInfo("toy", players=PLAYERS), decks=[ec.Deck("deck", {Boast: 2})])
    session = ec.Session(ec.load_game(plugins=[toy]))
    with session.ruling("A test") as ruling:
        for player in ("Cy", "Bo"):
            ruling.deck("deck").deal(player)
        for player in ("cy", "bo"):
            ruling.deck("deck").play(Boast, from_hand=player)
    session = ec.Session.loads(session.dumps(), game=session.game, decider=lambda _: "yes")
    session.trigger(Boast)
    assert [it.reason for it in session.log if it.kind == "skipped"] == ["Cy is modest"]
    assert [it.note for it in session.log if it.kind == "note"] == ["Bo boasts.", "None boasts."]


def test_the_odds_of_an_event_leave_out_the_set_up(table):
    session = table("abcdefgh", setup=deal, coin=lambda ctx: ctx.note(ctx.pick("HT")))
    odds = analysis.event_odds(session, "coin", budget=3000)
    assert sorted(odds.estimates.lines) == ["H", "T"]


def test_a_deal_goes_on_with_the_reshuffled_discards_and_stops_when_none_are_left(table):
    session = table("abcd", it=lambda ctx: (ctx.deck("deck").turn_up(3), deal(ctx)))
    session.trigger("it")
    assert deck_of(session).hand_sizes == {"Ada": 2, "Bo": 2}
    ec.verify(session.dumps(), commitment=session.commitment)


def test_a_deck_that_does_not_reshuffle_runs_out(table):
    session = table("ab", reshuffle=False)
    for _ in range(3):
        session.play_turn()
    assert session.log[-1].text == "Deck: no card is left."
    assert session.card_chances("deck") == {}


def test_a_card_that_is_not_in_the_hand_is_not_played(table):
    session = table(it=lambda ctx: ctx.deck("deck").play("a", from_hand="Ada"))
    session.trigger("it")
    assert "no more cards of a in the hand of Ada" in session.log[-1].text
    assert deck_of(session).discards == ()


def test_cards_that_nobody_has_looked_at_cannot_be_arranged(table):
    with pytest.raises(ec.EventcoreError, match="Only the top cards that were looked at"):
        table(it=lambda ctx: ctx.deck("deck").arrange(["a", "b"])).trigger("it")


def test_a_new_card_on_the_discards_comes_with_the_next_shuffle(table):
    session = table("ab", it=lambda ctx: ctx.deck("deck").add("a", part="discards"))
    session.trigger("it")
    assert (deck_of(session).cards, deck_of(session).discards) == (2, ("a",))
    session.play_turn()
    session.play_turn()
    assert deck_of(session).cards == 2


def test_a_deck_cannot_grow_past_its_limit(table):
    with pytest.raises(ec.EventcoreError, match="more than 1,000 cards"):
        table(it=lambda ctx: ctx.deck("deck").add(*["a"] * 995)).trigger("it")


def test_a_large_bag_whose_tokens_all_go_back_does_not_hang(plugin):
    @ec.event
    class Token(ec.Event):
        number: int

        def happen(self, ctx):
            ctx.put_back("bag")

    bag = ec.Deck("bag", {Token(number): 1 for number in range(120)})
    session = ec.Session(ec.load_game(plugins=[plugin(decks=[bag])]), seed=1)
    for _ in range(300):
        session.play_turn()
    assert set(session.card_chances("bag").values()) == {Fraction(1, 120)}


def test_physical_cards_of_a_deck_with_secrets_are_entered_by_the_referee(table):
    session = table(dice="physical", deal=deal)
    session.trigger("deal")
    for card in "abcde":
        assert [session.view(it).pending for it in (None, *PLAYERS)] == [()] * 4
        session.answer(session.pending[0].id, card)
    assert deck_of(session).hands == {"Ada": ("a", "b"), "Bo": ("c", "d"), "Cy": ("e", "f")}


# Saves


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda it: it["held"].pop(), "not the deck's cards"),
        (lambda it: it["pile"].update(seen=[None]), "not settled"),
        (lambda it: it["pile"].update(clues=[{"back": None}] * 10_001), "at most 10,000"),
        (lambda it: it.update(first=it["pile"]["loose"] * 501), "at most 1,000 cards"),
    ],
)
def test_a_damaged_deck_is_refused(table, damage, message):
    session = table("abcdefgh", deal=deal)
    session.trigger("deal")
    save = json.loads(session.dumps())
    damage(save["state"]["piles"]["deck"])
    with pytest.raises(ec.SaveError, match=message):
        ec.Session.loads(json.dumps(save), game=session.game)


def test_verify_finds_a_swapped_hand_in_the_log_the_state_or_a_view(table):
    session = table(deal=deal)
    session.trigger("deal")
    text, view = session.dumps(), session.view("Ada").to_data()
    assert ec.verify(text, view=view).proved["cards"] == 6
    hands, in_log, in_state = deck_of(session).hands, json.loads(text), json.loads(text)
    next(it for it in in_log["log"] if it["kind"] == "cards")["events"] = hands["Bo"]
    with pytest.raises(ec.SaveError, match="where the seed gives"):
        ec.verify(json.dumps(in_log))
    held = in_state["state"]["piles"]["deck"]["held"]
    held[0]["card"], held[-1]["card"] = held[-1]["card"], held[0]["card"]
    with pytest.raises(ec.SaveError, match="do not leave the deck"):
        ec.verify(json.dumps(in_state))
    view["decks"]["deck"]["hands"]["Ada"] = list(hands["Bo"])
    with pytest.raises(ec.SaveError, match="its deck 'deck' is not as the log leaves it"):
        ec.verify(text, view=view)


# Rulings


def test_a_group_joins_with_cards_drawn_and_held_and_can_still_add_words(table):
    session = table(backs=lambda world, ids: "xxxyyy")
    with session.ruling("We join") as ruling:
        ruling.skip_to(5)
        for verb in (
            {"verb": "discard_cards", "cards": ["a", "d"]},
            {"verb": "give_cards", "to": "bo", "cards": ["b"]},
            {"verb": "remove_cards", "cards": ["f"]},
        ):
            verbs.read(session.game, {**verb, "deck": "deck"}).apply(ruling)
    session = ec.Session.loads(session.dumps(), game=session.game)
    session.add_word("Ada", "lantern")
    assert session.card_chances("deck", "Bo") == {"c": Fraction(1, 2), "e": Fraction(1, 2)}
    assert session.card_chances("deck", "Ada").keys() == {"b", "c", "e"}
    session.play_turn()
    assert deck_of(session).discards[2] in "ce"
    ec.verify(session.dumps(), commitment=session.commitment)


@pytest.mark.parametrize("drawn", ["xabcd", "abcxd", "abcdx"])
def test_cards_already_drawn_keep_a_stacked_deck_stacked_in_any_order(table, drawn):
    session = table("abcdefxx", setup=lambda ctx: ctx.deck("deck").stack("xx", within=2))
    with session.ruling("We join") as ruling:
        ruling.deck("deck").discard(*drawn)
    assert session.card_chances("deck") == {"e": Fraction(1, 2), "f": Fraction(1, 2)}


def test_cards_that_a_ruling_lays_on_top_come_next_and_count_as_chosen(table):
    session = table()
    session.play_turn()
    with session.ruling("The cat knocked the deck over") as ruling:
        [drawn] = ruling.deck("deck").discards
        other = next(it for it in "ab" if it != drawn.event.id)
        ruling.deck("deck").put_back(other, drawn, part="top")
    session.play_turn()
    session.play_turn()
    assert deck_of(session).discards == (other, drawn.event.id)
    with pytest.raises(ec.SaveError, match="allow_rulings=True"):
        ec.verify(session.dumps(), commitment=session.commitment)
    ec.verify(session.dumps(), commitment=session.commitment, allow_rulings=True)


def test_a_fixed_pick_deals_that_card_and_the_rest_still_verifies(table):
    session = table("aabbccdd", deal=deal)
    with session.ruling("Ada must get a d") as ruling:
        ruling.next_picks("d")
    session.trigger("deal")
    assert "d" in deck_of(session).hands["Ada"]
    proof = ec.verify(session.dumps(), commitment=session.commitment, allow_rulings=True)
    assert (proof.proved["cards"], proof.unproved["cards"]) == (5, 1)


def test_a_fixed_pick_may_name_the_only_card_that_is_left(table):
    session = table("abc")
    with session.ruling("In this order") as ruling:
        ruling.next_picks("c", "a", "b", "a")
    for _ in range(4):
        session.play_turn()
    assert [it.event for it in session.log if it.kind == "draw"] == ["c", "a", "b", "a"]


def test_a_ruling_about_a_card_that_is_not_there_changes_nothing(table):
    session = table()
    before = session.dumps()
    with pytest.raises(ec.InputError, match="no more cards of a"), session.ruling("Twice") as it:
        it.deck("deck").discard("a", "a")
    assert session.dumps() == before


def test_a_change_of_rules_changes_the_cards(plugin):
    base = plugin(decks=[ec.Deck("deck", cards("abc"))])
    more = [ec.Deck("deck", {"a": 2, "b": 0, **cards("x")}), ec.Deck("extra", cards("y"))]
    house = plugin(ec.ExpansionInfo("house", expands="toy"), decks=more)
    session = ec.Session(ec.load_game(plugins=[base, house]), seed=1)
    session.play_turn()

    def in_play():
        decks = session._engine.state.piles
        return "".join(sorted(card.event for it in decks.values() for card in it.in_play))

    with session.ruling("On") as ruling:
        ruling.change_rules(expansions=["house"])
    assert in_play() == "aacxy"
    session.trigger(ec.DrawFrom("extra"))
    with pytest.raises(ec.InputError, match="do not have them: x, y"), session.ruling("Off") as it:
        it.change_rules(expansions=[])
    with session.ruling("Off") as ruling:
        ruling.deck("deck").remove("x")
        ruling.deck("extra").remove("y")
        ruling.change_rules(expansions=[])
    session = ec.Session.loads(session.dumps(), plugins=[base, house])
    session.play_turn()
    assert (in_play(), list(session.view().decks)) == ("abc", ["deck"])
    with session.ruling("On again") as ruling:
        ruling.change_rules(expansions=["house"])
    assert in_play() == "aacxy"
    ec.verify(session.dumps(), commitment=session.commitment)


# Forks as a player


def test_games_that_look_the_same_give_the_same_views_and_forks_also_while_a_step_waits(table):
    def game(hidden):
        session = table("aabbccddeeffgghhii", dice="physical", it=take_turns)
        session.trigger("it")
        for answer in [*"abcde", "a", *hidden, "f", *"ghh"]:
            session.answer(session.pending[0].id, answer)
            yield session
        assert session.pending

    steps = zip(game("fbcde"), game("iifag"), strict=True)
    for number, (one, other) in enumerate(steps):
        assert one.view("Ada") == other.view("Ada")
        forks = [it.fork(as_player="Ada", seed=number) for it in (one, other)]
        assert forks[0].dumps() == forks[1].dumps()


def test_a_fork_keeps_a_whole_hand_that_was_shown_in_the_waiting_step(table):
    def spy(ctx):
        ctx.deck("deck").reveal("Bo", *ctx.deck("deck").hand("Bo"), secret_to="Ada")
        ctx.ask("Ada", "Which?", ctx.deck("deck").hand("Bo"))

    names = [f"card-{number}" for number in range(60)]
    session = table(names, it=take_turns, spy=spy)
    session.decider = ec.random_decider(1)
    session.trigger("it")
    session.decider = None
    session.trigger("spy")
    fork = session.fork(as_player="Ada", seed=1)
    assert fork.view("Ada") == session.view("Ada")
    assert deck_of(fork).hands["Bo"] == deck_of(session).hands["Bo"]
    assert deck_of(fork).hands["Cy"] != deck_of(session).hands["Cy"]


def test_a_fork_agrees_with_cards_that_others_were_dealt_and_played_in_the_waiting_step(table):
    def it(ctx):
        take_turns(ctx)
        take_turns(ctx)
        ctx.confirm("Ada", "Again?")

    session = table([f"card-{number}" for number in range(80)], it=it)
    session.decider = lambda asked: None if asked.prompt == "Again?" else asked.options[0]
    session.trigger("it")
    fork = session.fork(as_player="Ada", seed=1, decider=None)
    assert fork.view("Ada") == session.view("Ada")
    assert deck_of(fork).hands["Bo"] != deck_of(session).hands["Bo"]
    fork.answer(fork.pending[0].id, "no")
    assert deck_of(fork, "Ada") == deck_of(session, "Ada")


def test_a_card_drawn_in_the_waiting_step_counts_against_the_other_hand(table):
    def draw(ctx):
        ctx.deck("deck").deal("Ada")
        ctx.confirm("Ada", "Keep it?")

    session = table("aab", draw=draw, first=lambda ctx: ctx.deck("deck").deal("Bo"))
    with session.ruling("Fix the deal") as ruling:
        ruling.next_picks("b", "a")
    session.trigger("first")
    session.trigger("draw")
    # Ada holds one a. Bo's card is the other a or the b, with equal chances.
    forks = (session.fork(as_player="Ada", seed=seed) for seed in range(400))
    assert 170 < sum(deck_of(fork).hands["Bo"] == ("a",) for fork in forks) < 230


def test_a_long_game_with_many_like_cards_can_be_forked_at_every_question(table):
    session, random = table("abcdef" * 4, it=take_turns), Random(1)
    for _ in range(6):
        session.trigger("it")
        while session.pending:
            fork = session.fork(as_player="Ada", seed=1)
            assert fork.view("Ada") == session.view("Ada")
            ec.Session.loads(fork.dumps(), game=fork.game)
            session.answer(session.pending[0].id, random.choice(session.pending[0].options))


def test_hidden_cards_need_the_whole_log_and_open_ones_do_not(table):
    session = table(deal=deal, log=False)
    session.play_turn()
    assert deck_of(session.fork(as_player="Ada")) == deck_of(session)
    session.trigger("deal")
    with pytest.raises(ec.InputError, match="does not hold its whole log"):
        session.fork(as_player="Ada")


def test_a_fork_before_any_record_can_be_saved(table):
    fork = table().fork(as_player="Ada")
    assert ec.Session.loads(fork.dumps(), game=fork.game).view() == fork.view()


def test_one_players_fork_cannot_be_forked_as_another(table):
    session = table(deal=deal)
    session.trigger("deal")
    fork = session.fork(as_player="Ada")
    assert fork.fork(as_player="Ada").view("Ada") == session.view("Ada")
    with pytest.raises(ec.InputError, match="lacks what Bo has seen"):
        fork.fork(as_player="Bo")
