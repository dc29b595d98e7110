"""Dice notation: reading it, rolling it, and the exact weight of each total."""

import operator
import re
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cached_property, lru_cache
from types import MappingProxyType

import attrs

from eventcore._engine.definitions.dice_terms import MAX_WORK, Term, count_totals, work_to_count
from eventcore._engine.errors import InputError
from eventcore._engine.messages import say
from eventcore._engine.names import quoted

MAX_DICE = 20
MAX_SIDES = 10_000
MAX_REROLLS = 100_000

_LONGEST = 200
_DIGIT_DICE = {"66": (10, 1), "666": (100, 10, 1)}
_FATE_FACES = range(-1, 2)
_NUMBER = re.compile(r"[+-]\d{1,6}")
_TERM = re.compile(
    r"(?P<sign>[+-])(?:(?P<before>\d{1,6})\*)?"
    r"(?P<count>\d{0,4})d(?:(?P<fate>f)|(?P<signed>±)?(?P<sides>\d{1,6}|%))"
    r"(?:(?P<explodes>!)|k(?P<end>[hl]?)(?P<keep>\d{0,4})|(?P<test>[<>]=?)(?P<target>\d{1,6}))?"
    r"(?:\*(?P<after>\d{1,6}))?"
)
_AS_TYPED = str.maketrans(
    {"×": "*", "\N{MINUS SIGN}": "-", "–": "-", "≥": ">=", "≤": "<=", " ": ""}
)
_TESTS = {">=": operator.ge, ">": operator.gt, "<=": operator.le, "<": operator.lt}


@attrs.frozen(init=False)
class Dice:
    """A roll, read from its notation: `Dice("2d6+1")`.

    The notation is a sum of numbers and of dice such as `2d6`, `d%`, `d66`, `d666`, `4dF`,
    `4d6kh3`, `2d20kl1`, `1d6!`, `1d4*10`, `4d±10` and `5d6>=5`, which counts the dice that show 5
    or more. Anything else raises `InputError`.

    Attributes:
        text: The notation in its standard spelling. Dice are equal if their texts are.
    """

    text: str
    _terms: tuple[Term, ...] = attrs.field(eq=False, repr=False)
    _bonus: int = attrs.field(eq=False, repr=False)

    def __init__(self, notation: str) -> None:
        self.__attrs_init__(*_read(str(notation)))

    @cached_property
    def weights(self) -> Mapping[int, int]:
        """For each total, lowest first, the number of ways to roll it."""
        return MappingProxyType(count_totals(self._terms, self._bonus))

    def roll(self, below: Callable[[int], int], avoid: Collection[int] = ()) -> int:
        """Roll, and return the total.

        Args:
            below: Given n, returns a random number from 0 to n - 1, as `random.randrange` does.
                n is always less than 2 ** 512.
            avoid: Totals that are rolled again. At least one total must be left.
        """
        if avoid:
            return self._roll_avoiding(below, frozenset(avoid))
        total = self._bonus
        for term in self._terms:
            total += term.roll(below)
        return total

    def _roll_avoiding(self, below: Callable[[int], int], avoided: frozenset[int]) -> int:
        for _ in range(MAX_REROLLS):
            if (total := self.roll(below)) not in avoided:
                return total
        # Only very rare totals are left, so choose among them directly.
        left = {total: ways for total, ways in self.weights.items() if total not in avoided}
        ticket = below(1 << 511) * sum(left.values()) >> 511
        for total, ways in left.items():
            if (ticket := ticket - ways) < 0:
                return total
        raise InputError(f"Every total of {self} would be rolled again.")

    def __str__(self) -> str:
        return self.text


parse_dice = lru_cache(maxsize=256)(Dice)
"""Like `Dice(notation)`, but the engine's rolls share one object and its weights."""


