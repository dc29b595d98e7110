"""A ruling's verbs as words: `skip-to 121 mark-off plague`."""

import re
import shlex
from collections.abc import Iterator, Sequence
from typing import Any

import attrs

from eventcore import InputError, Names, Session, find_name, forms, quoted, read_json, say, verbs
from eventcore.cli._language import line_in_english

_PROSE = ("text", "what", "why")
"""Fields that are stored as they are typed, in any language."""
VERBS = {name.replace("_", "-"): kind for name, kind in verbs.VERBS.items()}
"""The verbs by their names on the command line."""


def usage() -> Iterator[tuple[str, str]]:
    """Yield each verb with its fields, and what it does."""
    for name, kind in VERBS.items():
        fields = [
            it.name.upper() if it.default is attrs.NOTHING else f"[{it.name.replace('_', '-')}=]"
            for it in attrs.fields(kind)  # type: ignore[arg-type]
        ]
        yield " ".join([name, *fields]), (kind.__doc__ or "").splitlines()[0]


def form_of(session: Session[Any], word: str) -> forms.Fields:
    """Return the form of the verb that `word` names."""
    verb = VERBS[find_name(word, VERBS, "verb")]
    return forms.family(session, verb).members[verb.name]


def given_as(field: forms.Field) -> forms.Form:
    """Return the form of a field on one line. For an optional list, "none" is the empty list."""
    inner = field.form.parts[0] if isinstance(field.form, forms.Optional) else field.form
    if isinstance(inner, forms.MapOf):
        return forms.Plain(dict, inner.name, "object", _pairs, hint=say("KEY=VALUE, with commas"))
    return inner if isinstance(inner, forms.ListOf) else field.form


def read_verbs(session: Session[Any], words: Sequence[str]) -> list[verbs.Verb]:
    """Return the verbs in `words`. A verb's name starts the next, once this one is complete."""
    found, left = [], [*words]
    while left:
        form = form_of(session, left.pop(0))
        fields, data = form.fields, dict[str, Any]()
        required = [it.name for it in fields if it.required]
        while left and not (data.keys() >= {*required} and is_verb(left[0])):
            _read_field(session, fields, left.pop(0), data)
        if missing := [it.upper() for it in required if it not in data]:
            names = {"verb": form.tag["verb"].replace("_", "-"), "fields": missing}
            raise InputError(say("{verb!s} needs {fields}.", **names))
        found.append(verbs.read(session.game, {**form.tag, **data}))
    return found


def is_verb(word: str) -> bool:
    """Return True if `word` is a verb's name, in any spelling."""
    return Names(VERBS).spell(word) in VERBS


def make_ruling(session: Session[Any], why: str, chosen: Sequence[verbs.Verb]) -> None:
    """Carry out the verbs as one ruling."""
    with session.ruling(why) as ruling:
        for verb in chosen:
            verb.apply(ruling)


def split(line: str) -> list[str]:
    """Return the words of a line, as a shell would."""
    try:
        return shlex.split(line)
    except ValueError:
        raise InputError(
            say("A quotation mark is not closed in {given}.", given=quoted(line))
        ) from None


def _read_field(
    session: Session[Any], fields: Sequence[forms.Field], word: str, data: dict[str, Any]
) -> None:
    """Add FIELD=VALUE to `data`. A bare value goes to the first field that has none."""
    by_name = {it.name: it for it in fields}
    key, equals, text = word.partition("=")
    field = by_name.get(Names(by_name).spell(key)) if equals else None
    if field is None:
        field, text = next((it for it in fields if it.name not in data), None), word
        if field is None:
            names = ", ".join(by_name) or "none"
            raise InputError(
                say(
                    "{given} is one value too many. The fields are: {names!s}.",
                    given=quoted(word),
                    names=names,
                )
            )
        # A note's text and options may start with KEY=. But as a bare value,
        # `roll 2d6 secret=Ada` would be the reason for a public roll.
        if re.match(r"[\w-]+=", word) and not (
            field.required or given_as(field).annotation is dict
        ):
            find_name(key, [it.replace("_", "-") for it in by_name], "field")
    if field.name in data:
        raise InputError(say("The field {name!s} is given twice.", name=field.name))
    try:
        form, text = given_as(field), text.strip()
        if form.hint and field.name not in _PROSE and not text.startswith(("{", "[")):
            text = line_in_english(text, form, field.known or session.players)
        data[field.name] = _read_value(session, form, text)
    except InputError as problem:
        raise InputError(say("{where!s}: {problem}", where=field.name, problem=problem)) from None


def _read_value(session: Session[Any], form: forms.Form, text: str) -> Any:
    """Return the JSON data of a value that is typed plainly, or else as JSON."""
    inner = form.parts[0] if isinstance(form, forms.Optional) else form
    if inner.annotation is not str and text.startswith(("{", "[")):
        return read_json(text, quoted(text))
    if isinstance(inner, forms.OneOf):  # Any text that is no JSON is a name.
        return read_json(text) if re.fullmatch(r"-?\d+|true|false|null", text) else text
    if form.hint:
        return form.read(text, Names({*session.players, *session.game.info.players}).spell)
    if not (isinstance(inner, forms.Family) or (isinstance(inner, forms.Fields) and inner.tag)):
        raise InputError(say("Write {given} as JSON.", given=quoted(text)))
    (name, *words), members = split(text) or [""], forms.family(session, inner.annotation).members
    member = members[find_name(name, members, inner.name.lower())]
    data: dict[str, Any] = {}
    for word in words:
        _read_field(session, member.fields, word, data)
    return {**member.tag, **data}


def _pairs(text: str) -> dict[str, str]:
    parts = [part.partition("=") for part in text.split(",")]
    if not all(equals for _, equals, _ in parts):
        raise InputError(
            say("Write KEY=VALUE, with commas between, not {given}.", given=quoted(text))
        )
    return {key.strip(): value.strip() for key, _, value in parts}
