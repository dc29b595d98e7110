"""The records of `Session.log`. Match on their classes, or read `kind` and `text`."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import groupby as _groupby
from typing import Any, ClassVar

import attrs

from eventcore._engine.data.convert import to_data as _to_data
from eventcore._engine.definitions import values as _values
from eventcore._engine.definitions.deck import ASIDE as _ASIDE
from eventcore._engine.definitions.table import modifier_words as _modifier_words
from eventcore._engine.definitions.values import OPTIONAL as _OPTIONAL
from eventcore._engine.messages import joined as _joined
from eventcore._engine.messages import say, say_n
from eventcore._engine.messages import with_capital as _with_capital
from eventcore._engine.messages import without_stop as _without_stop
from eventcore._engine.names import spaced as _spaced
from eventcore._engine.names import the_deck as _deck
from eventcore._engine.names import the_place as _the

__all__ = [
    "Back",
    "Began",
    "CardsMoved",
    "Changed",
    "Decided",
    "Drew",
    "Dropped",
    "Emitted",
    "Ended",
    "Happened",
    "Hidden",
    "Hit",
    "MarkedOff",
    "Missed",
    "NewPhase",
    "NewTurn",
    "Note",
    "Notified",
    "Overruled",
    "Picked",
    "PileShuffled",
    "PutBack",
    "Record",
    "Revealed",
    "Rolled",
    "RulesChanged",
    "Ruling",
    "Shuffled",
    "Skipped",
    "Upgraded",
    "Word",
]


@attrs.frozen
class Record(_values.Logged):
    """One thing that has happened.

    Attributes:
        turn: The turn in which it happened.
        seen_by: The players who may see it, if it is secret. Otherwise `None`.
    """

    kind: ClassVar[str]
    of_chance: ClassVar[bool] = False
    """Whether it tells of dice or cards. Such a record stays when its step is dropped."""
    turn: int
    seen_by: tuple[str, ...] | None = attrs.field(
        default=None, kw_only=True, repr=False, metadata=_OPTIONAL
    )

    @property
    def text(self) -> str:
        """One line of English."""
        raise NotImplementedError

    @property
    def outcome(self) -> int | str | None:
        """The total or the name that chance gave. `None` if this record tells of no such thing."""
        return None

    def is_seen_by(self, player: str | None) -> bool:
        """Return True if `player` may see all of it. `None` stands for an onlooker."""
        return _values.is_seen(self.seen_by, player)

    def hidden(self) -> Record:
        """Return what the players see who may not see this record."""
        return Hidden(self.turn, seen_by=self.seen_by)

    def to_data(self) -> dict[str, Any]:
        """Return the record as JSON data: `kind`, its fields, and `text`."""
        return {**_to_data(self), "text": self.text}

    def __str__(self) -> str:
        return self.text


@attrs.frozen
class Hidden(Record):
    """A placeholder in a view, for a record that is another player's secret."""

    kind = "hidden"

    @property
    def text(self) -> str:
        return say("Something happens in secret, seen by {players}", players=self.seen_by or ())


@attrs.frozen
class NewTurn(Record):
    """A heading before the records of a turn."""

    kind = "turn"
    date: str

    @property
    def text(self) -> str:
        return self.date


@attrs.frozen
class NewPhase(Record):
    """A heading before the records of a phase. A phase in which nothing happens has none."""

    kind = "phase"
    phase: str

    @property
    def text(self) -> str:
        name = self.phase[:1].upper() + _spaced(self.phase[1:])
        return name if name.endswith("phase") else say("{name} phase", name=name)


