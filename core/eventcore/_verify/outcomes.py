"""Checking the rolls, picks and cards of a saved log against fresh dice from its seed."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import cast

import attrs

from eventcore._engine.data.codec import Codec
from eventcore._engine.data.files import Unreadable
from eventcore._engine.decks.moves import CardRecord, Decks, Impossible
from eventcore._engine.definitions.dice import parse_dice
from eventcore._engine.errors import InputError
from eventcore._engine.names import quoted
from eventcore._engine.playing.chance import CHANCE_RANGE, SessionChance
from eventcore._engine.playing.draft import MAX_OUTCOMES
from eventcore._engine.saving.layout import OldRecords, SavedDice
from eventcore._verify.cards import CardCheck, OtherCard
from eventcore._verify.faults import Data, Forged
from eventcore.records import (
    Back,
    CardsMoved,
    Drew,
    Hit,
    Missed,
    Overruled,
    Picked,
    PileShuffled,
    PutBack,
    Record,
    Rolled,
    Shuffled,
    Upgraded,
    Word,
)

MAX_REROLLS = 100_000
"""How often one roll is repeated to get past the totals that it claims to avoid."""

_OF_CARDS = Back, CardsMoved, Drew, PileShuffled, PutBack, Shuffled
_OF_CHANCE = {
    it.kind: it for it in (Rolled, Picked, Hit, Missed, Word, Overruled, Upgraded, *_OF_CARDS)
}
_CODEC = Codec(_OF_CHANCE.values())
_SEEDED = "seeded"
_CHANCE = re.compile(r"[0-9]{1,16}(/[1-9][0-9]{0,15}|e-[0-9]{1,2})")


@attrs.frozen
class WaitingStep:
    """A step that waits for an answer. Its outcomes have moved the dice, but are not logged."""

    position: int
    records: list[Data]


class OutcomeCheck:
    """Walks the records with fresh dice.

    Args:
        seeded_only: Refuse an outcome that the seed does not prove.
        allow_rulings: Accept those all the same that a ruling has fixed, and a ruling's re-roll.
        decks_at: Keep the decks as they were after so many records, in `decks_then`.
    """

    def __init__(
        self,
        seed: str,
        log: list[Data],
        piles: Decks,
        history: Sequence[OldRecords],
        *,
        seeded_only: bool,
        allow_rulings: bool,
        decks_at: int = 0,
    ) -> None:
        self.words: tuple[Word, ...] = ()
        self.proved: Counter[str] = Counter()
        self.unproved: Counter[str] = Counter()
        self.rerolled: list[int] = []
        self._dice = SessionChance(seed)
        self._records = list(log)
        self._at = -1
        self._seeded_only = seeded_only
        self._allow_rulings = allow_rulings
        self._keyed: Sequence[str] = ()
        self._fixed = {"next_rolls": 0, "next_picks": 0}
        # The seed has drawn from a pile of which the log lost track, so its position is unknown.
        self._is_adrift = False
        self._saved_piles = piles
        self._cards = CardCheck(piles, history, self._below)
        self._decks_at = decks_at
        self.decks_then = self._cards.now()

    def run(self, saved: SavedDice, waiting: WaitingStep | None) -> None:
        """Raise `Forged` unless the records lead to the save's dice and piles."""
        self._keyed, position = saved.words, saved.position
        self._walk()
        if len(self._dice.words) < len(saved.words):
            extra = quoted(saved.words[len(self._dice.words)])
            raise self._at_end(f"the key has the word {extra}, which no record tells of")
        self._check_position(waiting.position if waiting else position)
        for deck in self._cards.differences():
            raise self._at_end(f"its cards do not leave the deck {quoted(deck)} as it is saved")
        if waiting:
            self._records += waiting.records
            try:
                self._walk()
            except Forged as fault:
                raise self._at_end(f"a record of the waiting step {fault.how}") from None
            self._check_position(position)
        planted = len(saved.script) > self._fixed["next_rolls"]
        if self._seeded_only and (planted or len(saved.picks) > self._fixed["next_picks"]):
            raise self._at_end("the save has fixed outcomes to come, which no ruling tells of")

    def _below(self, limit: int) -> int:
        return self._dice.below(limit)

    def _mix_in(self, word: str) -> None:
        keyed = self._keyed[len(self._dice.words) :][:1]
        if tuple(keyed) != (word,):
            held = f"the word {quoted(keyed[0])}" if keyed else "no such word"
            raise self._wrong(f"was changed, or a word before it removed: the key has {held}")
        self._dice = self._dice.with_word(word)

    def _follow_ruling(self, record: Overruled) -> None:
        if (
            self._seeded_only
            and not self._allow_rulings
            and (record.fixed or record.word is not None)
        ):
            raise Forged(self._at, "is a ruling that fixes or changes the dice", "allow_rulings")
        if record.verb in self._fixed:
            self._fixed[record.verb] = record.fixed
        if record.word is not None:
            self._mix_in(record.word)

    def _walk(self) -> None:
        record = None
        while self._at + 1 < len(self._records):
            previous, record = record, self._read()
            match record:
                case Rolled() as roll if self._is_seeded(roll, roll.source):
                    self._compare(self._roll(roll), roll.total)
                case Picked() as pick if self._is_seeded(pick, pick.source):
                    self._check_pick(pick)
                case Drew() | Back() | Shuffled() | PutBack() | CardsMoved() | PileShuffled():
                    self._follow_cards(record, previous)
                case Hit() as hit:
                    self._check_chances(hit, [(hit.chance, 1)])
                case Missed() as missed:
                    self._check_chances(missed, missed.runs)
                case Upgraded() as upgrade:
                    self._cards.upgrade(upgrade, self._at)
                    self._keep_decks()
                case Word() as word:
                    if self._dice.position:
                        raise self._wrong("is a word that was added after play began")
                    self._mix_in(word.word)
                    self.words += (word,)
                case Overruled() as ruling:
                    self._follow_ruling(ruling)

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

    def _is_seeded(self, record: Record, source: str) -> bool:
        seeded = source == _SEEDED and not self._is_adrift
        verb = "next_rolls" if isinstance(record, Rolled) else "next_picks"
        if source == "scripted" and self._fixed[verb]:
            self._fixed[verb] -= 1
        elif self._seeded_only and not seeded:
            raise self._wrong(f"cannot be proved: its source is {quoted(source)}")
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

    def _check_pick(self, record: Picked) -> None:
        if record.share is None:
            return self._compare(self._choose(record.among), record.choice)
        before, weight, total = record.share
        if before < 0 or weight < 1 or before + weight > total:
            raise self._wrong("was changed: its weights do not add up")
        if weight < total and not before <= self._dice.below(total) < before + weight:
            raise self._wrong("is not where the seed's pick falls: it was changed, or one removed")

    def _choose(self, among: tuple[str, ...]) -> str:
        # In any other order, a forger could put whom he likes where the pick falls.
        if not among or list(among) != sorted(among):
            raise self._wrong("was changed: its candidates are not in order")
        return among[self._dice.below(len(among)) if len(among) > 1 else 0]

    def _check_chances(self, record: Hit | Missed, runs: list[tuple[str, int]]) -> None:
        if sum(count for _, count in runs) > MAX_OUTCOMES or not all(
            _CHANCE.fullmatch(it) for it, _ in runs
        ):
            raise self._wrong("was changed: these are no chances")
        for chance in (Fraction(chance) for chance, count in runs for _ in range(count)):
            if self._is_seeded(record, record.source):
                is_hit = self._dice.below(CHANCE_RANGE) < chance * CHANCE_RANGE
                self._compare("hit" if is_hit else "missed", record.kind)

    def _follow_cards(self, record: CardRecord, previous: Record | None) -> None:
        if record.deck not in self._saved_piles and self._saved_piles:
            raise self._wrong(f"was changed: the save has no deck {quoted(record.deck)}")
        is_fixed = self._fixed["next_picks"] > 0
        sources = record.sources if isinstance(record, CardsMoved) else ()
        sources = (record.source,) if isinstance(record, Drew | Back) else sources
        try:
            self._cards.follow(record, previous, is_fixed=is_fixed)
        except OtherCard as other:
            self._compare(*other.args)
        except Impossible:
            how = "does not fit its deck: it was changed, or a record before it removed"
            raise self._wrong(how) from None
        if not self._cards.knows(record.deck) and _SEEDED in sources:
            self._is_adrift = True
            self._cards.forget()
        for source in sources:
            self._is_seeded(record, source)
        if isinstance(record, Shuffled) and self._cards.knows(record.deck):
            self.proved[record.kind] += 1
        self._keep_decks()

    def _keep_decks(self) -> None:
        if self._at < self._decks_at:
            self.decks_then = self._cards.now()

    def _compare(self, computed: object, logged: object) -> None:
        if computed != logged:
            raise self._wrong(
                f"says {quoted(logged)} where the seed gives {quoted(computed)}: "
                "it was changed, or an outcome before it removed"
            )

    def _check_position(self, saved: int) -> None:
        if saved != self._dice.position and not self._is_adrift:
            raise self._at_end(
                f"the save's dice are at position {saved}, and its records lead to "
                f"{self._dice.position}, so an outcome was removed or added"
            )

    def _wrong(self, how: str) -> Forged:
        return Forged(self._at, how)

    def _at_end(self, how: str) -> Forged:
        return Forged(len(self._records), how)
