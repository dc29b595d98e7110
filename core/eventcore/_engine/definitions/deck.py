"""Decks of event cards."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from types import EllipsisType
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, get_args

import attrs
from attrs.validators import deep_iterable, in_, instance_of, is_callable, not_, optional

from eventcore._engine.definitions.values import OPTIONAL, SecretTo, SeenBy, Step
from eventcore._engine.messages import listed

if TYPE_CHECKING:
    from eventcore._engine.playing.context import Context

MAX_CARDS = 1000
Part: TypeAlias = Literal["anywhere", "top", "top half", "bottom half", "bottom"]
NO_ZONES = (*get_args(Part), "pile", "piles", "discards", "removed", "new")
"""The names of the other places where a card can be."""
ASIDE = "(aside)"
"""Where cards that are passed round lie for a moment, until their new holder has passed too."""


@attrs.frozen
class DrawFrom(Step):
    """A step that draws one card from a deck, and plays its event, which may read `subject`."""

    deck: str
    subject: str | None = attrs.field(default=None, kw_only=True, metadata=OPTIONAL)

    def happen(self, ctx: Context[Any]) -> None:
        ctx.draw(self.deck, subject=self.subject)


@attrs.frozen
class Zone:
    """A place for cards beside the pile and the discards, such as a market or a box.

    All players see how many cards it holds. Cards that all may see lie in the order in which they
    came. Hidden ones have no order. Every deck has the zone `Zone("hand", per_player=True)`.

    Attributes:
        id: The zone's name.
        per_player: Each player has one of their own.
        secret_to: Who sees its cards: some players, `()` for nobody, or `None` for everybody.
            By default everybody sees a shared zone, and each player only their own.
    """

    id: str = attrs.field(validator=[instance_of(str), not_(in_((*NO_ZONES, ASIDE)))])
    per_player: bool = attrs.field(default=False, kw_only=True)
    secret_to: SecretTo | EllipsisType = attrs.field(default=..., kw_only=True)

    def seen_by(self, owner: str | None) -> SeenBy:
        """Return who sees the cards in this zone of `owner`."""
        given = owner if self.secret_to is ... else self.secret_to
        if given is None:
            return None
        return (given,) if isinstance(given, str) else tuple(sorted(given))

    def __str__(self) -> str:
        seen_by = self.seen_by("that player" if self.per_player else None)
        who = "everybody" if seen_by is None else listed(seen_by)
        return f"{self.id}{', one for each player' * self.per_player}, seen by {who}"


HAND = Zone("hand", per_player=True)


@attrs.frozen
class Deck:
    """A draw pile and its discards. Rules reach it through `ctx.deck(id)`.

    An expansion that gives a deck with an existing id sets only the counts it lists.

    Attributes:
        id: The deck's name.
        cards: From an event (an instance, a class or an id) to its number of cards. The count 0
            is for a card that a rule adds later, or that an expansion takes out.
        title: How the log names the deck.
        backs: Given the world and each card's event id, returns each card's back. It is called
            when play starts, and for cards that are added later. All players see the back of
            the top card, and of each card that moves.
        setup: A function of `ctx` that runs once when play starts, after all decks are shuffled.
            It can stack the deck, or deal the first hands.
        reshuffle: Shuffle the discards into a new pile as soon as the pile is empty.
        remove_marked: Take the cards of marked-off events out of the game. Otherwise they come
            up again as blanks.
        invents_backs: Given the world, returns True if `backs` makes some backs up. Real cards
            cannot match those, so with physical dice the deck then has no backs.
        zones: Further places for its cards. An expansion's zones are added to the game's.
    """

    id: str
    cards: Mapping[Any, int] = attrs.field(validator=instance_of((dict, Mapping)))
    title: str = attrs.field(default="", kw_only=True)
    backs: Callable[[Any, Sequence[str]], Sequence[str]] | None = attrs.field(
        default=None, kw_only=True
    )
    setup: Callable[[Context[Any]], object] | None = attrs.field(
        default=None, validator=optional(is_callable()), kw_only=True
    )
    reshuffle: bool = attrs.field(default=True, kw_only=True)
    remove_marked: bool = attrs.field(default=False, kw_only=True)
    invents_backs: Callable[[Any], bool] | None = attrs.field(default=None, kw_only=True)
    zones: Sequence[Zone] = attrs.field(
        default=(), validator=deep_iterable(instance_of(Zone)), kw_only=True
    )


@attrs.frozen
class LoadedDeck:
    """A deck with its expansions applied. `cards` has one event id for each physical card."""

    id: str
    title: str
    cards: tuple[str, ...]
    backs: Callable[[Any, Sequence[str]], Sequence[str]] | None
    setup: Callable[[Any], object] | None = None
    reshuffle: bool = True
    remove_marked: bool = False
    invents_backs: Callable[[Any], bool] | None = None
    zones: Mapping[str, Zone] = attrs.field(factory=lambda: {HAND.id: HAND}, hash=False)


@attrs.frozen
class DeckCard:
    """A card that a rule has drawn or looked at. Its `str` is its name, as players read it.

    It can be a field of a lasting value, an effect or a step.

    Attributes:
        event: What the card does when it is played.
        back: What its back shows, if the deck has backs.
        name: The event's title, with its id if other events have that title too.
    """

    event: Any
    back: str | None
    name: str

    @cached_property
    def id(self) -> str:
        """Its event's id."""
        return str(self.event.id)

    def __str__(self) -> str:
        return self.name
