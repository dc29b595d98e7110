"""Trying one event on a copy of a game, with chosen rolls and answers."""

import random
import zlib
from collections import Counter
from collections.abc import Sequence
from typing import Any

import attrs

import eventcore
from eventcore import Decision, Dice, EventcoreError, InputError, ReferenceWorld, Session
from eventcore.forms import NO_DEFAULT
from eventcore.records import Record
from eventcore_web import board_changes, forms
from eventcore_web.fields import Choice, Field, Number, Part, Sent
from eventcore_web.watchdog import Watchdog

_MOST_INPUTS = 60


@attrs.frozen
class Trial:
    """What an event did.

    Attributes:
        inputs: Each roll, pick and question that it met, filled in with what was used.
        records: Its records.
        changes: What changed on the board.
        is_waiting: Whether it stopped at a question about the real board.
        error: What it raised, if anything.
    """

    inputs: dict[str, Part]
    records: Sequence[Record]
    changes: Sequence[board_changes.Change]
    is_waiting: bool
    error: EventcoreError | None


def try_event(
    session: Session[Any], event: str, sent: Sent, *, seed: int, force: bool, seconds: float
) -> Trial:
    """Play an event on a fork. Whatever `sent` does not choose is random, and follows `seed`."""
    script = _Script(session, sent, seed)
    copy = session.fork(dice=script, decider=script.decide, queued=False)

    def play() -> None:
        if force:
            with copy.ruling("A trial") as ruling:
                ruling.force(event)
        else:
            copy.trigger(event)
        while copy.pending:
            copy.answer(copy.pending[0].id, script.answer_about_board(copy.pending[0]))

    error = None
    try:
        Watchdog().run(play, seconds)
    except _NotAnswered:
        pass
    except EventcoreError as failure:
        error = failure
    log = [*copy.log[len(session.log) :], *copy.draft]
    has_board = isinstance(session.world, ReferenceWorld)
    changes = board_changes.between(session.world, copy.world) if has_board else []
    shown = [it for it in log if not isinstance(it, eventcore.records.Ruling)]
    return Trial(script.inputs, shown, changes, bool(copy.pending), error)


class _NotAnswered(Exception):
    """A question about the real board is new, and has no earlier answer."""


class _Script:
    """A source of dice and a decider in one. It takes what a form sent, and notes what it used.

    An input is named after what it is for, whatever its options. So when an earlier roll or the
    author's file is changed, the choices that still fit stay.
    """

    source = "workbench"

    def __init__(self, session: Session[Any], sent: Sent, seed: int) -> None:
        self.inputs: dict[str, Part] = {}
        self._game, self._sent = session.game, sent
        self._random = random.Random(seed)
        self._decider = eventcore.random_decider(seed)
        self._asked = Counter[str]()

    def roll(self, dice: Dice, avoid: tuple[int, ...], why: str) -> int:
        field = Number(min(dice.weights), max(dice.weights))
        at_random = dice.roll(self._random.randrange, avoid)
        total: int = self._take(f"{why or 'Roll'} ({dice.text})", field, at_random, why or "Roll")
        return total

    def pick(self, labels: Sequence[str], weights: Sequence[int] | None, why: str) -> int:
        field = Choice([(label, label) for label in dict.fromkeys(labels)])
        [at_random] = self._random.choices(labels, weights)
        return labels.index(self._take(f"Random {why}", field, at_random))

    def decide(self, decision: Decision) -> Any:
        if decision.kind != "choice":
            return None
        field = forms.for_decision(self._game, decision)
        return self._take(f"{decision.player}: {decision.prompt}", field, self._decider(decision))

    def answer_about_board(self, decision: Decision) -> Any:
        field = forms.for_decision(self._game, decision)
        default = decision.default if decision.has_default else NO_DEFAULT
        return self._take(decision.prompt, field, default)

    def _take(self, label: str, field: Field, otherwise: Any, purpose: str = "") -> Any:
        purpose = purpose or label
        self._asked[purpose] += 1
        name = f"q{zlib.crc32(purpose.encode(errors='replace')):x}-{self._asked[purpose]}"
        value, hint = otherwise, ""
        if name in self._sent.getlist("asked"):
            try:
                value = field.read(self._sent, name, label)
            except InputError as error:
                hint = f"Your choice does not fit, so it was not used. {error}"
        if len(self.inputs) < _MOST_INPUTS:
            self.inputs[name] = Part(label, field, forms.first_value(field, value), hint)
        if value is NO_DEFAULT:
            raise _NotAnswered
        return value
