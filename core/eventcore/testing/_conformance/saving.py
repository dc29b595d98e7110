"""Checks that whatever a game holds can be saved, and that a save or a fork plays the same."""

from itertools import cycle
from random import Random

from eventcore import Effect, InputError, Lasting, Session, Signal, Step, View, verify
from eventcore.testing._conformance.differences import Fault, Line, first_difference, require_same
from eventcore.testing._conformance.inside import Saved, as_saved
from eventcore.testing._conformance.playthrough import CheckRun, Move, Playthrough
from eventcore.testing._conformance.samples import (
    ForeignType,
    NoSample,
    Sampler,
    classes_of,
    values_in,
)

KINDS = (Effect, Signal, Lasting, Step)
_RECORDS_IN_A_VIEW = 50
_VIEWS_TO_VERIFY = 2
_SAVABLE = (
    "A field can hold int, float, str, bool, None, enums, tuples, lists, sets, dicts and attrs "
    "classes, and must hold what its annotation says."
)


def values(run: CheckRun) -> str:
    """Read each value that the games produced. Try to save a made-up one of every other class."""
    seen = dict[str, Saved]()
    for _ in run.seeds():
        game = run.plain_game()
        for author, value in [*values_in(game), *(("game", step) for step in game.steps)]:
            if type(value) in run.game.types and seen.setdefault(repr(value), value) is value:
                run.starting(f"value {value!r}")
                _require_english(value, f"{_named(type(value))}, from the {author},")
    sampler = Sampler(run, seen.values())
    met = {type(value) for value in seen.values()}
    others = [kind for kind in classes_of(run.game, *KINDS) if kind not in met]
    for kind in others:
        _require_own_line(kind, _named(kind))
        try:
            as_saved(run.game, sampler.make(kind), next(it for it in KINDS if issubclass(kind, it)))
        except (ForeignType, InputError) as error:
            raise Fault(
                f"{_named(kind)} cannot be saved: {str(error).rstrip('.')}.\n{_SAVABLE}"
            ) from None
        except NoSample:
            continue
    return f"values: {len(seen):,}, classes: {len(met) + len(others)}"


def _named(kind: type) -> str:
    base = next(it for it in KINDS if issubclass(kind, it)).__name__.lower()
    return f"The {base.replace('lasting', 'lasting value')} {kind.__name__}"


def _require_own_line(kind: type[Saved], name: str) -> None:
    if not issubclass(kind, Step) and kind.__str__ is Saved.__str__:
        raise Fault(f"{name} has no English line. Give it a __str__ that returns one sentence.")


def _require_english(value: Saved, name: str) -> None:
    _require_own_line(type(value), name)
    if isinstance(value, Step):
        return
    line = str(value)
    if len(line.strip().splitlines()) != 1 or " at 0x" in line:
        raise Fault(f"{name} reads {line!r}, which is not one line of English.")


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
        require_same(
            run.transcript(),
            game.transcript(),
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
    for view in Random(run.seed).sample(views, min(len(views), _VIEWS_TO_VERIFY)):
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
