"""Checks that a game follows from its seed and its answers, and from nothing else."""

import random
from collections.abc import Iterable
from contextlib import closing

from eventcore.testing._conformance.differences import Fault, require_same
from eventcore.testing._conformance.playthrough import CheckRun, Playthrough
from eventcore.testing._conformance.process import transcripts_under

_OTHER_HASH_SEEDS = (1, 2, 3, 4)


def chance(run: CheckRun) -> str:
    for _ in run.seeds():
        game, before = Playthrough(run), random.getstate()
        while game.goes_on():
            game.step()
            if random.getstate() != before:
                raise Fault(
                    f"The {run.author} calls Python's random module, which no seed or save covers."
                    "\nUse ctx.roll, ctx.pick or ctx.sample."
                )
        again = game.transcript()
        require_same(
            run.transcript(),
            again,
            "when the same seed is played again",
            "It depends on something outside the session, such as a random generator of its own, "
            "the clock, or an object that games share. Take all chance from ctx.",
        )
    return f"games replayed: {run.plan.runs}"


def no_globals(run: CheckRun) -> str:
    """Have the plugin start each step as if in a new process. A mere cache survives that."""
    for _ in run.half_the_seeds():
        game, changed = Playthrough(run), dict[str, None]()
        try:
            while game.goes_on():
                runs_plugin = (game.inside.next_step, game.inside.next_effect) != (None, None)
                game.step()
                changed |= dict.fromkeys(run.globals.restore() if runs_plugin else ())
            transcript = game.transcript()
        except Exception as error:
            if not changed:
                raise
            raise Fault(f"{error}\n{_blame(changed)}") from error
        require_same(run.transcript(), transcript, "in a new process", _blame(changed))
        if changed:
            Playthrough(run).play()
            second = Playthrough(run).play().transcript()
            require_same(run.transcript(), second, "after another game", _blame(changed))
    return f"modules: {len(run.modules)}"


def _blame(changed: Iterable[str]) -> str:
    return (
        f"The plugin keeps state in a global: {', '.join(changed)}. Saves and forks do not "
        "hold that, and all sessions share it. Keep it in a Lasting value or in the world."
    )


def hashes(run: CheckRun) -> str:
    cause = (
        "It probably iterates over a set of strings or calls hash(), and these differ from "
        "process to process. Use sorted(...) or ctx.pick."
    )
    for hash_seed in _OTHER_HASH_SEEDS:
        when = f"under PYTHONHASHSEED={hash_seed}"
        with closing(transcripts_under(hash_seed, run.plan)) as others:
            for _ in run.seeds():
                run.starting(None)  # The other process has a watchdog of its own.
                other = next(others)
                if isinstance(other, str):
                    raise Fault(f"The game fails only {when}.\n{other}\n{cause}")
                require_same(run.transcript(), other, when, cause)
    return f"hash seeds: {len(_OTHER_HASH_SEEDS) + 1}"
