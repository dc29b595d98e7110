"""The checks that a test calls: of a game, of its old saves, and of a host's world."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path

from eventcore import Game, InputError, load_game, quoted
from eventcore.testing._conformance.plan import RUNS, TIME_LIMIT, ConformanceError, make_plan


def check_game(
    game: Game | str,
    *,
    seed: int = 0,
    runs: int = RUNS,
    turns: int | None = None,
    world: object = None,
    only: Iterable[str] = (),
    excuse: Iterable[str] = (),
    time_limit: float = TIME_LIMIT,
    players: Iterable[str] | None = None,
) -> None:
    """Run the conformance suite in another process, as `eventcore check` does.

    Args:
        game: A name, or what `load_game` returns for options, expansions or unpackaged plugins.
        seed: The first game's seed. The others count up from it.
        runs: How many random games to play.
        turns: The length of each. By default the game's usual length, up to 24.
        world: A position of the game's reference world, in place of the demo one. Or a function
            or class that makes a host's own board, which `copy.deepcopy` must be able to copy.
        only: The names of the checks to run. Those that they rest on run too.
        excuse: The ids of events whose conditions only a host can bring about.
        time_limit: The seconds after which one step counts as never ending.
        players: Who plays, as for a `Session`.

    Raises:
        ConformanceError: With each failure's cause, its seed and a command that reproduces it.
    """
    __tracebackhide__ = True
    from eventcore.testing._conformance.process import verdicts

    plan = make_plan(
        loaded(game),
        seed=seed,
        runs=runs,
        turns=turns,
        world=world,
        only=only,
        excuse=excuse,
        time_limit=time_limit,
        players=players,
    )
    if failures := [str(verdict) for verdict in verdicts(plan) if verdict.status == "failed"]:
        raise ConformanceError("\n\n".join(failures))


def check_world(
    game: Game | str,
    new_world: Callable[[], object],
    *,
    seed: int = 0,
    runs: int = RUNS,
    turns: int | None = None,
    players: Iterable[str] | None = None,
) -> None:
    """Check a host's own world: its methods, that `apply` handles every effect, and random games.

    Args:
        game: A name, or what `load_game` returns.
        new_world: Makes a world in a starting position, which the check may spoil. The class
            will do if it needs no arguments.
        seed: As for `check_game`.
        runs: As for `check_game`.
        turns: As for `check_game`.
        players: As for `check_game`.

    Raises:
        ConformanceError: With each missing method and each unhandled effect.
    """
    __tracebackhide__ = True
    from eventcore.testing._conformance.hosts import problems_of

    plan = make_plan(loaded(game), seed=seed, runs=runs, turns=turns, players=players)
    if not callable(new_world):
        raise InputError(f"Give a function or class that makes a world, not {quoted(new_world)}.")
    if problems := problems_of(plan, new_world):
        raise ConformanceError(
            "\n  ".join([f"The world does not fit {plan.game.name}.", *problems])
        )


def record_saves(game: Game | str, folder: str | os.PathLike[str]) -> None:
    """Write saves that cover a game's classes, decks, questions and options into a new folder.

    Do that at each release, and keep them for `check_saves`.
    """
    from eventcore.testing._conformance.recording import record

    record(make_plan(loaded(game)), Path(folder))


def check_saves(game: Game | str, folder: str | os.PathLike[str]) -> None:
    """Check that each save in a folder and beneath it loads, verifies and plays on.

    Raises:
        ConformanceError: With what no longer fits, and the call that mends it.
    """
    __tracebackhide__ = True
    from eventcore.testing._conformance.old_saves import problems_of_saves

    if problems := problems_of_saves(loaded(game), Path(folder)):
        raise ConformanceError("\n  ".join(["Saves would break.", *problems]))


def loaded(game: Game | str) -> Game:
    """The game itself, or the installed one of that name."""
    return game if isinstance(game, Game) else load_game(game)
