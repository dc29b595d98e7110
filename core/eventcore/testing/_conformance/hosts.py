"""The check of a host's own world."""

import gc
import inspect
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from types import FrameType
from typing import Any, NamedTuple, get_args, get_type_hints

import attrs

from eventcore import Effect, EventcoreError, Game, Session, WorldError
from eventcore.testing._conformance.inside import has_empty_body, protocol_methods
from eventcore.testing._conformance.plan import Plan
from eventcore.testing._conformance.playthrough import CheckRun, Playthrough
from eventcore.testing._conformance.samples import Sampler, classes_of
from eventcore.testing._conformance.snapshot import Snapshot


def problems_of(plan: Plan, new_world: Callable[[], Any]) -> list[str]:
    """Everything that is wrong with the worlds that `new_world` makes, one thing on each line."""
    game, world = plan.game, new_world()
    problems = [*_wrong_methods(game, world)]
    try:
        Session(game, world=world, missing="skip")
    except WorldError as refusal:  # Its methods are coroutines, say.
        return [*problems, refusal.worded({})]
    run = CheckRun(attrs.evolve(plan, world=None))
    if callable(getattr(world, "apply", None)):
        problems += _unhandled(_samples(run), new_world)
    return problems or list(_failures_in_play(run, new_world))


def _apply(self: object, effect: Effect) -> None:
    """The method that every world needs, whether or not its protocol lists it."""


def _parameters(method: Callable[..., Any]) -> list[inspect.Parameter]:
    return [*inspect.signature(method).parameters.values()][1:]


def _wrong_methods(game: Game, world: object) -> Iterator[str]:
    for name, method in sorted({"apply": _apply, **protocol_methods(game.info.world)}.items()):
        own, wanted = getattr(world, name, None), _parameters(method)
        call = f"{name}({', '.join(it.name for it in wanted)})"
        if not callable(own):
            yield f"It lacks the method {call}."
        elif getattr(own, "__func__", None) is method and has_empty_body(method):
            yield f"It inherits {call} from the protocol, with no body."
        else:
            by_name = {it.name: None for it in wanted if it.kind is it.KEYWORD_ONLY}
            in_order = [None] * (len(wanted) - len(by_name))
            try:
                with suppress(ValueError):  # Some built-in methods have no signature to compare.
                    inspect.signature(own, follow_wrapped=False).bind(*in_order, **by_name)
            except TypeError as error:
                yield f"Its {name} cannot be called as {call}: {error}."


def _effect_classes(game: Game) -> list[Any]:
    """Those that the protocol's `apply` takes. Others are for the reference world alone."""
    taken: tuple[Any, ...] = (Effect,)
    with suppress(NameError, KeyError, IndexError):
        apply = protocol_methods(game.info.world)["apply"]
        hint = get_type_hints(apply)[_parameters(apply)[0].name]
        hint = getattr(hint, "__value__", hint)
        taken = tuple(it for it in get_args(hint) or (hint,) if it is not Any) or taken
    return [kind for kind in classes_of(game, Effect) if issubclass(kind, taken)]


def _samples(run: CheckRun) -> list[Effect]:
    """One effect of each class: from play on the reference world, or else made up."""
    game, seen = run.game, []
    if game.info.reference_world or game.info.world is None:
        seen = [value for _, value in Playthrough(run, every_event=True).play().values()]
    kinds = _effect_classes(game)
    found = Sampler(run, seen).one_of_each(kinds)
    return [found.get(kind) or _blank(kind) for kind in kinds]


def _blank(kind: Any) -> Any:
    """An effect with `None` in each field, which is enough to see where `apply` sends it."""
    effect = object.__new__(kind)
    for field in attrs.fields(kind):
        object.__setattr__(effect, field.name, None)
    return effect


@attrs.frozen
class _Unknown(Effect):
    """An effect that no world can know."""


class _Reaction(NamedTuple):
    lines: list[tuple[str, int]]
    raised: type | None


def _unhandled(effects: list[Effect], new_world: Callable[[], Any]) -> Iterator[str]:
    """An effect is unhandled if `apply` runs the very lines that it runs for an unknown one.

    That finds a `match` that falls through in silence as well as one that ends in an error.
    """
    unknown = _react(new_world(), _Unknown())
    reactions = [(effect, _react(new_world(), effect)) for effect in effects]
    if not unknown.raised and all(it == unknown for _, it in reactions) and _keeps(new_world()):
        return
    for effect, reaction in reactions:
        if reaction == unknown or reaction.raised is NotImplementedError:
            how = f"raises {reaction.raised.__name__}" if reaction.raised else "ignores it"
            yield f"apply does not handle {type(effect).__name__}: it {how}."


def _keeps(world: Any) -> bool:
    """Whether the world stores any effect whatever, as one does that passes them on."""
    package = type(world).__module__.partition(".")[0]
    snapshot = Snapshot({"world": world}, lambda module: module.partition(".")[0] == package)
    world.apply(_Unknown())
    return bool(snapshot.restore())


def _react(world: Any, effect: Effect) -> _Reaction:
    lines: list[tuple[str, int]] = []

    def trace(frame: FrameType, event: str, _: object) -> Any:
        if event == "call" and not _is_the_hosts(frame):
            return None
        if event == "line":
            lines.append((frame.f_code.co_filename, frame.f_lineno))
        return trace

    earlier, collects = sys.gettrace(), gc.isenabled()
    gc.disable()  # A collection would run other people's lines in the middle of the host's.
    sys.settrace(trace)
    try:
        world.apply(effect)
    except Exception as error:
        return _Reaction(lines, type(error))
    finally:
        sys.settrace(earlier)
        if collects:
            gc.enable()
    return _Reaction(lines, None)


def _is_the_hosts(frame: FrameType) -> bool:
    """False for the standard library, and for code that only puts the effect into words."""
    if frame.f_globals.get("__name__", "").partition(".")[0] in sys.stdlib_module_names:
        return False
    caller: FrameType | None = frame
    while caller and caller.f_code is not _react.__code__:
        if caller.f_code.co_name in ("__str__", "__repr__"):
            return False
        caller = caller.f_back
    return True


def _failures_in_play(run: CheckRun, new_world: Callable[[], Any]) -> Iterator[str]:
    for seed in run.seeds():
        try:
            Playthrough(run, run.new_session(world=new_world())).play()
        except EventcoreError as error:
            yield f"The random game with seed {seed} fails on it. {error.worded({})}"
            return
