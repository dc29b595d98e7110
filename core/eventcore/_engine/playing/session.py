"""`Session`: the host's handle on a game in progress."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from enum import Enum
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeAlias, cast, overload

import attrs

from eventcore import records
from eventcore._engine.decks.dealing import ONLY_DEALING
from eventcore._engine.definitions.event import EventRef
from eventcore._engine.definitions.option import Option, T
from eventcore._engine.definitions.table import RollOn
from eventcore._engine.definitions.timing import start_of
from eventcore._engine.definitions.values import Lasting, Signal, Step
from eventcore._engine.definitions.world import L, NoWorld
from eventcore._engine.errors import AnswerError, InputError
from eventcore._engine.loading.game import Game, V, W
from eventcore._engine.loading.timeline import Tick
from eventcore._engine.messages import joined, say
from eventcore._engine.names import find_name, quoted
from eventcore._engine.playing import news
from eventcore._engine.playing.chance import (
    MAX_SEED_LENGTH,
    Chance,
    SessionChance,
    commitment_to,
    read_seed,
)
from eventcore._engine.playing.decisions import (
    TABLE,
    Decider,
    Decision,
    RandomDecider,
    random_decider,
    read_answer,
    seated,
)
from eventcore._engine.playing.draft import Listener
from eventcore._engine.playing.engine import Engine, Missing, Origin
from eventcore._engine.playing.lasting import Expire
from eventcore._engine.playing.log import Log, LogStore
from eventcore._engine.playing.rules import Rules
from eventcore._engine.playing.state import Answered, State, Task, checked_subject
from eventcore._engine.playing.steps import checked_step
from eventcore._engine.playing.view import View, draft_of, view_of
from eventcore._engine.playing.worlds import (
    copy_of_world,
    default_world,
    is_reference,
    refuse_coroutines,
    warn_of_empty_methods,
)
from eventcore._engine.referee.ruling import Ruling, ruling_in

if TYPE_CHECKING:
    from eventcore.languages import Translator

DiceSource: TypeAlias = Literal["seeded", "physical"] | Chance


class _Same(Enum):
    SAME = "same"


class SessionReader(Generic[W]):
    """What a `Session` and an `AsyncSession` both do without the board."""

    __slots__ = ("__weakref__",)
    _engine: Engine

    def __repr__(self) -> str:
        kind = type(self).__name__
        return f"<{kind} of {self.game.name}, {self.date}, {len(self.pending)} pending>"

    @property
    def game(self) -> Game[W]:
        """The game that is played, with its present options and expansions."""
        return self._engine.rules.game

    @property
    def players(self) -> tuple[str, ...]:
        """Who plays, in order."""
        return self._engine.players

    @property
    def turn(self) -> int:
        """The turn in progress or about to start, from 1. After one `play_turn` it is 2."""
        return self._engine.rules.timeline.turn(self._engine.state.now)

    @property
    def date(self) -> str:
        """The name of that turn, such as "March 1798"."""
        return self.game.date(self.turn)

    @property
    def phase(self) -> str | None:
        """The phase in progress; `None` between turns."""
        return self._engine.rules.timeline.phase(self._engine.state.now)

    @property
    def next_phase(self) -> str | None:
        """The phase that `advance` enters; `None` if this turn has no more."""
        timeline, now = self._engine.rules.timeline, self._engine.state.now
        return timeline.following_phase(now)

    @property
    def pending(self) -> tuple[Decision, ...]:
        """The decisions that play waits for.

        Several are pending if they are secret, or about the board. Of the latter, play needs
        the first now. The others are foreseen, and may be withdrawn.
        """
        waiting = self._engine.state.waiting
        return waiting.pending if waiting else ()

    @property
    def unfinished(self) -> bool:
        """Whether an error has left work for `proceed`. If not, the failed call did nothing."""
        state = self._engine.state
        has_work = state.now < state.goal or state.agenda not in ((), ONLY_DEALING)
        return state.cut_short or bool(state.outbox) or (has_work and not self.pending)

    @property
    def log(self) -> Log:
        """Everything that has happened, secrets included. Show players their `view` instead."""
        return Log(self._engine.log)

    @property
    def draft(self) -> tuple[records.Record, ...]:
        """The records of the step that waits, secrets included. They are not in the log yet."""
        return draft_of(self._engine)

    @property
    def seed(self) -> str:
        """The seed. It gives away all future rolls: keep it from players."""
        return self._engine.dice.seed

    @property
    def commitment(self) -> str:
        """A fingerprint of the seed, to publish before play. `eventcore verify` checks it."""
        return self._engine.origin.commitment

    @property
    def missing(self) -> Missing:
        """What happens to a question that the board cannot answer: "skip", "ask" or `None`."""
        return self._engine.missing

    @property
    def awaited_signals(self) -> list[type[Signal]]:
        """The classes of signal that a lasting value listens for. Secret values do not count."""
        return news.awaited(self._engine)

    @property
    def waiting_news(self) -> tuple[Signal, ...]:
        """The signals that were sent while a question was open, and wait for their turn."""
        return news.waiting_news(self._engine.state)

    @property
    def listener(self) -> Listener | None:
        """A function that is called after each step, to count what happens without a log.

        It gets `(event, depth, entries)`. `event` is the id of the step's event, if any, and
        `depth` is the number of steps that led to it. Each entry is `(kind, turn, fields,
        keywords)`, and stands for the record `kind(turn, *fields, **keywords)`. If the call
        fails later, steps that it has heard of may be taken back. A fork starts with none.
        """
        return self._engine.listener

    @listener.setter
    def listener(self, listener: Listener | None) -> None:
        self._engine.listener = listener

    def option(self, option: Option[T]) -> T:
        """Return the value of one of the game's options."""
        return self.game.option(option)

    def in_force(self, kind: type[L]) -> list[L]:
        """Return the lasting values of that class, oldest first, secret ones included."""
        return [it.value for it in self._engine.state.ledger if isinstance(it.value, kind)]

    def is_marked_off(self, event: EventRef) -> bool:
        """Return True if the event is marked off, so that it cannot happen again."""
        return self.game.event(event).id in self._engine.state.marked

    def view(self, player: str | None = None, *, since: int = 0, secrets: bool = False) -> View:
        """Return what `player` may know. Without a player, that is what an onlooker may.

        Args:
            player: Whose view it is.
            since: Leave out the records before this index.
            secrets: Hide nothing. This is the referee's view.
        """
        return view_of(self._engine, player, since, secrets)

    def translator(self, language: str) -> Translator:
        """Return the game's translator, which leaves the names of the seated players alone."""
        return self.game.translator(language).for_players(self.players)

    def card_chances(self, deck: str, player: str | None = None) -> dict[str, Fraction]:
        """Return each event's chance to be a deck's next card, from all that `player` has seen.

        Without a player, that is what everybody has seen. The result is empty if no card is left.
        """
        from eventcore._inference.unseen_cards import next_card

        viewer = None if player is None else self._engine.find_player(player)
        return next_card(self._engine, find_name(deck, self.game.decks, "deck"), viewer)

    def dumps(self, *, log: bool = True) -> str:
        """Return the session as JSON. It reveals secrets and future rolls: keep it from players.

        With `log=False` it is only the state, whose size does not grow with the game. Keep the
        records from `sealed_lines` beside it; `join_save` puts the two together again.
        """
        from eventcore._engine.saving.writing import dump

        self._engine.refuse_copy()
        return dump(self._engine, with_log=log)

    def sealed_lines(self, since: int = 0) -> list[str]:
        """Return the records that this session holds, from index `since` on, as lines of a save.

        After `loads` of a state without its log, those are exactly the new records.
        """
        from eventcore._engine.saving.writing import sealed_lines

        self._engine.refuse_copy()
        return sealed_lines(self._engine, since)


