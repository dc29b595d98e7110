"""Checking a save's outcomes against its seed.

It reads the save's raw data and loads no plugin. So a player needs only eventcore to run it,
and a forged record is named as such, not as a save that will not load.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import takewhile, zip_longest
from typing import Any, TypeAlias, TypeVar, cast, get_args

import attrs

from eventcore._data.codec import Codec
from eventcore._data.files import Unreadable
from eventcore._definitions.dice import parse_dice
from eventcore._errors import InputError, SaveError
from eventcore._names import quoted
from eventcore._session import saves, seals
from eventcore._session.chance import SessionChance, commitment_to
from eventcore._session.migrations import migrate_format
from eventcore._session.pile import Card, Part, Pile
from eventcore.records import Back, Drew, Picked, PutBack, Record, Rolled, Shuffled, Word

MAX_REROLLS = 100_000
"""How often one roll is repeated to get past the totals that it claims to avoid."""

Data: TypeAlias = dict[str, Any]
R = TypeVar("R", bound=Record)

_OF_CHANCE = {it.kind: it for it in (Rolled, Picked, Drew, Back, Shuffled, PutBack, Word)}
_CODEC = Codec(_OF_CHANCE.values())
_SEEDED = "seeded"


@attrs.frozen
class Proof:
    """What was checked.

    `proved` and `unproved` count outcomes by the kind of their record. `rerolled` has the place
    of each roll that passed over a total, which only the game's rules can justify.
    """

    commitment: str
    seed: str
    records: int
    words: tuple[Word, ...]
    proved: Mapping[str, int]
    unproved: Mapping[str, int]
    rerolled: Sequence[int]


@attrs.frozen
class _View:
    """A view that a player got during the game, as JSON data."""

    commitment: str
    log: list[Data]


class _Forged(Exception):
    """The record at `index` is wrong. An index at the log's length means its end."""

    def __init__(self, index: int, how: str) -> None:
        self.index, self.how = index, how


def verify(text: str | bytes, *, commitment: str | None = None, seen: object = None) -> Proof:
    """Recompute every outcome of a save. Raises `SaveError` at the first thing that is wrong.

    Args:
        text: The save.
        commitment: The one that was published. With it, every outcome must come from the seed.
        seen: The data of a player's earlier view, whose records the save must start with.
    """
    view = None if seen is None else _read_view(seen)
    try:
        data = saves.parse(text)
        # Seals are made over the data as it was saved.
        sealed = saves.parse(text) if migrate_format(data) else data
        header, log = saves._read_header(data), seals.unsealed(data["log"])
        piles, waiting = _read_state(data["state"])
    except Unreadable as problem:
        raise SaveError(f"Cannot read the save: {problem}.") from problem
    if commitment_to(header.dice.seed) != header.commitment:
        raise SaveError("The seed was swapped: it is not the one that the save's commitment fixes.")
    for published in (commitment, view and view.commitment):
        if published not in (None, header.commitment):
            raise SaveError("The seed was swapped: it is not the one that your commitment fixes.")

    replay = _Replay(header.dice.seed, log, piles, seeded_only=commitment is not None)
    faults = []
    try:
        replay.run(header.dice.words, header.dice.position, waiting)
    except _Forged as fault:
        faults.append(fault)
    if view:
        faults += _differences(log, view.log)[:1]
    broken = seals.first_broken(sealed["log"], header.commitment, header.seal)
    if broken is not None:
        how = "was changed, or the record before it removed: its seal is wrong"
        faults.append(_Forged(broken, how if broken < len(log) else "the last seal is wrong"))
    if faults:
        raise SaveError(_report(min(faults, key=lambda it: it.index), log))
    return Proof(
        header.commitment,
        header.dice.seed,
        len(log),
        replay.words,
        replay.proved,
        replay.unproved,
        replay.rerolled,
    )


@attrs.frozen
class _Waiting:
    """A step that waits for an answer. Its outcomes have moved the dice, but are not logged."""

    position: int
    records: list[Data]


def _read_state(state: object) -> tuple[dict[str, Pile], _Waiting | None]:
    if not isinstance(state, dict):
        raise Unreadable("$.state: expected an object")
    piles = _CODEC.read(state.get("piles", {}), dict[str, Pile], "$.state.piles")
    if (waiting := state.get("waiting")) is None:
        return piles, None
    return piles, _CODEC.read(_only(_Waiting, waiting), _Waiting, "$.state.waiting")


