"""New deals of the cards as they lay before a step, which agree with what the step has shown.

The step's moves are followed, but each card goes to a place of its own, whose name tells where
it came from. After the deal, all those cards go back. This follows cards that leave the top of
the pile or a zone. It stops for a deck at the first move of another kind.
"""

from collections.abc import Sequence
from copy import copy
from fractions import Fraction
from functools import partial
from random import Random

import attrs

from eventcore._engine.decks import moves
from eventcore._engine.decks.deck_state import DeckState, Held, Place
from eventcore._engine.decks.moves import DISCARDS, REMOVED, TOP
from eventcore._inference.knowledge import Chances, Guess, Knowledge
from eventcore.records import Back, CardsMoved, Drew, Record

_GONE = "\0gone"
_SHOWN = "\0shown"


class BeforeStep:
    """Deals for a player who knew `known` before a step, and has seen `records` in it."""

    def __init__(self, known: Knowledge, records: Sequence[Record]) -> None:
        self._known = copy(known)
        self._from_top: dict[Place, CardsMoved | Drew] = {}
        followed = set(known.deck_ids)  # The step may set up further decks.
        for record in (it for it in records if isinstance(it, moves.CardRecord)):
            if not (record.deck in followed and self._follow(record)):
                followed -= {record.deck, getattr(record, "other", None)}

    def deal(self, random: Random) -> dict[str, DeckState]:
        """Return the decks with a card in the place of each unseen one, at random."""
        decks = {id: _renamed(deck, _GONE) for id, deck in self._known.deal(random).items()}
        for holder, move in reversed(self._from_top.items()):
            deck = decks[move.deck]
            pile, cards = deck.pile, deck.cards_in(holder)
            random.shuffle(cards)
            for event, back in reversed(moves.cards_of(move)):
                fits = (it for it in cards if event in (None, it.event) and back in (None, it.back))
                cards.remove(card := next(fits))
                pile = pile.with_card(card, 0, 0)
            held = tuple(it for it in deck.held if it.place != holder)
            decks[move.deck] = deck.with_cards(pile, None, held)
        return decks

    def _follow(self, move: moves.CardRecord) -> bool:
        """Take in what a record shows. Return False if no later one can be followed."""
        if isinstance(move, Back):
            self._known.follow(move)
        if not isinstance(move, CardsMoved | Drew):
            return isinstance(move, Back)
        origin, target = moves.places_of(move)
        cards = moves.cards_of(move)
        if origin == TOP and target == TOP:
            if not (is_reordered := getattr(move, "reordered", False)):
                self._known.follow(move)
            return not is_reordered
        if origin == TOP:
            self._from_top[holder := Place(f"\0{len(self._from_top)}")] = move
            for card in cards:
                self._known.follow(_moving(move.deck, card, TOP, holder))
            return True
        if not moves.is_zone(origin):
            return False
        if cards[0][0] is None:
            return origin == target
        dealt = [
            holder
            for holder, it in self._from_top.items()
            if (it.deck, moves.places_of(it)[1]) == (move.deck, origin)
        ]
        mark = _SHOWN if origin == target else _GONE
        for card in cards:
            self._known.branch(partial(self._from_any, move.deck, card, [origin, *dealt], mark))
        self._known.branch(_with_shown_cards_back)
        return target in (origin, DISCARDS, REMOVED)

    def _from_any(
        self, id: str, card: tuple[str | None, ...], holders: list[Place], mark: str, guess: Guess
    ) -> Chances:
        """Give the guesses after a card was seen at one of several places, which it marks."""
        sizes = {it: len(guess.deck(id).cards_in(it)) for it in holders}
        for holder, size in sizes.items():
            move = _moving(id, card, holder, holder._replace(name=holder.name + mark))
            for after, chance in self._known.after(guess, move):
                yield after, chance * size / sum(sizes.values())


def _moving(id: str, card: tuple[str | None, ...], origin: Place, target: Place) -> CardsMoved:
    places = origin.name, target.name, origin.player, target.player
    return CardsMoved(0, id, card[:1], *places, card[1:])  # type: ignore[arg-type]


def _with_shown_cards_back(guess: Guess) -> Chances:
    decks = tuple((id, _renamed(deck, _SHOWN)) for id, deck in guess.decks)
    return [(guess._replace(decks=decks).tidied(), Fraction(1))]


def _renamed(deck: DeckState, mark: str) -> DeckState:
    """Return the deck with the cards of each marked place back where they came from."""
    held = [Held(at._replace(name=at.name.removesuffix(mark)), card) for at, card in deck.held]
    return attrs.evolve(deck, held=tuple(held))
