"""The one walk through annotations."""

import dataclasses
import inspect
import json
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Set
from datetime import date, datetime
from decimal import Decimal
from enum import Enum
from functools import partial
from types import NoneType, UnionType
from typing import Any, Literal, TypeAlias, TypeVar, Union, get_args, get_origin, get_type_hints
from uuid import UUID

import attrs

import eventcore
from eventcore import (
    Decision,
    Effect,
    Game,
    Lasting,
    Session,
    Signal,
    Step,
    joined,
    records,
    say,
    to_data,
)
from eventcore.forms import _forms as forms
from eventcore.forms._typed import as_typed, in_words, number, whole_number, yes_or_no
from eventcore.verbs import VERBS, Verb

Source: TypeAlias = Game[Any] | Session[Any]

_PLAIN: dict[Any, tuple[str, str, Any, Any]] = {
    str: (say("a name"), "string", str, ()),
    int: (say("a whole number"), "integer", whole_number, range(1, 7)),
    float: (say("a number"), "number", number, (0.5, 2.0)),
    bool: (joined([as_typed(True), as_typed(False)], " / "), "boolean", yes_or_no, (False, True)),
    UUID: (say("a UUID"), "string", str, (UUID(int=1), UUID(int=2))),
    Decimal: (say("a number"), "string", str, (Decimal("0.5"), Decimal(2))),
    date: (say("a date such as 1805-12-02"), "string", str, (date(1805, 12, 2),)),
    datetime: (
        say("a time such as 1805-12-02T08:30"),
        "string",
        str,
        (datetime(1805, 12, 2, 8, 30),),
    ),
    NoneType: ("", "null", lambda text: None, (None,)),
}
"""The hint, JSON type, reader and examples of each. A type that is saved as text is one row."""
_TAGS: dict[type, tuple[str, str]] = {
    **dict.fromkeys((Effect, Signal, Lasting, Step), ("type", "saved_as")),
    records.Record: ("kind", "kind"),
    Verb: ("verb", "name"),
}
"""For each family, the key of the tag in data, and the attribute of a class that holds it."""


def describe(game: Source, annotation: Any) -> forms.Form:
    """Return the form of a type, such as `Signal`, `tuple[int, ...]` or a question's `returns`.

    Give a session in place of its game, here or to `family`, and fields offer its seated players.
    """
    origin, members = get_origin(annotation) or annotation, get_args(annotation)
    name = "None" if annotation is NoneType else getattr(origin, "__name__", str(annotation))
    if annotation is eventcore.ReferenceWorld:
        return describe(game, _rules(game).info.reference_world or NoneType)
    if isinstance(annotation, TypeVar):
        return describe(game, annotation.__bound__ or Any)
    for alias in ("__supertype__", "__value__"):  # NewType, and the `type` statement
        if hasattr(annotation, alias):
            return attrs.evolve(describe(game, getattr(annotation, alias)), name=name)
    if origin in (Union, UnionType):
        return _union([describe(game, it) for it in members])
    if origin is Literal:
        return _choice(annotation, " | ".join(repr(_data(it)) for it in members), members)
    if not isinstance(origin, type):
        return forms.Form(annotation, name)
    if origin in _PLAIN:
        hint, json_type, parse, examples = _PLAIN[origin]
        return forms.Plain(annotation, name, json_type, parse, examples, hint=hint)
    if issubclass(origin, Enum):
        return _choice(annotation, name, tuple(origin))
    if issubclass(origin, tuple(_TAGS)):
        found = family(game, origin)
        classes = [*found.members.values()]
        return classes[0] if [it.cls for it in classes] == [origin] else found
    is_record = attrs.has(origin) or dataclasses.is_dataclass(origin) or hasattr(origin, "_fields")
    if is_record or origin is range:
        return _class(game, annotation, {})
    if issubclass(origin, Iterable) and not issubclass(origin, bytes | str):
        return _collection(origin, [describe(game, it) for it in members if it is not ...], members)
    return forms.Form(annotation, name)


def describe_answer(game: Game[Any], decision: Decision) -> forms.Form:
    """Return the form of an answer about the board. No field's default is a fact of the board."""
    form = describe(game, game.cached(_questions)[decision.question or ""].returns)
    if not isinstance(form, forms.Fields):
        return form
    fields = [attrs.evolve(it, default=forms.NO_DEFAULT) for it in form.fields]
    return attrs.evolve(form, fields=lambda: fields)


def _questions(game: Game[Any]) -> dict[str, eventcore.Question]:
    return eventcore.questions(game.info.world)


def family(game: Source, base: type) -> forms.Family:
    """Return the form of `Effect`, `Signal`, `Lasting`, `Step`, `Record`, `Verb` or a subclass."""
    key, attribute = next(tag for root, tag in _TAGS.items() if issubclass(base, root))
    kinds = [getattr(records, it) for it in records.__all__ if it != "Record"]
    kinds += [*_rules(game).types, eventcore.RollOn, eventcore.DrawFrom, *VERBS.values()]
    by_id = {getattr(it, attribute): it for it in kinds if issubclass(it, base) and attrs.has(it)}
    members = {id: _class(game, by_id[id], {key: id}) for id in sorted(by_id)}
    return forms.Family(base, base.__name__, members)


def _choice(annotation: Any, name: str, members: tuple[Any, ...]) -> forms.Form:
    hint = joined((as_typed(to_data(it)) for it in members), " / ")
    return forms.Choice(annotation, name, members, hint=hint)


