"""Moving cards within a step: each function changes the draft's decks and logs what it did."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache, partial
from itertools import chain, zip_longest
from typing import TYPE_CHECKING, Any

import attrs

from eventcore._engine.decks import moves
from eventcore._engine.decks.deck_state import DeckState, Place
from eventcore._engine.decks.moves import DISCARDS, PILE, REMOVED, TOP, CardRecord
from eventcore._engine.decks.picking import COPY, pick_back, pick_from
from eventcore._engine.decks.pile import Card, Pile, counts_of, in_order
from eventcore._engine.definitions.deck import HAND, MAX_CARDS, LoadedDeck
from eventcore._engine.definitions.values import SeenBy, Step
from eventcore._engine.errors import InputError
from eventcore._engine.messages import say
from eventcore._engine.playing.chance import SCRIPTED, SEEDED
from eventcore._engine.playing.offering import offer
from eventcore._engine.playing.state import Task
from eventcore.records import Back, CardsMoved, Drew, PutBack, Shuffled

if TYPE_CHECKING:
    from eventcore._engine.playing.context import Context
    from eventcore._engine.playing.draft import Draft

Named = tuple[str | None, str | None]
"""A card's event id and its back. Either is `None` if any will do."""
ANY_CARD: Named = None, None
ANYWHERE = Place("anywhere")


@attrs.frozen
class Deal(Step):
    """Set up the decks that are not in play yet."""

    saved_as = "core:deal"

    def happen(self, ctx: Context[Any]) -> None:
        draft, dice = ctx._draft, ctx._draft.engine.dice
        # Picks that a ruling fixed before play are meant for its events, not for the set-up.
        fixed, dice.picks = dice.picks, ()
        try:
            set_up(draft, ctx)
            for deck in draft.game.decks:
                show_back(draft, deck)
        finally:
            dice.picks = fixed


ONLY_DEALING = (Task(Deal()),)
"""The agenda with which a game that has decks starts."""


@attrs.frozen
class MatchDeck(Step):
    """Take cards out of a deck and add others, because the rules have changed."""

    saved_as = "core:match-deck"
    deck: str
    lost: tuple[str, ...]
    added: tuple[str, ...]
    is_new: bool = False

    def happen(self, ctx: Context[Any]) -> None:
        change_cards(ctx._draft, self.deck, self.lost, self.added)
        if self.is_new and (setup := ctx._draft.game.decks[self.deck].setup):
            setup(ctx)


def set_up(draft: Draft, ctx: Context[Any], *, with_backs: bool = True) -> None:
    """Shuffle each deck that is not in play yet, and then run the `setup` of those."""
    for deck in shuffle_new_decks(draft, with_backs=with_backs):
        if deck.setup:
            deck.setup(ctx)


def shuffle_new_decks(draft: Draft, *, with_backs: bool) -> list[LoadedDeck]:
    """Shuffle each deck that is not in play yet, and return those."""
    new = [deck for deck in draft.game.decks.values() if deck.id not in draft.piles]
    for deck in new:
        backs = backs_for(draft, deck, deck.cards) if with_backs else ()
        cards = map(Card, deck.cards, backs or [None] * len(deck.cards))
        draft.piles = {**draft.piles, deck.id: DeckState(Pile(in_order(cards)))}
    return new


def has_backs(draft: Draft, deck: LoadedDeck) -> bool:
    """Return True if the deck's cards have backs. They keep what they had when play started."""
    first = draft.piles[deck.id].first_cards
    return any(card.back for card in first) if first else deck.backs is not None


def backs_for(draft: Draft, deck: LoadedDeck, events: Sequence[str]) -> tuple[str, ...]:
    """Return the backs for new cards of a deck, or `()` if its cards have none."""
    if deck.backs is None or not events or _backs_are_unknown(draft, deck):
        return ()
    backs = tuple(deck.backs(draft.world, events))
    if len(backs) != len(events):
        raise ValueError(f"{len(backs)} backs for the {len(events)} cards of {deck.id}")
    return backs


