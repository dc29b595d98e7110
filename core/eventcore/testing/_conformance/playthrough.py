"""The random games of one run, played a step at a time so that a check can step in between."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from copy import deepcopy
from functools import cached_property
from pathlib import Path
from random import Random
from types import ModuleType
from typing import Any, NamedTuple, Self, TypeAlias

from eventcore import (
    Game,
    InputError,
    ReferenceWorld,
    Session,
    Signal,
    Step,
    WorldError,
    random_decider,
    to_data,
)
from eventcore.records import Record
from eventcore.testing._conformance.differences import Fault, Line, require_same
from eventcore.testing._conformance.inside import Saved, SteppedGame, moments_of_turn, value_in
from eventcore.testing._conformance.plan import Plan
from eventcore.testing._conformance.snapshot import Snapshot

Move: TypeAlias = int | str | Signal
"""What a host does: go on to a moment, trigger the event with an id, or send a signal."""
_KEPT = 50
"""How many games stay in memory. A longer run plays the others again for each check."""


def moves_of(game: Game, seed: int, turns: int, *, every_event: bool) -> Iterator[Move]:
    """Yield the moves of a game that pauses in a random phase of each turn.

    With `every_event`, each event is triggered once in those pauses, so that a rare event is
    checked as well as a common one.
    """
    random = Random(seed)
    listed = sorted(listed_events(game))
    events = random.sample(listed, len(listed)) if every_event else []
    due = {event: random.randrange(turns) for event in events}
    for turn in range(turns):
        pauses, end = moments_of_turn(game, turn + 1)
        if pauses:
            yield random.choice(pauses)
        yield from (event for event in events if due[event] == turn)
        yield end


def listed_events(game: Game) -> list[str]:
    """An unlisted event is played by the one that names it. On its own it may make no sense."""
    return [it for it in game.events if it not in game.unlisted]


def dice_seed(seed: int) -> str:
    """A session's seed that is long enough to search a view for."""
    return f"conformance-seed-{seed}"


class Written(NamedTuple):
    """A record, and the step that wrote it."""

    author: str
    record: Record


class Playthrough(SteppedGame):
    """A seeded game with random answers. To watch it, call `step` while it `goes_on`.

    By default, a game with an even seed also triggers every event once.

    Attributes:
        moves: Those that it has yet to make.
    """

    def __init__(
        self, run: CheckRun, session: Session | None = None, *, every_event: bool | None = None
    ) -> None:
        super().__init__(session or run.new_session())
        self.run = run
        every_event = run.seed % 2 == 0 if every_event is None else every_event
        self.moves = moves_of(self.session.game, run.seed, run.plan.turns, every_event=every_event)
        self.decide = random_decider(run.seed)
        self.history: list[Written] = []
        self.steps: list[Step] = []

    @property
    def host_board(self) -> object:
        """The board if it is a host's, which no save or fork takes along."""
        return self.session.world if callable(self.run.plan.world) else None

    def fork(self, **more: Any) -> Self:
        """Return a fork of the game, on a copy of the board."""
        try:
            board = deepcopy(self.host_board)
        except Exception as error:
            problem = f"The check plays on copies of the board, and copy.deepcopy fails: {error}"
            raise Fault(f"{problem}\nGive the board a __deepcopy__.") from None
        return type(self)(self.run, self.session.fork(world=board, **more))

    def play(self) -> Self:
        """Make all the moves."""
        for move in self.moves:
            self.make(move)
        return self

    def make(self, move: Move) -> None:
        """Make one move, and answer every decision that it leads to."""
        self.start(move)
        while self.is_moving:
            self.step()

    def goes_on(self) -> bool:
        """Return True if another step is to come. After one move, it starts the next."""
        if not self.is_moving and (move := next(self.moves, None)) is not None:
            self.start(move)
        return self.is_moving

    def step(self) -> bool:
        """Do the smallest piece of work. Return False at a new decision, and at a move's end."""
        author, step, length = self.next_author, self.next_step, len(self.session.log)
        waiting = [decision.id for decision in self.session.pending[:1]]
        self.run.starting(author)
        self._work(lambda it: self.decide(it) if it.id in waiting else None)
        if step:
            self.steps.append(step)
            self.history += [Written(author, record) for record in self.session.log[length:]]
        return self._has_work

    def check_world(self) -> None:
        """Fail if play has led to a position that the reference world would refuse to load."""
        try:
            if isinstance(self.session.world, ReferenceWorld):
                self.session.world.check()
        except (WorldError, InputError) as problem:
            raise Fault(
                f"In turn {self.session.turn} the world fails its own check(): {problem}"
            ) from None

    def values(self) -> Iterator[tuple[str, Saved]]:
        """Yield each effect, signal and lasting value that was logged, with its author."""
        for author, record in self.history:
            if isinstance(value := value_in(record), Saved):
                yield author, value

    def world_data(self) -> Any:
        """The reference world as JSON data."""
        world = self.session.world
        return to_data(world) if isinstance(world, ReferenceWorld) else None

    def position(self) -> dict[str, Any]:
        """All that later play depends on, as JSON data."""
        return {"world": self.world_data(), **self.state_data()}

    def transcript(self) -> list[Line]:
        """The log and the last position, in a form that two processes can compare."""
        lines = []
        for author, record in self.history:
            self.run.starting(author)
            lines.append(Line(author, record.to_data()))
        return [*lines, Line(None, self.position())]

    def require_usual(self, when: str, cause: str) -> None:
        """Fail unless this game went like the plain one. `when` says how it was played."""
        transcript = self.transcript()
        require_same(self.run.transcript(), transcript, when, cause)


