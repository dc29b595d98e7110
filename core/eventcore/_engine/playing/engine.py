"""The loop: deliver an effect, run the next step, or move on to the next moment that matters."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from copy import copy
from types import ModuleType
from typing import Any, Literal, TypeAlias

import attrs

from eventcore import records
from eventcore._engine.decks import dealing
from eventcore._engine.decks.dealing import Deal
from eventcore._engine.definitions.table import RollOn
from eventcore._engine.errors import (
    AnswerError,
    InputError,
    PluginError,
    WorldChangedError,
    WorldError,
)
from eventcore._engine.loading.game import Game
from eventcore._engine.messages import say
from eventcore._engine.names import find_name, slug
from eventcore._engine.playing import tables
from eventcore._engine.playing.blame import blame
from eventcore._engine.playing.chance import HostFailed, SessionChance
from eventcore._engine.playing.context import Context
from eventcore._engine.playing.decisions import REFEREE, TABLE, Answer, Decider, Decision
from eventcore._engine.playing.draft import Draft, Listener, Stopped, Suspended, Unanswered
from eventcore._engine.playing.lasting import Announce, Expire, Handle
from eventcore._engine.playing.log import LogStore
from eventcore._engine.playing.news import Hear
from eventcore._engine.playing.rules import Rules
from eventcore._engine.playing.state import NO_ANSWERS, State, Task, Waiting, values_of
from eventcore._engine.playing.worlds import absent_methods, is_reference, refuse_awaitable

Missing: TypeAlias = Literal["skip", "ask"] | None

MAX_DEPTH = 100
"""How long a chain of steps may be in which each schedules the next."""
MAX_STEPS = 20_000
"""How many steps may run without time moving on."""


@attrs.frozen
class Origin:
    """How a session came to be. Its forks inherit this.

    Attributes:
        commitment: The fingerprint of the first seed.
        stand_in: Whether the plugin plays the host's part, if the world is its own.
        missing: What to do about a question that the board cannot answer.
        detached: The save was opened without its host's board, so it cannot be played.
        broken_seal: The save was loaded with a broken seal.
        rules_changed: A ruling has changed the options or expansions.
        old_records: For each upgrade, what is needed to read the records before it.
        has_gaps: At some time the session kept no log.
        players: The players that the host has seated, if it has.
    """

    commitment: str
    stand_in: bool
    missing: Missing = None
    detached: bool = False
    broken_seal: bool = False
    rules_changed: bool = False
    old_records: tuple[Any, ...] = ()
    has_gaps: bool = False
    players: tuple[str, ...] | None = None


class Checkpoint:
    """What a call goes back to if it fails. `queued` are the tasks that it keeps even then."""

    __slots__ = ("dice", "log_size", "origin", "queued", "rules", "state", "used")

    def __init__(self, engine: Engine) -> None:
        self.state, self.log_size = values_of(engine.state), len(engine.log.entries)
        self.dice = dice = engine.dice
        self.used = dice.position, dice.script, dice.picks
        self.rules, self.origin = engine.rules, engine.origin
        self.queued: tuple[Task, ...] = ()

    def restore(self, engine: Engine) -> None:
        """Take back all that has happened since."""
        engine.state, engine.rules, engine.origin = State(*self.state), self.rules, self.origin
        engine.state.agenda += self.queued
        engine.dice = dice = self.dice.copy()
        dice.position, dice.script, dice.picks = self.used
        engine.log.cut(engine.log.start + self.log_size)
        engine.readings = {}


class Engine:
    """Runs a session's state. `Session` is its public face.

    Attributes:
        board: What steps see as the world: the world itself, unless it has absent methods.
        logs: Whether steps write records.
        is_trial: Whether it is a fork with no log, whose values are not checked for saving.
        loadable: The pieces of the reference world that a save has held.
        readings: For each player, what has been worked out from the log so far.
        floor: While a ruling has its consequences: how many tasks stay on the agenda.
        is_ruling: Whether the call in progress is a ruling.
        running: Whether a call is in progress, so that no other may start.
        may_copy: Whether the session can be copied although a call is in progress.
    """

    def __init__(
        self,
        rules: Rules,
        world: Any,
        state: State,
        log: LogStore,
        dice: SessionChance,
        origin: Origin,
        decider: Decider | None,
        logs: bool = True,
        absent: frozenset[str] | None = None,
    ) -> None:
        self.rules = rules
        self.state = state
        self.log = log
        self.dice = dice
        self.origin = origin
        self.decider = decider
        self.logs, self.is_trial = logs, False
        self.missing = origin.missing
        self.stand_in = origin.stand_in and is_reference(rules.game, world)
        if absent is None:
            allowed = bool(self.missing or origin.detached)
            absent = absent_methods(rules.game, world, allowed=allowed)
        self.absent = absent
        self.use_world(world)
        self.listener: Listener | None = None
        self.running = self.may_copy = self.is_ruling = False
        self.steps = 0
        self.floor: int | None = None
        self.loadable: dict[str, Any] = {}
        self.readings: dict[str | None, Any] = {}
        self._start: Checkpoint | None = None
        self._prepared: Checkpoint | None = None
        self._checkpoint: Checkpoint | None = None

    def use_world(self, world: Any) -> None:
        """Play on a board that has the same methods as the one before."""
        self.world = world
        self.board = _tabletop().PartialBoard(self, self.absent) if self.absent else world

    @property
    def game(self) -> Game[Any]:
        """The game with its present options and expansions."""
        return self.rules.game

    @property
    def players(self) -> tuple[str, ...]:
        """The seated players."""
        return self.origin.players or tuple(self.rules.game.info.players)

    @property
    def addressed(self) -> Sequence[str]:
        """The players whom a rule may name."""
        info, seated = self.rules.game.info, self.origin.players
        return seated if seated and not (info.referee_plays_rest and info.players) else info.players

    def find_player(self, name: str, among: Sequence[str] = ()) -> str:
        """Return the player whom `name` means. Where none are listed, any name will do."""
        players, state = among or self.players, self.state
        if isinstance(name, str) and not any(slug(name) == slug(it) for it in players):
            holders = (it.player for deck in state.piles.values() for it in deck.places)
            named = {*state.players, *filter(None, holders)}
            if state.waiting:
                named |= {it.player for it in state.waiting.pending}
                named |= {it.decision.player for it in state.waiting.answers}
            if not players:
                return next((it for it in sorted(named) if slug(it) == slug(name)), name)
            # Under version 1.1, a rule could name others.
            players = [
                *players,
                *named.difference(players, self.game.info.players, [TABLE, REFEREE]),
            ]
        return str(find_name(name, players, "player"))

    # Calls

    def run(self, prepare: Callable[[State], None] | None = None) -> None:
        """Let `prepare` add work, then work until the goal or a decision is reached."""
        with self:
            if self.origin.detached:
                raise WorldError("This save was opened without its board.", remedy="world")
            if prepare:
                prepare(self.state)
            self.finish()

    def finish(self) -> None:
        """Do the work that a call has added."""
        self._prepared = Checkpoint(self)
        self.work()

    def __enter__(self) -> None:
        """Start a call. If it fails, all since the world last changed is taken back."""
        self.refuse_reentry()
        self.running, self.steps, self.floor = True, 0, None
        self.state.cut_short = False
        if self.log.unlogged:
            self.log.catch_up()
        self._start = self._checkpoint = Checkpoint(self)

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if error is not None and self._checkpoint:
            self._checkpoint.restore(self)
        self.state.cut_short = error is not None and self._checkpoint is not self._start
        self.running = self.is_ruling = False
        self._start = self._prepared = self._checkpoint = None
        if isinstance(error, HostFailed):
            raise error.args[0] from error.args[0].__cause__

    def refuse_reentry(self) -> None:
        """Keep a world, a decider or an observer from playing the session that is calling it."""
        if self.running:
            raise InputError(
                "The session is in the middle of a step or a ruling. From apply() or a decider, "
                "only notify() may change it."
            )

    def refuse_copy(self) -> None:
        """Keep a world from copying the session halfway through a step or an effect."""
        if self.running and not self.may_copy:
            raise InputError(
                "The session cannot be saved or forked while a world's method or a ruling runs. "
                "Do it when the call that is playing has returned, or from a decider."
            )

    def settled(self) -> Engine:
        """Return an engine to read, without what the call in progress may yet take back."""
        if self._checkpoint is None:
            return self
        twin = copy(self)
        twin.log = self.log.branch()
        self._checkpoint.restore(twin)
        return twin

    def settle(self) -> None:
        """While a decider is asked: have its decision stay pending, even if the call fails."""
        if self._checkpoint:
            self._checkpoint = Checkpoint(self)

    def queue(self, *tasks: Task) -> None:
        """Keep tasks until the work before them is done, even if that work fails."""
        if self._prepared and self._checkpoint is self._start:
            self._checkpoint = self._prepared  # News must not outlast the call that led to it.
        self.state.agenda += tasks
        if self._checkpoint:
            self._checkpoint.queued += tasks

    def ask_decider(
        self, decision: Decision, waiting: Waiting, next_decision: int
    ) -> Answer | None:
        """Return the decider's answer, if any. Meanwhile the session looks as if it waited."""
        assert self.decider is not None
        state = self.state
        before = state.waiting, state.next_decision
        state.waiting, state.next_decision, self.may_copy = waiting, next_decision, True
        try:
            return self.decider(decision)
        except Exception as error:
            if self.running:
                raise HostFailed(error) from None
            raise
        finally:
            (state.waiting, state.next_decision), self.may_copy = before, False

    # Work

    def work(self, *, once: bool = False) -> bool:
        """Work until the goal or a decision is reached, and then return False.

        With `once`, do only the smallest piece of that, and return True if there was one.
        """
        state = self.state
        while self.floor is None or self._is_above(self.floor):
            if state.board is not NO_ANSWERS and state.board.is_for_one_event:
                _tabletop().end_event(state)
            if state.outbox:
                self._deliver()
            elif state.agenda:
                if self._checkpoint is None:
                    self._checkpoint = Checkpoint(self)
                if not self.attempt(Draft(self, state.agenda[0], state.waiting)):
                    break
            elif state.now < state.goal:
                self.steps, state.started = 0, True
                state.now, state.agenda = self.rules.schedules[self.stand_in].next(state)
                if state.drops_failure and not state.now % self.rules.timeline.length:
                    state.drops_failure = False
            else:
                state.moving = False
                break
            if once:
                return True
        return False

    def _is_above(self, floor: int) -> bool:
        return floor >= 0 and bool(self.state.outbox or len(self.state.agenda) > floor)

    def attempt(self, draft: Draft) -> bool:
        """Run the first step of the agenda. Return False if it must wait."""
        self.steps += 1
        try:
            if draft.task.depth > MAX_DEPTH or self.steps > MAX_STEPS:
                raise self._runaway(draft.task)
            draft.task.step.happen(Context(draft))
        except Stopped:
            pass
        except Suspended as pending:
            is_new = pending.args[0].id >= self.state.next_decision
            self.state.waiting = draft.as_waiting(pending.args)
            self.state.next_decision = draft.next_decision
            return is_new and bool(self.state.board.ahead) and _tabletop().take_ahead(self.state)
        except Unanswered as asked:
            return bool(_tabletop().ask(self, draft, asked))
        except Exception as raised:
            self._fail(draft, raised)
            return True
        if self.state.waiting and (error := draft.left_out()):
            self._fail(draft, error)
        else:
            self._commit(draft)
        return True

    def table_weights(self, roll: RollOn) -> list[tuple[tuple[str | RollOn, ...], int]]:
        """Return the results that a roll could have now, each with its weight."""
        draft = Draft(self, Task(roll))
        try:
            return tables.result_weights(draft, Context(draft), roll)
        except Stopped:
            return []
        except (Suspended, Unanswered):
            raise WorldError(
                f"The odds of table {roll.table} depend on an open question."
            ) from None
        except Exception as error:
            raise blame(error, self.rules.describe(draft.task), self.world)  # noqa: B904

    def write(self, draft: Draft) -> None:
        """Make a draft's records, values, marks and decks part of the session."""
        state = self.state
        if draft.logged and self.logs:
            headings = (
                () if state.heading == state.now else self.rules.headings(state.heading, state.now)
            )
            self.log.entries.extend((*headings, *draft.logged) if headings else draft.logged)
            state.heading = state.now
        state.ledger, state.marked, state.piles = draft.ledger, draft.marked, draft.piles
        state.next_entry, state.next_decision = draft.next_entry, draft.next_decision
        state.board_seen_by = draft.board_seen_by
        if self.listener:
            self.listener(draft.task.event, draft.task.depth, draft.logged or ())

    def drop(self, done: Waiting, reason: str) -> None:
        """Drop the first step of the agenda. Its rolls, picks and cards stay used."""
        state = self.state
        task = state.agenda[0]
        draft = Draft(self, task)
        for record in done.records:
            if record.of_chance:
                draft.log_record(record)
        draft.piles = state.piles if done.piles is None else done.piles
        entry = isinstance(task.step, Handle | Expire) and draft.entry_with_id(task.step.entry)
        draft.log(
            records.Dropped, None if entry and entry.seen_by is not None else task.event, reason
        )
        # Without these, the same step would be due again at once.
        if entry and isinstance(task.step, Expire):
            draft.remove(entry)
        if isinstance(task.step, Deal):
            dealing.shuffle_new_decks(draft, with_backs=False)
        self._commit(draft)

    def _commit(self, draft: Draft) -> None:
        state = self.state
        self.write(draft)
        state.waiting, state.outbox = None, draft.effects
        state.agenda = draft.then + state.agenda[1:]
        if not state.started:
            state.started = not isinstance(draft.task.step, Deal)
        if draft.answers and not self.players:
            state.players |= {it.decision.player for it in draft.answers}

    def _fail(self, draft: Draft, error: Exception) -> None:
        state, step = self.state, draft.task.step
        waiting = state.waiting
        may_start_over = waiting and (self.is_ruling or waiting.renamed is not None)
        if waiting and may_start_over and isinstance(error, WorldChangedError):
            waiting.rewind(self.dice)  # A ruling or an upgrade has made that change on purpose.
            state.waiting = attrs.evolve(waiting, outcomes=(), records=(), piles=None, renamed=None)
            return None
        if isinstance(step, Hear | Announce) and type(error) is InputError:
            if isinstance(step, Hear):  # The task after it would announce the same news.
                state.agenda = state.agenda[:1] + state.agenda[2:]
            return self.drop(
                draft.as_waiting(()),
                say("the news no longer fits. {news} {why}", news=step.signal, why=error.problem),
            )
        if state.drops_failure and not isinstance(error, AnswerError):
            state.drops_failure, state.next_decision, self.steps = False, draft.next_decision, 0
            return self.drop(
                draft.as_waiting(()), say("it raised {error}", error=type(error).__name__)
            )
        raise blame(error, self.rules.describe(draft.task), self.world)

    def _deliver(self) -> None:
        state, self._checkpoint = self.state, None
        effect, agenda = state.outbox[0], state.agenda
        try:
            if (result := self.board.apply(effect)) is not None:
                refuse_awaitable(result)
        except Exception as error:
            state.agenda = agenda  # The next delivery sends its signals again.
            if not state.drops_failure:
                cause = f"{type(error).__name__}: {error}".rstrip(".: ")
                problem = f"The world could not apply {effect!r}: {cause}."
                raise WorldError(problem, remedy="proceed") from error
            draft, state.drops_failure = Draft(self, Task(Deal())), False
            what = effect if state.board_seen_by is None else "an effect"
            draft.log(
                records.Dropped, None, say("the board could not carry out: {effect}", effect=what)
            )
            self.write(draft)
        state.outbox = state.outbox[1:]
        if self.missing == "ask" or state.board.latest:
            _tabletop().take_in(self, effect)

    def _runaway(self, task: Task) -> PluginError:
        limit = f"{MAX_DEPTH} steps deep" if task.depth > MAX_DEPTH else f"{MAX_STEPS} steps long"
        return PluginError(f"The {self.rules.describe(task)} never ends: it is more than {limit}.")


def _tabletop() -> ModuleType:
    """Return the code for a board with absent methods, which other sessions never import."""
    from eventcore.tabletop import _asking

    return _asking
