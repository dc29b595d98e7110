"""Following the cards of a saved log, to see whether the seed gives them."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

import attrs

from eventcore._engine.decks import moves
from eventcore._engine.decks.deck_state import DeckState
from eventcore._engine.decks.moves import CardRecord, Decks, Impossible
from eventcore._engine.decks.picking import FACE, pick_back, pick_card, pick_from
from eventcore._engine.decks.pile import Card, Pile, in_order
from eventcore._engine.playing.chance import SEEDED, weighted_index
from eventcore._engine.saving.layout import OldRecords
from eventcore._verify.faults import compare
from eventcore.records import Back, CardsMoved, Drew, PileShuffled, Upgraded


class _LostTrack(Exception):
    """The log does not tell which of two like cards was taken from a physical pile."""


class CardCheck:
    """Plays the card records again, from the cards with which the `saved` decks started.

    Attributes:
        decks: Those about which the records so far have told all.
    """

    def __init__(
        self, saved: Decks, history: Sequence[OldRecords], below: Callable[[int], int]
    ) -> None:
        self._saved = saved
        self._below = below
        self._upgrades: list[Upgraded] = []
        first = {id: deck.first_cards for id, deck in saved.items()}
        for old in reversed(history):
            first |= {id: in_order(cards) for id, cards in old.cards.items() if id in first}
        self.decks: Decks = {id: DeckState(Pile(cards)) for id, cards in first.items()}
        self._history = history

    def upgrade(self, record: Upgraded, index: int) -> None:
        """Take in that events were renamed. Only decks that were in play then have old ids."""
        earlier = [it for it in self._history if it.before <= index]
        in_play, decks = earlier[-1].cards if earlier else {}, self.decks.items()
        self.decks = {id: it.renamed(record.renamed) if id in in_play else it for id, it in decks}
        if record.drawn:
            self._upgrades.append(record)

    def follow(self, record: CardRecord, previous: object, *, is_fixed: bool) -> None:
        """Take in a record. Raises `Impossible` or `Forged` if it is wrong.

        `is_fixed` says that a ruling has named the cards which the seed does not give.
        """
        other = record.other if isinstance(record, PileShuffled) else None
        involved = {record.deck, other or record.deck}
        try:
            if not involved <= self.decks.keys():
                raise _LostTrack
            self._check(record, self.decks[record.deck].pile)
            take = None
            if isinstance(record, CardsMoved | Drew) and sources_of(record):
                take = partial(self._take, record, is_fixed)
            self.decks, _ = moves.apply(self.decks, record, take, previous)
        except _LostTrack:
            self.decks = {id: it for id, it in self.decks.items() if id not in involved}

    def differences(self) -> Iterator[str]:
        """Name the decks that the records so far do not leave as they are saved."""
        return (id for id, it in self.decks.items() if _essence(it) != _essence(self._saved[id]))

    def _check(self, record: CardRecord, pile: Pile) -> None:
        """Refuse a record that play never writes."""
        if isinstance(record, Back | Drew) and pile.back_is_due != isinstance(record, Back):
            raise Impossible
        if isinstance(record, Back):
            tops = pile.tops()
            if record.source == SEEDED:
                compare(pick_back(tops, partial(self._pick, None)), record.back)
            if all(card.back != record.back for _, card, _ in tops):
                raise Impossible
        elif isinstance(record, CardsMoved):
            by_chance = record.origin in ("top", "bottom") and not record.reordered
            if len(record.sources) != len(record.events) * by_chance or None in record.events:
                raise Impossible

    def _take(
        self, move: CardsMoved | Drew, fixed: bool, deck: DeckState, nth: int
    ) -> tuple[int, Card]:
        origin, (event, back) = moves.places_of(move)[0], moves.cards_of(move)[nth]
        if deck.pile.is_empty:
            raise Impossible
        if sources_of(move)[nth] == SEEDED:
            slot, card = pick_from(deck, origin, partial(self._pick, event))
            self._upgrades = [
                attrs.evolve(it, drawn=it.drawn - 1) for it in self._upgrades if it.drawn > 1
            ]
            compare(card.event, event)
            if back is not None:
                compare(card.back, back)
            return slot, card
        among = moves.candidates(deck, origin)
        fitting = [it for it in among if it[1].event == event and back in (None, it[1].back)]
        if not fitting:
            raise Impossible
        is_named = fixed and any(card.event != event for _, card, _ in among)
        if not is_named and len({it[:2] for it in fitting}) > 1:
            raise _LostTrack
        return pick_card(fitting, lambda *_: 0)

    def _pick(
        self, event: str | None, labels: Sequence[str], weights: Sequence[int] | None, what: str
    ) -> int:
        """Return the seed's pick, which should be `event` if it is a card's face.

        A step that waited during an upgrade drew its cards in the order of their old ids.
        """
        ticket = self._below(sum(weights) if weights else len(labels))
        picks, names = [weighted_index(weights, ticket) if weights else ticket], labels
        for upgrade in reversed(self._upgrades) if what == FACE else ():
            old_ids = {new: old for old, new in upgrade.renamed.items()}
            names = [old_ids.get(it, it) for it in names]
            order = sorted(range(len(labels)), key=names.__getitem__)
            shares = [weights[it] if weights else 1 for it in order]
            picks.append(order[weighted_index(shares, ticket)])
        return next((it for it in picks if labels[it] == event), picks[0])


def sources_of(record: CardRecord) -> tuple[str, ...]:
    """Return the source of each card or back that a record has by chance."""
    return (record.source,) if isinstance(record, Drew | Back) else getattr(record, "sources", ())


def _essence(deck: DeckState) -> object:
    """Return what must be equal, without the order of cards that were shuffled together.

    Saves of format 1 do not say who has seen a card that was put on top.
    """
    pile = deck.pile
    clues = [
        (attrs.evolve(it, card=None), it.card and in_order(pile.group_of(slot)))
        for slot, it in enumerate(pile.clues)
    ]
    held = {place: in_order(deck.cards_in(place)) for place in deck.places}
    seen = pile.seen if deck.secrets else ()
    return pile.loose, clues, pile.top_back, seen, deck.discards, held, deck.removed, deck.secrets
