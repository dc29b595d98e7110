"""Checks that a game follows from its seed and its answers, and from nothing else."""

import random
from contextlib import closing

from eventcore.testing._conformance.check_run import CheckRun
from eventcore.testing._conformance.differences import Fault, require_same
from eventcore.testing._conformance.playthrough import Playthrough
from eventcore.testing._conformance.process import transcripts_under
from eventcore.testing._conformance.strict_world import OnStrictWorld

_OTHER_HASH_SEEDS = (1, 2, 3, 4)


class _WatchingRandom(Playthrough):
    def step(self) -> bool:
        author, before = self.inside.author, random.getstate()
        more = super().step()
        if random.getstate() != before:
            raise Fault(
                f"The {author} calls Python's random module, which no seed or save covers.\n"
                "Use ctx.roll, ctx.pick or ctx.sample."
            )
        return more


def chance(run: CheckRun) -> str:
    for _ in run.seeds():
        again = _WatchingRandom(run).play().transcript()
        require_same(
            run.transcript(),
            again,
            "when the same seed is played again",
            "It depends on something outside the session, such as a random generator of its own, "
            "the clock, or an object that games share. Take all chance from ctx.",
        )
    return f"games replayed: {run.plan.runs}"


class _WithFreshGlobals(Playthrough):
    """A game whose plugin starts each step as if in a new process. A mere cache survives that."""

    def __init__(self, run: CheckRun) -> None:
        super().__init__(run)
        self.changed: dict[str, None] = {}

    def step(self) -> bool:
        runs_plugin = (self.inside.next_step, self.inside.next_effect) != (None, None)
        more = super().step()
        if runs_plugin:
            self.changed |= dict.fromkeys(self.run.globals.restore())
        return more


def no_globals(run: CheckRun) -> str:
    for _ in run.seeds(-(-run.plan.runs // 2)):
        game = _WithFreshGlobals(run)
        try:
            transcript = game.play().transcript()
        except Exception as error:
            if not game.changed:
                raise
            raise Fault(f"{error}\n{_blame(game)}") from error
        require_same(run.transcript(), transcript, "in a new process", _blame(game))
        if game.changed:
            Playthrough(run).play()
            second = Playthrough(run).play().transcript()
            require_same(run.transcript(), second, "after another game", _blame(game))
    return f"modules: {len(run.modules)}"


def _blame(game: _WithFreshGlobals) -> str:
    return (
        f"The plugin keeps state in a global: {', '.join(game.changed)}. Saves and forks do not "
        "hold that, and all sessions share it. Keep it in a Lasting value or in the world."
    )


def order(run: CheckRun) -> str:
    shuffled = 0
    for _ in run.seeds():
        game = OnStrictWorld(run, shuffle=True)
        game.play()
        require_same(
            run.transcript(),
            game.transcript(),
            "when the world lists things in another order",
            "It relies on the order of an answer that is annotated as having none. Sort the "
            "answer, use ctx.pick, or annotate the question with Sequence.",
        )
        shuffled += game.world.shuffled
    return f"answers shuffled: {shuffled:,}"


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
