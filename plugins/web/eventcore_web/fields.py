"""The parts of a form. Each reads what the browser sent into JSON data.

templates/fields.html draws each class with the macro that its `widget` names. A field inside
another has a dotted name, such as "answer.0.power". `forms.py` chooses the fields for a type.
"""

import json
import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar

import attrs
from starlette.datastructures import ImmutableMultiDict

from eventcore import InputError, forms, joined, say
from eventcore_web.words import ENGLISH, Words

Values = ImmutableMultiDict[str, Any]
"""The values of a form or of a query string."""

UNCHOSEN = "\0"
"""What a choice starts with if no option is selected. `None` would select "None"."""
MAX_ROWS = 200
_MAX_NUMBER = 10**15


class Sent(Values):
    """Values for fields to read. `words` returns those in which names may have been typed."""

    def __init__(self, values: Any, words: Callable[[], Words] = lambda: ENGLISH) -> None:
        super().__init__(values)
        self._words = words

    def in_english(self, name: str, offered: Sequence[str]) -> Callable[[str], str]:
        """Return what gives the English of each name in an input.

        Beside the input, the page sends the English of what it was filled in with.
        """
        names, words = (
            frozenset([*offered, *text_of(self, f"was-{name}").splitlines()]),
            self._words(),
        )
        return lambda typed: typed and words.to_english(typed, names)

    def is_none(self, typed: str) -> bool:
        """Return True for the reader's word for "none"."""
        return self._words().is_none(typed)


class Field:
    """An input for one value."""

    widget: ClassVar[str]

    def read(self, sent: Sent, name: str, label: str) -> Any:
        """Return the value that was sent under `name`. Errors call it `label`."""
        raise NotImplementedError


def text_of(sent: Values, name: str) -> str:
    """Return what was typed into an input, without the spaces around it."""
    value = sent.get(name, "")
    return value.strip() if isinstance(value, str) else ""


def is_filled(sent: Values, name: str) -> bool:
    """Return True if anything was typed or chosen in a field, or in one of its parts."""
    own = (it for key, it in sent.multi_items() if f"{key}.".startswith(f"{name}."))
    return any(isinstance(it, str) and it.strip(", \t\r\n") for it in own)


@attrs.frozen
class Text(Field):
    """A line of text.

    Attributes:
        required: Whether it must be filled in.
        parse: Returns its data, or raises `InputError`.
        names: The names that are offered.
        takes_names: Whether it is typed in the reader's language, and read as English.
    """

    widget = "text"
    required: bool = True
    parse: Callable[[str], Any] = attrs.field(default=str, repr=False)
    names: Sequence[str] = attrs.field(default=(), repr=False)
    takes_names: bool = False

    def read(self, sent: Sent, name: str, label: str) -> Any:
        text = text_of(sent, name)
        if self.required and not text:
            raise InputError(say("{label}: this must be filled in.", label=label))
        if self.takes_names:
            text = sent.in_english(name, self.names)(text)
        return _parsed(self.parse, text, label)


def _parsed(parse: Callable[[str], Any], text: str, label: str) -> Any:
    try:
        return parse(text)
    except InputError as problem:
        raise InputError(say("{label}: {problem}", label=label, problem=problem.problem)) from None


@attrs.frozen
class Number(Field):
    """A number from `low` to `high`. If `only` has any numbers, it is one of those."""

    widget = "number"
    low: int | None = None
    high: int | None = None
    whole: bool = True
    only: Sequence[int] = ()

    def read(self, sent: Sent, name: str, label: str) -> Any:
        return self.parse(text_of(sent, name), label)

    def parse(self, text: str, label: str) -> Any:
        """Return the number that `text` spells. The error never repeats it: it may be secret."""
        try:
            number = int(text) if self.whole else float(text)
        except ValueError:
            number = math.nan
        low = -_MAX_NUMBER if self.low is None else self.low
        high = _MAX_NUMBER if self.high is None else self.high
        if not low <= number <= high:
            wanted = say("a whole number") if self.whole else say("a number")
            if self.low is not None:
                wanted = say("{number} from {low} to {high}", number=wanted, low=low, high=high)
            raise InputError(say("{label}: this takes {wanted}.", label=label, wanted=wanted))
        if self.only and number not in self.only:
            raise InputError(say("{label}: this takes {wanted}.", label=label, wanted=self._few()))
        return number

    def _few(self) -> str:
        """Name the numbers that count, or the gaps between them if those are fewer."""
        low, high = min(self.only), max(self.only)
        if high - low >= 2 * len(self.only):
            return say("one of {numbers}", numbers=joined(sorted(self.only)))
        gaps = joined(sorted({*range(low, high)}.difference(self.only)))
        return say("a number from {low} to {high}, but not {gaps}", low=low, high=high, gaps=gaps)


@attrs.frozen
class Choice(Field):
    """One of `options`, which are pairs of a label and a value."""

    widget = "choice"
    options: Sequence[tuple[str, Any]]

    def read(self, sent: Sent, name: str, label: str) -> Any:
        return self.parse(sent.get(name), label)

    def parse(self, text: object, label: str) -> Any:
        """Return the value that the browser sends as `text`."""
        for _, value in self.options:
            if self.key(value) == text:
                return value
        raise InputError(say("{label}: choose one of the options.", label=label))

    @staticmethod
    def key(value: object) -> str:
        """Return the text that stands for a value. Browsers would change its line breaks."""
        return str(value).replace("\r", "\\r").replace("\n", "\\n")


@attrs.frozen
class Checkboxes(Field):
    """Any number of a choice's options."""

    widget = "checkboxes"
    choice: Choice

    def read(self, sent: Sent, name: str, label: str) -> list[Any]:
        return [self.choice.parse(text, label) for text in dict.fromkeys(sent.getlist(name))]