@attrs.frozen
class Rolled(Record):
    """A roll of dice.

    Attributes:
        total: What the dice showed, before any modifier.
        source: "seeded", "scripted", "physical", or the label of a host's dice.
        avoid: The totals that would have been rolled again.
        modifiers: Each modifier as (reason, amount).
        table: The id of the table that it was rolled on, if any.
    """

    kind = "roll"
    of_chance = True
    dice: str
    total: int
    why: str
    source: str
    avoid: tuple[int, ...] = ()
    modifiers: tuple[tuple[str, int], ...] = attrs.field(
        default=(), kw_only=True, metadata=_OPTIONAL
    )
    table: str | None = attrs.field(default=None, kw_only=True, eq=False, metadata=_OPTIONAL)

    @property
    def result(self) -> int:
        """The total with its modifiers."""
        return self.total + sum(amount for _, amount in self.modifiers)

    @property
    def text(self) -> str:
        roll = _headed(self.why, say("{dice} = {total}", dice=self.dice, total=self.total))
        if not self.modifiers:
            return roll
        roll = _joined([roll, *_modifier_words(self.modifiers)])
        return say("{roll}, makes {result}", roll=roll, result=self.result)

    @property
    def outcome(self) -> int:
        return self.total


@attrs.frozen
class Picked(Record):
    """A random pick.

    Attributes:
        among: The candidates, each with the same chance. A weighted pick lists none.
        share: For a weighted pick: the sum of the weights before the choice, its own weight,
            and the sum of all.
    """

    kind = "pick"
    of_chance = True
    what: str
    choice: str
    among: tuple[str, ...]
    source: str
    share: tuple[int, int, int] | None = attrs.field(default=None, kw_only=True, metadata=_OPTIONAL)

    @property
    def text(self) -> str:
        pick = say("Random {what}: {choice}", what=self.what, choice=self.choice)
        share = self.share and say("weight {own} of {all}", own=self.share[1], all=self.share[2])
        return _with_detail(pick, share)

    @property
    def outcome(self) -> str:
        return self.choice


@attrs.frozen
class Hit(Record):
    """A chance has come up. See `Context.happens`. `chance` is a fraction, such as "1/24"."""

    kind = "hit"
    of_chance = True
    what: str
    chance: str
    source: str

    @property
    def text(self) -> str:
        return say("By chance: {what} ({chance})", what=self.what, chance=self.chance)


def _as_runs(chances: str | list[str]) -> str:
    if isinstance(chances, str):
        return chances
    runs = ((chance, len([*run])) for chance, run in _groupby(chances))
    return " ".join(f"{chance}*{count}" if count > 1 else chance for chance, count in runs)


@attrs.frozen
class Missed(Record):
    """Chances that have not come up, one after another. There may be hundreds in a turn.

    Attributes:
        chances: Such as "1/24*150 28e-3": each chance, and how often if more than once. A long
            fraction is rounded down to two digits.
    """

    kind = "missed"
    of_chance = True
    chances: str = attrs.field(converter=_as_runs)
    source: str

    @property
    def runs(self) -> list[tuple[str, int]]:
        """Each chance, and how often it has missed."""
        parts = (it.partition("*") for it in self.chances.split())
        return [(chance, int(count) if count.isdecimal() else 1) for chance, _, count in parts]

    @property
    def text(self) -> str:
        count = sum(count for _, count in self.runs)
        return say_n("Nothing comes of one chance", "Nothing comes of {n} chances", count)


@attrs.frozen
class Drew(Record):
    """A card was drawn, and went to the discards."""

    kind = "draw"
    of_chance = True
    deck: str
    event: str
    source: str

    @property
    def text(self) -> str:
        return say("Card drawn from {deck}: {card}", deck=_deck(self.deck), card=self.event)

    @property
    def outcome(self) -> str:
        return self.event


@attrs.frozen
class Back(Record):
    """The back that the top card of a deck now shows."""

    kind = "back"
    of_chance = True
    deck: str
    back: str
    source: str

    @property
    def text(self) -> str:
        return say("The top card's back shows {back}", back=self.back)

    @property
    def outcome(self) -> str:
        return self.back


@attrs.frozen
class Shuffled(Record):
    """The discards became the draw pile."""

    kind = "shuffle"
    of_chance = True
    deck: str

    @property
    def text(self) -> str:
        return say("The discards of {deck} are shuffled into a new pile", deck=_deck(self.deck))