class Session(SessionReader[W]):
    """One game in progress.

    Args:
        game: From `load_game`, or from a game's own `load`.
        seed: Fixes every roll. Without one, 256 random bits are drawn.
        world: The host's board. By default, a new copy of the game's demo position.
        decider: A function that answers decisions at once, so that play does not stop.
        rolls: The totals of the first rolls, in order.
        dice: With "physical", each further roll, pick and card becomes a decision. With a
            `Chance`, they come from it.
        stand_in: Whether the plugin plays the host's part too, such as collecting income.
            By default it does on the game's own board. It never does on another.
        missing: Lets the board lack methods. With "skip", a step that needs one is dropped.
            With "ask", the question becomes a decision. With `missing` and no `world`, there is
            no board in the program at all.
        log: With `False`, the session keeps no records, which makes it faster.
        players: Who plays, in order: some of the game's players, or any names if it lists none.

    Attributes:
        observed: Whether tool plugins hear of new records. A fork starts with `False`.

    Raises:
        WorldError: The world lacks methods of the game's protocol.
    """

    __slots__ = ("_engine", "observed")

    @overload
    def __init__(
        self,
        game: Game[W],
        *,
        seed: int | str | None = ...,
        world: W | None = ...,
        decider: Decider | None = ...,
        rolls: Iterable[int] = ...,
        dice: DiceSource = ...,
        stand_in: bool = ...,
        missing: None = ...,
        log: bool = ...,
        players: Iterable[str] | None = ...,
    ) -> None: ...
    @overload
    def __init__(
        self,
        game: Game[W],
        *,
        missing: Literal["skip", "ask"] | None,
        seed: int | str | None = ...,
        world: object = ...,
        decider: Decider | None = ...,
        rolls: Iterable[int] = ...,
        dice: DiceSource = ...,
        stand_in: bool = ...,
        log: bool = ...,
        players: Iterable[str] | None = ...,
    ) -> None: ...
    def __init__(
        self,
        game: Game[W],
        *,
        seed: int | str | None = None,
        world: object = None,
        decider: Decider | None = None,
        rolls: Iterable[int] = (),
        dice: DiceSource = "seeded",
        stand_in: bool = True,
        missing: Missing = None,
        log: bool = True,
        players: Iterable[str] | None = None,
    ) -> None:
        if not isinstance(game, Game):
            raise InputError(f"A session needs a game from load_game(), not {quoted(game)}.")
        script = tuple(rolls) if isinstance(rolls, Iterable) else None
        if script is None or any(type(total) is not int for total in script):
            raise InputError(f"Rolls are a list of whole numbers, not {quoted(rolls)}.")
        chance = SessionChance(read_seed(seed), script=script)
        origin = Origin(commitment_to(chance.seed), bool(stand_in), _checked_missing(missing))
        if players is not None:
            origin = attrs.evolve(origin, players=seated(game, players))
        if world is None:
            world = NoWorld() if missing else default_world(game)
        state = State(agenda=ONLY_DEALING if game.decks else ())
        store, rules = LogStore(origin.commitment), game.cached(Rules)
        self._engine = Engine(rules, world, state, store, chance, origin, None, log)
        self.decider, self.dice, self.observed = decider, dice, True
        if self._engine.absent and not missing:
            warn_of_empty_methods(world, self._engine.absent)

    @classmethod
    def _around(cls, engine: Engine, *, observed: bool) -> Session[Any]:
        session = object.__new__(cls)
        session._engine, session.observed = engine, observed
        return session

    def __copy__(self) -> Session[W]:
        return self.fork()

    def __deepcopy__(self, memo: dict[int, Any]) -> Session[W]:
        from eventcore._pickling import deep_copy

        return deep_copy(self, memo)

    def __getstate__(self) -> object:
        from eventcore._pickling import state_of

        return state_of(self)

    def __setstate__(self, state: Any) -> None:
        from eventcore._pickling import engine_from

        self._engine, self.observed = engine_from(*state), True

    @property
    def world(self) -> W:
        """The board."""
        world: W = self._engine.world
        return world

    @property
    def dice(self) -> DiceSource:
        """Where rolls, picks and cards come from. It can be set between calls."""
        dice = self._engine.dice
        if dice.host_dice is not None:
            return dice.host_dice
        return "physical" if dice.physical else "seeded"

    @dice.setter
    def dice(self, source: DiceSource) -> None:
        if not isinstance(source, str):
            refuse_coroutines(source, ("roll", "pick"), InputError)
        self._engine.dice.use(source)

    @property
    def decider(self) -> Decider | None:
        """The function that answers decisions at once, if any. It can be set between calls."""
        return self._engine.decider

    @decider.setter
    def decider(self, decider: Decider | None) -> None:
        if cast("object", decider) is random_decider or not (decider is None or callable(decider)):
            raise InputError(
                "A decider is a function of one decision, such as random_decider(seed)."
            )
        if not (decider is None or isinstance(decider, RandomDecider)):
            refuse_coroutines(decider, ["__call__"], InputError)
        self._engine.decider = decider

    def table_weights(self, roll: RollOn) -> list[tuple[tuple[str | RollOn, ...], int]]:
        """Return the results that a roll could have now, each with its weight.

        `analysis.table_odds` turns these into chances. The session does not change.
        """
        dice = self._engine.dice.host_dice
        twin = self.fork(world=self.world, seed=0, dice=dice, log=False, queued=False)
        return twin._engine.table_weights(cast("RollOn", checked_step(self.game, roll)))

    # Playing

    def advance(self, to: str | None = None) -> None:
        """End this phase, enter the next and run what is due; or go on until the phase `to`.

        It stops early at a decision, and `answer` takes it the rest of the way. If an error
        cut it short, calling it again finishes that move instead of making another.
        """
        state, timeline = self._engine.state, self._engine.rules.timeline
        if to is None:
            self._go(state.goal if state.moving else timeline.next_phase(state.now))
        else:
            self._go(timeline.next(start_of(to), state.goal - 1 if state.moving else state.goal))

    def play_turn(self) -> None:
        """Run to the end of this turn. It stops early at a decision, as `advance` does."""
        state, timeline = self._engine.state, self._engine.rules.timeline
        arrived = state.moving and state.now == state.goal and self.phase is None
        self._go(state.goal if arrived else timeline.next_turn(state.now))

    def proceed(self) -> None:
        """Finish the move in progress, and go no further.

        Call it after an error, after setting a decider, or after changing the board while a
        decision is pending. Players whose question has changed then get a new decision.
        """
        self._run(None)

    def answer(
        self, decision: int, answer: object, *, player: str | None = None, by: str | None = None
    ) -> None:
        """Answer a pending decision, and play on to where the host was going.

        If the board has changed a player's question or options in the meantime, that player
        gets a new decision. The other answers stand.

        Args:
            decision: The decision's id.
            answer: One of its options. For a question about the board, a value of the type
                that the World's method returns, or the JSON data of one.
            player: Who is answering. The answer is refused if the decision is another player's.
            by: Who answers in the player's place, such as "the referee". The log shows it.

        Raises:
            AnswerError: It is not pending, it is another player's, or the answer is impossible.
            WorldChangedError: The board has changed what the step rolls or picks among.
        """
        if self._engine.state.board.has_put(decision):
            from eventcore.tabletop._answers import keep_answer

            return self._run(lambda _: keep_answer(self._engine, decision, answer))
        asked = self._pending_with_id(decision)
        if player is not None and asked.player not in (self._engine.find_player(player), TABLE):
            words = {"id": decision, "player": asked.player, "other": quoted(player)}
            raise AnswerError(say("Decision {id} is for {player}, not for {other}.", **words))
        if not (by is None or (isinstance(by, str) and 0 < len(by) <= MAX_SEED_LENGTH)):
            raise InputError(
                f"by is a name of 1 to {MAX_SEED_LENGTH} characters, not {quoted(by)}."
            )

        def keep(state: State) -> None:
            waiting = state.waiting
            assert waiting is not None
            answers = (*waiting.answers, Answered(asked, read_answer(asked, answer), by))
            pending = tuple(it for it in waiting.pending if it is not asked)
            state.waiting = attrs.evolve(waiting, pending=pending, answers=answers)

        return self._run(keep)

    def restart_step(self) -> None:
        """Forget a waiting step's answers and run it again. Seeded rolls come out the same.

        With `missing="ask"`, this also asks the event's questions about the board again.
        """

        def forget(state: State) -> None:
            dice, waiting = self._engine.dice, state.waiting
            if waiting is None and not state.board.current:
                raise InputError(say("No step is waiting, so there is none to restart."))
            if waiting:
                waiting.rewind(dice)
            state.waiting, state.board = None, state.board.unconfirmed()

        self._run(forget)

    def notify(self, signal: Signal) -> None:
        """Tell the lasting values what has happened on the board.

        During `apply`, a pending decision or `unfinished` work, the signal waits its turn. If
        it no longer fits by then, the log says so and play goes on.
        """
        self._announce(news.tasks_to_notify(self._engine, self, self._checked(signal, Signal)))

    def report(self, signal: Signal) -> None:
        """Make news happen on the game's own board, with its usual price, and then `notify`.

        On a host's board, where the host has made it happen, this is the same as `notify`.
        """
        if not is_reference(self.game, self._engine.world):
            return self.notify(signal)
        trial = self.fork(seed=0, log=False, decider=random_decider(0))
        self._announce(news.tasks_to_report(trial._engine, self._checked(signal, Signal)))

    def trigger(self, event: EventRef | Step, *, subject: str | None = None) -> None:
        """Play an event by hand. If it is marked off or its conditions fail, the log says so.

        It also takes a step, such as `RollOn(table)` or `DrawFrom(deck)`. The event reads
        `subject` as `ctx.subject`.
        """
        self._refuse_while_pending()
        step = checked_step(self.game, event)
        step = self._checked(step, Step) if type(step) in self.game.types else step
        self._add(Task(step, subject=checked_subject(subject)))

    def use(self, value: Lasting) -> None:
        """Use up a lasting value that is good for one use."""
        self._refuse_while_pending()
        for entry in self._engine.state.ledger:
            if entry.one_use and entry.value == value:
                return self._add(Task(Expire(entry.id), entry.event))
        raise InputError(
            say("{value} is not in force as something to use once.", value=quoted(value))
        )

    def add_word(self, player: str, word: str) -> None:
        """Mix a player's word into the dice: after publishing `commitment`, before any play."""
        engine, state = self._engine, self._engine.state
        engine.refuse_reentry()
        player = engine.find_player(player)
        if not isinstance(word, str) or not 0 < len(word.strip()) <= MAX_SEED_LENGTH:
            raise InputError(
                say(
                    "A word has 1 to {most} characters, not {given}.",
                    most=MAX_SEED_LENGTH,
                    given=quoted(word),
                )
            )
        if state.started or state.waiting or engine.dice.position:
            raise InputError(say("Words can be added only before play starts."))
        if player in state.words_from:
            raise InputError(say("{player} has added a word already.", player=player))
        with self._observing():
            engine.log.catch_up()
            engine.dice = engine.dice.with_word(word.strip())
            state.words_from += (player,)
            if engine.logs:
                engine.log.entries.extend([records.Word(self.turn, player, word.strip())])

    @contextmanager
    def ruling(self, why: str) -> Iterator[Ruling[W]]:
        """Let the referee change the game: `with session.ruling("why") as ruling:`.

        Every player sees in the log that there was a ruling, and why. Afterwards play goes on
        to where the host was going.
        """
        with self._observing(), self._engine:
            with ruling_in(self._engine, why) as ruling:
                yield ruling
            self._engine.finish()

    # Copying and loading

    def fork(
        self,
        *,
        world: W | None = None,
        seed: int | str | None = None,
        decider: Decider | _Same | None = _Same.SAME,
        dice: DiceSource | None = None,
        as_player: str | None = None,
        log: bool = True,
        queued: bool = True,
    ) -> Session[W]:
        """Return an independent copy. By default it repeats the same rolls, as undo needs.

        Args:
            world: The copy's board. A host with its own world must pass a copy of it.
            seed: Gives the copy other future rolls and cards, as a search needs.
            decider: Replaces this session's decider. With `None`, the copy stops at decisions.
            dice: Replaces this session's source of dice.
            as_player: The copy holds nothing that this player does not know. It has new dice,
                the cards that the player has not seen are dealt anew, and other players' secret
                values and pending secret answers are left out. It is refused, with the reason,
                where it could not look to the player as this session does.
            log: With `False`, the copy keeps no records, which makes it faster.
            queued: With `False`, the copy leaves out the step that waits and all work that is
                queued behind it, so that `trigger` plays one thing alone.
        """
        engine = self._engine
        engine.refuse_copy()
        same_dice = seed is None and as_player is None
        twin = Engine(
            engine.rules,
            copy_of_world(engine.world) if world is None else world,
            engine.state.copy(),
            engine.log.branch() if log else LogStore("", len(engine.log)),
            engine.dice.copy() if same_dice else SessionChance(read_seed(seed)),
            engine.origin,
            engine.decider,
            log and engine.logs,
            engine.absent if world is engine.world else None,
        )
        twin.loadable = engine.loadable
        twin.readings, twin.is_trial = engine.readings.copy(), engine.is_trial or not log
        if not queued:
            state = twin.state
            state.agenda = tuple(it for it in state.agenda if it in ONLY_DEALING)
            state.waiting, state.goal, state.moving = None, state.now, False
        if as_player is not None:
            from eventcore._inference.players_fork import forget_secrets

            forget_secrets(
                twin, engine, engine.find_player(as_player), has_own_board=world is not None
            )
        session = self._around(twin, observed=False)
        if not isinstance(decider, _Same):
            session.decider = decider
        if dice is not None:
            session.dice = dice
        return session

    @classmethod
    def loads(
        cls,
        text: str | bytes,
        *,
        world: object = None,
        decider: Decider | None = None,
        plugins: Iterable[object] = (),
        game: Game[W] | None = None,
        dice: DiceSource | None = None,
        missing: Missing = None,
        accept_changes: bool = False,
    ) -> Session[W]:
        """Continue from `dumps`. Nothing runs until the next call.

        If the plugins have changed since, the game is upgraded, and the next call logs that.

        Args:
            text: The save.
            world: The host's board, as it was at the save. The game's own board is in the save.
            decider: As for a new session.
            plugins: Plugins that are not installed, as for `load_game`.
            game: The save's game, if it is loaded already. This is faster.
            dice: Replaces the saved source of dice. A host's `Chance` must be given again;
                without it the dice are physical.
            missing: Replaces the saved setting. With "skip" and no `world`, a host's save opens
                without its board. It can then be read and ruled on, but not played.
            accept_changes: Go on although a file that the game was read from has changed.

        Raises:
            SaveError: The save is damaged or too new, or a plugin that it needs is missing.
        """
        from eventcore._engine.saving.reading import LoadOptions, load

        given = LoadOptions(world, plugins, game, _checked_missing(missing), accept_changes)
        engine = load(text, given)
        session = cls._around(engine, observed=True)
        session.decider = decider
        if dice is not None:
            session.dice = dice
        if engine.absent and not (engine.missing or engine.origin.detached):
            warn_of_empty_methods(engine.world, engine.absent)
        return session

    # Behind the public methods

    def _pending_with_id(self, id: int) -> Decision:
        if type(id) is not int:
            raise AnswerError(
                "answer() takes the decision's id, a number: answer(decision.id, ...)."
            )
        for decision in self.pending:
            if decision.id == id:
                return decision
        ids = joined(it.id for it in self.pending) or say("none")
        raise AnswerError(
            say("Decision {id} is not pending. Pending: {ids}.", id=quoted(id), ids=ids)
        )

    def _refuse_while_pending(self) -> None:
        if self.pending and self._engine.decider is not None:
            self.proceed()
        for decision in self.pending:
            words = {"id": decision.id, "player": decision.player, "prompt": decision.prompt}
            error = InputError(
                say("Decision {id} must be answered first: {player}: {prompt}", **words)
            )
            if decision.secret and decision.kind != "choice":  # It may list what can come up.
                error.seen_by = (decision.player,)
            raise error

    def _checked(self, value: V, kind: type[V]) -> V:
        from eventcore._engine.saving.codecs import as_saved

        return as_saved(self.game, value, kind)

    def _announce(self, tasks: tuple[Task, ...]) -> None:
        if self._engine.running or self.pending or self.unfinished:
            self._engine.queue(*tasks)
            asks_the_board = any(it.question for it in self.pending)
            if asks_the_board and not (self._engine.running or self.decider):
                self.proceed()  # This withdraws the defaults that the news has made false.
        else:
            self._add(*tasks)

    def _go(self, goal: Tick) -> None:
        def aim(state: State) -> None:
            state.goal, state.moving = max(goal, state.goal), True

        if self._engine.decider is None:
            self._refuse_while_pending()
        self._run(aim)

    def _add(self, *tasks: Task) -> None:
        def add(state: State) -> None:
            state.agenda += tasks

        self._run(add)

    def _run(self, prepare: Callable[[State], None] | None) -> None:
        if self._engine.rules.observers is None:
            return self._engine.run(prepare)
        with self._observing():
            self._engine.run(prepare)

    @contextmanager
    def _observing(self) -> Iterator[None]:
        """Tell the observers what a call has added to the log, even if it then failed."""
        engine, start = self._engine, len(self._engine.log)
        engine.refuse_reentry()
        try:
            yield
        finally:
            if self.observed and engine.rules.observers and len(engine.log) > start:
                engine.running = engine.may_copy = True
                try:
                    engine.rules.observers(session=self, records=tuple(self.log[start:]))
                finally:
                    engine.running = engine.may_copy = False


def join_save(state: str | bytes, lines: Iterable[str], *, start: int = 0) -> str:
    """Return a save made of a state from `dumps(log=False)` and the records from `sealed_lines`.

    With all the lines it is a whole save, which `verify` takes. With only those from index
    `start` on, it loads as a session that holds just these records.

    Raises:
        SaveError: Lines are missing, out of order or changed, or belong to another state.
    """
    from eventcore._engine.saving.writing import join

    return join(state, lines, start)


def _checked_missing(missing: Missing) -> Missing:
    if missing not in (None, "skip", "ask"):
        raise InputError(f'missing is "skip" or "ask", not {quoted(missing)}.')
    return missing
