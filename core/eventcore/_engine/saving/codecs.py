"""The codec with which one game's saves are written and read."""

from typing import Any, Literal, TypeVar

import attrs

from eventcore import records
from eventcore._engine.data.codec import Codec
from eventcore._engine.data.files import Unreadable
from eventcore._engine.definitions.timing import Boundary
from eventcore._engine.errors import InputError
from eventcore._engine.loading.game import Game
from eventcore._engine.loading.timeline import Tick, Timeline
from eventcore._engine.names import quoted
from eventcore._engine.playing.steps import CORE_STEPS

V = TypeVar("V")
RECORDS = [getattr(records, name) for name in records.__all__ if name != "Record"]


@attrs.frozen
class Moment:
    """A tick by name, so that a save still fits when its game gets a new phase."""

    turn: int = attrs.field(validator=attrs.validators.ge(1))
    phase: str | None
    edge: Literal["start", "end"]


def codec_of(game: Game[Any]) -> Codec:
    """Return the codec that knows this game's classes and phases, and no others."""
    return game.cached(_new_codec)


def _new_codec(game: Game[Any]) -> Codec:
    codec, timeline = Codec([*game.types, *CORE_STEPS, *RECORDS]), Timeline(game.phases)

    def write(tick: int | None) -> Any:
        if tick is None:
            return None
        boundary = timeline.boundary(tick)
        return codec.write(Moment(timeline.turn(tick), boundary.phase, boundary.edge))

    def read(data: object, _: object) -> int:
        moment = codec.converter.structure(data, Moment)
        slot = timeline.slot(Boundary(moment.phase, moment.edge))
        return (moment.turn - 1) * timeline.length + slot

    codec.converter.register_unstructure_hook_func(lambda kind: kind in (Tick, Tick | None), write)
    codec.converter.register_structure_hook_func(lambda kind: kind is Tick, read)
    return codec


def as_saved(game: Game[Any], value: V, kind: type) -> V:
    """Return a value from the host as a save would give it back, or raise `InputError`."""
    name, what = type(value).__name__, kind.__name__.lower()
    if not isinstance(value, kind) or type(value) not in game.types:
        names = sorted(it.__name__ for it in game.types if issubclass(it, kind))
        raise InputError(
            f"{quoted(value)} is no {what} of {game.name}, which has: {', '.join(names) or 'none'}."
        )
    try:
        back: V = codec_of(game).round_trip(value, kind, name)[1]
    except (Unreadable, TypeError, ValueError, AttributeError) as problem:
        raise InputError(f"The {what} {name} has a field of the wrong type: {problem}.") from None
    return back