@attrs.frozen
class PutBack(Record):
    """A discarded card went to a random place in `part` of the draw pile."""

    kind = "put-back"
    of_chance = True
    deck: str
    event: str
    part: str

    @property
    def text(self) -> str:
        return say("The card goes back into {deck}: {part}", deck=_deck(self.deck), part=self.part)


@attrs.frozen
class CardsMoved(Record):
    """Cards were dealt, passed, discarded, looked at, added or removed.

    Attributes:
        events: Each card's event id. For a player who did not see them, each is `None`.
        origin: "top", "bottom", "pile" (it was searched), "discards", "removed", "new", or a
            zone such as "hand".
        target: A zone, "discards", "removed", a part of the pile such as "top" or "anywhere",
            or "piles" for a stacked deck. From "top" to "top", or within one zone, the cards
            were only shown.
        from_player: Whose zone they left.
        to_player: Whose zone they went to.
        backs: Their backs, which all players see.
        sources: If the cards were drawn at random, the `source` of each, as in `Rolled`.
        reordered: The top cards were put in this order.
        depths: For "piles": the fewest and most cards above each card when it was put in.
    """

    kind = "cards"
    of_chance = True
    deck: str
    events: tuple[str | None, ...]
    origin: str
    target: str
    from_player: str | None = attrs.field(default=None, metadata=_OPTIONAL)
    to_player: str | None = attrs.field(default=None, metadata=_OPTIONAL)
    backs: tuple[str, ...] = attrs.field(default=(), metadata=_OPTIONAL)
    sources: tuple[str, ...] = attrs.field(default=(), metadata=_OPTIONAL)
    reordered: bool = attrs.field(default=False, metadata=_OPTIONAL)
    depths: tuple[tuple[int, int], ...] = attrs.field(default=(), metadata=_OPTIONAL)

    @property
    def text(self) -> str:
        cards, deck = say_n("A card", "{n} cards", len(self.events)), _deck(self.deck)
        origin, target = (
            _place(self.origin, deck, self.from_player),
            _place(self.target, deck, self.to_player),
        )
        if self.origin == self.target == "top":
            what = (
                say("{cards} on top of {deck} put in order", cards=cards, deck=deck)
                if self.reordered
                else say("{cards} on top of {deck} looked at", cards=cards, deck=deck)
            )
            if self.seen_by:
                what = say("{done} by {players}", done=what, players=_joined(self.seen_by))
        elif (self.origin, self.from_player) == (self.target, self.to_player):
            owner = self.from_player if self.origin == "hand" else origin
            what = say("{cards} of {owner} shown", cards=cards, owner=owner)
        else:
            what = say(
                "{cards} from {origin} to {target}", cards=cards, origin=origin, target=target
            )
        return what if None in self.events else _headed(what, _joined(self.events))

    def hidden(self) -> Record:
        return attrs.evolve(self, events=(None,) * len(self.events), sources=())


def _place(place: str, deck: str, player: str | None) -> str:
    if not player and place in ("pile", "new", "removed"):
        return deck if place == "pile" else say("outside the game")
    if not player and place == "anywhere":
        return say("a random place in {deck}", deck=deck)
    if place == _ASIDE:
        return say("the table beside {player}", player=player)
    name = _the("stacked piles" if place == "piles" else place)
    return say("{place} of {owner}", place=name, owner=player or deck)


@attrs.frozen
class PileShuffled(Record):
    """A rule shuffled a draw pile, perhaps with its `discards` or with the pile of deck `other`.

    With `on_top`, only those added cards were shuffled, and laid on the pile.
    """

    kind = "pile-shuffled"
    of_chance = True
    deck: str
    discards: bool = False
    other: str | None = None
    on_top: bool = False

    @property
    def text(self) -> str:
        deck = _deck(self.deck)
        if not self.discards and self.other is None:
            return _with_capital(say("{deck} is shuffled", deck=deck))
        place = (
            say("onto the top of {deck}", deck=deck)
            if self.on_top
            else say("into {deck}", deck=deck)
        )
        if self.other:
            return _with_capital(
                say("{deck} is shuffled {place}", deck=_deck(self.other), place=place)
            )
        return say("The discards are shuffled {place}", place=place)


