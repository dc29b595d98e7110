"""Events, and the conditions under which they are passed over."""

from __future__ import annotations

from collections.abc import Callable, Collection
from enum import Enum
from typing import TYPE_CHECKING, Any, ClassVar, TypeAlias, TypeVar, dataclass_transform, overload

import attrs

from eventcore._engine.errors import InputError
from eventcore._engine.messages import filled, joined, said, say
from eventcore._engine.names import class_id, in_words, slug

if TYPE_CHECKING:
    from eventcore._engine.playing.context import Context

_E = TypeVar("_E", bound="Event")
EventRef: TypeAlias = "Event | type[Event] | str"


@attrs.frozen
class Skip:
    """Why an event that came up is not played, and what follows from that.

    Attributes:
        reason: A clause for the log, such as "the USA is at peace".
        mark_off: Mark the event off, although it is not played.
        reroll: Another event is rolled or drawn in its place.
    """

    reason: str
    mark_off: bool = attrs.field(default=False, kw_only=True)
    reroll: bool = attrs.field(default=False, kw_only=True)


class Event:
    """One row of a table or one card. Subclass it, decorate it with `event`, write `happen`.

    A class with fields stands for several events, one for each instance.
    """

    __slots__ = ()
    once: ClassVar[bool] = False
    """Whether playing the event marks it off."""
    _id: ClassVar[str | None] = None
    _title: ClassVar[str | None] = None

    @property
    def id(self) -> str:
        """Its name in saves and on the command line: by default the class name and fields."""
        return slug(self._id.format_map(self._id_parts())) if self._id else self._default_id()

    @property
    def title(self) -> str:
        """Its heading in the log."""
        fields = self._fields()
        if self._title:
            return said(self._title, fields) if fields else self._title
        name = in_words(class_id(type(self).__name__))
        return (
            say("{what} ({detail})", what=name, detail=joined(map(str, fields.values())))
            if fields
            else name
        )

    @property
    def summary(self) -> str:
        """The first paragraph of the docstring, with each `{field}` filled in."""
        text = " ".join((type(self).__doc__ or "").strip().split("\n\n")[0].split())
        return filled(text, self._fields())

    def skip(self, ctx: Context[Any]) -> Skip | None:
        """Return a `Skip` if the event may not be played now."""
        return None

    def happen(self, ctx: Context[Any]) -> None:
        """Execute the rule. All of it commits together when this returns."""
        raise NotImplementedError(f"{type(self).__name__} has no happen(ctx) method")

    def _default_id(self, without: Collection[str] = ()) -> str:
        parts = [str(it) for name, it in self._id_parts().items() if name not in without]
        return slug("-".join([class_id(type(self).__name__), *parts]))

    def _id_parts(self) -> dict[str, object]:
        return {name: _signed(value) for name, value in self._fields().items()}

    def _fields(self) -> dict[str, object]:
        fields = attrs.asdict(self, recurse=False) if attrs.has(type(self)) else {}  # type: ignore[arg-type]
        return {name: it.value if isinstance(it, Enum) else it for name, it in fields.items()}


def _signed(value: object) -> object:
    """Keep the ids of 3 and -3 apart, since a slug has no sign."""
    return f"minus {-value}" if isinstance(value, int | float) and value < 0 else value


@overload
def event(cls: type[_E], /) -> type[_E]: ...
@overload
def event(
    *, id: str | None = None, title: str | None = None, once: bool | None = None
) -> Callable[[type[_E]], type[_E]]: ...
@dataclass_transform(frozen_default=True, field_specifiers=(attrs.field,))
def event(
    cls: type[_E] | None = None,
    /,
    *,
    id: str | None = None,
    title: str | None = None,
    once: bool | None = None,
) -> type[_E] | Callable[[type[_E]], type[_E]]:
    """Make an `Event` subclass a frozen attrs class.

    Args:
        cls: The class, when the decorator is used without arguments.
        id: Replaces the id made from the class name. It may hold `{field}` placeholders.
        title: Replaces the title made from the class name, likewise.
        once: Mark the event off when it is played.
    """

    def define(plain: type[_E]) -> type[_E]:
        if not isinstance(plain, type):
            raise TypeError(f"@event takes keywords, such as id={plain!r}")
        plain._id, plain._title = id, title
        if once is not None:
            plain.once = once
        frozen = attrs.frozen(plain)
        for name in {"id", "title", "summary", "once"} & attrs.fields_dict(frozen).keys():  # type: ignore[arg-type]
            raise TypeError(f"{plain.__name__} cannot have a field {name}; see @event's arguments")
        return frozen

    return define(cls) if cls else define


def event_id(ref: EventRef) -> str:
    """The id of an event that is given as an instance, as a class without fields, or by id."""
    if isinstance(ref, str):
        return ref
    if (
        isinstance(ref, type)
        and attrs.has(ref)
        and any(it.default is attrs.NOTHING for it in attrs.fields(ref))
    ):
        raise InputError(f"{ref.__name__} has fields, so give an instance of it or an id.")
    return (ref() if isinstance(ref, type) else ref).id


def with_id(event: Event, id: str) -> Event:
    """Return the same event under another id. Its rules still find it equal to `event`."""
    kind = type(event)
    names = {"__module__": kind.__module__, "__doc__": kind.__doc__, "__slots__": (), "id": id}
    same = {"__eq__": lambda _, other: event == other, "__hash__": lambda _: hash(event)}
    twin: Event = object.__new__(type(kind.__name__, (kind,), {**names, **same}))
    for name in attrs.fields_dict(kind).keys() - {"id"}:  # type: ignore[arg-type]
        object.__setattr__(twin, name, getattr(event, name))
    return twin
