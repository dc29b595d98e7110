"""The verbs of a ruling as data, for forms, command lines and protocols.

Each class stands for a method of `eventcore.Ruling`. Its docstring and typed fields are enough
to build a form. A field that holds a name has the metadata `{"names": KIND}`, where KIND is
"event", "phase", "table", "deck", "player", "expansion" or "place". A place is a player's hand,
"Ada"; a zone, "market"; or a player's zone, "pack of Ada".
"""

import re
from collections.abc import Mapping
from typing import Any, ClassVar, Literal, dataclass_transform

import attrs

import eventcore
from eventcore import (
    Effect,
    Game,
    InputError,
    Lasting,
    Names,
    Ruling,
    Signal,
    find_name,
    quoted,
    say,
)

__all__ = ["VERBS", "Verb", "read"]

VERBS: dict[str, type["Verb"]] = {}
"""Every verb's class, by its name."""
_Part = Literal["anywhere", "top", "top half", "bottom half", "bottom"]


@dataclass_transform()
class Verb:
    """One thing that a ruling does."""

    name: ClassVar[str]
    """Its name in data and on the command line: "skip_to" for the class `SkipTo`."""

    def __init_subclass__(cls) -> None:
        """Make the class a frozen attrs class, and add it to `VERBS`."""
        attrs.frozen(cls, slots=False)
        if not cls.__name__.startswith("_"):
            cls.name = re.sub(r"\B(?=[A-Z])", "_", cls.__name__).lower()
            VERBS[cls.name] = cls

    def apply(self, ruling: Ruling[Any]) -> None:
        """Carry it out as a part of `ruling`."""
        getattr(ruling, self.name)(**vars(self))


def read(game: Game[Any], data: object) -> Verb:
    """Return the verb for JSON data such as `{"verb": "skip_to", "turn": 121}`."""
    if not isinstance(data, Mapping) or "verb" not in data:
        raise InputError(f'A verb is an object with the field "verb", not {quoted(data)}.')
    name = find_name(data["verb"], VERBS, "verb")
    return game.from_data({key: it for key, it in data.items() if key != "verb"}, VERBS[name], name)


def _name_of(kind: str, **more: Any) -> Any:
    return attrs.field(metadata={"names": kind}, **more)


class SkipTo(Verb):
    """Move to a later turn, without playing the turns between."""

    turn: int
    phase: str | None = _name_of("phase", default=None)


class MarkOff(Verb):
    """Mark an event off, so that it cannot happen again; or undo that."""

    event: str = _name_of("event")
    marked: bool = True


class Begin(Verb):
    """Put a lasting value in force: for some turns, until a phase or a signal, or for good."""

    value: Lasting
    event: str | None = _name_of("event", default=None)
    turns: int | None = None
    until_start_of: str | None = _name_of("phase", default=None)
    until_end_of: str | None = _name_of("phase", default=None)
    until_signal: Signal | None = None
    one_use: bool = False
    secret_to: tuple[str, ...] | None = _name_of("player", default=None)

    def apply(self, ruling: Ruling[Any]) -> None:
        ends = [self.until_start_of, self.until_end_of, self.until_signal]
        if len(ends) - ends.count(None) > 1 or (self.until_signal and self.turns is not None):
            raise InputError(
                say("A value has one end: turns, a phase with or without turns, or a signal.")
            )
        # With a phase, `turns` says in which turn, and this one counts as 1.
        last_turn = None if self.turns is None else eventcore.turns(self.turns)
        ahead, until = last_turn.turns_ahead if last_turn else 0, self.until_signal or last_turn
        if self.until_start_of:
            until = eventcore.start_of(self.until_start_of, turns_ahead=ahead)
        elif self.until_end_of:
            until = eventcore.end_of(self.until_end_of, turns_ahead=ahead)
        ruling.begin(
            self.value,
            until=until,
            one_use=self.one_use,
            secret_to=self.secret_to,
            event=self.event,
        )


class End(Verb):
    """Take a lasting value out of force."""

    value: Lasting


class Replace(Verb):
    """Change a lasting value that is in force. It keeps its expiry."""

    old: Lasting
    new: Lasting


class Reveal(Verb):
    """Show a secret lasting value to all players."""

    value: Lasting

    def apply(self, ruling: Ruling[Any]) -> None:
        if self.value not in ruling.in_force(Lasting):
            raise InputError(say("{value} is not in force.", value=quoted(self.value)))
        ruling.reveal(self.value)


class Emit(Verb):
    """Change the board."""

    effect: Effect
    secret_to: tuple[str, ...] | None = _name_of("player", default=None)

    def apply(self, ruling: Ruling[Any]) -> None:
        ruling.emit(self.effect, secret_to=self.secret_to)


class Notify(Verb):
    """Send a signal to the lasting values, without its usual checks."""

    signal: Signal


class Note(Verb):
    """Write a line in the log."""

    text: str
    secret_to: tuple[str, ...] | None = _name_of("player", default=None)