def _read_view(data: object) -> _View:
    try:
        return _CODEC.read(_only(_View, data), _View)
    except Unreadable as problem:
        raise InputError(f"That is no view from `eventcore view --json`: {problem}.") from problem


def _only(kind: type[attrs.AttrsInstance], data: object) -> object:
    """`data` without the fields that `kind` has no use for."""
    names = attrs.fields_dict(kind)
    return {it: data[it] for it in names if it in data} if isinstance(data, dict) else data


def _differences(log: list[Data], seen: list[Data]) -> list[_Forged]:
    faults = []
    for index, (record, shown) in enumerate(zip(log, seen, strict=False)):
        hidden = shown.get("secret") is True and shown.get("answer") is None
        text = shown.get("text")
        if shown != {**record, "text": text, **({"answer": None} if hidden else {})}:
            faults.append(_Forged(index, f"is not what your view shows there: {quoted(text)}"))
    if len(seen) > len(log):
        faults.append(_Forged(len(log), f"your view has {len(seen)} records"))
    return faults


def _report(fault: _Forged, log: list[Data]) -> str:
    if fault.index >= len(log):
        after = f"after log[{len(log) - 1}]" if log else "from its start"
        return f"The log is wrong or cut short {after}: {fault.how}."
    record = log[fault.index]
    what = f"{quoted(record.get('kind'))} in turn {quoted(record.get('turn'))}"
    return f"Record log[{fault.index}] ({what}) {fault.how}."


