"""The codec with which one game's saves are written and read."""

from collections.abc import Iterator
from types import SimpleNamespace
from typing import Any, Literal, TypeVar, cast

import attrs
from cattrs.errors import StructureHandlerNotFoundError

from eventcore import records
from eventcore._engine.data.codec import Codec
from eventcore._engine.data.files import Unreadable
from eventcore._engine.decks.dealing import Deal, MatchDeck
from eventcore._engine.definitions.deck import DeckCard, DrawFrom
from eventcore._engine.definitions.table import RollOn
from eventcore._engine.definitions.timing import Boundary
from eventcore._engine.errors import InputError
from eventcore._engine.loading.game import Game
from eventcore._engine.loading.timeline import Tick, Timeline
from eventcore._engine.names import in_words, quoted
from eventcore._engine.playing.lasting import Announce, Expire, Handle
from eventcore._engine.playing.news import Forget, Hear
from eventcore._engine.playing.offering import Happen, Offer

V = TypeVar("V")
UNSAVABLE = (
    Unreadable,
    TypeError,
    ValueError,
    AttributeError,
    NameError,
    LookupError,
    StructureHandlerNotFoundError,
)
_STEPS = RollOn, DrawFrom, Deal, MatchDeck, Offer, Happen, Announce, Forget, Hear, Handle, Expire
VALUE_FIELDS = ("effect", "value", "signal")
RECORDS = [getattr(records, name) for name in records.__all__ if name != "Record"]
CORE_CODEC = Codec(RECORDS)
"""For the parts of a save that need no game."""


@attrs.frozen
class Moment:
    """A tick by name, so that a save still fits when its game gets a new phase."""

    turn: int = attrs.field(validator=attrs.validators.ge(1))
    phase: str | None
    edge: Literal["start", "end"]


def codec_of(game: Game[Any], *, keeps_unknown: bool = False) -> Codec:
    """Return the codec for this game's classes and phases. One for old records keeps others."""
    return game.cached(_new_codec, keeps_unknown)


def _new_codec(game: Game[Any], keeps_unknown: bool) -> Codec:
    def card(id: str, back: str | None) -> DeckCard:
        if keeps_unknown and id not in game.events:
            return DeckCard(SimpleNamespace(id=id), back, in_words(id))
        return game.card(id, back)

    codec = Codec([*game.types, *_STEPS, *RECORDS], card=card, keeps_unknown=keeps_unknown)
    timeline = Timeline(game.phases)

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
        return cast("V", codec_of(game).round_trip(value, kind, name).value)
    except UNSAVABLE as error:
        problem = next(_unsavable_fields(game, value), error)
        raise InputError(
            f"The {what} {name} has a field of the wrong type for a save: {problem}."
        ) from None


def _unsavable_fields(game: Game[Any], value: Any) -> Iterator[object]:
    for field in attrs.fields(type(value)) if attrs.has(type(value)) else ():
        path = f"{type(value).__name__}.{field.name}"
        try:
            if not isinstance(field.type, str):
                codec_of(game).round_trip(getattr(value, field.name), field.type or Any, path)
        except UNSAVABLE as error:
            yield error if isinstance(error, Unreadable) else f"{path}: {str(error).rstrip('.')}"
