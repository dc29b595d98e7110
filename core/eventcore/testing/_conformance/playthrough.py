"""One random game, played a step at a time so that a check can step in between."""

from __future__ import annotations

from collections.abc import Iterator
from copy import deepcopy
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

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
from eventcore.testing._conformance.differences import Fault, Line
from eventcore.testing._conformance.inside import Inside, moments_of_turn

if TYPE_CHECKING:
    from eventcore.testing._conformance.check_run import CheckRun

Move: TypeAlias = int | str | Signal
"""What a host does: go on to a moment, trigger the event with an id, or send a signal."""


def moves_of(game: Game, seed: int, turns: int, *, every_event: bool) -> Iterator[Move]:
    """Yield the moves of a game that pauses in a random phase of each turn.

    With `every_event`, each event is triggered once in those pauses, so that a rare event is
    checked as well as a common one.
    """
    random = Random(seed)
    listed = sorted(game.events.keys() - game.unlisted)
    events = random.sample(listed, len(listed)) if every_event else []
    due = {event: random.randrange(turns) for event in events}
    for turn in range(turns):
        pauses, end = moments_of_turn(game, turn + 1)
        if pauses:
            yield random.choice(pauses)
        yield from (event for event in events if due[event] == turn)
        yield end


def dice_seed(seed: int) -> str:
    """A session's seed that is long enough to search a view for."""
    return f"conformance-seed-{seed}"


class Written(NamedTuple):
    """A record, and the step that wrote it."""

    author: str
    record: Record


class Playthrough:
    """A seeded game with random answers. A check overrides `step` or `make` to watch or change it.

    A game with an even seed also triggers every event once.
    """

    def __init__(self, run: CheckRun, session: Session | None = None) -> None:
        self.run = run
        self.seed = run.seed
        self.session = session or run.new_session()
        self.decide = random_decider(run.seed)
        self.history: list[Written] = []
        self.steps: list[Step] = []

    @property
    def inside(self) -> Inside:
        return Inside(self.session)

    @property
    def host_board(self) -> object:
        """The board if it is a host's, which no save or fork takes along."""
        return self.session.world if callable(self.run.plan.world) else None

    def fork(self, **more: Any) -> Session:
        """Return a fork of the session, on a copy of the board."""
        try:
            board = deepcopy(self.host_board)
        except Exception as error:
            problem = f"The check plays on copies of the board, and copy.deepcopy fails: {error}"
            raise Fault(f"{problem}\nGive the board a __deepcopy__.") from None
        return self.session.fork(world=board, **more)

    def moves(self, *, every_event: bool | None = None) -> Iterator[Move]:
        every_event = self.seed % 2 == 0 if every_event is None else every_event
        return moves_of(self.session.game, self.seed, self.run.plan.turns, every_event=every_event)

    def play(self, *, every_event: bool | None = None) -> Playthrough:
        for move in self.moves(every_event=every_event):
            self.make(move)
        return self

    def make(self, move: Move) -> None:
        """Make one move, and answer every decision that it leads to."""
        self.inside.start(move)
        self.finish()

    def finish(self) -> None:
        """Do all the work that is due."""
        while self.step() or self.session.pending:
            pass

    def step(self) -> bool:
        """Do the smallest piece of work. It answers one decision, and stops at the next."""
        inside, length = self.inside, len(self.session.log)
        author, step = inside.author, inside.next_step
        waiting = [decision.id for decision in self.session.pending[:1]]
        self.run.starting(author)
        more = inside.step(lambda it: self.decide(it) if it.id in waiting else None)
        if step:
            self.steps.append(step)
            self.history += [Written(author, record) for record in self.session.log[length:]]
        return more

    def check_world(self) -> None:
        """Fail if play has led to a position that the reference world would refuse to load."""
        try:
            if isinstance(self.session.world, ReferenceWorld):
                self.session.world.check()
        except (WorldError, InputError) as problem:
            raise Fault(
                f"In turn {self.session.turn} the world fails its own check(): {problem}"
            ) from None

    def world_data(self) -> Any:
        """The reference world as JSON data."""
        world = self.session.world
        return to_data(world) if isinstance(world, ReferenceWorld) else None

    def position(self) -> dict[str, Any]:
        """All that later play depends on, as JSON data."""
        return {"world": self.world_data(), **self.inside.state_data()}

    def transcript(self) -> list[Line]:
        """The log and the last position, in a form that two processes can compare."""
        lines = []
        for author, record in self.history:
            self.run.starting(author)
            lines.append(Line(author, record.to_data()))
        return [*lines, Line(None, self.position())]
