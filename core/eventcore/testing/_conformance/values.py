"""The check that whatever a game holds can be saved, and reads as a line of English."""

from eventcore import Effect, InputError, Lasting, Signal, Step
from eventcore.testing._conformance.differences import Fault
from eventcore.testing._conformance.inside import Saved, as_saved
from eventcore.testing._conformance.playthrough import CheckRun
from eventcore.testing._conformance.samples import ForeignType, NoSample, Sampler, classes_of

_KINDS = {Effect: "effect", Signal: "signal", Lasting: "lasting value", Step: "step"}
_SAVABLE = (
    "A field can hold int, float, str, bool, None, enums, tuples, lists, sets, dicts and attrs "
    "classes, and must hold what its annotation says."
)


def values(run: CheckRun) -> str:
    """Read each value that the games produced. Try to save a made-up one of every other class."""
    seen = dict[str, Saved]()
    for _ in run.seeds():
        game = run.plain_game()
        for author, value in [*game.values(), *(("game", step) for step in game.steps)]:
            if type(value) in run.game.types and seen.setdefault(repr(value), value) is value:
                run.starting(f"value {value!r}")
                _require_english(value, f"{_named(type(value))}, from the {author},")
    sampler = Sampler(run, seen.values())
    met = {type(value) for value in seen.values()}
    others = [kind for kind in classes_of(run.game, *_KINDS) if kind not in met]
    for kind in others:
        _require_own_line(kind, _named(kind))
        try:
            as_saved(run.game, sampler.make(kind), _base(kind))
        except (ForeignType, InputError) as error:
            problem = str(error).rstrip(".")
            raise Fault(f"{_named(kind)} cannot be saved: {problem}.\n{_SAVABLE}") from None
        except NoSample:
            continue
    return f"values: {len(seen):,}, classes: {len(met) + len(others)}"


def _base(kind: type) -> type[Saved]:
    return next(it for it in _KINDS if issubclass(kind, it))


def _named(kind: type) -> str:
    return f"The {_KINDS[_base(kind)]} {kind.__name__}"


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
