"""Checking the rolls, picks and cards of a saved log against fresh dice from its seed."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import cast

from eventcore._engine.data.files import Unreadable
from eventcore._engine.decks.moves import CardRecord, Decks, Impossible
from eventcore._engine.definitions.dice import parse_dice
from eventcore._engine.errors import InputError
from eventcore._engine.names import quoted
from eventcore._engine.playing.chance import CHANCE_RANGE, SCRIPTED, SEEDED, SessionChance
from eventcore._engine.playing.draft import MAX_OUTCOMES
from eventcore._engine.saving.codecs import CORE_CODEC, RECORDS
from eventcore._engine.saving.layout import Header
from eventcore._verify.cards import CardCheck, sources_of
from eventcore._verify.faults import Data, Fault, Forged, compare
from eventcore._verify.standing import WaitingStep
from eventcore.records import (
    Hit,
    Missed,
    Overruled,
    Picked,
    Record,
    Rolled,
    Shuffled,
    Upgraded,
    Word,
)

MAX_REROLLS = 100_000
"""How often one roll is repeated to get past the totals that it claims to avoid."""

_OF_CHANCE = {it.kind for it in RECORDS if it.of_chance or it in (Word, Overruled, Upgraded)}
_CHANCE = re.compile(r"[0-9]{1,16}(/[1-9][0-9]{0,15}|e-[0-9]{1,2})")


class OutcomeCheck:
    """Walks the records with fresh dice.

    Args:
        seeded_only: Refuse an outcome that the seed does not prove.
        allow_rulings: Accept those all the same that a ruling has fixed, and a ruling's re-roll.
        decks_at: Keep the decks as they were after so many records, in `decks_then`.
    """

    def __init__(
        self, header: Header, piles: Decks, *, seeded_only: bool, allow_rulings: bool, decks_at: int
    ) -> None:
        self.words: tuple[Word, ...] = ()
        self.proved: Counter[str] = Counter()
        self.unproved: Counter[str] = Counter()
        self.rerolled: list[int] = []
        self._saved, self._dice = header.dice, SessionChance(header.dice.seed)
        self._at = 0
        self._seeded_only = seeded_only
        self._allow_rulings = allow_rulings
        self._fixed = {"next_rolls": 0, "next_picks": 0}
        # The seed has drawn from a pile of which the log lost track, so its position is unknown.
        self._is_adrift = False
        self._saved_piles = piles
        self._cards = CardCheck(piles, header.old_records, self._below)
        self._decks_at = decks_at
        self.decks_then = self._cards.decks

    def faults(self, log: Sequence[Data], waiting: WaitingStep | None) -> Iterator[Fault]:
        """Give the first fault, unless the records lead to the save's dice and piles."""
        try:
            self._walk(log)
            self._check_end(waiting)
        except Forged as error:
            yield Fault(self._at, error.problem, error.remedy)

    def _check_end(self, waiting: WaitingStep | None) -> None:
        saved = self._saved
        for extra in saved.words[len(self._dice.words) :]:
            raise Forged(f"the key has the word {quoted(extra)}, which no record tells of")
        self._check_position(waiting.position if waiting else saved.position)
        for deck in self._cards.differences():
            raise Forged(f"its cards do not leave the deck {quoted(deck)} as it is saved")
        if waiting:
            try:
                self._walk(waiting.records)
            except Forged as error:
                raise Forged(f"a record of the waiting step {error.problem}") from None
            self._check_position(saved.position)
        planted = len(saved.script) > self._fixed["next_rolls"]
        if self._seeded_only and (planted or len(saved.picks) > self._fixed["next_picks"]):
            raise Forged("the save has fixed outcomes to come, which no ruling tells of")

    def _below(self, limit: int) -> int:
        return self._dice.below(limit)

    def _mix_in(self, word: str) -> None:
        keyed = self._saved.words[len(self._dice.words) :][:1]
        if keyed != (word,):
            held = f"the word {quoted(keyed[0])}" if keyed else "no such word"
            raise Forged(f"was changed, or a word before it removed: the key has {held}")
        self._dice = self._dice.with_word(word)

    def _follow_ruling(self, record: Overruled) -> None:
        changes_dice = record.fixed or record.word is not None
        if changes_dice and self._seeded_only and not self._allow_rulings:
            raise Forged("is a ruling that fixes or changes the dice", remedy="allow_rulings")
        if record.verb in self._fixed:
            self._fixed[record.verb] = record.fixed
        if record.word is not None:
            self._mix_in(record.word)

    def _walk(self, records: Sequence[Data]) -> None:
        record = None
        for data in records:
            previous, record = record, _read(data)
            match record:
                case Rolled() as roll if self._is_seeded(roll, roll.source):
                    compare(self._roll(roll), roll.total)
                case Picked() as pick if self._is_seeded(pick, pick.source):
                    self._check_pick(pick)
                case _ if isinstance(record, CardRecord):
                    self._follow_cards(record, previous)
                case Hit() as hit:
                    self._check_chances(hit, [(hit.chance, 1)])
                case Missed() as missed:
                    self._check_chances(missed, missed.runs)
                case Upgraded() as upgrade:
                    self._cards.upgrade(upgrade, self._at)
                case Word() as word:
                    if self._dice.position:
                        raise Forged("is a word that was added after play began")
                    self._mix_in(word.word)
                    self.words += (word,)
                case Overruled() as ruling:
                    self._follow_ruling(ruling)
            self._at += 1
            if self._at <= self._decks_at:
                self.decks_then = self._cards.decks

    def _is_seeded(self, record: Record, source: str) -> bool:
        seeded = source == SEEDED and not self._is_adrift
        verb = "next_rolls" if isinstance(record, Rolled) else "next_picks"
        if source == SCRIPTED and self._fixed[verb]:
            self._fixed[verb] -= 1
        elif self._seeded_only and not seeded:
            raise Forged(f"cannot be proved: its source is {quoted(source)}")
        (self.proved if seeded else self.unproved)[record.kind] += 1
        return seeded

    def _roll(self, record: Rolled) -> int:
        try:
            dice = parse_dice(record.dice)
        except InputError:
            raise Forged(f"was changed: {quoted(record.dice)} are no dice") from None
        avoid = set(record.avoid)
        for attempt in range(MAX_REROLLS):
            if (total := self._dice.roll(dice, (), "")) not in avoid:
                if attempt:
                    self.rerolled.append(self._at)
                return cast("int", total)
        raise Forged("was changed: it avoids every total that the dice give")

    def _check_pick(self, record: Picked) -> None:
        if record.share is None:
            return compare(self._choose(record.among), record.choice)
        before, weight, total = record.share
        if before < 0 or weight < 1 or before + weight > total:
            raise Forged("was changed: its weights do not add up")
        if weight < total and not before <= self._dice.below(total) < before + weight:
            raise Forged("is not where the seed's pick falls: it was changed, or one removed")

    def _choose(self, among: tuple[str, ...]) -> str:
        # In any other order, a forger could put whom he likes where the pick falls.
        if not among or list(among) != sorted(among):
            raise Forged("was changed: its candidates are not in order")
        return among[self._dice.below(len(among)) if len(among) > 1 else 0]

    def _check_chances(self, record: Hit | Missed, runs: list[tuple[str, int]]) -> None:
        if sum(count for _, count in runs) > MAX_OUTCOMES or not all(
            _CHANCE.fullmatch(it) for it, _ in runs
        ):
            raise Forged("was changed: these are no chances")
        for chance in (Fraction(chance) for chance, count in runs for _ in range(count)):
            if self._is_seeded(record, record.source):
                is_hit = self._dice.below(CHANCE_RANGE) < chance * CHANCE_RANGE
                compare("hit" if is_hit else "missed", record.kind)

    def _follow_cards(self, record: CardRecord, previous: Record | None) -> None:
        if record.deck not in self._saved_piles and self._saved_piles:
            raise Forged(f"was changed: the save has no deck {quoted(record.deck)}")
        is_fixed, sources = self._fixed["next_picks"] > 0, sources_of(record)
        try:
            self._cards.follow(record, previous, is_fixed=is_fixed)
        except Impossible:
            how = "does not fit its deck: it was changed, or a record before it removed"
            raise Forged(how) from None
        if record.deck not in self._cards.decks and SEEDED in sources:
            self._is_adrift, self._cards.decks = True, {}
        for source in sources:
            self._is_seeded(record, source)
        if isinstance(record, Shuffled) and record.deck in self._cards.decks:
            self.proved[record.kind] += 1

    def _check_position(self, saved: int) -> None:
        if saved != self._dice.position and not self._is_adrift:
            raise Forged(
                f"the save's dice are at position {saved}, and its records lead to "
                f"{self._dice.position}, so an outcome was removed or added"
            )


def _read(data: Data) -> Record | None:
    """Return a record, or `None` if chance has no part in it."""
    if not isinstance(data.get("kind"), str) or data["kind"] not in _OF_CHANCE:
        return None
    try:
        return CORE_CODEC.read(data, Record, "")
    except Unreadable as problem:
        raise Forged(f"was changed: {str(problem).lstrip('.: ')}") from None