def _backs_are_unknown(draft: Draft, deck: LoadedDeck) -> bool:
    """Return True if the table draws real cards, whose backs are not those that the deck gives."""
    is_real = draft.engine.dice.physical and draft.engine.dice.host_dice is None
    return is_real and deck.invents_backs is not None and deck.invents_backs(draft.world)


def _drop_backs(draft: Draft, id: str) -> None:
    """Swap the pile and the discards for the same cards without backs."""
    deck = draft.piles[id]
    for cards, origin, target in (
        (deck.discards, DISCARDS, DISCARDS),
        (deck.pile.cards, PILE, ANYWHERE),
    ):
        if named := [(card.event, None) for card in cards]:
            move(draft, id, named, origin, REMOVED)
            move(draft, id, named, Place("new"), target)


def lost_zones(deck: DeckState, rules: LoadedDeck | None) -> list[Place]:
    """Return the zones that hold a card although the deck's rules no longer have them."""
    zones = {(it.id, it.per_player) for it in rules.zones.values()} if rules else ()
    return [it for it in deck.places if (it.name, it.player is not None) not in zones]


def viewers_of_zones(decks: Iterable[LoadedDeck]) -> dict[str, SeenBy]:
    """Return who sees each zone, by "DECK/ZONE". The name "" stands for its owner."""
    zones = ((deck.id, it) for deck in decks for it in deck.zones.values() if it != HAND)
    return {f"{id}/{it.id}": it.seen_by("" if it.per_player else None) for id, it in zones}


def match_zones(draft: Draft, before: Mapping[str, SeenBy]) -> None:
    """Put the cards of lost zones back into the pile. Show a zone that has other viewers now."""
    viewers = viewers_of_zones(draft.game.decks.values())
    for id, deck in draft.piles.items():
        for place in deck.places:
            cards, key = deck.cards_in(place), f"{id}/{place.name}"
            if place in lost_zones(deck, draft.game.decks.get(id)):
                move(draft, id, in_order(cards), place, ANYWHERE, () if deck.secrets else None)
            elif viewers.get(key) != before.get(key):
                seen_by = draft.game.decks[id].zones[place.name].seen_by(place.player)
                move(draft, id, in_order(cards), place, place, seen_by)


def change_cards(draft: Draft, id: str, lost: Iterable[str], added: Iterable[str]) -> None:
    """Take cards out of the game, from the discards first and from zones last, and add others.

    A surplus copy in a secret zone stays until it is discarded, so that nobody learns where it is.
    """
    holders, rules = _holders(draft.piles, id), draft.game.decks.get(id)
    surplus, too_many = Counter(draft.piles[id].surplus), _too_many(draft, holders)
    # A copy that a rule has removed need not leave, and one that has yet to leave may stay.
    new = [it for it in (Counter(added) - surplus).elements() if it in draft.game.events]
    surplus = surplus - Counter(added) + (Counter(lost) & (too_many - surplus))
    _owe(draft, id, surplus)
    for holder in holders:
        own = draft.game.decks.get(holder)
        for place in (DISCARDS, PILE, *draft.piles[holder].places):
            zone = own and own.zones.get(place.name)
            is_secret = zone and zone.seen_by(place.player) is not None
            _remove_surplus(draft, id, holder, place, rules.cards if rules and is_secret else ())
    if rules and new:
        backs = backs_for(draft, rules, new) if has_backs(draft, rules) else ()
        kept = [it for it in holders if it in draft.game.decks]
        holder = id if draft.piles[id].in_play else kept[-1]
        move(draft, holder, [*zip_longest(new, backs)], Place("new"), ANYWHERE)


def _remove_surplus(
    draft: Draft, id: str, holder: str, place: Place, apart_from: Collection[str] = ()
) -> None:
    """Remove those of a deck's surplus copies that lie at a place of the deck `holder`."""
    surplus = Counter(draft.piles[id].surplus)
    there = (it for _, it, _ in moves.candidates(draft.piles[holder], place))
    found = surplus & counts_of(it for it in there if it.event not in apart_from)
    if found := found and found & _too_many(draft, _holders(draft.piles, id)):
        move(draft, holder, [(it, None) for it in sorted(found.elements())], place, REMOVED)
        _owe(draft, id, surplus - found)


