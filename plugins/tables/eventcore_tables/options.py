"""The options that settle how an ambiguous file is read, for all tables or for one."""

from collections.abc import Iterable, Mapping
from typing import Any, Self

import attrs

from eventcore import InputError, Option, find_name, quoted, say
from eventcore_tables.names import slug
from eventcore_tables.notation import standard_dice

SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "pipe": "|"}

_CHOICES = {
    "numbers": ("auto", "rolls", "weights", "cards"),
    "columns": ("auto", "tables", "joined", "dice"),
    "header": ("auto", "yes", "no"),
    "gaps": ("reroll", "blank"),
    "mistakes": ("stop", "skip", "allow"),
    "separator": ("auto", *SEPARATORS, "none"),
}
_FOR_ONE_TABLE = (*_CHOICES, "dice", "encoding")


def _choice(name: str, help: str) -> Option[str]:
    """The engine cannot check the value, which may name a table."""
    *others, last = _CHOICES[name]
    return Option(name, others[0], f"{help}: {', '.join(others)} or {last}.")


MISTAKES = _choice("mistakes", "What a row that cannot be read does")
OPTIONS: tuple[Option[str] | Option[bool], ...] = (
    Option("table", "", "The table that each turn rolls. By default, all that no row leads to."),
    Option("dice", "", "The dice of tables whose file names none, or of one, as in loot:2d6."),
    _choice("numbers", "What a column of numbers holds"),
    _choice("columns", "What several columns of text are"),
    _choice("header", "Whether a first row without numbers is a header"),
    _choice("gaps", "What a total without a row does"),
    MISTAKES,
    Option("attributes", "", "The values of a Foundry formula's @attributes, as in luck:2,wis:-1."),
    Option("all_tables", False, "Also read the tables that do not look like roll tables."),
    Option("modified_rolls", False, "Keep the rows that only a roll with a modifier can reach."),
    Option("reset_drawn", False, "Play the rows that Foundry has marked as drawn."),
    _choice("separator", "What separates the cells of a CSV file"),
    Option("encoding", "", "The encoding of text files that are not Unicode, such as cp1252."),
)


@attrs.frozen
class Settings:
    """The values of `OPTIONS`, and whether the files change another game.

    Attributes:
        own: The values that are given for one table, by the option and the table's name.
        chosen: The options that name the table which these settings are for.
    """

    table: str
    dice: str
    numbers: str
    columns: str
    header: str
    gaps: str
    mistakes: str
    attributes: str
    all_tables: bool
    modified_rolls: bool
    reset_drawn: bool
    separator: str
    encoding: str
    is_expansion: bool = False
    own: tuple[tuple[str, str, str], ...] = ()
    chosen: frozenset[str] = frozenset()
    _used: set[tuple[str, str]] = attrs.field(factory=set, eq=False)

    @classmethod
    def of(cls, given: Mapping[str, Any], *, is_expansion: bool = False) -> Self:
        """Return the settings for these values of the options. The others have their defaults."""
        values = {it.name: given.get(it.name, it.default) for it in OPTIONS}
        own = []
        for option in _FOR_ONE_TABLE:
            given, values[option] = values[option], _CHOICES.get(option, [""])[0]
            for name, value in _pairs(given):
                if name:
                    own.append((option, slug(name), _checked(option, value)))
                else:
                    values[option] = _checked(option, value)
        return cls(**values, is_expansion=is_expansion, own=tuple(own))

    def for_table(self, names: Iterable[str], options: Iterable[str] = _FOR_ONE_TABLE) -> Self:
        """Return the settings for what has these names. The first name that is given wins."""
        values: dict[str, str] = {}
        for wanted in map(slug, names) if self.own else ():
            for option, name, value in self.own:
                if name == wanted and option in options:
                    values.setdefault(option, value)
                    self._used.add((option, name))
        return attrs.evolve(self, **values, chosen=frozenset(values))  # type: ignore[arg-type]

    def check_names(self, known: Iterable[str]) -> None:
        """Refuse an option for a table that no file has."""
        for option, name, _ in self.own:
            if (option, name) not in self._used:
                find_name(name, known, "table", where=f"The option {option}")
                raise InputError(
                    f"The option {option} does not apply to {name}. Name a table as its title or "
                    "sheet does, and for separator and encoding name a file without its suffix."
                )

    @property
    def attribute_values(self) -> dict[str, int]:
        """The value of each attribute, by its name without the "@"."""
        try:
            return {name.lstrip("@"): int(value) for name, value in _pairs(self.attributes)}
        except ValueError:
            raise InputError(
                "The option attributes takes names and whole numbers, such as luck:2,wis:-1, "
                f"not {quoted(self.attributes)}."
            ) from None


def for_one(option: str, name: str) -> str:
    """Turn "gaps=blank" into "gaps=weather:blank"."""
    return option.replace("=", f"={slug(name)}:")


def _pairs(text: str) -> list[tuple[str, str]]:
    """Split "rolls,loot:cards" into values, each with its name or ""."""
    parts = (it.rpartition(":") for it in text.split(",") if it.strip())
    return [(name.strip(), value.strip()) for name, _, value in parts]


def _checked(option: str, value: str) -> str:
    if option == "dice" and not standard_dice(value):
        raise InputError(f"The option dice takes dice such as 2d6, not {quoted(value)}.")
    if option in _CHOICES:
        return find_name(value, _CHOICES[option], say("value of the option {name!s}:", name=option))
    return value
