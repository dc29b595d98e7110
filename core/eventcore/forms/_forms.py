"""The kinds of form. Those that one line can hold also read that line."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import attrs

from eventcore import InputError, find_name, to_data
from eventcore.forms._typed import NOTHING, as_typed, items_in

NO_DEFAULT: Any = object()
"""The `default` of a field that has no fixed one."""


@attrs.frozen
class Form:
    """The description of a type. This class itself stands for `Any`, or a type JSON cannot hold.

    Attributes:
        annotation: The type, as `Game.from_data` takes it.
        name: The type as a programmer writes it, such as "tuple[Power, ...]".
        parts: The forms in its brackets, or the members of a union other than `None`.
        hint: What to type on one line, such as "a whole number". Empty if no line can hold it.
    """

    annotation: Any
    name: str
    parts: tuple["Form", ...] = attrs.field(default=(), kw_only=True)
    hint: str = attrs.field(default="", kw_only=True)

    def read(self, text: str, spell: Callable[[str], str] = str) -> Any:
        """Return the data that a typed line means, or raise `InputError`.

        Each name in it goes through `spell`, which may correct or refuse it.
        """
        raise InputError(f"One line cannot hold a {self.name}.")


@attrs.frozen
class Plain(Form):
    """Text, a number, a truth value or `None`.

    Attributes:
        json_type: Its type in JSON Schema.
        parse: Returns the data of a typed line, or raises `InputError`.
        examples: Some real values, for made-up test cases.
    """

    json_type: str
    parse: Callable[[str], Any]
    examples: Sequence[Any] = ()

    def read(self, text: str, spell: Callable[[str], str] = str) -> Any:
        return spell(text) if self.annotation is str else self.parse(text)


@attrs.frozen
class Choice(Form):
    """One of the `members` of an enum or a `Literal`."""

    members: tuple[Any, ...]

    @property
    def options(self) -> list[Any]:
        """The members as data."""
        return [to_data(it) for it in self.members]

    def read(self, text: str, spell: Callable[[str], str] = str) -> Any:
        labels = {as_typed(it): it for it in self.options}
        return labels[find_name(text, labels, "answer")]


@attrs.frozen
class ListOf(Form):
    """Any number of its one part.

    Attributes:
        build: The class of the real collection, such as `frozenset`.
        is_ordered: Whether the order of the items counts.
    """

    build: type
    is_ordered: bool

    def read(self, text: str, spell: Callable[[str], str] = str) -> Any:
        if not self.hint:
            return super().read(text)
        [item], found = self.parts, items_in(text)
        if item.annotation in (int, float):
            found = " ".join(found).split()
        return [item.read(it, spell) for it in found]


class TupleOf(Form):
    """A list with one value of each of its parts."""


class MapOf(Form):
    """A mapping. Its parts are the key and the value. In data, every key is text."""


class OneOf(Form):
    """A value of one of its parts."""


class Optional(Form):
    """A value of its one part, or `None`."""

    def read(self, text: str, spell: Callable[[str], str] = str) -> Any:
        return None if text.lower() in NOTHING else self.parts[0].read(text, spell)


@attrs.frozen
class Field:
    """One field of a class.

    Attributes:
        name: Its key in data.
        form: Its type.
        required: Whether data must have it.
        default: Its default as data, or `NO_DEFAULT`.
        note: What the class's docstring says about it, under "Attributes:".
        omitted: Whether `to_data` leaves it out while it has its default.
        names: What its text names, if it says so: "event", "player" and so on.
        known: The title of each such name that the game knows.
    """

    name: str
    form: Form
    required: bool = True
    default: Any = NO_DEFAULT
    note: str = ""
    omitted: bool = False
    names: str | None = None
    known: Mapping[str, str] = attrs.field(factory=dict, repr=False)


@attrs.frozen
class Fields(Form):
    """An attrs class, a dataclass, a named tuple or a `range`: in data, an object.

    Attributes:
        cls: The class.
        tag: What its data holds beside the fields, such as `{"type": "change-money"}`.
        summary: The first paragraph of its docstring.
    """

    cls: type
    tag: Mapping[str, str]
    summary: str
    _fields: Callable[[], list[Field]] = attrs.field(eq=False, repr=False)

    @property
    def fields(self) -> list[Field]:
        """Its fields. They are described on demand, since a class may hold its own kind.

        Raises `NameError` if an annotation names what only a type checker sees.
        """
        return self._fields()


@attrs.frozen
class Family(Form):
    """An effect, signal, lasting value, step, record or verb. `members` has each by its id."""

    members: Mapping[str, Fields]

    @property
    def offered(self) -> dict[str, Fields]:
        """The members that people choose from.

        A class that others extend is only a name for them all, and only events send an
        `internal` signal.
        """
        bases = {base for it in self.members.values() for base in it.cls.__mro__[1:]}
        return {
            id: it
            for id, it in self.members.items()
            if it.cls not in bases and getattr(it.cls, "internal", None) is not True
        }
