"""A draw pile.

A pile has no hidden order. It holds what is known: which cards are in it, which back shows, and
between which depths a card was put in. Each draw is then a weighted pick with the chances that a
shuffled pile would give. So no view or fork can leak the order, and a physical deck can take the
place of this one.
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import lcm
from operator import itemgetter
from typing import NamedTuple, TypeAlias

import attrs

from eventcore._engine.definitions.values import OPTIONAL, SeenBy

_EVENT = itemgetter(0)
LOOSE = -1
"""The slot of the cards that no clue put in."""


class Card(NamedTuple):
    """One physical card."""

    event: str
    back: str | None


def card_order(card: Card) -> tuple[str, str]:
    """Return the key by which cards are sorted."""
    return card.event, card.back or ""


def in_order(cards: Iterable[Card]) -> tuple[Card, ...]:
    """Return cards sorted, so that their order tells nothing."""
    return tuple(sorted(cards, key=card_order))


def counts_of(cards: Iterable[Card]) -> Counter[str]:
    """Return how many of the cards each event has."""
    return Counter(map(_EVENT, cards))


Candidate: TypeAlias = tuple[int, Card, int]
"""A card that may be taken: its slot (the index of its clue, or `LOOSE`), itself, and a weight."""


@attrs.define(unsafe_hash=True)
class PileFact:
    """A fact about the pile as the clues before this one describe it. It never changes.

    Either `card` was put in with `low` to `high` cards above it, or the top showed `back`.
    The cards of the clues that share a `group` were shuffled together first, so each of them
    is equally likely to be in each of the group's slots.
    """

    card: Card | None = None
    low: int = 0
    high: int = 0
    back: str | None = None
    group: int = attrs.field(default=0, metadata=OPTIONAL)


@attrs.define(unsafe_hash=True)
class Pile:
    """Shuffled cards, and the clues since the shuffle. It never changes; frozen would be slower.

    Attributes:
        loose: The cards that were shuffled, sorted.
        clues: Oldest first.
        top_back: The back that shows.
        seen: Who knows the top card, the second card, and so on. These cards are settled.
    """

    loose: tuple[Card, ...] = ()
    clues: tuple[PileFact, ...] = ()
    top_back: str | None = None
    seen: tuple[SeenBy, ...] = attrs.field(default=(), metadata=OPTIONAL)
    _faces: tuple[str, ...] = attrs.field(default=(), init=False, eq=False, repr=False)

    @property
    def cards(self) -> list[Card]:
        """All the cards, in no meaningful order."""
        return [*self.loose, *[clue.card for clue in self.clues if clue.card]]

    @property
    def size(self) -> int:
        """The number of cards."""
        return len(self.loose) + (len([it for it in self.clues if it.card]) if self.clues else 0)

    @property
    def is_empty(self) -> bool:
        """Whether no card is left."""
        return not (self.loose or self.size)

    @property
    def back_is_due(self) -> bool:
        """Whether the top card has a back that is not settled yet."""
        if self.top_back is not None:
            return False
        if self.loose and self.loose[0].back:
            return True
        return bool(self.clues) and any(it.card.back for it in self.clues if it.card)

    def faces(self) -> tuple[tuple[str, ...], list[int] | None]:
        """Return the events of the loose cards, sorted, and their counts unless all are 1."""
        if not self._faces:
            counts = counts_of(self.loose)
            if len(counts) < len(self.loose):
                return tuple(counts), [*counts.values()]
            self._faces = tuple(counts)
        return self._faces, None

    def loose_cards_of(self, event: str) -> tuple[Card, ...]:
        """Return the loose cards of one event."""
        start = bisect_left(self.loose, event, key=_EVENT)
        return self.loose[start : bisect_right(self.loose, event, start, key=_EVENT)]

    def group_of(self, slot: int) -> Sequence[Card]:
        """Return the cards that are equally likely to be in a slot."""
        if slot == LOOSE:
            return self.loose
        own = self.clues[slot]
        clues = [it for it in self.clues if it.group == own.group] if own.group else [own]
        return [clue.card for clue in clues if clue.card]

    # Which card lies where

    def tops(self) -> list[Candidate]:
        """Return the cards that may be on top."""
        return self._tops(len(self.clues))

    def _tops(self, count: int) -> list[Candidate]:
        """The cards that may have been on top after the first `count` clues."""
        start, clues = max(count - 1, 0), self.clues
        # A card that was laid on top makes the clues before it irrelevant.
        while start and (clues[start].high or not clues[start].card):
            start -= 1
        ways = [(LOOSE, card, 1) for card in self.loose]
        for slot in range(start, count):
            clue = clues[slot]
            if clue.card is None:
                ways = [way for way in ways if way[1].back == clue.back]
            elif clue.high == 0:
                ways = [(slot, card, 1) for card in self.group_of(slot)]
            elif clue.low == 0:
                cards, total = self.group_of(slot), sum([way[2] for way in ways])
                ways = [(at, card, weight * clue.high * len(cards)) for at, card, weight in ways]
                ways += [(slot, card, total) for card in cards]
        return ways

    def bottoms(self) -> list[Candidate]:
        """Return the cards that may be at the bottom."""
        slots = {LOOSE: Fraction(1)} if self.loose else {}
        beneath = len(self.loose)
        for slot, clue in enumerate(self.clues):
            if clue.card and clue.high == beneath:
                chance = Fraction(1, clue.high - clue.low + 1)
                slots = {at: it * (1 - chance) for at, it in slots.items() if chance < 1}
                slots[slot] = chance
            beneath += clue.card is not None
        shown = any(clue.card is None for clue in self.clues)
        chances = []
        for slot, chance in slots.items():
            cards = self.group_of(slot)
            # The backs that have shown on top also say something about the bottom card.
            by_back = {card.back: card for card in cards}
            fits = {back: self._fit(slot, it) if shown else 1 for back, it in by_back.items()}
            chances += [(slot, card, chance * fits[card.back] / len(cards)) for card in cards]
        scale = lcm(*(it.denominator for _, _, it in chances))
        return [(slot, card, int(it * scale)) for slot, card, it in chances if it]

    def _fit(self, slot: int, card: Card) -> Fraction:
        """The chance of the backs that have shown, if this is the bottom card."""
        for clue in self.clues[slot + 1 :] if self._is_alone(slot) else ():
            if clue.card:
                break
            if clue.back != card.back:
                return Fraction(0)
        rest, chance = self.without_bottom(slot, card), Fraction(1)
        for index, clue in enumerate(rest.clues):
            if chance and clue.card is None:
                ways = rest._tops(index)
                fitting = sum(weight for _, it, weight in ways if it.back == clue.back)
                chance *= Fraction(fitting, sum(way[2] for way in ways))
        return chance

    def _is_alone(self, slot: int) -> bool:
        return len(self.loose) + sum(it.card is not None for it in self.clues[: slot + 1]) == 1

    def search(self) -> list[Candidate]:
        """Return every card with its slot. Those that may be on top come first."""
        slots: dict[object, int] = {"loose": LOOSE}
        for slot, clue in sorted(enumerate(self.clues), key=lambda it: (it[1].low, -it[0])):
            if clue.card:
                slots.setdefault(clue.group or ("alone", slot), slot)
        groups = [(slot, in_order(self.group_of(slot))) for slot in slots.values()]
        ways = [(slot, card, 1) for slot, cards in groups for card in cards]
        on_top = {way[:2] for way in self.tops()}
        return sorted(ways, key=lambda way: way[:2] not in on_top)

    def settled(self, count: int) -> tuple[list[Card], Pile]:
        """Return the first of the cards that `seen` speaks of, and the pile beneath them."""
        cards, pile = [], self
        for _ in range(count):
            slot, card, _ = pile.tops()[0]
            cards.append(card)
            pile = pile.without_top(slot, card)
        return cards, pile

    # Changes

    def without_top(self, slot: int, card: Card) -> Pile:
        """Return the pile after its top card, which turned out to be this one, is taken."""
        loose, clues = self._vacate(slot, card)
        if not clues:
            pile, at = Pile(loose), bisect_left(self._faces, card.event)
            pile._faces = self._faces[:at] + self._faces[at + 1 :]  # Counting again is slow.
            return pile
        raised = [
            PileFact(it.card, max(it.low - 1, 0), max(it.high - 1, 0), None, it.group)
            for it in clues[slot + 1 :]
            if it.card
        ]
        return Pile(loose, (*clues[: max(slot, 0)], *raised), None, self.seen[1:])

    def without_bottom(self, slot: int, card: Card) -> Pile:
        """Return the pile after its bottom card, which turned out to be this one, is taken."""
        loose, clues = self._vacate(slot, card)
        kept = list(clues[: max(slot, 0)])
        size = len(loose) + sum(it.card is not None for it in kept)
        for clue in clues[slot + 1 :]:
            if clue.card:
                kept.append(attrs.evolve(clue, high=min(clue.high, size)))
                size += 1
            elif size:
                kept.append(clue)
        return Pile(loose, tuple(kept), self.top_back if size else None, self.seen[:size])

    def _vacate(self, slot: int, card: Card) -> tuple[tuple[Card, ...], Sequence[PileFact]]:
        """The loose cards and the clues, with `card` taken out of the slot's group."""
        if slot == LOOSE:
            index = self.loose.index(card, bisect_left(self.loose, card.event, key=_EVENT))
            return self.loose[:index] + self.loose[index + 1 :], self.clues
        clues, own = list(self.clues), self.clues[slot]
        if own.card != card:
            index = [(it.group, it.card) for it in clues].index((own.group, card))
            clues[index] = attrs.evolve(clues[index], card=own.card)
        return self.loose, clues

    def showing(self, back: str) -> Pile:
        """Return the pile after its top card turned out to have this back."""
        return Pile(self.loose, (*self.clues, PileFact(back=back)), back, self.seen)

    def with_card(self, card: Card, low: int, high: int, seen_by: SeenBy = None) -> Pile:
        """Return the pile with a card put in at random, with `low` to `high` cards above it."""
        seen = self.seen[:low] if high else (seen_by, *self.seen)
        clues = (*self.clues, PileFact(card, low, high))
        return Pile(self.loose, clues, self.top_back if low else None, seen)

    def with_shuffled(self, cards: Sequence[Card], depths: Sequence[tuple[int, int]]) -> Pile:
        """Return the pile with `cards` shuffled, and put in one by one within `depths`."""
        if not cards:
            return self
        group = 1 + max((clue.group for clue in self.clues), default=0)
        pairs = zip(in_order(cards), depths, strict=True)
        clues = [PileFact(card, *depth, group=group) for card, depth in pairs]
        return Pile(self.loose, (*self.clues, *clues))

    def simplified(self) -> Pile:
        """Return an equal pile in which cards that may be anywhere count as shuffled in."""
        loose = list(self.loose)
        for clue in self.clues:
            if not clue.card or clue.group or clue.low or clue.high < len(loose) or self.seen:
                break
            loose.append(clue.card)
        clues = self.clues[len(loose) - len(self.loose) :]
        return Pile(in_order(loose), clues, self.top_back, self.seen)
