"""cattrs, set up to be strict: no value changes its type, and every error has a path.

cattrs generates the code for each class, on first use. Two kinds of hook are our own:

- Lists and mappings stop at their first bad item. Those of cattrs keep an exception for each,
  so a few megabytes of bad items would fill the memory.
- A tag belongs to a class, also where a field names that class. `configure_tagged_union` tags
  only a union of two or more classes.
"""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence, Set
from contextlib import suppress
from datetime import date, datetime
from decimal import Decimal
from enum import Enum
from functools import cache
from itertools import repeat
from types import NoneType, UnionType
from typing import Any, Literal, NamedTuple, TypeVar, Union, get_args, get_origin
from unicodedata import normalize
from uuid import UUID

import attrs
import cattrs
from cattrs.cols import namedtuple_dict_structure_factory, namedtuple_dict_unstructure_factory
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn, override

from eventcore._engine.data.files import Unreadable, check_limits
from eventcore._engine.data.usual import MAX_NUMBER
from eventcore._engine.definitions.deck import DeckCard
from eventcore._engine.definitions.values import Logged, Saved, Unknown, unknown
from eventcore._engine.errors import EventcoreError
from eventcore._engine.messages import Message, outline_of
from eventcore._engine.names import find_name, quoted, slug

V = TypeVar("V")
Reader = Callable[[Any, Any], Any]
Writer = Callable[[Any], Any]

MAX_INTEGER = 2**128

_PLACE_IN_A_SAVE = 6
"""No value stands deeper than this in a save or a message."""
_PLAIN = {str: "text", int: "a whole number", float: "a number", bool: "true or false"}
_AS_TEXT: dict[type, tuple[Callable[[str], Any], Writer, str]] = {
    UUID: (UUID, str, "a UUID"),
    Decimal: (Decimal, str, 'a number as text, such as "1.50"'),
    date: (date.fromisoformat, date.isoformat, 'a date such as "1805-12-02"'),
    datetime: (datetime.fromisoformat, datetime.isoformat, 'a time such as "1805-12-02T08:30"'),
}
_LONG_NUMBER = re.compile(r"-?[1-9][0-9]{15,38}")
_SPELLED_OUT = re.compile(r"0|-?[1-9][0-9]{0,17}|true|false")
_LISTS = (list, tuple, set, frozenset, Sequence, Set, Collection, Iterable)
_BUILT_AS = {Sequence: tuple, Collection: tuple, Iterable: tuple, Set: frozenset}
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u2060\ufeff"))
_MISFITS = (cattrs.BaseValidationError, ValueError, TypeError, EventcoreError)
_ENCODER = json.JSONEncoder(allow_nan=False, check_circular=False)


class Written(NamedTuple):
    """A value as JSON text, as that text's data, the outline of its messages, and the value."""

    text: str
    data: Any
    said: dict[str, Any]
    value: Any


