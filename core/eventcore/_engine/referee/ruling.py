"""Rulings: steps that the referee writes instead of a plugin."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeVar

import attrs

from eventcore import records
from eventcore._engine.decks.dealing import ONLY_DEALING, Deal, MatchDeck
from eventcore._engine.decks.deck_state import Place
from eventcore._engine.decks.moves import DISCARDS, PARTS
from eventcore._engine.definitions.deck import Part
from eventcore._engine.definitions.event import EventRef
from eventcore._engine.definitions.timing import Boundary, start_of
from eventcore._engine.definitions.values import Effect, Lasting, SecretTo, Signal, Step
from eventcore._engine.definitions.world import W_co
from eventcore._engine.errors import InputError, Remedy, WorldError
from eventcore._engine.loading.timeline import Tick
from eventcore._engine.messages import say, say_n
from eventcore._engine.names import find_name, quoted, the_phase
from eventcore._engine.playing.chance import read_seed
from eventcore._engine.playing.context import Actions
from eventcore._engine.playing.draft import Draft, Stopped, Unanswered
from eventcore._engine.playing.engine import Engine
from eventcore._engine.playing.lasting import Announce, overdue
from eventcore._engine.playing.news import Forget, Hear
from eventcore._engine.playing.offering import Happen, Offer, force
from eventcore._engine.playing.rules import Rules
from eventcore._engine.playing.state import Answered, BoardAnswers, Task
from eventcore._engine.playing.worlds import is_reference
from eventcore._engine.referee.changing_rules import change_decks, state_for

V = TypeVar("V")
MAX_TURN = 10**9
MAX_REASON = 2_000
_NEWS = Announce | Forget | Hear


@attrs.frozen
class _Rule(Step):
    """The step that a ruling's draft belongs to. It is never on the agenda."""


class RulingDraft(Draft):
    """The buffer of a ruling. A ruling cannot run again, so it cannot wait for anybody."""

    is_ruling = True
    is_over = False

    @contextmanager
    def changing_the_session(self) -> Iterator[Engine]:
        """Write what the ruling has done so far, and afterwards go on from the changed state."""
        self._refuse_if_over()
        self.write()
        yield self.engine
        effects, then = self.effects, self.then
        Draft.__init__(self, self.engine, self.task)
        self.effects, self.then = effects, then

    def write(self) -> None:
        """Make the records, values, marks and decks so far part of the session."""
        if self.piles is not self.engine.state.piles:
            self.refuse_while_waiting(say("a ruling moves cards"))
        self.engine.write(self)

    def schedule(self, step: Step) -> None:
        self._refuse_if_over()
        super().schedule(step)

    def refuse_while_waiting(self, what: str) -> None:
        """Refuse a change after which a waiting step could not run again as it did."""
        if self.engine.state.waiting:
            problem = say(
                "A step is waiting for an answer, and must be over before {what}.", what=what
            )
            raise InputError(problem, remedy="drop_step")

    def log(self, *arguments: Any, **named: Any) -> None:
        self._refuse_if_over()
        super().log(*arguments, **named)

    def log_record(self, record: records.Record) -> None:
        self._refuse_if_over()
        super().log_record(record)

    def roll(self, *arguments: Any, **named: Any) -> int:
        self._refuse_if_over()
        self.refuse_while_waiting(say("a ruling rolls dice"))
        return super().roll(*arguments, **named)

    def choose(self, *arguments: Any, **named: Any) -> int:
        self._refuse_if_over()
        self.refuse_while_waiting(say("a ruling picks or draws"))
        return super().choose(*arguments, **named)

    def decide(self, questions: Any) -> list[Answered]:
        remedies: dict[str, Remedy] = {"roll": "next_rolls", "choice": "then"}
        problem = say("A ruling cannot wait for an answer to: {prompt}", prompt=questions[0].prompt)
        raise InputError(problem, remedy=remedies.get(questions[0].kind, "next_picks"))

    def _refuse_if_over(self) -> None:
        if self.is_over:
            raise InputError("This ruling is over. Use it only inside its `with` block.")