class Roll(Verb):
    """Roll dice, such as 2d6."""

    dice: str
    why: str = ""
    secret_to: tuple[str, ...] | None = _name_of("player", default=None)


class Pick(Verb):
    """Pick one of several names at random."""

    among: tuple[str, ...]
    what: str = "target"
    secret_to: tuple[str, ...] | None = _name_of("player", default=None)


class RollOn(Verb):
    """Roll on a table, and play the result."""

    table: str = _name_of("table")
    subject: str | None = None

    def apply(self, ruling: Ruling[Any]) -> None:
        ruling.then(eventcore.RollOn(self.table), subject=self.subject)


class Draw(Verb):
    """Draw a card, and play it."""

    deck: str = _name_of("deck")
    subject: str | None = None

    def apply(self, ruling: Ruling[Any]) -> None:
        ruling.then(eventcore.DrawFrom(self.deck), subject=self.subject)


class _OnDeck(Verb):
    """Stands for a method of `ruling.deck(deck)`, whose name has no "_cards"."""

    deck: str = _name_of("deck")

    def apply(self, ruling: Ruling[Any]) -> None:
        fields = {**vars(self)}
        deck = ruling.deck(fields.pop("deck"))
        for key in fields.keys() & {"player", "to", "from_hand"}:
            zone, _, owner = (fields[key] or "").partition(" of ")
            if fields[key] not in ruling.players and Names(deck.zones).spell(zone) in deck.zones:
                del fields[key]
                fields[key.replace("hand", "zone")] = deck.zone(zone, owner or None)
        getattr(deck, self.name.removesuffix("_cards"))(*fields.pop("cards", ()), **fields)


class Deal(_OnDeck):
    """Deal random cards to a player's hand, or to a zone."""

    player: str = _name_of("place")
    count: int = 1


class DiscardCards(_OnDeck):
    """Lay cards on the discards without playing them, such as those that were already drawn."""

    cards: tuple[str, ...] = _name_of("event")
    from_hand: str | None = _name_of("place", default=None)


class GiveCards(_OnDeck):
    """Put cards into a player's hand, or into a zone."""

    to: str = _name_of("place")
    cards: tuple[str, ...] = _name_of("event")
    from_hand: str | None = _name_of("place", default=None)


class PutBackCards(_OnDeck):
    """Put cards into a part of the draw pile. On top, the first is the uppermost."""

    cards: tuple[str, ...] = _name_of("event")
    part: _Part = "anywhere"
    from_hand: str | None = _name_of("place", default=None)


class RemoveCards(_OnDeck):
    """Take cards out of the game."""

    cards: tuple[str, ...] = _name_of("event")
    from_hand: str | None = _name_of("place", default=None)


class AddCards(_OnDeck):
    """Put new cards into a part of the draw pile, or on the discards."""

    cards: tuple[str, ...] = _name_of("event")
    part: Literal[_Part, "discards"] = "anywhere"
    back: str | None = None


class Shuffle(_OnDeck):
    """Shuffle a draw pile."""


class ShuffleIn(_OnDeck):
    """Shuffle the discards, or another deck, into a draw pile or onto its top."""

    other: str | None = _name_of("deck", default=None)
    on_top: bool = False


class Then(Verb):
    """Play an event, unless it is marked off or its conditions fail."""

    event: str = _name_of("event")
    subject: str | None = None

    def apply(self, ruling: Ruling[Any]) -> None:
        ruling.then(self.event, subject=self.subject)


class Force(Verb):
    """Play an event whatever its conditions. To choose its target, fix the next picks too."""

    event: str = _name_of("event")
    subject: str | None = None


class NextRolls(Verb):
    """Fix the totals of the next rolls."""

    totals: tuple[int, ...]

    def apply(self, ruling: Ruling[Any]) -> None:
        ruling.next_rolls(*self.totals)


class NextPicks(Verb):
    """Fix what the next random picks and draws choose."""

    names: tuple[str, ...]

    def apply(self, ruling: Ruling[Any]) -> None:
        ruling.next_picks(*self.names)


class Reroll(Verb):
    """Make the dice fall differently from here on. After an undo, that is a re-roll."""


class ChangeRules(Verb):
    """Change some options, or say which expansions are on from now."""

    options: Mapping[str, bool | int | str] | None = None
    expansions: tuple[str, ...] | None = _name_of("expansion", default=None)


class DropStep(Verb):
    """Drop the step that waits for an answer."""


class DropFailure(Verb):
    """Get past an error: drop the next step, signal handler or effect that fails."""


class ForgetAnswers(Verb):
    """Forget all answers about the board, so that they are asked anew."""


class SetAnswer(Verb):
    """Give or correct an answer about the real board. The question is a method of the World."""

    question: str
    answer: bool | int | str | tuple[str, ...] | Mapping[str, bool | int | str] | None
    arguments: Mapping[str, bool | int | str] = attrs.field(factory=dict)