@attrs.frozen
class Happened(Record):
    """An event is played, perhaps about a `subject`. What it does follows."""

    kind = "event"
    event: str
    title: str
    subject: str | None = attrs.field(default=None, metadata=_OPTIONAL)

    @property
    def text(self) -> str:
        return _headed(self.title, self.subject) if self.subject else self.title


@attrs.frozen
class Skipped(Record):
    """An event came up and is not played."""

    kind = "skipped"
    event: str
    title: str
    reason: str

    @property
    def text(self) -> str:
        return say("{event} does not happen: {reason}", event=self.title, reason=self.reason)


@attrs.frozen
class MarkedOff(Record):
    """An event is marked off, so that it cannot happen again. `marked=False` undoes that."""

    kind = "marked"
    event: str
    title: str
    marked: bool = True

    @property
    def text(self) -> str:
        if self.marked:
            return say("{event} is marked off", event=self.title)
        return say("{event} can happen again", event=self.title)


@attrs.frozen
class Decided(Record):
    """A player's answer.

    Attributes:
        answer: In other players' views, a secret one is `None`.
        by: Who answered in the player's place, if anybody did.
    """

    kind = "decision"
    id: int
    player: str
    prompt: str
    answer: int | str | None
    secret: bool
    by: str | None = attrs.field(default=None, kw_only=True, metadata=_OPTIONAL)

    @property
    def text(self) -> str:
        answer = say("(secret)") if self.answer is None else self.answer
        line = _headed(self.player, _joined([self.prompt, answer], " "))
        return _with_detail(line, self.by and say("answered by {player}", player=self.by))

    def is_seen_by(self, player: str | None) -> bool:
        return not self.secret or player == self.player

    def hidden(self) -> Record:
        return attrs.evolve(self, answer=None)


@attrs.frozen
class Emitted(Record):
    """An effect for the world. `event` is its source, or `None` for the stand-in host."""

    kind = "effect"
    effect: _values.Effect
    event: str | None

    @property
    def text(self) -> str:
        return str(self.effect)


@attrs.frozen
class Began(Record):
    """A lasting value has come into force.

    Attributes:
        until: When it ends, in words, if that is known.
        entry: A number that the later `Changed` and `Ended` records of this value repeat.
    """

    kind = "began"
    value: _values.Lasting
    event: str | None
    until: str
    entry: int | None = attrs.field(default=None, kw_only=True, eq=False, metadata=_OPTIONAL)

    @property
    def text(self) -> str:
        return (
            _with_detail(_without_stop(str(self.value)), self.until)
            if self.until
            else str(self.value)
        )


@attrs.frozen
class Changed(Record):
    """A lasting value was replaced by `value`."""

    kind = "changed"
    value: _values.Lasting
    event: str | None
    entry: int | None = attrs.field(default=None, kw_only=True, eq=False, metadata=_OPTIONAL)

    @property
    def text(self) -> str:
        return say("Now: {value}", value=self.value)


@attrs.frozen
class Ended(Record):
    """A lasting value is no longer in force."""

    kind = "ended"
    value: _values.Lasting
    event: str | None
    entry: int | None = attrs.field(default=None, kw_only=True, eq=False, metadata=_OPTIONAL)

    @property
    def text(self) -> str:
        return say("Over: {value}", value=self.value)


@attrs.frozen
class Notified(Record):
    """A signal was sent to the lasting values."""

    kind = "signal"
    signal: _values.Signal

    @property
    def text(self) -> str:
        return str(self.signal)


@attrs.frozen
class Note(Record):
    """An explanation, such as why nothing happened."""

    kind = "note"
    note: str

    @property
    def text(self) -> str:
        return self.note


