"""What one player can work out about the hidden cards, and a new deal that agrees with it.

The player's view of the log is followed record by record. The result is a list of guesses, each
with its chance. A guess is a state of the decks in which an unseen card is a blank. A blank
belongs to a pool: a set of cards that were shuffled together, and that are equally likely to be
any of the pool's blanks. So one guess stands for many deals, and most games need only one.

Another player's choice of a card or an order counts as a random one.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from random import Random
from typing import NamedTuple, TypeAlias

import attrs

from eventcore._engine.decks import moves
from eventcore._engine.decks.deck_state import DeckState, Held, Place
from eventcore._engine.decks.moves import PARTS, CardRecord, Decks, Impossible
from eventcore._engine.decks.pile import Card, Pile, in_order
from eventcore.records import Back, CardsMoved, Drew, Record

MAX_GUESSES = 250
"""Up to this many guesses the chances are exact. Beyond it, a fair sample of them is kept."""

_BLANK = "?"
_SURE = Fraction(1)
_FACE_UP_OR_SEARCHED = ("discards", "removed", "pile")
Heap: TypeAlias = tuple[str, Place, object]
"""Names some cards whose order means nothing: a hand, or cards that were shuffled together."""


class Guess(NamedTuple):
    """The decks by id, and the events of each pool by its blank."""

    decks: tuple[tuple[str, DeckState], ...]
    pools: tuple[tuple[Card, tuple[str, ...]], ...] = ()

    def deck(self, id: str) -> DeckState:
        """Return one of the decks."""
        return dict(self.decks)[id]

    def heaps(self) -> dict[Heap, list[Card]]:
        """Return every card that can be a blank, by its heap."""
        heaps: dict[Heap, list[Card]] = {}
        for id, deck in self.decks:
            heaps[id, moves.PILE, None] = list(deck.pile.loose)
            for slot, clue in enumerate(deck.pile.clues):
                if clue.card:
                    heaps.setdefault((id, moves.PILE, clue.group or (slot,)), []).append(clue.card)
            for place in deck.places:
                heaps[id, place, None] = deck.cards_in(place)
        return heaps

    def with_heaps(
        self, heaps: Mapping[Heap, Sequence[Card]], pools: Mapping[Card, tuple[str, ...]]
    ) -> Guess:
        """Return the guess with other cards in its heaps, in a form that equal guesses share."""
        cards = {heap: iter(in_order(it)) for heap, it in heaps.items()}
        decks = []
        for id, deck in self.decks:
            clues = [
                attrs.evolve(it, card=next(cards[id, moves.PILE, it.group or (slot,)]))
                if it.card
                else it
                for slot, it in enumerate(deck.pile.clues)
            ]
            loose = tuple(cards[id, moves.PILE, None])
            pile = Pile(loose, tuple(clues), deck.pile.top_back, deck.pile.seen)
            held = tuple([Held(at, card) for at in deck.places for card in cards[id, at, None]])
            decks.append((id, DeckState(pile, deck.discards, held, deck.removed, ())))
        return Guess(tuple(decks), tuple(sorted(pools.items())))

    def tidied(self) -> Guess:
        """Return the guess without the pools whose blanks hide nothing any more."""
        heaps, pools = self.heaps(), dict(self.pools)
        for blank, events in self.pools:
            holders = [cards for cards in heaps.values() if blank in cards]
            if len(holders) <= 1 or len(set(events)) == 1:
                _fill(holders, blank, pools.pop(blank))
        return self.with_heaps(heaps, pools)


Chances: TypeAlias = Iterable[tuple[Guess, Fraction]]


class Knowledge:
    """Follows the records that one player sees. A shallow copy is independent.

    Args:
        decks: The real decks. Only the cards with which they started are read.
        limit: The most guesses to keep.
    """

    def __init__(self, decks: Decks, limit: int = MAX_GUESSES) -> None:
        start = [(id, DeckState(Pile(decks[id].first_cards), first=())) for id in sorted(decks)]
        self.guesses = {Guess(tuple(start)): _SURE}
        self.deck_ids = set(decks)
        self.limit = limit
        self._steps = 0
        self._previous: Record | None = None

    def follow(self, record: Record) -> None:
        """Take in one record. Raises `Impossible` if it fits no guess."""
        if isinstance(record, CardRecord):
            for part in _card_by_card(record):
                self.branch(lambda guess: self.after(guess, part))  # noqa: B023
        self._previous = record

    def after(self, guess: Guess, record: CardRecord) -> Chances:
        """Give each guess that can follow from one through a record, with its chance."""
        if isinstance(record, CardsMoved) and None in record.events:
            guess = _blanked(guess, record, f"{_BLANK}{self._steps}")
        elif isinstance(record, CardsMoved) and record.origin == "pile":
            return [
                (after, chance * share)
                for located, share in _located(guess, [*map(str, set(record.events))])
                for after, chance in _applied(located, record, self._previous)
            ]
        return _applied(guess, record, self._previous)

    def branch(self, outcomes: Callable[[Guess], Chances]) -> None:
        """Replace each guess with those that can follow from it."""
        self._steps += 1
        found: dict[Guess, Fraction] = {}
        for guess, weight in self.guesses.items():
            for outcome, chance in outcomes(guess):
                found[outcome] = found.get(outcome, 0) + weight * chance
        if not (total := sum(found.values())):
            raise Impossible
        self.guesses = {guess: weight / total for guess, weight in found.items() if weight}
        if len(found) > self.limit:
            self.guesses = _thinned(self.guesses, self.limit, Random(self._steps))

    def deal(self, random: Random) -> dict[str, DeckState]:
        """Return decks in which each blank has become a card, at random."""
        [guess, *others] = guesses = [*self.guesses]
        if others:
            [guess] = random.choices(guesses, [*map(float, self.guesses.values())])
        heaps = guess.heaps()
        for blank, events in guess.pools:
            _fill(heaps.values(), blank, random.sample(events, len(events)))
        return dict(guess.with_heaps(heaps, {}).decks)


def _card_by_card(record: CardRecord) -> list[CardRecord]:
    """Split a move where that changes nothing, so that equal guesses merge after each card."""
    if not isinstance(record, CardsMoved) or record.target in ("top", "piles"):
        return [record]
    origin, target = moves.places_of(record)
    if origin == target or len(record.events) == 1:
        return [record]
    return [
        attrs.evolve(record, events=(event,), backs=record.backs[nth : nth + 1])
        for nth, event in enumerate(record.events)
    ]


def _applied(guess: Guess, record: CardRecord, previous: Record | None) -> Chances:
    """Apply a record once for each way in which its cards can be taken."""
    ways: list[list[int]] = [[]]
    for way in ways:
        trial = _Trial(record, dict(guess.pools), way, ways)
        with suppress(Impossible):
            decks, _ = moves.apply(dict(guess.decks), record, trial.source(guess), previous)
            yield Guess(tuple(decks.items()), tuple(trial.pools.items())).tidied(), trial.chance


@attrs.define
class _Trial:
    """One way to take a record's cards. `way` holds the number of the candidate for each card.

    At a card for which it has no number yet, it takes the first and adds the others to `ways`.
    """

    record: CardRecord
    pools: dict[Card, tuple[str, ...]]
    way: list[int]
    ways: list[list[int]]
    chance: Fraction = _SURE

    def source(self, guess: Guess) -> moves.Take | None:
        """Return what settles the cards, unless the record names them at a place that is known."""
        record = self.record
        if isinstance(record, Back):
            tops = guess.deck(record.deck).pile.tops()
            fitting = sum(weight for _, card, weight in tops if card.back == record.back)
            if not fitting:
                raise Impossible
            self.chance = Fraction(fitting, sum(weight for *_, weight in tops))
        is_searched = isinstance(record, CardsMoved) and record.origin in _FACE_UP_OR_SEARCHED
        return None if is_searched and None not in record.events else self._take  # type: ignore[union-attr]

    def _take(self, deck: DeckState, nth: int) -> tuple[int, Card]:
        assert isinstance(self.record, CardsMoved | Drew)
        origin, _ = moves.places_of(self.record)
        event, back = moves.cards_of(self.record)[nth]
        among, weights = moves.candidates(deck, origin), Counter[tuple[int, Card]]()
        is_zone, first_slots = moves.is_zone(origin), dict[Card, int]()
        for slot, card, weight in among:
            if back in (None, card.back):  # Equal cards in a zone are one way to go on.
                weights[first_slots.setdefault(card, slot) if is_zone else slot, card] += weight
        fitting = [it for it in weights if event is None or event in self._events(it[1])]
        if not fitting:
            raise Impossible
        if nth == len(self.way):
            self.ways += [[*self.way, number] for number in range(1, len(fitting))]
            self.way.append(0)
        slot, card = fitting[self.way[nth]]
        self.chance *= Fraction(weights[slot, card], sum(weight for *_, weight in among))
        if event is not None and (events := self.pools.get(card)):
            self.chance *= Fraction(events.count(event), len(events))
            self.pools[card] = _without(events, event)
        return slot, card

    def _events(self, card: Card) -> tuple[str, ...]:
        return self.pools.get(card, (card.event,))


def _thinned(
    guesses: Mapping[Guess, Fraction], limit: int, random: Random
) -> dict[Guess, Fraction]:
    """At most `limit` guesses. On average, each keeps its weight."""
    kept, reached = {}, random.random()
    for guess, weight in guesses.items():
        count, reached = divmod(reached + float(weight) * limit, 1)
        if count:
            kept[guess] = Fraction(int(count), limit)
    return kept


def _fill(heaps: Iterable[list[Card]], blank: Card, events: Iterable[str]) -> None:
    """Put a card of each of `events` in the place of a blank."""
    cards = (Card(event, blank.back) for event in events)
    for heap in heaps:
        heap[:] = [next(cards) if card == blank else card for card in heap]


def _without(events: tuple[str, ...], event: str) -> tuple[str, ...]:
    index = events.index(event)
    return events[:index] + events[index + 1 :]


def _blanked(guess: Guess, move: CardsMoved, name: str) -> Guess:
    """The guess with new pools for the known cards among which an unseen one is taken."""
    heaps, pools = guess.heaps(), dict(guess.pools)
    origin = moves.PILE if move.origin in PARTS else moves.places_of(move)[0]
    for number, ((deck, place, _), cards) in enumerate(heaps.items()):
        if (deck, place) != (move.deck, origin):
            continue
        known = [card for card in cards if card not in pools]
        for back in {card.back for card in known}:
            events = tuple(sorted(card.event for card in known if card.back == back))
            if events[0] != events[-1]:
                blank = Card(f"{name}.{number}", back)
                pools[blank] = events
                cards[:] = [blank if it.back == back and it not in pools else it for it in cards]
    return guess if len(pools) == len(guess.pools) else guess.with_heaps(heaps, pools)


def _located(guess: Guess, events: Sequence[str]) -> Iterator[tuple[Guess, Fraction]]:
    """Give each way in which the cards of some events can lie among the blanks."""
    found = ((blank, it) for it in sorted(events) for blank, pool in guess.pools if it in pool)
    blank, event = next(found, (None, ""))
    if blank is None:
        yield guess, _SURE
        return
    heaps, pools = guess.heaps(), dict(guess.pools)
    left = {**pools, blank: _without(pools[blank], event)}
    for heap, cards in heaps.items():
        if count := cards.count(blank):
            changed = [*cards, Card(event, blank.back)]
            changed.remove(blank)
            for outcome, chance in _located(
                guess.with_heaps({**heaps, heap: changed}, left), events
            ):
                yield outcome, chance * count / len(pools[blank])
