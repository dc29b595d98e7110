"""Random deck operations, beside plain lists of cards in which every shuffle is enumerated."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import permutations
from random import Random
from typing import NamedTuple

import attrs
import pytest

import eventcore as ec
from eventcore._inference.knowledge import Knowledge

PLAYERS = ("Ada", "Bo")
REFEREE = "the referee"
PARTS = {
    "anywhere": lambda size: range(size + 1),
    "top": lambda size: [0],
    "top half": lambda size: range(-(-size // 2) + 1),
    "bottom half": lambda size: range(-(-size // 2), size + 1),
    "bottom": lambda size: [size],
}
DECKS = {"different": "abcde", "copies": "aabbc", "backs": "abcde", "copies with backs": "aabbc"}
BACKS = {"a": "x", "b": "x", "c": "y", "d": "y", "e": "z", "f": "y"}


class Table(NamedTuple):
    """One way in which real cards may lie. The pile is listed from the top down."""

    pile: tuple
    discards: tuple = ()
    ada: tuple = ()
    bo: tuple = ()
    spare: tuple = ("f",)

    def hand(self, player):
        return getattr(self, player.lower())

    def holding(self, player, cards):
        return self._replace(**{player.lower(): tuple(sorted(cards))})


def without(cards, *those):
    left = list(cards)
    for card in those:
        left.remove(card)
    return tuple(left)


def orders(cards):
    return list(permutations(cards))


def inserted(pile, card, part):
    return [(*pile[:n], card, *pile[n:]) for n in PARTS[part](len(pile))]


class RealCards:
    """For each viewer, every table that fits what that viewer has seen, with its weight."""

    def __init__(self, cards, has_backs):
        start = Counter(Table(order) for order in orders(cards))
        self.tables = dict.fromkeys((REFEREE, None, *PLAYERS), start)
        self.back = BACKS.get if has_backs else lambda card: None

    def change(self, outcomes, shown=(), seen_by=None):
        """`outcomes` lists what can follow a table, as equally likely (cards shown, new table).

        The list is equally long for each table, or empty. So the weights can stay whole.
        """
        outcomes = cache(outcomes)
        for viewer, tables in self.tables.items():
            sees = seen_by is None or viewer == REFEREE or viewer in seen_by
            look = (lambda card: card) if sees else self.back
            after = Counter()
            for table, chance in tables.items():
                for cards, new in outcomes(table):
                    if [*map(look, cards)] == [*map(look, shown)]:
                        after[new] += chance
            assert after
            self.tables[viewer] = after

    def rearrange(self, tables_after):
        self.change(lambda table: [((), new) for new in tables_after(table)])

    def show_back(self, back):
        self.rearrange(lambda it: [it] if not it.pile or self.back(it.pile[0]) == back else [])

    def chances(self, viewer, of):
        counts = Counter()
        for table, chance in self.tables[viewer].items():
            counts[of(table)] += chance
        return {key: Fraction(chance, counts.total()) for key, chance in counts.items()}

    @property
    def any(self):
        return next(iter(self.tables[REFEREE]))


class Game:
    """Makes each operation with the engine, and then with the real cards."""

    def __init__(self, plugin, kind, seed):
        self.random = Random(seed)
        self.next_action = None
        game = self

        @attrs.frozen
        class Act(ec.Step):
            def happen(self, ctx):
                game.result = game.next_action(ctx.deck("deck"))

        self.step = Act()
        backs = (lambda world, ids: [BACKS[id] for id in ids]) if "backs" in kind else None
        counts = {ec.Text(id, id=id): DECKS[kind].count(id) for id in "abcde"}
        decks = [
            ec.Deck("deck", counts, backs=backs, reshuffle=False),
            ec.Deck("spare", {ec.Text("f", id="f"): 1}, backs=backs),
        ]
        info = ec.GameInfo("cards", players=PLAYERS)
        loaded = ec.load_game(plugins=[plugin(info, decks=decks, types=[Act])])
        self.session = ec.Session(loaded, seed=seed)
        self.real = RealCards(DECKS[kind], backs)
        self.cards = DECKS[kind]
        self.do(lambda deck: None)

    def do(self, action):
        self.next_action = action
        self.session.trigger(self.step)
        return self.result

    def moved(self):
        """The cards of the latest move, as the log names them."""
        record = next(it for it in reversed(self.session.log) if it.kind in ("cards", "draw"))
        return getattr(record, "events", None) or (record.event,)

    def take(self):
        bottom, player = self.random.random() < 0.4, self.random.choice([None, *PLAYERS, *PLAYERS])
        if not self.real.any.pile:
            return
        self.do(
            lambda it: (
                it.deal(player, from_bottom=bottom) if player else it.draw(from_bottom=bottom)
            )
        )

        def outcomes(table):
            card, pile = (
                (table.pile[-1], table.pile[:-1]) if bottom else (table.pile[0], table.pile[1:])
            )
            if player:
                return [
                    ([card], table._replace(pile=pile).holding(player, [*table.hand(player), card]))
                ]
            return [([card], table._replace(pile=pile, discards=(*table.discards, card)))]

        self.real.change(outcomes, self.moved(), player and [player])

    def from_hand(self):
        player, other = self.random.sample(PLAYERS, 2)
        if not self.real.any.hand(player):
            return
        card = self.random.choice(self.real.any.hand(player))
        verb = self.random.choice(["play", "give", "give", "reveal", *PARTS])
        actions = {
            "play": lambda it: it.play(card, from_hand=player),
            "give": lambda it: it.give(card, to=other, from_hand=player),
            "reveal": lambda it: it.reveal(player, card),
        }
        self.do(actions.get(verb, lambda it: it.put_back(card, part=verb, from_hand=player)))

        def after(table, chosen):
            rest = table.holding(player, without(table.hand(player), chosen))
            if verb in PARTS:
                return [rest._replace(pile=it) for it in inserted(table.pile, chosen, verb)]
            return {
                "play": [rest._replace(discards=(*table.discards, chosen))],
                "give": [rest.holding(other, [*table.hand(other), chosen])],
                "reveal": [table],
            }[verb]

        seen_by = {"play": None, "reveal": None, "give": PLAYERS}.get(verb, [player])
        self.real.change(
            lambda table: [([it], new) for it in table.hand(player) for new in after(table, it)],
            [card],
            seen_by,
        )

    def put_back(self):
        if not self.real.any.discards:
            return
        card, part = self.real.any.discards[-1], self.random.choice(list(PARTS))
        self.do(lambda deck: deck.put_back(deck.discards[-1], part=part))
        self.real.rearrange(
            lambda it: [
                it._replace(pile=pile, discards=it.discards[:-1])
                for pile in inserted(it.pile, card, part)
            ]
        )

    def add(self):
        table, part = self.real.any, self.random.choice(list(PARTS))
        if sum(map(len, table)) < 7 and len(table.pile) < 4:
            self.cards += "a"
            self.do(lambda deck: deck.add("a", part=part))
            self.real.rearrange(
                lambda it: [it._replace(pile=p) for p in inserted(it.pile, "a", part)]
            )

    def shuffle(self):
        source, on_top = self.random.choice(["discards", "spare", None]), self.random.random() < 0.7
        if source is None:
            self.do(lambda deck: deck.shuffle())
            return self.real.rearrange(lambda it: [it._replace(pile=p) for p in orders(it.pile)])
        self.do(lambda deck: deck.shuffle_in("spare" if source == "spare" else None, on_top=on_top))

        def after(table):
            added = getattr(table, source)
            piles = (
                [it + table.pile for it in orders(added)] if on_top else orders(table.pile + added)
            )
            return [table._replace(pile=pile, **{source: ()}) for pile in piles]

        return self.real.rearrange(after)

    def look(self):
        player, count = self.random.choice([None, *PLAYERS]), self.random.choice([1, 2, 3])
        cards = [it.event.id for it in self.do(lambda deck: deck.look(count, secret_to=player))]
        self.real.change(lambda it: [(it.pile[:count], it)], cards, player and [player])
        assert self.session.view(player).decks["deck"].seen[: len(cards)] == tuple(cards)
        if self.random.random() < 0.6:
            self.random.shuffle(cards)
            self.do(lambda deck: deck.arrange(cards, secret_to=player))
            self.real.change(
                lambda it: [
                    (top, it._replace(pile=top + it.pile[count:]))
                    for top in orders(it.pile[:count])
                ],
                cards,
                player and [player],
            )

    def search(self):
        if not self.real.any.pile:
            return
        card = self.random.choice(self.real.any.pile)
        self.do(lambda deck: deck.remove(card, from_pile=True))
        self.real.rearrange(
            lambda it: (
                [it._replace(pile=p) for p in orders(without(it.pile, card))]
                if card in it.pile
                else []
            )
        )

    def stack(self):
        """Two piles, with one special card in each."""
        if len(self.real.any.pile) < 3:
            return
        special = self.random.sample(self.real.any.pile, 2)
        self.do(lambda deck: deck.stack(special))

        def after(table):
            if Counter(special) - Counter(table.pile):
                return []
            half = (len(table.pile) - 1) // 2
            return [
                table._replace(pile=upper + lower)
                for rest in orders(without(table.pile, *special))
                for first, second in orders(special)
                for upper in inserted(rest[:half], first, "anywhere")
                for lower in inserted(rest[half:], second, "anywhere")
            ]

        self.real.rearrange(after)

    def play(self, length):
        """Yield after each operation."""
        kinds = (
            [self.take] * 5 + [self.from_hand] * 3 + [self.put_back, self.look, self.shuffle] * 2
        )
        for operation in self.random.choices([*kinds, self.add, self.search, self.stack], k=length):
            self.real.show_back(self.session.view().decks["deck"].top_back)
            yield
            operation()


class Spy:
    """Dice that note the chances of the first pick, and take the first label."""

    source = "spy"
    chances = None

    def roll(self, dice, avoid, why):
        raise AssertionError

    def pick(self, labels, weights, why):
        if self.chances is None and why == "card":
            weights = weights or [1] * len(labels)
            self.chances = {
                it: Fraction(n, sum(weights)) for it, n in zip(labels, weights, strict=True)
            }
        return 0


def offered(game, *, from_bottom):
    """The chances with which the session would really draw its next card."""
    game.next_action = lambda deck: deck.turn_up(from_bottom=from_bottom)
    game.session.fork(dice=(spy := Spy())).trigger(game.step)
    return spy.chances or {game.result[0].event.id: 1}


@pytest.mark.parametrize("kind", DECKS)
def test_every_draw_has_the_chances_of_real_cards_for_each_viewer(plugin, kind):
    for seed in range(20):
        game = Game(plugin, kind, seed)
        for _ in game.play(14):
            if not game.real.any.pile:
                continue
            for viewer in (None, *PLAYERS):
                expected = game.real.chances(viewer, lambda table: table.pile[0])
                assert game.session.card_chances("deck", viewer) == expected, seed
            for end in (0, -1):
                expected = game.real.chances(REFEREE, lambda table, end=end: table.pile[end])
                assert referees_chances(game.session, from_bottom=end) == expected, seed
                # Of two like cards, the session knows which was drawn, and the referee does not.
                if len(set(game.cards)) == len(game.cards):
                    assert offered(game, from_bottom=bool(end)) == expected, seed
        ec.verify(game.session.dumps(), commitment=game.session.commitment)


def referees_chances(session, *, from_bottom):
    known, chances = Knowledge(session._engine.state.piles), Counter()
    for record in session.log:
        known.follow(record)
    for guess, chance in known.guesses.items():
        pile = guess.deck("deck").pile
        ways = pile.bottoms() if from_bottom else pile.tops()
        for _, card, weight in ways:
            chances[card.event] += chance * Fraction(weight, sum(way[2] for way in ways))
    return chances


@pytest.mark.parametrize("kind", DECKS)
def test_a_players_fork_deals_the_other_hand_with_the_chances_of_real_cards(plugin, kind):
    forks = 150
    for seed in range(4):
        game = Game(plugin, kind, seed)
        list(game.play(9))
        game.real.show_back(game.session.view().decks["deck"].top_back)
        expected, hands = game.real.chances("Ada", lambda table: table.bo), Counter()
        for number in range(forks):
            fork = game.session.fork(as_player="Ada", seed=number)
            assert fork.view("Ada") == game.session.view("Ada")
            hands[fork.view("Bo").decks["deck"].hands.get("Bo", ())] += 1
        assert hands.keys() <= expected.keys()
        for hand, chance in expected.items():
            assert abs(hands[hand] - forks * chance) <= 4 * (forks * chance * (1 - chance)) ** 0.5