def _union(parts: list[forms.Form]) -> forms.Form:
    annotation: Any = Union[tuple(it.annotation for it in parts)]  # noqa: UP007
    name, given = " | ".join(it.name for it in parts), [it for it in parts if it.name != "None"]
    if len(given) == len(parts):
        return forms.OneOf(annotation, name, parts=tuple(parts)) if parts[1:] else parts[0]
    inner = _union(given or [forms.Form(Any, "Any")])
    is_said = not inner.hint or isinstance(inner, forms.ListOf)
    hint = inner.hint if is_said else say('{hint}, or "none"', hint=inner.hint)
    return forms.Optional(annotation, name, parts=(inner,), hint=hint)


def _collection(origin: Any, parts: list[forms.Form], members: tuple[Any, ...]) -> forms.Form:
    more = members[-1:] if members[-1:] == (...,) else ()
    inside = ", ".join([it.name for it in parts] + ["..."] * len(more))
    name = f"{origin.__name__}[{inside}]" if parts else origin.__name__
    origin = Iterable if origin is Iterator else origin
    annotation = origin[(*(it.annotation for it in parts), *more)] if parts else origin
    anything = forms.Form(Any, "Any")
    if issubclass(origin, Mapping):
        key, value, *_ = *(parts or [forms.Plain(str, "str", "string", str)]), anything
        return forms.MapOf(annotation, name, parts=(key, value))
    if origin is tuple and parts and not more:
        return forms.TupleOf(annotation, name, parts=tuple(parts))
    item, hint = [*parts, anything][0], ""
    if item.hint and not any(isinstance(it, forms.ListOf) for it in (item, *item.parts)):
        hint = say('a list with commas, or "none"; each {item}', item=item.hint)
    build = origin if origin in (list, set) else frozenset if issubclass(origin, Set) else tuple
    is_set = issubclass(origin, Set) or origin in (Collection, Iterable)
    return forms.ListOf(annotation, name, build, not is_set, parts=(item,), hint=hint)


def _class(game: Source, annotation: Any, tag: Mapping[str, str]) -> forms.Fields:
    cls = get_origin(annotation) or annotation
    paragraph = inspect.cleandoc(cls.__doc__ or "").partition("\n\n")[0]
    # Python makes up a docstring such as "Ratings(a, b)" for a named tuple or a dataclass.
    summary = "" if paragraph.startswith(f"{cls.__name__}(") else _as_prose(paragraph)
    return forms.Fields(annotation, cls.__name__, cls, tag, summary, partial(_fields, game, cls))


def _fields(game: Source, cls: type) -> list[forms.Field]:
    if cls is range:
        return [forms.Field(it, describe(game, int)) for it in ("low", "high")]
    if cls is eventcore.DeckCard:
        titles = _titles(game, "event")
        event = forms.Field("event", describe(game, str), names="event", known=titles)
        return [event, forms.Field("back", describe(game, str | None), False, None, omitted=True)]
    section = inspect.cleandoc(cls.__doc__ or "").partition("Attributes:\n")[2]
    notes = dict(re.findall(r"^ {4}(\w+): (.*(?:\n {8}.*)*)", section, re.MULTILINE))
    hints = get_type_hints(cls)
    return [
        forms.Field(
            name,
            describe(game, hints.get(name, annotation)),
            required,
            default if default is forms.NO_DEFAULT else _data(default),
            _as_prose(notes.get(name, "")),
            bool(metadata.get("optional")),
            metadata.get("names"),
            _titles(game, metadata.get("names")),
        )
        for name, annotation, required, default, metadata in _declared(cls)
    ]


def _declared(cls: Any) -> Iterator[tuple[str, Any, bool, Any, Mapping[str, Any]]]:
    """Yield each field's name and type, whether it is required, its fixed default and metadata."""
    if attrs.has(cls):
        for it in (it for it in attrs.fields(cls) if it.init):
            required = it.default is attrs.NOTHING
            default = forms.NO_DEFAULT if required or hasattr(it.default, "factory") else it.default
            yield it.name, it.type or Any, required, default, it.metadata
    elif dataclasses.is_dataclass(cls):
        for field in (it for it in dataclasses.fields(cls) if it.init):
            default = forms.NO_DEFAULT if field.default is dataclasses.MISSING else field.default
            yield field.name, Any, field.default is field.default_factory, default, field.metadata
    else:
        for name in cls._fields:
            default = cls._field_defaults.get(name, forms.NO_DEFAULT)
            yield name, Any, default is forms.NO_DEFAULT, default, {}


def _rules(game: Source) -> Game[Any]:
    return game if isinstance(game, Game) else game.game


def _titles(source: Source, names: str | None) -> dict[str, str]:
    game = _rules(source)
    if names == "phase":
        return {it.id: in_words(it.id) for it in game.phases}
    if names in ("player", "place"):
        found = players = [
            *map(str, game.info.players if isinstance(source, Game) else source.players)
        ]
        zones = [it for deck in game.decks.values() for it in [*deck.zones.values()][1:]]
        for zone in zones if players and names == "place" else ():
            found = found + (
                [f"{zone.id} of {it}" for it in players] if zone.per_player else [zone.id]
            )
        return {it: it for it in found}
    titled: dict[Any, Any] = {"event": game.events, "table": game.tables, "deck": game.decks}
    return {id: it.title for id, it in titled.get(names, {}).items()}


def _data(value: object) -> Any:
    """Return a value as it is read from JSON. `to_data` alone leaves a `StrEnum` as it is."""
    return json.loads(json.dumps(to_data(value), default=str))


def _as_prose(docstring: str) -> str:
    return " ".join(docstring.replace("`", "").split())