def _owe(draft: Draft, id: str, surplus: Counter[str]) -> None:
    deck = attrs.evolve(draft.piles[id], surplus=tuple(sorted(surplus.elements())))
    draft.piles = {**draft.piles, id: deck}


def _too_many(draft: Draft, ids: Sequence[str]) -> Counter[str]:
    """Count the cards in play beyond those listed: in some decks, or in the first of them alone."""
    listed = chain(*(draft.game.decks[it].cards for it in ids if it in draft.game.decks))
    found = counts_of(card for it in ids for card in draft.piles[it].in_play) - Counter(listed)
    return found | _too_many(draft, ids[:1]) if len(ids) > 1 else found


def _holders(decks: moves.Decks, id: str) -> list[str]:
    """Return a deck, and then those that its cards have been shuffled into."""
    now = {name: counts_of([*it.in_play, *it.removed]) for name, it in decks.items()}
    gone = counts_of(decks[id].first_cards) - now[id]
    return [
        id,
        *(name for name, it in decks.items() if gone & (now[name] - counts_of(it.first_cards))),
    ]


def draw(draft: Draft, ctx: Context[Any], deck: LoadedDeck, origin: Place = TOP) -> Card | None:
    """Draw until a card's event is final, and return that card."""
    tried: set[str] = set()
    while make_ready(draft, deck):
        if origin == TOP:
            card = _draw_top(draft, deck)
        else:
            [card] = move(draft, deck.id, [ANY_CARD], origin, DISCARDS)
            _refill(draft, deck)
        show_back(draft, deck.id)
        if deck.remove_marked and card.event in draft.marked:
            continue
        again = offer(draft, ctx, card.event)
        tidy_discards(draft, deck)
        if not again:
            return card
        tried.add(card.event)
        left = draft.piles[deck.id]
        if all(it.event in tried for it in (*left.pile.cards, *left.discards * deck.reshuffle)):
            draft.note(say("{title}: no event is left that can happen.", title=deck.title))
            return None
    draft.note(say("{title}: no card is left.", title=deck.title))
    return None


def _draw_top(draft: Draft, deck: LoadedDeck) -> Card:
    drawing = _drawing(deck.id)
    draft.piles, [card] = moves.apply(draft.piles, drawing, partial(_take, draft, TOP, None, None))
    draft.log(Drew, deck.id, card.event, draft.source)
    if len(draft.piles[deck.id].discards) > 1:
        _refill(draft, deck, drawing)
    return card


@lru_cache(256)
def _drawing(deck: str) -> Drew:
    """Return the record of a draw whose card is not settled yet."""
    return Drew(0, deck, "", "")


def make_ready(draft: Draft, deck: LoadedDeck) -> bool:
    """Do what must come before a card is taken from the pile. Return False if it has none."""
    tidy_discards(draft, deck)
    _refill(draft, deck)
    show_back(draft, deck.id)
    return not draft.piles[deck.id].pile.is_empty


def _refill(draft: Draft, deck: LoadedDeck, previous: Drew | None = None) -> None:
    state = draft.piles[deck.id]
    if state.pile.is_empty and state.discards and deck.reshuffle:
        do(draft, Shuffled(draft.turn, deck.id), previous)


def show_back(draft: Draft, id: str) -> None:
    """Settle the back of the top card, if it has one that does not show yet."""
    deck = draft.piles[id]
    if not deck.pile.back_is_due:
        return
    if _backs_are_unknown(draft, draft.game.decks[id]):
        _drop_backs(draft, id)  # The table has taken up real cards in the middle of the game.
    else:
        draft.source = SEEDED
        pick = partial(draft.choose, seen_by=()) if deck.secrets else draft.choose
        if back := pick_back(deck.pile.tops(), pick):
            do(draft, Back(draft.turn, id, back, draft.source))


