"""One attempt at a step. It holds all that the step does, until the engine commits it."""

from __future__ import annotations

import math
from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from fractions import Fraction
from operator import attrgetter
from typing import TYPE_CHECKING, Any, NoReturn, TypeAlias

import attrs

from eventcore import records
from eventcore._engine.decks.deck_state import DeckState, Place
from eventcore._engine.decks.picking import COPY
from eventcore._engine.definitions.dice import Dice
from eventcore._engine.definitions.values import (
    Effect,
    Lasting,
    SecretTo,
    SeenBy,
    Step,
    known_to_both,
)
from eventcore._engine.errors import InputError, PluginError, WorldChangedError
from eventcore._engine.messages import joined, say
from eventcore._engine.names import quoted
from eventcore._engine.playing import decisions
from eventcore._engine.playing.chance import CHANCE_RANGE, PHYSICAL, SEEDED
from eventcore._engine.playing.decisions import REFEREE, TABLE, Decision, DecisionKind
from eventcore._engine.playing.log import Unbuilt, built, unbuilt
from eventcore._engine.playing.state import Answered, Entry, Outcome, Task, Waiting, checked_subject
from eventcore._engine.playing.weights import rounded_down
from eventcore.records import Record

if TYPE_CHECKING:
    from eventcore._engine.playing.engine import Engine

Listener: TypeAlias = Callable[[str | None, int, Sequence[Unbuilt]], object]

MAX_OUTCOMES = 100_000
MAX_RECORDS = 200_000
MAX_EFFECTS = 10_000
MAX_QUESTIONS = 1_000
_ID = attrgetter("id")
_YES_AND_NO = say("yes"), say("no")


class Suspended(BaseException):
    """Unwinds a step that must wait for the decisions in `args`.

    Like `Stopped`, it is no `Exception`, so a plugin's `except Exception` cannot swallow it.
    """


class Stopped(BaseException):
    """Ends a step early. What it has done so far commits."""


class Unanswered(BaseException):
    """Unwinds a step that has asked the board something that nobody has answered."""

    def __init__(self, question: str, key: str) -> None:
        self.question, self.key = question, key


