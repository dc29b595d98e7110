"""Checks that whatever a game holds can be saved, and that saving changes nothing."""

from random import Random

from eventcore import Effect, InputError, Lasting, Session, Signal, Step, View, verify
from eventcore.testing._conformance.check_run import CheckRun
from eventcore.testing._conformance.differences import Fault, require_same
from eventcore.testing._conformance.inside import Saved, as_saved
from eventcore.testing._conformance.playthrough import Playthrough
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


class _Resumed(Playthrough):
    """A game that is saved and loaded before every step."""

    count = 0

    def reload(self) -> None:
        state = self.session.dumps(log=False)
        self.session = Session.loads(state, game=self.session.game, world=self.host_board)

    def step(self) -> bool:
        self.reload()
        self.count += 1
        return super().step()


def saves(run: CheckRun) -> str:
    count = 0
    for _ in run.seeds(-(-run.plan.runs // 2)):
        game = _Resumed(run)
        game.play()
        require_same(
            run.transcript(),
            game.transcript(),
            "after a save and a load",
            "Something that it depends on is not saved, or comes back in another type or order.",
        )
        count += game.count
        _verify_whole_game(run)
    return f"saves: {count:,}"


class _Viewed(Playthrough):
    """A game of which a player keeps a view at each question, and after each move."""

    def __init__(self, run: CheckRun) -> None:
        super().__init__(run)
        self.views: list[View] = []

    def step(self) -> bool:
        if not (more := super().step()):
            players = [None, *self.session.players]
            since = max(len(self.session.log) - _RECORDS_IN_A_VIEW, 0)
            self.views.append(
                self.session.view(players[len(self.views) % len(players)], since=since)
            )
        return more


def _verify_whole_game(run: CheckRun) -> None:
    run.globals.restore()
    game = _Viewed(run)
    session = game.play().session
    run.starting(None)
    save = session.dumps()
    if Session.loads(save, game=run.game, world=game.host_board).log != session.log:
        raise Fault("The log of a whole game is another after a save and a load.")
    for view in Random(run.seed).sample(game.views, min(len(game.views), _VIEWS_TO_VERIFY)):
        verify(save, commitment=session.commitment, view=view.to_data(), plugins=run.game.given)
