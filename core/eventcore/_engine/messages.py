"""English texts that remember how they were made, so that they can be translated afterwards.

The engine never translates. It only keeps a message whole, in records, decisions and saves.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from string import Formatter
from typing import Any

_DEEPEST = 5
"""A save keeps so many levels of messages inside messages. Deeper ones are plain English."""


class Message(str):
    """What `say` returns: a `str` in English, with the template and the words that made it.

    `+`, an f-string and every method of `str` return plain text, which no catalogue has.

    Attributes:
        template: The English with its `{placeholders}`.
        arguments: The words that stand for each placeholder. They may be messages too.
        plural: From `say_n`: the template for one, and the count.
    """

    __slots__ = ("arguments", "plural", "template")
    template: str
    arguments: Mapping[str, str]
    plural: tuple[str, int] | None

    def __str__(self) -> str:
        return self


def say(template: str, /, **arguments: object) -> str:
    """Return `template.format(**arguments)` as a text that can be translated.

    An argument is shown by its `str`, and is translated in its turn. A list or a set is `listed`.
    """
    return said(template, arguments)


def say_n(one: str, several: str, count: int, /, **arguments: object) -> str:
    """Like `say`, with one of two templates. `{n}` stands for `count`."""
    return said(one if count == 1 else several, {"n": count, **arguments}, plural=(one, int(count)))


def joined(texts: Iterable[object], between: str = ", ") -> str:
    """Return `between.join(texts)`, such that each of them can still be translated."""
    if len(words := [*map(str, texts)]) < 2:
        return words[0] if words else ""
    template, names = _joining(len(words), between)
    return _message(between.join(words), template, dict(zip(names, words, strict=True)), None)


@lru_cache(256)
def _joining(count: int, between: str) -> tuple[str, list[str]]:
    names = [f"_{nth}" for nth in range(count)]
    return _escaped(between).join(f"{{{name}}}" for name in names), names


def listed(names: Iterable[object]) -> str:
    """Return names as in a sentence: "Russia, Prussia and Spain", or "nobody"."""
    *others, last = [*names] or [say("nobody")]
    return say("{others} and {last}", others=joined(others), last=last) if others else str(last)


def said(
    template: str,
    given: Mapping[str, object],
    owner: object = None,
    plural: tuple[str, int] | None = None,
) -> str:
    """Return the message. A placeholder that is not in `given` is an attribute of `owner`."""
    text, arguments = "", {}
    for literal, field, name in pieces(template):
        if not field:
            text += literal
            continue
        value: Any = given[name] if owner is None or name in given else getattr(owner, name)
        if field != name:
            value = f"{{{field}}}".format_map({name: value})
        elif (kind := type(value)) is not str and kind is not Message:
            value = _LISTS[kind](value) if kind in _LISTS else str(value)
        arguments[field] = value
        text = text + literal + value
    return _message(text, template, arguments, plural) if arguments or plural else text


def filled(text: str, values: Mapping[str, object]) -> str:
    """Like `say`, for prose such as a docstring: other braces than `{name}` are only text."""
    template = _escaped(text)
    for name in values:
        template = template.replace(f"{{{{{name}}}}}", f"{{{name}}}")
    return said(template, values)


def without_stop(text: str) -> str:
    """Return a sentence without its full stop. A translator looks it up with the stop."""
    if type(text) is not Message or not text.endswith("."):
        return text.rstrip(".") if text.endswith(".") else text
    template, arguments = text.template.rstrip("."), {**text.arguments}
    if last := pieces(template)[-1][1]:
        arguments[last] = without_stop(arguments[last])
    return _message(text.rstrip("."), template, arguments, text.plural)


def with_capital(text: str) -> str:
    """Return a text that starts with a capital. A message keeps its template and its words."""
    capital = text[:1].upper() + text[1:]
    return (
        _message(capital, text.template, text.arguments, text.plural)
        if type(text) is Message
        else capital
    )


@lru_cache(4096)
def pieces(template: str) -> tuple[tuple[str, str, str], ...]:
    """Return each run of text, and the placeholder after it: whole, and by its bare name."""
    found = []
    for literal, field, spec, conversion in Formatter().parse(template):
        if field == "":
            raise ValueError(f"each placeholder needs a name in {template!r}")
        whole = (
            (field or "") + (f"!{conversion}" if conversion else "") + (f":{spec}" if spec else "")
        )
        found.append((literal, whole, (field or "").partition(".")[0].partition("[")[0]))
    return tuple(found)


# In saves. The English stays where it is, and a note beside it says how to cut it up again.


def outline_of(data: Any) -> Any:
    """Return the branches of JSON data that hold messages, with the cuts of each."""
    if type(data) is Message:
        return _cuts(data, 0)
    found = {}
    for key, it in data.items() if type(data) is dict else enumerate(data):
        if type(it) in _MAY_HOLD_ONE and it and (outline := outline_of(it)):
            found[str(key)] = outline
    return found


def with_outline(data: Any, outline: Any) -> Any:
    """Return JSON data with its messages made again. What does not fit stays plain English."""
    if isinstance(outline, list) and isinstance(data, str):
        try:
            message = _cut_up(data, 0, outline)
        except (TypeError, ValueError, LookupError, StopIteration):
            return data
        return message if message == data else data
    if isinstance(outline, dict) and isinstance(data, dict):
        return {key: with_outline(it, outline.get(key)) for key, it in data.items()}
    if isinstance(outline, dict) and isinstance(data, list):
        return [with_outline(it, outline.get(str(at))) for at, it in enumerate(data)]
    return data


def _cuts(text: str, depth: int) -> Any:
    """Return the length of plain text. For a message, list the lengths and the placeholders."""
    if type(text) is not Message or depth == _DEEPEST:
        return len(text)
    cuts: list[Any] = []
    for literal, field, _ in pieces(text.template):
        cuts += [len(literal)] if literal else []
        cuts += [field, _cuts(text.arguments[field], depth + 1)] if field else []
    return [*cuts, [*text.plural]] if text.plural else cuts


def _cut_up(text: str, start: int, cuts: Any) -> str:
    if isinstance(cuts, int):
        return text[start : start + max(cuts, 0)]
    template, arguments, plural, end = "", {}, None, start
    for cut in (left := iter(cuts)):
        if isinstance(cut, list):
            plural = str(cut[0]), int(cut[1])
            continue
        words = _cut_up(text, end, next(left) if isinstance(cut, str) else int(cut))
        if isinstance(cut, str):
            arguments[cut] = words
        template += f"{{{cut}}}" if isinstance(cut, str) else _escaped(words)
        end += len(words)
    pieces(template)
    return _message(text[start:end], template, arguments, plural)


def _message(
    text: str, template: str, arguments: Mapping[str, str], plural: tuple[str, int] | None
) -> Message:
    message = Message(text)
    message.template, message.arguments, message.plural = template, arguments, plural
    return message


def _escaped(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")


def _listed_in_order(names: Iterable[object]) -> str:
    return listed(sorted(names, key=str))


_LISTS: dict[type, Callable[[Any], str]] = {
    tuple: listed,
    list: listed,
    set: _listed_in_order,
    frozenset: _listed_in_order,
}
_MAY_HOLD_ONE = {dict, list, Message}
