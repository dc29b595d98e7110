"""What each card record does to the decks.

Play, `verify` and a player's knowledge all call `apply`. They differ only in how they settle which
card is taken: by chance, by the seed, or by trying each possibility.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from itertools import zip_longest
from typing import TypeAlias, get_args

import attrs

from eventcore._engine.decks.deck_state import DeckState, Held, Place
from eventcore._engine.decks.pile import Candidate, Card, Pile, card_order, in_order
from eventcore._engine.definitions.deck import MAX_CARDS, NO_ZONES, Part
from eventcore._engine.definitions.values import SeenBy, known_to_either
from eventcore.records import Back, CardsMoved, Drew, PileShuffled, PutBack, Shuffled

Decks: TypeAlias = Mapping[str, DeckState]
CardRecord: TypeAlias = Back | CardsMoved | Drew | PileShuffled | PutBack | Shuffled
Take: TypeAlias = Callable[[DeckState, int], tuple[int, Card]]
"""Given a deck and the number of a move's card, returns the slot and the card to take."""

PARTS: tuple[Part, ...] = get_args(Part)
TOP, PILE, DISCARDS, REMOVED = map(Place, ("top", "pile", "discards", "removed"))
_LONG_LIST_OF_CLUES = 100


class Impossible(Exception):
    """A record does not fit the decks."""


def apply(
    decks: Decks, record: CardRecord, take: Take | None = None, previous: object = None
) -> tuple[Decks, list[Card]]:
    """Return the decks after a record, and the cards that it has moved one by one.

    Args:
        decks: The decks before it.
        record: What happens. An event that is `None` stands for whichever card is taken.
        take: Settles each card. By default it is the first that fits the record.
        previous: The record before. A card whose draw has just emptied the pile is not shuffled in.
    """
    if (deck := decks.get(record.deck)) is None:
        raise Impossible
    cards: list[Card] = []
    if isinstance(record, Drew):
        slot, card = take(deck, 0) if take else _find(deck, TOP, record.event, None)
        cards = [Card(record.event, card.back) if record.event else card]
        deck = deck.with_cards(deck.pile.without_top(slot, card), (*deck.discards, *cards))
    elif isinstance(record, CardsMoved):
        deck, cards = _move(deck, record, take)
    elif isinstance(record, Back):
        deck = deck.with_cards(deck.pile.showing(record.back))
    elif isinstance(record, PutBack):
        deck = _put_back(deck, record)
    elif isinstance(record, Shuffled):
        if not deck.pile.is_empty or not deck.discards:
            raise Impossible
        just_drew = isinstance(previous, Drew) and previous.deck == record.deck
        count = max(len(deck.discards) - just_drew, 1)
        deck = deck.with_cards(Pile(in_order(deck.discards[:count])), deck.discards[count:])
    else:
        return _shuffle(decks, record), cards
    return {**decks, record.deck: deck}, cards


def is_zone(place: Place) -> bool:
    """Return True for a hand or another zone, and False for a part of the deck itself."""
    return place.name not in NO_ZONES


def places_of(move: CardsMoved | Drew) -> tuple[Place, Place]:
    """Return where a move takes its cards from, and where it lays them."""
    if isinstance(move, Drew):
        return TOP, DISCARDS
    return Place(move.origin, move.from_player), Place(move.target, move.to_player)


def cards_of(move: CardsMoved | Drew) -> list[tuple[str | None, str | None]]:
    """Return the event and the back of each of a move's cards, as far as the record tells."""
    if isinstance(move, Drew):
        return [(move.event, None)]
    return [*zip_longest(move.events, move.backs)]


def candidates(deck: DeckState, origin: Place) -> list[Candidate]:
    """Return the cards that can be taken from a place. A named card is the first that fits."""
    match origin.name:
        case "top":
            return deck.pile.tops()
        case "bottom":
            return deck.pile.bottoms()
        case "pile":
            return deck.pile.search()
        case "discards" | "removed":
            cards = deck.discards if origin == DISCARDS else deck.removed
            return [(slot, card, 1) for slot, card in enumerate(cards)][::-1]
    held = [(slot, card, 1) for slot, (place, card) in enumerate(deck.held) if place == origin]
    return sorted(held, key=lambda it: card_order(it[1]))


def _find(deck: DeckState, origin: Place, event: str | None, back: str | None) -> tuple[int, Card]:
    for slot, card, _ in candidates(deck, origin):
        if card.event == event and back in (None, card.back):
            return slot, card
    raise Impossible


def _without(deck: DeckState, origin: Place, slot: int, card: Card) -> DeckState:
    match origin.name:
        case "top" | "pile":
            return deck.with_cards(deck.pile.without_top(slot, card))
        case "bottom":
            return deck.with_cards(deck.pile.without_bottom(slot, card))
        case "discards":
            return deck.with_cards(deck.pile, deck.discards[:slot] + deck.discards[slot + 1 :])
        case "removed":
            return attrs.evolve(deck, removed=deck.removed[:slot] + deck.removed[slot + 1 :])
    return deck.with_cards(deck.pile, None, deck.held[:slot] + deck.held[slot + 1 :])


