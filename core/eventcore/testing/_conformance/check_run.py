"""What the checks of one run share: the plan, the current seed, and the games to compare with."""

import sys
from collections.abc import Callable, Iterator
from functools import cached_property
from pathlib import Path
from types import ModuleType

from eventcore import Game, ReferenceWorld, Session
from eventcore.testing._conformance.differences import Line
from eventcore.testing._conformance.plan import Plan
from eventcore.testing._conformance.playthrough import Playthrough, dice_seed
from eventcore.testing._conformance.snapshot import Snapshot

_KEPT = 50
"""How many games stay in memory. A longer run plays the others again for each check."""


class CheckRun:
    """One run of the suite. Each game starts with the plugin's modules as they were imported.

    Attributes:
        seed: The seed of the current game, which a failure is reported with.
        author: Whose code runs at this moment; `None` while none does.
        starts: How many steps have started, so that a watchdog can tell when one does not end.
    """

    def __init__(self, plan: Plan, on_seed: Callable[[int], None] = lambda seed: None) -> None:
        self.plan = plan
        self.game = plan.game
        self.seed = plan.seed
        self.author: str | None = None
        self.starts = 0
        self._on_seed = on_seed
        self._plain_games: dict[int, Playthrough] = {}
        self._transcripts: dict[int, list[Line]] = {}

    @cached_property
    def modules(self) -> dict[str, ModuleType]:
        """The plugins' own modules, by the names that their authors know."""
        sources = [plugin.module for plugin in self.game.plugins]
        names = [getattr(it, "__module__", None) or getattr(it, "__name__", "") for it in sources]
        names += [type(event).__module__ for event in self.game.events.values()]
        packages = {name.partition(".")[0] for name in names}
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
            self._on_seed(seed)
            self.globals.restore()
            yield seed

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
            for move in game.moves():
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
