"""The page of what passes between a game and its host."""

from collections.abc import Iterator
from typing import Any

from eventcore import Effect, Game, Lasting, Signal, forms, questions
from eventcore.docs._markdown import code, prose, section

_FAMILIES = (
    (Effect, "Effects", "Effect"),
    (Signal, "Signals", "Signal"),
    (Lasting, "Modifiers and other lasting values", "Value"),
)
_LISTED = (Effect, Signal, Lasting, range)
"""The classes that need no row among the types of the fields."""


def world(game: Game, *, without: Game | None = None) -> str:
    """Return a game's World questions, effects, signals and lasting values as Markdown.

    Each comes with its fields and its docstring, and so do the classes that they mention.

    Args:
        game: The game to describe.
        without: The same game without an expansion. What the two share is left out.
    """
    types = _Types(game)
    asked = questions(game.info.world)
    if without and without.info.world is game.info.world:
        asked = {}
    rows = [
        (
            code(it.name),
            "<br>".join(
                code(f"{name}: {types.name(kind)}") for name, kind in it.parameters.items()
            ),
            code(types.name(it.returns)),
            prose(it.text) + " The answer never changes." * it.constant,
        )
        for it in asked.values()
    ]
    parts = [section("World questions", ("Question", "Arguments", "Answer", "Meaning"), rows)]
    old = without.types if without else ()
    for family, title, column in _FAMILIES:
        members = [
            (f"{code(it.name)}<br>{code(it.tag['type'])}", types.fields(it), _meaning(it.cls))
            for it in sorted(forms.family(game, family).members.values(), key=lambda it: it.name)
            if it.cls not in old and "__attrs_attrs__" in vars(it.cls)
        ]
        parts.append(section(title, (f"{column}, and its id", "Fields", "Meaning"), members))
    parts.append(section("Types of the fields", ("Type", "Members", "Meaning"), types.mentioned()))
    body = "".join(parts)
    return f"## What a host works with\n\n{body}" if body else ""


def _meaning(kind: type) -> str:
    notes = [prose(vars(kind).get("__doc__"))]
    if getattr(kind, "quiet", False):
        notes.append("It is kept out of the log and the views.")
    if issubclass(kind, Signal) and kind.internal is True:
        notes.append("Only events send it.")
    if phases := getattr(kind, "during", ()):
        notes.append(f"Phases: {', '.join(map(code, phases))}.")
    return " ".join(notes).strip()


class _Types:
    """Spells annotations, and remembers the classes of the plugin that they mention."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._classes: list[forms.Choice | forms.Fields] = []

    def name(self, kind: Any) -> str:
        return self._mention(forms.describe(self._game, kind))

    def fields(self, form: forms.Fields) -> str:
        lines = []
        for it in form.fields:
            default = " (optional)" if it.default is forms.NO_DEFAULT else f" = {it.default!r}"
            lines.append(code(f"{it.name}: {self._mention(it.form)}{default * (not it.required)}"))
        return "<br>".join(lines)

    def mentioned(self) -> Iterator[tuple[str, str, str]]:
        for it in self._classes:  # Describing one may mention more.
            members = (
                ", ".join(map(code, it.options))
                if isinstance(it, forms.Choice)
                else self.fields(it)
            )
            yield code(it.name), members, prose(vars(it.annotation).get("__doc__"))

    def _mention(self, form: forms.Form) -> str:
        is_class = isinstance(form.annotation, type) and not issubclass(form.annotation, _LISTED)
        if is_class and isinstance(form, forms.Choice | forms.Fields) and form not in self._classes:
            self._classes.append(form)
        for part in form.parts:
            self._mention(part)
        return form.name
