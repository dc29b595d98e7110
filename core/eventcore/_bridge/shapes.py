"""JSON Schema for Python types, as `to_data` writes them."""

from __future__ import annotations

import inspect
import re
from collections.abc import Callable, Collection, Mapping
from typing import Any, TypeAlias

from eventcore import Effect, Game, Lasting, PluginError, Signal, Step, View, forms
from eventcore._bridge.hosted import Status
from eventcore._bridge.procedures import WITH_TEXT
from eventcore.records import Record
from eventcore.verbs import Verb

Schema: TypeAlias = dict[str, Any]

_INTEGER: Schema = {
    "title": "Integer",
    "description": "A whole number. Past 10^15, either way, it is text, such as a 64-bit id.",
    "anyOf": [{"type": "integer"}, {"type": "string", "pattern": "^-?[1-9][0-9]{15,38}$"}],
}
_FAMILIES = (Effect, Signal, Lasting, Step, Record, Verb)


def ref(name: str) -> Schema:
    """A reference to a definition."""
    return {"$ref": f"#/$defs/{name}"}


def closed_object(properties: Mapping[str, Schema], optional: Collection[str] = ()) -> Schema:
    """An object with these members and no others."""
    return {
        "type": "object",
        "properties": dict(properties),
        "required": [name for name in properties if name not in optional],
        "additionalProperties": False,
    }


def described(schema: Schema, source: object) -> Schema:
    """`schema` with the docstring of a class or function, if it has one of its own."""
    text = re.split(r"\n\n(?:Attributes|Raises):", inspect.cleandoc(source.__doc__ or ""))[0]
    return {"description": text, **schema} if text else schema


class Shapes:
    """Describes a game's types. Each class is defined once, in `definitions`.

    The server writes every field but the optional ones, and reads an object without any that
    has a default. Set `lenient` while describing the classes that clients write.
    """

    def __init__(self, game: Game, reserved: Collection[str]) -> None:
        self.definitions: dict[str, Schema] = {}
        self.lenient = False
        self._game = game
        self._names: dict[type, str] = {}
        self._reserved = {*reserved, "Integer", *(family.__name__ for family in _FAMILIES)}

    def of(self, kind: Any, place: str, owner: object = None) -> Schema:
        """The schema of `kind`. If JSON cannot hold it, a `PluginError` names `place`.

        `owner` is the function or class that has it. A plugin's may hold large numbers.
        """
        return self._of(forms.describe(self._game, kind), place, owner)

    def _of(self, form: forms.Form, place: str, owner: Any = None) -> Schema:
        kind, parts = form.annotation, [self._of(it, place, owner) for it in form.parts]
        match form:
            case forms.Plain() if (
                kind is int and owner and not owner.__module__.startswith("eventcore.")
            ):
                return self._define(int, "Integer", lambda: _INTEGER)
            case forms.Plain():
                return {"type": form.json_type}
            case forms.Choice() if isinstance(kind, type):
                return self._define(kind, self._name(form), lambda: {"enum": form.options})
            case forms.Choice():
                return {"enum": form.options}
            case forms.Optional():
                return {"anyOf": [*parts[0].get("anyOf", parts), {"type": "null"}]}
            case forms.OneOf():
                return {"anyOf": parts}
            case forms.TupleOf():
                size = {"minItems": len(parts), "maxItems": len(parts)}
                return {"type": "array", "prefixItems": parts, **size}
            case forms.ListOf():
                unique = {"uniqueItems": True} if form.build in (set, frozenset) else {}
                return {"type": "array", "items": parts[0], **unique}
            case forms.MapOf(parts=(key, _)):
                schema = {"type": "object", "additionalProperties": parts[1]}
                is_number = isinstance(key.annotation, type) and issubclass(key.annotation, int)
                keys = {"pattern": "^-?[0-9]+$"} if is_number else parts[0]
                return schema if key.annotation is str else {**schema, "propertyNames": keys}
            case forms.Family() if kind in _FAMILIES:
                return self._define(kind, form.name, lambda: self._family(form))
            case forms.Family():
                return self._family(form)
            case forms.Fields() if kind is range:
                return self._fields(form)
            case forms.Fields():
                return self._define(form.cls, self._name(form), lambda: self._fields(form))
            case _ if kind in (Any, object):
                return {}
        raise PluginError(f"Plugin {self._game.name}: JSON cannot hold {kind!r}, in {place}.")

    def _family(self, form: forms.Family) -> Schema:
        choices = [self._of(it, form.name) for it in form.members.values()]
        return {"anyOf": choices} if choices[1:] else choices[0] if choices else {"not": {}}

    def _fields(self, form: forms.Fields) -> Schema:
        tag, fields = {key: {"const": id} for key, id in form.tag.items()}, form.fields
        shapes = {it.name: self._of(it.form, f"{form.name}.{it.name}", form.cls) for it in fields}
        text = {"text": {"type": "string"}} if issubclass(form.cls, WITH_TEXT) else {}
        optional = [it.name for it in fields if it.omitted or (self.lenient and not it.required)]
        if form.cls in (Status, View):
            text["translations"] = self.of(Mapping[str, str], form.name)
            optional.append("translations")
        return closed_object({**tag, **shapes, **text}, optional)

    def _define(self, kind: type, name: str, build: Callable[[], Schema]) -> Schema:
        if kind not in self._names:
            # Named before it is built, because a class may hold values of its own kind.
            self._names[kind] = name
            self.definitions[name] = {"title": kind.__name__, **described(build(), kind)}
        return ref(self._names[kind])

    def _name(self, form: forms.Choice | forms.Fields) -> str:
        """Return a name for a definition that no other has."""
        for id in form.tag.values() if isinstance(form, forms.Fields) else ():
            return next(
                f"{it.__name__}.{id}" for it in _FAMILIES if issubclass(form.annotation, it)
            )
        name: str = form.annotation.__name__
        while name in self._reserved or name in self._names.values():
            name += "_"
        return name