@attrs.frozen
class Lines(Field):
    """A list of names or numbers, one on each line or with commas between them."""

    widget = "lines"
    form: forms.ListOf = attrs.field(repr=lambda it: it.name)
    names: Sequence[str] = attrs.field(default=(), repr=False)
    takes_names: bool = True

    def read(self, sent: Sent, name: str, label: str) -> Any:
        if not (text := text_of(sent, name)) or sent.is_none(text):
            return []
        spell = sent.in_english(name, self.names) if self.takes_names else str
        return _parsed(lambda it: self.form.read(it, spell), text, label)

    @staticmethod
    def text(value: Any) -> str:
        """Return what the input is filled in with. A name that holds a comma is in quotes."""
        return forms.as_typed(value, "\n") + "\n" if value else ""


@attrs.frozen
class Rows(Field):
    """A list that people add rows to. Each row sends its own key under the list's name."""

    widget = "rows"
    item: Field
    required: bool = False

    def read(self, sent: Sent, name: str, label: str) -> Any:
        keys = sent.getlist(name)
        if self.required and not keys:
            raise InputError(say("{label}: this must be filled in.", label=label))
        if len(keys) > MAX_ROWS:
            raise InputError(
                say("{label}: this takes at most {most} rows.", label=label, most=MAX_ROWS)
            )
        return [self.item.read(sent, f"{name}.{key}", label) for key in keys]

    def rows(self, value: Any) -> Sequence[Any]:
        """Return the value of each row."""
        return value or ()


@attrs.frozen
class Pairs(Rows):
    """A mapping, as rows of a key and a value."""

    def read(self, sent: Sent, name: str, label: str) -> dict[str, Any]:
        pairs = super().read(sent, name, label)
        found = {key if isinstance(key, str) else json.dumps(key): value for key, value in pairs}
        if len(found) < len(pairs):
            raise InputError(say("{label}: two rows have the same name.", label=label))
        return found

    def rows(self, value: Any) -> Sequence[Any]:
        return list((value or {}).items())


@attrs.frozen
class Part:
    """A field inside a group, with its label and its usual value."""

    label: str
    field: Field
    default: Any = None
    hint: str = ""


@attrs.frozen
class Group(Field):
    """An object with named parts, or a tuple with numbered ones. `fixed` is added to an object."""

    widget = "group"
    parts: Mapping[Any, Part]
    fixed: Mapping[str, Any] = attrs.field(factory=dict)
    hint: str = ""

    def read(self, sent: Sent, name: str, label: str) -> Any:
        values = {
            key: part.field.read(sent, f"{name}.{key}", part.label)
            for key, part in self.parts.items()
        }
        return list(values.values()) if 0 in values else {**self.fixed, **values}


@attrs.frozen
class Optional(Field):
    """A value that may be left out. A single input is left empty; anything larger has a switch."""

    widget = "optional"
    field: Field

    def read(self, sent: Sent, name: str, label: str) -> Any:
        switch = name if self.is_one_input else f"{name}.given"
        return self.field.read(sent, name, label) if text_of(sent, switch) else None

    @property
    def is_one_input(self) -> bool:
        """Whether an empty input can stand for no value."""
        return isinstance(self.field, Text | Number)


@attrs.frozen
class Stated(Field):
    """A field that would read as `nothing` if nobody touched it. Here, people must say "none"."""

    widget = "stated"
    field: Field
    nothing: Any

    def read(self, sent: Sent, name: str, label: str) -> Any:
        if not is_filled(sent, name):
            raise InputError(say("{label}: fill this in, or tick “None”.", label=label))
        if not isinstance(self.field, Checkboxes) and sent.is_none(text_of(sent, name).lower()):
            return self.nothing
        value = self.field.read(sent, name, label)
        if value != self.nothing and text_of(sent, f"{name}.none-at-all"):
            raise InputError(say("{label}: this is filled in, but “None” is ticked.", label=label))
        return value

    def inner(self, value: Any) -> Any:
        """Return what the field inside is filled in with."""
        return None if value == UNCHOSEN else value


@attrs.frozen
class OneOf(Field):
    """A value of one of several kinds, each with fields of its own."""

    widget = "one_of"
    kinds: Sequence[Part]

    def read(self, sent: Sent, name: str, label: str) -> Any:
        place = self.chooser.read(sent, name, label)
        return self.kinds[place].field.read(sent, f"{name}.{place}", label)

    @property
    def chooser(self) -> Choice:
        """The input that selects the kind."""
        return Choice([(kind.label, place) for place, kind in enumerate(self.kinds)])

    def place_of(self, value: Any) -> int:
        """Return the place of the first kind that can show `value`."""
        return next((at for at, it in enumerate(self.kinds) if _can_show(it.field, value)), 0)


@attrs.frozen
class Json(Field):
    """Any value, typed as JSON. It is for types that no other field can take."""

    widget = "json"

    def read(self, sent: Sent, name: str, label: str) -> Any:
        try:
            return json.loads(text_of(sent, name))
        except (ValueError, RecursionError) as error:
            problem = say("{label}: this is not JSON: {why!s}.", label=label, why=error)
            raise InputError(problem) from None


def _can_show(field: Field, value: Any) -> bool:
    match field, value:
        case Group(), dict():
            has_the_parts = value.keys() <= {*field.parts, *field.fixed}
            return has_the_parts and field.fixed.items() <= value.items()
        case Choice(), _:
            return any(option == value for _, option in field.options)
        case (Text(), str()) | (Number(), int() | float()) | (Pairs(), dict()):
            return True
    return isinstance(field, Checkboxes | Lines | Rows | Group) and isinstance(value, list)
