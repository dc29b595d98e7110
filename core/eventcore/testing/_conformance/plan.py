"""What to check, and what came of it."""

import os
from collections.abc import Callable, Iterable
from typing import Any, Literal

import attrs

from eventcore import EventcoreError, Game, InputError, ReferenceWorld, Session, find_name, quoted
from eventcore.forms import as_command, as_typed
from eventcore.testing._conformance.host_board import address_of

CHECKS = {
    "play": "Random games play to their end",
    "values": "Every value survives JSON and has its English line",
    "chance": "All chance comes from the session",
    "globals": "All state is in the session",
    "world": "Events only ask the World, and only apply changes it",
    "answers": "Each effect changes the answers that it says, and no constant one",
    "events": "Every event plays",
    "options": "Every option plays",
    "signals": "Any signal is handled or refused",
    "scarcity": "Play goes on when nothing is left",
    "saves": "A save at any step loads, plays on the same, and verifies",
    "order": "The order of the world's collections does not matter",
    "hashes": "The hash seed does not matter",
    "forks": "A fork is independent, and a player's looks the same to that player",
    "views": "Views leak nothing",
    "language": "Translations fit the English",
}
"""Each check's name and promise, in the order in which they run."""

RUNS = 8
MOST_TURNS = 24
TIME_LIMIT = 5.0


class ConformanceError(EventcoreError, AssertionError):
    """A game or a host's world failed a check. The message names each cause."""


@attrs.frozen
class Plan:
    """The arguments of one run of the suite. `world_file` is where `world` came from."""

    game: Game
    seed: int = 0
    runs: int = RUNS
    turns: int = MOST_TURNS
    world: ReferenceWorld | Callable[[], object] | None = None
    world_file: str | None = None
    only: tuple[str, ...] = ()
    excuse: tuple[str, ...] = ()
    time_limit: float = TIME_LIMIT
    players: tuple[str, ...] | None = None

    def failure(self, check: str, seed: int, cause: str) -> "Verdict":
        """Return the verdict on a failed check, with the command that runs it from one seed."""
        game = self.game
        words = ["eventcore", "check", game.name]
        for file in (it for plugin in game.given for it in plugin.sources or ["FILE"]):
            words += ["--plugin", file.removeprefix(os.path.join(os.getcwd(), ""))]
        for expansion in game.expansions:
            words += ["--expansion", expansion]
        for option in game.declared_options:
            if game.options[option.name] != option.default:
                words += ["--option", f"{option.name}={game.options[option.name]}"]
        if isinstance(self.world, ReferenceWorld):
            words += ["--world", self.world_file or "FILE"]
        elif self.world is not None:
            words += ["--host", address_of(self.world) or "FILE.py:NAME"]
        if self.players:
            words += ["--players", as_typed([*self.players], ",")]
        for event in self.excuse:
            words += ["--excuse", event]
        if self.time_limit != TIME_LIMIT:
            words += ["--time-limit", f"{self.time_limit:g}"]
        words += ["--only", check, "--turns", str(self.turns), "--runs", "1"]
        return Verdict(check, "failed", cause, seed, as_command([*words, "--seed", str(seed)]))


@attrs.frozen
class Verdict:
    """The outcome of one check. `detail` is what was covered, the cause, or why it did not run."""

    check: str
    status: Literal["passed", "failed", "skipped"]
    detail: str
    seed: int | None = None
    command: str | None = None

    def lines(self) -> list[str]:
        """The detail, and for a failure how to see it again."""
        again = [f"Seed {self.seed}. To reproduce:", f"  {self.command}"] if self.command else []
        return [*self.detail.splitlines(), *again]

    def __str__(self) -> str:
        return "\n  ".join([f"{self.check} {self.status}: {CHECKS[self.check]}", *self.lines()])


def make_plan(game: Game, *, turns: int | None = None, **settings: Any) -> Plan:
    """Check the arguments, and fill in the defaults. `settings` are further fields of `Plan`."""
    info = game.info
    plan = Plan(game, turns=min(info.turns, MOST_TURNS) if turns is None else turns, **settings)
    world, time_limit, players = plan.world, plan.time_limit, plan.players
    for name, number, low, high in (
        ("seed", plan.seed, 0, 10**15),
        ("runs", plan.runs, 1, 100_000),
        ("turns", plan.turns, 1, 10_000),
    ):
        if type(number) is not int or not low <= number <= high:
            raise InputError(
                f"{name} is a whole number from {low} to {high:,}, not {quoted(number)}."
            )
    if not isinstance(time_limit, int | float) or not 0 < time_limit <= 86_400:
        raise InputError(f"The time limit is above 0 and at most a day, not {quoted(time_limit)}.")
    if not (world is None or type(world) is info.reference_world or callable(world)):
        raise InputError(
            f"{quoted(world)} is no reference world of {game.name}. "
            "For a host's own world, give a function or class that makes one."
        )
    seated = None if players is None else Session(game, missing="skip", players=players).players
    checks = tuple(find_name(it, CHECKS, "check") for it in _several(plan.only))
    excused = tuple(game.event(it).id for it in _several(plan.excuse))
    return attrs.evolve(plan, only=checks, excuse=excused, players=seated)


def _several(names: Iterable[str]) -> Iterable[str]:
    return [names] if isinstance(names, str) else names