class Ruling(Actions[W_co]):
    """What a referee can change in a game: `with session.ruling("why") as ruling:`.

    It has the methods of an event's `ctx`, except those that ask players, and those below. It
    commits as a whole when the block ends. If the block raises, nothing has happened.
    """

    __slots__ = ()
    _draft: RulingDraft

    def begin(
        self,
        value: Lasting,
        *,
        until: Boundary | Signal | type[Signal] | None = None,
        one_use: bool = False,
        secret_to: SecretTo = None,
        event: EventRef | None = None,
    ) -> None:
        """Put a lasting value in force, as `Context.begin` does.

        Name the `event` that it comes from if there is one. The value's own methods may need it.
        """
        draft, task = self._draft, self._draft.task
        draft.task = attrs.evolve(task, event=draft.game.event(event).id if event else None)
        try:
            super().begin(value, until=until, one_use=one_use, secret_to=secret_to)
        finally:
            draft.task = task

    def put_back(self, deck: str, part: Part = "anywhere") -> None:
        """Move the latest discard of a deck to a random place in `part` of its pile."""
        cards = self.deck(deck)
        if not cards.discards:
            raise InputError(say("The deck {deck} has no discard to put back.", deck=deck))
        latest = cards.discards[-1]
        cards._move([latest], Place(find_name(part, PARTS, "part")), DISCARDS)

    def force(self, event: EventRef, subject: str | None = None) -> None:
        """Play an event after this ruling, even if it is marked off or would be skipped.

        To choose its target, call `next_picks` too.
        """
        self._draft.refuse_while_waiting(say("another event is forced"))
        with self._draft.about(subject):
            force(self._draft, self._draft.game.event(event).id)

    def skip_to(self, turn: int, phase: str | None = None) -> None:
        """Move to the start of a later turn, without playing the turns between.

        With `phase`, the next call of `advance` or `play_turn` starts with that phase. Values
        whose time has passed expire after this ruling, the earliest first.
        """
        draft, timeline = self._draft, self._draft.rules.timeline
        draft.refuse_while_waiting(say("a ruling moves time"))
        if type(turn) is not int or not 1 <= turn <= MAX_TURN:
            words = {"most": MAX_TURN, "given": quoted(turn)}
            raise InputError(
                say("A turn is a whole number from 1 to {most:,}, not {given}.", **words)
            )
        goal, place = (turn - 1) * timeline.length, draft.game.date(turn)
        if phase is not None:
            goal += timeline.slot(start_of(phase)) - 1
            name = str(timeline.phase(goal + 1))
            place = say("{date}, before {phase}", date=place, phase=the_phase(name))
            if not timeline.occurs(goal + 1):
                raise InputError(say("Turn {turn} has no {name} phase.", turn=turn, name=name))
        if goal < draft.now:
            raise InputError(
                say(
                    "Time cannot go back to {place}. To undo, use an earlier fork or save.",
                    place=place,
                )
            )
        self._log("skip_to", say("Play goes on from {place}", place=place))
        draft.then += tuple(it for it in draft.engine.state.agenda if isinstance(it.step, _NEWS))
        has_news = any(isinstance(it.step, _NEWS) for it in draft.then)
        for entry in () if has_news else draft.ledger:  # With news, they first hear that.
            is_over = entry.ends_at is not None and entry.ends_at <= goal
            if is_over and type(entry.value).expire is Lasting.expire:
                draft.remove(entry)
        for task in draft.engine.state.agenda:
            if isinstance(task.step, Offer | Happen) and task.seen_by is None:
                event = task.step.event if isinstance(task.step, Offer) else task.event
                draft.log(records.Dropped, event, say("the referee has ruled so"))
        draft.then += overdue(draft.ledger, goal)
        with draft.changing_the_session() as engine:
            state = engine.state
            state.now = state.goal = Tick(goal)
            state.moving = False
            state.agenda = tuple(it for it in state.agenda if isinstance(it.step, Deal | MatchDeck))

    def next_rolls(self, *totals: int) -> None:
        """Fix the totals of the next rolls, in place of any that were fixed before."""
        if any(type(total) is not int or abs(total) > MAX_TURN for total in totals):
            raise InputError(f"Rolls are whole numbers, not {quoted(totals)}.")
        fixes = say_n(
            "The referee fixes the next roll", "The referee fixes the next {n} rolls", len(totals)
        )
        self._log(
            "next_rolls", fixes if totals else say("No roll is fixed any more"), fixed=len(totals)
        )
        self._fix(script=totals)

    def next_picks(self, *names: object) -> None:
        """Fix what the next random picks and draws choose, each by its name in the log.

        These take the place of any that were fixed before. With no names, none stays fixed.
        """
        fixes = say_n(
            "The referee fixes the next pick", "The referee fixes the next {n} picks", len(names)
        )
        self._log(
            "next_picks", fixes if names else say("No pick is fixed any more"), fixed=len(names)
        )
        self._fix(picks=tuple(map(str, names)))

    def reroll(self) -> None:
        """Make the dice fall differently from here on. After an undo, that is a re-roll."""
        self._draft.refuse_while_waiting(say("a ruling changes the dice"))
        word = read_seed(None)[:16]
        self._log("reroll", say("The dice fall differently from here on"), word=word)
        with self._draft.changing_the_session() as engine:
            engine.dice = engine.dice.with_word(word)

    def change_rules(
        self,
        *,
        options: Mapping[str, object] | None = None,
        expansions: Iterable[str] | None = None,
    ) -> None:
        """Change the options and expansions. `session.game` is a new game afterwards.

        Args:
            options: New values. The options that it leaves out keep theirs.
            expansions: All that are on from now. Without it, they stay as they are.

        Raises:
            InputError: Values, steps or cards of an expansion that is switched off are in play.
        """
        draft, old = self._draft, self._draft.game
        draft.refuse_while_waiting(say("a ruling changes the rules"))
        new = old.with_rules(expansions=expansions)
        new = new.with_rules(options={**new.options, **options}) if options else new
        rules = dict(new.options), new.expansions, dict(old.options), old.expansions
        draft.log(records.RulesChanged, *rules)
        for id in sorted(draft.marked - new.events.keys()):
            draft.mark_off(id, marked=False)
        with draft.changing_the_session() as engine:
            later = attrs.evolve(engine.state, agenda=draft.then, outbox=draft.effects)
            state_for(later, engine.rules, new.cached(Rules))
            engine.state = state_for(engine.state, engine.rules, new.cached(Rules))
            engine.rules = new.cached(Rules)
            engine.origin = attrs.evolve(engine.origin, rules_changed=True)
        change_decks(draft, self._context(), old)

    def drop_step(self) -> None:
        """Drop the step that waits for an answer. Its rolls, picks and cards stay used.

        If the decks' set-up waits for an answer about the board, it is only put off.
        """
        state = self._draft.engine.state
        if (waiting := state.waiting) is None:
            raise InputError(say("No step is waiting."), remedy="drop_failure")
        if state.agenda[:1] == ONLY_DEALING and waiting.piles is None and not waiting.outcomes:
            state.waiting = None
            return
        with self._draft.changing_the_session() as engine:
            outbox = engine.state.outbox
            engine.drop(waiting, say("the referee has ruled so"))
            engine.state.outbox = outbox

    def drop_failure(self) -> None:
        """Get past an error: drop the next step, signal handler or effect that raises.

        This holds for one failure, until the end of the turn.
        """
        self._log("drop_failure", say("The next step that fails in this turn is dropped"))
        self._draft.engine.state.drops_failure = True

    def forget_answers(self) -> None:
        """Forget all answers about the board, so that even constant questions are asked anew."""
        self._log("forget_answers", say("The answers about the board are forgotten"))
        state = self._draft.engine.state
        state.board = BoardAnswers(asked=state.board.asked, ahead=state.board.ahead)

    def set_answer(self, question: str, arguments: Mapping[str, object], answer: object) -> None:
        """Give or correct an answer about the real board, such as one that is part of the map.

        It takes names that the plugin does not know. If a waiting step then cannot repeat its
        rolls and picks, it starts over.
        """
        from eventcore.tabletop._map import set_answer

        with self._draft.changing_the_session() as engine:
            note = set_answer(engine, question, arguments, answer)
        self._log("set_answer", note)

    def read_map(self, position: object) -> None:
        """Answer the constant questions about the real board as a position does."""
        from eventcore.tabletop._map import read_map

        with self._draft.changing_the_session() as engine:
            read_map(engine, position)
        self._log("read_map", say("The map is read from a position"))

    def _checked(self, value: V, kind: type, known: object = None) -> V:
        from eventcore._engine.saving.codecs import as_saved

        value, engine = as_saved(self._draft.game, value, kind), self._draft.engine
        if kind is Lasting and is_reference(engine.game, engine.world):
            engine.world.check_value(value)
        return value

    def _log(self, verb: str, note: str, **more: Any) -> None:
        self._draft.log(records.Overruled, verb, note, **more)

    def _fix(self, **outcomes: Any) -> None:
        engine = self._draft.engine
        for name, fixed in outcomes.items():
            setattr(engine.dice, name, fixed)
        if engine.state.waiting:  # A restart of that step must not lose them.
            engine.state.waiting = attrs.evolve(engine.state.waiting, **outcomes)