class _Replay:
    """Walks the records with fresh dice, as `Draft` and `drawing` wrote them."""

    def __init__(
        self, seed: str, log: list[Data], piles: Mapping[str, Pile], *, seeded_only: bool
    ) -> None:
        self.words: tuple[Word, ...] = ()
        self.proved: Counter[str] = Counter()
        self.unproved: Counter[str] = Counter()
        self.rerolled: list[int] = []
        self._dice = SessionChance(seed)
        self._records = list(log)
        self._at = -1
        self._seeded_only = seeded_only
        self._saved_piles = piles
        # No card ever leaves a deck, so those that were dealt are those that the save holds.
        self._piles: dict[str, Pile | None] = {
            deck: Pile((*pile.cards, *pile.discards)) for deck, pile in piles.items()
        }
        """`None` for a physical deck, whose pile the log does not tell in full."""

    def run(self, words: Sequence[str], position: int, waiting: _Waiting | None) -> None:
        self._mix_in(words)
        self._walk()
        self._check_position(waiting.position if waiting else position)
        for deck, pile in self._piles.items():
            if pile and _unordered(pile) != _unordered(self._saved_piles[deck]):
                raise self._at_end(f"its cards do not leave the deck {quoted(deck)} as it is saved")
        if waiting:
            self._records += waiting.records
            try:
                self._walk()
            except _Forged as fault:
                raise self._at_end(f"a record of the waiting step {fault.how}") from None
            self._check_position(position)

    def _mix_in(self, keyed: Sequence[str]) -> None:
        leading = takewhile(lambda it: it.get("kind") == Word.kind, self._records)
        self.words = tuple(self._next(Word, "a word") for _ in leading)
        for index, (record, word) in enumerate(zip_longest(self.words, keyed)):
            if record is None or record.word != word:
                held = "no such word" if word is None else f"the word {quoted(word)}"
                raise _Forged(
                    index, f"was changed, or a word before it removed: the key has {held}"
                )
        self._dice = SessionChance(self._dice.seed, tuple(keyed))

    def _walk(self) -> None:
        while self._at + 1 < len(self._records):
            match self._read():
                case Rolled() as roll if self._is_seeded(roll):
                    self._compare(self._roll(roll), roll.total)
                case Picked() as pick if self._is_seeded(pick):
                    self._compare(self._choose(pick.among), pick.choice)
                case Drew() | Back() | Shuffled() | PutBack() as record:
                    self._handle_cards(record)
                case Word():
                    raise self._wrong("is a word that was added after play began")

    def _read(self) -> Record | None:
        """Step to the next record. It is `None` if chance has no part in it."""
        self._at += 1
        data = self._records[self._at]
        if not isinstance(data.get("kind"), str) or data["kind"] not in _OF_CHANCE:
            return None
        try:
            return _CODEC.read(data, Record, "")
        except Unreadable as problem:
            raise self._wrong(f"was changed: {str(problem).lstrip('.: ')}") from None

    def _next(self, kind: type[R], what: str) -> R:
        """The record that must follow."""
        if self._at + 1 == len(self._records):
            raise self._at_end(f"{what} must follow")
        if not isinstance(record := self._read(), kind):
            raise self._wrong(f"stands where {what} must: a record was changed or removed")
        return record

    def _is_seeded(self, record: Rolled | Picked | Drew | Back, *, known: bool = True) -> bool:
        seeded = known and record.source == _SEEDED
        if self._seeded_only and not seeded:
            raise self._wrong(f"cannot be proved: its source is {quoted(record.source)}")
        (self.proved if seeded else self.unproved)[record.kind] += 1
        return seeded

    def _roll(self, record: Rolled) -> int:
        try:
            dice = parse_dice(record.dice)
        except InputError:
            raise self._wrong(f"was changed: {quoted(record.dice)} are no dice") from None
        avoid = set(record.avoid)
        for attempt in range(MAX_REROLLS):
            if (total := self._dice.roll(dice, (), "")) not in avoid:
                if attempt:
                    self.rerolled.append(self._at)
                return cast("int", total)
        raise self._wrong("was changed: it avoids every total that the dice give")

    def _choose(self, among: tuple[str, ...]) -> str:
        # In any other order, a forger could put whom he likes where the pick falls.
        if not among or list(among) != sorted(set(among)):
            raise self._wrong("was changed: its candidates are not in order, each once")
        return among[self._pick(among, None, "") if len(among) > 1 else 0]

    def _pick(self, labels: Sequence[str], weights: Sequence[int] | None, what: str) -> int:
        return cast("int", self._dice.pick(labels, weights, what))

    def _handle_cards(self, record: Drew | Back | Shuffled | PutBack) -> None:
        deck = record.deck
        if deck not in self._piles and self._saved_piles:
            raise self._wrong(f"was changed: the save has no deck {quoted(deck)}")
        pile = self._piles.get(deck)
        if isinstance(record, Drew | Back) and not self._is_seeded(record, known=bool(pile)):
            pile = None
        self._piles[deck] = pile and self._moved(pile, record)

    def _moved(self, pile: Pile, record: Drew | Back | Shuffled | PutBack) -> Pile | None:
        """The pile after `record`, and after those that must come with it."""
        match record:
            case Back() if _back_is_due(pile):
                pile = pile.show_back(self._pick)
                self._compare(pile.top_back, record.back)
                return pile
            case Drew() if pile.cards and not _back_is_due(pile):
                card, pile = pile.draw(self._pick)
                self._compare(card.event, record.event)
                if pile.discards and not pile.cards:
                    self._next(Shuffled, "a shuffle")
                    self.proved[Shuffled.kind] += 1
                    pile = pile.refilled()
                return self._settled(pile.discard(card))
            case Shuffled() if not pile.cards:
                self.proved[Shuffled.kind] += 1
                return self._settled(pile.refilled())
            case PutBack() if record.part in get_args(Part):
                if moved := pile.put_back(record.event, cast("Part", record.part)):
                    return self._settled(moved)
        raise self._wrong("does not fit its deck: it was changed, or a record before it removed")

    def _settled(self, pile: Pile) -> Pile | None:
        if not _back_is_due(pile):
            return pile
        back = self._next(Back, "the back of a card")
        return self._moved(pile, back) if self._is_seeded(back) else None

    def _compare(self, computed: object, logged: object) -> None:
        if computed != logged:
            raise self._wrong(
                f"says {quoted(logged)} where the seed gives {quoted(computed)}: "
                "it was changed, or an outcome before it removed"
            )

    def _check_position(self, saved: int) -> None:
        if saved != self._dice.position:
            raise self._at_end(
                f"the save's dice are at position {saved}, and its records lead to "
                f"{self._dice.position}, so an outcome was removed or added"
            )

    def _wrong(self, how: str) -> _Forged:
        return _Forged(self._at, how)

    def _at_end(self, how: str) -> _Forged:
        return _Forged(len(self._records), how)


def _back_is_due(pile: Pile) -> bool:
    return pile.top_back is None and any(card.back for _, card in pile.chances())


def _unordered(pile: Pile) -> tuple[Counter[Card], Pile]:
    return Counter(pile.loose), attrs.evolve(pile, loose=())
