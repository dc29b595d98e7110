"""Options: the readings of a rule that a group can choose between."""

from collections.abc import Sequence
from typing import Any, Generic, TypeVar

import attrs

from eventcore._engine.errors import InputError
from eventcore._engine.messages import joined, say
from eventcore._engine.names import find_name, quoted

T = TypeVar("T", bool, int, str)

_YES_OR_NO = {
    **dict.fromkeys(("true", "yes", "on", "1"), True),
    **dict.fromkeys(("false", "no", "off", "0"), False),
}


@attrs.frozen
class Option(Generic[T]):
    """A setting of a game. Events read it with `ctx.option(OPTION)`.

    Attributes:
        name: The key in `load_game(options=...)` and `--option`.
        default: Its value unless one is given; also sets its type: bool, int or str.
        help: One sentence on what it changes.
        choices: The allowed words, or a `range` of numbers. Empty allows any.
    """

    name: str
    default: T
    help: str
    choices: Sequence[T] = attrs.field(default=(), kw_only=True)

    def __attrs_post_init__(self) -> None:
        if type(self.default) not in (bool, int, str):
            raise TypeError(
                f"the default of the option {self.name} must be a bool, an int or a str"
            )


def read_option(option: Option[Any], given: object) -> bool | int | str:
    """Check a value for `option`, which may come as text from a command line."""
    kind, choices = type(option.default), option.choices
    value = given.strip() if isinstance(given, str) else given
    if isinstance(value, str):
        if kind is bool:
            value = _YES_OR_NO.get(value.lower(), value)
        elif kind is int and len(value) < 20 and value.removeprefix("-").isdecimal():
            value = int(value)
        elif kind is str and choices:
            return str(
                find_name(value, choices, say("value of the option {name!s}:", name=option.name))
            )
    if isinstance(value, int | str) and type(value) is kind and (not choices or value in choices):
        return value
    if isinstance(choices, range):
        wanted = say("a whole number from {low} to {high}", low=choices[0], high=choices[-1])
    elif choices:
        wanted = say("one of {choices!s}", choices=joined(choices))
    else:
        wanted = {bool: say("true or false"), int: say("a whole number")}.get(kind, say("text"))
    words = {"name": option.name, "wanted": wanted, "given": quoted(given)}
    raise InputError(say("The option {name!s} takes {wanted}, not {given}.", **words))
