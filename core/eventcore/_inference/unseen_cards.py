"""What a player of a session knows of the cards: the next card's chances, and new deals."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from copy import copy
from fractions import Fraction
from random import Random
from typing import NamedTuple, TypeVar

from eventcore._engine.decks import dealing
from eventcore._engine.decks.dealing import ONLY_DEALING
from eventcore._engine.decks.deck_state import DeckState
from eventcore._engine.decks.moves import Decks, Impossible
from eventcore._engine.decks.pile import Card, Pile
from eventcore._engine.definitions.deck import LoadedDeck
from eventcore._engine.definitions.values import is_seen
from eventcore._engine.errors import InputError
from eventcore._engine.playing.chance import SessionChance, digest
from eventcore._engine.playing.context import Context
from eventcore._engine.playing.draft import Draft, Stopped, Suspended, Unanswered
from eventcore._engine.playing.engine import Engine
from eventcore._engine.playing.log import LogStore
from eventcore._engine.playing.view import without_secrets
from eventcore._inference.knowledge import MAX_GUESSES, Guess, Knowledge
from eventcore._inference.rewinding import BeforeStep
from eventcore.records import CardsMoved, Hidden, Record

V = TypeVar("V")

_LIMITS = MAX_GUESSES, 8 * MAX_GUESSES
"""A sample of the guesses may turn out to hold none that fits. Then a larger one is tried."""


class Read(NamedTuple):
    """How far one player has read the log. A session keeps it, and its forks share it.

    Attributes:
        log: The records as the player sees them.
        cards: What the first `followed` of them tell about the cards.
    """

    log: LogStore
    cards: Knowledge | None = None
    followed: int = 0


def read_log(engine: Engine, player: str | None) -> Read:
    """Bring a player's reading of the log up to date. This reads only the new records."""
    log = engine.log
    log.catch_up()
    read: Read = engine.readings.get(player) or Read(LogStore("", log.start))
    if (done := len(read.log)) < len(log):
        new = log.records(done, len(log))
        if any(_is_blank(it) and is_seen(it.seen_by, player) for it in new):
            raise InputError(f"This is another player's fork, which lacks what {player} has seen.")
        read = read._replace(log=read.log.branch())
        read.log.entries.extend(without_secrets(new, player))
    engine.readings[player] = read
    return read


def _is_blank(record: Record) -> bool:
    return isinstance(record, Hidden) or (isinstance(record, CardsMoved) and None in record.events)


def next_card(engine: Engine, id: str, player: str | None) -> dict[str, Fraction]:
    """Return the chance of each event to be a deck's next card, as `player` knows the deck."""
    piles = engine.state.shown_piles
    known = _knowledge(engine, player, piles, _after) if id in piles else None
    if id not in piles:
        piles = _before_play(engine)
    guesses = known.guesses if known else {Guess(((id, piles[id]),)): Fraction(1)}
    chances: dict[str, Fraction] = defaultdict(Fraction)
    for guess, weight in guesses.items():
        deck, pools, shares = guess.deck(id), dict(guess.pools), Counter[Card]()
        refills = deck.pile.is_empty and engine.game.decks[id].reshuffle
        for _, card, share in (Pile(deck.discards) if refills else deck.pile).tops():
            shares[card] += share
        total = shares.total()
        for card, share in shares.items():
            events = pools.get(card, (card.event,))
            for event, count in Counter(events).items():
                chances[event] += weight * Fraction(share * count, total * len(events))
    return dict(sorted(chances.items()))


def _before_play(engine: Engine) -> Decks:
    """Return the decks as their `setup` leaves them, up to its first chance or question."""
    dice, log = SessionChance("none", physical=True), LogStore("")
    trial = Engine(engine.rules, engine.world, engine.state.copy(), log, dice, engine.origin, None)
    draft = Draft(trial, ONLY_DEALING[0])
    with suppress(Suspended, Stopped, Unanswered):
        dealing.set_up(draft, Context(draft), with_backs=False)
    in_play = engine.state.piles.items()
    if any(
        it.secrets and (draft.piles[id] != it or draft.secret is not None) for id, it in in_play
    ):
        raise InputError("A new deck has yet to be set up, from cards that not all have seen.")
    return draft.piles


def new_deals(engine: Engine, player: str, seed: str) -> Callable[[], Decks] | None:
    """Return a function that deals anew the cards that `player` has not seen, if there are any.

    The deals are of the decks before the step that waits.
    """
    real = engine.state.piles
    known = _knowledge(engine, player, real, lambda it, seen: BeforeStep(it, seen) if seen else it)
    if known is None:
        return None
    random = Random(digest(seed, b"eventcore-deal"))
    return lambda: {
        id: _like(real[id], it, engine.game.decks.get(id)) for id, it in known.deal(random).items()
    }


def _like(real: DeckState, dealt: DeckState, rules: LoadedDeck | None) -> DeckState:
    """Return a dealt deck with those details of the real one that all players know."""
    pile = Pile(dealt.pile.loose, dealt.pile.clues, real.pile.top_back, real.pile.seen)
    held, zones = dealt.held, rules.zones.values() if rules else ()
    if open_zones := {
        it.id for it in zones if it.seen_by("anybody" if it.per_player else None) is None
    }:
        held = tuple(it for it in held if it.place.name not in open_zones)
        held += tuple(it for it in real.held if it.place.name in open_zones)
    return real.with_cards(pile, dealt.discards, held)


def _after(known: Knowledge, records: Sequence[Record]) -> Knowledge:
    known = copy(known)
    for record in records:
        known.follow(record)
    return known


def _knowledge(
    engine: Engine,
    player: str | None,
    decks: Decks,
    go_on: Callable[[Knowledge, Sequence[Record]], V],
) -> V | None:
    """Return what `go_on` makes of the log and of the waiting step, as a player sees them.

    It is `None` if the decks hide nothing.
    """
    state = engine.state
    has_secrets = any(deck.secrets for deck in state.shown_piles.values())
    if not decks or not (has_secrets or any(map(_has_copies, decks.values()))):
        return None
    problem = "This session does not hold its whole log"
    if engine.logs and not engine.log.start and not engine.origin.has_gaps:
        seen = without_secrets(state.waiting.records, player) if state.waiting else ()
        for limit in _LIMITS:
            with suppress(Impossible):
                return go_on(_follow_log(engine, player, decks, limit), seen)
        problem = "No deal was found that fits the log"
    if has_secrets:
        raise InputError(f"{problem}, so it cannot tell what {player or 'an onlooker'} has seen.")
    return None


def _has_copies(deck: DeckState) -> bool:
    """Return True if two cards may look alike. Nobody sees which of them is drawn."""
    cards = [*deck.in_play, *deck.removed]
    return deck.first is not None or len(set(cards)) < len(cards)


def _follow_log(engine: Engine, player: str | None, decks: Decks, limit: int) -> Knowledge:
    log, known, followed = read_log(engine, player)
    if known is None or known.deck_ids != decks.keys() or known.limit < limit:
        known, followed = Knowledge(decks, limit), 0
    if followed < len(log):
        known = _after(known, log.records(followed, len(log)))
    guess = next(iter(known.guesses))
    for id, deck in engine.state.piles.items():
        # Saves of format 2 do not say whether their log has gaps.
        if (deck.discards, len(deck.held)) != (guess.deck(id).discards, len(guess.deck(id).held)):
            raise Impossible
    engine.readings[player] = Read(log, known, len(log))
    return known
