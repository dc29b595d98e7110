"""Checks that a game follows from its seed and its answers, however it is played again."""

import random
from collections.abc import Iterable
from contextlib import closing
from itertools import cycle

from eventcore import InputError, Session, View, verify
from eventcore.testing._conformance.differences import Fault, Line, first_difference, require_same
from eventcore.testing._conformance.playthrough import CheckRun, Move, Playthrough
from eventcore.testing._conformance.process import messages

_OTHER_HASH_SEEDS = (1, 2, 3, 4)
_RECORDS_IN_A_VIEW = 50
_VIEWS_TO_VERIFY = 2


def chance(run: CheckRun) -> str:
    """Play each game again, and watch Python's own generator."""
    for _ in run.seeds():
        game, before = Playthrough(run), random.getstate()
        while game.goes_on():
            game.step()
            if random.getstate() != before:
                raise Fault(
                    f"The {run.author} calls Python's random module, which no seed or save covers."
                    "\nUse ctx.roll, ctx.pick or ctx.sample."
                )
        game.require_usual(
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
                runs_plugin = (game.next_step, game.next_effect) != (None, None)
                game.step()
                changed |= dict.fromkeys(run.globals.restore() if runs_plugin else ())
            game.require_usual("in a new process", _blame(changed))
        except Exception as error:
            if not changed:
                raise
            raise Fault(f"{error}\n{_blame(changed)}") from error
        if changed:
            Playthrough(run).play()
            Playthrough(run).play().require_usual("after another game", _blame(changed))
    return f"modules: {len(run.modules)}"


def _blame(changed: Iterable[str]) -> str:
    return (
        f"The plugin keeps state in a global: {', '.join(changed)}. Saves and forks do not "
        "hold that, and all sessions share it. Keep it in a Lasting value or in the world."
    )


def hashes(run: CheckRun) -> str:
    """Have processes with other hash seeds play the games."""
    cause = (
        "It probably iterates over a set of strings or calls hash(), and these differ from "
        "process to process. Use sorted(...) or ctx.pick."
    )
    for hash_seed in _OTHER_HASH_SEEDS:
        when = f"under PYTHONHASHSEED={hash_seed}"
        with closing(messages("transcripts", run.plan, hash_seed)) as transcripts:
            for _ in run.seeds():
                run.starting(None)  # The other process has a watchdog of its own.
                if isinstance(other := next(transcripts), str):
                    raise Fault(f"The game fails only {when}.\n{other}\n{cause}")
                require_same(run.transcript(), other, when, cause)
    return f"hash seeds: {len(_OTHER_HASH_SEEDS) + 1}"


def saves(run: CheckRun) -> str:
    """Save and load a game before every step."""
    count = 0
    for _ in run.half_the_seeds():
        game = Playthrough(run)
        while game.goes_on():
            state = game.session.dumps(log=False)
            game.session = Session.loads(state, game=run.game, world=game.host_board)
            game.step()
            count += 1
        game.require_usual(
            "after a save and a load",
            "Something that it depends on is not saved, or comes back in another type or order.",
        )
        _verify_whole_game(run)
    return f"saves: {count:,}"


def _verify_whole_game(run: CheckRun) -> None:
    """Verify a game's save, with views that players have kept at questions and after moves."""
    run.globals.restore()
    game, views = Playthrough(run), list[View]()
    session, viewers = game.session, cycle([None, *game.session.players])
    while game.goes_on():
        if not game.step():
            since = max(len(session.log) - _RECORDS_IN_A_VIEW, 0)
            views.append(session.view(next(viewers), since=since))
    run.starting(None)
    save = session.dumps()
    if Session.loads(save, game=run.game, world=game.host_board).log != session.log:
        raise Fault("The log of a whole game is another after a save and a load.")
    for view in random.Random(run.seed).sample(views, min(len(views), _VIEWS_TO_VERIFY)):
        verify(save, commitment=session.commitment, view=view.to_data(), plugins=run.game.given)


def forks(run: CheckRun) -> str:
    """Have a fork make each move first. Wherever the game stops, fork it as a player."""
    count = 0
    for _ in run.half_the_seeds():
        game = Playthrough(run)
        for move in game.moves:
            ahead, players = _on_a_fork(game, move), game.session.players
            game.history.clear()
            game.start(move)
            while game.is_moving:
                if not game.step() and players:
                    _fork_as(game, players[len(game.steps) % len(players)])
            cause = "The world's copy() probably leaves something out."
            require_same(game.transcript(), ahead, "in a fork", cause)
            count += 1
    return f"forks: {count:,}"


def _on_a_fork(game: Playthrough, move: Move) -> list[Line]:
    """Return the transcript of a move that a fork makes."""
    before, length, fork = game.position(), len(game.session.log), game.fork()
    fork.make(move)
    if (after := game.position()) != before or len(game.session.log) != length:
        raise Fault(
            f"Playing a fork changes the original.\n  {first_difference(before, after)}\n"
            "The world's copy() shares something mutable, or a lasting value is changed in "
            "place instead of with ctx.replace."
        )
    return fork.transcript()


def _fork_as(game: Playthrough, player: str) -> None:
    session, since = game.session, len(game.session.log)
    game.run.starting(None)
    try:
        fork = session.fork(as_player=player, seed=game.run.seed, world=game.host_board)
    except InputError:  # A refusal is no wrong fork.
        return
    one, other = (it.view(player, since=since).to_data() for it in (session, fork))
    if one != other:
        raise Fault(f"A fork as {player} looks otherwise.\n  {first_difference(one, other)}")
