"""Turning the chances of a pile into picks among names."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from eventcore._engine.decks.deck_state import DeckState, Place
from eventcore._engine.decks.moves import TOP, candidates
from eventcore._engine.decks.pile import LOOSE, Candidate, Card
from eventcore._engine.messages import say

Picker: TypeAlias = Callable[[Sequence[str], Sequence[int] | None, str], int]
"""Given two or more labels, their weights or `None`, and what they are, returns an index."""

# What the picks are called, as in "Which card is it?"
FACE = say("card")
TOP_BACK = say("back of the top card")
ITS_BACK = say("back of that card")
COPY = "copy of that card"
_MOST_BITS = 512


def pick_from(deck: DeckState, origin: Place, pick: Picker) -> tuple[int, Card]:
    """Return the slot and the card of a random one at `origin`."""
    if origin != TOP or deck.pile.clues:
        return pick_card(candidates(deck, origin), pick)
    # A pile that is only shuffled is the usual case, and may be large.
    events, counts = deck.pile.faces()
    at = pick(events, counts, FACE) if len(events) > 1 else 0
    if counts is None:
        return LOOSE, deck.pile.loose[at]
    return pick_card([(LOOSE, it, 1) for it in deck.pile.loose_cards_of(events[at])], pick)


def pick_card(among: Sequence[Candidate], pick: Picker) -> tuple[int, Card]:
    """Return the slot and the card of a random candidate.

    The face is picked first. Its back and its slot take a pick only if they are still open.
    """
    if len(among) > 1:
        event = _pick_by([(card.event, weight) for _, card, weight in among], pick, FACE)
        among = [it for it in among if it[1].event == event]
    if len(among) > 1 and (back := pick_back(among, pick, ITS_BACK)):
        among = [it for it in among if it[1].back == back]
    if len(among) == 1:
        return among[0][:2]
    copy = _pick_by([(_name_of_copy(slot), weight) for slot, _, weight in among], pick, COPY)
    return next(it[:2] for it in among if _name_of_copy(it[0]) == copy)


def pick_back(among: Sequence[Candidate], pick: Picker, what: str = TOP_BACK) -> str | None:
    """Return the back of a random candidate, or `None` if the cards have no backs."""
    return _pick_by([(card.back, weight) for _, card, weight in among if card.back], pick, what)


def _name_of_copy(slot: int) -> str:
    if slot == LOOSE:
        return say("one that was shuffled in")
    return say("one that was put back ({slot})", slot=slot)


def _pick_by(weighted: Sequence[tuple[str, int]], pick: Picker, what: str) -> str | None:
    """Return a random label, if there is any. The weights of equal labels add up."""
    weights: dict[str, int] = {}
    for label, weight in weighted:
        weights[label] = weights[label] + weight if label in weights else weight
    if len(weights) < 2:
        return next(iter(weights), None)
    names = sorted(weights)
    shares = [*map(weights.__getitem__, names)]
    if (bits := sum(shares).bit_length()) > _MOST_BITS:
        # The dice have no more bits than that. The chances change by less than 2 ** -250.
        shares = [(share >> (bits - _MOST_BITS // 2)) + 1 for share in shares]
    return names[pick(names, shares, what)]
