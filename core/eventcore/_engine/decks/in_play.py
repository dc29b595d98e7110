"""What a rule or a referee can do with a deck: the object that `ctx.deck(id)` returns."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import reduce
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from eventcore._engine.decks import dealing, moves
from eventcore._engine.decks.dealing import ANY_CARD, Named
from eventcore._engine.decks.deck_state import DeckState, Place
from eventcore._engine.decks.moves import DISCARDS, PARTS, PILE, REMOVED, TOP, is_zone
from eventcore._engine.decks.picking import TOP_BACK
from eventcore._engine.decks.pile import Card, in_order
from eventcore._engine.definitions.deck import ASIDE, HAND, DeckCard, LoadedDeck, Part
from eventcore._engine.definitions.event import Event
from eventcore._engine.definitions.values import SecretTo, SeenBy, known_to_either
from eventcore._engine.errors import InputError
from eventcore._engine.messages import say
from eventcore._engine.names import find_name, quoted, the_place
from eventcore._engine.playing.offering import offer
from eventcore.records import Overruled, Picked, PileShuffled

if TYPE_CHECKING:
    from eventcore._engine.playing.context import Context
    from eventcore._engine.playing.draft import Draft

CardRef: TypeAlias = DeckCard | Event | type[Event] | str
_BOTTOM = Place("bottom")


class ZoneInPlay:
    """One zone of a deck. `deck.zone(id)` returns it.

    Going through it gives the `DeckCard`s that it holds at that moment. `len` is no secret.
    """

    __slots__ = ("_deck", "_place")

    def __init__(self, deck: DeckInPlay, place: Place) -> None:
        self._deck, self._place = deck, place

    def __len__(self) -> int:
        return len(self._deck._state.cards_in(self._place))

    def __iter__(self) -> Iterator[DeckCard]:
        deck = self._deck
        cards, seen_by = deck._state.cards_in(self._place), deck._seen_by(self._place)
        deck._draft.read_secret(seen_by)
        return iter(deck._wrap(cards if seen_by is None else in_order(cards)))

    def __getitem__(self, index: int) -> DeckCard:
        return list(iter(self))[index]


class DeckInPlay:
    """One deck, as a step or a ruling sees it. `ctx.deck(id)` returns it.

    A card is in the draw pile, the discards, a player's hand, another zone, or out of the game. A
    card is given as a `DeckCard` or as its event. The methods that move given cards take them
    from the hand of the player `from_hand`, from the zone `from_zone`, or with `from_pile=True`
    from the pile. Otherwise they look in the discards, then in the pile, then among the removed
    cards. If a card is not there, nothing moves, and the log says so. A pile that was searched
    for a card is shuffled. A move is seen by those who see the place that it leaves or enters.

    In a ruling, these methods use no chance, and a card that is not there is an error. A pile
    that was searched is not shuffled: the card counts as drawn.
    """

    __slots__ = ("_ctx", "_deck", "_draft", "_in_ruling")

    def __init__(self, draft: Draft, ctx: Context[Any], deck: LoadedDeck, in_ruling: bool) -> None:
        self._draft = draft
        self._ctx = ctx
        self._deck = deck
        self._in_ruling = in_ruling

    # Reading

    @property
    def size(self) -> int:
        """The number of cards in the draw pile."""
        return self._state.pile.size

    @property
    def discards(self) -> list[DeckCard]:
        """The discards, oldest first."""
        return self._wrap(self._state.discards)

    @property
    def removed(self) -> list[DeckCard]:
        """The cards that are out of the game."""
        known = self._draft.game.events
        return self._wrap(card for card in self._state.removed if card.event in known)

    @property
    def top_back(self) -> str | None:
        """The back of the top card; `None` if the pile is empty or has no backs."""
        dealing.show_back(self._draft, self._deck.id)
        return self._state.pile.top_back

    def read_back(self, backs: Iterable[str], question: str) -> str:
        """Return the back of the top card. If only a real card shows it, ask the table.

        `backs` are all that it may be, and `question` is the prompt. See `Deck.invents_backs`.
        """
        if back := self.top_back:
            return back
        draft, names = self._draft, tuple(sorted(map(str, backs)))
        if not names:
            draft.stop("no card shows its back")
        back = names[draft.choose(names, None, TOP_BACK, prompt=question)]
        draft.log(Picked, TOP_BACK, back, names, draft.source)
        return back

    @property
    def zones(self) -> list[str]:
        """The ids of the deck's zones. "hand" is one."""
        return [*self._deck.zones]

    def hand(self, player: str) -> list[DeckCard]:
        """Return the cards that a player holds. They are that player's secret."""
        return [*ZoneInPlay(self, self._hand(player))]

    def hand_size(self, player: str) -> int:
        """Return how many cards a player holds. All players know that."""
        return len(self._state.cards_in(self._hand(player)))

    def zone(self, id: str, player: str | None = None) -> ZoneInPlay:
        """Return one of the deck's zones. If each player has one, say whose."""
        zone = self._deck.zones[
            find_name(id, self._deck.zones, say("zone of {deck}:", deck=self._deck.id))
        ]
        if zone.per_player != (player is not None):
            if zone.per_player:
                raise InputError(say("The zone {id!s} belongs to a player. Say which.", id=zone.id))
            raise InputError(say("The zone {id!s} belongs to no player.", id=zone.id))
        return ZoneInPlay(self, Place(zone.id, player and self._draft.player(player)))

    # Taking cards from the pile

    def draw(self, *, from_bottom: bool = False, subject: str | None = None) -> DeckCard | None:
        """Draw a card to the discards and return it. Its event follows this step.

        The event reads `subject` as `ctx.subject`. Returns `None` if no card is left.
        """
        with self._draft.about(subject):
            card = dealing.draw(self._draft, self._ctx, self._deck, _BOTTOM if from_bottom else TOP)
        return card and self._wrap([card])[0]

    def turn_up(self, count: int = 1, *, from_bottom: bool = False) -> list[DeckCard]:
        """Draw cards to the discards and return them. Their events are not played."""
        return self._wrap(self._deal(count, from_bottom, DISCARDS))

    def deal(self, player: str | ZoneInPlay, count: int = 1, *, from_bottom: bool = False) -> None:
        """Deal cards to a player's hand or to a zone, as many as there are."""
        self._deal(count, from_bottom, self._hand(player))

    def look(self, count: int, *, secret_to: SecretTo = None) -> list[DeckCard]:
        """Show the top cards to all, or to the players `secret_to`. They stay where they are.

        Returns them from the top down: fewer than `count` if the pile has fewer.
        """
        seen_by, count = self._draft.audience(secret_to), _count(count)
        if not count or not dealing.make_ready(self._draft, self._deck):
            return []
        self._draft.read_secret(seen_by)
        return self._wrap(self._do([ANY_CARD] * min(count, self.size), TOP, TOP, seen_by))

    def arrange(self, order: Iterable[CardRef], *, secret_to: SecretTo = None) -> None:
        """Put the cards that `look` has returned in another order, from the top down."""
        if named := self._named(order):
            try:
                self._do(named, TOP, TOP, self._draft.audience(secret_to), reordered=True)
            except moves.Impossible:
                raise InputError(
                    "Only the top cards that were looked at can be arranged, "
                    f"and {', '.join(str(event) for event, _ in named)} are not those."
                ) from None
            self._log_choice(len(named))

    # Moving given cards

    def play(
        self, card: CardRef, *, from_hand: str | None = None, from_zone: ZoneInPlay | None = None
    ) -> None:
        """Discard a card from a hand or a zone. Its event follows, with `ctx.played_by` set."""
        origin = self._origin(from_hand, from_zone)
        if origin is None:
            raise InputError("A card is played with from_hand= or from_zone=.")
        for moved in self._move([card], DISCARDS, origin):
            offer(self._draft, self._ctx, moved.event, origin.player)
            dealing.tidy_discards(self._draft, self._deck)

    def discard(
        self,
        *given: CardRef,
        from_hand: str | None = None,
        from_zone: ZoneInPlay | None = None,
        from_pile: bool = False,
    ) -> None:
        """Lay cards face up on the discards. Their events are not played."""
        self._move(given, DISCARDS, self._origin(from_hand, from_zone, from_pile))

    def give(
        self,
        *given: CardRef,
        to: str | ZoneInPlay,
        from_hand: str | None = None,
        from_zone: ZoneInPlay | None = None,
        from_pile: bool = False,
    ) -> None:
        """Put cards into a player's hand, or into a zone."""
        self._move(given, self._hand(to), self._origin(from_hand, from_zone, from_pile))

    def put_back(
        self,
        *given: CardRef,
        part: Part = "anywhere",
        from_hand: str | None = None,
        from_zone: ZoneInPlay | None = None,
        from_pile: bool = False,
    ) -> None:
        """Put cards at random places in a part of the pile. From a hand, they stay secret.

        `part` is "anywhere", "top", "top half", "bottom half" or "bottom". On the top or the
        bottom, the cards lie in the given order, the first uppermost.
        """
        self._move(
            given,
            Place(find_name(part, PARTS, "part")),
            self._origin(from_hand, from_zone, from_pile),
        )

    def remove(
        self,
        *given: CardRef,
        from_hand: str | None = None,
        from_zone: ZoneInPlay | None = None,
        from_pile: bool = False,
    ) -> None:
        """Take cards out of the game, face up."""
        self._move(given, REMOVED, self._origin(from_hand, from_zone, from_pile))

    def pass_on(self, zone: str, to: Mapping[str, str]) -> None:
        """Have several players pass a whole zone at once, such as "hand". `to` says to whom."""
        zone = find_name(zone, self._deck.zones, "zone")
        left = {self.zone(zone, it)._place: self.zone(zone, to[it])._place for it in sorted(to)}
        left = {origin: target for origin, target in left.items() if origin != target}
        while left:
            # A pack that joined one that has yet to leave could not be told from it.
            free = [it for it in left if left[it] not in left]
            origin = free[0] if free else min(it for it in left if it.name == zone)
            target = left.pop(origin)
            if target in left:
                aside = Place(ASIDE, target.player)
                left[aside], target = target, aside
            seen_by = known_to_either(
                *(self._seen_by(Place(zone, it.player)) for it in (origin, target))
            )
            if cards := self._state.cards_in(origin):
                self._do(cards if seen_by is None else in_order(cards), origin, target, seen_by)

    def reveal(self, player: str | ZoneInPlay, *given: CardRef, secret_to: SecretTo = None) -> None:
        """Show the given cards of a player's hand, or of a zone. They stay there.

        With `secret_to`, only those players see them.
        """
        hand, named = self._hand(player), self._named(given)
        seen_by = known_to_either(self._seen_by(hand), self._draft.audience(secret_to))
        if self._seen_by(hand) is not None and self._find(named, [hand]):
            self._do(named, hand, hand, seen_by)
        if seen_by is None:
            self._draft.revealed()

    def add(
        self,
        *given: CardRef,
        part: Part | Literal["discards"] = "anywhere",
        back: str | None = None,
    ) -> None:
        """Put new cards into a part of the pile, as `put_back` does, or on the "discards".

        If the deck has backs, the cards get `back`, or else what the deck's `backs` returns.
        """
        named, target = self._named(given), Place(find_name(part, (*PARTS, "discards"), "part"))
        events = [str(event) for event, _ in named]
        backs: Sequence[str | None] = [back or own for _, own in named]
        if not dealing.has_backs(self._draft, self._deck):
            if any(backs) and (target != TOP or not self._in_ruling):
                raise InputError(
                    say("The cards of the deck {deck} have no backs.", deck=self._deck.id)
                )
        elif not all(backs):
            backs = dealing.backs_for(self._draft, self._deck, events) or backs
        if events:
            self._do([*zip(events, backs, strict=True)], Place("new"), target)
            self._log_choice(len(events) * (target == TOP))
            self._finish()

    # Shuffling

    def shuffle(self) -> None:
        """Shuffle the draw pile."""
        dealing.do(self._draft, PileShuffled(self._draft.turn, self._deck.id))
        self._finish()

    def shuffle_in(self, other: str | None = None, *, on_top: bool = False) -> None:
        """Shuffle the discards, or the pile of the deck `other`, into the draw pile.

        With `on_top=True` those cards are shuffled by themselves, and laid on the pile.
        """
        draft, id = self._draft, self._deck.id
        if other is not None:
            other = find_name(other, [it for it in draft.game.decks if it != id], "other deck")
            self._ctx.deck(other)
            if len({dealing.has_backs(draft, draft.game.decks[it]) for it in (id, other)}) > 1:
                raise InputError(say("Only one of the decks {a} and {b} has backs.", a=other, b=id))
            dealing.check_room(draft, id, draft.piles[other].pile.size)
        dealing.tidy_discards(draft, self._deck)
        dealing.do(draft, PileShuffled(draft.turn, id, other is None, other, on_top))
        self._finish()

    def stack(
        self, given: Iterable[CardRef], *, piles: int | None = None, within: int | None = None
    ) -> None:
        """Spread special cards through the pile, as many games do at set-up.

        The other cards are shuffled and split into equal piles, the larger ones first. The given
        cards are dealt to those at random, and each pile is shuffled. Then the piles are stacked.

        Args:
            given: The special cards. They are among the deck's cards.
            piles: The number of piles. By default there is one for each special card.
            within: Shuffle only so many cards at the bottom of each pile, the special ones
                included.
        """
        named = self._named(given)
        count = len(named) if piles is None else _count(piles)
        if not named or not count:
            raise InputError("A deck is stacked with one card or more, in one pile or more.")
        if self._gather(named, [PILE, REMOVED, DISCARDS]):
            depths = _depths_in_piles(self.size - len(named), len(named), count, within)
            self._do(named, PILE, Place("piles"), depths=depths)
            self._finish()

    @property
    def _state(self) -> DeckState:
        return self._draft.piles[self._deck.id]

    def _do(self, named: Sequence[Named], *where: Any, **more: Any) -> list[Card]:
        return dealing.move(self._draft, self._deck.id, named, *where, **more)

    def _deal(self, count: int, from_bottom: bool, target: Place) -> list[Card]:
        dealt, count = list[Card](), min(_count(count), self.size + len(self._state.discards))
        while len(dealt) < count and dealing.make_ready(self._draft, self._deck):
            blanks = [ANY_CARD] * min(count - len(dealt), self.size)
            dealt += self._do(
                blanks, _BOTTOM if from_bottom else TOP, target, self._seen_by(target)
            )
        dealing.make_ready(self._draft, self._deck)
        return dealt

    def _move(self, given: Iterable[CardRef], target: Place, origin: Place | None) -> list[Card]:
        """Move cards from `origin`, or from wherever they are. None moves if one is not found."""
        named, origins = self._named(given), [origin] if origin else self._places_to_look(target)
        found, moved = self._find(named, origins), []
        if target == TOP and len(found) > 1:  # Only one move keeps the cards in their order.
            self._gather(named, origins)
            found = {PILE: named}
        for place, those in found.items():
            seen_by = known_to_either(self._seen_by(place), self._seen_by(target))
            if place == PILE and target.name in PARTS:
                seen_by = None
            if place == PILE and not self._in_ruling:
                dealing.do(self._draft, PileShuffled(self._draft.turn, self._deck.id))
            moved += self._do(those, place, target, seen_by)
            # Before the first turn, a ruling only tells how the cards of a real game have fallen.
            has_dealt = place == PILE and is_zone(target) and self._draft.engine.state.started
            self._log_choice(len(those) * (target == TOP or has_dealt))
            if seen_by is None and is_zone(place) and self._seen_by(place) is not None:
                self._draft.revealed()
        self._finish()
        return moved

    def _places_to_look(self, target: Place) -> list[Place]:
        places = [PILE, DISCARDS, REMOVED] if self._in_ruling else [DISCARDS, PILE, REMOVED]
        if target.name in PARTS and not (self._in_ruling and target == TOP):
            places.remove(PILE)
        return [place for place in places if place != target]

    def _gather(self, named: Sequence[Named], origins: Sequence[Place]) -> bool:
        """Have all the cards in the pile. False if one of them is not found."""
        found = self._find(named, origins)
        for origin, those in found.items():
            if origin != PILE:
                self._do(those, origin, Place("anywhere"))
        return bool(found)

    def _find(self, named: Sequence[Named], origins: Sequence[Place]) -> dict[Place, list[Named]]:
        """Return the cards by the first of `origins` that has them. Empty if one is missing."""
        left = [(it, card) for it in origins for _, card, _ in moves.candidates(self._state, it)]
        found: dict[Place, list[Named]] = {}
        for event, back in named:
            for origin, card in left:
                if card.event == event and back in (None, card.back):
                    left.remove((origin, card))
                    found.setdefault(origin, []).append((event, back))
                    break
            else:
                where = reduce(_either, map(_in_words, origins))
                words = {"deck": self._deck.id, "card": event, "where": where}
                problem = say("The deck {deck} has no more cards of {card} in {where}", **words)
                if self._in_ruling:
                    raise InputError(say("{problem}.", problem=problem))
                seen_by = self._seen_by(origins[0]) if is_zone(origins[0]) else None
                self._draft.note(say("{problem}, so nothing moves.", problem=problem), seen_by)
                return {}
        return found

    def _finish(self) -> None:
        if not self._draft.is_ruling:
            dealing.show_back(self._draft, self._deck.id)

    def _log_choice(self, count: int) -> None:
        """Log that a ruling has chosen cards which chance should give. `verify` looks for that."""
        if self._in_ruling and count:
            self._draft.log(
                Overruled,
                "deck",
                say("The referee chooses cards: {count}", count=count),
                fixed=count,
            )

    def _hand(self, given: str | ZoneInPlay) -> Place:
        if not isinstance(given, ZoneInPlay):
            return Place(HAND.id, self._draft.player(given))
        if given._deck._deck.id != self._deck.id:
            raise InputError(f"The zone {given._place.name} belongs to another deck.")
        return given._place

    def _origin(
        self, from_hand: str | None, from_zone: ZoneInPlay | None, from_pile: bool = False
    ) -> Place | None:
        if from_zone is not None:
            return self._hand(self.zone(from_zone) if isinstance(from_zone, str) else from_zone)
        return self._hand(from_hand) if from_hand is not None else PILE if from_pile else None

    def _seen_by(self, place: Place) -> SeenBy:
        """Return who sees the cards at a place."""
        if zone := self._deck.zones.get(place.name):
            return zone.seen_by(place.player)
        return None if place in (DISCARDS, REMOVED) else ()

    def _named(self, given: Iterable[CardRef]) -> list[Named]:
        named: list[Named] = []
        for it in given:
            if isinstance(it, DeckCard):
                named.append((it.id, it.back))
            elif isinstance(it, list | tuple | set | ZoneInPlay):
                raise InputError("Pass the cards one by one, as *cards, and not as a list.")
            else:
                named.append((self._draft.game.event(it).id, None))
        return named

    def _wrap(self, those: Iterable[Card]) -> list[DeckCard]:
        return [self._draft.rules.card(*it) for it in those]


def _in_words(place: Place) -> str:
    name = the_place("removed cards" if place == REMOVED else place.name)
    return say("{place} of {owner}", place=name, owner=place.player) if place.player else name


def _either(others: str, last: str) -> str:
    return say("{others} or {last}", others=others, last=last)


def _count(count: int) -> int:
    if not isinstance(count, int) or count < 0:
        raise InputError(say("A number of cards is 0 or more, not {given}.", given=quoted(count)))
    return count


def _depths_in_piles(
    others: int, special: int, piles: int, within: int | None
) -> tuple[tuple[int, int], ...]:
    """The depths between which each special card goes in, from the top pile down."""
    depths, start = [], 0
    for pile in range(min(piles, special)):
        size, count = (len(range(pile, total, piles)) for total in (others, special))
        if within is not None and _count(within) < count:
            raise InputError(f"{count} cards cannot lie within the bottom {within} of a pile.")
        mixed = size if within is None else min(size, within - count)
        depths += [(start + size - mixed, start + size + nth) for nth in range(count)]
        start += size + count
    return tuple(depths)