def _move(deck: DeckState, move: CardsMoved, take: Take | None) -> tuple[DeckState, list[Card]]:
    (origin, target), count = places_of(move), len(move.events)
    if not count or len(move.backs) not in (0, count):
        raise Impossible
    if move.reordered:
        deck = _unsettled(deck, count)
    before, cards = deck, []
    for nth, (event, back) in enumerate(cards_of(move)):
        if origin.name == "new":
            deck, card = _with_room_for(deck, event), Card(event or "", back)
        else:
            slot, card = take(deck, nth) if take else _find(deck, origin, event, back)
            deck = _without(deck, origin, slot, card)
        cards.append(card if event in (None, card.event) else Card(str(event), card.back))
    if origin.name == "new" and len(deck.in_play) + len(deck.removed) + count > MAX_CARDS:
        raise Impossible
    if move.seen_by is not None and not deck.secrets:
        deck = attrs.evolve(deck, secrets=True)
    return _laid(deck, move, target, cards, before.pile.seen), cards


def _with_room_for(deck: DeckState, event: str | None) -> DeckState:
    """Get ready for a new card. If one like it is out of the game, this is that card."""
    deck = attrs.evolve(deck, first=deck.first_cards)
    if any(card.event == event for card in deck.removed):
        return _without(deck, REMOVED, *_find(deck, REMOVED, event, None))
    return deck


def _laid(
    deck: DeckState, move: CardsMoved, target: Place, cards: list[Card], seen: Sequence[SeenBy]
) -> DeckState:
    """Lay the cards that `move` has taken where it says. `seen` is the pile's before the move."""
    pile = attrs.evolve(deck.pile, seen=()) if move.origin == "pile" else deck.pile
    if target == DISCARDS:
        return deck.with_cards(pile, (*deck.discards, *cards))
    if target == REMOVED:
        return attrs.evolve(deck, pile=pile, removed=(*deck.removed, *cards))
    if target.name == "piles":
        return deck.with_cards(_stacked(pile, cards, move.depths))
    if is_zone(target):
        return deck.with_cards(pile, None, (*deck.held, *[Held(target, it) for it in cards]))
    if target == TOP:
        known = seen if move.origin == "top" else ()
        for depth, card in reversed([*enumerate(cards)]):
            knew = known[depth] if depth < len(known) else ()
            pile = pile.with_card(card, 0, 0, known_to_either(knew, move.seen_by))
        return deck.with_cards(attrs.evolve(pile, top_back=cards[0].back))
    for card in cards:
        pile = pile.with_card(card, *_depths(target.name, pile.size), move.seen_by)
    return deck.with_cards(pile.simplified())


def _put_back(deck: DeckState, record: PutBack) -> DeckState:
    slot, card = _find(deck, DISCARDS, record.event, None)
    pile = deck.pile.with_card(card, *_depths(record.part, deck.pile.size))
    # A shorter list stays as it is, since the outcomes of a seed depend on it.
    if len(pile.clues) >= _LONG_LIST_OF_CLUES and not (simple := pile.simplified()).clues:
        pile = simple
    return _without(deck, DISCARDS, slot, card).with_cards(pile)


def _shuffle(decks: Decks, record: PileShuffled) -> Decks:
    """Return the decks after a shuffle, which may add the discards or another deck's pile."""
    deck, changed = decks[record.deck], {}
    added: Sequence[Card] = ()
    if record.other is not None:
        if record.other == record.deck or record.other not in decks:
            raise Impossible
        other = decks[record.other]
        added = other.pile.cards
        changed[record.other] = attrs.evolve(other, pile=Pile(), first=other.first_cards)
        deck = attrs.evolve(deck, first=deck.first_cards, secrets=deck.secrets or other.secrets)
    elif record.discards:
        added, deck = deck.discards, deck.with_cards(deck.pile, ())
    if record.on_top:
        pile = deck.pile.with_shuffled(added, [(0, 0)] * len(added))
    else:
        pile = Pile(in_order([*deck.pile.cards, *added]))
    return {**decks, **changed, record.deck: deck.with_cards(pile)}


def _unsettled(deck: DeckState, count: int) -> DeckState:
    """Shuffle the top cards, which somebody has looked at, so that they can get a new order."""
    if count > len(deck.pile.seen):
        raise Impossible
    cards, rest = deck.pile.settled(count)
    pile = rest.with_shuffled(cards, [(0, 0)] * count)
    return deck.with_cards(attrs.evolve(pile, seen=(*[()] * count, *rest.seen)))


def _depths(part: str, size: int) -> tuple[int, int]:
    if part not in PARTS:
        raise Impossible
    middle = (size + 1) // 2
    return ((0, size), (0, 0), (0, middle), (middle, size), (size, size))[PARTS.index(part)]


def _stacked(pile: Pile, cards: Sequence[Card], depths: Sequence[tuple[int, int]]) -> Pile:
    fits = (0 <= low <= high <= pile.size + n for n, (low, high) in enumerate(depths))
    if len(depths) != len(cards) or not all(fits):
        raise Impossible
    return Pile(in_order(pile.cards)).with_shuffled(cards, depths)