def _read(notation: str) -> tuple[str, tuple[Term, ...], int]:
    """Return the standard spelling, the dice, and the sum of the plain numbers."""
    typed = notation[: _LONGEST + 1].translate(_AS_TYPED).lower()
    parts = re.findall(r"[+-][^+-]*", typed if typed.startswith(("+", "-")) else f"+{typed}")
    found = [_TERM.fullmatch(part) for part in parts if not _NUMBER.fullmatch(part)]
    if len(notation) > _LONGEST or not found or not all(found):
        raise InputError(
            say(
                "Cannot read the dice {given}. Write them like 2d6, 1d10+3, 2d6+1d4, "
                "d%, d66, 4dF, 4d6kh3, 2d20kl1, 1d6!, 1d4*10, 4d±10 or 5d6>=5.",
                given=quoted(notation),
            )
        )
    text, terms = "", list[Term]()
    try:
        for match in filter(None, found):
            spelled, more = _read_term(match)
            text += spelled
            terms += more
        if sum(term.count for term in terms) > MAX_DICE:
            raise ValueError(f"a roll has at most {MAX_DICE} dice")
        if work_to_count(terms) > MAX_WORK:
            raise ValueError(f"counting its odds would take more than {MAX_WORK:,} additions")
    except ValueError as error:
        raise InputError(f"Cannot roll {notation}: {error}.") from None
    bonus = sum(int(part) for part in parts if _NUMBER.fullmatch(part))
    return text.removeprefix("+") + (f"{bonus:+}" if bonus else ""), tuple(terms), bonus


def _read_term(found: re.Match[str]) -> tuple[str, list[Term]]:
    """Return the standard spelling and the dice of one part of a sum, such as "+4d6kh3"."""
    times = int(found["before"] or 1) * int(found["after"] or 1)
    if not 1 <= times < 1_000_000:
        raise ValueError("dice are multiplied by 1 to 999,999")
    sign, multiplied = found["sign"], f"*{times}" if times > 1 else ""
    factor = -times if sign == "-" else times
    explodes, keeps = bool(found["explodes"]), found["end"] is not None

    if found["sides"] in _DIGIT_DICE and not (found["count"] or found["signed"]):
        if explodes or keeps or found["test"]:
            raise ValueError("dice that are read as digits cannot explode, be kept or be counted")
        digits = [Term(1, range(1, 7), factor * place) for place in _DIGIT_DICE[found["sides"]]]
        return f"{sign}d{found['sides']}{multiplied}", digits

    count = int(found["count"] or 1)
    sides = len(_FATE_FACES) if found["fate"] else int(found["sides"].replace("%", "100"))
    if not (1 <= count <= MAX_DICE and 1 <= sides <= MAX_SIDES):
        raise ValueError(f"a roll is 1 to {MAX_DICE} dice of 1 to {MAX_SIDES:,} sides")
    faces: Sequence[int] = range(1, sides + 1)
    kind = str(sides)
    if found["fate"]:
        faces, kind = _FATE_FACES, "F"
    elif found["signed"]:
        faces, kind = (*range(-sides, 0), *faces), f"±{sides}"

    keep, suffix = 0, "!" if explodes else ""
    if explodes and (faces[0] != 1 or sides == 1):
        raise ValueError("only ordinary dice with two or more sides can explode")
    if keeps:
        keep, end = int(found["keep"] or 1), found["end"] or "h"
        if found["signed"]:
            raise ValueError("dice with random signs cannot be kept")
        if not 1 <= keep <= count:
            raise ValueError(f"keep 1 to {count} of the dice")
        keep, suffix = keep if end == "h" else -keep, f"k{end}{keep}"
    if test := found["test"]:
        target = int(found["target"])
        faces, suffix = (
            tuple(sorted(int(_TESTS[test](it, target)) for it in faces)),
            f"{test}{target}",
        )
    term = Term(count, faces, factor, keep, explodes)
    return f"{sign}{count}d{kind}{suffix}{multiplied}", [term]
