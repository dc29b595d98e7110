"""The check that a loaded deck is one that play can go on from."""

from collections import Counter
from collections.abc import Collection, Sequence

from eventcore._engine.data.files import Unreadable
from eventcore._engine.decks.deck_state import DeckState
from eventcore._engine.decks.pile import Pile, counts_of, in_order
from eventcore._engine.definitions.deck import MAX_CARDS
from eventcore._engine.names import quoted

MAX_CLUES = 10 * MAX_CARDS


def check_cards(deck: DeckState, cards: Sequence[str], events: Collection[str], path: str) -> None:
    """Raise `Unreadable` unless the deck fits a game with these `cards` for it and these events."""
    if deck.first is None and counts_of(deck.first_cards) != Counter(cards):
        raise Unreadable(f"{path}: these are not the deck's cards")
    for card in deck.in_play:
        if card.event not in events:
            raise Unreadable(f"{path}: unknown event {quoted(card.event)}")


def check_shape(deck: DeckState, path: str) -> None:
    """Raise `Unreadable` unless the deck is one that some game could have."""
    if max(len(deck.in_play) + len(deck.removed), len(deck.first or ())) > MAX_CARDS:
        raise Unreadable(f"{path}: a deck has at most {MAX_CARDS:,} cards")
    pile, path = deck.pile, f"{path}.pile"
    if pile.loose != in_order(pile.loose):
        raise Unreadable(f"{path}.loose: the cards are not sorted")
    if len(pile.clues) > MAX_CLUES:
        raise Unreadable(f"{path}.clues: a pile has at most {MAX_CLUES:,}")
    beneath = len(pile.loose)
    for clue in pile.clues:
        if not 0 <= clue.low <= clue.high <= beneath:
            raise Unreadable(f"{path}.clues: a card lies outside the pile")
        beneath += clue.card is not None
    if not pile.is_empty and not _has_a_top(pile):
        raise Unreadable(f"{path}.clues: no card can be on top")
    for _ in pile.seen:
        if len(tops := pile.tops()) != 1:
            raise Unreadable(f"{path}.seen: these cards are not settled")
        pile = pile.without_top(*tops[0][:2])


def _has_a_top(pile: Pile) -> bool:
    """Whether the backs fit, also those that showed before other cards were laid on top."""
    covered = [at for at, it in enumerate(pile.clues) if it.card and not it.high and at]
    earlier = (Pile(pile.loose, pile.clues[:at]) for at in covered if not pile.clues[at - 1].card)
    return all(any(way[2] for way in it.tops()) for it in (pile, *earlier) if not it.is_empty)