class Draft:
    """The buffer behind a `Context`.

    A step that waited runs again in a new draft, which repeats its outcomes and answers.

    Attributes:
        logged: Its records, most of them not built yet. `None` if nobody will read them.
        then: The steps that this one has scheduled.
        answers: The players' answers that it has read.
        source: The label of the latest outcome.
        secret: Who knows all the secret rolls, cards and values that the step has read.
        knows_secret_answers: Who knows all the sealed answers that it has read.
        board_seen_by: Who has seen all the secret effects so far.
    """

    is_ruling = False
    _renamed: Mapping[str, str] | None = None
    _reworded = False
    answers: tuple[Answered, ...] = ()

    def __init__(self, engine: Engine, task: Task, waiting: Waiting | None = None) -> None:
        state, start = engine.state, waiting or engine.dice
        self.engine, self.task, self.secret = engine, task, task.seen_by
        self.rules = rules = engine.rules
        self.game = rules.game
        self.world: Any = engine.board
        self.now, self.turn = state.now, state.now // rules.timeline.length + 1
        self.ledger, self.marked, self.piles = state.ledger, state.marked, state.piles
        self.next_entry, self.next_decision = state.next_entry, state.next_decision
        self.logged: list[Any] | None = [] if engine.logs or engine.listener else None
        self.effects: tuple[Effect, ...] = ()
        self.then: tuple[Task, ...] = ()
        self.source, self.board_seen_by = SEEDED, state.board_seen_by
        self.knows_secret_answers: SeenBy = None
        self._outcomes: list[tuple[Any, ...]] = []
        self._earlier: Sequence[tuple[Decision, Answered | None]] = ()
        self._earlier_outcomes: tuple[Outcome, ...] = ()
        self._dice_before = start.position, start.script, start.picks
        if waiting:
            self._earlier_outcomes, self._renamed = waiting.outcomes, waiting.renamed
            self._reworded = waiting.reworded
            asked = [(it.decision, it) for it in waiting.answers]
            unanswered = [(decision, None) for decision in (*waiting.pending, *waiting.postponed)]
            self._earlier = sorted([*asked, *unanswered], key=lambda pair: pair[0].id)

    # The log, further steps, and the ledger

    @property
    def records(self) -> list[Record]:
        """The step's records so far, if the session keeps a log."""
        return [*map(built, self.logged)] if self.logged and self.engine.logs else []

    def log(self, kind: Any, *fields: Any, **keywords: Any) -> None:
        """Add a record of that class. `fields` are those after `turn`."""
        if self.logged is not None:
            self.logged.append((kind, self.turn, fields, keywords))

    def log_record(self, record: Record) -> None:
        """Add a record that is already made."""
        if self.logged is not None:
            self.logged.append(unbuilt(record) if self.engine.listener else record)

    def note(self, text: str, seen_by: SeenBy = None) -> None:
        """Add a note to the log."""
        self.log(records.Note, text, seen_by=seen_by)
        if self.logged and len(self.logged) > MAX_RECORDS:
            raise self._endless(MAX_RECORDS, "records")

    def stop(self, reason: str, seen_by: SeenBy = None) -> NoReturn:
        """End the step here, and log why."""
        done = self.effects or self.next_entry != self.engine.state.next_entry
        if done:
            self.note(say("Nothing more happens: {reason}.", reason=reason), seen_by)
        else:
            self.note(say("Nothing happens: {reason}.", reason=reason), seen_by)
        raise Stopped

    def emit(self, effect: Effect, seen_by: SeenBy) -> None:
        """Add an effect for the world."""
        self.log(records.Emitted, effect, self.task.event, seen_by=seen_by)
        if seen_by is not None:
            self.board_seen_by = known_to_both(self.board_seen_by, seen_by)
        self.effects += (effect,)
        if len(self.effects) > MAX_EFFECTS:
            raise self._endless(MAX_EFFECTS, "effects")

    def schedule(self, step: Step) -> None:
        """Have a step follow this one. Its fields may hold the secrets that this one has read."""
        task, seen_by = self.task, known_to_both(self.secret, self.knows_secret_answers)
        if seen_by is not None and not attrs.fields(type(step)):  # type: ignore[arg-type]
            seen_by = None
        self.then += (Task(step, task.event, task.depth + 1, seen_by, task.subject),)

    @contextmanager
    def about(self, subject: str | None) -> Iterator[None]:
        """Have the events that come up inside read `subject`, if one is given."""
        task = self.task
        self.task = (
            task if subject is None else attrs.evolve(task, subject=checked_subject(subject))
        )
        try:
            yield
        finally:
            self.task = task

    def mark_off(self, id: str, marked: bool = True) -> None:
        """Mark an event off, or let it happen again."""
        if (id in self.marked) != marked:
            self.marked ^= {id}
            self.log(records.MarkedOff, id, self.rules.titles.get(id, id), marked)

    def add(self, entry: Entry) -> None:
        """Put a value in force. The entry's id must be `next_entry`."""
        self.next_entry += 1
        self.ledger += (entry,)
        if not (value := entry.value).quiet:
            self.log(
                records.Began,
                value,
                entry.event,
                entry.until,
                entry=entry.id,
                seen_by=entry.seen_by,
            )

    def replace(self, old: Entry, new: Entry) -> None:
        """Change an entry. The log shows it only if players would read something else."""
        at = self._place_of(old.id)
        self.ledger = (*self.ledger[:at], new, *self.ledger[at + 1 :])
        if self.logged is None:
            return
        if new.value.quiet:
            self._log_entry(records.Ended, old)
        elif old.value.quiet or new.seen_by != old.seen_by or str(new.value) != str(old.value):
            self._log_entry(records.Changed, new)

    def remove(self, entry: Entry) -> None:
        """Take a value out of force."""
        if self.ledger[(at := self._place_of(entry.id)) : at + 1] == (entry,):
            self.ledger = self.ledger[:at] + self.ledger[at + 1 :]
        self._log_entry(records.Ended, entry)

    def entry_with_id(self, id: int) -> Entry | None:
        """Return that entry, unless an earlier step has ended it."""
        at = self._place_of(id)
        if at == len(self.ledger) or (entry := self.ledger[at]).id != id:
            return None
        self.read_secret(entry.seen_by)
        return entry

    def _place_of(self, id: int) -> int:
        return bisect_left(self.ledger, id, key=_ID)

    def entry_of(self, value: Lasting) -> Entry:
        """Return the entry of a value. Of equal ones, that is a handler's own, or the oldest."""
        kind = type(value)
        same = [it for it in self.ledger if type(it.value) is kind and it.value == value]
        if not same:
            raise InputError(say("{value} is not in force.", value=repr(value)))
        if len(same) == 1:
            return same[0]
        own = getattr(self.task.step, "entry", None)
        return next((entry for entry in same if entry.id == own), same[0])

    def _log_entry(self, kind: type[Record], entry: Entry) -> None:
        if not entry.value.quiet:
            self.log(kind, entry.value, entry.event, entry=entry.id, seen_by=entry.seen_by)

    # Players and their secrets

    def player(self, name: object) -> str:
        """Return the name of a player whom the step asks, deals to or tells a secret."""
        if name in self.engine.addressed:
            return str(name)
        if not isinstance(name, str) or not name:
            raise InputError(f"A player has a name, not {quoted(name)}.")
        return self.engine.find_player(name, self.engine.addressed)

    def audience(self, secret_to: SecretTo) -> SeenBy:
        """Return the players who see a secret, in a fixed order."""
        if secret_to is None:
            return None
        if isinstance(secret_to, str) or not hasattr(secret_to, "__iter__"):
            return (self.player(secret_to),)
        return tuple(sorted({*map(self.player, secret_to)}))

    def read_secret(self, seen_by: SeenBy) -> None:
        """Note that the step has read something that only those players know."""
        if seen_by is not None:
            self.secret = known_to_both(self.secret, seen_by)

    def revealed(self) -> None:
        """Note that the step has shown its secrets to all."""
        self.secret = self.knows_secret_answers = None

    # Chance

    def roll(
        self,
        dice: Dice,
        why: str,
        avoid: tuple[int, ...] = (),
        seen_by: SeenBy = None,
        modifiers: tuple[tuple[str, int], ...] = (),
        table: str | None = None,
    ) -> int:
        """Roll, log the roll, and return its total before the modifiers."""
        if earlier := self._earlier_outcomes and self._next_earlier():
            total = self._repeat(earlier, (dice.text,))
            avoid = avoid if earlier.avoid is None else earlier.avoid
        else:
            total = self._new_roll(dice, why, avoid, seen_by)
        self._keep((dice.text,), total, self.source, avoid)
        self.log(
            records.Rolled,
            dice.text,
            total,
            why,
            self.source,
            avoid,
            modifiers=modifiers,
            table=table,
            seen_by=seen_by,
        )
        return total

    def pick(
        self,
        labels: tuple[str, ...],
        weights: Sequence[int] | None,
        what: str,
        seen_by: SeenBy = None,
    ) -> int:
        """Pick one of the sorted `labels`, log the pick, and return its index."""
        index = self.choose(labels, weights, what, seen_by, "pick")
        among, share = labels, None
        if weights is not None:
            # The candidates of a weighted pick are many, and the same from turn to turn.
            among, share = (), (sum(weights[:index]), weights[index], sum(weights))
        chosen = labels[index]
        self.log(records.Picked, what, chosen, among, self.source, share=share, seen_by=seen_by)
        return index

    def happens(self, chance: Fraction, what: str) -> bool:
        """Return True with a chance that lies between 0 and 1, and log that in few bytes."""
        # The seed's numbers all have one range, so that `verify` can check a rounded chance.
        total = chance.denominator if self._is_up_to_the_table() else CHANCE_RANGE
        share = math.ceil(chance * total)
        weights = share, total - share
        if self.choose(_YES_AND_NO, weights, what, None, "pick", asked=(what, str(chance))) == 0:
            self.log(records.Hit, what, str(chance), self.source)
            return True
        last = self.logged[-1] if self.logged else ()
        if isinstance(last, tuple) and last[:1] == (records.Missed,) and last[2][1] == self.source:
            last[2][0].append(rounded_down(chance))
        else:
            self.log(records.Missed, [rounded_down(chance)], self.source)
        return False

    def choose(
        self,
        labels: Sequence[str],
        weights: Sequence[int] | None,
        what: str,
        seen_by: SeenBy = None,
        kind: DecisionKind = "card",
        *,
        may_seed: bool = True,
        asked: tuple[str, ...] = (),
        prompt: str = "",
    ) -> int:
        """Return the index of a random one of `labels`. The caller logs it."""
        if not asked:
            asked = (*labels, f"weights {weights}") if weights and kind == "pick" else tuple(labels)
        if earlier := self._earlier_outcomes and self._next_earlier():
            index = self._repeat(self._under_new_ids(earlier, kind), asked)
        elif len(labels) == 1:
            self.engine.dice.consume_fixed_pick(labels[0])
            index, self.source = 0, SEEDED
        elif not (may_seed or self._is_up_to_the_table()):
            index = 0
        else:
            index = self._new_pick(labels, weights, what, seen_by, kind, prompt)
        self._keep(asked, index, self.source)
        return index

    def expect_card(self, deck: DeckState, origin: Place, nth: int) -> None:
        """Note that the next picks settle the `nth` card of a move. A player's fork uses that."""

    def _new_roll(self, dice: Dice, why: str, avoid: tuple[int, ...], seen_by: SeenBy) -> int:
        total = (
            None
            if self._earlier and self._table_has_said()
            else self.engine.dice.roll(dice, avoid, why)
        )
        self.source = self.engine.dice.source
        if total is not None:
            return total
        prompt = (
            say("Roll {dice} ({why}).", dice=dice, why=why)
            if why
            else say("Roll {dice}.", dice=dice)
        )
        if avoid:
            prompt = joined([prompt, say("Roll again on {totals}.", totals=joined(avoid))], " ")
        totals = tuple(total for total in dice.weights if total not in avoid)
        return int(self._ask_table("roll", prompt, totals, seen_by))

    def _new_pick(
        self,
        labels: Sequence[str],
        weights: Sequence[int] | None,
        what: str,
        seen_by: SeenBy,
        kind: DecisionKind,
        prompt: str,
    ) -> int:
        has_said = self._earlier and self._table_has_said()
        index = None if has_said else self.engine.dice.pick(labels, weights, what)
        self.source = self.engine.dice.source
        if index is not None:
            return index
        if what == COPY:
            # Nobody can tell real copies apart. One that was put back goes first, because those
            # that stay may then lie anywhere.
            self.source = PHYSICAL
            return 0
        shares = dict.fromkeys(labels, 0)
        for label, weight in zip(labels, weights or [1] * len(labels), strict=True):
            shares[label] += weight
        # The weights of a pile's cards can be too long for JSON.
        excess = max(sum(shares.values()).bit_length() - 50, 0) if kind == "card" else 0
        uneven = tuple(max(it >> excess, 1) for it in shares.values())
        uneven = uneven if max(uneven) > 1 else ()
        prompt = prompt or say("Which {what} is it?", what=what)
        if kind == "pick":
            if uneven:
                words = (say("{n} x {name}", n=n, name=name) for name, n in shares.items())
                what = say("{what} ({detail})", what=what, detail=joined(words))
            prompt = say("Pick at random: {what}.", what=what)
        return labels.index(self._ask_table(kind, prompt, tuple(shares), seen_by, uneven))

    def _is_up_to_the_table(self) -> bool:
        """Return True unless the next outcome comes from the seed."""
        return self.engine.dice.physical or bool(self._earlier and self._table_has_said())

    def _table_has_said(self) -> bool:
        """Return True if a physical outcome was given. It counts even if the dice have changed."""
        return any(it and it.decision.kind != "choice" for _, it in self._earlier)

    def _next_earlier(self) -> Outcome | None:
        done = len(self._outcomes)
        return self._earlier_outcomes[done] if done < len(self._earlier_outcomes) else None

    def _under_new_ids(self, earlier: Outcome, kind: DecisionKind) -> Outcome:
        """Return the outcome of a card that was drawn before an upgrade renamed events."""
        if not self._renamed or kind != "card" or earlier.result >= len(earlier.asked):
            return earlier
        ids = [self._renamed.get(it, it) for it in earlier.asked]
        return earlier._replace(
            asked=tuple(sorted(ids)), result=sorted(ids).index(ids[earlier.result])
        )

    def _repeat(self, earlier: Outcome, asked: tuple[str, ...]) -> int:
        if earlier.asked != asked:
            raise self._changed(f"it now rolls or picks {', '.join(asked[:8])}")
        self.source = earlier.source
        return earlier.result

    def _keep(self, *outcome: Any) -> None:
        self._outcomes.append(outcome)
        if len(self._outcomes) > MAX_OUTCOMES:
            raise self._endless(MAX_OUTCOMES, "rolls and picks")

    def _ask_table(
        self,
        kind: DecisionKind,
        prompt: str,
        options: decisions.Options,
        seen_by: SeenBy,
        weights: tuple[int, ...] = (),
    ) -> decisions.Answer:
        """Ask for a physical outcome. Once known, it is repeated like any other outcome."""
        player = TABLE if seen_by is None else seen_by[0] if seen_by else REFEREE
        secret = seen_by is not None
        fields = self.next_decision, player, prompt, options, self.task.event, secret, kind
        [answered] = self.decide([Decision(*fields, weights=weights)])
        self.answers, self.source = self.answers[:-1], PHYSICAL
        return answered.answer

    # Questions

    def decide(self, questions: Sequence[Decision]) -> list[Answered]:
        """Return the answers to questions that are put together, or suspend the step.

        A question that was put in an earlier attempt keeps its id and its answer. One that
        the board has changed since then is new, and is asked again.
        """
        earlier, decider = self._earlier, self.engine.decider
        asked, answers = map(list, zip(*map(self.match, questions), strict=True))
        if self._reworded:  # Whose answer an upgrade has spoilt may be a secret.
            spoilt = {it.id for it, answered in earlier if answered}
            if any(it.id in spoilt for it in _open(asked, answers)):
                answers = [None] * len(asked)
        for nth, decision in enumerate(asked):
            if answers[nth] or not decider:
                continue
            if isinstance(decider, decisions.RandomDecider):
                given = decider(decision)  # It never looks at the session, which need not wait.
            else:
                waiting = self.as_waiting(_open(asked, answers), (*filter(None, answers),))
                given = self.engine.ask_decider(decision, waiting, self.next_decision)
                given = given if given is None else decisions.read_answer(decision, given)
            if given is not None:
                answers[nth] = Answered(decision, given)
        self.answers += (*filter(None, answers),)
        if not all(answers):
            raise Suspended(*_open(asked, answers))
        if len(self.answers) > MAX_QUESTIONS:
            raise self._endless(MAX_QUESTIONS, "questions")
        return answers

    def match(self, question: Decision) -> tuple[Decision, Answered | None]:
        """Return a question with its id, and its answer if an earlier attempt has got one."""
        for index, (earlier, answered) in enumerate(self._earlier):
            if self._is_same(earlier, question):
                self._earlier = [*self._earlier[:index], *self._earlier[index + 1 :]]
                decision = attrs.evolve(question, id=earlier.id)
                if answered and answered.answer in question.options:
                    return decision, answered._replace(decision=decision)
                return decision, None
        if question.id != self.next_decision:
            question = attrs.evolve(question, id=self.next_decision)
        self.next_decision += 1
        return question, None

    def _is_same(self, earlier: Decision, question: Decision) -> bool:
        if self._reworded and question.kind == "choice":
            earlier = attrs.evolve(earlier, options=question.options)  # An upgrade may reword them.
        return decisions.same_question(earlier, question)

    # Ending

    def as_waiting(
        self, pending: tuple[Decision, ...], answers: tuple[Answered, ...] = ()
    ) -> Waiting:
        """Return what the next attempt needs to repeat this one."""
        # A question that comes later in the step may be asked again just as it was.
        later = tuple(answered for _, answered in self._earlier if answered)
        still_open = (it for it, answered in self._earlier if not answered)
        made, piles = self.records, None if self.piles is self.engine.state.piles else self.piles
        if self._next_earlier() and (before := self.engine.state.waiting):
            # The earlier attempt got further. The dice have moved for it, so its outcomes stand.
            told = [it for it in made if not it.of_chance]
            made, piles = [*(it for it in before.records if it.of_chance), *told], before.piles
        return Waiting(
            pending,
            (*self.answers, *answers, *later),
            (
                *[Outcome(*it) for it in self._outcomes],
                *self._earlier_outcomes[len(self._outcomes) :],
            ),
            tuple(made),
            *self._dice_before,
            piles=piles,
            renamed=self._renamed and ({} if not self._next_earlier() else self._renamed),
            postponed=() if pending else tuple(it for it in still_open if it.kind != "board"),
        )

    def left_out(self) -> WorldChangedError | None:
        """Return the error if the step has left out a roll or pick of its earlier attempt."""
        how = "it no longer makes a roll or pick that it has made"
        return self._changed(how) if self._next_earlier() else None

    def _changed(self, how: str) -> WorldChangedError:
        problem = f"The world changed while {self.rules.describe(self.task)} was waiting: {how}."
        return WorldChangedError(problem, remedy="restart_step")

    def _endless(self, limit: int, what: str) -> PluginError:
        step = self.rules.describe(self.task)
        return PluginError(f"{step} never ends: one step has over {limit} {what}.")


def _open(asked: Sequence[Decision], answers: Sequence[object]) -> tuple[Decision, ...]:
    return tuple(it for it, answered in zip(asked, answers, strict=True) if not answered)