class Codec:
    """Converts values to JSON data and back.

    Args:
        types: The effects, signals, lasting values, steps and records that data may name.
        forgiving: Read data as people type it: in any letter case, with stray or no-break
            spaces, and with 3.0 for 3.
        card: Given an event's id and a back, returns that card of a deck.
        keeps_unknown: Read a value of a class that is not in `types` as an `Unknown`.
    """

    def __init__(
        self,
        types: Iterable[type] = (),
        *,
        forgiving: bool = False,
        card: Callable[[str, str | None], DeckCard] | None = None,
        keeps_unknown: bool = False,
    ) -> None:
        self.converter = converter = cattrs.Converter(
            forbid_extra_keys=True,
            unstruct_collection_overrides={Set: _sorted_data, Sequence: list, tuple: list},
        )
        self._types = [kind for kind in types if attrs.has(kind)]
        self._forgiving, self._card, self._keeps_unknown = forgiving, card, keeps_unknown
        self._fields_reader = cache(self._make_fields_reader)
        self._choice_reader = cache(self._make_choice_reader)
        self._fields_writer = cache(self._make_fields_writer)

        read = converter.register_structure_hook_factory
        read(_is_one_of(*_LISTS), self._list_reader)
        read(_is_one_of(dict, Mapping), self._mapping_reader)
        read(_is_one_of(Union, UnionType), self._union_reader)
        converter.register_structure_hook_func(_has_fields, self._read_fields)
        read(_is_tagged, self._tagged_reader)
        read(_is_one_of(Literal), self._make_choice_reader)
        for plain in (str, int, float, Enum):
            converter.register_structure_hook(plain, self._read_plain)
        converter.register_structure_hook(range, self._read_range)
        converter.register_structure_hook_func(_is_one_of(object), lambda data, _: data)
        converter.register_structure_hook_func(_is_one_of(DeckCard), self._read_card)
        for kind, (_, write_text, _) in _AS_TEXT.items():
            converter.register_structure_hook(kind, self._read_text)
            converter.register_unstructure_hook(kind, write_text)

        write = converter.register_unstructure_hook_func
        write(_has_fields, self._write_fields)
        write(_is_tagged, self._write_tagged)
        # These types leave open which class a value has, so its own class decides.
        write(_is_one_of(Union, UnionType, Collection, Iterable), converter.unstructure)
        write(_is_one_of(int), _write_int)
        write(_is_one_of(DeckCard), lambda card: {"event": card.event.id, "back": card.back})
        converter.register_unstructure_hook(Set, lambda it: _sorted_data(map(self.write, it)))
        converter.register_unstructure_hook(Enum, lambda member: member.value)
        converter.register_unstructure_hook(
            range, lambda it: {"low": _write_int(it.start), "high": _write_int(it.stop - 1)}
        )

    def write(self, value: object) -> Any:
        """Return `value` as JSON data."""
        return self.converter.unstructure(value)

    def as_json(self, value: object) -> Written:
        """Return `value` as a save holds it, unchecked."""
        text = _ENCODER.encode(data := self.write(value))
        said = outline_of(data) if type(data) is dict else {}
        return Written(text, json.loads(text), said, value)

    def round_trip(self, value: object, kind: type, path: str) -> Written:
        """Like `as_json`, with the value as it loads. Raises `Unreadable` if that is another."""
        text, data, said, _ = self.as_json(value)
        try:
            check_limits(text, depth=_PLACE_IN_A_SAVE)
        except Unreadable as problem:
            raise Unreadable(f"{path}: {problem}") from None
        back: object = self.read(data, kind, path)
        if back != value and _shape(back) != _shape(value):
            raise Unreadable(f"{path}: {quoted(value)} would load as {quoted(back)}")
        return Written(text, data, said, back)

    def read(self, data: object, kind: type[V], path: str = "$") -> V:
        """Return JSON data as a `kind`. Raises `Unreadable` with the path of the first fault."""
        try:
            return self.converter.structure(data, kind)
        except _MISFITS as error:
            first = cattrs.transform_error(error, path, _explain)[0]
            problem, _, place = first.rpartition(" @ ")
            raise Unreadable(f"{place}: {problem}") from error

    def _write_fields(self, value: Any) -> Any:
        return self._fields_writer(value.__class__)(value)

    def _write_tagged(self, value: Saved | Logged) -> dict[str, Any]:
        if isinstance(value, Unknown):
            return {"type": value.id, **value.fields}
        field = _tag_field(type(value))
        return {field: _tag(type(value)), **self._write_fields(value)}

    def _make_fields_writer(self, kind: Any) -> Writer:
        if _is_named_tuple(kind):
            return namedtuple_dict_unstructure_factory(kind, self.converter)
        fields = attrs.fields(attrs.resolve_types(kind))
        optional: dict[str, Any] = {
            it.name: override(omit_if_default=True) for it in fields if it.metadata.get("optional")
        }
        return make_dict_unstructure_fn(kind, self.converter, **optional)

    def _read_plain(self, data: Any, kind: Any) -> Any:
        if type(data) is kind:
            if kind is bool or (kind is str and not self._forgiving):
                return data
            if kind is int and abs(data) <= MAX_NUMBER:
                return data
        if kind not in _PLAIN and issubclass(kind, Enum):
            return self._choice_reader(kind)(data, kind)
        if type(data) not in _PLAIN and isinstance(data, Enum):
            data = data.value  # `write` leaves a StrEnum as it is, since it is text already.
        if kind is int and isinstance(data, str) and _LONG_NUMBER.fullmatch(data):
            data = int(data)
        if type(data) is not kind and (kind, type(data)) not in ((float, int), (str, Message)):
            if not (self._forgiving and kind is int and type(data) is float and data.is_integer()):
                raise _expected(_PLAIN.get(kind, kind.__name__), data)
            data = int(data)
        if kind is str:
            return _tidy(data) if self._forgiving else data
        if not abs(data) <= (limit := MAX_INTEGER if kind is int else MAX_NUMBER):
            raise ValueError(f"{quoted(data)} is past the limit of {limit:,}")
        return data

    def _read_text(self, data: Any, kind: type) -> object:
        read, _, wanted = _AS_TEXT[kind]
        text = str(data) if self._forgiving and type(data) in (int, float, kind) else data
        with suppress(ValueError, ArithmeticError):
            value = read(text.strip()) if isinstance(text, str) and len(text) < 100 else None
            if value is not None and (
                kind is not Decimal or abs(value.adjusted()) < 100 * value.is_finite()
            ):
                return value
        raise _expected(wanted, data)

    def _read_card(self, data: Any, _: type) -> DeckCard:
        if self._card is None:
            raise ValueError("a card can be read only with its game")
        back = _object(data).get("back")
        return self._card(
            self._read_plain(data["event"], str), back and self._read_plain(back, str)
        )

    def _read_range(self, data: Any, _: type) -> range:
        if not isinstance(data, dict) or data.keys() != {"low", "high"}:
            raise _expected('{"low": ..., "high": ...}', data)
        low, high = (self._read_plain(data[end], int) for end in ("low", "high"))
        if high < low - 1:
            raise ValueError("high is below low")
        return range(low, high + 1)

    def _make_choice_reader(self, kind: Any) -> Reader:
        members = get_args(kind) or list(kind)
        values = [it.value if isinstance(it, Enum) else it for it in members]
        choices = {(type(value), value): it for value, it in zip(values, members, strict=True)}
        # `write` leaves a StrEnum as it is, since it is text already.
        choices |= {(type(it), it): it for it in members}
        by_text = dict(zip(map(str, values), members, strict=True))

        def read(data: Any, _: type) -> object:
            if not isinstance(data, list | dict) and (type(data), data) in choices:
                return choices[type(data), data]
            if isinstance(data, str) and (self._forgiving or str(data) in values):
                return by_text[find_name(_tidy(data), by_text, "value")]
            if self._forgiving and isinstance(data, float) and (int, data) in choices:
                return choices[int, data]
            raise _expected(f"one of {', '.join(map(repr, values))}", data)

        return read

    def _list_reader(self, kind: Any) -> Reader:
        origin, members = get_origin(kind) or kind, get_args(kind) or (Any, ...)
        build = _BUILT_AS.get(origin, origin)
        fixed = origin is tuple and members[-1] is not ...
        readers = [(self.converter.get_structure_hook(it), it) for it in members if it is not ...]

        def read(data: Any, _: type) -> object:
            if not isinstance(data, list) or (fixed and len(data) != len(members)):
                raise _expected(f"a list of {len(members)}" if fixed else "a list", data)
            items: list[object] = []
            try:
                for item, (reader, its_type) in zip(
                    data, readers if fixed else repeat(readers[0]), strict=False
                ):
                    items.append(reader(item, its_type))
            except Exception as error:
                raise _at(len(items), error, kind) from None
            return build(items)

        return read

    def _mapping_reader(self, kind: Any) -> Reader:
        key_type, value_type = get_args(kind) or (str, Any)
        key_reader, value_reader = map(self.converter.get_structure_hook, (key_type, value_type))

        def read_key(text: Any) -> Any:
            try:
                return key_reader(text, key_type)
            except _MISFITS:
                # JSON has only text for keys, so a number or a truth value comes spelled out.
                if not isinstance(text, str) or not _SPELLED_OUT.fullmatch(text.strip()):
                    raise
            return key_reader(json.loads(text), key_type)

        def read(data: Any, _: type) -> object:
            result = {}
            for count, (text, item) in enumerate(_object(data).items()):
                try:
                    result[read_key(text)] = value_reader(item, value_type)
                except Exception as error:
                    raise _at(text, error, kind) from None
                if len(result) == count:
                    raise ValueError(f"the name {quoted(text)} is given twice")
            return result

        return read

    def _read_fields(self, data: Any, kind: Any) -> Any:
        return self._fields_reader(kind)(_object(data), kind)

    def _make_fields_reader(self, kind: Any) -> Reader:
        if _is_named_tuple(kind):
            exact = namedtuple_dict_structure_factory(kind, self.converter, True, True)
        else:
            attrs.resolve_types(get_origin(kind) or kind)
            exact = make_dict_structure_fn(kind, self.converter)
        names = {slug(name): name for name in _field_names(kind)}
        right = set(names.values())

        def forgiving(data: dict[str, Any], _: type) -> object:
            respelled = {
                key if key in right else names.get(slug(str(key)), key): value
                for key, value in data.items()
            }
            if len(respelled) < len(data):
                raise ValueError("a field is given twice, in different spellings")
            return exact(respelled, kind)

        return forgiving if self._forgiving else exact

    def _tagged_reader(self, base: Any) -> Reader:
        field = _tag_field(base)
        known = {_tag(kind): kind for kind in self._types if issubclass(kind, base)}

        def read(data: Any, _: type) -> object:
            fields = _object(data).copy()
            tag = fields.pop(field, None)
            if not isinstance(tag, str) or tag not in known:
                if self._keeps_unknown and field == "type" and isinstance(tag, str):
                    return unknown(base, tag, fields)
                tag = find_name(tag, known, f"{base.__name__.lower()} {field}")
            return self._fields_reader(known[tag])(fields, known[tag])

        return read

    def _union_reader(self, kind: Any) -> Reader:
        members = [member for member in get_args(kind) if member is not NoneType]
        optional = len(members) < len(get_args(kind))
        if str in members and not self._forgiving:  # Text that looks like a long number stays text.
            members.sort(key=lambda member: member is int)
        *others, (last, last_type) = [(self.converter.get_structure_hook(it), it) for it in members]

        def read(data: Any, _: type) -> object:
            if data is None and optional:
                return None
            for reader, member in others:
                try:
                    return reader(data, member)
                except _MISFITS:
                    continue
            return last(data, last_type)

        return read