@attrs.frozen
class Word(Record):
    """A player added a word, which is mixed with the seed. See `Session.add_word`."""

    kind = "word"
    player: str
    word: str

    @property
    def text(self) -> str:
        return say(
            "{player} adds the word {word!r} to the dice", player=self.player, word=self.word
        )


@attrs.frozen
class Revealed(Record):
    """A rule has shown a secret to all."""

    kind = "revealed"
    secret: str
    why: str

    @property
    def text(self) -> str:
        return say("Revealed: {secret}", secret=_headed(self.why, self.secret))


@attrs.frozen
class Dropped(Record):
    """A step was dropped. Only its rolls, picks and cards count."""

    kind = "dropped"
    event: str | None
    reason: str

    @property
    def text(self) -> str:
        if self.event:
            return say(
                "A step of {event} is dropped: {reason}", event=self.event, reason=self.reason
            )
        return say("A step is dropped: {reason}", reason=self.reason)


@attrs.frozen
class Ruling(Record):
    """The referee has made a ruling. The next `size` records are its own; old saves do not say."""

    kind = "ruling"
    why: str
    size: int | None = attrs.field(default=None, kw_only=True, eq=False, metadata=_OPTIONAL)

    @property
    def text(self) -> str:
        return say("Ruling: {why}", why=self.why)


@attrs.frozen
class Overruled(Record):
    """A ruling has done something that no event can.

    Attributes:
        verb: The method of `Ruling`, such as "skip_to".
        note: What it did, in English.
        fixed: How many rolls, picks or cards the referee has chosen.
        word: For `reroll`, the random word that changes the dice from here on.
    """

    kind = "overruled"
    verb: str
    note: str
    fixed: int = attrs.field(default=0, kw_only=True, metadata=_OPTIONAL)
    word: str | None = attrs.field(default=None, kw_only=True, metadata=_OPTIONAL)

    @property
    def text(self) -> str:
        return self.note


@attrs.frozen
class RulesChanged(Record):
    """A ruling has changed the options or the expansions."""

    kind = "rules"
    options: Mapping[str, bool | int | str] = attrs.field(hash=False)
    expansions: tuple[str, ...]
    old_options: Mapping[str, bool | int | str] = attrs.field(hash=False)
    old_expansions: tuple[str, ...]

    @property
    def text(self) -> str:
        changes = [
            say(
                "{option} is now {value}",
                option=name,
                value=str(value).lower() if isinstance(value, bool) else value,
            )
            for name, value in self.options.items()
            if self.old_options.get(name) != value
        ]
        new, old = self.expansions, self.old_expansions
        changes += [say("{expansion} is on", expansion=it) for it in new if it not in old]
        changes += [say("{expansion} is off", expansion=it) for it in old if it not in new]
        return (
            _headed(say("The rules change"), _joined(changes))
            if changes
            else say("The rules stay the same")
        )


@attrs.frozen
class Upgraded(RulesChanged):
    """The game goes on under newer plugins. What that changes in the game follows.

    Attributes:
        versions: The `rules_version` of each plugin, now and before.
        renamed: The new id of each event that has one. Earlier lines of a save keep the old id.
        drawn: How many cards a waiting step had drawn under their old ids.
    """

    kind = "upgraded"
    versions: Mapping[str, tuple[int, int]] = attrs.field(hash=False)
    renamed: Mapping[str, str] = attrs.field(hash=False)
    drawn: int = attrs.field(default=0, metadata=_OPTIONAL)

    @property
    def text(self) -> str:
        changes = [
            say("{plugin} is now at version {version}", plugin=name, version=new)
            for name, (new, old) in self.versions.items()
            if new != old
        ]
        changes += [
            say("{old} is now called {new}", old=old, new=new) for old, new in self.renamed.items()
        ]
        heading = say("The rules are updated")
        return _headed(heading, _joined(changes)) if changes else heading


def _headed(what: str, detail: str) -> str:
    return say("{what}: {detail}", what=what, detail=detail) if what else detail


def _with_detail(what: str, detail: str | None) -> str:
    return say("{what} ({detail})", what=what, detail=detail) if detail else what