@contextmanager
def ruling_in(engine: Engine, why: str) -> Iterator[Ruling[Any]]:
    """Give the referee a `Ruling`, commit it, and say how far the engine's call goes on."""
    if not isinstance(why, str) or not 0 < len(why.strip()) <= MAX_REASON:
        raise InputError(say("A ruling needs a reason of 1 to {n:,} characters.", n=MAX_REASON))
    state, draft = engine.state, RulingDraft(engine, Task(_Rule()))
    was_stuck = state.outbox or (state.agenda not in ((), ONLY_DEALING) and not state.waiting)
    stuck_effects, engine.is_ruling = state.outbox, True
    # Its record is built when it is first read, and by then its size is known.
    draft.log(records.Ruling, why.strip())
    keywords = draft.logged[0][3] if draft.logged else {}
    first = len(engine.log) + len(engine.rules.headings(state.heading, state.now))
    try:
        yield Ruling(draft)
    except Stopped:
        pass
    except Unanswered as asked:
        can_ask = engine.missing == "ask" and state.agenda[:1] == ONLY_DEALING
        problem = say("The board does not answer {question!s}.", question=asked.question)
        raise WorldError(problem, remedy="answer_first" if can_ask else None) from None
    finally:
        draft.is_over = True
    if draft.effects and not stuck_effects and is_reference(engine.game, engine.world):
        _try_effects(engine.world.copy(), draft.effects)
    _commit(engine, draft)
    state, keywords["size"] = engine.state, max(len(engine.log) - first - 1, 0)
    if engine.origin.detached or (stuck_effects and not state.drops_failure):
        engine.floor = -1
    elif was_stuck and not state.drops_failure:
        engine.floor = len(state.agenda) - len(draft.then)
    elif state.agenda == ONLY_DEALING and not (state.started or state.waiting):
        engine.floor = 1  # Dealing uses the dice, and players may still add words.


def _try_effects(world: Any, effects: Iterable[Effect]) -> None:
    """Refuse effects, such as one with a misspelt name, after which no save would load."""
    try:
        for effect in effects:
            world.apply(effect)
        world.check()
    except Exception as error:
        problem = say("The ruling's effects do not fit the board: {why}", why=error)
        raise WorldError(problem) from error


def _commit(engine: Engine, draft: RulingDraft) -> None:
    state = engine.state
    draft.write()
    state.outbox += draft.effects
    if state.waiting:
        state.agenda += draft.then
    else:
        dealing = int(state.agenda[:1] == ONLY_DEALING)
        state.agenda = state.agenda[:dealing] + draft.then + state.agenda[dealing:]