def _write_int(value: Any) -> Any:
    return str(value) if type(value) is int and abs(value) > MAX_NUMBER else value


def _expected(wanted: str, found: object) -> ValueError:
    shown = {dict: "an object", list: "a list", NoneType: "null"}.get(type(found)) or quoted(found)
    return ValueError(f"expected {wanted}, found {shown}")


def _object(data: object) -> dict[str, Any]:
    if not isinstance(data, dict):
        raise _expected("an object", data)
    return data


def _at(index: int | str, error: Exception, container: Any) -> Exception:
    """Return an item's error in the form from which cattrs builds a path."""
    error.add_note(cattrs.IterableValidationNote(f"at {index!r}", index, container))
    return cattrs.IterableValidationError("in a collection", [error], container)


def _tidy(text: str) -> str:
    """Return text without what an editor or a paste adds unseen, such as a no-break space."""
    if not text.isascii():
        text = re.sub(r"[^\S\x00-\x7f]", " ", normalize("NFC", text.translate(_INVISIBLE)))
    return text.strip()


def _sorted_data(items: Iterable[Any]) -> list[Any]:
    """Return a set's members in an order that no hash seed changes."""
    return sorted(items, key=repr)


def _shape(value: Any) -> Any:
    """Return a value without the differences that a save may make: a list becomes a tuple."""
    if attrs.has(type(value)):
        return type(value), [_shape(it) for it in attrs.astuple(value, recurse=False)]
    if isinstance(value, Mapping):
        return {key: _shape(it) for key, it in value.items()}
    return [_shape(it) for it in value] if isinstance(value, list | tuple) else value


def _is_one_of(*origins: object) -> Callable[[Any], bool]:
    """Return a test for those types, with or without their arguments."""
    return lambda kind: (get_origin(kind) or kind) in origins


def _has_fields(kind: Any) -> bool:
    return attrs.has(kind) or _is_named_tuple(kind)


def _is_named_tuple(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, tuple) and hasattr(kind, "_fields")


def _is_tagged(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, Saved | Logged)


def _tag_field(kind: type) -> str:
    return "kind" if issubclass(kind, Logged) else "type"


def _tag(kind: Any) -> str:
    return str(kind.kind if issubclass(kind, Logged) else kind.saved_as)


def _field_names(kind: Any) -> list[str]:
    if attrs.has(kind):
        return [field.name for field in attrs.fields(get_origin(kind) or kind)]
    return [*getattr(kind, "_fields", kind.__annotations__)]


def _explain(error: BaseException, kind: type | None) -> str:
    if isinstance(error, cattrs.ForbiddenExtraKeysError):
        known = ", ".join(_field_names(error.cl))
        return f"unknown field {quoted(min(error.extra_fields))} (the fields are: {known})"
    return "this field is missing" if isinstance(error, KeyError) else str(error).rstrip(".")