def tidy_discards(draft: Draft, deck: LoadedDeck) -> None:
    """Remove discards: those of marked-off events if the deck does that, and surplus copies."""
    state = draft.piles[deck.id]
    if deck.remove_marked and (
        named := [(card.event, None) for card in state.discards if card.event in draft.marked]
    ):
        move(draft, deck.id, named, DISCARDS, REMOVED)
    for id, it in draft.piles.items() if state.first is not None else ():
        if it.surplus and deck.id in _holders(draft.piles, id):
            _remove_surplus(draft, id, deck.id, DISCARDS)


def put_back(draft: Draft, id: str, event: str, part: str) -> None:
    """Move a card of `event` from the discards into the pile."""
    if all(card.event != event for card in draft.piles[id].discards):
        return draft.note(say("The card is not among the discards, so it is not put back."))
    do(draft, PutBack(draft.turn, id, event, part))
    return show_back(draft, id)


def do(draft: Draft, record: CardRecord, previous: Drew | None = None) -> None:
    """Carry out a record that leaves nothing to chance, and log it."""
    draft.piles, _ = moves.apply(draft.piles, record, None, previous)
    draft.log_record(record)


def move(
    draft: Draft,
    id: str,
    named: Sequence[Named],
    origin: Place,
    target: Place,
    seen_by: SeenBy = None,
    **more: Any,
) -> list[Card]:
    """Move cards, log that, and return them. Raises `Impossible` unless they are at `origin`."""
    if origin.name == "new":
        check_room(draft, id, len(named))
    events, backs = zip(*named, strict=True)
    places = origin.name, target.name, origin.player, target.player
    sources: list[str] = []

    def take(deck: DeckState, nth: int) -> tuple[int, Card]:
        taken = _take(draft, origin, seen_by, target.player, deck, nth)
        sources.append(draft.source)
        return taken

    wanted = CardsMoved(draft.turn, id, events, *places, backs, seen_by=seen_by, **more)
    draft.piles, cards = moves.apply(draft.piles, wanted, None if events[0] else take)
    events, backs = zip(*cards, strict=True)
    fields = id, events, *places, backs if all(backs) else (), tuple(sources)
    draft.log(CardsMoved, *fields, wanted.reordered, wanted.depths, seen_by=seen_by)
    return cards


def check_room(draft: Draft, id: str, count: int) -> None:
    """Refuse to add so many cards to a deck that it would pass its limit."""
    deck = draft.piles[id]
    if len(deck.in_play) + len(deck.removed) + count > MAX_CARDS:
        raise InputError(f"The deck {id} would have more than {MAX_CARDS:,} cards.")


def _take(
    draft: Draft, origin: Place, seen_by: SeenBy, to: str | None, deck: DeckState, nth: int
) -> tuple[int, Card]:
    """Return a random card for the player `to`, and leave its label in `draft.source`."""
    draft.expect_card(deck, origin, nth)
    dice, source = draft.engine.dice, None
    # With real cards, a list of those that it may be would tell a player what the others hold.
    asked = () if deck.secrets or seen_by is not None else None

    def pick(labels: Sequence[str], weights: Sequence[int] | None, what: str) -> int:
        nonlocal source
        if source == SCRIPTED and dice.host_dice is None:
            return 0  # A name that the referee has fixed settles the whole card.
        # `verify` follows the seed through all the picks of one card, or through none.
        what, may_seed = (
            say("{what} for {player}", what=what, player=to) if to and what != COPY else what,
            source in (None, SEEDED),
        )
        index = draft.choose(labels, weights, what, asked, may_seed=may_seed)
        source = source or draft.source
        return index

    slot, card = pick_from(deck, origin, pick)
    if dice.picks and source is None and not draft.engine.state.waiting:
        dice.consume_fixed_pick(card.event)  # It was the only card, but a ruling may have named it.
    draft.source = source or SEEDED
    return slot, card