class CheckRun:
    """One run of the suite.

    Attributes:
        seed: The seed of the current game, which a failure is reported with.
        author: Whose code runs at this moment; `None` while none does.
        starts: How many steps have started, so that a watchdog can tell when one does not end.
        on_seed: Is called with each seed, before its games.
    """

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.game = plan.game
        self.seed = plan.seed
        self.author: str | None = None
        self.starts = 0
        self.on_seed: Callable[[int], None] = lambda seed: None
        self._plain_games: dict[int, Playthrough] = {}
        self._transcripts: dict[int, list[Line]] = {}

    @cached_property
    def modules(self) -> dict[str, ModuleType]:
        """The plugins' own modules, by the names that their authors know."""
        sources = [plugin.module for plugin in self.game.plugins]
        names = [getattr(it, "__module__", None) or getattr(it, "__name__", "") for it in sources]
        names += [type(event).__module__ for event in self.game.events.values()]
        packages = {name.partition(".")[0] for name in names} - {"eventcore"}
        return {
            Path(module.__file__ or name).stem
            if name.startswith("eventcore_file_")
            else name: module
            for name, module in sorted(sys.modules.items())
            if name.partition(".")[0] in packages
        }

    @cached_property
    def globals(self) -> Snapshot:
        """The plugins' variables, as they were before any play."""
        names = {module.__name__ for module in self.modules.values()}
        return Snapshot(self.modules, names.__contains__)

    def seeds(self, count: int | None = None) -> Iterator[int]:
        """Make each of the plan's seeds the current one in turn, or the first `count` from it."""
        for seed in range(self.plan.seed, self.plan.seed + (count or self.plan.runs)):
            self.seed = seed
            self.on_seed(seed)
            yield seed

    def half_the_seeds(self) -> Iterator[int]:
        """Like `seeds`, for a slow check."""
        return self.seeds((self.plan.runs + 1) // 2)

    def starting(self, author: str | None) -> None:
        """Note that code of `author` starts to run."""
        self.author = author
        self.starts += 1

    def new_session(self, game: Game | None = None, world: object = None) -> Session:
        """Return a session with the current seed, by default on that seed's position."""
        self.starting(f"plugin {self.game.name}")
        world = self._position() if world is None else world
        return Session(
            game or self.game, seed=dice_seed(self.seed), world=world, players=self.plan.players
        )

    def _position(self) -> object:
        """The plan's position. Without one, the demo and its variants take two seeds each."""
        if (given := self.plan.world) is not None:
            return given.copy() if isinstance(given, ReferenceWorld) else given()
        reference = self.game.info.reference_world
        positions = [None, *(reference.variants() if reference else ())]
        return positions[self.seed // 2 % len(positions)]

    def plain_game(self) -> Playthrough:
        """Return the game of the current seed, played with no check interfering."""
        game = self._plain_games.get(self.seed)
        if game is None:
            self.globals.restore()
            game = Playthrough(self)
            for move in game.moves:
                game.make(move)
                game.check_world()
            if len(self._plain_games) < _KEPT:
                self._plain_games[self.seed] = game
        return game

    def transcript(self) -> list[Line]:
        """Return the transcript of that game."""
        lines = self._transcripts.get(self.seed) or self.plain_game().transcript()
        if self.seed in self._plain_games:
            self._transcripts[self.seed] = lines
        return lines
