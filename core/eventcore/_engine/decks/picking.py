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
        event = _pick_by([card.event for _, card, _ in among], among, pick, FACE)
        among = [it for it in among if it[1].event == event]
    if len(among) == 1:
        return among[0][:2]
    if back := pick_back(among, pick, ITS_BACK):
        among = [it for it in among if it[1].back == back]
    labels = [
        say("one that was shuffled in")
        if slot == LOOSE
        else say("one that was put back ({slot})", slot=slot)
        for slot, _, _ in among
    ]
    return among[labels.index(_pick_by(labels, among, pick, COPY))][:2]


def pick_back(among: Sequence[Candidate], pick: Picker, what: str = TOP_BACK) -> str | None:
    """Return the back of a random candidate, or `None` if the cards have no backs."""
    return _pick_by([card.back for _, card, _ in among], among, pick, what) or None


def _pick_by(
    labels: Sequence[str | None], among: Sequence[Candidate], pick: Picker, what: str
) -> str:
    """Return the label of a random candidate. Those without a label are left out."""
    weights = dict.fromkeys(filter(None, labels), 0)
    for label, way in zip(labels, among, strict=True):
        if label:
            weights[label] += way[2]
    if len(weights) < 2:
        return next(iter(weights), "")
    names = sorted(weights)
    shares = [weights[name] for name in names]
    if (bits := sum(shares).bit_length()) > _MOST_BITS:
        # The dice have no more bits than that. The chances change by less than 2 ** -250.
        shares = [(share >> (bits - _MOST_BITS // 2)) + 1 for share in shares]
    return names[pick(names, shares, what)]
