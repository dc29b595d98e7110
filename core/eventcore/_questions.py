"""The methods of a World protocol, as questions that people or other programs can answer."""

import inspect
from collections.abc import Callable, Collection, Mapping
from enum import Enum
from typing import Any, get_args, get_type_hints

import attrs

from eventcore._engine.definitions.world import CONSTANT, PRINTED, protocol_methods
from eventcore._engine.messages import filled, joined, say
from eventcore._engine.names import in_words, letters, spaced

UNKNOWN: Any = object()
"""Stands for an answer that nobody knows, since `None` may be one."""


@attrs.frozen
class NameOf:
    """Says what a text in a World's method names: `Annotated[str, NameOf("region")]`.

    People at a real board are then offered the names, and their slips are caught.

    Attributes:
        what: The kind of name. With "event" or "card" and no `known`, it is the id of one.
        known: The names that the rules or the printed game have, never invented ones, or a
            function that returns them. A mapping gives each a title, which questions show.
        complete: Whether the printed board has no other names, so that forms refuse others.
        listed_by: The constant question that lists them all. It takes its arguments from this
            one's parameters of the same names.
        key: Returns what all spellings of a name have in common.
    """

    what: str
    known: Collection[str] | Callable[[], Collection[str]] = attrs.field(default=(), hash=False)
    complete: bool = attrs.field(default=False, kw_only=True)
    listed_by: str | None = attrs.field(default=None, kw_only=True)
    key: Callable[[str], str] = attrs.field(default=letters, kw_only=True, repr=False)


class Change:
    """Answers of the World that an effect changes: `Change("money", self.power, plus=5)`.

    Without `to`, `plus` or `minus`, only the people at the table know the new answer.

    Args:
        question: The name of the World's method.
        *arguments: Its first arguments. The answers for any further ones change.
        to: The new answer.
        plus: The amount by which a number grows, or the items that join a collection.
        minus: The amount by which a number shrinks, or the items that leave a collection.
    """

    def __init__(
        self,
        question: str,
        *arguments: object,
        to: object = UNKNOWN,
        plus: Any = None,
        minus: Any = None,
    ) -> None:
        self.question, self.arguments = question, arguments
        self.to, self.plus, self.minus = to, plus, minus


@attrs.frozen
class Question:
    """One method of a World, other than `apply`.

    Attributes:
        name: The method's name.
        text: The first paragraph of its docstring.
        parameters: The type of each parameter, by name.
        returns: The type of its answer.
        constant: Whether it is marked with `constant` or `printed`.
        printed: Whether it is marked with `printed`.
        limits: The `NameOf` or the `range` with which a parameter, or "return", is annotated.
    """

    name: str
    text: str
    parameters: Mapping[str, Any]
    returns: Any
    constant: bool
    printed: bool = False
    limits: Mapping[str, NameOf | range] = attrs.field(factory=dict)


def questions(world: type | None) -> dict[str, Question]:
    """Return the questions of a World protocol, such as `game.info.world`, by name."""
    methods = protocol_methods(world)
    return {name: question_of(name, it) for name, it in methods.items() if name != "apply"}


def question_of(name: str, method: Callable[..., Any]) -> Question:
    """Return one method as a question. A missing annotation counts as `str`."""
    hints = get_type_hints(method)
    paragraph = (inspect.getdoc(method) or f"{in_words(name)}?").split("\n\n")[0]
    parameters = {it: hints.get(it, str) for it in [*inspect.signature(method).parameters][1:]}
    annotated = get_type_hints(method, include_extras=True)
    limits = {place: it for place, hint in annotated.items() for it in _limits_in(hint)}
    marks = hasattr(method, CONSTANT), hasattr(method, PRINTED), limits
    return Question(name, " ".join(paragraph.split()), parameters, hints.get("return", str), *marks)


def _limits_in(hint: object) -> list[NameOf | range]:
    if isinstance(hint, NameOf | range):
        return [hint]
    return [it for part in get_args(hint) for it in _limits_in(part)]


def wording(question: Question, arguments: Mapping[str, object]) -> str:
    """Return the question's text with its arguments filled in, or else added at the end."""
    text, words = question.text, {name: in_english(it) for name, it in arguments.items()}
    for name in words:
        text = text.replace(f"`{name}`", f"{{{name}}}")
    unnamed = [
        say("{name}: {value}", name=spaced(name), value=it)
        for name, it in words.items()
        if f"{{{name}}}" not in text
    ]
    text = filled(text, words)
    return say("{text} [{more}]", text=text, more=joined(unnamed, "; ")) if unnamed else text


def in_english(value: object) -> str:
    """Return an argument or an answer as people read it."""
    if isinstance(value, bool):
        return say("yes") if value else say("no")
    if isinstance(value, set | frozenset):
        value = sorted(value, key=str)
    if isinstance(value, tuple | list):
        return joined(map(in_english, value)) or say("none")
    return say("none") if value is None else str(value.value if isinstance(value, Enum) else value)
